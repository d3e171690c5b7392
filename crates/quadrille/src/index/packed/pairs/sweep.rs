//! The sweep: every overlapping pair within a row.
//!
//! Eight neighbours sit in the lanes, and are compared with the eight that are one place on, then
//! two, and so on up to eight. That is a round, and it has no branch. Rows are planned so that one
//! round nearly always suffices. A box that reaches farther gets more rounds, or a scan of its own.

use core::ops::{ControlFlow, Range};

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};

use super::hits::{HitBuffer, ROOM};
use super::scan::scan;
use crate::index::PairSink;
use crate::index::packed::level::Level;
use crate::index::packed::row::{Block, Columns, SHORT_ROW, prefetch_block};
use crate::index::simd::{Boxes, LANES, bits, lane_numbers, lanes, members};

/// Blocks are swept this many at a time, so that a set of them is one word.
const STRETCH: usize = u32::BITS as usize;
const ROUND_TESTS: usize = LANES * LANES;
/// Boxes that reach past this many rounds are likely few, and each is scanned alone.
const MAX_ROUNDS: usize = 4;

const _: () = assert!(STRETCH * LANES <= ROOM);

/// Finds the pairs of some of a level's rows.
#[inline(always)]
pub(super) fn sweep<S: Simd>(
    simd: S,
    level: &Level,
    rows: Range<usize>,
    buffer: &mut HitBuffer<'_, '_, '_>,
) -> ControlFlow<()> {
    // Packing has just left the last rows in the cache.
    for row in rows.rev() {
        let row = level.row(row);
        for start in (0..row.blocks()).step_by(STRETCH) {
            sweep_stretch(simd, &row, start, buffer)?;
        }
    }
    ControlFlow::Continue(())
}

#[inline(always)]
fn sweep_stretch<S: Simd>(
    simd: S,
    row: &Columns<'_>,
    start: usize,
    buffer: &mut HitBuffer<'_, '_, '_>,
) -> ControlFlow<()> {
    let mut pending = u32::MAX >> STRETCH.saturating_sub(row.blocks() - start);
    // By block: the lanes that reach beyond the last round.
    let mut reaching = [0; STRETCH];
    let below = row.below();
    for rounds in 0..MAX_ROUNDS {
        buffer.make_room(simd)?;
        buffer.output.sink.tests += u64::from(pending.count_ones()) * ROUND_TESTS as u64;
        let nearest = lane_numbers(simd) + (row.first_id() + 1) as u32;
        for index in members(core::mem::take(&mut pending)) {
            let (home, others) = (start + index, start + index + rounds);
            prefetch_block(below, home);
            let own = row.boxes(simd, home);
            let found = round(simd, own, row, others, u32x8::splat(simd, 0));
            reaching[index] = bits(floors_after(simd, row, others + 1).simd_le(own.max_x));
            pending |= u32::from(reaching[index] != 0) << index;
            buffer.push(row.ids(simd, home), nearest + (others * LANES) as u32, found);
        }
        if pending == 0 {
            return ControlFlow::Continue(());
        }
    }
    buffer.make_room(simd)?;
    for index in members(pending) {
        let block = start + index;
        for lane in lanes(reaching[index]) {
            let query = (row.aabb(block, lane), row.id(block, lane));
            scan(simd, query, row, (block + MAX_ROUNDS) * LANES + lane + 1, buffer)?;
        }
    }
    ControlFlow::Continue(())
}

/// Finds the pairs of a short row that is a whole index, where each box's place is its item.
#[inline(always)]
pub(crate) fn sweep_few<S: Simd>(
    simd: S,
    row: &Columns<'_>,
    sink: &mut PairSink<'_>,
) -> ControlFlow<()> {
    // A bit for each box that overlaps a later one, and for each box a bit for each distance.
    let (mut queries, mut hits) = (0, [0; SHORT_ROW]);
    for (block, hits) in hits.as_chunks_mut().0[..row.blocks()].iter_mut().enumerate() {
        let (own, mut found) = (row.boxes(simd, block), u32x8::splat(simd, 0));
        for others in (block..row.blocks()).rev() {
            found = round(simd, own, row, others, found);
        }
        found.store_array(hits);
        queries |= u32::from(!bits(found.simd_eq(0))) << (block * LANES);
    }
    sink.tests += (row.blocks() * (row.blocks() + 1) / 2 * ROUND_TESTS) as u64;

    for place in members(queries) {
        let (own, mut found) = (place as u32, hits[place]);
        let later = own + 1..own + 1 + found.count_ones();
        if found & found.wrapping_add(1) == 0 {
            // In a crowd it overlaps all that follow, which needs no search for bits.
            sink.pairs.extend(later.map(move |other| (own, other)));
        } else {
            sink.pairs.extend(later.map(move |_| (own, own + 1 + take_lowest(&mut found))));
        }
    }
    sink.make_room()
}

#[inline(always)]
fn take_lowest(bits: &mut u32) -> u32 {
    core::mem::replace(bits, *bits & bits.wrapping_sub(1)).trailing_zeros()
}

/// Compares each lane of `own` with the eight entries after its place in `block`, and shifts a bit
/// for each into `found`. The nearest is the lowest.
#[inline(always)]
fn round<S: Simd>(
    simd: S,
    own: Boxes<S>,
    row: &Columns<'_>,
    block: usize,
    found: u32x8<S>,
) -> u32x8<S> {
    let (min_x, min_y) = (two_blocks(row.min_x, block), two_blocks(row.min_y, block));
    let (max_x, max_y) = (two_blocks(row.max_x, block), two_blocks(row.max_y, block));
    let mut found = found.cast_signed() << LANES as u32;
    for offset in 1..LANES + 1 {
        let others = Boxes {
            min_x: f32x8::from_slice(simd, &min_x[offset..offset + LANES]),
            min_y: f32x8::from_slice(simd, &min_y[offset..offset + LANES]),
            max_x: f32x8::from_slice(simd, &max_x[offset..offset + LANES]),
            max_y: f32x8::from_slice(simd, &max_y[offset..offset + LANES]),
        };
        found |= own.overlap(others).to_vector() & (1 << (offset - 1));
    }
    found.cast_unsigned()
}

#[inline(always)]
fn two_blocks(column: &[Block], first: usize) -> &[f32] {
    column[first..first + 2].as_flattened()
}

/// For each lane of a block, the least `min_x` of all that come after it.
#[inline(always)]
fn floors_after<S: Simd>(simd: S, row: &Columns<'_>, block: usize) -> f32x8<S> {
    let beyond = f32x8::splat(simd, row.floor[block + 1]);
    let least = f32x8::load_array_ref(simd, &row.min_x[block]).slide::<1>(beyond);
    let least = least.min(least.slide::<1>(beyond));
    let least = least.min(least.slide::<2>(beyond));
    least.min(least.slide::<4>(beyond))
}
