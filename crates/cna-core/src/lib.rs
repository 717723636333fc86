//! XNA 4.0's 2D graphics model, shared by every cna renderer.
//!
//! A game draws [`Texture2D`]s and [`SpriteFont`]s with a [`SpriteBatch`] on a [`GraphicsDevice`].
//! The device hands checked batches of quads to a [`Renderer`](render::Renderer), which lives in a
//! crate of its own. Each renderer crate re-exports this one.

#![forbid(unsafe_code)]

mod blend;
mod camera;
mod circle;
mod color;
mod device;
mod draw_params;
mod effect;
mod error;
mod font;
mod glyph_cache;
#[cfg(feature = "decode")]
mod image_file;
mod matrix;
mod named_colors;
mod nine_slice;
mod pixmap;
mod presentation;
mod queue;
mod rectangle;
pub mod render;
mod sampler;
mod shapes;
mod sort;
mod sprite_batch;
mod sprite_frame;
mod target;
mod text;
mod text_layout;
mod texture;
mod typesetter;

pub use blend::{Blend, BlendEquation, BlendFunction, BlendState, ColorWriteChannels};
pub use camera::Camera2D;
pub use color::Color;
pub use device::{GraphicsDevice, Stats};
pub use draw_params::{DrawParams, SpriteEffects};
pub use effect::{Effect, Uniform};
pub use error::{Error, Result};
pub use font::{Glyph, SpriteFont};
pub use glyph_cache::{GlyphImage, GlyphSource};
#[cfg(feature = "decode")]
pub use image_file::ImageAlpha;
pub use matrix::Matrix;
pub use nine_slice::NineSlice;
pub use pixmap::{MAX_TEXTURE_SIZE, Pixmap};
pub use presentation::{Presentation, PresentationMode};
pub use rectangle::{Rectangle, RectangleF};
pub use render::Capabilities;
pub use sampler::{SamplerState, TextureAddressMode, TextureFilter};
pub use shapes::ShapeParams;
pub use sort::SpriteSortMode;
pub use sprite_batch::{BatchOptions, SpriteBatch};
pub use sprite_frame::SpriteFrame;
pub use target::{RenderTarget2D, RenderTargetUsage};
pub use text_layout::{TextAlign, TextLayout};
pub use texture::Texture2D;

/// A point, size or direction in pixels: x to the right, y down.
pub type Vector2 = glam::Vec2;
pub use glam::vec2;
