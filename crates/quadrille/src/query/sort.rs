//! Sorts the ids that a query found.
//!
//! A short list is sorted by rank: an id's place is the number of lower slots. That takes every
//! comparison, but in SIMD lanes and with no branch to mispredict.

use core::num::NonZeroU32;

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u32x8};

use crate::colliders::Id;
use crate::index::simd::{LANES, with_simd};

/// Above this, comparing all with all costs more than the branches of a quicksort.
pub(super) const MOST_RANKED: usize = 192;
/// This many are ranked at once.
pub(super) const STEP: usize = 2 * LANES;

/// No two may have the same slot.
#[inline]
pub(super) fn sort_ids(ids: &mut [Id]) {
    match ids {
        [] | [_] => {}
        [a, b] => (*a, *b) = if a.slot < b.slot { (*a, *b) } else { (*b, *a) },
        _ => sort_several(ids),
    }
}

fn sort_several(ids: &mut [Id]) {
    match ids.len() {
        0..=32 => with_simd!(simd => sort_short::<_, 32>(simd, ids)),
        33..=MOST_RANKED => with_simd!(simd => sort_short::<_, MOST_RANKED>(simd, ids)),
        _ => ids.sort_unstable_by_key(|id| id.slot),
    }
}

#[inline(always)]
fn sort_short<S: Simd, const MOST: usize>(simd: S, ids: &mut [Id]) {
    let (mut slots, mut generations) = ([0; MOST], [NonZeroU32::MAX; MOST]);
    for (id, (slot, generation)) in ids.iter().zip(slots.iter_mut().zip(&mut generations)) {
        (*slot, *generation) = (id.slot, id.generation);
    }
    rank(simd, &slots, ids.len(), |at, rank| {
        ids[rank] = Id { slot: slots[at], generation: generations[at] }
    });
}

/// Gives `put` the place of each of the first `len` slots, and its place in order. They all differ,
/// and the list is long enough for whole [`STEP`]s.
#[inline(always)]
pub(super) fn rank<S: Simd>(simd: S, slots: &[u32], len: usize, mut put: impl FnMut(usize, usize)) {
    for first in (0..len).step_by(STEP) {
        let (low, high) = slots[first..first + STEP].split_at(LANES);
        let (low, high) = (
            u32x8::from_slice(simd, low).cast_signed(),
            u32x8::from_slice(simd, high).cast_signed(),
        );
        let mut below = [i32x8::splat(simd, 0); 2];
        for &other in &slots[..len] {
            below[0] -= low.simd_gt(other as i32).to_vector();
            below[1] -= high.simd_gt(other as i32).to_vector();
        }
        let ranks = [below[0].to_array(), below[1].to_array()];
        for (at, &rank) in (first..len.min(first + STEP)).zip(ranks.as_flattened()) {
            put(at, rank as u32 as usize);
        }
    }
}
