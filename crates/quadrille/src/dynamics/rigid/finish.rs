//! Moves the colliders to where the solver has taken them, but never through an obstacle.
//!
//! Contacts stop nearly everything. What is left is a body that was struck, or turned aside, within
//! the step, and one pressed harder than a soft contact can bear. For those, a point well inside
//! the body is cast along its path.

use alloc::vec::Vec;

use super::graph::Graph;
use super::node::{NONE, Node};
use super::sleep::{REST_TIME, rest_speed};
use super::solve::{Solve, SolveBuffers, sane};
use crate::colliders::{Colliders, Id, Store};
use crate::dynamics::solver::{Place, turn_by};
use crate::math::{Frame, MAX_COORDINATE, Point, Pose, ROUNDING, Vec2, max, min, scalar};

/// The inner point keeps this share of the body's thickness from any obstacle, and a body that
/// moves less than this needs no cast.
const CLEARANCE: f32 = 0.2;

impl Solve<'_> {
    /// Says whether any body has now been at rest long enough to sleep.
    pub(super) fn finish(&mut self, colliders: &mut Colliders, moved: &mut Vec<Id>) -> bool {
        let SolveBuffers { solver, awake, places, place_of, is_pressed } = &mut *self.buffers;
        is_pressed.resize(self.graph.nodes.len(), false);
        let pressed = self.outputs.iter().flat_map(|output| &output.pressed);
        pressed.clone().for_each(|&node| is_pressed[node as usize] = true);
        let (tick, mut any_rests) = (self.tick, false);
        let limited = |value: f32| scalar::clamp(sane(value), -MAX_COORDINATE, MAX_COORDINATE);
        for (&number, &place) in awake.iter().zip(&*places) {
            place_of[number as usize] = Place::STILL;
            let node = &self.graph.nodes[number as usize];
            let Some(id) = node.id.filter(|_| node.is_simulated) else { continue };
            let ((velocity, spin), (shift, angle)) = (solver.velocity(place), solver.shift(place));
            let (velocity, spin) =
                (Vec2::new(limited(velocity.x), limited(velocity.y)), limited(spin));
            let (shift, angle) = (Vec2::new(limited(shift.x), limited(shift.y)), limited(angle));

            let old = colliders.pose(id.slot);
            let rotation = if angle == 0.0 { old.rotation } else { turn_by(angle) * old.rotation };
            let axis = Frame::from(Pose::new(Vec2::ZERO, rotation)).axis;
            let mut frame = Frame { origin: node.frame.origin + shift.into(), axis };
            let travel = shift.length() + angle.abs() * node.lever;
            if node.is_dynamic()
                && (travel > CLEARANCE * node.thickness || is_pressed[number as usize])
            {
                frame.origin = keep_clear(self.graph, colliders, number, frame);
            }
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
            (node.velocity, node.spin) = (velocity, spin);
            // Being pushed out of an overlap leaves no velocity, and is no rest.
            let speed =
                scalar::max(velocity.length() + spin.abs() * node.radius, 0.5 * travel / tick.dt);
            node.rest_time = if speed <= rest_speed(node, colliders, tick) {
                node.rest_time + tick.dt
            } else {
                0.0
            };
            any_rests |= node.rest_time >= REST_TIME;
        }
        pressed.for_each(|&node| is_pressed[node as usize] = false);
        any_rests
    }
}

/// Where a body's centre may go on its way to `end`.
fn keep_clear(graph: &Graph, store: &Store, number: u32, end: Frame) -> Point {
    let node: &Node = &graph.nodes[number as usize];
    let inner = node.core - node.center;
    let (from, to) = (node.frame.to_world(inner), end.to_world(inner));
    let Some(way) = (to - from).unit() else { return end.origin };
    let clearance = max((CLEARANCE * node.thickness).into(), 4.0 * ROUNDING * from.magnitude());
    let (length, start) = ((to - from).length(), from.to_vec2());
    let reach = min(length + clearance, MAX_COORDINATE.into());
    let mut free = length;
    for (pair, other) in graph.pairs_of(number) {
        let obstacle = &graph.nodes[other as usize];
        // One that moves has the right of way only until a still one is met.
        let is_wall = !obstacle.is_dynamic()
            && !graph.awake.has(other)
            && graph.pairs[pair as usize].joint == NONE;
        if is_wall
            && start.in_range()
            && let Some(hit) =
                store.placed(obstacle.slot()).cast_ray(start, (way * reach).to_vec2(), 1.0)
            && !hit.started_inside
        {
            free = min(free, max(reach * f64::from(hit.fraction) - clearance, 0.0));
        }
    }
    end.origin - way * (length - free)
}
