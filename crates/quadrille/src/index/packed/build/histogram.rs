//! The first pass over the boxes: checks them, finds their rows, and counts each row's boxes.
//! It changes nothing that a search reads, so bad input leaves the index as it was.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, mask32x8, u32x8};

use super::counting::count_keys;
use crate::index::packed::plan::Limits;
use crate::index::packed::row_map::RowMap;
use crate::index::simd::{Boxes, LANES, RUN, bits, corners, lanes, refill};
use crate::math::Aabb;
use crate::prefetch::prefetch;

/// A box's row key is its slot, and its last row shifted up by this much. The slot is twice its first
/// row, and one more if it goes on from there. One that spills is in the row above the top one.
pub(super) const LAST_ROW_SHIFT: u32 = 16;
pub(super) const SLOT_MASK: u32 = (1 << LAST_ROW_SHIFT) - 1;

/// Of the boxes that begin in a row, how many stay in it and how many go on.
pub(super) type Counts = [u32; 2];

/// The counts for one run of boxes.
#[derive(Debug, Default)]
pub(super) struct Histogram {
    /// `None` if a box was inside out or had a NaN.
    pub(super) bounds: Option<Aabb>,
    /// By slot.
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
        self.add(boxes);
        boxes
    }

    #[inline(always)]
    fn add(&mut self, boxes: Boxes<S>) {
        self.ordered &= boxes.min_x.simd_le(boxes.max_x) & boxes.min_y.simd_le(boxes.max_y);
        self.bounds = self.bounds.union(boxes);
    }

    #[inline(always)]
    fn finish(self) -> Option<Aabb> {
        if self.ordered.all_true() { Some(self.bounds.bounds()) } else { None }
    }
}

/// The boxes in runs of whole blocks, each with the number of boxes in it. The last block is a run
/// of its own if it must be filled, by repeating a box.
#[inline(always)]
fn runs<'a>(
    boxes: &'a [Aabb],
    last: &'a mut [[Aabb; LANES]; 1],
) -> impl Iterator<Item = (&'a [[Aabb; LANES]], usize)> {
    let (whole, rest) = boxes.as_chunks();
    if let Some(end) = rest.len().checked_sub(1) {
        last[0].iter_mut().enumerate().for_each(|(lane, slot)| *slot = rest[lane.min(end)]);
    }
    let last = (!rest.is_empty()).then_some((&last[..], rest.len()));
    whole.chunks(RUN / LANES).map(|run| (run, run.len() * LANES)).chain(last)
}

/// The box around them all, or `None` if one is inside out or has a NaN.
#[inline(always)]
pub(super) fn check<S: Simd>(simd: S, boxes: &[Aabb]) -> Option<Aabb> {
    let mut checker = Checker::new(simd);
    for block in boxes.as_chunks().0 {
        checker.load(simd, block);
    }
    if !boxes.len().is_multiple_of(LANES) {
        let from_end = |lane: usize| corners(&boxes[boxes.len().saturating_sub(lane + 1)]);
        checker.add(Boxes::transpose(simd, from_end));
    }
    checker.finish()
}

impl Histogram {
    /// `row_keys` has room for the boxes, rounded up to whole blocks.
    #[inline(always)]
    pub(super) fn count<S: Simd>(
        &mut self,
        simd: S,
        boxes: &[Aabb],
        map: &RowMap,
        limits: Limits,
        row_keys: &mut [[u32; LANES]],
    ) {
        refill(&mut self.counts, 2 * map.rows() + 2, 0);
        refill(&mut self.tall_changes, map.rows() + 2, 0);
        let mut checker = Checker::new(simd);
        let (mut rows, mut last) = ([[[0; LANES]; RUN / LANES]; 2], [[Aabb::EMPTY; LANES]]);
        let mut row_keys = row_keys;
        for (run, len) in runs(boxes, &mut last) {
            find_rows(simd, run, map, limits, &mut checker, &mut rows);
            let (true, Some(row_keys)) =
                (checker.ordered.all_true(), row_keys.split_off_mut(..run.len()))
            else {
                break;
            };
            let ([firsts, lasts], mut most_borders) = (&rows, i32x8::splat(simd, 0));
            for (row_keys, (first, last)) in row_keys.iter_mut().zip(firsts.iter().zip(lasts)) {
                let (first, last) =
                    (u32x8::load_array_ref(simd, first), u32x8::load_array_ref(simd, last));
                ((first + last) | (last << LAST_ROW_SHIFT)).store_array(row_keys);
                most_borders = most_borders.max((last - first).cast_signed());
            }
            if most_borders.simd_gt(1).any_true() {
                for (block, (row_keys, (first, last))) in
                    row_keys.iter_mut().zip(firsts.iter().zip(lasts)).enumerate()
                {
                    let borders =
                        u32x8::load_array_ref(simd, last) - u32x8::load_array_ref(simd, first);
                    let tall = lanes(bits(borders.cast_signed().simd_gt(1)));
                    for lane in tall.filter(|lane| block * LANES + lane < len) {
                        let last = map.row_of(run[block][lane].max.y) as u32;
                        row_keys[lane] = self.add_tall([first[lane], last], map, limits);
                    }
                }
            }
            count_keys::<SLOT_MASK>(&row_keys.as_flattened()[..len], &mut self.counts);
        }
        self.bounds = checker.finish();
    }

    /// Takes in a box in three rows or more. Returns its row key.
    #[inline]
    fn add_tall(&mut self, [first, last]: [u32; 2], map: &RowMap, limits: Limits) -> u32 {
        if last - first > limits.borders_crossed {
            let spill_row = map.rows() as u32;
            return (2 * spill_row) | spill_row << LAST_ROW_SHIFT;
        }
        self.tall_changes[first as usize + 2] += 1;
        self.tall_changes[last as usize + 1] -= 1;
        (2 * first + 1) | last << LAST_ROW_SHIFT
    }

    /// Takes in another run's histogram, by the same rows.
    pub(super) fn add(&mut self, other: &Self) {
        self.bounds = self.bounds.zip(other.bounds).map(|(mine, theirs)| mine.union(theirs));
        self.counts.iter_mut().zip(&other.counts).for_each(|(mine, theirs)| *mine += theirs);
        self.tall_changes
            .iter_mut()
            .zip(&other.tall_changes)
            .for_each(|(mine, theirs)| *mine += theirs);
    }

    /// By row, and lastly for what spills.
    pub(super) fn counts(&self) -> &[Counts] {
        self.counts.as_chunks().0
    }

    /// How many boxes are in each row, ghosts included, and lastly how many spill.
    pub(super) fn row_lengths(&self) -> impl Iterator<Item = usize> {
        let (mut from_below, mut tall) = (0, 0);
        let counts = self.counts().iter().zip(&self.tall_changes);
        counts.map(move |(&[staying, going_on], change)| {
            tall += change;
            (staying + going_on + core::mem::replace(&mut from_below, going_on)) as usize
                + tall as usize
        })
    }
}

/// Checks a run of boxes, and finds their first and last rows as [`RowMap::rows_of`] does.
#[inline(always)]
fn find_rows<S: Simd>(
    simd: S,
    run: &[[Aabb; LANES]],
    map: &RowMap,
    limits: Limits,
    checker: &mut Checker<S>,
    [firsts, lasts]: &mut [[[u32; LANES]; RUN / LANES]; 2],
) {
    // Only bins are found here, which keeps this loop in registers.
    let (bins, beyond) = (map.bins(), u32x8::splat(simd, map.bin_count() as u32));
    for (place, (block, (first, last))) in
        run.iter().zip(firsts.iter_mut().zip(&mut *lasts)).enumerate()
    {
        for half in [0, LANES / 2] {
            prefetch::<false, _>(
                run.as_flattened().as_ptr().wrapping_add(RUN + place * LANES + half),
            );
        }
        let boxes = checker.load(simd, block);
        let oversize = (boxes.max_x - boxes.min_x).simd_gt(limits.size.x)
            | (boxes.max_y - boxes.min_y).simd_gt(limits.size.y);
        oversize.select(beyond, bins.of_eight(boxes.min_y)).store_array(first);
        oversize.select(beyond, bins.of_eight(boxes.max_y)).store_array(last);
    }
    map.bins_to_rows(simd, run, firsts, lasts);
}
