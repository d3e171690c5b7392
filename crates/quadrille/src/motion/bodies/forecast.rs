//! When two colliders will meet, if both keep to their present paths.

use super::{STILL, ball_radius};
use crate::math::scalar::sqrt64;
use crate::math::{MAX_COORDINATE, Vec2};
use crate::motion::rounding::{AIMING_ERROR, ROUNDING, grain, round, round_outward};
use crate::shape::{Point, max, min};
use crate::world::{Flight, Forecast, Form, Hot, Placed, SlotPair, Solid, Store, Strike};

/// Circles count as overlapping from this many grains deep, as casts do.
pub(super) const OVERLAP_GRAINS: f64 = 4.0;
/// A cast's fraction is off by up to this share of it, and so an impact by that share of the travel.
const TIMING_ERROR: f64 = 2.0 * ROUNDING;
/// A body of which that error is more than this share bounces early, to stay on its side of a line.
const MOST_ERROR_BORNE: f64 = 1.0 / 64.0;

/// The bodies' flights, and the colliders that they belong to.
#[derive(Clone, Copy)]
pub(super) struct Paths<'a> {
    pub(super) store: &'a Store,
    pub(super) flights: &'a [Flight],
    pub(super) dt: f64,
}

/// One of a pair, at the time when the later of their flights began.
#[derive(Clone, Copy)]
pub(super) struct Party {
    pub(super) slot: u32,
    /// Negative unless it is a plain ball.
    radius: f64,
    pub(super) position: Point,
    pub(super) velocity: Point,
    pub(super) version: u32,
}

/// What becomes of a pair.
pub(super) enum Encounter {
    Miss,
    Impact(Collision),
    /// One is so deep in a grid or a concave shape that its way can't be seen, so it must wait.
    Buried,
}

pub(super) struct Collision {
    /// Seconds after the parties' time.
    pub(super) delay: f64,
    /// From the first party to the second.
    pub(super) normal: Point,
    pub(super) point: Point,
    pub(super) cells: [Option<[i32; 2]>; 2],
}

/// Whether two things close on each other along `normal` by more than their velocities' rounding.
#[inline]
fn are_closing([a, b]: &[Party; 2], normal: Point) -> bool {
    let noise = AIMING_ERROR * (a.velocity.magnitude() + b.velocity.magnitude());
    (a.velocity - b.velocity).dot(normal) > noise * normal.magnitude()
}

impl Paths<'_> {
    /// A pair's next impact, and whether they overlap.
    #[inline(always)]
    pub(super) fn forecast(&self, pair: SlotPair) -> (Option<Forecast>, bool) {
        let (now, parties) = self.parties(pair);
        let (encounter, is_overlapping) = self.encounter(now, &parties);
        let time = match encounter {
            Encounter::Miss => return (None, is_overlapping),
            Encounter::Impact(collision) => min(now + collision.delay, self.dt),
            Encounter::Buried => now,
        };
        let versions = parties.map(|party| party.version);
        (Some(Forecast { time: (time + 0.0).to_bits(), pair, versions }), is_overlapping)
    }

    /// The time since which both have flown straight, and the two at that time.
    #[inline(always)]
    pub(super) fn parties(&self, pair: SlotPair) -> (f64, [Party; 2]) {
        let (a, b) = pair.slots();
        let now = max(self.flights[a as usize].since, self.flights[b as usize].since);
        let party = |slot: u32| {
            let Flight { since, mut position, velocity, mut radius, version } =
                self.flights[slot as usize];
            if radius < 0.0 {
                let hot = &self.store.hot[slot as usize];
                (position, radius) = (hot.position, ball_radius(hot));
            }
            let position = Point::from(position) + Point::from(velocity) * (now - since);
            Party { slot, radius: radius.into(), position, velocity: velocity.into(), version }
        };
        (now, [party(a), party(b)])
    }

    /// What becomes of a pair in the rest of the step, and whether they overlap at `now`.
    #[inline(always)]
    pub(super) fn encounter(&self, now: f64, parties: &[Party; 2]) -> (Encounter, bool) {
        let [a, b] = parties;
        if (a.version == STILL) & (b.version == STILL) {
            (Encounter::Miss, false)
        } else if (a.radius >= 0.0) & (b.radius >= 0.0) {
            balls(parties, self.dt - now)
        } else {
            self.solids(parties, self.dt - now)
        }
    }

    #[inline(never)]
    fn solids(&self, parties: &[Party; 2], time: f64) -> (Encounter, bool) {
        let hot = |party: &Party| &self.store.hot[party.slot as usize];
        if parties.iter().any(|party| hot(party).is_sensor()) {
            return (Encounter::Miss, false);
        }
        // Only the target of a cast can be one-way, and the larger makes the better frame.
        let rank = |party: &Party| {
            let size = self.store.aabb(party.slot).size().max_element();
            (hot(party).has(Hot::ONE_WAY), hot(party).form == Form::Grid, size)
        };
        let swapped = rank(&parties[0]) > rank(&parties[1]);
        let (mover, other) = (&parties[usize::from(swapped)], &parties[usize::from(!swapped)]);
        let place = |party: &Party| self.store.placed(party.slot).moved_to(round(party.position));
        let (caster, target) = (place(mover), place(other));

        let velocity = mover.velocity - other.velocity;
        let time = min(time, f64::from(MAX_COORDINATE) / velocity.magnitude());
        let delta = (velocity * time).to_vec2();
        let collision = |strike: Strike| {
            let mut delay = time * f64::from(strike.fraction);
            let breadth = |party| f64::from(-(-self.store.aabb(party).size()).max_element());
            let error = TIMING_ERROR * delay * velocity.magnitude();
            if error > MOST_ERROR_BORNE * breadth(mover.slot) {
                delay *= 1.0 - TIMING_ERROR;
            }
            let mut cells = [strike.caster_cell, strike.tile.map(|(cell, _)| cell)];
            let mut normal = Point::ZERO - strike.normal.into();
            if swapped {
                (cells, normal) = ([cells[1], cells[0]], strike.normal.into());
            }
            let point = Point::from(strike.point) + other.velocity * delay;
            match are_closing(parties, normal) {
                true => Encounter::Impact(Collision { delay, normal, point, cells }),
                false => Encounter::Miss,
            }
        };
        let Some(strike) = caster.cast(delta, &target, 1.0) else {
            return (Encounter::Miss, false);
        };
        let encounter = collision(strike);
        let is_convex =
            |it: &Placed<'_>| matches!(it.solid, Solid::Shape(shape) if shape.is_convex());
        let is_all_seen = !strike.started_inside || (is_convex(&caster) && is_convex(&target));
        if is_all_seen || delta == Vec2::ZERO || matches!(encounter, Encounter::Impact(_)) {
            return (encounter, strike.started_inside);
        }
        // It is leaving one face, but may be bound for another. Look from just outside.
        let outside = target.deepest_contact(&caster).map(|contact| {
            let (position, normal) = (Point::from(caster.pose.position), contact.normal.into());
            caster.moved_to(round_outward(position + normal * contact.depth.into(), normal, 0.0))
        });
        match outside.map(|caster| caster.cast(delta, &target, 1.0)) {
            Some(None) => (Encounter::Miss, true),
            Some(Some(strike)) if !strike.started_inside => (collision(strike), true),
            _ => (Encounter::Buried, true),
        }
    }
}

#[inline(always)]
fn balls(parties: &[Party; 2], time: f64) -> (Encounter, bool) {
    let [a, b] = parties;
    let (offset, velocity) = (b.position - a.position, a.velocity - b.velocity);
    let reach = a.radius + b.radius;
    let deep = max(reach - OVERLAP_GRAINS * grain(a.position, reach), 0.0);
    let distance_squared = offset.dot(offset);
    let is_overlapping = distance_squared < deep * deep;

    // Tested without a branch or a root, since most pairs miss and none can be predicted.
    let (closing, speed_squared) = (offset.dot(velocity), velocity.dot(velocity));
    let side = offset.cross(velocity);
    let chord_squared = reach * reach * speed_squared - side * side;
    let end = offset - velocity * time;
    let gets_there = (closing < speed_squared * time) | (end.dot(end) < reach * reach);
    if !((closing > 0.0) & (chord_squared > 0.0) & gets_there) {
        return (Encounter::Miss, is_overlapping);
    }
    let delay = max((closing - sqrt64(chord_squared)) / speed_squared, 0.0);
    let normal = (offset - velocity * delay).unit().or(velocity.unit());
    let Some(normal) = normal.filter(|&normal| are_closing(parties, normal)) else {
        return (Encounter::Miss, is_overlapping);
    };
    let point = a.position + a.velocity * delay + normal * a.radius;
    (Encounter::Impact(Collision { delay, normal, point, cells: [None; 2] }), is_overlapping)
}
