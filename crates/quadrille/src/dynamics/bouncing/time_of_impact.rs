//! When two colliders will meet, if both keep to their present paths.

use super::trajectory::{STILL, Trajectory, ball_radius};
use crate::broad_phase::SlotPair;
use crate::colliders::{Hot, ShapeType, Store};
use crate::math::{CircleSweep, MAX_COORDINATE, Point, ROUNDING, Vec2, max, min};
use crate::mover::rounding::{DIRECTION_ERROR, round, round_outward, ulp};
use crate::mover::{first_unpassed, is_convex};
use crate::narrow_phase::Placed;
use crate::shape::RawHit;

/// Circles count as overlapping from this many ulps deep, as casts do.
pub(super) const OVERLAP_ULPS: f64 = 4.0;
/// A cast's fraction is off by up to this share of it, and so an impact by that share of the travel.
const TIMING_ERROR: f64 = 2.0 * ROUNDING;
/// A body of which that error is more than this share bounces early, to stay on its side of a line.
const MOST_ERROR_BORNE: f64 = 1.0 / 64.0;

/// An impact that will happen unless either path changes first. They sort by time and then by id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TimeOfImpact {
    /// The bits of an `f64` that is not negative, which sort as it does.
    pub(super) time: u64,
    pub(super) pair: SlotPair,
    pub(super) versions: [u32; 2],
}

/// The bodies' trajectories, and the colliders that they belong to.
#[derive(Clone, Copy)]
pub(super) struct Paths<'a> {
    pub(super) store: &'a Store,
    pub(super) trajectories: &'a [Trajectory],
    pub(super) dt: f64,
}

/// One of a pair, at the time when the later of their trajectories began.
#[derive(Clone, Copy)]
pub(super) struct BodyState {
    pub(super) slot: u32,
    /// Negative unless it is a plain ball.
    pub(super) radius: f64,
    pub(super) position: Point,
    pub(super) velocity: Point,
    pub(super) version: u32,
}

/// What becomes of a pair.
pub(super) enum Outcome {
    Miss,
    Impact(Collision),
    /// One is so deep in a grid or a concave shape that its way can't be seen, so it must wait.
    Buried,
}

pub(super) struct Collision {
    /// Seconds after the bodies' time.
    pub(super) delay: f64,
    /// From the first body to the second.
    pub(super) normal: Point,
    pub(super) point: Point,
    pub(super) cells: [Option<[i32; 2]>; 2],
    pub(super) one_way: bool,
    /// How far a body is lifted along the normal, to get it over a seam.
    pub(super) lift: f64,
}

/// Whether two things close on each other along `normal` by more than their velocities' rounding.
#[inline]
pub(super) fn are_closing([a, b]: &[BodyState; 2], normal: Point) -> bool {
    let noise = DIRECTION_ERROR * (a.velocity.magnitude() + b.velocity.magnitude());
    (a.velocity - b.velocity).dot(normal) > noise * normal.magnitude()
}

impl Paths<'_> {
    /// A pair's next impact, and whether they overlap.
    #[inline(always)]
    pub(super) fn time_of_impact(&self, pair: SlotPair) -> (Option<TimeOfImpact>, bool) {
        let (now, bodies) = self.bodies(pair);
        let (outcome, is_overlapping) = self.outcome(now, &bodies);
        let time = match outcome {
            Outcome::Miss => return (None, is_overlapping),
            Outcome::Impact(collision) => min(now + collision.delay, self.dt),
            Outcome::Buried => now,
        };
        let versions = bodies.map(|body| body.version);
        (Some(TimeOfImpact { time: (time + 0.0).to_bits(), pair, versions }), is_overlapping)
    }

    /// The time since which both have moved straight, and the two at that time.
    #[inline(always)]
    pub(super) fn bodies(&self, pair: SlotPair) -> (f64, [BodyState; 2]) {
        let (a, b) = pair.slots();
        let now = max(self.trajectories[a as usize].since, self.trajectories[b as usize].since);
        let body = |slot: u32| {
            let Trajectory { since, mut position, velocity, mut radius, version } =
                self.trajectories[slot as usize];
            if radius < 0.0 {
                let hot = &self.store.hot[slot as usize];
                (position, radius) = (hot.position, ball_radius(hot));
            }
            let position = Point::from(position) + Point::from(velocity) * (now - since);
            BodyState { slot, radius: radius.into(), position, velocity: velocity.into(), version }
        };
        (now, [body(a), body(b)])
    }

    /// What becomes of a pair in the rest of the step, and whether they overlap at `now`.
    #[inline(always)]
    pub(super) fn outcome(&self, now: f64, bodies: &[BodyState; 2]) -> (Outcome, bool) {
        let [a, b] = bodies;
        if (a.version == STILL) & (b.version == STILL) {
            (Outcome::Miss, false)
        } else if (a.radius >= 0.0) & (b.radius >= 0.0) {
            balls(bodies, self.dt - now)
        } else {
            self.solids(bodies, self.dt - now)
        }
    }

    #[inline(never)]
    fn solids(&self, bodies: &[BodyState; 2], time: f64) -> (Outcome, bool) {
        let hot = |body: &BodyState| &self.store.hot[body.slot as usize];
        if bodies.iter().any(|body| hot(body).is_sensor()) {
            return (Outcome::Miss, false);
        }
        // Only the target of a cast can be one-way, and the larger makes the better frame.
        let rank = |body: &BodyState| {
            let size = self.store.aabb(body.slot).size().max_element();
            (hot(body).has(Hot::ONE_WAY), hot(body).shape_type == ShapeType::Grid, size)
        };
        let swapped = rank(&bodies[0]) > rank(&bodies[1]);
        let (mover, other) = (&bodies[usize::from(swapped)], &bodies[usize::from(!swapped)]);
        let place = |body: &BodyState| self.store.placed(body.slot).moved_to(round(body.position));
        let (caster, target) = (place(mover), place(other));

        let velocity = mover.velocity - other.velocity;
        let time = min(time, f64::from(MAX_COORDINATE) / velocity.magnitude());
        let delta = (velocity * time).to_vec2();
        let collision = |hit: RawHit| {
            let mut delay = time * f64::from(hit.fraction);
            let breadth = |body| f64::from(-(-self.store.aabb(body).size()).max_element());
            let error = TIMING_ERROR * delay * velocity.magnitude();
            if error > MOST_ERROR_BORNE * breadth(mover.slot) {
                delay *= 1.0 - TIMING_ERROR;
            }
            let mut cells = [hit.caster_cell, hit.tile.map(|(cell, _)| cell)];
            let mut normal = Point::ZERO - hit.normal.into();
            if swapped {
                (cells, normal) = ([cells[1], cells[0]], hit.normal.into());
            }
            let point = Point::from(hit.point) + other.velocity * delay;
            match are_closing(bodies, normal) {
                true => Outcome::Impact(Collision {
                    delay,
                    normal,
                    point,
                    cells,
                    one_way: hit.one_way,
                    lift: 0.0,
                }),
                false => Outcome::Miss,
            }
        };
        let cast = |caster: &Placed<'_>| {
            let cast = |target: &Placed<'_>| caster.cast(delta, target, 1.0);
            let mut passes = |hit: &RawHit| {
                hit.tile.is_some_and(|it| self.store.lets_through(other.slot, it.1, mover.slot))
            };
            let first = cast(&target)?;
            if first.started_inside || passes(&first) {
                first_unpassed(&target, first, &cast, &mut passes)
            } else {
                Some(first)
            }
        };
        let Some(hit) = cast(&caster) else { return (Outcome::Miss, false) };
        let outcome = collision(hit);
        let is_all_seen = !hit.started_inside || (is_convex(&caster) && is_convex(&target));
        if is_all_seen || delta == Vec2::ZERO || matches!(outcome, Outcome::Impact(_)) {
            return (outcome, hit.started_inside);
        }
        // It is leaving one face, but may be bound for another. Look from just outside.
        let outside = target.deepest_contact(&caster).map(|contact| {
            let (position, normal) = (Point::from(caster.pose.position), contact.normal.into());
            caster.moved_to(round_outward(position + normal * contact.depth.into(), normal, 0.0))
        });
        match outside.map(|caster| cast(&caster)) {
            Some(None) => (Outcome::Miss, true),
            Some(Some(hit)) if !hit.started_inside => (collision(hit), true),
            _ => (Outcome::Buried, true),
        }
    }
}

#[inline(always)]
fn balls(bodies: &[BodyState; 2], time: f64) -> (Outcome, bool) {
    let [a, b] = bodies;
    let (offset, velocity) = (b.position - a.position, a.velocity - b.velocity);
    let reach = a.radius + b.radius;
    let deep = max(reach - OVERLAP_ULPS * ulp(a.position, reach), 0.0);
    let distance_squared = offset.dot(offset);
    let is_overlapping = distance_squared < deep * deep;

    // Tested without a branch or a root, since most pairs miss and none can be predicted.
    let sweep = CircleSweep::new(-offset, velocity);
    if !((sweep.ahead > 0.0) & (sweep.closest(time) < reach * reach * sweep.speed_squared)) {
        return (Outcome::Miss, is_overlapping);
    }
    let delay = max(sweep.entry(reach).0, 0.0);
    let normal = (offset - velocity * delay).unit().or(velocity.unit());
    let Some(normal) = normal.filter(|&normal| are_closing(bodies, normal)) else {
        return (Outcome::Miss, is_overlapping);
    };
    let point = a.position + a.velocity * delay + normal * a.radius;
    (
        Outcome::Impact(Collision {
            delay,
            normal,
            point,
            cells: [None; 2],
            one_way: false,
            lift: 0.0,
        }),
        is_overlapping,
    )
}
