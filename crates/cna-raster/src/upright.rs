//! Axis-aligned quads. Every row of a column of vectors reads the same texel columns, so indices
//! and weights stay in registers and texels are picked from plain loads.

use std::ops::Range;

use cna_core::Color;
use cna_core::render::Filter;
use fearless_simd::prelude::*;

use crate::addressing::Sampling;
use crate::channels::{Filtered, Tint};
use crate::lanes::{Lanes, MAX_LANES, first_lanes};
use crate::plan::Patch;
use crate::sink::Sink;

/// How many rows are drawn down one column before moving right; more would leave the first cache.
const STRIP_ROWS: usize = 48;

/// Fills the patch with one colour.
#[inline(always)]
pub(crate) fn fill<S: Lanes>(simd: S, sink: &mut impl Sink<S>, patch: &Patch, color: u32) {
    for y in patch.rows.clone() {
        fill_span(simd, sink, patch.columns.clone(), y, color);
    }
}

#[inline(always)]
pub(crate) fn fill_span<S: Lanes>(
    simd: S,
    sink: &mut impl Sink<S>,
    columns: Range<usize>,
    y: usize,
    color: u32,
) {
    for (x, count) in chunks(columns, S::N) {
        sink.shade(
            simd,
            x,
            y,
            first_lanes(count),
            #[inline(always)]
            || S::u32s::splat(simd, color),
        );
    }
}

/// Draws texel for pixel. `texels` starts at the patch's corner.
#[inline(always)]
pub(crate) fn blit<S: Lanes>(
    simd: S,
    sink: &mut impl Sink<S>,
    patch: &Patch,
    texels: &[u32],
    stride: usize,
    tint: Color,
) {
    let tint = Tint::new(simd, tint);
    let (left, top) = (patch.columns.start, patch.rows.start);
    // Going down a narrow patch keeps the lane mask fixed; going along a wide one suits the prefetcher.
    if patch.columns.len() <= 64 {
        for (x, count) in chunks(patch.columns.clone(), S::N) {
            let mut at = x - left;
            for y in patch.rows.clone() {
                sink.shade(
                    simd,
                    x,
                    y,
                    first_lanes(count),
                    #[inline(always)]
                    || tint.apply(simd, simd.load(texels, at)),
                );
                at += stride;
            }
        }
    } else {
        for y in patch.rows.clone() {
            for (x, count) in chunks(patch.columns.clone(), S::N) {
                let at = (y - top) * stride + x - left;
                sink.shade(
                    simd,
                    x,
                    y,
                    first_lanes(count),
                    #[inline(always)]
                    || tint.apply(simd, simd.load(texels, at)),
                );
            }
        }
    }
}

/// For each row of a strip: where its two texel rows start, and the lower one's weight.
pub(crate) struct RowTaps {
    upper: [u32; STRIP_ROWS],
    lower: [u32; STRIP_ROWS],
    weight: [u32; STRIP_ROWS],
}

impl Default for RowTaps {
    fn default() -> Self {
        Self {
            upper: [0; STRIP_ROWS],
            lower: [0; STRIP_ROWS],
            weight: [0; STRIP_ROWS],
        }
    }
}

/// Draws at any scale, position, mirroring and address mode.
#[inline(always)]
pub(crate) fn scale<S: Lanes>(
    simd: S,
    sink: &mut impl Sink<S>,
    patch: &Patch,
    sampling: &Sampling<'_>,
    row_taps: &mut RowTaps,
) {
    let texels = sampling.texels;
    for (top, height) in chunks(patch.rows.clone(), STRIP_ROWS) {
        for (row, _) in chunks(0..height, S::N) {
            let taps = sampling
                .v
                .taps(simd, simd.ramp(patch.quad_y(top + row)) * sampling.v.per_y);
            simd.store(
                taps.first * sampling.stride as u32,
                &mut row_taps.upper,
                row,
            );
            simd.store(
                taps.second * sampling.stride as u32,
                &mut row_taps.lower,
                row,
            );
            simd.store(taps.weight, &mut row_taps.weight, row);
        }
        for (x, count) in chunks(patch.columns.clone(), S::N) {
            if sink.hides(x..x + count, top..top + height) {
                continue;
            }
            // Lanes past the patch repeat its last pixel, so that they do not widen the window.
            let last = (patch.quad_x(x) + count as i32 - 1) as f32;
            let taps = sampling.u.taps(
                simd,
                simd.ramp(patch.quad_x(x)).min(last) * sampling.u.per_x,
            );
            let (left, lanes) = (Window::new(simd, taps.first), first_lanes(count));
            if sampling.filter == Filter::Point {
                let tint = Tint::new(simd, sampling.tint);
                for (y, &row) in (top..).zip(&row_taps.upper[..height]) {
                    sink.shade(
                        simd,
                        x,
                        y,
                        lanes,
                        #[inline(always)]
                        || tint.apply(simd, left.fetch(simd, texels, row)),
                    );
                }
                continue;
            }
            let right = Window::new(simd, taps.second);
            let tint = Filtered::tint(simd, sampling.tint);
            let column = LinearColumn {
                texels,
                left,
                right,
                weight: taps.weight,
            };
            // The two filtered texel rows carry over for as long as the next pixel row needs them.
            let (mut upper, mut lower) = (tint, tint);
            let (mut upper_row, mut lower_row) = (u32::MAX, u32::MAX);
            for row in 0..height {
                sink.shade(
                    simd,
                    x,
                    top + row,
                    lanes,
                    #[inline(always)]
                    || {
                        if (row_taps.upper[row], row_taps.lower[row]) != (upper_row, lower_row) {
                            upper_row = row_taps.upper[row];
                            upper = if upper_row == lower_row {
                                lower
                            } else {
                                column.filter(simd, upper_row)
                            };
                            lower_row = row_taps.lower[row];
                            lower = column.filter(simd, lower_row);
                        }
                        upper
                            .lerp(simd, lower, S::u32s::splat(simd, row_taps.weight[row]))
                            .finish(simd, tint)
                    },
                );
            }
        }
    }
}

struct LinearColumn<'a, S: Lanes> {
    texels: &'a [u32],
    left: Window<S>,
    right: Window<S>,
    weight: S::u32s,
}

impl<S: Lanes> LinearColumn<'_, S> {
    #[inline(always)]
    fn filter(&self, simd: S, row: u32) -> Filtered<S> {
        let left = Filtered::new(self.left.fetch(simd, self.texels, row));
        left.lerp(
            simd,
            Filtered::new(self.right.fetch(simd, self.texels, row)),
            self.weight,
        )
    }
}

/// The texel columns that one vector reads.
#[derive(Clone, Copy)]
struct Window<S: Lanes> {
    start: usize,
    /// How many vectors from `start` on hold them all.
    vectors: usize,
    picker: S::u32s,
    columns: S::u32s,
}

impl<S: Lanes> Window<S> {
    #[inline(always)]
    fn new(simd: S, columns: S::u32s) -> Self {
        let start = columns.reduce_min();
        let vectors = (columns.reduce_max() - start) as usize / S::N + 1;
        Self {
            start: start as usize,
            vectors,
            picker: simd.picker(columns - start),
            columns,
        }
    }

    #[inline(always)]
    fn fetch(&self, simd: S, texels: &[u32], row: u32) -> S::u32s {
        let at = row as usize + self.start;
        match self.vectors {
            1 => simd.pick(simd.load(texels, at), self.picker),
            2 => simd.pick2(
                simd.load(texels, at),
                simd.load(texels, at + S::N),
                self.picker,
            ),
            _ => {
                let mut words = [0; MAX_LANES];
                simd.store(self.columns + row, &mut words, 0);
                S::u32s::from_fn(
                    simd,
                    #[inline(always)]
                    |lane| texels[words[lane] as usize],
                )
            }
        }
    }
}

/// The start and length of each piece of `range`, none longer than `size`.
#[inline(always)]
pub(crate) fn chunks(range: Range<usize>, size: usize) -> impl Iterator<Item = (usize, usize)> {
    let mut start = range.start;
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let piece = (start < range.end).then(|| (start, size.min(range.end - start)));
            start += size;
            piece
        },
    )
}
