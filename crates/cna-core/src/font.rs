use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{Error, Rectangle, Result, Texture2D, Vector2};

/// One character's picture and metrics, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Glyph {
    /// The character that it stands for.
    pub character: char,
    /// The page that holds its picture.
    pub page: u32,
    /// Its picture on that page; empty if it has none.
    pub bounds: Rectangle,
    /// From the pen to the picture's top-left corner (the corner of XNA's cropping rectangle).
    pub offset: Vector2,
    /// The height that it measures, if that is more than the line spacing.
    pub height: f32,
    /// The room before it. At the start of a line a negative one counts as zero.
    pub left_bearing: f32,
    /// How far it moves the pen, without the bearings.
    pub width: f32,
    /// The room after it.
    pub right_bearing: f32,
}

/// Glyphs and the spacing to set them with. Clones share the glyphs and have their own spacing.
#[derive(Clone, Debug)]
pub struct SpriteFont {
    table: Arc<GlyphTable>,
    line_spacing: f32,
    spacing: f32,
    default_character: Option<char>,
}

#[derive(Debug)]
struct GlyphTable {
    pages: Vec<Texture2D>,
    ascii: [Option<Glyph>; 128],
    others: FxHashMap<char, Glyph>,
}

impl SpriteFont {
    /// A font from its pages and glyphs. Of two glyphs for one character the later counts.
    ///
    /// # Errors
    /// If a glyph names a page that is not there.
    pub fn new(
        pages: Vec<Texture2D>,
        glyphs: impl IntoIterator<Item = Glyph>,
        line_spacing: f32,
    ) -> Result<Self> {
        let mut table = GlyphTable {
            pages,
            ascii: [None; 128],
            others: FxHashMap::default(),
        };
        for glyph in glyphs {
            let Glyph {
                character, page, ..
            } = glyph;
            if page as usize >= table.pages.len() {
                return Err(Error::MissingFontPage {
                    character,
                    page,
                    pages: table.pages.len(),
                });
            }
            match table.ascii.get_mut(character as usize) {
                Some(slot) => *slot = Some(glyph),
                None => _ = table.others.insert(character, glyph),
            }
        }
        Ok(Self {
            table: Arc::new(table),
            line_spacing,
            spacing: 0.0,
            default_character: None,
        })
    }

    /// The textures that hold the glyphs.
    pub fn pages(&self) -> &[Texture2D] {
        &self.table.pages
    }

    /// The glyph for a character, if the font has one.
    #[inline]
    pub fn glyph(&self, character: char) -> Option<&Glyph> {
        match self.table.ascii.get(character as usize) {
            Some(slot) => slot.as_ref(),
            None => self.table.others.get(&character),
        }
    }

    /// The distance from one line to the next.
    pub fn line_spacing(&self) -> f32 {
        self.line_spacing
    }

    /// Sets the distance from one line to the next.
    pub fn set_line_spacing(&mut self, line_spacing: f32) {
        self.line_spacing = line_spacing;
    }

    /// The extra room between two characters.
    pub fn spacing(&self) -> f32 {
        self.spacing
    }

    /// Sets the extra room between two characters.
    pub fn set_spacing(&mut self, spacing: f32) {
        self.spacing = spacing;
    }

    /// What stands in for characters that the font lacks.
    pub fn default_character(&self) -> Option<char> {
        self.default_character
    }

    /// Sets what stands in for characters that the font lacks.
    ///
    /// # Errors
    /// If the font lacks that character too.
    pub fn set_default_character(&mut self, character: Option<char>) -> Result<()> {
        if let Some(missing) = character.filter(|&character| self.glyph(character).is_none()) {
            return Err(Error::MissingGlyph(missing));
        }
        self.default_character = character;
        Ok(())
    }

    #[inline]
    pub(crate) fn glyph_or_default(&self, character: char) -> Result<&Glyph> {
        match self
            .glyph(character)
            .or_else(|| self.glyph(self.default_character?))
        {
            Some(glyph) => Ok(glyph),
            None => Err(Error::MissingGlyph(character)),
        }
    }
}
