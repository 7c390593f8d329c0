//! Hands the script the parts of the picture that have changed. The page's canvas keeps the rest.

use crate::render::{BLOCK_HEIGHT, Canvas, FrameSequence, Rect};
use bytemuck::{cast, cast_ref};
use std::hint::black_box;
use wide::u8x16;

/// A large change is split into patches of about this many pixels. The browser then reads each while
/// it is still in the processor's cache.
const MAX_PATCH: i32 = 128 * 1024;
/// How many numbers stand before a patch's pixels.
const HEADER: usize = 4;

#[derive(Default)]
pub struct Picture {
    frames: FrameSequence,
    /// The changes that the script has not taken yet.
    changes: Vec<Rect>,
    patch: Vec<u32>,
}

impl Picture {
    pub fn draw(&mut self, width: usize, height: usize, draw: impl FnOnce(&mut Canvas)) {
        self.changes = self.frames.draw(width, height, draw);
    }

    /// Paints the next part of the changes. Returns its x, y, width and height, and then its pixels
    /// as a canvas stores them. More numbers may follow, which mean nothing.
    pub fn next_patch(&mut self) -> Option<&[u32]> {
        let change = self.changes.pop()?;
        let (rect, rest) =
            change.split_top((MAX_PATCH / change.w / BLOCK_HEIGHT).max(1) * BLOCK_HEIGHT);
        if !rest.is_empty() {
            self.changes.push(rest);
        }
        let length = HEADER + (rect.w * rect.h) as usize;
        if self.patch.len() < length {
            self.patch.resize(length, 0);
        }
        let (header, pixels) = self.patch.split_at_mut(HEADER);
        header.copy_from_slice(&[rect.x, rect.y, rect.w, rect.h].map(|number| number as u32));
        self.frames.latest().paint(rect, |x, y, row| {
            let start = ((y - rect.y) * rect.w + x - rect.x) as usize;
            copy_as_rgba(row, &mut pixels[start..][..row.len()]);
        });
        Some(&self.patch)
    }
}

/// Copies `0xRRGGBB` pixels to a canvas's byte order, with SIMD instructions that the compiler does
/// not find by itself.
fn copy_as_rgba(source: &[u32], target: &mut [u32]) {
    // If a browser saw that these are constants, it would build them again for each quad.
    let order =
        black_box(u8x16::from_array([2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15]));
    let opaque: u8x16 = black_box(cast([0xff00_0000_u32; 4]));
    let convert = |quad: &[u32; 4]| -> [u32; 4] {
        cast(cast::<_, u8x16>(*quad).shuffle_zeroing(order) | opaque)
    };
    let (runs, rest) = source.as_chunks::<16>();
    let (target_runs, target_rest) = target.as_chunks_mut::<16>();
    for (target, run) in target_runs.iter_mut().zip(runs) {
        let [a, b, c, d]: &[[u32; 4]; 4] = cast_ref(run);
        *target = cast([convert(a), convert(b), convert(c), convert(d)]);
    }
    for (target, pixel) in target_rest.iter_mut().zip(rest) {
        *target = (pixel << 8 | 0xff).swap_bytes();
    }
}
