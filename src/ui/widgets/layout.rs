//! Functions that divide a rectangle, and move among its parts.

use crate::engine::Dir;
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

/// Returns the cell of a [`grid`] that is one step from `index`, wrapping around its row or column.
pub fn step_in_grid(index: usize, dir: Dir, count: usize, across: usize) -> usize {
    let row = index / across;
    let column = index % across;
    let row_length = across.min(count - row * across);
    let column_length = (count - column).div_ceil(across);
    match dir {
        Dir::Left => row * across + (column + row_length - 1) % row_length,
        Dir::Right => row * across + (column + 1) % row_length,
        Dir::Up => (row + column_length - 1) % column_length * across + column,
        Dir::Down => (row + 1) % column_length * across + column,
    }
}
