//! Puts a row's entries roughly in order of `min_x`, and turns them into columns.
//!
//! A counting sort cuts the row's own extent into even cells. A cell that gets a crowd is sorted
//! again over its own extent, so clusters and far outliers cost another pass and no more.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

use super::buffer::{make_room, scratch};
use super::counting::{count_keys, scatter};
use super::row::{Block, ENTRY_WORDS, Entry, PADDING, Row, SHORT_ROW, entry};
use super::simd::{Boxes, Engine, LANES, bits, lanes, with_simd};
use crate::math::{Aabb, scalar};

/// Finer cells would cost more to count than they save the sweep.
const ENTRIES_PER_CELL: usize = 2;
/// Chance alone hardly ever puts more than this in one cell.
const CROWDED: u32 = 12;

/// Working memory, as large as the longest row.
#[derive(Debug, Default)]
pub(super) struct Sorter {
    sorted: Vec<Entry>,
    cells: Cells,
}

#[derive(Debug, Default)]
struct Cells {
    of_entry: Vec<u32>,
    ends: Vec<u32>,
    crowded: Vec<Range<usize>>,
}

impl Sorter {
    /// `words` starts with the memory of the first of `rows`, and each row's with its entries.
    pub(super) fn order_rows(&mut self, engine: Engine, rows: &mut [Row], words: &mut [f32]) {
        let origin = rows.first().map_or(0, |row| row.start);
        with_simd!(engine, simd => for row in rows {
            self.order(simd, row, &mut words[row.start - origin..]);
        });
    }

    #[inline(always)]
    fn order<S: Simd>(&mut self, simd: S, row: &mut Row, words: &mut [f32]) {
        let entries = &mut words.as_chunks_mut().0[..row.len];
        let sorted = scratch(&mut self.sorted, row.blocks() * LANES + LANES);
        if row.len <= SHORT_ROW {
            sorted[..row.len].copy_from_slice(entries);
        } else {
            make_room(&mut self.cells.crowded, row.len / CROWDED as usize);
            let mut range = 0..row.len;
            loop {
                self.cells.sort(
                    simd,
                    &entries[range.clone()],
                    &mut sorted[range.clone()],
                    range.start,
                );
                let Some(next) = self.cells.crowded.pop() else { break };
                entries[next.clone()].copy_from_slice(&sorted[next.clone()]);
                range = next;
            }
        }
        sorted[row.len..row.len + LANES].fill(PADDING);
        write_columns(simd, &sorted.as_chunks().0[..row.blocks()], row, words);
    }
}

/// Writes a short row straight from its boxes, in their own order.
pub(super) fn write_short_row(engine: Engine, boxes: &[Aabb], row: &mut Row, words: &mut [f32]) {
    let mut entries = [PADDING; SHORT_ROW];
    for (id, (slot, aabb)) in (0..).zip(entries.iter_mut().zip(boxes)) {
        *slot = entry(aabb, id);
    }
    let blocks = &entries.as_chunks().0[..row.blocks()];
    with_simd!(engine, simd => write_columns(simd, blocks, row, words));
}

impl Cells {
    /// One counting sort. Crowded cells are noted, as places from `offset`.
    #[inline(always)]
    fn sort<S: Simd>(&mut self, simd: S, from: &[Entry], to: &mut [Entry], offset: usize) {
        let keys = scratch(&mut self.of_entry, from.len() + LANES);
        for (key, entry) in keys.iter_mut().zip(from) {
            *key = entry[0].to_bits();
        }
        keys[from.len()..].fill(from[0][0].to_bits());
        let blocks: &mut [[u32; LANES]] = keys.as_chunks_mut().0;
        let mut least = f32x8::splat(simd, from[0][0]);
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

        let (keys, ends) = (&keys[..from.len()], scratch(&mut self.ends, cells));
        ends.fill(0);
        count_keys(keys, ends);
        let mut total = u32x8::splat(simd, 0);
        for ends in ends.as_chunks_mut().0 {
            let counts = u32x8::load_array_ref(simd, ends);
            let sums = counts + counts.shift_elements_right::<1>(0);
            let sums = sums + sums.shift_elements_right::<2>(0);
            let sums = sums + sums.shift_elements_right::<4>(0);
            (total + sums - counts).store_array(ends);
            total += sums[LANES - 1];
            for lane in lanes(bits(counts.simd_gt(CROWDED))) {
                let start = offset + ends[lane] as usize;
                self.crowded.push(start..start + counts[lane] as usize);
            }
        }
        let ((key_blocks, last_keys), (blocks, rest)) =
            (keys.as_chunks(), from.as_chunks::<LANES>());
        for (&keys, block) in key_blocks.iter().zip(blocks) {
            scatter::<LANES, false>(
                keys,
                #[inline(always)]
                |lane| block[lane],
                ends,
                to,
            );
        }
        for (&key, &entry) in last_keys.iter().zip(rest) {
            scatter::<_, false>([key], |_| entry, ends, to);
        }
    }
}

/// Splits off a column, and writes its block of padding.
#[inline(always)]
fn take_column<'a>(rest: &mut &'a mut [Block], blocks: usize, padding: f32) -> &'a mut [Block] {
    let (column, others) = core::mem::take(rest).split_at_mut(blocks + 1);
    column[blocks] = [padding; LANES];
    *rest = others;
    &mut column[..blocks]
}

#[inline(always)]
fn write_columns<S: Simd>(simd: S, sorted: &[[Entry; LANES]], row: &mut Row, words: &mut [f32]) {
    let blocks = sorted.len();
    let (columns, summaries) = words.split_at_mut(ENTRY_WORDS * row.stride());
    let mut rest: &mut [Block] = columns.as_chunks_mut().0;
    let min_x = take_column(&mut rest, blocks, PADDING[0]);
    let min_y = take_column(&mut rest, blocks, PADDING[1]);
    let max_x = take_column(&mut rest, blocks, PADDING[2]);
    let max_y = take_column(&mut rest, blocks, PADDING[3]);
    let ids = take_column(&mut rest, blocks, PADDING[4]);
    let (reach, floor) = summaries[..2 * blocks + 2].split_at_mut(blocks);

    let mut farthest = f32::NEG_INFINITY;
    for (block, entries) in sorted.iter().enumerate() {
        let boxes = Boxes::transpose(
            simd,
            #[inline(always)]
            |lane| {
                let [min_x, min_y, max_x, max_y, _] = entries[lane];
                [min_x, min_y, max_x, max_y]
            },
        );
        boxes.min_x.store_array(&mut min_x[block]);
        boxes.min_y.store_array(&mut min_y[block]);
        boxes.max_x.store_array(&mut max_x[block]);
        boxes.max_y.store_array(&mut max_y[block]);
        for (id, entry) in ids[block].iter_mut().zip(entries) {
            *id = entry[4];
        }
        farthest = scalar::max(farthest, boxes.max_x.reduce_max());
        (reach[block], floor[block]) = (farthest, boxes.min_x.reduce_min());
    }
    floor[blocks..].fill(f32::INFINITY);
    let mut least = f32::INFINITY;
    for floor in floor[..blocks].iter_mut().rev() {
        least = scalar::min(least, *floor);
        *floor = least;
    }
    (row.left, row.blocks_per_unit) = (least, blocks as f32 / (farthest - least));
}
