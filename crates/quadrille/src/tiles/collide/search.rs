//! Branch and bound over the surface of a grid, or of two, for the nearest or the earliest thing.
//!
//! No tree is stored: a box of cells is halved, and each half is shrunk to its exposed tiles. So a
//! search costs much the same however far it may reach.

use core::cell::Cell;
use core::ops::ControlFlow;

use super::scan::Tiles;
use super::{Bounds, PlacedGrid, axes, greater, lesser};
use crate::math::Each;
use crate::shape::Point;
use crate::tiles::cells::CellBox;
use crate::tiles::tile::Form;

/// A box that reaches more chunks than this is halved without looking at its rows.
const MOST_CHUNKS_SHRUNK: u64 = 4;
/// Up to this many cells, testing each tile is cheaper than halving again.
const LEAF_CELLS: u64 = 36;

/// Part of what is searched.
pub(super) trait Region: Copy {
    /// The two halves, each `None` if it holds nothing; or `None` for a leaf.
    fn halves(self) -> Option<[Option<Self>; 2]>;
}

/// Visits each leaf whose `bound` is within `limit`, the more promising half first. The visitor
/// lowers the limit as it finds things.
pub(super) fn best_first<R: Region>(
    region: R,
    limit: &Cell<f64>,
    bound: &dyn Fn(R) -> f64,
    leaf: &mut dyn FnMut(R),
) {
    let Some(halves) = region.halves() else { return leaf(region) };
    let mut halves = halves.each(|half| (half.map_or(f64::INFINITY, bound), half));
    if halves[1].0 < halves[0].0 {
        halves.reverse();
    }
    for (least, half) in halves {
        if let Some(half) = half.filter(|_| least <= limit.get()) {
            best_first(half, limit, bound, leaf);
        }
    }
}

/// A box of one grid's cells.
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    pub(super) grid: &'a PlacedGrid<'a>,
    pub(super) cells: CellBox,
    /// The most cells in a leaf.
    pub(super) leaf: u64,
}

impl Block<'_> {
    pub(super) fn bounds(self) -> Bounds {
        self.grid.bounds_of(self.cells)
    }

    pub(super) fn shrunk(self) -> Option<Self> {
        if self.cells.keys().count() > MOST_CHUNKS_SHRUNK {
            let any = self.grid.grid.table.for_each_in(self.cells, |_, _| ControlFlow::Break(()));
            return any.is_break().then_some(self);
        }
        Some(Self { cells: self.grid.shrink(self.cells, Tiles::Exposed)?, ..self })
    }
}

impl Region for Block<'_> {
    fn halves(self) -> Option<[Option<Self>; 2]> {
        if self.cells.count() <= self.leaf {
            return None;
        }
        let span = |axis: usize| self.cells.max[axis] - self.cells.min[axis];
        let axis = usize::from(span(1) > span(0));
        let (mut low, mut high) = (self, self);
        low.cells.max[axis] = self.cells.min[axis] + span(axis) / 2;
        high.cells.min[axis] = low.cells.max[axis] + 1;
        Some([low.shrunk(), high.shrunk()])
    }
}

impl PlacedGrid<'_> {
    /// Visits the exposed tiles in `cells` whose `bound` is within `limit`.
    #[inline]
    pub(super) fn search(
        &self,
        cells: CellBox,
        limit: &Cell<f64>,
        bound: impl Fn(Bounds) -> f64,
        mut visit: impl FnMut([i32; 2], &Form),
    ) {
        let root = Block { grid: self, cells, leaf: LEAF_CELLS };
        best_first(root, limit, &|block: Block| bound(block.bounds()), &mut |block: Block| {
            self.for_each(block.cells, Tiles::Exposed, |cell, form| {
                if bound(self.bounds_of(CellBox::at(cell))) <= limit.get() {
                    visit(cell, form);
                }
            });
        });
    }
}

/// The first and last fraction of `delta`, from 0 on, at which `mover` touches `target`. The first
/// is the greater if it never does.
#[inline]
pub(super) fn times_touching(mover: Bounds, delta: Point, target: Bounds) -> [f64; 2] {
    let (near, far) = (axes(target[0] - mover[1]), axes(target[1] - mover[0]));
    let mut times = [0.0, f64::MAX];
    for (axis, speed) in axes(delta).into_iter().enumerate() {
        if speed != 0.0 {
            let (a, b) = (near[axis] / speed, far[axis] / speed);
            times = [greater(times[0], lesser(a, b)), lesser(times[1], greater(a, b))];
        } else if near[axis] > 0.0 || far[axis] < 0.0 {
            times[0] = f64::INFINITY;
        }
    }
    times
}

/// The first fraction of `delta` at which `mover` touches `target`, or infinity.
#[inline]
pub(super) fn time_of_entry(mover: Bounds, delta: Point, target: Bounds) -> f64 {
    let [first, last] = times_touching(mover, delta, target);
    if first <= last { first } else { f64::INFINITY }
}

/// A limit that lets through everything which could round to `value`, so that ties are seen.
#[inline]
pub(super) fn up_to(value: f32) -> f64 {
    f64::from(value.next_up())
}
