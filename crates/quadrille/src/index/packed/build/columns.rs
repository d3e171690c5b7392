//! Writes a row's columns and summaries.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use crate::index::packed::row::{Block, ENTRY_WORDS, GHOST, PADDING, Row};
use crate::index::simd::{Boxes, LANES, corners, lane_numbers};
use crate::math::{Aabb, scalar};

/// `words` starts with the row's memory. `block_at` gives eight boxes and their ids.
#[inline(always)]
pub(super) fn write_columns<S: Simd>(
    row: &mut Row,
    words: &mut [f32],
    block_at: impl Fn(usize) -> (Boxes<S>, f32x8<S>),
) {
    let blocks = row.blocks();
    let (columns, summaries) = words.split_at_mut(ENTRY_WORDS * row.stride());
    let mut rest: &mut [Block] = columns.as_chunks_mut().0;
    let min_x = take_column(&mut rest, blocks, PADDING[0]);
    let min_y = take_column(&mut rest, blocks, PADDING[1]);
    let max_x = take_column(&mut rest, blocks, PADDING[2]);
    let max_y = take_column(&mut rest, blocks, PADDING[3]);
    let ids = take_column(&mut rest, blocks, PADDING[4]);
    let (reach, floor) = summaries[..2 * blocks + 2].split_at_mut(blocks);

    let mut farthest = f32::NEG_INFINITY;
    for block in 0..blocks {
        let (boxes, block_ids) = block_at(block);
        boxes.min_x.store_array(&mut min_x[block]);
        boxes.min_y.store_array(&mut min_y[block]);
        boxes.max_x.store_array(&mut max_x[block]);
        boxes.max_y.store_array(&mut max_y[block]);
        block_ids.store_array(&mut ids[block]);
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

/// Writes a short row straight from its boxes, in their own order.
#[inline(always)]
pub(super) fn write_short_row<S: Simd>(simd: S, boxes: &[Aabb], row: &mut Row, words: &mut [f32]) {
    write_columns(
        row,
        words,
        #[inline(always)]
        |block| {
            let corners = |lane| corners(boxes.get(block * LANES + lane).unwrap_or(&Aabb::EMPTY));
            let ids = lane_numbers(simd) + (block * LANES) as u32;
            let is_padding = ids.simd_ge(boxes.len() as u32).to_vector().cast_unsigned();
            (Boxes::transpose(simd, corners), f32x8::from_bits(ids | is_padding & GHOST))
        },
    );
}

/// Splits off a column, and writes its block of padding.
#[inline(always)]
fn take_column<'a>(rest: &mut &'a mut [Block], blocks: usize, padding: f32) -> &'a mut [Block] {
    let (column, others) = core::mem::take(rest).split_at_mut(blocks + 1);
    column[blocks] = [padding; LANES];
    *rest = others;
    &mut column[..blocks]
}
