//! Data that few colliders have, found by slot.

use alloc::vec::Vec;

use crate::snapshot::state;

const ABSENT: u32 = u32::MAX;

state! {
    /// A sparse set. The entries lie side by side, so a snapshot copies little.
    #[derive(Debug)]
    pub(crate) struct SideTable<T> {
        /// Each slot's place in `entries`.
        places: Vec<u32>,
        entries: Vec<(u32, T)>,
    }
}

impl<T> Default for SideTable<T> {
    fn default() -> Self {
        Self { places: Vec::new(), entries: Vec::new() }
    }
}

impl<T> SideTable<T> {
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    /// The slot of one of its [`len`](Self::len) entries.
    pub(crate) fn slot_at(&self, place: usize) -> u32 {
        self.entries[place].0
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    #[inline]
    pub(crate) fn get(&self, slot: u32) -> Option<&T> {
        Some(&self.entries.get(*self.places.get(slot as usize)? as usize)?.1)
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, slot: u32) -> Option<&mut T> {
        Some(&mut self.entries.get_mut(*self.places.get(slot as usize)? as usize)?.1)
    }

    #[inline]
    pub(crate) fn set(&mut self, slot: u32, value: T) {
        let at = slot as usize;
        if self.places.len() <= at {
            self.places.resize(at + 1, ABSENT);
        }
        match self.entries.get_mut(self.places[at] as usize) {
            Some(entry) => entry.1 = value,
            None => {
                self.places[at] = self.entries.len() as u32;
                self.entries.push((slot, value));
            }
        }
    }

    #[inline]
    pub(crate) fn set_or_remove(&mut self, slot: u32, value: Option<T>) {
        match value {
            Some(value) => self.set(slot, value),
            None if self.entries.is_empty() => {}
            None => _ = self.remove(slot),
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        self.entries.iter().map(|(slot, value)| (*slot, value))
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = (u32, &mut T)> {
        self.entries.iter_mut().map(|(slot, value)| (*slot, value))
    }

    pub(crate) fn remove(&mut self, slot: u32) -> Option<T> {
        let place = core::mem::replace(self.places.get_mut(slot as usize)?, ABSENT);
        let (_, value) = (place != ABSENT).then(|| self.entries.swap_remove(place as usize))?;
        if let Some(&(moved, _)) = self.entries.get(place as usize) {
            self.places[moved as usize] = place;
        }
        Some(value)
    }
}
