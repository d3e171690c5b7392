//! Steps bodies: each flies in a straight line from one impact to the next.
//!
//! For the length of a step, the world's index holds a box around each body's whole path. The pairs
//! of those boxes give the first forecasts of impacts, which are then taken in order of time. An
//! impact changes two paths, so their old forecasts lapse, and their new boxes give new ones.

mod forecast;
mod impact;
mod part;

use alloc::vec::Vec;
use core::cmp::Reverse;

pub use self::impact::Impact;
use super::rounding::round;
use crate::error::{Result, check_size};
use crate::math::{Aabb, MAX_COORDINATE, Vec2};
use crate::shape::Point;
use crate::world::{Between, Filter, Flight, Forecast, SlotPair, StepBuffers, Store, World};

/// The version of a path that won't change again in this step, as nothing can push the body.
const STILL: u32 = u32::MAX;
/// Covers the rounding of a path's ends, as a share of their coordinates.
const PATH_SLACK: f32 = 4.0 * f32::EPSILON;
/// Lapsed forecasts are cleared out when there are this many more than the last clearing left.
const MOST_LAPSED: usize = 1 << 16;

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

    /// Sets the most impacts that one body may have in a step. The default is 16, and the least 1.
    ///
    /// At the limit, a body stays at its last contact until the next step, and keeps its velocity.
    pub fn set_impact_limit(&mut self, limit: u32) {
        self.motion.impact_limit = limit.clamp(1, STILL - 1);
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
        if found.is_ok() {
            self.forecast_all();
            self.fly(impacts);
            self.land();
            self.part();
        }
        let World { store, groups, .. } = &mut *self.world;
        store.bodies.iter().for_each(|body| groups.refresh(store, body.slot));
        found
    }

    /// Starts each body's flight, and gives the index the box around it.
    fn take_off(&mut self) {
        let World { store, groups, motion, .. } = &mut *self.world;
        self.buffers.flights.clear();
        self.buffers.flights.extend(store.bodies.iter().map(|body| {
            let hot = &store.hot[body.slot as usize];
            if hot.is_fixed() || !hot.is_enabled() {
                return Flight { version: STILL, ..Flight::default() };
            }
            motion.before_shift(store, body.slot);
            groups.set_box(hot, path_box(store.aabb(body.slot), body.velocity, self.dt));
            let version = if body.mass.is_finite() { 0 } else { STILL };
            Flight { since: 0.0, velocity: body.velocity, version }
        }));
    }

    /// Takes the impacts in order of time.
    fn fly(&mut self, impacts: &mut Vec<Impact>) {
        let mut clear_at = self.buffers.forecasts.len() + MOST_LAPSED;
        while let Some(Reverse(forecast)) = self.buffers.forecasts.pop() {
            if !is_current(&self.world.store, &self.buffers.flights, &forecast) {
                continue;
            }
            let (a, b) = forecast.pair.slots();
            let changed = self.collide(forecast.pair, impacts);
            for (slot, _) in [a, b].into_iter().zip(changed).filter(|&(_, changed)| changed) {
                let flight =
                    self.buffers.flights[self.world.store.hot[slot as usize].body as usize];
                let area =
                    path_box(self.world.store.aabb(slot), flight.velocity, self.dt - flight.since);
                self.world.groups.set_box(&self.world.store.hot[slot as usize], area);
                // If both changed, the second forecasts their next meeting.
                self.forecast_near(slot, area, if slot == a && changed[1] { b } else { slot });
            }
            if self.buffers.forecasts.len() > clear_at {
                let StepBuffers { forecasts, flights, .. } = &mut *self.buffers;
                forecasts.retain(|forecast| is_current(&self.world.store, flights, &forecast.0));
                clear_at = 2 * forecasts.len() + MOST_LAPSED;
            }
        }
    }

    /// Forecasts a body's meetings with all that is in an area, but `skipped`.
    fn forecast_near(&mut self, slot: u32, area: Aabb, skipped: u32) {
        let StepBuffers { forecasts, flights, .. } = &mut *self.buffers;
        let paths = forecast::Paths { store: &self.world.store, flights, dt: self.dt };
        self.world.query(Filter::SOLID).asked_by(slot).for_each_in(area, |other, _| {
            if other != slot && other != skipped {
                forecasts.extend(paths.forecast(SlotPair::new(slot, other)).0.map(Reverse));
            }
        });
    }

    /// Forecasts the meetings of all candidate pairs, and lists those that overlap already.
    fn forecast_all(&mut self) {
        let StepBuffers { forecasts, flights, overlaps, .. } = &mut *self.buffers;
        let paths = forecast::Paths { store: &self.world.store, flights, dt: self.dt };
        overlaps.clear();
        for &pair in &self.world.candidates.pairs {
            let (forecast, is_overlapping) = paths.forecast(pair);
            if let Some(forecast) = forecast {
                forecasts.push(Reverse(forecast));
            }
            if is_overlapping {
                overlaps.push(pair);
            }
        }
    }

    /// Puts each body at the end of its flight.
    fn land(&mut self) {
        let store = &mut self.world.store;
        for (body, flight) in store.bodies.iter().zip(&self.buffers.flights) {
            let position = &mut store.hot[body.slot as usize].position;
            let travel = Point::from(flight.velocity) * (self.dt - flight.since);
            *position = round(Point::from(*position) + travel);
        }
    }
}

/// The version of a collider's path. That of one which is no body never changes.
#[inline]
fn version(store: &Store, flights: &[Flight], slot: u32) -> u32 {
    flights.get(store.hot[slot as usize].body as usize).map_or(STILL, |flight| flight.version)
}

#[inline]
fn is_current(store: &Store, flights: &[Flight], forecast: &Forecast) -> bool {
    let (a, b) = forecast.pair.slots();
    [a, b].map(|slot| version(store, flights, slot)) == forecast.versions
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
