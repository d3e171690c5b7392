//! What an impact does to two bodies, and how it is reported.

use alloc::vec::Vec;

use super::forecast::{Collision, Encounter, Party, Paths};
use super::{STILL, Step};
use crate::math::Vec2;
use crate::motion::rounding::{round, round_outward};
use crate::shape::min;
use crate::world::{Flight, Id, SlotPair};

/// A body meeting something during [`World::step`](crate::World::step).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The lower id.
    pub a: Id,
    /// The higher id.
    pub b: Id,
    /// The tag of `a`.
    pub tag_a: u64,
    /// The tag of `b`.
    pub tag_b: u64,
    /// How much of the step had passed, from 0 to 1.
    pub fraction: f32,
    /// Where they met.
    pub point: Vec2,
    /// A unit vector from `a` to `b`.
    pub normal: Vec2,
    /// How fast they were closing along the normal, which suits a sound's volume or damage.
    pub speed: f32,
    /// The cell of `a`, if that is a tile grid.
    pub cell_a: Option<[i32; 2]>,
    /// The cell of `b`, if that is a tile grid.
    pub cell_b: Option<[i32; 2]>,
}

impl Impact {
    /// The collider that is not `id`, or `None` if neither is.
    pub fn other(&self, id: Id) -> Option<Id> {
        id.partner_in(self.a, self.b)
    }
}

/// How one body's flight begins again.
struct Departure {
    slot: u32,
    position: Vec2,
    velocity: Vec2,
    is_held: bool,
}

impl Step<'_> {
    /// Carries out a pair's forecast. Returns whether the path of each changed.
    pub(super) fn collide(&mut self, pair: SlotPair, impacts: &mut Vec<Impact>) -> [bool; 2] {
        // Neither path has changed since the forecast, so this finds just what that did.
        let paths = Paths { store: &self.world.store, flights: &self.buffers.flights, dt: self.dt };
        let (mut time, parties) = paths.parties(pair);
        let departures = match paths.encounter(time, &parties).0 {
            Encounter::Miss => return [false; 2],
            Encounter::Buried => parties.map(|party| Departure {
                slot: party.slot,
                position: round(party.position),
                velocity: party.velocity.to_vec2(),
                is_held: true,
            }),
            Encounter::Impact(collision) => {
                time = min(time + collision.delay, self.dt);
                impacts.push(self.describe(&parties, &collision, time));
                self.bounce(&parties, &collision)
            }
        };
        let changed = parties.map(|party| party.version != STILL);
        for (departure, _) in departures.iter().zip(changed).filter(|&(_, changed)| changed) {
            self.depart(departure, time);
        }
        changed
    }

    /// The tags are left for the end of the step.
    fn describe(&self, [a, b]: &[Party; 2], collision: &Collision, time: f64) -> Impact {
        let store = &self.world.store;
        Impact {
            a: store.id(a.slot),
            b: store.id(b.slot),
            tag_a: 0,
            tag_b: 0,
            fraction: if time > 0.0 { (time / self.dt) as f32 } else { 0.0 },
            point: collision.point.to_vec2(),
            normal: collision.normal.to_vec2(),
            speed: (a.velocity - b.velocity).dot(collision.normal) as f32,
            cell_a: collision.cells[0],
            cell_b: collision.cells[1],
        }
    }

    fn bounce(&self, parties: &[Party; 2], collision: &Collision) -> [Departure; 2] {
        let (store, [a, b], normal) = (&self.world.store, parties, collision.normal);
        let bounciness = |party: &Party| match store.body(party.slot) {
            Some(body) => f64::from(body.bounciness),
            None => f64::from(store.cold[party.slot as usize].bounciness),
        };
        let lightness = |party: &Party| match store.body(party.slot) {
            Some(body) if party.version != STILL => 1.0 / f64::from(body.mass),
            _ => 0.0,
        };
        // Dividing by the normal's square keeps its rounding from adding or taking energy.
        let closing = (a.velocity - b.velocity).dot(normal) / normal.dot(normal);
        let impulse =
            (1.0 + min(bounciness(a), bounciness(b))) * closing / (lightness(a) + lightness(b));
        [(a, -normal), (b, normal)].map(|(party, away)| Departure {
            slot: party.slot,
            position: round_outward(party.position + party.velocity * collision.delay, away, 0.0),
            velocity: round(party.velocity + away * (impulse * lightness(party))),
            is_held: party.version.saturating_add(1) >= self.world.motion.impact_limit,
        })
    }

    fn depart(&mut self, departure: &Departure, since: f64) {
        let Departure { slot, position, velocity, is_held } = *departure;
        let hot = &mut self.world.store.hot[slot as usize];
        hot.position = position;
        self.world.store.bodies[hot.body as usize].velocity = velocity;
        let flight = &mut self.buffers.flights[slot as usize];
        let (velocity, version) =
            if is_held { (Vec2::ZERO, STILL) } else { (velocity, flight.version + 1) };
        *flight = Flight { since, position, velocity, version, ..*flight };
    }
}
