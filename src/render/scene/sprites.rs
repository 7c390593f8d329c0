//! The mods' sprites, kept at the sizes in which they show.

use crate::engine::{Dir, SpriteId};
use crate::frame::Bitmap;
use crate::render::cache::Cache;
use crate::render::cutout::Cutout;
use crate::render::ink::{ExactPoint, exact};
use crate::render::{Canvas, Point, Rgba, RotatedBitmap};
use std::cell::RefCell;
use std::sync::Arc;

/// An item or a segment is at most this many times as tall as its cell.
const TALLEST: f64 = 3.0;

/// Everything that a scaled sprite's picture depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SpriteLook {
    pub sprite: SpriteId,
    pub dir: Dir,
    /// In pixels, once turned.
    pub size: (i32, i32),
    /// Greyed, for a dead snake.
    pub is_faded: bool,
}

#[derive(Default)]
pub struct Sprites {
    bitmaps: Arc<Vec<Bitmap>>,
    scaled: RefCell<Cache<SpriteLook, Cutout>>,
}

impl Sprites {
    /// Keeps what has been scaled only if the bitmaps are the same.
    pub fn renew(&mut self, bitmaps: &Arc<Vec<Bitmap>>) {
        if !Arc::ptr_eq(&self.bitmaps, bitmaps) && self.bitmaps != *bitmaps {
            self.scaled.take();
        }
        self.bitmaps = bitmaps.clone();
    }

    pub fn turned(&self, sprite: SpriteId, dir: Dir) -> Option<RotatedBitmap<'_>> {
        let bitmap = self.bitmaps.get(usize::from(sprite))?;
        (!bitmap.pixels.is_empty()).then_some(RotatedBitmap { bitmap, dir })
    }

    pub fn draw(&self, canvas: &mut Canvas, look: SpriteLook, middle: ExactPoint) {
        let Some(turned) = self.turned(look.sprite, look.dir) else { return };
        let tint = |color: Rgba| match look.is_faded {
            true => color.mix(Rgba::hex(0x7c809c), 0.62),
            false => color,
        };
        let (x, y) = corner(middle, look.size);
        canvas.paste(self.scaled.borrow_mut().get(look, || turned.scaled(look.size, tint)), x, y);
    }

    /// As an item or a segment, centred on a cell of this side.
    pub fn draw_on_cell(
        &self,
        canvas: &mut Canvas,
        (sprite, dir, is_faded): (SpriteId, Dir, bool),
        middle: Point,
        side: f32,
    ) {
        let Some(turned) = self.turned(sprite, dir) else { return };
        let (across, down) = turned.extent(1.0);
        let size = whole(turned.extent(f64::from(side) * (TALLEST / across.max(down)).min(1.0)));
        self.draw(canvas, SpriteLook { sprite, dir, size, is_faded }, exact(middle));
    }
}

/// A size in whole pixels, of at least one.
pub fn whole((w, h): (f64, f64)) -> (i32, i32) {
    (((w + 0.5) as i32).max(1), ((h + 0.5) as i32).max(1))
}

/// The top left of something of this size, around a middle.
pub fn corner((x, y): ExactPoint, (w, h): (i32, i32)) -> (i32, i32) {
    let start = |middle: f64, side: i32| (middle - f64::from(side) / 2.0 + 0.5).floor() as i32;
    (start(x, w), start(y, h))
}
