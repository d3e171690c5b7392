//! Pairs between two levels: each box of one is looked up in the other.
//!
//! A lookup waits for memory twice, for a row's summary and then for its boxes. So lookups are
//! queued, and each step is taken for the whole queue, with no branch to keep their waits apart.

use core::ops::{ControlFlow, Range};

use fearless_simd::prelude::*;
use fearless_simd::{mask32x8, u32x8};

use super::hits::{HitBuffer, ROOM};
use super::scan::scan;
use crate::index::packed::level::Level;
use crate::index::packed::row::GHOST;
use crate::index::simd::{Boxes, LANES, bits, compress, lane_numbers, lanes, ones};
use crate::math::Aabb;

/// How many rows are sampled to judge the cost of a join.
const SAMPLES: usize = 8;
/// A set of lookups is one word.
const QUEUE: usize = u64::BITS as usize;

/// Entries that a lookup is compared with at once. That is nearly always enough for a small box.
const WINDOW: usize = 2 * LANES;
/// As many as fill a hit.
const WINDOWS: usize = u32::BITS as usize / WINDOW;

const _: () = assert!(QUEUE <= ROOM);

type Column = [u32; QUEUE + LANES];

/// Scratch memory. A lookup is one box in one row.
#[derive(Debug)]
pub(super) struct Lookups {
    /// The bits of `min_x`, `min_y`, `max_x` and `max_y`.
    sides: [Column; 4],
    /// Marked as [`GHOST`] in all but a box's first row.
    ids: Column,
    rows: Column,
    blocks: Column,
    starts: Column,
    sets: Column,
}

/// Whether looking up the boxes of `a` in `b` costs no more than the other way, and about how
/// many lookups the cheaper way takes.
#[inline]
pub(super) fn choose_direction(a: &Level, b: &Level) -> (bool, u64) {
    let most = |queries: &Level, target: &Level| queries.len as u64 * target.map.rows() as u64;
    if most(a, b) <= b.len as u64 {
        (true, a.len as u64)
    } else if most(b, a) <= a.len as u64 {
        (false, b.len as u64)
    } else {
        let (forwards, backwards) = (count_lookups(a, b), count_lookups(b, a));
        (forwards <= backwards, forwards.min(backwards))
    }
}

/// About how many rows of `target` the boxes of `queries` would scan.
fn count_lookups(queries: &Level, target: &Level) -> u64 {
    let (mut scans, mut sampled) = (0, 0);
    if target.map.rows() > 1 {
        for row in (0..queries.map.rows()).step_by(queries.map.rows().div_ceil(SAMPLES)) {
            let row = queries.row(row);
            if row.blocks() > 0 {
                let aabb = row.aabb(row.blocks() / 2, 0);
                scans += 1 + target.map.row_of(aabb.max.y) - target.map.row_of(aabb.min.y);
                sampled += 1;
            }
        }
    }
    queries.len as u64 * scans.max(1) as u64 / sampled.max(1)
}

/// Looks up the boxes that begin in some rows of `queries`.
#[inline(always)]
pub(super) fn join<S: Simd>(
    simd: S,
    [queries, target]: [&Level; 2],
    rows: Range<usize>,
    queue: &mut Lookups,
    buffer: &mut HitBuffer<'_, '_, '_>,
) -> ControlFlow<()> {
    let bounds = Boxes::splat(simd, target.bounds);
    let mut len = 0;
    for row in rows {
        let row = queries.row(row);
        for block in 0..row.blocks() {
            let boxes = row.boxes(simd, block);
            let mut wanted = boxes.overlap(bounds) & row.allowed(simd, block, GHOST);
            let [mut next, mut last] = target.map.rows_of(simd, boxes.min_y, boxes.max_y);
            for lane in lanes(bits(wanted & last.simd_gt(next + 1))) {
                last[lane] = target.map.row_of(boxes.max_y[lane]) as u32;
            }
            let mut ids = row.ids(simd, block);
            while wanted.any_true() {
                if len > QUEUE - LANES {
                    queue.look_up(simd, core::mem::take(&mut len), target, buffer)?;
                }
                len += queue.put(len, wanted, boxes, ids, next);
                wanted &= next.simd_lt(last);
                (next, ids) = (next + 1, ids | GHOST);
            }
        }
    }
    queue.look_up(simd, len, target, buffer)
}

impl Default for Lookups {
    fn default() -> Self {
        let (sides, zeros) = ([[0; _]; 4], [0; _]);
        Self { sides, ids: zeros, rows: zeros, blocks: zeros, starts: zeros, sets: zeros }
    }
}

impl Lookups {
    /// Writes the wanted lanes from `at` on, and counts them.
    #[inline(always)]
    fn put<S: Simd>(
        &mut self,
        at: usize,
        wanted: mask32x8<S>,
        boxes: Boxes<S>,
        ids: u32x8<S>,
        rows: u32x8<S>,
    ) -> usize {
        let (places, [min_x, min_y, max_x, max_y]) =
            (at % QUEUE..at % QUEUE + LANES, &mut self.sides);
        compress(
            wanted,
            [
                (boxes.min_x.to_bits(), &mut min_x[places.clone()]),
                (boxes.min_y.to_bits(), &mut min_y[places.clone()]),
                (boxes.max_x.to_bits(), &mut max_x[places.clone()]),
                (boxes.max_y.to_bits(), &mut max_y[places.clone()]),
                (ids, &mut self.ids[places.clone()]),
                (rows, &mut self.rows[places]),
            ],
        )
    }

    #[inline(always)]
    fn aabb(&self, at: usize) -> Aabb {
        let side = |side: usize| f32::from_bits(self.sides[side][at]);
        Aabb::new([side(0), side(1)], [side(2), side(3)])
    }

    #[inline(always)]
    fn look_up<S: Simd>(
        &mut self,
        simd: S,
        len: usize,
        target: &Level,
        buffer: &mut HitBuffer<'_, '_, '_>,
    ) -> ControlFlow<()> {
        let unfinished = self.compare_window(simd, len, target, &mut buffer.output.sink.tests);
        for at in (0..len).step_by(LANES) {
            let load = |column: &Column| -> [u32; LANES] {
                core::array::from_fn(|lane| column[at % QUEUE + lane])
            };
            let is_real = lane_numbers(simd).simd_lt((len - at) as u32).to_vector().cast_unsigned();
            buffer.push(
                u32x8::load_array(simd, load(&self.ids)),
                u32x8::load_array(simd, load(&self.starts)),
                u32x8::load_array(simd, load(&self.sets)) & is_real,
            );
        }
        buffer.make_room(simd)?;
        for at in ones(unfinished) {
            let start = self.blocks[at] as usize * LANES + WINDOWS * WINDOW;
            let row = target.row(self.rows[at] as usize);
            scan(simd, (self.aabb(at), self.ids[at]), &row, start, buffer)?;
        }
        ControlFlow::Continue(())
    }

    /// Compares each box with the first entries that it may overlap. Returns a bit for each lookup
    /// that must go on.
    #[inline(never)]
    fn compare_window<S: Simd>(
        &mut self,
        simd: S,
        len: usize,
        target: &Level,
        tests: &mut u64,
    ) -> u64 {
        simd.vectorize(
            #[inline(always)]
            || {
                let (rows, words, mut pending) = (&target.rows[..], &target.words[..], 0);
                for at in (0..len.min(QUEUE)).rev() {
                    let row = &rows[self.rows[at] as usize];
                    let block = row.first_reaching(simd, words, f32::from_bits(self.sides[0][at]));
                    self.starts[at] = (row.first_id() + block * LANES) as u32;
                    (self.blocks[at], self.sets[at]) = (block as u32, 0);
                    pending = pending << 1 | u64::from(block < row.blocks());
                }
                for skipped in (0..WINDOWS * WINDOW).step_by(WINDOW) {
                    *tests += u64::from(pending.count_ones()) * WINDOW as u64;
                    for at in ones(core::mem::take(&mut pending)) {
                        let (row, aabb) = (&rows[self.rows[at] as usize], self.aabb(at));
                        let block = self.blocks[at] + (skipped / LANES) as u32;
                        let (found, floor) =
                            row.compare_window(words, Boxes::splat(simd, aabb), block);
                        self.sets[at] |= found << skipped;
                        pending |= u64::from(floor <= aabb.max.x) << at;
                    }
                }
                pending
            },
        )
    }
}
