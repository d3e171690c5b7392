//! Moves in straight legs, changing course at each hit.
//!
//! Each new course is the move first asked for, fitted to the latest surface alone. So every leg
//! goes some way in the direction wanted, and none doubles back. A course that leads straight into
//! the surface before means a corner, and ends the move.

use super::ground::Surface;
use super::obstacles::Obstacle;
use super::rounding::{along, enters, round_outward, ulp};
use super::settings::Response;
use super::solver::MoveSolver;
use crate::math::{Point, ROUNDING, Vec2, max, min};
use crate::query::Hit;

/// Enough for a long slide along a finely divided curve, or a volley of bounces.
const MOST_LEGS: usize = 64;
/// Rounding outward can leave a gap of up to √2 ulps, and closing it again would be a creep.
const TOUCHING_ULPS: f64 = 1.5;
/// A cast forgives overlaps of up to this many ulps.
const FORGIVEN_ULPS: f64 = 4.0;
/// Two normals with a greater cosine than this belong to much the same wall.
const SAME_WAY: f64 = 0.9;
/// A leg this many times as long as the coordinates at its end can't be measured as finely as the
/// mover is placed there. It stops short by `SHORT_OF` of its length, and is cast again.
const FAR: f64 = 2.0;
const SHORT_OF: f64 = 1.0 / 1024.0;
/// Four such casts span the whole range of coordinates. A point bound for the origin would never end.
const MOST_REFINEMENTS: usize = 4;

impl MoveSolver<'_> {
    /// Makes the part of the move between two shares of it.
    #[inline]
    pub(super) fn slide(&mut self, done: f64, end: f64) {
        self.slide_beside(Point::ZERO, done, end);
    }

    /// [`slide`](Self::slide), given the normal of a surface that the mover is known to touch.
    pub(super) fn slide_beside(&mut self, mut beside: Point, mut done: f64, end: f64) {
        let mut course = self.intent;
        // The surface that it last slid on, if it has not moved since.
        let mut pressed = Point::ZERO;
        let (mut refinements, mut is_walking, mut has_cleared_seam) = (0, false, false);
        for _ in 0..MOST_LEGS {
            let (left, from) = (end - done, self.position);
            let target = self.target(course * left, beside);
            let obstacle = self.cast_leg(target - from, done, left);
            if is_walking {
                let made = obstacle.as_ref().map_or(1.0, |obstacle| obstacle.hit.fraction);
                self.climbed += max(course.dot(self.up), 0.0) * left * f64::from(made);
            }
            let Some(obstacle) = obstacle else {
                self.is_settled &= target == from;
                self.position = target;
                return;
            };
            if obstacle.hit.started_inside {
                if self.squeezed || !self.depenetrate(done) {
                    return self.slide_squeezed(course * left);
                }
                continue;
            }
            let normal = obstacle.normal();
            if !enters(course, normal) {
                // Only rounding led into it.
                if beside == normal {
                    course = course + normal * (self.ulp() / left + ROUNDING * course.length());
                }
                beside = normal;
                continue;
            }
            let (leg, fraction) = (Point::from(target) - from.into(), obstacle.hit.fraction);
            if !has_cleared_seam && self.clear_seam(leg, &obstacle) {
                has_cleared_seam = true;
                continue;
            }
            let travel = leg * f64::from(fraction);
            let arrival = Point::from(from) + travel;
            if refinements < MOST_REFINEMENTS
                && travel.magnitude() > FAR * (arrival.magnitude() + self.obstacles.reach())
            {
                refinements += 1;
                self.position = round_outward(arrival - travel * SHORT_OF, beside, 0.0);
                done += left * f64::from(fraction) * (1.0 - SHORT_OF);
                (pressed, self.is_settled) = (Point::ZERO, false);
                continue;
            }
            let reached = done + left * f64::from(fraction);
            if self.arrive(leg, &obstacle) {
                (done, pressed, self.is_settled, has_cleared_seam) =
                    (reached, Point::ZERO, false, false);
            }

            let surface = self.surface(&obstacle);
            if surface != Surface::Ground
                && let Some(share) = self.step_up(&obstacle, done, end)
            {
                if share >= end {
                    return;
                }
                (done, pressed, beside) = (share, Point::ZERO, self.up);
                course = self.intent;
                continue;
            }
            self.note_hit(&obstacle, surface, reached);
            course = self.respond(&obstacle, surface);
            is_walking = surface == Surface::Ground;
            if enters(course, pressed) {
                (course, self.deflected) = (Point::ZERO, Point::ZERO);
                self.rest_in_crevice(&obstacle, pressed);
            }
            if course == Point::ZERO || done >= end {
                return;
            }
            let bounced = obstacle.response == Response::Bounce && !self.is_passive;
            (beside, pressed) = (normal, if bounced { Point::ZERO } else { normal });
        }
    }

    /// Shifts the mover clear of a collider that only rounding has put in its way, such as the next
    /// box of a turned floor. Says whether it did.
    #[inline]
    fn clear_seam(&mut self, leg: Point, obstacle: &Obstacle) -> bool {
        // A grid's seams are hidden already.
        if obstacle.hit.tile.is_some() {
            return false;
        }
        let (start, tangent) = (self.position, obstacle.normal().perp());
        let arrival = Point::from(start) + leg * f64::from(obstacle.hit.fraction);
        let side = (Point::from(obstacle.hit.point) - arrival).dot(tangent);
        let (away, lift) =
            (if side > 0.0 { -tangent } else { tangent }, FORGIVEN_ULPS * self.ulp());
        if self.obstacles.caster().extent(-away) - side.abs() > lift {
            return false;
        }
        let is_clear = matches!(self.go(away * lift, away), Some(None))
            && (self.obstacles.probe(self.position, leg.to_vec2()))
                .is_none_or(|next| next.normal().dot(obstacle.normal()) < SAME_WAY);
        if is_clear {
            self.is_settled = false;
        } else {
            self.position = start;
        }
        is_clear
    }

    /// Where a motion ends, rounded away from the surface beside it.
    #[inline]
    pub(super) fn target(&self, motion: Point, beside: Point) -> Vec2 {
        let ideal = Point::from(self.position) + motion;
        if ideal.to_vec2() == self.position {
            return self.position;
        }
        round_outward(ideal, beside, 0.0)
    }

    /// Moves along a leg as far as its hit, unless it is touching already. Says whether it moved.
    #[inline]
    pub(super) fn arrive(&mut self, leg: Point, obstacle: &Obstacle) -> bool {
        let (travel, normal) = (leg * f64::from(obstacle.hit.fraction), obstacle.normal());
        let gap = -travel.dot(normal);
        let skippable = if obstacle.response == Response::Slide { gap } else { travel.magnitude() };
        let from = Point::from(self.position);
        if skippable <= TOUCHING_ULPS * ulp(from, self.obstacles.reach()) {
            return false;
        }
        // The slack is the fraction's own rounding, so that round figures give round results.
        self.position = round_outward(from + travel, normal, 0.5 * ROUNDING * gap);
        true
    }

    /// Casts a leg that spans `left` of the move from `done`, and lists what it crosses.
    #[inline]
    pub(super) fn cast_leg(&mut self, delta: Vec2, done: f64, left: f64) -> Option<Obstacle> {
        let (store, known, hits) = (self.colliders, self.hits.len(), &mut *self.hits);
        let obstacle = self.obstacles.cast(self.position, delta, &mut |crossed| {
            let hit = store.hit(crossed.slot, crossed.hit);
            if !hits[..known].iter().any(|earlier| earlier.id == hit.id) {
                hits.push(hit);
            }
        });
        if self.hits.len() > known {
            self.order_crossings(known, obstacle.as_ref(), [done, left]);
        }
        obstacle
    }

    /// Keeps those of the hits from `first` on that come before the leg is blocked.
    fn order_crossings(&mut self, first: usize, block: Option<&Obstacle>, [done, left]: [f64; 2]) {
        let limit = match block {
            Some(block) if block.hit.started_inside => -1.0,
            Some(block) => block.hit.fraction,
            None => 1.0,
        };
        let order = |hit: &Hit| ((hit.fraction + 0.0).to_bits(), hit.id, !hit.one_way);
        self.hits[first..].sort_unstable_by_key(order);
        let kept = self.hits[first..].partition_point(|hit| hit.fraction <= limit);
        self.hits.truncate(first + kept);
        for at in first..self.hits.len() {
            self.hits[at].fraction = self.fraction(done + left * f64::from(self.hits[at].fraction));
        }
    }

    #[inline]
    pub(super) fn note_hit(&mut self, obstacle: &Obstacle, surface: Surface, share: f64) {
        let bounces = obstacle.response == Response::Bounce;
        // A corner is found by hitting one of its sides again, which is no news.
        let is_same = |hit: &Hit| hit.id.slot == obstacle.slot && hit.normal == obstacle.hit.normal;
        if bounces || !self.hits.iter().rev().take(2).any(|hit| is_same(hit) && !hit.started_inside)
        {
            self.report(obstacle, share);
        }
        match surface {
            Surface::Ground | Surface::Edge if bounces => {}
            Surface::Ground | Surface::Edge => {
                (self.ground, self.is_settled) = (Some(*obstacle), true);
            }
            Surface::Wall => self.wall = Some(obstacle.hit.normal),
            Surface::Ceiling => self.ceiling = Some(obstacle.hit.normal),
        }
    }

    pub(super) fn stop(&mut self) {
        (self.intent, self.deflected, self.has_stopped) = (Point::ZERO, Point::ZERO, true);
    }

    /// The course to take after a hit.
    #[inline]
    fn respond(&mut self, obstacle: &Obstacle, surface: Surface) -> Point {
        let normal = obstacle.normal();
        match obstacle.response {
            Response::Stop if !self.is_passive => {
                self.stop();
                Point::ZERO
            }
            Response::Bounce if !self.is_passive => {
                let of = |slot: u32| f64::from(self.colliders.cold[slot as usize].bounciness);
                let rebound = 1.0 + min(of(self.slot), of(obstacle.slot));
                let reflect =
                    |motion: Point| motion - normal * (rebound * min(motion.dot(normal), 0.0));
                // After a slide, what was asked for may not lead into this surface; the slide did.
                let incoming =
                    if enters(self.intent, normal) { self.intent } else { self.deflected };
                (self.intent, self.deflected) = (reflect(incoming), reflect(self.deflected));
                if enters(incoming, normal) { self.intent } else { along(self.intent, normal) }
            }
            _ => {
                if enters(self.deflected, normal) {
                    self.deflected = match surface {
                        Surface::Ground => self.sideways(self.deflected),
                        _ => self.fit(self.deflected, normal, surface),
                    };
                }
                if enters(self.intent, normal) {
                    self.fit(self.intent, normal, surface)
                } else {
                    self.intent
                }
            }
        }
    }
}
