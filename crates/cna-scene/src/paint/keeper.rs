//! Bounds the memory that nodes keep for pictures which no longer show.

use cna_core::render::DEFAULT_CACHE_LIMIT;
use rustc_hash::FxHashMap;

use super::Bitmap;
use crate::Node;
use crate::node::{Content, WeakNode};

/// Which of its two bitmaps a node showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Paths,
    Cache,
}

#[derive(Debug, Default)]
pub(super) struct Keeper {
    /// By the node's address.
    shown: FxHashMap<(usize, Role), Showing>,
}

#[derive(Debug)]
struct Showing {
    node: WeakNode,
    bytes: usize,
    frame: u64,
}

impl Keeper {
    pub(super) fn note(&mut self, node: &Node, role: Role, bitmap: &Bitmap, frame: u64) {
        let showing = Showing {
            node: node.downgrade(),
            bytes: super::pool::bytes(bitmap.target.bounds()),
            frame,
        };
        self.shown.insert((node.address(), role), showing);
    }

    /// Frees the bitmaps that showed longest ago, until the rest fit the limit. Those of
    /// `last_frame` stay.
    pub(super) fn sweep(&mut self, last_frame: u64) {
        self.shown.retain(|_, it| it.node.upgrade().is_some());
        let mut bytes: usize = self.shown.values().map(|it| it.bytes).sum();
        if bytes <= DEFAULT_CACHE_LIMIT {
            return;
        }
        let idle = self.shown.iter().filter(|(_, it)| it.frame < last_frame);
        let mut idle: Vec<_> = idle.map(|(&key, it)| (it.frame, key)).collect();
        idle.sort_unstable_by_key(|it| std::cmp::Reverse(it.0));
        while bytes > DEFAULT_CACHE_LIMIT
            && let Some((_, key)) = idle.pop()
            && let Some(showing) = self.shown.remove(&key)
            && let Some(node) = showing.node.upgrade()
        {
            bytes -= showing.bytes;
            free(&node, key.1);
        }
    }
}

fn free(node: &Node, role: Role) {
    let state = &mut *node.state_mut();
    match (role, &mut state.content, &mut state.effects) {
        (Role::Paths, Content::Graphics(drawing), _) => drawing.bitmap = None,
        (Role::Cache, _, Some(effects)) => effects.cache = None,
        _ => {}
    }
}
