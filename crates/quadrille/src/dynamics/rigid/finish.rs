//! Moves the colliders to where the solver has taken them.

use alloc::vec::Vec;

use super::sleep::{REST_TIME, rest_speed};
use super::solve::{Solve, SolveBuffers};
use crate::colliders::{Colliders, Id};
use crate::dynamics::solver::{Place, sane, turn_by};
use crate::math::{Frame, MAX_COORDINATE, Point, Pose, Vec2, scalar};

impl Solve<'_> {
    /// Says whether any body has now been at rest long enough to sleep.
    pub(super) fn finish(&mut self, colliders: &mut Colliders, moved: &mut Vec<Id>) -> bool {
        let SolveBuffers { solver, awake, places, place_of, .. } = &mut *self.buffers;
        let (tick, mut any_rests) = (self.tick, false);
        let limited = |value: f32| scalar::clamp(sane(value), -MAX_COORDINATE, MAX_COORDINATE);
        solver.limit();
        for (&number, &place) in awake.iter().zip(&*places) {
            place_of[number as usize] = Place::STILL;
            let node = &self.graph.nodes[number as usize];
            let Some(id) = node.id.filter(|_| node.is_simulated) else { continue };
            let ((velocity, spin), (shift, angle)) = (solver.velocity(place), solver.shift(place));

            let old = colliders.pose(id.slot);
            let rotation = if angle == 0.0 { old.rotation } else { turn_by(angle) * old.rotation };
            let axis = Frame::from(Pose::new(Vec2::ZERO, rotation)).axis;
            let mut frame = Frame { origin: node.frame.origin + shift.into(), axis };
            let travel = shift.length() + angle.abs() * node.radius;
            let wanted = frame.to_world(-node.center).to_vec2();
            let position = Vec2::new(limited(wanted.x), limited(wanted.y));
            if !wanted.in_range() {
                frame.origin = Frame { origin: position.into(), axis }.to_world(node.center);
            }
            let pose = Pose::new(position, rotation);
            colliders.end_step(id.slot, pose, velocity, spin);
            if pose != old {
                moved.push(id);
            }

            let node = &mut self.graph.nodes[number as usize];
            node.frame = Frame { axis: if node.is_round { Point::X } else { axis }, ..frame };
            (node.velocity, node.spin, node.thrust) = (velocity, spin, (Vec2::ZERO, 0.0));
            // Being pushed out of an overlap leaves no velocity, and is no rest. A body that is wedged
            // keeps a little velocity, and goes nowhere.
            let speed = scalar::max(
                0.25 * (velocity.length() + spin.abs() * node.radius),
                travel / tick.dt,
            );
            node.rest_time =
                if speed <= rest_speed(node, tick) { node.rest_time + tick.dt } else { 0.0 };
            any_rests |= node.rest_time >= REST_TIME;
        }
        any_rests
    }
}
