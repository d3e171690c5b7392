//! Branch and bound over the surface of a grid, or of two, for the nearest or the earliest thing.
//!
//! No tree is stored: a box of cells is halved, and each half is shrunk to its exposed tiles. So a
//! search costs much the same however far it may reach.

use core::cell::Cell;
use core::ops::ControlFlow;

use super::placed::PlacedGrid;
use super::scan::Tiles;
use crate::math::{Bounds, Each, Vec2, bounds};
use crate::shape::{RawHit, Sweep};
use crate::tiles::storage::{CellBox, Form, reading_order};

/// A box that reaches more chunks than this is halved without looking at its rows.
const MOST_CHUNKS_SHRUNK: u64 = 4;
/// Up to this many cells, testing each tile is cheaper than halving again.
const LEAF_CELLS: u64 = 36;

/// Part of what is searched.
pub(crate) trait Region: Copy {
    /// The two halves, each `None` if it holds nothing; or `None` for a leaf.
    fn halves(self) -> Option<[Option<Self>; 2]>;
}

/// Visits each leaf whose `bound` is within `limit`, the more promising half first. The visitor
/// lowers the limit as it finds things.
pub(crate) fn best_first<R: Region>(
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
pub(crate) struct Block<'a> {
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

/// The first hit found so far.
pub(crate) struct Earliest {
    pub limit: Cell<f64>,
    best: Cell<Option<RawHit>>,
    delta: Vec2,
}

impl Earliest {
    pub fn new(delta: Vec2, max_fraction: f32) -> Self {
        Self { limit: Cell::new(up_to(max_fraction)), best: Cell::new(None), delta }
    }

    pub fn offer(&self, hit: RawHit) {
        // The earliest wins, then the most head-on, then solid over one-way, then the first cell.
        let rank = |hit: RawHit| {
            let cells = (hit.tile.map(|(cell, _)| reading_order(&cell)), hit.caster_cell);
            (hit.rank(), hit.normal.dot(self.delta), hit.one_way, cells)
        };
        let is_first = self.best.get().is_none_or(|best| rank(hit) < rank(best));
        if is_first && f64::from(hit.fraction) <= self.limit.get() {
            self.best.set(Some(hit));
            self.limit.set(up_to(hit.fraction));
        }
    }

    pub fn found(&self) -> Option<RawHit> {
        self.best.get()
    }
}

impl PlacedGrid<'_> {
    /// Visits the exposed tiles whose cells a sweep's box reaches by the fraction `limit`.
    #[inline]
    pub(crate) fn search_along(
        &self,
        sweep: &Sweep,
        limit: &Cell<f64>,
        visit: impl FnMut([i32; 2], &Form),
    ) {
        let start = sweep.probe.bounds();
        let end = start.each(|corner| corner + sweep.path.delta);
        let cells = self.cells_touching([start[0].min(end[0]), start[1].max(end[1])]);
        self.search(cells, limit, |tiles| bounds::entry(start, sweep.path.delta, tiles), visit);
    }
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

/// A limit that lets through everything which could round to `value`, so that ties are seen.
#[inline]
pub(crate) fn up_to(value: f32) -> f64 {
    f64::from(value.next_up())
}
