//! Glyphs that are made when they are first needed, and the atlas that holds them.

use std::fmt;

use rustc_hash::FxHashSet;

use crate::font::{GlyphTable, KerningPairs, texture_bytes};
use crate::{Glyph, Pixmap, Rectangle, Result, SpriteFont, Texture2D};

/// Makes the glyphs of a [`SpriteFont::on_demand`] font, which remembers the answers.
pub trait GlyphSource: Send + 'static {
    /// The glyph for a character, or `None` if the source has none.
    fn glyph(&mut self, character: char) -> Result<Option<GlyphImage>>;

    /// The pixels to add between two characters.
    fn kerning(&mut self, _left: char, _right: char) -> f32 {
        0.0
    }
}

/// A glyph that has no place in an atlas yet.
#[derive(Clone, Debug)]
pub struct GlyphImage {
    /// Its metrics. The font fills in `character`, `page` and `bounds`.
    pub glyph: Glyph,
    /// Its premultiplied picture, or `None` for a space.
    pub picture: Option<Pixmap>,
}

/// Pages start small and stay modest, because a browser takes in a whole page anew when it changes.
const FIRST_PAGE_SIDE: u32 = 256;
const LARGEST_PAGE_SIDE: u32 = 1024;
/// Transparent texels round each glyph keep its neighbours out of the filter.
const GAP: i32 = 1;
/// How many missing characters or kerning pairs are remembered.
const MOST_ANSWERS: usize = 1 << 17;

pub(crate) struct GlyphCache {
    source: Box<dyn GlyphSource>,
    pub(crate) table: GlyphTable,
    missing: FxHashSet<char>,
    /// By left and right character, NaN until it is known. Hashing would double the cost of a glyph.
    ascii_kerning: Vec<f32>,
    kerning: KerningPairs,
    /// The room left on each shelf of the last page, from the top down.
    shelves: Vec<Rectangle>,
}

impl GlyphCache {
    pub(crate) fn new(source: Box<dyn GlyphSource>) -> Self {
        Self {
            source,
            table: GlyphTable::new(Vec::new()),
            missing: FxHashSet::default(),
            ascii_kerning: vec![f32::NAN; 128 * 128],
            kerning: KerningPairs::default(),
            shelves: Vec::new(),
        }
    }

    /// The glyph for a character. Its page number holds until the next call.
    #[inline]
    pub(crate) fn fetch(&mut self, character: char) -> Result<Option<&Glyph>> {
        if self.table.get(character).is_none() {
            self.make(character)?;
        }
        Ok(self.table.get(character))
    }

    #[inline]
    pub(crate) fn kerning(&mut self, left: char, right: char) -> f32 {
        if !(left.is_ascii() && right.is_ascii()) {
            return self.wide_kerning(left, right);
        }
        let amount = &mut self.ascii_kerning[left as usize * 128 + right as usize];
        if amount.is_nan() {
            *amount = self.source.kerning(left, right);
        }
        *amount
    }

    fn wide_kerning(&mut self, left: char, right: char) -> f32 {
        if self.kerning.len() > MOST_ANSWERS {
            self.kerning.clear();
        }
        *self
            .kerning
            .entry((left, right))
            .or_insert_with(|| self.source.kerning(left, right))
    }

    #[cold]
    fn make(&mut self, character: char) -> Result<()> {
        if self.missing.contains(&character) {
            return Ok(());
        }
        let Some(GlyphImage { glyph, picture }) = self.source.glyph(character)? else {
            if self.missing.len() > MOST_ANSWERS {
                self.missing.clear();
            }
            self.missing.insert(character);
            return Ok(());
        };
        let (page, bounds) = match picture {
            Some(picture) => self.store(&picture)?,
            None => (0, Rectangle::EMPTY),
        };
        self.table.insert(Glyph {
            character,
            page,
            bounds,
            ..glyph
        });
        Ok(())
    }

    fn store(&mut self, picture: &Pixmap) -> Result<(u32, Rectangle)> {
        let Rectangle { width, height, .. } = picture.bounds();
        loop {
            if let Some(bounds) = self.find_room(width, height) {
                let page = self.table.pages.len() - 1;
                self.table.pages[page].set_data(Some(bounds), picture.pixels())?;
                return Ok((page as u32, bounds));
            }
            self.add_page(width, height)?;
        }
    }

    fn find_room(&mut self, width: i32, height: i32) -> Option<Rectangle> {
        let page = self.table.pages.last()?.bounds().inflate(-GAP, -GAP);
        let top = self
            .shelves
            .last()
            .map_or(page.y, |shelf| shelf.bottom() + GAP);
        let unused = Rectangle::new(page.x, top, page.width, height);
        let can_open = unused.bottom() <= page.bottom() && width <= page.width;
        let tallest = if can_open {
            height + height / 2 + 2
        } else {
            i32::MAX
        };
        let fits =
            |shelf: &Rectangle| shelf.width >= width && (height..=tallest).contains(&shelf.height);
        let index = match self.shelves.iter().position(fits) {
            Some(index) => index,
            None if can_open => {
                self.shelves.push(unused);
                self.shelves.len() - 1
            }
            None => return None,
        };
        let shelf = &mut self.shelves[index];
        let bounds = Rectangle {
            width,
            height,
            ..*shelf
        };
        shelf.x += width + GAP;
        shelf.width -= width + GAP;
        Some(bounds)
    }

    /// Adds a page with room for a glyph of this size.
    fn add_page(&mut self, width: i32, height: i32) -> Result<()> {
        let pages = &self.table.pages;
        let side = pages
            .last()
            .map_or(FIRST_PAGE_SIDE, |page| page.width() * 2)
            .max(4 * width.max(height) as u32)
            .min(LARGEST_PAGE_SIDE);
        let [width, height] = [width, height].map(|length| side.max((length + 2 * GAP) as u32));
        let page = Texture2D::new(width, height)?;
        if texture_bytes(pages) + texture_bytes(std::slice::from_ref(&page))
            > SpriteFont::ATLAS_LIMIT
        {
            self.table = GlyphTable::new(Vec::new());
        }
        self.table.pages.push(page);
        self.shelves.clear();
        Ok(())
    }
}

impl fmt::Debug for GlyphCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GlyphCache")
            .field("pages", &self.table.pages)
            .finish_non_exhaustive()
    }
}
