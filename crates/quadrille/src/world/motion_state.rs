//! What moving things remember from one call to the next, and the buffers of a step.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::pair_sort::SlotPair;
use super::records::{Form, Hot};
use super::store::Store;
use super::{Hit, Id};
use crate::math::{Pose, Vec2};

/// Room for a break in billiards, while a jammed pile still costs a bounded time.
const DEFAULT_IMPACT_LIMIT: u32 = 16;
const NO_MEMORY: u32 = u32::MAX;

/// What carries a mover.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footing {
    pub(crate) id: Id,
    /// Where that collider was.
    pub(crate) pose: Pose,
    /// The point of the world that stays put on it.
    pub(crate) anchor: Vec2,
    /// Whether the user named it, so that it carries the mover without touching it.
    pub(crate) is_named: bool,
}

/// How a collider's latest move ended.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LastMove {
    /// If the collider is no longer here, the user has moved it and the rest is out of date.
    pub(crate) pose: Pose,
    pub(crate) footing: Option<Footing>,
    /// Zero if it was not grounded.
    pub(crate) ground_normal: Vec2,
    pub(crate) on_one_way: bool,
}

/// Where something with a one-way surface was before its latest run of changes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shift {
    pub(crate) from: Pose,
    /// The clock at the time.
    pub(crate) at: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Memory {
    slot: u32,
    pub(crate) last_move: Option<LastMove>,
    /// The clock just after that move.
    pub(crate) moved_at: u64,
    pub(crate) shift: Option<Shift>,
}

/// A collider's path during a step: a straight line. It has all that a pair of balls needs, in half
/// of a cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(crate) struct Flight {
    /// When it was at `position`, in seconds from the start of the step.
    pub(crate) since: f64,
    pub(crate) position: Vec2,
    /// Zero while it is held still, though the body keeps its own.
    pub(crate) velocity: Vec2,
    /// Negative unless it is a plain ball. The store then has its shape and position.
    pub(crate) radius: f32,
    /// How often the path has changed.
    pub(crate) version: u32,
}

/// One entry of a body's list of neighbours.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub(crate) other: u32,
    pub(crate) next: u32,
}

/// An impact that will happen unless either path changes first. They sort by time and then by id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Forecast {
    /// The bits of an `f64` that is not negative, which sort as it does.
    pub(crate) time: u64,
    pub(crate) pair: SlotPair,
    pub(crate) versions: [u32; 2],
}

/// None of this is state.
#[derive(Debug, Default)]
pub(crate) struct StepBuffers {
    /// By slot. Between steps, all are at rest.
    pub(crate) flights: Vec<Flight>,
    /// By slot, the first link of each body.
    pub(crate) first_links: Vec<u32>,
    pub(crate) links: Vec<Link>,
    /// The forecasts made at the start of the step, latest first.
    pub(crate) first_forecasts: Vec<Forecast>,
    /// Those made since.
    pub(crate) forecasts: BinaryHeap<Reverse<Forecast>>,
    /// The pairs that began the step in each other.
    pub(crate) overlaps: Vec<SlotPair>,
    /// How far each body is to be pushed to part it from others.
    pub(crate) pushes: Vec<Vec2>,
    /// The slots of the bodies to push.
    pub(crate) pushed: Vec<u32>,
    pub(crate) hits: Vec<Hit>,
}

/// Part of every snapshot.
#[derive(Debug)]
pub(crate) struct MotionState {
    /// Each slot's place in `memories`. Most colliders have none.
    places: Vec<u32>,
    memories: Vec<Memory>,
    /// Counts moves, so that a mover can tell what has shifted since its last.
    clock: u64,
    /// The clock at the latest shift of all.
    pub(crate) latest_shift: Option<u64>,
    pub(crate) impact_limit: u32,
    pub(crate) buffers: StepBuffers,
}

impl MotionState {
    #[inline]
    pub(crate) fn memory(&self, slot: u32) -> Option<&Memory> {
        self.memories.get(*self.places.get(slot as usize)? as usize)
    }

    #[inline]
    fn memory_mut(&mut self, slot: u32) -> &mut Memory {
        let at = slot as usize;
        if self.places.len() <= at {
            self.places.resize(at + 1, NO_MEMORY);
        }
        if self.places[at] == NO_MEMORY {
            self.places[at] = self.memories.len() as u32;
            self.memories.push(Memory { slot, last_move: None, moved_at: 0, shift: None });
        }
        &mut self.memories[self.places[at] as usize]
    }

    #[inline]
    pub(crate) fn note_move(&mut self, slot: u32, last_move: LastMove) {
        self.clock += 1;
        let clock = self.clock;
        let memory = self.memory_mut(slot);
        (memory.last_move, memory.moved_at) = (Some(last_move), clock);
    }

    /// Call this before a collider's pose changes. A one-way surface never pushes anything out, so
    /// one that rises past a mover's feet can catch it only by knowing where it came from.
    #[inline]
    pub(crate) fn before_shift(&mut self, store: &Store, slot: u32) {
        let hot = &store.hot[slot as usize];
        if hot.has(Hot::ONE_WAY) | (hot.form == Form::Grid) {
            self.note_shift(slot, store.pose(slot));
        }
    }

    #[cold]
    fn note_shift(&mut self, slot: u32, from: Pose) {
        let at = self.clock;
        self.latest_shift = Some(at);
        let shift = &mut self.memory_mut(slot).shift;
        if shift.is_none_or(|shift| shift.at != at) {
            *shift = Some(Shift { from, at });
        }
    }

    /// Forgets the collider in `slot`, which was removed.
    pub(super) fn removed(&mut self, slot: u32) {
        let Some(place) = self.places.get_mut(slot as usize) else { return };
        let place = core::mem::replace(place, NO_MEMORY);
        if place != NO_MEMORY {
            self.memories.swap_remove(place as usize);
            if let Some(moved) = self.memories.get(place as usize) {
                self.places[moved.slot as usize] = place;
            }
        }
    }

    /// Forgets every collider.
    pub(super) fn clear(&mut self) {
        self.places.clear();
        self.memories.clear();
        self.latest_shift = None;
    }

    /// `clone_from`, keeping every buffer.
    pub(super) fn copy_from(&mut self, source: &Self) {
        self.places.clone_from(&source.places);
        self.memories.clone_from(&source.memories);
        (self.clock, self.latest_shift) = (source.clock, source.latest_shift);
        self.impact_limit = source.impact_limit;
    }
}

impl Default for MotionState {
    fn default() -> Self {
        Self {
            places: Vec::new(),
            memories: Vec::new(),
            clock: 0,
            latest_shift: None,
            impact_limit: DEFAULT_IMPACT_LIMIT,
            buffers: StepBuffers::default(),
        }
    }
}
