//! Fills an empty grid with all the boxes at once.
//!
//! It gives what inserting each would, in several short loops over a block of boxes. None has a
//! branch to mispredict, or a store whose address waits on a cache miss.

use core::hint::select_unpredictable;

use super::cells::{Span, key};
use super::{ABSENT, Grid, Link, NONE, Record, SPILLED};
use crate::index::simd::ones;
use crate::math::Aabb;

/// One for each bit of a mask.
const BLOCK: usize = 64;
/// The most links that the small boxes of a block can need.
const BLOCK_LINKS: usize = 4 * BLOCK;
/// A review of the cell size costs a small scene a third of a fill, and a poor size costs only
/// time, so it is not made on every fill.
const FILLS_PER_REVIEW: u8 = 4;

impl Grid {
    /// Makes the grid hold all of `boxes`.
    pub(in crate::index) fn assign(&mut self, boxes: &[Aabb]) {
        if self.fills_until_review == 0 || self.len.abs_diff(boxes.len()) > self.len / 4 {
            self.review_size(boxes);
            self.fills_until_review = FILLS_PER_REVIEW;
        }
        self.fills_until_review -= 1;
        self.clear();
        self.make_table(boxes.len());
        self.records.resize(boxes.len(), ABSENT);
        // Room for the usual number of links and more, so that warm frames don't allocate.
        self.links.reserve(boxes.len() * 9 / 4 + 64);

        let mut spans = [Span::default(); BLOCK];
        let mut links = [Link { key: 0, tagged_item: 0, next: 0, sibling: 0 }; BLOCK_LINKS];
        let mut fullest = 0;
        for (start, block) in (0..).step_by(BLOCK).zip(boxes.chunks(BLOCK)) {
            let (spans, lattice) = (&mut spans[..block.len()], self.lattice);
            spans.iter_mut().zip(block).for_each(|(span, &aabb)| *span = lattice.span(aabb));
            let mut left_over = u64::MAX >> (BLOCK - block.len());
            if fullest < self.crowded() && self.links.len() + BLOCK_LINKS < SPILLED as usize {
                let count;
                (count, left_over) = self.make_links(start, spans, &mut links);
                fullest = self.add_links(&mut links[..count]);
                self.len += block.len() - left_over.count_ones() as usize;
                self.bounds = block.iter().fold(self.bounds, |bounds, &aabb| bounds.union(aabb));
            }
            for place in ones(left_over) {
                self.insert(start + place as u32, block[place], spans[place]);
            }
        }
    }

    /// Writes the records and links of the small spans, whose items begin at `start`. Returns how
    /// many links there are, and a mask of the other spans.
    fn make_links(
        &mut self,
        start: u32,
        spans: &[Span],
        links: &mut [Link; BLOCK_LINKS],
    ) -> (usize, u64) {
        let (base, mut count, mut large) = (self.links.len(), 0, 0);
        let records = &mut self.records[start as usize..];
        for (place, (span, record)) in (0..).zip(spans.iter().zip(records)) {
            let mut sibling = NONE;
            for (key, edges, is_covered) in span.corners() {
                let tagged_item = (start + place) | edges;
                links[count % BLOCK_LINKS] = Link { key, tagged_item, next: NONE, sibling };
                let keeps = is_covered & span.is_small();
                sibling = select_unpredictable(keeps, (base + count) as u32, sibling);
                count += usize::from(keeps);
            }
            *record = Record { corners: [key(span.low), key(span.high)], first: sibling };
            large |= u64::from(!span.is_small()) << place;
        }
        (count, large)
    }

    /// Puts links in their buckets, and returns the size of the fullest of those.
    fn add_links(&mut self, links: &mut [Link]) -> u32 {
        let (hash, buckets, mut fullest) = (self.hash, &mut self.buckets[..], 0);
        for (place, link) in (self.links.len() as u32..).zip(&mut *links) {
            let bucket = &mut buckets[hash.bucket_of(link.key)];
            link.next = core::mem::replace(&mut bucket.first, place);
            bucket.count += 1;
            fullest = fullest.max(bucket.count);
        }
        self.links.extend_from_slice(links);
        fullest
    }
}
