//! The tree of nodes. Every walk over it keeps its own stack, so depth never costs call stack.

/// Declares a handle to one kind of node.
macro_rules! handle {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub struct $name(pub(super) $crate::Node);

        impl std::ops::Deref for $name {
            type Target = $crate::Node;

            #[inline]
            fn deref(&self) -> &$crate::Node {
                &self.0
            }
        }

        impl From<$name> for $crate::Node {
            fn from(handle: $name) -> Self {
                handle.0
            }
        }

        impl From<&$name> for $crate::Mask {
            fn from(handle: &$name) -> Self {
                Self::Node(handle.0.clone())
            }
        }
    };
}

mod container;
mod effects;
mod extent;
mod graphics;
mod hit;
mod links;
mod properties;
mod sprite;
mod text;

use std::cell::{Ref, RefCell, RefMut};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::{Rc, Weak};

use cna_core::{Color, Matrix, Vector2};

pub use container::Container;
pub(crate) use effects::Effects;
pub(crate) use graphics::Drawing;
pub use graphics::Graphics;
pub use links::MAX_NESTING;
pub(crate) use sprite::Picture;
pub use sprite::Sprite;
pub use text::Text;

use crate::bounds::Bounds;

/// What every kind of node has: a transform, a look, filters, a mask and a cache.
///
/// This is a cheap handle: clones are the same node, and compare equal. [`Sprite`], [`Text`],
/// [`Graphics`] and [`Container`] dereference to it. A container keeps its children alive, and a
/// node its mask.
#[derive(Clone)]
pub struct Node(Rc<RefCell<State>>);

#[derive(Clone, Debug, Default)]
pub(crate) struct WeakNode(Weak<RefCell<State>>);

pub(crate) enum Content {
    Sprite(Picture),
    Text(Box<text::Label>),
    Graphics(Box<Drawing>),
    Container(Vec<Node>),
}

pub(crate) struct State {
    pub(crate) content: Content,
    /// Takes its own space to its parent's.
    pub(crate) matrix: Matrix,
    pub(crate) tint: Color,
    pub(crate) visible: bool,
    /// Most nodes have none, and stay small.
    pub(crate) effects: Option<Box<Effects>>,

    /// Whether the fields below are out of date. The ancestors of a stale node are stale.
    stale: bool,
    /// Its content and visible descendants in its own space, before any filter.
    pub(crate) area: Bounds,
    /// `area` in its parent's space, as of the parent's last refresh.
    pub(crate) placed: Bounds,
    /// The most that filters below it spread beyond `area`, in world units.
    pub(crate) inner_spread: f32,
    /// Grows when its own picture, before mask and blend, may have changed.
    pub(crate) revision: u64,

    /// Grows when the way that picture is shown changes.
    pub(crate) placement_revision: u64,
    parent: WeakNode,
    position: Vector2,
    origin: Vector2,
    scale: Vector2,
    rotation: f32,
}

impl Node {
    fn new(content: Content) -> Self {
        Self(Rc::new(RefCell::new(State {
            content,
            matrix: Matrix::IDENTITY,
            tint: Color::WHITE,
            visible: true,
            effects: None,
            stale: true,
            area: Bounds::EMPTY,
            placed: Bounds::EMPTY,
            inner_spread: 0.0,
            revision: 0,
            placement_revision: 0,
            parent: WeakNode::default(),
            position: Vector2::ZERO,
            origin: Vector2::ZERO,
            scale: Vector2::ONE,
            rotation: 0.0,
        })))
    }

    /// The container that holds it.
    pub fn parent(&self) -> Option<Container> {
        self.state().parent.upgrade().map(Container)
    }

    /// This node as a sprite, if it is one.
    pub fn as_sprite(&self) -> Option<Sprite> {
        matches!(self.state().content, Content::Sprite(_)).then(|| Sprite(self.clone()))
    }

    /// This node as text, if it is that.
    pub fn as_text(&self) -> Option<Text> {
        matches!(self.state().content, Content::Text(_)).then(|| Text(self.clone()))
    }

    /// This node as graphics, if it is that.
    pub fn as_graphics(&self) -> Option<Graphics> {
        matches!(self.state().content, Content::Graphics(_)).then(|| Graphics(self.clone()))
    }

    /// This node as a container, if it is one.
    pub fn as_container(&self) -> Option<Container> {
        matches!(self.state().content, Content::Container(_)).then(|| Container(self.clone()))
    }

    #[inline]
    pub(crate) fn state(&self) -> Ref<'_, State> {
        self.0.borrow()
    }

    /// For changes that do not show. Those that do go through the two functions below.
    #[inline]
    pub(crate) fn state_mut(&self) -> RefMut<'_, State> {
        self.0.borrow_mut()
    }

    /// Changes the node's own picture.
    #[inline]
    fn change_picture<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        self.change_placement(|state| {
            state.stale = true;
            change(state)
        })
    }

    /// Changes where or how that picture is shown, which leaves the node's own cache good.
    #[inline]
    fn change_placement<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.state_mut();
        let result = change(&mut state);
        state.placement_revision += 1;
        let mut ancestor = state.parent.upgrade();
        while let Some(node) = ancestor {
            let mut state = node.state_mut();
            if std::mem::replace(&mut state.stale, true) {
                break;
            }
            ancestor = state.parent.upgrade();
        }
        result
    }

    /// The node itself, then its parent, and so on.
    pub(crate) fn lineage(&self) -> impl Iterator<Item = Self> + use<> {
        std::iter::successors(Some(self.clone()), |node| node.state().parent.upgrade())
    }

    pub(crate) fn downgrade(&self) -> WeakNode {
        WeakNode(Rc::downgrade(&self.0))
    }

    /// Tells it from every other node for as long as a strong or weak handle to it lives.
    pub(crate) fn address(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }
}

impl State {
    #[inline]
    pub(crate) fn children(&self) -> &[Node] {
        match &self.content {
            Content::Container(children) => children,
            _ => &[],
        }
    }
}

impl WeakNode {
    #[inline]
    pub(crate) fn upgrade(&self) -> Option<Node> {
        self.0.upgrade().map(Node)
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Node {}

impl Hash for Node {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.address().hash(hasher);
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = self.state();
        let kind = match state.content {
            Content::Sprite(_) => "sprite",
            Content::Text(_) => "text",
            Content::Graphics(_) => "graphics",
            Content::Container(_) => "container",
        };
        write!(f, "Node({kind} at {})", state.position)
    }
}
