//! A small anti-aliased painter, whose shapes are distance functions.

use cna::{Color, Pixmap, Rectangle, RectangleF, Result, Vector2, vec2};

pub(super) const fn hex(rgb: u32) -> Color {
    let [_, r, g, b] = rgb.to_be_bytes();
    Color::rgb(r, g, b)
}

/// An opaque colour for each point.
pub(super) trait Paint {
    fn at(&self, point: Vector2) -> Color;
}

/// One colour, as `0xRRGGBB`.
impl Paint for u32 {
    fn at(&self, _: Vector2) -> Color {
        hex(*self)
    }
}

/// A gradient through colours at the given heights, top first.
impl<const N: usize> Paint for [(f32, u32); N] {
    fn at(&self, point: Vector2) -> Color {
        let below = self
            .iter()
            .position(|stop| stop.0 > point.y)
            .unwrap_or(N)
            .clamp(1, N - 1);
        let [(top, from), (bottom, to)] = [self[below - 1], self[below]];
        hex(from).lerp(hex(to), (point.y - top) / (bottom - top))
    }
}

pub(super) struct Shape {
    bounds: RectangleF,
    /// From a point to the outline; negative inside.
    distance: Box<dyn Fn(Vector2) -> f32>,
}

impl Shape {
    fn new(min: Vector2, max: Vector2, distance: impl Fn(Vector2) -> f32 + 'static) -> Self {
        Self {
            bounds: RectangleF::from_corners(min, max),
            distance: Box::new(distance),
        }
    }

    pub(super) fn grown(self, by: f32) -> Self {
        Self {
            bounds: self.bounds.inflate(by, by),
            distance: Box::new(move |point| (self.distance)(point) - by),
        }
    }

    pub(super) fn inside(self, other: Self) -> Self {
        Self {
            bounds: self.bounds,
            distance: Box::new(move |point| (self.distance)(point).max((other.distance)(point))),
        }
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self {
            bounds: self.bounds.union(other.bounds),
            distance: Box::new(move |point| (self.distance)(point).min((other.distance)(point))),
        }
    }
}

pub(super) fn circle(center: impl Into<Vector2>, radius: f32) -> Shape {
    ellipse(center, radius, radius)
}

pub(super) fn ellipse(center: impl Into<Vector2>, width: f32, height: f32) -> Shape {
    let (center, radii) = (center.into(), vec2(width, height));
    Shape::new(center - radii, center + radii, move |point| {
        let scaled = (point - center) / radii + 1e-6;
        scaled.length() * (scaled.length() - 1.0) / (scaled / radii).length()
    })
}

/// A line with round ends, whose radius goes from the first to the second.
pub(super) fn limb(from: impl Into<Vector2>, to: impl Into<Vector2>, radii: [f32; 2]) -> Shape {
    let (from, to, reach) = (from.into(), to.into(), radii[0].max(radii[1]));
    Shape::new(from.min(to) - reach, from.max(to) + reach, move |point| {
        let t = along(from, to, point);
        point.distance(from.lerp(to, t)) - radii[0] - (radii[1] - radii[0]) * t
    })
}

/// A line from the first point to the third that bends towards the second. `radius` takes 0 to 1.
pub(super) fn curve(points: [impl Into<Vector2>; 3], radius: impl Fn(f32) -> f32) -> Shape {
    const PIECES: u8 = 12;
    let [from, bend, to] = points.map(Into::into);
    let point = |t| from.lerp(bend, t).lerp(bend.lerp(to, t), t);
    let piece = |index: u8| {
        let ends = [index, index + 1].map(|end| f32::from(end) / f32::from(PIECES));
        limb(point(ends[0]), point(ends[1]), ends.map(&radius))
    };
    (1..PIECES).map(piece).fold(piece(0), Shape::and)
}

pub(super) fn polygon<const N: usize>(corners: [impl Into<Vector2>; N]) -> Shape {
    let corners = corners.map(Into::into);
    let min = corners.into_iter().fold(Vector2::MAX, Vector2::min);
    let max = corners.into_iter().fold(Vector2::MIN, Vector2::max);
    Shape::new(min, max, move |point| {
        let (mut nearest, mut sign) = (f32::MAX, 1.0);
        for (index, &from) in corners.iter().enumerate() {
            let to = corners[(index + 1) % N];
            nearest = nearest.min(point.distance_squared(from.lerp(to, along(from, to, point))));
            let spans = (from.y > point.y) != (to.y > point.y);
            if spans && ((to - from).perp_dot(point - from) > 0.0) == (to.y > from.y) {
                sign = -sign;
            }
        }
        sign * nearest.sqrt()
    })
}

/// How far along a line, from 0 to 1, it comes nearest to a point.
fn along(from: Vector2, to: Vector2, point: Vector2) -> f32 {
    ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0)
}

/// Premultiplied pixels that cover a rectangle round a sprite's pivot.
pub(super) struct Canvas {
    pub(super) area: Rectangle,
    pub(super) pixmap: Pixmap,
}

impl Canvas {
    pub(super) fn new(left: i32, top: i32, right: i32, bottom: i32) -> Result<Self> {
        let area = Rectangle::from_edges(left, top, right, bottom);
        Ok(Self {
            area,
            pixmap: Pixmap::new(area.width as u32, area.height as u32)?,
        })
    }

    pub(super) fn fill(&mut self, shape: Shape, paint: impl Paint) {
        self.shade(shape.bounds.inflate(1.0, 1.0), |point| {
            (paint.at(point), 0.5 - (shape.distance)(point))
        });
    }

    /// Light that fades to nothing at `radii`.
    pub(super) fn glow(&mut self, center: Vector2, radii: Vector2, rgb: u32, strength: f32) {
        self.shade(
            RectangleF::from_corners(center - radii, center + radii),
            |point| {
                let near = (1.0 - ((point - center) / radii).length()).max(0.0);
                (hex(rgb), near * near * strength)
            },
        );
    }

    /// Lays a colour over each pixel of an area, at an opacity that is clamped to 0..=1.
    pub(super) fn shade(
        &mut self,
        area: impl Into<RectangleF>,
        shader: impl Fn(Vector2) -> (Color, f32),
    ) {
        let area = area.into().enclosing().intersect(self.area);
        let pixels = self.pixmap.pixels_mut();
        for y in area.y..area.bottom() {
            for x in area.x..area.right() {
                let (color, opacity) = shader(vec2(x as f32, y as f32) + 0.5);
                if opacity > 0.0 {
                    let index = (y - self.area.y) * self.area.width + x - self.area.x;
                    pixels[index as usize] = pixels[index as usize].lerp(color, opacity);
                }
            }
        }
    }
}
