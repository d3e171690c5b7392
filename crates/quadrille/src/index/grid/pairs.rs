//! Pairs in a grid: within each cell, and then for the boxes that spilled.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::cells::{FIRST_CELL, FIRST_COLUMN, FIRST_ROW};
use super::{Grid, Link};
use crate::index::PairSink;
use crate::math::Aabb;

/// With more links than this, a bucket is sorted first, so that no time goes on pairs that belong
/// to another cell.
const SORT_ABOVE: usize = 24;

/// One bucket's links and boxes, side by side.
#[derive(Clone, Debug, Default)]
pub(super) struct BucketCopy {
    links: Vec<(Link, Aabb)>,
    boxes: Vec<(u32, Aabb)>,
}

impl Grid {
    /// Finds each overlapping pair, lower item first.
    pub(in crate::index) fn pairs(
        &mut self,
        boxes: &[Aabb],
        sink: &mut PairSink<'_>,
    ) -> ControlFlow<()> {
        let mut copy = core::mem::take(&mut self.bucket_copy);
        copy.links.clear();
        copy.links.reserve(SORT_ABOVE);
        let flow = self.buckets.iter().filter(|bucket| bucket.count > 1).try_for_each(|&bucket| {
            copy.links.clear();
            copy.links.extend(self.chain(bucket).map(|link| (*link, boxes[link.item() as usize])));
            if copy.links.len() > SORT_ABOVE { copy.many(sink) } else { copy.few(sink) }
        });
        self.bucket_copy = copy;
        flow?;

        self.spill.pairs(|number| self.spilled[number as usize], sink)?;
        self.spilled.iter().try_for_each(|&a| {
            let mut tests = 0;
            let push = &mut |b: u32, _| sink.push(a.min(b), a.max(b));
            let flow = self.probe_cells(boxes, boxes[a as usize], &mut tests, push);
            sink.tests += tests;
            flow
        })
    }
}

impl BucketCopy {
    #[inline]
    fn few(&self, sink: &mut PairSink<'_>) -> ControlFlow<()> {
        let count = self.links.len();
        sink.tests += (count * (count - 1) / 2) as u64;
        for (place, (a, a_box)) in self.links.iter().enumerate() {
            let pairs = self.links[..place].iter().filter(|(b, b_box)| {
                let misplaced = (a.key ^ b.key) | (a.edges() | b.edges()) ^ FIRST_CELL;
                (misplaced == 0) & a_box.overlaps(*b_box)
            });
            sink.pairs.extend(pairs.map(|(b, _)| (a.item().min(b.item()), a.item().max(b.item()))));
        }
        sink.make_room()
    }

    fn many(&mut self, sink: &mut PairSink<'_>) -> ControlFlow<()> {
        self.links.sort_unstable_by_key(|(link, _)| (link.key, link.edges()));
        for cell in self.links.chunk_by(|a, b| a.0.key == b.0.key) {
            self.boxes.clear();
            self.boxes.extend(cell.iter().map(|(link, aabb)| (link.item(), *aabb)));
            let [rows, columns, corners] = [FIRST_ROW, FIRST_COLUMN, FIRST_CELL]
                .map(|edges| cell.partition_point(|(link, _)| link.edges() < edges));
            for (place, &entry) in self.boxes.iter().enumerate().skip(columns) {
                let partners = if place < corners { rows..columns } else { 0..place };
                sink.push_overlaps(entry, &self.boxes[partners])?;
            }
        }
        ControlFlow::Continue(())
    }
}
