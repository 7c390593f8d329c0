//! Draws the background: stars, and a moon if there is room for it.

use super::noise;
use crate::render::floats::length;
use crate::render::{Canvas, Point, Rect, Rgba, Theme};

const STARS: u32 = 110;

/// Fills `area` with stars and no moon, for screens that show no board.
pub fn sky(canvas: &mut Canvas, area: Rect, theme: &Theme) {
    let no_board = Rect::new(area.right(), area.y, 0, 0);
    canvas.clipped(area, |canvas| around(canvas, area, area, no_board, theme));
}

/// Draws the sky in all of `area` except `board`. Stars appear only in `starry`, which keeps them
/// away from text.
pub(super) fn around(canvas: &mut Canvas, area: Rect, starry: Rect, board: Rect, theme: &Theme) {
    let (above, rest) = area.split_top(board.y - area.y);
    let (level, below) = rest.split_top(board.h);
    let (left, rest) = level.split_left(board.x - area.x);
    let (_, right) = rest.split_left(board.w);
    for part in [above, left, right, below] {
        canvas.fill(part, theme.background);
    }

    let scale = (area.h as f32 / 720.0).max(0.7);
    let color = if theme.is_dark { theme.text.mix(theme.moon, 0.3) } else { theme.border };
    for star in 0..STARS {
        let x = starry.x + (noise(star, 0) * starry.w as f32) as i32;
        let y = starry.y + (noise(star, 1) * starry.h as f32) as i32;
        if !board.inset(-14, -14).contains(x, y) {
            let at = (x as f32 + 0.5, y as f32 + 0.5);
            let bright = noise(star, 2);
            if bright > 0.9 {
                sparkle(canvas, at, 5.0 * scale, color.mix(theme.accent, 0.4).fade(0.7));
            } else {
                canvas.circle(at, (0.6 + bright * 0.7) * scale, color.fade(0.2 + bright * 0.45));
            }
        }
    }

    let radius = 30.0 * scale;
    if right.w as f32 > radius * 4.5 {
        let at = (right.center().0, starry.y as f32 + radius * 2.2);
        canvas.circle(at, radius, theme.background.mix(theme.border, 0.22));
        crescent(canvas, at, radius, UP_RIGHT, theme.moon);
    }
}

/// Draws a star with four points.
pub(super) fn sparkle(canvas: &mut Canvas, center: Point, radius: f32, color: Rgba) {
    canvas.shade(
        Rect::around(center, radius),
        color,
        (center, radius),
        |((cx, cy), radius), (x, y)| {
            // The shape is a square with a circle cut out of each corner.
            let (x, y) = ((x - cx).abs(), (y - cy).abs());
            (0.5 + length(radius * 1.1 - x, radius * 1.1 - y) - radius * 1.12)
                .min(radius - x.max(y))
        },
    );
}

/// The direction in which the crescent in the sky opens.
pub(super) const UP_RIGHT: Point = (0.83, -0.55);

pub(super) fn crescent(canvas: &mut Canvas, center: Point, radius: f32, opens: Point, color: Rgba) {
    let inputs = (center, radius, opens);
    canvas.shade(
        Rect::around(center, radius),
        color,
        inputs,
        |((cx, cy), radius, opens), (x, y)| {
            let bite = length(x - cx - radius * 0.56 * opens.0, y - cy - radius * 0.56 * opens.1)
                - radius * 0.85;
            0.5 + (radius - length(x - cx, y - cy)).min(bite)
        },
    );
}
