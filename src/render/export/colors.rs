//! Chooses a GIF's colour table. The `gif` crate would average similar colours. Here they are
//! picked from the image's own, so flat areas come out exact and need no dithering.

use crate::render::color::rgb;
use std::collections::HashMap;

/// A GIF's table has 256 entries, and one is reserved for transparency.
const MAX_COLORS: usize = 255;
/// Colours are added to the table until no remaining one has a weighted error above this.
const MIN_ERROR: f32 = 60.0;

/// Returns the squared distance between two colours in RGB space.
pub fn distance(a: u32, b: u32) -> u32 {
    let (a, b) = (a as i32, b as i32);
    let red = (a >> 16) - (b >> 16);
    let green = (a >> 8 & 0xff) - (b >> 8 & 0xff);
    let blue = (a & 0xff) - (b & 0xff);
    (red * red + green * green + blue * blue) as u32
}

/// A count of how many pixels have each colour.
#[derive(Default)]
pub struct Histogram(HashMap<u32, u64>);

impl Histogram {
    pub fn add(&mut self, pixels: &[u32]) {
        for run in pixels.chunk_by(|a, b| *a == *b) {
            *self.0.entry(run[0]).or_default() += run.len() as u64;
        }
    }
}

/// The palette of a GIF, or of one image in it.
pub struct ColorTable {
    colors: Vec<u32>,
    /// A cache for [`Self::nearest`]: recently seen colours and their indices, in slots chosen by a
    /// hash.
    recent: Vec<(u32, u8)>,
}

impl ColorTable {
    const RECENT_BITS: u32 = 15;

    /// Builds a table greedily. Each step adds the colour that is furthest from those already
    /// chosen, weighted by how common it is.
    pub fn choose(histogram: &Histogram) -> Self {
        let far = distance(0, 0xff_ffff) as f32;
        let weighed = |(&color, &count): (&u32, &u64)| (color, (count as f32).sqrt(), far);
        let mut wanted: Vec<(u32, f32, f32)> = histogram.0.iter().map(weighed).collect();
        // Sort, so that the same replay gives the same file whatever the hash map's order.
        wanted.sort_unstable_by_key(|&(color, ..)| color);
        let mut colors = Vec::new();
        while colors.len() < MAX_COLORS {
            let needs = wanted.iter().map(|&(color, weight, off)| (weight * off, color));
            let neediest = needs.max_by(|a, b| a.0.total_cmp(&b.0));
            let Some((_, chosen)) = neediest.filter(|&(need, _)| need > MIN_ERROR) else { break };
            colors.push(chosen);
            for (color, _, off) in &mut wanted {
                *off = off.min(distance(*color, chosen) as f32);
            }
        }
        Self { colors, recent: vec![(u32::MAX, 0); 1 << Self::RECENT_BITS] }
    }

    /// Returns the index and the value of the table's colour that is nearest to `pixel`.
    pub fn nearest(&mut self, pixel: u32) -> (u8, u32) {
        let slot = pixel.wrapping_mul(0x9e37_79b1) >> (32 - Self::RECENT_BITS);
        let (known, index) = &mut self.recent[slot as usize];
        if *known != pixel {
            let colors = self.colors.iter().enumerate();
            let nearest = colors.min_by_key(|&(_, &color)| distance(color, pixel));
            *known = pixel;
            *index = nearest.map_or(0, |(index, _)| index as u8);
        }
        (*index, self.colors[usize::from(*index)])
    }

    pub fn transparent(&self) -> u8 {
        self.colors.len() as u8
    }

    /// Returns the table as RGB bytes, including the transparent entry.
    pub fn bytes(&self) -> Vec<u8> {
        self.colors.iter().copied().chain([0]).flat_map(rgb).collect()
    }
}
