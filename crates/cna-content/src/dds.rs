//! DirectDraw Surface files: the first level of a 2D texture.

use cna_core::{Pixmap, Result};

use crate::format::Format;
use crate::reader::Reader;
use crate::surface::Layout;

const DDS: Format = Format("DDS");

const HAS_ALPHA: u32 = 0x1;
const ALPHA_ONLY: u32 = 0x2;
const HAS_FOURCC: u32 = 0x4;
const RGB: u32 = 0x40;
const LUMINANCE: u32 = 0x2_0000;
const CUBE_OR_VOLUME: u32 = 0x200 | 0x20_0000;

/// The picture, and whether the file says that it is premultiplied.
pub(crate) fn read(bytes: &[u8]) -> Result<(Pixmap, bool)> {
    let mut reader = Reader::new(DDS, bytes);
    reader.take(12)?;
    let (height, width) = (reader.u32()?, reader.u32()?);
    reader.take(60)?;
    let (flags, fourcc, bits) = (reader.u32()?, reader.array::<4>()?, reader.u32()?);
    let masks = [reader.u32()?, reader.u32()?, reader.u32()?, reader.u32()?];
    reader.take(4)?;
    if reader.u32()? & CUBE_OR_VOLUME != 0 {
        return DDS.fail("it is a cube map or a volume, not a 2D texture");
    }
    reader.take(12)?;
    let (layout, premultiplied) = match &fourcc {
        _ if flags & HAS_FOURCC == 0 => (masked_layout(flags, bits, masks)?, false),
        b"DXT1" => (Layout::DXT1, false),
        b"DXT2" => (Layout::DXT3, true),
        b"DXT3" => (Layout::DXT3, false),
        b"DXT4" => (Layout::DXT5, true),
        b"DXT5" => (Layout::DXT5, false),
        b"DX10" => read_dx10_header(&mut reader)?,
        _ => {
            return DDS.fail(format!(
                "the format \"{}\" is not supported",
                fourcc.escape_ascii()
            ));
        }
    };
    Ok((
        layout.decode(DDS, width, height, reader.rest())?,
        premultiplied,
    ))
}

fn masked_layout(flags: u32, bits: u32, [red, green, blue, alpha]: [u32; 4]) -> Result<Layout> {
    if !matches!(bits, 8 | 16 | 24 | 32) || flags & (RGB | LUMINANCE | ALPHA_ONLY) == 0 {
        return DDS.fail(format!(
            "texels of {bits} bits with flags {flags:#x} are not supported"
        ));
    }
    let alpha = if flags & (HAS_ALPHA | ALPHA_ONLY) == 0 {
        0
    } else {
        alpha
    };
    let masks = if flags & LUMINANCE == 0 {
        [red, green, blue, alpha]
    } else {
        [red, red, red, alpha]
    };
    Ok(Layout::masked(bits as usize / 8, masks))
}

fn read_dx10_header(reader: &mut Reader<'_>) -> Result<(Layout, bool)> {
    const PREMULTIPLIED: u32 = 2;
    // Each typeless format is followed by its linear and sRGB forms, which hold the same bytes.
    let layout = match reader.u32()? {
        27..=29 => Layout::RGBA,
        65 => Layout::ALPHA8,
        70..=72 => Layout::DXT1,
        73..=75 => Layout::DXT3,
        76..=78 => Layout::DXT5,
        85 => Layout::BGR565,
        86 => Layout::BGRA5551,
        87 | 90 | 91 => Layout::BGRA,
        88 | 92 | 93 => Layout::BGRX,
        97..=99 => Layout::blocks(16, bcdec_rs::bc7),
        115 => Layout::BGRA4444,
        other => return DDS.fail(format!("DXGI format {other} is not supported")),
    };
    reader.take(12)?;
    Ok((layout, reader.u32()? & 7 == PREMULTIPLIED))
}
