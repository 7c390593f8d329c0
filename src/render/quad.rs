//! Arithmetic on a quad, which is four neighbouring pixels of a row, with SIMD instructions.
//!
//! The shaders that run on every frame are written this way. The compiler cannot vectorise their
//! branches, and vectorises nothing in the page's module, which is optimised for size.

use super::Rgba;
use super::floats::Floats;
use bytemuck::cast;
use wide::{i32x4, u16x8, u32x4};

/// Returns four of a number. It avoids `wide`'s `splat` for the same reason as [`Floats`].
#[inline(always)]
fn four(value: u32) -> u32x4 {
    u32x4::from_array([value, value, value, value])
}

/// Four `0x00RRGGBB` pixels. Its methods give the same results as those for one colour.
#[derive(Clone, Copy)]
pub struct Quad(u32x4);

impl Quad {
    #[inline(always)]
    pub fn new(pixels: [u32; 4]) -> Self {
        Self(u32x4::from_array(pixels))
    }

    /// Returns four pixels of this colour, without its alpha.
    #[inline(always)]
    pub fn of(color: Rgba) -> Self {
        Self(four(color.pixel()))
    }

    #[inline(always)]
    pub fn pixels(self) -> [u32; 4] {
        self.0.to_array()
    }

    /// Returns its pixels as colours, with opacities from 0 to 1.
    pub fn colors(self, opacity: Floats) -> [Rgba; 4] {
        (self.0 | opacity.to_bytes() << 24_u32).to_array().map(Rgba)
    }

    /// Returns its first `count` pixels, followed by the rest of `other`.
    #[inline(always)]
    pub fn first_then(self, count: i32, other: Self) -> Self {
        let is_first = i32x4::from_array([0, 1, 2, 3]).simd_lt(four(count as u32).cast_signed());
        Self(is_first.cast_unsigned().select(self.0, other.0))
    }

    /// Blends `over` on top, with alphas from 0 to 255.
    #[inline(always)]
    pub fn blend(self, over: Self, alpha: u32x4) -> Self {
        let weight = alpha + (alpha >> 7_u32);
        let weight: u16x8 = cast(weight | weight << 16_u32);
        let (under, over): (u16x8, u16x8) = (cast(self.0), cast(over.0));
        let rest = const { u16x8::splat(256) } - weight;
        let (low, high) = const { (u16x8::splat(0xff), u16x8::splat(0xff00)) };
        let red_and_blue = (under & low) * rest + (over & low) * weight;
        let green = (under >> 8_u32) * rest + (over >> 8_u32) * weight;
        Self(cast(red_and_blue >> 8_u32 | green & high))
    }

    /// Interpolates toward `other` by `amount`, from 0 to 1.
    #[inline(always)]
    pub fn mix(self, other: Self, amount: Floats) -> Self {
        self.blend(other, amount.to_bytes())
    }

    #[inline(always)]
    pub fn lighten(self, amount: Floats) -> Self {
        self.mix(Self::of(Rgba::WHITE), amount)
    }

    #[inline(always)]
    pub fn darken(self, amount: Floats) -> Self {
        self.mix(Self::of(Rgba::SHADOW), amount)
    }
}

/// Blends a colour over a row of pixels.
pub fn fill_row(row: &mut [u32], color: Rgba) {
    let (quads, rest) = row.as_chunks_mut();
    let over = Quad::of(color);
    if color.alpha() == 255 {
        quads.fill(over.pixels());
        rest.fill(color.pixel());
        return;
    }
    let alpha = four(color.alpha().into());
    for quad in quads {
        *quad = Quad::new(*quad).blend(over, alpha).pixels();
    }
    for pixel in rest {
        *pixel = super::color::blend(*pixel, color.0, color.alpha());
    }
}

/// Fades a row of pixels toward those `under` it, so that `alpha` of it is left.
pub fn fade_row(row: &mut [u32], under: &[u32], alpha: u8) {
    let (quads, rest) = row.as_chunks_mut();
    let (under_quads, under_rest) = under.as_chunks();
    let alphas = four(alpha.into());
    for (quad, &under) in quads.iter_mut().zip(under_quads) {
        *quad = Quad::new(under).blend(Quad::new(*quad), alphas).pixels();
    }
    for (pixel, &under) in rest.iter_mut().zip(under_rest) {
        *pixel = super::color::blend(under, *pixel, alpha);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quad_mixes_like_one_colour() {
        let colors = [0x000000, 0xffffff, 0x12fe80, 0xfd017f].map(Rgba::hex);
        for other in colors {
            for amount in (-10..=300).map(|step| step as f32 / 255.0) {
                let mixed = Quad::new(colors.map(Rgba::pixel)).mix(Quad::of(other), amount.into());
                assert_eq!(mixed.pixels(), colors.map(|color| color.mix(other, amount).pixel()));
            }
        }
    }
}
