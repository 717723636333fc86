//! Version 3 of the binary encoding: a series of blocks, each with its type and length.

use cna_core::{Rectangle, Result, vec2};

use super::{BMFONT, Character, Description};
use crate::reader::Reader;

const COMMON: u8 = 2;
const PAGES: u8 = 3;
const CHARACTERS: u8 = 4;
const KERNING_PAIRS: u8 = 5;

pub(super) fn parse(bytes: &[u8]) -> Result<Description> {
    let mut reader = Reader::new(BMFONT, bytes);
    let [_, _, _, version] = reader.array()?;
    if version != 3 {
        return BMFONT.fail(format!("binary version {version} is not supported, only 3"));
    }
    let mut description = Description::default();
    while !reader.rest().is_empty() {
        let ([kind], length) = (reader.array()?, reader.u32()?);
        let mut block = Reader::new(BMFONT, reader.take(length as usize)?);
        match kind {
            COMMON => {
                description.line_height = Some(u16::from_le_bytes(block.array()?).into());
                let [.., flags] = block.array::<9>()?;
                // The format calls the flag bit 7, and writers count from either end.
                description.packed = flags & 0x81 != 0;
            }
            PAGES => {
                let names = block
                    .rest()
                    .split(|&byte| byte == 0)
                    .filter(|name| !name.is_empty());
                description.pages = (0..)
                    .zip(names.map(|name| String::from_utf8_lossy(name).into_owned()))
                    .collect();
            }
            CHARACTERS => {
                while !block.rest().is_empty() {
                    description.characters.push(character(&mut block)?);
                }
            }
            KERNING_PAIRS => {
                while !block.rest().is_empty() {
                    let (first, second) = (block.u32()? as i32, block.u32()? as i32);
                    description.add_kerning_pair(first, second, signed(&mut block)?);
                }
            }
            _ => {}
        }
    }
    Ok(description)
}

fn character(block: &mut Reader<'_>) -> Result<Character> {
    let id = block.u32()? as i32;
    let mut side = || {
        block
            .array()
            .map(|bytes| i32::from(u16::from_le_bytes(bytes)))
    };
    let bounds = Rectangle::new(side()?, side()?, side()?, side()?);
    let (offset, advance) = (vec2(signed(block)?, signed(block)?), signed(block)?);
    let [page, channels] = block.array()?;
    Ok(Character {
        id,
        bounds,
        offset,
        advance,
        page: page.into(),
        channels,
    })
}

fn signed(block: &mut Reader<'_>) -> Result<f32> {
    block.array().map(|bytes| i16::from_le_bytes(bytes).into())
}
