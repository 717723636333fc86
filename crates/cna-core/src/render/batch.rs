use glam::{DAffine2, DVec2};

use super::{Placement, TextureSnapshot};
use crate::{BlendState, Color, Effect, Matrix, Rectangle, RectangleF, SamplerState};

/// One sprite or glyph, ready to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Quad {
    /// Takes the unit square to batch space; (0, 0) is the top-left corner of `source`. Flips are
    /// folded in as mirroring. Every term is finite, but the area may be zero.
    pub transform: Matrix,
    /// The texels to show. Its size is positive, and it may leave the texture.
    pub source: Rectangle,
    /// Multiplies each sample, channel by channel.
    pub tint: Color,
    /// An index into [`Batch::textures`].
    pub texture: u32,
}

/// How one quad is sampled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Filter {
    /// The nearest texel, never outside the source rectangle.
    Point,
    /// The four nearest texels, weighted.
    Linear,
}

/// Quads in paint order, and the state that they share.
#[derive(Clone, Copy, Debug)]
pub struct Batch<'a> {
    /// How they are blended.
    pub blend: BlendState,
    /// How their textures are read.
    pub sampler: SamplerState,
    /// The only target pixels that may change: target, viewport and scissor in one.
    pub clip: Rectangle,
    /// A further clip in batch space, which turns with `transform`. It is only set when `transform`
    /// is not axis-aligned, and covers pixels as a quad in its place would.
    pub slanted_clip: Option<RectangleF>,
    /// Takes batch space to viewport space. It is finite.
    pub transform: Matrix,
    /// The viewport's corner in the target, added after `transform`.
    pub viewport_offset: [i32; 2],
    /// The shader, for renderers that have effects.
    pub effect: Option<&'a Effect>,
    /// The textures as they were when the batch was submitted.
    pub textures: &'a [TextureSnapshot],
    /// The quads, back to front.
    pub quads: &'a [Quad],
}

impl<'a> Batch<'a> {
    /// A batch with XNA's default state.
    pub fn new(clip: Rectangle, textures: &'a [TextureSnapshot], quads: &'a [Quad]) -> Self {
        Self {
            blend: BlendState::default(),
            sampler: SamplerState::default(),
            clip,
            slanted_clip: None,
            transform: Matrix::IDENTITY,
            viewport_offset: [0, 0],
            effect: None,
            textures,
            quads,
        }
    }

    /// The texture that a quad shows.
    #[inline]
    pub fn texture(&self, quad: &Quad) -> &'a TextureSnapshot {
        &self.textures[quad.texture as usize]
    }

    /// Takes batch space to target pixels.
    #[inline]
    pub fn to_target(&self) -> DAffine2 {
        let mut map = DAffine2::from(self.transform);
        map.translation += DVec2::from(self.viewport_offset.map(f64::from));
        map
    }

    /// Where a quad lands in the target.
    #[inline]
    pub fn place(&self, quad: &Quad) -> Placement {
        Placement(self.to_target() * DAffine2::from(quad.transform))
    }

    /// Where a rectangle of batch space, such as the slanted clip, lands in the target.
    pub fn place_rectangle(&self, area: RectangleF) -> Placement {
        let unit_to_area = Matrix::new(area.width, 0.0, 0.0, area.height, area.x, area.y);
        Placement(self.to_target() * DAffine2::from(unit_to_area))
    }
}
