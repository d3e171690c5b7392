//! Lists the enabled colliders by the layers that they are on, so that a query whose mask few of
//! them match can go through those few and not search among the rest.

use alloc::vec::Vec;

use crate::index::simd::push_sparingly;
use crate::snapshot::state;

/// A query with a mask looks at each list. Any further sets of layers share the last.
const MOST_LISTS: usize = 128;

state! {
    #[derive(Debug, Default)]
    struct List {
        /// Every layer that a member is on.
        layers: u64,
        slots: Vec<u32>,
    }
}

#[derive(Debug, Default)]
pub(crate) struct ByLayers {
    lists: Vec<List>,
    /// Each slot's place in its list.
    places: Vec<u32>,
}

impl Clone for ByLayers {
    fn clone(&self) -> Self {
        Self { lists: self.lists.clone(), places: self.places.clone() }
    }

    /// Spare lists keep their memory, which a later snapshot may need.
    fn clone_from(&mut self, source: &Self) {
        self.lists.resize_with(self.lists.len().max(source.lists.len()), List::default);
        let (used, spare) = self.lists.split_at_mut(source.lists.len());
        used.clone_from_slice(&source.lists);
        spare.iter_mut().for_each(|list| list.slots.clear());
        self.places.clone_from(&source.places);
    }
}

impl ByLayers {
    pub(super) fn add(&mut self, slot: u32, layers: u64) {
        let same = self.lists.iter().position(|list| list.layers == layers);
        let empty = || self.lists.iter().position(|list| list.slots.is_empty());
        let number = same.or_else(empty).unwrap_or(self.lists.len().min(MOST_LISTS - 1));
        self.lists.resize_with(self.lists.len().max(number + 1), List::default);
        (self.places.len()..=slot as usize).for_each(|_| push_sparingly(&mut self.places, 0));
        let list = &mut self.lists[number];
        list.layers = if list.slots.is_empty() { layers } else { list.layers | layers };
        self.places[slot as usize] = list.slots.len() as u32;
        push_sparingly(&mut list.slots, slot);
    }

    pub(super) fn remove(&mut self, slot: u32) {
        let place = self.places[slot as usize] as usize;
        let holds = |list: &&mut List| list.slots.get(place) == Some(&slot);
        let Some(list) = self.lists.iter_mut().find(holds) else { return };
        list.slots.swap_remove(place);
        if let Some(&moved) = list.slots.get(place) {
            self.places[moved as usize] = place as u32;
        }
    }

    /// Lists that between them have, once, every collider on one of the layers in `mask`.
    #[inline]
    pub(crate) fn on(&self, mask: u64) -> impl Iterator<Item = &[u32]> {
        self.lists.iter().filter(move |list| list.layers & mask != 0).map(|list| &list.slots[..])
    }
}
