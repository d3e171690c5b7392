//! How a row's boxes lie in memory.
//!
//! A row is five columns and two summaries, one after another. The columns are `min_x`, `min_y`,
//! `max_x`, `max_y` and the ids, in blocks of eight, roughly in order of `min_x`. Each ends with
//! a whole block of padding, which overlaps nothing. For each block, `floor` is the least `min_x`
//! from there on, and `reach` is the greatest `max_x` up to there. Searches prune only by those
//! two, so they are right however rough the order is.

use core::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8, u32x8};

use super::simd::{Boxes, LANES, bits, corners, prefetch};
use crate::math::{Aabb, Vec2};

/// Marks the id of a box that begins in a lower row.
pub(super) const GUEST: u32 = 1 << 31;

/// A box's corners and the bits of its id. Rows hold these until they are put in order.
pub(super) type Entry = [f32; ENTRY_WORDS];
pub(super) const ENTRY_WORDS: usize = 5;

pub(super) const PADDING: Entry =
    [f32::INFINITY, f32::INFINITY, f32::NEG_INFINITY, f32::NEG_INFINITY, f32::from_bits(GUEST)];

/// In a row of up to this many, testing every pair costs less than sorting does.
pub(super) const SHORT_ROW: usize = 32;

/// A guess at a block is checked against this many around it.
const WINDOW: usize = 2 * LANES;

#[inline(always)]
pub(super) fn entry(aabb: &Aabb, id: u32) -> Entry {
    let [min_x, min_y, max_x, max_y] = corners(aabb);
    [min_x, min_y, max_x, max_y, f32::from_bits(id)]
}

/// Where a row is among its layer's words.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Row {
    pub(super) start: usize,
    pub(super) len: usize,
    /// With `blocks_per_unit`, this guesses a coordinate's block.
    pub(super) left: f32,
    pub(super) blocks_per_unit: f32,
}

impl Row {
    #[inline(always)]
    pub(super) fn blocks(&self) -> usize {
        self.len.div_ceil(LANES)
    }

    /// The words in each column.
    #[inline(always)]
    pub(super) fn stride(&self) -> usize {
        (self.blocks() + 1) * LANES
    }

    /// The words in all. It is a whole number of blocks, so that every row is aligned, and of
    /// entries, so that the rows can be filled as one list.
    #[inline(always)]
    pub(super) fn size(&self) -> usize {
        let summaries = 2 * self.blocks() + 2;
        ENTRY_WORDS * self.stride() + summaries.next_multiple_of(ENTRY_WORDS * LANES)
    }

    #[inline(always)]
    pub(super) fn reach<'a>(&self, words: &'a [f32]) -> &'a [f32] {
        &words[self.start + ENTRY_WORDS * self.stride()..][..self.blocks()]
    }

    /// Where a window around the likely block of `x` starts.
    #[inline(always)]
    fn window_start(&self, x: f32) -> usize {
        (((x - self.left) * self.blocks_per_unit) as u32 as usize).saturating_sub(WINDOW / 2)
    }

    #[inline(always)]
    pub(super) fn prefetch_summary(&self, words: &[f32], x: f32) {
        let start =
            self.start + ENTRY_WORDS * self.stride() + self.window_start(x).min(self.blocks());
        prefetch(words, start);
        prefetch(words, start + WINDOW - 1);
        prefetch(words, start + self.blocks() + WINDOW / 2);
    }

    /// Fetches a block and the next.
    #[inline(always)]
    pub(super) fn prefetch_boxes(&self, words: &[f32], block: usize) {
        for column in 0..ENTRY_WORDS {
            let start = self.start + column * self.stride() + block * LANES;
            prefetch(words, start);
            prefetch(words, start + LANES);
        }
    }

    /// How many of a summary's values, which ascend, are less than `x`.
    #[inline(always)]
    pub(super) fn count_below<S: Simd>(&self, simd: S, summary: &[f32], x: f32) -> usize {
        if let Some(last_start) = summary.len().checked_sub(WINDOW) {
            let start = self.window_start(x).min(last_start);
            let (low, high) = summary[start..start + WINDOW].split_at(LANES);
            let below = (bits(f32x8::from_slice(simd, low).simd_lt(x)).count_ones()
                + bits(f32x8::from_slice(simd, high).simd_lt(x)).count_ones())
                as usize;
            if ((below > 0) | (start == 0)) & ((below < WINDOW) | (start == last_start)) {
                return start + below;
            }
        }
        let (mut start, mut len) = (0, summary.len());
        while len > 0 {
            let half = len / 2;
            start = select_unpredictable(summary[start + half] < x, start + len - half, start);
            len = half;
        }
        start
    }

    #[inline(always)]
    pub(super) fn columns<'a>(&'a self, words: &'a [f32]) -> Columns<'a> {
        let blocks = self.blocks();
        let (columns, summaries) = words[self.start..].split_at(ENTRY_WORDS * self.stride());
        let columns = columns.as_chunks().0;
        let column = |index: usize| &columns[index * (blocks + 1)..][..blocks + 1];
        let (reach, floor) = summaries[..2 * blocks + 2].split_at(blocks);
        Columns {
            min_x: column(0),
            min_y: column(1),
            max_x: column(2),
            max_y: column(3),
            ids: column(4),
            reach,
            floor,
            row: self,
        }
    }
}

pub(super) type Block = [f32; LANES];

/// A row, ready to be read.
#[derive(Clone, Copy)]
pub(super) struct Columns<'a> {
    pub(super) min_x: &'a [Block],
    pub(super) min_y: &'a [Block],
    pub(super) max_x: &'a [Block],
    pub(super) max_y: &'a [Block],
    pub(super) ids: &'a [Block],
    pub(super) reach: &'a [f32],
    /// It ends with two infinities.
    pub(super) floor: &'a [f32],
    row: &'a Row,
}

impl Columns<'_> {
    /// The block and lane of each box.
    pub(super) fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.row.len).map(|place| (place / LANES, place % LANES))
    }

    /// Without the block of padding.
    #[inline(always)]
    pub(super) fn blocks(&self) -> usize {
        self.reach.len()
    }

    #[inline(always)]
    pub(super) fn boxes<S: Simd>(&self, simd: S, block: usize) -> Boxes<S> {
        Boxes {
            min_x: f32x8::load_array_ref(simd, &self.min_x[block]),
            min_y: f32x8::load_array_ref(simd, &self.min_y[block]),
            max_x: f32x8::load_array_ref(simd, &self.max_x[block]),
            max_y: f32x8::load_array_ref(simd, &self.max_y[block]),
        }
    }

    #[inline(always)]
    pub(super) fn ids<S: Simd>(&self, simd: S, block: usize) -> u32x8<S> {
        f32x8::load_array_ref(simd, &self.ids[block]).to_bits()
    }

    /// One bit for each lane that is a guest or padding.
    #[inline(always)]
    pub(super) fn guests<S: Simd>(&self, simd: S, block: usize) -> u8 {
        bits(self.ids(simd, block).cast_signed().simd_lt(0))
    }

    /// The lanes whose ids lack the bits of `banned`, which is [`GUEST`] or nothing.
    #[inline(always)]
    pub(super) fn allowed<S: Simd>(&self, simd: S, block: usize, banned: u32) -> mask32x8<S> {
        (self.ids(simd, block) & banned).simd_eq(0)
    }

    #[inline(always)]
    pub(super) fn aabb(&self, block: usize, lane: usize) -> Aabb {
        Aabb {
            min: Vec2::new(self.min_x[block][lane], self.min_y[block][lane]),
            max: Vec2::new(self.max_x[block][lane], self.max_y[block][lane]),
        }
    }

    /// With its guest mark.
    #[inline(always)]
    pub(super) fn id(&self, block: usize, lane: usize) -> u32 {
        self.ids[block][lane].to_bits()
    }

    #[inline(always)]
    pub(super) fn item(&self, block: usize, lane: usize) -> u32 {
        self.id(block, lane) & !GUEST
    }

    /// The first block with a box that reaches `x`, or else the block of padding.
    #[inline(always)]
    pub(super) fn first_reaching<S: Simd>(&self, simd: S, x: f32) -> usize {
        self.row.count_below(simd, self.reach, x)
    }

    /// How many blocks there are before the first from which every box begins at `x` or beyond.
    #[inline(always)]
    pub(super) fn beginning_before<S: Simd>(&self, simd: S, x: f32) -> usize {
        self.row.count_below(simd, &self.floor[..self.blocks()], x)
    }
}
