//! Which row a height belongs to. Rows cover the whole plane, in order, with no wrapping.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

use crate::index::simd::{Boxes, LANES, corners, make_room, refill};
use crate::math::{Aabb, scalar};

/// Two slots for each row, and for what spills, are numbered in half a word.
pub(super) const MAX_ROWS: usize = (1 << 15) - 1;
/// With this many bins to a row, few hold two borders, even if most of the height is empty.
const BINS_PER_ROW: usize = 128;
/// The parts of the guide that are in use stay in the first-level cache.
const MAX_BINS: usize = 16_384;
/// If no bin has more cuts than this, moving them to the edges of the bins does little harm.
const SNAPPED_CUTS: u16 = 2;

/// Heights are first cut into even bins. If the rows are even too, those are the rows. Otherwise
/// a guide gives each bin's first row, and if bins hold several, a few steps of bisection follow.
#[derive(Clone, Debug, Default)]
pub(super) struct RowMap {
    rows: usize,
    /// Row `r` is from `borders[r]` up to `borders[r + 1]`, exactly. The first is minus infinity,
    /// and infinities follow the last, as far as a bisection can look.
    borders: Vec<f32>,
    bins: Bins,
    guide: Vec<u16>,
    steps: u32,
}

/// Even steps of height. The outer ones take all that is beyond.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bins {
    origin: f32,
    per_unit: f32,
    last: f32,
}

impl Bins {
    fn new(bottom: f32, top: f32, count: usize) -> Self {
        let per_unit = scalar::min(count as f32 / (top - bottom).abs(), f32::MAX);
        Self { origin: bottom, per_unit, last: (count - 1) as f32 }
    }

    #[inline(always)]
    fn of(self, y: f32) -> usize {
        scalar::clamp((y - self.origin) * self.per_unit, 0.0, self.last) as i32 as usize
    }

    #[inline(always)]
    pub(super) fn of_eight<S: Simd>(self, y: f32x8<S>) -> u32x8<S> {
        let scaled = ((y - self.origin) * self.per_unit).max(0.0).min(self.last);
        scaled.to_int::<i32x8<S>>().cast_unsigned()
    }
}

impl RowMap {
    #[inline(always)]
    pub(super) fn rows(&self) -> usize {
        self.rows
    }

    /// The least height in a row, and the least above it.
    #[inline(always)]
    pub(super) fn band(&self, row: usize) -> (f32, f32) {
        (self.borders[row], self.borders[row + 1])
    }

    /// The least height above each row.
    pub(super) fn tops(&self) -> &[f32] {
        &self.borders[1..=self.rows]
    }

    /// Makes one row, with room for this many, even or not, as the next plan may choose the other kind.
    pub(super) fn reset(&mut self, rows: usize) {
        make_room(&mut self.borders, 3 * rows + 2);
        make_room(&mut self.guide, (rows * BINS_PER_ROW).min(MAX_BINS));
        self.set_even(0.0, 0.0, 1);
    }

    pub(super) fn set_single(&mut self) {
        if self.rows != 1 {
            self.set_even(0.0, 0.0, 1);
        }
    }

    /// Cuts `bottom` to `top` evenly. The outer rows take all that is beyond.
    pub(super) fn set_even(&mut self, bottom: f32, top: f32, rows: usize) {
        self.bins = Bins::new(bottom, top, rows);
        (self.rows, self.steps) = (rows, 0);
        self.guide.clear();
        refill(&mut self.borders, rows + 2, f32::INFINITY);
        self.borders[0] = f32::NEG_INFINITY;
        for row in 1..rows {
            self.borders[row] = least_where(|y| self.bins.of(y) >= row);
        }
    }

    /// Cuts at each of `cuts`, which ascend.
    pub(super) fn set_uneven(&mut self, cuts: &[f32]) {
        let (Some(&bottom), Some(&top)) = (cuts.first(), cuts.last()) else {
            return self.set_single();
        };
        self.rows = cuts.len() + 1;
        let bins = (self.rows * BINS_PER_ROW).min(MAX_BINS);
        // The lowest cut must not be in the first bin, which has no lower edge to move it to.
        self.bins =
            Bins::new(bottom - (top - bottom) / 64.0 - bottom.abs() * f32::EPSILON, top, bins);
        refill(&mut self.guide, bins, 0);
        for &cut in cuts {
            let bin = self.bins.of(cut);
            self.guide[bin] += 1;
        }
        let most = self.guide.iter().copied().max().unwrap_or(0);
        self.steps = if most <= SNAPPED_CUTS { 0 } else { u16::BITS - most.leading_zeros() };
        refill(&mut self.borders, self.rows + 2 + (1 << self.steps), f32::INFINITY);
        self.borders[0] = f32::NEG_INFINITY;
        let mut row = 0;
        if self.steps > 0 {
            self.guide.iter_mut().for_each(|slot| row += core::mem::replace(slot, row));
            return self.borders[1..self.rows].copy_from_slice(cuts);
        }
        for bin in 0..bins {
            if self.guide[bin] > 0 && bin > 0 {
                row += 1;
                self.borders[usize::from(row)] = least_where(|y| self.bins.of(y) >= bin);
            }
            self.guide[bin] = row;
        }
        self.rows = usize::from(row) + 1;
    }

    /// Joins the rows in twos.
    pub(super) fn halve(&mut self, cuts: &mut Vec<f32>) {
        cuts.clear();
        cuts.extend(self.borders[1..self.rows].iter().skip(1).step_by(2).filter(|y| y.is_finite()));
        self.set_uneven(cuts);
    }

    #[inline(always)]
    pub(super) fn bins(&self) -> Bins {
        self.bins
    }

    #[inline(always)]
    pub(super) fn bin_count(&self) -> usize {
        if self.guide.is_empty() { self.rows } else { self.guide.len() }
    }

    /// Turns each bin into its first row, and the one past the last into the row past the last.
    #[inline(always)]
    fn follow_guide(&self, bins: &mut [u32; LANES]) {
        for bin in bins {
            *bin = self.guide.get(*bin as usize).map_or(self.rows as u32, |&row| row.into());
        }
    }

    #[inline(always)]
    fn step(&self, row: usize, step: u32, y: f32) -> usize {
        let further = row + (1 << step);
        select_unpredictable(self.borders[further] <= y, further, row)
    }

    /// `y` may be infinite.
    #[inline(always)]
    pub(super) fn row_of(&self, y: f32) -> usize {
        let bin = self.bins.of(y);
        let Some(&first) = self.guide.get(bin) else { return bin };
        let y = scalar::min(y, f32::MAX);
        (0..self.steps).rev().fold(usize::from(first), |row, step| self.step(row, step, y))
    }

    /// The first and last rows of eight boxes. A last row more than one above the first may be
    /// too low. Bad numbers give some row.
    #[inline(always)]
    pub(super) fn rows_of<S: Simd>(
        &self,
        simd: S,
        min_y: f32x8<S>,
        max_y: f32x8<S>,
    ) -> [u32x8<S>; 2] {
        let [mut first, mut last] = [self.bins.of_eight(min_y), self.bins.of_eight(max_y)];
        if self.guide.is_empty() {
            return [first, last];
        }
        self.follow_guide(first.as_mut_array());
        if self.steps > 0 {
            return self.bisect(simd, first.to_array(), min_y, max_y);
        }
        self.follow_guide(last.as_mut_array());
        [first, last]
    }

    /// Turns the bins of some boxes into what [`rows_of`](Self::rows_of) gives. A box in the bin
    /// past the last gets the row past the last.
    #[inline(always)]
    pub(super) fn bins_to_rows<S: Simd>(
        &self,
        simd: S,
        boxes: &[[Aabb; LANES]],
        firsts: &mut [[u32; LANES]],
        lasts: &mut [[u32; LANES]],
    ) {
        if self.guide.is_empty() {
            return;
        }
        firsts[..boxes.len()].iter_mut().for_each(|bins| self.follow_guide(bins));
        if self.steps == 0 {
            return lasts[..boxes.len()].iter_mut().for_each(|bins| self.follow_guide(bins));
        }
        for (block, (first, last)) in boxes.iter().zip(firsts.iter_mut().zip(lasts)) {
            let boxes = Boxes::transpose(simd, |lane| corners(&block[lane]));
            let rows = self.bisect(simd, *first, boxes.min_y, boxes.max_y);
            rows[0].store_array(first);
            rows[1].store_array(last);
        }
    }

    /// Finds first and last rows, starting from rows that are no higher. One past the last stays.
    #[inline(always)]
    fn bisect<S: Simd>(
        &self,
        simd: S,
        lowest: [u32; LANES],
        min_y: f32x8<S>,
        max_y: f32x8<S>,
    ) -> [u32x8<S>; 2] {
        let (mut rows, heights) = (lowest.map(|row| row as usize), min_y.min(f32::MAX).to_array());
        for step in (0..self.steps).rev() {
            for lane in 0..LANES {
                rows[lane] = self.step(rows[lane], step, heights[lane]);
            }
        }
        let (mut first, mut next, mut beyond) = ([0; LANES], [0.0; LANES], [0.0; LANES]);
        for lane in 0..LANES {
            first[lane] = rows[lane] as u32;
            beyond[lane] = self.borders[rows[lane] + 2];
            next[lane] = self.borders[rows[lane] + 1];
        }
        let (first, max_y) = (u32x8::load_array(simd, first), max_y.min(f32::MAX));
        let crosses = max_y.simd_ge(f32x8::load_array(simd, next)).to_vector();
        let crosses_again = max_y.simd_ge(f32x8::load_array(simd, beyond)).to_vector();
        [first, first - (crosses + crosses_again).cast_unsigned()]
    }
}

/// The least number for which `holds`, which never turns false again, is true; or infinity.
fn least_where(holds: impl Fn(f32) -> bool) -> f32 {
    // Flipping the other bits of negative numbers makes integers that sort as the numbers do.
    let flip = |bits: i32| bits ^ ((bits >> 31) & i32::MAX);
    let number = |rank: i32| f32::from_bits(flip(rank) as u32);
    let mut fails = flip(f32::NEG_INFINITY.to_bits() as i32);
    let mut passes = flip(f32::INFINITY.to_bits() as i32);
    while fails + 1 < passes {
        let middle = fails.midpoint(passes);
        (fails, passes) =
            select_unpredictable(holds(number(middle)), (fails, middle), (middle, passes));
    }
    number(passes)
}
