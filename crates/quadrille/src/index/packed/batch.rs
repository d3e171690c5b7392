//! Pairs on their way to a sink, and the scan of one box along a row that finds many of them.

use core::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::{mask32x8, u32x8};

use super::row::{Columns, GUEST};
use super::simd::{Boxes, LANES, compress, lane_numbers};
use crate::index::PairSink;
use crate::math::Aabb;

/// Which of a pair's items comes first.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum First {
    Lower,
    Seeker,
    Found,
}

/// Scans compare this many blocks before their findings are packed.
const SLOTS: usize = 32;
/// A shorter run of whole blocks would not repay the call, and a longer would overfill a sink.
const SHORTEST_RUN: usize = 4;
const LONGEST_RUN: usize = 128;

/// What scans have found: in each slot, a seeker and the boxes of one block that it overlaps.
pub(super) struct Batch<'a, 'sink> {
    seekers: [u32; SLOTS],
    found: [[u32; LANES]; SLOTS],
    counts: [u8; SLOTS],
    len: usize,
    first: First,
    pub(super) sink: &'a mut PairSink<'sink>,
}

/// A box that looks for others along a row.
#[derive(Clone, Copy, Default)]
pub(super) struct Seeker {
    pub(super) aabb: Aabb,
    pub(super) id: u32,
    /// [`GUEST`] if it has met the row's guests in a lower row, and otherwise 0.
    pub(super) banned: u32,
}

impl<'a, 'sink> Batch<'a, 'sink> {
    #[inline(always)]
    pub(super) fn new(first: First, sink: &'a mut PairSink<'sink>) -> Self {
        Self { seekers: [0; _], found: [[0; _]; _], counts: [0; _], len: 0, first, sink }
    }

    /// Pairs a box with those that it overlaps, from the entry at `start` on. Looking for runs pays
    /// only where many hits are likely.
    #[inline(always)]
    pub(super) fn scan<S: Simd, const LOOKS_FOR_RUNS: bool>(
        &mut self,
        simd: S,
        seeker: Seeker,
        row: &Columns<'_>,
        start: usize,
    ) -> ControlFlow<()> {
        let boxes = Boxes::splat(simd, seeker.aabb);
        let (mut block, mut len) = (start / LANES, self.len);
        let mut unseen = lane_numbers(simd).simd_ge((start % LANES) as u32);
        loop {
            if len >= SLOTS {
                self.len = len;
                self.flush(simd)?;
                len = 0;
            }
            let hits =
                boxes.overlap(row.boxes(simd, block)) & row.allowed(simd, block, seeker.banned);
            self.seekers[len] = seeker.id;
            self.counts[len] = compress(row.ids(simd, block), hits & unseen, &mut self.found[len]);
            unseen = mask32x8::splat(simd, true);
            (block, len) = (block + 1, len + 1);
            if LOOKS_FOR_RUNS && hits.all_true() && row.blocks() - block >= SHORTEST_RUN {
                block = self.take_run(simd, seeker, row, block)?;
            }
            if row.floor[block] > seeker.aabb.max.x {
                self.len = len;
                return ControlFlow::Continue(());
            }
        }
    }

    /// Pairs a box with whole blocks from `first` on, while it overlaps all of each, as it does in a
    /// crowd. Those need no packing. Returns the next block.
    #[inline(never)]
    fn take_run<S: Simd>(
        &mut self,
        simd: S,
        seeker: Seeker,
        row: &Columns<'_>,
        first: usize,
    ) -> ControlFlow<(), usize> {
        simd.vectorize(
            #[inline(always)]
            || {
                let (boxes, mut end) = (Boxes::splat(simd, seeker.aabb), first);
                while end < first + LONGEST_RUN
                    && (boxes.overlap(row.boxes(simd, end)) & row.allowed(simd, end, seeker.banned))
                        .all_true()
                {
                    end += 1;
                }
                let found = row.ids[first..end].as_flattened();
                self.first.append(found.iter().map(|id| (seeker.id, id.to_bits())), self.sink);
                self.sink.tests += found.len() as u64;
                self.sink.make_room().map_continue(|()| end)
            },
        )
    }

    #[inline(never)]
    pub(super) fn flush<S: Simd>(&mut self, simd: S) -> ControlFlow<()> {
        let used = core::mem::take(&mut self.len);
        if used == 0 {
            return ControlFlow::Continue(());
        }
        self.sink.tests += (used * LANES) as u64;
        self.counts[used..].fill(0);
        simd.vectorize(
            #[inline(always)]
            || self.pack(simd, used),
        );
        self.sink.make_room()
    }

    #[inline(always)]
    fn pack<S: Simd>(&mut self, simd: S, used: usize) {
        // The two sides of each pair are kept apart, so that either is written eight at a time.
        let (mut seekers, mut found) = ([0; (SLOTS + 1) * LANES], [0; (SLOTS + 1) * LANES]);
        let mut len = 0;
        for (group, &counts) in
            self.counts.as_chunks::<LANES>().0.iter().enumerate().take(used.div_ceil(LANES))
        {
            for (slot, count) in (group * LANES..).zip(counts) {
                let places = len % (SLOTS * LANES)..len % (SLOTS * LANES) + LANES;
                u32x8::splat(simd, self.seekers[slot]).store_slice(&mut seekers[places.clone()]);
                found[places].copy_from_slice(&self.found[slot]);
                len += usize::from(count);
            }
        }
        self.first
            .append(seekers[..len].iter().zip(&found[..len]).map(|(&a, &b)| (a, b)), self.sink);
    }
}

impl First {
    /// Takes the ids of seekers and of what they found.
    #[inline(always)]
    fn append(self, ids: impl Iterator<Item = (u32, u32)>, sink: &mut PairSink<'_>) {
        let pairs = ids.map(|(seeker, found)| (seeker & !GUEST, found & !GUEST));
        match self {
            Self::Lower => sink.pairs.extend(pairs.map(|(a, b)| (a.min(b), a.max(b)))),
            Self::Seeker => sink.pairs.extend(pairs),
            Self::Found => sink.pairs.extend(pairs.map(|(a, b)| (b, a))),
        }
    }
}
