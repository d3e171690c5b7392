//! Puts a row's entries roughly in order of `min_x`.
//!
//! A counting sort cuts the row's own extent into even cells. A cell that gets many is sorted
//! again over its own extent, so clusters and far outliers cost another pass and no more. Only the
//! entries' places are sorted, as even a long row's fit the first-level cache.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

use super::columns::write_columns;
use super::counting::{count_keys, take_places};
use crate::index::packed::row::{
    Block, ENTRY_WORDS, Entry, PADDING, Row, SHORT_ROW, prefetch_block,
};
use crate::index::simd::{Boxes, LANES, bits, is_wide, lane_numbers, lanes, make_room, scratch};

/// Finer cells would cost more to count than they save the sweep.
const ENTRIES_PER_CELL: usize = 2;
/// Up to this many in one cell cost the sweep less than sorting them again would.
const CROWDED: u32 = 24;

/// Scratch memory, as large as the longest row.
#[derive(Debug, Default)]
pub(super) struct Sorter {
    /// Where entries begin among their words: those to be sorted, and the result.
    unsorted: Vec<u32>,
    sorted: Vec<u32>,
    cells: Cells,
}

#[derive(Debug, Default)]
struct Cells {
    /// The bits of each entry's `min_x`, and later its cell.
    keys: Vec<u32>,
    cursors: Vec<u32>,
    crowded: Vec<Range<usize>>,
}

impl Sorter {
    /// Writes a row into `words`. `entries` has room for a block more than the row's own.
    #[inline(always)]
    pub(super) fn sort_row<S: Simd>(
        &mut self,
        simd: S,
        entries: &mut [Entry],
        row: &mut Row,
        words: &mut [f32],
    ) {
        let (len, padded) = (row.len, row.blocks() * LANES);
        let keys = scratch(&mut self.cells.keys, padded + LANES).as_chunks_mut().0;
        let unsorted = scratch(&mut self.unsorted, padded + LANES);
        let mut places = lane_numbers(simd) * ENTRY_WORDS as u32;
        let blocks = entries[..padded].as_chunks().0.iter();
        for (block, (keys, unsorted)) in blocks.zip(keys.iter_mut().zip(unsorted.as_chunks_mut().0))
        {
            lefts(simd, block).to_bits().store_array(keys);
            places.store_array(unsorted);
            places += (LANES * ENTRY_WORDS) as u32;
        }
        entries[len] = PADDING;
        let entries = entries.as_flattened();

        let mut sorted = unsorted;
        if len > SHORT_ROW {
            let unsorted =
                core::mem::replace(&mut sorted, scratch(&mut self.sorted, padded + LANES));
            make_room(&mut self.cells.crowded, len / CROWDED as usize);
            let mut range = 0..len;
            loop {
                let (from, to) = (&unsorted[range.clone()], &mut sorted[range.clone()]);
                self.cells.sort(simd, from, to, range.start);
                let Some(next) = self.cells.crowded.pop() else { break };
                let crowd = unsorted[next.clone()].iter_mut().zip(&sorted[next.clone()]);
                for (key, (unsorted, &place)) in self.cells.keys.iter_mut().zip(crowd) {
                    (*key, *unsorted) = (entries[place as usize].to_bits(), place);
                }
                range = next;
            }
        }
        sorted[len..len + LANES].fill((len * ENTRY_WORDS) as u32);

        let (sorted, ahead) = (sorted.as_chunks::<LANES>().0, entries.as_ptr_range().end);
        write_columns(
            row,
            words,
            #[inline(always)]
            |block| {
                prefetch_block(ahead, block);
                let mut eight = [&PADDING[..]; LANES];
                for (entry, place) in eight.iter_mut().zip(sorted[block]) {
                    *entry = &entries[place as usize..place as usize + ENTRY_WORDS];
                }
                let corners = |lane: usize| core::array::from_fn(|side| eight[lane][side]);
                let ids = core::array::from_fn(|lane| eight[lane][4]);
                (Boxes::transpose(simd, corners), f32x8::load_array(simd, ids))
            },
        );
    }
}

/// The `min_x` of eight entries.
#[inline(always)]
fn lefts<S: Simd>(simd: S, entries: &[Entry; LANES]) -> f32x8<S> {
    if !is_wide::<S>() {
        return f32x8::load_array(simd, core::array::from_fn(|lane| entries[lane][0]));
    }
    // Five and eight share no factor, so in the registers that hold the entries, each `min_x` is in
    // a different lane.
    let registers: &[Block] = entries.as_flattened().as_chunks().0;
    let mut merged = f32x8::load_array_ref(simd, &registers[0]);
    for (index, register) in registers.iter().enumerate().skip(1) {
        let words = core::array::from_fn(|lane| ((index * LANES + lane) % ENTRY_WORDS) as u32);
        let is_left = u32x8::load_array(simd, words).simd_eq(0);
        merged = is_left.select(f32x8::load_array_ref(simd, register), merged);
    }
    f32x8::load_array(simd, core::array::from_fn(|lane| merged[lane * ENTRY_WORDS % LANES]))
}

impl Cells {
    /// One counting sort, by the first of `keys`. Crowded cells are noted, counting from `offset`.
    #[inline(always)]
    fn sort<S: Simd>(&mut self, simd: S, from: &[u32], to: &mut [u32], offset: usize) {
        let (first, keys) = (self.keys[0], &mut self.keys[..from.len() + LANES]);
        keys[from.len()..].fill(first);
        let blocks: &mut [[u32; LANES]] = keys.as_chunks_mut().0;
        let mut least = f32x8::splat(simd, f32::from_bits(first));
        let mut greatest = least;
        for block in blocks.iter() {
            let x = f32x8::from_bits(u32x8::load_array_ref(simd, block));
            (least, greatest) = (least.min(x), greatest.max(x));
        }
        let (left, right) = (least.reduce_min(), greatest.reduce_max());
        // Beyond this, neighbouring cells' numbers are the same in floating point.
        let cells =
            (from.len() / ENTRIES_PER_CELL).next_multiple_of(LANES).min(1 << f32::MANTISSA_DIGITS);
        let cells_per_unit = cells as f32 / (right - left);
        if !cells_per_unit.is_finite() {
            return to.copy_from_slice(from);
        }
        for block in blocks {
            let x = f32x8::from_bits(u32x8::load_array_ref(simd, block));
            let cell = ((x - left) * cells_per_unit).min((cells - 1) as f32);
            cell.to_int::<i32x8<S>>().cast_unsigned().store_array(block);
        }

        let (keys, cursors) = (&keys[..from.len()], scratch(&mut self.cursors, cells));
        cursors.fill(0);
        count_keys::<{ u32::MAX }>(keys, cursors);
        let mut total = u32x8::splat(simd, 0);
        for cursors in cursors.as_chunks_mut().0 {
            let counts = u32x8::load_array_ref(simd, cursors);
            let sums = counts + counts.shift_elements_right::<1>(0);
            let sums = sums + sums.shift_elements_right::<2>(0);
            let sums = sums + sums.shift_elements_right::<4>(0);
            (total + sums - counts).store_array(cursors);
            total += sums[LANES - 1];
            for lane in lanes(bits(counts.simd_gt(CROWDED))) {
                let start = offset + cursors[lane] as usize;
                self.crowded.push(start..start + counts[lane] as usize);
            }
        }
        let ((key_blocks, last_keys), (blocks, rest)) = (keys.as_chunks(), from.as_chunks());
        for (&keys, places) in key_blocks.iter().zip(blocks) {
            scatter::<LANES>(keys, places, cursors, to);
        }
        for (&key, &place) in last_keys.iter().zip(rest) {
            scatter([key], &[place], cursors, to);
        }
    }
}

#[inline(always)]
fn scatter<const N: usize>(
    keys: [u32; N],
    values: &[u32; N],
    cursors: &mut [u32],
    out: &mut [u32],
) {
    for (end, &value) in take_places::<N, 1>(keys, cursors).into_iter().zip(values) {
        out[end - 1] = value;
    }
}
