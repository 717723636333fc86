//! Tells font files apart.

use cna_core::{Result, SpriteFont};

use crate::format::Format;
use crate::manager::File;

/// The extensions that a font's name may leave out, in the order in which they are tried.
pub(crate) const EXTENSIONS: &[&str] = &[
    "xnb",
    "fnt",
    "spritefont",
    "xml",
    "bin",
    "ttf",
    "otf",
    "ttc",
];

pub(crate) fn load(file: &File<'_>, _size: Option<f32>) -> Result<SpriteFont> {
    match &file.bytes[..] {
        #[cfg(feature = "xnb")]
        [b'X', b'N', b'B', ..] => crate::xnb::read_font(&file.bytes),
        _ => Format("font").needs_feature("xnb"),
    }
}
