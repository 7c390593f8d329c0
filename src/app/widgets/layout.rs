//! Dividing room.

use crate::render::Rect;

/// The rest, and the right `width` columns.
pub fn split_right(rect: Rect, width: i32) -> (Rect, Rect) {
    rect.split_left(rect.w - width)
}

/// The rest, and the bottom `height` rows.
pub fn split_bottom(rect: Rect, height: i32) -> (Rect, Rect) {
    rect.split_top(rect.h - height)
}

/// `count` equal columns with `gap` between them.
pub fn columns(rect: Rect, count: usize, gap: i32) -> impl Iterator<Item = Rect> {
    let edge = move |index: usize| rect.x + (rect.w + gap) * index as i32 / count as i32;
    (0..count).map(move |at| Rect { x: edge(at), w: edge(at + 1) - edge(at) - gap, ..rect })
}
