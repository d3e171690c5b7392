//! What having an up adds to a move: slopes, steps, and finding and keeping to the ground.

use super::obstacles::Obstacle;
use super::rounding::{DIRECTION_ERROR, along, enters, round};
use super::settings::Response;
use super::solver::MoveSolver;
use crate::math::{Point, max, min};

/// Lets a slope of exactly the steepest angle be walked, however the scene is turned.
const SLOPE_SLACK: f64 = 1e-5;
/// Ground within this share of the mover's breadth is underfoot.
const UNDERFOOT: f64 = 1.0 / 200.0;
/// A cast forgives up to 2 ulps, plus this share of the mover's length, so a probe must go further.
const FORGIVEN: (f64, f64) = (8.0, 1.0 / 512.0);
/// By default a drop of half the mover's height is a fall, and one well under that is a slope.
const MOST_SNAP: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Surface {
    Ground,
    /// The corner of a step under a round foot. It bears the mover, however steep its normal.
    Edge,
    Wall,
    Ceiling,
}

impl MoveSolver<'_> {
    #[inline]
    pub(super) fn surface(&self, obstacle: &Obstacle) -> Surface {
        let facing = obstacle.normal().dot(self.up);
        let level = f64::from(self.mover.max_slope[0]) - SLOPE_SLACK;
        if facing >= level {
            Surface::Ground
        } else if facing <= -level {
            Surface::Ceiling
        } else if facing > SLOPE_SLACK && self.mover.step_height > 0.0 && self.is_edge(obstacle) {
            Surface::Edge
        } else {
            Surface::Wall
        }
    }

    /// Whether there is ground just beyond a contact, and no more than a step above the feet.
    fn is_edge(&self, obstacle: &Obstacle) -> bool {
        let (point, near) = (Point::from(obstacle.hit.point), self.underfoot());
        let Some(outward) = self.sideways(obstacle.normal()).unit() else { return false };
        let from = round(point + (self.up * 2.0 - outward) * near);
        self.is_within_a_step(point, self.position.into())
            && (self.obstacles.cast_ray(from, (self.up * (-4.0 * near)).to_vec2()))
                .is_some_and(|top| !top.hit.started_inside && self.is_walkable(top.normal()))
    }

    /// Whether a point is no more than a step above the feet of the mover at `position`.
    fn is_within_a_step(&self, point: Point, position: Point) -> bool {
        let height = (point - position).dot(self.up) + self.obstacles.caster().extent(-self.up);
        height <= f64::from(self.mover.step_height) + FORGIVEN.0 * self.ulp()
    }

    #[inline]
    pub(super) fn is_walkable(&self, normal: Point) -> bool {
        normal.dot(self.up) >= f64::from(self.mover.max_slope[0]) - SLOPE_SLACK
    }

    /// The part of a motion that is neither up nor down.
    #[inline]
    pub(super) fn sideways(&self, motion: Point) -> Point {
        along(motion, self.up)
    }

    /// What becomes of a motion that goes into a surface.
    #[inline]
    pub(super) fn fit(&self, motion: Point, normal: Point, surface: Surface) -> Point {
        let (facing, rise) = (normal.dot(self.up), motion.dot(self.up));
        match surface {
            // Weight is borne, and never turned into a slide. The speed sideways is kept.
            Surface::Ground => {
                let sideways = self.sideways(motion);
                sideways - self.up * (sideways.dot(normal) / facing)
            }
            Surface::Edge if rise <= 0.0 => Some(self.sideways(motion))
                .filter(|&way| !enters(way, normal))
                .unwrap_or(Point::ZERO),
            // Pushing against a steep slope neither climbs it nor slows a fall down it.
            Surface::Wall | Surface::Edge
                if facing > SLOPE_SLACK && enters(self.sideways(motion), normal) =>
            {
                let tangent = normal.perp();
                if rise > 0.0 {
                    tangent * (rise / tangent.dot(self.up))
                } else {
                    along(self.up * rise, normal)
                }
            }
            _ => along(motion, normal),
        }
    }

    /// How near the ground must be for the mover to be on it.
    #[inline]
    pub(super) fn underfoot(&self) -> f64 {
        let least = FORGIVEN.0 * self.ulp() + FORGIVEN.1 * self.size.magnitude();
        max(UNDERFOOT * self.breadth(), least)
    }

    /// The normal of the ground that the last move ended on.
    #[inline]
    fn last_ground(&self) -> Option<Point> {
        Some(self.last_move?.ground_normal.into()).filter(|&normal| normal != Point::ZERO)
    }

    #[inline]
    fn is_rising(&self) -> bool {
        self.intent.dot(self.up) > DIRECTION_ERROR * self.intent.magnitude()
    }

    /// Makes sure that a drop through a ledge goes far enough not to be caught by it again.
    pub(super) fn clear_ledge(&mut self) {
        if self.last_move.is_some_and(|last| last.on_one_way) && !self.is_rising() {
            let short = self.underfoot() + self.intent.dot(self.up);
            self.intent = self.intent - self.up * max(short, 0.0);
        }
    }

    /// Tries to get past a low obstacle by going up, across and down. Returns the share of the
    /// move that is then done.
    #[inline]
    pub(super) fn step_up(&mut self, step: &Obstacle, done: f64, end: f64) -> Option<f64> {
        let wanted = self.mover.step_height > 0.0
            && self.up != Point::ZERO
            && step.response == Response::Slide
            && !(self.is_passive || self.is_rising())
            && enters(self.sideways(self.intent), step.normal());
        if !wanted {
            return None;
        }
        let (start, hits) = (self.position, self.hits.len());
        let is_standing = self.ground.is_some()
            || self.last_ground().is_some()
            || self.find_ground(self.underfoot()).is_some();
        let share = if is_standing { self.climb(done, end) } else { None };
        if share.is_none() {
            self.position = start;
            self.hits.truncate(hits);
        }
        share
    }

    fn climb(&mut self, done: f64, end: f64) -> Option<f64> {
        let (start, near) = (Point::from(self.position), self.underfoot());
        self.go(self.up * (f64::from(self.mover.step_height) + near), self.up)?;
        let top = self.position;
        let left = end - done;
        let across = self.target(self.sideways(self.intent) * left, self.up);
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
        if advance <= FORGIVEN.0 * self.ulp() {
            return None;
        }
        let rise = (Point::from(self.position) - start).dot(self.up);
        let landing = self.go(self.up * -rise, Point::ZERO)?;
        if let Some(landing) = &landing {
            let is_low = self.is_within_a_step(landing.hit.point.into(), start);
            if !(is_low && self.bears(landing)) {
                return None;
            }
        }
        (self.ground, self.is_settled) = (landing.or(self.ground), landing.is_some());
        Some(share)
    }

    /// Moves in a straight line until blocked. `None` if the mover is inside something.
    pub(super) fn go(&mut self, motion: Point, beside: Point) -> Option<Option<Obstacle>> {
        let (from, target) = (self.position, self.target(motion, beside));
        let obstacle = self.obstacles.probe(from, target - from);
        match &obstacle {
            None => self.position = target,
            Some(obstacle) if obstacle.hit.started_inside => return None,
            Some(obstacle) => _ = self.arrive(Point::from(target) - from.into(), obstacle),
        }
        Some(obstacle)
    }

    #[inline]
    fn bears(&self, obstacle: &Obstacle) -> bool {
        obstacle.response != Response::Bounce
            && matches!(self.surface(obstacle), Surface::Ground | Surface::Edge)
    }

    /// Sets the mover down on ground within `distance` below it, or else leaves it where it is.
    #[inline]
    pub(super) fn find_ground(&mut self, distance: f64) -> Option<Obstacle> {
        let (start, down) = (self.position, (self.up * -distance).to_vec2());
        let below = self.obstacles.probe(start, down).filter(|it| !it.hit.started_inside)?;
        self.arrive(down.into(), &below);
        let ground = if self.bears(&below) { Some(below) } else { self.ground_beside(&below) };
        if ground.is_none() {
            self.position = start;
        }
        ground
    }

    /// What keeps the mover from sliding down a steep slope: ground at its foot, or the other side
    /// of a crevice. A mover that was not grounded there could never jump out.
    fn ground_beside(&self, slope: &Obstacle) -> Option<Obstacle> {
        let downhill = along(-self.up, slope.normal()).unit()?;
        let other = self.obstacles.probe(self.position, (downhill * self.underfoot()).to_vec2())?;
        if other.hit.started_inside || [slope.response, other.response].contains(&Response::Bounce)
        {
            None
        } else if self.bears(&other) {
            Some(other)
        } else {
            self.is_crevice(slope.normal(), other.normal()).then_some(*slope)
        }
    }

    /// Whether two surfaces that face each other stop a fall between them.
    fn is_crevice(&self, a: Point, b: Point) -> bool {
        a.cross(self.up) * b.cross(self.up) < 0.0 && (a + b).dot(self.up) > SLOPE_SLACK
    }

    /// Grounds a mover whose fall has ended in a corner. A crevice may be too narrow for a short
    /// probe to tell.
    pub(super) fn rest_in_crevice(&mut self, side: &Obstacle, other: Point) {
        let is_falling = enters(self.intent, self.up) && side.response == Response::Slide;
        if is_falling && !self.is_settled && self.is_crevice(side.normal(), other) {
            (self.ground, self.is_settled) = (Some(*side), true);
        }
    }

    /// Ends a move by finding out what the mover stands on, and pulling it down to that.
    #[inline]
    pub(super) fn settle(&mut self) {
        if self.up == Point::ZERO {
            return;
        }
        if !(self.is_settled || self.squeezed) {
            let (touched, last_ground) = (self.ground.take().is_some(), self.last_ground());
            let mut distance = self.underfoot();
            if self.is_rising() {
                let follows_ground =
                    last_ground.is_some_and(|normal| !enters(-self.intent, normal));
                if !(touched || follows_ground) {
                    return;
                }
            } else if touched || last_ground.is_some() {
                distance += self.snap_distance();
            }
            self.ground = self.find_ground(distance);
        }
        if self.ground.is_some() && self.deflected.dot(self.up) < 0.0 {
            self.deflected = self.sideways(self.deflected);
        }
    }

    #[inline]
    fn snap_distance(&self) -> f64 {
        match self.mover.snap {
            Some(0.0) => 0.0,
            Some(distance) => f64::from(distance) + self.climbed,
            None => {
                let [cos, sin] = self.mover.max_slope.map(f64::from);
                let drop = self.intent.cross(self.up).abs() * sin / cos;
                let up = self.obstacles.rotation().unapply(self.up.to_vec2()).abs();
                let most = MOST_SNAP * self.size.dot(up.into());
                min(drop, most) + f64::from(self.mover.step_height) + self.climbed
            }
        }
    }
}
