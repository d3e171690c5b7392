//! Chooses a level's rows from a sample of its boxes.
//!
//! Short rows copy many boxes into the row above; tall ones make the sweep test many that only
//! overlap in x. The sample is cut into strips by height, and each strip asks for the rows that
//! balance the two.

use alloc::vec::Vec;

use super::cost::{Strip, strips};
use crate::index::packed::plan::Limits;
use crate::index::packed::row_map::{MAX_ROWS, RowMap};
use crate::index::simd::make_room;
use crate::math::{Aabb, scalar};

/// Gives about twenty samples to a row, as the number of rows grows with the root too.
const SAMPLES_PER_ROOT: usize = 6;
const MAX_SAMPLES: usize = 4096;
/// A box is far larger than another if it is this many times its size.
const FAR_LARGER: f32 = 4.0;
/// A box that is wider than this many entries of a row slows every search that passes under it.
const WIDE_ENTRIES: f32 = 128.0;
/// Cycles to look up a box of one level in another.
const SPILL_COST: f32 = 100.0;
/// Rows are even if that gives every strip this share of the rows that it asks for.
const FAIR_SHARE: f32 = 0.45;

/// Scratch memory.
#[derive(Debug, Default)]
pub(super) struct Planner {
    sample: Vec<Aabb>,
    strips: Vec<Strip>,
    cuts: Vec<f32>,
}

impl Planner {
    /// Sets the rows for some valid boxes, of which there are many.
    pub(super) fn plan(&mut self, boxes: &[Aabb], may_spill: bool, map: &mut RowMap) -> Limits {
        self.take_sample(boxes);
        let weight = boxes.len() as f32 / self.sample.len() as f32;
        let mut limits = Limits::default();
        if may_spill {
            let widest = FAR_LARGER * self.quantile(0.95, |aabb| aabb.size().x);
            self.sample.retain(|aabb| aabb.size().x <= widest);
            limits.size.x = widest;
        }
        self.estimate_cost(weight);
        if may_spill {
            limits.size.y = self.spill_tall_boxes(weight);
            let pitch =
                self.strips.iter().map(|strip| strip.pitch).fold(f32::INFINITY, scalar::min);
            limits.size.x = scalar::max(limits.size.x, WIDE_ENTRIES * pitch);
        }
        self.set_rows(map);
        limits
    }

    /// Makes a plan copy fewer boxes. Done often enough, it copies none twice.
    pub(super) fn tighten(&mut self, limits: &mut Limits, may_spill: bool, map: &mut RowMap) {
        if may_spill && limits.borders_crossed > 1 {
            limits.borders_crossed = (limits.borders_crossed.min(map.rows() as u32) / 4).max(1);
        } else {
            map.halve(&mut self.cuts);
        }
    }

    /// One box from each of some equal runs, from a place that no pattern in the list will match.
    fn take_sample(&mut self, boxes: &[Aabb]) {
        let wanted = (SAMPLES_PER_ROOT * boxes.len().isqrt()).min(MAX_SAMPLES);
        let runs = boxes.chunks(boxes.len().div_ceil(wanted));
        make_room(&mut self.sample, wanted);
        self.sample.clear();
        self.sample.extend(runs.zip(0u32..).map(|(run, index)| {
            let noise = index.wrapping_mul(index).wrapping_mul(0x9E37_79B9);
            run[((u64::from(noise) * run.len() as u64) >> 32) as usize]
        }));
    }

    /// Leaves the sample in no order.
    fn quantile(&mut self, share: f32, measure: fn(&Aabb) -> f32) -> f32 {
        let place = (self.sample.len() as f32 * share) as usize;
        measure(
            self.sample.select_nth_unstable_by(place, |a, b| measure(a).total_cmp(&measure(b))).1,
        )
    }

    /// Sorts the sample into strips, and returns the cost of a frame.
    fn estimate_cost(&mut self, weight: f32) -> f32 {
        make_room(&mut self.strips, self.sample.len() / Strip::SAMPLES + 1);
        self.strips.clear();
        self.strips.extend(strips(&mut self.sample, weight));
        self.cost()
    }

    fn cost(&self) -> f32 {
        self.strips.iter().map(|strip| strip.cost).sum()
    }

    /// If the taller boxes would be cheaper in a level of their own, drops them from the sample.
    /// Returns the greatest height kept.
    fn spill_tall_boxes(&mut self, weight: f32) -> f32 {
        let (mut least_cost, mut limit) = (self.cost(), f32::INFINITY);
        if least_cost < SPILL_COST / 4.0 * weight * self.sample.len() as f32 {
            return limit;
        }
        for share in [0.9, 0.4, 0.1] {
            let tallest = FAR_LARGER * self.quantile(share, |aabb| aabb.size().y);
            let mut short_count = 0;
            for place in 0..self.sample.len() {
                if self.sample[place].size().y <= tallest {
                    self.sample.swap(place, short_count);
                    short_count += 1;
                }
            }
            let (short, tall) = self.sample.split_at_mut(short_count);
            if !tall.is_empty() {
                let lookups = SPILL_COST * weight * tall.len() as f32;
                let both = strips(short, weight).chain(strips(tall, weight));
                let cost = lookups + both.map(|strip| strip.cost).sum::<f32>();
                if cost < least_cost {
                    (least_cost, limit) = (cost, tallest);
                }
            }
        }
        self.sample.retain(|aabb| aabb.size().y <= limit);
        self.estimate_cost(weight);
        limit
    }

    fn set_rows(&mut self, map: &mut RowMap) {
        let wanted: f32 = self.strips.iter().map(|strip| strip.rows).sum();
        let rows = ((wanted + 0.5) as usize).min(MAX_ROWS);
        make_room(&mut self.cuts, rows + 1);
        map.reset(rows + 1);
        if rows <= 1 {
            return;
        }
        let height = |place: usize| self.sample[place.min(self.sample.len() - 1)].min.y;
        // A few at each end are left out, as they may be far from the rest.
        let skipped = (self.sample.len() / (4 * rows)).min(Strip::SAMPLES / 8);
        let (bottom, top) = (height(skipped), height(self.sample.len() - 1 - skipped));
        let is_served = |strip: &Strip| {
            let (from, to) = (height(strip.samples.start), height(strip.samples.end));
            let covered = scalar::min(to, top) - scalar::max(from, bottom);
            covered * wanted >= FAIR_SHARE * strip.rows * (top - bottom)
        };
        if top > bottom && self.strips.iter().all(is_served) {
            return map.set_even(bottom, top, rows);
        }

        self.cuts.clear();
        let (mut before, mut cut) = (0.0, 1);
        for strip in &self.strips {
            let share = strip.rows * rows as f32 / wanted;
            while cut < rows && (cut as f32) < before + share {
                let along = (cut as f32 - before) / share * strip.samples.len() as f32;
                let place = strip.samples.start + along as usize;
                let (low, high) = (height(place), height(place + 1));
                let y = low + (high - low) * (along - (along as usize) as f32);
                if self.cuts.last().is_none_or(|&last| y > last) {
                    self.cuts.push(y);
                }
                cut += 1;
            }
            before += share;
        }
        map.set_uneven(&self.cuts);
    }
}
