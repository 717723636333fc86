//! The sprites of an open batch, and their way to the renderer.

use rustc_hash::FxHashMap;

use crate::device::DeviceState;
use crate::render::{Batch, Quad, TextureId, TextureSnapshot};
use crate::sort::{SortEntry, sort};
use crate::{BatchOptions, Result, SpriteSortMode, Texture2D};

/// So few textures are found faster by looking than by hashing.
const SCANNED_TEXTURES: usize = 4;

#[derive(Default)]
pub(crate) struct Queue {
    quads: Vec<Quad>,
    /// One for each quad in the modes that sort, else empty.
    order: Vec<SortEntry>,
    /// In order of first use.
    textures: Vec<Texture2D>,
    last_texture: Option<(TextureId, u32)>,
    later_textures: FxHashMap<TextureId, u32>,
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
        let result = device.draw(&Batch {
            transform: options.transform,
            effect: options.effect.as_ref(),
            textures: &self.snapshots,
            quads: &self.quads,
            ..device.empty_batch()
        });
        self.clear();
        result
    }

    fn clear(&mut self) {
        self.truncate(0);
        self.snapshots.clear();
        self.textures.clear();
        self.later_textures.clear();
        self.last_texture = None;
    }
}
