//! Paint order, and the moment at which a batch reads each state.

use cna_core::{
    Blend, BlendEquation, BlendState, Color, Matrix, RenderTargetUsage, SamplerState,
    SpriteSortMode,
};
use fastrand::Rng;

use super::blending::PRESETS;
use super::kit::{Grid, VEIL, small_script};
use crate::{Case, Options, Script, Sprite, Step, art};

const IMMEDIATE: Options = Options::POINT.sort(SpriteSortMode::Immediate);

pub(super) fn cases() -> Vec<Case> {
    let depths = [0.5, 0.25, 0.75, 0.25, 1.0, 0.0, 0.5];
    let extremes = [f32::MAX, -0.0, 0.0, -3.0, f32::MIN, 1e-40, 7.0];
    let mut rng = Rng::with_seed(1);
    let many_ties: Vec<f32> = (0..200).map(|_| f32::from(rng.i8(-4..4)) * 0.3).collect();
    let mut cases = vec![
        sorted(&depths).into_case("sort/five_modes").ordinary(),
        sorted(&extremes)
            .into_case("sort/any_finite_depth")
            .ordinary(),
        sorted(&many_ties)
            .into_case("sort/ties_keep_call_order")
            .ordinary(),
        overlapping_batches()
            .into_case("batch/paint_in_order_of_ending")
            .ordinary(),
        batches_with_their_own_state()
            .into_case("batch/later_state_leaves_earlier_batches")
            .ordinary(),
    ];
    for (name, options) in [("immediate", IMMEDIATE), ("deferred", Options::POINT)] {
        let scripts = [
            ("blend_and_sampler", changing_blend(options)),
            ("viewport_and_scissor", changing_clip(options)),
            ("target_and_texels", changing_target(options)),
        ];
        cases.extend(
            scripts.map(|(what, script)| script.into_case(format!("batch/{name}_reads_{what}"))),
        );
    }
    cases
}

/// The same overlapping sprites of three textures, under each mode.
fn sorted(depths: &[f32]) -> Script {
    let grid = Grid {
        cell: 40,
        columns: 5,
    };
    let mut script = grid.script(5);
    let textures = [1, 2, 3].map(|seed| script.texture(art::opaque_noise(14, 14, seed)));
    for (cell, sort) in SpriteSortMode::ALL.into_iter().enumerate() {
        let batch = script.begin(Options::POINT.sort(sort));
        for (index, depth) in depths.iter().enumerate() {
            let sprite = Sprite::at((index * 7 % 23) as f32, (index * 3 % 25) as f32);
            // First use is not the order in which the textures were made.
            let texture = textures[[2, 0, 2, 1, 0][index % 5]];
            script.draw(batch, texture, grid.place(cell, sprite.depth(*depth)));
        }
        script.end(batch);
    }
    script
}

fn overlapping_batches() -> Script {
    let (mut script, texture) = small_script();
    let sorting = Options::LINEAR.sort(SpriteSortMode::BackToFront);
    let batches = [Options::POINT, sorting, Options::COPY].map(|options| script.begin(options));
    for (index, batch) in (0_u8..).zip(batches) {
        let step = f32::from(index);
        let sprite = Sprite::at(8.0 + 14.0 * step, 4.0 + 8.0 * step).scale(3.0);
        script.draw(batch, texture, sprite.depth(step));
    }
    script.end(batches[1]);
    script.push(Step::DropBatch(batches[2]));
    script.end(batches[0]);
    script
}

fn batches_with_their_own_state() -> Script {
    let (mut script, texture) = small_script();
    let sprite = Sprite::at(0.0, 0.0).scale(4.0);
    script.batch(Options::POINT, texture, [sprite]);
    script.push(Step::Viewport([20, 10, 50, 40].into()));
    script.batch(
        Options::POINT.transform(Matrix::scale(0.5)),
        texture,
        [sprite.color(VEIL)],
    );
    script.push(Step::Scissor([40, 0, 20, 64].into()));
    script.push(Step::ScissorTest(true));
    script.batch(Options::POINT, texture, [sprite.moved(0.0, 14.0)]);
    script.push(Step::ScissorTest(false));
    script.push(Step::Viewport([0, 0, 96, 64].into()));
    script.batch(Options::POINT, texture, [Sprite::at(52.0, 40.0)]);
    script.push(Step::Viewport([90, 60, 2, 2].into()));
    script
}

fn changing_blend(options: Options) -> Script {
    let (mut script, texture) = small_script();
    let mix = BlendState::new(BlendEquation::add(
        Blend::BlendFactor,
        Blend::InverseBlendFactor,
    ));
    let batch = script.begin(options);
    let mut changes = PRESETS.map(Step::Blend).to_vec();
    changes.extend([
        Step::Blend(mix.with_factor(Color::GRAY)),
        Step::BlendFactor(Color::new(255, 0, 90, 30)),
        Step::Blend(BlendState::ALPHA_BLEND),
        Step::Sampler(SamplerState::POINT_WRAP),
    ]);
    let grid = Grid {
        cell: 24,
        columns: 4,
    };
    for (cell, change) in changes.into_iter().enumerate() {
        script.push(change);
        let sprite = Sprite::at(1.0, 1.0).source([0, 0, 22, 22]).color(VEIL);
        script.draw(batch, texture, grid.place(cell, sprite));
    }
    script.end(batch);
    script
}

fn changing_clip(options: Options) -> Script {
    let (mut script, texture) = small_script();
    let batch = script.begin(options);
    for (index, change) in (0_u8..).zip([
        Step::Viewport([0, 0, 10, 64].into()),
        Step::Viewport([30, 5, 60, 55].into()),
        Step::Scissor([36, 8, 40, 40].into()),
        Step::ScissorTest(true),
    ]) {
        script.push(change);
        script.draw(batch, texture, Sprite::at(0.0, 12.0 * f32::from(index)));
    }
    script.end(batch);
    script
}

fn changing_target(options: Options) -> Script {
    let (mut script, texture) = small_script();
    let target = script.target(40, 20, RenderTargetUsage::PreserveContents);
    let batch = script.begin(options);
    script.draw(batch, texture, Sprite::at(2.0, 2.0));
    script.push(Step::SetData(texture, [4, 2], art::solid(8, 8, Color::RED)));
    script.push(Step::Target(Some(target)));
    script.draw(batch, texture, Sprite::at(22.0, 2.0));
    script.push(Step::SetData(
        texture,
        [0, 0],
        art::solid(8, 4, Color::LIME),
    ));
    script.end(batch);
    script.push(Step::Target(None));
    script.push(Step::Check(Some(target)));
    script.batch(Options::POINT, target, [Sprite::at(40.0, 30.0)]);
    script
}
