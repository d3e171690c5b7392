//! The two halves of a counting sort, with keys read eight at a time.

use crate::index::simd::LANES;

/// Adds one to the count of each key, which is the bits of `MASK` in a word.
#[inline(always)]
pub(super) fn count_keys<const MASK: u32>(words: &[u32], counts: &mut [u32]) {
    let (blocks, rest) = words.as_chunks::<LANES>();
    for block in blocks {
        for key in block.map(|word| word & MASK) {
            counts[key as usize] += 1;
        }
    }
    for &word in rest {
        counts[(word & MASK) as usize] += 1;
    }
}

/// Moves the cursor of each key on by `STEP`, and returns where to.
#[inline(always)]
pub(super) fn take_places<const N: usize, const STEP: usize>(
    keys: [u32; N],
    cursors: &mut [u32],
) -> [usize; N] {
    let mut ends = [0; N];
    for (end, key) in ends.iter_mut().zip(keys) {
        let cursor = &mut cursors[key as usize];
        *end = *cursor as usize + STEP;
        *cursor = *end as u32;
    }
    ends
}
