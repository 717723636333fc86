//! Lines and rectangles, as quads of one white texel.

use std::sync::LazyLock;

use crate::render::Quad;
use crate::{Color, Matrix, Rectangle, RectangleF, SpriteBatch, Texture2D, Vector2, vec2};

static WHITE: LazyLock<Texture2D> =
    LazyLock::new(|| Texture2D::from_colors(1, 1, [Color::WHITE]).expect("1x1 is a legal size"));

/// How a shape is drawn. A [`Color`] converts into it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct ShapeParams {
    pub(crate) color: Color,
    pub(crate) depth: f32,
    pub(crate) transform: Option<Matrix>,
}

impl ShapeParams {
    /// Draws in a colour, which is blended as a tinted white texel is.
    #[inline]
    pub fn new(color: Color) -> Self {
        Self {
            color,
            depth: 0.0,
            transform: None,
        }
    }

    /// The key for the two depth sort modes: any finite value.
    #[inline]
    pub fn depth(self, depth: f32) -> Self {
        Self { depth, ..self }
    }

    /// A matrix for this shape alone, applied before the batch's matrix.
    #[inline]
    pub fn transform(self, transform: impl Into<Matrix>) -> Self {
        Self {
            transform: Some(transform.into()),
            ..self
        }
    }
}

impl From<Color> for ShapeParams {
    #[inline]
    fn from(color: Color) -> Self {
        Self::new(color)
    }
}

impl SpriteBatch {
    /// Draws a line that is centred on the segment and ends square at its two points.
    pub fn draw_line(
        &mut self,
        from: impl Into<Vector2>,
        to: impl Into<Vector2>,
        thickness: f32,
        params: impl Into<ShapeParams>,
    ) {
        let (from, to) = (from.into(), to.into());
        if from == to || thickness <= 0.0 {
            return;
        }
        let along = to - from;
        // In doubles, the length of any finite line is finite and above zero.
        let across = along.as_dvec2().normalize().perp().as_vec2() * thickness;
        self.push_solid(
            Matrix::from_axes(along, across, from - across * 0.5),
            &params.into(),
        );
        self.finish_draw();
    }

    /// Fills a rectangle. A negative side runs backwards.
    pub fn fill_rectangle(&mut self, area: impl Into<RectangleF>, params: impl Into<ShapeParams>) {
        self.push_solid(unit_square_to(area.into()), &params.into());
        self.finish_draw();
    }

    /// Outlines a rectangle on its inside. No pixel is blended twice.
    pub fn draw_rectangle(
        &mut self,
        area: impl Into<RectangleF>,
        thickness: f32,
        params: impl Into<ShapeParams>,
    ) {
        let (area, params) = (area.into(), params.into());
        if thickness <= 0.0 {
            return;
        }
        if 2.0 * thickness >= area.size().abs().min_element() {
            return self.fill_rectangle(area, params);
        }
        let (min, max) = (area.position(), area.position() + area.size());
        let inset = area.size().signum() * thickness;
        let (inner_min, inner_max) = (min + inset, max - inset);
        for (from, to) in [
            (min, vec2(max.x, inner_min.y)),
            (vec2(min.x, inner_min.y), vec2(inner_min.x, inner_max.y)),
            (vec2(inner_max.x, inner_min.y), vec2(max.x, inner_max.y)),
            (vec2(min.x, inner_max.y), max),
        ] {
            self.push_solid(unit_square_to(RectangleF::from_corners(from, to)), &params);
        }
        self.finish_draw();
    }

    #[inline]
    pub(crate) fn push_solid(&mut self, placed: Matrix, params: &ShapeParams) {
        let quad = Quad {
            transform: params
                .transform
                .map_or(placed, |transform| placed * transform),
            source: Rectangle::new(0, 0, 1, 1),
            tint: params.color,
            texture: self.queue.texture_index(&WHITE),
        };
        self.push(quad, params.depth);
    }
}

#[inline]
pub(crate) fn unit_square_to(area: RectangleF) -> Matrix {
    Matrix::new(area.width, 0.0, 0.0, area.height, area.x, area.y)
}
