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
// The formats share helpers, and a build with only some of them leaves a few unused.
#![cfg_attr(
    not(all(
        feature = "xnb",
        feature = "dds",
        feature = "bmfont",
        feature = "spritefont",
        feature = "sheet"
    )),
    allow(dead_code)
)]

#[cfg(feature = "dds")]
mod dds;
mod font;
mod format;
mod manager;
mod name;
mod preload;
mod reader;
mod sheet;
mod source;
#[cfg(any(feature = "xnb", feature = "dds"))]
mod surface;
mod texture;
#[cfg(feature = "xnb")]
mod xnb;

pub use font::built_in::{built_in_font, built_in_font_scaled};
#[cfg(feature = "ttf")]
pub use font::outline::OutlineFont;
pub use manager::ContentManager;
pub use preload::Progress;
pub use sheet::{Animation, SpriteSheet};
pub use texture::TextureOptions;
