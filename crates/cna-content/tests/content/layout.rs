use cna_content::{built_in_font, built_in_font_scaled};
use cna_core::{
    Color, DrawParams, Glyph, GraphicsDevice, Rectangle, SpriteBatch, SpriteFont, TextAlign,
    TextLayout, Texture2D, vec2,
};
use cna_software::SoftwareRenderer;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::exercise::{NAME, content_with};
use crate::fixtures::xnb_font;
use crate::{assert_refused, picture};

/// Every character is one pixel, whose red channel is its code.
fn one_pixel_font() -> SpriteFont {
    let characters = "abc -\u{a0}日本。";
    let colors: Vec<_> = (1..=9).map(|red| Color::rgb(red, 0, 0)).collect();
    let glyphs = (0..).zip(characters.chars()).map(|(x, character)| Glyph {
        character,
        bounds: Rectangle::new(x, 0, 1, 1),
        width: 1.0,
        ..Glyph::default()
    });
    SpriteFont::new(
        vec![Texture2D::from_colors(9, 1, colors).unwrap()],
        glyphs,
        1.0,
    )
    .unwrap()
}

/// The drawn lines, with `_` where nothing is.
fn lines(text: &str, layout: TextLayout) -> String {
    let font = one_pixel_font();
    let size = font.measure_text(text, layout).unwrap();
    let drawn = picture(size.x as u32, size.y as u32, |batch| {
        batch.draw_text(&font, text, layout, (0.0, 0.0))
    });
    let read = |pixel: &Color| "_abc -~日本。".chars().nth(pixel.r.into()).unwrap();
    let rows = drawn
        .pixels()
        .chunks(size.x as usize)
        .map(|row| row.iter().map(read).collect());
    rows.collect::<Vec<String>>().join("|")
}

#[test]
fn lines_break_where_unicode_allows() {
    for (text, width, expected) in [
        ("aa bb   cc", 5.0, "aa bb|cc___"),
        ("aa-bb", 4.0, "aa-|bb_"),
        ("a b\u{a0}c", 3.0, "a__|b~c"),
        ("a bbbbbbb c", 3.0, "a__|bbb|bbb|b c"),
        ("日本日。本", 3.0, "日本_|日。本"),
        (" a\r\n\r\nb \n", 3.0, " a|__|b |__"),
        ("aa     ", 3.0, "aa"),
        ("ab", -1.0, "a|b"),
        ("a b", f32::INFINITY, "a b"),
    ] {
        assert_eq!(
            lines(text, TextLayout::new().wrap(width)),
            expected,
            "{text:?}"
        );
    }
}

#[test]
fn lines_align_in_the_wrap_width_or_the_widest_line() {
    let aligned = |align| TextLayout::new().align(align);
    assert_eq!(lines("aaa\nb", aligned(TextAlign::Center)), "aaa|_b_");
    assert_eq!(lines("aaa\nb", aligned(TextAlign::Right)), "aaa|__b");
    assert_eq!(
        lines("aaa bb", aligned(TextAlign::Right).wrap(5.0)),
        "__aaa|___bb"
    );
    assert_eq!(
        lines("aaa bb", aligned(TextAlign::Center).wrap(5.0).snap()),
        "_aaa_|__bb_"
    );
}

#[test]
fn xnb_font_measures_as_xna() {
    let font = content_with(xnb_font()).font(NAME).unwrap();
    assert_eq!(font.measure_string("Aj\njA").unwrap(), vec2(12.0, 22.0));
    assert_eq!(
        font.ink_bounds("Aj", TextLayout::new()).unwrap(),
        [1.0, 1.0, 10.0, 11.0].into()
    );
    assert_eq!(font.default_character(), Some('€'));
}

#[test]
fn text_that_is_not_finite_is_dropped_and_counted() {
    let device = GraphicsDevice::new(SoftwareRenderer::new(), 4, 4).unwrap();
    let (font, mut batch) = (one_pixel_font(), SpriteBatch::begin(&device));
    batch.draw_string(&font, "ab", (f32::NAN, 0.0)).unwrap();
    batch
        .draw_string(&font, "a", DrawParams::default().depth(f32::INFINITY))
        .unwrap();
    batch.draw_string(&font, "abca", (0.0, 0.0)).unwrap();
    batch.end().unwrap();
    assert_eq!((device.stats().dropped, device.stats().native), (3, 4));
}

#[test]
fn built_in_font_has_a_distinct_picture_for_each_character() {
    let font = built_in_font();
    let mut pictures = std::collections::HashSet::new();
    for character in (' '..='~').chain("ÀÉîõüÅçßŠ¿€…ж".chars()) {
        assert_eq!(font.contains(character), character != 'ж');
        let drawn = picture(16, 24, |batch| {
            batch.draw_string(&font, &character.to_string(), (0.0, 0.0))
        });
        assert!(pictures.insert(drawn.bytes().to_vec()), "{character:?}");
    }
    assert_eq!(
        built_in_font_scaled(3)
            .unwrap()
            .measure_string("00")
            .unwrap(),
        vec2(33.0, 36.0)
    );
    assert_refused(built_in_font_scaled(0), &["0 px"]);
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn measuring_and_drawing_agree(
        text in "[aiWgÉ.  \n-]{0,30}",
        width in 10_u8..90,
        align in select(&[TextAlign::Left, TextAlign::Center, TextAlign::Right]),
    ) {
        let font = built_in_font();
        prop_assert_eq!(font.measure_text(&text, TextLayout::new())?, font.measure_string(&text)?);
        let layout = TextLayout::new().wrap(width.into()).align(align).snap();
        let drawn = picture(100, 760, |batch| batch.draw_text(&font, &text, layout, (0.0, 0.0)));
        let inked = (0..).zip(drawn.pixels()).filter(|(_, pixel)| pixel.a > 0);
        let ink = inked.map(|(index, _)| Rectangle::new(index % 100, index / 100, 1, 1)).fold(Rectangle::EMPTY, Rectangle::union);
        prop_assert_eq!(font.ink_bounds(&text, layout)?, ink.into());
        let size = font.measure_text(&text, layout)?;
        prop_assert!(size.x <= width.into() && ink.right() as f32 <= size.x && ink.bottom() as f32 <= size.y);
    }
}
