//! Axis-aligned quads. Every row of a column of vectors reads the same texel columns, so indices
//! and weights stay in registers and texels are picked from plain loads.

use std::ops::Range;

use bytemuck::Zeroable;
use cna_core::render::Filter;
use fearless_simd::prelude::*;

use crate::addressing::{Sampling, Taps};
use crate::channels::{Filtered, Tint};
use crate::lanes::{Lanes, MAX_LANES, chunks, first_lanes};
use crate::plan::Patch;
use crate::sink::{Column, STRIP_ROWS, Sink};

/// The most texel rows that one strip reads.
const TEXEL_ROWS: usize = 2 * STRIP_ROWS;

/// Fills the patch with one colour.
#[inline(always)]
pub(crate) fn fill<S: Lanes>(simd: S, sink: &mut impl Sink<S>, patch: &Patch, color: u32) {
    for y in patch.rows.clone() {
        sink.fill_span(simd, patch.columns.clone(), y, color);
    }
}

/// Draws at any scale, position, mirroring and address mode.
///
/// Each texel row of a column is read once, and resampled along x. Pixel rows then pick or mix those.
#[inline(always)]
pub(crate) fn scale<S: Lanes>(
    simd: S,
    sink: &mut impl Sink<S>,
    patch: &Patch,
    sampling: &Sampling<'_>,
    strip: &mut StripBuffers,
) {
    for (top, height) in chunks(patch.rows.clone(), STRIP_ROWS) {
        strip.plan_rows(simd, sampling, patch.quad_y(top), height);
        for (x, count) in chunks(patch.columns.clone(), S::N) {
            let column = Column {
                x,
                top,
                height,
                lanes: first_lanes(count),
            };
            let rows = sink.open_column(simd, &column);
            if rows == 0 {
                continue;
            }
            strip.resample(simd, sampling, patch.quad_x(x), count, rows);
            if sampling.filter == Filter::Point {
                sink.put_column(
                    simd,
                    &column,
                    rows,
                    #[inline(always)]
                    |row| simd.load(strip.slot::<S>(strip.upper[row]), 0),
                );
            } else {
                let tint = Filtered::tint(simd, sampling.tint);
                sink.put_column(
                    simd,
                    &column,
                    rows,
                    #[inline(always)]
                    |row| {
                        let upper = Filtered::load(simd, strip.slot::<S>(strip.upper[row]));
                        let lower = Filtered::load(simd, strip.slot::<S>(strip.lower[row]));
                        upper
                            .lerp(simd, lower, S::u32s::splat(simd, strip.weight[row]))
                            .finish(simd, tint)
                    },
                );
            }
        }
    }
}

/// The rows of a strip of up to [`STRIP_ROWS`] pixel rows. A slot stands for one texel row.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub(crate) struct StripBuffers {
    /// Two vectors for each slot: that texel row, resampled for the present column.
    resampled: [u32; TEXEL_ROWS * 2 * MAX_LANES],
    /// Where each slot's texel row starts.
    starts: [u32; TEXEL_ROWS],
    /// For each pixel row: the slots above and below its centre, and the lower one's weight.
    upper: [u32; STRIP_ROWS],
    lower: [u32; STRIP_ROWS],
    weight: [u32; STRIP_ROWS],
}

impl StripBuffers {
    #[inline(always)]
    fn slot<S: Lanes>(&self, slot: u32) -> &[u32] {
        &self.resampled[slot as usize % TEXEL_ROWS * 2 * S::N..][..2 * S::N]
    }

    /// Gives slots to the texel rows of `height` pixel rows. Slots never fall or never rise from
    /// row to row. Like [`resample`](Self::resample), one copy serves every blend.
    #[inline(never)]
    fn plan_rows<S: Lanes>(
        &mut self,
        simd: S,
        sampling: &Sampling<'_>,
        first_y: i32,
        height: usize,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let (v, stride) = (&sampling.v, sampling.stride as u32);
                let is_linear = sampling.filter == Filter::Linear;
                let last_y = first_y + height as i32 - 1;
                let ends = [first_y, last_y].map(
                    #[inline(always)]
                    |y| v.whole(y as f32 * v.per_y),
                );
                let lowest = ends[0].min(ends[1]);
                let span = (ends[0] - ends[1]).unsigned_abs() as usize + 1;
                // Unless the texture shrinks a lot, neighbouring pixel rows share texel rows.
                let slots_per_row = 1 + usize::from(is_linear);
                let shares = span < height * slots_per_row;
                for (row, _) in chunks(0..height, S::N) {
                    let (whole, weight) = v.split(simd, simd.ramp(first_y + row as i32) * v.per_y);
                    simd.store(weight, &mut self.weight, row);
                    let mut upper = (whole - lowest).cast_unsigned();
                    if !shares {
                        upper = (simd.iota() + row as u32) * slots_per_row as u32;
                        let (first, second) = v.resolve(simd, whole);
                        let (low, high) = if is_linear {
                            first.interleave(second)
                        } else {
                            (first, first)
                        };
                        simd.store(low * stride, &mut self.starts, row * slots_per_row);
                        simd.store(high * stride, &mut self.starts, row * slots_per_row + S::N);
                    }
                    simd.store(upper, &mut self.upper, row);
                    simd.store(upper + u32::from(is_linear), &mut self.lower, row);
                }
                if shares {
                    for (slot, _) in chunks(0..span + 1, S::N) {
                        let (rows, _) =
                            v.resolve(simd, simd.iota().cast_signed() + (lowest + slot as i32));
                        simd.store(rows * stride, &mut self.starts, slot);
                    }
                }
            },
        );
    }

    /// Fills the slots that the pixel rows in `rows` read, for `count` pixels from `first_x` on.
    #[inline(never)]
    fn resample<S: Lanes>(
        &mut self,
        simd: S,
        sampling: &Sampling<'_>,
        first_x: i32,
        count: usize,
        rows: u64,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let (first, last) = (
                    rows.trailing_zeros() as usize % STRIP_ROWS,
                    rows.ilog2() as usize,
                );
                let slots = self.upper[first].min(self.upper[last]) as usize
                    ..self.lower[first].max(self.lower[last]) as usize + 1;
                // Lanes past the patch repeat its last pixel, so that they do not widen the window.
                let last_x = (first_x + count as i32 - 1) as f32;
                let taps = sampling
                    .u
                    .taps(simd, simd.ramp(first_x).min(last_x) * sampling.u.per_x);
                let left = Window::new(simd, taps.first);
                let right = if sampling.filter == Filter::Linear {
                    Window::new(simd, taps.second)
                } else {
                    left
                };
                match left.vectors.max(right.vectors) {
                    1 => self.resample_slots::<S, 1>(simd, sampling, slots, [left, right], &taps),
                    2 => self.resample_slots::<S, 2>(simd, sampling, slots, [left, right], &taps),
                    _ => self.resample_slots::<S, 0>(simd, sampling, slots, [left, right], &taps),
                }
            },
        );
    }

    #[inline(always)]
    fn resample_slots<S: Lanes, const VECTORS: usize>(
        &mut self,
        simd: S,
        sampling: &Sampling<'_>,
        slots: Range<usize>,
        [left, right]: [Window<S>; 2],
        taps: &Taps<S>,
    ) {
        let texels = sampling.texels;
        let outputs = self.resampled[slots.start * 2 * S::N..].chunks_exact_mut(2 * S::N);
        let slots = self.starts[slots].iter().zip(outputs);
        if sampling.filter == Filter::Point {
            let tint = Tint::new(simd, sampling.tint);
            for (&start, output) in slots {
                simd.store(
                    tint.apply(simd, left.fetch::<VECTORS>(simd, texels, start)),
                    output,
                    0,
                );
            }
        } else {
            for (&start, output) in slots {
                let left = Filtered::new(left.fetch::<VECTORS>(simd, texels, start));
                let right = Filtered::new(right.fetch::<VECTORS>(simd, texels, start));
                left.lerp(simd, right, taps.weight).store(simd, output);
            }
        }
    }
}

/// The texel columns that one vector reads.
#[derive(Clone, Copy)]
struct Window<S: Lanes> {
    start: u32,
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
            start,
            vectors,
            picker: simd.picker(columns - start),
            columns,
        }
    }

    /// Picks from one or two vectors, or with `VECTORS` zero reads texel by texel.
    #[inline(always)]
    fn fetch<const VECTORS: usize>(&self, simd: S, texels: &[u32], row: u32) -> S::u32s {
        let at = (row + self.start) as usize;
        match VECTORS {
            1 => simd.pick(simd.load(texels, at), self.picker),
            2 => simd.pick2(
                simd.load(texels, at),
                simd.load(texels, at + S::N),
                self.picker,
            ),
            _ => {
                let (row, columns) = (&texels[row as usize..], self.columns.as_slice());
                S::u32s::from_fn(
                    simd,
                    #[inline(always)]
                    |lane| row[columns[lane] as usize],
                )
            }
        }
    }
}
