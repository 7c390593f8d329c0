//! Draws the mods' sprites, and caches them at the sizes at which they are shown.

use crate::engine::{Dir, SpriteId};
use crate::frame::SpriteSet;
use crate::render::alpha_image::AlphaImage;
use crate::render::bitmap::Tilt;
use crate::render::cache::Cache;
use crate::render::canvas::Shared;
use crate::render::paint::{ExactPoint, exact};
use crate::render::{Canvas, Point, Rect, Rgba, RotatedBitmap, main_color};
use std::cell::RefCell;
use std::sync::Arc;

/// The sprite of an item or a segment is scaled down if it would be more than this many cells tall.
const TALLEST: f64 = 3.0;

/// A sprite, and how it is turned and coloured.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pose {
    pub sprite: SpriteId,
    pub dir: Dir,
    /// Whether its top and bottom are swapped before it is turned to face `dir`.
    pub is_flipped: bool,
    /// Whether it is greyed out, as on a dead snake.
    pub is_faded: bool,
}

impl Pose {
    pub fn facing(sprite: SpriteId, dir: Dir) -> Self {
        Self { sprite, dir, is_flipped: false, is_faded: false }
    }

    fn rotated(self, set: &SpriteSet, frame: u16) -> Option<RotatedBitmap<'_>> {
        let Self { sprite, dir, is_flipped, .. } = self;
        Some(RotatedBitmap { picture: set.picture(sprite, frame)?, dir, is_flipped })
    }
}

/// One frame of a sprite's animation, in a form that a shader can own.
#[derive(PartialEq)]
struct Still {
    set: Shared<SpriteSet>,
    pose: Pose,
    frame: u16,
}

impl Still {
    fn rotated(&self) -> Option<RotatedBitmap<'_>> {
        self.pose.rotated(&self.set, self.frame)
    }
}

/// A pose at a size on screen.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SpriteLook {
    pub pose: Pose,
    /// The width and height in pixels, after rotation.
    pub size: (i32, i32),
}

#[derive(Default)]
pub struct Sprites {
    set: Arc<SpriteSet>,
    /// The time that decides which frame each animated sprite shows.
    time_ms: f64,
    /// The scaled images, by look and frame of the animation.
    scaled: RefCell<Cache<(SpriteLook, u16), AlphaImage>>,
}

impl Sprites {
    /// Whether these are the sprites that it has, so that images made from them are still right.
    pub fn holds(&self, set: &Arc<SpriteSet>) -> bool {
        Arc::ptr_eq(&self.set, set) || self.set == *set
    }

    /// Switches to a frame's sprites, as they look at this time.
    pub fn renew(&mut self, set: &Arc<SpriteSet>, time_ms: f64) {
        if !self.holds(set) {
            self.scaled.take();
        }
        self.set = set.clone();
        self.time_ms = time_ms;
    }

    /// Returns which frame of its animation a sprite shows now.
    pub fn frame_of(&self, sprite: SpriteId) -> u16 {
        self.set.frame_at(sprite, self.time_ms)
    }

    pub fn rotated(&self, pose: Pose) -> Option<RotatedBitmap<'_>> {
        pose.rotated(&self.set, self.frame_of(pose.sprite))
    }

    fn still(&self, pose: Pose) -> Still {
        Still { set: Shared(self.set.clone()), pose, frame: self.frame_of(pose.sprite) }
    }

    /// Draws a sprite between a left, top, right and bottom edge, without caching it.
    pub fn stretch(&self, canvas: &mut Canvas, pose: Pose, edges: [f64; 4], opacity: f32) {
        let inputs = (self.still(pose), edges, opacity);
        canvas.draw(Rect::between(edges), inputs, |(still, edges, opacity), rows| {
            if let Some(rotated) = still.rotated() {
                rotated.stretch(rows, *edges, *opacity);
            }
        });
    }

    /// Draws a sprite at any angle, without caching it.
    pub fn tilt(&self, canvas: &mut Canvas, pose: Pose, tilt: Tilt, opacity: f32) {
        let inputs = (self.still(pose), tilt, opacity);
        canvas.draw(tilt.bounds(), inputs, |(still, tilt, opacity), rows| {
            if let Some(rotated) = still.rotated() {
                rotated.tilt(rows, *tilt, *opacity);
            }
        });
    }

    /// Returns the dominant colour of a sprite's first frame, made opaque.
    pub fn main_color(&self, sprite: SpriteId) -> Option<Rgba> {
        self.set.picture(sprite, 0).map(|picture| Rgba::hex(main_color(picture).pixel()))
    }

    pub fn draw(&self, canvas: &mut Canvas, look: SpriteLook, middle: ExactPoint, opacity: f32) {
        let Some(rotated) = self.rotated(look.pose) else { return };
        let tint = |color: Rgba| {
            if look.pose.is_faded { color.mix(Rgba::hex(0x7c809c), 0.62) } else { color }
        };
        let (x, y) = corner(middle, look.size);
        let mut scaled = self.scaled.borrow_mut();
        let key = (look, self.frame_of(look.pose.sprite));
        let image = scaled.get(key, || rotated.scaled(look.size, tint));
        if opacity < 1.0 {
            canvas.paste_translucent(image, x, y, opacity);
        } else {
            canvas.paste(image, x, y);
        }
    }

    /// Draws the sprite of an item or a segment, centred on a cell of `side` pixels.
    pub fn draw_on_cell(&self, canvas: &mut Canvas, pose: Pose, middle: Point, side: f32) {
        let Some(rotated) = self.rotated(pose) else { return };
        let (across, down) = rotated.extent(1.0);
        let size = whole(rotated.extent(f64::from(side) * (TALLEST / across.max(down)).min(1.0)));
        self.draw(canvas, SpriteLook { pose, size }, exact(middle), 1.0);
    }

    /// Stretches a sprite over all of a canvas.
    pub fn cover(&self, canvas: &mut Canvas, sprite: SpriteId) {
        let bounds = canvas.bounds();
        let look =
            SpriteLook { pose: Pose::facing(sprite, Dir::Right), size: (bounds.w, bounds.h) };
        self.draw(canvas, look, exact(bounds.center()), 1.0);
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
