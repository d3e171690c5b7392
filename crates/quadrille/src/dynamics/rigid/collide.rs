//! Turns the active pairs into rows for the solver, and wakes the sleepers that those reach.
//!
//! Threads only read the graph. Each lists what should change, and that is then done in the order
//! of the pairs, so no result depends on how they were shared out.

use alloc::vec::Vec;

use fearless_simd::Simd;

use super::cache::{CachedManifold, Known, Pair};
use super::drift::{Drift, Outlook};
use super::graph::Graph;
use super::node::NONE;
use super::refresh::Refresh;
use super::rows::{Inputs, Remarks, make_rows};
use super::tick::Tick;
use crate::colliders::Store;
use crate::dynamics::solver::ContactRow;
use crate::index::simd::{LANES, with_simd};
use crate::math::{Vec2, scalar};
use crate::narrow_phase::Generator;
use crate::parallel;

/// Waking a thread takes as long as looking at this many pairs that have hardly moved.
const PAIRS_PER_THREAD: usize = 1024;
/// Some pairs cost fifty times as much as others, so each thread takes several turns.
const TASKS_PER_THREAD: usize = 4;

/// Pairs are taken in runs whose bodies and manifolds stay in the nearest cache.
const RUN: usize = 64;

pub(super) const MOST_OUTPUTS: usize = 64;

/// Where a row came from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Source {
    pub nodes: [u32; 2],
    /// Its place in the graph. Until that is settled, a new one's is [`FRESH`] plus its place in
    /// the output.
    pub manifold: u32,
}

const FRESH: u32 = 1 << 31;

/// A row whose bodies are closing fast enough for an impact, if they do meet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Approach {
    pub row: u32,
    /// At each point.
    pub speeds: [f32; 2],
    /// How far the row has been [slid](ContactRow::slide).
    pub shift: Vec2,
}

/// What one run of pairs gave. It is aligned so that no two threads write to one cache line.
#[derive(Debug, Default)]
#[repr(align(128))]
pub(super) struct Output {
    pub rows: Vec<ContactRow>,
    pub sources: Vec<Source>,
    pub approaches: Vec<Approach>,
    /// The pairs that are joints.
    pub joints: Vec<u32>,
    /// The nodes that are being pressed deep into something.
    pub pressed: Vec<u32>,
    /// The rows by which they are, where that is an obstacle at rest.
    pub crushed: Vec<u32>,
    /// The nodes that are paired with an obstacle.
    pub near_obstacles: Vec<u32>,
    /// The nodes to wake, or to keep awake.
    woken: Vec<u32>,
    /// Each pair that was refreshed, with its first row and as it should now be, and the manifolds
    /// of them all.
    updates: Vec<(u32, u32, Pair)>,
    fresh: Vec<CachedManifold>,
    /// The pairs that have parted, and those that may go back to sleep.
    parted: Vec<u32>,
    idle: Vec<u32>,
    /// Of the rows that are still to be made.
    drifts: Vec<Drift>,
    generator: Generator,
}

#[derive(Debug, Default)]
pub(super) struct Collide {
    outputs: Vec<Output>,
    in_use: usize,
    active: Vec<u32>,
}

impl Collide {
    pub(super) fn outputs(&self) -> &[Output] {
        &self.outputs[..self.in_use]
    }

    pub(super) fn run(&mut self, graph: &mut Graph, store: &Store, tick: &Tick) {
        graph.collect_garbage();
        graph.active.list(&mut self.active);
        let threads = parallel::thread_count(self.active.len(), PAIRS_PER_THREAD);
        self.in_use = if threads > 1 { MOST_OUTPUTS.min(threads * TASKS_PER_THREAD) } else { 1 };
        if self.outputs.len() < self.in_use {
            self.outputs.resize_with(self.in_use, Output::default);
        }
        let outputs = &mut self.outputs[..self.in_use];
        for output in &mut *outputs {
            let Output { rows, sources, approaches, joints, pressed, near_obstacles, .. } = output;
            rows.clear();
            sources.clear();
            approaches.clear();
            joints.clear();
            pressed.clear();
            near_obstacles.clear();
            output.crushed.clear();
        }
        let runs = self.active.chunks(self.active.len().div_ceil(outputs.len()).max(1));
        parallel::for_each(threads, runs.zip(&mut *outputs), |(run, output)| {
            output.add(graph, store, tick, run)
        });
        loop {
            graph.activated.clear();
            outputs.iter_mut().for_each(|output| output.commit(graph));
            for output in &mut *outputs {
                output.woken.drain(..).for_each(|node| graph.wake(node));
            }
            // The pairs of the bodies that were woken are in this step too.
            let Some(last) = outputs.last_mut().filter(|_| !graph.activated.is_empty()) else {
                break;
            };
            last.add(graph, store, tick, &graph.activated);
        }
    }
}

impl Output {
    fn commit(&mut self, graph: &mut Graph) {
        let mut fresh = &self.fresh[..];
        for (number, row, new) in self.updates.drain(..) {
            let own;
            (own, fresh) = fresh.split_at(new.count as usize);
            graph.pairs[number as usize] = new;
            graph.store_manifolds(number, own);
            let places = graph.pairs[number as usize].manifolds();
            for (source, place) in self.sources[row as usize..].iter_mut().zip(places) {
                source.manifold = place as u32;
            }
        }
        self.fresh.clear();
        self.idle.drain(..).for_each(|pair| graph.active.remove(pair));
        for pair in self.parted.drain(..) {
            graph.remove_pair(pair).into_iter().for_each(|node| graph.release(node));
        }
    }

    fn add(&mut self, graph: &Graph, store: &Store, tick: &Tick, pairs: &[u32]) {
        self.generator.engine = tick.engine;
        with_simd!(tick.engine, simd => {
            let mut outlooks = [Outlook::default(); RUN / LANES];
            for (start, run) in (0..).step_by(RUN).zip(pairs.chunks(RUN)) {
                let (mut numbers, mut count) = ([0; RUN], 0);
                for &number in run {
                    if graph.pairs[number as usize].joint != NONE {
                        self.add_joint(graph, number);
                        continue;
                    }
                    (numbers[count], count) = (number, count + 1);
                }
                // Fetches are spread among the work, as many at once would wait for each other.
                let ahead = |runs| pairs.get(start + runs * RUN..).unwrap_or_default().chunks(LANES);
                let (mut next, mut later) = (ahead(1), ahead(2));
                let groups = numbers[..count].chunks(LANES);
                for (numbers, outlook) in groups.clone().zip(&mut outlooks) {
                    graph.prefetch_manifolds(numbers);
                    outlook.look(simd, graph, tick, numbers);
                    let mut stale = !outlook.current & ((1 << numbers.len()) - 1);
                    while stale != 0 {
                        graph.prefetch_shapes(store, numbers[stale.trailing_zeros() as usize]);
                        stale &= stale - 1;
                    }
                }
                for (numbers, outlook) in groups.zip(&outlooks) {
                    graph.prefetch_pairs(next.next().unwrap_or(&[]), later.next().unwrap_or(&[]));
                    self.add_sources(graph, store, tick, numbers, outlook);
                }
                self.add_rows(simd, graph, tick);
            }
        });
    }

    #[inline]
    fn add_joint(&mut self, graph: &Graph, number: u32) {
        let nodes = graph.pairs[number as usize].nodes;
        let is_awake = [graph.awake.has(nodes[0]), graph.awake.has(nodes[1])];
        if is_awake != [false; 2] {
            self.joints.push(number);
        }
        if is_awake != [true; 2] {
            self.settle(graph, number, is_awake != [false; 2]);
        }
    }

    /// Wakes the sleepers of a pair that binds, or else lets a pair of sleepers be.
    fn settle(&mut self, graph: &Graph, number: u32, binds: bool) {
        let nodes = graph.pairs[number as usize].nodes;
        if binds {
            let sleeps =
                |&node: &u32| !graph.awake.has(node) && graph.nodes[node as usize].is_dynamic();
            self.woken.extend(nodes.into_iter().filter(sleeps));
        } else if !nodes.iter().any(|&node| graph.awake.has(node)) {
            self.idle.push(number);
        }
    }

    /// Lists the manifolds of up to eight pairs.
    #[inline(always)]
    fn add_sources(
        &mut self,
        graph: &Graph,
        store: &Store,
        tick: &Tick,
        numbers: &[u32],
        outlook: &Outlook,
    ) {
        for (lane, &number) in numbers.iter().enumerate() {
            let pair = &graph.pairs[number as usize];
            let (nodes, mut drift) = (pair.nodes, outlook.drifts[lane]);
            let (mut first, mut count) = (pair.first, pair.count);
            if outlook.current >> lane & 1 == 0 {
                first = FRESH + self.fresh.len() as u32;
                let delta = Vec2::new(outlook.delta[0][lane], outlook.delta[1][lane]);
                let Some(new) =
                    self.refresh(graph, store, tick, number, (delta, outlook.travel[lane]))
                else {
                    continue;
                };
                (count, drift) = new;
            }
            if !(graph.awake.has(nodes[0]) & graph.awake.has(nodes[1])) {
                self.settle(graph, number, count > 0);
                self.near_obstacles.push(nodes[1]);
            }
            // Whether there is one manifold or none is hard to predict.
            let kept = self.drifts.len() + count.min(1) as usize;
            self.sources.push(Source { nodes, manifold: first });
            self.drifts.push(drift);
            self.sources.truncate(self.rows.len() + kept);
            self.drifts.truncate(kept);
            for manifold in first + 1..first + count {
                self.sources.push(Source { nodes, manifold });
                self.drifts.push(drift);
            }
        }
    }

    /// Gives how many manifolds the pair now has, and its drift, unless it has parted.
    #[inline(never)]
    fn refresh(
        &mut self,
        graph: &Graph,
        store: &Store,
        tick: &Tick,
        number: u32,
        (delta, travel): (Vec2, f32),
    ) -> Option<(u32, Drift)> {
        let pair = &graph.pairs[number as usize];
        let nodes @ [a, b] =
            [&graph.nodes[pair.nodes[0] as usize], &graph.nodes[pair.nodes[1] as usize]];
        let (frame, size, start) =
            (a.frame.relative(b.frame), scalar::min(a.size, b.size), self.fresh.len());
        let (known, reach) = if pair.count > 0 || a.swept.overlaps(b.swept) {
            let refresh = Refresh { graph, store, tick, pair, nodes, frame, delta, travel, size };
            refresh.run(&mut self.generator, &mut self.fresh)
        } else if a.fat.overlaps(b.fat) {
            let gap = (a.swept.min - b.swept.max).max(b.swept.min - a.swept.max);
            (Known::Apart, gap.max_element() + tick.slop(size))
        } else {
            self.parted.push(number);
            return None;
        };
        let new = Pair { frame, known, reach, count: (self.fresh.len() - start) as u32, ..*pair };
        if known == Known::Deep {
            self.pressed.extend(pair.nodes);
        }
        self.updates.push((number, self.sources.len() as u32, new));
        Some((new.count, Drift::of(&new, a, b)))
    }

    /// Makes the rows of the sources that have none.
    #[inline(always)]
    fn add_rows<S: Simd>(&mut self, simd: S, graph: &Graph, tick: &Tick) {
        let done = self.rows.len();
        for start in (done..self.sources.len()).step_by(LANES) {
            let last = self.sources.len() - 1;
            let input = |row: usize| {
                let Source { nodes: [a, b], manifold } = self.sources[row];
                let list = if manifold < FRESH { &graph.manifolds } else { &self.fresh };
                Inputs {
                    manifold: &list[(manifold % FRESH) as usize],
                    drift: &self.drifts[row - done],
                    nodes: [&graph.nodes[a as usize], &graph.nodes[b as usize]],
                }
            };
            let mut inputs = [input(start); LANES];
            for (lane, own) in inputs.iter_mut().enumerate().skip(1) {
                *own = input(last.min(start + lane));
            }
            let mut rows = [ContactRow::default(); LANES];
            let remarks = make_rows(simd, tick, &inputs, &mut rows);
            self.rows.extend_from_slice(&rows);
            self.rows.truncate(last + 1);
            if remarks.approaching | remarks.pressed | remarks.conveying != 0 {
                self.take_remarks(graph, tick, start, &remarks);
            }
        }
        self.drifts.clear();
    }

    /// `start` is the row of the first lane.
    #[inline(never)]
    fn take_remarks(&mut self, graph: &Graph, tick: &Tick, start: usize, remarks: &Remarks) {
        for (lane, row) in self.rows[start..].iter_mut().enumerate() {
            let Source { nodes, manifold } = self.sources[start + lane];
            if remarks.pressed >> lane & 1 == 1 {
                self.pressed.extend(nodes);
                if !(graph.nodes[nodes[0] as usize].is_dynamic() || graph.awake.has(nodes[0])) {
                    self.crushed.push((start + lane) as u32);
                }
            }
            if remarks.conveying >> lane & 1 == 1 {
                self.woken.extend(nodes);
            }
            if remarks.approaching >> lane & 1 == 1 {
                let speeds = [remarks.speeds[0][lane], remarks.speeds[1][lane]];
                let wait = |at: usize| match speeds[at] > 0.0 {
                    true => scalar::clamp(row.points[at].separation / speeds[at], 0.0, tick.dt),
                    false => tick.dt,
                };
                let velocity = |side: usize| graph.nodes[nodes[side] as usize].velocity;
                let shift = (velocity(1) - velocity(0)) * scalar::min(wait(0), wait(1));
                let list = if manifold < FRESH { &graph.manifolds } else { &self.fresh };
                let side = usize::from(list[(manifold % FRESH) as usize].turns_with_second);
                row.slide(
                    side,
                    shift,
                    scalar::min(row.points[0].separation, row.points[1].separation),
                );
                self.approaches.push(Approach { row: (start + lane) as u32, speeds, shift });
            }
        }
    }
}
