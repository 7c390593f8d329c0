//! Draws a few characters so that they fit in one cell, however small it is.

use crate::render::mask::Mask;
use crate::render::text::MONO_ADVANCE;
use crate::render::{Canvas, Face, Rect, Rgba, Style};
use std::sync::Arc;
use unicode_segmentation::UnicodeSegmentation;

/// A font of 3 by 5 pixels for the digits 0 to 9. Each octal digit holds one row of pixels, top row
/// first.
const TINY: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717];
/// Below this font size, digits are too blurred and the tiny font is used.
const MIN_FONT: f32 = 9.0;

pub fn draw_fitted(canvas: &mut Canvas, cell: Rect, text: &str, color: Rgba) {
    let count = text.graphemes(true).count().max(1) as i32;
    let advance = (cell.w * 9 / 10 / count) as f32;
    let size = (advance / MONO_ADVANCE).min(cell.h as f32 * 0.64);
    if size < MIN_FONT && text.bytes().all(|byte| byte.is_ascii_digit()) {
        return draw_tiny(canvas, cell, text.as_bytes(), color);
    }
    let style = Style::new(Face::MonoBold, size.max(MIN_FONT), color).centered();
    canvas.text(cell.inset(-cell.w - 20, 0), text, style);
}

/// Draws digits in the tiny font. It uses two rows if one would spill into the next cell.
fn draw_tiny(canvas: &mut Canvas, cell: Rect, digits: &[u8], color: Rgba) {
    let one_row = digits.len() <= 2 || digits.len() as i32 * 4 < cell.w || cell.h < 11;
    let rows = digits.chunks(if one_row { digits.len().max(1) } else { 2 });
    let top = cell.centered(0, rows.len() as i32 * 6 - 1).y;
    for (row, y) in rows.zip((top..).step_by(6)) {
        let left = cell.centered(row.len() as i32 * 4 - 1, 0).x;
        for (digit, x) in row.iter().zip((left..).step_by(4)) {
            canvas.stamp(&tiny_digit(digit - b'0'), x, y, color);
        }
    }
}

fn tiny_digit(digit: u8) -> Arc<Mask> {
    let bits = TINY[usize::from(digit)];
    let is_set = |x: i32, y: i32| bits >> (14 - y * 3 - x) & 1 == 1;
    Arc::new(Mask::from_fn(Rect::new(0, 0, 3, 5), |x, y| if is_set(x, y) { 255 } else { 0 }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_separate_accent_does_not_make_a_letter_smaller() {
        let [separate, composed] = ["a\u{308}", "ä"].map(|text| {
            let mut canvas = Canvas::new(60, 60);
            draw_fitted(&mut canvas, Rect::new(0, 0, 60, 60), text, Rgba::WHITE);
            canvas
        });
        assert!(separate == composed);
    }
}
