//! Finds new pairs. A body searches only when it leaves its fat box, and an obstacle only when it
//! changes or moves, so bodies at rest cost next to nothing.

use alloc::vec::Vec;

use super::bits::Bits;
use super::cache::Known;
use super::finder::{Finder, Obstacles};
use super::graph::Graph;
use super::node::NONE;
use super::sync::is_solid;
use super::tick::Tick;
use crate::colliders::{Colliders, Store, turned};
use crate::dynamics::joints::Joints;
use crate::error::{Error, Result};
use crate::math::{Aabb, MAX_COORDINATE, Vec2, scalar};
use crate::parallel;

/// A pair takes about as much memory as ten of those that the pair limit was chosen for.
const MOST_PAIRS: usize = 4_000_000;
/// A fat box has this share of the body's size to spare, and room for this many more steps.
const ROOM: (f32, f32) = (0.125, 3.0);
/// Fewer searches than this don't repay a thread.
const SEARCHES_PER_THREAD: usize = 128;

/// The buffers of a search.
#[derive(Debug, Default)]
pub(super) struct Search {
    /// The nodes that must search, as a list and as a set, and the slots of the obstacles that must.
    bodies: Vec<u32>,
    searching: Bits,
    pub obstacles: Vec<u32>,
    finders: Vec<Finder>,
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
        let within_limit = |count: usize| match count <= limit {
            true => Ok(()),
            false => Err(Error::TooMany {
                what: "pairs of rigid bodies",
                limit: limit as u64,
                advice: "spread the bodies out, or part them with layers and masks",
            }),
        };
        let found = self.find_for_bodies(graph, (colliders, joints), limit);
        within_limit(graph.pair_count() + found)?;
        self.finders.iter_mut().for_each(|finder| finder.commit(graph, colliders));
        let finder = &mut self.finders[0];
        for &dig in colliders.changes().digs() {
            disturb(finder, graph, (colliders, joints), tick, dig);
        }
        for &slot in &self.obstacles {
            within_limit(graph.pair_count())?;
            move_obstacle(finder, graph, (colliders, joints), tick, slot, search_all);
        }
        within_limit(graph.pair_count())
    }

    /// Returns how many new pairs the finders hold. Each stops soon after `limit`.
    fn find_for_bodies(
        &mut self,
        graph: &Graph,
        (colliders, joints): (&Colliders, &Joints),
        limit: usize,
    ) -> usize {
        let threads = parallel::thread_count(self.bodies.len(), SEARCHES_PER_THREAD);
        self.finders.resize_with(self.finders.len().max(threads), Finder::default);
        self.finders.iter_mut().for_each(|finder| finder.pairs.clear());
        self.bodies.iter().for_each(|&node| _ = self.searching.insert(node));
        let obstacles = Obstacles::of(graph, colliders);
        let runs = self.bodies.chunks(self.bodies.len().div_ceil(threads).max(1));
        parallel::for_each(threads, runs.zip(&mut self.finders), |(run, finder)| {
            for (at, &own) in run.iter().enumerate() {
                if at % 8 == 0 {
                    graph.prefetch_lists(&run[at..]);
                }
                let node = &graph.nodes[own as usize];
                // Of two that both search, the first finds the pair.
                let wanted = |other: u32| other > own || !self.searching.has(other);
                finder.find(
                    (graph, colliders, joints),
                    (node.slot(), node.fat),
                    wanted,
                    Some(&obstacles),
                );
                if finder.pairs.len() > limit {
                    break;
                }
            }
        });
        self.bodies.iter().for_each(|&node| self.searching.remove(node));
        self.finders.iter().map(|finder| finder.pairs.len()).sum()
    }
}

fn move_obstacle(
    finder: &mut Finder,
    graph: &mut Graph,
    (colliders, joints): (&Colliders, &Joints),
    tick: &Tick,
    slot: u32,
    have_all_searched: bool,
) {
    let mut pair_in = |graph: &mut Graph, area: Aabb| {
        finder.find((graph, colliders, joints), (slot, area), |_| true, None);
        finder.commit(graph, colliders);
    };
    if colliders.motion(slot) == (Vec2::ZERO, 0.0) {
        if !have_all_searched {
            pair_in(graph, colliders.aabb(slot));
        }
        return;
    }
    let number = graph.make_node(colliders, slot);
    let node = &mut graph.nodes[number as usize];
    node.load_pose(colliders);
    node.predict(colliders.aabb(slot), node.velocity, tick.dt, 0.0);
    node.fat = node.swept;
    let area = node.swept;
    pair_in(graph, area);
    graph.awake.insert(number);
    graph.edit_pairs_of(number, |graph, pair, _| graph.activate(pair));
    graph.release(number);
}

/// Has the bodies near a dig look again, and wakes those that it reaches.
fn disturb(
    finder: &mut Finder,
    graph: &mut Graph,
    (colliders, joints): (&Colliders, &Joints),
    tick: &Tick,
    (slot, dug): (u32, Aabb),
) {
    let is_simulated =
        graph.node_of(slot).is_some_and(|node| graph.nodes[node as usize].is_simulated);
    if is_simulated || !is_solid(colliders, slot) {
        return;
    }
    let pose = colliders.pose(slot);
    let area = turned(dug, pose.rotation);
    let area = Aabb::new(area.min + pose.position, area.max + pose.position);
    finder.find((graph, colliders, joints), (slot, area), |_| true, None);
    finder.commit(graph, colliders);
    let grid = graph.node_of(slot);
    for &node in &finder.bodies {
        let body = &graph.nodes[node as usize];
        let is_reached = colliders.aabb(body.slot()).grown(tick.slop(body.size)).overlaps(area);
        graph.edit_pairs_of(node, |graph, pair, other| {
            if Some(other) == grid {
                graph.pairs[pair as usize].known = Known::Nothing;
                if is_reached {
                    graph.wake(node);
                }
            }
        });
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
