//! The pixel buffer that everything is drawn into.

use super::color::{blend, rgb};
use super::{Rect, Rgba};
use std::io;

/// A buffer of `0x00RRGGBB` pixels, row by row from the top left. Drawing only affects the clip
/// rectangle, and translucent colours are blended with what is already there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Canvas {
    width: usize,
    height: usize,
    pixels: Vec<u32>,
    clip: Rect,
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        let mut canvas = Self::default();
        canvas.resize(width, height);
        canvas
    }

    /// Sets the size and resets the clip rectangle. If the size changed, the caller must redraw
    /// every pixel.
    pub fn resize(&mut self, width: usize, height: usize) {
        (self.width, self.height) = (width, height);
        self.pixels.resize(width * height, 0);
        self.clip = self.bounds();
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width as i32, self.height as i32)
    }

    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// Returns the colour of a pixel, or `None` if it is outside the canvas.
    pub fn pixel(&self, x: i32, y: i32) -> Option<Rgba> {
        self.bounds().contains(x, y).then(|| Rgba::hex(self.row(x, y, 1)[0]))
    }

    pub fn clip(&self) -> Rect {
        self.clip
    }

    /// Runs `draw` with the clip narrowed to `rect`.
    pub fn clipped<T>(&mut self, rect: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.clip;
        self.clip = outer.intersect(rect);
        let result = draw(self);
        self.clip = outer;
        result
    }

    pub(super) fn row(&self, x: i32, y: i32, length: i32) -> &[u32] {
        &self.pixels[y as usize * self.width + x as usize..][..length as usize]
    }

    /// Calls `visit` for each row of `rect` inside the clip rectangle, with the x and y of the
    /// row's first pixel.
    #[inline]
    pub(super) fn for_rows(&mut self, rect: Rect, mut visit: impl FnMut(i32, i32, &mut [u32])) {
        let rect = rect.intersect(self.clip);
        if rect.is_empty() {
            return;
        }
        for y in rect.y..rect.bottom() {
            let start = y as usize * self.width + rect.x as usize;
            visit(rect.x, y, &mut self.pixels[start..start + rect.w as usize]);
        }
    }

    /// Fills a rectangle with a colour.
    pub fn fill(&mut self, rect: Rect, color: Rgba) {
        self.for_rows(rect, |_, _, row| match color.alpha() {
            255 => row.fill(color.pixel()),
            alpha => row.iter_mut().for_each(|pixel| *pixel = blend(*pixel, color.0, alpha)),
        });
    }

    /// Copies all of `source`, with its top left at `(x, y)`.
    pub fn blit(&mut self, source: &Self, x: i32, y: i32) {
        self.for_rows(source.bounds().offset(x, y), |left, top, row| {
            row.copy_from_slice(source.row(left - x, top - y, row.len() as i32));
        });
    }

    /// Replaces this canvas with a copy of the part `rect` of `source`.
    pub(super) fn copy_from(&mut self, source: &Self, rect: Rect) {
        self.resize(rect.w as usize, rect.h as usize);
        self.blit(source, -rect.x, -rect.y);
    }

    /// Encodes the canvas as a PNG. It fails if the canvas is empty, or on a write error.
    pub fn to_png(&self, writer: impl io::Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(writer, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let pixels = Vec::from_iter(self.pixels.iter().copied().map(rgb));
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels.as_flattened())?;
        Ok(writer.finish()?)
    }
}
