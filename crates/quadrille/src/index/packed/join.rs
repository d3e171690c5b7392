//! Pairs between two layers: each box of one is looked up in the other.

use core::ops::{ControlFlow, Range};

use fearless_simd::prelude::*;

use super::batch::{Batch, Seeker};
use super::layer::Layer;
use super::row::GUEST;
use super::simd::{Boxes, LANES, bits, lanes};

/// How many rows are sampled to judge the cost of a join.
const SAMPLES: usize = 8;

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
    for row in rows {
        let row = seekers.row(row);
        for block in 0..row.blocks() {
            let near = row.boxes(simd, block).overlap(bounds) & row.allowed(simd, block, GUEST);
            for lane in lanes(bits(near)) {
                let mut seeker =
                    Seeker { aabb: row.aabb(block, lane), id: row.id(block, lane), banned: 0 };
                for other in target.rows_under(seeker.aabb) {
                    let other = target.row(other);
                    let start = other.first_reaching(simd, seeker.aabb.min.x);
                    batch.scan(simd, seeker, &other, start * LANES)?;
                    seeker.banned = GUEST;
                }
            }
        }
    }
    ControlFlow::Continue(())
}
