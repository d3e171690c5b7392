//! The world itself: making and copying one, and adding and removing its colliders.

use alloc::vec::Vec;
use core::fmt;

use crate::broad_phase::{BroadPhase, SlotPair};
use crate::colliders::{Collider, Colliders, Id};
use crate::crowd::Crowds;
use crate::dynamics::Dynamics;
use crate::error::Result;
use crate::index::Method;
use crate::mover::Movers;
use crate::narrow_phase::{Events, NarrowPhase};
use crate::query::{Filter, Query};
use crate::snapshot::{Scratch, state};

state! {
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
    #[derive(Default)]
    pub struct World {
        pub(super) colliders: Colliders,
        pub(super) broad_phase: BroadPhase,
        pub(super) narrow_phase: NarrowPhase,
        pub(super) events: Events,
        pub(super) movers: Movers,
        pub(super) crowds: Crowds,
        pub(super) dynamics: Dynamics,
        pub(super) resting_pairs: Scratch<Vec<SlotPair>>,
    }
}

impl World {
    /// An empty world.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts a query among the colliders that pass `filter`. It sees every earlier edit.
    #[inline]
    pub fn query<'a>(&'a self, filter: Filter<'a>) -> Query<'a> {
        Query { colliders: &self.colliders, filter }
    }

    /// The method that finds boxes.
    pub fn method(&self) -> Method {
        self.colliders.groups().method()
    }

    /// Switches method, at any time. It changes only speed.
    pub fn set_method(&mut self, method: Method) {
        self.colliders.set_method(method);
    }

    /// Sets the most pairs, contacts, tiles or results in bulk that one call may find. The default
    /// is 20 million.
    pub fn set_pair_limit(&mut self, limit: usize) {
        self.colliders.pair_limit = limit;
    }

    /// Does now the indexing that the next query would. It changes only speed, and is worth
    /// calling after many moves if queries follow on several threads, or without `std`.
    pub fn prepare(&mut self) {
        self.colliders.store_and_groups().1.iter_mut().for_each(|group| group.index.prepare());
    }

    /// Adds a collider.
    ///
    /// # Errors
    ///
    /// If one of its numbers is NaN, infinite, negative where it is a size, or beyond ±1e9.
    pub fn insert(&mut self, collider: Collider) -> Result<Id> {
        collider.check()?;
        self.colliders.insert(collider)
    }

    /// Takes a collider out, and returns it as it could be inserted again. What it was touching
    /// gets an ended event.
    pub fn remove(&mut self, id: Id) -> Option<Collider> {
        let slot = self.colliders.find(id)?;
        let collider = self.colliders.collider(slot);
        self.colliders.remove(id);
        self.movers.remove(slot);
        self.crowds.remove(slot);
        self.dynamics.bouncing.remove(slot);
        Some(collider)
    }

    /// Removes every collider, as [`remove`](Self::remove) would, and keeps the memory.
    pub fn clear(&mut self) {
        // Backwards, so that the lowest slots are the first to be used again.
        for slot in (0..self.colliders.hot.len() as u32).rev() {
            if let Some(id) = self.colliders.occupant(slot) {
                self.remove(id);
            }
        }
    }

    /// How many colliders there are, disabled ones included.
    pub fn len(&self) -> usize {
        self.colliders.len()
    }

    /// Whether there are no colliders.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the id's collider is still here.
    #[inline]
    pub fn contains(&self, id: Id) -> bool {
        self.colliders.find(id).is_some()
    }

    /// Every collider's id, in order.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id> + Clone + '_ {
        (0..self.colliders.hot.len() as u32).filter_map(|slot| self.colliders.occupant(slot))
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
