//! cna's default renderer: pure Rust, SIMD, and the same bytes on every CPU and on wasm.
//!
//! ```
//! use cna_software::*;
//!
//! let device = GraphicsDevice::new(SoftwareRenderer::new(), 320, 180)?;
//! let dot = Texture2D::from_colors(1, 1, [Color::WHITE])?;
//!
//! device.clear(Color::CORNFLOWER_BLUE)?;
//! let mut batch = SpriteBatch::begin(&device);
//! batch.draw(&dot, DrawParams::at((40.0, 30.0)).scale(64.0).color(Color::GOLD));
//! batch.end()?;
//!
//! assert_eq!(device.read_back_buffer()?.pixel(50, 50), Some(Color::GOLD));
//! # Ok::<(), Error>(())
//! ```

#![forbid(unsafe_code)]

mod renderer;

pub use cna_core::*;
#[cfg(feature = "host")]
pub use cna_game::*;
pub use cna_raster::{Rasterizer, SimdLevel};
#[cfg(all(feature = "host", target_family = "wasm"))]
pub use cna_web as web;
pub use renderer::SoftwareRenderer;

#[cfg(all(feature = "host", not(target_family = "wasm")))]
cna_game::define_run!(cna_desktop::run, SoftwareRenderer::new());
#[cfg(all(feature = "host", target_family = "wasm"))]
cna_game::define_run!(
    cna_web::run,
    cna_web::PixelCanvas::new(SoftwareRenderer::new())?
);
