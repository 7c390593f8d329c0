//! Colours, and the arithmetic for blending them.

/// A colour as `0xAARRGGBB`. The alpha is not premultiplied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rgba(pub u32);

impl Rgba {
    pub const WHITE: Self = Self::hex(0xffffff);
    /// The dark blue that darkens colours, because pure black makes yellows look muddy.
    pub(super) const SHADOW: Self = Self::hex(0x0b0a24);

    /// Makes an opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self(0xff00_0000 | rgb)
    }

    pub const fn from_bytes([r, g, b, a]: [u8; 4]) -> Self {
        Self(u32::from_be_bytes([a, r, g, b]))
    }

    pub const fn bytes(self) -> [u8; 4] {
        self.0.rotate_left(8).to_be_bytes()
    }

    /// Returns the colour as a canvas stores it, `0x00RRGGBB`.
    pub const fn pixel(self) -> u32 {
        self.0 & 0xff_ffff
    }

    pub const fn alpha(self) -> u8 {
        (self.0 >> 24) as u8
    }

    /// Returns the same colour with its alpha multiplied by `opacity`, which runs from 0 to 1.
    pub fn fade(self, opacity: f32) -> Self {
        let alpha = (f32::from(self.alpha()) * opacity + 0.5) as u8;
        Self(u32::from(alpha) << 24 | self.pixel())
    }

    /// Interpolates toward `other` by `amount`, from 0 to 1. The alpha does not change.
    pub fn mix(self, other: Self, amount: f32) -> Self {
        Self(self.0 & 0xff00_0000 | blend(self.pixel(), other.pixel(), to_byte(amount)))
    }

    pub fn lighten(self, amount: f32) -> Self {
        self.mix(Self::WHITE, amount)
    }

    pub fn darken(self, amount: f32) -> Self {
        self.mix(Self::SHADOW, amount)
    }

    /// Returns the relative luminance, from 0 to 1.
    pub fn luminance(self) -> f32 {
        let [r, g, b, _] = self.bytes().map(|part| (f32::from(part) / 255.0).powf(2.2));
        0.2126 * r + 0.7152 * g + 0.0722 * b
    }

    /// Returns the contrast ratio between two colours, from 1 (none) to 21.
    pub fn contrast(self, other: Self) -> f32 {
        let (a, b) = (self.luminance() + 0.05, other.luminance() + 0.05);
        a.max(b) / a.min(b)
    }

    /// Returns near-black or white, whichever is more readable as text on this colour.
    pub fn contrasting(self) -> Self {
        if self.luminance() > 0.2 { Self::hex(0x10132a) } else { Self::WHITE }
    }
}

/// Maps the range 0 to 1 onto 0 to 255, clamping values outside it.
#[inline]
pub(super) fn to_byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

/// Splits a pixel into red, green and blue bytes.
pub(super) fn rgb(pixel: u32) -> [u8; 3] {
    let [_, red, green, blue] = pixel.to_be_bytes();
    [red, green, blue]
}

/// Blends a colour over a pixel, with the colour's alpha scaled by the coverage `covered / 255`.
#[inline]
pub(super) fn cover(pixel: u32, color: Rgba, covered: u8) -> u32 {
    let alpha = (covered as u32 * ((color.0 >> 24) + 1)) >> 8;
    blend(pixel, color.0, alpha as u8)
}

/// Blends one pixel over another. For speed, red and blue are computed in a single multiplication.
#[inline]
pub(super) fn blend(under: u32, over: u32, alpha: u8) -> u32 {
    let weight = alpha as u32 + (alpha >> 7) as u32;
    let red_and_blue = (under & 0xff00ff) * (256 - weight) + (over & 0xff00ff) * weight;
    let green = (under & 0xff00) * (256 - weight) + (over & 0xff00) * weight;
    red_and_blue >> 8 & 0xff00ff | green >> 8 & 0xff00
}
