//! Sorts pairs of slots, by radix when there are many.

use alloc::vec::Vec;

/// Below this, clearing and summing the counts costs more than comparing does.
const FEWEST_FOR_RADIX: usize = 40;
/// More buckets than 2¹² would push their counts and write positions out of the nearest cache.
const WIDEST_DIGIT: u32 = 12;

/// Two slots, the lower in the high half, so that the numbers sort as the pairs do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SlotPair(u64);

impl SlotPair {
    /// Marks a pair to be dropped. No collider pairs with itself.
    pub(super) const NONE: Self = Self(0);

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
        // Each half gets the same number of passes, so the result ends up back in `pairs`.
        let slot_bits = slots.max(2).next_power_of_two().ilog2();
        let passes = slot_bits.div_ceil((pairs.len().ilog2() + 2).min(WIDEST_DIGIT));
        let width = slot_bits.div_ceil(passes);
        if self.spare.len() < pairs.len() {
            self.spare.resize(pairs.len(), SlotPair::default());
        }
        self.starts.resize(1 << WIDEST_DIGIT, 0);
        let (mut from, mut to) = (&mut pairs[..], &mut self.spare[..]);
        to = &mut to[..from.len()];
        for half in [0, 32] {
            for pass in 0..passes {
                let shift = pass * width;
                let buckets = 1 << width.min(slot_bits.saturating_sub(shift));
                distribute(from, to, &mut self.starts[..buckets], half + shift);
                core::mem::swap(&mut from, &mut to);
            }
        }
    }
}

/// One stable counting sort, on the digit at `shift`.
fn distribute(from: &[SlotPair], to: &mut [SlotPair], starts: &mut [u32], shift: u32) {
    let Some(mask) = starts.len().checked_sub(1) else { return };
    let digit = |pair: &SlotPair| (pair.0 >> shift) as usize & mask;
    starts.fill(0);
    for pair in from {
        starts[digit(pair)] += 1;
    }
    let mut total = 0;
    for start in starts.iter_mut() {
        total += core::mem::replace(start, total);
    }
    for pair in from {
        let start = &mut starts[digit(pair)];
        to[*start as usize] = *pair;
        *start += 1;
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
                let mut pairs: Vec<_> = (0..count)
                    .map(|_| SlotPair::new(random.u32(..slots), random.u32(..slots)))
                    .collect();
                let mut expected = pairs.clone();
                expected.sort_unstable();
                sorter.sort(&mut pairs, slots as usize);
                assert_eq!(pairs, expected, "{count} pairs of {slots} slots");
            }
        }
    }
}
