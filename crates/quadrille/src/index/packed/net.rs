//! Pairs between some boxes and a crowd that is not packed, as between enemies and their bullets.
//!
//! The few are listed in the cells of a grid, each grown by the size of a usual box of the crowd.
//! One of those then needs only the list of the cell that its lower corner is in. An unusually
//! large box, or one in a crowded cell, is looked up in the few's own index instead.

use alloc::vec::Vec;
use core::ops::{ControlFlow, RangeInclusive};

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u32x8};

use super::buffer::{make_room, refill};
use super::engine::{Engine, with_simd};
use super::mesh::Mesh;
use super::sets::{bits, compress, lanes};
use super::sieve::{MOST_SIFTED, Visit};
use super::simd::{Boxes, LANES, RUN, corners, lane_numbers};
use crate::index::{PairSink, Search};
use crate::math::Aabb;
use crate::prefetch::prefetch;

/// With more, the lists outgrow the cache.
const MOST_NETTED: usize = 1 << 14;
const CROWD_PER_SEEKER: usize = 8;
const SAMPLES: usize = 64;
/// A lookup takes about as long as a list of this length.
const LONGEST_LIST: u16 = 16;
/// Packing a box takes about as long as this many tests.
const TESTS_PER_PACKING: usize = 2;
/// Searches to wait after a net turned out no use, which keeps that out of the 99th percentile.
const REST: u32 = 250;

/// The first two links stand for no list, and for one that is too long.
const END: u32 = 0;
const CROWDED: u32 = 1;

#[derive(Clone, Copy, Debug)]
struct Link {
    next: u32,
    seeker: u16,
    /// Of the list from here on.
    len: u16,
}

/// Working memory.
#[derive(Debug, Default)]
pub(in crate::index) struct Net {
    pub(super) engine: Engine,
    pub(super) mesh: Mesh,
    /// Each cell's first link. One more cell takes the boxes that are too large.
    heads: Vec<u32>,
    links: Vec<Link>,
    rest: u32,
}

/// The few, as a list and as an index.
pub(in crate::index) struct Seekers<'a, Index: ?Sized> {
    pub(in crate::index) boxes: &'a [Aabb],
    pub(in crate::index) index: &'a Index,
    /// Whether they come first in each pair.
    pub(in crate::index) are_first: bool,
}

impl Net {
    /// Whether it is worth trying on lists of these lengths. Each such question counts as a search.
    pub(in crate::index) fn suits(&mut self, few: usize, crowd: usize) -> bool {
        if !(MOST_SIFTED + 1..=MOST_NETTED.min(crowd / CROWD_PER_SEEKER)).contains(&few) {
            return false;
        }
        self.rest = self.rest.saturating_sub(1);
        self.rest == 0
    }

    /// Lists the few, and says whether [`haul`](Self::haul) would be quicker than packing.
    pub(in crate::index) fn spread(&mut self, few: &[Aabb], crowd: &[Aabb]) -> bool {
        let sample = crowd.iter().copied().step_by((crowd.len() / SAMPLES) | 1);
        self.mesh = Mesh::new(few, sample.clone(), crowd.len());
        let is_quicker = self.list(few, crowd.len() / 2) && {
            let tests = sample.clone().map(|aabb| {
                usize::from(self.links[self.heads[self.mesh.cell_of(aabb)] as usize].len)
            });
            tests.sum::<usize>() <= TESTS_PER_PACKING * sample.count()
        };
        self.rest = if is_quicker { 0 } else { REST };
        is_quicker
    }

    /// Gives up if the few cover more than `most` cells, counting each as often as it is covered.
    pub(super) fn list(&mut self, few: &[Aabb], most: usize) -> bool {
        refill(&mut self.heads, self.mesh.cells() + 1, END);
        self.heads[self.mesh.cells()] = CROWDED;
        make_room(&mut self.links, most + 2);
        self.links.clear();
        self.links.extend([0, LONGEST_LIST].map(|len| Link { next: END, seeker: 0, len }));
        for (seeker, &aabb) in (0..).zip(few) {
            for cells in self.mesh.cells_near(aabb) {
                if self.links.len() + cells.size_hint().0 > most + 2 {
                    return false;
                }
                self.add(seeker, cells);
            }
        }
        true
    }

    #[inline(always)]
    fn add(&mut self, seeker: u16, cells: RangeInclusive<usize>) {
        for head in &mut self.heads[cells] {
            let len = self.links[*head as usize].len + 1;
            let first = if len < LONGEST_LIST { self.links.len() as u32 } else { CROWDED };
            self.links.push(Link { next: core::mem::replace(head, first), seeker, len });
        }
    }

    /// Finds each overlap between the two lists that it was spread for.
    pub(in crate::index) fn haul(
        &self,
        few: Seekers<'_, impl Search + ?Sized>,
        crowd: &[Aabb],
        sink: &mut PairSink<'_>,
    ) -> ControlFlow<()> {
        let mut tests = 0;
        let look_up = |item: u32, visit: Visit<'_>| {
            few.index.visit_aabb(crowd[item as usize], |seeker, _| visit(&[item], &[seeker]))
        };
        let flow = self.visit(few.boxes, crowd, &mut tests, &look_up, &mut |items, seekers| {
            sink.append(if few.are_first { [seekers, items] } else { [items, seekers] })
        });
        sink.tests += tests;
        flow
    }

    fn visit(
        &self,
        few: &[Aabb],
        crowd: &[Aabb],
        tests: &mut u64,
        look_up: &dyn Fn(u32, Visit<'_>) -> ControlFlow<()>,
        visit: Visit<'_>,
    ) -> ControlFlow<()> {
        with_simd!(self.engine, simd => {
            let mut catch = Catch { items: [0; _], links: [0; _], found: [[0; _]; 2], len: 0 };
            let (blocks, rest) = crowd.as_chunks();
            for (first, run) in (0..).step_by(RUN).zip(blocks.chunks(RUN / LANES)) {
                let mut heads = [[END; LANES]; RUN / LANES];
                self.find_heads(simd, run, &mut heads);
                for (first, heads) in (first..).step_by(LANES).zip(&heads[..run.len()]) {
                    let heads = u32x8::load_array_ref(simd, heads);
                    for lane in lanes(bits(heads.simd_eq(CROWDED))) {
                        *tests += u64::from(LONGEST_LIST);
                        look_up(first + lane as u32, visit)?;
                    }
                    catch.put(lane_numbers(simd) + first, heads);
                }
                while catch.len > RUN {
                    *tests += catch.len as u64;
                    catch.test_first_links(simd, &self.links, few, crowd, visit)?;
                }
            }
            while catch.len > 0 {
                *tests += catch.len as u64;
                catch.test_first_links(simd, &self.links, few, crowd, visit)?;
            }
            (crowd.len() - rest.len()..crowd.len()).try_for_each(|item| look_up(item as u32, visit))
        })
    }

    #[inline(always)]
    fn find_heads<S: Simd>(&self, simd: S, run: &[[Aabb; LANES]], heads: &mut [[u32; LANES]]) {
        for (block, cells) in run.iter().zip(&mut *heads) {
            for half in [0, LANES / 2] {
                prefetch::<false, _>(block.as_ptr().wrapping_add(RUN + half));
            }
            let boxes = Boxes::transpose(simd, |lane| corners(&block[lane]));
            self.mesh.cells_of(boxes).store_array(cells);
        }
        for block in &mut heads[..run.len()] {
            block.iter_mut().for_each(|cell| *cell = self.heads[*cell as usize]);
        }
    }
}

const CAPACITY: usize = 2 * RUN;

/// Some of the crowd, each with the rest of its list. How long that is can't be predicted, so a
/// pass takes one link from each.
struct Catch {
    items: [u32; CAPACITY + LANES],
    links: [u32; CAPACITY + LANES],
    /// The two sides of the pairs that one pass finds.
    found: [[u32; CAPACITY + LANES]; 2],
    len: usize,
}

impl Catch {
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
        crowd: &[Aabb],
        visit: Visit<'_>,
    ) -> ControlFlow<()> {
        let len = core::mem::take(&mut self.len);
        self.items[len..len + LANES].fill(0);
        self.links[len..len + LANES].fill(END);
        let padded = len.next_multiple_of(LANES);
        for (link, seeker) in self.links[..padded].iter_mut().zip(&mut self.found[1]) {
            let first = links[*link as usize];
            (*link, *seeker) = (first.next, first.seeker.into());
        }
        let mut overlaps = [i32x8::splat(simd, 0).simd_ne(0); CAPACITY / LANES];
        let blocks = self.items[..padded].as_chunks::<LANES>().0.iter();
        let blocks = blocks.zip(self.found[1].as_chunks::<LANES>().0);
        for (overlaps, (items, seekers)) in overlaps.iter_mut().zip(blocks) {
            let boxes = Boxes::transpose(simd, |lane| corners(&crowd[items[lane] as usize]));
            let others = Boxes::transpose(simd, |lane| corners(&few[seekers[lane] as usize]));
            *overlaps = boxes.overlap(others);
        }
        let mut count = 0;
        for (at, overlaps) in (0..len).step_by(LANES).zip(overlaps) {
            let [items, seekers, links] = [&self.items, &self.found[1], &self.links]
                .map(|column| u32x8::from_slice(simd, &column[at..at + LANES]));
            let is_real = lane_numbers(simd).cast_signed().simd_lt((len - at) as i32);
            let (room, [found_items, found_seekers]) =
                (count % CAPACITY..count % CAPACITY + LANES, &mut self.found);
            count += compress(
                is_real & overlaps,
                [(items, &mut found_items[room.clone()]), (seekers, &mut found_seekers[room])],
            );
            self.put(items, links);
        }
        visit(&self.found[0][..count], &self.found[1][..count])
    }
}
