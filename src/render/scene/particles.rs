//! Draws the running effects: sparks, rings, smoke and the points that a bite gave.

use super::effects::{Burst, Cause, Effects, LIFE_MS};
use super::{DrawContext, crash, ground, items, middle, noise, sky, smoothstep};
use crate::render::{Canvas, Face, Point, Rect, Rgba, Style};
use std::f32::consts::TAU;

pub fn draw(canvas: &mut Canvas, ctx: &DrawContext, effects: &Effects) {
    let near = ctx.grid.viewport.inset(-ctx.grid.cell, -ctx.grid.cell);
    for burst in effects.bursts() {
        // A place that is off the board stays off it, even if the board rolls.
        let (x, y) = ctx.grid.point(burst.place);
        if near.contains(x as i32, y as i32) {
            draw_burst(canvas, ctx, burst);
        }
    }
}

fn draw_burst(canvas: &mut Canvas, ctx: &DrawContext, burst: &Burst) {
    let DrawContext { grid, theme, zoom, .. } = *ctx;
    // Delay a death's particles until the impact, so that they do not hide the lunge.
    let wait = if let Cause::Death(..) = burst.cause { crash::IMPACT_MS } else { 0.0 };
    if burst.age_ms < wait {
        return;
    }
    let age = (burst.age_ms - wait) / (LIFE_MS - wait);
    let at = grid.rolled_point(burst.place);
    let size = grid.size().max(14.0 * zoom);
    let (color, glint, sparks, reach) = match burst.cause {
        Cause::Bite(item, _) => (items::color(&item, ctx), theme.item, 8u32, 1.4 * size),
        Cause::Death(..) => (theme.danger, theme.danger.lighten(0.45), 12, 2.4 * size),
        Cause::Mod(color, sparks) => {
            let color = color.rgba().map_or(ground::floor_color(ctx), Rgba::from_bytes);
            (
                color,
                color.lighten(0.45),
                sparks.into(),
                (0.9 + f32::from(sparks).sqrt() / 4.0) * size,
            )
        }
    };
    // Start the smoke only in a later tick, when the body has been taken off the board.
    if let Cause::Death(_, body) = &burst.cause
        && ctx.frame.tick > burst.tick
    {
        for (index, &cell) in (0..).zip(body) {
            let (x, y) = grid.rolled_point(middle(cell));
            let left = smoothstep(1.3 - age * (1.3 + noise(index, 0)));
            let puff = (x, y - age * grid.size() * 0.4 * noise(index, 1));
            canvas.circle(puff, grid.size() * 0.4 * left, theme.muted.fade(0.55 * left));
        }
    }
    let rush = |age: f32| 1.0 - (1.0 - age.min(1.0)).powi(3);
    let is_mods = matches!(burst.cause, Cause::Mod(..));
    if age < 0.5 && !is_mods {
        let radius = reach * (0.25 + 0.5 * rush(age * 2.0));
        let left = 1.0 - age * 2.0;
        canvas.ring(at, radius, size * 0.14 * left, color.fade(0.8 * left));
    }
    for spark in 0..sparks {
        let random = |index| noise(burst.tick, spark * 3 + index);
        let (sin, cos) = ((spark as f32 + random(0)) / sparks as f32 * TAU).sin_cos();
        // A mod's sparks fill a disc, since there may be too many for a ring.
        let nearest = if is_mods { 0.2 } else { 0.55 };
        let out = reach * (nearest + (1.0 - nearest) * random(1)) * (0.25 + 0.75 * rush(age));
        let place = (at.0 + cos * out, at.1 + sin * out);
        let radius =
            size * (0.07 + 0.06 * random(2)) * smoothstep(1.6 - age * 1.8).min(0.4 + age * 6.0);
        match spark % 2 {
            0 => canvas.circle(place, radius, color),
            _ => sky::sparkle(canvas, place, radius * 2.6, glint),
        }
    }
    if let Cause::Bite(_, points) = burst.cause
        && points != 0
    {
        // The points float up. Near the top of the board they float down instead, so that they
        // do not cover the head.
        let way = if at.1 - size * 1.4 < grid.viewport.y as f32 { 1.0 } else { -1.0 };
        let place = (at.0, at.1 + way * size * (0.7 + 0.7 * rush(age)));
        draw_points(canvas, ctx, place, points, smoothstep(3.0 - age * 3.0));
    }
}

fn draw_points(canvas: &mut Canvas, ctx: &DrawContext, (x, y): Point, points: i64, opacity: f32) {
    let DrawContext { grid, theme, zoom, .. } = *ctx;
    let color = if points > 0 { theme.text } else { theme.danger };
    let style = Style::new(Face::Bold, (grid.size() * 0.66).max(16.0 * zoom), color.fade(opacity));
    let text = format!("{points:+}");
    let rect =
        Rect::new(x as i32, y as i32, 0, 0).centered(style.width(&text), style.line_height());
    let rect = rect.kept_inside(grid.viewport);
    let outline = style.colored(theme.background.fade(opacity * opacity * 0.8));
    for (dx, dy) in [(-1, 0), (1, 0), (0, -1), (0, 2)] {
        canvas.text(rect.offset(dx, dy), &text, outline);
    }
    canvas.text(rect, &text, style);
}
