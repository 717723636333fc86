use cna_core::{DrawParams, Rectangle, SpriteEffects, Texture2D, Vector2};

use super::{Content, Node};
use crate::bounds::Bounds;

handle! {
    /// A node that shows a texture or a part of one, with its top-left corner at (0, 0).
    Sprite
}

#[derive(Clone, PartialEq)]
pub(crate) struct Picture {
    pub(crate) texture: Texture2D,
    source: Rectangle,
    flips: SpriteEffects,
}

impl Picture {
    #[inline]
    pub(crate) fn params(&self) -> DrawParams {
        DrawParams::default()
            .source(self.source)
            .effects(self.flips)
    }

    pub(super) fn area(&self) -> Bounds {
        // A negative side runs backwards from the corner, as in a batch.
        let corner = self.source.size();
        Bounds {
            min: corner.min(Vector2::ZERO),
            max: corner.max(Vector2::ZERO),
        }
    }
}

impl Sprite {
    /// A sprite of a whole texture or render target.
    pub fn new(texture: &Texture2D) -> Self {
        Self(Node::new(Content::Sprite(Picture {
            texture: texture.clone(),
            source: texture.bounds(),
            flips: SpriteEffects::NONE,
        })))
    }

    /// The texture that it shows.
    pub fn texture(&self) -> Texture2D {
        self.picture().texture
    }

    /// Shows the whole of another texture.
    pub fn set_texture(&self, texture: &Texture2D) {
        self.change(|picture| {
            picture.texture = texture.clone();
            picture.source = texture.bounds();
        });
    }

    /// The texels that it shows.
    pub fn source(&self) -> Rectangle {
        self.picture().source
    }

    /// Shows only these texels, such as one frame of an atlas.
    pub fn set_source(&self, source: impl Into<Rectangle>) {
        self.change(|picture| picture.source = source.into());
    }

    /// How it is flipped.
    pub fn effects(&self) -> SpriteEffects {
        self.picture().flips
    }

    /// Flips the picture in place.
    pub fn set_effects(&self, effects: SpriteEffects) {
        self.change(|picture| picture.flips = effects);
    }

    fn picture(&self) -> Picture {
        match &self.state().content {
            Content::Sprite(picture) => picture.clone(),
            _ => unreachable!("a node never changes its kind"),
        }
    }

    fn change(&self, change: impl FnOnce(&mut Picture)) {
        let mut picture = self.picture();
        change(&mut picture);
        if !matches!(&self.state().content, Content::Sprite(old) if *old == picture) {
            self.change_picture(|state| state.content = Content::Sprite(picture));
        }
    }
}
