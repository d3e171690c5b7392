//! Pairs in a grid: within each cell, and then for the boxes that spilled.
//!
//! Each link is compared with those after it in its bucket. Walking one list to its end would
//! wait on every load and mispredict every exit, so a block of links takes each step together.

use core::ops::ControlFlow;

use super::cells::{FIRST_CELL, FIRST_COLUMN, FIRST_ROW};
use super::{BucketCopy, Grid, Link, NONE};
use crate::index::PairSink;
use crate::index::simd::ones;
use crate::math::{Aabb, Each};

/// One walk for each bit of a mask, which is enough to hide each other's cache misses.
const BLOCK: usize = 64;
/// With more links than this, a bucket is copied and sorted, so that no time goes on pairs that
/// belong to another cell.
const SORT_ABOVE: u32 = 32;

impl Grid {
    /// Finds each overlapping pair, lower item first.
    pub(in crate::index) fn pairs(
        &mut self,
        boxes: &[Aabb],
        sink: &mut PairSink<'_>,
    ) -> ControlFlow<()> {
        if self.buckets.iter().fold(false, |any, bucket| any | (bucket.count > SORT_ABOVE)) {
            self.pairs_in_large_buckets(boxes, sink)?;
            let is_small = |link: &Link| self.bucket(link.key).count <= SORT_ABOVE;
            self.pairs_along_lists(boxes, is_small, sink)?;
        } else {
            self.pairs_along_lists(boxes, |_| true, sink)?;
        }

        self.spill.pairs(|number| self.spilled[number as usize], sink)?;
        self.spilled.iter().try_for_each(|&a| {
            let mut tests = 0;
            let push = &mut |b: u32, _| sink.push(a.min(b), a.max(b));
            let flow = self.probe_cells(boxes, boxes[a as usize], &mut tests, push);
            sink.tests += tests;
            flow
        })
    }

    fn pairs_along_lists(
        &self,
        boxes: &[Aabb],
        wanted: impl Fn(&Link) -> bool,
        sink: &mut PairSink<'_>,
    ) -> ControlFlow<()> {
        let (mut next, mut met) = ([NONE; BLOCK], [0; BLOCK]);
        let links = &self.links[..];
        for block in links.chunks(BLOCK) {
            let mut walking = 0;
            for (place, link) in block.iter().enumerate() {
                next[place] = link.next;
                walking |= u64::from((link.next != NONE) & wanted(link)) << place;
            }
            while walking != 0 {
                let mut hits = 0;
                for place in ones(core::mem::take(&mut walking)) {
                    let (a, b) = (&block[place], &links[next[place] as usize]);
                    let overlap = boxes[a.item() as usize].overlaps(boxes[b.item() as usize]);
                    hits |= u64::from(b.is_reported_in(a.key, a.edges()) & overlap) << place;
                    walking |= u64::from(b.next != NONE) << place;
                    (next[place], met[place]) = (b.next, b.item());
                    sink.tests += 1;
                }
                let found = ones(hits).map(|place| (block[place].item(), met[place]));
                sink.pairs.extend(found.map(|(a, b)| (a.min(b), a.max(b))));
                sink.make_room()?;
            }
        }
        ControlFlow::Continue(())
    }

    fn pairs_in_large_buckets(
        &mut self,
        boxes: &[Aabb],
        sink: &mut PairSink<'_>,
    ) -> ControlFlow<()> {
        let mut copy = core::mem::take(&mut self.bucket_copy);
        let mut large = self.buckets.iter().filter(|bucket| bucket.count > SORT_ABOVE);
        let flow = large.try_for_each(|&bucket| {
            copy.links.clear();
            copy.links.extend(self.chain(bucket));
            copy.pairs(boxes, sink)
        });
        self.bucket_copy = copy;
        flow
    }
}

impl BucketCopy {
    fn pairs(&mut self, boxes: &[Aabb], sink: &mut PairSink<'_>) -> ControlFlow<()> {
        self.links.sort_unstable_by_key(|link| (link.key, link.edges()));
        for cell in self.links.chunk_by(|a, b| a.key == b.key) {
            self.boxes.clear();
            self.boxes.extend(cell.iter().map(|link| (link.item(), boxes[link.item() as usize])));
            let [rows, columns, corners] = [FIRST_ROW, FIRST_COLUMN, FIRST_CELL]
                .each(|edges| cell.partition_point(|link| link.edges() < edges));
            for (place, &entry) in self.boxes.iter().enumerate().skip(columns) {
                let partners = if place < corners { rows..columns } else { 0..place };
                sink.push_overlaps(entry, &self.boxes[partners])?;
            }
        }
        ControlFlow::Continue(())
    }
}
