//! Draws the rail, which is the frame around the board. It has teeth if the edge kills, and dashes
//! if the board wraps.

use super::{DrawContext, ground};
use crate::engine::{Cell, Dir, Tile};
use crate::render::cache::Cache;
use crate::render::color::to_byte;
use crate::render::mask::Mask;
use crate::render::{Canvas, Rect};
use std::cell::RefCell;

thread_local!(static PATTERNS: RefCell<Cache<Pattern, Mask>> = RefCell::default());

pub fn draw(canvas: &mut Canvas, ctx: &DrawContext) {
    let DrawContext { grid, theme, .. } = *ctx;

    if grid.board != grid.viewport {
        // Draw a thin line on the sides where the board continues out of view.
        canvas.outline(grid.viewport.inset(-1, -1), 0.0, 1.0, theme.border);
    }

    let rail = grid.board.inset(-grid.rail, -grid.rail);
    let ends = |dir| match dir {
        Dir::Up => grid.board.y == grid.viewport.y,
        Dir::Down => grid.board.bottom() == grid.viewport.bottom(),
        Dir::Left => grid.board.x == grid.viewport.x,
        Dir::Right => grid.board.right() == grid.viewport.right(),
    };
    let wall = ground::wall_color(ctx);
    for dir in Dir::ALL.into_iter().filter(|&dir| ends(dir)) {
        canvas.clipped(beside(grid.viewport, dir, grid.rail, grid.rail), |canvas| {
            canvas.outline(rail, grid.rail as f32, grid.rail as f32, wall);
            draw_openings(canvas, ctx, dir);
        });
    }
}

/// Returns the strip just outside one side of `rect`. The top and bottom strips extend by
/// `overhang` at each end, to cover the corners.
fn beside(rect: Rect, dir: Dir, thickness: i32, overhang: i32) -> Rect {
    let wide = rect.inset(-overhang, 0);
    match dir {
        Dir::Up => Rect { y: rect.y - thickness, h: thickness, ..wide },
        Dir::Down => Rect { y: rect.bottom(), h: thickness, ..wide },
        Dir::Left => Rect { x: rect.x - thickness, w: thickness, ..rect },
        Dir::Right => Rect { x: rect.right(), w: thickness, ..rect },
    }
}

/// Draws teeth or a dash on the rail beside each cell along one side, except beside walls.
fn draw_openings(canvas: &mut Canvas, ctx: &DrawContext, dir: Dir) {
    let DrawContext { frame, grid, theme, .. } = *ctx;
    let visible = grid.visible();
    let (span, across) = match dir {
        Dir::Up => (visible.columns, 0),
        Dir::Down => (visible.columns, frame.height - 1),
        Dir::Left => (visible.rows, 0),
        Dir::Right => (visible.rows, frame.width - 1),
    };
    let upright = matches!(dir, Dir::Left | Dir::Right);
    let cells = span.map(|at| if upright { Cell::new(across, at) } else { Cell::new(at, across) });
    let (under, color) = if frame.wrap {
        (theme.background, theme.success.fade(0.75))
    } else {
        (ground::floor_color(ctx), theme.wall.mix(theme.danger, 0.75))
    };
    let pattern = Pattern { dir, side: grid.cell, rail: grid.rail, wraps: frame.wrap };
    let mask = PATTERNS.with_borrow_mut(|masks| masks.get(pattern, || pattern.mask()).clone());
    for cell in cells.filter(|&cell| frame.tile(cell) != Tile::Wall) {
        let rect = grid.rect(cell);
        canvas.fill(beside(rect, dir, grid.rail, 0), under);
        let is_below_wall = cell.y > 0 && frame.tile(Cell::new(cell.x, cell.y - 1)) == Tile::Wall;
        if upright && is_below_wall && frame.board_look.wall.is_none() {
            // The rail joins the wall above this opening, so continue that wall's shaded face
            // across it.
            let (height, face) = ground::wall_face(grid.size(), theme);
            let above = Rect { y: rect.y - height as i32, h: height as i32, ..rect };
            canvas.fill(beside(above, dir, grid.rail, 0), face);
        }
        // If cells are too small for a dash each, draw one dash across several.
        if !frame.wrap || grid.cell >= 6 || (cell.x + cell.y) / 4 % 2 == 0 {
            canvas.stamp(&mask, rect.x, rect.y, color);
        }
    }
}

/// The teeth or the dash on the rail beside one cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pattern {
    dir: Dir,
    /// The side of a cell and the thickness of the rail, in pixels.
    side: i32,
    rail: i32,
    wraps: bool,
}

impl Pattern {
    /// Returns its mask, positioned relative to the cell.
    fn mask(self) -> Mask {
        let Self { dir, side, rail, wraps } = self;
        let size = side as f32;
        let depth = rail as f32;
        Mask::from_fn(beside(Rect::new(0, 0, side, side), dir, rail, 0), |x, y| {
            let (along, out) = match dir {
                Dir::Up => (x, -1 - y),
                Dir::Down => (x, y - side),
                Dir::Left => (y, -1 - x),
                Dir::Right => (y, x - side),
            };
            let along = along as f32 + 0.5;
            let out = out as f32 + 0.5;
            to_byte(if wraps {
                let half = if side < 6 { size } else { size * 0.24 };
                (0.5 + half - (along - size / 2.0).abs())
                    .min(0.5 + (depth * 0.25).round().max(2.0) - out)
            } else {
                let tooth = size / (size / (depth * 1.3)).round().max(1.0);
                let from_tip = (along % tooth / tooth - 0.5).abs() * 2.0;
                0.5 + (out - from_tip * depth * 0.72) * 0.7
            })
        })
    }
}
