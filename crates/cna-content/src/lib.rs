//! Loads textures, fonts, sprite sheets and plain files for cna, with no build step.
//!
//! ```no_run
//! # use cna_content::ContentManager;
//! let content = ContentManager::new("Content");
//! let hero = content.texture("Textures/Hero")?;
//! let font = content.font("Fonts/Menu")?;
//! # Ok::<(), cna_core::Error>(())
//! ```

#![forbid(unsafe_code)]

#[cfg(feature = "dds")]
mod dds;
mod font;
mod format;
mod manager;
mod name;
#[cfg(any(feature = "xnb", feature = "dds"))]
mod reader;
mod source;
#[cfg(any(feature = "xnb", feature = "dds"))]
mod surface;
mod texture;
#[cfg(feature = "xnb")]
mod xnb;

pub use manager::ContentManager;
pub use source::Progress;
pub use texture::TextureOptions;
