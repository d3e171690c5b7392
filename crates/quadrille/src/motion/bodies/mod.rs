//! Steps bodies: each flies in a straight line from one impact to the next.
//!
//! For the length of a step, the world's index holds a box around each body's whole path, with some
//! room to spare. The pairs of those boxes are the neighbours, and give the first forecasts of
//! impacts, which are then taken in order of time. An impact changes two paths, so their forecasts
//! lapse and are made again. Only a path that leaves its box has to search the index.

mod agenda;
mod forecast;
mod impact;
mod part;

use alloc::vec::Vec;

pub use self::impact::Impact;
use super::rounding::round;
use crate::error::{Result, check_size};
use crate::math::{Aabb, MAX_COORDINATE, Vec2, scalar};
use crate::shape::Point;
use crate::world::{Between, Flight, Form, Hot, SlotPair, StepBuffers, Store, World};

/// The version of a path that won't change again in this step, as nothing can push the collider.
const STILL: u32 = u32::MAX;
const AT_REST: Flight =
    Flight { since: 0.0, position: Vec2::ZERO, velocity: Vec2::ZERO, radius: -1.0, version: STILL };
/// A ball that is wedged between two walls has no end of impacts, and each is listed.
const MOST_IMPACTS: u32 = 1 << 16;
const NO_LINK: u32 = u32::MAX;
/// Covers the rounding of a path's ends, as a share of their coordinates.
const PATH_SLACK: f32 = 4.0 * f32::EPSILON;
/// A box has room for this many times the bodies' mean travel, which holds most paths after an
/// impact, but no more than this share of its size, which at most doubles the pairs.
const ROOM: (f32, f32) = (1.5, 0.25);

/// # Bodies
///
/// A collider with a [velocity](crate::Collider::velocity) or a [mass](crate::Collider::mass) is a
/// body. Bodies bounce off each other and off every other solid collider that their layers meet.
/// They have no torque, friction or joints.
impl World {
    /// Moves every body on by `dt` seconds, and lists the impacts in order of time.
    ///
    /// Nothing tunnels, however fast. Bodies that overlap are moved apart, with no change to their
    /// velocities unless they are closing. For gravity, add to the velocities before each step.
    ///
    /// ```
    /// use quadrille::{Collider, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let cue = world.insert(Collider::circle(1.0).velocity([8.0, 0.0]))?;
    /// let red = world.insert(Collider::circle(1.0).at([6.0, 0.0]).mass(1.0))?;
    ///
    /// let mut impacts = Vec::new();
    /// world.step(1.0, &mut impacts)?;
    /// assert_eq!((impacts[0].fraction, impacts[0].speed), (0.5, 8.0));
    /// assert_eq!(world.velocity(cue), Some(Vec2::ZERO));
    /// assert_eq!(world.position(red), Some(Vec2::new(10.0, 0.0)));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `dt` is negative or not finite, or if more pairs of paths come near each other than the
    /// [pair limit](Self::set_pair_limit). Nothing has then moved.
    pub fn step(&mut self, dt: f32, impacts: &mut Vec<Impact>) -> Result<()> {
        impacts.clear();
        let dt = f64::from(check_size("dt", dt)?);
        if self.store.bodies.is_empty() {
            return Ok(());
        }
        let mut buffers = core::mem::take(&mut self.motion.buffers);
        let result = Step { world: self, buffers: &mut buffers, dt }.run(impacts);
        self.motion.buffers = buffers;
        result
    }

    /// Sets the most impacts that one body may have in a step. The default is 16, the least 1,
    /// and the most 65,536.
    ///
    /// At the limit, a body stays at its last contact until the next step, and keeps its velocity.
    pub fn set_impact_limit(&mut self, limit: u32) {
        self.motion.impact_limit = limit.clamp(1, MOST_IMPACTS);
    }
}

/// A step in progress.
struct Step<'a> {
    world: &'a mut World,
    buffers: &'a mut StepBuffers,
    dt: f64,
}

impl Step<'_> {
    fn run(&mut self, impacts: &mut Vec<Impact>) -> Result<()> {
        self.take_off();
        let found = self.world.find_candidates(Between::ALL, has_body);
        self.buffers.overlaps.clear();
        if found.is_ok() {
            self.forecast_all();
            self.fly(impacts);
        } else {
            self.dt = 0.0;
        }
        self.land();
        self.part();
        let World { store, groups, .. } = &mut *self.world;
        store.bodies.iter().for_each(|body| groups.refresh(store, body.slot));
        // Apart from the impacts, these cache misses overlap.
        for impact in impacts {
            [impact.tag_a, impact.tag_b] =
                [impact.a, impact.b].map(|id| store.cold[id.slot as usize].tag);
        }
        found
    }

    /// Starts each body's flight, and gives the index the box around it.
    fn take_off(&mut self) {
        let World { store, groups, motion, .. } = &mut *self.world;
        let StepBuffers { flights, first_links, .. } = &mut *self.buffers;
        flights.resize(store.hot.len(), AT_REST);
        first_links.resize(store.hot.len(), NO_LINK);
        let speeds: f32 = store.bodies.iter().map(|body| body.velocity.abs().max_element()).sum();
        let room = ROOM.0 * self.dt as f32 * (speeds / store.bodies.len() as f32);
        for body in &store.bodies {
            let (at, velocity) = (body.slot as usize, body.velocity);
            let hot = &store.hot[at];
            if hot.is_fixed() || !hot.is_enabled() {
                continue;
            }
            motion.before_shift(store, body.slot);
            let start = store.aabb(body.slot);
            let room = scalar::min(room, ROOM.1 * scalar::min(start.size().x, start.size().y));
            groups.set_box(hot, path_box(start, velocity, self.dt).union(start.grown(room)));
            let version = if body.mass.is_finite() { 0 } else { STILL };
            let (position, radius) = (hot.position, ball_radius(hot));
            flights[at] = Flight { since: 0.0, position, velocity, radius, version };
            first_links[at] = NO_LINK;
        }
    }

    /// Puts each body at the end of its flight.
    fn land(&mut self) {
        let store = &mut self.world.store;
        for body in &store.bodies {
            let flight = core::mem::replace(&mut self.buffers.flights[body.slot as usize], AT_REST);
            let position = &mut store.hot[body.slot as usize].position;
            let travel = Point::from(flight.velocity) * (self.dt - flight.since);
            *position = round(Point::from(*position) + travel);
        }
    }
}

/// A collider's radius if it is a solid circle, and otherwise a negative number.
#[inline]
fn ball_radius(hot: &Hot) -> f32 {
    let is_ball = hot.form == Form::Circle && !hot.has(Hot::ONE_WAY | Hot::SENSOR);
    if is_ball { hot.half.x } else { AT_REST.radius }
}

fn has_body(store: &Store, pair: SlotPair) -> bool {
    let (a, b) = pair.slots();
    store.body(a).or(store.body(b)).is_some()
}

/// The box around all that a box passes over in this time.
#[inline]
fn path_box(start: Aabb, velocity: Vec2, time: f64) -> Aabb {
    let farthest = Vec2::splat(MAX_COORDINATE);
    let travel = (velocity * time as f32).max(-farthest).min(farthest);
    let (min, max) = (start.min + travel.min(Vec2::ZERO), start.max + travel.max(Vec2::ZERO));
    let slack = min.abs().max(max.abs()) * PATH_SLACK;
    Aabb::new(min - slack, max + slack)
}
