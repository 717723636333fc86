use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::glyph_cache::GlyphCache;
use crate::{Error, GlyphSource, Rectangle, Result, Texture2D, Vector2};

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
    pub(crate) glyphs: Glyphs,
    pub(crate) kerning_pairs: Option<Arc<KerningPairs>>,
    kerning_enabled: bool,
    line_spacing: f32,
    spacing: f32,
    default_character: Option<char>,
}

#[derive(Clone, Debug)]
pub(crate) enum Glyphs {
    Fixed(Arc<GlyphTable>),
    OnDemand(Arc<Mutex<GlyphCache>>),
}

pub(crate) type KerningPairs = FxHashMap<(char, char), f32>;

#[derive(Debug)]
pub(crate) struct GlyphTable {
    pub(crate) pages: Vec<Texture2D>,
    ascii: [Option<Glyph>; 128],
    others: FxHashMap<char, Glyph>,
}

impl GlyphTable {
    pub(crate) fn new(pages: Vec<Texture2D>) -> Self {
        Self {
            pages,
            ascii: [None; 128],
            others: FxHashMap::default(),
        }
    }

    #[inline]
    pub(crate) fn get(&self, character: char) -> Option<&Glyph> {
        match self.ascii.get(character as usize) {
            Some(slot) => slot.as_ref(),
            None => self.others.get(&character),
        }
    }

    pub(crate) fn insert(&mut self, glyph: Glyph) {
        match self.ascii.get_mut(glyph.character as usize) {
            Some(slot) => *slot = Some(glyph),
            None => _ = self.others.insert(glyph.character, glyph),
        }
    }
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
        let mut table = GlyphTable::new(pages);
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
            table.insert(glyph);
        }
        Ok(Self::with_glyphs(
            Glyphs::Fixed(Arc::new(table)),
            line_spacing,
        ))
    }

    /// A font that asks `source` for each glyph when it is first needed.
    ///
    /// Its atlas grows a page at a time, also in the middle of a batch. Past
    /// [`ATLAS_LIMIT`](Self::ATLAS_LIMIT) it starts afresh; text already drawn keeps its pages.
    pub fn on_demand(source: impl GlyphSource, line_spacing: f32) -> Self {
        let cache = GlyphCache::new(Box::new(source));
        Self::with_glyphs(Glyphs::OnDemand(Arc::new(Mutex::new(cache))), line_spacing)
    }

    /// The most bytes that the atlas of an on-demand font takes, unless one glyph needs more.
    pub const ATLAS_LIMIT: usize = 32 << 20;

    fn with_glyphs(glyphs: Glyphs, line_spacing: f32) -> Self {
        Self {
            glyphs,
            kerning_pairs: None,
            kerning_enabled: true,
            line_spacing,
            spacing: 0.0,
            default_character: None,
        }
    }

    /// Gives the font these kerning pairs and no others: a left character, a right one, and the
    /// pixels to add between them.
    #[must_use]
    pub fn with_kerning_pairs(self, pairs: impl IntoIterator<Item = (char, char, f32)>) -> Self {
        let pairs = pairs
            .into_iter()
            .map(|(left, right, amount)| ((left, right), amount));
        Self {
            kerning_pairs: Some(Arc::new(pairs.collect())),
            ..self
        }
    }

    /// The textures that hold the glyphs. An on-demand font keeps its own, and gives none.
    pub fn pages(&self) -> &[Texture2D] {
        self.fixed_table().map_or(&[], |table| &table.pages)
    }

    /// The glyph for a character on one of the [`pages`](Self::pages), if there is one.
    #[inline]
    pub fn glyph(&self, character: char) -> Option<&Glyph> {
        self.fixed_table()?.get(character)
    }

    /// Every glyph on the [`pages`](Self::pages), in no set order.
    pub fn glyphs(&self) -> impl Iterator<Item = &Glyph> {
        self.fixed_table()
            .into_iter()
            .flat_map(|table| table.ascii.iter().flatten().chain(table.others.values()))
    }

    /// Whether the font can draw a character without its default character.
    pub fn contains(&self, character: char) -> bool {
        self.find_glyph(character).is_some()
    }

    /// The glyph for a character in any kind of font, with its page if it has a picture. It is for
    /// games that place each glyph themselves.
    pub fn find_glyph(&self, character: char) -> Option<(Glyph, Option<Texture2D>)> {
        let look_in = |table: &GlyphTable| {
            let glyph = *table.get(character)?;
            let page = (!glyph.bounds.is_empty()).then(|| table.pages[glyph.page as usize].clone());
            Some((glyph, page))
        };
        match &self.glyphs {
            Glyphs::Fixed(table) => look_in(table),
            Glyphs::OnDemand(cache) => {
                let mut cache = lock(cache);
                cache.fetch(character).ok()?;
                look_in(&cache.table)
            }
        }
    }

    /// The pixels that kerning adds between two characters; 0 while it is turned off.
    pub fn kerning(&self, left: char, right: char) -> f32 {
        match (&self.kerning_pairs, &self.glyphs) {
            _ if !self.kerning_enabled => 0.0,
            (Some(pairs), _) => pairs.get(&(left, right)).copied().unwrap_or(0.0),
            (None, Glyphs::OnDemand(cache)) => lock(cache).kerning(left, right),
            (None, Glyphs::Fixed(_)) => 0.0,
        }
    }

    /// The bytes that the font's textures take now.
    pub fn atlas_bytes(&self) -> usize {
        match &self.glyphs {
            Glyphs::Fixed(table) => texture_bytes(&table.pages),
            Glyphs::OnDemand(cache) => texture_bytes(&lock(cache).table.pages),
        }
    }

    /// Whether kerning pairs move characters closer or apart.
    pub fn kerning_enabled(&self) -> bool {
        self.kerning_enabled
    }

    /// Turns kerning pairs on, as they are at first, or off. Bearings always apply.
    pub fn set_kerning_enabled(&mut self, enabled: bool) {
        self.kerning_enabled = enabled;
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
        if let Some(missing) = character.filter(|&character| !self.contains(character)) {
            return Err(Error::MissingGlyph(missing));
        }
        self.default_character = character;
        Ok(())
    }

    #[inline]
    fn fixed_table(&self) -> Option<&GlyphTable> {
        match &self.glyphs {
            Glyphs::Fixed(table) => Some(table),
            Glyphs::OnDemand(_) => None,
        }
    }
}

pub(crate) fn lock(cache: &Mutex<GlyphCache>) -> MutexGuard<'_, GlyphCache> {
    // A glyph enters the cache whole or not at all, so a source that panicked spoils nothing.
    cache.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn texture_bytes(textures: &[Texture2D]) -> usize {
    textures
        .iter()
        .map(|texture| texture.width() as usize * texture.height() as usize * 4)
        .sum()
}
