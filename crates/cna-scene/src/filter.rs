use std::any::Any;

use cna_core::{Color, Matrix, Texture2D};
use cna_raster::{SimdLevel, filter};

use crate::error::{check_finite, check_length};
use crate::{BlurQuality, FilterImage, SceneResult};

/// Changes the picture of a node, after its children are drawn and before its mask.
///
/// A node owns its filters, and [`Node::set_filter`](crate::Node::set_filter) changes one, so caches
/// know. A filter that also reads shared state needs
/// [`invalidate_cache`](crate::Node::invalidate_cache) when that changes.
pub trait Filter: Any {
    /// Changes the pixels.
    fn apply(&self, image: &mut FilterImage<'_>) -> SceneResult;

    /// How far from a pixel it reads, in world units. The image holds that much beyond what shows.
    fn reach(&self) -> f32 {
        0.0
    }

    /// How far it grows the node's bounds, in world units.
    fn spread(&self) -> f32 {
        self.reach()
    }

    /// Refuses parameters that make no sense. It is called before the filter is accepted.
    fn check(&self) -> SceneResult {
        Ok(())
    }

    /// Filters a whole render target or texture in place, with one pixel to a world unit.
    fn apply_to(&self, target: &Texture2D) -> SceneResult {
        FilterImage::edit(target, target.bounds(), Matrix::IDENTITY, |image| {
            self.apply(image)
        })
    }
}

/// A Gaussian blur with a sigma of half the radius. It grows the bounds, so nothing is cut off.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct BlurFilter {
    /// The size in world units: the view scales it, and the node's own scale does not.
    pub radius: f32,
    /// How closely it follows the exact Gaussian.
    pub quality: BlurQuality,
    /// Keeps the bounds, and blurs as if the edge pixels went on. A picture that fills the screen
    /// then stays opaque at its edges.
    pub repeat_edges: bool,
}

impl BlurFilter {
    /// A blur of high quality. A radius of zero changes nothing.
    pub const fn new(radius: f32) -> Self {
        Self {
            radius,
            quality: BlurQuality::High,
            repeat_edges: false,
        }
    }

    /// Sets the [`quality`](Self::quality).
    pub const fn with_quality(self, quality: BlurQuality) -> Self {
        Self { quality, ..self }
    }

    /// Turns on [`repeat_edges`](Self::repeat_edges).
    pub const fn repeating_edges(self) -> Self {
        Self {
            repeat_edges: true,
            ..self
        }
    }

    fn sigma(&self) -> f32 {
        self.radius / 2.0
    }
}

impl Default for BlurFilter {
    fn default() -> Self {
        Self::new(2.0)
    }
}

impl Filter for BlurFilter {
    fn apply(&self, image: &mut FilterImage<'_>) -> SceneResult {
        self.check()?;
        let blur = filter::Blur {
            sigma: (image.scale() * self.sigma()).into(),
            quality: self.quality,
            repeat_edges: self.repeat_edges,
        };
        image.run_kernel(|surface, area| blur.apply(SimdLevel::best(), surface, area))
    }

    fn reach(&self) -> f32 {
        (self.sigma() * self.quality.reach()).min(f32::MAX)
    }

    fn spread(&self) -> f32 {
        if self.repeat_edges { 0.0 } else { self.reach() }
    }

    fn check(&self) -> SceneResult {
        check_length("a blur's radius", self.radius)
    }
}

/// Changes each pixel's colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ColorFilter {
    /// Multiplies by a colour with straight alpha: `Color::new(255, 255, 255, 128)` fades the whole
    /// picture to a half.
    Tint(Color),
    /// A colour matrix, as in SVG. Its rows give red, green, blue and alpha; its columns weigh those
    /// four and 1. It sees straight alpha from 0 to 1, and its results are clamped.
    Matrix([[f32; 5]; 4]),
}

impl ColorFilter {
    /// Scales how colourful the picture is: 0 is grey and 1 changes nothing.
    pub fn saturation(amount: f32) -> Self {
        let [red, green, blue] = [0.2126, 0.7152, 0.0722].map(|luma| luma * (1.0 - amount));
        Self::Matrix([
            [red + amount, green, blue, 0.0, 0.0],
            [red, green + amount, blue, 0.0, 0.0],
            [red, green, blue + amount, 0.0, 0.0],
            [0.0, 0.0, 0.0, 1.0, 0.0],
        ])
    }

    /// Stretches red, green and blue so that `black` becomes 0 and `white` becomes 1. A high `black`
    /// keeps only the highlights, for bloom.
    pub fn levels(black: f32, white: f32) -> Self {
        let gain = 1.0 / (white - black);
        let offset = -black * gain;
        Self::Matrix([
            [gain, 0.0, 0.0, 0.0, offset],
            [0.0, gain, 0.0, 0.0, offset],
            [0.0, 0.0, gain, 0.0, offset],
            [0.0, 0.0, 0.0, 1.0, 0.0],
        ])
    }
}

impl Default for ColorFilter {
    fn default() -> Self {
        Self::Tint(Color::WHITE)
    }
}

impl Filter for ColorFilter {
    fn apply(&self, image: &mut FilterImage<'_>) -> SceneResult {
        self.check()?;
        let level = SimdLevel::best();
        image.run_kernel(|surface, area| match *self {
            Self::Tint(color) => {
                let [red, green, blue, alpha] = color.to_floats();
                let factors = [red * alpha, green * alpha, blue * alpha, alpha];
                filter::multiply(level, surface, area, factors);
            }
            Self::Matrix(rows) => filter::color_matrix(level, surface, area, rows),
        })
    }

    fn check(&self) -> SceneResult {
        match self {
            Self::Tint(_) => Ok(()),
            Self::Matrix(rows) => check_finite("a colour matrix", rows.as_flattened()),
        }
    }
}
