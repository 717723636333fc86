//! Bitmap caches, and how they learn that they are stale.
//!
//! A change to a descendant shows in the node's revision. All else that went into the picture is
//! noted while it is drawn, and compared before each use.

use cna_core::render::TextureId;
use cna_core::{Matrix, SamplerState, Texture2D, Vector2};
use rustc_hash::FxHashMap;

use super::bitmap::Bitmap;
use super::canvas::Surface;
use super::keeper::Role;
use super::{Look, Painter, Step, Visit};
use crate::node::WeakNode;
use crate::{Node, SceneResult};

pub(crate) struct Cache {
    bitmap: Bitmap,
    key: Key,
    to_world: Matrix,
    sources: Sources,
}

#[derive(Clone, Copy, PartialEq)]
struct Key {
    revision: u64,
    sampler: SamplerState,
    /// Filters are sized by the view alone.
    view_scale: Vector2,
}

/// What a picture was drawn from, other than the node's descendants.
#[derive(Default)]
pub(super) struct Sources {
    /// Each with the version that was read.
    textures: FxHashMap<TextureId, (Texture2D, u64)>,
    /// By address.
    masks: FxHashMap<usize, (WeakNode, MaskState)>,
    has_world_rectangle: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct MaskState {
    revisions: [u64; 2],
    to_world: Matrix,
}

pub(super) struct UnfinishedCache {
    node: Node,
    look: Look,
    outer: Surface,
    bitmap: Bitmap,
    key: Key,
}

impl MaskState {
    fn of(mask: &Node) -> Self {
        mask.refresh();
        let state = mask.state();
        Self {
            revisions: [state.revision, state.placement_revision],
            to_world: mask.world_matrix(),
        }
    }
}

impl Sources {
    pub(super) fn add_texture(&mut self, texture: &Texture2D) {
        self.textures
            .entry(texture.id())
            .or_insert_with(|| (texture.clone(), texture.version()));
    }

    fn add_all(&mut self, other: &Self) {
        let (textures, masks) = (other.textures.iter(), other.masks.iter());
        self.textures
            .extend(textures.map(|(&id, seen)| (id, seen.clone())));
        self.masks
            .extend(masks.map(|(&id, seen)| (id, seen.clone())));
        self.has_world_rectangle |= other.has_world_rectangle;
    }

    /// Whether part of the picture stays behind in the world when the node moves.
    fn is_anchored(&self) -> bool {
        self.has_world_rectangle || !self.masks.is_empty()
    }

    fn is_unchanged(&self) -> bool {
        let mut textures = self.textures.values();
        let mut masks = self.masks.values();
        textures.all(|(texture, version)| texture.version() == *version)
            && masks
                .all(|(mask, seen)| mask.upgrade().is_some_and(|it| MaskState::of(&it) == *seen))
    }
}

impl Cache {
    fn is_current(&self, key: Key, to_world: Matrix) -> bool {
        self.key == key
            && (self.to_world == to_world || !self.sources.is_anchored())
            && self.sources.is_unchanged()
    }
}

impl Painter<'_> {
    pub(super) fn draw_cached(&mut self, mut visit: Visit) -> SceneResult {
        if !visit.node.cache_as_bitmap() {
            return self.draw_filtered(visit);
        }
        let footprint = self.footprint(&visit);
        if footprint.shown.is_empty() {
            return Ok(());
        }
        let (node, look) = (visit.node.clone(), visit.look);
        let surface = self.canvas.surface();
        let to_pixels = look.to_world * surface.to_pixels;
        let key = Key {
            revision: node.state().revision,
            sampler: look.sampler,
            view_scale: surface.scale,
        };
        let earlier = node.state_mut().effects_mut().cache.take();
        let shift = earlier
            .as_ref()
            .filter(|cache| cache.is_current(key, look.to_world))
            .and_then(|cache| cache.bitmap.shift(to_pixels, footprint.shown));
        let earlier = match (earlier, shift) {
            (Some(cache), Some(shift)) => return self.show_cache(&node, cache, shift, look),
            (earlier, _) => earlier.map(|cache| cache.bitmap),
        };

        // The open batch may still have to read the earlier bitmap.
        self.canvas.flush()?;
        let kept = Bitmap::area_to_keep(&footprint);
        let shared = footprint
            .shared_with_filters(kept)
            .filter(|&it| Bitmap::can_hold(it));
        let painted = shared.unwrap_or(kept);
        let bitmap = Bitmap::new(earlier, to_pixels, &footprint, kept, painted, self.stats)?;
        let outer = self.canvas.switch_to(Surface::new(
            Some(bitmap.target.clone()),
            bitmap.painted_texels(),
            self.canvas.surface().to_pixels * bitmap.to_texels(),
        ))?;
        self.stats.cache_builds += 1;
        self.sources.push(Sources::default());
        self.steps.push(Step::FinishCache(Box::new(UnfinishedCache {
            node,
            look,
            outer,
            bitmap,
            key,
        })));
        visit.look = look.isolated();
        visit.has_filter_target = shared.is_some();
        self.draw_filtered(visit)
    }

    pub(super) fn finish_cache(&mut self, unfinished: UnfinishedCache) -> SceneResult {
        let UnfinishedCache { node, look, .. } = unfinished;
        self.canvas.switch_to(unfinished.outer)?;
        let mut sources = self.sources.pop().unwrap_or_default();
        // A mask among the descendants moves with the node, and the revision covers it.
        sources.masks.retain(|_, (mask, _)| {
            mask.upgrade()
                .is_none_or(|mask| mask.lineage().all(|it| it != node))
        });
        let cache = Cache {
            bitmap: unfinished.bitmap,
            key: unfinished.key,
            to_world: look.to_world,
            sources,
        };
        self.show_cache(&node, cache, Vector2::ZERO, look)
    }

    /// Draws the cache, and hands it back to its node.
    fn show_cache(&mut self, node: &Node, cache: Cache, shift: Vector2, look: Look) -> SceneResult {
        if let Some(outer) = self.sources.last_mut() {
            outer.add_all(&cache.sources);
        }
        self.pool.keep(node, Role::Cache, &cache.bitmap);
        let params = cache.bitmap.params(shift).color(look.tint);
        let batch = self.canvas.pixel_batch(look.blend, look.sampler)?;
        batch.draw(&cache.bitmap.target, params);
        node.state_mut().effects_mut().cache = Some(cache);
        Ok(())
    }

    pub(super) fn note_texture(&mut self, texture: &Texture2D) {
        if let Some(sources) = self.sources.last_mut() {
            sources.add_texture(texture);
        }
    }

    pub(super) fn note_mask(&mut self, mask: &Node) {
        if let Some(sources) = self.sources.last_mut() {
            let seen = (mask.downgrade(), MaskState::of(mask));
            sources.masks.insert(mask.address(), seen);
        }
    }

    pub(super) fn note_world_rectangle(&mut self) {
        if let Some(sources) = self.sources.last_mut() {
            sources.has_world_rectangle = true;
        }
    }
}
