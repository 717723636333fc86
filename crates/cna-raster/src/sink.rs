//! Where sampled pixels go. Positions count from the top-left corner of the band.

use std::ops::Range;

use fearless_simd::prelude::*;

use crate::blend::Blender;
use crate::lanes::{Lanes, MAX_LANES};

pub(crate) trait Sink<S: Lanes> {
    /// Whether nothing drawn in this area can show.
    #[inline(always)]
    fn hides(&self, _columns: Range<usize>, _rows: Range<usize>) -> bool {
        false
    }

    /// Those of `lanes`, a bit for each pixel from (x, y) rightwards, that can still show.
    #[inline(always)]
    fn visible(&self, _x: usize, _y: usize, lanes: u32) -> u32 {
        lanes
    }

    /// Takes the pixels whose bits are set in `lanes`, which must all be visible.
    fn put(&mut self, simd: S, x: usize, y: usize, lanes: u32, pixels: S::u32s);

    /// Samples and puts a vector, unless none of it can show.
    #[inline(always)]
    fn shade(&mut self, simd: S, x: usize, y: usize, lanes: u32, sample: impl FnOnce() -> S::u32s) {
        let lanes = self.visible(x, y, lanes);
        if lanes != 0 {
            self.put(simd, x, y, lanes, sample());
        }
    }
}

/// Blends into the band at once.
pub(crate) struct Painter<'a, B> {
    pub(crate) pixels: &'a mut [u32],
    pub(crate) stride: usize,
    pub(crate) blender: B,
}

impl<S: Lanes, B: Blender<S>> Sink<S> for Painter<'_, B> {
    #[inline(always)]
    fn put(&mut self, simd: S, x: usize, y: usize, lanes: u32, source: S::u32s) {
        let at = y * self.stride + x;
        let under = simd.load(self.pixels, at);
        let blended = self.blender.blend(simd, source, under);
        // The other lanes are written back unchanged: they lie in this band, which no other thread has.
        let result = S::mask32s::from_bitmask(simd, lanes.into()).select(blended, under);
        match self.pixels.get_mut(at..at + S::N) {
            Some(whole) => result.store_slice(whole),
            None => {
                let mut words = [0; MAX_LANES];
                simd.store(result, &mut words, 0);
                store_tail(&mut self.pixels[at..], &words);
            }
        }
    }
}

#[cold]
fn store_tail(tail: &mut [u32], words: &[u32; MAX_LANES]) {
    tail.copy_from_slice(&words[..tail.len()]);
}
