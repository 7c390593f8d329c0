//! Rasterizes characters and shaped runs into masks, and caches them.

use super::{Face, shaper};
use crate::render::cache::Cache;
use crate::render::mask::Mask;
use crate::render::{Canvas, Rect, Rgba};
use fontdue::{Font, FontSettings};
use std::cell::RefCell;
use std::sync::LazyLock;

#[cfg(not(target_family = "wasm"))]
use epaint_default_fonts as fonts;

/// The same fonts for the page. `web/build` makes them smaller by removing their hinting.
#[cfg(target_family = "wasm")]
mod fonts {
    pub const UBUNTU_LIGHT: &[u8] = include_bytes!(concat!(env!("FONTS"), "/Ubuntu-Light.ttf"));
    pub const HACK_REGULAR: &[u8] = include_bytes!(concat!(env!("FONTS"), "/Hack-Regular.ttf"));
}

static PROPORTIONAL: LazyLock<Font> = LazyLock::new(|| load(fonts::UBUNTU_LIGHT));
static MONOSPACED: LazyLock<Font> = LazyLock::new(|| load(fonts::HACK_REGULAR));

fn load(bytes: &[u8]) -> Font {
    let settings = FontSettings { scale: 100.0, load_substitutions: false, ..Default::default() };
    Font::from_bytes(bytes, settings).expect("the bundled fonts are valid")
}

/// The number of horizontal subpixel positions at which a glyph can be drawn.
pub const PHASES: i32 = 4;
/// The width of a monospaced character, in ems.
pub const MONO_ADVANCE: f32 = 0.602;

/// The width at which a run's image is cut off, in pixels. Browsers refuse much larger canvases.
const MAX_RUN_WIDTH: f32 = 8192.0;

/// Clusters that are shaped together, such as an Arabic word.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// The clusters in reading order.
    pub clusters: Vec<String>,
    pub is_rtl: bool,
}

/// A typeface at one font size.
#[derive(Clone, Copy)]
pub struct SizedFace {
    face: Face,
    size: f32,
    /// How many pixels thicker the strokes are drawn than they are in the font.
    weight: f32,
}

impl SizedFace {
    pub fn new(face: Face, size: f32) -> Self {
        let size = if size.is_nan() { 1.0 } else { (size.clamp(1.0, 400.0) * 2.0).round() / 2.0 };
        let weight = match face {
            Face::Regular => 0.022,
            Face::Bold => 0.062,
            Face::Mono => 0.0,
            Face::MonoBold => 0.04,
        };
        Self { face, size, weight: weight * size }
    }

    fn is_mono(self) -> bool {
        matches!(self.face, Face::Mono | Face::MonoBold)
    }

    /// Returns the height of a capital letter or a digit, in pixels.
    pub fn cap_height(self) -> i32 {
        (self.size * 0.72).round() as i32
    }

    /// Returns the first bundled font that has this character, and the glyph's index in it.
    fn find(self, character: char) -> Option<(&'static Font, u16)> {
        let fonts = [&PROPORTIONAL, &MONOSPACED];
        let first = usize::from(self.is_mono());
        [fonts[first], fonts[1 - first]].into_iter().find_map(|font| {
            let index = font.lookup_glyph_index(character);
            (index != 0 && !character.is_control()).then_some((&**font, index))
        })
    }

    /// Whether a bundled font has this character.
    pub fn has(self, character: char) -> bool {
        self.find(character).is_some()
    }

    /// Returns what tells this font from others in a cache.
    pub fn key(self) -> (Face, u32) {
        (self.face, self.size.to_bits())
    }

    /// Returns a character's advance width in pixels. In a monospaced face it is a whole number, so
    /// that columns line up and stay crisp.
    pub fn advance(self, character: char) -> f32 {
        if self.is_mono() {
            return (self.size * MONO_ADVANCE).round().max(1.0);
        }
        let own = self.find(character).map(|(font, index)| font.metrics_indexed(index, self.size));
        own.map_or(self.size * 0.62, |metrics| metrics.advance_width + self.weight * 0.7)
    }

    /// Returns the advance width of each of a run's clusters, in pixels.
    pub fn run_advances(self, run: &Run) -> Vec<f32> {
        let ems = shaper::advances(run);
        let natural = ems.iter().sum::<f32>().max(f32::EPSILON);
        let width = self.room_for(natural * self.size);
        ems.iter().map(|advance| advance / natural * width).collect()
    }

    /// Returns the room that is given to a run of this width. In a monospaced face that is a whole
    /// number of columns.
    fn room_for(self, width: f32) -> f32 {
        if self.is_mono() {
            let column = self.advance(' ');
            (width / column - 0.1).ceil().max(1.0) * column
        } else {
            width + self.weight * 0.7
        }
    }

    /// Draws a run, whose left end is at a position like that of [`Self::draw`].
    pub fn draw_run(self, canvas: &mut Canvas, run: &Run, (x, y): (i32, i32), color: Rgba) {
        type Masks = Cache<((Face, u32), Run, i32), Mask>;
        thread_local!(static MASKS: RefCell<Masks> = RefCell::default());
        let phase = x.rem_euclid(PHASES);
        MASKS.with_borrow_mut(|masks| {
            let mask =
                masks.get((self.key(), run.clone(), phase), || self.rasterize_run(run, phase));
            canvas.stamp(mask, x.div_euclid(PHASES), y, color);
        });
    }

    /// Draws a character. `y` is the baseline in pixels, and `x` is in subpixels, [`PHASES`] to a
    /// pixel.
    pub fn draw(self, canvas: &mut Canvas, character: char, (x, y): (i32, i32), color: Rgba) {
        thread_local!(static MASKS: RefCell<Cache<(Face, u32, char, i32), Mask>> = RefCell::default());
        let phase = x.rem_euclid(PHASES);
        let key = (self.face, self.size.to_bits(), character, phase);
        MASKS.with_borrow_mut(|masks| {
            let mask = masks.get(key, || self.rasterize(character, phase));
            canvas.stamp(mask, x.div_euclid(PHASES), y, color);
        });
    }

    /// Rasterizes a glyph. The bundled proportional font is light, so the other weights are made by
    /// thickening it. That is done at a larger size and then scaled down, so that strokes can grow
    /// by less than a pixel.
    fn rasterize(self, character: char, phase: i32) -> Mask {
        let Some((font, index)) = self.find(character) else {
            return self.missing();
        };
        let zoom = (160.0 / self.size).clamp(1.0, 8.0) as i32;
        let (metrics, coverage) = font.rasterize_indexed(index, self.size * zoom as f32);
        let (width, height) = (metrics.width as i32, metrics.height as i32);
        let rect = Rect::new(metrics.xmin, -metrics.ymin - height, width, height);
        let steps = (self.weight * zoom as f32 / 2.0).round() as i32;
        let mut large = thickened(Mask { rect, coverage }, steps);
        large.rect = large.rect.offset(steps / 2 + phase * zoom / PHASES, -steps);

        // Scale vertically so that the x-height is a whole number of pixels, which keeps lower-case
        // letters crisp.
        let small = font.metrics('x', self.size).bounds.height + (2 * steps) as f32 / zoom as f32;
        let target = (small - self.weight * 0.6 + 0.15).round().max(1.0);
        shrink(&large, zoom, zoom as f32 * small / target)
    }

    /// Rasterizes a run. The platform's fonts are thickened less, since they are not light and are
    /// often dense.
    fn rasterize_run(self, run: &Run, phase: i32) -> Mask {
        let zoom = (80.0 / self.size).clamp(1.0, 4.0) as i32;
        let width = shaper::advances(run).iter().sum::<f32>() * self.size;
        // Marks may reach well above and below the letters, and a damaged glyph could be any size.
        let em = self.size * zoom as f32;
        let right = (width * zoom as f32).clamp(0.0, MAX_RUN_WIDTH) + em / 2.0;
        let clip = Rect::covering(-em / 2.0, -1.6 * em, right, 0.8 * em);
        let large = shaper::rasterize(run, em, clip).unwrap_or_default();
        let is_bold = matches!(self.face, Face::Bold | Face::MonoBold);
        let steps = if is_bold { (self.size * zoom as f32 / 80.0).round() as i32 } else { 0 };
        let mut large = thickened(large, steps);
        let margin = (self.room_for(width) - width) / 2.0 * zoom as f32;
        large.rect = large.rect.offset(margin as i32 + phase * zoom / PHASES, 0);
        shrink(&large, zoom, zoom as f32)
    }

    /// Returns the empty box that stands for a character which no font has.
    fn missing(self) -> Mask {
        let height = self.cap_height().max(1);
        let rect = Rect::new(1, -height, (self.size * 0.48).ceil() as i32, height);
        let line = (self.size / 14.0).ceil() as i32;
        Mask::from_fn(rect, |x, y| if rect.inset(line, line).contains(x, y) { 0 } else { 200 })
    }
}

/// Grows a shape by `pixels` in every direction. Including the diagonals in every second step keeps
/// the growth nearly round.
fn thickened(mask: Mask, pixels: i32) -> Mask {
    (0..pixels).fold(mask, |mask, step| thicken(&mask, step % 2 == 1))
}

/// Grows a shape by one pixel, by spreading each pixel's coverage to its neighbours.
fn thicken(mask: &Mask, diagonals: bool) -> Mask {
    let rect = mask.rect.inset(-1, -1);
    let w = rect.w as usize;
    let mut coverage = vec![0; (rect.w * rect.h) as usize];
    let neighbours = [1, w, w + 1, w + 2, 2 * w + 1, 0, 2, 2 * w, 2 * w + 2];
    for (at, &value) in mask.coverage.iter().enumerate().filter(|(_, value)| **value > 0) {
        // This slice starts at the pixel's upper left neighbour. Each new row is two pixels longer
        // than an old one.
        let around = &mut coverage[at + at / (w - 2) * 2..];
        for &offset in &neighbours[..if diagonals { 9 } else { 5 }] {
            if around[offset] < value {
                around[offset] = value;
            }
        }
    }
    Mask { rect, coverage }
}

/// Scales a mask down, by averaging blocks of `columns` by `rows` pixels.
fn shrink(large: &Mask, columns: i32, rows: f32) -> Mask {
    let from = large.rect;
    let across = columns as f32;
    let (left, right) = (from.x as f32 / across, from.right() as f32 / across);
    let rect = Rect::covering(left, from.y as f32 / rows, right, from.bottom() as f32 / rows);
    Mask::from_fn(rect, |x, y| {
        let (top, bottom) = (y as f32 * rows, (y + 1) as f32 * rows);
        let column = |x: i32| (x * columns - from.x).clamp(0, from.w) as usize;
        let block = column(x)..column(x + 1);
        let mut sum = 0.0;
        for row in from.y.max(top.floor() as i32)..from.bottom().min(bottom.ceil() as i32) {
            let covered = large.row(row)[block.clone()].iter().fold(0, |sum, &it| sum + it as u32);
            sum += covered as f32 * (bottom.min(row as f32 + 1.0) - top.max(row as f32));
        }
        (sum / (across * rows) + 0.5) as u8
    })
}
