//! Tells font files apart by their first bytes, since their extensions say little.

#[cfg(feature = "bmfont")]
pub(crate) mod bmfont;
pub(crate) mod built_in;
#[cfg(feature = "spritefont")]
pub(crate) mod description;
#[cfg(feature = "ttf")]
pub(crate) mod outline;
#[cfg(all(feature = "system-fonts", not(target_arch = "wasm32")))]
mod system;

use cna_core::{Result, SpriteFont};

use crate::format::Format;
use crate::manager::{Extensions, File};

pub(crate) const EXTENSIONS: Extensions = &[
    "fnt",
    "xnb",
    "spritefont",
    "ttf",
    "otf",
    "ttc",
    "xml",
    "bin",
];
pub(crate) const SCALABLE_EXTENSIONS: Extensions = &["ttf", "otf", "ttc", "spritefont"];
pub(crate) const OUTLINE_EXTENSIONS: Extensions = &["ttf", "otf", "ttc"];

const FONT: Format = Format("font");

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Xnb,
    BmFont,
    Description,
    Outline,
}

impl Kind {
    fn of(bytes: &[u8]) -> Result<Self> {
        let holds = |word: &[u8]| {
            bytes
                .windows(word.len())
                .any(|part| part.eq_ignore_ascii_case(word))
        };
        Ok(match bytes {
            [] => return FONT.fail("the file is empty"),
            [b'X', b'N', b'B', ..] => Self::Xnb,
            [b'B', b'M', b'F', ..] => Self::BmFont,
            [0, 1, 0, 0, ..]
            | [b'O', b'T', b'T', b'O', ..]
            | [b't', b'r', b'u', b'e', ..]
            | [b't', b't', b'c', b'f', ..] => Self::Outline,
            [b'w', b'O', b'F', ..] => {
                return FONT.fail("WOFF is not supported; use the TTF or OTF file");
            }
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                return FONT.fail("the file is UTF-16; save it as UTF-8");
            }
            _ if holds(b"lineHeight") => Self::BmFont,
            _ if holds(b"<XnaContent") => Self::Description,
            _ => {
                return FONT.fail(
                    "it is not an XNB, BMFont, .spritefont, TTF or OTF file, or it is cut short",
                );
            }
        })
    }

    fn feature(self) -> &'static str {
        match self {
            Self::Xnb => "xnb",
            Self::BmFont => "bmfont",
            Self::Description => "spritefont",
            Self::Outline => "ttf",
        }
    }
}

pub(crate) fn load(file: &File<'_>, size: Option<f32>) -> Result<SpriteFont> {
    match Kind::of(&file.bytes)? {
        Kind::Xnb | Kind::BmFont if size.is_some() => {
            FONT.fail("a bitmap font has one size; load it with font() and draw it scaled")
        }
        #[cfg(feature = "xnb")]
        Kind::Xnb => crate::xnb::read_font(&file.bytes),
        #[cfg(feature = "bmfont")]
        Kind::BmFont => bmfont::load(file),
        #[cfg(feature = "spritefont")]
        Kind::Description => description::load(file, size),
        #[cfg(feature = "ttf")]
        Kind::Outline => file
            .content
            .outline_font(file.path)
            .map_err(without_file_name)?
            .at(size.unwrap_or(16.0)),
        #[allow(unreachable_patterns, reason = "every feature may be on")]
        kind => FONT.needs_feature(kind.feature()),
    }
}

/// All sizes share the cached file. Its name is put on the error again on the way out.
#[cfg(feature = "ttf")]
fn without_file_name(error: cna_core::Error) -> cna_core::Error {
    match error {
        cna_core::Error::File { cause, .. } => *cause,
        other => other,
    }
}
