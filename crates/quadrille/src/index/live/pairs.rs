//! Pairs among live boxes, repacking only where that pays.

use core::ops::ControlFlow;

use super::{LiveIndex, PACKS_PER_UPDATE};
use crate::index::layout::{Layout, Threads};
use crate::index::packed::{MOST_SIFTED, Seekers, sift_pairs};
use crate::index::view::{View, join};
use crate::index::{PairSink, Search};

/// Repacking for a small saving waits this many searches, which keeps it out of the 99th
/// percentile of frames.
const PATIENCE: usize = 256;

/// What searches for pairs have spent on changed boxes that are not yet packed.
#[derive(Debug, Default)]
pub(super) struct Detour {
    searches: usize,
    lookups: usize,
    /// Boxes that await packing may since have come to rest, so they are sifted only so often.
    sifts_left: usize,
}

impl LiveIndex {
    /// Finds each overlapping pair, lower item first.
    pub(crate) fn pairs(&mut self, sink: &mut PairSink<'_>) -> ControlFlow<()> {
        if self.boxes.len() < 2 {
            return ControlFlow::Continue(());
        }
        if self.method == crate::Method::auto() && self.layout.ready_mut().is_none() {
            self.backlog.everything = true;
        }
        self.catch_up();
        let (layout, _) = self.layout.make_ready();
        if let Layout::Auto { packed, moved } = layout
            && (moved.len() > 0 || packed.len() != self.boxes.len())
        {
            layout.assign(&self.boxes, Threads::Any);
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
        if self.is_best_sifted(other_len) || other.is_best_sifted(len) {
            return sift_pairs(&self.boxes, &other.boxes, sink);
        }
        if let Some(flow) = other.net(self, true, sink).or_else(|| self.net(other, false, sink)) {
            return flow;
        }
        self.prepare_to_meet(other_len);
        other.prepare_to_meet(len);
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

    /// Whether sifting a crowd that has moved costs less than packing it, and if so, counts that.
    fn is_best_sifted(&mut self, seekers: usize) -> bool {
        seekers <= MOST_SIFTED && self.stays_unpacked()
    }

    /// Finds the pairs of a crowd that has moved with a net, if that costs less than packing it.
    fn net(
        &mut self,
        few: &Self,
        are_first: bool,
        sink: &mut PairSink<'_>,
    ) -> Option<ControlFlow<()>> {
        let is_worth_it = self.method == crate::Method::auto()
            && self.net.suits(few.boxes.len(), self.boxes.len())
            && self.stays_unpacked()
            && self.net.spread(&few.boxes, &self.boxes);
        let few = Seekers { boxes: &few.boxes, index: few, are_first };
        is_worth_it.then(|| self.net.haul(few, &self.boxes, sink))
    }

    /// Whether packing is due, and may be put off once more.
    fn stays_unpacked(&mut self) -> bool {
        let stays = self.detour.sifts_left > 0 && self.awaits_packing();
        self.detour.sifts_left -= usize::from(stays);
        stays
    }

    /// Catches up, and repacks only if that costs less than looking up the changed boxes would,
    /// or than it has over many searches. So a few changes to a large index neither stall the next
    /// frame nor tax every later one.
    fn prepare_to_meet(&mut self, other_len: usize) {
        self.catch_up();
        let (layout, _) = self.layout.make_ready();
        if let Layout::Auto { packed, moved } = layout {
            let lookups = moved.len().min(other_len);
            let mostly_gone = packed.len() > 2 * self.boxes.len();
            let Detour { searches, lookups: spent, .. } = &mut self.detour;
            (*searches, *spent) = (searches.saturating_add(1), spent.saturating_add(lookups));
            let cost = if *searches >= PATIENCE { *spent } else { lookups };
            if cost > self.boxes.len() / PACKS_PER_UPDATE || mostly_gone {
                layout.assign(&self.boxes, Threads::Any);
                self.detour = Detour::default();
            } else if lookups == 0 {
                self.detour = Detour::default();
            }
            self.detour.sifts_left = PATIENCE;
        }
    }
}
