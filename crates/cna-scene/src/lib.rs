//! A small retained layer over `SpriteBatch`: nodes, masks, filters, bitmap caches and passes.
//!
//! It draws only through the public API of `cna-core`, so it works on every renderer and mixes with
//! plain batches in one frame.
//!
//! ```
//! use cna_scene::{BlurFilter, Compositor, Container, Graphics, Path};
//! use cna_software::{Color, GraphicsDevice, RectangleF, SoftwareRenderer};
//!
//! let glow = Graphics::new();
//! glow.fill(&Path::circle((32.0, 32.0), 20.0), Color::GOLD)?;
//! glow.add_filter(BlurFilter::new(6.0))?;
//!
//! let stage = Container::new();
//! stage.add_child(&glow)?;
//! stage.set_mask(RectangleF::new(0.0, 0.0, 64.0, 32.0))?;
//!
//! let device = GraphicsDevice::new(SoftwareRenderer::new(), 64, 64)?;
//! Compositor::new(&device).draw(&stage)?;
//! # Ok::<(), cna_scene::SceneError>(())
//! ```

#![forbid(unsafe_code)]

mod bounds;
mod compositor;
mod error;
mod filter;
mod filter_image;
mod mask;
mod node;
mod paint;
mod pass;
mod path;
mod shape;
mod view;

pub use cna_raster::filter::BlurQuality;
pub use compositor::{Compositor, SceneStats};
pub use error::{SceneError, SceneResult};
pub use filter::{BlurFilter, ColorFilter, Filter};
pub use filter_image::FilterImage;
pub use mask::Mask;
pub use node::{Container, Graphics, MAX_NESTING, Node, Sprite, Text};
pub use pass::{CallbackRenderPass, RenderPass, RenderTargetPass};
pub use path::{FillRule, LineCap, LineJoin, Path, Stroke};
pub use view::View;
