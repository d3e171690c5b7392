//! Finds new pairs. A body searches only when it leaves its fat box, and an obstacle only when it
//! changes or moves, so bodies at rest cost next to nothing.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::cache::Known;
use super::graph::Graph;
use super::node::NONE;
use super::sync::{can_collide, is_solid};
use super::tick::Tick;
use crate::colliders::{Colliders, Hot, Store, turned};
use crate::dynamics::joints::Joints;
use crate::error::{Error, Result};
use crate::index::Search as _;
use crate::math::{Aabb, MAX_COORDINATE, Vec2, scalar};

/// A pair takes about as much memory as ten of those that the pair limit was chosen for.
const MOST_PAIRS: usize = 4_000_000;
/// A fat box has this share of the body's size to spare, and room for this many more steps.
const ROOM: (f32, f32) = (0.125, 3.0);

/// The buffers of a search.
#[derive(Debug, Default)]
pub(super) struct Search {
    /// The nodes that must search, and the slots of the obstacles that must.
    bodies: Vec<u32>,
    pub obstacles: Vec<u32>,
    /// The nodes that it has found, and the slots of the obstacles.
    found: Vec<u32>,
    found_obstacles: Vec<u32>,
    /// By node, the last search whose collider was already paired with it.
    paired_in: Vec<u64>,
    searches: u64,
}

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

impl Search {
    /// If it fails, every body must search next time: pass `search_all`.
    pub(super) fn run(
        &mut self,
        graph: &mut Graph,
        (colliders, joints): (&Colliders, &Joints),
        tick: &Tick,
        search_all: bool,
    ) -> Result<()> {
        graph.awake.list(&mut self.bodies);
        self.bodies.retain(|&node| predict(graph, node, colliders, tick));
        // With a horde of obstacles on the move, it is quicker for the few bodies to look.
        let search_all = search_all || self.obstacles.len() > 4 * graph.items.len() + 64;
        if search_all {
            self.bodies.clone_from(&graph.items);
        }
        let limit = colliders.pair_limit.min(MOST_PAIRS);
        let within_limit = |graph: &Graph| match graph.pair_count() <= limit {
            true => Ok(()),
            false => Err(Error::TooMany {
                what: "pairs of rigid bodies",
                limit: limit as u64,
                advice: "spread the bodies out, or part them with layers and masks",
            }),
        };
        let obstacles = Obstacles::of(graph, colliders);
        for at in 0..self.bodies.len() {
            let node = &graph.nodes[self.bodies[at] as usize];
            let (slot, area) = (node.slot(), node.fat);
            self.find_bodies(graph, area);
            obstacles.for_each_in(area, |other| self.found_obstacles.push(other));
            self.pair_with_found(graph, colliders, joints, slot);
            within_limit(graph)?;
        }
        for &(slot, area) in colliders.changes().digs() {
            self.disturb(graph, (colliders, joints), tick, slot, area);
        }
        for at in 0..self.obstacles.len() {
            self.move_obstacle(graph, (colliders, joints), tick, self.obstacles[at], search_all);
            within_limit(graph)?;
        }
        within_limit(graph)
    }

    fn find_bodies(&mut self, graph: &Graph, area: Aabb) {
        self.found.clear();
        self.found_obstacles.clear();
        let _ = graph.index.visit_aabb(area, |item, _| {
            self.found.push(graph.items[item as usize]);
            ControlFlow::Continue(())
        });
    }

    fn move_obstacle(
        &mut self,
        graph: &mut Graph,
        (store, joints): (&Store, &Joints),
        tick: &Tick,
        slot: u32,
        have_all_searched: bool,
    ) {
        let is_moving =
            store.hot[slot as usize].is_free() && store.velocity(slot) != (Vec2::ZERO, 0.0);
        if !is_moving {
            if !have_all_searched {
                self.find_bodies(graph, store.aabb(slot));
                self.pair_with_found(graph, store, joints, slot);
            }
            return;
        }
        let number = graph.make_node(store, slot);
        let node = &mut graph.nodes[number as usize];
        node.load_pose(store);
        node.predict(store.aabb(slot), node.velocity, tick.dt, 0.0);
        node.fat = node.swept;
        self.find_bodies(graph, graph.nodes[number as usize].swept);
        self.pair_with_found(graph, store, joints, slot);
        graph.awake.insert(number);
        graph.edit_pairs_of(number, |graph, pair, _| graph.activate(pair));
        graph.release(number);
    }

    /// Has the bodies near a dig look again, and wakes those that it reaches.
    fn disturb(
        &mut self,
        graph: &mut Graph,
        (store, joints): (&Store, &Joints),
        tick: &Tick,
        slot: u32,
        dug: Aabb,
    ) {
        let is_simulated =
            graph.node_of(slot).is_some_and(|node| graph.nodes[node as usize].is_simulated);
        if is_simulated || !is_solid(store, slot) {
            return;
        }
        let pose = store.pose(slot);
        let area = turned(dug, pose.rotation);
        let area = Aabb::new(area.min + pose.position, area.max + pose.position);
        self.find_bodies(graph, area);
        self.pair_with_found(graph, store, joints, slot);
        let grid = graph.node_of(slot);
        for &node in &self.found {
            let body = graph.nodes[node as usize].slot();
            let reach = tick.slop(graph.nodes[node as usize].size);
            graph.edit_pairs_of(node, |graph, pair, other| {
                if Some(other) == grid {
                    graph.pairs[pair as usize].known = Known::Nothing;
                    if store.aabb(body).grown(reach).overlaps(area) {
                        graph.wake(node);
                    }
                }
            });
        }
    }

    /// Pairs a collider with each of those found that it can meet and has no pair with.
    fn pair_with_found(&mut self, graph: &mut Graph, store: &Store, joints: &Joints, slot: u32) {
        if self.found.is_empty() && self.found_obstacles.is_empty() {
            return;
        }
        // The order of a search depends on the method.
        self.found.sort_unstable();
        self.found_obstacles.sort_unstable();
        self.paired_in.resize(graph.nodes.len(), 0);
        self.searches += 1;
        if let Some(own) = graph.node_of(slot) {
            self.paired_in[own as usize] = self.searches;
            for (pair, other) in graph.pairs_of(own) {
                let joint = || graph.pairs[pair as usize].joint;
                if joints.is_empty() || joint() == NONE || joints.stops_collision(joint()) {
                    self.paired_in[other as usize] = self.searches;
                }
            }
        }
        let is_paired = |node: u32| self.paired_in.get(node as usize) == Some(&self.searches);
        for &node in self.found.iter().filter(|&&node| !is_paired(node)) {
            pair_up(graph, store, [slot, graph.nodes[node as usize].slot()]);
        }
        for &other in &self.found_obstacles {
            if !graph.node_of(other).is_some_and(is_paired) {
                pair_up(graph, store, [slot, other]);
            }
        }
    }
}

/// Adds a pair for two colliders, if they can meet and either can be moved.
fn pair_up(graph: &mut Graph, store: &Store, slots: [u32; 2]) {
    let is_dynamic =
        |slot| graph.node_of(slot).is_some_and(|node| graph.nodes[node as usize].is_dynamic());
    if slots.into_iter().any(is_dynamic) && can_collide(store, slots[0], slots[1]) {
        let [a, b] = slots.map(|slot| graph.make_node(store, slot));
        let rank = |node: u32| {
            (!graph.nodes[node as usize].is_dynamic(), graph.nodes[node as usize].radius)
        };
        graph.add_pair(if rank(b) > rank(a) { [b, a] } else { [a, b] }, NONE);
    }
}

/// Predicts an awake body's path. Says whether that gave it a new fat box.
#[inline]
fn predict(graph: &mut Graph, number: u32, store: &Store, tick: &Tick) -> bool {
    let node = &mut graph.nodes[number as usize];
    if !node.is_simulated {
        return false;
    }
    let velocity = node.velocity + node.acceleration(tick.gravity).0 * tick.dt;
    let size = if node.is_dynamic() { node.size } else { 0.0 };
    node.predict(store.aabb(node.slot()), velocity, tick.dt, tick.slop(size) + tick.sag);
    let room = scalar::min(ROOM.0 * size, MAX_COORDINATE);
    let limit = Vec2::splat(scalar::min(4.0 * size, 0.1 * MAX_COORDINATE));
    let ahead = (node.travel * ROOM.1).max(-limit).min(limit);
    let wanted =
        Aabb::new(node.swept.min + ahead.min(Vec2::ZERO), node.swept.max + ahead.max(Vec2::ZERO))
            .grown(room);
    // A box that was made for a fast body would keep needless pairs once that has stopped.
    let fits = node.fat.contains(node.swept)
        && wanted.grown(4.0 * room + ahead.abs().max_element()).contains(node.fat);
    if fits && !core::mem::take(&mut node.needs_search) && node.item != NONE {
        return false;
    }
    node.needs_search = false;
    let limit = Vec2::splat(9.0 * MAX_COORDINATE);
    graph.set_box(number, Some(Aabb::new(wanted.min.max(-limit), wanted.max.min(limit))));
    true
}
