//! Searches that work the same under every method.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::grid::Grid;
use super::layout::Layout;
use super::{Limiter, PairSink, Search, Sweep, TracedNode, Visitor};
use crate::math::{Aabb, Vec2};

const EVERYWHERE: Aabb =
    Aabb { min: Vec2::splat(f32::NEG_INFINITY), max: Vec2::splat(f32::INFINITY) };

/// A layout that is up to date, beside its boxes.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub(super) layout: &'a Layout,
    /// May be empty if every box is packed.
    pub(super) boxes: &'a [Aabb],
    pub(super) len: usize,
}

impl<'a> View<'a> {
    /// Searches by going through every box.
    #[inline]
    pub(super) fn scanning(boxes: &'a [Aabb]) -> Self {
        static SCAN: Layout = Layout::BruteForce;
        Self { layout: &SCAN, boxes, len: boxes.len() }
    }

    /// Whether an item's packed box is still its box.
    #[inline]
    pub(super) fn is_current(&self, moved: &Grid, item: u32) -> bool {
        (item as usize) < self.len && !moved.holds(item)
    }

    /// Wraps a visitor of the packed index, to hide the boxes that have changed.
    #[inline]
    fn current(
        &self,
        moved: &Grid,
        mut limit: f32,
        visit: &mut impl FnMut(u32, Aabb) -> f32,
    ) -> impl FnMut(u32, Aabb) -> f32 {
        move |item, aabb| {
            if self.is_current(moved, item) {
                limit = visit(item, aabb);
            }
            limit
        }
    }

    /// `visit_aabb`, adding to `tests` for each box compared. The packed index doesn't count
    /// them, and adds one for each box found.
    pub(super) fn probe(&self, area: Aabb, tests: &mut u64, visit: Visitor<'_>) -> ControlFlow<()> {
        match self.layout {
            Layout::Auto { .. } => self.visit_aabb(area, |item, aabb| {
                *tests += 1;
                visit(item, aabb)
            }),
            Layout::BruteForce => {
                *tests += self.len as u64;
                self.boxes.visit_aabb(area, visit)
            }
            Layout::Grid(grid) => grid.probe(self.boxes, area, tests, visit),
            Layout::Quadtree(tree) => tree.probe(area, tests, visit),
        }
    }

    /// Finds each overlap of one of these boxes with one of `other`'s, in that order.
    pub(super) fn pairs_with(&self, other: &View<'_>, sink: &mut PairSink<'_>) -> ControlFlow<()> {
        // Searching is dear in a list, so a list is always the side that asks.
        let weight = |view: &View<'_>| match view.layout {
            Layout::BruteForce => (false, view.len),
            _ => (true, view.len),
        };
        join(
            [weight(self), weight(other)],
            [&|area, tests, visit| self.probe(area, tests, visit), &|area, tests, visit| {
                other.probe(area, tests, visit)
            }],
            sink,
        )
    }

    /// `visit_nearest`, which under the quadtree appends to `trace` the nodes that it meets.
    pub(super) fn trace_nearest(
        &self,
        point: Vec2,
        limit: f32,
        visit: Limiter<'_>,
        trace: &mut Vec<TracedNode>,
    ) -> f32 {
        match self.layout {
            Layout::Quadtree(tree) => tree.visit_nearest(point, limit, visit, Some(trace)),
            _ => self.visit_nearest(point, limit, visit),
        }
    }

    /// Visits the bounds, depth and items of each cell or node.
    pub(super) fn visit_cells(&self, visit: &mut dyn FnMut(Aabb, u32, &[u32])) {
        match self.layout {
            Layout::Auto { packed, moved } => {
                let mut current = Vec::new();
                packed.visit_cells(&mut |bounds, depth, items| {
                    current.clear();
                    current.extend(items.iter().filter(|&&item| self.is_current(moved, item)));
                    current.sort_unstable();
                    if !current.is_empty() {
                        visit(bounds, depth, &current);
                    }
                });
                moved.visit_cells(self.boxes, visit);
            }
            Layout::BruteForce => {
                if let Some(bounds) = self.boxes.iter().copied().reduce(Aabb::union) {
                    visit(bounds, 0, &Vec::from_iter(0..self.len as u32));
                }
            }
            Layout::Grid(grid) => grid.visit_cells(self.boxes, visit),
            Layout::Quadtree(tree) => tree.visit_cells(visit),
        }
    }

    /// How many cells [`visit_cells`](Self::visit_cells) visits, and their greatest depth.
    pub(super) fn cell_counts(&self) -> (usize, u32) {
        let (mut cells, mut deepest) = (0, 0);
        self.visit_cells(&mut |_, depth, _| (cells, deepest) = (cells + 1, deepest.max(depth)));
        (cells, deepest)
    }
}

/// A set of boxes, seen through a search like [`View::probe`].
pub(super) type Probe<'a> = &'a dyn Fn(Aabb, &mut u64, Visitor<'_>) -> ControlFlow<()>;

/// Finds each overlap between two sets, by looking up each box of the lighter in the other.
pub(super) fn join<W: Ord>(
    weights: [W; 2],
    sides: [Probe<'_>; 2],
    sink: &mut PairSink<'_>,
) -> ControlFlow<()> {
    let swapped = weights[1] < weights[0];
    let [asks, answers] = if swapped { [sides[1], sides[0]] } else { sides };
    let mut tests = 0;
    let flow = asks(EVERYWHERE, &mut 0, &mut |a, aabb| {
        answers(aabb, &mut tests, &mut |b, _| {
            if swapped { sink.push(b, a) } else { sink.push(a, b) }
        })
    });
    sink.tests += tests;
    flow
}

impl Search for View<'_> {
    #[inline]
    fn visit_aabb(
        &self,
        area: Aabb,
        mut visit: impl FnMut(u32, Aabb) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let grid = match self.layout {
            Layout::Auto { packed, moved } => {
                if moved.len() < self.len {
                    packed.visit_aabb(area, |item, aabb| match self.is_current(moved, item) {
                        true => visit(item, aabb),
                        false => ControlFlow::Continue(()),
                    })?;
                }
                moved
            }
            Layout::BruteForce => return self.boxes.visit_aabb(area, visit),
            Layout::Grid(grid) => grid,
            Layout::Quadtree(tree) => return tree.probe(area, &mut 0, &mut visit),
        };
        if grid.len() == 0 {
            return ControlFlow::Continue(());
        }
        grid.probe(self.boxes, area, &mut 0, &mut visit)
    }

    #[inline]
    fn visit_sweep(
        &self,
        sweep: &Sweep,
        limit: f32,
        mut visit: impl FnMut(u32, Aabb) -> f32,
    ) -> f32 {
        let (grid, limit) = match self.layout {
            Layout::Auto { moved, .. } if moved.len() == self.len => (moved, limit),
            Layout::Auto { packed, moved } => {
                (moved, packed.visit_sweep(sweep, limit, self.current(moved, limit, &mut visit)))
            }
            Layout::BruteForce => return self.boxes.visit_sweep(sweep, limit, visit),
            Layout::Grid(grid) => (grid, limit),
            Layout::Quadtree(tree) => return tree.visit_sweep(sweep, limit, &mut visit),
        };
        if grid.len() == 0 { limit } else { grid.visit_sweep(self.boxes, sweep, limit, &mut visit) }
    }

    #[inline]
    fn visit_nearest(&self, at: Vec2, limit: f32, mut visit: impl FnMut(u32, Aabb) -> f32) -> f32 {
        let (grid, limit) = match self.layout {
            Layout::Auto { moved, .. } if moved.len() == self.len => (moved, limit),
            Layout::Auto { packed, moved } => {
                (moved, packed.visit_nearest(at, limit, self.current(moved, limit, &mut visit)))
            }
            Layout::BruteForce => return self.boxes.visit_nearest(at, limit, visit),
            Layout::Grid(grid) => (grid, limit),
            Layout::Quadtree(tree) => return tree.visit_nearest(at, limit, &mut visit, None),
        };
        if grid.len() == 0 { limit } else { grid.visit_nearest(self.boxes, at, limit, &mut visit) }
    }
}
