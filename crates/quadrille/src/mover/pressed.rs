//! Casts for a mover that is inside something, which then blocks only going deeper.

use super::obstacles::{Obstacle, Obstacles};
use super::rounding::{enters, round_outward};
use super::seam::SAME_WAY;
use crate::math::{Point, Vec2, max, min};
use crate::narrow_phase::Placed;

impl<'a> Obstacles<'a> {
    /// Mends what a cast `found` on one collider, for a mover that is carried or squeezed. If it is
    /// inside that collider, the cast is made as if from just outside.
    #[inline(never)]
    pub(super) fn cast_pressed(
        &self,
        slot: u32,
        target: &Placed<'a>,
        from: Vec2,
        delta: Vec2,
        found: Option<Obstacle>,
    ) -> Option<Obstacle> {
        let is_inside = found.is_some_and(|found| found.hit.started_inside);
        let may_be_inside = is_inside || self.has_ledge_news(slot);
        // A wall may have turned the carry aside from where it was bound.
        let ends = self.carry.map(|(_, end)| [end, from + delta]);
        if (found.is_some() || may_be_inside)
            && ends.is_some_and(|ends| ends.iter().all(|&end| self.keeps_clear(slot, target, end)))
        {
            return None;
        }
        let penetration = if may_be_inside { self.penetration(slot, target, from) } else { None };
        let Some(out) = penetration.and_then(|it| it.way_out) else { return found };
        // The shortest way out of one of several colliders that abut may lie along them all.
        if let Some(mut inside) = found.filter(|_| penetration.is_some_and(|it| !it.is_traced))
            && !self.is_leaving
            && let Some(away) = self.away_from(slot, target, from)
            && away.dot(out) < SAME_WAY * out.length()
            && enters(delta.into(), away)
        {
            (inside.hit.normal, inside.hit.started_inside) = (away.to_vec2(), false);
            return Some(inside);
        }
        self.cast_from_outside(slot, target, from, delta, out)
    }

    /// Whether a collider is a rigid body that the mover stops. It may lean a little way in, and
    /// must not push the mover for that.
    #[inline]
    pub(super) fn yields(&self, slot: u32) -> bool {
        let store = self.colliders();
        store.is_dynamic(slot)
            && self.cargo.is_some()
            && !store.overruns(slot, self.slot)
            && self.past.deck.is_none_or(|deck| deck.id.slot != slot)
            && !(self.is_fitting && self.old_depth_in(slot) <= self.ulp(self.past.origin))
    }

    /// How far a collider was inside the mover before that changed its shape.
    #[cold]
    fn old_depth_in(&self, slot: u32) -> f64 {
        let contact = self.past.was.and_then(|was| was.deepest_contact(&self.placed(slot)));
        contact.map_or(0.0, |it| it.depth.into())
    }

    /// Whether a new shape goes deeper, by more than `slack`, into a body that leant on the old.
    pub(super) fn grows_into_body(&self, at: Vec2, slack: f64) -> bool {
        let mut grows = false;
        self.for_each_in(self.aabb_at(at), |slot, target| {
            grows |= self.yields(slot)
                && (self.shortest_way(slot, &target, at))
                    .is_some_and(|it| it.depth > self.old_depth_in(slot) + slack);
        });
        grows
    }

    #[inline(never)]
    pub(super) fn cast_yielding(
        &self,
        slot: u32,
        target: &Placed<'a>,
        from: Vec2,
        delta: Vec2,
    ) -> Option<Obstacle> {
        let out = self.shortest_way(slot, target, from)?.way_out?;
        self.cast_from_outside(slot, target, from, delta, out).filter(|it| !it.hit.started_inside)
    }

    /// A cast from inside a collider, as if from where the shift `out` leads.
    fn cast_from_outside(
        &self,
        slot: u32,
        target: &Placed<'a>,
        from: Vec2,
        delta: Vec2,
        out: Point,
    ) -> Option<Obstacle> {
        let (normal, delta) = (out.unit().unwrap_or_default(), Point::from(delta));
        let gained = normal * max(min(delta.dot(normal), out.length()), 0.0);
        let outside = round_outward(Point::from(from) + out, normal, 0.0);
        // What is left of a move straight out is only rounding, which has no direction.
        let rest = Some(delta - gained).filter(|rest| rest.magnitude() > self.ulp(from))?;
        self.probe_at(slot, target, outside, rest.to_vec2())
    }
}
