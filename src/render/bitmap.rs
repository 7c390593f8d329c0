//! Scales and rotates a mod's sprite. The sprite's own pixels are called texels here, to tell them
//! from the pixels of the canvas.

use super::alpha_image::AlphaImage;
use super::color::blend;
use super::{Canvas, Rect, Rgba};
use crate::engine::Dir;
use crate::frame::Bitmap;

/// A texel that is at least this many pixels wide keeps hard edges. Smaller texels would look
/// uneven that way, so a pixel that several of them overlap gets a blend.
const HARD_EDGE_PIXELS: i32 = 4;

/// A bitmap, which faces right, rotated to face `dir`. To face left it is mirrored instead, so that
/// it stays upright.
#[derive(Clone, Copy)]
pub struct RotatedBitmap<'a> {
    pub bitmap: &'a Bitmap,
    pub dir: Dir,
}

impl RotatedBitmap<'_> {
    fn texels(self) -> (i32, i32) {
        self.across_and_down(self.bitmap.width.into(), self.bitmap.height.into())
    }

    fn across_and_down<T>(self, width: T, height: T) -> (T, T) {
        if matches!(self.dir, Dir::Up | Dir::Down) { (height, width) } else { (width, height) }
    }

    /// Returns its width and height after rotation, given its width before rotation.
    pub fn extent(self, width: f64) -> (f64, f64) {
        let height = width * f64::from(self.bitmap.height) / f64::from(self.bitmap.width);
        self.across_and_down(width, height)
    }

    #[inline]
    fn texel(self, x: i32, y: i32) -> [u8; 4] {
        let (width, height) = (i32::from(self.bitmap.width), i32::from(self.bitmap.height));
        let (x, y) = match self.dir {
            Dir::Right => (x, y),
            Dir::Left => (width - 1 - x, y),
            Dir::Up => (width - 1 - y, x),
            Dir::Down => (y, height - 1 - x),
        };
        self.bitmap.pixels[(y * width + x) as usize]
    }

    /// Returns a copy scaled to this size in pixels, with `tint` applied to each colour.
    pub(super) fn scaled(self, (w, h): (i32, i32), tint: impl Fn(Rgba) -> Rgba) -> AlphaImage {
        let (columns, rows) = (shares(self.texels().0, w), shares(self.texels().1, h));
        AlphaImage::from_fn(Rect::new(0, 0, w, h), |x, y| {
            let mut sums = [0.0; 3];
            let mut opacity = 0.0;
            for &(row, down) in &rows[y as usize] {
                for &(column, across) in &columns[x as usize] {
                    // Weight each texel by its alpha, so that the colour of a transparent one does
                    // not bleed in.
                    let [red, green, blue, alpha] = self.texel(column, row).map(f32::from);
                    let weight = alpha * across * down;
                    sums =
                        [sums[0] + red * weight, sums[1] + green * weight, sums[2] + blue * weight];
                    opacity += weight;
                }
            }
            let [red, green, blue] = sums.map(|sum| (sum / opacity + 0.5) as u8);
            tint(Rgba::from_bytes([red, green, blue, (opacity + 0.5) as u8]))
        })
    }

    /// Draws it between these edges with nearest-neighbour sampling. Only visible pixels cost time,
    /// however large it is.
    pub(super) fn stretch(self, canvas: &mut Canvas, [left, top, right, bottom]: [f64; 4]) {
        let rect = Rect::between([left, top, right, bottom]).intersect(canvas.clip());
        let nearest = |pixel: i32, from: f64, to: f64, texels: i32| {
            (((f64::from(pixel) + 0.5 - from) / (to - from) * f64::from(texels)) as i32)
                .clamp(0, texels - 1)
        };
        let (across, down) = self.texels();
        let columns: Vec<_> =
            (rect.x..rect.right()).map(|x| nearest(x, left, right, across)).collect();
        let mut line = Vec::new();
        let mut line_row = None;
        canvas.for_rows(rect, |_, y, pixels| {
            let row = nearest(y, top, bottom, down);
            if line_row.replace(row) != Some(row) {
                line.clear();
                line.extend(
                    columns.iter().map(|&column| Rgba::from_bytes(self.texel(column, row))),
                );
            }
            for (pixel, color) in pixels.iter_mut().zip(&line) {
                *pixel = blend(*pixel, color.0, color.alpha());
            }
        });
    }
}

/// For each pixel along one axis, returns the texels that overlap it and the weight of each.
fn shares(texels: i32, pixels: i32) -> Vec<Vec<(i32, f32)>> {
    let of_pixel = |pixel: i32| {
        let (from, to) = (pixel * texels, (pixel + 1) * texels);
        if pixels >= texels * HARD_EDGE_PIXELS {
            return vec![((from + to) / (2 * pixels), 1.0)];
        }
        let overlap = |texel: i32| to.min((texel + 1) * pixels) - from.max(texel * pixels);
        (from / pixels..=(to - 1) / pixels)
            .map(|texel| (texel, overlap(texel) as f32 / texels as f32))
            .collect()
    };
    (0..pixels).map(of_pixel).collect()
}

/// Returns a bitmap's dominant colour, with the mean alpha of all its texels.
pub fn main_color(bitmap: &Bitmap) -> Rgba {
    // Group similar colours into buckets, by the top three bits of each channel.
    let mut buckets = [(0, [0; 4]); 512];
    let mut opacity = 0;
    for &texel in &bitmap.pixels {
        let [red, green, blue, alpha] = texel.map(usize::from);
        let (weight, color) = &mut buckets[red / 32 * 64 + green / 32 * 8 + blue / 32];
        // Dark texels count for less, because they are usually outlines.
        *weight += (alpha * (32 + red.max(green).max(blue))) as u64;
        opacity += alpha;
        if texel[3] > color[3] {
            *color = texel;
        }
    }
    let (_, [red, green, blue, _]) = buckets.into_iter().max().unwrap_or_default();
    Rgba::from_bytes([red, green, blue, opacity.div_ceil(bitmap.pixels.len().max(1)) as u8])
}
