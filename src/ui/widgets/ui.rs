//! Drawing in units that grow with the window, and remembering what can be clicked.

use crate::render::{Canvas, Face, Rect, Rgba, Style, Theme};
use crate::ui::input::{HitMap, Keymap};
use crate::ui::{ClickTarget, Device, Point};

/// The least room in units, a unit being a pixel of the default window. [`Ui::bounds`] is always as
/// large as one of the two: a phone upright, or on its side.
const LEAST: [(f32, f32); 2] = [(440.0, 720.0), (800.0, 400.0)];
/// With less width than this a layout is narrow, and with less height short.
const FULL: (i32, i32) = (800, 600);
/// The room that a layout gets before its units start to grow.
const ROOMY: (f32, f32) = (1120.0, 720.0);
/// A unit stays this many CSS pixels or more, for as long as the least room fits.
const LEGIBLE: f32 = 0.8;
/// In CSS pixels: the smallest text in a compact layout, and the side of what a finger can hit.
const SMALLEST_TEXT: f32 = 14.0;
const FINGER: f32 = 44.0;

/// Every rectangle and text size here is in units; `canvas` itself takes pixels.
pub struct Ui<'a> {
    pub canvas: &'a mut Canvas,
    pub theme: &'static Theme,
    /// Pixels to the unit.
    pub scale: f32,
    pub has_touch: bool,
    /// Says which key to show for a command.
    pub keymap: Keymap,
    /// Toasts end here, clear of the controls.
    pub floor: i32,
    /// Beside a board, toasts keep to this strip instead.
    pub toast_strip: Option<Rect>,
    pub(super) bounds: Rect,
    /// It stops growing where there is so little room that everything must shrink.
    units_per_css_pixel: f32,
    is_compact: bool,
    pointer: Option<Point>,
    hit_map: HitMap,
}

impl<'a> Ui<'a> {
    pub fn new(
        canvas: &'a mut Canvas,
        theme: &'static Theme,
        device: Device,
        pointer: Option<Point>,
    ) -> Self {
        let Device { density, has_touch, is_page } = device;
        let (width, height) = (canvas.width() as f32, canvas.height() as f32);
        let fit = |(w, h): (f32, f32)| (width / w).min(height / h);
        let least = if fit(LEAST[0]) > fit(LEAST[1]) { LEAST[0] } else { LEAST[1] };
        let scale = fit(ROOMY).max(LEGIBLE * density).min(fit(least)).max(0.01);
        let units = |pixels: f32, least| (pixels / scale - 0.001).ceil().max(least) as i32;
        let bounds = Rect::new(0, 0, units(width, least.0), units(height, least.1));
        Self {
            canvas,
            theme,
            scale,
            has_touch,
            keymap: Keymap::default(),
            floor: bounds.h - 140,
            toast_strip: None,
            bounds,
            units_per_css_pixel: (density / scale).min(1.0 / LEGIBLE),
            is_compact: bounds.w < FULL.0 || bounds.h < FULL.1 || (is_page && scale < density),
            pointer,
            hit_map: HitMap { targets: Vec::new(), width: width as i32, density },
        }
    }

    pub fn into_hit_map(self) -> HitMap {
        self.hit_map
    }

    /// In pixels.
    pub fn pointer(&self) -> Option<Point> {
        self.pointer
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Whether things that go side by side must be stacked.
    pub fn is_narrow(&self) -> bool {
        self.bounds.w < FULL.0
    }

    /// Whether things that are stacked must go side by side.
    pub fn is_short(&self) -> bool {
        !self.is_narrow() && self.bounds.h < FULL.1
    }

    /// Whether room is scarce, so that margins give way and the smallest text is kept legible.
    pub fn is_compact(&self) -> bool {
        self.is_compact
    }

    /// `length`, or more if a finger needs it.
    pub fn tappable(&self, length: i32) -> i32 {
        if self.has_touch {
            length.max((FINGER * self.units_per_css_pixel).round() as i32)
        } else {
            length
        }
    }

    pub fn pixels(&self, rect: Rect) -> Rect {
        let pixels = |units: i32| (units as f32 * self.scale).round() as i32;
        let (x, y) = (pixels(rect.x), pixels(rect.y));
        Rect::new(x, y, pixels(rect.right()) - x, pixels(rect.bottom()) - y)
    }

    /// Makes `rect` clickable, and says whether the mouse is over it. For a finger, a small
    /// one takes in its surroundings.
    pub fn clickable(&mut self, rect: Rect, target: ClickTarget) -> bool {
        self.clickable_exactly(rect.centered(self.tappable(rect.w), self.tappable(rect.h)), target)
    }

    /// Like [`Self::clickable`], but never makes `rect` larger.
    pub fn clickable_exactly(&mut self, rect: Rect, target: ClickTarget) -> bool {
        let rect = self.pixels(rect);
        self.hit_map.targets.push((rect, target));
        self.pointer.is_some_and(|at| rect.contains(at.x, at.y))
    }

    /// Dims all that is drawn so far, and puts it out of the mouse's reach.
    pub fn cover(&mut self) {
        self.hit_map.targets.clear();
        if self.is_compact {
            self.floor = self.bounds.h - 8;
        }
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

    fn legible(&self, style: Style) -> Style {
        let least = if self.is_compact { SMALLEST_TEXT * self.units_per_css_pixel } else { 0.0 };
        Style { size: style.size.max(least), ..style }
    }

    fn scaled(&self, style: Style) -> Style {
        Style { size: self.legible(style).size * self.scale, ..style }
    }

    /// `style`, made up to a third smaller if `text` then fits in `room`.
    pub fn fitted(&self, text: &str, style: Style, room: i32) -> Style {
        let sizes = (0..=6).map(|step| style.size * (1.0 - step as f32 / 18.0));
        let mut styles = sizes.map(|size| Style { size, ..style });
        styles.find(|&style| self.width(text, style) <= room).unwrap_or(style)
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
        let lines = self.scaled(style).wrap(text, ((room - 1) as f32 * self.scale) as i32);
        let widest = lines.iter().map(|line| self.width(line, style)).max().unwrap_or(0);
        (widest, (lines.len() as i32).min(most_lines) * (self.legible(style).line_height() + 1))
    }

    /// One line, halfway down `rect`, cut short with an ellipsis.
    pub fn text(&mut self, rect: Rect, text: &str, style: Style) {
        self.canvas.text(self.pixels(rect), text, self.scaled(style));
    }

    /// Text halfway down `rect`, on as many lines as it needs and there is room for.
    pub fn wrapped(&mut self, rect: Rect, text: &str, style: Style) {
        let (rect, style) = (self.pixels(rect), self.scaled(style));
        let line = style.line_height().max(1);
        match (style.wrap(text, rect.w).len() as i32).min(rect.h / line) {
            ..=1 => _ = self.canvas.text(rect, text, style),
            lines => _ = self.canvas.paragraph(rect.centered(rect.w, lines * line), text, style),
        }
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
            let ui = Ui::new(&mut canvas, &Theme::DARK, Device::default(), None);
            let bounds = ui.bounds();
            let holds = |(w, h): (f32, f32)| bounds.w >= w as i32 && bounds.h >= h as i32;
            assert!(LEAST.into_iter().any(holds), "{bounds:?}");
            assert_eq!(ui.pixels(bounds).intersect(ui.canvas.bounds()), ui.canvas.bounds());
        }
    }

    #[test]
    fn text_that_just_fits_on_one_line_is_not_placed_as_two() {
        let draw = |how: fn(&mut Ui, Rect, &str, Style)| {
            let mut canvas = Canvas::new(1280, 720);
            let mut ui = Ui::new(&mut canvas, &Theme::DARK, Device::default(), None);
            let (text, style) = ("Add your name", ui.body());
            how(&mut ui, Rect::new(0, 0, style.width(text), 80), text, style);
            canvas.pixels().to_vec()
        };
        let wrapped = draw(|ui, rect, text, style| ui.wrapped(rect, text, style));
        assert!(wrapped == draw(|ui, rect, text, style| ui.text(rect, text, style)));
    }
}
