//! Filtering and addressing.

use cna_core::{SamplerState, TextureAddressMode, TextureFilter};

use super::geometry::{Draw, Pair};
use super::{Pixel, Surface};

/// Four channels from 0 to 1.
pub(super) type Channels = [f64; 4];

pub(super) fn to_channels(bytes: [u8; 4]) -> Channels {
    bytes.map(|byte| f64::from(byte) / 255.0)
}

/// Whether a filter is bilinear, by its min or its mag column.
pub(super) fn is_linear(filter: TextureFilter, is_shrinking: bool) -> bool {
    use TextureFilter::*;
    match filter {
        Linear | Anisotropic | LinearMipPoint => true,
        Point | PointMipLinear => false,
        MinLinearMagPointMipLinear | MinLinearMagPointMipPoint => is_shrinking,
        MinPointMagLinearMipLinear | MinPointMagLinearMipPoint => !is_shrinking,
    }
}

/// The places within `reach` of a coordinate at which a sample can be extreme: the two ends, and
/// each texel's centre between them.
pub(super) fn turning_points(centre: f64, reach: f64) -> impl Iterator<Item = f64> {
    let (from, to) = (centre - reach, centre + reach);
    let first = (from - 0.5).ceil() + 0.5;
    let texel_centres = (0..=(2.0 * reach) as u32).map(move |step| first + f64::from(step));
    let ends = [from, to].into_iter().take(if reach > 0.0 { 2 } else { 1 });
    ends.chain(texel_centres.take_while(move |at| *at < to))
}

/// Reads one texture for one draw.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub(super) texture: &'a Surface,
    pub(super) draw: &'a Draw,
    pub(super) sampler: SamplerState,
    pub(super) is_linear: bool,
}

impl Reader<'_> {
    /// The texels that make up the sample at a position, with their weights.
    pub(super) fn taps(&self, [u, v]: Pair) -> [(&Pixel, f64); 4] {
        let (columns, rows) = (self.axis_taps(0, u), self.axis_taps(1, v));
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(column, row)| {
            let ((x, across), (y, down)) = (columns[column], rows[row]);
            (self.texel(x, y), across * down)
        })
    }

    /// The tinted sum of weighted bytes.
    pub(super) fn mix(&self, parts: impl IntoIterator<Item = ([u8; 4], f64)>) -> Channels {
        let mut sum = [0.0; 4];
        for (bytes, weight) in parts {
            for (sum, byte) in sum.iter_mut().zip(bytes) {
                *sum += f64::from(byte) * weight;
            }
        }
        let tint = to_channels(self.draw.tint.into());
        [0, 1, 2, 3].map(|c| sum[c] / 255.0 * tint[c])
    }

    /// Every texel that a sample within `reach` of a position can read.
    pub(super) fn texels_near(&self, position: Pair, reach: Pair) -> impl Iterator<Item = &Pixel> {
        let [columns, rows] = [0, 1].map(|axis| {
            let reach = reach[axis] + if self.is_linear { 0.5 } else { 0.0 };
            let first = (position[axis] - reach).floor();
            let count = (position[axis] + reach).floor() - first + 1.0;
            let steps = 0..count as u32;
            Vec::from_iter(steps.map(|step| self.address(axis, first + f64::from(step))))
        });
        let indices = 0..columns.len() * rows.len();
        indices.map(move |at| self.texel(columns[at % columns.len()], rows[at / columns.len()]))
    }

    fn texel(&self, x: usize, y: usize) -> &Pixel {
        &self.texture.pixels[y * self.texture.width as usize + x]
    }

    fn axis_taps(&self, axis: usize, position: f64) -> [(usize, f64); 2] {
        if !self.is_linear {
            return [(self.address(axis, position.floor()), 1.0), (0, 0.0)];
        }
        let first = (position - 0.5).floor();
        let fraction = position - 0.5 - first;
        [
            (self.address(axis, first), 1.0 - fraction),
            (self.address(axis, first + 1.0), fraction),
        ]
    }

    fn address(&self, axis: usize, mut index: f64) -> usize {
        if !self.is_linear || self.sampler.stay_inside_source {
            let start = self.draw.source_corner[axis];
            let end = start + self.draw.source_size[axis];
            let (first, last) = (start.min(end), start.max(end) - 1.0);
            index = index.min(last).max(first);
        }
        let index = index as i64;
        let size = i64::from([self.texture.width, self.texture.height][axis]);
        let texel = match [self.sampler.address_u, self.sampler.address_v][axis] {
            _ if (0..size).contains(&index) => index,
            TextureAddressMode::Wrap => index.rem_euclid(size),
            TextureAddressMode::Clamp => index.clamp(0, size - 1),
            TextureAddressMode::Mirror => match index.rem_euclid(2 * size) {
                forwards if forwards < size => forwards,
                backwards => 2 * size - 1 - backwards,
            },
        };
        texel as usize
    }
}
