//! Scales and rotates a mod's sprite. The sprite's own pixels are called texels here, to tell them
//! from the pixels of the canvas.

use super::alpha_image::AlphaImage;
use super::canvas::Rows;
use super::color::{cover, to_byte};
use super::paint::ExactPoint;
use super::{Rect, Rgba};
use crate::engine::{Dir, SpriteId};
use crate::frame::{Picture, SpriteSet};

/// A texel that is at least this many pixels wide keeps hard edges. Smaller texels would look
/// uneven that way, so a pixel that several of them overlap gets a blend.
const HARD_EDGE_PIXELS: i32 = 4;
/// A pixel is a blend of at most this many texels along each axis, so that the time to scale a
/// large sprite down depends on its size on screen.
const MAX_SAMPLES: i32 = 9;

/// A picture, which faces right, rotated to face `dir`. To face left it is mirrored instead, so that
/// it stays upright.
#[derive(Clone, Copy)]
pub struct RotatedBitmap<'a> {
    pub picture: Picture<'a>,
    pub dir: Dir,
    /// Whether its top and bottom are swapped before it is rotated.
    pub is_flipped: bool,
}

impl<'a> RotatedBitmap<'a> {
    pub fn facing(picture: Picture<'a>, dir: Dir) -> Self {
        Self { picture, dir, is_flipped: false }
    }

    fn texels(self) -> (i32, i32) {
        self.across_and_down(self.picture.width.into(), self.picture.height.into())
    }

    fn across_and_down<T>(self, width: T, height: T) -> (T, T) {
        if matches!(self.dir, Dir::Up | Dir::Down) { (height, width) } else { (width, height) }
    }

    /// Returns its width and height after rotation, given its width before rotation.
    pub fn extent(self, width: f64) -> (f64, f64) {
        let height = width * f64::from(self.picture.height) / f64::from(self.picture.width);
        self.across_and_down(width, height)
    }

    #[inline]
    fn texel(self, x: i32, y: i32) -> [u8; 4] {
        let (width, height) = (i32::from(self.picture.width), i32::from(self.picture.height));
        let (x, y) = match self.dir {
            Dir::Right => (x, y),
            Dir::Left => (width - 1 - x, y),
            Dir::Up => (width - 1 - y, x),
            Dir::Down => (y, height - 1 - x),
        };
        let y = if self.is_flipped { height - 1 - y } else { y };
        self.picture.pixel(x as usize, y as usize)
    }

    /// Returns roughly how many texels [`Self::scaled`] reads for this size.
    pub(super) fn scaling_cost(self, (w, h): (i32, i32)) -> i64 {
        let (across, down) = self.texels();
        i64::from(across.min(w * MAX_SAMPLES)) * i64::from(down.min(h * MAX_SAMPLES))
    }

    /// Returns a copy scaled to this size in pixels, with `tint` applied to each colour.
    pub(super) fn scaled(self, (w, h): (i32, i32), tint: impl Fn(Rgba) -> Rgba) -> AlphaImage {
        let (columns, rows) = (shares(self.texels().0, w), shares(self.texels().1, h));
        AlphaImage::from_fn(Rect::new(0, 0, w, h), |x, y| {
            let mut mix = TexelMix::default();
            for &(row, down) in &rows[y as usize] {
                for &(column, across) in &columns[x as usize] {
                    mix.add(self.texel(column, row), across * down);
                }
            }
            tint(mix.color())
        })
    }

    /// Paints it between these edges with nearest-neighbour sampling. Only visible pixels cost time,
    /// however large it is.
    pub(super) fn stretch(self, rows: Rows, edges: [f64; 4], opacity: f32) {
        let [left, top, right, bottom] = edges;
        let rect = rows.rect;
        let nearest = |pixel: i32, from: f64, to: f64, texels: i32| {
            (((f64::from(pixel) + 0.5 - from) / (to - from) * f64::from(texels)) as i32)
                .clamp(0, texels - 1)
        };
        let (across, down) = self.texels();
        let columns: Vec<_> =
            (rect.x..rect.right()).map(|x| nearest(x, left, right, across)).collect();
        let opacity = to_byte(opacity);
        let mut line = Vec::new();
        let mut line_row = None;
        rows.for_each(|_, y, pixels| {
            let row = nearest(y, top, bottom, down);
            if line_row.replace(row) != Some(row) {
                line.clear();
                line.extend(
                    columns.iter().map(|&column| Rgba::from_bytes(self.texel(column, row))),
                );
            }
            for (pixel, &color) in pixels.iter_mut().zip(&line) {
                *pixel = cover(*pixel, color, opacity);
            }
        });
    }

    /// Paints it at any angle, with four samples in each pixel. Only visible pixels cost time.
    pub(super) fn tilt(self, rows: Rows, tilt: Tilt, opacity: f32) {
        let (across, down) = self.texels();
        let (across, down) = (f64::from(across), f64::from(down));
        let (sin, cos) = tilt.degrees.to_radians().sin_cos();
        let texels_per_pixel = (across / tilt.size.0, down / tilt.size.1);
        let opacity = to_byte(opacity);
        rows.for_each(|left, y, pixels| {
            for (pixel, x) in pixels.iter_mut().zip(left..) {
                let mut mix = TexelMix::default();
                for (right, below) in [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)] {
                    let dx = f64::from(x) + right - tilt.center.0;
                    let dy = f64::from(y) + below - tilt.center.1;
                    let column = (dx * cos + dy * sin) * texels_per_pixel.0 + across / 2.0;
                    let row = (dy * cos - dx * sin) * texels_per_pixel.1 + down / 2.0;
                    if (0.0..across).contains(&column) && (0.0..down).contains(&row) {
                        mix.add(self.texel(column as i32, row as i32), 0.25);
                    }
                }
                *pixel = cover(*pixel, mix.color(), opacity);
            }
        });
    }
}

/// A rectangle of pixels that is turned clockwise about its centre.
#[derive(Clone, Copy, PartialEq)]
pub struct Tilt {
    pub center: ExactPoint,
    /// The width and height before it is turned.
    pub size: (f64, f64),
    pub degrees: f64,
}

impl Tilt {
    pub fn bounds(self) -> Rect {
        let Self { center: (x, y), size: (w, h), degrees } = self;
        let (sin, cos) = degrees.to_radians().sin_cos();
        let across = (w * cos.abs() + h * sin.abs()) / 2.0 + 1.0;
        let down = (w * sin.abs() + h * cos.abs()) / 2.0 + 1.0;
        Rect::between([x - across, y - down, x + across, y + down])
    }
}

/// A weighted mean of texels.
#[derive(Default)]
struct TexelMix {
    sums: [f32; 3],
    alpha: f32,
}

impl TexelMix {
    /// Adds a texel that covers this share of the pixel.
    #[inline]
    fn add(&mut self, texel: [u8; 4], share: f32) {
        // Weight each texel by its alpha, so that the colour of a transparent one does not bleed in.
        let weight = f32::from(texel[3]) * share;
        for (sum, channel) in self.sums.iter_mut().zip(texel) {
            *sum += f32::from(channel) * weight;
        }
        self.alpha += weight;
    }

    #[inline]
    fn color(&self) -> Rgba {
        let [red, green, blue] = self.sums.map(|sum| (sum / self.alpha + 0.5) as u8);
        Rgba::from_bytes([red, green, blue, (self.alpha + 0.5) as u8])
    }
}

/// For each pixel along one axis, returns the texels that it shows and the weight of each.
fn shares(texels: i32, pixels: i32) -> Vec<Vec<(i32, f32)>> {
    let of_pixel = |pixel: i32| {
        let (from, to) = (pixel * texels, (pixel + 1) * texels);
        if pixels >= texels * HARD_EDGE_PIXELS {
            return vec![((from + to) / (2 * pixels), 1.0)];
        }
        if texels > pixels * MAX_SAMPLES {
            let texel =
                |sample: i32| (from + texels * (2 * sample + 1) / (2 * MAX_SAMPLES)) / pixels;
            return (0..MAX_SAMPLES).map(|it| (texel(it), 1.0 / MAX_SAMPLES as f32)).collect();
        }
        let overlap = |texel: i32| to.min((texel + 1) * pixels) - from.max(texel * pixels);
        (from / pixels..=(to - 1) / pixels)
            .map(|texel| (texel, overlap(texel) as f32 / texels as f32))
            .collect()
    };
    (0..pixels).map(of_pixel).collect()
}

/// Returns a picture's dominant colour, with the mean alpha of its texels. Of a large picture, it
/// reads only a sample.
pub fn main_color(picture: Picture) -> Rgba {
    const MAX_SIDE: usize = 64;
    let sampled = |side: u16| (0..usize::from(side)).step_by(usize::from(side).div_ceil(MAX_SIDE));
    // Group similar colours into buckets, by the top three bits of each channel.
    let mut buckets = [(0, [0; 4]); 512];
    let mut opacity = 0;
    for y in sampled(picture.height) {
        for x in sampled(picture.width) {
            let texel = picture.pixel(x, y);
            let [red, green, blue, alpha] = texel.map(usize::from);
            let (weight, color) = &mut buckets[red / 32 * 64 + green / 32 * 8 + blue / 32];
            // Dark texels count for less, because they are usually outlines.
            *weight += (alpha * (32 + red.max(green).max(blue))) as u64;
            opacity += alpha;
            if texel[3] > color[3] {
                *color = texel;
            }
        }
    }
    let count = sampled(picture.width).len() * sampled(picture.height).len();
    let (_, [red, green, blue, _]) = buckets.into_iter().max().unwrap_or_default();
    Rgba::from_bytes([red, green, blue, opacity.div_ceil(count) as u8])
}

/// Returns the one colour that stands for a tile: its sprite's main colour, laid over the `usual`.
pub fn tile_color(sprites: &SpriteSet, sprite: Option<SpriteId>, usual: Rgba) -> Rgba {
    let own = sprite.and_then(|sprite| sprites.picture(sprite, 0)).map(main_color);
    own.map_or(usual, |own| usual.mix(own, f32::from(own.alpha()) / 255.0))
}
