//! cna's own pixel font.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use cna_core::{Color, Error, Glyph, Pixmap, Rectangle, Result, SpriteFont, vec2};

/// Blocks of a line of characters, and under it their pictures side by side in `#` and `.`.
const ART: &str = include_str!("built_in.txt");

/// Each accent, the letters that take it, and what they become.
const ACCENTED: [(char, &str, &str); 8] = [
    ('`', "AEIOUaeıou", "ÀÈÌÒÙàèìòù"),
    ('´', "AEIOUYaeıouy", "ÁÉÍÓÚÝáéíóúý"),
    ('ˆ', "AEIOUaeıou", "ÂÊÎÔÛâêîôû"),
    ('˜', "ANOano", "ÃÑÕãñõ"),
    ('¨', "AEIOUaeıouy", "ÄËÏÖÜäëïöüÿ"),
    ('˚', "Aa", "Åå"),
    ('ˇ', "CSZcsz", "ČŠŽčšž"),
    ('¸', "Cc", "Çç"),
];

/// The rows above the capitals, for accents.
const HEADROOM: i32 = 3;
const LINE_SPACING: i32 = 12;
/// Room for the widest glyph and a gap.
const CELL_WIDTH: i32 = 8;
const CELLS_ACROSS: i32 = 16;
const MAX_SCALE: u32 = 16;

/// A pixel font that needs no file: ASCII and the letters of western Europe, in lines of 24 pixels.
/// It draws a box for any other character. All calls share one texture.
pub fn built_in_font() -> SpriteFont {
    static FONT: LazyLock<SpriteFont> =
        LazyLock::new(|| built_in_font_scaled(2).expect("2 is a legal scale"));
    FONT.clone()
}

/// The [`built_in_font`] in lines of `12 * scale` pixels. Each call makes a texture, so keep the font.
///
/// # Errors
/// If `scale` is not 1 to 16.
pub fn built_in_font_scaled(scale: u32) -> Result<SpriteFont> {
    if !(1..=MAX_SCALE).contains(&scale) {
        let [size, max] = [scale, MAX_SCALE].map(|scale| scale as f32 * LINE_SPACING as f32);
        return Err(Error::InvalidFontSize { size, max });
    }
    let (shapes, scale) = (shapes(), scale as i32);
    let cell_height = LINE_SPACING + 1;
    let rows = shapes.len() as i32 / CELLS_ACROSS + 1;
    let mut page = Pixmap::new(
        (CELLS_ACROSS * CELL_WIDTH * scale) as u32,
        (rows * cell_height * scale) as u32,
    )?;
    let block = vec![Color::WHITE; (scale * scale) as usize];
    let mut glyphs = Vec::new();
    for (index, (character, shape)) in (0..).zip(shapes) {
        let left = (index % CELLS_ACROSS * CELL_WIDTH + 1) * scale;
        let top = (index / CELLS_ACROSS * cell_height + 1) * scale;
        let mut ink = Rectangle::EMPTY;
        for (x, y) in shape.dots {
            let dot = Rectangle::new(x * scale, y * scale, scale, scale);
            page.write(dot.offset(left, top), &block)?;
            ink = ink.union(dot);
        }
        glyphs.push(Glyph {
            character,
            bounds: ink.offset(left, top),
            offset: vec2(ink.x as f32, ink.y as f32),
            width: (shape.width * scale) as f32,
            ..Glyph::default()
        });
    }
    let mut font = SpriteFont::new(vec![page.into()], glyphs, (LINE_SPACING * scale) as f32)?;
    font.set_spacing(scale as f32);
    font.set_default_character(Some(char::REPLACEMENT_CHARACTER))?;
    Ok(font)
}

#[derive(Clone, Default)]
struct Shape {
    width: i32,
    dots: Vec<(i32, i32)>,
}

impl Shape {
    fn blank(width: i32) -> Self {
        Self {
            width,
            dots: Vec::new(),
        }
    }

    fn with_accent(&self, accent: &Self) -> Self {
        let top = self.dots[0].1;
        let accent_bottom = accent.dots[accent.dots.len() - 1].1;
        let is_below = accent.dots[0].1 > top + 3;
        let lift = if is_below { 0 } else { accent_bottom + 2 - top };
        let indent = (self.width - accent.width) / 2;
        let moved = accent.dots.iter().map(|&(x, y)| (x + indent, y - lift));
        Self {
            width: self.width,
            dots: moved.chain(self.dots.iter().copied()).collect(),
        }
    }
}

fn shapes() -> BTreeMap<char, Shape> {
    let blanks = [(' ', 3), ('\u{a0}', 3), ('\t', 15)];
    let mut shapes =
        BTreeMap::from(blanks.map(|(character, width)| (character, Shape::blank(width))));
    let mut characters = Vec::new();
    let mut y = 0;
    for line in ART.lines().filter(|line| !line.is_empty()) {
        if !line.chars().all(|dot| matches!(dot, '#' | '.' | ' ')) {
            characters = line.chars().filter(|&character| character != ' ').collect();
            y = HEADROOM;
            continue;
        }
        for (&character, row) in characters.iter().zip(line.split_whitespace()) {
            let shape = shapes.entry(character).or_default();
            shape.width = row.len() as i32;
            shape
                .dots
                .extend(row.match_indices('#').map(|(x, _)| (x as i32, y)));
        }
        y += 1;
    }
    for (accent, letters, results) in ACCENTED {
        for (letter, result) in letters.chars().zip(results.chars()) {
            shapes.insert(result, shapes[&letter].with_accent(&shapes[&accent]));
        }
    }
    shapes
}
