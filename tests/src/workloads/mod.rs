//! The nine workloads that every benchmark draws, as plain data.

mod art;
mod layers;

use anyhow::Result;
use cna_core::{
    Color, DrawParams, GraphicsDevice, Matrix, Rectangle, SpriteBatch, SpriteSortMode, Texture2D,
    Vector2,
};

use crate::Options;

/// A kind of frame that games draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Workload {
    /// 32x32 discs with a soft rim, at whole pixels, white, Point.
    Plain,
    /// The same at fractional positions, each with its own tint, Linear.
    Tinted,
    /// As tinted, with a rotation and a scale of 0.5 to 1.5.
    Rotated,
    /// 32x32 soft glows, additive, tinted, at a scale of 0.5 to 1.5, Linear.
    Particles,
    /// Three layers of 16x16 tiles at zoom 2.5 under a fractional camera, Point.
    Tiles,
    /// A screen full of 8x14 glyphs, one tint a line, at whole pixels.
    Text,
    /// A twentieth as many sprites, of 8 to 256 px and every kind, from 16 textures, depth-sorted.
    Sparse,
    /// Thin rotated lines from a 1x1 texture, and rotated 16x4 additive sparks.
    Lines,
    /// Four translucent full-screen layers, scaled, Wrap, Linear.
    Parallax,
}

impl Workload {
    /// Every workload.
    pub const ALL: [Self; 9] = [
        Self::Plain,
        Self::Tinted,
        Self::Rotated,
        Self::Particles,
        Self::Tiles,
        Self::Text,
        Self::Sparse,
        Self::Lines,
        Self::Parallax,
    ];

    /// Its name in tables.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Tinted => "tinted",
            Self::Rotated => "rotated",
            Self::Particles => "particles",
            Self::Tiles => "tiles",
            Self::Text => "text",
            Self::Sparse => "sparse",
            Self::Lines => "lines",
            Self::Parallax => "parallax",
        }
    }
}

/// How large a workload is. The default is 10,000 sprites at 1280x720.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The size of the frame, which tiles, text and parallax fill whatever the count.
    pub size: (u32, u32),
    /// How many sprites the other workloads start from.
    pub sprites: usize,
    /// Decides the textures, places, tints and speeds.
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            size: (1280, 720),
            sprites: 10_000,
            seed: 1,
        }
    }
}

/// One sprite of a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instance {
    /// An index into [`Animation::textures`].
    pub texture: usize,
    /// Its texels: a cell with a gutter round it, or under Wrap any rectangle.
    pub source: Rectangle,
    /// Where its origin is.
    pub position: Vector2,
    /// The origin, in texels.
    pub origin: Vector2,
    /// The scale on each axis.
    pub scale: Vector2,
    /// The rotation in radians.
    pub rotation: f32,
    /// The tint, which is opaque.
    pub color: Color,
    /// The sort key.
    pub depth: f32,
}

impl Instance {
    /// Its arguments for [`SpriteBatch::draw`].
    #[inline]
    pub fn params(&self) -> DrawParams {
        DrawParams::at(self.position)
            .source(self.source)
            .color(self.color)
            .origin(self.origin)
            .scale_xy(self.scale)
            .rotation(self.rotation)
            .depth(self.depth)
    }

    /// Takes texels, counted from the corner of its source, to the space of its layer.
    #[inline]
    pub fn matrix(&self) -> Matrix {
        let mut matrix = Matrix::scale_xy(self.scale.x, self.scale.y);
        if self.rotation != 0.0 {
            matrix = matrix * Matrix::rotation(self.rotation);
        }
        let corner = self.position - matrix.transform_vector(self.origin);
        Matrix::from_axes(matrix.x_axis(), matrix.y_axis(), corner)
    }
}

/// One batch of a frame.
#[derive(Clone, Debug)]
pub struct Layer {
    /// AlphaBlend or Additive; PointClamp, LinearClamp or LinearWrap; Deferred or BackToFront.
    pub options: Options,
    /// The sprites, in call order.
    pub sprites: Vec<Instance>,
    motion: Motion,
}

impl Layer {
    /// The sprites in paint order, for a renderer that does not sort.
    pub fn paint_order(&self) -> Vec<&Instance> {
        let mut sprites: Vec<_> = self.sprites.iter().collect();
        if self.options.sort == SpriteSortMode::BackToFront {
            sprites.sort_by(|a, b| b.depth.total_cmp(&a.depth));
        }
        sprites
    }
}

#[derive(Clone, Debug)]
enum Motion {
    /// One for each sprite.
    Sprites(Vec<Drift>),
    /// The sprites stay, and the matrix pans.
    Camera(Drift),
}

/// A step a frame, inside a box whose far side leads back to its near one.
#[derive(Clone, Copy, Debug)]
struct Drift {
    velocity: Vector2,
    corner: Vector2,
    room: Vector2,
}

impl Drift {
    fn next(&self, position: Vector2) -> Vector2 {
        let moved = position + self.velocity;
        moved - ((moved - self.corner) / self.room).floor() * self.room
    }
}

/// A workload's textures and its current frame.
#[derive(Clone, Debug)]
pub struct Animation {
    /// The size of the frame.
    pub size: (u32, u32),
    /// The opaque colour that each frame starts from.
    pub clear: Color,
    /// Premultiplied textures.
    pub textures: Vec<Texture2D>,
    /// The batches, back to front.
    pub layers: Vec<Layer>,
}

impl Animation {
    /// The first frame of a workload.
    pub fn new(workload: Workload, settings: Settings) -> Self {
        let (textures, layers) = layers::generate(workload, settings);
        Self {
            size: settings.size,
            clear: Color::rgb(24, 28, 40),
            textures,
            layers,
        }
    }

    /// Moves everything on by one frame.
    pub fn advance(&mut self) {
        for layer in &mut self.layers {
            match &layer.motion {
                Motion::Sprites(drifts) => {
                    for (sprite, drift) in layer.sprites.iter_mut().zip(drifts) {
                        sprite.position = drift.next(sprite.position);
                    }
                }
                Motion::Camera(drift) => {
                    let camera = &mut layer.options.transform;
                    [camera.m41, camera.m42] = drift.next(camera.origin()).to_array();
                }
            }
        }
    }

    /// Clears and draws the frame through [`SpriteBatch`], without presenting.
    pub fn draw(&self, device: &GraphicsDevice) -> Result<()> {
        device.clear(self.clear)?;
        for layer in &self.layers {
            let mut batch = SpriteBatch::begin_with(device, layer.options.into())?;
            for sprite in &layer.sprites {
                batch.draw(&self.textures[sprite.texture], sprite.params());
            }
            batch.end()?;
        }
        Ok(())
    }
}
