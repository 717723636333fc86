//! What a picture must look like, and how it falls short.

use std::fmt;
use std::path::Path;

use anyhow::{Result, ensure};
use cna_core::{Color, ImageAlpha, Pixmap, Rectangle};

/// What one pixel may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Allowed {
    /// What XNA gives.
    pub(crate) exact: [u8; 4],
    /// With `high`, the range that the renderer's exemptions open.
    pub(crate) low: [u8; 4],
    pub(crate) high: [u8; 4],
    /// How far a channel may lie outside that range.
    pub(crate) tolerance: u8,
}

impl Allowed {
    pub(crate) fn exactly(exact: [u8; 4]) -> Self {
        Self {
            exact,
            low: exact,
            high: exact,
            tolerance: 0,
        }
    }

    pub(crate) fn include(&mut self, color: [u8; 4]) {
        for (channel, value) in color.into_iter().enumerate() {
            self.low[channel] = self.low[channel].min(value);
            self.high[channel] = self.high[channel].max(value);
        }
    }

    pub(crate) fn exempt(&mut self) {
        (self.low, self.high) = ([0; 4], [255; 4]);
    }

    /// By how much the worst channel misses, after the tolerance.
    fn excess(&self, actual: Color) -> u8 {
        let misses = actual.to_array().into_iter().enumerate();
        let misses =
            misses.map(|(c, value)| value.abs_diff(value.clamp(self.low[c], self.high[c])));
        misses.max().unwrap_or(0).saturating_sub(self.tolerance)
    }
}

/// The range of colours that each pixel of a picture may have.
#[derive(Clone, Debug)]
pub struct Expectation {
    width: u32,
    height: u32,
    pixels: Vec<Allowed>,
    outliers: usize,
}

impl Expectation {
    /// A picture from a formula for the pixel at (x, y), to be met within `tolerance` per channel.
    pub fn from_fn(
        (width, height): (u32, u32),
        tolerance: u8,
        color: impl Fn(u32, u32) -> Color,
    ) -> Self {
        let pixels = (0..width * height).map(|index| Allowed {
            tolerance,
            ..Allowed::exactly(color(index % width, index / width).to_array())
        });
        Self::new(width, height, pixels.collect())
    }

    pub(crate) fn new(width: u32, height: u32, pixels: Vec<Allowed>) -> Self {
        Self {
            width,
            height,
            pixels,
            outliers: 0,
        }
    }

    /// A given picture, to be met within `tolerance` per channel.
    pub fn from_pixmap(picture: &Pixmap, tolerance: u8) -> Self {
        let width = picture.width();
        Self::from_fn((width, picture.height()), tolerance, |x, y| {
            picture.pixels()[(y * width + x) as usize]
        })
    }

    /// Leaves out the pixels for which `is_exempt(x, y)` holds.
    #[must_use]
    pub fn exempt(mut self, is_exempt: impl Fn(u32, u32) -> bool) -> Self {
        for (index, pixel) in (0..).zip(&mut self.pixels) {
            if is_exempt(index % self.width, index / self.width) {
                pixel.exempt();
            }
        }
        self
    }

    /// Leaves out a rectangle.
    #[must_use]
    pub fn ignore(self, area: Rectangle) -> Self {
        self.exempt(|x, y| area.contains((x as f32, y as f32)))
    }

    /// Opens round each pixel the range that `model`, a picture of the same size, has there.
    #[must_use]
    pub fn with_exemptions_of(mut self, model: &Self) -> Self {
        for (pixel, open) in self.pixels.iter_mut().zip(&model.pixels) {
            for c in 0..4 {
                if open.low[c] < open.high[c] {
                    let (below, above) =
                        (open.exact[c] - open.low[c], open.high[c] - open.exact[c]);
                    // A reference may itself have fallen on the other side of a tie.
                    pixel.low[c] = pixel.low[c].saturating_sub(below).min(open.low[c]);
                    pixel.high[c] = pixel.high[c].saturating_add(above).max(open.high[c]);
                }
            }
        }
        self
    }

    /// Lets this many pixels be anything.
    #[must_use]
    pub fn with_outliers(self, outliers: usize) -> Self {
        Self { outliers, ..self }
    }

    /// The width and height.
    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// The share of pixels that it holds to a range of at most 32 in red, green and blue.
    pub fn tight_share(&self) -> f64 {
        let is_tight = |pixel: &&Allowed| (0..3).all(|c| pixel.high[c] - pixel.low[c] <= 32);
        self.pixels.iter().filter(is_tight).count() as f64 / self.pixels.len() as f64
    }

    /// The exact picture, without its allowances.
    pub fn to_pixmap(&self) -> Result<Pixmap> {
        let colors = self.pixels.iter().map(|pixel| pixel.exact.into()).collect();
        Ok(Pixmap::from_colors(self.width, self.height, colors)?)
    }

    /// Compares a picture with it. If only pixels differ, the error is a [`Mismatch`].
    pub fn check(&self, actual: &Pixmap) -> Result<()> {
        let (size, expected_size) = ((actual.width(), actual.height()), self.size());
        ensure!(
            size == expected_size,
            "the picture measures {size:?}, not {expected_size:?}"
        );
        let pairs = self.pixels.iter().zip(actual.pixels());
        let excess: Vec<u8> = pairs.map(|(pixel, color)| pixel.excess(*color)).collect();
        if excess.iter().filter(|&&excess| excess > 0).count() <= self.outliers {
            return Ok(());
        }
        Err(Mismatch {
            expected: self.clone(),
            actual: actual.clone(),
            excess,
        })?
    }

    pub(crate) fn without_alpha(mut self) -> Self {
        for pixel in &mut self.pixels {
            (pixel.exact[3], pixel.low[3], pixel.high[3]) = (255, 0, 255);
        }
        self
    }

    /// The picture on a denser screen: in blocks, or if it is drawn anew there, with each pixel free
    /// to mix with the three neighbours nearest it.
    pub(crate) fn enlarged(&self, scale: u32, is_redrawn: bool) -> Self {
        let (width, height) = (self.width * scale, self.height * scale);
        let at = |x: u32, y: u32| self.pixels[(y * self.width + x) as usize];
        let nearest_two = |position: u32, size: u32| {
            let before = (position + scale / 2) / scale;
            [before.saturating_sub(1), before.min(size - 1)]
        };
        let pixels = (0..width * height).map(|index| {
            let (x, y) = (index % width, index / width);
            let mut pixel = at(x / scale, y / scale);
            if !is_redrawn {
                return pixel;
            }
            for row in nearest_two(y, self.height) {
                for neighbour in nearest_two(x, self.width).map(|column| at(column, row)) {
                    pixel.include(neighbour.low);
                    pixel.include(neighbour.high);
                    pixel.tolerance = pixel.tolerance.max(neighbour.tolerance);
                }
            }
            pixel
        });
        Self {
            width,
            height,
            pixels: pixels.collect(),
            outliers: self.outliers * (scale * scale) as usize,
        }
    }
}

/// A picture that does not meet its expectation.
#[derive(Debug)]
pub struct Mismatch {
    expected: Expectation,
    actual: Pixmap,
    excess: Vec<u8>,
}

impl Mismatch {
    /// Whether at most `pixels` are wrong, none by more than `levels` past its bound.
    pub(crate) fn is_within(&self, pixels: usize, levels: u8) -> bool {
        let mut wrong = self.excess.iter().filter(|&&excess| excess > 0);
        wrong.clone().count() <= pixels && wrong.all(|&excess| excess <= levels)
    }

    /// Writes `expected.png`, `actual.png` and `diff.png` into a folder. In the last, wrong pixels
    /// are red and those with an exemption blue.
    pub fn save(&self, folder: &Path) -> Result<()> {
        let mut diff = self.actual.clone();
        let verdicts = self.expected.pixels.iter().zip(&self.excess);
        for (color, (allowed, &excess)) in diff.pixels_mut().iter_mut().zip(verdicts) {
            let grey = allowed.exact[1] / 4;
            *color = match excess {
                0 if allowed.low[..3] == allowed.high[..3] => Color::rgb(grey, grey, grey),
                0 => Color::rgb(grey, grey, 128),
                _ => Color::rgb(excess.saturating_add(160), 0, 0),
            };
        }
        std::fs::create_dir_all(folder)?;
        for (name, picture) in [
            ("expected.png", &self.expected.to_pixmap()?),
            ("actual.png", &self.actual),
            ("diff.png", &diff),
        ] {
            picture.save_png_with(folder.join(name), ImageAlpha::Raw)?;
        }
        Ok(())
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wrong = self.excess.iter().filter(|&&excess| excess > 0).count();
        let by_excess = (0..self.excess.len()).rev().max_by_key(|&i| self.excess[i]);
        let worst = by_excess.unwrap_or(0);
        let (width, allowed) = (self.expected.width as usize, self.expected.pixels[worst]);
        write!(
            f,
            "{wrong} wrong pixels ({} allowed); the worst, at ({}, {}), is {:?}, not {:?} ± {}",
            self.expected.outliers,
            worst % width,
            worst / width,
            self.actual.pixels()[worst].to_array(),
            allowed.exact,
            allowed.tolerance,
        )?;
        if allowed.low[..3] != allowed.high[..3] {
            write!(
                f,
                " (with exemptions {:?} to {:?})",
                allowed.low, allowed.high
            )?;
        }
        Ok(())
    }
}

impl std::error::Error for Mismatch {}
