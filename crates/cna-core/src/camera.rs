use crate::{Matrix, RectangleF, Vector2};

/// A view of a 2D world. Pass it to [`BatchOptions::transform`](crate::BatchOptions::transform).
///
/// ```
/// # use cna_core::{Camera2D, vec2};
/// let mut camera = Camera2D::new((800.0, 480.0));
/// camera.position = vec2(1000.0, 0.0);
/// camera.zoom = 2.0;
/// assert_eq!(camera.world_to_screen((1010.0, 0.0)), vec2(420.0, 240.0));
/// assert_eq!(camera.screen_to_world((420.0, 240.0)), vec2(1010.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera2D {
    /// The point of the world in the middle of the viewport.
    pub position: Vector2,
    /// Pixels to a unit of the world.
    pub zoom: f32,
    /// How far the camera is turned clockwise, in radians. The world appears to turn the other way.
    pub rotation: f32,
    /// The viewport's width and height, in pixels.
    pub viewport_size: Vector2,
}

impl Camera2D {
    /// A camera under which world and screen coincide.
    pub fn new(viewport_size: impl Into<Vector2>) -> Self {
        let viewport_size = viewport_size.into();
        Self {
            position: viewport_size * 0.5,
            zoom: 1.0,
            rotation: 0.0,
            viewport_size,
        }
    }

    /// Takes the world to the viewport.
    pub fn matrix(&self) -> Matrix {
        Matrix::translation(-self.position)
            * Matrix::rotation(-self.rotation)
            * Matrix::scale(self.zoom)
            * Matrix::translation(self.viewport_size * 0.5)
    }

    /// Takes the viewport to the world. At a zoom of zero, every point leads to the position.
    pub fn inverse_matrix(&self) -> Matrix {
        let shrink = if self.zoom == 0.0 {
            0.0
        } else {
            self.zoom.recip()
        };
        Matrix::translation(self.viewport_size * -0.5)
            * Matrix::scale(shrink)
            * Matrix::rotation(self.rotation)
            * Matrix::translation(self.position)
    }

    /// Where a point of the world is seen, from the viewport's corner.
    pub fn world_to_screen(&self, point: impl Into<Vector2>) -> Vector2 {
        self.matrix().transform_point(point)
    }

    /// The point of the world under a point of the viewport, such as the pointer.
    pub fn screen_to_world(&self, point: impl Into<Vector2>) -> Vector2 {
        self.inverse_matrix().transform_point(point)
    }

    /// The smallest upright rectangle of the world that holds all that is seen.
    pub fn visible_area(&self) -> RectangleF {
        RectangleF::from_corners(Vector2::ZERO, self.viewport_size)
            .transformed(self.inverse_matrix())
    }
}

impl From<Camera2D> for Matrix {
    fn from(camera: Camera2D) -> Self {
        camera.matrix()
    }
}

impl From<&Camera2D> for Matrix {
    fn from(camera: &Camera2D) -> Self {
        camera.matrix()
    }
}
