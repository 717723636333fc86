//! Textures that change, and render targets.

use anyhow::Result;
use cna_core::RenderTargetUsage::{DiscardContents, PreserveContents};
use cna_core::{Color, GraphicsDevice, ImageAlpha, SpriteBatch, SpriteSortMode, Texture2D};

use super::blending::PRESETS;
use super::kit::{BACKDROP, VEIL, both_filters, small_script};
use crate::{Backend, Case, Expectation, Options, Script, Sprite, Step, art};

pub(super) fn cases() -> Vec<Case> {
    let mut cases = vec![
        from_bytes(),
        set_data()
            .into_case("texture/set_data_between_draws")
            .ordinary(),
        dropped_texture()
            .into_case("texture/dropped_while_in_use")
            .ordinary(),
        many_textures()
            .into_case("texture/another_for_each_sprite")
            .ordinary(),
        raw_bytes().into_case("target/holds_raw_bytes"),
        usages().into_case("target/both_usages"),
        binding().into_case("target/binding_resets_viewport_and_scissor"),
        self_sampling().into_case("target/samples_itself"),
        dropped_target().into_case("target/dropped_while_bound"),
        redrawn().into_case("target/redrawn_every_frame"),
    ];
    let pair = both_filters("target/drawn_then_sampled", drawn_then_sampled);
    cases.extend(pair.map(|case| case.native_on(&[Backend::Blend2d])));
    cases
}

/// One picture from padded rows and from a PNG, against its own pixels.
fn from_bytes() -> Case {
    let picture = || art::opaque_noise(13, 7, 1);
    let draw = move |device: &GraphicsDevice| -> Result<()> {
        let picture = picture();
        let rows = picture.bytes().chunks(13 * 4);
        let padded: Vec<u8> = rows.flat_map(|row| [row, &[0xee; 3]].concat()).collect();
        let strided = Texture2D::from_pixels(13, 7, &padded, 13 * 4 + 3)?;
        let decoded = Texture2D::from_bytes(&picture.encode_png(ImageAlpha::Premultiply)?)?;
        let mut batch = SpriteBatch::begin_with(device, Options::POINT.into())?;
        batch.draw(&strided, (0.0, 0.0));
        batch.draw(&decoded, (13.0, 0.0));
        Ok(batch.end()?)
    };
    let case = Case::new(
        "texture/from_padded_rows_and_png",
        (26, 7),
        draw,
        move |view| {
            let picture = picture();
            let texel = |x, y| picture.pixels()[(y * 13 + x % 13) as usize];
            Ok(Expectation::from_fn((26, 7), view.backend.bound(), texel))
        },
    );
    case.ordinary()
}

/// The same tints before and after, so that a stale tinted copy would show.
fn set_data() -> Script {
    let (mut script, texture) = small_script();
    for (row, patch) in (0_u8..).zip([
        art::solid(1, 1, Color::WHITE),
        art::translucent_noise(9, 5, 2),
        art::opaque_noise(12, 9, 3),
    ]) {
        script.push(Step::SetData(texture, [4, 3], patch));
        let sprite = Sprite::at(2.0, 2.0 + 20.0 * f32::from(row));
        script.batch(
            Options::POINT,
            texture,
            [sprite, sprite.moved(20.0, 0.0).color(VEIL)],
        );
        script.push(Step::Check(Some(texture)));
        if row == 1 {
            script.push(Step::Present);
        }
    }
    script.push(Step::SetData(
        texture,
        [0, 0],
        art::solid(16, 12, Color::RED),
    ));
    script
}

fn dropped_texture() -> Script {
    let (mut script, queued) = small_script();
    let drawn = script.texture(art::translucent_noise(16, 12, 4));
    script.batch(
        Options::POINT,
        drawn,
        [Sprite::at(4.0, 4.0).scale(2.0).color(VEIL)],
    );
    script.push(Step::DropTexture(drawn));
    let batch = script.begin(Options::POINT);
    script.draw(batch, queued, Sprite::at(50.0, 20.0).scale(2.0));
    script.push(Step::DropTexture(queued));
    script.end(batch);
    script.push(Step::Present);
    script.push(Step::Check(None));
    script
}

fn many_textures() -> Script {
    let mut script = Script::cleared(96, 64, BACKDROP);
    let texture = |seed: u32| {
        script.texture(art::translucent_noise(
            1 + seed % 8,
            1 + seed % 7,
            seed.into(),
        ))
    };
    let textures: Vec<_> = (0..40).map(texture).collect();
    let batch = script.begin(Options::POINT);
    for (cell, texture) in (0..96_u8).zip(textures.into_iter().cycle()) {
        script.draw(
            batch,
            texture,
            Sprite::at(f32::from(cell % 12 * 8), f32::from(cell / 12 * 8)),
        );
    }
    script.end(batch);
    script
}

fn raw_bytes() -> Script {
    let (mut script, _) = small_script();
    let noise = script.texture(art::raw_noise(16, 16, 5));
    let target = script.target(80, 24, PreserveContents);
    script.push(Step::Target(Some(target)));
    script.push(Step::Clear(Color::new(90, 200, 30, 20)));
    for (index, blend) in (0_u8..).zip(PRESETS) {
        let sprite = Sprite::at(2.0 + 20.0 * f32::from(index), 4.0);
        script.batch(Options::POINT.blend(blend), noise, [sprite]);
    }
    script.push(Step::Check(Some(target)));
    script.push(Step::Target(None));
    script.batch(Options::COPY, target, [Sprite::at(8.0, 4.0)]);
    script.batch(Options::POINT, target, [Sprite::at(8.0, 34.0)]);
    script.push(Step::Check(None));
    script
}

fn usages() -> Script {
    let (mut script, texture) = small_script();
    script.batch(Options::POINT, texture, [Sprite::at(70.0, 48.0)]);
    for (x, usage) in [(2.0, PreserveContents), (48.0, DiscardContents)] {
        let target = script.target(44, 40, usage);
        // The last binding is of what is bound already, which must not discard.
        for (y, binds_anew) in [(1.0, true), (14.0, true), (27.0, false)] {
            if binds_anew {
                script.push(Step::Target(None));
            }
            script.push(Step::Target(Some(target)));
            script.batch(Options::POINT, texture, [Sprite::at(y, y)]);
        }
        script.push(Step::Target(None));
        script.push(Step::Check(Some(target)));
        script.batch(Options::POINT, target, [Sprite::at(x, 2.0)]);
    }
    script
}

fn binding() -> Script {
    let (mut script, texture) = small_script();
    let target = script.target(40, 30, PreserveContents);
    script.push(Step::ScissorTest(true));
    for (bound, drawn) in [(Some(target), texture), (None, target)] {
        script.push(Step::Viewport([5, 5, 8, 8].into()));
        script.push(Step::Scissor([6, 6, 3, 3].into()));
        script.push(Step::Target(bound));
        script.batch(Options::POINT, drawn, [Sprite::at(2.0, 2.0).scale(2.0)]);
    }
    script
}

fn self_sampling() -> Script {
    let (mut script, texture) = small_script();
    for (x, sort) in [
        (2.0, SpriteSortMode::Deferred),
        (50.0, SpriteSortMode::Immediate),
    ] {
        let target = script.target(44, 56, PreserveContents);
        script.push(Step::Target(Some(target)));
        script.batch(Options::POINT, texture, [Sprite::at(0.0, 0.0)]);
        let copies = [Sprite::at(5.0, 3.0), Sprite::at(9.0, 22.0)];
        script.batch(Options::POINT.sort(sort), target, copies);
        script.push(Step::Target(None));
        script.push(Step::Check(Some(target)));
        script.batch(Options::POINT, target, [Sprite::at(x, 4.0)]);
    }
    script
}

fn dropped_target() -> Script {
    let (mut script, texture) = small_script();
    let target = script.target(30, 30, PreserveContents);
    script.batch(Options::POINT, texture, [Sprite::at(2.0, 2.0)]);
    script.push(Step::Target(Some(target)));
    script.push(Step::DropTexture(target));
    script.push(Step::Clear(Color::RED));
    script.batch(
        Options::LINEAR,
        texture,
        [Sprite::at(9.0, 9.0).rotation(0.3)],
    );
    script.push(Step::Target(None));
    script.batch(Options::POINT, texture, [Sprite::at(40.0, 30.0)]);
    script
}

/// Two targets that feed one another, as a trail effect has.
fn redrawn() -> Script {
    let (mut script, texture) = small_script();
    let targets = [(); 2].map(|()| script.target(80, 56, PreserveContents));
    for frame in 0..5_u8 {
        let [from, to] = [frame, frame + 1].map(|index| targets[usize::from(index % 2)]);
        script.push(Step::Present);
        script.push(Step::Target(Some(to)));
        script.push(Step::Clear(Color::TRANSPARENT));
        script.batch(Options::COPY, from, [Sprite::at(13.0, 9.0)]);
        script.batch(Options::COPY, texture, [Sprite::at(f32::from(frame), 0.0)]);
        script.push(Step::Target(None));
        script.push(Step::Clear(BACKDROP));
        script.batch(Options::POINT, to, [Sprite::at(8.0, 4.0).color(VEIL)]);
    }
    script
}

fn drawn_then_sampled(options: Options) -> Script {
    let (mut script, _) = small_script();
    let texture = script.texture(art::translucent_noise(4, 4, 6));
    let target = script.target(30, 20, PreserveContents);
    script.push(Step::Target(Some(target)));
    let sprites = [
        Sprite::at(1.25, 1.0).scale(3.0),
        Sprite::at(20.0, 2.0).scale(3.0).rotation(0.5),
    ];
    script.batch(options, texture, sprites);
    script.push(Step::Target(None));
    script.push(Step::Check(Some(target)));
    script.batch(
        options,
        target,
        [
            Sprite::at(0.0, 0.0),
            Sprite::at(32.0, 20.0).scale(2.0).color(VEIL),
        ],
    );
    script
}
