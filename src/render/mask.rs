//! Alpha masks, for glyphs and other shapes that are rasterized once and then drawn in any colour.

use super::cache::ByteSize;
use super::canvas::{Cover, shader};
use super::color::cover;
use super::{Canvas, Rect, Rgba};
use std::sync::Arc;
use tiny_skia::{FillRule, Path, Transform};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mask {
    /// The mask's bounds, relative to the point at which it is stamped.
    pub rect: Rect,
    /// The alpha of each pixel, row by row.
    pub coverage: Vec<u8>,
}

impl Mask {
    pub fn from_fn(rect: Rect, coverage: impl Fn(i32, i32) -> u8) -> Self {
        let coverage = &coverage;
        let row = |y| (rect.x..rect.right()).map(move |x| coverage(x, y));
        Self { rect, coverage: (rect.y..rect.bottom()).flat_map(row).collect() }
    }

    /// Rasterizes the part of a filled path that lies in `clip`. Returns `None` if that part is
    /// empty.
    pub fn of_path(path: &Path, clip: Rect) -> Option<Self> {
        let edges = path.bounds();
        let rect = Rect::covering(edges.left(), edges.top(), edges.right(), edges.bottom());
        let rect = rect.intersect(clip);
        let mut mask = tiny_skia::Mask::new(rect.w as u32, rect.h as u32)?;
        let to_corner = Transform::from_translate(-rect.x as f32, -rect.y as f32);
        mask.fill_path(path, FillRule::Winding, true, to_corner);
        Some(Self { rect, coverage: mask.take() })
    }

    /// Returns the coverage of row `y`, which must lie inside the mask.
    pub fn row(&self, y: i32) -> &[u8] {
        &self.coverage[((y - self.rect.y) * self.rect.w) as usize..][..self.rect.w as usize]
    }
}

impl ByteSize for Mask {
    fn bytes(&self) -> usize {
        self.coverage.len()
    }
}

impl Canvas {
    /// Draws a mask in a colour, with its origin at `(x, y)`.
    pub(super) fn stamp(&mut self, mask: &Arc<Mask>, x: i32, y: i32, color: Rgba) {
        let stamp = shader((mask.clone(), color), |&(ref mask, color), rows| {
            rows.for_each(|left, y, row| {
                let source = &mask.row(y)[(left - mask.rect.x) as usize..];
                for (pixel, &coverage) in row.iter_mut().zip(source) {
                    *pixel = cover(*pixel, color, coverage);
                }
            });
        });
        self.add(mask.rect.offset(x, y), (x, y), Cover::Translucent, stamp);
    }
}
