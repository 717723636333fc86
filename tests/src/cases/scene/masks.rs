//! Each kind of mask, alone and nested.

use anyhow::Result;
use cna_core::{
    Color, DrawParams, RectangleF, RenderTarget2D, SamplerState, SpriteBatch, Texture2D,
};
use cna_scene::{BlurFilter, Compositor, Container, Mask, View};

use super::{Edges, Formula, HALF_WHITE, block, case, group, shows, subject, subject_formula};
use crate::Case;

const WINDOW: [f32; 4] = [14.0, 12.0, 26.0, 22.0];

pub(super) fn cases() -> Vec<Case> {
    use Edges::{Exact, SlantedMask, SlantedSprites};
    vec![
        case("mask/none", 0, removed, shows(subject_formula, Exact)).ordinary(),
        case(
            "mask/rectangle",
            0,
            rectangle,
            shows(rectangle_formula, Exact),
        )
        .ordinary(),
        case(
            "mask/rectangles_nested",
            0,
            rectangles,
            shows(rectangles_formula, Exact),
        )
        .ordinary(),
        case(
            "mask/rectangle_rotated_view",
            1,
            rotated,
            shows(rotated_formula, SlantedMask),
        ),
        case("mask/texture", 1, texture, shows(texture_formula, Exact)),
        case(
            "mask/texture_turned",
            1,
            turned,
            shows(turned_formula, SlantedSprites),
        ),
        case(
            "mask/render_target",
            1,
            target,
            shows(target_formula, Exact),
        ),
        case("mask/node", 2, node, shows(node_formula, Exact)),
        case(
            "mask/node_with_effects",
            3,
            soft_node,
            shows(soft_node_formula, Exact),
        ),
        case("mask/all_nested", 3, nested, shows(nested_formula, Exact)),
    ]
}

fn masked_subject(mask: impl Into<Mask>) -> Result<Container> {
    let node = subject()?;
    node.set_mask(mask)?;
    Ok(node)
}

fn removed(compositor: &mut Compositor) -> Result<()> {
    let node = masked_subject(&ramp()?)?;
    node.set_mask(Mask::None)?;
    Ok(compositor.draw(&node)?)
}

/// The rectangle stays in the world when the node moves, and is rounded outwards.
fn rectangle(compositor: &mut Compositor) -> Result<()> {
    let node = masked_subject(RectangleF::new(14.7, 12.0, 24.5, 21.2))?;
    node.set_position((3.0, -2.0));
    Ok(compositor.draw(&node)?)
}

fn rectangle_formula() -> Formula {
    subject_formula().moved(3.0, -2.0).inside(WINDOW)
}

/// Leaving the inner rectangle restores the outer, and one with no area hides its node.
fn rectangles(compositor: &mut Compositor) -> Result<()> {
    let inner = masked_subject(RectangleF::new(0.0, 18.0, 30.0, 40.0))?;
    let hidden = masked_subject(RectangleF::new(40.0, 0.0, -40.0, 40.0))?;
    let outer = group(&[
        &inner,
        &hidden,
        &*block([0.0, 10.0, 64.0, 5.0], Color::RED)?,
    ])?;
    outer.set_mask(RectangleF::from(WINDOW))?;
    let after = block([44.0, 2.0, 6.0, 6.0], Color::WHITE)?;
    Ok(compositor.draw(&*group(&[&outer, &after])?)?)
}

fn rectangles_formula() -> Formula {
    (subject_formula().inside([0.0, 18.0, 30.0, 40.0]))
        .under(Formula::block([0.0, 10.0, 64.0, 5.0], Color::RED))
        .inside(WINDOW)
        .under(Formula::block([44.0, 2.0, 6.0, 6.0], Color::WHITE))
}

fn rotated(compositor: &mut Compositor) -> Result<()> {
    let sheet = block([-40.0, -40.0, 140.0, 140.0], Color::GOLD)?;
    sheet.set_mask(RectangleF::from(WINDOW))?;
    compositor.set_view(
        View::new((26.0, 22.0), (64.0, 48.0))
            .zoomed(1.25)
            .with_rotation(0.4),
    )?;
    Ok(compositor.draw(&sheet)?)
}

fn rotated_formula() -> Formula {
    Formula::block(WINDOW, Color::GOLD)
        .moved(-26.0, -22.0)
        .placed(1.25, -0.4, (32.0, 24.0))
}

/// Two texels, of alpha 0 and 255. Their colour must not matter.
fn ramp() -> Result<Texture2D> {
    Ok(Texture2D::from_colors(
        2,
        1,
        [Color::new(255, 0, 90, 0), Color::BLUE],
    )?)
}

/// [`ramp`] over the subject's box.
fn ramp_formula() -> Formula {
    Formula::new(|point| [((point.x - 18.0) / 20.0).clamp(0.0, 1.0); 4])
        .inside([8.0, 8.0, 40.0, 32.0])
}

fn texture(compositor: &mut Compositor) -> Result<()> {
    Ok(compositor.draw(&*masked_subject(&ramp()?)?)?)
}

fn texture_formula() -> Formula {
    subject_formula().masked_by(ramp_formula())
}

fn turned(compositor: &mut Compositor) -> Result<()> {
    let node = masked_subject(&ramp()?)?;
    node.set_origin((28.0, 24.0));
    node.set_position((32.0, 24.0));
    node.set_rotation(2.0);
    Ok(compositor.draw(&node)?)
}

fn turned_formula() -> Formula {
    texture_formula()
        .moved(-28.0, -24.0)
        .placed(1.0, 2.0, (32.0, 24.0))
}

/// The mask also cuts off the halo, which lies outside the local bounds.
fn target(compositor: &mut Compositor) -> Result<()> {
    let (device, mask) = (compositor.device(), RenderTarget2D::new(10, 8)?);
    device.with_render_target(Some(&mask), || -> Result<()> {
        device.clear(HALF_WHITE)?;
        let mut batch = SpriteBatch::begin(device);
        batch.draw(
            &Texture2D::from_colors(4, 8, [Color::BLACK; 32])?,
            DrawParams::default(),
        );
        Ok(batch.end()?)
    })?;
    let node = masked_subject(&mask)?;
    node.set_sampler(SamplerState::POINT_CLAMP);
    node.add_filter(BlurFilter::new(3.0))?;
    Ok(compositor.draw(&node)?)
}

fn target_formula() -> Formula {
    let mask = Formula::block([8.0, 8.0, 40.0, 32.0], HALF_WHITE)
        .under(Formula::block([8.0, 8.0, 16.0, 32.0], Color::BLACK));
    subject_formula().blurred(1.5).masked_by(mask)
}

fn cross() -> Result<Container> {
    let across = block([0.0, 10.0, 60.0, 8.0], Color::BLACK)?;
    let cross = group(&[&across, &*block([18.0, 0.0, 12.0, 40.0], HALF_WHITE)?])?;
    cross.set_position((2.0, 4.0));
    Ok(cross)
}

fn cross_formula() -> Formula {
    Formula::block([2.0, 14.0, 60.0, 8.0], Color::BLACK)
        .under(Formula::block([20.0, 4.0, 12.0, 40.0], HALF_WHITE))
}

/// The mask keeps its own place when the node moves.
fn node(compositor: &mut Compositor) -> Result<()> {
    let node = masked_subject(&cross()?)?;
    node.set_position((5.0, 0.0));
    Ok(compositor.draw(&node)?)
}

fn node_formula() -> Formula {
    subject_formula().moved(5.0, 0.0).masked_by(cross_formula())
}

/// A mask with a parent, a filter and a mask of its own. Its filter takes the third target.
fn soft_node(compositor: &mut Compositor) -> Result<()> {
    let mask = cross()?;
    mask.add_filter(BlurFilter::new(4.0))?;
    mask.set_mask(RectangleF::new(0.0, 0.0, 42.0, 30.0))?;
    let holder = group(&[&mask])?;
    holder.set_position((0.0, 3.0));
    holder.set_visible(false);
    Ok(compositor.draw(&*group(&[&*masked_subject(&mask)?, &holder])?)?)
}

fn soft_node_formula() -> Formula {
    let mask = cross_formula().moved(0.0, 3.0).blurred(2.0);
    subject_formula().masked_by(mask.inside([0.0, 0.0, 42.0, 30.0]))
}

fn nested(compositor: &mut Compositor) -> Result<()> {
    let inner = group(&[&*masked_subject(&ramp()?)?])?;
    inner.set_mask(RectangleF::new(0.0, 0.0, 44.0, 36.0))?;
    let middle = group(&[&inner])?;
    middle.set_mask(&cross()?)?;
    let outer = group(&[&middle])?;
    outer.set_mask(RectangleF::new(0.0, 11.0, 64.0, 40.0))?;
    Ok(compositor.draw(&outer)?)
}

fn nested_formula() -> Formula {
    texture_formula()
        .masked_by(cross_formula())
        .inside([0.0, 11.0, 44.0, 25.0])
}
