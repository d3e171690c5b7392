//! Keeps a body from catching where two colliders abut.
//!
//! Each is placed to within rounding, so one stands a little proud. If a body meets it at a point
//! that lies in the face of the other, the impact is one on that face, and lifts the body over.

use super::step::Step;
use super::time_of_impact::{BodyState, Collision};
use super::trajectory::STILL;
use crate::math::{Point, Pose, max};
use crate::mover::rounding::round;
use crate::mover::seam::slack;
use crate::narrow_phase::Placed;
use crate::shape::Shape;

/// The face is looked for from this share of the body's reach back along its path, and twice that.
const LOOK_BACK: f64 = 0.25;

impl Step<'_> {
    /// Mends an impact that is on a seam, and says whether it was.
    #[inline]
    pub(super) fn smooth_seam(
        &self,
        bodies: &[BodyState; 2],
        collision: &mut Collision,
        time: f64,
    ) -> bool {
        let ([a, b], sign) = (bodies, if bodies[0].version == STILL { 1.0 } else { -1.0 });
        let (body, wall) = if a.version == STILL { (b, a) } else { (a, b) };
        if wall.version != STILL || wall.radius >= 0.0 {
            return false;
        }
        // The lowest slot wins, as the order of neighbours depends on the method.
        let faces = self.neighbours(body.slot).filter(|&other| other != wall.slot);
        let faces =
            faces.filter_map(|other| Some((other, self.face(body, other, collision, sign, time)?)));
        let Some((_, (normal, lift))) = faces.min_by_key(|it| it.0) else { return false };
        (collision.normal, collision.lift) = (normal * sign, lift);
        true
    }

    /// The normal of another collider's face, if the impact and the body's foot both lie in that,
    /// and how far the body must rise to clear the impact. `sign` turns the normal to the body.
    #[inline(never)]
    fn face(
        &self,
        body: &BodyState,
        other: u32,
        collision: &Collision,
        sign: f64,
        time: f64,
    ) -> Option<(Point, f64)> {
        let (store, path) = (&*self.colliders, &self.buffers.trajectories[other as usize]);
        let hot = &store.hot[other as usize];
        if path.version != STILL || hot.is_sensor() {
            return None;
        }
        let at = body.position + body.velocity * collision.delay;
        let place =
            round(Point::from(hot.position) + Point::from(path.velocity) * (time - path.since));
        let (thing, floor) =
            (store.placed(body.slot).moved_to(round(at)), store.placed(other).moved_to(place));
        let aabb = thing.aabb();
        let reach = 0.5 * f64::from(aabb.size().max_element());
        let slack = slack(round(at), reach, place);
        if !store.aabb_at(other, hot, place).overlaps(aabb.grown(slack as f32)) {
            return None;
        }
        let (back, dot) = (
            (body.velocity - path.velocity.into()).unit()? * (-LOOK_BACK * reach),
            Shape::circle_unchecked(0.0),
        );
        let look = |steps: f64| {
            let from = round(Point::from(aabb.center()) + back * steps);
            let gap = floor.distance(&Placed::shape(&dot, Pose::at(from)), 3.0 * reach as f32)?;
            let hit = floor.cast_ray(from, (gap.points[0] - from) * 2.0, 1.0)?;
            let is_open = hit.tile.is_some_and(|it| store.lets_through(other, it.1, body.slot));
            (!(hit.started_inside || is_open))
                .then(|| (Point::from(hit.point), Point::from(hit.normal)))
        };
        let (point, normal) = look(1.0)?;
        let (level, foot) = (point.dot(normal), at.dot(normal) - thing.extent(-normal));
        let height = collision.point.dot(normal);
        let is_seam = (normal - collision.normal * sign).magnitude() * reach > slack
            && (height - level).abs() <= slack
            && (foot - level).abs() <= slack
            && look(2.0).is_some_and(|it| (it.1 - normal).magnitude() * reach <= slack);
        is_seam.then(|| (normal, max(height - foot, 0.0) + 0.5 * slack))
    }
}
