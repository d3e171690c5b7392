//! Bounces the bodies that have hit in this step, and describes each impact.
//!
//! The solver stops them at the surface. Only then do they rebound, so none flies on into something
//! that the step had no contact for.

use alloc::vec::Vec;

use super::collide::{Approach, Output};
use super::node::Node;
use super::solve::Solve;
use crate::colliders::Store;
use crate::dynamics::impact::Impact;
use crate::dynamics::solver::{ContactRow, Place, Solver, sane};
use crate::math::{Each, Point, Pose, Vec2, scalar};

/// Enough for a box that lands flat to rebound from both of its corners alike.
const PASSES: usize = 8;

/// How fast, or how far, a point of a row opens.
fn opening(row: &ContactRow, at: usize, [(a, spin_a), (b, spin_b)]: [(Vec2, f32); 2]) -> f32 {
    row.normal.dot(b - a) + (row.points[at].arms[1] * spin_b - row.points[at].arms[0] * spin_a)
}

/// Makes each point open at no less than its speed, and returns the impulse that took.
fn rebound(
    solver: &mut Solver,
    row: &ContactRow,
    nodes: [&Node; 2],
    places: [Place; 2],
    speeds: [Option<f32>; 2],
) -> f32 {
    let mut impulses = [0.0; 2];
    for at in (0..2 * PASSES).map(|turn| turn % 2) {
        let (Some(speed), arms) = (speeds[at], row.points[at].arms) else { continue };
        let inverse = [0, 1].each(|side| {
            nodes[side].inverse_mass + nodes[side].inverse_inertia * arms[side] * arms[side]
        });
        let lack = speed - opening(row, at, places.each(|place| solver.velocity(place)));
        let more = scalar::max(sane(lack / (inverse[0] + inverse[1])), -impulses[at]);
        impulses[at] += more;
        solver.apply_impulse(places[0], row.normal * -more, -arms[0] * more);
        solver.apply_impulse(places[1], row.normal * more, arms[1] * more);
    }
    impulses[0] + impulses[1]
}

impl Solve<'_> {
    pub(super) fn add_impacts(&mut self, store: &Store, impacts: &mut Vec<Impact>) {
        for output in self.outputs {
            impacts.extend(
                output
                    .approaches
                    .iter()
                    .filter_map(|approach| self.impact(store, output, approach)),
            );
        }
    }

    fn impact(&mut self, store: &Store, output: &Output, approach: &Approach) -> Option<Impact> {
        let (row, source) =
            (&output.rows[approach.row as usize], &output.sources[approach.row as usize]);
        let manifold = &self.graph.manifolds[source.manifold as usize];
        if manifold.total <= 0.0 {
            return None;
        }
        let (solver, tick) = (&mut self.buffers.solver, self.tick);
        let nodes = source.nodes.each(|node| &self.graph.nodes[node as usize]);
        let places = source.nodes.each(|node| self.buffers.place_of[node as usize]);
        let shifts = places.each(|place| solver.shift(place));
        let ends = [0, 1].each(|at| row.points[at].separation + opening(row, at, shifts));
        let touching =
            scalar::min(ends[0], ends[1]) + tick.slop(scalar::min(nodes[0].size, nodes[1].size));
        let [fall_a, fall_b] = nodes.each(|node| node.acceleration(tick.gravity).0);
        // It went on falling across the gap.
        let speeds = [0, 1].each(|at| {
            let (speed, gap) = (approach.speeds[at], scalar::max(row.points[at].separation, 0.0));
            let gained = 2.0 * row.normal.dot(fall_a - fall_b) * gap;
            (speed > 2.0 * tick.fall_speed && ends[at] <= touching)
                .then(|| scalar::sqrt(scalar::max(speed * speed + gained, 0.0)))
        });
        let (first, last) =
            (speeds.iter().position(Option::is_some)?, speeds.iter().rposition(Option::is_some)?);
        let mut impulse = manifold.total;
        if manifold.bounciness > 0.0 {
            let (mut row, side) = (*row, usize::from(manifold.turns_with_second));
            row.slide(side, shifts[1].0 - shifts[0].0 - approach.shift, 0.0);
            impulse += rebound(
                solver,
                &row,
                nodes,
                places,
                speeds.each(|speed| Some(speed? * manifold.bounciness)),
            );
        }

        let arm = |side: usize| {
            let aside = 0.5 * (row.points[first].arms[side] + row.points[last].arms[side]);
            Point::from(row.normal * row.friction_arms[side] - row.normal.perp() * aside)
        };
        let cell = |side: usize, inward: f32| {
            let node = nodes[side];
            let grid = store.cold[node.slot() as usize].geometry.grid()?;
            let local = node.center
                + node.frame.unturn(arm(side) + (row.normal * (inward * node.thickness)).into());
            Some(
                grid.placed(Pose::IDENTITY)
                    .nearest(local.to_vec2(), 2.0 * grid.cell_size().max_element())?
                    .1,
            )
        };
        let (a, b) = (nodes[0].id?, nodes[1].id?);
        let impact = Impact {
            a,
            b,
            tag_a: store.cold[a.slot as usize].tag,
            tag_b: store.cold[b.slot as usize].tag,
            fraction: scalar::clamp(
                row.points[first].separation / (approach.speeds[first] * tick.dt),
                0.0,
                1.0,
            ),
            point: (nodes[0].frame.origin + arm(0) + shifts[0].0.into()).to_vec2(),
            normal: row.normal,
            speed: scalar::max(speeds[first]?, speeds[last]?),
            impulse,
            cell_a: cell(0, -0.01),
            cell_b: cell(1, 0.01),
        };
        Some(if a < b { impact } else { impact.flipped() })
    }
}
