//! The contract between the device and a renderer. Games do not need this module.

mod batch;
mod placement;

use std::any::Any;

pub use batch::{Batch, Filter, Quad};
pub use glam::{DAffine2, DVec2};
pub use placement::Placement;

pub use crate::texture::{TextureId, TextureSnapshot, WeakTexture};
use crate::{Color, Pixmap, Result};

/// How many bytes a renderer's derived caches may hold, unless the device sets another limit.
pub const DEFAULT_CACHE_LIMIT: usize = 64 << 20;

/// Shows batches of quads. The device has already checked every argument.
pub trait Renderer: Any {
    /// What this renderer is and can do.
    fn capabilities(&self) -> Capabilities;

    /// Replaces the back buffer with a transparent one. The device calls this before all else.
    fn resize(&mut self, width: u32, height: u32) -> Result<()>;

    /// Sets every pixel of the back buffer. The device clears render targets itself.
    fn clear(&mut self, color: Color) -> Result<()>;

    /// Draws the quads in order, and returns how many of them its engine left to `cna-raster`.
    fn draw(&mut self, target: Target<'_>, batch: &Batch<'_>) -> Result<usize>;

    /// Lends the back buffer, with every draw so far in it.
    fn read(&mut self) -> Result<&Pixmap>;

    /// Ends the frame: finishes pending work and sweeps caches. The back buffer keeps its pixels.
    fn present(&mut self) -> Result<()>;

    /// The bytes held in caches derived from textures.
    fn cache_bytes(&self) -> usize {
        0
    }

    /// Bounds [`cache_bytes`](Self::cache_bytes), apart from what the current frame uses.
    fn set_cache_limit(&mut self, _bytes: usize) {}
}

/// Where a batch is drawn.
#[derive(Debug)]
pub enum Target<'a> {
    /// The renderer's own surface.
    BackBuffer,
    /// A render target's pixels. No texture of the batch shares this memory.
    Texture(&'a mut Pixmap),
}

/// What a renderer is and can do. Every renderer draws every blend and sampler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capabilities {
    /// `software`, `htmldom`, `canvas`, `blend2d` or `skia`.
    pub name: &'static str,
    /// Whether a batch may have an [`Effect`](crate::Effect).
    pub effects: bool,
    /// The longest side of a texture, render target or back buffer.
    pub max_texture_size: u32,
}

impl Capabilities {
    /// The capabilities that every renderer has.
    pub const fn new(name: &'static str) -> Self {
        Self {
            name,
            effects: false,
            max_texture_size: crate::MAX_TEXTURE_SIZE,
        }
    }

    /// Adds effects.
    #[must_use]
    pub const fn with_effects(self) -> Self {
        Self {
            effects: true,
            ..self
        }
    }
}
