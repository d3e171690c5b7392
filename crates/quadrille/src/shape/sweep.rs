//! A moving probe, cast at the faces of a solid one at a time.

use super::cast::{Approach, Path, Surface, cast};
use super::face::Face;
use super::hull::Hull;
use super::point::{NOISE, Point, ROUNDING, min};
use super::probe::Probe;
use super::results::{Impact, ShapeHit};

/// The solid is taken to go on behind a face by at most this share of its length. The tolerance of a
/// vast probe can be wider than the whole solid.
const DEEPEST_REST: f64 = 1.0 / 32.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep<'a> {
    pub probe: &'a Probe<'a>,
    pub(super) path: Path,
}

impl Sweep<'_> {
    /// The move, in the solid's frame.
    #[inline]
    pub fn delta(&self) -> Point {
        self.path.delta
    }

    /// The hit on a face. It started inside if the probe lies across the face with its centre in
    /// front; whether the centre is buried, only the solid's owner can tell.
    #[inline]
    pub fn against(&self, face: &Face, is_bare: impl Fn(Point) -> bool) -> Option<ShapeHit> {
        self.strike(face, is_bare).map(|impact| impact.to_hit(self.probe.frame))
    }

    /// The hit on a whole piece, if the first `fraction` of the move goes well into it.
    ///
    /// Where faces end, a slender probe can be taken to graze every one of them. This catches it,
    /// and is lenient enough never to contest what the faces did find.
    pub fn backstop(&self, piece: &Hull, fraction: f64) -> Option<ShapeHit> {
        let share = fraction * (1.0 - 2.0 * ROUNDING);
        let path = self.path.part(share, 2.0 * self.path.tolerance);
        let impact = cast(&self.probe.hull, piece, &path)?;
        Some(Impact { time: impact.time * share, ..impact }.to_hit(self.probe.frame))
    }

    /// `is_bare` tells whether the face's tip in a direction outside its cone is exposed anyway.
    #[inline]
    pub(super) fn strike(&self, face: &Face, is_bare: impl Fn(Point) -> bool) -> Option<Impact> {
        let (hull, path, normal) = (&self.probe.hull, &self.path, face.cone.normal);
        let (line, radius) = (normal.dot(face.from), hull.radius + face.radius);
        let (gap, speed) = (hull.lowest(normal) - line - radius, normal.dot(path.delta));
        let noise = NOISE * (hull.magnitude() + face.from.magnitude());
        if path.clears(gap, speed, noise) {
            return None;
        }
        let behind = hull.lowest(-normal) + line - radius;
        let is_past = if face.is_thin {
            path.clears(behind, -speed, noise)
        } else {
            behind >= -path.tolerance && gap < -path.tolerance
        };
        if is_past {
            return None;
        }
        // A gap of a hair along the face may close only when the probe is far behind it.
        let is_there = |impact: &Impact| behind - speed * impact.time <= path.tolerance + noise;
        self.strike_near(face, gap < -path.tolerance, &is_bare).filter(is_there)
    }

    fn strike_near(
        &self,
        face: &Face,
        is_across: bool,
        is_bare: &dyn Fn(Point) -> bool,
    ) -> Option<Impact> {
        let (probe, cone) = (self.probe, &face.cone);
        let (hull, surface) = (face.hull(), Exposed { sweep: self, face, is_across, is_bare });
        let mut approach = Approach::new(&probe.hull, &hull, &self.path, &surface);
        for limit in [cone.before, cone.after] {
            if limit != cone.normal {
                approach.try_direction(limit, approach.gap(limit))?;
            }
        }
        for own in probe.cones.unwrap_or_default() {
            for limit in [own.before, own.after] {
                let limit = -probe.place.turn(limit);
                approach.try_direction(limit, approach.gap(limit))?;
            }
        }
        let arrival = approach.finish()?;
        let impact = arrival.impact;
        if impact.inside {
            let normal = if surface.gives(impact.normal) { impact.normal } else { cone.normal };
            let is_on_face =
                !face.is_thin && face.height_of(probe.centre()) >= -self.path.tolerance;
            return (is_on_face || probe.is_before(face)).then_some(Impact { normal, ..impact });
        }
        let is_anothers = !cone.holds(arrival.met_at) && (surface.is_bare)(arrival.met_at);
        if is_anothers || self.path.leaves(cone.normal.dot(self.path.delta)) {
            return None;
        }
        Some(if arrival.is_given { impact } else { Impact { normal: cone.normal, ..impact } })
    }
}

struct Exposed<'a> {
    sweep: &'a Sweep<'a>,
    face: &'a Face,
    /// Whether the probe starts across the face's line.
    is_across: bool,
    is_bare: &'a dyn Fn(Point) -> bool,
}

impl Surface for Exposed<'_> {
    #[inline]
    fn gives(&self, normal: Point) -> bool {
        self.face.cone.holds(normal) && self.sweep.probe.gives(-normal)
    }

    #[inline]
    fn ends(&self, direction: Point) -> bool {
        let cone = &self.face.cone;
        if cone.holds(direction) {
            [cone.before, cone.normal, cone.after].contains(&direction)
                || self.sweep.probe.gives(-direction)
        } else {
            // Only what is slender, or comes from in front, could enter a seam by grazing this end.
            (self.is_across && !self.sweep.probe.is_slender()) || (self.is_bare)(direction)
        }
    }

    /// A point that rests a hair behind the face must not slip away into the solid.
    #[inline]
    fn goes_on(&self, direction: Point) -> f64 {
        let cone = &self.face.cone;
        let inward = !self.face.is_thin && direction.dot(cone.normal) < 0.0;
        let may_slip = inward && !cone.holds(direction) && self.sweep.probe.is_slender();
        if !may_slip {
            return 0.0;
        }
        let size = (self.face.to - self.face.from).magnitude() + self.face.radius;
        min(self.sweep.path.tolerance, DEEPEST_REST * size)
    }
}
