//! XNA's `.spritefont` files, which name an outline font and say how to set it.

use cna_core::{Error, Result, SpriteFont};
use roxmltree::Document;

use super::OUTLINE_EXTENSIONS;
use super::outline::{OutlineFont, Style};
use crate::format::Format;
use crate::manager::File;

const SPRITEFONT: Format = Format(".spritefont");

/// Sizes are in points, at 96 pixels to the inch.
const PIXELS_PER_POINT: f32 = 96.0 / 72.0;

/// Character regions are left out, since every glyph is made on demand.
struct Description {
    font_name: String,
    points: f32,
    spacing: f32,
    style: Style,
    default_character: Option<char>,
}

impl Description {
    fn parse(bytes: &[u8]) -> Result<Self> {
        let document = Document::parse(SPRITEFONT.text(bytes)?.trim_start())
            .map_err(|error| SPRITEFONT.error(error))?;
        let raw = |name: &str| {
            let element = document
                .descendants()
                .find(|node| node.tag_name().name().eq_ignore_ascii_case(name))?;
            let pieces = element
                .children()
                .filter(|child| child.is_text())
                .filter_map(|child| child.text());
            Some(pieces.collect::<String>()).filter(|text| !text.is_empty())
        };
        let text = |name: &str| raw(name).map(|text| text.trim().to_owned());
        let missing = |name: &str| SPRITEFONT.error(format!("it has no <{name}>"));
        let invalid = |name: &str, text: &str, wanted: &str| {
            SPRITEFONT.error(format!("<{name}> is {text:?}, which is not {wanted}"))
        };
        let number = |name: &str| {
            let parse = |text: String| {
                text.parse()
                    .ok()
                    .filter(|number: &f32| number.is_finite())
                    .ok_or_else(|| invalid(name, &text, "a number"))
            };
            text(name).map(parse).transpose()
        };

        let mut style = Style::default();
        for word in text("Style").unwrap_or_default().split([',', ' ']) {
            match word.to_ascii_lowercase().as_str() {
                "" | "regular" => {}
                "bold" => style.bold = true,
                "italic" => style.italic = true,
                _ => return Err(invalid("Style", word, "Regular, Bold or Italic")),
            }
        }
        style.without_bearings = match text("UseKerning")
            .map(|text| text.to_ascii_lowercase())
            .as_deref()
        {
            None | Some("true" | "1") => false,
            Some("false" | "0") => true,
            Some(other) => return Err(invalid("UseKerning", other, "true or false")),
        };
        let default_character = match raw("DefaultCharacter") {
            Some(text) => Some(
                text.parse()
                    .or_else(|_| text.trim().parse())
                    .map_err(|_| invalid("DefaultCharacter", &text, "one character"))?,
            ),
            None => None,
        };
        Ok(Self {
            font_name: text("FontName").ok_or_else(|| missing("FontName"))?,
            points: number("Size")?.ok_or_else(|| missing("Size"))?,
            spacing: number("Spacing")?.unwrap_or(0.0),
            style,
            default_character,
        })
    }
}

/// The font that a `.spritefont` file names, and none for any other file.
#[cfg(target_arch = "wasm32")]
pub(crate) fn font_name(bytes: &[u8]) -> Option<String> {
    super::Kind::of(bytes)
        .ok()
        .filter(|&kind| kind == super::Kind::Description)?;
    Some(Description::parse(bytes).ok()?.font_name)
}

pub(super) fn load(file: &File<'_>, size: Option<f32>) -> Result<SpriteFont> {
    let description = Description::parse(&file.bytes)?;
    let size = size.unwrap_or(description.points * PIXELS_PER_POINT);
    let mut font = find_font(file, &description)?.styled(size, description.style)?;
    font.set_spacing(description.spacing);
    font.set_default_character(description.default_character)?;
    // XNA has no kerning pairs, and a ported game's text must keep its width.
    font.set_kerning_enabled(false);
    Ok(font)
}

fn find_font(file: &File<'_>, description: &Description) -> Result<OutlineFont> {
    let name = &description.font_name;
    let mut searched = match file.find_beside(name, OUTLINE_EXTENSIONS) {
        Ok(path) => return file.content.outline_font(&path),
        Err(Error::AssetNotFound { searched, .. }) => searched,
        // An alias can stand in for a path on the author's machine.
        Err(error) => match file.content.font_alias(name) {
            Some(_) => Vec::new(),
            None => return Err(error),
        },
    };
    if let Some(asset) = file.content.font_alias(name) {
        return file.content.outline_font(&asset);
    }
    searched.push("an alias from set_font_alias".to_owned());
    #[cfg(all(feature = "system-fonts", not(target_arch = "wasm32")))]
    match super::system::find(name, description.style) {
        Some(font) => return font,
        None => searched.push("an installed font".to_owned()),
    }
    Err(Error::AssetNotFound {
        name: name.clone(),
        searched,
    })
}
