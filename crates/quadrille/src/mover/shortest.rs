//! The shortest way out of one collider, for a mover that is not known to have come in by any.

use super::obstacles::{Obstacle, Obstacles};
use super::penetration::{Penetration, ROUNDED_ULPS, is_convex};
use super::rounding::{along, enters, round, round_outward};
use crate::math::{Frame, Point, Pose, Vec2};
use crate::narrow_phase::{Placed, Solid};
use crate::shape::Shape;

/// A corner takes two pushes to leave, and a turned one may take another.
const MOST_PUSHES: usize = 4;

impl<'a> Obstacles<'a> {
    /// The shortest way out of a solid that the mover would be inside at a position.
    pub(super) fn shortest_way(
        &self,
        slot: u32,
        target: &Placed<'a>,
        at: Vec2,
    ) -> Option<Penetration> {
        let (mut obstacle, mut depth) = self.contact(slot, target, at)?;
        // From the very place of its twin, it is as near to leave on the side that it is bound for.
        if at == target.pose.position && self.is_twin(slot) {
            let (delta, up) = (self.request.delta.into(), self.mover.up.map(Point::from));
            if enters(up.map_or(delta, |up| along(delta, up)), obstacle.normal()) {
                obstacle.hit.normal = Vec2::ZERO - obstacle.hit.normal;
            }
        }
        // Where two of its pieces meet, a contact may lead all along a thin wall and not across it.
        if is_convex(target)
            && depth > self.reach()
            && let Some(away) = self.away_from(slot, target, at)
        {
            let apart = (Point::from(at) - target.pose.position.into()).dot(away);
            let across = target.extent(away) + self.caster.extent(-away) - apart;
            if across < 0.5 * depth {
                (obstacle.hit.normal, depth) = (away.to_vec2(), across);
            }
        }
        let (mut out, mut way_out) = (obstacle.normal() * depth, None);
        if is_convex(&self.caster) && is_convex(target) {
            return Some(Penetration { obstacle, depth, way_out: Some(out), is_traced: false });
        }
        for pushes in 1..=MOST_PUSHES {
            let position = round_outward(Point::from(at) + out, out, 0.0);
            let Some((next, depth)) = self.contact(slot, target, position) else {
                let is_across = pushes > 1 && self.middle_enters(slot, target, at, out);
                way_out = (!is_across).then_some(out);
                break;
            };
            out = out + next.normal() * depth;
        }
        Some(Penetration { obstacle, depth, way_out, is_traced: false })
    }

    /// The normal of the surface that is nearest to the mover's middle, if that is outside it.
    pub(super) fn away_from(&self, slot: u32, target: &Placed<'_>, at: Vec2) -> Option<Point> {
        let (middle, dot) = (at + self.extent.center(), Shape::circle_unchecked(0.0));
        let gap =
            target.distance(&Placed::shape(&dot, Pose::at(middle)), 2.0 * self.reach() as f32)?;
        let cast =
            |target: &Placed<'_>| target.cast_ray(middle, (gap.points[0] - middle) * 2.0, 1.0);
        let found = self.blocking(slot, target, cast, &mut |_| {});
        let away = (Point::from(middle) - gap.points[0].into()).unit();
        // A ray may miss the very corner of a shape.
        found.map_or(away.filter(|_| matches!(target.solid, Solid::Shape(_))), |it| {
            (!it.hit.started_inside).then(|| it.normal())
        })
    }

    /// The deepest contact with a solid, if the mover would be inside it.
    fn contact(&self, slot: u32, target: &Placed<'a>, at: Vec2) -> Option<(Obstacle, f64)> {
        let (caster, depth) = (self.caster.moved_to(at), core::cell::Cell::new(0.0));
        let cast = |target: &Placed<'_>| {
            let mut hit = caster.cast(Vec2::ZERO, target, 0.0).filter(|hit| hit.started_inside)?;
            let contact = target.deepest_contact(&caster);
            hit.normal = contact.map_or(hit.normal, |contact| contact.normal);
            depth.set(contact.map_or(self.ulp(at), |contact| contact.depth.into()));
            Some(hit)
        };
        Some((self.blocking(slot, target, cast, &mut |_| {})?, depth.get()))
    }

    /// Whether a shift takes the middle of any piece of the mover into a solid. A grid has no such
    /// middles, so it may go half a cell.
    pub(super) fn middle_enters(
        &self,
        slot: u32,
        target: &Placed<'_>,
        at: Vec2,
        shift: Point,
    ) -> bool {
        let shape = match self.caster.solid {
            Solid::Shape(shape) => shape,
            Solid::Grid(grid) => {
                return shift.length() > 0.5 * Point::from(grid.cell_size()).magnitude();
            }
        };
        let frame = Frame::from(Pose::new(at, self.rotation()));
        // A ray could slip between two colliders that abut.
        let dot = Shape::circle_unchecked((4.0 * ROUNDED_ULPS * self.ulp(at)) as f32);
        shape.pieces().any(|(piece, pose)| {
            let middle = round(frame.to_world(pose.to_world(piece.centroid()).into()));
            let cast = |target: &Placed<'_>| {
                Placed::shape(&dot, Pose::at(middle)).cast(shift.to_vec2(), target, 1.0)
            };
            let found = self.blocking(slot, target, cast, &mut |_| {});
            found.is_some_and(|it| !(it.hit.started_inside || it.hit.one_way))
        })
    }
}
