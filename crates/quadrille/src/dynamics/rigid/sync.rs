//! Brings the graph up to date with the user's edits, and wakes what those touch.

use alloc::vec::Vec;

use super::cache::Known;
use super::graph::{GROUND, Graph};
use super::node::NONE;
use crate::colliders::{Changes, Colliders, Hot, Store};
use crate::dynamics::joints::Joints;
use crate::math::Vec2;

/// Whether rigid bodies bump into a collider. An agent, or one that bounces, looks after itself.
#[inline]
pub(super) fn is_solid(store: &Store, slot: u32) -> bool {
    let hot = &store.hot[slot as usize];
    let bounces = !hot.is_fixed() && store.body(slot).is_some_and(|body| body.mass.is_finite());
    hot.is_enabled() && !hot.has(Hot::SENSOR) && !bounces && !hot.is_agent()
}

#[inline]
pub(super) fn can_collide(store: &Store, a: u32, b: u32) -> bool {
    store.layers[a as usize].meets(store.layers[b as usize])
        && is_solid(store, a)
        && is_solid(store, b)
        && !(store.overruns(a, b) || store.overruns(b, a))
}

impl Graph {
    /// Adds to `obstacles` the slots of those that have changed or are moving, and so may have come
    /// near a rigid body.
    pub(super) fn sync(
        &mut self,
        colliders: &Colliders,
        joints: &mut Joints,
        obstacles: &mut Vec<u32>,
    ) {
        self.unlink_joints(joints);
        for (slot, kinds) in colliders.changes().iter() {
            let id = colliders.occupant(slot);
            if let Some(node) =
                self.node_of(slot).filter(|&node| self.nodes[node as usize].id != id)
            {
                self.remove_node(node, joints);
            }
            let hot = &colliders.hot[slot as usize];
            if hot.has(Hot::RIGID) && hot.is_free() {
                self.make_node(colliders, slot);
            } else if kinds != Changes::DUG && is_solid(colliders, slot) {
                obstacles.push(slot);
            }
            if let Some(node) = self.node_of(slot) {
                self.reload(colliders, joints, node, kinds);
            }
        }
        for body in colliders.bodies.iter().filter(|body| body.mass.is_infinite()) {
            if colliders.hot[body.slot as usize].is_free()
                && colliders.velocity(body.slot) != (Vec2::ZERO, 0.0)
            {
                obstacles.push(body.slot);
            }
        }
        for at in 0..joints.changed.len() {
            joints.test(joints.changed[at].0, colliders, true);
        }
        self.unlink_joints(joints);
        self.link_joints(colliders, joints);
    }

    fn remove_node(&mut self, node: u32, joints: &mut Joints) {
        self.nodes[node as usize].is_simulated = false;
        self.nodes[node as usize].size = f32::INFINITY;
        self.set_box(node, None);
        self.edit_pairs_of(node, |graph, pair, other| {
            let old = graph.pairs[pair as usize];
            graph.remove_pair(pair);
            if old.binds() {
                graph.wake(other);
            }
            if old.joint != NONE {
                joints.detach(old.joint);
            }
            graph.release(other);
        });
        self.release(node);
    }

    fn reload(&mut self, store: &Store, joints: &mut Joints, number: u32, kinds: u8) {
        let kinds = kinds & !Changes::LOADED;
        if kinds == 0 {
            return self.nodes[number as usize].load_velocity(store);
        }
        let is_reshaped = kinds & (Changes::ALTERED | Changes::DUG) != 0;
        if is_reshaped {
            self.nodes[number as usize].load_shape(store);
            self.load_outline(store, number);
        }
        let node = &mut self.nodes[number as usize];
        if kinds != Changes::PUSHED || !node.is_simulated {
            node.load_pose(store);
            node.needs_search |= is_reshaped;
        }
        node.load_velocity(store);
        let (slot, is_simulated, is_dynamic) = (node.slot(), node.is_simulated, node.is_dynamic());
        if is_simulated {
            self.wake(number);
            if kinds == Changes::PUSHED {
                return;
            }
        } else {
            (node.swept, node.fat) = (store.aabb(slot), store.aabb(slot));
            if kinds != Changes::DUG {
                (node.travel, node.turn) = (Vec2::ZERO, 0.0);
            }
            self.set_box(number, None);
            self.awake.remove(number);
        }
        // A dig in an obstacle disturbs only the bodies near it, which the search finds.
        let disturbs_all = is_simulated || kinds != Changes::DUG;
        self.edit_pairs_of(number, |graph, at, other| {
            let pair = graph.pairs[at as usize];
            if pair.joint != NONE && is_reshaped {
                joints.changed.push((pair.joint, NONE));
            }
            if !disturbs_all {
                return;
            }
            if pair.binds() {
                graph.wake(other);
            }
            let partner = &graph.nodes[other as usize];
            // The partner may be gone, if its own change is still to come.
            let is_there = partner.id.is_some_and(|id| store.find(id).is_some());
            let collides = is_there
                && (is_dynamic || partner.is_dynamic())
                && can_collide(store, slot, partner.slot());
            if pair.joint != NONE || collides || !is_there {
                graph.pairs[at as usize].known = Known::Nothing;
                graph.activate(at);
            } else {
                graph.remove_pair(at);
                graph.release(other);
            }
        });
        self.release(number);
    }

    /// Takes away the pairs of the joints that were changed or removed.
    fn unlink_joints(&mut self, joints: &mut Joints) {
        for (_, pair) in joints.changed.iter_mut().filter(|(_, pair)| *pair != NONE) {
            for node in self.remove_pair(core::mem::replace(pair, NONE)) {
                self.wake(node);
                self.nodes[node as usize].needs_search = true;
                self.release(node);
            }
        }
    }

    /// Gives a pair to each joint that lacks one.
    fn link_joints(&mut self, store: &Store, joints: &mut Joints) {
        for at in 0..joints.changed.len() {
            let joint = joints.changed[at].0;
            let Some(state) = joints.at_mut(joint).filter(|state| state.pair == NONE) else {
                continue;
            };
            if !state.is_present(store) {
                joints.detach(joint);
                continue;
            }
            let nodes =
                state.joint.ids.map(|id| id.map_or(GROUND, |id| self.make_node(store, id.slot)));
            state.pair = self.add_pair(nodes, joint);
            // An obstacle's list may be as long as all the bodies.
            let [own, other] = if self.nodes[nodes[1] as usize].is_simulated {
                [nodes[1], nodes[0]]
            } else {
                nodes
            };
            self.edit_pairs_of(own, |graph, pair, partner| {
                if !state.joint.collides
                    && partner == other
                    && graph.pairs[pair as usize].joint == NONE
                {
                    graph.remove_pair(pair);
                }
            });
            nodes.into_iter().for_each(|node| self.wake(node));
        }
        joints.changed.clear();
    }
}
