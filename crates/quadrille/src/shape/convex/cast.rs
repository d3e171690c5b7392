//! When a moving convex shape first meets a still one, by swept separating axes.
//!
//! The move is free if some direction parts the two for all of it. The only directions that can
//! are the edges' normals, the one across the path, and, for rounded shapes, the one between two
//! corners. Otherwise the shapes meet when the last gap closes. A shape counts as parted while it
//! is no deeper than a tolerance, which is what frees sliding and grazing.

use super::hull::Hull;
use super::separation::{Edge, Separation, try_edges};
use crate::math::{AIMING_ERROR, CircleSweep, Frame, NOISE, Point, max, min};
use crate::shape::results::RawHit;

/// A move, and the rules by which it hits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Path {
    pub delta: Point,
    /// The unit direction, or zero.
    pub heading: Point,
    length: f64,
    pub tolerance: f64,
    /// A ray hits what it only touches, and a shape does not.
    pub is_ray: bool,
}

impl Path {
    #[inline]
    pub fn new(delta: Point, tolerance: f64, is_ray: bool) -> Self {
        let length = delta.length();
        let heading = if length > 0.0 { delta.over(length) } else { Point::ZERO };
        Self { delta, heading, length, tolerance, is_ray }
    }

    /// Whether a gap that grows by `speed` over the move lets it go free.
    #[inline(always)]
    pub fn clears(&self, gap: f64, speed: f64, noise: f64) -> bool {
        let near = gap >= -self.tolerance;
        if self.is_ray {
            min(gap, gap + speed) > noise || (near && self.leaves(speed))
        } else {
            // A move may use up only half of the tolerance, so that rounding the position it
            // ends at doesn't put the next one inside.
            near & ((gap + speed >= -0.5 * self.tolerance) | (speed >= -AIMING_ERROR * self.length))
        }
    }

    /// The first `share` of the move, by the rules for a shape, with another tolerance.
    pub fn part(&self, share: f64, tolerance: f64) -> Self {
        let (delta, length) = (self.delta * share, self.length * share);
        Self { delta, length, tolerance, is_ray: false, ..*self }
    }

    /// Whether a surface that recedes by `speed` can't be hit.
    #[inline(always)]
    pub fn leaves(&self, speed: f64) -> bool {
        if self.is_ray { speed > NOISE * self.length } else { speed >= -AIMING_ERROR * self.length }
    }

    /// The direction of a point that starts at `offset`, when it is closest to the origin.
    #[inline]
    pub fn closest_direction(&self, offset: Point) -> Option<Point> {
        let travel = -offset.dot(self.heading);
        if travel > 0.0 && travel < self.length {
            let side = self.heading.cross(offset);
            return (side != 0.0).then(|| self.heading.perp() * side.signum());
        }
        (if travel <= 0.0 { offset } else { offset + self.delta }).unit()
    }

    /// When a point that starts at `offset` enters a circle about the origin, and from which side.
    #[inline]
    pub fn enter_circle(&self, offset: Point, radius: f64) -> (f64, Option<Point>) {
        let (time, point) = CircleSweep::new(offset, self.delta).entry(radius);
        if time > 0.0 && offset.dot(offset) > radius * radius {
            return (min(time, 1.0), point.unit());
        }
        (0.0, offset.unit())
    }
}

/// The whole of an obstacle, of which the convex part being tested may be only some.
pub(crate) trait Surface {
    /// Whether a hit may have this normal, which a seam's may not.
    fn admits(&self, normal: Point) -> bool;

    /// Whether the part's farthest point in a direction is exposed, and so may be grazed.
    fn can_graze(&self, direction: Point) -> bool;

    /// How far the solid is known to go on past a farthest point that is not exposed.
    fn depth_beyond(&self, direction: Point) -> f64;
}

/// An obstacle that is all there.
struct Whole;

impl Surface for Whole {
    fn admits(&self, _: Point) -> bool {
        true
    }

    fn can_graze(&self, _: Point) -> bool {
        true
    }

    fn depth_beyond(&self, _: Point) -> f64 {
        0.0
    }
}

/// Casts `a` at `b`.
pub(crate) fn cast(a: &Hull, b: &Hull, path: &Path) -> Option<Toi> {
    SweptAxes::new(a, b, path, &Whole).finish()
}

/// A time of impact, in the frame of the cast.
#[derive(Clone, Copy)]
pub(crate) struct Toi {
    pub time: f64,
    pub point: Point,
    pub normal: Point,
    pub inside: bool,
    /// The normal at which the two convex parts meet, which the surface may not admit.
    pub met_at: Point,
    /// Whether the surface admits `normal`.
    pub is_admitted: bool,
}

impl Toi {
    #[inline(always)]
    pub fn to_hit(self, frame: Frame) -> RawHit {
        let hit = RawHit::new(frame, self.time, self.point, self.normal);
        RawHit { started_inside: self.inside, ..hit }
    }
}

/// What the directions tried so far say about a cast of `a` at `b`. Each points from `b` to `a`.
pub(crate) struct SweptAxes<'a, S> {
    a: &'a Hull<'a>,
    b: &'a Hull<'a>,
    path: &'a Path,
    surface: &'a S,
    noise: f64,
    /// The widest gap at the start.
    widest: f64,
    /// When the last gap closes.
    time: f64,
    /// The normal to report, and when the caster sinks past it.
    normal: Option<Point>,
    sinks: f64,
}

impl<'a, S: Surface> SweptAxes<'a, S> {
    #[inline(always)]
    pub fn new(a: &'a Hull<'a>, b: &'a Hull<'a>, path: &'a Path, surface: &'a S) -> Self {
        let (noise, never) = (a.noise(b), f64::NEG_INFINITY);
        Self { a, b, path, surface, noise, widest: never, time: 0.0, normal: None, sinks: never }
    }

    #[inline(always)]
    pub fn gap(&self, direction: Point) -> f64 {
        self.a.min_along(direction) - self.a.radius - self.b.extent(direction)
    }

    /// The gap that counts in a direction, or `None` if the move is free.
    #[inline(always)]
    fn blocked(&self, direction: Point, gap: f64, speed: f64) -> Option<f64> {
        if !self.path.clears(gap, speed, self.noise) {
            return Some(gap);
        }
        let least = min(gap, gap + speed);
        if least > self.path.tolerance + self.noise {
            return None;
        }
        // Forgiving a graze where the solid goes on would let thin things through its seams.
        let further = self.surface.depth_beyond(direction);
        (least - further <= self.noise && !self.surface.can_graze(direction))
            .then_some(gap - further)
    }

    /// Takes account of a direction. Returns when its gap closes, or `None` if the move is free.
    #[inline(always)]
    pub fn try_direction(&mut self, direction: Point, gap: f64) -> Option<f64> {
        let speed = direction.dot(self.path.delta);
        let gap = self.blocked(direction, gap, speed)?;
        self.widest = max(self.widest, gap);
        if speed >= 0.0 || gap < -self.path.tolerance {
            return Some(0.0);
        }
        let inverse = -1.0 / speed;
        let closes = if gap > self.noise { min(gap * inverse, 1.0) } else { 0.0 };
        self.time = max(self.time, closes);
        // The normal is of the gap that passes the tolerance last, not that closes last. Otherwise a
        // shape resting slightly deep in a floor would be given the side of the next slab.
        let sinks =
            (gap + if self.path.is_ray { 0.0 } else { 0.5 * self.path.tolerance }) * inverse;
        if sinks > self.sinks && self.surface.admits(direction) {
            (self.sinks, self.normal) = (sinks, Some(direction));
        }
        Some(closes)
    }

    /// Tries the shapes' own directions, and works out the hit.
    #[inline(always)]
    pub fn finish(mut self) -> Option<Toi> {
        let (a, b, path) = (self.a, self.b, self.path);
        if path.length > 0.0 {
            for across in [path.heading.perp(), -path.heading.perp()] {
                self.blocked(across, self.gap(across), 0.0)?;
            }
        }
        let radius = a.radius + b.radius;
        let (mut last, mut last_edge) = ((0.0, f64::NEG_INFINITY), Edge::OfB(0));
        try_edges(a, b, |edge, normal, gap| {
            let order = (self.try_direction(normal, gap - radius)?, gap);
            if order > last {
                (last, last_edge) = (order, edge);
            }
            Some(())
        })?;

        let moved = a.moved(path.delta * self.time);
        if radius > 0.0 {
            return self.finish_rounded(&Separation::between(&moved, b));
        }
        let meeting = Separation::along(&moved, b, last_edge);
        let inside = self.widest < -path.tolerance;
        let (admitted, met_at) = (self.normal.filter(|_| !inside), -meeting.normal);
        let (normal, is_admitted) = (admitted.unwrap_or(met_at), admitted.is_some());
        Some(Toi { time: self.time, point: meeting.middle(), normal, inside, met_at, is_admitted })
    }

    /// The edges' gaps bound a rounded shape as if its corners were sharp. A path that arrives at
    /// such a corner meets the arc within it, or nothing.
    fn finish_rounded(&self, meeting: &Separation) -> Option<Toi> {
        let path = self.path;
        let inside = self.widest < -path.tolerance && meeting.distance < -path.tolerance;
        let (mut time, mut point, mut met_at) = (self.time, meeting.middle(), -meeting.normal);
        if meeting.at_corners && !inside {
            let offset = meeting.cores[0] - path.delta * time - meeting.cores[1];
            if let Some(closest) = path.closest_direction(offset) {
                self.blocked(closest, self.gap(closest), closest.dot(path.delta))?;
            }
            let (entry, normal) = path.enter_circle(offset, self.a.radius + self.b.radius);
            (time, met_at) = (max(entry, time), normal.unwrap_or(met_at));
            point = meeting.cores[1] + met_at * self.b.radius;
        }
        // Where the cores themselves touch, as thin ones can, the nearest edge may face away.
        let is_own = self.surface.admits(met_at) && (inside || met_at.dot(path.delta) <= 0.0);
        let admitted = if is_own { Some(met_at) } else { self.normal.filter(|_| !inside) };
        let (normal, is_admitted) = (admitted.unwrap_or(met_at), admitted.is_some());
        Some(Toi { time, point, normal, inside, met_at, is_admitted })
    }
}
