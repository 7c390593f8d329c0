//! Coverage without colour: glyphs and other shapes that are worked out once and stamped often.

use super::color::{blend, scale};
use super::{Canvas, Rect, Rgba};

#[derive(Clone, Debug, Default)]
pub struct Mask {
    /// Relative to the point at which the mask is stamped.
    pub rect: Rect,
    /// In reading order.
    pub coverage: Vec<u8>,
}

impl Mask {
    pub fn from_fn(rect: Rect, coverage: impl Fn(i32, i32) -> u8) -> Self {
        let coverage = &coverage;
        let row = |y| (rect.x..rect.right()).map(move |x| coverage(x, y));
        Self { rect, coverage: (rect.y..rect.bottom()).flat_map(row).collect() }
    }

    /// 0 outside the mask.
    #[inline]
    pub fn at(&self, x: i32, y: i32) -> u8 {
        if !self.rect.contains(x, y) {
            return 0;
        }
        self.coverage[((y - self.rect.y) * self.rect.w + x - self.rect.x) as usize]
    }
}

impl Canvas {
    pub(super) fn stamp(&mut self, mask: &Mask, x: i32, y: i32, color: Rgba) {
        let rect = mask.rect.offset(x, y);
        self.for_rows(rect, |left, top, row| {
            let start = ((top - rect.y) * rect.w + left - rect.x) as usize;
            for (pixel, &coverage) in row.iter_mut().zip(&mask.coverage[start..]) {
                *pixel = blend(*pixel, color.0, scale(coverage, color.alpha()));
            }
        });
    }
}
