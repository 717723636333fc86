//! Where sprites go, and the batch that collects them.

use cna_core::{
    BatchOptions, BlendState, GraphicsDevice, Matrix, Rectangle, RenderTarget2D, SamplerState,
    SpriteBatch, Vector2,
};

use crate::bounds::Bounds;
use crate::filter_image::pixels_per_unit;
use crate::node::State;
use crate::{FilterImage, SceneResult};

/// A target, the pixels of it that may change, and how the world maps to them.
pub(super) struct Surface {
    /// `None` is the back buffer.
    pub(super) target: Option<RenderTarget2D>,
    pub(super) clip: Rectangle,
    pub(super) to_pixels: Matrix,
    /// Pixels to a world unit.
    pub(super) scale: Vector2,
}

impl Surface {
    pub(super) fn new(target: Option<RenderTarget2D>, clip: Rectangle, to_pixels: Matrix) -> Self {
        Self {
            target,
            clip,
            to_pixels,
            scale: pixels_per_unit(to_pixels),
        }
    }

    /// Where a node's area lands, grown by `spread` world units.
    pub(super) fn locate(&self, area: Bounds, to_world: Matrix, spread: f32) -> Bounds {
        area.transformed(to_world * self.to_pixels)
            .inflate(self.scale * spread)
    }

    pub(super) fn misses(&self, node: &State, to_world: Matrix) -> bool {
        self.locate(node.area, to_world, node.spread())
            .misses(self.clip.into())
    }
}

#[derive(Clone, Copy, PartialEq)]
struct BatchKey {
    blend: BlendState,
    sampler: SamplerState,
    transform: Matrix,
}

/// Keeps one batch open for as long as the surface and the states stay the same.
pub(super) struct Canvas<'a> {
    device: &'a GraphicsDevice,
    surface: Surface,
    open: Option<(BatchKey, SpriteBatch)>,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(device: &'a GraphicsDevice, surface: Surface) -> Self {
        Self {
            device,
            surface,
            open: None,
        }
    }

    pub(super) fn surface(&self) -> &Surface {
        &self.surface
    }

    /// Goes on with another surface, and returns the earlier one.
    pub(super) fn switch_to(&mut self, surface: Surface) -> SceneResult<Surface> {
        self.flush()?;
        Ok(std::mem::replace(&mut self.surface, surface))
    }

    pub(super) fn set_clip(&mut self, clip: Rectangle) -> SceneResult {
        if clip != self.surface.clip {
            self.flush()?;
            self.surface.clip = clip;
        }
        Ok(())
    }

    /// A batch that draws in the world.
    pub(super) fn world_batch(
        &mut self,
        blend: BlendState,
        sampler: SamplerState,
    ) -> SceneResult<&mut SpriteBatch> {
        self.batch(blend, sampler, self.surface.to_pixels)
    }

    /// A batch that draws in the surface's pixels.
    pub(super) fn pixel_batch(
        &mut self,
        blend: BlendState,
        sampler: SamplerState,
    ) -> SceneResult<&mut SpriteBatch> {
        self.batch(blend, sampler, Matrix::IDENTITY)
    }

    /// Lends the clipped pixels of an intermediate target, with all drawn so far in them.
    pub(super) fn edit<T>(
        &mut self,
        change: impl FnOnce(&mut FilterImage<'_>) -> T,
    ) -> SceneResult<T> {
        self.flush()?;
        let surface = &self.surface;
        let target = surface.target.as_ref().expect("layers have targets");
        Ok(FilterImage::edit(
            target,
            surface.clip,
            surface.to_pixels,
            change,
        ))
    }

    /// Draws what is queued. The game's target stays bound in between, so one that discards its
    /// contents on binding keeps them.
    pub(super) fn flush(&mut self) -> SceneResult {
        let Some((_, batch)) = self.open.take() else {
            return Ok(());
        };
        let device = self.device;
        device.with_render_target(self.surface.target.as_ref(), || {
            device.set_viewport(device.target_bounds());
            device.set_scissor_rectangle(self.surface.clip);
            device.set_scissor_test(true);
            Ok(batch.end()?)
        })
    }

    fn batch(
        &mut self,
        blend: BlendState,
        sampler: SamplerState,
        transform: Matrix,
    ) -> SceneResult<&mut SpriteBatch> {
        let key = BatchKey {
            blend,
            sampler,
            transform,
        };
        if self.open.as_ref().is_none_or(|open| open.0 != key) {
            self.flush()?;
            let options = BatchOptions::new()
                .blend(key.blend)
                .sampler(key.sampler)
                .transform(key.transform);
            self.open = Some((key, SpriteBatch::begin_with(self.device, options)?));
        }
        Ok(&mut self.open.as_mut().expect("it was just opened").1)
    }
}
