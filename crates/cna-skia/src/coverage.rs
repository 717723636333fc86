//! Slanted outlines, shaped so that Skia fills the pixels that a GPU would.

use cna_assist::clipped_outline;
use cna_core::Rectangle;
use cna_core::render::{DVec2, Placement};
use skia_safe::{Path, Point};

/// Skia rounds the corners of a slanted edge down to 1/64 px. It rounds x down again where the
/// edge meets its first row. This much centres those errors.
pub(crate) const CORNER_BIAS: DVec2 = DVec2::new(1.0 / 64.0, 1.0 / 128.0);

/// The part of a quad near `bounds`. It is cut out in doubles, as the corners may be anywhere.
pub(crate) fn outline(placement: &Placement, bounds: Rectangle) -> Path {
    let points: Vec<_> = clipped_outline(placement, bounds.inflate(1, 1))
        .into_iter()
        .map(|corner| Point::from(<(f32, f32)>::from((corner + CORNER_BIAS).as_vec2())))
        .collect();
    Path::polygon(&points, true, None, true)
}
