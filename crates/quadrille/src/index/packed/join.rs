//! Pairs between two layers: each box of one is looked up in the other.
//!
//! A lookup waits for memory twice, for a row's summary and then for its boxes. So lookups are
//! queued, and each step is taken for the whole queue while the memory for the next is fetched.

use core::ops::{ControlFlow, Range};

use fearless_simd::prelude::*;

use super::batch::{Batch, Seeker};
use super::layer::Layer;
use super::row::GUEST;
use super::simd::{Boxes, LANES, bits, lanes};

/// How many rows are sampled to judge the cost of a join.
const SAMPLES: usize = 8;
/// Enough for the first fetch to be done when the last is asked for.
const QUEUE: usize = 32;

/// One box in one row.
#[derive(Clone, Copy, Default)]
struct Lookup {
    seeker: Seeker,
    row: u32,
    block: u32,
}

/// About how many rows of `target` the boxes of `seekers` would scan.
pub(super) fn cost(seekers: &Layer, target: &Layer) -> u64 {
    let (mut scans, mut sampled) = (0, 0);
    if target.map.rows() > 1 {
        for row in (0..seekers.map.rows()).step_by(seekers.map.rows().div_ceil(SAMPLES)) {
            let row = seekers.row(row);
            if row.blocks() > 0 {
                let aabb = row.aabb(row.blocks() / 2, 0);
                scans += 1 + target.map.row_of(aabb.max.y) - target.map.row_of(aabb.min.y);
                sampled += 1;
            }
        }
    }
    seekers.len as u64 * scans.max(1) as u64 / sampled.max(1)
}

/// Looks up the boxes that begin in some rows of `seekers`.
#[inline(always)]
pub(super) fn join<S: Simd>(
    simd: S,
    seekers: &Layer,
    rows: Range<usize>,
    target: &Layer,
    batch: &mut Batch<'_, '_>,
) -> ControlFlow<()> {
    let bounds = Boxes::splat(simd, target.bounds);
    let (mut queue, mut len) = ([Lookup::default(); QUEUE], 0);
    for row in rows {
        let row = seekers.row(row);
        for block in 0..row.blocks() {
            let boxes = row.boxes(simd, block);
            let near = boxes.overlap(bounds) & row.allowed(simd, block, GUEST);
            let [first, last] = target.map.rows_of(simd, boxes.min_y, boxes.max_y);
            for lane in lanes(bits(near)) {
                let mut seeker =
                    Seeker { aabb: row.aabb(block, lane), id: row.id(block, lane), banned: 0 };
                let (first, mut last) = (first[lane], last[lane]);
                if last > first + 1 {
                    last = target.map.row_of(seeker.aabb.max.y) as u32;
                }
                for row in first..last + 1 {
                    if len >= QUEUE {
                        look_up(simd, &mut queue, target, batch)?;
                        len = 0;
                    }
                    target.rows[row as usize].prefetch_summary(&target.words, seeker.aabb.min.x);
                    queue[len] = Lookup { seeker, row, block: 0 };
                    (len, seeker.banned) = (len + 1, GUEST);
                }
            }
        }
    }
    look_up(simd, &mut queue[..len], target, batch)
}

#[inline(never)]
fn look_up<S: Simd>(
    simd: S,
    queue: &mut [Lookup],
    target: &Layer,
    batch: &mut Batch<'_, '_>,
) -> ControlFlow<()> {
    simd.vectorize(
        #[inline(always)]
        || {
            for lookup in queue.iter_mut() {
                let row = &target.rows[lookup.row as usize];
                let block =
                    row.count_below(simd, row.reach(&target.words), lookup.seeker.aabb.min.x);
                row.prefetch_boxes(&target.words, block);
                lookup.block = block as u32;
            }
            for lookup in queue.iter() {
                batch.scan::<S, false>(
                    simd,
                    lookup.seeker,
                    &target.row(lookup.row as usize),
                    lookup.block as usize * LANES,
                )?;
            }
            ControlFlow::Continue(())
        },
    )
}
