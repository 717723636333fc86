use crate::{Color, Matrix, Rectangle, RectangleF, Vector2, vec2};

bitflags::bitflags! {
    /// Mirrors the picture inside a sprite. Neither its footprint nor its origin moves.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct SpriteEffects: u8 {
        /// No flip.
        const NONE = 0;
        /// Left becomes right.
        const FLIP_HORIZONTALLY = 1;
        /// Top becomes bottom.
        const FLIP_VERTICALLY = 2;
    }
}

/// Where and how one sprite or string is drawn. A position or a rectangle converts into it.
///
/// ```
/// # use cna_core::{Color, DrawParams};
/// let spinning = DrawParams::at((100.0, 50.0)).origin((8.0, 8.0)).rotation(0.5).color(Color::GOLD);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct DrawParams {
    pub(crate) position: Vector2,
    pub(crate) destination_size: Option<Vector2>,
    pub(crate) source: Option<Rectangle>,
    pub(crate) color: Color,
    pub(crate) rotation: f32,
    pub(crate) origin: Vector2,
    pub(crate) scale: Vector2,
    pub(crate) effects: SpriteEffects,
    pub(crate) depth: f32,
    pub(crate) transform: Option<Matrix>,
}

impl DrawParams {
    /// Draws with the origin at `position`.
    #[inline]
    pub fn at(position: impl Into<Vector2>) -> Self {
        Self {
            position: position.into(),
            destination_size: None,
            source: None,
            color: Color::WHITE,
            rotation: 0.0,
            origin: Vector2::ZERO,
            scale: Vector2::ONE,
            effects: SpriteEffects::NONE,
            depth: 0.0,
            transform: None,
        }
    }

    /// Draws at the size of `destination`, with the origin at its corner. The scale is unused.
    #[inline]
    pub fn to(destination: impl Into<RectangleF>) -> Self {
        let destination = destination.into();
        Self {
            destination_size: Some(destination.size()),
            ..Self::at(destination.position())
        }
    }

    /// Shows only these texels. The rectangle may leave the texture, where the sampler's address
    /// modes apply. A negative size runs backwards. Text has no use for it.
    #[inline]
    pub fn source(self, source: impl Into<Rectangle>) -> Self {
        Self {
            source: Some(source.into()),
            ..self
        }
    }

    /// Multiplies each texel by a tint.
    #[inline]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Turns clockwise about the origin.
    #[inline]
    pub fn rotation(self, radians: f32) -> Self {
        Self {
            rotation: radians,
            ..self
        }
    }

    /// The point that lands on the position, in texels from the source's corner.
    #[inline]
    pub fn origin(self, origin: impl Into<Vector2>) -> Self {
        Self {
            origin: origin.into(),
            ..self
        }
    }

    /// Scales both axes about the origin.
    #[inline]
    pub fn scale(self, factor: f32) -> Self {
        self.scale_xy(Vector2::splat(factor))
    }

    /// Scales each axis about the origin; a negative factor mirrors.
    #[inline]
    pub fn scale_xy(self, factors: impl Into<Vector2>) -> Self {
        Self {
            scale: factors.into(),
            ..self
        }
    }

    /// Flips the picture in place.
    #[inline]
    pub fn effects(self, effects: SpriteEffects) -> Self {
        Self { effects, ..self }
    }

    /// The key for the two depth sort modes: any finite value.
    #[inline]
    pub fn depth(self, depth: f32) -> Self {
        Self { depth, ..self }
    }

    /// A matrix for this sprite alone, applied after its position and before the batch's matrix.
    #[inline]
    pub fn transform(self, transform: impl Into<Matrix>) -> Self {
        Self {
            transform: Some(transform.into()),
            ..self
        }
    }

    /// Takes the unit square to batch space, for content of the given unscaled size.
    #[inline]
    pub(crate) fn place(&self, content: Vector2) -> Matrix {
        let (size, scale) = match self.destination_size {
            Some(size) => (size, size / content),
            None => (content * self.scale, self.scale),
        };
        self.orient(size, scale)
    }

    /// Takes the content's own pixels to batch space. Only flips and a destination need its size.
    #[inline]
    pub(crate) fn place_pixels(&self, content: Vector2) -> Matrix {
        let scale = self
            .destination_size
            .map_or(self.scale, |size| size / content);
        flip(self.orient(scale, scale), self.effects, content)
    }

    #[inline]
    fn orient(&self, size: Vector2, scale: Vector2) -> Matrix {
        let corner = -self.origin * scale;
        let mut placed = Matrix::new(size.x, 0.0, 0.0, size.y, corner.x, corner.y);
        if self.rotation != 0.0 {
            placed = placed * Matrix::rotation(self.rotation);
        }
        placed.m41 += self.position.x;
        placed.m42 += self.position.y;
        self.transform
            .map_or(placed, |transform| placed * transform)
    }
}

/// Mirrors the input of `matrix` inside a box of `size`.
#[inline]
pub(crate) fn flip(matrix: Matrix, effects: SpriteEffects, size: Vector2) -> Matrix {
    let (mut x_axis, mut y_axis, mut origin) = (matrix.x_axis(), matrix.y_axis(), matrix.origin());
    if effects.contains(SpriteEffects::FLIP_HORIZONTALLY) {
        origin += x_axis * size.x;
        x_axis = -x_axis;
    }
    if effects.contains(SpriteEffects::FLIP_VERTICALLY) {
        origin += y_axis * size.y;
        y_axis = -y_axis;
    }
    Matrix::from_axes(x_axis, y_axis, origin)
}

impl Default for DrawParams {
    fn default() -> Self {
        Self::at(Vector2::ZERO)
    }
}

impl From<Vector2> for DrawParams {
    #[inline]
    fn from(position: Vector2) -> Self {
        Self::at(position)
    }
}

impl From<(f32, f32)> for DrawParams {
    #[inline]
    fn from((x, y): (f32, f32)) -> Self {
        Self::at(vec2(x, y))
    }
}

impl From<Rectangle> for DrawParams {
    #[inline]
    fn from(destination: Rectangle) -> Self {
        Self::to(destination)
    }
}

impl From<RectangleF> for DrawParams {
    #[inline]
    fn from(destination: RectangleF) -> Self {
        Self::to(destination)
    }
}
