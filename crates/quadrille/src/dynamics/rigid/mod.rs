//! Steps rigid bodies.
//!
//! The `graph` has a `node` for each body, and for each obstacle near one, and a pair for each two
//! that are near or joined. A step goes through it like this:
//!
//! 1. `sync` takes in the user's edits, and `search` has a `finder` look for new pairs.
//! 2. `collide` makes `rows` of the manifolds in the `cache`, after a `refresh` of those whose
//!    `drift` is too great.
//! 3. `solve` hands the rows and the joints to the solver, and `impacts` bounces what has hit.
//! 4. After a `sweep` against obstacles, `finish` moves the colliders. Islands at rest go to `sleep`.
//!
//! Only awake bodies and their pairs are visited. `tick` has the lengths and speeds of a step.

mod bits;
mod cache;
mod collide;
mod drift;
mod finder;
mod finish;
mod graph;
mod impacts;
mod node;
mod refresh;
mod rows;
#[cfg(feature = "serde")]
mod saving;
mod search;
mod sleep;
mod solve;
mod sweep;
mod sync;
mod tick;

use alloc::vec::Vec;

use self::cache::Pair;
use self::collide::Collide;
use self::graph::Graph;
use self::node::Node;
use self::search::Search;
use self::sleep::Islands;
use self::solve::{Solve, SolveBuffers};
use self::tick::Tick;
use super::impact::Impact;
use super::joints::Joints;
use crate::colliders::{Colliders, Hot, Id, Store};
use crate::error::Result;
use crate::math::{Vec2, scalar};
use crate::snapshot::{Scratch, state};

/// Shorter steps than this do nothing. Speeds that close a gap in such a time would leave `f32`.
const SHORTEST_STEP: f32 = 1e-9;

state! {
    #[derive(Debug, Default)]
    pub(crate) struct RigidBodies {
        pub(crate) joints: Joints,
        graph: Graph,
        pub(crate) never_sleeps: bool,
        /// The length of the last step's substeps.
        last_h: f32,
        /// Whether the last search failed, and so may have missed pairs.
        must_search_all: bool,
        search: Scratch<Search>,
        collide: Scratch<Collide>,
        solve: Scratch<SolveBuffers>,
        islands: Scratch<Islands>,
    }
}

/// A step whose pairs have been found, so that it can no longer fail.
pub(crate) struct Ready(Tick);

impl RigidBodies {
    /// Does all of a step that can fail, and moves nothing. `None` means that there is no more to do.
    pub(crate) fn prepare(
        &mut self,
        colliders: &mut Colliders,
        gravity: Vec2,
        dt: f32,
    ) -> Result<Option<Ready>> {
        self.joints.broken.clear();
        if dt < SHORTEST_STEP || !colliders.changes().is_on() {
            return Ok(None);
        }
        let tick = Tick::new(dt, gravity, self.last_h, self.solve.solver.engine);
        self.search.obstacles.clear();
        self.graph.sync(colliders, &mut self.joints, &mut self.search.obstacles);
        let found = self.search.run(
            &mut self.graph,
            (colliders, &self.joints),
            &tick,
            self.must_search_all,
        );
        colliders.clear_changes();
        self.must_search_all = found.is_err();
        found.map(|()| Some(Ready(tick)))
    }

    /// Adds the impacts, in no order, and the bodies that moved.
    pub(crate) fn step(
        &mut self,
        Ready(tick): Ready,
        colliders: &mut Colliders,
        impacts: &mut Vec<Impact>,
        moved: &mut Vec<Id>,
    ) {
        self.last_h = tick.h;
        self.collide.run(&mut self.graph, colliders, &tick);
        let outputs = self.collide.outputs();
        let mut solve = Solve {
            graph: &mut self.graph,
            joints: &mut self.joints,
            outputs,
            buffers: &mut self.solve,
            tick: &tick,
        };
        if solve.run(colliders) {
            solve.add_impacts(colliders, impacts);
            solve.sweep(colliders);
            let any_rests = solve.finish(colliders, moved);
            solve.break_joints(colliders);
            if any_rests && !self.never_sleeps {
                self.islands.sleep(&mut self.graph, colliders, &self.solve.awake, outputs);
            }
        }
    }

    pub(crate) fn is_asleep(&self, colliders: &Colliders, slot: u32) -> bool {
        let is_resting =
            |node| self.graph.nodes[node as usize].is_simulated && !self.graph.awake.has(node);
        !colliders.changes().has(slot) && self.graph.node_of(slot).is_some_and(is_resting)
    }

    #[cfg(test)]
    pub(crate) fn set_engine(&mut self, engine: crate::index::simd::Engine) {
        self.solve.solver.engine = engine;
    }

    pub(crate) fn wake_all(&mut self) {
        (0..self.graph.items.len()).for_each(|item| self.graph.wake(self.graph.items[item]));
    }

    /// The pairs that bore on each other in the last step that they were awake.
    fn bearing(&self) -> impl Iterator<Item = (&Pair, [&Node; 2])> {
        let bears =
            |pair: &&Pair| self.graph.manifolds[pair.manifolds()].iter().any(|it| it.total > 0.0);
        let pairs = self.graph.pairs.iter().filter(bears);
        pairs.map(|pair| (pair, pair.nodes.map(|node| &self.graph.nodes[node as usize])))
    }

    /// Those pairs, each with the widest gap that soft contacts may have left.
    pub(crate) fn resting(
        &self,
        store: &Store,
        gravity: Vec2,
    ) -> impl Iterator<Item = ((Id, Id), f32)> {
        let tick = Tick::new(
            scalar::max(4.0 * self.last_h, SHORTEST_STEP),
            gravity,
            self.last_h,
            self.solve.solver.engine,
        );
        self.bearing().filter_map(move |(_, [a, b])| {
            let size = scalar::min(a.size, b.size);
            let gap = tick.slop(size) + a.skin(&tick) + b.skin(&tick);
            let is_rigid =
                |node: &Node| node.is_dynamic() && store.hot[node.slot() as usize].has(Hot::RIGID);
            Some(((a.id?, b.id?), gap)).filter(|_| is_rigid(a) || is_rigid(b))
        })
    }

    /// Visits the place and the normal of each point of those pairs that bore.
    pub(crate) fn for_each_touch(&self, mut visit: impl FnMut(Vec2, Vec2)) {
        for (pair, [a, b]) in self.bearing() {
            for manifold in &self.graph.manifolds[pair.manifolds()] {
                let normal = a.frame.turn(manifold.normal.into());
                for at in (0..2).filter(|&at| manifold.impulses[at] > 0.0) {
                    let core = b.frame.to_world(pair.frame.unturn(manifold.points[at][1].into()));
                    visit((core - normal * manifold.radii[1].into()).to_vec2(), normal.to_vec2());
                }
            }
        }
    }
}
