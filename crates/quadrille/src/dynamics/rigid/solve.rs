//! Hands the awake bodies, their contacts and their joints to the solver, and keeps its impulses.

use alloc::vec::Vec;

use super::collide::{MOST_OUTPUTS, Output};
use super::graph::Graph;
use super::node::Node;
use super::sweep::Risk;
use super::tick::Tick;
use crate::colliders::Store;
use crate::dynamics::joints::{End, Joints};
use crate::dynamics::solver::{Body, ContactRow, Place, Solver, sane};
use crate::math::{Each, Rotation, Vec2};

#[derive(Debug, Default)]
pub(super) struct SolveBuffers {
    pub solver: Solver,
    /// The awake nodes, and the place of each.
    pub awake: Vec<u32>,
    pub places: Vec<Place>,
    /// By node. Between steps, all are still.
    pub place_of: Vec<Place>,
    /// By node, why it may need a sweep.
    pub risks: Vec<Risk>,
}

/// A step, from when its rows are ready.
pub(super) struct Solve<'a> {
    pub graph: &'a mut Graph,
    pub joints: &'a mut Joints,
    pub outputs: &'a [Output],
    pub buffers: &'a mut SolveBuffers,
    pub tick: &'a Tick,
}

impl Solve<'_> {
    /// Says whether anything was awake.
    pub(super) fn run(&mut self, store: &Store) -> bool {
        self.graph.awake.list(&mut self.buffers.awake);
        if self.buffers.awake.is_empty() {
            return false;
        }
        self.add_bodies();
        self.add_joints(store);
        let SolveBuffers { solver, place_of, .. } = &mut *self.buffers;
        let mut rows: [&[ContactRow]; MOST_OUTPUTS] = [&[]; _];
        for (list, output) in self.outputs.iter().enumerate() {
            rows[list] = &output.rows;
            for (at, source) in output.sources.iter().enumerate() {
                solver.add_contact(
                    source.nodes.each(|node| place_of[node as usize]),
                    (list, at),
                    source.manifold,
                );
            }
        }
        solver.solve(self.tick.substeps, &rows);

        let manifolds = &mut self.graph.manifolds[..];
        solver.for_each_contact(|manifold, [first, second, friction, total]| {
            let manifold = &mut manifolds[manifold as usize];
            (manifold.impulses, manifold.total) = ([first, second, friction], total);
        });
        let per_dt = 1.0 / self.tick.dt;
        let sane_vector = |vector: Vec2| Vec2::new(sane(vector.x), sane(vector.y));
        solver.for_each_point(|joint, [x, y, total_x, total_y]| {
            if let Some(state) = self.joints.at_mut(joint) {
                (state.point_impulse, state.force) =
                    (Vec2::new(x, y), Vec2::new(total_x, total_y) * per_dt);
            }
        });
        for (row, (linear, angular)) in solver.axes() {
            if let Some(state) = self.joints.at_mut(row.joint.0) {
                state.axis_impulses[row.joint.1] = row.impulses.each(sane);
                (state.force, state.torque) = (
                    sane_vector(state.force + linear * per_dt),
                    sane(state.torque + angular * per_dt),
                );
            }
        }
        true
    }

    fn add_bodies(&mut self) {
        let (SolveBuffers { solver, awake, places, place_of, .. }, nodes) =
            (&mut *self.buffers, &self.graph.nodes);
        let position = |at: usize| {
            let origin = nodes[awake[at] as usize].frame.origin;
            [origin.x, origin.y]
        };
        solver.begin(self.tick.h, awake.len(), position, places);
        place_of.resize(nodes.len(), Place::STILL);
        for (&number, &place) in awake.iter().zip(&*places) {
            let node = &nodes[number as usize];
            let (acceleration, angular_acceleration) = node.acceleration(self.tick.gravity);
            let Node { velocity, spin, inverse_mass, inverse_inertia, damping, .. } = *node;
            let body = Body {
                velocity,
                spin,
                inverse_mass,
                inverse_inertia,
                acceleration,
                angular_acceleration,
                damping,
            };
            solver.add_body(place, &body);
            place_of[number as usize] = place;
        }
    }

    fn add_joints(&mut self, store: &Store) {
        let SolveBuffers { solver, place_of, .. } = &mut *self.buffers;
        for &pair in self.outputs.iter().flat_map(|output| &output.joints) {
            let pair = self.graph.pairs[pair as usize];
            let Some(state) = self.joints.at_mut(pair.joint) else { continue };
            (state.force, state.torque) = (Vec2::ZERO, 0.0);
            let nodes = pair.nodes.each(|node| &self.graph.nodes[node as usize]);
            let is_enabled = nodes
                .iter()
                .all(|node| node.id.is_none_or(|id| store.hot[id.slot as usize].is_enabled()));
            if !is_enabled || !nodes.iter().any(|node| node.is_dynamic()) {
                continue;
            }
            let ends = [0, 1].each(|side| {
                let node = nodes[side];
                End {
                    place: place_of[pair.nodes[side] as usize],
                    rotation: node
                        .id
                        .map_or(Rotation::IDENTITY, |id| store.cold[id.slot as usize].rotation),
                    center: [node.frame.origin, node.center],
                    inverse_mass: node.inverse_mass,
                    inverse_inertia: node.inverse_inertia,
                    size: node.radius + self.tick.sag,
                }
            });
            state.add_rows(pair.joint, ends, self.tick.warm_start, solver);
            // A slow motor would otherwise be put to sleep.
            if state.joint.motor.is_some_and(|[speed, force]| speed != 0.0 && force > 0.0) {
                pair.nodes
                    .into_iter()
                    .for_each(|node| self.graph.nodes[node as usize].rest_time = 0.0);
            }
        }
    }

    pub(super) fn break_joints(&mut self, store: &Store) {
        for &pair in self.outputs.iter().flat_map(|output| &output.joints) {
            self.joints.test(self.graph.pairs[pair as usize].joint, store, false);
        }
    }
}
