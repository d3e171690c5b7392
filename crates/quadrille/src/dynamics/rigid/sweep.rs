//! Keeps bodies from ending a step on the far side of an obstacle.
//!
//! Contacts stop nearly everything. What is left is a body that was struck, or turned aside, within
//! the step, and one pressed harder than a soft contact can bear. For those, a point well inside
//! the body is cast along its path.

use super::graph::Graph;
use super::node::{NONE, Node};
use super::search::Obstacles;
use super::solve::{Solve, SolveBuffers};
use super::sync::can_collide;
use crate::colliders::{Colliders, Store};
use crate::dynamics::joints::Joints;
use crate::dynamics::solver::turn_by;
use crate::math::{Aabb, MAX_COORDINATE, Point, ROUNDING, Vec2, max, min};

/// The inner point keeps this share of the body's thickness from any obstacle, and a body that
/// moves less than this needs no cast.
const CLEARANCE: f32 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Risk {
    /// It can meet an obstacle only by leaving its fat box.
    None,
    NearObstacle,
    Pressed,
}

impl Solve<'_> {
    pub(super) fn sweep(&mut self, colliders: &Colliders) {
        let SolveBuffers { solver, awake, places, risks, .. } = &mut *self.buffers;
        let (graph, obstacles) = (&*self.graph, Obstacles::of(self.graph, colliders));
        risks.clear();
        risks.resize(graph.nodes.len(), Risk::None);
        for &node in self.outputs.iter().flat_map(|output| &output.near_obstacles) {
            risks[node as usize] = Risk::NearObstacle;
        }
        for &node in self.outputs.iter().flat_map(|output| &output.pressed) {
            if risks[node as usize] != Risk::None {
                risks[node as usize] = Risk::Pressed;
            }
        }
        for (&number, &place) in awake.iter().zip(&*places) {
            let (node, (shift, angle)) = (&graph.nodes[number as usize], solver.shift(place));
            let risk = risks[number as usize];
            // The way that it was expected to go is within its fat box.
            let Vec2 { x, y } = if risk == Risk::None { shift - node.travel } else { shift };
            let travel = x.abs() + y.abs() + angle.abs() * node.lever;
            if (travel > CLEARANCE * node.thickness || risk == Risk::Pressed)
                && node.is_dynamic()
                && let Some(mut path) = Path::of(node, shift, angle)
            {
                path.cast(graph, (colliders, self.joints), &obstacles, (number, risk));
                if path.free < path.length {
                    solver.hold_back(place, (path.way * (path.length - path.free)).to_vec2());
                }
            }
        }
    }
}

/// That of a body's inner point.
struct Path {
    start: Vec2,
    way: Point,
    length: f64,
    clearance: f64,
    /// How much of the length it may go.
    free: f64,
}

impl Path {
    fn of(node: &Node, shift: Vec2, angle: f32) -> Option<Self> {
        let arm = node.frame.turn(node.core - node.center);
        let swing = turn_by(angle).apply(arm.to_vec2()) - arm.to_vec2();
        let (from, delta) = (node.frame.origin + arm, Point::from(shift + swing));
        let clearance = max((CLEARANCE * node.thickness).into(), 4.0 * ROUNDING * from.magnitude());
        let (start, length) = (Some(from.to_vec2()).filter(|it| it.in_range())?, delta.length());
        Some(Self { start, way: delta.unit()?, length, clearance, free: length })
    }

    fn cast(
        &mut self,
        graph: &Graph,
        (store, joints): (&Store, &Joints),
        obstacles: &Obstacles,
        (number, risk): (u32, Risk),
    ) {
        let node = &graph.nodes[number as usize];
        let reach = min(self.length + self.clearance, MAX_COORDINATE.into());
        let (start, delta) = (self.start, (self.way * reach).to_vec2());
        let mut stop_at = |slot: u32| {
            // One that moves has the right of way only until a still one is met.
            if !graph.node_of(slot).is_some_and(|other| graph.awake.has(other))
                && let Some(hit) = store.placed(slot).cast_ray(start, delta, 1.0)
                && !hit.started_inside
            {
                let free = reach * f64::from(hit.fraction) - self.clearance;
                self.free = min(self.free, max(free, 0.0));
            }
        };
        let joint_of = |pair: u32| graph.pairs[pair as usize].joint;
        for (pair, other) in graph.pairs_of(number).take_while(|_| risk != Risk::None) {
            let other = &graph.nodes[other as usize];
            if !other.is_dynamic() && joint_of(pair) == NONE {
                stop_at(other.slot());
            }
        }
        // A blow may have sent it beyond the box in which it has pairs.
        let area = Aabb::new(start.min(start + delta), start.max(start + delta));
        if !node.fat.contains(area) {
            obstacles.for_each_in(area, |slot| {
                let is_let_by = graph.pairs_of(number).any(|(pair, other)| {
                    graph.nodes[other as usize].slot() == slot
                        && joints.stops_collision(joint_of(pair))
                });
                if !is_let_by && can_collide(store, node.slot(), slot) {
                    stop_at(slot);
                }
            });
        }
    }
}
