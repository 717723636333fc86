//! The visible part of a slanted quad, for engines that cannot clip far corners precisely.

use cna_core::Rectangle;
use cna_core::render::{DVec2, Placement};

/// The corners, in order, of the part of a quad that is inside `area`.
pub fn clipped_outline(placement: &Placement, area: Rectangle) -> Vec<DVec2> {
    let limits = [
        (DVec2::X, f64::from(area.x)),
        (DVec2::Y, f64::from(area.y)),
        (DVec2::NEG_X, -f64::from(area.right())),
        (DVec2::NEG_Y, -f64::from(area.bottom())),
    ];
    let mut corners = placement.corners().to_vec();
    for (inward, limit) in limits {
        if corners.iter().any(|corner| corner.dot(inward) < limit) {
            corners = cut(&corners, inward, limit);
        }
    }
    corners
}

/// What is left of a convex polygon from `limit` onwards along the axis `inward`.
fn cut(corners: &[DVec2], inward: DVec2, limit: f64) -> Vec<DVec2> {
    let depth = |point: DVec2| point.dot(inward) - limit;
    let mut kept = Vec::with_capacity(corners.len() + 1);
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        if depth(from) >= 0.0 {
            kept.push(from);
        }
        if (depth(from) < 0.0) != (depth(to) < 0.0) {
            // Stepping from the nearer end loses fewer digits.
            let (near, far) = if depth(from).abs() < depth(to).abs() {
                (from, to)
            } else {
                (to, from)
            };
            let crossing = near + (far - near) * (depth(near) / (depth(near) - depth(far)));
            // Far corners leave the crossing off the limit by their rounding.
            kept.push(crossing * (1.0 - inward.abs()) + inward * limit);
        }
    }
    kept
}
