//! The sprites of an open batch, and their way to the renderer.

use rustc_hash::FxHashMap;

use crate::device::DeviceState;
use crate::render::{Batch, Quad, TextureId, TextureSnapshot};
use crate::sort::{SortEntry, sort};
use crate::{BatchOptions, RectangleF, Result, SpriteSortMode, Texture2D, TextureFilter};

/// So few textures are found faster by looking than by hashing.
const SCANNED_TEXTURES: usize = 4;

/// The state that can change from one sprite of a batch to the next.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Scope {
    /// The intersection of all clips, in batch space.
    pub(crate) clip: Option<RectangleF>,
    /// Keeps filtering inside each source rectangle, whatever the sampler says.
    pub(crate) inside_source: bool,
}

#[derive(Default)]
pub(crate) struct Queue {
    quads: Vec<Quad>,
    /// One for each quad in the modes that sort, else empty.
    order: Vec<SortEntry>,
    /// In order of first use.
    textures: Vec<Texture2D>,
    last_texture: Option<(TextureId, u32)>,
    later_textures: FxHashMap<TextureId, u32>,
    scope: Scope,
    /// Each earlier scope, after the number of quads that were queued when it ended.
    ended_scopes: Vec<(usize, Scope)>,
    /// The clips that `pop_clip` goes back to.
    outer_clips: Vec<Option<RectangleF>>,
    snapshots: Vec<TextureSnapshot>,
    sorted_quads: Vec<Quad>,
    sort_scratch: Vec<SortEntry>,
}

impl Queue {
    #[inline]
    pub(crate) fn texture_index(&mut self, texture: &Texture2D) -> u32 {
        match self.last_texture {
            Some((id, index)) if id == texture.id() => index,
            _ => self.switch_texture(texture),
        }
    }

    fn switch_texture(&mut self, texture: &Texture2D) -> u32 {
        let next = self.textures.len();
        let index = match self
            .textures
            .iter()
            .take(SCANNED_TEXTURES)
            .position(|known| known == texture)
        {
            Some(index) => index as u32,
            None if next < SCANNED_TEXTURES => next as u32,
            None => *self
                .later_textures
                .entry(texture.id())
                .or_insert(next as u32),
        };
        if index as usize == next {
            self.textures.push(texture.clone());
        }
        self.last_texture = Some((texture.id(), index));
        index
    }

    #[inline]
    pub(crate) fn push(&mut self, quad: Quad, mode: SpriteSortMode, depth: f32) {
        if let Some(key) = mode.key(quad.texture, depth) {
            self.order.push(SortEntry {
                key,
                index: self.quads.len() as u32,
            });
        }
        self.quads.push(quad);
    }

    /// Queues a quad as it is. [`settle`](Self::settle) must follow the last of a series.
    #[inline]
    pub(crate) fn push_unsettled(&mut self, quad: Quad) {
        self.quads.push(quad);
    }

    /// Gives the quads from `first` on their sort keys.
    #[inline]
    pub(crate) fn settle(&mut self, first: usize, mode: SpriteSortMode, depth: f32) {
        if mode.key(0, depth).is_some() {
            let quads = self.quads[first..].iter().zip(first as u32..);
            self.order.extend(quads.filter_map(|(quad, index)| {
                mode.key(quad.texture, depth)
                    .map(|key| SortEntry { key, index })
            }));
        }
    }

    /// Takes back the unsettled quads from `first` on.
    pub(crate) fn split_off(&mut self, first: usize) -> Vec<Quad> {
        self.quads.split_off(first)
    }

    pub(crate) fn scope(&self) -> Scope {
        self.scope
    }

    pub(crate) fn set_scope(&mut self, scope: Scope) {
        let began = self.ended_scopes.last().map_or(0, |&(end, _)| end);
        if self.quads.len() > began {
            self.ended_scopes.push((self.quads.len(), self.scope));
        }
        self.scope = scope;
    }

    pub(crate) fn push_clip(&mut self, area: RectangleF) {
        let outer = self.scope.clip;
        self.outer_clips.push(outer);
        let clip = Some(outer.map_or(area, |outer| outer.intersect(area)));
        self.set_scope(Scope { clip, ..self.scope });
    }

    pub(crate) fn pop_clip(&mut self) {
        let clip = self.outer_clips.pop().flatten();
        self.set_scope(Scope { clip, ..self.scope });
    }

    /// Readies a flushed queue for another batch.
    pub(crate) fn recycle(&mut self) -> Self {
        self.scope = Scope::default();
        self.outer_clips.clear();
        std::mem::take(self)
    }

    pub(crate) fn len(&self) -> usize {
        self.quads.len()
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        self.quads.truncate(len);
        self.order.truncate(len);
    }

    /// Draws what is queued under the device's present state, and forgets it.
    pub(crate) fn flush(&mut self, device: &mut DeviceState, options: &BatchOptions) -> Result<()> {
        if !self.order.is_sorted() {
            sort(&mut self.order, &mut self.sort_scratch);
            self.sorted_quads.clear();
            self.sorted_quads.extend(
                self.order
                    .iter()
                    .map(|entry| self.quads[entry.index as usize]),
            );
            std::mem::swap(&mut self.quads, &mut self.sorted_quads);
        }
        self.snapshots
            .extend(self.textures.iter().map(Texture2D::snapshot));
        let batch = Batch {
            transform: options.transform,
            effect: options.effect.as_ref(),
            textures: &self.snapshots,
            quads: &self.quads,
            ..device.empty_batch()
        };
        let result = if self.ended_scopes.is_empty() {
            self.scope.draw(device, batch)
        } else {
            self.draw_scopes(device, batch)
        };
        self.clear();
        result
    }

    /// Draws each run of quads that share a scope as a batch of its own.
    fn draw_scopes(&self, device: &mut DeviceState, batch: Batch<'_>) -> Result<()> {
        let filters = batch.sampler.filter != TextureFilter::Point;
        // The scope of the quad painted at `place`, and the calls that it lasted for.
        let look_up = |place: usize| {
            let call = self.call_at(place);
            let ended = &self.ended_scopes;
            let index = ended.partition_point(|&(end, _)| end <= call);
            let first = index.checked_sub(1).map_or(0, |before| ended[before].0);
            let (end, mut scope) = ended
                .get(index)
                .copied()
                .unwrap_or((usize::MAX, self.scope));
            scope.inside_source &= filters;
            (scope, first..end)
        };
        let (mut start, (mut scope, mut calls)) = (0, look_up(0));
        for place in 1..batch.quads.len() {
            if calls.contains(&self.call_at(place)) {
                continue;
            }
            let next;
            (next, calls) = look_up(place);
            if next != scope {
                scope.draw(
                    device,
                    Batch {
                        quads: &batch.quads[start..place],
                        ..batch
                    },
                )?;
                (start, scope) = (place, next);
            }
        }
        scope.draw(
            device,
            Batch {
                quads: &batch.quads[start..],
                ..batch
            },
        )
    }

    /// Where in call order the quad painted at `place` was.
    #[inline]
    fn call_at(&self, place: usize) -> usize {
        self.order
            .get(place)
            .map_or(place, |entry| entry.index as usize)
    }

    fn clear(&mut self) {
        self.truncate(0);
        self.ended_scopes.clear();
        self.snapshots.clear();
        self.textures.clear();
        self.later_textures.clear();
        self.last_texture = None;
    }
}

impl Scope {
    #[inline]
    fn draw(self, device: &mut DeviceState, mut batch: Batch<'_>) -> Result<()> {
        batch.sampler.stay_inside_source |= self.inside_source;
        match self.clip {
            None => {}
            Some(area) if area.is_empty() => return Ok(()),
            Some(area) if batch.transform.is_axis_aligned() => {
                batch.clip = batch.place_rectangle(area).pixel_bounds(batch.clip);
            }
            slanted => batch.slanted_clip = slanted,
        }
        device.draw(&batch)
    }
}
