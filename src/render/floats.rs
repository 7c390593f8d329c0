//! Arithmetic on four numbers at once, one for each pixel of a [`Quad`](super::quad::Quad).

use std::ops::{Add, BitAnd, Div, Mul, Neg, Sub};
use wide::{f32x4, u32x4};

/// Four numbers. A plain `f32` may stand for four equal ones. The result for a NaN is unspecified.
#[derive(Clone, Copy)]
pub struct Floats(f32x4);

/// Four positions.
pub type Points = (Floats, Floats);

/// The four results of a comparison.
#[derive(Clone, Copy)]
pub struct Truths(f32x4);

impl From<f32> for Floats {
    #[inline(always)]
    fn from(value: f32) -> Self {
        // `wide`'s own `splat` stays a loop when it is optimised for size, which is many times slower.
        Self::new([value, value, value, value])
    }
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl<T: Into<Self>> $name<T> for Floats {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                Self(self.0.$method(other.into().0))
            }
        }

        impl $name<Floats> for f32 {
            type Output = Floats;

            #[inline(always)]
            fn $method(self, other: Floats) -> Floats {
                Floats::from(self).$method(other)
            }
        }
    };
}

operator!(Add, add);
operator!(Sub, sub);
operator!(Mul, mul);
operator!(Div, div);

impl Neg for Floats {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        0.0 - self
    }
}

impl Floats {
    #[inline(always)]
    pub fn new(values: [f32; 4]) -> Self {
        Self(f32x4::from_array(values))
    }

    #[inline(always)]
    pub fn to_array(self) -> [f32; 4] {
        self.0.to_array()
    }

    #[inline(always)]
    pub fn first(self) -> f32 {
        self.to_array()[0]
    }

    #[inline(always)]
    pub fn min(self, other: impl Into<Self>) -> Self {
        Self(self.0.fast_min(other.into().0))
    }

    #[inline(always)]
    pub fn max(self, other: impl Into<Self>) -> Self {
        Self(self.0.fast_max(other.into().0))
    }

    /// Clamps to the range from 0 to 1.
    #[inline(always)]
    pub fn saturate(self) -> Self {
        self.max(0.0).min(1.0)
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        self.max(-self)
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    pub fn fract(self) -> Self {
        Self(self.0.fract())
    }

    #[inline(always)]
    pub fn is_below(self, other: impl Into<Self>) -> Truths {
        Truths(self.0.simd_lt(other.into().0))
    }

    #[inline(always)]
    pub fn is_at_least(self, other: impl Into<Self>) -> Truths {
        Truths(self.0.simd_ge(other.into().0))
    }

    /// Maps the range 0 to 1 onto 0 to 255, clamping values outside it.
    #[inline(always)]
    pub fn to_bytes(self) -> u32x4 {
        // Adding this rounds to a whole number, and leaves that in the low bits. A conversion would
        // take several instructions in a browser.
        const ROUNDER: f32 = (1 << 23) as f32;
        (self.saturate() * 255.0 + ROUNDER).0.to_bits() & const { u32x4::splat(0xff) }
    }
}

impl Truths {
    #[inline(always)]
    pub fn all(self) -> bool {
        self.0.all()
    }

    #[inline(always)]
    pub fn select(self, if_true: impl Into<Floats>, if_false: impl Into<Floats>) -> Floats {
        Floats(self.0.select(if_true.into().0, if_false.into().0))
    }
}

impl BitAnd for Truths {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// Returns the centres of four pixels in a row, of which the first is at `(x, y)`.
#[inline(always)]
pub fn centers(x: i32, y: i32) -> Points {
    (Floats::new([0.5, 1.5, 2.5, 3.5]) + x as f32, Floats::from(y as f32 + 0.5))
}

#[inline(always)]
pub fn length(x: Floats, y: Floats) -> Floats {
    (x * x + y * y).sqrt()
}

/// Eases from 0 to 1 as `t` goes from 0 to 1, and is clamped outside that range.
#[inline(always)]
pub fn smoothstep(t: Floats) -> Floats {
    let t = t.saturate();
    t * t * (3.0 - 2.0 * t)
}
