//! Gets a mover round a corner that is in its way: up a step, or past one that it barely clips.
//!
//! Rays find the far side of the corner, so the mover shifts no farther than it must, and fits
//! through any opening that is big enough. "Levels" are distances along the way that it shifts.

use super::ground::Surface;
use super::obstacles::Obstacle;
use super::rounding::{along, enters, round};
use super::settings::Response;
use super::solver::MoveSolver;
use crate::colliders::ShapeType;
use crate::math::{Point, max, min};

/// Rays start this share of the mover's length apart, so one starts in any opening that it fits.
const RAY_SPACING: f64 = 0.9;
/// Bounds the rays for a mover that is tiny beside its step height, and the treads under a round foot.
const MOST_RAYS: usize = 16;
/// The side of a corner faces the way of a nudge by at least this cosine.
const SQUARE: f64 = 0.9;

/// What rays found beyond a contact.
enum Beyond {
    /// The level of the corner's far side.
    Top(f64),
    /// There is solid all the way.
    Wall,
    /// Whatever it is, it is too thin or too odd for a ray.
    Unknown,
}

impl MoveSolver<'_> {
    /// The level of the mover's lowest point, along `up`.
    fn feet(&self, up: Point) -> f64 {
        Point::from(self.position).dot(up) - self.obstacles.caster.extent(-up)
    }

    /// The highest level that a step from `base` may have.
    fn step_limit(&self, base: f64) -> f64 {
        base + f64::from(self.mover.step_height) + 2.0 * self.slack(None)
    }

    /// A ray along `-up` at a point's place, between two levels.
    fn ray_down(&self, place: Point, up: Point, [high, low]: [f64; 2]) -> Option<Obstacle> {
        let from = round(place + up * (high - place.dot(up)));
        self.obstacles.cast_ray(from, (up * (low - high)).to_vec2())
    }

    /// Looks at `place`, which is just beyond a contact, for a surface that faces `up` by `cosine`.
    fn top_at(&self, place: Point, up: Point, cosine: f64, limit: f64) -> Beyond {
        let (caster, near) = (&self.obstacles.caster, self.underfoot());
        let spacing = RAY_SPACING * (caster.extent(up) + caster.extent(-up));
        let (mut high, low) = (place.dot(up) + 2.0 * near, place.dot(up) - 2.0 * near);
        let mut found = Beyond::Wall;
        for _ in 0..MOST_RAYS {
            match self.ray_down(place, up, [high, low]) {
                Some(top) if top.hit.started_inside => {}
                Some(top) if top.normal().dot(up) >= cosine => {
                    return Beyond::Top(top.point().dot(up));
                }
                _ => found = Beyond::Unknown,
            }
            if high >= limit + near {
                break;
            }
            high = min(high + spacing, limit + near);
        }
        found
    }

    /// Whether a contact that is too steep to walk on is part of a step, and so bears the mover.
    pub(super) fn is_edge(&self, obstacle: &Obstacle) -> bool {
        let (level, near) = (obstacle.point().dot(self.up), self.underfoot());
        let height = f64::from(self.mover.step_height);
        if self.perch.is_some_and(|top| (top - height - near..top + near).contains(&level)) {
            return true;
        }
        let Some(outward) = self.sideways(obstacle.normal()).unit() else { return false };
        let (place, base) = (obstacle.point() - outward * near, self.feet(self.up));
        level <= self.step_limit(self.perch.map_or(base, |top| max(top, base)))
            && !obstacle.hit.one_way
            && (self.ray_down(place, self.up, [level + 2.0 * near, level - 2.0 * near]))
                .is_some_and(|top| !top.hit.started_inside && self.is_walkable(top.normal()))
    }

    /// Tries to get on to a low obstacle by going up, across and down. Returns the share of the
    /// move that is then done.
    #[inline]
    pub(super) fn step_up(&mut self, step: &Obstacle, done: f64, end: f64) -> Option<f64> {
        let wanted = self.mover.step_height > 0.0
            && self.up != Point::ZERO
            && step.response == Response::Slide
            && !(self.is_passive || self.obstacles.is_pressed || self.is_rising())
            && enters(self.sideways(self.intent), step.normal());
        if wanted { self.try_step(step, done, end) } else { None }
    }

    #[inline(never)]
    fn try_step(&mut self, step: &Obstacle, done: f64, end: f64) -> Option<f64> {
        let (up, near, forward) = (self.up, self.underfoot(), self.sideways(self.intent).unit()?);
        let support = match (self.ground, self.last_ground()) {
            (Some(ground), _) => ground.point().dot(up),
            (None, Some(_)) => self.foothold,
            (None, None) => self.find_ground(near)?.point().dot(up),
        };
        let (point, normal, feet) = (step.point(), step.normal(), self.feet(up));
        let base = max(max(feet, support), self.perch.unwrap_or(feet));
        let limit = self.step_limit(self.tread_before(point, forward, base));
        let cosine = self.least_walkable();
        let mut place = point + forward * near;
        let mut beyond = self.top_at(place, up, cosine, limit);
        if matches!(beyond, Beyond::Unknown) && normal.dot(up) > 0.0 {
            // A riser that leans back has its top farther on.
            place =
                place + forward * ((limit - point.dot(up)) * normal.dot(up) / -normal.dot(forward));
            beyond = self.top_at(place, up, cosine, limit);
        }
        let (tops, reach) = match beyond {
            Beyond::Top(top) if top > limit => return None,
            // A tread that slopes away is higher at its edge than where the ray met it.
            Beyond::Top(top) => {
                ([Some(top), Some(top + 2.0 * near)], (place - self.position.into()).dot(forward))
            }
            Beyond::Wall => return None,
            Beyond::Unknown => ([Some(limit + near), None], f64::INFINITY),
        };
        let (start, known, perch) = (self.position, self.hit_count(), self.perch);
        let run = self.sideways(self.intent).length();
        let goal = min(
            done + max(reach - Point::from(self.obstacles.extent.center()).dot(forward), near)
                / run,
            end,
        );
        // A round foot may have got under the lip of the step.
        let front = Point::from(start).dot(forward) + self.obstacles.caster.extent(forward);
        let under = if enters(up, normal) { front - point.dot(forward) + near } else { 0.0 };
        for top in tops.into_iter().flatten() {
            self.perch = if reach.is_finite() { Some(top) } else { perch };
            if let Some(share) = self.climb(top - feet, forward * under, limit, [done, goal]) {
                return Some(share);
            }
            (self.position, self.perch) = (start, perch);
            self.forget_hits(known);
        }
        None
    }

    /// The level of the tread before a riser, if a flight of steps leads there from `base`. A round
    /// foot may meet that riser before it has touched any of them.
    fn tread_before(&self, point: Point, forward: Point, base: f64) -> f64 {
        let (up, near) = (self.up, self.underfoot());
        let tread = |riser: Point| {
            let found = self.ray_down(riser - forward * near, up, [riser.dot(up), base - near])?;
            (!found.hit.started_inside && self.is_walkable(found.normal()))
                .then(|| found.point().dot(up))
        };
        let is_box = self.colliders.hot[self.slot as usize].shape_type == ShapeType::UprightRect;
        let Some(first) = (!is_box).then(|| tread(point)).flatten() else { return base };
        let (mut level, middle) =
            (first, Point::from(self.obstacles.aabb_at(self.position).center()));
        for _ in 0..MOST_RAYS {
            if level <= self.step_limit(base) {
                return max(first, base);
            }
            let from = middle + up * (level - near - middle.dot(up));
            let riser = self.obstacles.cast_ray(round(from), along(point - from, up).to_vec2());
            match riser.and_then(|riser| tread(riser.point())) {
                Some(lower) if level <= self.step_limit(lower) => level = lower,
                _ => break,
            }
        }
        base
    }

    /// Goes up by `rise`, across for a share of the move, and down on to ground below `limit`. It
    /// keeps back by `lip` on the way up.
    fn climb(&mut self, rise: f64, lip: Point, limit: f64, [done, end]: [f64; 2]) -> Option<f64> {
        let (start, up) = (Point::from(self.position), self.up);
        for motion in [-lip, up * max(rise, 0.0), lip].into_iter().filter(|&it| it != Point::ZERO) {
            self.go(motion, up)?;
        }
        let (top, left) = (self.position, end - done);
        let across = self.target(self.sideways(self.intent) * left, up);
        let mut share = end;
        match self.cast_leg(across - top, done, left) {
            None => self.position = across,
            Some(wall) if wall.hit.started_inside => return None,
            Some(wall) => {
                self.arrive(Point::from(across) - top.into(), &wall);
                share = done + left * f64::from(wall.hit.fraction);
            }
        }
        let advance = (Point::from(self.position) - top.into()).magnitude();
        if advance <= 2.0 * self.slack(None) {
            return None;
        }
        let rise = (Point::from(self.position) - start).dot(up);
        let landing = self.go(up * -(rise + self.underfoot()), Point::ZERO)?;
        if let Some(landing) = &landing {
            let level = landing.point().dot(up);
            // A round foot may come down on the next corner up.
            let is_low = level <= self.perch.map_or(limit, |top| max(limit, self.step_limit(top)));
            if !(is_low && self.bears(landing)) {
                return None;
            }
            self.perch = self.perch.map(|top| max(top, level));
        }
        (self.ground, self.is_settled) = (landing.or(self.ground), landing.is_some());
        Some(share)
    }

    /// Nudges the mover round a corner that it has barely clipped. Says whether it did.
    #[inline]
    pub(super) fn round_corner(&mut self, corner: &Obstacle, surface: Surface) -> bool {
        let is_overhead = self.is_rising() && enters(self.up, corner.normal());
        self.mover.corner_correction > 0.0
            && corner.response == Response::Slide
            && !self.is_passive
            && (if self.up == Point::ZERO { surface == Surface::Wall } else { is_overhead })
            && self.nudge(corner).is_some()
    }

    #[inline(never)]
    fn nudge(&mut self, corner: &Obstacle) -> Option<()> {
        let is_round = self.colliders.hot[self.slot as usize].shape_type == ShapeType::Circle;
        let heading = self.intent.unit()?;
        let forward = match self.up == Point::ZERO {
            false => self.up,
            true if !is_round && corner.normal().dot(heading) < -SQUARE => -corner.normal(),
            true => heading,
        };
        let (start, near) = (self.position, self.underfoot());
        let offset = corner.point() - self.obstacles.aabb_at(start).center().into();
        let side = if offset.dot(forward.perp()) > 0.0 { -forward.perp() } else { forward.perp() };
        // Never against the way that the player steers.
        if enters(self.intent, side) {
            return None;
        }
        let (edge, most) =
            (self.feet(side), f64::from(self.mover.corner_correction) + self.slack(None));
        // Far enough for the mover's widest part to be beside the corner.
        let ahead = (forward * (max(offset.dot(forward), 0.0) + near)).to_vec2();
        let is_square_on = along(corner.normal(), forward) == Point::ZERO;
        let ahead = if is_square_on { (forward * near).to_vec2() } else { ahead };
        let shift = match self.top_at(corner.point() + forward * near, side, SQUARE, edge + most) {
            Beyond::Top(level) => level - edge,
            Beyond::Wall => return None,
            Beyond::Unknown => {
                // It may be a line, which the mover can feel for with its own side.
                let beside = round(Point::from(start) + side * (most + near)) + ahead;
                let end = self.obstacles.probe(beside, (side * -(most + near)).to_vec2())?;
                let is_side = !end.hit.started_inside && end.normal().dot(side) >= SQUARE;
                is_side.then(|| (most + near) * f64::from(1.0 - end.hit.fraction))?
            }
        };
        let is_clear = shift <= most
            && self.go(side * shift, side).is_some()
            && self.obstacles.probe(self.position, ahead).is_none();
        if !is_clear {
            self.position = start;
        }
        is_clear.then_some(())
    }
}
