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
/// A body that gives by less than this share of the mover's breadth is not followed, so it can sleep.
const CREEP: f64 = 1.0 / 4096.0;
/// Steps that are climbed don't count as legs, up to this many.
const MOST_STEPS: usize = 1024;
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
        let (mut legs, mut steps, mut has_nudged) = (0, 0, false);
        while legs < MOST_LEGS + 2 * steps.min(MOST_STEPS) {
            legs += 1;
            let (left, from) = (end - done, self.position);
            let target = self.target(course * left, beside);
            let floor = if legs == 1 { self.known_floor() } else { None };
            let obstacle = floor.or_else(|| self.cast_leg(target - from, done, left));
            if is_walking {
                let made = obstacle.as_ref().map_or(1.0, |obstacle| obstacle.hit.fraction);
                self.climbed += max(course.dot(self.up), 0.0) * left * f64::from(made);
            }
            let Some(mut obstacle) = obstacle else {
                self.is_settled &= target == from;
                self.position = target;
                return;
            };
            if obstacle.hit.started_inside {
                if self.obstacles.is_pressed {
                    return self.slide_squeezed(course * left);
                }
                self.depenetrate(done);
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
            let leg = Point::from(target) - from.into();
            if !has_cleared_seam && self.clear_seam(leg, &mut obstacle) {
                has_cleared_seam = true;
                continue;
            }
            let (normal, fraction) = (obstacle.normal(), obstacle.hit.fraction);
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
            if surface != Surface::Ground {
                let has_landed = core::mem::take(&mut is_walking) && self.come_down();
                if let Some(share) =
                    if has_landed { Some(done) } else { self.step_up(&obstacle, done, end) }
                {
                    if share >= end {
                        return;
                    }
                    (done, pressed, beside, steps) = (share, Point::ZERO, self.up, steps + 1);
                    course = self.intent;
                    continue;
                }
                if !has_nudged && self.round_corner(&obstacle, surface) {
                    (has_nudged, pressed, beside, self.is_settled) =
                        (true, Point::ZERO, Point::ZERO, false);
                    continue;
                }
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
        let is_creep = || {
            gap <= CREEP * self.breadth()
                && !self.is_walkable(normal)
                && self.obstacles.yields(obstacle.slot)
        };
        if skippable <= TOUCHING_ULPS * ulp(from, self.obstacles.reach())
            || (self.mover.mass.is_finite() && is_creep())
        {
            return false;
        }
        // The slack is the fraction's own rounding, so that round figures give round results.
        self.position = round_outward(from + travel, normal, 0.5 * ROUNDING * gap);
        true
    }

    /// Casts a leg that spans `left` of the move from `done`, and lists what it crosses.
    #[inline]
    pub(super) fn cast_leg(&mut self, delta: Vec2, done: f64, left: f64) -> Option<Obstacle> {
        let (store, known, hits) = (self.colliders, self.hit_count(), &mut self.hits);
        let obstacle = self.obstacles.cast(self.position, delta, &mut |crossed| {
            hits.iter_mut().for_each(|hits| hits.push(store.hit(crossed.slot, crossed.hit)));
        });
        if self.hit_count() > known {
            self.order_crossings(known, obstacle.as_ref(), [done, left]);
        }
        obstacle
    }

    /// Keeps those of the hits from `first` on that are news, and come before the leg is blocked.
    fn order_crossings(&mut self, first: usize, block: Option<&Obstacle>, [done, left]: [f64; 2]) {
        let limit = match block {
            Some(block) if block.hit.started_inside => -1.0,
            Some(block) => block.hit.fraction,
            None => 1.0,
        };
        let Some(hits) = self.hits.take() else { return };
        let order =
            |hit: &Hit| ((hit.fraction + 0.0).to_bits(), hit.id, hit.material, !hit.one_way);
        hits[first..].sort_unstable_by_key(order);
        let mut kept = first;
        for at in first..hits.len() {
            let hit = hits[at];
            let is_same = |earlier: &Hit| (earlier.id, earlier.material) == (hit.id, hit.material);
            // Only a grid is crossed more than once in a leg.
            let earlier = &hits[..if hit.cell.is_some() { kept } else { first }];
            if hit.fraction <= limit && !earlier.iter().any(is_same) {
                hits[kept] =
                    Hit { fraction: self.fraction(done + left * f64::from(hit.fraction)), ..hit };
                kept += 1;
            }
        }
        hits.truncate(kept);
        self.hits = Some(hits);
    }

    #[inline]
    pub(super) fn note_hit(&mut self, obstacle: &Obstacle, surface: Surface, share: f64) {
        let bounces = obstacle.response == Response::Bounce;
        // A corner is found by hitting one of its sides again, which is no news.
        let key = (obstacle.slot, obstacle.hit.normal, obstacle.hit.tile.map(|tile| tile.1));
        let is_same = |hit: &Hit| (hit.id.slot, hit.normal, hit.material) == key;
        if bounces
            || !self
                .listed_hits()
                .iter()
                .rev()
                .take(2)
                .any(|hit| is_same(hit) && !hit.started_inside)
        {
            self.report(obstacle, share);
        }
        match surface {
            Surface::Ground | Surface::Edge if bounces => {}
            Surface::Ground | Surface::Edge => {
                (self.ground, self.is_settled) = (Some(*obstacle), true);
                self.foot =
                    (obstacle.normal() == self.up).then(|| obstacle.hit.point - self.position);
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
                let of = |slot, material| {
                    self.colliders.own_bounciness(slot, material).map_or(1.0, f64::from)
                };
                let material = obstacle.hit.tile.map(|tile| tile.1);
                let rebound = 1.0 + min(of(self.slot, None), of(obstacle.slot, material));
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
