//! The world itself: making and copying one, and adding and removing its colliders.

use alloc::vec::Vec;
use core::fmt;

use super::candidates::Candidates;
use super::debug::SearchCounts;
use super::events::Touching;
use super::groups::Groups;
use super::motion_state::MotionState;
use super::narrow::ContactBuffers;
use super::store::Store;
use super::{Collider, Id};
use crate::error::Result;
use crate::index::Method;
use crate::math::Vec2;

/// Twenty pairs for each of a million colliders, and still refused in well under a second.
const DEFAULT_PAIR_LIMIT: usize = 20_000_000;

/// A set of colliders that can be moved, and asked what touches what.
///
/// It needs no bounds, no units and no update call: every question sees every earlier edit.
/// Answers are sorted, and don't depend on the [`Method`] or the number of threads.
///
/// ```
/// use quadrille::{Collider, Filter, World};
///
/// let mut world = World::new();
/// let floor = world.insert(Collider::rect(20.0, 2.0).at([0.0, -1.0]).fixed())?;
/// let ball = world.insert(Collider::circle(1.0).at([0.0, 5.0]))?;
///
/// let below = world.query(Filter::ALL.exclude(ball)).cast_ray([0.0, 5.0], [0.0, -10.0]);
/// assert_eq!(below.map(|hit| (hit.id, hit.fraction)), Some((floor, 0.5)));
///
/// world.set_position(ball, [0.0, 0.75])?;
/// let mut contacts = Vec::new();
/// world.contacts(&mut contacts)?;
/// assert_eq!((contacts[0].a, contacts[0].b, contacts[0].depth), (floor, ball, 0.25));
/// # Ok::<(), quadrille::Error>(())
/// ```
///
/// # Snapshots
///
/// A clone is a full snapshot: the same calls on it give the same ids, events and bits.
/// [`clone_from`](Clone::clone_from) saves or restores one without allocating once warm, and
/// shares tile grids until they are edited.
pub struct World {
    pub(crate) store: Store,
    pub(crate) groups: Groups,
    pub(crate) motion: MotionState,
    /// The pairs of the last call for events.
    pub(super) touching: Vec<Touching>,
    pub(crate) pair_limit: usize,
    pub(crate) last_search: SearchCounts,

    // Buffers, which a snapshot leaves out.
    pub(crate) candidates: Candidates,
    pub(super) contact_buffers: ContactBuffers,
    pub(super) next_touching: Vec<Touching>,
    pub(super) old_positions: Vec<Vec2>,
}

impl World {
    /// An empty world.
    pub fn new() -> Self {
        Self {
            store: Store::default(),
            groups: Groups::default(),
            motion: MotionState::default(),
            touching: Vec::new(),
            pair_limit: DEFAULT_PAIR_LIMIT,
            last_search: SearchCounts::default(),
            candidates: Candidates::default(),
            contact_buffers: ContactBuffers::default(),
            next_touching: Vec::new(),
            old_positions: Vec::new(),
        }
    }

    /// The method that finds boxes.
    pub fn method(&self) -> Method {
        self.groups.method()
    }

    /// Switches method, at any time. It changes only speed.
    pub fn set_method(&mut self, method: Method) {
        self.groups.set_method(method);
    }

    /// Sets the most pairs, contacts or tiles that one call may find. The default is 20 million.
    pub fn set_pair_limit(&mut self, limit: usize) {
        self.pair_limit = limit;
    }

    /// Does now the indexing that the next query would. It changes only speed, and is worth
    /// calling after many moves if queries follow on several threads, or without `std`.
    pub fn prepare(&mut self) {
        self.groups.all_mut().iter_mut().for_each(|group| group.index.prepare());
    }

    /// Adds a collider.
    ///
    /// # Errors
    ///
    /// If one of its numbers is NaN, infinite, negative where it is a size, or beyond ±1e9.
    pub fn insert(&mut self, collider: Collider) -> Result<Id> {
        collider.check()?;
        let disabled = collider.disabled;
        let id = self.store.insert(collider)?;
        if !disabled {
            self.groups.add(&mut self.store, id.slot);
        }
        Ok(id)
    }

    /// Takes a collider out, and returns it as it could be inserted again. What it was touching
    /// gets an ended event.
    pub fn remove(&mut self, id: Id) -> Option<Collider> {
        let slot = self.store.find(id)?;
        let collider = self.store.collider(slot);
        self.groups.remove(&mut self.store, slot);
        self.store.remove(id);
        self.motion.removed(slot);
        Some(collider)
    }

    /// Removes every collider, as [`remove`](Self::remove) would, and keeps the memory.
    pub fn clear(&mut self) {
        self.motion.clear();
        // Backwards, so that the lowest slots are the first to be used again.
        for slot in (0..self.store.hot.len() as u32).rev() {
            if let Some(id) = self.store.occupant(slot) {
                self.remove(id);
            }
        }
    }

    /// How many colliders there are, disabled ones included.
    pub fn len(&self) -> usize {
        self.store.len()
    }

    /// Whether there are no colliders.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the id's collider is still here.
    #[inline]
    pub fn contains(&self, id: Id) -> bool {
        self.store.find(id).is_some()
    }

    /// Every collider's id, in order.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id> + Clone + '_ {
        (0..self.store.hot.len() as u32).filter_map(|slot| self.store.occupant(slot))
    }
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl Clone for World {
    fn clone(&self) -> Self {
        let mut copy = Self::new();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.store.copy_from(&source.store);
        self.groups.copy_from(&source.groups);
        self.motion.copy_from(&source.motion);
        self.touching.clone_from(&source.touching);
        self.pair_limit = source.pair_limit;
        self.last_search = source.last_search;
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("len", &self.len())
            .field("method", &self.method())
            .finish_non_exhaustive()
    }
}
