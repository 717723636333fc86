//! Clearing.

use cna_core::Color;

use crate::{Case, Expectation};

pub(super) fn cases() -> Vec<Case> {
    let plain = |name: &str, color: Color| {
        Case::new(
            name,
            (32, 24),
            move |device| Ok(device.clear(color)?),
            move |_| Ok(Expectation::from_fn((32, 24), 0, |_, _| color)),
        )
    };
    vec![
        plain("clear/opaque", Color::CORNFLOWER_BLUE),
        plain("clear/colour_above_alpha", Color::new(200, 90, 30, 40)),
    ]
}
