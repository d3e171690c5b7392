//! Pairs among live boxes, repacking only where that pays.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::{LiveIndex, PACKS_PER_UPDATE};
use crate::index::bipartite::{Demand, Side};
use crate::index::layout::Layout;
use crate::index::view::{View, join};
use crate::index::{Method, PairSink, Search};
use crate::math::Aabb;

/// Repacking for a small saving waits this many searches, which keeps it out of the 99th
/// percentile of frames.
const SEARCHES_BEFORE_REPACKING: usize = 256;

impl LiveIndex {
    /// Finds each overlapping pair, lower item first.
    pub(crate) fn pairs(&mut self, sink: &mut PairSink<'_>) -> ControlFlow<()> {
        if self.boxes.len() < 2 {
            return ControlFlow::Continue(());
        }
        self.review_demand();
        self.demand.saturate();
        if self.method == Method::auto() && self.layout.ready_mut().is_none() {
            self.backlog.everything = true;
        }
        self.catch_up();
        let (layout, _) = self.layout.make_ready();
        if let Layout::Auto { packed, moved } = layout
            && (moved.len() > 0 || packed.len() != self.boxes.len())
        {
            layout.assign(&self.boxes);
        }
        layout.pairs(&self.boxes, sink)
    }

    /// Finds each overlap of one of these boxes with one of `other`'s, in that order.
    pub(crate) fn pairs_with(
        &mut self,
        other: &mut Self,
        sink: &mut PairSink<'_>,
    ) -> ControlFlow<()> {
        let (len, other_len) = (self.boxes.len(), other.boxes.len());
        if len == 0 || other_len == 0 {
            return ControlFlow::Continue(());
        }
        self.review_demand();
        other.review_demand();
        let mut bipartite = core::mem::take(&mut self.bipartite);
        let flow = bipartite.pairs(self, other, sink);
        self.bipartite = bipartite;
        if let Some(flow) = flow {
            return flow;
        }
        self.prepare_for_join(other_len);
        other.prepare_for_join(len);
        let theirs =
            View { layout: other.layout.make_ready().0, boxes: &other.boxes, len: other_len };
        let layout = self.layout.make_ready().0;
        let (
            Layout::Auto { packed, moved },
            Layout::Auto { packed: their_packed, moved: their_moved },
        ) = (&mut *layout, theirs.layout)
        else {
            return View { layout, boxes: &self.boxes, len }.pairs_with(&theirs, sink);
        };
        let unchanged = packed.len() == len && their_packed.len() == other_len;
        if unchanged && moved.len() + their_moved.len() == 0 {
            return packed.pairs_with(their_packed, sink);
        }

        // Packed with packed, leaving out what has changed.
        let is_current = |item: u32| (item as usize) < len && !moved.holds(item);
        let mut keep = |batch: &[(u32, u32)]| {
            let kept =
                batch.iter().filter(|&&(a, b)| is_current(a) && theirs.is_current(their_moved, b));
            sink.pairs.extend(kept);
            sink.make_room()
        };
        let mut filter = PairSink::draining(&mut self.batch, &mut keep);
        packed.pairs_with(their_packed, &mut filter)?;
        filter.finish()?;
        let tests = filter.tests;
        sink.tests += tests;

        // What has changed here with all of theirs, and the rest with what has changed there.
        join(
            [moved.len(), other_len],
            [
                &|area, tests, visit| moved.probe(&self.boxes, area, tests, visit),
                &|area, tests, visit| theirs.probe(area, tests, visit),
            ],
            sink,
        )?;
        join(
            [len, their_moved.len()],
            [
                &|area, _, visit| {
                    packed.visit_aabb(area, |item, aabb| match is_current(item) {
                        true => visit(item, aabb),
                        false => ControlFlow::Continue(()),
                    })
                },
                &|area, tests, visit| their_moved.probe(theirs.boxes, area, tests, visit),
            ],
            sink,
        )
    }

    /// Starts the count afresh if the boxes have changed.
    fn review_demand(&mut self) {
        if core::mem::take(&mut self.is_edited) {
            let was_low = core::mem::take(&mut self.demand).is_low();
            self.low_streak = if was_low { self.low_streak.wrapping_add(1) } else { 0 };
        }
    }

    /// Catches up, and repacks only if that costs less than looking up the changed boxes would,
    /// or than it has over many searches. So a few changes to a large index neither stall the next
    /// frame nor tax every later one.
    fn prepare_for_join(&mut self, other_len: usize) {
        self.catch_up();
        let (layout, _) = self.layout.make_ready();
        if let Layout::Auto { packed, moved } = layout {
            let lookups = moved.len().min(other_len);
            let mostly_gone = packed.len() > 2 * self.boxes.len();
            self.slow_searches = self.slow_searches.saturating_add(1);
            self.lookups = self.lookups.saturating_add(lookups);
            let cost = if self.slow_searches >= SEARCHES_BEFORE_REPACKING {
                self.lookups
            } else {
                lookups
            };
            let repacks = cost > self.boxes.len() / PACKS_PER_UPDATE || mostly_gone;
            if repacks {
                layout.assign(&self.boxes);
            }
            if repacks || lookups == 0 {
                (self.slow_searches, self.lookups) = (0, 0);
            }
        }
    }
}

impl Side for LiveIndex {
    fn len(&self) -> usize {
        self.boxes.len()
    }

    fn demand(&self) -> &Demand {
        &self.demand
    }

    fn unpacked(&self) -> Option<&[Aabb]> {
        let is_due = self.backlog.everything && self.layout.ready().is_none();
        (is_due && self.low_streak > 0 && self.method == Method::auto()).then_some(&self.boxes)
    }

    fn boxes<'a>(&'a self, _: &'a mut Vec<Aabb>) -> &'a [Aabb] {
        &self.boxes
    }

    fn look_up(
        &self,
        area: Aabb,
        mut visit: impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.visit_aabb(area, |item, _| visit(item))
    }
}
