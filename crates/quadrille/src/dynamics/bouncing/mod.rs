//! Steps bodies that bounce: each follows a `trajectory` from one impact to the next.
//!
//! For the length of a `step`, the index holds a box around each body's whole path, with some room
//! to spare. Each pair of those boxes gets a `time_of_impact`, and the `event_queue` takes them in
//! order. A `response` changes two paths, so their times lapse and are worked out again. Only a path
//! that leaves its box has to search the index. Last, bodies that overlap `separate`.

mod event_queue;
mod response;
mod separate;
mod step;
mod time_of_impact;
mod trajectory;

use alloc::vec::Vec;

use self::step::{NO_LINK, Step, StepBuffers};
use self::trajectory::{AT_REST, STILL, Trajectory, ball_radius, path_box};
use super::impact::Impact;
use crate::broad_phase::{BroadPhase, SlotPair};
use crate::colliders::{Between, Body, Colliders, Store};
use crate::error::Result;
use crate::math::{Point, scalar};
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
        buffers: Scratch<StepBuffers>,
    }
}

impl Default for Bouncing {
    fn default() -> Self {
        Self { impact_limit: DEFAULT_IMPACT_LIMIT, buffers: Scratch::default() }
    }
}

impl Bouncing {
    pub(crate) fn set_impact_limit(&mut self, limit: u32) {
        self.impact_limit = limit.clamp(1, MOST_IMPACTS);
    }

    pub(crate) fn step(
        &mut self,
        colliders: &mut Colliders,
        broad_phase: &mut BroadPhase,
        dt: f32,
        impacts: &mut Vec<Impact>,
    ) -> Result<()> {
        if colliders.bodies.is_empty() {
            return Ok(());
        }
        let (buffers, impact_limit) = (&mut *self.buffers, self.impact_limit);
        let mut step = Step { colliders, buffers, impact_limit, dt: dt.into() };
        step.begin();
        let found = broad_phase.find(step.colliders, Between::ALL, has_body);
        step.buffers.overlaps.clear();
        if found.is_ok() {
            step.schedule_all(&broad_phase.pairs);
            step.resolve(impacts);
        } else {
            step.dt = 0.0;
        }
        step.integrate();
        step.separate();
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
    /// Starts each body's trajectory, and gives the index the box around it.
    fn begin(&mut self) {
        let store = &mut *self.colliders;
        let StepBuffers { trajectories, first_links, .. } = &mut *self.buffers;
        trajectories.resize(store.hot.len(), AT_REST);
        first_links.resize(store.hot.len(), NO_LINK);
        let speeds: f32 = store.bodies.iter().map(|body| body.velocity.abs().max_element()).sum();
        let room = ROOM.0 * self.dt as f32 * (speeds / store.bodies.len() as f32);
        for number in 0..store.bodies.len() {
            let Body { slot, velocity, mass, .. } = store.bodies[number];
            let (at, hot) = (slot as usize, store.hot[slot as usize]);
            if hot.is_fixed() || !hot.is_enabled() {
                continue;
            }
            let start = store.aabb(slot);
            let room = scalar::min(room, ROOM.1 * scalar::min(start.size().x, start.size().y));
            store.set_path(slot, path_box(start, velocity, self.dt).union(start.grown(room)));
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
