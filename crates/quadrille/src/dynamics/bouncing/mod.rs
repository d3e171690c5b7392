//! Steps bodies that bounce: each follows a `trajectory` from one impact to the next.
//!
//! For the length of a `step`, the index holds a box around each body's whole path, with some room
//! to spare. Each pair of those boxes gets a `time_of_impact`, and the `event_queue` takes them in
//! order. A `response`, which is a `rebound` that no `seam` may turn aside,
//! changes two paths, so their times lapse and are worked out again. Only a path
//! that leaves its box has to search the index. Last, bodies that overlap `separate`, and all
//! that impacts have left wrong `settle`.

mod event_queue;
mod rebound;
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
use crate::colliders::{Between, Body, Colliders, Hot, Id, Store};
use crate::error::Result;
use crate::math::{Frame, Point, Vec2, scalar};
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

    /// Does what can fail, before any other body has moved.
    pub(crate) fn prepare<'a>(
        &'a mut self,
        colliders: &'a mut Colliders,
        broad_phase: &mut BroadPhase,
        movers: &'a Movers,
        gravity: Vec2,
        dt: f32,
    ) -> Result<Step<'a>> {
        let is_idle = !colliders.bodies.iter().any(|body| body.mass.is_finite());
        let Self { impact_limit, memory, buffers } = self;
        let (impact_limit, began_at) = (*impact_limit, colliders.history().now());
        let dt = dt.into();
        let mut step = Step {
            colliders,
            buffers,
            memory,
            movers,
            began_at,
            impact_limit,
            gravity,
            dt,
            is_idle,
        };
        step.buffers.shoved.clear();
        if !is_idle {
            step.colliders.watch();
            step.begin(broad_phase)?;
            if step.follow_edits(&broad_phase.pairs) {
                step.begin(broad_phase)?;
            }
        }
        Ok(step)
    }
}

impl Step<'_> {
    /// Makes the step. `moved` has the rigid bodies that have just moved, and gets the others.
    pub(crate) fn finish(
        &mut self,
        broad_phase: &mut BroadPhase,
        impacts: &mut Vec<Impact>,
        moved: &mut Vec<Id>,
    ) -> Result<()> {
        if self.is_idle {
            self.drive(moved);
            return Ok(());
        }
        if self.colliders.history().now() != self.began_at {
            self.rewind(moved);
            self.begin(broad_phase)?;
        }
        let first = impacts.len();
        self.run(&broad_phase.pairs, impacts);
        self.end_paths();
        let (store, StepBuffers { starts, shoved, .. }) = (&*self.colliders, &*self.buffers);
        for (&Body { slot, .. }, &start) in store.bodies.iter().zip(starts) {
            let has_moved = store.hot[slot as usize].position != start;
            if has_moved || self.turns(slot) || shoved.binary_search(&slot).is_ok() {
                moved.push(store.id(slot));
            }
        }
        // Apart from the impacts, these cache misses overlap.
        for impact in &mut impacts[first..] {
            [impact.tag_a, impact.tag_b] =
                [impact.a, impact.b].map(|id| store.cold[id.slot as usize].tag);
        }
        Ok(())
    }

    /// Moves bodies that are all of infinite mass, and so have nothing to look for.
    fn drive(&mut self, moved: &mut Vec<Id>) {
        self.memory.resting.clear();
        for number in 0..self.colliders.bodies.len() {
            let Body { slot, velocity, .. } = self.colliders.bodies[number];
            let hot = self.colliders.hot[slot as usize];
            let end = round(Point::from(hot.position) + Point::from(velocity) * self.dt);
            if hot.is_free() && (end != hot.position || self.turns(slot)) {
                self.colliders.note_move(slot);
                self.colliders.advance(slot, end);
                self.colliders.end_path(slot);
                moved.push(self.colliders.id(slot));
            }
        }
    }

    /// Whether a collider turns in this step.
    #[inline]
    fn turns(&self, slot: u32) -> bool {
        let hot = &self.colliders.hot[slot as usize];
        hot.has(Hot::PHYSICS)
            && hot.is_free()
            && f64::from(self.colliders.velocity(slot).1) * self.dt != 0.0
    }

    /// Makes the step, given the pairs whose paths come near each other.
    fn run(&mut self, pairs: &[SlotPair], impacts: &mut Vec<Impact>) {
        self.buffers.pushers.iter().for_each(|&slot| self.colliders.note_move(slot));
        self.buffers.overlaps.clear();
        for number in 0..if self.gravity == Vec2::ZERO { 0 } else { self.colliders.bodies.len() } {
            let slot = self.colliders.bodies[number].slot;
            let trajectory = self.buffers.trajectories[slot as usize];
            if trajectory.version != STILL {
                self.colliders.make_body(slot).velocity = trajectory.velocity;
            }
        }
        self.hold_squeezed();
        self.schedule_all(pairs);
        self.resolve(impacts);
        self.integrate();
        self.slide_jammed();
        self.choose_pushes();
        self.make_pushes(pairs, impacts);
        self.keep_resting();
        self.memory.stepped_at = Some(self.colliders.tick());
    }

    /// Puts the rigid bodies back, as they are now turned, each with a trajectory to where it was.
    fn rewind(&mut self, moved: &[Id]) {
        for &Id { slot, .. } in moved {
            let (end, store) = (self.colliders.pose(slot), &mut *self.colliders);
            let center = store.rigids.get(slot).map_or(Point::ZERO, |rigid| rigid.center);
            let was = store.history().pose_at(slot, self.began_at, end);
            let shift = Frame::from(end).to_world(center) - Frame::from(was).to_world(center);
            let (position, aabb) = (round(Point::from(end.position) - shift), store.aabb(slot));
            store.advance(slot, position);
            store.set_path(slot, aabb.union(store.aabb(slot)));
            let velocity = round(shift.over(self.dt));
            self.buffers.trajectories[slot as usize] = Trajectory { position, velocity, ..AT_REST };
            self.buffers.rewound.push((slot, end.position));
        }
    }

    /// Starts each body's trajectory, and finds the pairs whose paths come near each other. If that
    /// fails, it leaves each where it is.
    fn begin(&mut self, broad_phase: &mut BroadPhase) -> Result<()> {
        let StepBuffers { trajectories, first_links, starts, pushers, .. } = &mut *self.buffers;
        let store = &mut *self.colliders;
        trajectories.resize(store.hot.len(), AT_REST);
        first_links.resize(store.hot.len(), NO_LINK);
        starts.clear();
        pushers.clear();
        let speeds: f32 = store.bodies.iter().map(|body| body.velocity.abs().max_element()).sum();
        let room = ROOM.0 * self.dt as f32 * (speeds / store.bodies.len() as f32);
        for number in 0..store.bodies.len() {
            let Body { slot, mut velocity, mass, .. } = store.bodies[number];
            let (at, hot) = (slot as usize, store.hot[slot as usize]);
            starts.push(hot.position);
            if !hot.is_free() {
                continue;
            }
            if self.gravity != Vec2::ZERO && mass.is_finite() {
                velocity = round(Point::from(velocity) + fall(store, self.gravity, slot) * self.dt);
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
        broad_phase.find(store, Between::ALL, has_body).inspect_err(|_| {
            self.dt = 0.0;
            self.integrate();
            self.end_paths();
        })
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
        for (slot, position) in self.buffers.rewound.drain(..) {
            self.buffers.trajectories[slot as usize] = AT_REST;
            self.colliders.advance(slot, position);
            self.colliders.end_path(slot);
        }
    }

    fn end_paths(&mut self) {
        for at in 0..self.colliders.bodies.len() {
            self.colliders.end_path(self.colliders.bodies[at].slot);
        }
    }
}

/// The acceleration of a body of finite mass.
#[inline]
fn fall(store: &Store, gravity: Vec2, slot: u32) -> Point {
    let is_sensor = store.hot[slot as usize].is_sensor();
    Point::from(gravity) * if is_sensor { 0.0 } else { store.physics(slot).gravity_scale.into() }
}

fn has_body(store: &Store, pair: SlotPair) -> bool {
    let (a, b) = pair.slots();
    store.body(a).or(store.body(b)).is_some()
}
