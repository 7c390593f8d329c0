//! Draws a mod's text on the board.

use super::sprites::corner;
use super::{DrawContext, digits, ground};
use crate::engine::Color;
use crate::frame::{Align, fits_in_cell};
use crate::render::paint::ExactPoint;
use crate::render::{Canvas, Face, Rect, Rgba, Style};

/// The largest font size that can be rendered, in pixels.
const MAX_TEXT: f32 = 400.0;
/// In a cell smaller than this many pixels, a short text would be unreadable and is skipped.
const MIN_CELL: i32 = 5;
/// The cost of looking up one glyph, measured in filled pixels.
const LETTER_COST: i64 = 400;

#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub text: &'a str,
    /// Whether it is scaled to fit inside `cell`.
    is_short: bool,
    /// If set, each line is placed by this at the middle of `cell`, and is never moved or cut.
    align: Option<Align>,
    color: Option<Color>,
    /// The square that it is centred on: one cell, scaled along with the text.
    cell: Rect,
    /// The font size in pixels. It is not used for a short text, which is fitted to `cell`.
    pub size: f32,
    /// Whether a long text with no `align` is moved and cut as needed to stay inside the viewport.
    pub stays_inside: bool,
}

impl<'a> Label<'a> {
    /// Lays out a text at `at`, in pixels, at `times` the default size. Returns `None` if
    /// it would be too small to read.
    pub fn new(
        ctx: &DrawContext,
        at: ExactPoint,
        times: f32,
        text: &'a str,
        color: Option<Color>,
        align: Option<Align>,
    ) -> Option<Self> {
        let usual = (ctx.grid.size() * 0.6).max(13.0 * ctx.zoom);
        let times = times.min(MAX_TEXT / usual);
        let side = (ctx.grid.size() * times).round() as i32;
        let (x, y) = corner((at.0.clamp(-1e8, 1e8), at.1.clamp(-1e8, 1e8)), (side, side));
        let cell = Rect::new(x, y, side, side);
        let size = (usual * times).max(1.0);
        let is_short = align.is_none() && fits_in_cell(text);
        let label = Self { text, is_short, align, color, cell, size, stays_inside: true };
        (!is_short || side >= MIN_CELL).then_some(label)
    }

    /// Returns a generous bounding box, without the cost of measuring the text.
    pub fn reach(&self) -> Rect {
        let em = self.size.max(10.0) as i32;
        self.cell.inset(-em * (self.text.len() as i32 + 1), -em * self.text.lines().count() as i32)
    }

    /// Returns the exact bounds of a text that has an alignment.
    pub fn measure(&self) -> Option<Rect> {
        let lines = Vec::from_iter(self.lines(self.align?).map(|(rect, _)| rect));
        let widest = lines.iter().max_by_key(|line| line.w)?;
        Some(Rect { y: lines[0].y, h: widest.h * lines.len() as i32, ..*widest })
    }

    pub fn offset(self, right: i32, down: i32) -> Self {
        Self { cell: self.cell.offset(right, down), ..self }
    }

    fn style(&self, color: Rgba) -> Style {
        Style::new(Face::Bold, self.size, color)
    }

    /// Returns each line with its bounds. The lines as a whole are centred vertically.
    fn lines(&self, align: Align) -> impl Iterator<Item = (Rect, &'a str)> {
        let style = self.style(Rgba::WHITE);
        let h = style.line_height();
        let block = self.cell.centered(0, h * self.text.lines().count() as i32);
        self.text.lines().zip(0..).map(move |(line, row)| {
            let w = style.width(line);
            let x = match align {
                Align::Left => block.x,
                Align::Center => block.x - w / 2,
                Align::Right => block.x - w,
            };
            (Rect::new(x, block.y + row * h, w, h), line)
        })
    }

    /// Estimates the time that it takes to draw, measured in filled pixels.
    pub fn cost(&self) -> i64 {
        if self.is_short {
            2 * i64::from(self.cell.w).pow(2) + LETTER_COST
        } else {
            self.text.len() as i64 * (2 * self.size.powi(2) as i64 + LETTER_COST)
        }
    }

    pub fn draw(self, canvas: &mut Canvas, ctx: &DrawContext, opacity: f32) {
        let style = self.style(ctx.theme.text);
        let viewport = ctx.grid.viewport;
        let centered = |text: &str| self.cell.centered(style.width(text), style.line_height());
        let lines = match self.align {
            Some(align) => self.lines(align).collect(),
            None if self.is_short => vec![(self.cell, self.text)],
            None if self.stays_inside => {
                let rect = centered(&style.ellipsize(self.text, viewport.w));
                vec![(rect.kept_inside(viewport), self.text)]
            }
            None => vec![(centered(self.text), self.text)],
        };
        // All lines get the colour that suits the middle one.
        let Some(&(middle, _)) = lines.get(lines.len() / 2) else { return };
        let (ink, outline) = self.colors(canvas, ctx, middle);
        let write = |canvas: &mut Canvas, (right, down), color: Rgba| {
            for &(rect, text) in &lines {
                let rect = rect.offset(right, down);
                if self.is_short {
                    digits::draw_fitted(canvas, rect, text, color);
                } else {
                    canvas.text(rect, text, style.colored(color));
                }
            }
        };
        let ink = ink.fade(opacity);
        if let Some(outline) = outline {
            // The copies overlap, so they must fade faster than the text.
            let outline = outline.fade((f32::from(ink.alpha()) / 255.0).powi(3));
            for offset in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                write(canvas, offset, outline);
            }
        }
        write(canvas, (0, 0), ink);
    }

    /// Returns the colour of a line in `rect`, and that of its outline if it needs one.
    fn colors(&self, canvas: &Canvas, ctx: &DrawContext, rect: Rect) -> (Rgba, Option<Rgba>) {
        let (x, y) = (rect.x + rect.w / 2, rect.y + rect.h / 2);
        let (dx, dy) = (rect.w / 4, rect.h / 5);
        let background_at = |x, y| match canvas.pixel(x, y) {
            Some(pixel) if canvas.clip().contains(x, y) => pixel,
            _ => ctx.theme.floor[0],
        };
        let offsets = [(0, 0), (-dx, -dy), (dx, -dy), (-dx, dy), (dx, dy)];
        let under = offsets.map(|(dx, dy)| background_at(x + dx, y + dy));
        let solid =
            |color: Color| color.rgba().map_or_else(|| ground::floor_color(ctx), Rgba::from_bytes);
        let ink = self.color.map_or(under[0].contrasting(), solid);
        // Outline the text if the background may be busy, or has too little contrast with it.
        if self.is_short && under.iter().all(|&under| ink.contrast(under) >= 3.0) {
            return (ink, None);
        }
        let extends_ground = self.is_short && ink.contrast(under[0]) >= 3.0;
        (ink, Some(if extends_ground { under[0] } else { ink.contrasting() }))
    }
}
