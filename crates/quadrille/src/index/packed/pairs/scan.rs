//! One box, looking along a row for as far as it reaches.

use core::ops::ControlFlow;

use fearless_simd::prelude::*;

use super::hits::HitBuffer;
use crate::index::packed::row::{Columns, GHOST};
use crate::index::simd::{Boxes, LANES, bits};
use crate::math::Aabb;

/// More blocks than this at once would overfill a sink.
const LONGEST_RUN: usize = 128;

/// Finds what a box overlaps, from the entry at `start` on. Its id is marked if it is a ghost here.
#[inline(always)]
pub(super) fn scan<S: Simd>(
    simd: S,
    (aabb, id): (Aabb, u32),
    row: &Columns<'_>,
    start: usize,
    buffer: &mut HitBuffer<'_, '_, '_>,
) -> ControlFlow<()> {
    let (boxes, ids) = (Boxes::splat(simd, aabb), row.ids.as_flattened());
    let overlapped = core::convert::identity(
        #[inline(always)]
        |block| bits(boxes.overlap(row.boxes(simd, block)) & row.allowed(simd, block, id & GHOST)),
    );
    let (mut block, mut skipped) = (start / LANES, start % LANES);
    let mut goes_on = true;
    while goes_on {
        let (first, seen) = (block, !(u8::MAX << skipped));
        // In a crowd it overlaps whole blocks, which are quicker to copy than to buffer.
        if overlapped(block) | seen == u8::MAX && overlapped(block + 1) == u8::MAX {
            block += 2;
            while block < first + LONGEST_RUN && overlapped(block) == u8::MAX {
                block += 1;
            }
            buffer.output.append_run(id, &ids[first * LANES + skipped..block * LANES])?;
        } else {
            let mut set = 0;
            while goes_on && block < first + u32::BITS as usize / LANES {
                set |= u32::from(overlapped(block)) << ((block - first) * LANES);
                block += 1;
                goes_on = row.floor[block] <= aabb.max.x;
            }
            buffer.push_one(simd, id, row.first_id() + first * LANES, set & !u32::from(seen))?;
        }
        skipped = 0;
    }
    buffer.output.sink.tests += ((block - start / LANES) * LANES) as u64;
    ControlFlow::Continue(())
}
