//! Quads that show one texel on each pixel.

use crate::channels::Tint;
use crate::lanes::{Lanes, chunks, first_lanes};
use crate::plan::Patch;
use crate::sink::{Column, STRIP_ROWS, Sink};

/// A texture from some texel on.
#[derive(Clone, Copy)]
pub(crate) struct Texels<'a> {
    pub(crate) words: &'a [u32],
    pub(crate) stride: usize,
}

impl Texels<'_> {
    #[inline(always)]
    pub(crate) fn load<S: Lanes>(&self, simd: S, x: usize, y: usize) -> S::u32s {
        simd.load(self.words, y * self.stride + x)
    }
}

/// Draws a patch whose corner shows the first of `texels`.
#[inline(always)]
pub(crate) fn draw<S: Lanes>(
    simd: S,
    sink: &mut impl Sink<S>,
    patch: &Patch,
    texels: Texels<'_>,
    tint: Tint<S>,
) {
    let (left, top) = (patch.columns.start, patch.rows.start);
    // Going down a small patch keeps the lane mask fixed; going along a large one suits the prefetcher.
    if patch.columns.len() > 128 || patch.rows.len() > STRIP_ROWS {
        for y in patch.rows.clone() {
            sink.put_span(
                simd,
                patch.columns.clone(),
                y,
                #[inline(always)]
                |x| tint.apply(simd, texels.load(simd, x - left, y - top)),
            );
        }
        return;
    }
    for (x, count) in chunks(patch.columns.clone(), S::N) {
        let column = Column {
            x,
            top,
            height: patch.rows.len(),
            lanes: first_lanes(count),
        };
        let rows = sink.open_column(simd, &column);
        if rows != 0 {
            let words = texels.words.get(x - left..).unwrap_or_default();
            sink.put_texels(simd, &column, rows, Texels { words, ..texels }, tint);
        }
    }
}
