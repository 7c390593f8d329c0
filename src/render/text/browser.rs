//! Asks the browser to draw the characters that the bundled fonts lack. The JavaScript half of this
//! is in `web/script/module.js`.

use crate::render::Rect;
use crate::render::mask::Mask;
use std::cell::RefCell;
use std::collections::HashMap;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    fn glyph(code: u32, size: i32, coverage: *mut u8) -> f32;
}

/// Returns a character's advance width in ems, or `None` if the browser gives it no width.
pub fn advance(character: char) -> Option<f32> {
    thread_local!(static KNOWN: RefCell<HashMap<char, f32>> = RefCell::default());
    let measure = || draw(character, 16).1 / 16.0;
    let advance = KNOWN.with_borrow_mut(|known| *known.entry(character).or_insert_with(measure));
    (advance > 0.0).then_some(advance)
}

/// Rasterizes a character at a font size of `size` pixels. The mask is relative to the pen
/// position.
pub fn outline(character: char, size: f32) -> Option<Mask> {
    Some(draw(character, size as i32).0)
}

fn draw(character: char, size: i32) -> (Mask, f32) {
    let rect = Rect::new(-(size / 2), size / 2 - 2 * size, 2 * size, 2 * size);
    let mut coverage = vec![0; (rect.w * rect.h) as usize];
    // SAFETY: the script writes `2 * size` by `2 * size` bytes, which is the length of `coverage`.
    let advance = unsafe { glyph(character.into(), size, coverage.as_mut_ptr()) };
    (Mask { rect, coverage }, advance)
}
