//! What having an up adds to a move: slopes, and finding and keeping to the ground.

use super::obstacles::Obstacle;
use super::rounding::{DIRECTION_ERROR, along, enters};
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
        let level = self.least_walkable();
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

    /// The least cosine between up and the normal of ground.
    #[inline]
    pub(super) fn least_walkable(&self) -> f64 {
        f64::from(self.mover.max_slope[0]) - SLOPE_SLACK
    }

    #[inline]
    pub(super) fn is_walkable(&self, normal: Point) -> bool {
        normal.dot(self.up) >= self.least_walkable()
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
    pub(super) fn last_ground(&self) -> Option<Point> {
        let last = self.last_move.filter(|last| !last.is_dropping)?;
        Some(last.normal.into()).filter(|&normal| normal != Point::ZERO)
    }

    #[inline]
    pub(super) fn is_rising(&self) -> bool {
        self.intent.dot(self.up) > DIRECTION_ERROR * self.intent.magnitude()
    }

    /// Makes sure that a drop through a ledge goes far enough not to be caught by it again.
    pub(super) fn clear_ledge(&mut self) {
        if self.last_move.is_some_and(|last| last.on_one_way) && !self.is_rising() {
            let short = self.underfoot() + self.intent.dot(self.up);
            self.intent = self.intent - self.up * max(short, 0.0);
        }
    }

    /// Sets down a mover that a slope has launched past its crest. Says whether it was in the air.
    pub(super) fn come_down(&mut self) -> bool {
        let start = self.position;
        let may_be_up = self.climbed > 0.0 && !(self.is_passive || self.is_rising());
        let ground = if may_be_up { self.find_ground(self.climbed) } else { None };
        if self.position != start {
            (self.ground, self.is_settled) = (ground, true);
        }
        self.position != start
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
    pub(super) fn bears(&self, obstacle: &Obstacle) -> bool {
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
        if !self.is_settled {
            self.keep_to_ledges();
        }
        if !self.is_settled {
            let (latest, last_ground) = (self.ground.take(), self.last_ground());
            let touched = latest.is_some();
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
            // One that is too big for where it is can't cast for the ground.
            self.ground = (latest.and_then(|it| self.floor_ahead(&it)))
                .or_else(|| self.find_ground(distance))
                .or(latest.filter(|it| it.hit.started_inside));
        }
        if let Some(ground) = self.ground.filter(|_| !self.obstacles.is_pressed) {
            self.ground = Some(self.main_support(ground));
        }
        if self.ground.is_some() && self.deflected.dot(self.up) < 0.0 {
            self.deflected = self.sideways(self.deflected);
        }
    }

    /// Keeps a walker from slipping into a one-way floor that is flush with the one it was on.
    #[inline]
    fn keep_to_ledges(&mut self) {
        let Some((normal, deck)) = self.last_ground().zip(self.deck) else { return };
        let may_stay =
            !(self.request.drop_through || self.obstacles.is_pressed || self.is_rising());
        if may_stay && !self.is_alone_with(deck.id.slot, self.position) {
            let normal = self.ground.map_or(normal, |ground| ground.normal());
            if let Some(ledge) = self.mount_ledges(normal).filter(|ledge| self.bears(ledge)) {
                (self.ground, self.is_settled) = (Some(ledge), true);
            }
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
