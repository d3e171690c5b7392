//! Keeps bodies from ending a step on the far side of an obstacle.
//!
//! Contacts stop nearly everything. What is left is a body that was struck, or turned aside, within
//! the step, and one pressed harder than a soft contact can bear. No contact of the latter may get
//! much deeper, and for both, a point well inside the body is cast along its path.

use super::cache::{CachedManifold, Known};
use super::finder::Obstacles;
use super::graph::Graph;
use super::node::{NONE, Node};
use super::solve::{Solve, SolveBuffers};
use super::sync::can_collide;
use crate::colliders::{Colliders, Hot, Store};
use crate::dynamics::joints::Joints;
use crate::dynamics::solver::{RowPoint, turn_by};
use crate::math::{Aabb, MAX_COORDINATE, Point, ROUNDING, Vec2, max, min, scalar};

/// The inner point keeps this share of the body's thickness from any obstacle, and a body that
/// moves less than this needs no cast.
const CLEARANCE: f32 = 0.2;
/// No body is pressed into an obstacle by more than this share of its thickness, and two slops.
const MOST_DEPTH: f32 = 0.15;
/// Rounds of taking bodies back to that depth: from every obstacle, and then from fixed ones alone.
const ROUNDS: (usize, usize) = (2, 2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Risk {
    /// It can meet an obstacle only by leaving its fat box.
    None,
    NearObstacle,
    Pressed,
}

impl Solve<'_> {
    /// Takes back whatever part of its move has left a body too deep in an obstacle. So a crusher
    /// sinks into a body, and doesn't force it through a wall.
    fn limit_depths(&mut self, store: &Store) {
        let SolveBuffers { solver, place_of, .. } = &mut *self.buffers;
        let all = self.outputs.iter().flat_map(|output| {
            output
                .crushed
                .iter()
                .map(|&at| (&output.rows[at as usize], output.sources[at as usize].nodes))
        });
        for round in 0..ROUNDS.0 + ROUNDS.1 {
            for (row, nodes) in all.clone() {
                let [obstacle, body] = nodes.map(|node| &self.graph.nodes[node as usize]);
                if round >= ROUNDS.0 && !store.hot[obstacle.slot() as usize].is_fixed() {
                    continue;
                }
                let place = place_of[nodes[1] as usize];
                let most = MOST_DEPTH * body.thickness + 2.0 * self.tick.slop(body.size);
                for RowPoint { arms: [_, arm], separation, .. } in row.points {
                    let (shift, angle) = solver.shift(place);
                    let excess = -(shift.dot(row.normal) + angle * arm)
                        - scalar::max(separation + most, 0.0);
                    if excess > 0.0 {
                        let turning = body.inverse_inertia * arm;
                        let push = excess / (body.inverse_mass + turning * arm);
                        solver.hold_back(
                            place,
                            row.normal * (-push * body.inverse_mass),
                            -push * turning,
                        );
                    }
                }
            }
        }
    }

    pub(super) fn sweep(&mut self, colliders: &Colliders) {
        self.limit_depths(colliders);
        let SolveBuffers { solver, awake, places, risks, .. } = &mut *self.buffers;
        let obstacles = Obstacles::of(self.graph, colliders);
        let graph = &mut *self.graph;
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
            // The way that it was expected to go is within its fat box, and has its contacts.
            let (most, turning) = (CLEARANCE * node.thickness, angle.abs() * node.lever);
            let is_long = |Vec2 { x, y }| x.abs() + y.abs() + turning > most;
            let has_swerved = is_long(shift - node.travel);
            let needs_cast = match risk {
                Risk::None => has_swerved,
                Risk::NearObstacle => is_long(shift),
                Risk::Pressed => true,
            };
            if !needs_cast || !node.is_dynamic() {
                continue;
            }
            if let Some(mut path) = Path::of(node, shift, angle) {
                path.cast(graph, (colliders, self.joints), &obstacles, (number, risk));
                if path.free < path.length {
                    solver.hold_back(place, (path.way * (path.length - path.free)).to_vec2(), 0.0);
                }
                // It was there already, so no contact is going to stop it.
                if path.free == 0.0 {
                    let closing = scalar::min(solver.velocity(place).0.dot(path.normal), 0.0);
                    solver.apply_impulse(place, path.normal * (-closing / node.inverse_mass), 0.0);
                }
            }
            if has_swerved && risk != Risk::None {
                graph.edit_pairs_of(number, |graph, pair, other| {
                    let (pair, other) =
                        (&mut graph.pairs[pair as usize], &graph.nodes[other as usize]);
                    if !other.is_dynamic() && pair.known != Known::Nothing {
                        pair.known = Known::Deep;
                    }
                });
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
    /// That of the surface that stops it.
    normal: Vec2,
}

impl Path {
    fn of(node: &Node, shift: Vec2, angle: f32) -> Option<Self> {
        let arm = node.frame.turn(node.core - node.center);
        let swing = turn_by(angle).apply(arm.to_vec2()) - arm.to_vec2();
        let (from, delta) = (node.frame.origin + arm, Point::from(shift + swing));
        let clearance = max((CLEARANCE * node.thickness).into(), 4.0 * ROUNDING * from.magnitude());
        let (start, length) = (Some(from.to_vec2()).filter(|it| it.in_range())?, delta.length());
        Some(Self {
            start,
            way: delta.unit()?,
            length,
            clearance,
            free: length,
            normal: Vec2::ZERO,
        })
    }

    fn cast(
        &mut self,
        graph: &Graph,
        (store, joints): (&Store, &Joints),
        obstacles: &Obstacles,
        (number, risk): (u32, Risk),
    ) {
        let node = &graph.nodes[number as usize];
        // Twice as far, to see a surface that it would come near at a slant.
        let reach = min(2.0 * self.length + self.clearance, MAX_COORDINATE.into());
        let (start, delta) = (self.start, (self.way * reach).to_vec2());
        // An index lists obstacles in any order, so a tie goes to the lowest rank.
        let mut best_rank = 0;
        let mut stop_at = |slot: u32, rank: u32, manifolds: &[CachedManifold]| {
            let mut buffer = [0; _];
            let obstacle =
                store.placed(slot).ignoring(store.open_materials(slot, node.slot(), &mut buffer));
            // One that moves has the right of way only until a still one is met.
            if !graph.node_of(slot).is_some_and(|other| graph.awake.has(other))
                && let Some(hit) = obstacle.cast_ray(start, delta, 1.0)
                && !hit.started_inside
            {
                let slant = max(-self.way.dot(hit.normal.into()), ROUNDING);
                // The line of a surface that is still far off may pass close by, and holds nothing back.
                let most = if manifolds.is_empty() { 2.0 * node.radius } else { f32::INFINITY };
                let short = min(self.clearance / slant, max(most.into(), self.clearance));
                let free = max(reach * f64::from(hit.fraction) - short, 0.0);
                // A body that is part of the way up through a ledge may fall back.
                let normal = obstacle.pose.rotation.unapply(hit.normal);
                let is_let_by = (hit.one_way || store.hot[slot as usize].has(Hot::ONE_WAY))
                    && !manifolds.iter().any(|it| it.normal.dot(normal) > 0.5)
                    && obstacle.overlaps(&store.placed(node.slot()));
                if (free, rank) < (self.free, best_rank) && !is_let_by {
                    (self.free, self.normal, best_rank) = (free, hit.normal, rank);
                }
            }
        };
        let joint_of = |pair: u32| graph.pairs[pair as usize].joint;
        for (pair, other) in graph.pairs_of(number).take_while(|_| risk != Risk::None) {
            let other = &graph.nodes[other as usize];
            if !other.is_dynamic() && joint_of(pair) == NONE {
                stop_at(other.slot(), 0, &graph.manifolds[graph.pairs[pair as usize].manifolds()]);
            }
        }
        // A blow may have sent it beyond the box in which it has pairs.
        if !node.fat.contains_point(start + (self.way * (self.length + self.clearance)).to_vec2()) {
            let area = Aabb::new(start.min(start + delta), start.max(start + delta));
            obstacles.for_each_in(area, |slot| {
                let is_let_by = graph.pairs_of(number).any(|(pair, other)| {
                    graph.nodes[other as usize].slot() == slot
                        && joints.stops_collision(joint_of(pair))
                });
                if !is_let_by && can_collide(store, node.slot(), slot) {
                    stop_at(slot, slot + 1, &[]);
                }
            });
        }
    }
}
