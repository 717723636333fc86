//! Text layout, which measuring and drawing share.

use std::sync::MutexGuard;

use crate::font::{GlyphTable, Glyphs, KerningPairs, lock};
use crate::glyph_cache::GlyphCache;
use crate::{Error, Glyph, Result, SpriteFont, TextAlign, TextLayout, Texture2D, Vector2, vec2};

/// Takes each glyph that has a picture, with its page and its top-left corner.
pub(crate) trait Place: FnMut(&Glyph, &Texture2D, Vector2) {}

impl<F: FnMut(&Glyph, &Texture2D, Vector2)> Place for F {}

impl SpriteFont {
    /// Sets text as XNA does, and returns its measured size.
    #[inline]
    pub(crate) fn set_plain(&self, text: &str, place: impl Place) -> Result<Vector2> {
        match &self.glyphs {
            Glyphs::Fixed(table) => Typesetter::new(self, &**table).plain(text, place),
            Glyphs::OnDemand(cache) => Typesetter::new(self, lock(cache)).plain(text, place),
        }
    }

    /// Sets text in a layout, and returns its measured size.
    pub(crate) fn set_block(
        &self,
        text: &str,
        layout: TextLayout,
        place: impl Place,
    ) -> Result<Vector2> {
        match &self.glyphs {
            Glyphs::Fixed(table) => Typesetter::new(self, &**table).block(text, layout, place),
            Glyphs::OnDemand(cache) => {
                Typesetter::new(self, lock(cache)).block(text, layout, place)
            }
        }
    }
}

/// What layout needs of either kind of font. Each gets a loop of its own.
trait GlyphStore {
    fn find(&mut self, character: char) -> Result<Option<Glyph>>;
    fn page(&self, glyph: &Glyph) -> &Texture2D;
    fn kerning(&mut self, left: char, right: char) -> Option<f32>;
}

impl GlyphStore for &GlyphTable {
    #[inline(always)]
    fn find(&mut self, character: char) -> Result<Option<Glyph>> {
        Ok(self.get(character).copied())
    }

    #[inline(always)]
    fn page(&self, glyph: &Glyph) -> &Texture2D {
        &self.pages[glyph.page as usize]
    }

    #[inline(always)]
    fn kerning(&mut self, _: char, _: char) -> Option<f32> {
        None
    }
}

impl GlyphStore for MutexGuard<'_, GlyphCache> {
    #[inline(always)]
    fn find(&mut self, character: char) -> Result<Option<Glyph>> {
        Ok(self.fetch(character)?.copied())
    }

    #[inline(always)]
    fn page(&self, glyph: &Glyph) -> &Texture2D {
        &self.table.pages[glyph.page as usize]
    }

    #[inline(always)]
    fn kerning(&mut self, left: char, right: char) -> Option<f32> {
        Some(GlyphCache::kerning(self, left, right))
    }
}

/// How far one line has come.
#[derive(Clone, Copy, Default)]
struct Pen {
    x: f32,
    /// The measured width so far.
    width: f32,
    /// The tallest glyph so far.
    height: f32,
    previous: Option<char>,
}

struct Typesetter<'a, G> {
    glyphs: G,
    kerning_pairs: Option<&'a KerningPairs>,
    kerns: bool,
    spacing: f32,
    line_spacing: f32,
    default_character: Option<char>,
}

impl<'a, G: GlyphStore> Typesetter<'a, G> {
    #[inline(always)]
    fn new(font: &'a SpriteFont, glyphs: G) -> Self {
        Self {
            glyphs,
            kerning_pairs: font.kerning_pairs.as_deref(),
            kerns: font.kerning_enabled(),
            spacing: font.spacing(),
            line_spacing: font.line_spacing(),
            default_character: font.default_character(),
        }
    }

    /// Moves the pen over a character, and returns its glyph and where that starts.
    #[inline(always)]
    fn advance(&mut self, pen: &mut Pen, character: char) -> Result<(Glyph, f32)> {
        let mut wanted = character;
        let glyph = loop {
            match (self.glyphs.find(wanted)?, self.default_character) {
                (Some(glyph), _) => break glyph,
                (None, Some(default)) if default != wanted => wanted = default,
                (None, _) => return Err(Error::MissingGlyph(character)),
            }
        };
        let lead = match pen.previous.replace(wanted) {
            None => glyph.left_bearing.max(0.0),
            Some(previous) => {
                let lead = self.spacing + glyph.left_bearing;
                self.kerning(previous, wanted)
                    .map_or(lead, |amount| lead + amount)
            }
        };
        let start = pen.x + lead;
        pen.width = larger(
            pen.width,
            start + glyph.width + larger(0.0, glyph.right_bearing),
        );
        pen.height = larger(pen.height, glyph.height);
        pen.x = start + (glyph.width + glyph.right_bearing);
        Ok((glyph, start))
    }

    #[inline(always)]
    fn kerning(&mut self, left: char, right: char) -> Option<f32> {
        match self.kerning_pairs {
            _ if !self.kerns => None,
            Some(pairs) => pairs.get(&(left, right)).copied(),
            None => self.glyphs.kerning(left, right),
        }
    }

    #[inline(always)]
    fn plain(&mut self, text: &str, mut place: impl Place) -> Result<Vector2> {
        if text.is_empty() {
            return Ok(Vector2::ZERO);
        }
        let (mut pen, mut top) = (Pen::default(), 0.0);
        for character in text.chars() {
            match character {
                '\r' => {}
                '\n' => {
                    pen = Pen {
                        width: pen.width,
                        ..Pen::default()
                    };
                    top += self.line_spacing;
                }
                _ => {
                    let (glyph, start) = self.advance(&mut pen, character)?;
                    if !glyph.bounds.is_empty() {
                        place(
                            &glyph,
                            self.glyphs.page(&glyph),
                            vec2(start, top) + glyph.offset,
                        );
                    }
                }
            }
        }
        Ok(vec2(pen.width, top + larger(self.line_spacing, pen.height)))
    }

    fn block(&mut self, text: &str, layout: TextLayout, mut place: impl Place) -> Result<Vector2> {
        if text.is_empty() {
            return Ok(Vector2::ZERO);
        }
        let (room, share) = match layout.align {
            TextAlign::Left => (0.0, 0.0),
            TextAlign::Center => (self.room(text, layout)?, 0.5),
            TextAlign::Right => (self.room(text, layout)?, 1.0),
        };
        let (mut size, mut top) = (vec2(room, 0.0), 0.0);
        let mut set_line = |this: &mut Self, line: &str| {
            let spare = if share == 0.0 {
                0.0
            } else {
                room - this.skip(Pen::default(), line)?.width
            };
            let indent = vec2(larger(0.0, spare) * share, top);
            let line_size = this.plain(line, |glyph: &Glyph, page: &Texture2D, corner| {
                let corner = corner + indent;
                place(glyph, page, if layout.snap { snap(corner) } else { corner });
            })?;
            size = vec2(
                larger(size.x, line_size.x),
                top + larger(this.line_spacing, line_size.y),
            );
            top += this.line_spacing;
            Ok(())
        };
        for paragraph in text.split('\n') {
            match layout.wrap {
                Some(limit) => self.wrap(paragraph, limit, &mut set_line)?,
                None => set_line(self, paragraph)?,
            }
        }
        Ok(if layout.snap { size.ceil() } else { size })
    }

    /// The width that lines are aligned in.
    fn room(&mut self, text: &str, layout: TextLayout) -> Result<f32> {
        match layout.wrap {
            Some(limit) => Ok(larger(0.0, limit)),
            None => Ok(self.plain(text, |_: &Glyph, _: &Texture2D, _| {})?.x),
        }
    }

    /// The pen after a piece of one line.
    #[inline]
    fn skip(&mut self, mut pen: Pen, piece: &str) -> Result<Pen> {
        for character in piece.chars().filter(|&character| character != '\r') {
            self.advance(&mut pen, character)?;
        }
        Ok(pen)
    }

    /// Fills each line with as many words as fit. Spaces at a break belong to neither line.
    fn wrap(
        &mut self,
        paragraph: &str,
        limit: f32,
        set_line: &mut impl FnMut(&mut Self, &str) -> Result<()>,
    ) -> Result<()> {
        // The line so far is `start..end`, and the pen is past the spaces after it.
        let (mut start, mut end, mut pen) = (0, 0, Pen::default());
        let mut word_start = 0;
        for (next_start, _) in unicode_linebreak::linebreaks(paragraph) {
            let word = paragraph[word_start..next_start].trim_end_matches(is_breaking_space);
            if !word.is_empty() {
                pen = self.skip(pen, word)?;
                if pen.width > limit {
                    if end > start {
                        set_line(self, &paragraph[start..end])?;
                    }
                    (start, pen) = (word_start, Pen::default());
                    for (offset, character) in word.char_indices().filter(|&(_, c)| c != '\r') {
                        let (here, before) = (word_start + offset, pen.width);
                        self.advance(&mut pen, character)?;
                        // A mark that takes no room stays with its letter.
                        if pen.width > larger(limit, before) && here > start {
                            set_line(self, &paragraph[start..here])?;
                            (start, pen) = (here, Pen::default());
                            self.advance(&mut pen, character)?;
                        }
                    }
                }
                end = word_start + word.len();
            }
            pen = self.skip(pen, &paragraph[word_start + word.len()..next_start])?;
            word_start = next_start;
        }
        let end = if pen.width > limit {
            end
        } else {
            paragraph.len()
        };
        set_line(self, &paragraph[start..end])
    }
}

fn is_breaking_space(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}')
}

/// The nearest whole pixel. Halves go one way on both sides of zero, so text moves as a whole.
pub(crate) fn snap(point: Vector2) -> Vector2 {
    (point + 0.5).floor()
}

/// One instruction, where `f32::max` is three. It keeps `known` if `other` is NaN.
#[inline(always)]
fn larger(known: f32, other: f32) -> f32 {
    if other > known { other } else { known }
}
