use cna_core::{Rectangle, RectangleF, RenderTarget2D, Texture2D};

use crate::Node;

/// What limits where a node shows. It applies after the node's filters and cache.
///
/// A rectangle, or a reference to a texture, render target or node, converts into it.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Mask {
    /// Nothing does.
    #[default]
    None,
    /// A rectangle in world space, which does not follow the node. It is a scissor, rounded outwards
    /// to whole pixels. Under a rotated view it keeps the pixels whose centres are inside, and takes
    /// one intermediate target. Without an area it hides the node.
    Rectangle(RectangleF),
    /// A texture's alpha, stretched over the node's local bounds and turning with the node. It takes
    /// one intermediate target.
    Texture(Texture2D),
    /// The alpha of all that another node draws, with its own transform, filters, mask and cache. It
    /// takes two intermediate targets.
    ///
    /// That node needs no parent. If it has one, it moves with it and is drawn there too, unless an
    /// ancestor is hidden.
    Node(Node),
}

impl From<RectangleF> for Mask {
    fn from(area: RectangleF) -> Self {
        Self::Rectangle(area)
    }
}

impl From<Rectangle> for Mask {
    fn from(area: Rectangle) -> Self {
        Self::Rectangle(area.into())
    }
}

impl From<&Texture2D> for Mask {
    fn from(texture: &Texture2D) -> Self {
        Self::Texture(texture.clone())
    }
}

impl From<&RenderTarget2D> for Mask {
    fn from(target: &RenderTarget2D) -> Self {
        target.texture().into()
    }
}

impl From<&Node> for Mask {
    fn from(node: &Node) -> Self {
        Self::Node(node.clone())
    }
}
