use std::ops::Mul;

use glam::{Affine2, DAffine2};

use crate::{Vector2, vec2};

/// The 2D part of XNA's matrix: `x' = x m11 + y m21 + m41`, `y' = x m12 + y m22 + m42`.
///
/// As in XNA, `a * b` applies `a` first.
///
/// ```
/// # use cna_core::{Matrix, vec2};
/// let camera = Matrix::translation((-10.0, 0.0)) * Matrix::scale(2.0);
/// assert_eq!(camera.transform_point((15.0, 1.0)), vec2(10.0, 2.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Matrix {
    /// How much x adds to x'.
    pub m11: f32,
    /// How much x adds to y'.
    pub m12: f32,
    /// How much y adds to x'.
    pub m21: f32,
    /// How much y adds to y'.
    pub m22: f32,
    /// The translation in x.
    pub m41: f32,
    /// The translation in y.
    pub m42: f32,
}

impl Matrix {
    /// The matrix that changes nothing.
    pub const IDENTITY: Self = Self::new(1.0, 0.0, 0.0, 1.0, 0.0, 0.0);

    /// A matrix from its six terms.
    #[inline]
    pub const fn new(m11: f32, m12: f32, m21: f32, m22: f32, m41: f32, m42: f32) -> Self {
        Self {
            m11,
            m12,
            m21,
            m22,
            m41,
            m42,
        }
    }

    /// The matrix that takes the unit square to the parallelogram with these sides and corner.
    #[inline]
    pub const fn from_axes(x_axis: Vector2, y_axis: Vector2, origin: Vector2) -> Self {
        Self::new(x_axis.x, x_axis.y, y_axis.x, y_axis.y, origin.x, origin.y)
    }

    /// A move.
    #[inline]
    pub fn translation(offset: impl Into<Vector2>) -> Self {
        Self::from_axes(Vector2::X, Vector2::Y, offset.into())
    }

    /// The same scale on both axes.
    #[inline]
    pub const fn scale(factor: f32) -> Self {
        Self::scale_xy(factor, factor)
    }

    /// A scale for each axis; a negative one mirrors.
    #[inline]
    pub const fn scale_xy(x: f32, y: f32) -> Self {
        Self::new(x, 0.0, 0.0, y, 0.0, 0.0)
    }

    /// A turn about (0, 0), clockwise on screen.
    #[inline]
    pub fn rotation(radians: f32) -> Self {
        // The platform's sine differs in its last bit between systems; this one does not.
        let (sin, cos) = libm::sincosf(radians);
        Self::new(cos, sin, -sin, cos, 0.0, 0.0)
    }

    /// Where one step in x leads.
    #[inline]
    pub const fn x_axis(self) -> Vector2 {
        vec2(self.m11, self.m12)
    }

    /// Where one step in y leads.
    #[inline]
    pub const fn y_axis(self) -> Vector2 {
        vec2(self.m21, self.m22)
    }

    /// Where (0, 0) lands.
    #[inline]
    pub const fn origin(self) -> Vector2 {
        vec2(self.m41, self.m42)
    }

    /// Where a point lands.
    #[inline]
    pub fn transform_point(self, point: impl Into<Vector2>) -> Vector2 {
        self.transform_vector(point) + self.origin()
    }

    /// Where a direction points afterwards; the translation plays no part.
    #[inline]
    pub fn transform_vector(self, vector: impl Into<Vector2>) -> Vector2 {
        let vector = vector.into();
        self.x_axis() * vector.x + self.y_axis() * vector.y
    }

    /// The factor by which areas grow; negative if the matrix mirrors.
    #[inline]
    pub fn determinant(self) -> f32 {
        self.m11 * self.m22 - self.m12 * self.m21
    }

    /// The matrix that undoes this one, unless it flattens the plane.
    pub fn inverse(self) -> Option<Self> {
        let wide = DAffine2::from(self);
        if wide.matrix2.determinant() == 0.0 {
            return None;
        }
        Some(Self::from(wide.inverse().as_affine2())).filter(|inverse| inverse.is_finite())
    }

    /// Whether it only scales, mirrors and moves.
    #[inline]
    pub fn is_axis_aligned(self) -> bool {
        self.m12 == 0.0 && self.m21 == 0.0
    }

    /// Whether no term is infinite or NaN.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.to_array()
            .iter()
            .fold(true, |finite, term| finite & term.is_finite())
    }

    /// `[m11, m12, m21, m22, m41, m42]`.
    #[inline]
    pub const fn to_array(self) -> [f32; 6] {
        [self.m11, self.m12, self.m21, self.m22, self.m41, self.m42]
    }
}

impl Default for Matrix {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Matrix {
    type Output = Self;

    #[inline]
    fn mul(self, then: Self) -> Self {
        Self::from_axes(
            then.transform_vector(self.x_axis()),
            then.transform_vector(self.y_axis()),
            then.transform_point(self.origin()),
        )
    }
}

impl From<[f32; 6]> for Matrix {
    #[inline]
    fn from([m11, m12, m21, m22, m41, m42]: [f32; 6]) -> Self {
        Self {
            m11,
            m12,
            m21,
            m22,
            m41,
            m42,
        }
    }
}

impl From<Affine2> for Matrix {
    #[inline]
    fn from(affine: Affine2) -> Self {
        affine.to_cols_array().into()
    }
}

impl From<Matrix> for DAffine2 {
    #[inline]
    fn from(matrix: Matrix) -> Self {
        Self::from_cols_array(&matrix.to_array().map(f64::from))
    }
}
