//! Circles, as the runs of target pixels whose centres they hold.
//!
//! Cutting them in the target and not in batch space keeps them round at any zoom, and puts every
//! seam between two pixels. Rows of equal extent share a quad.

use glam::{DAffine2, DVec2};

use crate::render::Placement;
use crate::shapes::unit_square_to;
use crate::{MAX_TEXTURE_SIZE, Matrix, Rectangle, ShapeParams, SpriteBatch, Vector2};

impl SpriteBatch {
    /// Fills a circle. No pixel is blended twice.
    pub fn fill_circle(
        &mut self,
        center: impl Into<Vector2>,
        radius: f32,
        params: impl Into<ShapeParams>,
    ) {
        self.queue_ring(center.into(), radius, radius, params.into());
    }

    /// Outlines a circle on its inside. No pixel is blended twice.
    pub fn draw_circle(
        &mut self,
        center: impl Into<Vector2>,
        radius: f32,
        thickness: f32,
        params: impl Into<ShapeParams>,
    ) {
        self.queue_ring(center.into(), radius, thickness, params.into());
    }

    fn queue_ring(&mut self, center: Vector2, radius: f32, thickness: f32, params: ShapeParams) {
        let to_viewport = DAffine2::from(self.options.transform);
        let circle = to_viewport
            * DAffine2::from(params.transform.unwrap_or_default())
            * DAffine2::from_translation(center.as_dvec2());
        if !(circle.is_finite() && radius.is_finite() && params.depth.is_finite())
            || thickness.is_nan()
        {
            return self.drop_sprite();
        }
        if radius <= 0.0 || thickness <= 0.0 || circle.matrix2.determinant() == 0.0 {
            return;
        }
        // The viewport is not settled until the batch ends, so allow for the largest target.
        let viewport = self.device().viewport().size().as_dvec2();
        let ellipse = Ellipse::new(circle, viewport.max(DVec2::splat(MAX_TEXTURE_SIZE.into())));
        let (outer, inner) = (f64::from(radius), f64::from(radius) - f64::from(thickness));

        let to_batch = to_viewport.inverse();
        let solid = ShapeParams {
            transform: None,
            ..params
        };
        let mut close = |run: Rectangle| {
            if !run.is_empty() {
                let placed = to_batch * DAffine2::from(unit_square_to(run.into()));
                self.push_solid(Matrix::from(placed.as_affine2()), &solid);
            }
        };
        let mut open = [Rectangle::EMPTY; 2];
        for y in ellipse.rows(outer) {
            let (left, right) = ellipse.span(y, outer).unwrap_or_default();
            let spans = match ellipse.span(y, inner) {
                Some((hole_left, hole_right)) => [(left, hole_left), (hole_right, right)],
                None => [(left, right), (0, 0)],
            };
            for (run, (left, right)) in open.iter_mut().zip(spans) {
                if (run.x, run.right()) != (left, right) {
                    close(std::mem::replace(
                        run,
                        Rectangle::from_edges(left, y, right, y),
                    ));
                }
                run.height += 1;
            }
        }
        open.into_iter().for_each(close);
        self.finish_draw();
    }
}

/// Circles about the origin, as the viewport sees them.
struct Ellipse {
    center: DVec2,
    /// How far down the viewport a circle of radius 1 reaches from its centre.
    half_height: f64,
    /// Half the width of that circle's middle row.
    half_width: f64,
    /// How far right the middle of a row moves with each row down.
    slant: f64,
    /// The size of the part that can be seen.
    visible: DVec2,
}

impl Ellipse {
    fn new(circle: DAffine2, visible: DVec2) -> Self {
        let (to_x, to_y) = (circle.matrix2.row(0), circle.matrix2.row(1));
        Self {
            center: circle.translation,
            half_height: to_y.length(),
            half_width: circle.matrix2.determinant().abs() / to_y.length(),
            slant: to_x.dot(to_y) / to_y.length_squared(),
            visible,
        }
    }

    fn rows(&self, radius: f64) -> std::ops::Range<i32> {
        let (top, bottom) = pixels_within(self.center.y, radius * self.half_height, self.visible.y);
        top..bottom
    }

    /// The first pixel of a row inside the circle and the first past it, if any is inside.
    fn span(&self, y: i32, radius: f64) -> Option<(i32, i32)> {
        let below = f64::from(y) + 0.5 + Placement::TIE_BREAK - self.center.y;
        let distance = below.abs() / self.half_height;
        if distance >= radius {
            return None;
        }
        let reach = ((radius - distance) * (radius + distance)).sqrt() * self.half_width;
        let (left, right) =
            pixels_within(self.center.x + below * self.slant, reach, self.visible.x);
        (left < right).then_some((left, right))
    }
}

/// The pixels of `0..limit` whose centres lie within `reach` of `middle`.
fn pixels_within(middle: f64, reach: f64, limit: f64) -> (i32, i32) {
    let first_pixel = |edge: f64| (edge.clamp(0.0, limit) + 0.5 - Placement::TIE_BREAK) as i32;
    (first_pixel(middle - reach), first_pixel(middle + reach))
}
