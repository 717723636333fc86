//! Pixels as a data URL. It holds a BMP file, which is a header and the pixels as they are.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use cna_core::Color;

/// The file header, a `BITMAPV4HEADER`, and padding to a whole number of base64 groups, which lets
/// the pixels be encoded where they lie.
const HEADER_BYTES: usize = 14 + 108 + 1;

/// Appends the URL of straight-alpha pixels.
pub(crate) fn write_data_url([width, height]: [i32; 2], pixels: &[Color], url: &mut String) {
    let bytes: &[u8] = bytemuck::cast_slice(pixels);
    let fields = [
        (HEADER_BYTES + bytes.len()) as u32,
        0,
        HEADER_BYTES as u32,
        108,
        width as u32,
        -height as u32, // The top row comes first.
        32 << 16 | 1,   // One plane of 32 bits,
        3,              // laid out as the masks below say.
        bytes.len() as u32,
        0,
        0,
        0,
        0,
        0xff,
        0xff << 8,
        0xff << 16,
        0xff << 24,
        u32::from_be_bytes(*b"sRGB"),
    ];
    let mut header = b"BM".to_vec();
    header.extend(fields.into_iter().flat_map(u32::to_le_bytes));
    header.resize(HEADER_BYTES, 0);

    url.reserve(bytes.len() / 3 * 4 + 256);
    url.push_str("data:image/bmp;base64,");
    STANDARD.encode_string(header, url);
    STANDARD.encode_string(bytes, url);
}

#[cfg(all(test, feature = "image"))]
mod tests {
    use cna_core::{ImageAlpha, Pixmap};

    use super::*;

    #[test]
    fn a_bmp_decoder_reads_the_pixels_back() {
        let pixels: Vec<_> = (0..10).map(|n| Color::new(n, 9 * n, 200, 25 * n)).collect();
        let mut url = String::new();
        write_data_url([5, 2], &pixels, &mut url);
        let file = STANDARD.decode(url.split_once(',').unwrap().1).unwrap();
        let decoded = Pixmap::decode(&file, ImageAlpha::Raw).unwrap();
        assert_eq!((decoded.width(), decoded.pixels()), (5, &pixels[..]));
    }
}
