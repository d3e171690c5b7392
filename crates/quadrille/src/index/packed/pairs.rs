//! The sweep: every overlapping pair within a row.
//!
//! Eight neighbours sit in the lanes, and are compared with the eight that are one place on, then
//! two, and so on up to eight. That is a round, and it has no branch. Rows are planned so that one
//! round nearly always suffices. A box that reaches farther gets more rounds, or a scan of its own.
//!
//! Two boxes may share several rows. They are a pair only in the lowest of those, which is the one
//! where they are not both guests.

use core::ops::{ControlFlow, Range};

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u16x8};

use super::batch::{Batch, Seeker};
use super::layer::Layer;
use super::row::{Block, Columns, GUEST};
use super::simd::{Boxes, LANES, bits, lanes};

/// A hit is noted in 16 bits: the first box's place, and below that how far on the second is.
const OFFSET_BITS: usize = 5;
const MAX_ROUNDS: usize = (1 << OFFSET_BITS) / LANES;
/// The blocks whose places fit in a note.
const STRETCH: usize = (1 << (16 - OFFSET_BITS)) / LANES;
const ROUND_TESTS: usize = LANES * LANES;
/// With fewer lanes than this still reaching on, scanning for each is cheaper than a round.
const LANES_FOR_A_ROUND: u32 = 3;
/// With this many hits in a round, scanning is cheaper too, as it writes eight pairs at once.
const CROWDED_ROUND: usize = 28;

/// For each set of lanes, their places, as notes.
static PLACES: [[u16; LANES]; 256] = {
    let mut table = [[0; LANES]; 256];
    let mut set = 0;
    while set < table.len() {
        let (mut rest, mut count) = (set, 0);
        while rest != 0 {
            table[set][count] = (rest.trailing_zeros() as u16) << OFFSET_BITS;
            (rest, count) = (rest & (rest - 1), count + 1);
        }
        set += 1;
    }
    table
};

type Notes = [u16; Batch::CAPACITY + LANES];

/// Finds the pairs of some of a layer's rows.
#[inline(always)]
pub(super) fn sweep<S: Simd>(
    simd: S,
    layer: &Layer,
    rows: Range<usize>,
    batch: &mut Batch<'_, '_>,
) -> ControlFlow<()> {
    let mut notes = [0; _];
    for row in rows {
        let row = layer.row(row);
        for start in (0..row.blocks()).step_by(STRETCH) {
            sweep_stretch(simd, &row, start, &mut notes, batch)?;
        }
    }
    ControlFlow::Continue(())
}

#[inline(always)]
fn sweep_stretch<S: Simd>(
    simd: S,
    row: &Columns<'_>,
    start: usize,
    notes: &mut Notes,
    batch: &mut Batch<'_, '_>,
) -> ControlFlow<()> {
    let (mut count, mut rounds_made) = (0, 0);
    for block in start..row.blocks().min(start + STRETCH) {
        let own = row.boxes(simd, block);
        let mut rounds = 0;
        let reaching = loop {
            if count > Batch::CAPACITY - ROUND_TESTS {
                read_notes(simd, &notes[..count], row, start, batch)?;
                count = 0;
            }
            let first_note = (((block - start) * LANES) << OFFSET_BITS) + rounds * LANES;
            let before = count;
            count = round(simd, own, row, block + rounds, first_note as u16, notes, count);
            rounds += 1;
            let reaching = bits(floors_after(simd, row, block + rounds).simd_le(own.max_x));
            let is_crowded = count - before >= CROWDED_ROUND;
            if reaching.count_ones() < LANES_FOR_A_ROUND || rounds == MAX_ROUNDS || is_crowded {
                break reaching;
            }
        };
        rounds_made += rounds;
        for lane in lanes(reaching) {
            let id = row.id(block, lane);
            let seeker = Seeker { aabb: row.aabb(block, lane), id, banned: id & GUEST };
            batch.scan(simd, seeker, row, (block + rounds) * LANES + lane + 1)?;
        }
    }
    batch.sink.tests += (rounds_made * ROUND_TESTS) as u64;
    read_notes(simd, &notes[..count], row, start, batch)
}

/// Compares each lane with the eight entries after its own place in `block`. Returns the new
/// number of notes.
#[inline(always)]
fn round<S: Simd>(
    simd: S,
    own: Boxes<S>,
    row: &Columns<'_>,
    block: usize,
    first_note: u16,
    notes: &mut Notes,
    mut count: usize,
) -> usize {
    let (min_x, min_y) = (two_blocks(row.min_x, block), two_blocks(row.min_y, block));
    let (max_x, max_y) = (two_blocks(row.max_x, block), two_blocks(row.max_y, block));
    let mut note = u16x8::splat(simd, first_note);
    for offset in 1..LANES + 1 {
        let others = Boxes {
            min_x: f32x8::from_slice(simd, &min_x[offset..offset + LANES]),
            min_y: f32x8::from_slice(simd, &min_y[offset..offset + LANES]),
            max_x: f32x8::from_slice(simd, &max_x[offset..offset + LANES]),
            max_y: f32x8::from_slice(simd, &max_y[offset..offset + LANES]),
        };
        let hits = bits(own.overlap(others));
        let slots = &mut notes[count % Batch::CAPACITY..][..LANES];
        (u16x8::load_array_ref(simd, &PLACES[usize::from(hits)]) + note).store_slice(slots);
        count += hits.count_ones() as usize;
        note += 1;
    }
    count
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

#[inline(always)]
fn read_notes<S: Simd>(
    simd: S,
    notes: &[u16],
    row: &Columns<'_>,
    start: usize,
    batch: &mut Batch<'_, '_>,
) -> ControlFlow<()> {
    if batch.len + notes.len() > Batch::CAPACITY {
        batch.flush(simd)?;
    }
    let (ids, mut len) = (row.ids[start..].as_flattened(), batch.len);
    for &note in notes {
        let place = usize::from(note) >> OFFSET_BITS;
        let other = ids[place + 1 + usize::from(note) % (1 << OFFSET_BITS)].to_bits();
        let own = ids[place].to_bits();
        batch.seekers[len % Batch::CAPACITY] = own;
        batch.found[len % Batch::CAPACITY] = other;
        len += usize::from(own & other & GUEST == 0);
    }
    batch.len = len;
    ControlFlow::Continue(())
}
