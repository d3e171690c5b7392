//! Sorts pairs of slots.
//!
//! Most colliders are the lower slot of only a few pairs. One counting sort by that slot then leaves
//! each pair near its place, and comparing it with its neighbours in SIMD lanes says how far off it
//! is. Where a few colliders are in a good part of the pairs, a radix sort does it all.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f64x8, i64x8};

use crate::index::simd::{LANES, refill, scratch, with_simd};
use crate::prefetch::prefetch;

/// Below this, clearing and summing the counts costs more than comparing does.
const FEWEST_FOR_RADIX: usize = 40;
/// More buckets than 2¹⁷ would push their counts out of the second-level cache.
const WIDEST_DIGIT: u32 = 17;

/// A pair is compared with at most this many on each side. A fuller bucket is sorted plainly.
const WIDEST_WINDOW: usize = 32;
/// This many buckets share the window that the fullest needs, so its loop is seldom mispredicted.
const BUCKETS_PER_RUN: usize = 64;
/// With this bit set, the bits of a pair are a normal `f64`, and those compare as the pairs do.
/// Every instruction set can compare them, which is not so for `u64`.
const AS_FLOAT: u64 = 1 << 62;
/// Some machines hold each load until the addresses of earlier stores are known, so this many
/// addresses are read before any is written to.
const GROUP: usize = 8;
/// A pair's place is fetched this many groups early.
const LOOK_AHEAD: usize = 3;

/// Two slots, the lower in the high half, so that the numbers sort as the pairs do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SlotPair(u64);

impl SlotPair {
    /// Marks a pair to be dropped. No collider pairs with itself.
    pub(crate) const NONE: Self = Self(0);

    #[inline]
    pub(crate) fn new(a: u32, b: u32) -> Self {
        Self(u64::from(a.min(b)) << 32 | u64::from(a.max(b)))
    }

    /// The lower slot, then the higher.
    #[inline]
    pub(crate) fn slots(self) -> (u32, u32) {
        ((self.0 >> 32) as u32, self.0 as u32)
    }
}

/// The buffers that a sort needs.
#[derive(Debug, Default)]
pub(super) struct PairSorter {
    spare: Vec<SlotPair>,
    starts: Vec<u32>,
    /// The size of the fullest bucket in each run.
    fullest: Vec<u32>,
}

impl PairSorter {
    /// Sorts pairs whose slots are all below `slots`.
    pub(super) fn sort(&mut self, pairs: &mut [SlotPair], slots: usize) {
        if pairs.len() < FEWEST_FOR_RADIX || u32::try_from(pairs.len()).is_err() {
            return pairs.sort_unstable();
        }
        let slot_bits = slots.max(2).next_power_of_two().ilog2();
        let is_sparse = pairs.len() / slots <= WIDEST_WINDOW / 4 && slot_bits <= 28;
        if !(is_sparse && self.sort_by_buckets(pairs, slots, slot_bits)) {
            self.sort_by_radix(pairs, slot_bits);
        }
    }

    /// Gives up, with the pairs as they were, if too many are in overfull buckets.
    fn sort_by_buckets(&mut self, pairs: &mut [SlotPair], slots: usize, slot_bits: u32) -> bool {
        let shift = slot_bits.saturating_sub(pairs.len().ilog2());
        let bucket = |pair: SlotPair| (pair.0 >> (32 + shift)) as usize;
        let buckets = ((slots >> shift) + 1).next_multiple_of(BUCKETS_PER_RUN);
        // There is room for twice as many, so that a few more pairs need no more memory.
        let starts = &mut scratch(&mut self.starts, 2 * buckets)[..buckets];
        starts.fill(0);
        pairs.iter().for_each(|&pair| starts[bucket(pair)] += 1);
        refill(&mut self.fullest, 2 * buckets / BUCKETS_PER_RUN, 0);
        let (mut total, mut overfull) = (0, 0);
        for (run, fullest) in
            starts.as_chunks_mut::<BUCKETS_PER_RUN>().0.iter_mut().zip(&mut self.fullest)
        {
            let (before, mut most) = (total, 0);
            for start in run {
                most = most.max(*start);
                total += core::mem::replace(start, total);
            }
            *fullest = most;
            overfull += if most as usize > WIDEST_WINDOW { total - before } else { 0 };
        }
        if overfull as usize > pairs.len() / 8 {
            return false;
        }

        let padded = scratch(&mut self.spare, pairs.len() + 2 * WIDEST_WINDOW + LANES);
        let (before, rest) = padded.split_at_mut(WIDEST_WINDOW);
        let (bucketed, after) = rest.split_at_mut(pairs.len());
        before.fill(SlotPair(AS_FLOAT));
        after.fill(SlotPair(f64::MAX.to_bits()));
        scatter(pairs, bucketed, starts, bucket, AS_FLOAT);
        let mut start = 0;
        with_simd!(simd => for (ends, &fullest) in starts.as_chunks::<BUCKETS_PER_RUN>().0.iter().zip(&self.fullest) {
            let run = start..ends[BUCKETS_PER_RUN - 1] as usize;
            start = run.end;
            if fullest as usize <= WIDEST_WINDOW {
                place_by_rank(simd, padded, run, fullest as usize, pairs);
            } else {
                run.clone().for_each(|at| pairs[at].0 = padded[WIDEST_WINDOW + at].0 ^ AS_FLOAT);
                pairs[run].sort_unstable();
            }
        });
        true
    }

    /// Sorts by the higher slot and then by the lower, keeping the order of equals.
    fn sort_by_radix(&mut self, pairs: &mut [SlotPair], slot_bits: u32) {
        let passes = slot_bits.div_ceil((pairs.len().ilog2() + 2).min(WIDEST_DIGIT));
        let width = slot_bits.div_ceil(passes);
        // Enough for twice the pairs, so that a few more need no more memory.
        let most_buckets = 1 << slot_bits.min(pairs.len().ilog2() + 3).min(WIDEST_DIGIT);
        self.starts.resize(self.starts.len().max(most_buckets), 0);
        let (mut to, mut from) = (scratch(&mut self.spare, pairs.len()), pairs);
        for half in [0, 32] {
            for shift in (0..passes).map(|pass| pass * width) {
                let starts = &mut self.starts[..1 << width.min(slot_bits.saturating_sub(shift))];
                let mask = starts.len() - 1;
                let digit = |pair: SlotPair| (pair.0 >> (half + shift)) as usize & mask;
                starts.fill(0);
                from.iter().for_each(|&pair| starts[digit(pair)] += 1);
                starts.iter_mut().fold(0, |total, start| total + core::mem::replace(start, total));
                scatter(from, to, starts, digit, 0);
                core::mem::swap(&mut from, &mut to);
            }
        }
    }
}

/// Copies each pair, with the bits of `mark` set, to the next place of its bucket.
#[inline(always)]
fn scatter(
    from: &[SlotPair],
    to: &mut [SlotPair],
    starts: &mut [u32],
    bucket: impl Fn(SlotPair) -> usize,
    mark: u64,
) {
    let next_place = |starts: &mut [u32], pair: SlotPair| {
        let start = &mut starts[bucket(pair)];
        core::mem::replace(start, *start + 1) as usize
    };
    let (groups, rest) = from.as_chunks::<GROUP>();
    for (number, &group) in groups.iter().enumerate() {
        for &later in groups.get(number + LOOK_AHEAD).into_iter().flatten() {
            prefetch::<true, _>(to.as_ptr().wrapping_add(starts[bucket(later)] as usize));
        }
        let mut places = [0; GROUP];
        places.iter_mut().zip(group).for_each(|(place, pair)| *place = next_place(starts, pair));
        places.into_iter().zip(group).for_each(|(place, pair)| to[place].0 = pair.0 | mark);
    }
    rest.iter().for_each(|&pair| to[next_place(starts, pair)].0 = pair.0 | mark);
}

/// Writes each pair of a run to its place: on by one for each lesser pair after it, and back by one
/// for each greater before. Lanes beyond the run land beyond it, where the next run overwrites them.
#[inline(always)]
fn place_by_rank<S: Simd>(
    simd: S,
    padded: &[SlotPair],
    run: Range<usize>,
    fullest: usize,
    out: &mut [SlotPair],
) {
    for at in run.step_by(LANES) {
        let window = &padded[at..at + 2 * WIDEST_WINDOW + LANES];
        let load = core::convert::identity(
            #[inline(always)]
            |first: usize| {
                let eight = &window[first..first + LANES];
                f64x8::load_array(simd, core::array::from_fn(|lane| f64::from_bits(eight[lane].0)))
            },
        );
        let (own, mut moves) = (load(WIDEST_WINDOW), i64x8::splat(simd, 0));
        for distance in 1..fullest.min(WIDEST_WINDOW) {
            moves += load(WIDEST_WINDOW - distance).simd_gt(own).to_vector();
            moves -= load(WIDEST_WINDOW + distance).simd_lt(own).to_vector();
        }
        for (lane, moves) in moves.to_array().into_iter().enumerate() {
            if let Some(place) = out.get_mut((at + lane).wrapping_add_signed(moves as isize)) {
                place.0 = window[WIDEST_WINDOW + lane].0 ^ AS_FLOAT;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn radix_sort_equals_a_comparison_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut sorter = PairSorter::default();
        for slots in [1, 2, 20, 256, 257, 4097, 100_000, 1 << 31] {
            for count in [0, 39, 40, 300, 5000] {
                // Sometimes a few slots are in every pair, as walls are.
                let hubs = if random.bool() { slots } else { slots.min(3) };
                let mut pairs: Vec<_> = (0..count)
                    .map(|_| SlotPair::new(random.u32(..hubs), random.u32(..slots)))
                    .collect();
                let mut expected = pairs.clone();
                expected.sort_unstable();
                sorter.sort(&mut pairs, slots as usize);
                assert_eq!(pairs, expected, "{count} pairs of {slots} slots");
            }
        }
    }
}
