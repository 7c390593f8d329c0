//! Divides a canvas into blocks, and lists the operations that show in each.

use super::Cover;
use crate::render::Rect;

/// The size of a block in pixels. It is small enough to stay in the processor's fastest cache while
/// it is painted, and wide because each row has a fixed cost.
pub const WIDTH: i32 = 128;
pub const HEIGHT: i32 = 32;

#[derive(Default)]
struct Block {
    /// The indices of its operations, in the order in which they are painted.
    operations: Vec<u32>,
    /// Whether its first operation replaces all of its pixels.
    is_covered: bool,
    has_snapshot: bool,
}

/// The blocks are numbered row by row.
#[derive(Default)]
pub struct Blocks {
    canvas: Rect,
    columns: i32,
    blocks: Vec<Block>,
}

impl Blocks {
    pub fn reset(&mut self, canvas: Rect) {
        self.canvas = canvas;
        self.columns = (canvas.w + WIDTH - 1) / WIDTH;
        let rows = (canvas.h + HEIGHT - 1) / HEIGHT;
        self.blocks.resize_with((self.columns * rows) as usize, Block::default);
        for block in &mut self.blocks {
            block.operations.clear();
            block.is_covered = false;
            block.has_snapshot = false;
        }
    }

    /// Returns the number and the bounds of each block that overlaps `area`, row by row. The area
    /// must lie on the canvas.
    #[inline]
    pub fn touching(&self, area: Rect) -> Touching {
        let last_row = if area.is_empty() { i32::MIN } else { (area.bottom() - 1) / HEIGHT };
        Touching {
            canvas: self.canvas,
            columns: self.columns,
            first_column: area.x / WIDTH,
            last_column: (area.right() - 1) / WIDTH,
            last_row,
            column: area.x / WIDTH,
            row: area.y / HEIGHT,
        }
    }

    /// Adds an operation to each block that it overlaps, and drops the operations that it hides.
    pub fn insert(&mut self, index: usize, bounds: Rect, cover: Cover) {
        for (number, rect) in self.touching(bounds) {
            let block = &mut self.blocks[number];
            // What is hidden may still show through a snapshot.
            if cover == Cover::Opaque && !block.has_snapshot && bounds.intersect(rect) == rect {
                block.operations.clear();
                block.is_covered = true;
            }
            block.has_snapshot |= cover == Cover::Saves;
            block.operations.push(index as u32);
        }
    }

    pub fn operations(&self, number: usize) -> &[u32] {
        &self.blocks[number].operations
    }

    pub fn is_covered(&self, number: usize) -> bool {
        self.blocks[number].is_covered
    }
}

/// The iterator of [`Blocks::touching`].
pub struct Touching {
    canvas: Rect,
    columns: i32,
    first_column: i32,
    last_column: i32,
    last_row: i32,
    column: i32,
    row: i32,
}

impl Iterator for Touching {
    type Item = (usize, Rect);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let Self { column, row, .. } = *self;
        if row > self.last_row {
            return None;
        }
        if column < self.last_column {
            self.column += 1;
        } else {
            self.column = self.first_column;
            self.row += 1;
        }
        let rect = Rect::new(column * WIDTH, row * HEIGHT, WIDTH, HEIGHT).intersect(self.canvas);
        Some(((row * self.columns + column) as usize, rect))
    }
}

/// Joins blocks, which come row by row, into fewer rectangles that cover the same pixels.
pub fn join(blocks: impl Iterator<Item = Rect>) -> Vec<Rect> {
    let mut runs: Vec<Rect> = Vec::new();
    for block in blocks {
        match runs.last_mut() {
            Some(run) if run.y == block.y && run.right() == block.x => run.w += block.w,
            _ => runs.push(block),
        }
    }
    runs.sort_by_key(|run| (run.x, run.w));
    runs.dedup_by(|run, above| {
        let continues = (above.x, above.w, above.bottom()) == (run.x, run.w, run.y);
        if continues {
            above.h += run.h;
        }
        continues
    });
    runs
}
