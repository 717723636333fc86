//! The weights of a blur.

/// How closely a blur follows the exact Gaussian.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum BlurQuality {
    /// Fewer taps. No channel is more than 10 off, whatever the picture.
    Low,
    /// No channel is more than 3 off, whatever the picture.
    #[default]
    High,
}

impl BlurQuality {
    /// How many sigmas from a pixel its colour can spread.
    pub const fn reach(self) -> f32 {
        match self {
            Self::Low => 2.5,
            Self::High => 3.0,
        }
    }

    /// How many sigmas apart the rows that are blurred across may be, before aliasing shows.
    const fn row_spacing(self) -> f32 {
        match self {
            Self::Low => 1.1,
            Self::High => 0.9,
        }
    }
}

/// A Gaussian, cut off after `radius` pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gaussian {
    sigma: f64,
    pub(super) radius: isize,
}

impl Gaussian {
    pub(super) fn new(sigma: f32, quality: BlurQuality) -> Self {
        Self {
            sigma: sigma.into(),
            // The last tap stands for half a pixel more.
            radius: (sigma * quality.reach() - 0.5).ceil() as isize,
        }
    }

    /// Splits a blur down the columns into one before every `step`th row is kept, and one that
    /// spreads those rows out again. Two Gaussians in a row are a Gaussian, and each needs about
    /// five taps a pixel whatever its size. Returns `(before, step, after)`.
    pub(super) fn split(sigma: f32, quality: BlurQuality) -> (Self, isize, Self) {
        let step = (sigma * quality.row_spacing()) as isize;
        if step < 2 {
            return (Self::new(0.0, quality), 1, Self::new(sigma, quality));
        }
        let half = Self::new(sigma * std::f32::consts::FRAC_1_SQRT_2, quality);
        (half, step, half)
    }

    /// Replaces `weights` with those at the given distances, scaled to a sum of 1.
    pub(super) fn weigh(self, distances: impl Iterator<Item = isize>, weights: &mut Vec<f32>) {
        weights.clear();
        weights.extend(distances.map(|distance| match distance {
            0 => 1.0,
            _ if distance.abs() > self.radius => 0.0,
            // The platform's `exp` differs in its last bit between systems; this one does not.
            _ => libm::exp(-0.5 * (distance as f64 / self.sigma) * (distance as f64 / self.sigma))
                as f32,
        }));
        let sum: f64 = weights.iter().copied().map(f64::from).sum();
        for weight in weights {
            *weight = (f64::from(*weight) / sum) as f32;
        }
    }

    /// The weights from `-radius` to `radius`.
    pub(super) fn weights(self) -> Vec<f32> {
        let mut weights = Vec::new();
        self.weigh(-self.radius..=self.radius, &mut weights);
        weights
    }

    /// A weight for each pair of taps from the outside in, ending with the centre paired with itself.
    /// Every tap further than `width` reads the same padding, so the first pair stands for them all.
    pub(super) fn paired_weights(self, width: usize) -> Vec<f32> {
        let mut weights = self.weights().split_off(self.radius as usize);
        if weights.len() > width + 1 {
            let tail: f64 = weights.drain(width..).map(f64::from).sum();
            weights.push(tail as f32);
        }
        weights[0] /= 2.0;
        weights.reverse();
        weights
    }
}
