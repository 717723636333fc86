//! Seams, order, alpha, tints, shapes and transforms.

use anyhow::ensure;
use cna_content::ContentManager;
use cna_core::render::DEFAULT_CACHE_LIMIT;
use cna_core::{
    BatchOptions, Color, DrawParams, GraphicsDevice, Matrix, NineSlice, SamplerState, SpriteBatch,
    SpriteSortMode, Texture2D,
};

use super::fixtures::{png, xnb_texture};
use crate::art::{opaque_noise, picture, solid};
use crate::cases::drawing::{HALF_WHITE, MID_GREY, by_formula, in_one_batch};
use crate::{Backend, Case, Options, Script, Sprite};

pub(super) fn cases() -> Vec<Case> {
    vec![
        atlas_bleed(),
        seams(),
        equal_depth(),
        png_alpha(),
        dark_fringe(),
        shapes(),
        tints(),
        clips(),
        vanishing(),
        skew(),
        asset_names(),
    ]
}

fn atlas_bleed() -> Case {
    const PANE: i32 = 40;
    let draw = |device: &GraphicsDevice| {
        let in_cell = |at| (16..32).contains(&at);
        let atlas = Texture2D::from(picture(48, 48, |x, y| {
            if in_cell(x) && in_cell(y) {
                Color::LIME
            } else {
                Color::RED
            }
        }));
        device.clear(Color::RED)?;
        for pane in 0..64 {
            let (step, row) = (pane % 16, pane / 16);
            let zoom = [1.075, 4.54][row as usize % 2];
            let sampler = [
                SamplerState::POINT_CLAMP,
                SamplerState::LINEAR_CLAMP.inside_source(),
            ][row as usize / 2];
            let offset = 20.0 + step as f32 / 16.0;
            let camera = Matrix::translation((-48.0, -48.0))
                * Matrix::scale(zoom)
                * Matrix::translation((offset, offset));
            device.set_viewport([step * PANE, row * PANE, PANE, PANE]);
            let mut batch = SpriteBatch::begin_with(
                device,
                BatchOptions::new().sampler(sampler).transform(camera),
            )?;
            for tile in 0..64 {
                let position = ((tile % 8 * 16) as f32, (tile / 8 * 16) as f32);
                batch.draw(&atlas, DrawParams::at(position).source([16; 4]));
            }
            batch.end()?;
        }
        Ok(())
    };
    by_formula("reports/01_atlas_bleed", (640, 160), draw, |_, _| {
        Color::LIME
    })
}

fn seams() -> Case {
    let draw = |device: &GraphicsDevice| {
        let white = Texture2D::from(solid(10, 10, Color::WHITE));
        for (row, tint) in (0..).zip([Color::WHITE, HALF_WHITE, HALF_WHITE]) {
            device.set_viewport([0, row * 12, 25, 12]);
            let mut batch = SpriteBatch::begin_with(
                device,
                BatchOptions::new().transform(Matrix::scale(1.25)),
            )?;
            if row < 2 {
                batch.draw(&white, DrawParams::at((0.0, 0.0)).color(tint));
                batch.draw(&white, DrawParams::at((10.0, 0.0)).color(tint));
            } else {
                batch.draw_nine_slice(
                    &white,
                    NineSlice::uniform(2),
                    DrawParams::to([0.0, 0.0, 20.0, 10.0]).color(tint),
                );
            }
            batch.end()?;
        }
        Ok(())
    };
    by_formula("reports/02_seams", (25, 36), draw, |_, y| {
        if y < 12 { Color::WHITE } else { MID_GREY }
    })
}

fn equal_depth() -> Case {
    let is_blue = |x, y| x % 6 < 4 && y % 6 < 4;
    let draw = move |device: &GraphicsDevice| {
        let pair = [(6, Color::RED), (4, Color::BLUE)]
            .map(|(side, color)| Texture2D::from(solid(side, side, color)));
        for _frame in 0..3 {
            device.clear(Color::BLACK)?;
            let mut batch = SpriteBatch::begin_with(
                device,
                BatchOptions::new().sort(SpriteSortMode::BackToFront),
            )?;
            for cell in 0..500 {
                let params = DrawParams::at(((cell % 25 * 6) as f32, (cell / 25 * 6) as f32));
                pair.iter()
                    .for_each(|texture| batch.draw(texture, params.depth(0.5)));
                // A deeper sprite after each pair makes the batch really sort.
                batch.draw(&pair[0], params.depth(0.9));
            }
            batch.end()?;
            let frame = device.read_back_buffer()?;
            ensure!(
                frame
                    .pixels()
                    .iter()
                    .filter(|&&pixel| pixel == Color::BLUE)
                    .count()
                    == 500 * 16
            );
            device.present()?;
        }
        Ok(())
    };
    by_formula("reports/03_equal_depth", (150, 120), draw, move |x, y| {
        if is_blue(x, y) {
            Color::BLUE
        } else {
            Color::RED
        }
    })
}

fn png_alpha() -> Case {
    let draw = in_one_batch(BatchOptions::new(), |batch| {
        let content = ContentManager::embedded([
            (
                "direct.png",
                png(1, 1, |_, _| Color::new(255, 255, 255, 128)),
            ),
            ("built.xnb", xnb_texture(b'w', 0, 1, 1, &[128; 4])),
        ]);
        batch.draw(
            &content.texture("direct")?,
            DrawParams::to([0.0, 0.0, 8.0, 8.0]),
        );
        batch.draw(
            &content.texture("built")?,
            DrawParams::to([8.0, 0.0, 8.0, 8.0]),
        );
        Ok(())
    });
    by_formula("reports/04_png_alpha", (16, 8), draw, |_, _| MID_GREY)
}

fn dark_fringe() -> Case {
    let draw = in_one_batch(BatchOptions::new(), |batch| {
        let file = png(2, 1, |x, _| [Color::WHITE, Color::TRANSPARENT][x as usize]);
        batch.device().clear(Color::WHITE)?;
        batch.draw(
            &Texture2D::from_bytes(&file)?,
            DrawParams::default().scale(8.0),
        );
        Ok(())
    });
    by_formula("reports/05_dark_fringe", (16, 8), draw, |_, _| Color::WHITE)
}

fn shapes() -> Case {
    let draw = in_one_batch(BatchOptions::new(), |batch| {
        batch.draw_rectangle([2.0, 2.0, 10.0, 10.0], 1.0, HALF_WHITE);
        Ok(())
    });
    let outline = |x, y| match (x, y) {
        (2 | 11, 2..12) | (2..12, 2 | 11) => MID_GREY,
        _ => Color::BLACK,
    };
    by_formula("reports/14_shapes", (14, 14), draw, outline).ordinary()
}

fn tints() -> Case {
    let tint =
        |column: u32, row: u32| Color::rgb(128 + column as u8, 255 - 5 * row as u8, row as u8);
    let draw = move |device: &GraphicsDevice| {
        let texture = Texture2D::from(solid(32, 32, Color::rgb(200, 100, 50)));
        let mut batch = SpriteBatch::begin(device);
        for (column, row) in (0..5000).map(|index| (index % 100, index / 100)) {
            batch.draw(
                &texture,
                DrawParams::at((column as f32 * 4.0, row as f32 * 4.0)).color(tint(column, row)),
            );
        }
        batch.end()?;
        device.present()?;
        ensure!(
            device.stats().cache_bytes <= DEFAULT_CACHE_LIMIT,
            "{:?}",
            device.stats()
        );
        Ok(())
    };
    // The first is (100, 100, 0).
    by_formula("reports/18_tints", (400, 200), draw, move |x, y| {
        let Color { r, g, b, .. } = tint(x / 4, y / 4);
        let [r, g, b] = [(r, 200.0), (g, 100.0), (b, 50.0)]
            .map(|(tint, texel)| (f32::from(tint) * texel / 255.0).round() as u8);
        Color::rgb(r, g, b)
    })
}

fn clips() -> Case {
    let draw = in_one_batch(BatchOptions::new().transform(Matrix::scale(2.0)), |batch| {
        batch.push_clip([0.0, 0.0, 10.0, 10.0]);
        batch.push_clip([5.0, 5.0, 10.0, 10.0]);
        batch.fill_rectangle([0.0, 0.0, 16.0, 16.0], Color::RED);
        batch.pop_clip();
        batch.fill_rectangle([0.0, 0.0, 16.0, 2.0], Color::BLUE);
        Ok(())
    });
    let clipped = |x, y| match (x, y) {
        (10..20, 10..20) => Color::RED,
        (0..20, 0..4) => Color::BLUE,
        _ => Color::BLACK,
    };
    by_formula("reports/21_clips", (32, 32), draw, clipped).ordinary()
}

fn vanishing() -> Case {
    let mut script = Script::cleared(40, 16, Color::BLACK);
    let texture = script.texture(opaque_noise(8, 8, 22));
    let zoomed = Options::POINT
        .sort(SpriteSortMode::BackToFront)
        .transform(Matrix::scale(2.0));
    script.batch(zoomed, texture, [Sprite::at(0.0, 0.0).depth(1.0)]);
    script.batch(
        Options::POINT,
        texture,
        [Sprite::at(32.0, 4.0).scale_xy(-1.0, 1.0)],
    );
    script.into_case("reports/22_vanishing_sprites")
}

fn skew() -> Case {
    let mut script = Script::cleared(24, 12, Color::BLACK);
    let texture = script.texture(solid(10, 10, Color::WHITE));
    let skewed = Sprite::at(0.0, 0.0).transform(Matrix::new(1.0, 0.0, 1.0, 1.0, 0.0, 0.0));
    script.batch(Options::POINT, texture, [skewed]);
    let expected = script.clone();
    let played = script.into_case("");
    let draw = move |device: &GraphicsDevice| {
        played.draw(device)?;
        let drawn = device.read_back_buffer()?;
        let area = drawn
            .pixels()
            .iter()
            .map(|pixel| f32::from(pixel.r) / 255.0)
            .sum::<f32>();
        let slack = if Backend::of(device)? == Backend::Blend2d {
            0.5
        } else {
            0.0
        };
        ensure!((area - 100.0).abs() <= slack, "it covers {area} pixels");
        Ok(())
    };
    Case::new("reports/23_sprite_matrix", (24, 12), draw, move |view| {
        Ok(expected.expect(view))
    })
}

/// The loader's own tests do the same on disk, after a change of directory.
fn asset_names() -> Case {
    let draw = in_one_batch(BatchOptions::new(), |batch| {
        let content =
            ContentManager::embedded([("Textures/Hero.png", png(8, 8, |_, _| Color::GOLD))]);
        batch.draw(&content.texture(r"textures\hero")?, (0.0, 0.0));
        let miss = content
            .texture("textures/villain")
            .err()
            .map(|error| error.to_string());
        ensure!(
            miss.is_some_and(|miss| miss.contains("textures/villain.xnb, textures/villain.png"))
        );
        Ok(())
    });
    by_formula("reports/24_asset_names", (8, 8), draw, |_, _| Color::GOLD)
}
