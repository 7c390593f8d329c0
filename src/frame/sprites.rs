//! The mods' sprites, and the images that they are cut from.

use crate::engine::SpriteId;
use serde::{Deserialize, Serialize};
use std::io::Cursor;
use std::sync::Arc;

/// A decoded image, which is at most 2048 by 2048.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bitmap {
    pub width: u16,
    pub height: u16,
    /// The red, green, blue and alpha of each pixel, row by row from the top left.
    pub pixels: Vec<[u8; 4]>,
}

/// A rectangle of a sheet, which may be the first of several in an animation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprite {
    /// An index into [`SpriteSet::sheets`].
    pub sheet: usize,
    pub x: u16,
    pub y: u16,
    pub width: u16,
    pub height: u16,
    /// How many pictures of this size lie side by side. It is 1 for a sprite that is not animated.
    pub frames: u16,
    pub fps: f32,
}

/// All the sprites of a game. Sprites that name the same image share one sheet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SpriteSet {
    pub sheets: Vec<Arc<Bitmap>>,
    /// Indexed by [`SpriteId`].
    pub sprites: Vec<Sprite>,
}

/// The pixels that a sprite shows at one moment, borrowed from its sheet. It is never empty.
#[derive(Clone, Copy)]
pub struct Picture<'a> {
    sheet: &'a Bitmap,
    /// The index in the sheet of its top left pixel.
    start: usize,
    pub width: u16,
    pub height: u16,
}

impl Bitmap {
    /// Continues a sentence that begins with the name of a file which fails [`Self::is_png`].
    pub const NOT_PNG: &str = "is not a PNG image, despite its name; convert it to one";

    pub fn is_png(file: &[u8]) -> bool {
        file.starts_with(b"\x89PNG")
    }

    /// Returns the width and height of a PNG image, for which the first bytes of its file are enough.
    pub fn png_size(file: &[u8]) -> Result<(usize, usize), png::DecodingError> {
        let (width, height) = png::Decoder::new(Cursor::new(file)).read_header_info()?.size();
        Ok((width as usize, height as usize))
    }

    /// Decodes a PNG image. The caller must have checked its [size](Self::png_size).
    pub fn from_png(file: &[u8]) -> Result<Self, png::DecodingError> {
        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let mut reader = decoder.read_info()?;
        let (width, height) = reader.info().size();
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut samples)?;
        let pixel = |samples: &[u8]| match *samples {
            [grey, alpha] => [grey, grey, grey, alpha],
            _ => samples.try_into().unwrap_or_default(),
        };
        let pixels = samples.chunks(frame.color_type.samples()).map(pixel).collect();
        Ok(Self { width: width as u16, height: height as u16, pixels })
    }

    /// Returns all of it as a picture.
    pub fn picture(&self) -> Picture<'_> {
        Picture { sheet: self, start: 0, width: self.width, height: self.height }
    }
}

impl Sprite {
    /// Returns which frame of its animation it shows at a time, counted from 0.
    fn frame_at(&self, time_ms: f64) -> u16 {
        if self.frames == 1 {
            return 0;
        }
        ((time_ms * f64::from(self.fps) / 1000.0) as u64 % u64::from(self.frames)) as u16
    }
}

impl SpriteSet {
    /// Makes a set with a still sprite for each image.
    #[cfg(test)]
    pub fn of_images(images: impl IntoIterator<Item = Bitmap>) -> Self {
        let mut set = Self::default();
        for (sheet, image) in images.into_iter().enumerate() {
            let Bitmap { width, height, .. } = image;
            set.sprites.push(Sprite { sheet, x: 0, y: 0, width, height, frames: 1, fps: 1.0 });
            set.sheets.push(image.into());
        }
        set
    }

    /// Returns which frame of its animation a sprite shows at a time, counted from 0.
    pub fn frame_at(&self, id: SpriteId, time_ms: f64) -> u16 {
        self.sprites.get(usize::from(id)).map_or(0, |sprite| sprite.frame_at(time_ms))
    }

    /// Whether any sprite shows another frame at the second time than at the first.
    pub fn changes_between(&self, first_ms: f64, second_ms: f64) -> bool {
        self.sprites.iter().any(|sprite| sprite.frame_at(first_ms) != sprite.frame_at(second_ms))
    }

    /// Returns one frame of a sprite, or `None` if there is no such sprite.
    pub fn picture(&self, id: SpriteId, frame: u16) -> Option<Picture<'_>> {
        let &Sprite { sheet, x, y, width, height, frames, .. } =
            self.sprites.get(usize::from(id))?;
        let sheet = &*self.sheets[sheet];
        let left = x + frame % frames * width;
        let start = usize::from(y) * usize::from(sheet.width) + usize::from(left);
        Some(Picture { sheet, start, width, height })
    }
}

impl Picture<'_> {
    /// Returns a copy of it, which skips pixels if that is needed to keep within `max_side`.
    pub fn to_bitmap(self, max_side: u16) -> Bitmap {
        let step = self.width.max(self.height).div_ceil(max_side);
        let places = |side: u16| (0..usize::from(side)).step_by(step.into());
        let row = |y| places(self.width).map(move |x| self.pixel(x, y));
        Bitmap {
            width: self.width.div_ceil(step),
            height: self.height.div_ceil(step),
            pixels: places(self.height).flat_map(row).collect(),
        }
    }

    /// Returns the red, green, blue and alpha of a pixel, counted from the picture's top left.
    #[inline]
    pub fn pixel(self, x: usize, y: usize) -> [u8; 4] {
        self.sheet.pixels[self.start + y * usize::from(self.sheet.width) + x]
    }
}
