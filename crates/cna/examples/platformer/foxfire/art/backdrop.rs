//! The parallax layers. Each stops where the next is solid, so that few pixels are drawn twice.

use cna::{RectangleF, Result, Texture2D, Vector2, vec2};

use super::super::SCREEN;
use super::super::maths::{ease, random, wave, zigzag};
use super::paint::{Canvas, Paint, circle, curve, hex, limb};

/// A layer repeats after this many pixels.
const WIDTH: f32 = 1600.0;
const SUN: Vector2 = vec2(752.0, 322.0);

pub(crate) struct Layer {
    pub(crate) texture: Texture2D,
    pub(crate) top: f32,
    /// Its share of the camera's movement.
    pub(crate) speed: f32,
}

impl Layer {
    fn new(canvas: Canvas, speed: f32) -> Self {
        Self {
            texture: canvas.pixmap.into(),
            top: canvas.area.y as f32,
            speed,
        }
    }
}

pub(super) fn sky() -> Result<Layer> {
    let mut canvas = Canvas::new(0, 0, SCREEN.x as i32, 460)?;
    let dusk = [
        (0.0, 0x17143f),
        (130.0, 0x3a2a72),
        (250.0, 0x8a4690),
        (350.0, 0xe8768c),
        (440.0, 0xffb884),
    ];
    canvas.shade(canvas.area, |point| (dusk.at(point), 1.0));
    for star in 0..150 {
        let place = vec2(
            random(star, 1) * SCREEN.x,
            random(star, 2) * random(star, 3) * 300.0,
        );
        let size = 1.6 + 2.2 * random(star, 4) * random(star, 5);
        canvas.glow(
            place,
            Vector2::splat(size),
            0xfff4e8,
            2.0 * (1.0 - place.y / 280.0),
        );
    }
    canvas.glow(SUN, vec2(560.0, 300.0), 0xff9a7a, 0.8);
    canvas.glow(SUN, Vector2::splat(190.0), 0xffd9a0, 1.1);
    canvas.fill(circle(SUN, 66.0), [(250.0, 0xfffbe0), (380.0, 0xffd98e)]);
    for (x, y, length) in [
        (150.0, 250.0, 170.0),
        (400.0, 216.0, 90.0),
        (660.0, 304.0, 100.0),
        (1130.0, 266.0, 150.0),
        (850.0, 344.0, 90.0),
    ] {
        for (dx, dy, share) in [(0.0, 0.0, 1.0), (-0.35, -9.0, 0.5), (0.5, 8.0, 0.65)] {
            let (center, reach) = (vec2(x + dx * length, y + dy), length * share);
            let lit = 1.0 - (center.x - SUN.x).abs() / 900.0;
            let color = hex(0xc8689c).lerp(hex(0xffb596), lit);
            canvas.shade(
                RectangleF::from_corners(center - vec2(reach, 8.0), center + vec2(reach, 8.0)),
                |point| {
                    let offset = ((point - center) / vec2(reach, 7.0)).length_squared();
                    (color, 0.75 * ease(1.0, 0.3, offset))
                },
            );
        }
    }
    Ok(Layer::new(canvas, 0.0))
}

pub(super) fn mountains() -> Result<Layer> {
    let mut canvas = Canvas::new(0, 236, WIDTH as i32, 540)?;
    let far = [
        (170.0, 300.0),
        (520.0, 322.0),
        (690.0, 384.0),
        (870.0, 366.0),
        (1100.0, 342.0),
        (1400.0, 290.0),
    ];
    range(&mut canvas, &far, 1, [0xb4609a, 0xd0739a], 0xf6a08c);
    let near = [
        (60.0, 330.0),
        (330.0, 256.0),
        (610.0, 362.0),
        (800.0, 416.0),
        (960.0, 404.0),
        (1250.0, 306.0),
        (1480.0, 350.0),
    ];
    range(&mut canvas, &near, 2, [0x623f8c, 0x9a5698], 0xdd8592);
    Ok(Layer::new(canvas, 0.04))
}

/// Peaks with a shaded and a sunlit face, sinking into mist.
fn range(canvas: &mut Canvas, peaks: &[(f32, f32)], seed: i32, faces: [u32; 2], mist: u32) {
    let ridge: Vec<_> = (0..WIDTH as i32)
        .map(|x| {
            let rough = 22.0 * zigzag(x as f32 / WIDTH, 37, seed)
                + 7.0 * zigzag(x as f32 / WIDTH, 113, seed);
            let flanks = peaks.iter().map(|&(peak, top)| {
                let side = (x as f32 - peak + WIDTH / 2.0).rem_euclid(WIDTH) - WIDTH / 2.0;
                (top + side.abs() * 0.62 + rough - 14.0, side, top)
            });
            flanks.fold((456.0, 0.0, 0.0), |high, flank| {
                if flank.0 < high.0 { flank } else { high }
            })
        })
        .collect();
    canvas.shade(canvas.area, |point| {
        let (height, side, top) = ridge[point.x as usize];
        let depth = (point.y - top).max(0.0);
        let spine = (zigzag(point.y / 400.0, 17, top as i32) - 0.6) * depth.min(60.0) * 0.7;
        let is_lit =
            ease(-1.0, 1.0, side - spine) * ease(110.0, 0.0, side) * ease(190.0, 40.0, depth);
        let rock = hex(faces[0]).lerp(hex(faces[1]), is_lit);
        (
            rock.lerp(hex(mist), ease(300.0, 520.0, point.y)),
            point.y - height + 0.5,
        )
    });
}

pub(super) fn hills() -> Result<Layer> {
    let mut canvas = Canvas::new(0, 380, WIDTH as i32, 640)?;
    woodland(
        &mut canvas,
        492.0,
        150,
        44.0,
        3,
        [(430.0, 0x7b4a90), (560.0, 0xc0749a)],
    );
    woodland(
        &mut canvas,
        552.0,
        80,
        84.0,
        4,
        [(450.0, 0x4d3682), (640.0, 0x8f5c9e)],
    );
    Ok(Layer::new(canvas, 0.16))
}

pub(super) fn forest() -> Result<Layer> {
    let mut canvas = Canvas::new(0, 380, WIDTH as i32, SCREEN.y as i32)?;
    woodland(
        &mut canvas,
        616.0,
        24,
        210.0,
        7,
        [(400.0, 0x2b2462), (580.0, 0x3a3078), (720.0, 0x55489a)],
    );
    Ok(Layer::new(canvas, 0.42))
}

/// Rolling ground at about `level`, with pines on it.
fn woodland(
    canvas: &mut Canvas,
    level: f32,
    trees: i32,
    tallest: f32,
    seed: i32,
    paint: impl Paint,
) {
    let ground = |x: f32| {
        level
            + 15.0 * wave(x / WIDTH * 2.0 + random(0, seed))
            + 7.0 * wave(x / WIDTH * 5.0 + random(1, seed))
    };
    for tree in 0..trees {
        let x = (tree as f32 + 1.6 * random(tree, seed)) / trees as f32 * WIDTH;
        let height = tallest * (0.4 + 0.6 * random(tree, seed + 10));
        let tiers = (height / 20.0).floor() + 3.0;
        for x in [x - WIDTH, x, x + WIDTH] {
            let tip = vec2(x, ground(x) + 6.0 - height);
            canvas.shade(
                RectangleF::new(x - height * 0.3, tip.y, height * 0.6, height + 8.0),
                |point| {
                    let (side, down) = ((point.x - x).abs(), (point.y - tip.y) / height);
                    // Each tier flares out and droops, then steps back in.
                    let tier = (down - side / height * 0.3) * tiers;
                    let flare = tier.fract() * ease(1.0, 0.88, tier.fract());
                    (
                        paint.at(point),
                        height * down * (0.13 + 0.14 * flare) - side + 0.6,
                    )
                },
            );
        }
    }
    let heights: Vec<_> = (0..WIDTH as i32).map(|x| ground(x as f32)).collect();
    canvas.shade(canvas.area, |point| {
        (paint.at(point), point.y - heights[point.x as usize])
    });
}

pub(super) fn undergrowth() -> Result<Layer> {
    let bottom = SCREEN.y + 4.0;
    let mut canvas = Canvas::new(0, 650, WIDTH as i32, SCREEN.y as i32)?;
    for blade in 0..170 {
        let x = 40.0 + random(blade, 1) * (WIDTH - 80.0);
        let clump = ease(-0.2, 1.0, wave(x / WIDTH * 4.0 + 0.8));
        let height = 14.0 + 58.0 * clump * random(blade, 2);
        let lean = (random(blade, 3) - 0.5) * height;
        let points = [
            (x, bottom),
            (x, bottom - height * 0.7),
            (x + lean, bottom - height),
        ];
        canvas.fill(curve(points, |t| 4.5 * (1.0 - t)), 0x0b0820);
    }
    canvas.fill(limb((0.0, bottom), (WIDTH, bottom), [7.0; 2]), 0x0b0820);
    Ok(Layer::new(canvas, 1.35))
}
