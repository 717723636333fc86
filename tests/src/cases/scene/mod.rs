//! Render nodes: masks, filters, caches and passes, each against a formula for its picture.

mod filters;
mod masks;
mod model;
mod nodes;
mod passes;

use anyhow::{Result, ensure};
use cna_core::{Color, Texture2D, Vector2, vec2};
use cna_scene::{Compositor, Container, Node, Sprite};

use crate::{Backend, Case, Expectation, View};
use model::Formula;

const SIZE: (u32, u32) = (64, 48);
const BACKGROUND: Color = Color::rgb(20, 40, 70);
const HALF_WHITE: Color = Color::new(128, 128, 128, 128);

pub(super) fn cases() -> Vec<Case> {
    let modules = [nodes::cases, masks::cases, filters::cases, passes::cases];
    modules.into_iter().flat_map(|cases| cases()).collect()
}

/// Which edges of a picture a renderer may place differently.
#[derive(Clone, Copy)]
enum Edges {
    /// None: each lies between two pixels, or is soft.
    Exact,
    /// Those of a slanted mask, where they all but touch a pixel's centre.
    SlantedMask,
    /// Those of slanted sprites, which some engines anti-alias.
    SlantedSprites,
}

/// A case whose picture is drawn over [`BACKGROUND`], through exactly so many intermediate targets.
fn case(
    name: &str,
    intermediate_targets: u64,
    draw: impl Fn(&mut Compositor) -> Result<()> + 'static,
    expect: impl Fn(&View) -> Expectation + 'static,
) -> Case {
    let draw_and_count = move |device: &cna_core::GraphicsDevice| {
        let mut compositor = Compositor::new(device);
        device.clear(BACKGROUND)?;
        draw(&mut compositor)?;
        let used = compositor.stats().intermediate_targets;
        ensure!(
            used == intermediate_targets,
            "{used} intermediate targets, not {intermediate_targets}"
        );
        Ok(())
    };
    Case::new(format!("scene/{name}"), SIZE, draw_and_count, move |view| {
        Ok(expect(view))
    })
}

/// What the formula gives over the background, within the bound for overlapping draws.
fn shows(formula: fn() -> Formula, edges: Edges) -> impl Fn(&View) -> Expectation {
    move |view| {
        let picture = on_background(formula());
        let doubt = match (edges, view.backend) {
            (Edges::Exact, _) => return sampled(&picture, 2 * view.backend.bound()),
            (Edges::SlantedMask, _) | (_, Backend::Software | Backend::Skia) => 1.0 / 64.0,
            (Edges::SlantedSprites, _) => 0.5,
        };
        sampled(&picture, 2 * view.backend.bound()).exempt(|x, y| {
            let own = picture.at(centre(x, y));
            // The whole outline, because a sprite's tip can enter a pixel between two corners.
            let along = (-4..=4_i8).map(|step| f32::from(step) / 4.0);
            along
                .flat_map(|at| [(at, -1.0), (at, 1.0), (-1.0, at), (1.0, at)])
                .any(|corner| {
                    let near = picture.at(centre(x, y) + Vector2::from(corner) * doubt);
                    own.iter()
                        .zip(near)
                        .any(|(own, near)| (own - near).abs() > 0.06)
                })
        })
    }
}

fn on_background(formula: Formula) -> Formula {
    Formula::flat(BACKGROUND).under(formula)
}

fn sampled(picture: &Formula, tolerance: u8) -> Expectation {
    Expectation::from_fn(SIZE, tolerance, |x, y| color_of(picture, x, y))
}

fn color_of(picture: &Formula, x: u32, y: u32) -> Color {
    let channels = picture.at(centre(x, y));
    channels.map(|value| (value * 255.0).round() as u8).into()
}

fn centre(x: u32, y: u32) -> Vector2 {
    vec2(x as f32, y as f32) + 0.5
}

/// A sprite of one colour, with one texel to a unit.
fn block([x, y, width, height]: [f32; 4], color: Color) -> Result<Sprite> {
    let colors = vec![color; (width * height) as usize];
    let sprite = Sprite::new(&Texture2D::from_colors(
        width as u32,
        height as u32,
        colors,
    )?);
    sprite.set_position((x, y));
    Ok(sprite)
}

fn group(children: &[&Node]) -> Result<Container> {
    let container = Container::new();
    for child in children {
        container.add_child(child)?;
    }
    Ok(container)
}

/// Two overlapping blocks in a box of 40x32 at (8, 8). The upper one is translucent.
fn subject() -> Result<Container> {
    let [lower, upper] = SUBJECT.map(|(area, color)| block(area, color));
    group(&[&*lower?, &*upper?])
}

fn subject_formula() -> Formula {
    let [lower, upper] = SUBJECT.map(|(area, color)| Formula::block(area, color));
    lower.under(upper)
}

const SUBJECT: [([f32; 4], Color); 2] = [
    ([8.0, 8.0, 28.0, 24.0], Color::rgb(250, 160, 30)),
    ([24.0, 16.0, 24.0, 24.0], Color::new(20, 150, 120, 160)),
];
