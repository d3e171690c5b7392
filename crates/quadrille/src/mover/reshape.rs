//! Gives a mover another shape with its feet and its ride kept, as for crouching.

use super::memory::Movers;
use super::obstacles::Obstacle;
use super::request::Move;
use super::ride::Cargo;
use super::rounding::{along, round, round_outward};
use super::settings::Mover;
use super::solver::{MoveSolver, query_for};
use crate::colliders::{Colliders, Geometry};
use crate::error::Result;
use crate::math::{Point, Vec2, max};
use crate::narrow_phase::Placed;
use crate::shape::Shape;

impl Movers {
    /// How far a mover must shift to keep its feet where they are in another shape, if it has room.
    pub(crate) fn room_for(
        &self,
        colliders: &Colliders,
        slot: u32,
        shape: &Shape,
        mover: &Mover,
    ) -> Option<Vec2> {
        let (cargo, request) = (Cargo::new(self, slot), Move::by(Vec2::ZERO));
        let query = query_for(colliders, &request, mover);
        MoveSolver::for_mover(query, slot, &cargo, &request, mover, None).fit_shape(shape)
    }

    /// Changes a mover's shape, and shifts it without ending its ride.
    pub(crate) fn reshape(
        &mut self,
        colliders: &mut Colliders,
        slot: u32,
        shape: Shape,
        shift: Vec2,
    ) -> Result<()> {
        let position = colliders.hot[slot as usize].position;
        let new = round(Point::from(position) + shift.into());
        colliders.set_geometry(slot, Geometry::Shape(shape))?;
        colliders.set_position(slot, new);
        if let Some(last) = self.last_moves.get_mut(slot).filter(|it| it.pose.position == position)
        {
            (last.pose.position, last.perch) = (new, None);
            self.sides.get_mut(slot).into_iter().for_each(|sides| sides.shift(shift));
        }
        Ok(())
    }
}

impl<'a> MoveSolver<'a> {
    /// See [`Movers::room_for`]. The room is that of the place to which the next move will carry
    /// and push the mover.
    fn fit_shape(&mut self, shape: &'a Shape) -> Option<Vec2> {
        self.ride();
        let was_free = self.depenetrate(0.0);
        let (old, start, up) = (self.obstacles.caster, self.position, self.up);
        let new = Placed::shape(shape, old.pose);
        let lift = up.unit().map_or(Point::ZERO, |up| up * (new.extent(-up) - old.extent(-up)));
        let growth = |way: Point| new.extent(way) + lift.dot(way) - old.extent(way);
        let axis = up.unit().unwrap_or(Point::Y);
        let widening = max(growth(axis.perp()), growth(-axis.perp()));
        let slack = self.slack(None);
        let is_smaller = max(widening, max(growth(axis), growth(-axis))) <= slack;
        if !was_free {
            return is_smaller.then(|| lift.to_vec2());
        }
        self.obstacles.past.restart(start, self.colliders.history().now());
        self.obstacles.set_caster(new);
        // Nothing has yet pushed a rigid body aside, so one that it grows into is a wall.
        self.obstacles.is_fitting = !is_smaller;
        let kept = round_outward(Point::from(start) + lift, up, 0.25 * self.ulp());
        self.position = kept;
        if !self.depenetrate(0.0)
            || (!is_smaller && self.obstacles.grows_into_body(self.position, self.underfoot()))
        {
            return None;
        }
        // It may give way to a wall by as much as it has grown, and a new foot may stand higher on a
        // slope. It may not slip out from under a ceiling, or duck.
        let nudge = Point::from(self.position) - kept.into();
        let fits = match up.unit() {
            Some(up) => {
                let width = new.extent(up.perp()) + new.extent(-up.perp());
                let aside = along(nudge, up).length();
                (-slack..=width).contains(&nudge.dot(up))
                    && aside <= max(widening, 0.0) + 2.0 * nudge.dot(up) + slack
            }
            None => nudge.magnitude() <= max(widening, max(growth(axis), growth(-axis))) + slack,
        };
        let shift = self.position - start;
        self.obstacles.set_caster(old);
        let is_across =
            |it: Obstacle| !it.hit.started_inside && it.normal().dot(up) <= -self.least_walkable();
        (fits && !self.obstacles.probe(start, nudge.to_vec2()).is_some_and(is_across))
            .then_some(shift)
    }
}
