//! Things to touch, lights and the logo.

use cna::{Result, Vector2, vec2};

use super::super::maths::wave;
use super::paint::{Canvas, Shape, circle, curve, ellipse, hex, limb, polygon};

const IRON: u32 = 0x1a1238;

fn flame(base: Vector2, radius: f32, sway: f32) -> Shape {
    let points = [
        base,
        base + vec2(-sway, -1.3) * radius,
        base + vec2(sway, -2.3) * radius,
    ];
    curve(points, |t| radius * (1.0 - t * 0.95))
}

pub(super) fn ember(phase: f32) -> Result<Canvas> {
    let mut canvas = Canvas::new(-12, -22, 12, 15)?;
    canvas.fill(
        flame(vec2(0.0, 4.0), 10.0, 0.35 * wave(phase)),
        [(-18.0, 0xff7a38), (12.0, 0xffc240)],
    );
    canvas.fill(
        flame(vec2(0.0, 6.0), 5.5, 0.35 * wave(phase - 0.2)),
        0xfff8d0,
    );
    Ok(canvas)
}

/// Light to be added. Its colour is in the bytes and its shape in the alpha.
pub(super) fn halo(radius: i32, rgb: u32) -> Result<Canvas> {
    let mut canvas = Canvas::new(-radius, -radius, radius, radius)?;
    // Additive multiplies premultiplied colour by alpha again, which squares this cone.
    canvas.shade(canvas.area, |point| {
        (hex(rgb), 0.9 - 0.9 * point.length() / radius as f32)
    });
    Ok(canvas)
}

pub(super) fn spark(rgb: u32) -> Result<Canvas> {
    let mut canvas = halo(10, rgb)?;
    canvas.glow(Vector2::ZERO, Vector2::splat(4.5), 0xfffbe8, 2.0);
    Ok(canvas)
}

pub(super) fn heart(is_full: bool) -> Result<Canvas> {
    let mut canvas = Canvas::new(-19, -17, 19, 18)?;
    let half = |side: f32| {
        circle((7.0 * side, -5.0), 8.5)
            .and(polygon([(13.0 * side, 0.5), (0.0, 13.5), (0.0, -3.0)]).grown(0.6))
    };
    let shape = || half(-1.0).and(half(1.0));
    canvas.fill(
        shape().grown(2.5),
        if is_full { 0xfff3df } else { 0x6a5a9c },
    );
    let colors = if is_full {
        [0xff7a90, 0xe02860]
    } else {
        [0x241a50; 2]
    };
    canvas.fill(shape(), [(-12.0, colors[0]), (12.0, colors[1])]);
    Ok(canvas)
}

pub(super) fn lantern(is_lit: bool) -> Result<Canvas> {
    let mut canvas = Canvas::new(-10, -130, 44, 2)?;
    canvas.fill(limb((0.0, 0.0), (0.0, -104.0), [4.0, 2.6]), IRON);
    canvas.fill(
        curve([(0.0, -104.0), (4.0, -138.0), (26.0, -114.0)], |_| 2.4),
        IRON,
    );
    hang_lamp(&mut canvas, vec2(26.0, -84.0), 1.0, is_lit);
    Ok(canvas)
}

fn hang_lamp(canvas: &mut Canvas, center: Vector2, size: f32, is_lit: bool) {
    let at = |x, y| center + vec2(x, y) * size;
    let [core, paper] = if is_lit {
        [0xfff6c8, 0xff9440]
    } else {
        [0x7a68a8, 0x4a3a7c]
    };
    canvas.fill(limb(at(0.0, -30.0), center, [1.2; 2]), IRON);
    canvas.fill(ellipse(center, 13.0 * size, 15.0 * size), paper);
    canvas.fill(ellipse(center, 7.0 * size, 14.0 * size), core);
    for y in [-14.0, 14.0] {
        canvas.fill(limb(at(-5.0, y), at(5.0, y), [2.4 * size; 2]), IRON);
    }
}

pub(super) fn gate() -> Result<Canvas> {
    let mut canvas = Canvas::new(-130, -250, 130, 4)?;
    let lacquer = [(-230.0, 0xf2604a), (0.0, 0x8e2848)];
    for side in [-1.0, 1.0] {
        canvas.fill(
            limb((side * 78.0, 0.0), (side * 68.0, -212.0), [10.0, 8.0]),
            lacquer,
        );
        canvas.fill(
            limb((side * 78.0, 0.0), (side * 77.0, -16.0), [12.0; 2]),
            IRON,
        );
    }
    canvas.fill(limb((-98.0, -178.0), (98.0, -178.0), [6.5; 2]), lacquer);
    canvas.fill(
        curve([(-108.0, -222.0), (0.0, -202.0), (108.0, -222.0)], |_| 8.0),
        lacquer,
    );
    canvas.fill(
        curve([(-122.0, -238.0), (0.0, -208.0), (122.0, -238.0)], |_| 6.0),
        IRON,
    );
    hang_lamp(&mut canvas, vec2(0.0, -130.0), 1.5, true);
    Ok(canvas)
}

pub(super) fn mushroom() -> Result<Canvas> {
    let mut canvas = Canvas::new(-38, -54, 38, 4)?;
    canvas.fill(
        limb((0.0, 0.0), (0.0, -24.0), [10.0, 6.0]),
        [(-24.0, 0x8a9ccc), (0.0, 0xe6eeff)],
    );
    canvas.fill(ellipse((0.0, -24.0), 33.0, 6.0), 0x1c5a94);
    let cap = ellipse((0.0, -22.0), 35.0, 29.0).inside(circle((0.0, -224.0), 200.0));
    canvas.fill(cap, [(-50.0, 0x62e8f0), (-24.0, 0x2488d8)]);
    for (x, y, radius) in [(-18.0, -33.0, 4.5), (1.0, -41.0, 5.5), (19.0, -32.0, 4.0)] {
        canvas.fill(ellipse((x, y), radius, radius * 0.75), 0xe8ffff);
    }
    Ok(canvas)
}

pub(super) fn thorns() -> Result<Canvas> {
    let mut canvas = Canvas::new(-32, -48, 32, 4)?;
    for (x, lean, height) in [(-18.0, -8.0, 30.0), (18.0, 8.0, 33.0), (0.0, 1.0, 46.0)] {
        let [tip, foot] = [(x + lean, -height), (x, 4.0)];
        let shoulder = |side: f32| (x + lean * 0.4 + side * 9.0, -height * 0.35);
        canvas.fill(
            polygon([
                tip,
                shoulder(-1.0),
                (x - 6.0, 4.0),
                (x + 6.0, 4.0),
                shoulder(1.0),
            ]),
            [(-height, 0xf0508e), (0.0, 0x6a1860)],
        );
        canvas.fill(
            polygon([tip, foot, (x + 6.0, 4.0), shoulder(1.0)]),
            [(-height, 0xffc4dc), (0.0, 0xc03484)],
        );
    }
    Ok(canvas)
}

pub(super) fn plank() -> Result<Canvas> {
    let mut canvas = Canvas::new(-32, -63, 32, -36)?;
    canvas.fill(limb((-29.0, -46.0), (29.0, -46.0), [3.0; 2]), 0x3a2044);
    for x in [-20.0, 0.0, 20.0] {
        let board = polygon([
            (x - 6.0, -58.0),
            (x + 6.0, -58.0),
            (x + 6.0, -49.0),
            (x - 6.0, -49.0),
        ]);
        canvas.fill(
            board.grown(3.0),
            [(-61.0, 0xffc98e), (-56.0, 0xc07a58), (-46.0, 0x7a4050)],
        );
        canvas.fill(circle((x, -52.0), 1.4), 0x3a2044);
    }
    Ok(canvas)
}

/// FOXFIRE, with a flame to dot the I. Its pivot is the middle of its baseline.
pub(super) fn logo() -> Result<Canvas> {
    type Stroke = [(f32, f32); 3];
    const fn line(from: (f32, f32), to: (f32, f32)) -> Stroke {
        [from, ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0), to]
    }
    // Each stroke starts, bends and ends on a grid that is 8 high.
    const STEM: Stroke = line((0.0, 0.0), (0.0, 8.0));
    const TOP: Stroke = line((0.0, 8.0), (4.4, 8.0));
    const BAR: Stroke = line((0.0, 4.0), (3.4, 4.0));
    let letters: [(f32, &[Stroke]); 7] = [
        (6.6, &[STEM, TOP, BAR]),
        (
            9.2,
            &[
                [(3.4, 0.0), (0.1, 0.2), (0.0, 4.0)],
                [(0.0, 4.0), (0.1, 7.8), (3.4, 8.0)],
                [(3.4, 8.0), (6.7, 7.8), (6.8, 4.0)],
                [(6.8, 4.0), (6.7, 0.2), (3.4, 0.0)],
            ],
        ),
        (
            8.8,
            &[line((0.0, 0.0), (5.8, 8.0)), line((0.0, 8.0), (5.8, 0.0))],
        ),
        (7.4, &[STEM, TOP, BAR]),
        (3.3, &[line((0.0, 0.0), (0.0, 4.6))]),
        (
            8.0,
            &[
                STEM,
                [(0.0, 8.0), (4.8, 8.4), (4.8, 5.8)],
                [(4.8, 5.8), (4.8, 3.2), (0.0, 3.6)],
                line((2.4, 3.6), (5.0, 0.0)),
            ],
        ),
        (4.6, &[STEM, TOP, BAR, line((0.0, 0.0), (4.4, 0.0))]),
    ];
    let mut canvas = Canvas::new(-256, -124, 256, 22)?;
    let place = |pen: f32, (x, y): (f32, f32)| vec2(pen + x + y * 0.12, -y) * 9.5;
    let coats = [
        (5.0, 13.5, [0x1c1248; 3]),
        (0.0, 9.0, [0xfff8d8, 0xffc65a, 0xff7a3c]),
    ];
    for (drop, radius, [top, middle, bottom]) in coats {
        let paint = [(-84.0, top), (-34.0, middle), (10.0, bottom)];
        let mut pen = -24.4;
        for (advance, strokes) in letters {
            for stroke in strokes {
                canvas.fill(
                    curve(
                        stroke.map(|point| place(pen, point) + vec2(0.0, drop * 0.5)),
                        |_| radius,
                    ),
                    paint,
                );
            }
            pen += advance;
        }
        canvas.fill(flame(place(7.6, (0.0, 8.0)), radius + 3.0, 0.3), paint);
    }
    canvas.fill(flame(place(7.6, (0.0, 7.8)), 6.5, 0.3), 0xff8a3c);
    Ok(canvas)
}
