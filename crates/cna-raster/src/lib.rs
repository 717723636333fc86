//! Draws batches of quads into a borrowed pixel buffer, exactly and fast.
//!
//! The bytes are the same for every SIMD level and thread count, and on wasm.

mod addressing;
mod band;
mod blend;
mod blit;
mod channels;
pub mod filter;
mod lanes;
mod level;
mod occlusion;
mod outline;
mod plan;
mod present;
mod rasterizer;
mod sink;
mod slanted;
mod surface;
mod threads;
mod upright;

pub use level::SimdLevel;
pub use present::Presenter;
pub use rasterizer::Rasterizer;
pub use surface::Surface;
