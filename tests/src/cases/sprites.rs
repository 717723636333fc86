//! Each argument of `SpriteBatch::draw`, and the batch matrix.

use std::f32::consts::{FRAC_PI_2, PI};

use cna_core::{Color, Matrix, SpriteEffects};

use super::kit::{BACKDROP, Grid, VEIL, both_filters};
use crate::{Case, Options, Script, Sprite, art};

const GRID: Grid = Grid {
    cell: 48,
    columns: 4,
};
pub(super) const FLIPS: [SpriteEffects; 4] = [
    SpriteEffects::NONE,
    SpriteEffects::FLIP_HORIZONTALLY,
    SpriteEffects::FLIP_VERTICALLY,
    SpriteEffects::all(),
];

pub(super) fn cases() -> Vec<Case> {
    let galleries = [
        ("position", positions()),
        ("destination", destinations()),
        ("source", sources()),
        ("tint", tints()),
        ("rotation", rotations()),
        ("origin", origins()),
        ("scale", scales()),
        ("flips", flips()),
    ];
    let mut cases = Vec::new();
    for (name, sprites) in galleries {
        cases.extend(both_filters(&format!("sprite/{name}"), |options| {
            GRID.gallery(options, art::translucent_noise(8, 6, 1), &sprites)
        }));
    }
    cases.extend(both_filters("sprite/own_matrix", own_matrices));
    cases.extend(both_filters("sprite/batch_matrix", batch_matrices));
    cases.extend(both_filters("sprite/minified", minified));
    cases.extend(both_filters("sprite/every_width", every_width));
    cases.extend(both_filters("sprite/over_the_edges", over_the_edges));
    cases.push(lines().into_case("sprite/lines_from_one_texel"));
    cases.push(odd_sources().into_case("sprite/negative_and_empty_sources"));
    cases.into_iter().map(Case::ordinary).collect()
}

fn centred() -> Sprite {
    Sprite::at(24.0, 24.0).origin(4.0, 3.0).scale(3.0)
}

fn positions() -> Vec<Sprite> {
    let offsets = [
        (0.0, 0.0),
        (0.25, 0.0),
        (0.0, 0.75),
        (0.5, 0.5),
        (0.47, 0.53),
        (-0.9, -0.1),
    ];
    let sprites = offsets.map(|(x, y)| Sprite::at(8.0 + x, 8.0 + y));
    [sprites, sprites.map(|sprite| sprite.scale(4.0))].concat()
}

fn destinations() -> Vec<Sprite> {
    vec![
        Sprite::to(4.0, 4.0, 8.0, 6.0),
        Sprite::to(4.0, 4.0, 40.0, 36.0),
        Sprite::to(4.0, 4.0, 37.0, 11.0).scale(9.0),
        Sprite::to(3.3, 4.6, 21.4, 33.3),
        Sprite::to(40.0, 4.0, -32.0, 24.0),
        Sprite::to(4.0, 4.0, 0.0, 24.0),
        Sprite::to(24.0, 24.0, 32.0, 18.0).origin(4.0, 3.0),
        Sprite::to(24.0, 24.0, 32.0, 18.0)
            .origin(2.0, 1.0)
            .source([2, 2, 4, 3])
            .rotation(0.6),
    ]
}

fn sources() -> Vec<Sprite> {
    let sources = [[0, 0, 4, 3], [4, 3, 4, 3], [2, 1, 5, 4], [3, 2, 1, 1]];
    let sprites = sources.map(|source| Sprite::at(4.0, 4.0).source(source));
    let turned = |sprite: Sprite| sprite.moved(16.0, 0.0).scale(5.0).rotation(0.7);
    [
        sprites,
        sprites.map(|sprite| sprite.scale(7.0)),
        sprites.map(turned),
    ]
    .concat()
}

fn tints() -> Vec<Sprite> {
    let tints = [
        Color::RED,
        Color::rgb(250, 128, 3),
        Color::BLACK,
        Color::TRANSPARENT,
        Color::WHITE * 0.5,
        Color::new(3, 3, 3, 3),
        Color::new(0, 0, 0, 128),
        VEIL,
    ];
    let sprites = tints.map(|tint| Sprite::at(4.0, 4.0).color(tint));
    [sprites, sprites.map(|sprite| sprite.scale(5.0))].concat()
}

fn rotations() -> Vec<Sprite> {
    let angles = [
        0.01,
        0.38,
        PI / 4.0,
        1.41,
        FRAC_PI_2,
        2.17,
        PI,
        -FRAC_PI_2,
        -0.8,
        100.0,
    ];
    let mut sprites = angles
        .map(|angle| centred().scale(4.0).rotation(angle))
        .to_vec();
    sprites.push(centred().scale(1.0).rotation(0.5));
    sprites.push(centred().rotation(4.0).color(VEIL).moved(0.3, 0.6));
    sprites
}

fn origins() -> Vec<Sprite> {
    let origins = [(0.0, 0.0), (8.0, 6.0), (2.5, 1.25), (-0.5, 7.0)];
    let sprites = origins.map(|(x, y)| centred().scale(2.0).origin(x, y));
    [sprites, sprites.map(|sprite| sprite.rotation(2.5))].concat()
}

fn scales() -> Vec<Sprite> {
    let scales = [
        (2.0, 2.0),
        (5.3, 5.3),
        (1.0, 6.0),
        (4.7, 1.0),
        (-4.0, 4.0),
        (3.5, -5.0),
        (-1.0, -1.0),
        (0.0, 3.0),
    ];
    let sprites = scales.map(|(x, y)| centred().scale_xy(x, y));
    let turned = sprites.map(|sprite| sprite.rotation(0.3));
    [&sprites[..], &turned[2..6]].concat()
}

fn flips() -> Vec<Sprite> {
    let sprites = [
        Sprite::at(4.0, 4.0),
        centred().source([1, 1, 6, 4]).origin(1.0, 1.0),
        centred().origin(3.0, 1.0).rotation(0.9),
        centred().scale_xy(-3.0, 4.0),
    ];
    sprites
        .map(|sprite| FLIPS.map(|flip| sprite.effects(flip)))
        .concat()
}

fn matrices() -> [Matrix; 8] {
    [
        Matrix::translation((0.4, -0.3)),
        Matrix::scale(1.37),
        Matrix::scale_xy(1.0, -1.0),
        Matrix::rotation(0.5),
        Matrix::new(0.0, 1.0, -1.0, 0.0, 0.0, 0.0),
        Matrix::new(1.0, 0.0, 0.6, 1.0, 0.0, 0.0),
        Matrix::scale_xy(-1.2, 0.7) * Matrix::rotation(2.0),
        Matrix::new(1.0, 1.0, 1.0, 1.0, 0.0, 0.0),
    ]
}

/// The matrix, about the centre of a cell.
fn in_cell(index: usize, matrix: Matrix) -> Matrix {
    matrix * Matrix::translation(GRID.place(index, centred()).position)
}

fn own_matrices(options: Options) -> Script {
    let mut script = GRID.script(8);
    let texture = script.texture(art::translucent_noise(8, 6, 2));
    let sprite = Sprite::at(-12.0, -9.0).scale(3.0);
    let sprites = matrices().into_iter().enumerate();
    let sprites = sprites.map(|(index, matrix)| sprite.transform(in_cell(index, matrix)));
    // The sprite's matrix comes first, or this one would move each cell its own way.
    script.batch(
        options.transform(Matrix::translation((2.0, -3.0))),
        texture,
        sprites,
    );
    script
}

fn batch_matrices(options: Options) -> Script {
    let mut script = GRID.script(8);
    let texture = script.texture(art::translucent_noise(8, 6, 3));
    let upright = Sprite::at(-12.0, -15.0).scale(2.0);
    let turned = Sprite::at(2.0, 8.0)
        .origin(4.0, 3.0)
        .scale(2.0)
        .rotation(0.3);
    for (index, matrix) in matrices().into_iter().enumerate() {
        script.batch(
            options.transform(in_cell(index, matrix)),
            texture,
            [upright, turned],
        );
    }
    script
}

fn minified(options: Options) -> Script {
    let sprites = [0.5, 0.37, 0.11, 0.01].map(|scale| centred().origin(32.0, 32.0).scale(scale));
    let sprites = [sprites, sprites.map(|sprite| sprite.rotation(0.4))].concat();
    GRID.gallery(options, art::gradient(64, 64), &sprites)
}

/// Rows of every length round the SIMD widths, copied, shifted and stretched.
fn every_width(options: Options) -> Script {
    let mut script = Script::cleared(240, 140, BACKDROP);
    let texture = script.texture(art::translucent_noise(70, 2, 4));
    let rows = (1..=70).flat_map(|width| {
        let row = Sprite::at((width % 5) as f32, (2 * width - 2) as f32).source([0, 0, width, 2]);
        let stretched = row
            .moved(160.0, 0.0)
            .size(width as f32, 2.0)
            .source([3, 0, 7, 2]);
        [row, row.moved(80.25, 0.0).color(VEIL), stretched]
    });
    script.batch(options, texture, rows);
    script
}

fn over_the_edges(options: Options) -> Script {
    let mut script = Script::cleared(101, 83, BACKDROP);
    let texture = script.texture(art::translucent_noise(8, 6, 5));
    let corners = [
        (0.0, 0.0),
        (101.0, 0.0),
        (0.0, 83.0),
        (101.0, 83.0),
        (-30.0, 40.0),
    ];
    let corners = corners.map(|(x, y)| centred().moved(x - 24.0, y - 24.0).scale(4.3));
    let sides = [
        (50.0, 0.0),
        (0.0, 41.0),
        (101.0, 41.0),
        (50.0, 83.0),
        (50.0, 120.0),
    ];
    let sides = sides.map(|(x, y)| centred().moved(x - 24.0, y - 24.0).rotation(1.0));
    let copies = [(-3.0, 17.0), (97.0, 17.0), (22.0, -2.0), (22.0, 80.0)];
    let copies = copies.map(|(x, y)| Sprite::at(x, y));
    script.batch(options, texture, [&corners[..], &sides, &copies].concat());
    script
}

fn lines() -> Script {
    let line = |angle: f32, width| {
        let line = centred().origin(0.5, 0.5).scale_xy(40.0, width);
        line.rotation(angle).color(Color::GOLD)
    };
    let sprites =
        [0.3, 1.0, 6.0].map(|width| [0.0, 0.05, 0.9, 1.6].map(|angle| line(angle, width)));
    GRID.gallery(
        Options::LINEAR,
        art::solid(1, 1, Color::WHITE),
        &sprites.concat(),
    )
}

fn odd_sources() -> Script {
    let sources = [
        [7, 1, -5, 4],
        [1, 5, 5, -4],
        [8, 6, -8, -6],
        [2, 1, 0, 4],
        [2, 3, 4, 0],
        [5, 2, 0, 0],
    ];
    let placed = sources.map(|source| Sprite::at(24.0, 24.0).scale(3.0).source(source));
    let stretched = sources.map(|source| Sprite::to(4.0, 4.0, 40.0, 36.0).source(source));
    GRID.gallery(
        Options::POINT,
        art::opaque_noise(8, 6, 6),
        &[placed, stretched].concat(),
    )
}
