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
use super::simd::{Boxes, LANES, LANES_OF, bits, lanes};
use crate::index::PairSink;

/// Blocks are swept this many at a time, so that a set of them is one word.
const STRETCH: usize = u32::BITS as usize;
const ROUND_TESTS: usize = LANES * LANES;
/// Boxes that reach past this many rounds are likely few, and each is scanned alone.
const MAX_ROUNDS: usize = 4;
/// With this many hits in a round, scanning is cheaper too, as it writes eight pairs at once.
const CROWDED_ROUND: usize = 40;
/// Hits are noted this many at a time.
const NOTES: usize = 256;

/// What the blocks of a stretch found in one round.
struct Findings {
    /// By block: a byte for each distance, and in it a bit for each lane.
    hits: [[u8; LANES]; STRETCH],
    /// By block: the lanes that reach beyond the round.
    reaching: [u8; STRETCH],
    /// A hit's first box, as its place in the stretch, times eight, plus the distance less one.
    notes: [u16; NOTES + LANES],
}

/// Finds the pairs of some of a layer's rows.
#[inline(always)]
pub(super) fn sweep<S: Simd>(
    simd: S,
    layer: &Layer,
    rows: Range<usize>,
    batch: &mut Batch<'_, '_>,
) -> ControlFlow<()> {
    let mut findings = Findings { hits: [[0; _]; _], reaching: [0; _], notes: [0; _] };
    for row in rows {
        let row = layer.row(row);
        for start in (0..row.blocks()).step_by(STRETCH) {
            sweep_stretch(simd, &row, start, &mut findings, batch)?;
        }
    }
    ControlFlow::Continue(())
}

#[inline(always)]
fn sweep_stretch<S: Simd>(
    simd: S,
    row: &Columns<'_>,
    start: usize,
    findings: &mut Findings,
    batch: &mut Batch<'_, '_>,
) -> ControlFlow<()> {
    let mut pending = u32::MAX >> STRETCH.saturating_sub(row.blocks() - start);
    let mut rounds = 0;
    while pending != 0 && rounds < MAX_ROUNDS {
        let swept = core::mem::take(&mut pending);
        for index in members(swept) {
            let (own, others) = (row.boxes(simd, start + index), start + index + rounds);
            findings.hits[index] = round(simd, own, row, start + index, others);
            findings.reaching[index] = bits(floors_after(simd, row, others + 1).simd_le(own.max_x));
            pending |= u32::from(findings.reaching[index] != 0) << index;
        }
        let ids = row.ids[start..].as_flattened();
        let hits = findings.report(simd, swept, ids, rounds * LANES + 1, batch.sink)?;
        batch.sink.tests += u64::from(swept.count_ones()) * ROUND_TESTS as u64;
        rounds += 1;
        if hits >= CROWDED_ROUND * swept.count_ones() as usize {
            break;
        }
    }
    for index in members(pending) {
        let block = start + index;
        for lane in lanes(findings.reaching[index]) {
            let id = row.id(block, lane);
            let seeker = Seeker { aabb: row.aabb(block, lane), id, banned: id & GUEST };
            batch.scan(simd, seeker, row, (block + rounds) * LANES + lane + 1)?;
        }
    }
    ControlFlow::Continue(())
}

#[inline(always)]
fn members(mut set: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let member = (set != 0).then_some(set.trailing_zeros() as usize % STRETCH);
        set &= set.wrapping_sub(1);
        member
    })
}

/// Compares each lane of `own`, which is from `home`, with the eight entries after its place in
/// `block`.
#[inline(always)]
fn round<S: Simd>(
    simd: S,
    own: Boxes<S>,
    row: &Columns<'_>,
    home: usize,
    block: usize,
) -> [u8; LANES] {
    let (min_x, min_y) = (two_blocks(row.min_x, block), two_blocks(row.min_y, block));
    let (max_x, max_y) = (two_blocks(row.max_x, block), two_blocks(row.max_y, block));
    let own_guests = row.guests(simd, home);
    let guests =
        u32::from(row.guests(simd, block)) | u32::from(row.guests(simd, block + 1)) << LANES;
    let mut hits = 0;
    for offset in 1..LANES + 1 {
        let others = Boxes {
            min_x: f32x8::from_slice(simd, &min_x[offset..offset + LANES]),
            min_y: f32x8::from_slice(simd, &min_y[offset..offset + LANES]),
            max_x: f32x8::from_slice(simd, &max_x[offset..offset + LANES]),
            max_y: f32x8::from_slice(simd, &max_y[offset..offset + LANES]),
        };
        hits |= own.overlap(others).to_bitmask() << (8 * (offset - 1));
    }
    (hits & !(u64::from_le_bytes([own_guests; LANES]) & each_shift(guests >> 1))).to_le_bytes()
}

/// Byte `n` of the result is the low byte of `bits >> n`.
#[inline(always)]
fn each_shift(bits: u32) -> u64 {
    const NINE_BITS: u64 = 0x0000_01FF_0000_01FF;
    const EIGHT_BITS: u64 = 0x00FF_00FF_00FF_00FF;
    let twos = u64::from(bits) | u64::from(bits >> 4) << 32;
    let fours = twos & NINE_BITS | (twos >> 2 & NINE_BITS) << 16;
    fours & EIGHT_BITS | (fours >> 1 & EIGHT_BITS) << 8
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

/// For each set of lanes, their numbers as notes.
static NOTES_OF: [[u16; LANES]; 256] = {
    let mut table = [[0; LANES]; 256];
    let mut slot = 0;
    while slot < table.len() * LANES {
        table[slot / LANES][slot % LANES] =
            LANES_OF[slot / LANES][slot % LANES] as u16 * LANES as u16;
        slot += 1;
    }
    table
};

impl Findings {
    /// Turns the hits of some blocks into pairs, and returns how many. `nearest` is the least
    /// distance of the round.
    #[inline(always)]
    fn report<S: Simd>(
        &mut self,
        simd: S,
        blocks: u32,
        ids: &[f32],
        nearest: usize,
        sink: &mut PairSink<'_>,
    ) -> ControlFlow<(), usize> {
        let (mut count, mut total) = (0, 0);
        for index in members(blocks) {
            let mut note = u16x8::splat(simd, (index * ROUND_TESTS) as u16);
            for hits in self.hits[index] {
                let slots = &mut self.notes[count % NOTES..][..LANES];
                (u16x8::load_array_ref(simd, &NOTES_OF[usize::from(hits)]) + note)
                    .store_slice(slots);
                count += hits.count_ones() as usize;
                note += 1;
            }
            if count >= NOTES - ROUND_TESTS || blocks >> index == 1 {
                sink.pairs.extend(self.notes[..count].iter().map(|&note| {
                    let (place, distance) = (usize::from(note) / LANES, usize::from(note) % LANES);
                    let a = ids[place].to_bits() & !GUEST;
                    let b = ids[place + nearest + distance].to_bits() & !GUEST;
                    (a.min(b), a.max(b))
                }));
                total += core::mem::take(&mut count);
                sink.make_room()?;
            }
        }
        ControlFlow::Continue(total)
    }
}
