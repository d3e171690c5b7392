//! A uniform grid with no bounds, kept up to date a box at a time.
//!
//! A box has a link in each cell that it covers, and cells are hashed into a table, so empty
//! space costs nothing. A box that would need too many links spills into a quadtree.
//!
//! The grid may hold any subset of the caller's boxes, and keeps no copy of them. This file makes
//! the edits, on the geometry of `cells`. `fill` makes many at once, and `pairs` and `search` read.

mod cells;
mod fill;
mod pairs;
mod search;

use alloc::vec::Vec;

use self::cells::{Edges, FIRST_CELL, Hash, Lattice, Span, key, suitable_size};
use super::quadtree::Quadtree;
use crate::math::Aabb;

const NONE: u32 = u32::MAX;
/// Marks a [`Record::first`] that is an item of the quadtree.
const SPILLED: u32 = 1 << 31;
/// The most cells that a box may cover, which keeps memory linear.
const MAX_LINKS: u64 = 64;
/// When the grid chose the size of its cells, one with this many boxes takes no more. They spill,
/// so a dense knot in a sparse world doesn't go quadratic.
const CROWDED: u32 = 96;
/// Users who fix the size expect to see their own cells, so these fill much further. There is
/// still a limit, as taking a box out of a cell goes through the others.
const CROWDED_AT_FIXED_SIZE: u32 = 1024;
/// The cell size changes only when it is wrong by this factor, so that it doesn't flicker.
const SIZE_TOLERANCE: f32 = 1.5;
/// The cell size is reviewed once every box has moved about this many times.
const MOVES_PER_REVIEW: usize = 16;
/// Few enough that no one move stalls, and enough to go round within a frame of moves.
const ABSORBED_PER_MOVE: usize = 4;

/// A box's presence in one cell.
#[derive(Clone, Copy, Debug)]
struct Link {
    key: u32,
    /// The item, and its [`Edges`] in the top bits. Zero in a spare link.
    tagged_item: u32,
    /// In the bucket. A spare link has no `next`.
    next: u32,
    /// The same box's next link, or the next spare one.
    sibling: u32,
}

impl Link {
    #[inline]
    fn item(&self) -> u32 {
        self.tagged_item & !FIRST_CELL
    }

    #[inline]
    fn edges(&self) -> Edges {
        self.tagged_item & FIRST_CELL
    }

    /// Whether this is in the cell `key`, and that is where to report its box to a span that has
    /// these `edges` there.
    #[inline]
    fn is_reported_in(&self, key: u32, edges: Edges) -> bool {
        (self.key ^ key) | ((self.edges() | edges) ^ FIRST_CELL) == 0
    }
}

#[derive(Clone, Copy, Debug)]
struct Bucket {
    first: u32,
    count: u32,
}

/// One large bucket's links, and the boxes of one cell in it.
#[derive(Clone, Debug, Default)]
struct BucketCopy {
    links: Vec<Link>,
    boxes: Vec<(u32, Aabb)>,
}

/// Where an item is.
#[derive(Clone, Copy, Debug)]
struct Record {
    /// The keys of its lowest and highest cells, if it is linked.
    corners: [u32; 2],
    /// Its first link, [`SPILLED`] plus its number in the quadtree, or [`NONE`].
    first: u32,
}

const ABSENT: Record = Record { corners: [0; 2], first: NONE };

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    lattice: Lattice,
    chooses_size: bool,
    /// A power of two of them, or none while the grid is clear.
    buckets: Vec<Bucket>,
    hash: Hash,
    links: Vec<Link>,
    spare_link: u32,
    /// By item. Items beyond its end are absent.
    records: Vec<Record>,
    len: usize,
    /// Contains every linked box.
    bounds: Aabb,
    spill: Quadtree,
    /// Our number for each of the quadtree's items.
    spilled: Vec<u32>,
    moves_until_review: usize,
    fills_until_review: u8,
    /// Where [`absorb_some`](Self::absorb_some) goes on from.
    absorb_cursor: usize,
    bucket_copy: BucketCopy,
}

impl Grid {
    pub(super) fn new(cell_size: Option<f32>) -> Self {
        let (lattice, chooses_size) = (Lattice::new(cell_size.unwrap_or(0.0)), cell_size.is_none());
        Self { lattice, chooses_size, spare_link: NONE, bounds: Aabb::EMPTY, ..Self::default() }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn holds(&self, item: u32) -> bool {
        self.records.get(item as usize).is_some_and(|record| record.first != NONE)
    }

    pub(super) fn clear(&mut self) {
        self.records.clear();
        self.forget_places();
    }

    /// Adds or moves `boxes[item]`, or removes the item if `boxes` no longer reaches it.
    #[inline]
    pub(super) fn update(&mut self, item: u32, boxes: &[Aabb]) {
        let Some(&aabb) = boxes.get(item as usize) else { return self.remove(item) };
        if self.moves_until_review == 0 || self.records.len() < boxes.len() {
            self.review(boxes);
        }
        self.moves_until_review -= 1;
        let span = self.lattice.span(aabb);
        let Record { corners, first } = self.records[item as usize];
        if (first < SPILLED)
            & (corners == [key(span.low), key(span.high)])
            & (span.count() <= MAX_LINKS)
        {
            self.bounds = self.bounds.union(aabb);
        } else if first >= SPILLED && first != NONE && !self.has_room(span) {
            self.spill.set(first - SPILLED, aabb);
        } else {
            self.remove(item);
            self.insert(item, aabb, span);
        }
    }

    /// Looks at the next few items in turn, and adds those that are absent.
    pub(super) fn absorb_some(&mut self, boxes: &[Aabb]) {
        for _ in 0..ABSORBED_PER_MOVE.min(boxes.len()) {
            let next = self.absorb_cursor + 1;
            self.absorb_cursor = if next < boxes.len() { next } else { 0 };
            if !self.holds(self.absorb_cursor as u32) {
                self.update(self.absorb_cursor as u32, boxes);
            }
        }
    }

    /// Makes room for the items of `boxes`, and starts afresh if the table or the cells no longer
    /// suit them.
    #[cold]
    fn review(&mut self, boxes: &[Aabb]) {
        self.records.resize(self.records.len().max(boxes.len()), ABSENT);
        let outgrown = boxes.len() > 2 * self.buckets.len();
        let resized = (outgrown || self.moves_until_review == 0) && self.review_size(boxes);
        if resized || outgrown {
            let was_empty = self.len == 0;
            self.forget_places();
            self.make_table(boxes.len());
            self.records.truncate(boxes.len());
            for (item, &aabb) in (0..).zip(if was_empty { &[] } else { boxes }) {
                if self.holds(item) {
                    self.insert(item, aabb, self.lattice.span(aabb));
                }
            }
        }
        if self.moves_until_review == 0 {
            self.moves_until_review = MOVES_PER_REVIEW * boxes.len();
        }
    }

    /// Says whether the size changed.
    fn review_size(&mut self, boxes: &[Aabb]) -> bool {
        if !self.chooses_size {
            return false;
        }
        let suitable = Lattice::new(suitable_size(boxes));
        let error = suitable.size / self.lattice.size;
        let changes = !(1.0 / SIZE_TOLERANCE..=SIZE_TOLERANCE).contains(&error);
        if changes {
            self.lattice = suitable;
        }
        changes
    }

    fn forget_places(&mut self) {
        self.buckets.clear();
        self.links.clear();
        self.spill.clear();
        self.spilled.clear();
        (self.len, self.spare_link, self.bounds) = (0, NONE, Aabb::EMPTY);
    }

    fn make_table(&mut self, items: usize) {
        let count = items.next_power_of_two().max(16);
        self.buckets.resize(count, Bucket { first: NONE, count: 0 });
        self.hash = Hash::onto(count);
        self.moves_until_review = MOVES_PER_REVIEW * items;
    }

    #[inline]
    fn bucket(&self, key: u32) -> Bucket {
        self.buckets[self.hash.bucket_of(key)]
    }

    /// A cell with this many boxes takes no more.
    #[inline]
    fn crowded(&self) -> u32 {
        if self.chooses_size { CROWDED } else { CROWDED_AT_FIXED_SIZE }
    }

    #[inline]
    fn has_room(&self, span: Span) -> bool {
        (span.count() <= MAX_LINKS)
            & (self.bucket(key(span.low)).count < self.crowded())
            & (self.links.len() as u64 + MAX_LINKS < u64::from(SPILLED))
    }

    #[inline]
    fn insert(&mut self, item: u32, aabb: Aabb, span: Span) {
        let mut first = NONE;
        if self.has_room(span) {
            span.for_each(|cell, edges| first = self.link(key(cell), item | edges, first));
            self.bounds = self.bounds.union(aabb);
        } else {
            first = SPILLED + self.spilled.len() as u32;
            self.spilled.push(item);
            self.spill.push(aabb);
        }
        self.records[item as usize] = Record { corners: [key(span.low), key(span.high)], first };
        self.len += 1;
    }

    #[inline]
    fn link(&mut self, key: u32, tagged_item: u32, sibling: u32) -> u32 {
        let bucket = &mut self.buckets[self.hash.bucket_of(key)];
        let link = Link { key, tagged_item, next: bucket.first, sibling };
        let mut place = self.spare_link;
        if let Some(spare) = self.links.get_mut(place as usize) {
            self.spare_link = core::mem::replace(spare, link).sibling;
        } else {
            place = self.links.len() as u32;
            self.links.push(link);
        }
        bucket.first = place;
        bucket.count += 1;
        place
    }

    fn remove(&mut self, item: u32) {
        if !self.holds(item) {
            return;
        }
        let mut place = core::mem::replace(&mut self.records[item as usize], ABSENT).first;
        self.len -= 1;
        if place >= SPILLED {
            let number = place - SPILLED;
            self.spill.swap_remove(number);
            self.spilled.swap_remove(number as usize);
            if let Some(&renumbered) = self.spilled.get(number as usize) {
                self.records[renumbered as usize].first = place;
            }
            return;
        }
        while let Some(&link) = self.links.get(place as usize) {
            let bucket = &mut self.buckets[self.hash.bucket_of(link.key)];
            bucket.count -= 1;
            let mut points_here = &mut bucket.first;
            while *points_here != place {
                let next = *points_here as usize;
                points_here = &mut self.links[next].next;
            }
            *points_here = link.next;
            self.links[place as usize] =
                Link { tagged_item: 0, next: NONE, sibling: self.spare_link, ..link };
            self.spare_link = place;
            place = link.sibling;
        }
    }

    /// The links in a bucket.
    #[inline]
    fn chain(&self, bucket: Bucket) -> impl Iterator<Item = &Link> {
        let mut next = bucket.first;
        core::iter::from_fn(move || self.links.get(next as usize).inspect(|link| next = link.next))
    }

    /// The items that are in cells, each once.
    fn linked_items(&self) -> impl Iterator<Item = u32> {
        self.links.iter().filter(|link| link.edges() == FIRST_CELL).map(Link::item)
    }
}
