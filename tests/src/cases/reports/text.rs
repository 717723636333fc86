//! Snapping, missing characters, measuring, wrapping, kerning and outline fonts.

use anyhow::{Result, ensure};
use cna_content::{ContentManager, OutlineFont};
use cna_core::{
    BatchOptions, Color, Error, Glyph, Rectangle, SpriteBatch, SpriteFont, TextLayout, vec2,
};

use super::fixtures::{atlas_texel, bmfont_binary, companions, ttf};
use crate::art::picture;
use crate::cases::drawing::{MID_GREY, by_formula, in_one_batch};
use crate::{Backend, Case, Options, Script, Sprite};

pub(super) fn cases() -> Vec<Case> {
    vec![
        blurred(),
        uneven_letters(),
        missing_character(),
        measured_width(),
        run_time_fonts(),
        word_wrap(),
        kerning_pairs(),
    ]
}

/// ASCII, 11 pixels to a character and 19 to a line, in cells that measure 21. Each letter's ink is 7
/// wide, within a blank border, and has a pattern and a top of its own.
fn font() -> SpriteFont {
    let top = |code: u32| 1 + code % 4;
    let page = picture(128 * 10, 16, |x, y| {
        let (code, column) = (x / 10, x % 10);
        let is_ink = code != 32 && (1..8).contains(&column) && (top(code)..15).contains(&y);
        if is_ink {
            Color::rgb(255, (code * 37 + y * 60) as u8, (column * 30) as u8)
        } else {
            Color::TRANSPARENT
        }
    });
    let glyphs = (' '..='~').map(|character| {
        let top = top(character.into()) as i32 - 1;
        Glyph {
            character,
            page: 0,
            bounds: Rectangle::new(character as i32 * 10, top, 9, 16 - top),
            offset: vec2(0.0, top as f32),
            height: 21.0,
            left_bearing: 1.0,
            width: 9.0,
            right_bearing: 1.0,
        }
    });
    SpriteFont::new(vec![page.into()], glyphs, 19.0).expect("every glyph is on the page")
}

/// `draw` must give what the oracle makes of the plain strings that `lines` gives for a scale.
fn as_plain_text(
    name: &str,
    size: (u32, u32),
    options: Options,
    draw: impl Fn(&mut SpriteBatch, SpriteFont) -> Result<()> + 'static,
    lines: impl Fn(u32) -> Vec<(&'static str, f32, f32)> + 'static,
) -> Case {
    Case::new(
        name,
        size,
        in_one_batch(options.into(), move |batch| draw(batch, font())),
        move |view| {
            let mut script = Script::cleared(size.0, size.1, Color::BLACK);
            let batch = script.begin(options);
            let scale = if view.backend == Backend::HtmlDom {
                view.scale
            } else {
                1
            };
            for (text, x, y) in lines(scale) {
                script.text(batch, &font(), text, Sprite::at(x, y));
            }
            script.end(batch);
            Ok(script.expect(view))
        },
    )
}

fn blurred() -> Case {
    let draw = |batch: &mut SpriteBatch, font| {
        batch.draw_text(&font, "Test", TextLayout::new().snap(), (250.5, 0.0))?;
        Ok(batch.draw_text(&font, "Test", TextLayout::new(), (250.5, 20.0))?)
    };
    as_plain_text(
        "reports/07_blurred_text",
        (300, 40),
        Options::LINEAR,
        draw,
        |_| vec![("Test", 251.0, 0.0), ("Test", 250.5, 20.0)],
    )
}

fn uneven_letters() -> Case {
    let draw =
        |batch: &mut SpriteBatch, font| Ok(batch.draw_string(&font, "Search", (2.0, 97.5))?);
    // Where the DOM has two pixels to one, it has a row at 97.5.
    as_plain_text(
        "reports/08_uneven_letters",
        (70, 120),
        Options::POINT,
        draw,
        |scale| vec![("Search", 2.0, if scale == 1 { 97.0 } else { 97.5 })],
    )
}

fn missing_character() -> Case {
    let draw = |batch: &mut SpriteBatch, mut font: SpriteFont| {
        let refusal = batch.draw_string(&font, "a¿Salir?😀", (0.0, 20.0));
        ensure!(
            matches!(&refusal, Err(error @ Error::MissingGlyph('¿')) if error.to_string().contains("U+00BF"))
        );
        font.set_default_character(Some('?'))?;
        ensure!(font.measure_string("¿Salir?😀")?.x == 88.0);
        Ok(batch.draw_string(&font, "¿Salir?😀", (0.0, 0.0))?)
    };
    as_plain_text(
        "reports/09_missing_character",
        (96, 40),
        Options::LINEAR,
        draw,
        |_| vec![("?Salir??", 0.0, 0.0)],
    )
}

fn measured_width() -> Case {
    let draw = |batch: &mut SpriteBatch, font: SpriteFont| {
        for (text, width, ink_left) in [
            ("Hello", 55.0, 2.0),
            ("Hello ", 66.0, 2.0),
            (" Hello", 66.0, 13.0),
        ] {
            ensure!(font.measure_string(text)?.x == width, "{text:?}");
            ensure!(
                font.ink_bounds(text, TextLayout::new())? == [ink_left, 1.0, 51.0, 14.0].into(),
                "{text:?}"
            );
        }
        let ink = font.ink_bounds(" Hello", TextLayout::new())?;
        Ok(batch.draw_string(&font, " Hello", -ink.position())?)
    };
    as_plain_text(
        "reports/10_measured_width",
        (51, 14),
        Options::LINEAR,
        draw,
        |_| vec![("Hello", -2.0, -1.0)],
    )
}

fn word_wrap() -> Case {
    let draw = |batch: &mut SpriteBatch, font: SpriteFont| {
        let layout = TextLayout::new().wrap(80.0);
        ensure!(font.measure_text("aaa bbb ccc", layout)? == vec2(77.0, 40.0));
        Ok(batch.draw_text(&font, "aaa bbb ccc", layout, (0.0, 0.0))?)
    };
    as_plain_text(
        "reports/12_word_wrap",
        (128, 40),
        Options::LINEAR,
        draw,
        |_| vec![("aaa bbb\nccc", 0.0, 0.0)],
    )
}

fn run_time_fonts() -> Case {
    // Each letter of the word is a box this many tenths of an em wide.
    const WIDTHS: [u32; 6] = [7, 4, 5, 3, 2, 6];
    let draw = in_one_batch(BatchOptions::new(), |batch| {
        let mut characters: Vec<_> = "Привет"
            .chars()
            .zip(WIDTHS.map(|width| width as i32 * 100))
            .collect();
        characters.sort_unstable();
        characters.extend(('一'..).take(400).map(|character| (character, 800)));
        let outlines = OutlineFont::from_bytes(ttf(&characters, 0))?;
        let (small, large) = (outlines.at(10.0)?, outlines.at(30.0)?);
        batch.draw_string(&small, "Привет", (0.0, 0.0))?;
        batch.draw_string(&large, "При", (0.0, 10.0))?;
        let before = large.atlas_bytes();
        batch.draw_string(&large, &String::from_iter(('一'..).take(400)), (0.0, 100.0))?;
        ensure!(large.atlas_bytes() > before, "the atlas did not grow");
        Ok(batch.draw_string(&large, "вет", (66.0, 10.0))?)
    });
    by_formula("reports/11_run_time_fonts", (120, 40), draw, |x, y| {
        let (x, y) = if y < 10 {
            (x, y)
        } else {
            (x / 3, (y - 10) / 3)
        };
        let mut columns = WIDTHS
            .iter()
            .flat_map(|&width| (0..width + 2).map(move |column| (1..=width).contains(&column)));
        if (2..8).contains(&y) && columns.nth(x as usize) == Some(true) {
            Color::WHITE
        } else {
            Color::BLACK
        }
    })
}

fn kerning_pairs() -> Case {
    let draw = in_one_batch(BatchOptions::new(), |batch| {
        let mut font = ContentManager::embedded(
            companions()
                .into_iter()
                .chain([("font.bin", bmfont_binary())]),
        )
        .font("font")?;
        batch.draw_string(&font, "AV", (0.0, 0.0))?;
        font.set_kerning_enabled(false);
        Ok(batch.draw_string(&font, "AV", (0.0, 12.0))?)
    });
    by_formula("reports/13_kerning_pairs", (16, 24), draw, |x, y| {
        match (x, y) {
            (1..5, 2..8 | 14..20) => atlas_texel(x, y % 12 - 1),
            (7..12, 1..8) | (10..15, 13..20) => MID_GREY,
            _ => Color::BLACK,
        }
    })
}
