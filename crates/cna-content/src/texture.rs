use cna_core::{Color, ImageAlpha, Pixmap, Result};

/// The extensions that a texture's name may leave out, in the order in which they are tried.
pub(crate) const EXTENSIONS: &[&str] = &["xnb", "png", "jpg", "jpeg", "bmp", "gif", "dds"];

/// How a file becomes a texture. By default it is premultiplied, and no colour is keyed out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct TextureOptions {
    raw: bool,
    color_key: Option<Color>,
}

impl TextureOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps the file's bytes as they are. An XNB is never premultiplied: its pipeline did that.
    pub fn raw(self) -> Self {
        Self { raw: true, ..self }
    }

    /// Makes texels of exactly this colour transparent black. XNA's pipeline keys out magenta.
    pub fn color_key(self, color: Color) -> Self {
        Self {
            color_key: Some(color),
            ..self
        }
    }
}

/// Decodes a texture file of any format, which its first bytes give away.
pub(crate) fn decode(bytes: &[u8], options: TextureOptions) -> Result<Pixmap> {
    let (mut pixmap, premultiplied) = match bytes {
        #[cfg(feature = "xnb")]
        [b'X', b'N', b'B', ..] => (crate::xnb::read_texture(bytes)?, true),
        #[cfg(not(feature = "xnb"))]
        [b'X', b'N', b'B', ..] => return crate::format::Format("XNB").needs_feature("xnb"),
        #[cfg(feature = "dds")]
        [b'D', b'D', b'S', b' ', ..] => crate::dds::read(bytes)?,
        #[cfg(not(feature = "dds"))]
        [b'D', b'D', b'S', b' ', ..] => return crate::format::Format("DDS").needs_feature("dds"),
        _ if options == TextureOptions::new() => {
            (Pixmap::decode(bytes, ImageAlpha::Premultiply)?, true)
        }
        _ => (Pixmap::decode(bytes, ImageAlpha::Raw)?, false),
    };
    if let Some(key) = options.color_key {
        for pixel in pixmap.pixels_mut() {
            *pixel = if *pixel == key {
                Color::TRANSPARENT
            } else {
                *pixel
            };
        }
    }
    if !premultiplied && !options.raw {
        pixmap.premultiply();
    }
    Ok(pixmap)
}
