use crate::render::Filter;

/// XNA's nine filters. There are no mip chains, so only their min and mag parts matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureFilter {
    /// Always bilinear.
    Linear,
    /// Always the nearest texel.
    Point,
    /// Always bilinear.
    Anisotropic,
    /// Always bilinear.
    LinearMipPoint,
    /// Always the nearest texel.
    PointMipLinear,
    /// Bilinear when shrinking, else the nearest texel.
    MinLinearMagPointMipLinear,
    /// Bilinear when shrinking, else the nearest texel.
    MinLinearMagPointMipPoint,
    /// The nearest texel when shrinking, else bilinear.
    MinPointMagLinearMipLinear,
    /// The nearest texel when shrinking, else bilinear.
    MinPointMagLinearMipPoint,
}

impl TextureFilter {
    /// Every filter, in XNA's order.
    pub const ALL: [Self; 9] = [
        Self::Linear,
        Self::Point,
        Self::Anisotropic,
        Self::LinearMipPoint,
        Self::PointMipLinear,
        Self::MinLinearMagPointMipLinear,
        Self::MinLinearMagPointMipPoint,
        Self::MinPointMagLinearMipLinear,
        Self::MinPointMagLinearMipPoint,
    ];

    /// The filters for shrinking and for enlarging.
    #[inline]
    pub const fn min_mag(self) -> (Filter, Filter) {
        match self {
            Self::Linear | Self::Anisotropic | Self::LinearMipPoint => {
                (Filter::Linear, Filter::Linear)
            }
            Self::Point | Self::PointMipLinear => (Filter::Point, Filter::Point),
            Self::MinLinearMagPointMipLinear | Self::MinLinearMagPointMipPoint => {
                (Filter::Linear, Filter::Point)
            }
            Self::MinPointMagLinearMipLinear | Self::MinPointMagLinearMipPoint => {
                (Filter::Point, Filter::Linear)
            }
        }
    }
}

/// What lies beyond the edge of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureAddressMode {
    /// The texture repeats.
    Wrap,
    /// The edge texel repeats.
    Clamp,
    /// The texture repeats, mirrored every other time.
    Mirror,
}

impl TextureAddressMode {
    /// The texel that `index` stands for on an axis of `size` texels, which must not be zero.
    #[inline]
    pub fn resolve(self, index: i64, size: u32) -> u32 {
        let size = i64::from(size);
        let texel = match self {
            Self::Wrap => index.rem_euclid(size),
            Self::Clamp => index.clamp(0, size - 1),
            Self::Mirror => {
                let phase = index.rem_euclid(2 * size);
                phase.min(2 * size - 1 - phase)
            }
        };
        texel as u32
    }
}

/// How a texture is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SamplerState {
    /// The filter.
    pub filter: TextureFilter,
    /// What lies left and right of the texture.
    pub address_u: TextureAddressMode,
    /// What lies above and below the texture.
    pub address_v: TextureAddressMode,
    /// Keeps bilinear filtering inside the source rectangle, so that atlas neighbours do not bleed
    /// in. XNA has no such switch. Point sampling always stays inside.
    pub stay_inside_source: bool,
}

impl SamplerState {
    /// Bilinear, repeating the edge texel. The default.
    pub const LINEAR_CLAMP: Self = Self::new(TextureFilter::Linear, TextureAddressMode::Clamp);
    /// Bilinear, repeating the texture.
    pub const LINEAR_WRAP: Self = Self::new(TextureFilter::Linear, TextureAddressMode::Wrap);
    /// Nearest texel, repeating the edge texel.
    pub const POINT_CLAMP: Self = Self::new(TextureFilter::Point, TextureAddressMode::Clamp);
    /// Nearest texel, repeating the texture.
    pub const POINT_WRAP: Self = Self::new(TextureFilter::Point, TextureAddressMode::Wrap);
    /// Draws as [`LINEAR_CLAMP`](Self::LINEAR_CLAMP).
    pub const ANISOTROPIC_CLAMP: Self =
        Self::new(TextureFilter::Anisotropic, TextureAddressMode::Clamp);
    /// Draws as [`LINEAR_WRAP`](Self::LINEAR_WRAP).
    pub const ANISOTROPIC_WRAP: Self =
        Self::new(TextureFilter::Anisotropic, TextureAddressMode::Wrap);

    /// A sampler with one address mode for both axes.
    pub const fn new(filter: TextureFilter, address: TextureAddressMode) -> Self {
        Self {
            filter,
            address_u: address,
            address_v: address,
            stay_inside_source: false,
        }
    }

    /// Sets the address mode of each axis.
    #[must_use]
    pub const fn with_address(
        self,
        address_u: TextureAddressMode,
        address_v: TextureAddressMode,
    ) -> Self {
        Self {
            address_u,
            address_v,
            ..self
        }
    }

    /// Turns on [`stay_inside_source`](Self::stay_inside_source).
    #[must_use]
    pub const fn inside_source(self) -> Self {
        Self {
            stay_inside_source: true,
            ..self
        }
    }
}

impl Default for SamplerState {
    fn default() -> Self {
        Self::LINEAR_CLAMP
    }
}
