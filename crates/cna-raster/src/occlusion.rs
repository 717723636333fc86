//! Skips pixels that later opaque ones overwrite.
//!
//! Quads are sampled front to back. A bit for each pixel notes where an opaque sample has landed,
//! and nothing behind it is sampled. The samples are kept, and then blended back to front, so the
//! bytes are those of plain drawing.

use std::ops::Range;

use cna_core::BlendState;
use cna_core::render::Batch;
use fearless_simd::prelude::*;

use crate::lanes::{Lanes, chunks};
use crate::sink::{Column, STRIP_ROWS, Sink};

/// How many times the band's area the kept samples may take.
const KEPT_LAYERS: usize = 6;

/// The smallest packed source pixel that replaces what is under it, if the batch seems to have many.
pub(crate) fn replacing_floor(batch: &Batch<'_>) -> Option<u32> {
    let blend = &batch.blend;
    if blend.is_like(&BlendState::OPAQUE) {
        return Some(0);
    }
    let replaces =
        blend.is_like(&BlendState::ALPHA_BLEND) || blend.is_like(&BlendState::NON_PREMULTIPLIED);
    (replaces && seems_opaque(batch)).then_some(0xff00_0000)
}

/// Guesses from a few texels of a few quads. A wrong guess costs time, never pixels.
fn seems_opaque(batch: &Batch<'_>) -> bool {
    const PROBES: usize = 32;
    let is_opaque = |probe: usize| {
        let quad = batch
            .quads
            .get(probe * (batch.quads.len() / PROBES).max(1) % batch.quads.len().max(1))?;
        let texture = batch.texture(quad).pixmap();
        let area = quad.source.intersect(texture.bounds());
        // These steps visit each of 32 columns and rows once.
        let x = area.x as usize + area.width as usize * (probe * 13 % PROBES) / PROBES;
        let y = area.y as usize + area.height as usize * (probe * 7 % PROBES) / PROBES;
        // Lone opaque texels hide no whole vector.
        let run = texture.pixels().get(y * texture.width() as usize + x..)?;
        Some(run.iter().take(4).all(|texel| texel.a & quad.tint.a == 255))
    };
    (0..PROBES)
        .filter(|&probe| is_opaque(probe) == Some(true))
        .count()
        >= PROBES / 8
}

/// The samples that can show, a vector at a time.
struct Fragments<'a> {
    /// Where each vector belongs: `y << 48 | x << 32 | lanes`.
    places: &'a mut [u64],
    samples: &'a mut [u32],
    count: usize,
    replacing_floor: u32,
}

impl Fragments<'_> {
    /// Keeps a vector, unless it changes nothing. Returns its opaque lanes.
    #[inline(always)]
    fn keep<S: Lanes>(&mut self, simd: S, x: usize, y: usize, lanes: u32, pixels: S::u32s) -> u32 {
        let visible = S::mask32s::from_bitmask(simd, lanes.into());
        self.places[self.count] = (y as u64) << 48 | (x as u64) << 32 | u64::from(lanes);
        simd.store(pixels, self.samples, self.count * S::N);
        self.count +=
            usize::from((visible & pixels.simd_ge(self.replacing_floor.min(1))).any_true());
        lanes & pixels.simd_ge(self.replacing_floor).to_bitmask() as u32
    }
}

/// The memory of an [`Occluder`], kept from band to band.
#[derive(Default)]
pub(crate) struct OcclusionBuffers {
    covered: Vec<u16>,
    places: Vec<u64>,
    samples: Vec<u32>,
}

pub(crate) struct Occluder<'a> {
    /// A bit for each pixel. A word holds 16 pixels of a row and the next word those below them, so
    /// one vector tests many rows.
    covered: &'a mut [u16],
    /// From one word to the word on its right.
    strip_stride: usize,
    /// The visible lanes of each row of the open column.
    open: [u16; STRIP_ROWS],
    fragments: Fragments<'a>,
    /// At how many sampled pixels [`wants`](Self::wants) next looks at what they have covered.
    next_review: usize,
    area: usize,
}

impl<'a> Occluder<'a> {
    #[inline(always)]
    pub(crate) fn new<S: Lanes>(
        buffers: &'a mut OcclusionBuffers,
        width: usize,
        rows: usize,
        replacing_floor: u32,
    ) -> Self {
        // Vectors reach past the last row, and past the last column.
        let strip_stride = rows + 2 * S::N;
        let capacity = KEPT_LAYERS * rows * (width / S::N + 2);
        buffers.covered.clear();
        buffers.covered.resize(strip_stride * (width / 16 + 2), 0);
        if buffers.places.len() < capacity {
            buffers.places = vec![0; capacity];
            buffers.samples = vec![0; (capacity + 1) * S::N];
        }
        // Vectors that do not straddle cache lines move twice as fast.
        let padding = buffers.samples.as_ptr().align_offset(4 * S::N).min(S::N);
        Self {
            covered: &mut buffers.covered,
            strip_stride,
            open: [0; STRIP_ROWS],
            fragments: Fragments {
                places: &mut buffers.places[..capacity],
                samples: &mut buffers.samples[padding..],
                count: 0,
                replacing_floor,
            },
            next_review: width * rows / 2,
            area: width * rows,
        }
    }

    /// Whether to take a quad of this size too: there is room, and opaque samples are common enough.
    #[inline(always)]
    pub(crate) fn wants<S: Lanes>(&mut self, width: usize, height: usize) -> bool {
        let count = self.fragments.count;
        if count * S::N >= self.next_review {
            self.next_review += self.area / 2;
            let covered: u32 = self.covered.iter().map(|word| word.count_ones()).sum();
            if covered as usize * 12 < count * S::N {
                return false;
            }
        }
        count + width.div_ceil(S::N) * height < self.fragments.places.len()
    }

    /// Hands the kept samples on, back to front.
    #[inline(always)]
    pub(crate) fn replay<S: Lanes>(&self, simd: S, sink: &mut impl Sink<S>) {
        let count = self.fragments.count;
        let samples = self.fragments.samples[..count * S::N].chunks_exact(S::N);
        for (&place, samples) in self.fragments.places[..count].iter().zip(samples).rev() {
            let (x, y) = ((place >> 32) as u16, (place >> 48) as u16);
            sink.put(
                simd,
                x.into(),
                y.into(),
                place as u32,
                S::u32s::from_slice(simd, samples),
            );
        }
    }

    /// Whether nothing drawn in this area can show.
    #[inline(always)]
    pub(crate) fn hides<S: Lanes>(
        &self,
        simd: S,
        columns: Range<usize>,
        rows: Range<usize>,
    ) -> bool {
        for (y, height) in chunks(rows, 2 * S::N) {
            let mut open = S::u16s::splat(simd, 0);
            for strip in columns.start / 16..columns.end.div_ceil(16) {
                let first = columns.start.saturating_sub(strip * 16);
                let end = (columns.end - strip * 16).min(16);
                let wanted = (1_u32 << end) - (1 << first);
                open |= !self.words(simd, strip * self.strip_stride + y) & wanted as u16;
            }
            if (open.simd_ne(0) & simd.iota16().simd_lt(height as i16)).any_true() {
                return false;
            }
        }
        true
    }

    /// The word with pixel (x, y), and that pixel's bit in it.
    #[inline(always)]
    fn locate(&self, x: usize, y: usize) -> (usize, u32) {
        (x / 16 * self.strip_stride + y, x as u32 % 16)
    }

    #[inline(always)]
    fn words<S: Lanes>(&self, simd: S, at: usize) -> S::u16s {
        S::u16s::from_slice(simd, &self.covered[at..][..2 * S::N])
    }
}

impl<S: Lanes> Sink<S> for Occluder<'_> {
    #[inline(always)]
    fn visible(&self, x: usize, y: usize, lanes: u32) -> u32 {
        let (at, bit) = self.locate(x, y);
        lanes
            & !((u32::from(self.covered[at])
                | u32::from(self.covered[at + self.strip_stride]) << 16)
                >> bit)
    }

    #[inline(always)]
    fn put(&mut self, simd: S, x: usize, y: usize, lanes: u32, pixels: S::u32s) {
        let (at, bit) = self.locate(x, y);
        let replacing = self.fragments.keep(simd, x, y, lanes, pixels) << bit;
        self.covered[at] |= replacing as u16;
        self.covered[at + self.strip_stride] |= (replacing >> 16) as u16;
    }

    #[inline(always)]
    fn open_column(&mut self, simd: S, column: &Column) -> u64 {
        let (at, bit) = self.locate(column.x, column.top);
        let mut rows = 0;
        for (row, _) in chunks(0..column.height, 2 * S::N) {
            let (left, right) = (
                self.words(simd, at + row),
                self.words(simd, at + row + self.strip_stride),
            );
            let open = !((left >> bit) | ((right << 1) << (15 - bit))) & column.lanes as u16;
            open.store_slice(&mut self.open[row..][..2 * S::N]);
            rows |= open.simd_ne(0).to_bitmask() << row;
        }
        rows & column.all_rows()
    }

    #[inline(always)]
    fn put_column(
        &mut self,
        simd: S,
        column: &Column,
        mut rows: u64,
        sample: impl Fn(usize) -> S::u32s,
    ) {
        let mut replacing = [0_u16; STRIP_ROWS];
        // A local copy stays in registers.
        let Fragments {
            places,
            samples,
            count,
            replacing_floor,
        } = &mut self.fragments;
        let mut fragments = Fragments {
            places,
            samples,
            count: *count,
            replacing_floor: *replacing_floor,
        };
        while rows != 0 {
            let row = rows.trailing_zeros() as usize;
            rows &= rows - 1;
            replacing[row] = fragments.keep(
                simd,
                column.x,
                column.top + row,
                self.open[row].into(),
                sample(row),
            ) as u16;
        }
        *count = fragments.count;
        let (at, bit) = self.locate(column.x, column.top);
        for (row, _) in chunks(0..column.height, 2 * S::N) {
            let replacing = S::u16s::from_slice(simd, &replacing[row..][..2 * S::N]);
            let (left, right) = (at + row, at + row + self.strip_stride);
            (self.words(simd, left) | (replacing << bit))
                .store_slice(&mut self.covered[left..][..2 * S::N]);
            (self.words(simd, right) | ((replacing >> 1) >> (15 - bit)))
                .store_slice(&mut self.covered[right..][..2 * S::N]);
        }
    }
}
