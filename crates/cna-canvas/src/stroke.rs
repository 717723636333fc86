//! The one canvas call that draws a quad.
//!
//! A canvas smooths every edge, and XNA none. So an upright quad is drawn over exactly the pixels that
//! XNA covers, from the fractional source rectangle that keeps each pixel's sample where it was.

use cna_core::render::{DAffine2, DVec2, Filter, Placement};
use cna_core::{Color, Rectangle};

use crate::commands::{CanvasId, floats};
use crate::footprint::{Footprint, corner, size};
use crate::pages::Image;
use crate::texels::{LONGEST_EDGE, Texels};

pub(crate) const IDENTITY: [f32; 6] = [1.0, 0.0, 0.0, 1.0, 0.0, 0.0];

/// A rectangle, where it goes and what fills it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub(crate) transform: [f32; 6],
    pub(crate) destination: [f32; 4],
    pub(crate) paint: Paint,
    pub(crate) smooth: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Paint {
    /// `drawImage` of this source rectangle. It is the fast way, but it cannot repeat.
    Image(CanvasId, [f32; 4]),
    /// The whole canvas, repeated, under this matrix.
    Pattern(CanvasId, [f32; 6]),
    /// A colour, whose alpha is ignored.
    Color(Color),
}

impl Stroke {
    /// Fills whole pixels.
    #[inline]
    pub(crate) fn over(pixels: Rectangle, paint: Paint) -> Self {
        Self {
            transform: IDENTITY,
            destination: floats(pixels),
            paint,
            smooth: false,
        }
    }

    /// Fills a quad with a colour. `None` if it is too long for a canvas.
    #[inline]
    pub(crate) fn solid(footprint: &Footprint, color: Color) -> Option<Self> {
        let upright = Self::over(footprint.pixels, Paint::Color(color));
        if footprint.turn.is_some() {
            return Some(upright);
        }
        (footprint.lengths().max_element() <= LONGEST_EDGE).then(|| Self {
            transform: terms(footprint.placement.0),
            destination: [0.0, 0.0, 1.0, 1.0],
            ..upright
        })
    }

    /// Fills a quad with its texels, which `image` holds.
    #[inline]
    pub(crate) fn textured(footprint: &Footprint, texels: &Texels, image: &Image) -> Self {
        // From the canvas that holds the image to the target.
        let shift = texels.origin - corner(image.inner) - corner(texels.source);
        let mut map = footprint.placement.0
            * DAffine2::from_scale(size(texels.source).recip())
            * DAffine2::from_translation(shift);
        let smooth = texels.filter == Filter::Linear;
        let Some(turn) = footprint.turn else {
            return Self::slanted(map, texels, image);
        };
        if !smooth {
            map.translation -= Placement::TIE_BREAK;
        }

        let [near, far] = [DVec2::ZERO, size(footprint.pixels)]
            .map(|offset| turn.matrix2.transpose() * (corner(footprint.pixels) + offset));
        let (start, extent) = (near.min(far), (far - near).abs());
        let to_image = map.inverse() * turn;
        let mut from = to_image.transform_point2(start);
        let mut step = DVec2::new(to_image.matrix2.x_axis.x, to_image.matrix2.y_axis.y);
        if !smooth && step.abs_diff_eq(DVec2::ONE, 1e-7) {
            // The same texels, by the browser's plain copy.
            (from, step) = ((from + 0.5).floor(), DVec2::ONE);
        }
        let to = from + step * extent;

        let is_inside = from.cmpge(DVec2::ZERO).all() && to.cmple(image.canvas_size).all();
        if texels.needs_pattern || !is_inside {
            let pattern = Paint::Pattern(image.canvas, terms(map));
            return Self {
                smooth,
                ..Self::over(footprint.pixels, pattern)
            };
        }
        Self {
            transform: terms(turn),
            destination: rectangle(start, extent),
            paint: Paint::Image(image.canvas, rectangle(from, to - from)),
            smooth,
        }
    }

    fn slanted(map: DAffine2, texels: &Texels, image: &Image) -> Self {
        let smooth = texels.filter == Filter::Linear;
        let start = corner(texels.part) - texels.origin + corner(image.inner);
        let source = rectangle(start, size(texels.part));
        Self {
            transform: terms(map),
            destination: source,
            paint: if texels.needs_pattern {
                Paint::Pattern(image.canvas, IDENTITY)
            } else {
                Paint::Image(image.canvas, source)
            },
            smooth,
        }
    }
}

#[inline]
fn terms(map: DAffine2) -> [f32; 6] {
    map.to_cols_array().map(|term| term as f32)
}

#[inline]
fn rectangle(corner: DVec2, size: DVec2) -> [f32; 4] {
    [corner.x, corner.y, size.x, size.y].map(|number| number as f32)
}

#[cfg(test)]
mod tests {
    use cna_core::SamplerState;

    use super::*;

    const SOURCE: Rectangle = Rectangle::new(16, 0, 4, 4);

    /// A quad whose copy is at (11, 21) of canvas 7.
    fn stroke(map: [f64; 6], filter: Filter, needs_pattern: bool) -> Stroke {
        let target = Rectangle::new(0, 0, 100, 100);
        let footprint = Footprint::new(Placement(DAffine2::from_cols_array(&map)), target).unwrap();
        let texels = Texels::choose(&footprint, SOURCE, target, filter, &SamplerState::default());
        let image = Image {
            canvas: 7,
            canvas_size: DVec2::splat(64.0),
            inner: Rectangle::new(11, 21, 4, 4),
        };
        let texels = Texels {
            needs_pattern,
            ..texels.unwrap()
        };
        Stroke::textured(&footprint, &texels, &image)
    }

    #[test]
    fn coverage_snaps_and_samples_stay() {
        let stroke = stroke([4.0, 0.0, 0.0, 4.0, 10.25, 9.75], Filter::Linear, false);
        assert_eq!(stroke.destination, [10.0, 10.0, 4.0, 4.0]);
        assert_eq!(stroke.paint, Paint::Image(7, [10.75, 21.25, 4.0, 4.0]));
    }

    #[test]
    fn tiles_abut_at_any_zoom() {
        let tile = |index: f64| {
            stroke(
                [9.48, 0.0, 0.0, 9.48, 0.3 + 9.48 * index, 0.0],
                Filter::Point,
                false,
            )
            .destination
        };
        for index in (0..9).map(f64::from) {
            let [x, _, width, _] = tile(index);
            assert_eq!(x + width, tile(index + 1.0)[0]);
        }
    }

    #[test]
    fn a_quarter_turn_is_upright() {
        let stroke = stroke([1e-7, 4.0, -4.0, 1e-7, 10.3, 20.0], Filter::Point, false);
        assert_eq!(stroke.transform, [0.0, 1.0, -1.0, 0.0, 0.0, 0.0]);
        assert_eq!(stroke.destination, [20.0, -10.0, 4.0, 4.0]);
        assert_eq!(stroke.paint, Paint::Image(7, [11.0, 21.0, 4.0, 4.0]));
    }

    #[test]
    fn a_pattern_maps_texels_as_the_image_does() {
        let magnified = [16.0, 0.0, 0.0, 16.0, 0.0, 0.0];
        let paint = |pattern| stroke(magnified, Filter::Linear, pattern).paint;
        assert_eq!(paint(false), Paint::Image(7, [11.0, 21.0, 4.0, 4.0]));
        assert_eq!(
            paint(true),
            Paint::Pattern(7, [4.0, 0.0, 0.0, 4.0, -44.0, -84.0])
        );
    }
}
