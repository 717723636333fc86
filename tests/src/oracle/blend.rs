//! The blend equations.

use cna_core::{Blend, BlendEquation, BlendFunction, BlendState};

use super::sample::{Channels, to_channels};

/// The bytes stored when a tinted sample meets a pixel.
pub(super) fn blend(state: &BlendState, source: Channels, stored: [u8; 4]) -> [u8; 4] {
    let destination = to_channels(stored);
    [0, 1, 2, 3].map(|c| {
        let Some(equation) = equation(state, c) else {
            return stored[c];
        };
        let factors = [equation.source, equation.destination];
        let weights = factors.map(|factor| weight(state, factor, c, source, destination));
        combine(equation.function, [source[c], destination[c]], weights)
    })
}

/// Bounds on [`blend`] for every sample and pixel between a least and a greatest. A product such as
/// alpha squared can be extreme inside a range, where trying the two ends would miss it.
pub(super) fn blend_bounds(
    state: &BlendState,
    source: [Channels; 2],
    stored: [[u8; 4]; 2],
) -> [[u8; 4]; 2] {
    let destination = stored.map(to_channels);
    [0, 1].map(|end: usize| {
        [0, 1, 2, 3].map(|c: usize| {
            let Some(equation) = equation(state, c) else {
                return stored[end][c];
            };
            // What is subtracted is taken from its other end.
            let (s_end, d_end) = match equation.function {
                BlendFunction::Subtract => (end, 1 - end),
                BlendFunction::ReverseSubtract => (1 - end, end),
                _ => (end, end),
            };
            let extreme = |factor: Blend, end: usize| {
                let a = weight(state, factor, c, source[0], destination[1]);
                let b = weight(state, factor, c, source[1], destination[0]);
                if end == 0 { a.min(b) } else { a.max(b) }
            };
            let weights = [
                extreme(equation.source, s_end),
                extreme(equation.destination, d_end),
            ];
            combine(
                equation.function,
                [source[s_end][c], destination[d_end][c]],
                weights,
            )
        })
    })
}

/// `None` for a channel that is not written.
fn equation(state: &BlendState, channel: usize) -> Option<BlendEquation> {
    let equation = if channel == 3 {
        state.alpha
    } else {
        state.color
    };
    (state.write.bits() & (1 << channel) != 0).then_some(equation)
}

fn weight(state: &BlendState, factor: Blend, channel: usize, s: Channels, d: Channels) -> f64 {
    let constant = || to_channels(state.factor.into())[channel];
    match factor {
        Blend::One => 1.0,
        Blend::Zero => 0.0,
        Blend::SourceColor => s[channel],
        Blend::InverseSourceColor => 1.0 - s[channel],
        Blend::SourceAlpha => s[3],
        Blend::InverseSourceAlpha => 1.0 - s[3],
        Blend::DestinationColor => d[channel],
        Blend::InverseDestinationColor => 1.0 - d[channel],
        Blend::DestinationAlpha => d[3],
        Blend::InverseDestinationAlpha => 1.0 - d[3],
        Blend::BlendFactor => constant(),
        Blend::InverseBlendFactor => 1.0 - constant(),
        Blend::SourceAlphaSaturation if channel == 3 => 1.0,
        Blend::SourceAlphaSaturation => s[3].min(1.0 - d[3]),
    }
}

fn combine(function: BlendFunction, [s, d]: [f64; 2], [s_weight, d_weight]: [f64; 2]) -> u8 {
    let result = match function {
        BlendFunction::Add => s * s_weight + d * d_weight,
        BlendFunction::Subtract => s * s_weight - d * d_weight,
        BlendFunction::ReverseSubtract => d * d_weight - s * s_weight,
        BlendFunction::Max => s.max(d),
        BlendFunction::Min => s.min(d),
    };
    (255.0 * result.clamp(0.0, 1.0) + 0.5) as u8
}
