//! The small buffer in which one block of a canvas is painted.

use crate::render::quad::{Quad, fill_row};
use crate::render::{Rect, Rgba};

/// How many spare pixels follow the last row, into which its last quad may reach.
const PADDING: usize = 3;

/// A saved copy of the picture, which later operations can read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Snapshot {
    /// What lies below a layer's snakes and items. It shows where mods draw in the colour `floor`.
    Ground,
    /// What lies below the ghost.
    UnderGhost,
}

/// The `0x00RRGGBB` pixels of a rectangle of the canvas, row by row.
#[derive(Default)]
pub struct Patch {
    rect: Rect,
    pixels: Vec<u32>,
    /// Indexed by [`Snapshot`]. Each is laid out like `pixels`.
    snapshots: [Vec<u32>; 2],
}

impl Patch {
    pub fn black(rect: Rect) -> Self {
        let mut patch = Self::default();
        patch.move_to(rect, false);
        patch
    }

    /// Reuses the buffer for another rectangle. Unless it is erased, it keeps stale pixels.
    pub fn move_to(&mut self, rect: Rect, erases: bool) {
        self.rect = rect;
        let length = (rect.w * rect.h) as usize + PADDING;
        if self.pixels.len() < length {
            self.pixels.resize(length, 0);
        }
        if erases {
            fill_row(&mut self.pixels[..length], Rgba::hex(0));
        }
    }

    pub fn pixel(&self, x: i32, y: i32) -> Rgba {
        Rgba::hex(self.pixels[((y - self.rect.y) * self.rect.w + x - self.rect.x) as usize])
    }

    #[inline]
    pub fn for_each_row(&self, mut visit: impl FnMut(i32, i32, &[u32])) {
        for (row, y) in
            self.pixels.chunks_exact(self.rect.w as usize).zip(self.rect.y..self.rect.bottom())
        {
            visit(self.rect.x, y, row);
        }
    }

    /// Returns its part of `bounds` for a shader whose own `(0, 0)` lies at `origin`, or `None` if it
    /// has no part of them.
    #[inline]
    pub fn rows(&mut self, bounds: Rect, (x, y): (i32, i32)) -> Option<Rows<'_>> {
        let part = bounds.intersect(self.rect);
        if part.is_empty() {
            return None;
        }
        let start = ((part.y - self.rect.y) * self.rect.w + part.x - self.rect.x) as usize;
        Some(Rows { rect: part.offset(-x, -y), start, patch: self })
    }
}

/// The pixels that a shader is to paint now.
pub struct Rows<'a> {
    /// Their bounds, in the shader's own coordinates. They are never empty.
    pub rect: Rect,
    /// The index in the patch of the top left one.
    start: usize,
    patch: &'a mut Patch,
}

impl Rows<'_> {
    /// Calls `visit` for each row from the top, with the x and y of the row's first pixel.
    #[inline]
    pub fn for_each(self, mut visit: impl FnMut(i32, i32, &mut [u32])) {
        let Self { rect, mut start, patch } = self;
        for y in rect.y..rect.bottom() {
            visit(rect.x, y, &mut patch.pixels[start..][..rect.w as usize]);
            start += patch.rect.w as usize;
        }
    }

    /// Replaces each quad with what `paint` makes of it and of the x and y of its first pixel. The
    /// last quad of a row may reach past its end, and those pixels are left as they are.
    #[inline(always)]
    pub fn for_each_quad(self, paint: impl Fn(Quad, i32, i32) -> Quad) {
        let Self { rect, mut start, patch } = self;
        let length = (rect.w as usize).next_multiple_of(4);
        for y in rect.y..rect.bottom() {
            let mut x = rect.x;
            for quad in patch.pixels[start..][..length].as_chunks_mut().0 {
                let under = Quad::new(*quad);
                *quad = paint(under, x, y).first_then(rect.right() - x, under).pixels();
                x += 4;
            }
            start += patch.rect.w as usize;
        }
    }

    /// Like [`Self::for_each`], but `visit` also gets the same row of a snapshot, which is empty if
    /// that snapshot has not been saved.
    #[inline]
    pub fn for_each_with(
        self,
        snapshot: Snapshot,
        mut visit: impl FnMut(i32, i32, &mut [u32], &[u32]),
    ) {
        let Self { rect, mut start, patch } = self;
        for y in rect.y..rect.bottom() {
            let row = start..start + rect.w as usize;
            let saved = patch.snapshots[snapshot as usize].get(row.clone()).unwrap_or_default();
            visit(rect.x, y, &mut patch.pixels[row], saved);
            start += patch.rect.w as usize;
        }
    }

    pub(super) fn save(self, snapshot: Snapshot) {
        self.patch.snapshots[snapshot as usize].clone_from(&self.patch.pixels);
    }
}
