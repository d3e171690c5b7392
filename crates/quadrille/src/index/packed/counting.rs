//! The two halves of a counting sort, with keys read eight at a time.

use super::row::{ENTRY_WORDS, Entry};
use super::simd::{LANES, prefetch};

/// A cache line and a half.
const PREFETCH_WORDS: usize = 24;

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

/// Writes each entry where the cursor of its key says, and moves that on. With
/// `FAR`, it also fetches what comes next, as the processor can't follow so many cursors.
#[inline(always)]
pub(super) fn scatter<const N: usize, const FAR: bool>(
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
        if FAR {
            prefetch(out.as_flattened(), place as usize * ENTRY_WORDS + PREFETCH_WORDS);
        }
    }
}
