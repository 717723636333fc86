//! How far nodes extend. Only what changed since the last frame is measured again.

use cna_core::{RectangleF, Vector2};

use super::{Content, Node, State};
use crate::bounds::Bounds;

/// A stale node whose children are being added up.
struct Tally {
    node: Node,
    next_child: usize,
    area: Bounds,
    spread: f32,
}

impl Tally {
    fn of(node: Node) -> Self {
        Self {
            node,
            next_child: 0,
            area: Bounds::EMPTY,
            spread: 0.0,
        }
    }

    /// Adds children up to the first that is a stale container, and returns that one.
    fn advance(&mut self) -> Option<Node> {
        let state = self.node.state();
        for node in &state.children()[self.next_child..] {
            let mut child = node.state_mut();
            if child.stale {
                if !child.children().is_empty() {
                    return Some(node.clone());
                }
                child.settle(Bounds::EMPTY, 0.0);
            }
            child.placed = child.area.transformed(child.matrix);
            if child.visible {
                self.area = self.area.union(child.placed);
                if child.spread() > self.spread {
                    self.spread = child.spread();
                }
            }
            self.next_child += 1;
        }
        None
    }
}

impl State {
    /// The most that it and its descendants spread beyond `area`, in world units.
    #[inline]
    pub(crate) fn spread(&self) -> f32 {
        self.inner_spread + self.own_spread()
    }

    fn settle(&mut self, children_area: Bounds, children_spread: f32) {
        self.area = match &self.content {
            Content::Sprite(picture) => picture.area(),
            Content::Text(label) => label.area,
            Content::Graphics(drawing) => drawing.area,
            Content::Container(_) => children_area,
        };
        self.inner_spread = children_spread;
        self.revision += 1;
        self.stale = false;
    }
}

impl Node {
    /// The upright box round it and its visible descendants in its own space, without what filters
    /// add. A texture mask is stretched over this.
    pub fn local_bounds(&self) -> RectangleF {
        self.refresh();
        self.state().area.to_rectangle()
    }

    /// The upright box round it and its visible descendants in the world, grown by their filters.
    /// Masks do not shrink it.
    pub fn bounds(&self) -> RectangleF {
        self.refresh();
        let mut all = Bounds::EMPTY;
        let mut pending = vec![(self.clone(), self.world_matrix(), 0.0)];
        while let Some((node, to_world, outer_spread)) = pending.pop() {
            let state = node.state();
            let spread = outer_spread + state.own_spread();
            if state.children().is_empty() {
                let area = state.area.transformed(to_world);
                all = all.union(area.inflate(Vector2::splat(spread)));
            }
            let visible = state.children().iter().filter(|child| child.is_visible());
            pending.extend(visible.map(|it| (it.clone(), it.local_matrix() * to_world, spread)));
        }
        all.to_rectangle()
    }

    /// Brings the area, spread and revision of it and its descendants up to date.
    pub(crate) fn refresh(&self) {
        if !self.state().stale {
            return;
        }
        let (mut tally, mut waiting) = (Tally::of(self.clone()), Vec::new());
        loop {
            if let Some(child) = tally.advance() {
                waiting.push(std::mem::replace(&mut tally, Tally::of(child)));
                continue;
            }
            tally.node.state_mut().settle(tally.area, tally.spread);
            match waiting.pop() {
                Some(parent) => tally = parent,
                None => return,
            }
        }
    }
}
