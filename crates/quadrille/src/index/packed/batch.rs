//! Pairs on their way to a sink, and the scan of one box along a row that finds many of them.

use core::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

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

/// The two sides of each pair are kept apart, so that either is written eight at a time.
pub(super) struct Batch<'a, 'sink> {
    pub(super) seekers: [u32; Batch::CAPACITY + LANES],
    pub(super) found: [u32; Batch::CAPACITY + LANES],
    pub(super) len: usize,
    pub(super) first: First,
    pub(super) sink: &'a mut PairSink<'sink>,
}

/// A box that looks for others along a row.
#[derive(Clone, Copy)]
pub(super) struct Seeker {
    pub(super) aabb: Aabb,
    pub(super) id: u32,
    /// [`GUEST`] if it has met the row's guests in a lower row, and otherwise 0.
    pub(super) banned: u32,
}

impl<'a, 'sink> Batch<'a, 'sink> {
    pub(super) const CAPACITY: usize = 256;

    #[inline(always)]
    pub(super) fn new(first: First, sink: &'a mut PairSink<'sink>) -> Self {
        let empty = [0; Batch::CAPACITY + LANES];
        Self { seekers: empty, found: empty, len: 0, first, sink }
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
        let (boxes, ids) = (Boxes::splat(simd, seeker.aabb), u32x8::splat(simd, seeker.id));
        let (mut block, mut len) = (start / LANES, self.len);
        let mut unseen = lane_numbers(simd).simd_ge((start % LANES) as u32);
        loop {
            if len >= Self::CAPACITY {
                self.len = len;
                self.flush(simd)?;
                len = 0;
            }
            let hits =
                boxes.overlap(row.boxes(simd, block)) & row.allowed(simd, block, seeker.banned);
            ids.store_slice(&mut self.seekers[len..len + LANES]);
            len += compress(row.ids(simd, block), hits & unseen, &mut self.found[len..len + LANES]);
            unseen |= !unseen;
            block += 1;
            if row.floor[block] > seeker.aabb.max.x {
                self.len = len;
                self.sink.tests += ((block - start / LANES) * LANES) as u64;
                return ControlFlow::Continue(());
            }
        }
    }

    #[inline(never)]
    pub(super) fn flush<S: Simd>(&mut self, simd: S) -> ControlFlow<()> {
        let len = core::mem::take(&mut self.len);
        let (mut left, mut right) = (&self.seekers[..len], &self.found[..len]);
        if self.first == First::Found {
            (left, right) = (right, left);
        }
        let pairs = left.iter().zip(right).map(|(a, b)| (a & !GUEST, b & !GUEST));
        simd.vectorize(
            #[inline(always)]
            || match self.first {
                First::Lower => self.sink.pairs.extend(pairs.map(|(a, b)| (a.min(b), a.max(b)))),
                First::Seeker | First::Found => self.sink.pairs.extend(pairs),
            },
        );
        self.sink.make_room()
    }
}
