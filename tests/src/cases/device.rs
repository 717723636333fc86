//! Clearing, clipping, resizing, presenting and read-back.

use anyhow::ensure;
use cna_core::{
    BlendState, Color, ColorWriteChannels, MAX_TEXTURE_SIZE, Matrix, Rectangle, SpriteSortMode,
};

use super::kit::{BACKDROP, Grid, VEIL, both_filters, small_script};
use crate::{Backend, Case, Options, Script, Sprite, Step, art};

pub(super) fn cases() -> Vec<Case> {
    let mut raw_clear = Script::cleared(32, 24, Color::new(200, 90, 30, 40));
    raw_clear.push(Step::Check(None));
    let mut cases = vec![
        Script::new(32, 24).into_case("device/starts_transparent"),
        raw_clear.into_case("device/clear_stores_any_bytes"),
        clear_ignores_state().into_case("device/clear_ignores_state"),
        frames()
            .into_case("device/frames_replace_one_another")
            .ordinary(),
        no_clear()
            .into_case("device/present_keeps_the_pixels")
            .ordinary(),
        resize().into_case("device/resize").ordinary(),
        read_back().into_case("device/read_back_between_draws"),
        stats().into_case("device/stats_and_capabilities"),
        odd_clips()
            .into_case("clip/empty_or_leaving_the_target")
            .ordinary(),
    ];
    cases.extend(both_filters("clip/viewport_and_scissor", clips).map(Case::ordinary));
    cases
}

fn clear_ignores_state() -> Script {
    let (mut script, texture) = small_script();
    script.push(Step::Viewport([10, 10, 30, 30].into()));
    script.push(Step::Scissor([15, 15, 10, 10].into()));
    script.push(Step::ScissorTest(true));
    let blend = BlendState::ADDITIVE.with_write(ColorWriteChannels::RED);
    let leftovers = Options::LINEAR.transform(Matrix::rotation(0.2));
    for options in [
        leftovers.blend(blend),
        leftovers.blend(BlendState::ADDITIVE),
    ] {
        script.batch(options, texture, [Sprite::at(4.0, 4.0).color(VEIL)]);
    }
    script.push(Step::Clear(Color::SEA_GREEN));
    script.batch(Options::POINT, texture, [Sprite::at(0.0, 0.0)]);
    script
}

/// Fewer and other sprites each frame, so that anything that a renderer reuses must change or go.
fn frames() -> Script {
    let (mut script, first) = small_script();
    let second = script.texture(art::translucent_noise(10, 14, 2));
    for (count, options, texture, tint) in [
        (
            9_u8,
            Options::LINEAR.transform(Matrix::rotation(0.1)),
            first,
            VEIL,
        ),
        (2, Options::COPY, second, Color::RED),
        (
            7,
            Options::LINEAR.transform(Matrix::scale(1.5)),
            first,
            Color::WHITE * 0.5,
        ),
        (4, Options::POINT, second, Color::WHITE),
    ] {
        script.push(Step::Present);
        script.push(Step::Clear(BACKDROP));
        let at = |index| Sprite::at(11.0 * f32::from(index), f32::from(5 * index + count));
        script.batch(
            options,
            texture,
            (0..count).map(|index| at(index).color(tint)),
        );
    }
    script
}

fn no_clear() -> Script {
    let (mut script, texture) = small_script();
    for frame in 0..6_u8 {
        let sprite = Sprite::at(13.0 * f32::from(frame), 9.0 * f32::from(frame));
        script.batch(Options::POINT, texture, [sprite.color(VEIL)]);
        script.push(Step::Present);
    }
    script
}

fn resize() -> Script {
    let (mut script, texture) = small_script();
    script.push(Step::ScissorTest(true));
    for (width, height) in [(1, 1), (131, 17), (96, 64)] {
        script.push(Step::Viewport([3, 3, 9, 9].into()));
        script.push(Step::Resize(width, height));
        script.batch(Options::POINT, texture, [Sprite::at(0.0, 0.0).scale(4.0)]);
        script.push(Step::Check(None));
        script.push(Step::Present);
    }
    script.push(Step::Viewport([70, 40, 9, 9].into()));
    script.push(Step::Resize(96, 64));
    script.batch(Options::POINT, texture, [Sprite::at(0.0, 0.0)]);
    script
}

fn read_back() -> Script {
    let (mut script, texture) = small_script();
    script.push(Step::Check(None));
    script.batch(Options::POINT, texture, [Sprite::at(20.0, 10.0)]);
    script.call(move |stage| {
        let (mut shown, mut texels) = ([Color::BLACK; 15], [Color::WHITE; 15]);
        stage
            .device()
            .get_back_buffer_data(Some(Rectangle::new(22, 13, 5, 3)), &mut shown)?;
        stage
            .texture(texture)?
            .get_data(Some(Rectangle::new(2, 3, 5, 3)), &mut texels)?;
        ensure!(shown == texels, "read {shown:?} where {texels:?} was drawn");
        Ok(())
    });
    script.batch(
        Options::POINT,
        texture,
        [Sprite::at(28.0, 16.0).color(VEIL)],
    );
    script.push(Step::Check(None));
    script
}

fn stats() -> Script {
    let (mut script, texture) = small_script();
    let row = |y| [0.0, 20.0, 40.0].map(|x| Sprite::at(x, y));
    script.batch(Options::POINT, texture, row(0.0));
    script.batch(
        Options::POINT.sort(SpriteSortMode::Immediate),
        texture,
        row(20.0),
    );
    script.batch(Options::POINT, texture, []);
    script.push(Step::Present);
    script.call(|stage| {
        let device = stage.device();
        let stats = device.stats();
        let counts = [
            stats.frames,
            stats.batches,
            stats.native,
            stats.assisted,
            stats.dropped,
        ];
        ensure!(counts == [1, 4, 6, 0, 0], "{stats:?}");
        device.reset_stats();
        ensure!(device.stats().native == 0, "reset_stats kept a count");
        let capabilities = device.capabilities();
        let has_effects = Backend::of(device)? == Backend::Skia;
        ensure!(capabilities.effects == has_effects, "{capabilities:?}");
        ensure!(
            capabilities.max_texture_size == MAX_TEXTURE_SIZE,
            "{capabilities:?}"
        );
        Ok(())
    });
    script
}

/// The viewport moves and clips; the scissor only clips, and no matrix or viewport moves it.
fn clips(options: Options) -> Script {
    let grid = Grid {
        cell: 40,
        columns: 4,
    };
    let mut script = grid.script(8);
    let texture = script.texture(art::translucent_noise(8, 8, 3));
    let matrices = [Matrix::IDENTITY, Matrix::scale(1.3) * Matrix::rotation(0.3)];
    for (top, matrix) in [0, 40].into_iter().zip(matrices) {
        let viewport = |left| Step::Viewport([left + 4, top + 6, 30, 27].into());
        let scissor = |left| Step::Scissor([left + 11, top + 2, 27, 20].into());
        let whole = Step::Viewport([120, top, 40, 40].into());
        for state in [
            [viewport(0), scissor(0), Step::ScissorTest(false)],
            [viewport(40), scissor(40), Step::ScissorTest(true)],
            [viewport(80), scissor(0), Step::ScissorTest(true)],
            [whole, scissor(120), Step::ScissorTest(true)],
        ] {
            state.into_iter().for_each(|step| script.push(step));
            script.batch(
                options.transform(matrix),
                texture,
                [Sprite::at(-3.0, -5.0).scale(5.0)],
            );
        }
    }
    script
}

fn odd_clips() -> Script {
    let (mut script, texture) = small_script();
    let sprite = Sprite::at(0.0, 0.0).scale(3.0);
    let areas = [
        [-20, -10, 40, 30],
        [80, 50, 500, 500],
        [40, 20, 0, 9],
        [40, 20, -9, 9],
        [200, 0, 9, 9],
    ];
    for area in areas {
        script.push(Step::Viewport(area.into()));
        script.batch(Options::POINT, texture, [sprite]);
    }
    script.push(Step::Viewport([30, 10, 48, 36].into()));
    script.push(Step::ScissorTest(true));
    for area in [
        [-50, 30, 90, 90],
        [60, -9, i32::MAX, 25],
        [50, 30, 0, 0],
        [i32::MIN, 0, 9, 99],
    ] {
        script.push(Step::Scissor(area.into()));
        script.batch(Options::POINT, texture, [sprite]);
    }
    script
}
