//! The texel layouts of XNB and DDS files, decoded to RGBA8.

use cna_core::{Color, Pixmap, Result};

use crate::format::Format;

type BlockDecoder = fn(&[u8], &mut [u8], usize);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Layout {
    /// Little-endian texels of `bytes` bytes, with a bit mask for red, green, blue and alpha. A
    /// missing colour is 0 and a missing alpha is 255.
    Masked { bytes: usize, masks: [u32; 4] },
    /// Blocks of 4x4 texels in `bytes` bytes.
    Blocks { bytes: usize, decode: BlockDecoder },
}

const RGBA_MASKS: [u32; 4] = [0xff, 0xff00, 0xff_0000, 0xff00_0000];
const BGRA_MASKS: [u32; 4] = [0xff_0000, 0xff00, 0xff, 0xff00_0000];

impl Layout {
    pub(crate) const RGBA: Self = Self::masked(4, RGBA_MASKS);
    pub(crate) const BGRA: Self = Self::masked(4, BGRA_MASKS);
    pub(crate) const BGRX: Self = Self::masked(4, [0xff_0000, 0xff00, 0xff, 0]);
    pub(crate) const BGR565: Self = Self::masked(2, [0xf800, 0x7e0, 0x1f, 0]);
    pub(crate) const BGRA5551: Self = Self::masked(2, [0x7c00, 0x3e0, 0x1f, 0x8000]);
    pub(crate) const BGRA4444: Self = Self::masked(2, [0xf00, 0xf0, 0xf, 0xf000]);
    pub(crate) const ALPHA8: Self = Self::masked(1, [0, 0, 0, 0xff]);
    pub(crate) const DXT1: Self = Self::blocks(8, bcdec_rs::bc1);
    pub(crate) const DXT3: Self = Self::blocks(16, bcdec_rs::bc2);
    pub(crate) const DXT5: Self = Self::blocks(16, bcdec_rs::bc3);

    pub(crate) const fn masked(bytes: usize, masks: [u32; 4]) -> Self {
        Self::Masked { bytes, masks }
    }

    pub(crate) const fn blocks(bytes: usize, decode: BlockDecoder) -> Self {
        Self::Blocks { bytes, decode }
    }

    /// Decodes the picture at the start of `data`, once it is sure that all of it is there.
    pub(crate) fn decode(
        self,
        format: Format,
        width: u32,
        height: u32,
        data: &[u8],
    ) -> Result<Pixmap> {
        Pixmap::check_size(width, height)?;
        let (columns, rows) = (width as usize, height as usize);
        let needed = match self {
            Self::Masked { bytes, .. } => columns * rows * bytes,
            Self::Blocks { bytes, .. } => columns.div_ceil(4) * rows.div_ceil(4) * bytes,
        };
        let Some(data) = data.get(..needed) else {
            return format.fail(format!(
                "{width}x{height} texels need {needed} bytes, but there are {}",
                data.len()
            ));
        };
        let mut pixmap = Pixmap::new(width, height)?;
        match self {
            Self::Masked {
                bytes: 4,
                masks: RGBA_MASKS,
            } => pixmap.bytes_mut().copy_from_slice(data),
            Self::Masked {
                bytes: 4,
                masks: BGRA_MASKS,
            } => {
                for (pixel, &[b, g, r, a]) in pixmap.pixels_mut().iter_mut().zip(data.as_chunks().0)
                {
                    *pixel = Color::new(r, g, b, a);
                }
            }
            Self::Masked { bytes: 1, masks } => unpack::<1>(data, masks, &mut pixmap),
            Self::Masked { bytes: 2, masks } => unpack::<2>(data, masks, &mut pixmap),
            Self::Masked { bytes: 3, masks } => unpack::<3>(data, masks, &mut pixmap),
            Self::Masked { masks, .. } => unpack::<4>(data, masks, &mut pixmap),
            Self::Blocks { bytes, decode } => decode_blocks(data, bytes, decode, &mut pixmap),
        }
        Ok(pixmap)
    }
}

/// One bit field of a texel, and what each of its values widens to.
struct Channel {
    shift: u32,
    largest: u32,
    widened: [u8; 256],
}

impl Channel {
    fn new(mask: u32, missing: u8) -> Self {
        if mask == 0 {
            return Self {
                shift: 0,
                largest: 0,
                widened: [missing; 256],
            };
        }
        // Of a field wider than a byte, only the top eight bits count.
        let shift = mask.trailing_zeros().max(mask.ilog2().saturating_sub(7));
        let largest = mask >> shift;
        let widened =
            std::array::from_fn(|value| ((255 * value as u32 + largest / 2) / largest) as u8);
        Self {
            shift,
            largest,
            widened,
        }
    }

    #[inline]
    fn read(&self, texel: u32) -> u8 {
        self.widened[usize::from(((texel >> self.shift) & self.largest) as u8)]
    }
}

fn unpack<const BYTES: usize>(data: &[u8], masks: [u32; 4], pixmap: &mut Pixmap) {
    let [r, g, b] = [0, 1, 2].map(|index| Channel::new(masks[index], 0));
    let a = Channel::new(masks[3], 255);
    for (pixel, bytes) in pixmap
        .pixels_mut()
        .iter_mut()
        .zip(data.as_chunks::<BYTES>().0)
    {
        let mut word = [0; 4];
        word[..BYTES].copy_from_slice(bytes);
        let texel = u32::from_le_bytes(word);
        *pixel = Color::new(r.read(texel), g.read(texel), b.read(texel), a.read(texel));
    }
}

fn decode_blocks(data: &[u8], block_size: usize, decode: BlockDecoder, pixmap: &mut Pixmap) {
    let row_length = pixmap.width() as usize * 4;
    let blocks_across = row_length.div_ceil(16);
    // Blocks may hang over the right and bottom edges, so each row of them goes through a strip.
    let pitch = blocks_across * 16;
    let mut strip = vec![0; pitch * 4];
    let bands = pixmap.bytes_mut().chunks_mut(row_length * 4);
    for (band, blocks) in bands.zip(data.chunks_exact(blocks_across * block_size)) {
        for (index, block) in blocks.chunks_exact(block_size).enumerate() {
            decode(block, &mut strip[index * 16..], pitch);
        }
        for (row, decoded) in band
            .chunks_exact_mut(row_length)
            .zip(strip.chunks_exact(pitch))
        {
            row.copy_from_slice(&decoded[..row_length]);
        }
    }
}
