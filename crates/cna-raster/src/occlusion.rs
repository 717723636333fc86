//! Skips pixels that later opaque ones overwrite.
//!
//! Quads are sampled front to back. A bit for each pixel notes where an opaque sample has landed,
//! and nothing behind it is sampled. The samples are kept, and then blended back to front, so the
//! bytes are those of plain drawing.

use std::ops::Range;

use cna_core::BlendState;
use fearless_simd::prelude::*;

use crate::lanes::Lanes;
use crate::sink::Sink;

/// How many times the band's area the kept samples may take.
const KEPT_LAYERS: usize = 6;

/// The smallest packed source pixel that replaces what is under it, if the blend has one.
pub(crate) fn replacing_floor(blend: &BlendState) -> Option<u32> {
    if blend.is_like(&BlendState::OPAQUE) {
        Some(0)
    } else {
        (blend.is_like(&BlendState::ALPHA_BLEND) || blend.is_like(&BlendState::NON_PREMULTIPLIED))
            .then_some(0xff00_0000)
    }
}

/// Where one vector of kept samples belongs.
#[derive(Clone, Copy, Default)]
struct Fragment {
    x: u16,
    y: u16,
    lanes: u32,
}

/// The memory of an [`Occluder`], kept from band to band.
#[derive(Default)]
pub(crate) struct OcclusionBuffers {
    covered: Vec<u8>,
    fragments: Vec<Fragment>,
    samples: Vec<u32>,
}

pub(crate) struct Occluder<'a> {
    /// A bit for each pixel, with room after each row for a wide read.
    covered: &'a mut [u8],
    row_bytes: usize,
    fragments: &'a mut [Fragment],
    samples: &'a mut [u32],
    count: usize,
    covered_count: usize,
    area: usize,
    replacing_floor: u32,
}

impl<'a> Occluder<'a> {
    #[inline(always)]
    pub(crate) fn new<S: Lanes>(
        buffers: &'a mut OcclusionBuffers,
        width: usize,
        rows: usize,
        replacing_floor: u32,
    ) -> Self {
        let row_bytes = width / 8 + 8;
        let capacity = KEPT_LAYERS * rows * (width / S::N + 2);
        buffers.covered.clear();
        buffers.covered.resize(row_bytes * rows, 0);
        if buffers.fragments.len() < capacity {
            buffers.fragments = vec![Fragment::default(); capacity];
            buffers.samples = vec![0; (capacity + 1) * S::N];
        }
        // Vectors that do not straddle cache lines move twice as fast.
        let padding = buffers.samples.as_ptr().align_offset(4 * S::N).min(S::N);
        Self {
            covered: &mut buffers.covered,
            row_bytes,
            fragments: &mut buffers.fragments[..capacity],
            samples: &mut buffers.samples[padding..],
            count: 0,
            covered_count: 0,
            area: width * rows,
            replacing_floor,
        }
    }

    /// Whether to take a quad of this size too: there is room, and opaque samples are common enough.
    #[inline(always)]
    pub(crate) fn wants<S: Lanes>(&self, width: usize, height: usize) -> bool {
        let sampled = self.count * S::N;
        let pays = sampled < self.area / 2 || self.covered_count * 16 > sampled;
        pays && self.count + width.div_ceil(S::N) * height < self.fragments.len()
    }

    /// Hands the kept samples on, back to front.
    #[inline(always)]
    pub(crate) fn replay<S: Lanes>(&self, simd: S, sink: &mut impl Sink<S>) {
        let samples = self.samples[..self.count * S::N].chunks_exact(S::N);
        for (fragment, samples) in self.fragments[..self.count].iter().zip(samples).rev() {
            let pixels = S::u32s::from_slice(simd, samples);
            sink.put(
                simd,
                fragment.x.into(),
                fragment.y.into(),
                fragment.lanes,
                pixels,
            );
        }
    }

    /// The bits of at least 57 pixels from (x, y) rightwards, starting at bit `x % 8`.
    #[inline(always)]
    fn word(&self, x: usize, y: usize) -> u64 {
        let at = y * self.row_bytes + x / 8;
        bytemuck::pod_read_unaligned(&self.covered[at..at + 8])
    }
}

impl<S: Lanes> Sink<S> for Occluder<'_> {
    #[inline(always)]
    fn hides(&self, columns: Range<usize>, rows: Range<usize>) -> bool {
        const SPAN: usize = 56;
        let mut x = columns.start;
        while x < columns.end {
            let wanted = ((1 << SPAN.min(columns.end - x)) - 1) << (x % 8);
            for y in rows.clone() {
                if !self.word(x, y) & wanted != 0 {
                    return false;
                }
            }
            x += SPAN;
        }
        true
    }

    #[inline(always)]
    fn visible(&self, x: usize, y: usize, lanes: u32) -> u32 {
        lanes & !(self.word(x, y) >> (x % 8)) as u32
    }

    #[inline(always)]
    fn put(&mut self, simd: S, x: usize, y: usize, lanes: u32, pixels: S::u32s) {
        let replacing = lanes & pixels.simd_ge(self.replacing_floor).to_bitmask() as u32;
        let word = self.word(x, y) | u64::from(replacing) << (x % 8);
        let at = y * self.row_bytes + x / 8;
        self.covered[at..at + 8].copy_from_slice(&word.to_le_bytes());
        self.covered_count += replacing.count_ones() as usize;

        let changing = replacing | (lanes & pixels.simd_ne(0).to_bitmask() as u32);
        self.fragments[self.count] = Fragment {
            x: x as u16,
            y: y as u16,
            lanes,
        };
        simd.store(pixels, self.samples, self.count * S::N);
        self.count += usize::from(changing != 0);
    }
}
