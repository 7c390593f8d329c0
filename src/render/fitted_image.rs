//! An image that is shown whole, such as a pack's cover.

use super::alpha_image::AlphaImage;
use super::{Canvas, Rect, RotatedBitmap};
use crate::engine::Dir;
use crate::frame::Bitmap;
use std::sync::Arc;

/// A bitmap, and its copy at the size at which it was last drawn.
pub struct FittedImage {
    bitmap: Bitmap,
    scaled: Option<((i32, i32), Arc<AlphaImage>)>,
}

impl FittedImage {
    pub fn new(bitmap: Bitmap) -> Self {
        Self { bitmap, scaled: None }
    }

    /// Returns the largest rectangle of its proportions that fits in the middle of `room`.
    pub fn fitted(&self, room: Rect) -> Rect {
        let (width, height) = (f64::from(self.bitmap.width), f64::from(self.bitmap.height));
        let scale = (f64::from(room.w) / width).min(f64::from(room.h) / height);
        room.centered(
            ((width * scale).round() as i32).max(1),
            ((height * scale).round() as i32).max(1),
        )
    }

    pub fn draw(&mut self, canvas: &mut Canvas, room: Rect) {
        if room.is_empty() {
            return;
        }
        let place = self.fitted(room);
        let size = (place.w, place.h);
        self.scaled.take_if(|(scaled_to, _)| *scaled_to != size);
        let (_, image) = self.scaled.get_or_insert_with(|| {
            let whole = RotatedBitmap::facing(self.bitmap.picture(), Dir::Right);
            (size, Arc::new(whole.scaled(size, |it| it)))
        });
        canvas.paste(image, place.x, place.y);
    }
}
