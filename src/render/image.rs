//! Opaque images: the pixels that a canvas paints.

use super::canvas::{Cover, Rows, Shader, Shared, shader};
use super::color::rgb;
use super::{Canvas, Rect};
use std::io;
use std::sync::Arc;

/// A buffer of `0x00RRGGBB` pixels, row by row from the top left.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    width: usize,
    height: usize,
    pixels: Vec<u32>,
}

impl Image {
    pub fn of(canvas: &Canvas) -> Self {
        Self::of_part(canvas, canvas.bounds())
    }

    /// Paints the part `area` of a canvas.
    pub fn of_part(canvas: &Canvas, area: Rect) -> Self {
        let mut image = Self::default();
        image.resize(area.w as usize, area.h as usize);
        canvas.paint(area, |x, y, row| image.set_row(x - area.x, y - area.y, row));
        image
    }

    pub(super) fn resize(&mut self, width: usize, height: usize) {
        self.width = width;
        self.height = height;
        self.pixels.resize(width * height, 0);
    }

    #[inline]
    pub(super) fn set_row(&mut self, x: i32, y: i32, row: &[u32]) {
        self.pixels[y as usize * self.width + x as usize..][..row.len()].copy_from_slice(row);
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

    #[cfg(test)]
    pub fn pixel(&self, x: i32, y: i32) -> Option<super::Rgba> {
        self.bounds().contains(x, y).then(|| super::Rgba::hex(self.row(x, y, 1)[0]))
    }

    #[inline]
    pub(super) fn row(&self, x: i32, y: i32, length: i32) -> &[u32] {
        &self.pixels[y as usize * self.width + x as usize..][..length as usize]
    }

    /// Encodes the image as a PNG. It fails if the image is empty, or on a write error.
    pub fn to_png(&self, writer: impl io::Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(writer, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let pixels = Vec::from_iter(self.pixels.iter().copied().map(rgb));
        let mut writer = encoder.write_header()?;
        writer.write_image_data(pixels.as_flattened())?;
        Ok(writer.finish()?)
    }
}

impl Shader for Image {
    fn paint(&self, rows: Rows) {
        rows.for_each(|x, y, row| row.copy_from_slice(self.row(x, y, row.len() as i32)));
    }
}

impl Canvas {
    /// Copies all of `image`, with its top left at `(x, y)`.
    pub fn blit(&mut self, image: &Arc<Image>, x: i32, y: i32) {
        self.add(image.bounds().offset(x, y), (x, y), Cover::Opaque, image.clone());
    }

    /// Fills `rect` with copies of an image, the first of which lies at its top left.
    pub(super) fn repeat(&mut self, image: &Arc<Image>, rect: Rect) {
        let repeat = shader(Shared(image.clone()), |image, rows| {
            let Rect { w, h, .. } = image.bounds();
            let first_column = rows.rect.x % w;
            rows.for_each(|_, y, row| {
                let line = image.row(0, y % h, w);
                let mut source = &line[first_column as usize..];
                let mut rest = row;
                while !rest.is_empty() {
                    let piece;
                    (piece, rest) = rest.split_at_mut(rest.len().min(source.len()));
                    piece.copy_from_slice(&source[..piece.len()]);
                    source = line;
                }
            });
        });
        self.add(rect, (rect.x, rect.y), Cover::Opaque, repeat);
    }
}
