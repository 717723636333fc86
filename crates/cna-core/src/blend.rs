use crate::Color;

/// What the source or the destination is multiplied by. `Inverse` means one minus the value.
///
/// In the alpha equation, a colour stands for that colour's alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Blend {
    /// 1.
    One,
    /// 0.
    Zero,
    /// The tinted texel.
    SourceColor,
    /// 1 - the tinted texel.
    InverseSourceColor,
    /// The tinted texel's alpha.
    SourceAlpha,
    /// 1 - the tinted texel's alpha.
    InverseSourceAlpha,
    /// The stored pixel.
    DestinationColor,
    /// 1 - the stored pixel.
    InverseDestinationColor,
    /// The stored pixel's alpha.
    DestinationAlpha,
    /// 1 - the stored pixel's alpha.
    InverseDestinationAlpha,
    /// The blend constant.
    BlendFactor,
    /// 1 - the blend constant.
    InverseBlendFactor,
    /// min(source alpha, 1 - destination alpha) for colour, and 1 for alpha.
    SourceAlphaSaturation,
}

impl Blend {
    /// Every factor, in XNA's order.
    pub const ALL: [Self; 13] = [
        Self::One,
        Self::Zero,
        Self::SourceColor,
        Self::InverseSourceColor,
        Self::SourceAlpha,
        Self::InverseSourceAlpha,
        Self::DestinationColor,
        Self::InverseDestinationColor,
        Self::DestinationAlpha,
        Self::InverseDestinationAlpha,
        Self::BlendFactor,
        Self::InverseBlendFactor,
        Self::SourceAlphaSaturation,
    ];
}

/// How the weighted source and destination are combined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlendFunction {
    /// Source + destination.
    Add,
    /// Source - destination.
    Subtract,
    /// Destination - source.
    ReverseSubtract,
    /// The larger of the two, ignoring the factors.
    Max,
    /// The smaller of the two, ignoring the factors.
    Min,
}

impl BlendFunction {
    /// Every function.
    pub const ALL: [Self; 5] = [
        Self::Add,
        Self::Subtract,
        Self::ReverseSubtract,
        Self::Max,
        Self::Min,
    ];
}

/// `function(source x its factor, destination x its factor)`, clamped to 0..=1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlendEquation {
    /// The factor of the tinted texel.
    pub source: Blend,
    /// The factor of the stored pixel.
    pub destination: Blend,
    /// How the two products are combined.
    pub function: BlendFunction,
}

impl BlendEquation {
    /// An equation from its three parts.
    pub const fn new(source: Blend, destination: Blend, function: BlendFunction) -> Self {
        Self {
            source,
            destination,
            function,
        }
    }

    /// The sum of the two products.
    pub const fn add(source: Blend, destination: Blend) -> Self {
        Self::new(source, destination, BlendFunction::Add)
    }
}

bitflags::bitflags! {
    /// The channels that a draw may change.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct ColorWriteChannels: u8 {
        /// Red.
        const RED = 1;
        /// Green.
        const GREEN = 2;
        /// Blue.
        const BLUE = 4;
        /// Alpha.
        const ALPHA = 8;
        /// All four.
        const ALL = 15;
    }
}

/// How a tinted texel is combined with the pixel under it.
///
/// ```
/// # use cna_core::{Blend, BlendEquation, BlendState};
/// let multiply = BlendState::new(BlendEquation::add(Blend::DestinationColor, Blend::Zero));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlendState {
    /// The equation for red, green and blue.
    pub color: BlendEquation,
    /// The equation for alpha.
    pub alpha: BlendEquation,
    /// The constant that [`Blend::BlendFactor`] stands for.
    pub factor: Color,
    /// The channels that are written; the others keep their bytes.
    pub write: ColorWriteChannels,
}

impl BlendState {
    /// Replaces the pixel, alpha included.
    pub const OPAQUE: Self = Self::new(BlendEquation::add(Blend::One, Blend::Zero));
    /// Source over destination, for premultiplied textures and tints. The default.
    pub const ALPHA_BLEND: Self =
        Self::new(BlendEquation::add(Blend::One, Blend::InverseSourceAlpha));
    /// Source over destination, for straight alpha. As in XNA, the source's alpha is squared.
    pub const NON_PREMULTIPLIED: Self = Self::new(BlendEquation::add(
        Blend::SourceAlpha,
        Blend::InverseSourceAlpha,
    ));
    /// Source over destination, for straight alpha, with an alpha that keeps an opaque target opaque.
    pub const STRAIGHT_ALPHA: Self = Self::NON_PREMULTIPLIED.with_alpha(Self::ALPHA_BLEND.alpha);
    /// Adds the source, weighted by its alpha.
    pub const ADDITIVE: Self = Self::new(BlendEquation::add(Blend::SourceAlpha, Blend::One));

    /// One equation for colour and alpha, writing every channel.
    pub const fn new(equation: BlendEquation) -> Self {
        Self {
            color: equation,
            alpha: equation,
            factor: Color::WHITE,
            write: ColorWriteChannels::ALL,
        }
    }

    /// Gives alpha an equation of its own.
    #[must_use]
    pub const fn with_alpha(self, alpha: BlendEquation) -> Self {
        Self { alpha, ..self }
    }

    /// Sets the blend constant.
    #[must_use]
    pub const fn with_factor(self, factor: Color) -> Self {
        Self { factor, ..self }
    }

    /// Limits the channels that are written.
    #[must_use]
    pub const fn with_write(self, write: ColorWriteChannels) -> Self {
        Self { write, ..self }
    }

    /// Whether it has the equations and write mask of `other`, whatever the constants.
    #[inline]
    pub fn is_like(&self, other: &Self) -> bool {
        self.color == other.color && self.alpha == other.alpha && self.write == other.write
    }
}

impl Default for BlendState {
    fn default() -> Self {
        Self::ALPHA_BLEND
    }
}
