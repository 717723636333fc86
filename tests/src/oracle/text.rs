//! XNA's text layout.

use std::collections::HashMap;

use cna_core::render::TextureId;
use cna_core::{SpriteFont, Texture2D};

use super::geometry::Draw;
use super::{Oracle, Surface};
use crate::Sprite;

/// Where the oracle keeps each version of a font's page.
pub(super) type PageIndices = HashMap<(TextureId, u64), usize>;

impl Oracle {
    pub(super) fn font_page(&mut self, page: &Texture2D) -> usize {
        let index = self.font_pages.entry((page.id(), page.version()));
        *index.or_insert_with(|| {
            self.textures.push(Surface::new(&page.to_pixmap()).into());
            self.textures.len() - 1
        })
    }
}

/// The ordinary draws that a `DrawString` amounts to, each with its page.
pub(super) fn glyph_draws(
    font: &SpriteFont,
    text: &str,
    sprite: &Sprite,
) -> Vec<(Texture2D, Draw)> {
    let line_spacing = f64::from(font.line_spacing());
    let mut placed = Vec::new();
    let mut measured = [0.0_f64; 2];
    for (row, line) in (0..).zip(text.split('\n')) {
        let (mut x, y) = (0.0, f64::from(row) * line_spacing);
        let mut tall = line_spacing;
        let mut previous = None;
        for character in line.chars().filter(|&c| c != '\r') {
            let (glyph, page) = (font.find_glyph(character))
                .or_else(|| font.find_glyph(font.default_character()?))
                .expect("a script draws only text that its font has");
            let [a, b, c] = [glyph.left_bearing, glyph.width, glyph.right_bearing].map(f64::from);
            x += match previous.replace(glyph.character) {
                None => a.max(0.0),
                Some(left) => f64::from(font.spacing() + font.kerning(left, glyph.character)) + a,
            };
            let corner = [x + f64::from(glyph.offset.x), y + f64::from(glyph.offset.y)];
            placed.extend(page.map(|page| (page, glyph.bounds, corner)));
            measured[0] = measured[0].max(x + b + c.max(0.0));
            x += b + c;
            tall = tall.max(glyph.height.into());
        }
        measured[1] = y + tall;
    }
    let draws = placed.into_iter().map(|(page, bounds, mut corner)| {
        let mut draw = Draw::new(sprite, bounds);
        for axis in 0..2 {
            if draw.flips[axis] {
                corner[axis] = measured[axis] - corner[axis] - draw.source_size[axis];
            }
            draw.origin[axis] -= corner[axis];
        }
        (page, draw)
    });
    draws.collect()
}
