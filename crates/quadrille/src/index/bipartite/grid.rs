//! A uniform grid of the few, in which each of the many looks up one cell.
//!
//! The few are listed in the cells of a grid, each grown by the size of a usual box of the many.
//! One of those then needs only the list of the cell that its lower corner is in. An unusually
//! large box, or one in a crowded cell, is looked up in the few's own index instead.

use alloc::vec::Vec;
use core::ops::{ControlFlow, RangeInclusive};

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u32x8};

use super::cells::Cells;
use super::scan::{MOST_SCANNED, Visit};
use crate::index::simd::{
    Boxes, Engine, LANES, RUN, bits, compress, corners, lane_numbers, lanes, make_room, refill,
    with_simd,
};
use crate::math::Aabb;
use crate::prefetch::prefetch;

/// With more, the lists outgrow the cache.
const MOST_LISTED: usize = 1 << 14;
const MANY_PER_FEW: usize = 8;
const SAMPLES: usize = 64;
/// A lookup takes about as long as a list of this length.
const LONGEST_LIST: u16 = 16;
/// Packing a box takes about as long as this many tests.
const TESTS_PER_PACKING: usize = 2;
/// Searches to wait after a grid turned out no use, which keeps that out of the 99th percentile.
const BACKOFF: u32 = 250;

/// The first two links stand for no list, and for one that is too long.
const END: u32 = 0;
const CROWDED: u32 = 1;

#[derive(Clone, Copy, Debug)]
struct Link {
    next: u32,
    query: u16,
    /// Of the list from here on.
    len: u16,
}

/// Scratch memory.
#[derive(Debug, Default)]
pub(super) struct Grid {
    pub(super) engine: Engine,
    pub(super) cells: Cells,
    /// Each cell's first link. One more cell takes the boxes that are too large.
    heads: Vec<u32>,
    links: Vec<Link>,
    backoff: u32,
}

impl Grid {
    /// Whether it is worth trying on lists of these lengths. Each such question counts as a search.
    pub(super) fn suits(&mut self, few: usize, many: usize) -> bool {
        if !(MOST_SCANNED + 1..=MOST_LISTED.min(many / MANY_PER_FEW)).contains(&few) {
            return false;
        }
        self.backoff = self.backoff.saturating_sub(1);
        self.backoff == 0
    }

    /// Lists the few, and says whether [`query`](Self::query) would be quicker than packing.
    pub(super) fn build(&mut self, few: &[Aabb], many: &[Aabb]) -> bool {
        // The offset keeps a pattern in the list from lining up with the stride.
        let sample: [Aabb; SAMPLES] =
            core::array::from_fn(|at| many[at * (many.len() / SAMPLES) + at % 3]);
        self.cells = Cells::new(few, sample.into_iter(), many.len());
        let is_quicker = self.fill(few, many.len() / 2)
            && {
                let mut heads = [[END; LANES]; SAMPLES / LANES];
                with_simd!(self.engine, simd => self.find_heads(simd, sample.as_chunks().0, &mut heads));
                let tests = heads.as_flattened().iter().map(|&head| self.links[head as usize].len);
                tests.map(usize::from).sum::<usize>() <= TESTS_PER_PACKING * SAMPLES
            };
        self.backoff = if is_quicker { 0 } else { BACKOFF };
        is_quicker
    }

    /// Gives up if the few cover more than `most` cells, counting each as often as it is covered.
    pub(super) fn fill(&mut self, few: &[Aabb], most: usize) -> bool {
        refill(&mut self.heads, self.cells.count() + 1, END);
        self.heads[self.cells.count()] = CROWDED;
        make_room(&mut self.links, most + 2);
        self.links.clear();
        self.links.extend([0, LONGEST_LIST].map(|len| Link { next: END, query: 0, len }));
        for (query, &aabb) in (0..).zip(few) {
            for cells in self.cells.near(aabb) {
                if self.links.len() + cells.size_hint().0 > most + 2 {
                    return false;
                }
                self.add(query, cells);
            }
        }
        true
    }

    #[inline(always)]
    fn add(&mut self, query: u16, cells: RangeInclusive<usize>) {
        for head in &mut self.heads[cells] {
            let len = self.links[*head as usize].len + 1;
            let first = if len < LONGEST_LIST { self.links.len() as u32 } else { CROWDED };
            self.links.push(Link { next: core::mem::replace(head, first), query, len });
        }
    }

    /// Visits each overlap between the lists that it was built for. `look_up` takes those of the
    /// many that no cell serves.
    pub(super) fn query(
        &self,
        few: &[Aabb],
        many: &[Aabb],
        tests: &mut u64,
        look_up: &dyn Fn(u32, Visit<'_>) -> ControlFlow<()>,
        visit: Visit<'_>,
    ) -> ControlFlow<()> {
        with_simd!(self.engine, simd => {
            let mut batch = Batch { items: [0; _], links: [0; _], found: [[0; _]; 2], len: 0 };
            let (blocks, rest) = many.as_chunks();
            for (first, run) in (0..).step_by(RUN).zip(blocks.chunks(RUN / LANES)) {
                let mut heads = [[END; LANES]; RUN / LANES];
                self.find_heads(simd, run, &mut heads);
                for (first, heads) in (first..).step_by(LANES).zip(&heads[..run.len()]) {
                    let heads = u32x8::load_array_ref(simd, heads);
                    for lane in lanes(bits(heads.simd_eq(CROWDED))) {
                        *tests += u64::from(LONGEST_LIST);
                        look_up(first + lane as u32, visit)?;
                    }
                    batch.put(lane_numbers(simd) + first, heads);
                }
                while batch.len > RUN {
                    *tests += batch.len as u64;
                    batch.test_first_links(simd, &self.links, few, many, visit)?;
                }
            }
            while batch.len > 0 {
                *tests += batch.len as u64;
                batch.test_first_links(simd, &self.links, few, many, visit)?;
            }
            (many.len() - rest.len()..many.len()).try_for_each(|item| look_up(item as u32, visit))
        })
    }

    #[inline(always)]
    fn find_heads<S: Simd>(&self, simd: S, run: &[[Aabb; LANES]], heads: &mut [[u32; LANES]]) {
        for (block, cells) in run.iter().zip(&mut *heads) {
            for half in [0, LANES / 2] {
                prefetch::<false, _>(block.as_ptr().wrapping_add(RUN + half));
            }
            let boxes = Boxes::transpose(simd, |lane| corners(&block[lane]));
            self.cells.of_eight(boxes).store_array(cells);
        }
        for block in &mut heads[..run.len()] {
            block.iter_mut().for_each(|cell| *cell = self.heads[*cell as usize]);
        }
    }
}

const CAPACITY: usize = 2 * RUN;

/// Some of the many, each with the rest of its list. How long that is can't be predicted, so a
/// pass takes one link from each.
struct Batch {
    items: [u32; CAPACITY + LANES],
    links: [u32; CAPACITY + LANES],
    /// The two sides of the pairs that one pass finds.
    found: [[u32; CAPACITY + LANES]; 2],
    len: usize,
}

impl Batch {
    /// Takes the lanes that have a list.
    #[inline(always)]
    fn put<S: Simd>(&mut self, items: u32x8<S>, links: u32x8<S>) {
        let room = self.len % CAPACITY..self.len % CAPACITY + LANES;
        self.len += compress(
            links.cast_signed().simd_gt(CROWDED as i32),
            [(items, &mut self.items[room.clone()]), (links, &mut self.links[room])],
        );
    }

    #[inline(always)]
    fn test_first_links<S: Simd>(
        &mut self,
        simd: S,
        links: &[Link],
        few: &[Aabb],
        many: &[Aabb],
        visit: Visit<'_>,
    ) -> ControlFlow<()> {
        let len = core::mem::take(&mut self.len);
        self.items[len..len + LANES].fill(0);
        self.links[len..len + LANES].fill(END);
        let padded = len.next_multiple_of(LANES);
        for (link, query) in self.links[..padded].iter_mut().zip(&mut self.found[1]) {
            let first = links[*link as usize];
            (*link, *query) = (first.next, first.query.into());
        }
        let mut overlaps = [i32x8::splat(simd, 0).simd_ne(0); CAPACITY / LANES];
        let blocks = self.items[..padded].as_chunks::<LANES>().0.iter();
        let blocks = blocks.zip(self.found[1].as_chunks::<LANES>().0);
        for (overlaps, (items, queries)) in overlaps.iter_mut().zip(blocks) {
            let boxes = Boxes::transpose(simd, |lane| corners(&many[items[lane] as usize]));
            let others = Boxes::transpose(simd, |lane| corners(&few[queries[lane] as usize]));
            *overlaps = boxes.overlap(others);
        }
        let mut count = 0;
        for (at, overlaps) in (0..len).step_by(LANES).zip(overlaps) {
            let [items, queries, links] = [&self.items, &self.found[1], &self.links]
                .map(|column| u32x8::from_slice(simd, &column[at..at + LANES]));
            let is_real = lane_numbers(simd).cast_signed().simd_lt((len - at) as i32);
            let (room, [found_items, found_queries]) =
                (count % CAPACITY..count % CAPACITY + LANES, &mut self.found);
            count += compress(
                is_real & overlaps,
                [(items, &mut found_items[room.clone()]), (queries, &mut found_queries[room])],
            );
            self.put(items, links);
        }
        visit(&self.found[0][..count], &self.found[1][..count])
    }
}
