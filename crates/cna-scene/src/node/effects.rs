//! A node's filters, mask and cache.

use std::any::Any;
use std::rc::Rc;

use cna_core::{BlendState, SamplerState};
use rustc_hash::FxHashMap;

use super::links::check_link;
use super::{Node, State, WeakNode};
use crate::error::{check_finite, check_length};
use crate::paint::Cache;
use crate::{Filter, Mask, SceneError, SceneResult};

#[derive(Default)]
pub(crate) struct Effects {
    pub(crate) blend: Option<BlendState>,
    pub(crate) sampler: Option<SamplerState>,
    pub(crate) filters: Vec<Rc<dyn Filter>>,
    /// The sums over `filters`, in world units.
    pub(crate) reach: f32,
    pub(crate) spread: f32,
    pub(crate) mask: Mask,
    /// The nodes that this one masks, by address.
    pub(super) masked: FxHashMap<usize, WeakNode>,
    pub(crate) cache_as_bitmap: bool,
    pub(crate) cache: Option<Cache>,
}

impl State {
    pub(crate) fn effects_mut(&mut self) -> &mut Effects {
        self.effects.get_or_insert_default()
    }

    pub(crate) fn filters(&self) -> &[Rc<dyn Filter>] {
        self.effects
            .as_ref()
            .map_or(&[], |effects| &effects.filters)
    }

    pub(crate) fn mask(&self) -> &Mask {
        self.effects
            .as_ref()
            .map_or(&Mask::None, |effects| &effects.mask)
    }

    /// How far its own filters grow it, in world units.
    #[inline]
    pub(crate) fn own_spread(&self) -> f32 {
        self.effects.as_ref().map_or(0.0, |effects| effects.spread)
    }
}

impl Node {
    /// Adds a filter after those that it has.
    ///
    /// # Errors
    /// If the filter's parameters make no sense, such as a negative radius.
    pub fn add_filter(&self, filter: impl Filter) -> SceneResult {
        let filter = accepted(filter)?;
        self.change_filters(|filters| filters.push(filter));
        Ok(())
    }

    /// Replaces the filter at `index`: the way to change a parameter.
    pub fn set_filter(&self, index: usize, filter: impl Filter) -> SceneResult {
        self.check_filter_index(index)?;
        let filter = accepted(filter)?;
        self.change_filters(|filters| std::mem::replace(&mut filters[index], filter));
        Ok(())
    }

    /// Removes the filter at `index`.
    pub fn remove_filter(&self, index: usize) -> SceneResult {
        self.check_filter_index(index)?;
        self.change_filters(|filters| filters.remove(index));
        Ok(())
    }

    /// Removes every filter.
    pub fn clear_filters(&self) {
        if self.filter_count() > 0 {
            self.change_filters(std::mem::take);
        }
    }

    /// How many filters it has.
    pub fn filter_count(&self) -> usize {
        self.state().filters().len()
    }

    /// A copy of the filter at `index`, if there is one and it is an `F`.
    pub fn filter<F: Filter + Clone>(&self, index: usize) -> Option<F> {
        let state = self.state();
        let filter: &dyn Any = &**state.filters().get(index)?;
        filter.downcast_ref().cloned()
    }

    /// Its mask.
    pub fn mask(&self) -> Mask {
        self.state().mask().clone()
    }

    /// Sets its mask, or with [`Mask::None`] removes it.
    ///
    /// # Errors
    /// If drawing the mask would need this node, the nesting would be too deep, or a rectangle is not
    /// finite.
    pub fn set_mask(&self, mask: impl Into<Mask>) -> SceneResult {
        let mask = mask.into();
        if mask == *self.state().mask() {
            return Ok(());
        }
        match &mask {
            Mask::Rectangle(area) => {
                let numbers = [area.x, area.y, area.right(), area.bottom()];
                check_finite("a mask's rectangle", &numbers)?;
            }
            Mask::Node(node) => {
                check_link(self, node, SceneError::MaskCycle)?;
                let mut state = node.state_mut();
                let masked = &mut state.effects_mut().masked;
                masked.insert(self.address(), self.downgrade());
            }
            Mask::None | Mask::Texture(_) => {}
        }
        let earlier =
            self.change_placement(|state| std::mem::replace(&mut state.effects_mut().mask, mask));
        if let Mask::Node(node) = earlier {
            let mut state = node.state_mut();
            state.effects_mut().masked.remove(&self.address());
        }
        Ok(())
    }

    /// Whether it keeps its picture between frames.
    pub fn cache_as_bitmap(&self) -> bool {
        let state = self.state();
        state.effects.as_ref().is_some_and(|it| it.cache_as_bitmap)
    }

    /// Keeps its picture, filtered but not yet masked, and draws that as one sprite. Turning this
    /// off frees the bitmap.
    ///
    /// The cache is rebuilt when a descendant, a filter or a texture's pixels change, and when the
    /// node is shown at another scale or angle. Moving the node does not rebuild it.
    pub fn set_cache_as_bitmap(&self, enabled: bool) {
        if enabled != self.cache_as_bitmap() {
            self.change_picture(|state| {
                let effects = state.effects_mut();
                (effects.cache_as_bitmap, effects.cache) = (enabled, None);
            });
        }
    }

    /// Makes its cache, and every cache that shows it, be rebuilt. Only a filter that reads shared
    /// state needs this.
    pub fn invalidate_cache(&self) {
        self.change_picture(|_| {});
    }

    /// Returns what `change` does, so that a removed filter is dropped with the node unlocked.
    fn change_filters<T>(&self, change: impl FnOnce(&mut Vec<Rc<dyn Filter>>) -> T) -> T {
        self.change_picture(|state| {
            let effects = state.effects_mut();
            let result = change(&mut effects.filters);
            effects.reach = effects.filters.iter().map(|it| it.reach()).sum();
            effects.spread = effects.filters.iter().map(|it| it.spread()).sum();
            result
        })
    }

    fn check_filter_index(&self, index: usize) -> SceneResult {
        let (count, of) = (self.filter_count(), "filters");
        if index < count {
            Ok(())
        } else {
            Err(SceneError::IndexOutOfRange { index, count, of })
        }
    }
}

fn accepted(filter: impl Filter) -> SceneResult<Rc<dyn Filter>> {
    filter.check()?;
    check_length("a filter's reach", filter.reach())?;
    check_length("a filter's spread", filter.spread())?;
    Ok(Rc::new(filter))
}
