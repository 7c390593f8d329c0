//! Draws a mod's text on the board.

use super::sprites::corner;
use super::{DrawContext, digits};
use crate::engine::Color;
use crate::render::paint::ExactPoint;
use crate::render::{Canvas, Face, Rect, Rgba, Style};

/// The largest font size that can be rendered, in pixels.
const MAX_TEXT: f32 = 400.0;
/// A text of up to this many characters is scaled to fit its cell.
const SHORT: usize = 4;
/// In a cell smaller than this many pixels, a short text would be unreadable and is skipped.
const MIN_CELL: i32 = 5;
/// The cost of looking up one glyph, measured in filled pixels.
const LETTER_COST: i64 = 400;

#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub text: &'a str,
    is_short: bool,
    color: Option<Color>,
    /// The square that it is centred on: one cell, scaled along with the text.
    cell: Rect,
    /// The font size in pixels. It is not used for a short text, which is fitted to `cell`.
    pub size: f32,
    /// Whether a long text is moved and shortened as needed to stay inside the viewport.
    pub stays_inside: bool,
}

impl<'a> Label<'a> {
    /// Lays out a text centred on `at`, in pixels, at `times` the default size. Returns `None` if
    /// it would be too small to read.
    pub fn new(
        ctx: &DrawContext,
        at: ExactPoint,
        times: f32,
        text: &'a str,
        color: Option<Color>,
    ) -> Option<Self> {
        let usual = (ctx.grid.size() * 0.6).max(13.0 * ctx.zoom);
        let times = times.min(MAX_TEXT / usual);
        let side = (ctx.grid.size() * times).round() as i32;
        let (x, y) = corner((at.0.clamp(-1e8, 1e8), at.1.clamp(-1e8, 1e8)), (side, side));
        let cell = Rect::new(x, y, side, side);
        let size = (usual * times).max(1.0);
        let is_short = text.chars().nth(SHORT).is_none();
        let label = Self { text, is_short, color, cell, size, stays_inside: true };
        (!is_short || side >= MIN_CELL).then_some(label)
    }

    /// Returns a generous bounding box, without the cost of measuring the text.
    pub fn reach(&self) -> Rect {
        let em = self.size.max(10.0) as i32;
        self.cell.inset(-em * (self.text.len() as i32 / 2 + 1), -em)
    }

    /// Estimates the time that it takes to draw, measured in filled pixels.
    pub fn cost(&self) -> i64 {
        if self.is_short {
            2 * i64::from(self.cell.w).pow(2) + LETTER_COST
        } else {
            self.text.len() as i64 * (2 * self.size.powi(2) as i64 + LETTER_COST)
        }
    }

    pub fn draw(self, canvas: &mut Canvas, ctx: &DrawContext) {
        let Self { text, is_short, color, cell: mut rect, .. } = self;
        let DrawContext { grid, theme, .. } = *ctx;
        let style = Style::new(Face::Bold, self.size, theme.text);
        if !is_short && self.stays_inside {
            let width = style.width(&style.ellipsize(text, grid.viewport.w));
            rect = rect.centered(width, style.line_height()).kept_inside(grid.viewport);
        } else if !is_short {
            rect = rect.centered(style.width(text), style.line_height());
        }
        let write = |canvas: &mut Canvas, rect: Rect, color: Rgba| {
            if is_short {
                digits::draw_fitted(canvas, rect, text, color);
            } else {
                canvas.text(rect, text, style.colored(color));
            }
        };

        let (x, y) = (rect.x + rect.w / 2, rect.y + rect.h / 2);
        let (dx, dy) = (rect.w / 4, rect.h / 5);
        let background_at = |x, y| match canvas.pixel(x, y) {
            Some(pixel) if canvas.clip().contains(x, y) => pixel,
            _ => theme.floor[0],
        };
        let offsets = [(0, 0), (-dx, -dy), (dx, -dy), (-dx, dy), (dx, dy)];
        let under = offsets.map(|(dx, dy)| background_at(x + dx, y + dy));
        let own = color.map(|color| color.rgba().map_or(theme.floor[0], Rgba::from_bytes));
        let ink = own.unwrap_or(under[0].contrasting());
        // Outline the text if the background may be busy, or has too little contrast with it.
        if !is_short || under.iter().any(|&under| ink.contrast(under) < 3.0) {
            let extends_ground = is_short && ink.contrast(under[0]) >= 3.0;
            let outline = if extends_ground { under[0] } else { ink.contrasting() };
            let outline = outline.fade(f32::from(ink.alpha()) / 255.0);
            for (dx, dy) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                write(canvas, rect.offset(dx, dy), outline);
            }
        }
        write(canvas, rect, ink);
    }
}
