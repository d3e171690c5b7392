//! Sorts pairs of slots, by radix when there are many.
//!
//! Most colliders are the lower slot of a pair or two. Sorting by that slot alone then leaves
//! little for an insertion sort to do, and saves half the passes.

use alloc::vec::Vec;

/// Below this, clearing and summing the counts costs more than comparing does.
const FEWEST_FOR_RADIX: usize = 40;
/// More buckets than 2¹⁷ would push their counts out of the second-level cache.
const WIDEST_DIGIT: u32 = 17;

/// Moving pairs this many places each, on average, costs about as much as sorting by both slots.
const MOST_INSERTION_STEPS: usize = 2;
/// Some machines hold each load until the addresses of earlier stores are known, so this many
/// addresses are read before any is written to.
const GROUP: usize = 8;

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
}

impl PairSorter {
    /// Sorts pairs whose slots are all below `slots`.
    pub(super) fn sort(&mut self, pairs: &mut [SlotPair], slots: usize) {
        if pairs.len() < FEWEST_FOR_RADIX || u32::try_from(pairs.len()).is_err() {
            return pairs.sort_unstable();
        }
        let slot_bits = slots.max(2).next_power_of_two().ilog2();
        if pairs.len() <= 4 * slots {
            self.sort_by_halves(pairs, slot_bits, &[32]);
            if finish_by_insertion(pairs) {
                return;
            }
        }
        self.sort_by_halves(pairs, slot_bits, &[0, 32]);
    }

    /// Sorts by the slot at each of these shifts in turn, keeping the order of equals.
    fn sort_by_halves(&mut self, pairs: &mut [SlotPair], slot_bits: u32, halves: &[u32]) {
        let passes = slot_bits.div_ceil((pairs.len().ilog2() + 2).min(WIDEST_DIGIT));
        let width = slot_bits.div_ceil(passes);
        if self.spare.len() < pairs.len() {
            self.spare.resize(pairs.len() + pairs.len() / 8, SlotPair::default());
        }
        // Enough for twice the pairs, so that a few more need no more memory.
        let most_buckets = 1 << slot_bits.min(pairs.len().ilog2() + 3).min(WIDEST_DIGIT);
        self.starts.resize(self.starts.len().max(most_buckets), 0);
        let (mut to, mut from) = (&mut self.spare[..pairs.len()], pairs);
        for half in halves {
            for pass in 0..passes {
                let shift = pass * width;
                let buckets = 1 << width.min(slot_bits.saturating_sub(shift));
                distribute(from, to, &mut self.starts[..buckets], half + shift);
                core::mem::swap(&mut from, &mut to);
            }
        }
        if !(passes as usize * halves.len()).is_multiple_of(2) {
            to.copy_from_slice(from);
        }
    }
}

/// One stable counting sort, on the digit at `shift`.
fn distribute(from: &[SlotPair], to: &mut [SlotPair], starts: &mut [u32], shift: u32) {
    let Some(mask) = starts.len().checked_sub(1) else { return };
    let digit = |pair: SlotPair| (pair.0 >> shift) as usize & mask;
    let (groups, rest) = from.as_chunks::<GROUP>();
    starts.fill(0);
    for &group in groups {
        group.into_iter().for_each(|pair| starts[digit(pair)] += 1);
    }
    rest.iter().for_each(|&pair| starts[digit(pair)] += 1);
    let mut total = 0;
    for start in starts.iter_mut() {
        total += core::mem::replace(start, total);
    }
    let mut next_place = |pair: SlotPair| {
        let start = &mut starts[digit(pair)];
        core::mem::replace(start, *start + 1) as usize
    };
    for &group in groups {
        let mut places = [0; GROUP];
        places.iter_mut().zip(group).for_each(|(place, pair)| *place = next_place(pair));
        places.into_iter().zip(group).for_each(|(place, pair)| to[place] = pair);
    }
    rest.iter().for_each(|&pair| to[next_place(pair)] = pair);
}

/// Sorts pairs that are nearly in order, or gives up and says so.
fn finish_by_insertion(pairs: &mut [SlotPair]) -> bool {
    let Some(&(mut highest)) = pairs.first() else { return true };
    let (mut second, mut steps_left) = (SlotPair::NONE, MOST_INSERTION_STEPS * pairs.len());
    for at in 1..pairs.len() {
        // The first step is taken without a branch, as it is as likely as not.
        let lower = pairs[at].min(highest);
        highest = pairs[at].max(highest);
        (pairs[at - 1], pairs[at]) = (lower, highest);
        if lower >= second {
            second = lower;
            continue;
        }
        let mut place = at - 1;
        while place > 0 && lower < pairs[place - 1] {
            pairs.swap(place - 1, place);
            place -= 1;
        }
        let Some(left) = steps_left.checked_sub(at - place) else { return false };
        steps_left = left;
    }
    true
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
