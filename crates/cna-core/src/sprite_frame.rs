use crate::render::Quad;
use crate::{DrawParams, Matrix, Rectangle, SpriteBatch, Texture2D, Vector2, vec2};

/// A picture in an atlas, which a packer may have trimmed and turned.
#[derive(Clone, Debug, PartialEq)]
pub struct SpriteFrame {
    /// The atlas.
    pub texture: Texture2D,
    /// The texels as they lie in the atlas.
    pub source: Rectangle,
    /// Whether they lie turned a quarter clockwise.
    pub rotated: bool,
    /// Where the texels belong in the untrimmed picture.
    pub offset: Vector2,
    /// The size of the untrimmed picture.
    pub size: Vector2,
    /// The point that the artist marked, in pixels of the untrimmed picture: an origin to draw with.
    pub pivot: Vector2,
}

impl SpriteFrame {
    /// A part of a texture that is neither trimmed nor turned.
    pub fn new(texture: &Texture2D, source: impl Into<Rectangle>) -> Self {
        let source = source.into();
        Self {
            texture: texture.clone(),
            source,
            rotated: false,
            offset: Vector2::ZERO,
            size: source.size(),
            pivot: Vector2::ZERO,
        }
    }
}

impl SpriteBatch {
    /// Draws a frame as [`draw`](Self::draw) would draw its untrimmed, upright picture. A source
    /// rectangle in `params` is unused.
    #[inline]
    pub fn draw_frame(&mut self, frame: &SpriteFrame, params: impl Into<DrawParams>) {
        let params = params.into();
        if frame.source.is_empty() {
            return;
        }
        let stored = frame.source.size();
        let upright = if frame.rotated {
            Matrix::from_axes(
                vec2(0.0, -stored.x),
                vec2(stored.y, 0.0),
                frame.offset + vec2(0.0, stored.x),
            )
        } else {
            Matrix::from_axes(vec2(stored.x, 0.0), vec2(0.0, stored.y), frame.offset)
        };
        let quad = Quad {
            transform: upright * params.place_pixels(frame.size),
            source: frame.source,
            tint: params.color,
            texture: self.queue.texture_index(&frame.texture),
        };
        self.push(quad, params.depth);
        self.finish_draw();
    }
}
