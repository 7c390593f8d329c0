//! Functions that divide a rectangle.

use crate::render::Rect;

/// Splits `width` off the right of `rect`. Returns the rest, and then that part.
pub fn split_right(rect: Rect, width: i32) -> (Rect, Rect) {
    rect.split_left(rect.w - width)
}

/// Splits `height` off the bottom of `rect`. Returns the rest, and then that part.
pub fn split_bottom(rect: Rect, height: i32) -> (Rect, Rect) {
    rect.split_top(rect.h - height)
}

/// Returns `count` equal columns with `gap` between them.
pub fn columns(rect: Rect, count: usize, gap: i32) -> impl Iterator<Item = Rect> {
    let edge = move |index: usize| rect.x + (rect.w + gap) * index as i32 / count as i32;
    (0..count).map(move |at| Rect { x: edge(at), w: edge(at + 1) - edge(at) - gap, ..rect })
}

/// Returns `count` equal cells in reading order, with `across` in each row.
pub fn grid(rect: Rect, count: usize, across: usize, gap: i32) -> impl Iterator<Item = Rect> {
    let rows = count.div_ceil(across.max(1)) as i32;
    let edge = move |row: i32| rect.y + (rect.h + gap) * row / rows;
    let row = move |at| Rect { y: edge(at), h: edge(at + 1) - edge(at) - gap, ..rect };
    (0..rows).flat_map(move |at| columns(row(at), across, gap)).take(count)
}
