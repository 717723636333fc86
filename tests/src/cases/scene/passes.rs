//! Passes and views.

use anyhow::{Result, ensure};
use cna_core::{BatchOptions, Color, RenderTarget2D, SamplerState};
use cna_scene::{
    CallbackRenderPass, Compositor, RenderPass, RenderTargetPass, SceneError, Sprite, View,
};

use super::{Edges, Formula, block, case, shows, subject, subject_formula};
use crate::Case;

pub(super) fn cases() -> Vec<Case> {
    vec![
        case(
            "pass/nested",
            0,
            nested,
            shows(nested_formula, Edges::Exact),
        ),
        case(
            "pass/failing",
            0,
            failing,
            shows(failing_formula, Edges::Exact),
        ),
        case(
            "pass/split_screen",
            0,
            split,
            shows(split_formula, Edges::Exact),
        ),
        case(
            "pass/rotated_view",
            0,
            rotated,
            shows(rotated_formula, Edges::SlantedSprites),
        ),
    ]
}

/// A target inside a target, and the back buffer inside that. Each goes on as it was afterwards.
fn nested(compositor: &mut Compositor) -> Result<()> {
    let (outer, inner) = (RenderTarget2D::new(48, 40)?, RenderTarget2D::new(16, 12)?);
    let (node, corner) = (subject()?, block([56.0, 0.0, 8.0, 8.0], Color::WHITE)?);
    let mut minimap = RenderTargetPass::new(&inner, |pass| {
        RenderTargetPass::new(None, |screen| screen.draw(&corner)).execute(pass)?;
        pass.draw(&node)
    })
    .with_view(View::of([0.0, 0.0, 64.0, 48.0]))
    .with_clear(Color::NAVY);
    let inset = Sprite::new(&inner);
    inset.set_position((4.0, 30.0));
    RenderTargetPass::new(&outer, |pass| {
        CallbackRenderPass::new(|pass| pass.draw(&node)).execute(pass)?;
        minimap.execute(pass)?;
        pass.draw(&inset)
    })
    .with_view(View::of([4.0, 4.0, 48.0, 40.0]))
    .execute(compositor)?;
    Ok(compositor.draw(&Sprite::new(&outer))?)
}

fn nested_formula() -> Formula {
    let minimap = Formula::block([0.0, 0.0, 16.0, 12.0], Color::NAVY)
        .under(subject_formula().placed(0.25, 0.0, (0.0, 0.0)));
    (subject_formula()
        .under(minimap.moved(4.0, 30.0))
        .moved(-4.0, -4.0))
    .under(Formula::block([56.0, 0.0, 8.0, 8.0], Color::WHITE))
}

fn failing(compositor: &mut Compositor) -> Result<()> {
    let (target, other) = (RenderTarget2D::new(8, 8)?, RenderTarget2D::new(4, 4)?);
    compositor.set_view(View::of([-6.0, 0.0, 64.0, 48.0]))?;
    let mut wreck = CallbackRenderPass::new(|pass| {
        pass.device().set_render_target(Some(&other));
        pass.set_view(View::of([0.0, 0.0, 1.0, 1.0]))?;
        Err(SceneError::Custom("on purpose".into()))
    });
    ensure!(wreck.execute(compositor).is_err());
    let outcome = RenderTargetPass::new(&target, |pass| wreck.execute(pass)).execute(compositor);
    ensure!(matches!(outcome, Err(SceneError::Custom(_))));
    Ok(compositor.draw(&*subject()?)?)
}

fn failing_formula() -> Formula {
    subject_formula().moved(6.0, 0.0)
}

/// Nodes and plain sprites both go through the view, and stay in its viewport.
fn split(compositor: &mut Compositor) -> Result<()> {
    let node = subject()?;
    node.set_sampler(SamplerState::POINT_CLAMP);
    for view in [
        View::of([0.0, 0.0, 32.0, 48.0]).with_viewport([0.0, 0.0, 0.5, 1.0]),
        View::of([20.0, 10.0, 16.0, 12.0]).with_viewport([0.5, 0.5, 0.5, 0.5]),
    ] {
        compositor.set_view(view)?;
        compositor.draw(&node)?;
        compositor.draw_sprites(BatchOptions::new(), |batch| {
            batch.fill_rectangle([0.0, 18.0, 64.0, 2.0], Color::WHITE);
            Ok(())
        })?;
    }
    Ok(())
}

fn split_formula() -> Formula {
    let world = subject_formula().under(Formula::block([0.0, 18.0, 64.0, 2.0], Color::WHITE));
    let close_up = world
        .clone()
        .moved(-20.0, -10.0)
        .placed(2.0, 0.0, (32.0, 24.0));
    (world.inside([0.0, 0.0, 32.0, 48.0])).under(close_up.inside([32.0, 24.0, 32.0, 24.0]))
}

fn rotated(compositor: &mut Compositor) -> Result<()> {
    compositor.set_view(View::new((28.0, 24.0), (80.0, 60.0)).with_rotation(0.6))?;
    Ok(compositor.draw(&*subject()?)?)
}

fn rotated_formula() -> Formula {
    subject_formula()
        .moved(-28.0, -24.0)
        .placed(0.8, -0.6, (32.0, 24.0))
}
