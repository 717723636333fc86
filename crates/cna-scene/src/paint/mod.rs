//! Turns a tree of nodes into batches.
//!
//! A node is drawn from the outside in: mask, cache, filters, content. Each of those that needs to
//! finish after the content leaves a [`Step`] on a stack, so nesting costs no call stack.

mod bitmap;
mod cache;
mod canvas;
mod content;
mod keeper;
mod layer;
mod masking;
mod pool;

use cna_core::{BlendState, Color, GraphicsDevice, Matrix, Rectangle, SamplerState};

pub(crate) use bitmap::Bitmap;
pub(crate) use cache::Cache;
use cache::{Sources, UnfinishedCache};
use canvas::{Canvas, Surface};
use layer::{Footprint, Layer};
use masking::Stencil;
pub(crate) use pool::Pool;

use crate::{Node, SceneResult, SceneStats};

/// What a node hands down to its children.
#[derive(Clone, Copy)]
struct Look {
    to_world: Matrix,
    tint: Color,
    blend: BlendState,
    sampler: SamplerState,
}

impl Look {
    /// What a node starts from when it is drawn by itself, or as a mask.
    fn above(node: &Node) -> Self {
        Self {
            to_world: node.parent_matrix(),
            tint: Color::WHITE,
            blend: BlendState::ALPHA_BLEND,
            sampler: SamplerState::LINEAR_CLAMP,
        }
    }

    /// For drawing into a target that gets the tint and blend afterwards, as one picture.
    fn isolated(self) -> Self {
        Self {
            tint: Color::WHITE,
            blend: BlendState::ALPHA_BLEND,
            ..self
        }
    }
}

/// A node on its way to the canvas. Its look has all of its own but the tint.
struct Visit {
    node: Node,
    look: Look,
    /// Whether the canvas is a fresh target made for this node's filters, which then need no other.
    has_filter_target: bool,
}

enum Step {
    Enter(Node, Look),
    Children(Node, usize, Look),
    RestoreClip(Rectangle),
    Filter(Node),
    Mask(Stencil, Rectangle),
    CloseLayer(Layer),
    FinishCache(Box<UnfinishedCache>),
}

pub(crate) struct Painter<'a> {
    canvas: Canvas<'a>,
    pool: &'a mut Pool,
    stats: &'a mut SceneStats,
    steps: Vec<Step>,
    /// What each cache that is being built has read so far, outermost first.
    sources: Vec<Sources>,
}

impl<'a> Painter<'a> {
    pub(crate) fn new(
        device: &'a GraphicsDevice,
        pool: &'a mut Pool,
        stats: &'a mut SceneStats,
        clip: Rectangle,
        to_pixels: Matrix,
    ) -> Self {
        let surface = Surface::new(device.render_target(), clip, to_pixels);
        Self {
            canvas: Canvas::new(device, surface),
            pool,
            stats,
            steps: Vec::new(),
            sources: Vec::new(),
        }
    }

    pub(crate) fn paint(mut self, root: &Node) -> SceneResult {
        let painted = self.run(root);
        // Also after an error: a batch that was merely dropped would land on the wrong target.
        let flushed = self.canvas.flush();
        painted.and(flushed)
    }

    fn run(&mut self, root: &Node) -> SceneResult {
        self.enter(root.clone(), Look::above(root))?;
        while let Some(step) = self.steps.pop() {
            match step {
                Step::Enter(node, look) => self.enter(node, look),
                Step::Children(node, first, look) => self.draw_children(node, first, look),
                Step::RestoreClip(clip) => self.canvas.set_clip(clip),
                Step::Filter(node) => self.apply_filters(&node),
                Step::Mask(stencil, area) => self.apply_stencil(stencil, area),
                Step::CloseLayer(layer) => self.close_layer(layer),
                Step::FinishCache(cache) => self.finish_cache(*cache),
            }?;
        }
        Ok(())
    }

    fn enter(&mut self, node: Node, mut look: Look) -> SceneResult {
        node.refresh();
        let state = node.state();
        if !state.visible {
            return Ok(());
        }
        look.to_world = state.matrix * look.to_world;
        let mut is_plain = true;
        if let Some(effects) = &state.effects {
            look.blend = effects.blend.unwrap_or(look.blend);
            look.sampler = effects.sampler.unwrap_or(look.sampler);
            is_plain = effects.filters.is_empty()
                && effects.mask == crate::Mask::None
                && !effects.cache_as_bitmap;
        }
        if self.canvas.surface().misses(&state, look.to_world) {
            return Ok(());
        }
        drop(state);
        let visit = Visit {
            node,
            look,
            has_filter_target: false,
        };
        if is_plain {
            self.draw_content(visit)
        } else {
            self.draw_masked(visit)
        }
    }

    fn footprint(&self, visit: &Visit) -> Footprint {
        Footprint::of(
            &visit.node.state(),
            visit.look.to_world,
            self.canvas.surface(),
        )
    }
}
