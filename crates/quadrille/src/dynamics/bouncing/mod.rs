//! Steps bodies that bounce: each follows a `trajectory` from one impact to the next.
//!
//! For the length of a `step`, the index holds a box around each body's whole path, with some room
//! to spare. Each pair of those boxes gets a `time_of_impact`, and the `event_queue` takes them in
//! order. A `response`, which no `seam` may turn aside,
//! changes two paths, so their times lapse and are worked out again. Only a path
//! that leaves its box has to search the index. Last, bodies that overlap `separate`, and all
//! that impacts have left wrong `settle`.

mod event_queue;
mod response;
#[cfg(feature = "serde")]
mod saving;
mod seam;
mod separate;
mod settle;
mod step;
mod time_of_impact;
mod trajectory;

use alloc::vec::Vec;

use self::step::{Memory, NO_LINK, Step, StepBuffers};
use self::trajectory::{AT_REST, STILL, Trajectory, ball_radius, path_box};
use super::impact::Impact;
use crate::broad_phase::{BroadPhase, SlotPair};
use crate::colliders::{Between, Body, Colliders, Id, Store};
use crate::error::Result;
use crate::math::{Point, Vec2, scalar};
use crate::mover::Movers;
use crate::mover::rounding::round;
use crate::snapshot::{Scratch, state};

/// Room for a break in billiards, while a jammed pile still costs a bounded time.
const DEFAULT_IMPACT_LIMIT: u32 = 16;
/// A ball that is wedged between two walls has no end of impacts, and each is listed.
const MOST_IMPACTS: u32 = 1 << 16;
/// A box has room for this many times the bodies' mean travel, which holds most paths after an
/// impact, but no more than this share of its size, which at most doubles the pairs.
const ROOM: (f32, f32) = (1.5, 0.25);

state! {
    #[derive(Debug)]
    pub(crate) struct Bouncing {
        impact_limit: u32,
        memory: Memory,
        buffers: Scratch<StepBuffers>,
    }
}

impl Default for Bouncing {
    fn default() -> Self {
        Self {
            impact_limit: DEFAULT_IMPACT_LIMIT,
            memory: Memory::default(),
            buffers: Scratch::default(),
        }
    }
}

impl Bouncing {
    pub(crate) fn set_impact_limit(&mut self, limit: u32) {
        self.impact_limit = limit.clamp(1, MOST_IMPACTS);
    }

    pub(crate) fn remove(&mut self, slot: u32) {
        self.memory.sides.remove(slot);
    }

    /// The pairs that may be touching, though rounding has left them apart.
    pub(crate) fn resting(&self) -> impl Iterator<Item = (Id, Id)> {
        self.memory.resting.iter().copied()
    }

    /// Hands whatever is remembered of a grid to the piece of it that now holds that place.
    pub(crate) fn after_split(&mut self, colliders: &Colliders, whole: Id, pieces: &[Id]) {
        for (slot, sides) in self.memory.sides.iter_mut() {
            sides.after_split(colliders, slot, whole, pieces);
        }
    }

    pub(crate) fn step(
        &mut self,
        colliders: &mut Colliders,
        broad_phase: &mut BroadPhase,
        movers: &Movers,
        dt: f32,
        impacts: &mut Vec<Impact>,
    ) -> Result<()> {
        if colliders.bodies.is_empty() {
            return Ok(());
        }
        colliders.watch();
        let Self { impact_limit, memory, buffers } = self;
        let (impact_limit, began_at) = (*impact_limit, colliders.history().now());
        let mut step =
            Step { colliders, buffers, memory, movers, began_at, impact_limit, dt: dt.into() };
        step.begin();
        let mut found = broad_phase.find(step.colliders, Between::ALL, has_body);
        if found.is_ok() && step.follow_edits(&broad_phase.pairs) {
            step.begin();
            found = broad_phase.find(step.colliders, Between::ALL, has_body);
        }
        if found.is_ok() {
            step.run(&broad_phase.pairs, impacts);
        } else {
            step.dt = 0.0;
            step.integrate();
        }
        for at in 0..colliders.bodies.len() {
            colliders.end_path(colliders.bodies[at].slot);
        }
        // Apart from the impacts, these cache misses overlap.
        for impact in impacts {
            [impact.tag_a, impact.tag_b] =
                [impact.a, impact.b].map(|id| colliders.cold[id.slot as usize].tag);
        }
        found
    }
}

impl Step<'_> {
    /// Makes the step, given the pairs whose paths come near each other.
    fn run(&mut self, pairs: &[SlotPair], impacts: &mut Vec<Impact>) {
        self.buffers.pushers.iter().for_each(|&slot| self.colliders.note_move(slot));
        self.buffers.overlaps.clear();
        self.hold_squeezed();
        self.schedule_all(pairs);
        self.resolve(impacts);
        self.integrate();
        self.slide_jammed();
        self.choose_pushes();
        self.make_pushes(pairs);
        self.keep_resting();
        self.memory.stepped_at = Some(self.colliders.tick());
    }

    /// Starts each body's trajectory, and gives the index the box around it.
    fn begin(&mut self) {
        let store = &mut *self.colliders;
        let StepBuffers { trajectories, first_links, starts, pushers, .. } = &mut *self.buffers;
        trajectories.resize(store.hot.len(), AT_REST);
        first_links.resize(store.hot.len(), NO_LINK);
        starts.clear();
        pushers.clear();
        let speeds: f32 = store.bodies.iter().map(|body| body.velocity.abs().max_element()).sum();
        let room = ROOM.0 * self.dt as f32 * (speeds / store.bodies.len() as f32);
        for number in 0..store.bodies.len() {
            let Body { slot, velocity, mass, .. } = store.bodies[number];
            let (at, hot) = (slot as usize, store.hot[slot as usize]);
            starts.push(hot.position);
            if hot.is_fixed() || !hot.is_enabled() {
                continue;
            }
            let start = store.aabb(slot);
            let room = scalar::min(room, ROOM.1 * scalar::min(start.size().x, start.size().y));
            store.set_path(slot, path_box(start, velocity, self.dt).union(start.grown(room)));
            let may_push =
                if mass.is_finite() { hot.may_have_ledges() } else { velocity != Vec2::ZERO };
            if may_push {
                pushers.push(slot);
            }
            let version = if mass.is_finite() { 0 } else { STILL };
            let (position, radius) = (hot.position, ball_radius(&hot));
            trajectories[at] = Trajectory { since: 0.0, position, velocity, radius, version };
            first_links[at] = NO_LINK;
        }
    }

    /// Puts each body at the end of its trajectory.
    fn integrate(&mut self) {
        for number in 0..self.colliders.bodies.len() {
            let slot = self.colliders.bodies[number].slot;
            let trajectory =
                core::mem::replace(&mut self.buffers.trajectories[slot as usize], AT_REST);
            let position = self.colliders.hot[slot as usize].position;
            let travel = Point::from(trajectory.velocity) * (self.dt - trajectory.since);
            self.colliders.advance(slot, round(Point::from(position) + travel));
        }
    }
}

fn has_body(store: &Store, pair: SlotPair) -> bool {
    let (a, b) = pair.slots();
    store.body(a).or(store.body(b)).is_some()
}
