//! Where each quad of a batch lands, found once and searched by every band.

use std::ops::Range;

use bytemuck::Zeroable;
use cna_core::Rectangle;
use cna_core::render::Batch;
use fearless_simd::prelude::*;

use crate::lanes::{Lanes, MAX_LANES, chunks, first_lanes};

/// What a quad, and each pixel and row of a slanted one, cost beyond blitting its pixels.
const QUAD_WORK: u32 = 128;
const SLANTED_PIXEL_WORK: u32 = 4;
const SLANTED_ROW_WORK: u32 = 48;

/// The pixel bounds of each quad, as `first | end << 16` for each axis. A hidden quad has zeros.
#[derive(Default)]
pub(crate) struct Plan {
    columns: Vec<u32>,
    /// Padded to whole vectors.
    rows: Vec<u32>,
    /// About how many pixels the quads cover, counting each layer.
    pub(crate) area: u64,
    /// About how long they take, in blitted pixels.
    pub(crate) work: u64,
    /// The rectangle round all bounds.
    pub(crate) extent: Rectangle,
}

impl Plan {
    /// How many quads [`reaching`](Self::reaching) looks through at once.
    pub(crate) const GROUP: usize = 512 - MAX_LANES;

    #[inline(always)]
    pub(crate) fn measure(&mut self, batch: &Batch<'_>, clip: Rectangle) {
        let padded = batch.quads.len().next_multiple_of(MAX_LANES);
        self.columns.resize(batch.quads.len(), 0);
        self.rows.resize(padded, 0);
        self.rows[batch.quads.len()..].fill(0);
        let (mut area, mut work) = (0, 0);
        let (mut left, mut top, mut right, mut bottom) =
            (clip.right(), clip.bottom(), clip.x, clip.y);
        for ((quad, columns), rows) in batch
            .quads
            .iter()
            .zip(&mut self.columns)
            .zip(&mut self.rows)
        {
            let placement = batch.place(quad);
            let Rectangle {
                x,
                y,
                width,
                height,
            } = placement.pixel_bounds(clip);
            *columns = (x | (x + width) << 16) as u32;
            *rows = if width * height > 0 {
                (y | (y + height) << 16) as u32
            } else {
                0
            };
            let covered = placement
                .0
                .matrix2
                .determinant()
                .abs()
                .min(f64::from(width * height)) as u32;
            let slanting = if placement.is_axis_aligned() {
                0
            } else {
                SLANTED_PIXEL_WORK * covered + SLANTED_ROW_WORK * height as u32
            };
            area += u64::from(covered);
            work += u64::from(covered + slanting + QUAD_WORK);
            (left, top) = (left.min(x), top.min(y));
            (right, bottom) = (right.max(x + width), bottom.max(y + height));
        }
        (self.area, self.work) = (area, work);
        self.extent = Rectangle::from_edges(left, top, right, bottom);
    }

    pub(crate) fn len(&self) -> usize {
        self.columns.len()
    }

    /// Those of up to [`GROUP`](Self::GROUP) quads that reach into the rows, in order. `quads`
    /// starts at a multiple of it.
    #[inline(always)]
    pub(crate) fn reaching<'a, S: Lanes>(
        &self,
        simd: S,
        quads: Range<usize>,
        rows: &Range<usize>,
        found: &'a mut Found,
    ) -> &'a [u32] {
        let mut count = 0;
        for (first, length) in chunks(quads, S::N) {
            let spans = simd.load(&self.rows, first).cast_signed();
            let reaches = (spans & 0xffff).simd_lt(rows.end as i32)
                & (spans >> 16).simd_gt(rows.start as i32);
            let bits = reaches.to_bitmask() & u64::from(first_lanes(length));
            simd.store(
                (simd.iota() + first as u32).compress(reaches),
                &mut found.0,
                count,
            );
            count += bits.count_ones() as usize;
        }
        &found.0[..count]
    }

    /// The part of a quad that lies in a band with these rows.
    #[inline(always)]
    pub(crate) fn patch(&self, quad: usize, band: &Range<usize>) -> Patch {
        let unpack = |span: u32| (span & 0xffff) as usize..(span >> 16) as usize;
        let (columns, rows) = (unpack(self.columns[quad]), unpack(self.rows[quad]));
        Patch {
            bounds: Rectangle::new(
                columns.start as i32,
                rows.start as i32,
                columns.len() as i32,
                rows.len() as i32,
            ),
            band_top: band.start as i32,
            columns,
            rows: rows.start.max(band.start) - band.start..rows.end.min(band.end) - band.start,
        }
    }
}

/// Room for the indices of one group of quads.
#[derive(Zeroable)]
pub(crate) struct Found([u32; Plan::GROUP + MAX_LANES]);

/// The part of a quad's bounds in one band.
pub(crate) struct Patch {
    /// The quad's bounds in the target.
    pub(crate) bounds: Rectangle,
    band_top: i32,
    pub(crate) columns: Range<usize>,
    /// Counted from the band's top.
    pub(crate) rows: Range<usize>,
}

impl Patch {
    #[inline(always)]
    pub(crate) fn target_y(&self, row: usize) -> i32 {
        row as i32 + self.band_top
    }

    /// A column, counted from the left of the quad's bounds.
    #[inline(always)]
    pub(crate) fn quad_x(&self, column: usize) -> i32 {
        column as i32 - self.bounds.x
    }

    /// A row, counted from the top of the quad's bounds.
    #[inline(always)]
    pub(crate) fn quad_y(&self, row: usize) -> i32 {
        self.target_y(row) - self.bounds.y
    }
}
