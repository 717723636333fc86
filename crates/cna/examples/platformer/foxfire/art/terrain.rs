//! Tiles that fit their neighbours, and the plants on them.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use cna::{Color, Result, SpriteFrame, Vector2, vec2};

use super::super::level::{Level, TILE, corner, floor};
use super::super::maths::{around, ease, random, wave, zigzag};
use super::paint::{Canvas, Paint, circle, curve, ellipse, hex, limb};
use super::{Atlas, props};

/// The rock's pattern repeats after this many tiles.
const PATTERN_TILES: i32 = 3;
const PATTERN: f32 = PATTERN_TILES as f32 * TILE;
const LEAF: [(f32, u32); 2] = [(-30.0, 0x5fe3b0), (2.0, 0x17706e)];

pub(super) fn scenery(level: &Level, atlas: &mut Atlas) -> Result<Vec<(SpriteFrame, Vector2)>> {
    let mut scenery = Vec::new();
    let trees = atlas.add_all([1, 2].map(tree))?;
    for (index, cell) in level.find(b'T').enumerate() {
        scenery.push((trees[index % trees.len()].clone(), floor(cell)));
    }
    for (tile, canvas) in [
        (b'G', props::gate()?),
        (b'M', props::mushroom()?),
        (b'^', props::thorns()?),
        (b'=', props::plank()?),
    ] {
        let frame = atlas.add(canvas)?;
        scenery.extend(level.find(tile).map(|cell| (frame.clone(), floor(cell))));
    }

    let plants = atlas.add_all([bush(), fern(), flowers(), toadstools(), fern(), flowers()])?;
    let vines = atlas.add_all([1, 2, 3].map(vine))?;
    for (column, row) in level.find(b'#') {
        let pick = |frames: &[SpriteFrame], choices: f32| {
            frames
                .get((random(column, row) * choices) as usize)
                .cloned()
        };
        let along = vec2((random(column, 20) * 16.0 - 8.0).round(), 0.0);
        if level.tile((column, row - 1)) == b' ' {
            scenery
                .extend(pick(&plants, 8.0).map(|plant| (plant, floor((column, row - 1)) + along)));
        }
        if !level.is_rock((column, row + 1)) {
            scenery.extend(pick(&vines, 3.0).map(|vine| (vine, floor((column, row)) + along)));
        }
    }

    let mut tiles = HashMap::new();
    for (column, row) in level.find(b'#') {
        let open =
            [(-1, 0), (0, -1), (1, 0), (0, 1)].map(|(x, y)| !level.is_rock((column + x, row + y)));
        let in_pattern = (column % PATTERN_TILES, row);
        let frame = match tiles.entry((in_pattern, open)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(atlas.add(rock(corner(in_pattern), open)?)?),
        };
        scenery.push((frame.clone(), corner((column, row))));
    }
    Ok(scenery)
}

/// One tile. `open` tells whether there is air to its left, above, to its right and below.
fn rock(offset: Vector2, open: [bool; 4]) -> Result<Canvas> {
    const ROUNDING: f32 = 13.0;
    let [left, top, right, bottom] = open.map(|is_open| if is_open { 8 } else { 0 });
    let mut canvas = Canvas::new(-left, -top, TILE as i32 + right, TILE as i32 + bottom)?;
    // Towards a neighbour the rock goes on, so that no edge shows there.
    let [left, top, right, bottom] = open.map(|is_open| if is_open { 0.0 } else { TILE });
    let (min, max) = (
        ROUNDING - vec2(left, top),
        TILE - ROUNDING + vec2(right, bottom),
    );
    let outside = |point: Vector2| point.distance(point.clamp(min, max)) - ROUNDING;

    canvas.shade(canvas.area, |point| {
        let place = point + offset;
        let (stone, seam) = cobbles(place);
        let edge = outside(point) - 3.0 * (seam.min(6.0) / 6.0 - 0.5);
        let rim = if point.x > TILE / 2.0 {
            0x9a5a8e
        } else {
            0x4c3c84
        };
        let color = stone.lerp(hex(rim), 0.7 * ease(-7.0, 0.0, edge));
        (
            color.lerp(hex(0x100b2a), 0.85 * ease(500.0, 740.0, place.y)),
            0.5 - edge,
        )
    });
    if open[1] {
        let turf = [
            (-4.0, 0xb6f7b0),
            (3.0, 0x4fd6a2),
            (12.0, 0x23988a),
            (24.0, 0x186274),
        ];
        let turns = |point: Vector2| (point.x + offset.x) / PATTERN;
        let below_hem = |point: Vector2| {
            point.y - 12.0 - 7.0 * wave(turns(point) * 4.5).abs() - 3.0 * wave(turns(point) * 2.0)
        };
        canvas.shade(canvas.area, |point| {
            let shadow = ease(12.0, 0.0, below_hem(point)) * (-outside(point)).min(1.0);
            (hex(0x120d30), 0.6 * shadow)
        });
        canvas.shade(canvas.area, |point| {
            let blades = 3.0 + 5.0 * zigzag(turns(point), 61, 5) * ease(8.0, 0.0, point.y);
            (
                turf.at(point),
                (-below_hem(point)).min(blades - outside(point)),
            )
        });
    }
    Ok(canvas)
}

/// The colour of the stone at a place, and how far that is from the seam round it.
fn cobbles(place: Vector2) -> (Color, f32) {
    const ACROSS: i32 = 4;
    let size = vec2(PATTERN / ACROSS as f32, 32.0);
    let [column, row] = (place / size).floor().to_array().map(|axis| axis as i32);
    let (mut nearest, mut second) = ((f32::MAX, 0, 0.0), f32::MAX);
    for (x, y) in (-1..=1).flat_map(|x| (-1..=1).map(move |y| (column + x, row + y))) {
        let id = x.rem_euclid(ACROSS) + y * ACROSS;
        let from_center = place / size
            - vec2(
                x as f32 + random(id, 1),
                y as f32 + 0.2 + 0.6 * random(id, 2),
            );
        let distance = from_center.length() * size.y;
        second = second.min(distance.max(nearest.0));
        if distance < nearest.0 {
            nearest = (distance, id, from_center.y);
        }
    }
    let seam = second - nearest.0;
    let stone = hex(0x261c4e).lerp(
        hex(0x3f2e6c),
        0.2 + 0.5 * random(nearest.1, 3) - 0.5 * nearest.2,
    );
    (hex(0x191238).lerp(stone, ease(1.5, 4.0, seam)), seam)
}

fn tree(seed: i32) -> Result<Canvas> {
    let mut canvas = Canvas::new(-125, -262, 125, 6)?;
    let lean = if seed % 2 == 0 { 1.0 } else { -1.0 };
    let bark = [(-170.0, 0x1a1440), (0.0, 0x33245c)];
    canvas.fill(
        curve([(0.0, 6.0), (lean * 22.0, -70.0), (0.0, -170.0)], |t| {
            6.0 + 10.0 * (1.0 - t) * (1.0 - t)
        }),
        bark,
    );
    for (side, from) in [(lean, -70.0), (-lean, -92.0)] {
        canvas.fill(
            curve(
                [
                    (lean * 10.0, from),
                    (side * 50.0, from - 20.0),
                    (side * 62.0, -160.0),
                ],
                |t| 5.0 - 2.5 * t,
            ),
            bark,
        );
    }
    // Four coats of leaves, each smaller, lighter and nearer to the sun.
    for (coat, rgb) in (0..).zip([0x1b2a58, 0x1b4a6a, 0x217880, 0x44b096]) {
        let shrink = 1.0 - 0.17 * coat as f32;
        for (clump, (x, y, size)) in (0..).zip([
            (0.0, -208.0, 60.0),
            (-64.0, -168.0, 44.0),
            (64.0, -160.0, 44.0),
        ]) {
            let center = vec2(x * lean, y) + vec2(4.0, -6.0) * coat as f32;
            for leaf in 0..46 {
                let roll = |which: i32| random(leaf + 100 * clump + 1000 * coat, seed * 10 + which);
                let offset = around(roll(0)) * roll(1).sqrt() * vec2(1.0, 0.58);
                let radius = (7.0 + 7.0 * roll(2)) * shrink * shrink;
                canvas.fill(
                    ellipse(
                        center + offset * size * shrink,
                        radius * 1.15,
                        radius * 0.85,
                    ),
                    rgb,
                );
            }
        }
    }
    Ok(canvas)
}

fn bush() -> Result<Canvas> {
    let mut canvas = Canvas::new(-32, -38, 32, 4)?;
    for (x, y, radius) in [(-2.0, -18.0, 18.0), (-17.0, -7.0, 13.0), (16.0, -9.0, 14.0)] {
        canvas.fill(
            circle((x, y), radius),
            [(y - radius, 0x2f9c8c), (y + radius, 0x17405e)],
        );
    }
    for berry in [(-8.0, -24.0), (6.0, -28.0), (18.0, -13.0), (-19.0, -11.0)] {
        canvas.fill(circle(berry, 2.2), 0xffc48a);
    }
    Ok(canvas)
}

fn fern() -> Result<Canvas> {
    let mut canvas = Canvas::new(-26, -36, 26, 4)?;
    for (x, y) in [
        (-22.0, -14.0),
        (22.0, -16.0),
        (-13.0, -28.0),
        (12.0, -30.0),
        (-1.0, -33.0),
    ] {
        canvas.fill(
            curve([(0.0, 3.0), (x * 0.25, y), (x, y)], |t| {
                0.4 + 2.4 * wave(t / 2.0)
            }),
            LEAF,
        );
    }
    Ok(canvas)
}

fn flowers() -> Result<Canvas> {
    let mut canvas = Canvas::new(-22, -38, 22, 4)?;
    for (x, y) in [(-13.0, -20.0), (1.0, -30.0), (14.0, -16.0)] {
        canvas.fill(
            curve([(x * 0.4, 3.0), (x * 0.4, y * 0.6), (x, y)], |_| 1.0),
            LEAF,
        );
        for petal in 0..5 {
            canvas.fill(
                circle(vec2(x, y) + around(petal as f32 / 5.0) * 3.4, 2.5),
                0xe9dcff,
            );
        }
        canvas.fill(circle((x, y), 2.0), 0xffc24a);
    }
    Ok(canvas)
}

fn toadstools() -> Result<Canvas> {
    let mut canvas = Canvas::new(-26, -40, 26, 4)?;
    canvas.glow(vec2(0.0, -14.0), Vector2::splat(26.0), 0xa890ff, 0.7);
    for (x, y, size) in [(-4.0, -19.0, 9.0), (9.0, -11.0, 6.0)] {
        canvas.fill(limb((x * 0.7, 3.0), (x, y), [2.2, 1.5]), 0xd8d0f4);
        let cap = ellipse((x, y + 2.0), size, size).inside(circle((x, y - 38.0), 40.0));
        canvas.fill(cap, [(y - size, 0xe6d4ff), (y + 2.0, 0x9a6cf0)]);
    }
    Ok(canvas)
}

fn vine(seed: i32) -> Result<Canvas> {
    let mut canvas = Canvas::new(-24, -8, 24, 70)?;
    for (strand, x) in (0..).zip([-11.0, 10.0]) {
        let length = 22.0 + 42.0 * random(strand, seed);
        canvas.fill(limb((x, -8.0), (x, length), [1.2, 0.7]), 0x1b6070);
        for leaf in 0..(length / 7.0) as i32 + 1 {
            let stem = vec2(x, leaf as f32 * 7.0);
            let side = if leaf % 2 == 0 { 5.0 } else { -5.0 };
            canvas.fill(
                limb(
                    stem + vec2(side * 0.5, 0.0),
                    stem + vec2(side, 4.0),
                    [2.4, 1.0],
                ),
                [(0.0, 0x1b6070), (60.0, 0x4fd6a2)],
            );
        }
    }
    Ok(canvas)
}
