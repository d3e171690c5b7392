//! Hands the awake bodies, their contacts and their joints to the solver, and keeps its impulses.

use alloc::vec::Vec;

use super::collide::{MOST_OUTPUTS, Output};
use super::graph::Graph;
use super::search::acceleration;
use super::tick::Tick;
use crate::colliders::Store;
use crate::dynamics::joints::{End, Joints};
use crate::dynamics::solver::{Body, ContactRow, Place, Solver};
use crate::math::{Each, Rotation, Vec2};

#[derive(Debug, Default)]
pub(super) struct SolveBuffers {
    pub solver: Solver,
    /// The awake nodes, and the place of each.
    pub awake: Vec<u32>,
    pub places: Vec<Place>,
    /// By node. Between steps, all are still.
    pub place_of: Vec<Place>,
    /// By node, whether it is pressed deep into something. Between steps, none is.
    pub is_pressed: Vec<bool>,
}

/// A step, from when its rows are ready.
pub(super) struct Solve<'a> {
    pub graph: &'a mut Graph,
    pub joints: &'a mut Joints,
    pub outputs: &'a [Output],
    pub buffers: &'a mut SolveBuffers,
    pub tick: &'a Tick,
}

/// Drops an impulse that has overflowed, or that is small enough to slow the processor.
#[inline]
pub(super) fn sane(value: f32) -> f32 {
    if (1e-30..=f32::MAX).contains(&value.abs()) { value } else { 0.0 }
}

impl Solve<'_> {
    /// Says whether anything was awake.
    pub(super) fn run(&mut self, store: &Store) -> bool {
        self.graph.awake.list(&mut self.buffers.awake);
        if self.buffers.awake.is_empty() {
            return false;
        }
        self.add_bodies(store);
        self.add_joints(store);
        let SolveBuffers { solver, place_of, .. } = &mut *self.buffers;
        let mut rows: [&[ContactRow]; MOST_OUTPUTS] = [&[]; _];
        for (list, output) in self.outputs.iter().enumerate() {
            rows[list] = &output.rows;
            for (at, source) in output.sources.iter().enumerate() {
                solver.add_contact(source.nodes.each(|node| place_of[node as usize]), (list, at));
            }
        }
        solver.solve(self.tick.substeps, &rows);

        let Graph { pairs, manifolds, .. } = &mut *self.graph;
        solver.for_each_contact(|(list, at), impulses, total| {
            let source = &self.outputs[list].sources[at];
            let manifold =
                &mut manifolds[(pairs[source.pair as usize].first + source.manifold) as usize];
            (manifold.impulses, manifold.total) = (impulses.each(sane), sane(total));
        });
        let per_dt = 1.0 / self.tick.dt;
        let sane_vector = |vector: Vec2| Vec2::new(sane(vector.x), sane(vector.y));
        solver.for_each_point(|joint, [impulse, total]| {
            if let Some(state) = self.joints.at_mut(joint) {
                (state.point_impulse, state.force) =
                    (sane_vector(impulse), sane_vector(total * per_dt));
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

    fn add_bodies(&mut self, store: &Store) {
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
            let (acceleration, angular_acceleration) = acceleration(node, store, self.tick.gravity);
            let physics = store.physics(node.slot());
            let damping = if node.is_dynamic() {
                [physics.linear_damping, physics.angular_damping]
            } else {
                [0.0; 2]
            };
            let (velocity, spin, inverse_mass, inverse_inertia) =
                (node.velocity, node.spin, node.inverse_mass, node.inverse_inertia);
            solver.add_body(
                place,
                &Body {
                    velocity,
                    spin,
                    inverse_mass,
                    inverse_inertia,
                    acceleration,
                    angular_acceleration,
                    damping,
                },
            );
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
