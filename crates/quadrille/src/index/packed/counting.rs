//! The two halves of a counting sort, with keys read eight at a time.

use super::row::Entry;
use super::simd::LANES;

/// Adds one to the count of each key.
#[inline(always)]
pub(super) fn count_keys(keys: &[u32], counts: &mut [u32]) {
    let (blocks, rest) = keys.as_chunks::<LANES>();
    for &block in blocks {
        for key in block {
            counts[key as usize] += 1;
        }
    }
    for &key in rest {
        counts[key as usize] += 1;
    }
}

/// Writes each entry where the cursor of its key says, and moves that on.
#[inline(always)]
pub(super) fn scatter<const N: usize>(
    keys: [u32; N],
    entry: impl Fn(usize) -> Entry,
    cursors: &mut [u32],
    out: &mut [Entry],
) {
    let mut places = [0; N];
    for (place, key) in places.iter_mut().zip(keys) {
        let cursor = &mut cursors[key as usize];
        *place = core::mem::replace(cursor, *cursor + 1);
    }
    for (index, place) in places.into_iter().enumerate() {
        out[place as usize] = entry(index);
    }
}
