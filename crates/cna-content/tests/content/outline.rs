use cna_content::{ContentManager, OutlineFont};
use cna_core::{Color, DrawParams, RectangleF, SpriteFont, TextLayout, vec2};

use crate::exercise::{NAME, content_with};
use crate::fixtures::{SPRITEFONT, latin_ttf, ttf};
use crate::{assert_refused, picture};

fn width(font: &SpriteFont, text: &str) -> f32 {
    font.measure_string(text).unwrap().x
}

fn ink(font: &SpriteFont, text: &str) -> RectangleF {
    font.ink_bounds(text, TextLayout::new()).unwrap()
}

#[test]
fn metrics_and_kerning_follow_the_size() {
    for scale in [1.0, 3.0, 40.0] {
        let mut font = content_with([]).font_at("boxes", 10.0 * scale).unwrap();
        assert_eq!(font.measure_string("VA").unwrap(), vec2(13.0, 10.0) * scale);
        assert_eq!(
            ink(&font, "A"),
            [1.0, 2.0, 4.0, 6.0].map(|unit| unit * scale).into()
        );
        assert_eq!(width(&font, "AV"), 11.0 * scale);
        font.set_kerning_enabled(false);
        assert_eq!(width(&font, "AV"), 13.0 * scale);
    }
}

#[test]
fn fallback_then_placeholder() {
    let latin = OutlineFont::from_bytes(latin_ttf()).unwrap();
    let other = OutlineFont::from_bytes(ttf(&[('A', 900), ('😀', 800)], 0)).unwrap();
    assert_eq!(width(&latin.at(10.0).unwrap(), "😀"), 5.0);
    let mut font = latin.with_fallback(&other).at(10.0).unwrap();
    assert_eq!(width(&font, "A😀\u{fe0f}\u{200d}"), 16.0);
    font.set_default_character(None).unwrap();
    assert_refused(font.measure_string("ж"), &["U+0436"]);
}

#[test]
fn atlas_stays_bounded_and_earlier_text_survives() {
    let characters: Vec<_> = ('一'..)
        .zip((0..120).map(|index| 600 + index % 3 * 100))
        .collect();
    let font = OutlineFont::from_bytes(ttf(&characters, 0))
        .unwrap()
        .at(500.0)
        .unwrap();
    let mut sizes = Vec::new();
    let drawn = picture(1200, 10, |batch| {
        for (index, (character, _)) in characters.iter().enumerate() {
            let params = DrawParams::at((index as f32 * 10.0, 0.0)).scale(0.02);
            batch.draw_string(&font, &character.to_string(), params)?;
            sizes.push(font.atlas_bytes());
        }
        Ok(())
    });
    assert!(sizes.iter().all(|&bytes| bytes <= SpriteFont::ATLAS_LIMIT));
    assert!(!sizes.is_sorted(), "the atlas never started afresh");
    for x in 0..1200 {
        let is_ink = (1..7 + x / 10 % 3).contains(&(x % 10));
        assert_eq!(drawn.pixel(x, 5) == Some(Color::WHITE), is_ink, "at {x}");
    }
}

#[test]
fn bad_sizes_are_refused() {
    let font = OutlineFont::from_bytes(latin_ttf()).unwrap();
    for size in [0.0, -1.0, f32::NAN, 5000.0] {
        assert_refused(font.at(size), &[&size.to_string(), "2048"]);
    }
}

fn described(from: &str, to: &str) -> cna_core::Result<SpriteFont> {
    content_with(SPRITEFONT.replace(from, to)).font(NAME)
}

#[test]
fn description_is_in_points_with_bearings_and_no_pairs() {
    let font = described("", "").unwrap();
    assert_eq!(
        font.measure_string("AV").unwrap(),
        vec2(12.0 + 1.0 + 14.0, 20.0)
    );
    assert_eq!(width(&font, "Aж"), width(&font, "AV"));
    assert_eq!(
        width(&described("true", "False").unwrap(), "AV"),
        8.0 + 1.0 + 10.0
    );
    for style in ["Bold", "Italic", "Bold, Italic"] {
        assert!(ink(&described("Regular", style).unwrap(), "A").width > ink(&font, "A").width);
    }
    assert_refused(described(">15<", ">15,5<"), &["<Size>", "15,5"]);
}

#[test]
fn description_finds_its_font_beside_it_then_by_alias() {
    let files = [
        ("fonts/near.spritefont", SPRITEFONT.into()),
        ("fonts/boxes.TTF", latin_ttf()),
        ("far.spritefont", SPRITEFONT.into()),
        ("wide.otf", ttf(&[('A', 800), ('V', 800)], 0)),
    ];
    let content = ContentManager::embedded::<_, Vec<u8>>(files);
    assert_refused(content.font("far"), &["Boxes.ttf", "alias", "installed"]);
    content.set_font_alias("BOXES", "wide");
    assert_eq!(width(&content.font("far").unwrap(), "A"), 20.0);
    assert_eq!(width(&content.font("fonts/near").unwrap(), "A"), 12.0);
}
