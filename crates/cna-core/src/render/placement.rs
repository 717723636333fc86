use glam::{DAffine2, DVec2};

use super::Filter;
use crate::{Rectangle, TextureFilter};

/// A quad in target pixels: the map that takes the unit square to it.
///
/// Doubles hold any product of finite `f32`s, and keep the shared edge of two tiles in one place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement(pub DAffine2);

impl Placement {
    /// Coverage and point sampling look this far right of and below a pixel's centre. That gives
    /// the top-left rule for edges that a GPU's 1/256 px grid would put exactly on the centre.
    pub const TIE_BREAK: f64 = 1.0 / 512.0;

    /// Whether the source's rows run along the target's rows, mirrored or not.
    #[inline]
    pub fn is_axis_aligned(&self) -> bool {
        self.0.matrix2.x_axis.y == 0.0 && self.0.matrix2.y_axis.x == 0.0
    }

    /// The corners in order round the quad, from the source's top-left to its top-right and on.
    #[inline]
    pub fn corners(&self) -> [DVec2; 4] {
        let origin = self.0.translation;
        let (across, down) = (self.0.matrix2.x_axis, self.0.matrix2.y_axis);
        [
            origin,
            origin + across,
            origin + across + down,
            origin + down,
        ]
    }

    /// The pixels of `clip` that the quad may cover; for an axis-aligned quad, exactly those that it
    /// covers. `clip` must not have a negative corner or size.
    #[inline]
    pub fn pixel_bounds(&self, clip: Rectangle) -> Rectangle {
        let origin = self.0.translation;
        let (across, down) = (self.0.matrix2.x_axis, self.0.matrix2.y_axis);
        let clip_min = DVec2::new(clip.x.into(), clip.y.into());
        let clip_max = DVec2::new(clip.right().into(), clip.bottom().into());
        // Clamped values are not negative, so the casts below round down.
        let first_pixel = |edge: DVec2| edge.max(clip_min).min(clip_max) + (0.5 - Self::TIE_BREAK);
        let min = first_pixel(origin + across.min(DVec2::ZERO) + down.min(DVec2::ZERO));
        let max = first_pixel(origin + across.max(DVec2::ZERO) + down.max(DVec2::ZERO));
        Rectangle::from_edges(min.x as i32, min.y as i32, max.x as i32, max.y as i32)
    }

    /// Takes a target position to texels counted from the corner of `source`. `None` if the quad
    /// has no area.
    #[inline]
    pub fn target_to_source(&self, source: Rectangle) -> Option<DAffine2> {
        let size = DVec2::new(source.width.into(), source.height.into());
        (self.0.matrix2.determinant().abs() > 1e-100)
            .then(|| DAffine2::from_scale(size) * self.0.inverse())
    }

    /// Whether each texel of `source` lands exactly on one pixel, mirrored or not. Both filters
    /// then give a plain copy.
    #[inline]
    pub fn is_pixel_exact(&self, source: Rectangle) -> bool {
        let is_whole = |value: f64| f64::from(value as i32) == value;
        self.is_axis_aligned()
            && self.0.matrix2.x_axis.x.abs() == f64::from(source.width)
            && self.0.matrix2.y_axis.y.abs() == f64::from(source.height)
            && is_whole(self.0.translation.x)
            && is_whole(self.0.translation.y)
    }

    /// The filter that draws this quad: the min or mag part of `filter`, or Point for a plain copy.
    #[inline]
    pub fn filter(&self, source: Rectangle, filter: TextureFilter) -> Filter {
        let (min, mag) = filter.min_mag();
        let chosen = if min != mag && self.shrinks(source) {
            min
        } else {
            mag
        };
        if chosen == Filter::Linear && !self.is_pixel_exact(source) {
            Filter::Linear
        } else {
            Filter::Point
        }
    }

    fn shrinks(&self, source: Rectangle) -> bool {
        // The margin keeps a rotation's rounding from passing for shrinking.
        self.target_to_source(source).is_some_and(|map| {
            map.matrix2
                .x_axis
                .length_squared()
                .max(map.matrix2.y_axis.length_squared())
                > 1.0 + 1e-5
        })
    }
}
