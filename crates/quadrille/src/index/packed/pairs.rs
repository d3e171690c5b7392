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
use fearless_simd::{f32x8, i32x8, u32x8};

use super::batch::{Batch, Seeker};
use super::layer::Layer;
use super::row::{Block, Columns, GUEST, SHORT_ROW};
use super::simd::{Boxes, LANES, bits, lane_numbers, lanes};
use crate::index::PairSink;

/// Blocks are swept this many at a time, so that a set of them is one word.
const STRETCH: usize = u32::BITS as usize;
const ROUND_TESTS: usize = LANES * LANES;
/// Boxes that reach past this many rounds are likely few, and each is scanned alone.
const MAX_ROUNDS: usize = 4;
/// With this many hits in a round, scanning is cheaper too, as it writes eight pairs at once.
const CROWDED_ROUND: u32 = 36;
/// Hits are noted this many at a time.
const NOTES: usize = 256;

/// What the blocks of a stretch found in one round.
struct Findings {
    /// By block: a byte for each lane, and in it a bit for each distance.
    hits: [u64; STRETCH],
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
    let mut findings = Findings { hits: [0; _], reaching: [0; _], notes: [0; _] };
    for row in rows {
        let row = layer.row(row);
        for start in (0..row.blocks()).step_by(STRETCH) {
            if row.blocks() * LANES <= SHORT_ROW {
                sweep_short_row(simd, &row, batch.sink)?;
            } else {
                sweep_stretch(simd, &row, start, &mut findings, batch)?;
            }
        }
    }
    ControlFlow::Continue(())
}

/// Tests every pair of a short row. Returns a bit for each box that overlaps a later one, and for
/// each box a bit for each distance at which it does.
#[inline(always)]
fn test_all<S: Simd>(
    simd: S,
    row: &Columns<'_>,
    sink: &mut PairSink<'_>,
) -> (u32, [u32; SHORT_ROW]) {
    let (mut seekers, mut hits) = (0, [0; SHORT_ROW]);
    for (block, hits) in hits.as_chunks_mut().0[..row.blocks()].iter_mut().enumerate() {
        let (own, mut found) = (row.boxes(simd, block), u32x8::splat(simd, 0));
        for others in (block..row.blocks()).rev() {
            found = round(simd, own, row, others, found);
        }
        found.store_array(hits);
        seekers |= u32::from(!bits(found.simd_eq(0))) << (block * LANES);
    }
    sink.tests += (row.blocks() * (row.blocks() + 1) / 2 * ROUND_TESTS) as u64;
    (seekers, hits)
}

/// Finds the pairs of a short row that is a whole index, where each box's place is its item.
#[inline(always)]
pub(super) fn sweep_few<S: Simd>(
    simd: S,
    row: &Columns<'_>,
    sink: &mut PairSink<'_>,
) -> ControlFlow<()> {
    let (seekers, hits) = test_all(simd, row, sink);
    for place in members(seekers) {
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

#[inline(always)]
fn sweep_short_row<S: Simd>(
    simd: S,
    row: &Columns<'_>,
    sink: &mut PairSink<'_>,
) -> ControlFlow<()> {
    let (seekers, hits) = test_all(simd, row, sink);
    let mut guests = 0;
    for block in 0..row.blocks() {
        guests |= u64::from(row.guests(simd, block)) << (block * LANES);
    }
    let ids = row.ids.as_flattened();
    for place in members(seekers) {
        let (own, others) = (ids[place].to_bits(), &ids[place + 1..]);
        let met_below = if own & GUEST == 0 { 0 } else { (guests >> (place + 1)) as u32 };
        let mut found = hits[place] & !met_below;
        let count = found.count_ones();
        let mut next = move || others[take_lowest(&mut found) as usize].to_bits();
        sink.pairs.extend((0..count).map(move |_| in_order(own, next())));
    }
    sink.make_room()
}

#[inline(always)]
fn in_order(a: u32, b: u32) -> (u32, u32) {
    let (a, b) = (a & !GUEST, b & !GUEST);
    (a.min(b), a.max(b))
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
        let (mut unfinished, mut hit_count) = (0, 0);
        for index in members(pending) {
            let (own, others) = (row.boxes(simd, start + index), start + index + rounds);
            let found = round(simd, own, row, others, u32x8::splat(simd, 0));
            findings.hits[index] =
                to_bytes(simd, found & !both_guests(simd, row, start + index, others));
            findings.reaching[index] = bits(floors_after(simd, row, others + 1).simd_le(own.max_x));
            unfinished |= u32::from(findings.reaching[index] != 0) << index;
            hit_count += findings.hits[index].count_ones();
        }
        batch.sink.tests += u64::from(pending.count_ones()) * ROUND_TESTS as u64;
        if hit_count >= CROWDED_ROUND * pending.count_ones() {
            findings.reaching.fill(u8::MAX);
            break;
        }
        findings.report(
            pending,
            row.ids[start..].as_flattened(),
            rounds * LANES + 1,
            batch.sink,
        )?;
        (pending, rounds) = (unfinished, rounds + 1);
    }
    for index in members(pending) {
        let block = start + index;
        for lane in lanes(findings.reaching[index]) {
            let id = row.id(block, lane);
            let seeker = Seeker { aabb: row.aabb(block, lane), id, banned: id & GUEST };
            batch.scan::<S, true>(simd, seeker, row, (block + rounds) * LANES + lane + 1)?;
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
    let mut found = found.cast_signed();
    for offset in (1..LANES + 1).rev() {
        let others = Boxes {
            min_x: f32x8::from_slice(simd, &min_x[offset..offset + LANES]),
            min_y: f32x8::from_slice(simd, &min_y[offset..offset + LANES]),
            max_x: f32x8::from_slice(simd, &max_x[offset..offset + LANES]),
            max_y: f32x8::from_slice(simd, &max_y[offset..offset + LANES]),
        };
        found = found + found - own.overlap(others).to_vector();
    }
    found.cast_unsigned()
}

/// The bits of a round, of `home` against `block`, where both boxes are guests.
#[inline(always)]
fn both_guests<S: Simd>(simd: S, row: &Columns<'_>, home: usize, block: usize) -> u32x8<S> {
    let guests =
        u32::from(row.guests(simd, block)) | u32::from(row.guests(simd, block + 1)) << LANES;
    let is_guest: i32x8<S> = row.ids(simd, home).cast_signed() >> (u32::BITS - 1);
    u32x8::splat(simd, guests) >> (lane_numbers(simd) + 1) & is_guest.cast_unsigned()
}

/// One byte from each lane, all of which are below 256.
#[inline(always)]
fn to_bytes<S: Simd>(simd: S, lanes: u32x8<S>) -> u64 {
    let (low, high) = simd.split_u32x8(lanes);
    let halves = simd.relaxed_narrow_u32x4(low, high);
    let bytes = simd.relaxed_narrow_u16x8(halves, halves).to_array();
    u128::from_le_bytes(bytes) as u64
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

impl Findings {
    /// Turns the hits of some blocks into pairs. `nearest` is the least distance of the round.
    #[inline(always)]
    fn report(
        &mut self,
        blocks: u32,
        ids: &[f32],
        nearest: usize,
        sink: &mut PairSink<'_>,
    ) -> ControlFlow<()> {
        let mut count = 0;
        for index in members(blocks) {
            let (mut hits, first_note) = (self.hits[index], (index * ROUND_TESTS) as u16);
            let end = count + hits.count_ones() as usize;
            // Writing eight notes, wanted or not, spares a branch on each.
            loop {
                for note in &mut self.notes[count % NOTES..][..LANES] {
                    *note = first_note + hits.trailing_zeros() as u16;
                    hits &= hits.wrapping_sub(1);
                }
                count += LANES;
                if hits == 0 {
                    break;
                }
            }
            count = end;
            if count >= NOTES - ROUND_TESTS || blocks >> index == 1 {
                let others = &ids[nearest..];
                sink.pairs.extend(self.notes[..count].iter().map(move |&note| {
                    let (place, distance) = (usize::from(note) / LANES, usize::from(note) % LANES);
                    in_order(ids[place].to_bits(), others[place + distance].to_bits())
                }));
                count = 0;
                sink.make_room()?;
            }
        }
        ControlFlow::Continue(())
    }
}
