//! The second pass over the boxes: copies each into every row that it is in.
//!
//! A row's entries are its ghosts, then the boxes that stay in it, then those that go on. Only the
//! last two kinds are scattered. Ghosts are then one copy from the row below.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::counting::take_places;
use super::histogram::{Counts, LAST_ROW_SHIFT, SLOT_MASK};
use crate::index::packed::row::{ENTRY_WORDS, Entry, GHOST, Row, entry};
use crate::index::simd::{LANES, RUN, bits, list, refill};
use crate::math::Aabb;
use crate::prefetch::prefetch;

/// A cache line and a half.
const PREFETCH_WORDS: usize = 24;

/// Some neighbouring rows, which one thread fills.
pub(super) struct Scatter<'a> {
    first_row: u32,
    /// Where the next entry goes: among the first row's ghosts, and then for each slot.
    cursors: &'a mut [u32],
    words: &'a mut [f32],
}

impl<'a> Scatter<'a> {
    /// `words` starts with the memory of the first of `rows`.
    pub(super) fn new(
        first_row: usize,
        rows: &[Row],
        counts: &[Counts],
        cursors: &'a mut Vec<u32>,
        words: &'a mut [f32],
    ) -> Self {
        refill(cursors, 1 + 2 * rows.len(), 0);
        let slots = cursors[1..].as_chunks_mut().0.iter_mut();
        for (slots, (row, &[staying, going_on])) in slots.zip(rows.iter().zip(counts)) {
            let end = (row.start - rows[0].start + row.len * ENTRY_WORDS) as u32;
            *slots = [staying + going_on, going_on].map(|last| end - last * ENTRY_WORDS as u32);
        }
        Self { first_row: first_row as u32, cursors, words }
    }

    /// For the one thread that has every row.
    pub(super) fn run_all(self, boxes: &[Aabb], row_keys: &[[u32; LANES]]) {
        let (cursors, (blocks, rest)) = (&mut self.cursors[1..], boxes.as_chunks::<LANES>());
        let whole = (blocks.len() * LANES) as u32;
        for (id, (aabb, row_key)) in (whole..).zip(rest.iter().zip(row_keys[row_keys.len() - 1])) {
            put([row_key & SLOT_MASK], |_| entry(aabb, id), cursors, self.words);
        }
        // The histogram has just left the last boxes in the cache.
        for (at, (block, row_keys)) in blocks.iter().zip(row_keys).enumerate().rev() {
            prefetch::<false, _>(row_keys.as_ptr().wrapping_add(RUN.wrapping_neg()));
            for half in [0, LANES / 2] {
                prefetch::<false, _>(block.as_ptr().wrapping_add(half.wrapping_sub(RUN)));
            }
            // Eight places would not fit the registers.
            let slots = row_keys.map(|row_key| row_key & SLOT_MASK);
            for (half, &slots) in [0, LANES / 2].iter().zip(slots.as_chunks::<{ LANES / 2 }>().0) {
                put(
                    slots,
                    #[inline(always)]
                    |lane| entry(&block[half + lane], (at * LANES + half + lane) as u32),
                    cursors,
                    self.words,
                );
            }
        }
    }

    /// Which boxes are this thread's can't be predicted, so they are listed first, without branches.
    #[inline(always)]
    pub(super) fn run_own<S: Simd>(mut self, simd: S, boxes: &[Aabb], row_keys: &[[u32; LANES]]) {
        let end_slot = 2 * self.first_row + self.cursors.len() as u32 - 1;
        let mut places = [0; RUN + LANES];
        for (run, (boxes, row_keys)) in
            boxes.chunks(RUN).zip(row_keys.chunks(RUN / LANES)).enumerate()
        {
            let mut is_own = [0; RUN / LANES];
            for (block, (row_keys, is_own)) in row_keys.iter().zip(&mut is_own).enumerate() {
                for half in [0, LANES / 2] {
                    prefetch::<false, _>(boxes.as_ptr().wrapping_add(RUN + block * LANES + half));
                }
                let row_keys = u32x8::load_array_ref(simd, row_keys);
                let reaches = (row_keys >> LAST_ROW_SHIFT).simd_ge(self.first_row);
                *is_own = bits(reaches & (row_keys & SLOT_MASK).simd_lt(end_slot));
            }
            let (groups, rest) = list(&is_own, boxes.len(), &mut places).as_chunks::<4>();
            let (row_keys, first_id) =
                (&row_keys.as_flattened()[..boxes.len()], (run * RUN) as u32);
            groups.iter().for_each(|&group| self.put_listed(group, boxes, row_keys, first_id));
            rest.iter().for_each(|&place| self.put_listed([place], boxes, row_keys, first_id));
        }
        let ghosts = &mut self.words[..self.cursors[0] as usize];
        ghosts.as_chunks_mut().0.iter_mut().for_each(|entry| *entry = as_ghost(*entry));
    }

    #[inline(always)]
    fn put_listed<const N: usize>(
        &mut self,
        places: [u8; N],
        boxes: &[Aabb],
        row_keys: &[u32],
        first_id: u32,
    ) {
        let mut keys = [0; N];
        for (key, place) in keys.iter_mut().zip(places) {
            *key =
                ((row_keys[usize::from(place)] & SLOT_MASK) + 1).saturating_sub(2 * self.first_row);
        }
        put(
            keys,
            #[inline(always)]
            |at| entry(&boxes[usize::from(places[at])], first_id + u32::from(places[at])),
            self.cursors,
            self.words,
        );
    }
}

/// Writes each entry where the cursor of its key says. It also fetches what comes next, as the
/// processor can't follow so many cursors.
#[inline(always)]
fn put<const N: usize>(
    keys: [u32; N],
    entry: impl Fn(usize) -> Entry,
    cursors: &mut [u32],
    words: &mut [f32],
) {
    for (at, end) in take_places::<N, ENTRY_WORDS>(keys, cursors).into_iter().enumerate() {
        words[..end][end - ENTRY_WORDS..].copy_from_slice(&entry(at));
        prefetch::<true, _>(words.as_ptr().wrapping_add(end + PREFETCH_WORDS));
    }
}

/// Fills the ghosts of a row from the entries of the row below, which ends at the height `border`.
#[inline(always)]
pub(super) fn copy_ghosts(
    below: &[Entry],
    [staying, going_on]: Counts,
    border: f32,
    ghosts: &mut [Entry],
) {
    let (from_farther, counts) = below.split_at(below.len() - (staying + going_on) as usize);
    let (near, far) = ghosts.split_at_mut(going_on as usize);
    for (ghost, &entry) in near.iter_mut().zip(&counts[staying as usize..]) {
        *ghost = as_ghost(entry);
    }
    let mut count = 0;
    for &entry in from_farther {
        let Some(ghost) = far.get_mut(count) else { break };
        *ghost = entry;
        count += usize::from(entry[3] >= border);
    }
}

#[inline(always)]
fn as_ghost(mut entry: Entry) -> Entry {
    entry[4] = f32::from_bits(entry[4].to_bits() | GHOST);
    entry
}
