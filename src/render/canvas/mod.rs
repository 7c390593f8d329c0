//! The canvas that everything is drawn on.
//!
//! A canvas holds a display list and no pixels. Each drawing call adds operations to that list, and
//! they are painted later, a block at a time. A block whose operations equal those on the previous
//! canvas has not changed, and need not be painted or presented again. So a screen simply draws all
//! of itself on each frame, and only what moved costs time.

mod blocks;
mod patch;
mod shader;
#[cfg(test)]
mod tests;

pub use blocks::HEIGHT as BLOCK_HEIGHT;
pub use patch::{Rows, Snapshot};
pub use shader::{Inputs, Shader, Shared, shader};

use super::quad::fill_row;
use super::{Rect, Rgba};
use blocks::Blocks;
use patch::Patch;
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

/// In a block with more operations than this, [`Canvas::pixel`] paints the whole block once and keeps
/// it. Otherwise the time to read a pixel after each of many operations would grow quadratically.
const CROWDED: usize = 128;

/// What an operation does with the pixels that lie under it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cover {
    /// It replaces every one of them.
    Opaque,
    Translucent,
    /// It saves them in a [`Snapshot`] for later operations.
    Saves,
}

#[derive(Clone)]
struct Operation {
    /// The pixels that it may paint. They lie on the canvas.
    bounds: Rect,
    /// Where the shader's own `(0, 0)` lies on the canvas.
    origin: (i32, i32),
    cover: Cover,
    shader: Arc<dyn Shader>,
}

impl Operation {
    /// Whether the two are sure to paint the same inside `area`.
    fn equals_within(&self, other: &Self, area: Rect) -> bool {
        self.origin == other.origin
            && self.bounds.intersect(area) == other.bounds.intersect(area)
            && (Arc::ptr_eq(&self.shader, &other.shader) || self.shader.equals(&*other.shader))
    }
}

/// A picture that starts black. Drawing only affects the clip rectangle, and translucent colours are
/// blended with what is already there.
#[derive(Default)]
pub struct Canvas {
    bounds: Rect,
    clip: Rect,
    operations: Vec<Operation>,
    blocks: Blocks,
    /// The crowded blocks that [`Self::pixel`] has painted, by their number, each with the number of
    /// operations that the canvas had at that time.
    sampled: RefCell<HashMap<usize, (Patch, usize)>>,
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        let mut canvas = Self::default();
        canvas.reset(width, height);
        canvas
    }

    /// Erases the canvas and gives it a size. Unlike [`Self::new`], it reuses the memory.
    pub fn reset(&mut self, width: usize, height: usize) {
        self.bounds = Rect::new(0, 0, width as i32, height as i32);
        self.clip = self.bounds;
        self.operations.clear();
        self.blocks.reset(self.bounds);
        self.sampled.get_mut().clear();
    }

    pub fn width(&self) -> usize {
        self.bounds.w as usize
    }

    pub fn height(&self) -> usize {
        self.bounds.h as usize
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn clip(&self) -> Rect {
        self.clip
    }

    pub fn set_clip(&mut self, clip: Rect) {
        self.clip = clip.intersect(self.bounds());
    }

    /// Runs `draw` with the clip narrowed to `rect`.
    pub fn clipped<T>(&mut self, rect: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.clip;
        self.clip = outer.intersect(rect);
        let result = draw(self);
        self.clip = outer;
        result
    }

    /// Adds an operation in which `shader` paints `rect`, with its own `(0, 0)` at `origin`.
    pub(super) fn add(
        &mut self,
        rect: Rect,
        origin: (i32, i32),
        cover: Cover,
        shader: Arc<dyn Shader>,
    ) {
        let bounds = rect.intersect(self.clip);
        if !bounds.is_empty() {
            self.blocks.insert(self.operations.len(), bounds, cover);
            self.operations.push(Operation { bounds, origin, cover, shader });
        }
    }

    /// Paints over `rect` with a function, as described for [`shader`].
    pub(super) fn draw<I: Inputs>(
        &mut self,
        rect: Rect,
        inputs: I,
        paint: impl Fn(&I, Rows) + Send + Sync + 'static,
    ) {
        self.add(rect, (0, 0), Cover::Translucent, shader(inputs, paint));
    }

    /// Fills a rectangle with a colour.
    pub fn fill(&mut self, rect: Rect, color: Rgba) {
        if rect.is_empty() || color.alpha() == 0 {
            return;
        }
        let fill = shader(color, |&color, rows| rows.for_each(|_, _, row| fill_row(row, color)));
        let cover = if color.alpha() == 255 { Cover::Opaque } else { Cover::Translucent };
        self.add(rect, (0, 0), cover, fill);
    }

    /// Saves what the clip rectangle shows now, for operations inside it that follow.
    pub(super) fn save(&mut self, snapshot: Snapshot) {
        let save = shader(snapshot, |&snapshot, rows| rows.save(snapshot));
        self.add(self.clip, (0, 0), Cover::Saves, save);
    }

    /// Replaces what the clip rectangle shows with `background`, and draws what it showed over that
    /// at each of the offsets. All of the rectangle must have been covered with something opaque.
    pub(super) fn shift(&mut self, offsets: &[(i32, i32)], background: Rgba) {
        let area = self.clip;
        let count = self.operations.len();
        self.fill(area, background);
        for &(right, down) in offsets {
            for index in 0..count {
                let Operation { bounds, origin: (x, y), cover, shader } =
                    self.operations[index].clone();
                let moved = bounds.intersect(area).offset(right, down);
                self.add(moved, (x + right, y + down), cover, shader);
            }
        }
    }

    /// Returns the colour that a pixel has so far, or `None` if it is outside the canvas.
    pub fn pixel(&self, x: i32, y: i32) -> Option<Rgba> {
        let point = Rect::new(x, y, 1, 1);
        let (number, block) = self.blocks.touching(point.intersect(self.bounds)).next()?;
        if self.blocks.operations(number).len() <= CROWDED {
            let mut patch = Patch::black(point);
            self.paint_block(number, 0, &mut patch);
            return Some(patch.pixel(x, y));
        }
        let mut sampled = self.sampled.borrow_mut();
        let (patch, painted) = sampled.entry(number).or_insert_with(|| (Patch::black(block), 0));
        self.paint_block(number, *painted, patch);
        *painted = self.operations.len();
        Some(patch.pixel(x, y))
    }

    /// Paints those operations of a block whose index is at least `first`.
    fn paint_block(&self, number: usize, first: usize, patch: &mut Patch) {
        let indices = self.blocks.operations(number);
        for &index in &indices[indices.partition_point(|&index| (index as usize) < first)..] {
            let Operation { bounds, origin, shader, .. } = &self.operations[index as usize];
            if let Some(rows) = patch.rows(*bounds, *origin) {
                shader.paint(rows);
            }
        }
    }

    /// Paints `area`, and hands its `0x00RRGGBB` pixels to `take` in pieces of a row, each with the x
    /// and y of its first pixel.
    pub fn paint(&self, area: Rect, mut take: impl FnMut(i32, i32, &[u32])) {
        let area = area.intersect(self.bounds);
        let mut patch = Patch::default();
        for (number, block) in self.blocks.touching(area) {
            patch.move_to(block.intersect(area), !self.blocks.is_covered(number));
            self.paint_block(number, 0, &mut patch);
            patch.for_each_row(&mut take);
        }
    }

    /// Returns rectangles that contain every pixel in which this canvas differs from `previous`. They
    /// do not overlap.
    pub fn changes_since(&self, previous: &Self) -> Vec<Rect> {
        if self.bounds != previous.bounds {
            return Vec::from_iter(Some(self.bounds).filter(|bounds| !bounds.is_empty()));
        }
        let has_changed = |&(number, block): &(usize, Rect)| {
            let (now, before) =
                (self.blocks.operations(number), previous.blocks.operations(number));
            let is_equal = |(&now, &before): (&u32, &u32)| {
                let before = &previous.operations[before as usize];
                self.operations[now as usize].equals_within(before, block)
            };
            now.len() != before.len() || !now.iter().zip(before).all(is_equal)
        };
        let changed = self.blocks.touching(self.bounds).filter(has_changed);
        blocks::join(changed.map(|(_, block)| block))
    }
}
