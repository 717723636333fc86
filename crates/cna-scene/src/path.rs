use cna_core::{RectangleF, Vector2, vec2};
use tiny_skia::PathBuilder;

use crate::{SceneError, SceneResult};

/// The control points of a quarter circle lie this far from its ends towards the corner.
const QUARTER_CIRCLE: f32 = 0.552_284_8;

/// An outline of lines and curves, for [`Graphics`](crate::Graphics) to fill or stroke.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Path {
    builder: PathBuilder,
    pub(crate) fill_rule: FillRule,
    has_bad_number: bool,
}

/// Which parts of a path that crosses or encloses itself are filled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FillRule {
    /// Those that it winds round more often one way than the other.
    #[default]
    NonZero,
    /// Those that it winds round an odd number of times, so an inner outline cuts a hole.
    EvenOdd,
}

impl Path {
    /// An empty path.
    pub fn new() -> Self {
        Self::default()
    }

    /// A rectangle.
    pub fn rectangle(area: impl Into<RectangleF>) -> Self {
        let area = area.into();
        let (left, top, right, bottom) = (area.x, area.y, area.right(), area.bottom());
        Self::polygon([(left, top), (right, top), (right, bottom), (left, bottom)])
    }

    /// A rectangle with round corners. The radius is limited to half the shorter side.
    pub fn rounded_rectangle(area: impl Into<RectangleF>, radius: f32) -> Self {
        let area = area.into();
        let half = area.size().abs() / 2.0;
        let radii = Vector2::splat(radius.min(half.min_element()).max(0.0));
        let mut path = Self::with_round_corners(area.center(), half, radii);
        path.has_bad_number |= radius.is_nan();
        path
    }

    /// A circle.
    pub fn circle(center: impl Into<Vector2>, radius: f32) -> Self {
        Self::ellipse(center, Vector2::splat(radius))
    }

    /// An upright ellipse.
    pub fn ellipse(center: impl Into<Vector2>, radii: impl Into<Vector2>) -> Self {
        let radii = radii.into().abs();
        Self::with_round_corners(center.into(), radii, radii)
    }

    /// A closed outline through the points.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vector2>>) -> Self {
        points.into_iter().fold(Self::new(), Self::line_to).close()
    }

    /// Starts another outline.
    pub fn move_to(mut self, point: impl Into<Vector2>) -> Self {
        let point = self.checked(point);
        self.builder.move_to(point.x, point.y);
        self
    }

    /// Adds a line. An empty path starts at the point.
    pub fn line_to(mut self, point: impl Into<Vector2>) -> Self {
        if self.builder.is_empty() {
            return self.move_to(point);
        }
        let point = self.checked(point);
        self.builder.line_to(point.x, point.y);
        self
    }

    /// Adds a quadratic Bézier curve.
    pub fn quad_to(mut self, control: impl Into<Vector2>, end: impl Into<Vector2>) -> Self {
        let (control, end) = (self.checked(control), self.checked(end));
        self.builder.quad_to(control.x, control.y, end.x, end.y);
        self
    }

    /// Adds a cubic Bézier curve.
    pub fn cubic_to(
        mut self,
        first_control: impl Into<Vector2>,
        second_control: impl Into<Vector2>,
        end: impl Into<Vector2>,
    ) -> Self {
        let (first, second) = (self.checked(first_control), self.checked(second_control));
        let end = self.checked(end);
        self.builder
            .cubic_to(first.x, first.y, second.x, second.y, end.x, end.y);
        self
    }

    /// Joins the current outline to its start.
    pub fn close(mut self) -> Self {
        self.builder.close();
        self
    }

    /// Adds the outlines of another path.
    pub fn append(mut self, other: &Self) -> Self {
        self.has_bad_number |= other.has_bad_number;
        if let Some(outlines) = other.builder.clone().finish() {
            self.builder.push_path(&outlines);
        }
        self
    }

    /// Sets how it is filled.
    pub fn with_fill_rule(self, fill_rule: FillRule) -> Self {
        Self { fill_rule, ..self }
    }

    /// The outlines, unless there are none.
    pub(crate) fn finish(&self) -> SceneResult<Option<tiny_skia::Path>> {
        if self.has_bad_number {
            return Err(SceneError::NotFinite("a path"));
        }
        Ok(self.builder.clone().finish())
    }

    fn checked(&mut self, point: impl Into<Vector2>) -> Vector2 {
        let point = point.into();
        self.has_bad_number |= !point.is_finite();
        point
    }

    fn with_round_corners(center: Vector2, half_size: Vector2, radii: Vector2) -> Self {
        // Clockwise from the top right: the way along which each corner is reached.
        let headings = [Vector2::X, Vector2::Y, Vector2::NEG_X, Vector2::NEG_Y];
        let outline = headings.into_iter().fold(Self::new(), |path, arriving| {
            let leaving = vec2(-arriving.y, arriving.x);
            let corner = center + (arriving - leaving) * half_size;
            let (start, end) = (corner - arriving * radii, corner + leaving * radii);
            path.line_to(start).cubic_to(
                start + (corner - start) * QUARTER_CIRCLE,
                end + (corner - end) * QUARTER_CIRCLE,
                end,
            )
        });
        outline.close()
    }
}

/// How a path is outlined. A width converts into it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Stroke {
    /// The width, in the node's own units. Zero draws nothing.
    pub width: f32,
    /// The ends of an open outline.
    pub cap: LineCap,
    /// The corners.
    pub join: LineJoin,
}

impl Stroke {
    /// A stroke with flat ends and sharp corners.
    pub fn new(width: f32) -> Self {
        Self {
            width,
            cap: LineCap::default(),
            join: LineJoin::default(),
        }
    }

    /// Sets the ends.
    pub fn with_cap(self, cap: LineCap) -> Self {
        Self { cap, ..self }
    }

    /// Sets the corners.
    pub fn with_join(self, join: LineJoin) -> Self {
        Self { join, ..self }
    }
}

impl From<f32> for Stroke {
    fn from(width: f32) -> Self {
        Self::new(width)
    }
}

/// The end of a stroke.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineCap {
    /// Flat, at the end point.
    #[default]
    Butt,
    /// A half circle.
    Round,
    /// Flat, half the width past the end point.
    Square,
}

/// A corner of a stroke.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineJoin {
    /// Sharp, but cut off where the point would be more than four widths long.
    #[default]
    Miter,
    /// Round.
    Round,
    /// Cut off.
    Bevel,
}
