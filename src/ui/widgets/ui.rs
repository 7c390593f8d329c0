//! The drawing context. It scales layouts to the window, and records what can be clicked. Layouts
//! are measured in units, and a unit is one pixel of the default window.

use crate::render::{Canvas, Face, Rect, Rgba, Style, Theme};
use crate::ui::input::{HitMap, Keymap};
use crate::ui::{ClickTarget, Device, Point};
use std::borrow::Cow;

/// The smallest layouts, in units: a phone in portrait, and one in landscape. [`Ui::bounds`] is
/// always at least as large as one of them.
const SMALLEST_LAYOUTS: [(f32, f32); 2] = [(440.0, 720.0), (800.0, 400.0)];
/// A layout with less width than this is narrow, and one with less height is short.
const FULL_SIZE: (i32, i32) = (800, 600);
/// A window that is larger than this gets larger units, and not more of them.
const LARGEST_UNSCALED: (f32, f32) = (1120.0, 720.0);
/// A unit is at least this many CSS pixels, unless the smallest layout would then not fit.
const SMALLEST_UNIT: f32 = 0.8;
/// The smallest text size in a compact layout, in CSS pixels.
const SMALLEST_TEXT: f32 = 14.0;
/// The smallest target that a finger can hit, in CSS pixels.
const FINGER_SIZE: f32 = 44.0;

/// Its methods take rectangles and text sizes in units, but `canvas` takes pixels.
pub struct Ui<'a> {
    pub canvas: &'a mut Canvas,
    pub theme: &'static Theme,
    /// How many pixels make one unit.
    pub scale: f32,
    pub has_touch: bool,
    /// Says which key to show for a command.
    pub keymap: Keymap,
    /// Toasts stack upwards from this y, which is above the screen's controls.
    pub floor: i32,
    /// If it is set, toasts show only in this strip, so that they hide no part of a game's board.
    pub toast_strip: Option<Rect>,
    /// Where the text field that has the focus was drawn.
    pub(super) text_field: Option<Rect>,
    pub(super) bounds: Rect,
    /// It is capped, so that in a tiny window text and buttons shrink with everything else.
    units_per_css_pixel: f32,
    is_compact: bool,
    pointer: Option<Point>,
    pub(super) hit_map: HitMap,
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
        // The scale at which a layout of this size just fits the canvas.
        let fit = |(w, h): (f32, f32)| (width / w).min(height / h);
        let [portrait, landscape] = SMALLEST_LAYOUTS;
        let least = if fit(portrait) > fit(landscape) { portrait } else { landscape };
        let scale = fit(LARGEST_UNSCALED).max(SMALLEST_UNIT * density).min(fit(least)).max(0.01);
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
            text_field: None,
            bounds,
            units_per_css_pixel: (density / scale).min(1.0 / SMALLEST_UNIT),
            is_compact: bounds.w < FULL_SIZE.0
                || bounds.h < FULL_SIZE.1
                || (is_page && scale < density),
            pointer,
            hit_map: HitMap { width: width as i32, density, ..HitMap::default() },
        }
    }

    pub fn into_hit_map(self) -> HitMap {
        self.hit_map
    }

    /// Returns whether hints show the buttons of a gamepad.
    pub fn shows_pad(&self) -> bool {
        self.keymap.pad.is_some()
    }

    /// Returns where the mouse is, in pixels.
    pub fn pointer(&self) -> Option<Point> {
        self.pointer
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Returns whether there is so little width that panels must be stacked.
    pub fn is_narrow(&self) -> bool {
        self.bounds.w < FULL_SIZE.0
    }

    /// Returns whether there is so little height that panels must go side by side.
    pub fn is_short(&self) -> bool {
        !self.is_narrow() && self.bounds.h < FULL_SIZE.1
    }

    /// Returns whether space is tight. Margins then shrink, and text has a minimum size.
    pub fn is_compact(&self) -> bool {
        self.is_compact
    }

    /// Returns `length` or, on a touch screen, at least the size that a finger can hit.
    pub fn tappable(&self, length: i32) -> i32 {
        if self.has_touch {
            length.max((FINGER_SIZE * self.units_per_css_pixel).round() as i32)
        } else {
            length
        }
    }

    /// Converts a rectangle from units to pixels.
    pub fn pixels(&self, rect: Rect) -> Rect {
        let pixels = |units: i32| (units as f32 * self.scale).round() as i32;
        let (x, y) = (pixels(rect.x), pixels(rect.y));
        Rect::new(x, y, pixels(rect.right()) - x, pixels(rect.bottom()) - y)
    }

    /// Runs `draw`, and keeps only what it paints inside `rect`.
    pub fn clipped(&mut self, rect: Rect, draw: impl FnOnce(&mut Self)) {
        let outer = self.canvas.clip();
        self.canvas.set_clip(outer.intersect(self.pixels(rect)));
        draw(self);
        self.canvas.set_clip(outer);
    }

    /// Makes `rect` clickable, and returns whether the mouse is over it. On a touch screen, a small
    /// one is enlarged for fingers.
    pub fn clickable(&mut self, rect: Rect, target: ClickTarget) -> bool {
        self.clickable_exactly(rect.centered(self.tappable(rect.w), self.tappable(rect.h)), target)
    }

    /// Like [`Self::clickable`], but never makes `rect` larger.
    pub fn clickable_exactly(&mut self, rect: Rect, target: ClickTarget) -> bool {
        let rect = self.pixels(rect);
        self.hit_map.targets.push((rect, target));
        self.pointer.is_some_and(|at| rect.contains(at.x, at.y))
    }

    /// Dims everything that has been drawn so far, and makes it unclickable.
    pub fn cover(&mut self) {
        self.hit_map.targets.clear();
        self.hit_map.hinted.clear();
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

    /// Returns the style for numbers and code.
    pub fn mono(&self) -> Style {
        Style::new(Face::Mono, 17.0, self.theme.text)
    }

    fn legible(&self, style: Style) -> Style {
        let least = if self.is_compact { SMALLEST_TEXT * self.units_per_css_pixel } else { 0.0 };
        Style { size: style.size.max(least), ..style }
    }

    /// Converts a style from units to pixels.
    pub fn scaled(&self, style: Style) -> Style {
        Style { size: self.legible(style).size * self.scale, ..style }
    }

    /// Returns `style`, shrunk by up to a third if that makes `text` fit in a width of `room`.
    pub fn fitted(&self, text: &str, style: Style, room: i32) -> Style {
        let sizes = (0..=6).map(|step| style.size * (1.0 - step as f32 / 18.0));
        let mut styles = sizes.map(|size| Style { size, ..style });
        styles.find(|&style| self.width(text, style) <= room).unwrap_or(style)
    }

    /// Returns the width of `text` on one line, with enough to spare for rounding to pixels.
    pub fn width(&self, text: &str, style: Style) -> i32 {
        ((self.scaled(style).width(text) + 1) as f32 / self.scale).ceil() as i32
    }

    /// Returns the lines of `text` when it is wrapped to a width of `room`.
    pub fn lines<'t>(&self, text: &'t str, style: Style, room: i32) -> Vec<Cow<'t, str>> {
        self.scaled(style).directed_lines(text, ((room - 1) as f32 * self.scale) as i32)
    }

    /// Returns the size of `text` when it is wrapped to a width of `room`, on at most `max_lines`.
    pub fn paragraph_size(
        &self,
        text: &str,
        style: Style,
        room: i32,
        max_lines: i32,
    ) -> (i32, i32) {
        let lines = self.lines(text, style, room);
        let widest = lines.iter().map(|line| self.width(line, style)).max().unwrap_or(0);
        (widest, (lines.len() as i32).min(max_lines) * (self.legible(style).line_height() + 1))
    }

    /// Draws one line, vertically centred in `rect`. A line that is too long ends in an ellipsis.
    pub fn text(&mut self, rect: Rect, text: &str, style: Style) {
        self.canvas.text(self.pixels(rect), text, self.scaled(style));
    }

    /// Draws wrapped text, vertically centred in `rect`, on as many lines as fit.
    pub fn wrapped(&mut self, rect: Rect, text: &str, style: Style) {
        let rect = self.pixels(rect);
        let style = self.scaled(style);
        let line = style.line_height().max(1);
        match (style.wrap(text, rect.w).len() as i32).min(rect.h / line) {
            ..=1 => _ = self.canvas.text(rect, text, style),
            lines => _ = self.canvas.paragraph(rect.centered(rect.w, lines * line), text, style),
        }
    }

    /// Draws wrapped text from the top of `rect`, and returns the rest of `rect`.
    pub fn paragraph(&mut self, rect: Rect, text: &str, style: Style) -> Rect {
        let taken = self.canvas.paragraph(self.pixels(rect), text, self.scaled(style));
        rect.split_top((taken as f32 / self.scale).ceil() as i32).1
    }

    /// Fills `rect`. A thin line stays at least one pixel thick in a small window.
    pub fn fill(&mut self, rect: Rect, color: Rgba) {
        let Rect { x, y, w, h } = self.pixels(rect);
        self.canvas.fill(Rect::new(x, y, w.max(rect.w.min(1)), h.max(rect.h.min(1))), color);
    }

    /// Fills a rounded rectangle.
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

    /// Draws a line through `points`, which are relative to `origin`.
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
            assert!(SMALLEST_LAYOUTS.into_iter().any(holds), "{bounds:?}");
            assert_eq!(ui.pixels(bounds).intersect(ui.canvas.bounds()), ui.canvas.bounds());
        }
    }

    #[test]
    fn text_that_just_fits_on_one_line_is_not_placed_as_two() {
        let draw = |how: fn(&mut Ui, Rect, &str, Style)| {
            let mut canvas = Canvas::new(1280, 720);
            let mut ui = Ui::new(&mut canvas, &Theme::DARK, Device::default(), None);
            let text = "Add your name";
            let style = ui.body();
            how(&mut ui, Rect::new(0, 0, style.width(text), 80), text, style);
            canvas.pixels()
        };
        let wrapped = draw(|ui, rect, text, style| ui.wrapped(rect, text, style));
        assert!(wrapped == draw(|ui, rect, text, style| ui.text(rect, text, style)));
    }
}
