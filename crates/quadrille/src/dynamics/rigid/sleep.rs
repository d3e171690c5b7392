//! Puts to sleep each island whose bodies have all been at rest for a while.
//!
//! An island is the bodies that this step's contacts and joints link, found by union-find. None is
//! stored: waking follows the pairs from body to body.

use alloc::vec::Vec;

use super::collide::Output;
use super::graph::Graph;
use super::node::Node;
use super::tick::Tick;
use crate::colliders::Colliders;
use crate::math::{Vec2, scalar};

/// In seconds. A pendulum is slow for less time than this at the end of a swing.
pub(super) const REST_TIME: f32 = 0.5;
/// A body rests below this many sizes a second, if gravity would add more than that in this time.
const REST_SPEED: (f32, f32) = (0.05, 0.01);

/// With no gravity, only a body that has stopped but for rounding is at rest.
#[inline]
pub(super) fn rest_speed(node: &Node, tick: &Tick) -> f32 {
    if !node.is_dynamic() {
        return 0.0;
    }
    let by_gravity = REST_SPEED.1 * node.gravity_scale.abs() * tick.gravity.length();
    scalar::max(
        scalar::min(REST_SPEED.0 * node.size + 0.1 * tick.fall_speed, by_gravity),
        f32::EPSILON * node.size,
    )
}

#[derive(Debug, Default)]
pub(super) struct Islands {
    /// By node, another of its island. Node 0 is the root of every island that must stay awake.
    parents: Vec<u32>,
}

impl Islands {
    pub(super) fn sleep(
        &mut self,
        graph: &mut Graph,
        colliders: &mut Colliders,
        awake: &[u32],
        outputs: &[Output],
    ) {
        self.parents.resize(graph.nodes.len(), 0);
        for &number in awake {
            let node = &graph.nodes[number as usize];
            self.parents[number as usize] =
                if node.is_simulated && node.rest_time >= REST_TIME { number } else { 0 };
        }
        for output in outputs {
            let joints = output.joints.iter().map(|&pair| graph.pairs[pair as usize].nodes);
            for [a, b] in output.sources.iter().map(|source| source.nodes).chain(joints) {
                if graph.awake.has(a) & graph.awake.has(b) {
                    let [a, b] = [self.root(a), self.root(b)];
                    self.parents[a.max(b) as usize] = a.min(b);
                }
            }
        }
        for &number in awake {
            if self.root(number) == 0 {
                continue;
            }
            let node = &mut graph.nodes[number as usize];
            (node.velocity, node.spin, node.travel, node.turn) = (Vec2::ZERO, 0.0, Vec2::ZERO, 0.0);
            colliders.end_step(node.slot(), colliders.pose(node.slot()), Vec2::ZERO, 0.0);
            graph.awake.remove(number);
            graph.edit_pairs_of(number, |graph, pair, other| {
                if !graph.awake.has(other) {
                    graph.active.remove(pair);
                }
            });
        }
    }

    #[inline]
    fn root(&mut self, mut node: u32) -> u32 {
        while self.parents[node as usize] != node {
            let grandparent = self.parents[self.parents[node as usize] as usize];
            self.parents[node as usize] = grandparent;
            node = grandparent;
        }
        node
    }
}
