//! Small images with transparency, which are rendered once, cached, and drawn many times.

use super::cache::ByteSize;
use super::canvas::{Cover, Rows, Shader, Shared, shader};
use super::color::{blend, cover, to_byte};
use super::floats::{self, Points};
use super::{Canvas, Rect, Rgba};
use std::ops::Range;
use std::sync::Arc;

/// An image with an alpha channel, prepared for fast drawing.
pub struct AlphaImage {
    /// The image's bounds, relative to the point at which it is pasted.
    rect: Rect,
    /// The pixels, row by row. Those in a row's `solid` range have their alpha byte cleared, so
    /// that they can be copied straight to a canvas.
    pixels: Vec<u32>,
    rows: Vec<Row>,
}

/// The columns of a row that are visible, and those that are fully opaque. Only the few between the
/// two need blending.
struct Row {
    visible: Range<usize>,
    solid: Range<usize>,
}

impl AlphaImage {
    pub fn from_fn(rect: Rect, color: impl Fn(i32, i32) -> Rgba) -> Self {
        let mut image = Self { rect, pixels: Vec::new(), rows: Vec::new() };
        for y in rect.y..rect.bottom() {
            let mut row: Vec<Rgba> = (rect.x..rect.right()).map(|x| color(x, y)).collect();
            let end = row.iter().rposition(|color| color.alpha() > 0).map_or(0, |last| last + 1);
            let start = row.iter().position(|color| color.alpha() > 0).unwrap_or(end);
            let first = row.iter().position(|color| color.alpha() == 255).unwrap_or(end);
            let count = row[first..].iter().take_while(|color| color.alpha() == 255).count();
            row[first..first + count].iter_mut().for_each(|color| color.0 = color.pixel());
            image.pixels.extend(row.iter().map(|color| color.0));
            image.rows.push(Row { visible: start..end, solid: first..first + count });
        }
        image
    }

    /// Like [`Self::from_fn`], but `colors` gets the centres of a quad.
    pub fn from_quads(rect: Rect, colors: impl Fn(Points) -> [Rgba; 4]) -> Self {
        let row = |y| (rect.x..rect.right()).step_by(4).map(move |x| floats::centers(x, y));
        let rows = (rect.y..rect.bottom()).map(|y| Vec::from_iter(row(y).flat_map(&colors)));
        let rows = Vec::from_iter(rows);
        Self::from_fn(rect, |x, y| rows[(y - rect.y) as usize][(x - rect.x) as usize])
    }
}

impl ByteSize for AlphaImage {
    fn bytes(&self) -> usize {
        size_of_val(&*self.pixels)
    }
}

impl Shader for AlphaImage {
    fn paint(&self, rows: Rows) {
        let rect = self.rect;
        rows.for_each(|left, y, target| {
            let skipped = (left - rect.x) as usize;
            let line = (y - rect.y) as usize;
            let Row { visible, solid } = &self.rows[line];
            if visible.is_empty() {
                return;
            }
            let source = &self.pixels[line * rect.w as usize + skipped..][..target.len()];
            if solid.len() == rect.w as usize {
                return target.copy_from_slice(source);
            }
            let shown = |column: usize| column.saturating_sub(skipped).min(source.len());
            let solid = shown(solid.start)..shown(solid.end);
            for fringe in [shown(visible.start)..solid.start, solid.end..shown(visible.end)] {
                for (under, &over) in target[fringe.clone()].iter_mut().zip(&source[fringe]) {
                    *under = blend(*under, over, Rgba(over).alpha());
                }
            }
            target[solid.clone()].copy_from_slice(&source[solid]);
        });
    }
}

impl Canvas {
    /// Draws an image with its origin at `(x, y)`.
    pub(super) fn paste(&mut self, image: &Arc<AlphaImage>, x: i32, y: i32) {
        self.add(image.rect.offset(x, y), (x, y), Cover::Translucent, image.clone());
    }

    /// Like [`Self::paste`], with an opacity from 0 to 1.
    pub(super) fn paste_translucent(
        &mut self,
        image: &Arc<AlphaImage>,
        x: i32,
        y: i32,
        opacity: f32,
    ) {
        let inputs = (Shared(image.clone()), to_byte(opacity));
        let paste = shader(inputs, |&(ref image, opacity), rows| {
            let rect = image.rect;
            rows.for_each(|left, y, target| {
                let line = (y - rect.y) as usize;
                let source = &image.pixels[line * rect.w as usize..];
                let solid = &image.rows[line].solid;
                for (under, column) in target.iter_mut().zip((left - rect.x) as usize..) {
                    let over = source[column];
                    let over = if solid.contains(&column) { Rgba::hex(over) } else { Rgba(over) };
                    *under = cover(*under, over, opacity);
                }
            });
        });
        self.add(image.rect.offset(x, y), (x, y), Cover::Translucent, paste);
    }
}
