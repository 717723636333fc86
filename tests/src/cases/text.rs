//! `SpriteFont` and `draw_string`.

use anyhow::ensure;
use cna_core::{Color, Matrix, SpriteSortMode};

use super::kit::{Grid, VEIL, both_filters};
use super::sprites::FLIPS;
use crate::{Case, Options, Script, Sprite, Step, art};

const GRID: Grid = Grid {
    cell: 64,
    columns: 4,
};

pub(super) fn cases() -> Vec<Case> {
    let mut cases = vec![
        layout().into_case("text/bearings_spacing_and_lines"),
        missing_glyphs().into_case("text/missing_glyphs"),
        sorted().into_case("text/sorts_with_sprites"),
    ];
    cases.extend(both_filters(
        "text/flips_rotation_origin_and_scale",
        transformed,
    ));
    cases.into_iter().map(Case::ordinary).collect()
}

fn layout() -> Script {
    let font = art::font();
    let mut cramped = font.clone();
    cramped.set_spacing(-2.0);
    cramped.set_line_spacing(17.0);
    let texts = ["Aj\njA", "jéj A?é", "A\r\n\n j\rA\n", ""];
    let mut script = GRID.script(8);
    let batch = script.begin(Options::LINEAR);
    for (cell, text) in texts.into_iter().enumerate() {
        let sprite = Sprite::at(6.0, 6.0);
        script.text(batch, &font, text, GRID.place(cell, sprite));
        script.text(
            batch,
            &cramped,
            text,
            GRID.place(4 + cell, sprite.color(VEIL)),
        );
    }
    script.end(batch);
    script.call(move |_| {
        for (text, expected) in [
            ("Aj\njA", [12.0, 22.0]),
            ("", [0.0, 0.0]),
            ("j", [4.0, 12.0]),
            ("é", [8.0, 15.0]),
            ("é\n", [8.0, 20.0]),
            ("A \r", [12.0, 12.0]),
        ] {
            let size = font.measure_string(text)?.to_array();
            ensure!(
                size == expected,
                "{text:?} measures {size:?}, not {expected:?}"
            );
        }
        Ok(())
    });
    script
}

fn transformed(options: Options) -> Script {
    let centred = Sprite::at(32.0, 32.0).origin(9.0, 11.0);
    let sprites = [
        centred,
        centred.scale_xy(2.5, 2.0).moved(0.3, 0.0),
        centred.scale(1.7).rotation(0.6).color(Color::GOLD),
        centred
            .scale_xy(-2.0, 2.0)
            .transform(Matrix::translation((3.0, 0.0))),
    ];
    let sprites = sprites
        .map(|sprite| FLIPS.map(|flip| sprite.effects(flip)))
        .concat();
    let mut script = GRID.script(sprites.len());
    let (font, batch) = (art::font(), script.begin(options));
    for (cell, sprite) in sprites.into_iter().enumerate() {
        script.text(batch, &font, "Aj?\njé", GRID.place(cell, sprite));
    }
    script.end(batch);
    script
}

/// A refused string draws none of itself, and takes nothing else with it.
fn missing_glyphs() -> Script {
    let strict = art::font();
    let mut lenient = strict.clone();
    lenient
        .set_default_character(Some('?'))
        .expect("the font has it");
    let mut script = GRID.script(3);
    let sorts = [
        SpriteSortMode::Deferred,
        SpriteSortMode::Immediate,
        SpriteSortMode::FrontToBack,
    ];
    for (cell, sort) in sorts.into_iter().enumerate() {
        let batch = script.begin(Options::POINT.sort(sort));
        script.text(
            batch,
            &strict,
            "Aj",
            GRID.place(cell, Sprite::at(4.0, 20.0)),
        );
        script.push(Step::RefusedText(batch, strict.clone(), "AAz".into()));
        script.text(
            batch,
            &lenient,
            "A\tz😀é",
            GRID.place(cell, Sprite::at(4.0, 40.0)),
        );
        script.end(batch);
    }
    script
}

fn sorted() -> Script {
    let mut script = GRID.script(4);
    let (font, panel) = (
        art::font(),
        script.texture(art::solid(12, 40, Color::MAROON)),
    );
    for (cell, sort) in SpriteSortMode::ALL.into_iter().skip(1).enumerate() {
        let batch = script.begin(Options::POINT.sort(sort));
        script.text(
            batch,
            &font,
            "AjéA",
            GRID.place(cell, Sprite::at(4.0, 8.0).depth(0.2)),
        );
        script.draw(
            batch,
            panel,
            GRID.place(cell, Sprite::at(12.0, 4.0).depth(0.5)),
        );
        script.text(
            batch,
            &font,
            "éAjA",
            GRID.place(cell, Sprite::at(4.0, 28.0).depth(0.8)),
        );
        script.end(batch);
    }
    script
}
