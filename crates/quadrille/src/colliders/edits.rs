//! Makes every change to a collider, and tells the indexes and the history.
//!
//! Slots must be occupied and numbers valid: the caller checks them.

use alloc::vec::Vec;
use core::ops::Deref;

use triomphe::Arc;

use super::changes::Changes;
use super::collider::{Collider, Geometry};
use super::groups::{Group, Groups};
use super::history::{Before, History};
use super::id::Id;
use super::layers::{Between, Layers};
use super::material::Material;
use super::records::{Body, Hot};
use super::rigid::Rigid;
use super::store::Store;
use crate::error::{Error, Result};
use crate::index::Method;
use crate::math::{Aabb, Pose, Vec2};
use crate::parallel::ScratchPool;
use crate::snapshot::{Scratch, state};
use crate::tiles::TileGrid;

/// Twenty pairs for each of a million colliders, and still refused in well under a second.
const DEFAULT_PAIR_LIMIT: usize = 20_000_000;

state! {
    /// Reads as a [`Store`], but lends it to no one to write.
    #[derive(Debug)]
    pub(crate) struct Colliders {
        pub(super) store: Store,
        pub(super) changes: Changes,
        pub(super) groups: Groups,
        pub(super) history: History,
        /// The most pairs, contacts or tiles that one call may find.
        pub(crate) pair_limit: usize,
        /// For queries in bulk.
        pub(crate) pool: Scratch<ScratchPool>,
        /// For undoing moves in bulk.
        pub(super) old_positions: Scratch<Vec<Vec2>>,
    }
}

impl Default for Colliders {
    fn default() -> Self {
        let (store, groups, history) = Default::default();
        let (changes, pool, old_positions) = Default::default();
        Self {
            store,
            groups,
            history,
            changes,
            pair_limit: DEFAULT_PAIR_LIMIT,
            pool,
            old_positions,
        }
    }
}

impl Deref for Colliders {
    type Target = Store;

    #[inline]
    fn deref(&self) -> &Store {
        &self.store
    }
}

/// Coming, going and moving.
impl Colliders {
    pub(crate) fn insert(&mut self, collider: Collider) -> Result<Id> {
        let enabled = !collider.disabled;
        let id = self.store.insert(collider)?;
        self.history.begin(id.slot);
        self.set_enabled(id.slot, enabled);
        self.altered(id.slot);
        Ok(id)
    }

    pub(crate) fn remove(&mut self, id: Id) {
        self.set_enabled(id.slot, false);
        self.store.remove(id);
        self.changes.note(id.slot, Changes::ALTERED);
        self.history.begin(id.slot);
    }

    /// It is small enough to go inside the user's loop.
    #[inline(always)]
    pub(crate) fn set_position(&mut self, slot: u32, position: Vec2) {
        let hot = self.store.hot[slot as usize];
        if self.changes.is_on | !self.history.is_off() | hot.may_have_ledges() {
            return self.set_and_note(slot, position);
        }
        self.place(slot, hot, position);
    }

    #[inline(never)]
    fn set_and_note(&mut self, slot: u32, position: Vec2) {
        let hot = self.store.hot[slot as usize];
        if hot.position != position {
            self.changes.note(slot, Changes::MOVED);
            if !self.history.is_off() | hot.may_have_ledges() {
                self.note_move(slot);
            }
        }
        self.place(slot, hot, position);
    }

    #[inline(always)]
    fn place(&mut self, slot: u32, hot: Hot, position: Vec2) {
        // The box comes from the argument, as reading back a store in another width stalls.
        let aabb = self.store.aabb_at(slot, &hot, position);
        self.store.hot[slot as usize].position = position;
        self.groups.set_box(&hot, aabb);
    }

    pub(crate) fn set_pose(&mut self, slot: u32, pose: Pose) {
        let old = self.store.pose(slot);
        if old.rotation == pose.rotation {
            return self.set_position(slot, pose.position);
        }
        self.changes.note(slot, Changes::MOVED);
        let has_ledges = self.store.hot[slot as usize].may_have_ledges();
        if !self.history.is_off() | has_ledges {
            self.history.note(slot, Before::Pose(old), old.position != pose.position, has_ledges);
        }
        let Aabb { min, max } = self.store.turn(slot, pose.rotation);
        let hot = &mut self.store.hot[slot as usize];
        hot.position = pose.position;
        self.groups.set_box(hot, Aabb::new(pose.position + min, pose.position + max));
    }

    /// Gives the index a box around the whole path of a collider that is about to move, until
    /// [`end_path`](Self::end_path). If it may push things, [note](Self::note_move) that first.
    #[inline]
    pub(crate) fn set_path(&mut self, slot: u32, path: Aabb) {
        self.groups.set_box(&self.store.hot[slot as usize], path);
    }

    /// Moves a collider within its [path](Self::set_path).
    #[inline]
    pub(crate) fn advance(&mut self, slot: u32, position: Vec2) {
        self.store.hot[slot as usize].position = position;
    }

    /// Gives the index the collider's own box.
    #[inline]
    pub(crate) fn end_path(&mut self, slot: u32) {
        self.groups.set_box(&self.store.hot[slot as usize], self.store.aabb(slot));
    }

    /// Notes where a collider is, before it moves without turning.
    #[inline]
    pub(crate) fn note_move(&mut self, slot: u32) {
        let hot = &self.store.hot[slot as usize];
        self.history.note(slot, Before::Position(hot.position), true, hot.may_have_ledges());
    }

    #[inline]
    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    /// Says that something reads the history, which must then be kept for good.
    #[inline]
    pub(crate) fn watch(&mut self) {
        self.history.watch();
    }

    /// Returns the history's time, and moves its clock on, so that whatever is inserted is later.
    pub(crate) fn tick(&mut self) -> u64 {
        self.history.tick()
    }

    /// Gives a piece that has been split from a grid the past of the whole.
    pub(crate) fn inherit(&mut self, slot: u32, whole: u32) {
        self.history.inherit(slot, whole);
    }
}

/// Shapes and settings.
impl Colliders {
    pub(crate) fn set_geometry(&mut self, slot: u32, geometry: Geometry) -> Result<()> {
        geometry.check(self.store.hot[slot as usize].has(Hot::ONE_WAY))?;
        let old = core::mem::replace(&mut self.store.cold[slot as usize].geometry, geometry);
        if let Geometry::Shape(old) = old {
            self.history.note_shape(slot, old, self.store.hot[slot as usize].has(Hot::ONE_WAY));
        }
        self.remeasure(slot);
        self.altered(slot);
        Ok(())
    }

    #[inline]
    pub(crate) fn edit_tiles<T>(
        &mut self,
        slot: u32,
        edit: impl FnOnce(&mut TileGrid) -> T,
    ) -> Result<T> {
        let Geometry::Grid(grid) = &mut self.store.cold[slot as usize].geometry else {
            return Err(Error::WrongKind { problem: "this collider is a shape, not a tile grid" });
        };
        let grid = Arc::make_mut(grid);
        let extent = grid.extent();
        let (result, dug) = if self.changes.is_on { grid.watch(edit) } else { (edit(grid), None) };
        if grid.extent() != extent {
            self.remeasure(slot);
        }
        if let Some(area) = dug {
            self.weigh(slot, Rigid::weigh_tiles);
            self.changes.note_dig(slot, area);
        }
        Ok(result)
    }

    fn remeasure(&mut self, slot: u32) {
        self.store.measure(slot);
        self.end_path(slot);
    }

    pub(crate) fn set_enabled(&mut self, slot: u32, enabled: bool) {
        match (self.store.hot[slot as usize].is_enabled(), enabled) {
            (true, false) => self.groups.remove(&mut self.store, slot),
            (false, true) => {
                self.groups.add(&mut self.store, slot);
                self.history.begin(slot);
            }
            _ => return,
        }
        self.changes.note(slot, Changes::ALTERED);
    }

    /// Sets the two things that decide which group a collider belongs in.
    pub(crate) fn regroup(&mut self, slot: u32, layers: Layers, fixed: bool) {
        let (at, hot) = (slot as usize, self.store.hot[slot as usize]);
        if (layers, fixed) != (self.store.layers[at], hot.is_fixed()) {
            self.set_enabled(slot, false);
            self.store.layers[at] = layers;
            self.store.hot[at].set(Hot::FIXED, fixed);
            if hot.is_enabled() {
                self.groups.add(&mut self.store, slot);
            }
        }
    }

    pub(crate) fn set_sensor(&mut self, slot: u32, sensor: bool) {
        self.store.hot[slot as usize].set(Hot::SENSOR, sensor);
        self.groups.flags_changed(&self.store.hot[slot as usize]);
        self.altered(slot);
    }

    pub(crate) fn set_one_way(&mut self, slot: u32, facing: Option<Vec2>) {
        self.store.cold[slot as usize].one_way = facing.unwrap_or_default();
        self.store.hot[slot as usize].set(Hot::ONE_WAY, facing.is_some());
        self.groups.flags_changed(&self.store.hot[slot as usize]);
        self.altered(slot);
    }

    pub(crate) fn set_tag(&mut self, slot: u32, tag: u64) {
        self.store.cold[slot as usize].tag = tag;
    }

    pub(crate) fn set_bounciness(&mut self, slot: u32, bounciness: f32) {
        let cold = &mut self.store.cold[slot as usize];
        (cold.bounciness, cold.has_bounciness) = (bounciness, true);
        if let Some(body) = self.store.body_mut(slot) {
            body.bounciness = bounciness;
        }
        self.altered(slot);
    }

    pub(crate) fn set_surface_speed(&mut self, slot: u32, speed: f32) {
        self.store.cold[slot as usize].surface_speed = speed;
        self.altered(slot);
    }

    pub(crate) fn set_material(&mut self, slot: u32, number: u16, material: Material) {
        self.store.cold[slot as usize].materials.set(number, material);
        self.altered(slot);
    }

    /// A collider's body, which is added if it had none.
    #[inline]
    pub(crate) fn make_body(&mut self, slot: u32) -> &mut Body {
        self.store.make_body(slot)
    }
}

/// The indexes. Nothing here changes a result.
impl Colliders {
    #[inline]
    pub(crate) fn groups(&self) -> &Groups {
        &self.groups
    }

    /// A search for pairs brings the indexes up to date as it goes.
    pub(crate) fn store_and_groups(&mut self) -> (&Store, &mut [Group]) {
        (&self.store, self.groups.all_mut())
    }

    pub(crate) fn set_method(&mut self, method: Method) {
        self.groups.set_method(method);
    }

    pub(crate) fn split_group(&mut self, fixed: bool, kind: Layers) {
        self.groups.split(&mut self.store, fixed, kind);
    }

    pub(crate) fn separate_groups(&mut self, between: Between) {
        self.groups.separate(&mut self.store, between);
    }

    pub(crate) fn too_many(&self, what: &'static str) -> Error {
        Error::TooMany {
            what,
            limit: self.pair_limit as u64,
            advice: "spread the colliders out, part them with layers and masks, or raise the \
                     limit with `set_pair_limit`",
        }
    }
}
