//! AngelCode BMFont files, in text, XML and binary.
//!
//! Many tools write them, each with keys and quirks of its own, so only what drawing needs is read.

mod binary;
mod tagged;

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};

use cna_core::{Color, Glyph, Pixmap, Rectangle, Result, SpriteFont, Texture2D, Vector2};

use crate::format::Format;
use crate::manager::File;
use crate::{TextureOptions, texture};

const BMFONT: Format = Format("BMFont");

/// What all three encodings say.
#[derive(Default)]
struct Description {
    line_height: Option<f32>,
    /// Whether each channel of a page holds glyphs of its own.
    packed: bool,
    pages: BTreeMap<u32, String>,
    characters: Vec<Character>,
    kerning_pairs: Vec<(char, char, f32)>,
}

struct Character {
    /// A code point, or -1 for the glyph that stands in for missing ones.
    id: i32,
    bounds: Rectangle,
    offset: Vector2,
    advance: f32,
    page: u32,
    /// 1 blue, 2 green, 4 red, 8 alpha.
    channels: u8,
}

impl Description {
    fn parse(bytes: &[u8]) -> Result<Self> {
        if bytes.starts_with(b"BMF") {
            binary::parse(bytes)
        } else {
            tagged::parse(bytes)
        }
    }

    fn add_kerning_pair(&mut self, first: i32, second: i32, amount: f32) {
        if let (Some(first), Some(second)) = (character_of(first), character_of(second)) {
            self.kerning_pairs.push((first, second, amount));
        }
    }
}

fn character_of(id: i32) -> Option<char> {
    if id == -1 {
        Some(char::REPLACEMENT_CHARACTER)
    } else {
        char::from_u32(id as u32)
    }
}

/// The pages of a BMFont file, and none for any other file.
#[cfg(target_arch = "wasm32")]
pub(crate) fn page_names(bytes: &[u8]) -> Vec<String> {
    match super::Kind::of(bytes) {
        Ok(super::Kind::BmFont) => Description::parse(bytes)
            .unwrap_or_default()
            .pages
            .into_values()
            .collect(),
        _ => Vec::new(),
    }
}

pub(super) fn load(file: &File<'_>) -> Result<SpriteFont> {
    let description = Description::parse(&file.bytes)?;
    let Some(line_height) = description.line_height else {
        return BMFONT.fail("it has no `common` block with a lineHeight");
    };
    if description.characters.is_empty() {
        return BMFONT.fail("it lists no characters");
    }
    let mut pages = Pages::default();
    for (&id, name) in &description.pages {
        pages.paths.insert(id, file.find_beside(name, &[])?);
    }
    let mut glyphs = Vec::new();
    for entry in &description.characters {
        let Some(character) = character_of(entry.id) else {
            continue;
        };
        let only_channel = match entry.channels {
            _ if !description.packed => None,
            channels => [4, 2, 1, 8].iter().position(|&channel| channel == channels),
        };
        let page = pages.index(file, entry, only_channel)?;
        let area = pages.textures[page].bounds();
        if !entry.bounds.is_empty() && !area.contains_rectangle(entry.bounds) {
            return BMFONT.fail(format!(
                "character {} lies at {}, outside its {}x{} page",
                entry.id, entry.bounds, area.width, area.height
            ));
        }
        glyphs.push(Glyph {
            character,
            page: page as u32,
            bounds: entry.bounds,
            offset: entry.offset,
            width: entry.advance,
            ..Glyph::default()
        });
    }
    let mut font = SpriteFont::new(pages.textures, glyphs, line_height)?;
    font.set_default_character(
        Some(char::REPLACEMENT_CHARACTER).filter(|&stand_in| font.contains(stand_in)),
    )?;
    Ok(if description.kerning_pairs.is_empty() {
        font
    } else {
        font.with_kerning_pairs(description.kerning_pairs)
    })
}

/// One texture for each page file, or for each channel of a packed one.
#[derive(Default)]
struct Pages {
    paths: HashMap<u32, String>,
    indices: HashMap<(String, Option<usize>), usize>,
    textures: Vec<Texture2D>,
}

impl Pages {
    fn index(
        &mut self,
        file: &File<'_>,
        entry: &Character,
        only_channel: Option<usize>,
    ) -> Result<usize> {
        let Some(path) = self.paths.get(&entry.page) else {
            return BMFONT.fail(format!(
                "character {} is on page {}, which is not listed",
                entry.id, entry.page
            ));
        };
        Ok(match self.indices.entry((path.clone(), only_channel)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let page = file
                    .content
                    .open(path, |page| decode_page(&page.bytes, only_channel))?;
                self.textures.push(page.into());
                *new.insert(self.textures.len() - 1)
            }
        })
    }
}

fn decode_page(bytes: &[u8], only_channel: Option<usize>) -> Result<Pixmap> {
    let options = only_channel.map_or(TextureOptions::new(), |_| TextureOptions::new().raw());
    let mut page = texture::decode(bytes, options)?;
    // An opaque grey page holds coverage. As a picture, it would draw each glyph in a black box.
    let is_grey = |texel: &Color| *texel == Color::rgb(texel.r, texel.r, texel.r);
    if let Some(channel) = only_channel.or_else(|| page.pixels().iter().all(is_grey).then_some(0)) {
        for texel in page.pixels_mut() {
            *texel = [texel.to_array()[channel]; 4].into();
        }
    }
    Ok(page)
}
