//! Finds what a body or an obstacle is near and has no pair with. It only reads, so many can run
//! side by side.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::graph::Graph;
use super::node::NONE;
use super::sync::can_collide;
use crate::colliders::{Colliders, Hot};
use crate::dynamics::joints::Joints;
use crate::index::Search as _;
use crate::math::Aabb;

/// Finds the colliders that aren't free rigid bodies.
pub(super) struct Obstacles<'a> {
    colliders: &'a Colliders,
    /// If every collider that isn't fixed is a rigid body, their index needn't catch up.
    are_all_fixed: bool,
}

impl<'a> Obstacles<'a> {
    pub(super) fn of(graph: &Graph, colliders: &'a Colliders) -> Self {
        let moving = colliders.groups().all().iter().filter(|group| !group.fixed);
        let count = moving.map(|group| group.slots.len()).sum::<usize>();
        Self { colliders, are_all_fixed: count <= graph.items.len() }
    }

    pub(super) fn for_each_in(&self, area: Aabb, mut visit: impl FnMut(u32)) {
        let groups = self.colliders.groups().all();
        for group in groups.iter().filter(|group| group.fixed || !self.are_all_fixed) {
            let _ = group.index.visit_aabb(area, |item, _| {
                let slot = group.slots[item as usize];
                if group.fixed || !self.colliders.hot[slot as usize].has(Hot::RIGID) {
                    visit(slot);
                }
                ControlFlow::Continue(())
            });
        }
    }
}

/// It is aligned so that no two threads write to one cache line.
#[derive(Debug, Default)]
#[repr(align(128))]
pub(super) struct Finder {
    /// The slots of each new pair.
    pub pairs: Vec<[u32; 2]>,
    /// The nodes of the bodies that were last looked for.
    pub bodies: Vec<u32>,
    /// By node, the last search whose collider was already paired with it.
    paired_in: Vec<u64>,
    searches: u64,
}

impl Finder {
    /// Lists the new pairs of a collider with the bodies in an area that are `wanted`, and with any
    /// of these `obstacles` there. Their order doesn't depend on the method.
    pub(super) fn find(
        &mut self,
        (graph, colliders, joints): (&Graph, &Colliders, &Joints),
        (slot, area): (u32, Aabb),
        wanted: impl Fn(u32) -> bool,
        obstacles: Option<&Obstacles>,
    ) {
        self.paired_in.resize(graph.nodes.len(), 0);
        self.searches += 1;
        let own = graph.node_of(slot);
        for (pair, other) in own.into_iter().flat_map(|own| graph.pairs_of(own)) {
            let joint = || graph.pairs[pair as usize].joint;
            if joints.is_empty() || joint() == NONE || joints.stops_collision(joint()) {
                self.paired_in[other as usize] = self.searches;
            }
        }
        let is_dynamic =
            |node: Option<u32>| node.is_some_and(|node| graph.nodes[node as usize].is_dynamic());
        let start = self.pairs.len();
        let is_paired = |node: u32| self.paired_in[node as usize] == self.searches;
        let mut add = |other: u32, node: Option<u32>| {
            if other != slot
                && (is_dynamic(own) || is_dynamic(node))
                && can_collide(colliders, slot, other)
            {
                self.pairs.push([slot, other]);
            }
        };
        self.bodies.clear();
        let _ = graph.index.visit_aabb(area, |item, _| {
            self.bodies.push(graph.items[item as usize]);
            ControlFlow::Continue(())
        });
        for &node in self.bodies.iter().filter(|&&node| !is_paired(node) && wanted(node)) {
            add(graph.nodes[node as usize].slot(), Some(node));
        }
        if let Some(obstacles) = obstacles {
            obstacles.for_each_in(area, |other| {
                let node = graph.node_of(other);
                if !node.is_some_and(is_paired) {
                    add(other, node);
                }
            });
        }
        self.pairs[start..].sort_unstable();
    }

    /// Adds the pairs that were found.
    pub(super) fn commit(&mut self, graph: &mut Graph, colliders: &Colliders) {
        for slots in self.pairs.drain(..) {
            let [a, b] = slots.map(|slot| graph.make_node(colliders, slot));
            let rank = |node: u32| {
                (!graph.nodes[node as usize].is_dynamic(), graph.nodes[node as usize].radius)
            };
            graph.add_pair(if rank(b) > rank(a) { [b, a] } else { [a, b] }, NONE);
        }
    }
}
