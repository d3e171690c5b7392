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

    /// Pairs a box with those that it overlaps, from the entry at `start` on.
    #[inline(always)]
    pub(super) fn scan<S: Simd>(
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
            if row.floor[block] > seeker.aabb.max.x {
                self.len = len;
                return ControlFlow::Continue(());
            }
        }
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
        let (mut left, mut right) = (&seekers[..len], &found[..len]);
        if self.first == First::Found {
            (left, right) = (right, left);
        }
        let pairs = left.iter().zip(right).map(|(a, b)| (a & !GUEST, b & !GUEST));
        match self.first {
            First::Lower => self.sink.pairs.extend(pairs.map(|(a, b)| (a.min(b), a.max(b)))),
            First::Seeker | First::Found => self.sink.pairs.extend(pairs),
        }
    }
}
