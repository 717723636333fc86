//! The header of an XNB file, and its compression.

use std::borrow::Cow;

use cna_core::Result;
use lzxd::{Lzxd, MAX_CHUNK_SIZE, WindowSize};

use super::XNB;
use crate::reader::Reader;

const LZX: u8 = 0x80;
const LZ4: u8 = 0x40;

pub(super) struct Container<'a> {
    /// Xbox 360 files hold their texels big-endian.
    pub(super) big_endian_texels: bool,
    /// 5 for XNA 4.0, 4 for XNA 3.1.
    pub(super) version: u8,
    pub(super) body: Cow<'a, [u8]>,
}

pub(super) fn open(bytes: &[u8]) -> Result<Container<'_>> {
    let mut reader = Reader::new(XNB, bytes);
    let [_, _, _, platform, version, flags] = reader.array()?;
    if !matches!(version, 4 | 5) {
        return XNB.fail(format!(
            "version {version} is not supported, only 4 (XNA 3.1) and 5 (XNA 4.0)"
        ));
    }
    let size = reader.u32()? as usize;
    if size > bytes.len() {
        return XNB.fail(format!(
            "the file is cut short: it has {} of its {size} bytes",
            bytes.len()
        ));
    }
    let mut reader = Reader::new(XNB, &bytes[..size]);
    reader.take(10)?;
    let body = if flags & (LZX | LZ4) == 0 {
        reader.rest().into()
    } else {
        let claimed = reader.u32()? as usize;
        let unpack = if flags & LZX == 0 {
            unpack_lz4
        } else {
            unpack_lzx
        };
        let body = XNB.guard(|| unpack(reader.rest(), claimed))??;
        if body.len() != claimed {
            return XNB.fail(format!(
                "the header claims {claimed} bytes, but the data unpacks to {}",
                body.len()
            ));
        }
        body.into()
    };
    Ok(Container {
        big_endian_texels: platform == b'x',
        version,
        body,
    })
}

fn unpack_lz4(packed: &[u8], claimed: usize) -> Result<Vec<u8>> {
    // One byte lengthens a match by at most 255.
    if claimed / 255 > packed.len() {
        return XNB.fail(format!(
            "the header claims {claimed} bytes, more than {} bytes of LZ4 can hold",
            packed.len()
        ));
    }
    lz4_flex::block::decompress(packed, claimed)
        .map_err(|error| XNB.error(format!("damaged LZ4 data: {error}")))
}

/// The body grows frame by frame, so a false `claimed` costs no memory.
fn unpack_lzx(packed: &[u8], claimed: usize) -> Result<Vec<u8>> {
    let mut reader = Reader::new(XNB, packed);
    let mut decoder = Lzxd::new(WindowSize::KB64);
    let mut body = Vec::new();
    while body.len() < claimed && !reader.rest().is_empty() {
        let mut size = MAX_CHUNK_SIZE;
        if reader.rest()[0] == 0xff {
            reader.take(1)?;
            size = u16::from_be_bytes(reader.array()?).into();
        }
        let packed_size = u16::from_be_bytes(reader.array()?).into();
        if size == 0 || packed_size == 0 {
            break;
        }
        let frame = decoder
            .decompress_next(reader.take(packed_size)?, size)
            .map_err(|error| XNB.error(format!("damaged LZX data: {error}")))?;
        body.extend_from_slice(frame);
    }
    Ok(body)
}
