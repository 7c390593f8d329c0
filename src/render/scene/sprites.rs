//! Draws the mods' sprites, and caches them at the sizes at which they are shown.

use crate::engine::{Dir, SpriteId};
use crate::frame::Bitmap;
use crate::render::alpha_image::AlphaImage;
use crate::render::cache::Cache;
use crate::render::paint::{ExactPoint, exact};
use crate::render::{Canvas, Point, Rgba, RotatedBitmap};
use std::cell::RefCell;
use std::sync::Arc;

/// The sprite of an item or a segment is scaled down if it would be more than this many cells tall.
const TALLEST: f64 = 3.0;

/// The key of a cached sprite: everything that its scaled image depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SpriteLook {
    pub sprite: SpriteId,
    pub dir: Dir,
    /// The width and height in pixels, after rotation.
    pub size: (i32, i32),
    /// Whether it is greyed out, as on a dead snake.
    pub is_faded: bool,
}

#[derive(Default)]
pub struct Sprites {
    bitmaps: Arc<Vec<Bitmap>>,
    scaled: RefCell<Cache<SpriteLook, AlphaImage>>,
}

impl Sprites {
    /// Switches to a frame's bitmaps. The cache is cleared if they differ from the previous ones.
    pub fn renew(&mut self, bitmaps: &Arc<Vec<Bitmap>>) {
        if !Arc::ptr_eq(&self.bitmaps, bitmaps) && self.bitmaps != *bitmaps {
            self.scaled.take();
        }
        self.bitmaps = bitmaps.clone();
    }

    pub fn rotated(&self, sprite: SpriteId, dir: Dir) -> Option<RotatedBitmap<'_>> {
        let bitmap = self.bitmaps.get(usize::from(sprite))?;
        (!bitmap.pixels.is_empty()).then_some(RotatedBitmap { bitmap, dir })
    }

    pub fn draw(&self, canvas: &mut Canvas, look: SpriteLook, middle: ExactPoint) {
        let Some(rotated) = self.rotated(look.sprite, look.dir) else { return };
        let tint = |color: Rgba| {
            if look.is_faded { color.mix(Rgba::hex(0x7c809c), 0.62) } else { color }
        };
        let (x, y) = corner(middle, look.size);
        canvas.paste(self.scaled.borrow_mut().get(look, || rotated.scaled(look.size, tint)), x, y);
    }

    /// Draws the sprite of an item or a segment, centred on a cell of `side` pixels.
    pub fn draw_on_cell(
        &self,
        canvas: &mut Canvas,
        (sprite, dir, is_faded): (SpriteId, Dir, bool),
        middle: Point,
        side: f32,
    ) {
        let Some(rotated) = self.rotated(sprite, dir) else { return };
        let (across, down) = rotated.extent(1.0);
        let size = whole(rotated.extent(f64::from(side) * (TALLEST / across.max(down)).min(1.0)));
        self.draw(canvas, SpriteLook { sprite, dir, size, is_faded }, exact(middle));
    }
}

/// Rounds a size to whole pixels, and to at least one.
pub fn whole((w, h): (f64, f64)) -> (i32, i32) {
    (((w + 0.5) as i32).max(1), ((h + 0.5) as i32).max(1))
}

/// Returns the top left corner of a rectangle with this centre and size.
pub fn corner((x, y): ExactPoint, (w, h): (i32, i32)) -> (i32, i32) {
    let start = |middle: f64, side: i32| (middle - f64::from(side) / 2.0 + 0.5).floor() as i32;
    (start(x, w), start(y, h))
}
