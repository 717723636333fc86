//! Children and masks together must form a graph with no cycle and no overlong chain.

use std::rc::Rc;

use super::{Content, Node, State};
use crate::{Mask, SceneError, SceneResult};

/// The most nodes in one chain of children and masks.
pub const MAX_NESTING: usize = 1024;

/// Refuses to let drawing `upper` need `lower`, if that would close a cycle or nest too deeply.
pub(super) fn check_link(upper: &Node, lower: &Node, cycle: SceneError) -> SceneResult {
    let above = longest_chain(upper, lower, |state, users| {
        users.extend(state.parent.upgrade());
        if let Some(effects) = &state.effects {
            users.extend(effects.masked.values().filter_map(|node| node.upgrade()));
        }
    });
    let below = longest_chain(lower, upper, |state, needed| {
        needed.extend_from_slice(state.children());
        if let Mask::Node(mask) = state.mask() {
            needed.push(mask.clone());
        }
    });
    match above.zip(below).map(|(above, below)| above + below) {
        None => Err(cycle),
        Some(depth) if depth > MAX_NESTING => Err(SceneError::TooDeep(depth)),
        Some(_) => Ok(()),
    }
}

/// How many nodes the longest chain from `start` has, or `None` if one leads to `forbidden`.
fn longest_chain(
    start: &Node,
    forbidden: &Node,
    follow: impl Fn(&State, &mut Vec<Node>),
) -> Option<usize> {
    if start == forbidden {
        return None;
    }
    let (mut level, mut next, mut length) = (Vec::new(), Vec::new(), 1);
    follow(&start.state(), &mut level);
    while !level.is_empty() {
        level.sort_unstable_by_key(Node::address);
        level.dedup();
        for node in level.drain(..) {
            if node == *forbidden {
                return None;
            }
            follow(&node.state(), &mut next);
        }
        std::mem::swap(&mut level, &mut next);
        length += 1;
    }
    Some(length)
}

impl Drop for Node {
    /// Takes the tree apart in a loop. Dropping each child inside its parent would nest the calls.
    #[inline]
    fn drop(&mut self) {
        if Rc::strong_count(&self.0) == 1 {
            self.dismantle();
        }
    }
}

impl Node {
    fn dismantle(&self) {
        let mut orphans = Vec::new();
        self.release_into(&mut orphans);
        while let Some(node) = orphans.pop() {
            if Rc::strong_count(&node.0) == 1 {
                node.release_into(&mut orphans);
            }
        }
    }

    fn release_into(&self, orphans: &mut Vec<Self>) {
        let mut state = self.state_mut();
        if let Content::Container(children) = &mut state.content {
            orphans.append(children);
        }
        if let Some(effects) = &mut state.effects
            && let Mask::Node(mask) = std::mem::take(&mut effects.mask)
        {
            if let Ok(mut mask) = mask.0.try_borrow_mut() {
                mask.effects_mut().masked.remove(&self.address());
            }
            orphans.push(mask);
        }
    }
}
