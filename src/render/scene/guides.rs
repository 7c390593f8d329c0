//! Overlays that help with finding things: coordinate rulers, and an arrow to food that is out of
//! view.

use super::{DrawContext, items};
use crate::engine::Cell;
use crate::render::shapes::length;
use crate::render::{Canvas, Face, Rect, Style};

pub fn rulers(canvas: &mut Canvas, ctx: &DrawContext) {
    let DrawContext { grid, theme, zoom, .. } = *ctx;
    let viewport = grid.viewport;
    let visible = grid.visible();
    let style = Style::new(Face::Mono, (12.0 * zoom).max(10.0), theme.text).centered();
    let widest = style.width(&visible.columns.end.max(visible.rows.end).to_string()) + 4;
    let roomy = |&step: &u16| i32::from(step) * grid.cell > widest;
    let step = [1, 2, 5, 10, 20].into_iter().find(roomy).unwrap_or(50);

    let columns = visible.columns.map(|x| (x, true));
    let lines = columns.chain(visible.rows.map(|y| (y, false)));
    for (at, upright) in lines.clone().filter(|(at, _)| grid.cell >= 5 || at % step == 0) {
        let cell = grid.rect(Cell::new(at, at));
        let line = if upright {
            Rect { x: cell.x, w: 1, ..viewport }
        } else {
            Rect { y: cell.y, h: 1, ..viewport }
        };
        canvas.fill(line, theme.text.fade(if at % 5 == 0 { 0.3 } else { 0.12 }));
    }
    for (at, upright) in lines.filter(|(at, _)| at % step == 0) {
        let label = grid.rect(Cell::new(at, at)).centered(widest, style.line_height());
        let label =
            if upright { Rect { y: viewport.y, ..label } } else { Rect { x: viewport.x, ..label } };
        // Both rulers have their 0 in the same corner, so draw it only once.
        if upright || at > 0 {
            let label = label.kept_inside(viewport);
            canvas.round_rect(label, 3.0, theme.background.fade(0.8));
            canvas.text(label, &at.to_string(), style);
        }
    }
}

/// If no food is in view, draws an arrow at the edge of the viewport that points to the nearest. It
/// draws none in darkness, which is meant to hide the food.
pub fn point_to_food(canvas: &mut Canvas, ctx: &DrawContext) {
    let DrawContext { frame, grid, zoom, .. } = *ctx;
    if grid.board == grid.viewport || !frame.drawing.lights.is_empty() {
        return;
    }
    if items::arrival(ctx) == 0.0 {
        return;
    }
    let visible = grid.visible();
    let (cx, cy) = grid.viewport.center();
    let food = frame.items.values().filter(|item| item.is_food);
    if food.clone().any(|item| visible.contains(item.cell)) {
        return;
    }
    let ways = food.map(|item| {
        let (x, y) = grid.rect(item.cell).center();
        (length(x - cx, y - cy), x - cx, y - cy, item)
    });
    let Some((distance, dx, dy, item)) = ways.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };
    let dx = dx / distance;
    let dy = dy / distance;
    let size = 11.0 * zoom;
    let to_rim = |side: i32, share: f32| (side as f32 / 2.0 - size * 2.0).max(1.0) / share.abs();
    let out = to_rim(grid.viewport.w, dx).min(to_rim(grid.viewport.h, dy));
    let corners = [(1.2, 0.0), (-0.8, 0.9), (-0.3, 0.0), (-0.8, -0.9)].map(|(forward, aside)| {
        let forward = out + forward * size;
        let aside = aside * size;
        (cx + dx * forward - dy * aside, cy + dy * forward + dx * aside)
    });
    canvas.polygon(&corners, items::color(item, ctx));
}
