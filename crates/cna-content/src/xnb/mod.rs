//! Textures and sprite fonts as the XNA and MonoGame content pipelines write them.

mod container;

use cna_core::{Glyph, Pixmap, Rectangle, Result, SpriteFont};

use crate::format::Format;
use crate::reader::Reader;
use crate::surface::Layout;
use container::Container;

const XNB: Format = Format("XNB");

pub(crate) fn read_texture(bytes: &[u8]) -> Result<Pixmap> {
    Objects::new(&container::open(bytes)?)?.texture()
}

pub(crate) fn read_font(bytes: &[u8]) -> Result<SpriteFont> {
    Objects::new(&container::open(bytes)?)?.font()
}

/// Reads the objects in a file's body.
struct Objects<'a> {
    container: &'a Container<'a>,
    reader: Reader<'a>,
    /// The .NET type name of each object reader that the file lists.
    type_readers: Vec<&'a [u8]>,
}

impl<'a> Objects<'a> {
    fn new(container: &'a Container<'a>) -> Result<Self> {
        let mut objects = Self {
            container,
            reader: Reader::new(XNB, &container.body),
            type_readers: Vec::new(),
        };
        for _ in 0..objects.varint()? {
            let length = objects.varint()?;
            objects.type_readers.push(objects.reader.take(length)?);
            let _version = objects.reader.u32()?;
        }
        let _shared_resources = objects.varint()?;
        Ok(objects)
    }

    /// Reads an object's prefix, and refuses any type but `wanted`.
    fn expect(&mut self, wanted: &str) -> Result<()> {
        let Some(index) = self.varint()?.checked_sub(1) else {
            return XNB.fail(format!("it holds null in place of a {wanted}"));
        };
        let Some(name) = self.type_readers.get(index) else {
            return XNB.fail(format!(
                "an object names reader {}, but the file lists {}",
                index + 1,
                self.type_readers.len()
            ));
        };
        let name = String::from_utf8_lossy(name);
        let found = type_read_by(&name);
        if found != wanted {
            return XNB.fail(format!(
                "it holds the type {found}, not {wanted} (its reader is {name})"
            ));
        }
        Ok(())
    }

    fn texture(&mut self) -> Result<Pixmap> {
        self.expect("Texture2D")?;
        let layout = layout(self.container.version, self.reader.u32()?)?;
        let (width, height, levels) = (self.reader.u32()?, self.reader.u32()?, self.reader.u32()?);
        if levels == 0 {
            return XNB.fail("the texture has no levels");
        }
        let texels = self.level()?;
        for _ in 1..levels {
            self.level()?;
        }
        if !self.container.big_endian_texels {
            return layout.decode(XNB, width, height, texels);
        }
        let word_size = match layout {
            Layout::Masked { bytes, .. } => bytes,
            Layout::Blocks { .. } => 2,
        };
        let mut swapped = texels.to_vec();
        swapped
            .chunks_exact_mut(word_size)
            .for_each(<[u8]>::reverse);
        layout.decode(XNB, width, height, &swapped)
    }

    fn level(&mut self) -> Result<&'a [u8]> {
        let length = self.reader.u32()?;
        self.reader.take(length as usize)
    }

    fn font(&mut self) -> Result<SpriteFont> {
        self.expect("SpriteFont")?;
        let atlas = self.texture()?;
        let bounds = self.list(Self::rectangle)?;
        let crops = self.list(Self::rectangle)?;
        let characters = self.list(Self::character)?;
        let (line_spacing, spacing) = (self.integer()?, self.float()?);
        let widths = self.list(|this| Ok([this.float()?, this.float()?, this.float()?]))?;
        let has_default = self.reader.array()? != [0];
        let default_character = has_default.then(|| self.character()).transpose()?;

        let lengths = [bounds.len(), crops.len(), characters.len(), widths.len()];
        if lengths != [bounds.len(); 4] {
            return XNB.fail(format!(
                "the font's four glyph lists differ in length: {lengths:?}"
            ));
        }
        let glyphs = characters
            .into_iter()
            .enumerate()
            .map(|(index, character)| {
                let [left_bearing, width, right_bearing] = widths[index];
                Glyph {
                    character,
                    page: 0,
                    bounds: bounds[index],
                    offset: crops[index].position(),
                    height: crops[index].height as f32,
                    left_bearing,
                    width,
                    right_bearing,
                }
            });
        let mut font = SpriteFont::new(vec![atlas.into()], glyphs, line_spacing as f32)?;
        font.set_spacing(spacing);
        font.set_default_character(default_character)?;
        Ok(font)
    }

    /// The list grows as its elements are read, so a false count costs no memory.
    fn list<T>(&mut self, element: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.expect("List")?;
        (0..self.reader.u32()?).map(|_| element(self)).collect()
    }

    fn rectangle(&mut self) -> Result<Rectangle> {
        Ok([
            self.integer()?,
            self.integer()?,
            self.integer()?,
            self.integer()?,
        ]
        .into())
    }

    fn character(&mut self) -> Result<char> {
        let length = self
            .reader
            .rest()
            .first()
            .map_or(1, |lead| lead.leading_ones().max(1));
        let bytes = self.reader.take(length as usize)?;
        str::from_utf8(bytes)
            .ok()
            .and_then(|text| text.chars().next())
            .ok_or_else(|| XNB.error(format!("{bytes:02x?} is not a UTF-8 character")))
    }

    fn integer(&mut self) -> Result<i32> {
        self.reader.array().map(i32::from_le_bytes)
    }

    fn float(&mut self) -> Result<f32> {
        match f32::from_le_bytes(self.reader.array()?) {
            value if value.is_finite() => Ok(value),
            value => XNB.fail(format!("a font metric is {value}")),
        }
    }

    fn varint(&mut self) -> Result<usize> {
        let mut value = 0_u32;
        for shift in (0..32).step_by(7) {
            let [byte] = self.reader.array()?;
            value |= u32::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(value as usize);
            }
        }
        XNB.fail("a packed integer is longer than five bytes")
    }
}

/// `Texture2D` for `Microsoft.Xna.Framework.Content.Texture2DReader, Assembly, Version=4.0`.
fn type_read_by(reader: &str) -> &str {
    let qualified = reader.split([',', '`']).next().unwrap_or(reader).trim();
    let name = qualified.rsplit('.').next().unwrap_or(qualified);
    name.strip_suffix("Reader").unwrap_or(name)
}

fn layout(version: u8, surface_format: u32) -> Result<Layout> {
    Ok(match (version, surface_format) {
        (5, 0) => Layout::RGBA,
        (4, 1) => Layout::BGRA,
        (4, 2) => Layout::BGRX,
        (5, 1) => Layout::BGR565,
        (5, 2) => Layout::BGRA5551,
        (5, 3) => Layout::BGRA4444,
        (5, 4) | (4, 28) => Layout::DXT1,
        (5, 5) | (4, 30) => Layout::DXT3,
        (5, 6) | (4, 32) => Layout::DXT5,
        (5, 12) => Layout::ALPHA8,
        _ => {
            return XNB.fail(format!(
                "surface format {surface_format} is not supported; build the texture as Color, a 16-bit format, Alpha8 or DXT"
            ));
        }
    })
}
