//! Hands the script the parts of the picture that have changed. The page's canvas keeps the rest.

use crate::render::{BLOCK_HEIGHT, Canvas, FrameSequence, Rect};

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

/// Copies `0xRRGGBB` pixels to a canvas's byte order, four at a time with a SIMD shuffle, which the
/// compiler does not find by itself.
fn copy_as_rgba(source: &[u32], target: &mut [u32]) {
    use std::arch::wasm32::{u8x16_shuffle, u32x4_splat, v128};
    let (fours, rest) = source.as_chunks::<4>();
    let (target_fours, target_rest) = target.as_chunks_mut::<4>();
    for (target, &four) in target_fours.iter_mut().zip(fours) {
        let pixels: v128 = bytemuck::cast(four);
        let opaque = u32x4_splat(u32::MAX);
        let shuffled =
            u8x16_shuffle::<2, 1, 0, 16, 6, 5, 4, 16, 10, 9, 8, 16, 14, 13, 12, 16>(pixels, opaque);
        *target = bytemuck::cast(shuffled);
    }
    for (target, pixel) in target_rest.iter_mut().zip(rest) {
        *target = (pixel << 8 | 0xff).swap_bytes();
    }
}
