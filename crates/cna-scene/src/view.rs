use cna_core::{Matrix, RectangleF, Vector2};

use crate::{SceneError, SceneResult};

/// The part of the world that is shown, and where.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct View {
    /// The world point in the middle of the viewport.
    pub center: Vector2,
    /// How much of the world fits the viewport. A negative side mirrors.
    pub size: Vector2,
    /// How far the view is turned clockwise, in radians. The world seems to turn the other way.
    pub rotation: f32,
    /// Where it is shown, in fractions of the device's viewport: by default, of the whole target.
    pub viewport: RectangleF,
}

impl View {
    /// An upright view that fills the target.
    pub fn new(center: impl Into<Vector2>, size: impl Into<Vector2>) -> Self {
        Self {
            center: center.into(),
            size: size.into(),
            rotation: 0.0,
            viewport: RectangleF::new(0.0, 0.0, 1.0, 1.0),
        }
    }

    /// An upright view of exactly this part of the world.
    pub fn of(area: impl Into<RectangleF>) -> Self {
        let area = area.into();
        Self::new(area.center(), area.size())
    }

    /// The same view with everything `factor` times as large.
    pub fn zoomed(self, factor: f32) -> Self {
        let size = self.size / factor;
        Self { size, ..self }
    }

    /// Sets the [`rotation`](Self::rotation).
    pub fn with_rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// Sets the [`viewport`](Self::viewport).
    pub fn with_viewport(self, viewport: impl Into<RectangleF>) -> Self {
        let viewport = viewport.into();
        Self { viewport, ..self }
    }

    /// Takes the world to the pixels of a target of the given size. Its inverse takes the mouse to
    /// the world.
    pub fn matrix(&self, target_size: impl Into<Vector2>) -> Matrix {
        let viewport = self.viewport_in(target_size.into());
        let scale = viewport.size() / self.size;
        Matrix::translation(-self.center)
            * Matrix::rotation(-self.rotation)
            * Matrix::scale_xy(scale.x, scale.y)
            * Matrix::translation(viewport.center())
    }

    pub(crate) fn viewport_in(&self, target_size: Vector2) -> RectangleF {
        let corner = self.viewport.position() * target_size;
        let size = self.viewport.size() * target_size;
        RectangleF::new(corner.x, corner.y, size.x, size.y)
    }

    pub(crate) fn check(&self) -> SceneResult {
        if self.size.is_finite() && self.matrix(Vector2::ONE).is_finite() {
            Ok(())
        } else {
            Err(SceneError::InvalidView(*self))
        }
    }
}
