//! A moving probe, cast at the faces of a solid one at a time.

use super::face::Face;
use super::probe::Probe;
use crate::math::{NOISE, Point, ROUNDING, Vec2, min};
use crate::shape::convex::{Hull, Path, Surface, SweptAxes, Toi, cast};
use crate::shape::results::RawHit;

/// The solid is taken to go on behind a face by at most this share of its length. The tolerance of a
/// vast probe can be wider than the whole solid.
const DEEPEST_REST: f64 = 1.0 / 32.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep<'a> {
    pub probe: &'a Probe<'a>,
    pub(crate) path: Path,
}

impl<'a> Sweep<'a> {
    /// `delta` is a vector of the world. A ray hits whatever it touches.
    #[inline]
    pub fn new(probe: &'a Probe<'a>, delta: Vec2, is_ray: bool) -> Self {
        let path = Path::new(probe.frame.unturn(delta.into()), probe.tolerance, is_ray);
        Self { probe, path }
    }

    /// The hit on a whole piece, if the first `fraction` of the move goes well into it.
    ///
    /// A slender probe can enter the solid where two faces end, as each takes it for a graze. This
    /// catches that. Its tolerance is doubled, so it never contradicts a hit on a face.
    pub fn cast_at_interior(&self, piece: &Hull, fraction: f64) -> Option<RawHit> {
        let share = fraction * (1.0 - 2.0 * ROUNDING);
        let path = self.path.part(share, 2.0 * self.path.tolerance);
        let found = cast(&self.probe.hull, piece, &path)?;
        Some(Toi { time: found.time * share, ..found }.to_hit(self.probe.frame))
    }

    /// The hit on a face. It started inside if the probe lies across the face with its centre in
    /// front; the caller must test for a buried centre. `is_exposed` is as for a contact.
    #[inline]
    pub(crate) fn toi(&self, face: &Face, is_exposed: impl Fn(Point) -> bool) -> Option<Toi> {
        let (hull, path, normal) = (&self.probe.hull, &self.path, face.cone.normal);
        let (line, radius) = (normal.dot(face.from), hull.radius + face.radius);
        let (gap, speed) = (hull.min_along(normal) - line - radius, normal.dot(path.delta));
        let noise = NOISE * (hull.magnitude() + face.from.magnitude());
        if path.clears(gap, speed, noise) {
            return None;
        }
        let behind = hull.min_along(-normal) + line - radius;
        let is_past = if face.is_thin {
            path.clears(behind, -speed, noise)
        } else {
            behind >= -path.tolerance && gap < -path.tolerance
        };
        if is_past {
            return None;
        }
        // A tiny gap along the face can close so late that the probe has passed behind it.
        let is_there = |found: &Toi| behind - speed * found.time <= path.tolerance + noise;
        self.exact_toi(face, gap < -path.tolerance, &is_exposed).filter(is_there)
    }

    fn exact_toi(
        &self,
        face: &Face,
        is_across: bool,
        is_exposed: &dyn Fn(Point) -> bool,
    ) -> Option<Toi> {
        let (probe, cone) = (self.probe, &face.cone);
        let (hull, surface) =
            (face.hull(), FaceSurface { sweep: self, face, is_across, is_exposed });
        let mut axes = SweptAxes::new(&probe.hull, &hull, &self.path, &surface);
        for limit in [cone.before, cone.after] {
            if limit != cone.normal {
                axes.try_direction(limit, axes.gap(limit))?;
            }
        }
        for own in probe.cones.unwrap_or_default() {
            for limit in [own.before, own.after] {
                let limit = -probe.place.turn(limit);
                axes.try_direction(limit, axes.gap(limit))?;
            }
        }
        let found = axes.finish()?;
        if found.inside {
            let normal = if surface.admits(found.normal) { found.normal } else { cone.normal };
            let is_on_face =
                !face.is_thin && face.height_of(probe.hull.centre) >= -self.path.tolerance;
            return (is_on_face || probe.is_in_front_of(face)).then_some(Toi { normal, ..found });
        }
        let is_neighbours = !cone.holds(found.met_at) && (surface.is_exposed)(found.met_at);
        if is_neighbours || self.path.leaves(cone.normal.dot(self.path.delta)) {
            return None;
        }
        Some(if found.is_admitted { found } else { Toi { normal: cone.normal, ..found } })
    }
}

struct FaceSurface<'a> {
    sweep: &'a Sweep<'a>,
    face: &'a Face,
    /// Whether the probe starts across the face's line.
    is_across: bool,
    is_exposed: &'a dyn Fn(Point) -> bool,
}

impl Surface for FaceSurface<'_> {
    #[inline]
    fn admits(&self, normal: Point) -> bool {
        self.face.cone.holds(normal) && self.sweep.probe.admits(-normal)
    }

    #[inline]
    fn can_graze(&self, direction: Point) -> bool {
        let cone = &self.face.cone;
        if cone.holds(direction) {
            [cone.before, cone.normal, cone.after].contains(&direction)
                || self.sweep.probe.admits(-direction)
        } else {
            // Grazing a hidden end would lead into a seam, unless the probe is too wide and is
            // across the face already.
            (self.is_across && !self.sweep.probe.is_slender()) || (self.is_exposed)(direction)
        }
    }

    /// A point that rests just behind the face must not slip away into the solid.
    #[inline]
    fn depth_beyond(&self, direction: Point) -> f64 {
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
