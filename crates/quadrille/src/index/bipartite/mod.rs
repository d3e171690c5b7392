//! Pairs between a few boxes and many that are not packed, as between ships and their bullets.
//!
//! One pass over the many costs far less than packing them. `scan` makes that pass for a handful
//! of boxes, and `grid` (with `cells`) for some thousands. This file chooses: boxes stay unpacked if
//! passes were all that the last ones were needed for, and until those add up to the cost of packing.

mod cells;
mod grid;
mod scan;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;
use core::ops::ControlFlow;
use core::sync::atomic::{AtomicUsize, Ordering};

use self::grid::Grid;
use self::scan::{MOST_SCANNED, Visit, scan};
use super::PairSink;
use super::simd::Engine;
use crate::math::Aabb;

/// The unit of cost is one more of the few in a scan.
const SCAN_COST: usize = 10;
const GRID_COST: usize = 48;
const PACKING_COST: usize = 128;

/// What passes over some boxes would have cost since they last changed. It is only a hint, so
/// threads may miscount it.
#[derive(Debug, Default)]
pub(super) struct Demand(AtomicUsize);

impl Demand {
    /// Whether there have been passes, and they cost less than packing.
    pub(super) fn is_low(&self) -> bool {
        (1..PACKING_COST).contains(&self.0.load(Ordering::Relaxed))
    }

    /// Counts a search that needs the boxes packed.
    #[inline]
    pub(super) fn saturate(&self) {
        self.add(PACKING_COST);
    }

    /// Says whether passes are still cheaper than packing.
    #[inline]
    fn add(&self, cost: usize) -> bool {
        let before = self.0.load(Ordering::Relaxed);
        // Not writing for ever keeps threads from fighting over the cache line.
        if before < PACKING_COST {
            self.0.store(before + cost, Ordering::Relaxed);
        }
        before + cost < PACKING_COST
    }
}

/// A set of boxes, which may be the few or the many.
pub(super) trait Side {
    fn len(&self) -> usize;

    fn demand(&self) -> &Demand;

    /// The boxes, if packing them has been put off.
    fn unpacked(&self) -> Option<&[Aabb]>;

    /// The boxes in any case, copied to `buffer` if need be.
    fn boxes<'a>(&'a self, buffer: &'a mut Vec<Aabb>) -> &'a [Aabb];

    /// Visits the items that overlap `area`, through an index.
    fn look_up(&self, area: Aabb, visit: impl FnMut(u32) -> ControlFlow<()>) -> ControlFlow<()>;

    /// Counts a pass over the boxes, and returns them unless they are best packed.
    #[inline]
    fn for_pass(&self, cost: usize) -> Option<&[Aabb]> {
        if self.demand().add(cost) { self.unpacked() } else { None }
    }

    /// Appends the items that overlap `area`, which is ordered.
    fn list_overlapping(&self, area: Aabb, out: &mut Vec<u32>) {
        let _ = match self.for_pass(SCAN_COST + 1) {
            Some(many) => scan(Engine::default(), &[area], many, &mut |items, _| {
                out.extend_from_slice(items);
                ControlFlow::Continue(())
            }),
            None => self.look_up(area, |item| {
                out.push(item);
                ControlFlow::Continue(())
            }),
        };
    }
}

/// Scratch memory, which a clone does not copy.
#[derive(Debug, Default)]
pub(super) struct Bipartite {
    grid: Grid,
    few: Vec<Aabb>,
}

impl Clone for Bipartite {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Bipartite {
    /// Finds each overlap of one of `a` with one of `b`, in that order, unless both are best packed.
    pub(super) fn pairs<T: Side>(
        &mut self,
        a: &T,
        b: &T,
        sink: &mut PairSink<'_>,
    ) -> Option<ControlFlow<()>> {
        let mut tests = 0;
        let flow = self.pass(a, b, &mut tests, &mut |many, few| sink.append([few, many]));
        let flow =
            flow.or_else(|| self.pass(b, a, &mut tests, &mut |many, few| sink.append([many, few])));
        sink.tests += tests;
        flow
    }

    fn pass<T: Side>(
        &mut self,
        few: &T,
        many: &T,
        tests: &mut u64,
        visit: Visit<'_>,
    ) -> Option<ControlFlow<()>> {
        if few.len() <= MOST_SCANNED {
            let many = many.for_pass(SCAN_COST + few.len())?;
            *tests += few.len() as u64 * many.len() as u64;
            return Some(scan(self.grid.engine, few.boxes(&mut self.few), many, visit));
        }
        let suits = self.grid.suits(few.len(), many.len());
        let many = many.for_pass(if suits { GRID_COST } else { PACKING_COST })?;
        let boxes = few.boxes(&mut self.few);
        let look_up = |item: u32, visit: Visit<'_>| {
            few.look_up(many[item as usize], |found| visit(&[item], &[found]))
        };
        self.grid.build(boxes, many).then(|| self.grid.query(boxes, many, tests, &look_up, visit))
    }
}
