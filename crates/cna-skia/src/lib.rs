//! A cna renderer that draws with [Skia](https://skia.org) on the CPU, and runs SkSL [`Effect`]s.
//!
//! Skia draws every sprite, under every blend and sampler, straight into the device's pixels. This
//! crate re-exports `cna-core`, so it is all that a program needs:
//!
//! ```
//! use cna_skia::{Color, GraphicsDevice, SkiaRenderer, SpriteBatch, Texture2D, vec2};
//!
//! let device = GraphicsDevice::new(SkiaRenderer::new(), 64, 64)?;
//! let dot = Texture2D::from_colors(1, 1, [Color::RED])?;
//! let mut batch = SpriteBatch::begin(&device);
//! batch.draw(&dot, vec2(3.0, 4.0));
//! batch.end()?;
//! assert_eq!(device.read_back_buffer()?.pixel(3, 4), Some(Color::RED));
//! # Ok::<(), cna_skia::Error>(())
//! ```

mod additive;
mod atlas;
mod blend;
mod coverage;
mod effects;
mod painter;
mod pixels;
mod renderer;
mod shaded;
mod sprite;

pub use cna_core::*;
#[cfg(feature = "host")]
pub use cna_game::*;
pub use renderer::SkiaRenderer;

#[cfg(feature = "host")]
cna_game::define_run!(cna_desktop::run, SkiaRenderer::new());

const NAME: &str = "skia";

/// Skia reports a failure by returning nothing.
fn made<T>(object: Option<T>, what: &str) -> Result<T> {
    object.ok_or_else(|| Error::Renderer {
        renderer: NAME,
        message: format!("could not make {what}"),
    })
}
