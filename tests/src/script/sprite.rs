//! The arguments of `begin` and `draw`, open for the oracle to read.

use cna_core::{
    BatchOptions, BlendState, Color, DrawParams, Matrix, Rectangle, SamplerState, SpriteEffects,
    SpriteSortMode,
};

/// [`BatchOptions`] as plain data.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Options {
    /// The sort mode.
    pub sort: SpriteSortMode,
    /// The blend.
    pub blend: BlendState,
    /// The sampler.
    pub sampler: SamplerState,
    /// The batch matrix.
    pub transform: Matrix,
}

impl Options {
    /// XNA's defaults.
    pub const LINEAR: Self = Self {
        sort: SpriteSortMode::Deferred,
        blend: BlendState::ALPHA_BLEND,
        sampler: SamplerState::LINEAR_CLAMP,
        transform: Matrix::IDENTITY,
    };
    /// The defaults, with PointClamp.
    pub const POINT: Self = Self::LINEAR.sampler(SamplerState::POINT_CLAMP);
    /// Opaque and PointClamp, which copy texels as they are.
    pub const COPY: Self = Self::POINT.blend(BlendState::OPAQUE);

    /// Sets the sort mode.
    pub const fn sort(self, sort: SpriteSortMode) -> Self {
        Self { sort, ..self }
    }

    /// Sets the blend.
    pub const fn blend(self, blend: BlendState) -> Self {
        Self { blend, ..self }
    }

    /// Sets the sampler.
    pub const fn sampler(self, sampler: SamplerState) -> Self {
        Self { sampler, ..self }
    }

    /// Sets the batch matrix.
    pub const fn transform(self, transform: Matrix) -> Self {
        Self { transform, ..self }
    }
}

impl From<Options> for BatchOptions {
    fn from(options: Options) -> Self {
        Self::new()
            .sort(options.sort)
            .blend(options.blend)
            .sampler(options.sampler)
            .transform(options.transform)
    }
}

/// [`DrawParams`] as plain data; the methods are named as there.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Sprite {
    pub(crate) position: [f32; 2],
    pub(crate) destination_size: Option<[f32; 2]>,
    pub(crate) source: Option<Rectangle>,
    pub(crate) color: Color,
    pub(crate) rotation: f32,
    pub(crate) origin: [f32; 2],
    pub(crate) scale: [f32; 2],
    pub(crate) effects: SpriteEffects,
    pub(crate) depth: f32,
    pub(crate) transform: Option<Matrix>,
}

impl Sprite {
    /// At a position.
    pub fn at(x: f32, y: f32) -> Self {
        Self {
            position: [x, y],
            destination_size: None,
            source: None,
            color: Color::WHITE,
            rotation: 0.0,
            origin: [0.0; 2],
            scale: [1.0; 2],
            effects: SpriteEffects::NONE,
            depth: 0.0,
            transform: None,
        }
    }

    /// Into a rectangle.
    pub fn to(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self::at(x, y).size(width, height)
    }

    /// Makes the position the corner of a destination rectangle.
    pub fn size(mut self, width: f32, height: f32) -> Self {
        self.destination_size = Some([width, height]);
        self
    }

    /// Moves it.
    pub fn moved(mut self, x: f32, y: f32) -> Self {
        self.position = [self.position[0] + x, self.position[1] + y];
        self
    }

    /// Sets the source rectangle.
    pub fn source(mut self, source: impl Into<Rectangle>) -> Self {
        self.source = Some(source.into());
        self
    }

    /// Sets the tint.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets the rotation.
    pub fn rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// Sets the origin.
    pub fn origin(mut self, x: f32, y: f32) -> Self {
        self.origin = [x, y];
        self
    }

    /// Scales both axes.
    pub fn scale(self, factor: f32) -> Self {
        self.scale_xy(factor, factor)
    }

    /// Scales each axis.
    pub fn scale_xy(mut self, x: f32, y: f32) -> Self {
        self.scale = [x, y];
        self
    }

    /// Sets the flips.
    pub fn effects(self, effects: SpriteEffects) -> Self {
        Self { effects, ..self }
    }

    /// Sets the depth.
    pub fn depth(self, depth: f32) -> Self {
        Self { depth, ..self }
    }

    /// Sets the sprite's own matrix.
    pub fn transform(mut self, transform: Matrix) -> Self {
        self.transform = Some(transform);
        self
    }
}

impl From<Sprite> for DrawParams {
    fn from(sprite: Sprite) -> Self {
        let [x, y] = sprite.position;
        let mut params = match sprite.destination_size {
            Some([width, height]) => Self::to([x, y, width, height]),
            None => Self::at((x, y)),
        };
        if let Some(source) = sprite.source {
            params = params.source(source);
        }
        if let Some(transform) = sprite.transform {
            params = params.transform(transform);
        }
        params
            .color(sprite.color)
            .rotation(sprite.rotation)
            .origin(sprite.origin)
            .scale_xy(sprite.scale)
            .effects(sprite.effects)
            .depth(sprite.depth)
    }
}
