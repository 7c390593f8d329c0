//! The cells and texts that mods paint.

use super::ground::Ground;
use super::{Shot, digits};
use crate::engine::{Cell, Color};
use crate::frame::Mark;
use crate::render::{Canvas, Face, Rect, Rgba, Style};

/// A text of up to this many characters is fitted to its cell.
const SHORT: usize = 4;
/// Of the marks on one cell, only the topmost few can be made out, and only they are drawn.
const MOST_FILLS: u8 = 12;
const MOST_TEXTS: u8 = 2;

pub fn draw(canvas: &mut Canvas, shot: &Shot, ground: &mut Ground) {
    for mark in showing(shot).into_iter().rev() {
        match *mark {
            Mark::Cell { cell, color } => match color.rgba() {
                Some(rgba) => canvas.fill(shot.grid.rect(cell), Rgba::from_bytes(rgba)),
                None => ground.draw_cell(canvas, shot, cell),
            },
            Mark::Figure(_) => {}
            Mark::Text { cell, ref text, color } => draw_text(canvas, shot, cell, text, color),
        }
    }
}

/// The marks worth drawing, topmost first.
fn showing<'a>(shot: &Shot<'a>) -> Vec<&'a Mark> {
    let marks = &shot.frame.drawing.marks;
    let visible = shot.grid.visible();
    let mut counts = vec![(0, 0); if marks.is_empty() { 0 } else { visible.count() }];
    let shows = |mark: &&Mark| match **mark {
        Mark::Cell { cell, color } => visible.index(cell).is_some_and(|index| {
            let (fills, _) = &mut counts[index];
            let hides_the_rest = color.rgba().is_none_or(|[.., alpha]| alpha == 255);
            let above = *fills;
            *fills = if hides_the_rest { MOST_FILLS } else { MOST_FILLS.min(above + 1) };
            above < MOST_FILLS
        }),
        Mark::Figure(_) => false,
        Mark::Text { cell, .. } => visible.index(cell).is_some_and(|index| {
            let (_, texts) = &mut counts[index];
            let above = std::mem::replace(texts, MOST_TEXTS.min(*texts + 1));
            above < MOST_TEXTS
        }),
    };
    marks.iter().rev().filter(shows).collect()
}

fn draw_text(canvas: &mut Canvas, shot: &Shot, cell: Cell, text: &str, color: Option<Color>) {
    let Shot { grid, theme, zoom, .. } = *shot;
    let mut rect = grid.rect(cell);
    let is_short = text.chars().nth(SHORT).is_none();
    if is_short && grid.cell < 5 {
        return;
    }
    let style = Style::new(Face::Bold, (grid.size() * 0.6).max(13.0 * zoom), theme.text);
    if !is_short {
        let width = style.width(&style.ellipsize(text, grid.window.w));
        rect = rect.centered(width, style.line_height()).kept_inside(grid.window);
    }
    let write = |canvas: &mut Canvas, rect: Rect, color: Rgba| match is_short {
        true => digits::draw_fitted(canvas, rect, text, color),
        false => _ = canvas.text(rect, text, style.colored(color)),
    };

    let (x, y) = (rect.x + rect.w / 2, rect.y + rect.h / 2);
    let (dx, dy) = (rect.w / 4, rect.h / 5);
    let under = [(0, 0), (-dx, -dy), (dx, -dy), (-dx, dy), (dx, dy)]
        .map(|(dx, dy)| canvas.pixel(x + dx, y + dy).unwrap_or(theme.floor[0]));
    let own = color.map(|color| color.rgba().map_or(theme.floor[0], Rgba::from_bytes));
    let ink = own.unwrap_or(under[0].ink());
    // An outline keeps it readable where what lies under it is busy, or too like it.
    if !is_short || under.iter().any(|&under| ink.contrast(under) < 3.0) {
        let extends_ground = is_short && ink.contrast(under[0]) >= 3.0;
        let outline = if extends_ground { under[0] } else { ink.ink() };
        let outline = outline.fade(f32::from(ink.alpha()) / 255.0);
        for (dx, dy) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            write(canvas, rect.offset(dx, dy), outline);
        }
    }
    write(canvas, rect, ink);
}
