use cna_content::TextureOptions;
use cna_core::Color;

use crate::assert_refused;
use crate::exercise::{NAME, content_with};
use crate::fixtures::{dds, fourcc, png, with_lz4, with_lzx, xnb, xnb_texture};

fn texels_with(file: &[u8], options: TextureOptions) -> Vec<[u8; 4]> {
    let texture = content_with(file).texture_with(NAME, options).unwrap();
    texture.to_pixmap().bytes().as_chunks().0.to_vec()
}

fn texels(file: &[u8]) -> Vec<[u8; 4]> {
    texels_with(file, TextureOptions::new())
}

/// Red and blue, whose first row uses the four indices in turn.
const COLOR_BLOCK: [u8; 8] = [0x00, 0xf8, 0x1f, 0x00, 0b1110_0100, 0, 0, 0];

/// A surface format, one row of it, the size of the words that the Xbox swaps, and its texels.
type Row = (i32, Vec<u8>, usize, Vec<[u8; 4]>);

fn rows() -> Vec<Row> {
    let shades = |[a, b, c, d]: [u8; 4]| {
        vec![
            [255, 0, 0, a],
            [0, 0, 255, b],
            [170, 0, 85, c],
            [85, 0, 170, d],
        ]
    };
    let with_hole = vec![0x00, 0x00, 0x00, 0xf8, 0b0011_0100, 0, 0, 0];
    vec![
        (0, vec![200, 2, 3, 4], 4, vec![[200, 2, 3, 4]]),
        (
            1,
            vec![0b1110_0011, 0b1000_0111],
            2,
            vec![[132, 255, 25, 255]],
        ),
        (
            2,
            vec![0x1f, 0x80, 0x00, 0x7c],
            2,
            vec![[0, 0, 255, 255], [255, 0, 0, 0]],
        ),
        (3, vec![0x34, 0x12], 2, vec![[34, 51, 68, 17]]),
        (12, vec![77], 1, vec![[0, 0, 0, 77]]),
        (4, COLOR_BLOCK.to_vec(), 2, shades([255; 4])),
        (
            4,
            with_hole,
            2,
            vec![[0, 0, 0, 255], [255, 0, 0, 255], [0; 4]],
        ),
        (
            5,
            [[0x10, 0xf8, 0, 0, 0, 0, 0, 0], COLOR_BLOCK].concat(),
            2,
            shades([0, 17, 136, 255]),
        ),
        (
            6,
            [[210, 0, 0b1000_1000, 0b1110, 0, 0, 0, 0], COLOR_BLOCK].concat(),
            2,
            shades([210, 0, 180, 30]),
        ),
    ]
}

#[test]
fn xnb_surface_formats_load_as_stored_on_every_platform() {
    for (format, row, word, expected) in rows() {
        let swapped: Vec<u8> = row
            .chunks(word)
            .flat_map(|word| word.iter().rev().copied())
            .collect();
        for (platform, data) in [(b'w', &row), (b'm', &row), (b'i', &row), (b'x', &swapped)] {
            let file = xnb_texture(platform, format, expected.len() as i32, 1, data);
            assert_eq!(
                texels(&file),
                expected,
                "format {format} on {}",
                platform as char
            );
        }
    }
}

#[test]
fn xna_3_stores_blue_first() {
    let mut file = xnb_texture(b'w', 1, 1, 1, &[1, 2, 3, 4]);
    file[4] = 4;
    assert_eq!(texels(&file), [[3, 2, 1, 4]]);
}

#[test]
fn compressed_xnb_spans_frames() {
    let bytes: Vec<u8> = (0..150 * 150 * 4)
        .map(|index| (index % 251) as u8)
        .collect();
    let plain = xnb_texture(b'w', 0, 150, 150, &bytes);
    assert_eq!(texels(&with_lzx(&plain)).concat(), bytes);
    assert_eq!(texels(&with_lz4(&plain)).concat(), bytes);
}

#[test]
fn xnb_of_another_type_is_refused_by_name() {
    let content = content_with(xnb(b'w', &["SoundEffectReader"], &[0; 20]));
    assert_refused(content.texture(NAME), &[NAME, "SoundEffect,", "Texture2D"]);
    assert_refused(content.font(NAME), &["SoundEffect,", "SpriteFont"]);
}

#[test]
fn dds_is_premultiplied_unless_it_says_that_it_is() {
    let argb = dds(
        1,
        1,
        [0x41, 0, 32, 0xff_0000, 0xff00, 0xff, 0xff << 24],
        &[0, 100, 255, 128],
    );
    assert_eq!(texels(&argb), [[128, 50, 0, 128]]);
    assert_eq!(
        texels_with(&argb, TextureOptions::new().raw()),
        [[255, 100, 0, 128]]
    );
    let block = [[0x08, 0, 0, 0, 0, 0, 0, 0], COLOR_BLOCK].concat();
    assert_eq!(
        texels(&dds(1, 1, fourcc(b"DXT3"), &block)),
        [[136, 0, 0, 136]]
    );
    assert_eq!(
        texels(&dds(1, 1, fourcc(b"DXT2"), &block)),
        [[255, 0, 0, 136]]
    );
}

#[test]
fn dds_layouts() {
    let rgb = dds(1, 1, [0x40, 0, 24, 0xff_0000, 0xff00, 0xff, 0], &[1, 2, 3]);
    assert_eq!(texels(&rgb), [[3, 2, 1, 255]]);
    let grey = dds(1, 1, [0x2_0000, 0, 16, 0xffff, 0, 0, 0], &[0, 90]);
    assert_eq!(texels(&grey), [[90, 90, 90, 255]]);
    let dx10 = [&[28, 0, 0, 0, 3][..], &[0; 15], &[1, 2, 3, 255]].concat();
    assert_eq!(texels(&dds(1, 1, fourcc(b"DX10"), &dx10)), [[1, 2, 3, 255]]);
    assert_refused(
        content_with(dds(4, 4, fourcc(b"ATI2"), &[0; 16])).texture(NAME),
        &["ATI2"],
    );
}

#[test]
fn color_key_clears_only_its_colour() {
    let file = png(2, 1, |x, _| Color::rgb(255 - x as u8, 0, 255));
    let keyed = TextureOptions::new().color_key(Color::MAGENTA);
    assert_eq!(texels_with(&file, keyed), [[0; 4], [254, 0, 255, 255]]);
    assert_eq!(texels(&file)[0], [255, 0, 255, 255]);
}

#[test]
fn premultiplying_rounds_every_product_to_nearest() {
    let file = png(256, 256, |x, y| Color::new(x as u8, !x as u8, 255, y as u8));
    for (index, texel) in texels(&file).into_iter().enumerate() {
        let (x, alpha) = (index % 256, index / 256);
        let expected =
            [x, 255 - x, 255, 255].map(|value| ((value * alpha) as f64 / 255.0).round() as u8);
        assert_eq!(texel, expected);
    }
}
