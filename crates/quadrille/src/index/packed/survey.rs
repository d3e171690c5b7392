//! The first pass over the boxes: checks them, finds their rows, and counts each row's boxes.
//! It changes nothing that a search reads, so bad input leaves the index as it was.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{mask32x8, u32x8};

use super::buffer::refill;
use super::counting::count_keys;
use super::plan::Limits;
use super::row_map::RowMap;
use super::simd::{Boxes, LANES, bits, corners, lanes};
use crate::math::Aabb;

/// A box's home is its first row, and its last shifted up by this much. One that spills to the
/// next layer has the row above the top one for both.
pub(super) const LAST_ROW_SHIFT: u32 = 16;
pub(super) const FIRST_ROW_MASK: u32 = (1 << LAST_ROW_SHIFT) - 1;

/// Boxes are counted in runs of this many.
const RUN: usize = 256;

/// What was seen in one run of boxes.
#[derive(Debug, Default)]
pub(super) struct Survey {
    /// `None` if a box was inside out or had a NaN.
    pub(super) bounds: Option<Aabb>,
    /// At `2 r`, the boxes that are only in row `r`. At `2 r + 1`, those that go on from it.
    counts: Vec<u32>,
    /// For boxes in three rows or more, how their number changes at each row after their second.
    tall_changes: Vec<i32>,
}

struct Checker<S: Simd> {
    bounds: Boxes<S>,
    ordered: mask32x8<S>,
}

impl<S: Simd> Checker<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self { bounds: Boxes::splat(simd, Aabb::EMPTY), ordered: mask32x8::splat(simd, true) }
    }

    #[inline(always)]
    fn load(&mut self, simd: S, block: &[Aabb; LANES]) -> Boxes<S> {
        let boxes = Boxes::transpose(
            simd,
            #[inline(always)]
            |lane| corners(&block[lane]),
        );
        self.ordered &= boxes.min_x.simd_le(boxes.max_x) & boxes.min_y.simd_le(boxes.max_y);
        self.bounds = self.bounds.union(boxes);
        boxes
    }

    #[inline(always)]
    fn finish(self) -> Option<Aabb> {
        if self.ordered.all_true() { Some(self.bounds.bounds()) } else { None }
    }
}

/// The boxes in blocks, the last of which is filled by repeating a box.
struct Blocks<'a> {
    whole: &'a [[Aabb; LANES]],
    last: [Aabb; LANES],
}

impl<'a> Blocks<'a> {
    #[inline]
    fn new(boxes: &'a [Aabb]) -> Self {
        let (whole, rest) = boxes.as_chunks();
        let mut last = [rest.first().copied().unwrap_or_default(); LANES];
        last.iter_mut().zip(rest).for_each(|(slot, aabb)| *slot = *aabb);
        Self { whole, last }
    }

    #[inline(always)]
    fn get(&self, block: usize) -> &[Aabb; LANES] {
        self.whole.get(block).unwrap_or(&self.last)
    }
}

/// The box around them all, or `None` if one is inside out or has a NaN.
#[inline(always)]
pub(super) fn check<S: Simd>(simd: S, boxes: &[Aabb]) -> Option<Aabb> {
    let mut checker = Checker::new(simd);
    let blocks = Blocks::new(boxes);
    for block in 0..boxes.len().div_ceil(LANES) {
        checker.load(simd, blocks.get(block));
    }
    checker.finish()
}

impl Survey {
    /// `homes` has room for the boxes, rounded up to whole blocks.
    #[inline(always)]
    pub(super) fn take<S: Simd>(
        &mut self,
        simd: S,
        boxes: &[Aabb],
        map: &RowMap,
        limits: Limits,
        homes: &mut [[u32; LANES]],
    ) {
        refill(&mut self.counts, 2 * map.rows() + 2, 0);
        refill(&mut self.tall_changes, map.rows() + 2, 0);
        let mut checker = Checker::new(simd);
        let mut slots = [[0; LANES]; RUN / LANES];
        for (boxes, homes) in boxes.chunks(RUN).zip(homes.chunks_mut(RUN / LANES)) {
            let mut finder = Finder { tall_changes: &mut self.tall_changes, map, limits };
            let blocks = Blocks::new(boxes);
            for (block, (homes, slots)) in homes.iter_mut().zip(&mut slots).enumerate() {
                let used = boxes.len() - block * LANES;
                finder.find(simd, checker.load(simd, blocks.get(block)), used, homes, slots);
            }
            if !checker.ordered.all_true() {
                break;
            }
            count_keys(&slots.as_flattened()[..boxes.len()], &mut self.counts);
        }
        self.bounds = checker.finish();
    }

    /// Takes in another run's survey, by the same rows.
    pub(super) fn add(&mut self, other: &Self) {
        self.bounds = self.bounds.zip(other.bounds).map(|(mine, theirs)| mine.union(theirs));
        self.counts.iter_mut().zip(&other.counts).for_each(|(mine, theirs)| *mine += theirs);
        self.tall_changes
            .iter_mut()
            .zip(&other.tall_changes)
            .for_each(|(mine, theirs)| *mine += theirs);
    }

    /// How many boxes are in each row, guests included, and lastly how many spill.
    pub(super) fn row_lengths(&self) -> impl Iterator<Item = usize> {
        let (mut from_below, mut tall) = (0, 0);
        let counts = self.counts.as_chunks().0.iter().zip(&self.tall_changes);
        counts.map(move |(&[staying, going_on], change)| {
            tall += change;
            (staying + going_on + core::mem::replace(&mut from_below, going_on)) as usize
                + tall as usize
        })
    }
}

struct Finder<'a> {
    tall_changes: &'a mut [i32],
    map: &'a RowMap,
    limits: Limits,
}

impl Finder<'_> {
    /// Finds the homes of the first `used` lanes, and the slots where they are to be counted.
    #[inline(always)]
    fn find<S: Simd>(
        &mut self,
        simd: S,
        boxes: Boxes<S>,
        used: usize,
        homes: &mut [u32; LANES],
        slots: &mut [u32; LANES],
    ) {
        let spill_row = self.map.rows() as u32;
        let [first, last] = self.map.rows_of(simd, boxes.min_y, boxes.max_y);
        let oversize = (boxes.max_x - boxes.min_x).simd_gt(self.limits.size.x)
            | (boxes.max_y - boxes.min_y).simd_gt(self.limits.size.y);
        let first = oversize.select(u32x8::splat(simd, spill_row), first);
        let last = oversize.select(u32x8::splat(simd, spill_row), last);
        (first + last).store_array(slots);
        (first | (last << LAST_ROW_SHIFT)).store_array(homes);
        let tall = bits((last - first).cast_signed().simd_gt(1));
        for lane in lanes(tall).filter(|&lane| lane < used) {
            let (first, last) = (first[lane], self.map.row_of(boxes.max_y[lane]) as u32);
            (slots[lane], homes[lane]) = if last.wrapping_sub(first) > self.limits.borders_crossed {
                (2 * spill_row, spill_row | spill_row << LAST_ROW_SHIFT)
            } else {
                self.tall_changes[first as usize + 2] += 1;
                self.tall_changes[last as usize + 1] -= 1;
                (2 * first + 1, first | last << LAST_ROW_SHIFT)
            };
        }
    }
}
