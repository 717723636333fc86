//! Filters, their order, and caches.

use anyhow::{Result, ensure};
use cna_core::{BlendState, Color, RectangleF, RenderTarget2D, SamplerState};
use cna_scene::{
    BlurFilter, ColorFilter, Compositor, Filter, FilterImage, RenderPass, RenderTargetPass,
    SceneResult, Sprite, View,
};

use super::model::Rgba;
use super::{
    BACKGROUND, Edges::Exact, Formula, HALF_WHITE, block, case, group, sampled, shows, subject,
    subject_formula,
};
use crate::{Case, Expectation};

pub(super) fn cases() -> Vec<Case> {
    vec![
        case("filter/tint", 1, tint, shows(tint_formula, Exact)),
        case("filter/blur", 1, blur, shows(blur_formula, Exact)),
        case(
            "filter/blur_zoomed",
            1,
            zoomed,
            shows(zoomed_formula, Exact),
        ),
        case(
            "filter/blur_repeating_edges",
            1,
            backdrop,
            shows(backdrop_formula, Exact),
        ),
        case(
            "filter/blur_then_matrix",
            1,
            blur_first,
            shows(blur_first_formula, Exact),
        ),
        case(
            "filter/matrix_then_blur",
            1,
            blur_last,
            shows(blur_last_formula, Exact),
        ),
        case("filter/nested_and_additive", 2, glow, glow_picture),
        case("filter/custom", 1, striped, shows(striped_formula, Exact)),
        case(
            "filter/on_render_target",
            0,
            on_target,
            shows(on_target_formula, Exact),
        ),
        case("cache/with_masks", 2, cached, shows(cached_formula, Exact)),
        case(
            "cache/never_stale",
            0,
            changed,
            shows(changed_formula, Exact),
        ),
    ]
}

fn draw_with(compositor: &mut Compositor, first: impl Filter, second: impl Filter) -> Result<()> {
    let node = subject()?;
    node.add_filter(first)?;
    node.add_filter(second)?;
    Ok(compositor.draw(&node)?)
}

fn tint(compositor: &mut Compositor) -> Result<()> {
    let filter = ColorFilter::Tint(Color::new(255, 102, 255, 204));
    draw_with(compositor, filter, BlurFilter::new(0.0))
}

fn tint_formula() -> Formula {
    subject_formula().map(|[r, g, b, a]| [r * 0.8, g * 0.4 * 0.8, b * 0.8, a * 0.8])
}

/// Half off the screen, where what is out of view still bleeds in.
fn blur(compositor: &mut Compositor) -> Result<()> {
    let node = subject()?;
    node.set_position((-22.0, 14.0));
    node.add_filter(BlurFilter::new(8.0))?;
    Ok(compositor.draw(&node)?)
}

fn blur_formula() -> Formula {
    subject_formula().moved(-22.0, 14.0).blurred(4.0)
}

/// The view scales the radius, and the node's own scale does not.
fn zoomed(compositor: &mut Compositor) -> Result<()> {
    let node = block([-6.0, -3.0, 4.0, 2.0], Color::WHITE)?;
    node.set_scale(3.0);
    node.add_filter(BlurFilter::new(2.5))?;
    compositor.set_view(View::new((0.0, 0.0), (32.0, 24.0)))?;
    Ok(compositor.draw(&node)?)
}

fn zoomed_formula() -> Formula {
    Formula::block([20.0, 18.0, 24.0, 12.0], Color::WHITE).blurred(2.5)
}

fn backdrop(compositor: &mut Compositor) -> Result<()> {
    let left = block([0.0, 0.0, 32.0, 40.0], Color::WHITE)?;
    let halves = group(&[&left, &*block([32.0, 0.0, 32.0, 40.0], Color::RED)?])?;
    halves.add_filter(BlurFilter::new(6.0).repeating_edges())?;
    Ok(compositor.draw(&halves)?)
}

fn backdrop_formula() -> Formula {
    let halves = Formula::new(|point| {
        if point.x < 32.0 {
            [1.0; 4]
        } else {
            [1.0, 0.0, 0.0, 1.0]
        }
    });
    halves.blurred(3.0).inside([0.0, 0.0, 64.0, 40.0])
}

/// Swaps red and blue, and pushes alpha towards 0 or 1, so that its place in the list shows.
const SWAP_AND_HARDEN: ColorFilter = ColorFilter::Matrix([
    [0.0, 0.0, 1.0, 0.0, 0.0],
    [0.0, 1.0, 0.0, 0.0, 0.0],
    [1.0, 0.0, 0.0, 0.0, 0.0],
    [0.0, 0.0, 0.0, 1.6, -0.4],
]);

fn swap_and_harden([r, g, b, a]: Rgba) -> Rgba {
    let gain = (1.6 * a - 0.4).clamp(0.0, 1.0) / a.max(1e-6);
    [b * gain, g * gain, r * gain, a * gain]
}

fn blur_first(compositor: &mut Compositor) -> Result<()> {
    draw_with(compositor, BlurFilter::new(4.0), SWAP_AND_HARDEN)
}

fn blur_first_formula() -> Formula {
    subject_formula().blurred(2.0).map(swap_and_harden)
}

fn blur_last(compositor: &mut Compositor) -> Result<()> {
    draw_with(compositor, SWAP_AND_HARDEN, BlurFilter::new(4.0))
}

fn blur_last_formula() -> Formula {
    subject_formula().map(swap_and_harden).blurred(2.0)
}

fn glow(compositor: &mut Compositor) -> Result<()> {
    let inner = subject()?;
    inner.add_filter(BlurFilter::new(3.0))?;
    let outer = group(&[&inner])?;
    outer.add_filter(BlurFilter::new(4.0))?;
    outer.set_blend(BlendState::ADDITIVE);
    Ok(compositor.draw(&outer)?)
}

fn glow_picture(view: &crate::View) -> Expectation {
    // Sigmas of 1.5 and 2 add up to 2.5.
    let picture = Formula::flat(BACKGROUND).lit_by(subject_formula().blurred(2.5));
    sampled(&picture, 2 * view.backend.bound())
}

/// Clears every fourth row of the world.
struct Stripes;

impl Filter for Stripes {
    fn apply(&self, image: &mut FilterImage<'_>) -> SceneResult {
        let top = -image.world_to_image().origin().y as usize;
        for (_, row) in (top..).zip(image.rows_mut()).filter(|(y, _)| y % 4 == 0) {
            row.fill(Color::TRANSPARENT);
        }
        Ok(())
    }
}

fn striped(compositor: &mut Compositor) -> Result<()> {
    draw_with(compositor, BlurFilter::new(2.0), Stripes)
}

fn striped_formula() -> Formula {
    let stripes = Formula::new(|point| [f32::from(point.y % 4.0 >= 1.0); 4]);
    subject_formula().blurred(1.0).masked_by(stripes)
}

fn on_target(compositor: &mut Compositor) -> Result<()> {
    let (target, node) = (RenderTarget2D::new(40, 36)?, subject()?);
    RenderTargetPass::new(&target, |pass| pass.draw(&node)).execute(compositor)?;
    BlurFilter::new(5.0).apply_to(&target)?;
    SWAP_AND_HARDEN.apply_to(&target)?;
    Ok(compositor.draw(&Sprite::new(&target))?)
}

fn on_target_formula() -> Formula {
    let area = [0.0, 0.0, 40.0, 36.0];
    subject_formula()
        .inside(area)
        .blurred(2.5)
        .map(swap_and_harden)
        .inside(area)
}

/// Starts another frame, whose intermediate targets are counted alone.
fn next_frame(compositor: &mut Compositor) -> Result<()> {
    compositor.device().present()?;
    compositor.reset_stats();
    Ok(compositor.device().clear(BACKGROUND)?)
}

/// What one mask hid is there for the next, and for the node's new place.
fn cached(compositor: &mut Compositor) -> Result<()> {
    let node = subject()?;
    node.add_filter(BlurFilter::new(4.0))?;
    node.set_cache_as_bitmap(true);
    node.set_mask(RectangleF::new(0.0, 0.0, 12.0, 12.0))?;
    compositor.draw(&node)?;
    next_frame(compositor)?;
    node.set_mask(&block([20.0, 0.0, 40.0, 34.0], HALF_WHITE)?)?;
    node.set_position((7.0, -3.0));
    compositor.draw(&node)?;
    ensure!(
        compositor.stats().cache_builds == 0,
        "the cache was rebuilt"
    );
    Ok(())
}

fn cached_formula() -> Formula {
    let mask = Formula::block([20.0, 0.0, 40.0, 34.0], HALF_WHITE);
    subject_formula()
        .blurred(2.0)
        .moved(7.0, -3.0)
        .masked_by(mask)
}

fn changed(compositor: &mut Compositor) -> Result<()> {
    let patch = block([50.0, 4.0, 2.0, 1.0], Color::RED)?;
    patch.set_scale(4.0);
    patch.set_sampler(SamplerState::POINT_CLAMP);
    let node = group(&[&*subject()?, &*group(&[&patch])?])?;
    node.set_cache_as_bitmap(true);
    compositor.draw(&node)?;
    next_frame(compositor)?;
    patch.texture().set_data(None, &[Color::LIME; 2])?;
    Ok(compositor.draw(&node)?)
}

fn changed_formula() -> Formula {
    subject_formula().under(Formula::block([50.0, 4.0, 8.0, 4.0], Color::LIME))
}
