//! Highlights what a player crashed into. The highlight stays for as long as that frame is on
//! screen.

use super::DrawContext;
use super::effects::impact;
use crate::engine::{Cell, Crash, Tile};
use crate::frame::Frame;
use crate::render::{Canvas, Point, Rgba};
use std::f32::consts::PI;

/// How long a head takes to lunge into the obstacle.
pub const IMPACT_MS: f32 = 55.0;
pub const RED: Rgba = Rgba::hex(0xff3347);

pub fn draw(canvas: &mut Canvas, ctx: &DrawContext) {
    let DrawContext { frame, grid, theme, zoom, .. } = *ctx;
    // If the cells are tiny, make the highlight larger than a cell so that it can be seen.
    let size = grid.size().max(16.0 * zoom);
    let line = (size * 0.1).round();
    let spare = (size - grid.size()) as i32 / 2;
    for id in 1..=frame.players.into() {
        let Some((cell, Some(Crash { dir, obstacle: Some((x, y)) }))) = frame.death_of(id) else {
            continue;
        };
        if !grid.visible().contains(cell) || ctx.since_death(id).is_some_and(|ms| ms < IMPACT_MS) {
            continue;
        }
        let rect = grid.rect(Cell::default());
        let rect = grid.rolled(rect.offset(i32::from(x) * grid.cell, i32::from(y) * grid.cell));
        if frame.cell(x, y).is_some_and(|cell| is_bare(frame, cell)) {
            draw_star(canvas, rect.center(), size * 1.7);
            continue;
        }
        // If the snake hit the edge, highlight only the piece of rail in front of its head.
        let rect = rect.intersect(grid.board.inset(-grid.rail, -grid.rail));
        let halo = (line * 0.5).round() as i32;
        let out = spare + line as i32 / 2;
        let rect = rect.inset(-out, -out);
        canvas.round_rect(rect, size * 0.2, RED.fade(0.3));
        canvas.outline(rect.inset(-halo, -halo), size * 0.25, line, theme.text);
        canvas.outline(rect, size * 0.2, line, RED);
        if spare == 0 {
            draw_star(canvas, grid.rolled_point(impact(cell, dir)), size);
        }
    }
}

/// Whether there is nothing on a cell to highlight. That happens when two heads meet on an empty
/// cell, or when the obstacle has moved away.
fn is_bare(frame: &Frame, cell: Cell) -> bool {
    frame.tile(cell) != Tile::Wall
        && !frame.items.values().any(|item| item.cell == cell)
        && !frame.visible_snakes().chain(&frame.fallen).any(|snake| snake.body.contains(&cell))
}

fn draw_star(canvas: &mut Canvas, (x, y): Point, size: f32) {
    for (radius, color) in [(0.36, RED), (0.25, Rgba::hex(0xfff3b8))] {
        let corners: [Point; 14] = std::array::from_fn(|index| {
            let (sin, cos) = (index as f32 * PI / 7.0).sin_cos();
            let out = size * radius * if index % 2 == 0 { 1.0 } else { 0.52 };
            (x + sin * out, y - cos * out)
        });
        canvas.polygon(&corners, color);
    }
}
