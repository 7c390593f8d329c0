//! A game's sprites, kept at the sizes in which they show.

use crate::engine::{Dir, SpriteId};
use crate::frame::Bitmap;
use crate::render::sprite::Sprites;
use crate::render::{Canvas, Point, Rgba, Turned};
use std::cell::RefCell;
use std::sync::Arc;

/// An item or a segment is at most this many times as tall as its cell.
const TALLEST: f64 = 3.0;

/// Everything that a scaled sprite's picture depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Look {
    pub sprite: SpriteId,
    pub dir: Dir,
    /// In pixels, once turned.
    pub size: (i32, i32),
    /// As a dead snake is.
    pub is_faded: bool,
}

#[derive(Default)]
pub struct Bitmaps {
    bitmaps: Arc<Vec<Bitmap>>,
    scaled: RefCell<Sprites<Look>>,
}

impl Bitmaps {
    /// Keeps what has been scaled only if the sprites are the same.
    pub fn renewed(self, bitmaps: &Arc<Vec<Bitmap>>) -> Self {
        let is_same = Arc::ptr_eq(&self.bitmaps, bitmaps) || self.bitmaps == *bitmaps;
        let scaled = if is_same { self.scaled } else { RefCell::default() };
        Self { bitmaps: bitmaps.clone(), scaled }
    }

    pub fn turned(&self, sprite: SpriteId, dir: Dir) -> Option<Turned<'_>> {
        let bitmap = self.bitmaps.get(usize::from(sprite))?;
        (!bitmap.pixels.is_empty()).then_some(Turned { bitmap, dir })
    }

    /// With its top left at `(x, y)`.
    pub fn draw(&self, canvas: &mut Canvas, look: Look, (x, y): (i32, i32)) {
        let Some(turned) = self.turned(look.sprite, look.dir) else { return };
        let tint = |color: Rgba| match look.is_faded {
            true => color.mix(Rgba::hex(0x7c809c), 0.62),
            false => color,
        };
        canvas.sprite(self.scaled.borrow_mut().get(look, || turned.scaled(look.size, tint)), x, y);
    }

    /// As an item or a segment, centred on a cell of this side.
    pub fn draw_on_cell(
        &self,
        canvas: &mut Canvas,
        (sprite, dir, is_faded): (SpriteId, Dir, bool),
        (x, y): Point,
        side: f32,
    ) {
        let Some(turned) = self.turned(sprite, dir) else { return };
        let (across, down) = turned.extent(1.0);
        let size = whole(turned.extent(f64::from(side) * (TALLEST / across.max(down)).min(1.0)));
        let look = Look { sprite, dir, size, is_faded };
        self.draw(canvas, look, corner((x.into(), y.into()), size));
    }
}

/// A size in whole pixels, and never none.
pub fn whole((w, h): (f64, f64)) -> (i32, i32) {
    (((w + 0.5) as i32).max(1), ((h + 0.5) as i32).max(1))
}

/// The top left of something of this size, around a middle.
pub fn corner((x, y): (f64, f64), (w, h): (i32, i32)) -> (i32, i32) {
    let start = |middle: f64, side: i32| (middle - f64::from(side) / 2.0 + 0.5).floor() as i32;
    (start(x, w), start(y, h))
}
