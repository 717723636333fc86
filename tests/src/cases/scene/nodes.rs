//! Transforms, tints, blends, text and paths.

use anyhow::Result;
use cna_core::{BlendState, Color, Glyph, SpriteBatch, SpriteFont, Texture2D, vec2};
use cna_scene::{Compositor, Graphics, Path, Text};

use super::{
    Edges, Formula, HALF_WHITE, block, case, centre, color_of, group, on_background, sampled,
    shows, subject, subject_formula,
};
use crate::expectation::Allowed;
use crate::{Case, Expectation, View};

pub(super) fn cases() -> Vec<Case> {
    vec![
        case("nodes/tree", 0, tree, shows(tree_formula, Edges::Exact)).ordinary(),
        case(
            "nodes/turned",
            0,
            turned,
            shows(turned_formula, Edges::SlantedSprites),
        ),
        case("nodes/additive", 0, additive, additive_picture),
        case("nodes/graphics_under_zoom", 0, ring, ring_picture),
    ]
}

/// Nodes between two plain batches.
fn tree(compositor: &mut Compositor) -> Result<()> {
    let white = Texture2D::from_colors(4, 6, [Color::WHITE; 24])?;
    let plain_batch = |compositor: &Compositor, position: (f32, f32)| {
        let mut batch = SpriteBatch::begin(compositor.device());
        batch.draw(&white, position);
        batch.end()
    };
    let glyph = Glyph {
        character: 'i',
        bounds: white.bounds(),
        width: 6.0,
        ..Glyph::default()
    };
    let text = Text::new(&SpriteFont::new(vec![white.clone()], [glyph], 8.0)?, "ii")?;
    text.set_tint(Color::YELLOW);
    let hidden = block([0.0, 0.0, 60.0, 40.0], Color::WHITE)?;
    hidden.set_visible(false);
    let stage = group(&[&*subject()?, &hidden, &text])?;
    stage.set_position((10.0, 7.0));
    stage.set_origin((4.0, 4.0));
    stage.set_tint(Color::rgb(128, 255, 255));

    plain_batch(compositor, (12.0, 12.0))?;
    compositor.draw(&stage)?;
    Ok(plain_batch(compositor, (30.0, 20.0))?)
}

fn tree_formula() -> Formula {
    let letter = |x| Formula::block([x, 0.0, 4.0, 6.0], Color::YELLOW);
    let stage = subject_formula().under(letter(0.0)).under(letter(6.0));
    Formula::block([12.0, 12.0, 4.0, 6.0], Color::WHITE)
        .under(stage.tinted(Color::rgb(128, 255, 255)).moved(6.0, 3.0))
        .under(Formula::block([30.0, 20.0, 4.0, 6.0], Color::WHITE))
}

fn turned(compositor: &mut Compositor) -> Result<()> {
    let inner = subject()?;
    inner.set_origin((28.0, 24.0));
    inner.set_rotation(0.5);
    let outer = group(&[&inner])?;
    outer.set_position((32.0, 24.0));
    outer.set_scale(0.9);
    outer.set_rotation(-0.2);
    Ok(compositor.draw(&outer)?)
}

fn turned_formula() -> Formula {
    subject_formula()
        .moved(-28.0, -24.0)
        .placed(0.9, 0.3, (32.0, 24.0))
}

const LIGHTS: [[f32; 4]; 2] = [[4.0, 4.0, 30.0, 30.0], [20.0, 14.0, 30.0, 30.0]];

fn additive(compositor: &mut Compositor) -> Result<()> {
    let [first, second] = LIGHTS.map(|area| block(area, HALF_WHITE));
    let lights = group(&[&*first?, &*second?])?;
    lights.set_blend(BlendState::ADDITIVE);
    Ok(compositor.draw(&lights)?)
}

fn additive_picture(view: &View) -> Expectation {
    let [first, second] = LIGHTS.map(|area| Formula::block(area, HALF_WHITE));
    let picture = Formula::flat(super::BACKGROUND)
        .lit_by(first)
        .lit_by(second);
    sampled(&picture, 2 * view.backend.bound())
}

/// A disc and its outline, drawn at a tenth of the size at which they are shown.
fn ring(compositor: &mut Compositor) -> Result<()> {
    let (graphics, circle) = (Graphics::new(), Path::circle((0.0, 0.0), 1.6));
    graphics.fill(&circle, HALF_WHITE)?;
    graphics.stroke(&circle, 0.6, Color::ORANGE)?;
    graphics.set_scale(2.5);
    compositor.set_view(cna_scene::View::new((0.0, 0.0), (16.0, 12.0)))?;
    Ok(compositor.draw(&graphics)?)
}

fn ring_picture(view: &View) -> Expectation {
    let radius_of = |point: cna_core::Vector2| point.distance(vec2(32.0, 24.0));
    let exact = Formula::new(move |point| match radius_of(point) {
        ..13.0 => HALF_WHITE.to_floats(),
        13.0..19.0 => Color::ORANGE.to_floats(),
        _ => [0.0; 4],
    });
    let picture = on_background(exact.anti_aliased());
    // tiny-skia samples four rows a pixel, so a pixel on an edge may be a quarter off.
    let is_on_edge = |x, y| {
        let radius = radius_of(centre(x, y));
        (radius - 13.0).abs().min((radius - 19.0).abs()) < 0.9
    };
    let (width, height) = super::SIZE;
    let pixels = (0..width * height).map(|index| {
        let (x, y) = (index % width, index / width);
        Allowed {
            tolerance: if is_on_edge(x, y) {
                64
            } else {
                view.backend.bound()
            },
            ..Allowed::exactly(color_of(&picture, x, y).to_array())
        }
    });
    Expectation::new(width, height, pixels.collect())
}
