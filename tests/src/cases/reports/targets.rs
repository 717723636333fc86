//! Render targets, presentation and screenshots.

use anyhow::{Context, Result, ensure};
use cna_core::{
    BatchOptions, BlendState, Color, DrawParams, GraphicsDevice, ImageAlpha, Pixmap, Presentation,
    PresentationMode, RenderTarget2D, RenderTargetUsage, SpriteBatch, Texture2D, vec2,
};

use crate::art::{picture, solid};
use crate::cases::drawing::{MID_GREY, by_formula, in_one_batch};
use crate::{Case, Options, Script, Sprite, Step};

pub(super) fn cases() -> Vec<Case> {
    vec![
        see_through_target(),
        lost_contents(),
        upside_down(),
        stale_tint(),
        hidpi(),
        integer_scale(),
        screenshots(),
    ]
}

fn see_through_target() -> Case {
    let draw = |device: &GraphicsDevice| {
        let veil = Texture2D::from(solid(8, 8, Color::new(255, 255, 255, 128)));
        for (x, blend, alpha) in [
            (0.0, BlendState::NON_PREMULTIPLIED, 191),
            (8.0, BlendState::STRAIGHT_ALPHA, 255),
        ] {
            let target = RenderTarget2D::new(8, 8)?;
            device.with_render_target(Some(&target), || {
                device.clear(Color::BLACK)?;
                let mut batch = SpriteBatch::begin_with(device, BatchOptions::new().blend(blend))?;
                batch.draw(&veil, (0.0, 0.0));
                batch.end()
            })?;
            let stored = target.to_pixmap().pixels()[0];
            let slack = u8::from(alpha < 255);
            ensure!(
                stored.a.abs_diff(alpha) <= slack,
                "{stored:?} has not the alpha {alpha}"
            );
            SpriteBatch::begin(device).draw(&target, (x, 0.0));
        }
        Ok(())
    };
    by_formula("reports/06_see_through_target", (16, 8), draw, |_, _| {
        MID_GREY
    })
}

fn lost_contents() -> Case {
    let mut script = Script::cleared(16, 16, Color::RED);
    let target = script.target(8, 8, RenderTargetUsage::default());
    for step in [
        Step::Target(Some(target)),
        Step::Clear(Color::LIME),
        Step::Target(None),
        Step::Check(None),
        Step::Resize(24, 20),
        Step::Resize(16, 16),
        Step::Check(Some(target)),
        Step::Clear(Color::RED),
        Step::Target(Some(target)),
        Step::Target(None),
    ] {
        script.push(step);
    }
    script.batch(Options::LINEAR, target, [Sprite::at(4.0, 4.0)]);
    script.into_case("reports/15_lost_contents")
}

fn upside_down() -> Case {
    let mut script = Script::cleared(4, 4, Color::BLACK);
    let (target, red) = (
        script.target(4, 4, RenderTargetUsage::default()),
        script.texture(solid(1, 1, Color::RED)),
    );
    for (into, source) in [(Some(target), red), (None, target)] {
        script.push(Step::Target(into));
        script.batch(Options::LINEAR, source, [Sprite::at(0.0, 0.0)]);
        script.push(Step::Check(into));
    }
    script.into_case("reports/16_upside_down")
}

fn stale_tint() -> Case {
    let mut script = Script::cleared(16, 16, Color::BLUE);
    let (target, texture) = (
        script.target(8, 8, RenderTargetUsage::default()),
        script.texture(solid(8, 8, Color::WHITE)),
    );
    for (x, color) in [(0.0, Color::WHITE), (8.0, Color::BLACK)] {
        script.push(Step::Target(Some(target)));
        script.push(Step::Clear(color));
        script.push(Step::Target(None));
        script.push(Step::SetData(texture, [0, 0], solid(8, 8, color)));
        script.batch(
            Options::LINEAR,
            target,
            [Sprite::at(x, 0.0).color(Color::RED)],
        );
        script.batch(
            Options::LINEAR,
            texture,
            [Sprite::at(x, 8.0).color(Color::RED)],
        );
    }
    script.into_case("reports/17_stale_tint")
}

/// The hosts' own tests show that they give these window sizes in device pixels.
fn hidpi() -> Case {
    let draw = in_one_batch(BatchOptions::new(), |batch| {
        let view = Presentation::new(PresentationMode::NativeBackBuffer, (400, 300), (800, 600))
            .context("no picture")?;
        ensure!(view.logical_size() == (800, 600));
        ensure!(view.window_to_logical(vec2(200.0, 150.0) * 2.0) == Some(vec2(400.0, 300.0)));
        batch.draw(&solid(4, 3, Color::GOLD).into(), view.picture());
        Ok(())
    });
    by_formula("reports/19_hidpi", (800, 600), draw, |_, _| Color::GOLD)
}

fn integer_scale() -> Case {
    let draw = in_one_batch(BatchOptions::new(), |batch| {
        let view = Presentation::new(PresentationMode::IntegerScale, (100, 100), (250, 250))
            .context("no picture")?;
        ensure!(view.window_to_logical((125.0, 125.0)) == Some(vec2(50.0, 50.0)));
        ensure!(view.window_to_logical((10.0, 10.0)).is_none() && view.is_pixelated());
        batch.fill_rectangle(view.picture(), Color::GOLD);
        Ok(())
    });
    by_formula(
        "reports/20_integer_scale",
        (250, 250),
        draw,
        |x, y| match (x, y) {
            (25..225, 25..225) => Color::GOLD,
            _ => Color::BLACK,
        },
    )
}

fn screenshots() -> Case {
    let texel = |x: u32, y: u32| Color::rgb(16 * x as u8, 16 * y as u8, 99);
    let draw = move |device: &GraphicsDevice| {
        let save = |params: DrawParams| -> Result<Vec<u8>> {
            device.clear(Color::BLACK)?;
            SpriteBatch::begin(device).draw(&picture(16, 16, texel).into(), params);
            Ok(device
                .read_back_buffer()?
                .encode_png(ImageAlpha::Premultiply)?)
        };
        let turned = DrawParams::at((5.3, -2.0)).rotation(0.4);
        ensure!(
            save(turned)? == save(turned)?,
            "two runs gave different files"
        );
        ensure!(
            Pixmap::decode(&save(DrawParams::default())?, ImageAlpha::Raw)?
                == picture(16, 16, texel)
        );
        Ok(())
    };
    by_formula("reports/25_screenshots", (16, 16), draw, texel)
}
