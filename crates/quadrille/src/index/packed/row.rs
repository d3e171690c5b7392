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

use crate::index::simd::{Boxes, LANES, bits, corners};
use crate::math::{Aabb, Vec2};
use crate::prefetch::prefetch;

/// Marks the id of a box that begins in a lower row.
pub(super) const GHOST: u32 = 1 << 31;

/// A box's corners and the bits of its id. Rows hold these until they are put in order.
pub(super) type Entry = [f32; ENTRY_WORDS];
pub(super) const ENTRY_WORDS: usize = 5;
/// What each block adds to a row: its entries, and its two summaries.
const BLOCK_WORDS: usize = ENTRY_WORDS * LANES + 2;

pub(super) const PADDING: Entry =
    [f32::INFINITY, f32::INFINITY, f32::NEG_INFINITY, f32::NEG_INFINITY, f32::from_bits(GHOST)];

/// In a row of up to this many, testing every pair costs less than sorting does.
pub(super) const SHORT_ROW: usize = 32;

/// A guess at a block is checked against this many around it.
const WINDOW: usize = 2 * LANES;

#[inline(always)]
pub(super) fn entry(aabb: &Aabb, id: u32) -> Entry {
    let [min_x, min_y, max_x, max_y] = corners(aabb);
    [min_x, min_y, max_x, max_y, f32::from_bits(id)]
}

/// Fetches a block's share of the memory of the row at `start`.
#[inline(always)]
pub(super) fn prefetch_block(start: *const f32, block: usize) {
    const LINE: usize = 16;
    for line in 0..BLOCK_WORDS.div_ceil(LINE) {
        prefetch::<false, _>(start.wrapping_add(block * BLOCK_WORDS + line * LINE));
    }
}

/// A number below 2²³, rounded; or 0 if it is negative or NaN. A cast would take twice the steps.
#[inline(always)]
fn whole_part(value: f32) -> usize {
    const WHOLE: f32 = (1 << 23) as f32;
    ((if value > 0.0 { value } else { 0.0 } + WHOLE).to_bits() - WHOLE.to_bits()) as usize
}

/// Where a row is among its level's words.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Row {
    pub(super) start: usize,
    pub(super) len: usize,
    /// Being this narrow tells the compiler that no offset overflows, which spares many checks.
    blocks: u32,
    /// With `blocks_per_unit`, this guesses a coordinate's block.
    pub(super) left: f32,
    pub(super) blocks_per_unit: f32,
}

impl Row {
    pub(super) fn new(start: usize, len: usize) -> Self {
        Self { start, len, blocks: len.div_ceil(LANES) as u32, ..Self::default() }
    }

    #[inline(always)]
    pub(super) fn blocks(&self) -> usize {
        self.blocks as usize
    }

    /// The words in each column.
    #[inline(always)]
    pub(super) fn stride(&self) -> usize {
        (self.blocks() + 1) * LANES
    }

    /// The words in all. It is a whole number of blocks, so that every row is aligned.
    #[inline(always)]
    pub(super) fn size(&self) -> usize {
        ENTRY_WORDS * self.stride() + (2 * self.blocks() + 2).next_multiple_of(LANES)
    }

    #[inline(always)]
    fn reach_start(&self) -> usize {
        self.start + ENTRY_WORDS * self.stride()
    }

    #[inline(always)]
    fn floor_start(&self) -> usize {
        self.reach_start() + self.blocks()
    }

    /// Where the ids are among the level's words.
    #[inline(always)]
    pub(super) fn first_id(&self) -> usize {
        self.start + 4 * self.stride()
    }

    /// A bit for each entry of a block and the next that overlaps `query`, and the floor after
    /// them. The first block is not the one of padding.
    #[inline(always)]
    pub(super) fn compare_window<S: Simd>(
        &self,
        words: &[f32],
        query: Boxes<S>,
        block: u32,
    ) -> (u32, f32) {
        let (simd, stride) = (query.min_x.simd, self.stride());
        let floor = words[self.floor_start() + block as usize + 2];
        // Only the last column is then checked against the end.
        let start = self.start as u32 as usize + block as usize * LANES;
        let columns = &words[start..start + 3 * stride + 2 * LANES];
        let mut found = 0;
        for half in [0, LANES] {
            let column =
                |index: usize| &columns[index * stride + half..index * stride + half + LANES];
            let boxes = Boxes {
                min_x: f32x8::from_slice(simd, column(0)),
                min_y: f32x8::from_slice(simd, column(1)),
                max_x: f32x8::from_slice(simd, column(2)),
                max_y: f32x8::from_slice(simd, column(3)),
            };
            found |= u32::from(bits(query.overlap(boxes))) << half;
        }
        (found, floor)
    }

    /// The first block with a box that reaches `x`, or else the block of padding.
    #[inline(always)]
    pub(super) fn first_reaching<S: Simd>(&self, simd: S, words: &[f32], x: f32) -> usize {
        self.count_below(simd, words, self.reach_start(), x)
    }

    /// How many values of the summary at `summary`, which ascend, are less than `x`.
    #[inline(always)]
    fn count_below<S: Simd>(&self, simd: S, words: &[f32], summary: usize, x: f32) -> usize {
        // A short summary is followed by enough words to fill the window, whatever they hold.
        let last_start = self.blocks().saturating_sub(WINDOW);
        let guess = (x - self.left) * self.blocks_per_unit - (WINDOW / 2) as f32;
        let start = whole_part(guess).min(last_start);
        let (low, high) = words[summary + start..][..WINDOW].split_at(LANES);
        let is_below = u32::from(bits(f32x8::from_slice(simd, low).simd_lt(x)))
            | u32::from(bits(f32x8::from_slice(simd, high).simd_lt(x))) << LANES;
        let below = is_below.trailing_ones() as usize;
        if ((below > 0) | (start == 0)) & ((below < WINDOW) | (start == last_start)) {
            return self.blocks().min(start + below);
        }
        let summary = &words[summary..][..self.blocks()];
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
        let columns_end = ENTRY_WORDS * self.stride();
        let own = &words[self.start..][..columns_end + 2 * blocks + 2];
        let columns = own[..columns_end].as_chunks().0;
        let column = |index: usize| &columns[index * (blocks + 1)..(index + 1) * (blocks + 1)];
        let (reach, floor) = own[columns_end..].split_at(blocks);
        Columns {
            min_x: column(0),
            min_y: column(1),
            max_x: column(2),
            max_y: column(3),
            ids: column(4),
            reach,
            floor,
            row: self,
            words,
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
    words: &'a [f32],
}

impl Columns<'_> {
    /// The block and lane of each box.
    pub(super) fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.row.len).map(|place| (place / LANES, place % LANES))
    }

    /// Where the ids are among the level's words.
    #[inline(always)]
    pub(super) fn first_id(&self) -> usize {
        self.row.first_id()
    }

    /// Fetches three blocks of every column, so that their cache misses overlap.
    #[inline(always)]
    pub(super) fn prefetch_blocks(&self, first: usize) {
        for column in [self.min_x, self.min_y, self.max_x, self.max_y, self.ids] {
            prefetch::<true, _>(column.as_ptr().wrapping_add(first));
            prefetch::<true, _>(column.as_ptr().wrapping_add(first).wrapping_add(2));
        }
    }

    /// About where the row below starts in memory, if it is as long.
    #[inline(always)]
    pub(super) fn below(&self) -> *const f32 {
        self.words.as_ptr().wrapping_add(self.row.start).wrapping_sub(self.row.size())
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

    /// The lanes whose ids lack the bits of `banned`, which is [`GHOST`] or nothing.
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

    /// With its ghost mark.
    #[inline(always)]
    pub(super) fn id(&self, block: usize, lane: usize) -> u32 {
        self.ids[block][lane].to_bits()
    }

    #[inline(always)]
    pub(super) fn item(&self, block: usize, lane: usize) -> u32 {
        self.id(block, lane) & !GHOST
    }

    /// The first block with a box that reaches `x`, or else the block of padding.
    #[inline(always)]
    pub(super) fn first_reaching<S: Simd>(&self, simd: S, x: f32) -> usize {
        self.row.first_reaching(simd, self.words, x)
    }

    /// How many blocks there are before the first from which every box begins at `x` or beyond.
    #[inline(always)]
    pub(super) fn beginning_before<S: Simd>(&self, simd: S, x: f32) -> usize {
        self.row.count_below(simd, self.words, self.row.floor_start(), x)
    }
}
