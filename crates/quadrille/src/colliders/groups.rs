//! Shares a world's boxes among a few indexes.
//!
//! Fixed colliders have one index and moving ones another, whatever their layers. A kind of
//! collider (one value of layers and mask) moves to an index of its own only once sharing has
//! proved costly. Grouping changes speed alone: every pair and query still checks layers.

use alloc::vec::Vec;

use super::by_layers::ByLayers;
use super::center_grid::CenterCache;
use super::layers::{Between, LayerSummary, Layers};
use super::records::{Hot, NO_GROUP};
use super::store::Store;
use crate::index::simd::push_sparingly;
use crate::index::{LiveIndex, Method};
use crate::math::Aabb;
use crate::snapshot::state;

const FIXED: usize = 0;
const MOVING: usize = 1;
const SHARED_GROUPS: usize = 2;
/// Enough for a team on every layer. Each further group must repay more, so few worlds come near.
const MOST_GROUPS: usize = SHARED_GROUPS + 64;
/// A smaller group is searched whole in a few microseconds, so dividing it gains nothing.
const SMALLEST_TO_SEPARATE: usize = 256;
/// Every query visits every group, so separating sets of layers stops at this many.
const MOST_GROUPS_TO_SEPARATE: usize = 12;

state! {
    /// One index, and what is known of the colliders in it.
    #[derive(Debug, Default)]
    pub(crate) struct Group {
        pub(crate) index: LiveIndex,
        /// The slot of each of the index's items.
        pub(crate) slots: Vec<u32>,
        pub(crate) centers: CenterCache,
        pub(crate) summary: LayerSummary,
        pub(crate) fixed: bool,
        /// The layers of all members, or `None` in a shared group.
        pub(crate) kind: Option<Layers>,
    }
}

/// Every enabled collider is in exactly one group.
#[derive(Debug)]
pub(crate) struct Groups {
    /// Those past `in_use` are kept for their buffers, which a later snapshot may need.
    groups: Vec<Group>,
    in_use: usize,
    method: Method,
    pub(crate) by_layers: ByLayers,
}

impl Default for Groups {
    fn default() -> Self {
        let shared = |fixed| Group { fixed, ..Group::default() };
        let groups = alloc::vec![shared(true), shared(false)];
        Self {
            groups,
            in_use: SHARED_GROUPS,
            method: Method::auto(),
            by_layers: ByLayers::default(),
        }
    }
}

impl Clone for Groups {
    fn clone(&self) -> Self {
        Self { groups: self.all().to_vec(), by_layers: self.by_layers.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        if self.groups.len() < source.in_use {
            self.groups.resize_with(source.in_use, Group::default);
        }
        self.groups[..source.in_use].clone_from_slice(source.all());
        self.by_layers.clone_from(&source.by_layers);
        (self.in_use, self.method) = (source.in_use, source.method);
    }
}

impl Groups {
    #[inline]
    pub(crate) fn all(&self) -> &[Group] {
        &self.groups[..self.in_use]
    }

    #[inline]
    pub(crate) fn all_mut(&mut self) -> &mut [Group] {
        &mut self.groups[..self.in_use]
    }

    pub(crate) fn method(&self) -> Method {
        self.method
    }

    pub(crate) fn set_method(&mut self, method: Method) {
        self.method = method;
        self.all_mut().iter_mut().for_each(|group| group.index.set_method(method));
    }

    /// Indexes a collider that is in no group.
    pub(crate) fn add(&mut self, store: &mut Store, slot: u32) {
        let (layers, fixed) = (store.layers[slot as usize], store.hot[slot as usize].is_fixed());
        let own = |group: &Group| group.kind == Some(layers) && group.fixed == fixed;
        let number = self.all().iter().position(own).unwrap_or(if fixed { FIXED } else { MOVING });
        let group = &mut self.groups[number];
        group.centers.discard();
        group.index.push(store.aabb(slot));
        let hot = &mut store.hot[slot as usize];
        (hot.group, hot.item) = (number as u8, group.slots.len() as u32);
        push_sparingly(&mut group.slots, slot);
        group.summary.add(layers);
        self.by_layers.add(slot, layers.own);
    }

    /// Takes a collider out of its group, if it is in one.
    pub(crate) fn remove(&mut self, store: &mut Store, slot: u32) {
        let hot = &mut store.hot[slot as usize];
        let (number, item) = (core::mem::replace(&mut hot.group, NO_GROUP), hot.item);
        let Some(group) = self.groups.get_mut(usize::from(number)) else { return };
        self.by_layers.remove(slot);
        group.centers.discard();
        group.index.swap_remove(item);
        group.slots.swap_remove(item as usize);
        if let Some(&moved) = group.slots.get(item as usize) {
            store.hot[moved as usize].item = item;
        } else if group.slots.is_empty() {
            group.summary = LayerSummary::default();
        }
    }

    /// Gives a collider's index a box for it. A disabled collider has none.
    #[inline]
    pub(crate) fn set_box(&mut self, hot: &Hot, aabb: Aabb) {
        if let Some(group) = self.groups.get_mut(usize::from(hot.group)) {
            group.centers.discard();
            group.index.set(hot.item, aabb);
        }
    }

    /// Discards what was worked out from a collider's flags.
    pub(crate) fn flags_changed(&mut self, hot: &Hot) {
        if let Some(group) = self.groups.get_mut(usize::from(hot.group)) {
            group.centers.discard();
        }
    }

    /// The box that an enabled collider's index has for it.
    #[inline]
    pub(crate) fn box_of(&self, hot: &Hot) -> Aabb {
        self.groups[usize::from(hot.group)].index.get(hot.item)
    }

    /// How many kinds have a group of their own, or `None` if no more can.
    pub(crate) fn kinds_if_room(&self) -> Option<usize> {
        let kinds = self.all()[SHARED_GROUPS..].iter().filter(|group| !group.slots.is_empty());
        Some(kinds.count()).filter(|kinds| SHARED_GROUPS + kinds < MOST_GROUPS)
    }

    /// Moves one kind out of a shared group. There must be room.
    pub(crate) fn split(&mut self, store: &mut Store, fixed: bool, kind: Layers) {
        let empty = (SHARED_GROUPS..self.in_use).find(|&at| self.groups[at].slots.is_empty());
        let number = empty.unwrap_or(self.in_use);
        if number == self.in_use {
            self.in_use += 1;
            match self.groups.get_mut(number) {
                Some(spare) => spare.clone_from(&Group::default()),
                None => self.groups.push(Group::default()),
            }
        }
        let group = &mut self.groups[number];
        (group.fixed, group.kind) = (fixed, Some(kind));
        group.index.set_method(self.method);

        let shared = if fixed { FIXED } else { MOVING };
        let mut rest = LayerSummary::default();
        // Backwards, so that the item which fills each gap has been seen already.
        for item in (0..self.groups[shared].slots.len()).rev() {
            let slot = self.groups[shared].slots[item];
            let layers = store.layers[slot as usize];
            if layers == kind {
                self.remove(store, slot);
                self.add(store, slot);
            } else {
                rest.add(layers);
            }
        }
        self.groups[shared].summary = rest;
    }

    /// Divides the moving colliders so that pairs between two sets of layers neither repack nor
    /// search the others. The most numerous side stays where it is.
    pub(crate) fn separate(&mut self, store: &mut Store, between: Between) {
        let moving = &self.groups[MOVING];
        let room = MOST_GROUPS_TO_SEPARATE.saturating_sub(self.in_use);
        let divided = moving.summary.agrees_on(between.0) && moving.summary.agrees_on(between.1);
        if divided || room == 0 || moving.slots.len() < SMALLEST_TO_SEPARATE {
            return;
        }
        let members = || moving.slots.iter().map(|&slot| store.layers[slot as usize]);
        let mut counts = [0_usize; 4];
        let mut summary = LayerSummary::default();
        for layers in members() {
            counts[between.side_of(layers)] += 1;
            summary.add(layers);
        }
        let staying = (0..4).max_by_key(|&side| counts[side]).unwrap_or(0);
        let mut leaving = [None; MOST_GROUPS_TO_SEPARATE];
        let leaving = &mut leaving[..room];
        for layers in members().filter(|&layers| between.side_of(layers) != staying) {
            match leaving.iter_mut().find(|kind| kind.is_none_or(|kind| kind == layers)) {
                Some(place) => *place = Some(layers),
                None => return,
            }
        }
        self.groups[MOVING].summary = summary;
        for &kind in leaving.iter().flatten() {
            self.split(store, false, kind);
        }
    }
}
