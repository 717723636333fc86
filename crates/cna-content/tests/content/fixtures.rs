//! Small files in every format, written from the formats' descriptions.
//!
//! The conformance suite and the fuzzers use them too.

#![allow(dead_code, reason = "each user needs only some")]

use cna_core::{Color, ImageAlpha, Pixmap};

fn little(values: &[i32]) -> Vec<u8> {
    values
        .iter()
        .flat_map(|value| value.to_le_bytes())
        .collect()
}

fn big(values: &[i32]) -> Vec<u8> {
    values
        .iter()
        .flat_map(|&value| (value as u16).to_be_bytes())
        .collect()
}

/// A PNG of these straight-alpha texels.
pub(crate) fn png(width: u32, height: u32, texel: impl Fn(u32, u32) -> Color) -> Vec<u8> {
    let texels = (0..width * height).map(|index| texel(index % width, index / width));
    let picture = Pixmap::from_colors(width, height, texels.collect()).unwrap();
    picture.encode_png(ImageAlpha::Raw).unwrap()
}

/// An uncompressed XNB whose root object is read by the first of `readers`.
pub(crate) fn xnb(platform: u8, readers: &[&str], payload: &[u8]) -> Vec<u8> {
    let mut body = vec![readers.len() as u8];
    for reader in readers {
        let name = format!("Microsoft.Xna.Framework.Content.{reader}");
        body.push(name.len() as u8);
        body.extend(name.bytes().chain([0; 4]));
    }
    body.extend([0, 1].iter().chain(payload));
    [
        &[b'X', b'N', b'B', platform, 5, 0],
        &little(&[body.len() as i32 + 10])[..],
        &body,
    ]
    .concat()
}

pub(crate) fn xnb_texture(
    platform: u8,
    format: i32,
    width: i32,
    height: i32,
    texels: &[u8],
) -> Vec<u8> {
    let header = little(&[format, width, height, 1, texels.len() as i32]);
    xnb(
        platform,
        &["Texture2DReader, Microsoft.Xna.Framework.Graphics, Version=4.0.0.0"],
        &[&header, texels].concat(),
    )
}

/// Line spacing 10, spacing 1, and solid glyphs: `A` 6x8, and `j` and the default `€` 4x11.
pub(crate) fn xnb_font() -> Vec<u8> {
    let bearings = [1.0_f32, 6.0, 1.0, -2.0, 4.0, -1.0, 0.0, 4.0, 0.0];
    let payload = [
        &[2][..],
        &little(&[0, 12, 12, 1, 12 * 12 * 4]),
        &[255; 12 * 12 * 4],
        &[3],
        &little(&[3, 0, 0, 6, 8, 7, 0, 4, 11, 7, 0, 4, 11]),
        &[3],
        &little(&[3, 0, 2, 6, 12, 0, 1, 4, 12, 0, 1, 4, 12]),
        &[4, 3, 0, 0, 0],
        "Aj€".as_bytes(),
        &little(&[10]),
        &1.0_f32.to_le_bytes(),
        &[5, 3, 0, 0, 0],
        &bearings.map(f32::to_le_bytes).concat(),
        &[1],
        "€".as_bytes(),
    ];
    let readers = [
        "SpriteFontReader",
        "Texture2DReader",
        "ListReader`1[[Microsoft.Xna.Framework.Rectangle, Microsoft.Xna.Framework]]",
        "ListReader`1[[System.Char]]",
        "ListReader`1[[Microsoft.Xna.Framework.Vector3]]",
    ];
    xnb(b'w', &readers, &payload.concat())
}

fn repacked(xnb: &[u8], flag: u8, packed: &[u8]) -> Vec<u8> {
    let sizes = little(&[packed.len() as i32 + 14, xnb.len() as i32 - 10]);
    [&xnb[..5], &[flag], &sizes, packed].concat()
}

/// The same XNB as one LZ4 run of literals.
pub(crate) fn with_lz4(xnb: &[u8]) -> Vec<u8> {
    let extra = xnb.len() - 10 - 15;
    let length = [&[0xf0][..], &vec![255; extra / 255], &[(extra % 255) as u8]].concat();
    repacked(xnb, 0x40, &[&length, &xnb[10..]].concat())
}

/// The same XNB as one stored LZX block, which runs on through as many frames as it takes.
pub(crate) fn with_lzx(xnb: &[u8]) -> Vec<u8> {
    let body = &xnb[10..];
    let bits = 3 << 28 | (body.len() as u32) << 4;
    let words = [(bits >> 16) as u16, bits as u16].map(u16::to_le_bytes);
    let mut block_header = [words.concat(), little(&[1, 1, 1])].concat();
    let mut packed = Vec::new();
    for frame in body.chunks(32_768) {
        if frame.len() < 32_768 {
            packed.push(0xff);
            packed.extend(big(&[frame.len() as i32]));
        }
        packed.extend(big(&[(block_header.len() + frame.len()) as i32]));
        packed.append(&mut block_header);
        packed.extend(frame);
    }
    repacked(xnb, 0x80, &packed)
}

/// `format` is the flags, the FourCC, the bit count and the four masks.
pub(crate) fn dds(width: i32, height: i32, format: [i32; 7], data: &[u8]) -> Vec<u8> {
    let start = little(&[124, 0x1007, height, width]);
    [
        b"DDS ",
        &start[..],
        &[0; 56],
        &little(&[32]),
        &little(&format),
        &little(&[0x1000, 0, 0, 0, 0]),
        data,
    ]
    .concat()
}

pub(crate) fn fourcc(name: &[u8; 4]) -> [i32; 7] {
    [4, i32::from_le_bytes(*name), 0, 0, 0, 0, 0]
}

/// `A` is 4x6 on page `a.png` and `V` 5x7 on `b.png`. Both advance 10, and kern by -3.
pub(crate) const BMFONT_TEXT: &str = r#"info face="Two Words" size=12 unicode=1 padding=0,0,0,0
common lineHeight=12 base=9 scaleW=8 scaleH=8 pages=2 packed=0
page id=0 file="a.png"
page id=1 file="b.png"
chars count=2
char id=65 x=1 y=1 width=4 height=6 xoffset=1 yoffset=2 xadvance=10 page=0 chnl=15
char id=86 x=2 y=0 width=5 height=7 xoffset=0 yoffset=1 xadvance=10 page=1 chnl=15
kernings count=1
kerning first=65 second=86 amount=-3
"#;

pub(crate) const BMFONT_XML: &str = r#"<?xml version="1.0"?>
<font>
  <info face="Two Words" size="12" unicode=""/>
  <common lineHeight="12" base="9" scaleW="8" scaleH="8" pages="2" packed="0"/>
  <pages><page id="0" file="a.png"/><page id="1" file="b.png"/></pages>
  <chars count="2">
    <char id="65" x="1" y="1" width="4" height="6" xoffset="1" yoffset="2" xadvance="10" page="0"/>
    <char id="86" x="2" y="0" width="5" height="7" xoffset="0" yoffset="1" xadvance="10" page="1"/>
  </chars>
  <kernings count="1"><kerning first="65" second="86" amount="-3"/></kernings>
</font>
"#;

pub(crate) fn bmfont_binary() -> Vec<u8> {
    let shorts = |values: &[i16]| -> Vec<u8> {
        values
            .iter()
            .flat_map(|value| value.to_le_bytes())
            .collect()
    };
    let block = |kind: u8, data: &[u8]| [&[kind][..], &little(&[data.len() as i32]), data].concat();
    let characters = [
        65, 0, 1, 1, 4, 6, 1, 2, 10, 0x0f00, 86, 0, 2, 0, 5, 7, 0, 1, 10, 0x0f01,
    ];
    [
        b"BMF\x03".to_vec(),
        block(2, &[shorts(&[12, 9, 8, 8, 2]), vec![0; 5]].concat()),
        block(3, b"a.png\0b.png\0"),
        block(4, &shorts(&characters)),
        block(5, &shorts(&[65, 0, 86, 0, -3])),
    ]
    .concat()
}

/// A TrueType font of 1,000 units to the em, 800 of them above the baseline. Each character, in
/// ascending order, has a width in units. Its glyph is a box that wide and 600 tall, with a bearing
/// of 100 on each side; a space is blank. The first two characters kern by `kerning`.
pub(crate) fn ttf(characters: &[(char, i32)], kerning: i32) -> Vec<u8> {
    let placeholder = ('\0', 300);
    let (mut glyf, mut loca, mut hmtx) = (Vec::new(), vec![0; 4], Vec::new());
    for &(character, width) in [placeholder].iter().chain(characters) {
        if character != ' ' {
            glyf.extend(big(&[1, 100, 0, 100 + width, 600, 3, 0, 0x0101, 0x0101]));
            glyf.extend(big(&[100, 0, width, 0, 0, 600, 0, -600]));
        }
        loca.extend((glyf.len() as u32).to_be_bytes());
        hmtx.extend(big(&[width + 200, 100]));
    }
    let count = characters.len() as i32;
    let mut cmap = big(&[
        0,
        1,
        3,
        10,
        0,
        12,
        12,
        0,
        0,
        16 + 12 * count,
        0,
        0,
        0,
        count,
    ]);
    for (id, &(character, _)) in (1..).zip(characters) {
        cmap.extend(
            [character as u32, character as u32, id]
                .map(u32::to_be_bytes)
                .concat(),
        );
    }
    let head = [
        &[1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, 1000][..],
        &[0; 8],
        &[0, 0, 1000, 800, 0, 8, 2, 1, 0],
    ];
    let hhea = [
        &[1, 0, 800, -200, 0, 1000, 0, 0, 1000, 1][..],
        &[0; 7],
        &[count + 1],
    ];
    let tables = [
        (b"cmap", cmap),
        (b"glyf", glyf),
        (b"head", big(&head.concat())),
        (b"hhea", big(&hhea.concat())),
        (b"hmtx", hmtx),
        (b"kern", big(&[0, 1, 0, 20, 1, 1, 6, 0, 0, 1, 2, kerning])),
        (b"loca", loca),
        (
            b"maxp",
            big(&[1, 0, count + 1, 4, 1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0]),
        ),
    ];
    let mut file = big(&[1, 0, 8, 128, 3, 0]);
    let mut data = Vec::new();
    for (tag, table) in &tables {
        let start = 12 + 16 * tables.len() + data.len();
        file.extend(*tag);
        file.extend(
            [0, start as u32, table.len() as u32]
                .map(u32::to_be_bytes)
                .concat(),
        );
        data.extend(table);
        data.resize(data.len().next_multiple_of(4), 0);
    }
    [file, data].concat()
}

/// At 10 px, `A` is 4 wide and `V` 5, and they kern by -2.
pub(crate) fn latin_ttf() -> Vec<u8> {
    ttf(&[('A', 400), ('V', 500)], -200)
}

/// 15 points, which is 20 px.
pub(crate) const SPRITEFONT: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<XnaContent xmlns:Graphics="Microsoft.Xna.Framework.Content.Pipeline.Graphics">
  <Asset Type="Graphics:FontDescription">
    <FontName>Boxes</FontName>
    <Size>15</Size>
    <Spacing>1</Spacing>
    <UseKerning>true</UseKerning>
    <Style>Regular</Style>
    <DefaultCharacter>V</DefaultCharacter>
  </Asset>
</XnaContent>
"#;

/// Three frames on the 8x8 `a.png`, in an order that is not that of their names.
pub(crate) const ASEPRITE: &str = r#"{ "frames": {
  "hero 9.aseprite": { "frame": {"x":0,"y":0,"w":2,"h":2}, "duration": 100 },
  "hero 10.aseprite": { "frame": {"x":2,"y":0,"w":2,"h":2}, "duration": 200 },
  "hero 11.aseprite": { "frame": {"x":4,"y":0,"w":2,"h":2}, "duration": 300 } },
  "meta": { "image": "a.png", "frameTags": [
    { "name": "walk", "from": 0, "to": 2, "direction": "forward" },
    { "name": "back", "from": 1, "to": 2, "direction": "reverse", "repeat": "1" },
    { "name": "sway", "from": 0, "to": 2, "direction": "pingpong", "repeat": "2" } ] } }"#;

/// `run_2` is 3x2, trimmed from 6x5 at (1, 2), and lies turned at (4, 1) of the 8x8 `a.png`.
pub(crate) const TEXTURE_PACKER: &str = r#"{ "frames": [
  { "filename": "run_10.png", "frame": {"x":0,"y":0,"w":2,"h":2}, "rotated": false },
  { "filename": "run_2.png", "frame": {"x":4,"y":1,"w":3,"h":2}, "rotated": true, "trimmed": true,
    "spriteSourceSize": {"x":1,"y":2,"w":3,"h":2}, "sourceSize": {"w":6,"h":5},
    "pivot": {"x":0.5,"y":1} } ],
  "animations": { "listed": ["run_10.png", "run_2.png", "run_10.png"] },
  "meta": { "image": "a.png" } }"#;

/// The texel of `a.png` at (x, y).
pub(crate) fn atlas_texel(x: u32, y: u32) -> Color {
    Color::rgb(30 * x as u8 + 20, 30 * y as u8 + 20, 255)
}

/// The files that the ones above name. `b.png` is opaque grey, so it holds coverage.
pub(crate) fn companions() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("a.png", png(8, 8, atlas_texel)),
        ("b.png", png(8, 8, |_, _| Color::rgb(128, 128, 128))),
        ("Boxes.ttf", latin_ttf()),
    ]
}

/// One good file of each kind, with the name of its fuzzer.
pub(crate) fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let texels: Vec<u8> = (0..=255).collect();
    let dx10 = [little(&[98, 3, 0, 1, 0]), texels.clone()].concat();
    vec![
        ("xnb", xnb_texture(b'w', 0, 8, 8, &texels)),
        ("xnb", xnb_texture(b'x', 6, 13, 13, &texels)),
        ("xnb", with_lz4(&xnb_texture(b'w', 3, 8, 16, &texels))),
        ("xnb", with_lzx(&xnb_font())),
        ("xnb", xnb_font()),
        ("dds", dds(16, 16, fourcc(b"DXT3"), &texels)),
        ("dds", dds(16, 16, fourcc(b"DX10"), &dx10)),
        (
            "dds",
            dds(8, 16, [0x40, 0, 16, 0xf800, 0x7e0, 0x1f, 0], &texels),
        ),
        ("bmfont", BMFONT_TEXT.into()),
        ("bmfont", BMFONT_XML.into()),
        ("bmfont", bmfont_binary()),
        ("spritefont", SPRITEFONT.into()),
        ("spritefont", latin_ttf()),
        ("sheet", ASEPRITE.into()),
        ("sheet", TEXTURE_PACKER.into()),
    ]
}
