//! Where a draw lands, and which pixels it covers.

use cna_core::{Color, Matrix, Rectangle, SpriteEffects};

use crate::Sprite;

pub(super) type Pair = [f64; 2];

/// The arguments of one `Draw`, with XNA's defaults filled in.
#[derive(Clone, Copy)]
pub(super) struct Draw {
    pub(super) anchor: Pair,
    pub(super) size: Pair,
    pub(super) origin: Pair,
    pub(super) rotation: f64,
    pub(super) source_corner: Pair,
    pub(super) source_size: Pair,
    pub(super) flips: [bool; 2],
    pub(super) transform: Matrix,
    pub(super) tint: Color,
    pub(super) depth: f64,
}

impl Draw {
    pub(super) fn new(sprite: &Sprite, source: Rectangle) -> Self {
        let source_size = [source.width, source.height].map(f64::from);
        let scaled = [0, 1].map(|axis| source_size[axis] * f64::from(sprite.scale[axis]));
        let flips = [
            SpriteEffects::FLIP_HORIZONTALLY,
            SpriteEffects::FLIP_VERTICALLY,
        ];
        Self {
            anchor: sprite.position.map(f64::from),
            size: (sprite.destination_size).map_or(scaled, |size| size.map(f64::from)),
            origin: sprite.origin.map(f64::from),
            rotation: sprite.rotation.into(),
            source_corner: [source.x, source.y].map(f64::from),
            source_size,
            flips: flips.map(|flip| sprite.effects.contains(flip)),
            transform: sprite.transform.unwrap_or(Matrix::IDENTITY),
            tint: sprite.color,
            depth: sprite.depth.into(),
        }
    }

    pub(super) fn is_finite(&self) -> bool {
        let pairs = [
            self.anchor,
            self.size,
            self.origin,
            [self.rotation, self.depth],
        ];
        let matrix = self.transform.to_array().map(f64::from);
        (pairs.iter().flatten().chain(&matrix)).all(|number| number.is_finite())
    }

    /// The texel position at (i, j) of the unit square.
    pub(super) fn texel(&self, unit: Pair) -> Pair {
        [0, 1].map(|axis| {
            let along = if self.flips[axis] {
                1.0 - unit[axis]
            } else {
                unit[axis]
            };
            self.source_corner[axis] + along * self.source_size[axis]
        })
    }
}

/// The parallelogram `corner + i * across + j * down`, for i and j from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) corner: Pair,
    pub(super) across: Pair,
    pub(super) down: Pair,
    /// How far `f32` arithmetic may have moved it.
    pub(super) rounding: f64,
}

impl Shape {
    /// The quad in the space of its batch.
    pub(super) fn new(draw: &Draw) -> Self {
        let (sin, cos) = draw.rotation.sin_cos();
        let turn = |[x, y]: Pair| [x * cos - y * sin, x * sin + y * cos];
        let offset = turn([0, 1].map(|axis| match draw.origin[axis] {
            0.0 => 0.0,
            origin => -origin * draw.size[axis] / draw.source_size[axis],
        }));
        let magnitude = length(draw.anchor) + length(offset) + length(draw.size);
        let shape = Self {
            corner: [draw.anchor[0] + offset[0], draw.anchor[1] + offset[1]],
            across: turn([draw.size[0], 0.0]),
            down: turn([0.0, draw.size[1]]),
            rounding: 2.0 * f64::from(f32::EPSILON) * magnitude,
        };
        shape.transformed(draw.transform.to_array().map(f64::from))
    }

    pub(super) fn transformed(self, [m11, m12, m21, m22, m41, m42]: [f64; 6]) -> Self {
        let linear = |[x, y]: Pair| [x * m11 + y * m21, x * m12 + y * m22];
        let [x, y] = linear(self.corner);
        Self {
            corner: [x + m41, y + m42],
            across: linear(self.across),
            down: linear(self.down),
            rounding: self.rounding * length([m11, m12]).hypot(length([m21, m22])),
        }
    }

    pub(super) fn area(&self) -> f64 {
        cross(self.across, self.down)
    }

    /// The (i, j) that a step in pixels amounts to.
    pub(super) fn unit_step(&self, step: Pair) -> Pair {
        [cross(step, self.down), cross(self.across, step)].map(|part| part / self.area())
    }

    /// The (i, j) of a position in pixels.
    pub(super) fn unit(&self, [x, y]: Pair) -> Pair {
        self.unit_step([x - self.corner[0], y - self.corner[1]])
    }

    /// The least and the greatest coordinate on one axis.
    pub(super) fn extent(&self, axis: usize) -> Pair {
        let (corner, across, down) = (self.corner[axis], self.across[axis], self.down[axis]);
        [
            corner + across.min(0.0) + down.min(0.0),
            corner + across.max(0.0) + down.max(0.0),
        ]
    }

    /// Whether it is an upright rectangle with its corners on whole pixels.
    pub(super) fn is_on_the_grid(&self) -> bool {
        let numbers = [self.corner, self.across, self.down];
        (self.across[1], self.down[0]) == (0.0, 0.0)
            && numbers.iter().flatten().all(|number| number.fract() == 0.0)
    }

    /// Whether each texel lands on exactly one pixel.
    pub(super) fn is_plain_copy(&self, draw: &Draw) -> bool {
        let size = [self.across[0], self.down[1]];
        self.is_on_the_grid() && size.map(f64::abs) == draw.source_size.map(f64::abs)
    }

    pub(super) fn edges(&self) -> [Edge; 4] {
        let edge = |along: Pair, inwards: Pair, is_far: bool| {
            let side = cross(along, inwards).signum() * if is_far { -1.0 } else { 1.0 };
            let shift = if is_far { inwards } else { [0.0; 2] };
            Edge {
                point: [self.corner[0] + shift[0], self.corner[1] + shift[1]],
                normal: [-along[1], along[0]].map(|part| side * part / length(along)),
            }
        };
        [
            edge(self.across, self.down, false),
            edge(self.across, self.down, true),
            edge(self.down, self.across, false),
            edge(self.down, self.across, true),
        ]
    }
}

pub(super) struct Edge {
    point: Pair,
    /// Of length 1, pointing into the quad.
    normal: Pair,
}

impl Edge {
    /// How far inside a position lies, in pixels.
    pub(super) fn depth(&self, [x, y]: Pair) -> f64 {
        (x - self.point[0]) * self.normal[0] + (y - self.point[1]) * self.normal[1]
    }

    /// Whether a pixel centre counts as inside: on the edge itself, only for a left or top one.
    pub(super) fn admits(&self, centre: Pair) -> bool {
        let [x, y] = self.normal;
        let depth = self.depth(centre);
        depth > 0.0 || depth == 0.0 && (x > 0.0 || x == 0.0 && y > 0.0)
    }

    pub(super) fn is_slanted(&self) -> bool {
        !self.normal.contains(&0.0)
    }

    /// How much the depth can change under a move of up to `distance` on each axis.
    pub(super) fn reach(&self, distance: f64) -> f64 {
        distance * (self.normal[0].abs() + self.normal[1].abs())
    }
}

pub(super) fn length([x, y]: Pair) -> f64 {
    x.hypot(y)
}

fn cross(a: Pair, b: Pair) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}
