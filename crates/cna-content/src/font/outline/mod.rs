//! TrueType and OpenType fonts. skrifa reads their tables, and swash makes the pictures.

mod kerning;
mod rasterizer;

use std::fmt;

use cna_core::{Error, Result, SpriteFont};
use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size};
use skrifa::raw::TableProvider;
use swash::{CacheKey, FontRef};

use crate::format::Format;
use crate::reader::Reader;
use crate::source::Bytes;
use rasterizer::Rasterizer;
pub(super) use rasterizer::Style;

const TTF: Format = Format("outline font");

/// A TTF or OTF font that has no size yet, and the fonts that fill its gaps. Clones share the files.
///
/// ```no_run
/// # let content = cna_content::ContentManager::new("Content");
/// let latin = content.outline_font("Roboto")?;
/// let font = latin.with_fallback(&content.outline_font("NotoSansJP")?).at(24.0)?;
/// # Ok::<(), cna_core::Error>(())
/// ```
#[derive(Clone)]
pub struct OutlineFont {
    /// In order of preference, and never empty.
    faces: Vec<Face>,
}

#[derive(Clone)]
struct Face {
    bytes: Bytes,
    /// Which font of a collection it is, and where that starts.
    index: u32,
    offset: u32,
    key: CacheKey,
}

impl Face {
    fn tables(&self) -> Result<skrifa::FontRef<'_>> {
        skrifa::FontRef::from_index(&self.bytes, self.index).map_err(|error| TTF.error(error))
    }

    fn font(&self) -> FontRef<'_> {
        FontRef {
            data: &self.bytes,
            offset: self.offset,
            key: self.key,
        }
    }
}

impl OutlineFont {
    /// The largest size, in pixels to the em.
    pub const MAX_SIZE: f32 = 2048.0;

    /// Reads a TTF or OTF file, or the first font of a collection.
    ///
    /// # Errors
    /// If the file is not such a font, or is cut short.
    pub fn from_bytes(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self> {
        Self::parse(Bytes::new(bytes), 0)
    }

    pub(crate) fn parse(bytes: Bytes, index: u32) -> Result<Self> {
        let Some(FontRef { offset, key, .. }) = FontRef::from_index(&bytes, index as usize) else {
            return TTF.fail("it is not a TTF or OTF file");
        };
        check_tables(&bytes, offset as usize)?;
        let face = Face {
            bytes,
            index,
            offset,
            key,
        };
        let tables = face.tables()?;
        let em = tables.head().map_or(0, |head| head.units_per_em());
        let advances = tables.hhea().map_or(0, |hhea| hhea.number_of_h_metrics());
        if em < 16 || advances == 0 {
            return TTF.fail(format!(
                "its header is damaged: it gives an em of {em} units, and {advances} advances"
            ));
        }
        Ok(Self { faces: vec![face] })
    }

    /// Takes the characters that this font lacks from `fallback`. The line spacing stays.
    #[must_use]
    pub fn with_fallback(mut self, fallback: &Self) -> Self {
        self.faces.extend_from_slice(&fallback.faces);
        self
    }

    /// A font with an em of `size` pixels, whose glyphs are rasterised as they are needed. It draws a
    /// placeholder for a character that no face has. Each call starts a new atlas, so keep the font.
    ///
    /// # Errors
    /// If the size is not above 0 and at most [`MAX_SIZE`](Self::MAX_SIZE), or the font is damaged.
    pub fn at(&self, size: f32) -> Result<SpriteFont> {
        let mut font = self.styled(size, Style::default())?;
        font.set_default_character(Some(char::REPLACEMENT_CHARACTER))?;
        Ok(font)
    }

    pub(super) fn styled(&self, size: f32, style: Style) -> Result<SpriteFont> {
        if !(size > 0.0 && size <= Self::MAX_SIZE) {
            return Err(Error::InvalidFontSize {
                size,
                max: Self::MAX_SIZE,
            });
        }
        let metrics = self.faces[0]
            .tables()?
            .metrics(Size::new(size), LocationRef::default());
        let line_spacing = (metrics.ascent + metrics.descent.abs() + metrics.leading)
            .round()
            .max(1.0);
        let baseline = (metrics.ascent + metrics.leading / 2.0).round();
        Ok(SpriteFont::on_demand(
            Rasterizer::new(self.faces.clone(), size, baseline, style)?,
            line_spacing,
        ))
    }
}

impl fmt::Debug for OutlineFont {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "OutlineFont({} faces)", self.faces.len())
    }
}

/// Both libraries take a missing table for an empty one, so a file that is cut short would draw blanks.
fn check_tables(bytes: &[u8], directory: usize) -> Result<()> {
    let mut reader = Reader::new(TTF, bytes);
    reader.take(directory)?;
    let [_, _, _, _, high, low, ..] = reader.array::<12>()?;
    let mut missing = vec![*b"head", *b"hhea", *b"hmtx", *b"maxp", *b"cmap"];
    for _ in 0..u16::from_be_bytes([high, low]) {
        let (tag, _checksum) = (reader.array::<4>()?, reader.u32()?);
        let start = u64::from(u32::from_be_bytes(reader.array()?));
        let end = start + u64::from(u32::from_be_bytes(reader.array()?));
        if end > bytes.len() as u64 {
            return TTF.fail(format!(
                "the file is cut short: its `{}` table ends at {end}, past its {} bytes",
                tag.escape_ascii(),
                bytes.len()
            ));
        }
        missing.retain(|needed| *needed != tag);
    }
    missing.first().map_or(Ok(()), |tag| {
        TTF.fail(format!("it has no `{}` table", tag.escape_ascii()))
    })
}
