use cna_core::{Color, Pixmap, vec2};

use crate::exercise::{NAME, content_with};
use crate::fixtures::{BMFONT_TEXT, BMFONT_XML, atlas_texel, bmfont_binary};
use crate::{assert_refused, picture};

fn drawn(file: impl AsRef<[u8]>) -> Pixmap {
    let font = content_with(file).font(NAME).unwrap();
    assert_eq!(font.measure_string("AV").unwrap(), vec2(17.0, 12.0));
    picture(16, 12, |batch| batch.draw_string(&font, "AV", (0.0, 0.0)))
}

#[test]
fn three_encodings_draw_pages_pairs_and_coverage() {
    for file in [BMFONT_TEXT.into(), BMFONT_XML.into(), bmfont_binary()] {
        for (index, &pixel) in (0..).zip(drawn(file).pixels()) {
            let expected = match (index % 16, index / 16) {
                (x @ 1..5, y @ 2..8) => atlas_texel(x, y - 1),
                (7..12, 1..8) => Color::new(128, 128, 128, 128),
                _ => Color::TRANSPARENT,
            };
            assert_eq!(pixel, expected, "pixel {index}");
        }
    }
}

#[test]
fn files_as_people_and_other_tools_save_them() {
    let (before, after) = BMFONT_TEXT.split_once("Two").unwrap();
    let variants: [Vec<u8>; 9] = [
        format!("\u{feff}{}", BMFONT_TEXT.replace('\n', " \r\n\r\n")).into(),
        format!("\u{feff}\n{BMFONT_XML}").into(),
        BMFONT_TEXT.replace('\n', "\r").replace(' ', "\t").into(),
        BMFONT_TEXT.to_uppercase().into(),
        BMFONT_TEXT.replace(" x=", " letter=\"\"\" x=").into(),
        BMFONT_TEXT
            .replace("count=1", "count=-1")
            .replace("count=2", "count=1")
            .into(),
        BMFONT_TEXT.replace("xadvance=10", "xadvance=10.0").into(),
        format!("{BMFONT_TEXT}metrics ascent=8.5\n").into(),
        [before.as_bytes(), b"\xe9", after.as_bytes()].concat(),
    ];
    for variant in variants {
        assert_eq!(drawn(variant), drawn(BMFONT_TEXT));
    }
}

#[test]
fn packed_page_gives_each_channel_as_coverage() {
    let file = BMFONT_TEXT
        .replace("packed=0", "packed=1")
        .replace("page=0 chnl=15", "page=0 chnl=2");
    assert_eq!(
        drawn(file).pixel(1, 4),
        Some([atlas_texel(1, 3).g; 4].into())
    );
}

#[test]
fn invalid_character_glyph_is_the_default() {
    let font = content_with(BMFONT_TEXT.replace("id=86", "id=-1"))
        .font(NAME)
        .unwrap();
    assert_eq!(font.measure_string("Aж").unwrap().x, 20.0);
}

#[test]
fn faults_are_named() {
    for (from, to, words) in [
        ("x=2", "x=two", &["line 7", "two"][..]),
        ("x=2", "x=7", &["character 86", "8x8"]),
        ("page=1", "page=4", &["page 4"]),
        ("b.png", "gone.png", &["gone.png"]),
        ("b.png", "../b.png", &["outside the content root"]),
        ("count=2", "count=4000000000", &["cut short"]),
    ] {
        assert_refused(
            content_with(BMFONT_TEXT.replace(from, to)).font(NAME),
            words,
        );
    }
    assert_refused(content_with(BMFONT_TEXT).font_at(NAME, 20.0), &["one size"]);
}
