//! Arithmetic on the channels of a vector of pixels, in 16-bit lanes.

use cna_core::Color;
use fearless_simd::prelude::*;

use crate::lanes::Lanes;

/// Pixels with a 16-bit lane for each byte. Splitting by parity needs no shuffle.
#[derive(Clone, Copy)]
pub(crate) struct Channels<S: Lanes> {
    pub(crate) red_blue: S::u16s,
    pub(crate) green_alpha: S::u16s,
}

impl<S: Lanes> Channels<S> {
    #[inline(always)]
    pub(crate) fn split(pixels: S::u32s) -> Self {
        let pairs: S::u16s = pixels.bitcast();
        Self {
            red_blue: pairs & 0xff,
            green_alpha: pairs >> 8,
        }
    }

    /// The same value for all four channels of each pixel.
    #[inline(always)]
    pub(crate) fn uniform(value: S::u16s) -> Self {
        Self {
            red_blue: value,
            green_alpha: value,
        }
    }

    #[inline(always)]
    pub(crate) fn join(self) -> S::u32s {
        (self.red_blue | (self.green_alpha << 8)).bitcast()
    }

    /// Byte times byte, rounded to nearest.
    #[inline(always)]
    pub(crate) fn times(self, simd: S, factor: Self) -> Self {
        Self {
            red_blue: simd.div255(self.red_blue * factor.red_blue),
            green_alpha: simd.div255(self.green_alpha * factor.green_alpha),
        }
    }
}

/// Channels with seven fractional bits, so that filtering and tinting round only once.
#[derive(Clone, Copy)]
pub(crate) struct Filtered<S: Lanes> {
    red_blue: S::i16s,
    green_alpha: S::i16s,
}

impl<S: Lanes> Filtered<S> {
    #[inline(always)]
    pub(crate) fn new(pixels: S::u32s) -> Self {
        let pairs: S::u16s = pixels.bitcast();
        Self {
            red_blue: ((pairs << 8) >> 1).cast_signed(),
            green_alpha: ((pairs >> 8) << 7).cast_signed(),
        }
    }

    #[inline(always)]
    pub(crate) fn load(simd: S, words: &[u32]) -> Self {
        Self {
            red_blue: S::u32s::from_slice(simd, &words[..S::N]).bitcast(),
            green_alpha: S::u32s::from_slice(simd, &words[S::N..2 * S::N]).bitcast(),
        }
    }

    #[inline(always)]
    pub(crate) fn store(self, simd: S, words: &mut [u32]) {
        simd.store(self.red_blue.bitcast(), words, 0);
        simd.store(self.green_alpha.bitcast(), words, S::N);
    }

    /// `weights` holds each pixel's share of `other`, of 32768, in both halves of its lane.
    #[inline(always)]
    pub(crate) fn lerp(self, simd: S, other: Self, weights: S::u32s) -> Self {
        let weights = weights.bitcast();
        Self {
            red_blue: self.red_blue + simd.mul_q15(other.red_blue - self.red_blue, weights),
            green_alpha: self.green_alpha
                + simd.mul_q15(other.green_alpha - self.green_alpha, weights),
        }
    }

    /// A tint in the form that [`finish`](Self::finish) takes: 255 as 32767, and whether it is white.
    #[inline(always)]
    pub(crate) fn tint(simd: S, color: Color) -> (Self, bool) {
        let tint = Channels::<S>::split(S::u32s::splat(simd, color.packed()));
        let factor = Self {
            red_blue: ((tint.red_blue * 257) >> 1).cast_signed(),
            green_alpha: ((tint.green_alpha * 257) >> 1).cast_signed(),
        };
        (factor, color == Color::WHITE)
    }

    /// Tints, and rounds to bytes.
    #[inline(always)]
    pub(crate) fn finish(mut self, simd: S, (tint, is_white): (Self, bool)) -> S::u32s {
        if !is_white {
            self.red_blue = simd.mul_q15(self.red_blue, tint.red_blue);
            self.green_alpha = simd.mul_q15(self.green_alpha, tint.green_alpha);
        }
        Channels::<S> {
            red_blue: (self.red_blue.cast_unsigned() + 64) >> 7,
            green_alpha: (self.green_alpha.cast_unsigned() + 64) >> 7,
        }
        .join()
    }
}

/// A tint for unfiltered texels, which white skips.
#[derive(Clone, Copy)]
pub(crate) struct Tint<S: Lanes> {
    factor: Channels<S>,
    is_white: bool,
}

impl<S: Lanes> Tint<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, color: Color) -> Self {
        Self {
            factor: Channels::split(S::u32s::splat(simd, color.packed())),
            is_white: color.packed() == u32::MAX,
        }
    }

    #[inline(always)]
    pub(crate) fn apply(&self, simd: S, texels: S::u32s) -> S::u32s {
        if self.is_white {
            texels
        } else {
            Channels::split(texels).times(simd, self.factor).join()
        }
    }
}
