//! Drawing in units that grow with the window, and remembering what can be clicked.

use crate::app::{Point, Spot};
use crate::render::{Canvas, Face, Rect, Rgba, Style, Theme};

/// A unit is a pixel in the default window. [`Ui::bounds`] is never smaller than this.
const LEAST: (f32, f32) = (800.0, 600.0);
/// The room that a layout gets before its units start to grow.
const ROOMY: (f32, f32) = (1120.0, 720.0);
/// Text is kept this large for as long as the least layout fits.
const LEGIBLE: f32 = 0.8;

/// Every rectangle and text size here is in units; `canvas` itself takes pixels.
pub struct Ui<'a> {
    pub canvas: &'a mut Canvas,
    pub theme: &'static Theme,
    /// Pixels to the unit.
    pub scale: f32,
    pointer: Option<Point>,
    spots: Spots,
}

/// In pixels; later ones lie on top.
#[derive(Default)]
pub struct Spots(Vec<(Rect, Spot)>);

impl Spots {
    pub fn at(&self, point: Point) -> Option<Spot> {
        self.0.iter().rev().find(|(rect, _)| rect.contains(point.x, point.y)).map(|&(_, spot)| spot)
    }
}

impl<'a> Ui<'a> {
    pub fn new(canvas: &'a mut Canvas, theme: &'static Theme, pointer: Option<Point>) -> Self {
        let fit = |(w, h): (f32, f32)| (canvas.width() as f32 / w).min(canvas.height() as f32 / h);
        let scale = fit(ROOMY).max(LEGIBLE).min(fit(LEAST)).max(0.01);
        Self { canvas, theme, scale, pointer, spots: Spots::default() }
    }

    pub fn into_spots(self) -> Spots {
        self.spots
    }

    /// In pixels.
    pub fn pointer(&self) -> Option<Point> {
        self.pointer
    }

    pub fn bounds(&self) -> Rect {
        let units = |pixels: usize, least| (pixels as f32 / self.scale).ceil().max(least) as i32;
        Rect::new(0, 0, units(self.canvas.width(), LEAST.0), units(self.canvas.height(), LEAST.1))
    }

    pub fn pixels(&self, rect: Rect) -> Rect {
        let pixels = |units: i32| (units as f32 * self.scale).round() as i32;
        let (x, y) = (pixels(rect.x), pixels(rect.y));
        Rect::new(x, y, pixels(rect.right()) - x, pixels(rect.bottom()) - y)
    }

    /// Makes `rect` clickable, and says whether the mouse is over it.
    pub fn spot(&mut self, rect: Rect, spot: Spot) -> bool {
        let rect = self.pixels(rect);
        self.spots.0.push((rect, spot));
        self.pointer.is_some_and(|at| rect.contains(at.x, at.y))
    }

    /// Dims all that is drawn so far, and puts it out of the mouse's reach.
    pub fn cover(&mut self) {
        self.spots.0.clear();
        self.canvas.fill(self.canvas.bounds(), self.theme.scrim);
    }

    pub fn heading(&self) -> Style {
        Style::new(Face::Bold, 30.0, self.theme.text)
    }

    pub fn strong(&self) -> Style {
        Style::new(Face::Bold, 21.0, self.theme.text)
    }

    pub fn body(&self) -> Style {
        Style::new(Face::Regular, 21.0, self.theme.text)
    }

    pub fn small(&self) -> Style {
        Style::new(Face::Regular, 18.0, self.theme.muted)
    }

    /// For numbers and code.
    pub fn mono(&self) -> Style {
        Style::new(Face::Mono, 17.0, self.theme.text)
    }

    fn scaled(&self, style: Style) -> Style {
        Style { size: style.size * self.scale, ..style }
    }

    /// Enough for one line of `text`, however its rectangle is rounded.
    pub fn width(&self, text: &str, style: Style) -> i32 {
        ((self.scaled(style).width(text) + 1) as f32 / self.scale).ceil() as i32
    }

    /// The width and height that a paragraph needs within `room`, on at most `most_lines`.
    pub fn paragraph_size(
        &self,
        text: &str,
        style: Style,
        room: i32,
        most_lines: i32,
    ) -> (i32, i32) {
        let wanted = self.width(text, style);
        let lines = if wanted > room { (wanted * 9 / 8 / room + 1).min(most_lines) } else { 1 };
        (wanted.min(room), lines * (style.line_height() + 1))
    }

    /// One line, halfway down `rect`, cut short with an ellipsis.
    pub fn text(&mut self, rect: Rect, text: &str, style: Style) {
        self.canvas.text(self.pixels(rect), text, self.scaled(style));
    }

    /// Wrapped text from the top of `rect`. Gives the rest of `rect`.
    pub fn paragraph(&mut self, rect: Rect, text: &str, style: Style) -> Rect {
        let taken = self.canvas.paragraph(self.pixels(rect), text, self.scaled(style));
        rect.split_top((taken as f32 / self.scale).ceil() as i32).1
    }

    /// A thin line keeps at least a pixel in a small window.
    pub fn fill(&mut self, rect: Rect, color: Rgba) {
        let Rect { x, y, w, h } = self.pixels(rect);
        self.canvas.fill(Rect::new(x, y, w.max(rect.w.min(1)), h.max(rect.h.min(1))), color);
    }

    pub fn round(&mut self, rect: Rect, radius: f32, color: Rgba) {
        self.canvas.round_rect(self.pixels(rect), radius * self.scale, color);
    }

    pub fn outline(&mut self, rect: Rect, radius: f32, thickness: f32, color: Rgba) {
        let thickness = (thickness * self.scale).round().max(1.0);
        self.canvas.outline(self.pixels(rect), radius * self.scale, thickness, color);
    }

    pub fn circle(&mut self, (x, y): (f32, f32), radius: f32, color: Rgba) {
        self.canvas.circle((x * self.scale, y * self.scale), radius * self.scale, color);
    }

    /// A line through `points`, which are measured from `origin`.
    pub fn stroke(&mut self, origin: (f32, f32), points: &[(f32, f32)], width: f32, color: Rgba) {
        let scale = self.scale;
        let place = |(x, y): (f32, f32)| ((origin.0 + x) * scale, (origin.1 + y) * scale);
        for pair in points.windows(2) {
            self.canvas.line(place(pair[0]), place(pair[1]), width * scale, color);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_window_has_room_for_the_least_layout() {
        for (width, height) in
            [(1, 1), (480, 360), (1280, 720), (3840, 2160), (400, 1200), (2000, 300)]
        {
            let mut canvas = Canvas::new(width, height);
            let ui = Ui::new(&mut canvas, &Theme::DARK, None);
            let bounds = ui.bounds();
            assert!(bounds.w >= 800 && bounds.h >= 600, "{bounds:?}");
            assert_eq!(ui.pixels(bounds).intersect(ui.canvas.bounds()), ui.canvas.bounds());
        }
    }
}
