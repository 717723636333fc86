//! The blend equations.

use cna_core::{Blend, BlendFunction, BlendState};

use super::sample::{Channels, to_channels};

/// The bytes stored when a tinted sample meets a pixel.
pub(super) fn blend(state: &BlendState, source: Channels, stored: [u8; 4]) -> [u8; 4] {
    let destination = to_channels(stored);
    let constant = to_channels(state.factor.into());
    [0, 1, 2, 3].map(|channel| {
        if state.write.bits() & (1 << channel) == 0 {
            return stored[channel];
        }
        let (s, d) = (source[channel], destination[channel]);
        let weight = |factor| match factor {
            Blend::One => 1.0,
            Blend::Zero => 0.0,
            Blend::SourceColor => s,
            Blend::InverseSourceColor => 1.0 - s,
            Blend::SourceAlpha => source[3],
            Blend::InverseSourceAlpha => 1.0 - source[3],
            Blend::DestinationColor => d,
            Blend::InverseDestinationColor => 1.0 - d,
            Blend::DestinationAlpha => destination[3],
            Blend::InverseDestinationAlpha => 1.0 - destination[3],
            Blend::BlendFactor => constant[channel],
            Blend::InverseBlendFactor => 1.0 - constant[channel],
            Blend::SourceAlphaSaturation if channel == 3 => 1.0,
            Blend::SourceAlphaSaturation => source[3].min(1.0 - destination[3]),
        };
        let equation = if channel == 3 {
            state.alpha
        } else {
            state.color
        };
        let (weighted_s, weighted_d) = (
            s * weight(equation.source),
            d * weight(equation.destination),
        );
        let result = match equation.function {
            BlendFunction::Add => weighted_s + weighted_d,
            BlendFunction::Subtract => weighted_s - weighted_d,
            BlendFunction::ReverseSubtract => weighted_d - weighted_s,
            BlendFunction::Max => s.max(d),
            BlendFunction::Min => s.min(d),
        };
        (255.0 * result.clamp(0.0, 1.0) + 0.5) as u8
    })
}
