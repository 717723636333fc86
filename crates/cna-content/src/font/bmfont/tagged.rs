//! The text and XML encodings, which hold the same tags and attributes.

use cna_core::{Rectangle, Result, vec2};

use super::{BMFONT, Character, Description};

pub(super) fn parse(bytes: &[u8]) -> Result<Description> {
    // BMFont writes the face's name in the system's code page, and nothing here needs that name.
    let text = String::from_utf8_lossy(bytes);
    let text = text.trim_start_matches('\u{feff}');
    let mut builder = Builder::default();
    if text.trim_start().starts_with('<') {
        let document =
            roxmltree::Document::parse(text.trim_start()).map_err(|error| BMFONT.error(error))?;
        for node in document.descendants().filter(roxmltree::Node::is_element) {
            let attributes = node
                .attributes()
                .map(|attribute| (attribute.name(), attribute.value()));
            let tag = Tag {
                name: node.tag_name().name(),
                attributes: attributes.collect(),
            };
            builder.add(&tag).map_err(|problem| {
                at_line(document.text_pos_at(node.range().start).row, &problem)
            })?;
        }
    } else {
        for (number, line) in (1..).zip(text.lines()) {
            for tag in line.split('\r').map(Tag::from_line) {
                builder
                    .add(&tag)
                    .map_err(|problem| at_line(number, &problem))?;
            }
        }
    }
    builder.finish()
}

fn at_line(number: u32, problem: &str) -> cna_core::Error {
    BMFONT.error(format!("line {number}: {problem}"))
}

struct Tag<'a> {
    name: &'a str,
    attributes: Vec<(&'a str, &'a str)>,
}

impl<'a> Tag<'a> {
    /// Reads `name key=value key="a value"`.
    fn from_line(line: &'a str) -> Self {
        let (name, mut rest) = first_word(line.trim_start());
        let mut attributes = Vec::new();
        while let Some((key, after)) = rest.split_once('=') {
            let value;
            (value, rest) = match after.trim_start().strip_prefix('"') {
                Some(quoted) => until_closing_quote(quoted),
                None => first_word(after.trim_start()),
            };
            attributes.push((key.split_whitespace().next_back().unwrap_or(""), value));
        }
        Self { name, attributes }
    }

    fn find(&self, key: &str) -> Option<&'a str> {
        self.attributes
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(key))
            .map(|&(_, value)| value)
    }

    fn text(&self, key: &str) -> Result<&'a str, String> {
        self.find(key)
            .ok_or_else(|| format!("`{}` has no `{key}`", self.name))
    }

    fn number(&self, key: &str) -> Result<f32, String> {
        let text = self.text(key)?;
        let number = text
            .trim()
            .parse()
            .ok()
            .filter(|number: &f32| number.is_finite());
        number.ok_or_else(|| format!("`{key}` is {text:?}, which is not a number"))
    }

    fn integer(&self, key: &str) -> Result<i32, String> {
        match self.number(key)? {
            number if number.fract() == 0.0 => Ok(number as i32),
            number => Err(format!("`{key}` is {number}, which is not a whole number")),
        }
    }

    fn integer_or_zero(&self, key: &str) -> Result<i32, String> {
        self.find(key)
            .filter(|text| !text.is_empty())
            .map_or(Ok(0), |_| self.integer(key))
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

/// Writers do not escape quotes (`letter="""`), so only one that ends a word closes the value.
fn until_closing_quote(text: &str) -> (&str, &str) {
    let mut splits = text
        .match_indices('"')
        .map(|(at, _)| (&text[..at], &text[at + 1..]));
    splits
        .find(|(_, rest)| rest.chars().next().is_none_or(char::is_whitespace))
        .unwrap_or((text, ""))
}

#[derive(Default)]
struct Builder {
    description: Description,
    claimed_characters: i32,
    claimed_pairs: i32,
    pairs: usize,
}

impl Builder {
    fn add(&mut self, tag: &Tag<'_>) -> Result<(), String> {
        let description = &mut self.description;
        match tag.name.to_ascii_lowercase().as_str() {
            "common" => {
                description.line_height = Some(tag.number("lineHeight")?);
                description.packed = tag.integer_or_zero("packed")? != 0;
            }
            "page" => {
                _ = description.pages.insert(
                    tag.integer_or_zero("id")? as u32,
                    tag.text("file")?.trim().to_owned(),
                )
            }
            "chars" => self.claimed_characters = tag.integer_or_zero("count")?,
            "char" => description.characters.push(Character {
                id: tag.integer("id")?,
                bounds: Rectangle::new(
                    tag.integer("x")?,
                    tag.integer("y")?,
                    tag.integer("width")?,
                    tag.integer("height")?,
                ),
                offset: vec2(tag.number("xoffset")?, tag.number("yoffset")?),
                advance: tag.number("xadvance")?,
                page: tag.integer_or_zero("page")? as u32,
                channels: tag.integer_or_zero("chnl")? as u8,
            }),
            "kernings" => self.claimed_pairs = tag.integer_or_zero("count")?,
            "kerning" => {
                description.add_kerning_pair(
                    tag.integer("first")?,
                    tag.integer("second")?,
                    tag.number("amount")?,
                );
                self.pairs += 1;
            }
            _ => {}
        }
        Ok(())
    }

    /// Some writers count too few, which does no harm. Too many means that some are lost.
    fn finish(self) -> Result<Description> {
        for (tag, claimed, found) in [
            (
                "chars",
                self.claimed_characters,
                self.description.characters.len(),
            ),
            ("kernings", self.claimed_pairs, self.pairs),
        ] {
            if usize::try_from(claimed).is_ok_and(|claimed| claimed > found) {
                return BMFONT.fail(format!("`{tag}` has count={claimed}, but {found} follow: the file is cut short, or the count is wrong"));
            }
        }
        Ok(self.description)
    }
}
