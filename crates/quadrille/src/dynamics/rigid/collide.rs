//! Turns the active pairs into rows for the solver, and wakes the sleepers that those reach.
//!
//! Threads only read the graph. Each lists what should change, and that is then done in the order
//! of the pairs, so no result depends on how they were shared out.

use alloc::vec::Vec;

use super::cache::{CachedManifold, Known, Pair};
use super::graph::Graph;
use super::node::{NONE, Node};
use super::refresh::Refresh;
use super::tick::Tick;
use crate::colliders::Store;
use crate::dynamics::solver::{ContactRow, RowPoint};
use crate::math::{Frame, Rotation, Vec2, scalar};
use crate::narrow_phase::Generator;
use crate::parallel;

/// Waking a thread takes as long as looking at this many pairs that have hardly moved.
const PAIRS_PER_THREAD: usize = 1024;
/// Some pairs cost fifty times as much as others, so each thread takes several turns.
const TASKS_PER_THREAD: usize = 4;

pub(super) const MOST_OUTPUTS: usize = 64;

/// Where a row came from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Source {
    pub nodes: [u32; 2],
    pub pair: u32,
    /// Its place among that pair's manifolds.
    pub manifold: u32,
}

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
    /// The nodes to wake, or to keep awake.
    woken: Vec<u32>,
    /// Each pair that was refreshed, as it should now be, and the manifolds of them all.
    updates: Vec<(u32, Pair)>,
    fresh: Vec<CachedManifold>,
    /// The pairs that have parted, and those that may go back to sleep.
    parted: Vec<u32>,
    idle: Vec<u32>,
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
        graph.active.list(&mut self.active);
        let threads = parallel::thread_count(self.active.len(), PAIRS_PER_THREAD);
        self.in_use = if threads > 1 { MOST_OUTPUTS.min(threads * TASKS_PER_THREAD) } else { 1 };
        if self.outputs.len() < self.in_use {
            self.outputs.resize_with(self.in_use, Output::default);
        }
        let outputs = &mut self.outputs[..self.in_use];
        for output in &mut *outputs {
            let Output { rows, sources, approaches, joints, pressed, .. } = output;
            rows.clear();
            sources.clear();
            approaches.clear();
            joints.clear();
            pressed.clear();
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
        graph.collect_garbage();
    }
}

impl Output {
    fn commit(&mut self, graph: &mut Graph) {
        let mut fresh = &self.fresh[..];
        for (number, new) in self.updates.drain(..) {
            let own;
            (own, fresh) = fresh.split_at(new.count as usize);
            graph.pairs[number as usize] = new;
            graph.store_manifolds(number, own);
        }
        self.fresh.clear();
        self.idle.drain(..).for_each(|pair| graph.active.remove(pair));
        for pair in self.parted.drain(..) {
            graph.remove_pair(pair).into_iter().for_each(|node| graph.release(node));
        }
    }

    fn add(&mut self, graph: &Graph, store: &Store, tick: &Tick, pairs: &[u32]) {
        for &number in pairs {
            let pair = &graph.pairs[number as usize];
            let [a, b] =
                [&graph.nodes[pair.nodes[0] as usize], &graph.nodes[pair.nodes[1] as usize]];
            let is_awake = [graph.awake.has(pair.nodes[0]), graph.awake.has(pair.nodes[1])];
            let rows = self.rows.len();
            let is_held = pair.joint != NONE && (is_awake[0] | is_awake[1]);
            if is_held {
                self.joints.push(number);
            } else if pair.joint != NONE {
            } else if pair.count > 0 || a.swept.overlaps(b.swept) {
                self.add_contacts(graph, store, tick, number, [a, b]);
            } else if !a.fat.overlaps(b.fat) {
                self.parted.push(number);
                continue;
            }
            if is_awake[0] & is_awake[1] {
            } else if is_held || self.rows.len() > rows {
                let sleepers = (0..2).filter(|&side| !is_awake[side] && [a, b][side].is_dynamic());
                self.woken.extend(sleepers.map(|side| pair.nodes[side]));
            } else if !(is_awake[0] | is_awake[1]) {
                self.idle.push(number);
            }
        }
    }

    #[inline]
    fn add_contacts(
        &mut self,
        graph: &Graph,
        store: &Store,
        tick: &Tick,
        number: u32,
        nodes @ [a, b]: [&Node; 2],
    ) {
        let mut pair = graph.pairs[number as usize];
        let (frame, size) = (a.frame.relative(b.frame), scalar::min(a.size, b.size));
        let axes = Rotation::from_unit(a.frame.axis.to_vec2());
        let delta = axes.unapply(b.travel - a.travel) - frame.origin.to_vec2().perp() * a.turn;
        let travel = delta.length() + (b.turn - a.turn).abs() * b.lever;
        let mut drift = Drift::between(pair.frame, frame);
        let moved = drift.shift.length() + (drift.turn.apply(Vec2::X) - Vec2::X).length() * b.lever;
        let slop = tick.slop(size);
        let is_current = moved + travel + slop <= pair.reach
            && match pair.known {
                Known::Nothing => false,
                Known::Apart => true,
                Known::Near | Known::Deep => moved <= tick.drift_limit(size),
            };
        let start = self.fresh.len();
        let manifolds = if is_current {
            &graph.manifolds[pair.manifolds()]
        } else {
            let refresh =
                Refresh { graph, store, tick, pair: &pair, nodes, frame, delta, travel, size };
            (pair.known, pair.reach) = refresh.run(&mut self.generator, &mut self.fresh);
            (pair.frame, pair.count) = (frame, (self.fresh.len() - start) as u32);
            self.updates.push((number, pair));
            drift = Drift { shift: Vec2::ZERO, turn: Rotation::IDENTITY };
            &self.fresh[start..]
        };

        let origin = pair.frame.origin.to_vec2();
        for (at, manifold) in (0..).zip(manifolds) {
            let mut row = drift.row(manifold, origin, axes, tick.push_speed(size), tick.warm_start);
            let separation = scalar::min(row.points[0].separation, row.points[1].separation);
            if separation > slop + travel {
                continue;
            }
            let closing = row.normal.dot(a.velocity - b.velocity);
            let speeds =
                row.points.map(|point| closing + point.arms[0] * a.spin - point.arms[1] * b.spin);
            // Bodies that are pressed together already tremble a little, even with no gravity.
            let least = 2.0 * tick.fall_speed + if manifold.total > 0.0 { slop } else { 0.0 };
            if scalar::max(speeds[0], speeds[1]) > least {
                let wait = |at: usize| match speeds[at] > least {
                    true => scalar::clamp(row.points[at].separation / speeds[at], 0.0, tick.dt),
                    false => tick.dt,
                };
                let shift = (b.velocity - a.velocity) * scalar::min(wait(0), wait(1));
                row.slide(usize::from(manifold.turns_with_second), shift, separation);
                self.approaches.push(Approach { row: self.rows.len() as u32, speeds, shift });
            }
            if separation < -2.0 * slop {
                self.pressed.extend(pair.nodes);
            }
            if manifold.surface_speed != 0.0 {
                self.woken.extend(pair.nodes);
            }
            self.rows.push(row);
            self.sources.push(Source { nodes: pair.nodes, pair: number, manifold: at });
        }
    }
}

/// How the second body has moved in the first one's frame since their manifolds were made.
struct Drift {
    shift: Vec2,
    turn: Rotation,
}

impl Drift {
    #[inline]
    fn between(then: Frame, now: Frame) -> Self {
        Self {
            shift: (now.origin - then.origin).to_vec2(),
            turn: Rotation::from_unit(then.unturn(now.axis).to_vec2()),
        }
    }

    /// `origin` is where the second body's centre was, and `axes` are the first one's in the world.
    #[inline(always)]
    fn row(
        &self,
        manifold: &CachedManifold,
        origin: Vec2,
        axes: Rotation,
        push_speed: f32,
        warm: f32,
    ) -> ContactRow {
        let turned = self.turn.apply(manifold.normal);
        let normal = if manifold.turns_with_second { turned } else { manifold.normal };
        let [radius_a, radius_b] = manifold.radii;
        let point = |at: usize| {
            let [on_a, on_b] = manifold.points[at];
            let (arm_a, arm_b) = (origin + on_a, self.turn.apply(on_b));
            let point = RowPoint {
                arms: [arm_a.cross(normal), arm_b.cross(normal)],
                separation: normal.dot(self.shift + arm_b - on_a) - (radius_a + radius_b),
                impulse: manifold.impulses[at] * warm,
            };
            (point, [normal.dot(arm_a) + radius_a, normal.dot(arm_b) - radius_b])
        };
        let ((first, first_arms), (second, second_arms)) = (point(0), point(1));
        let absent = RowPoint { separation: ContactRow::ABSENT, impulse: 0.0, ..first };
        ContactRow {
            normal: axes.apply(normal),
            // Friction acts along the line of the points, so one row serves both.
            friction_arms: if second.separation < first.separation {
                second_arms
            } else {
                first_arms
            },
            points: [first, if manifold.has_two_points { second } else { absent }],
            friction: manifold.friction,
            friction_impulse: manifold.impulses[2] * warm,
            surface_speed: manifold.surface_speed,
            push_speed,
        }
    }
}
