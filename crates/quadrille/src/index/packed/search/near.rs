//! The items near an area, listed with no branch for each and handed over in batches.

use core::ops::ControlFlow;

use fearless_simd::prelude::*;

use crate::index::packed::level::Level;
use crate::index::packed::row::GHOST;
use crate::index::simd::{Boxes, LANES, compress};
use crate::index::{Batches, Near};
use crate::math::Aabb;

/// Most searches need one batch, and clearing room for it costs little.
const BATCH: usize = 32;

#[inline(always)]
pub(super) fn list<S: Simd>(
    simd: S,
    levels: &[Level],
    near: &Near,
    visit: Batches<'_>,
) -> ControlFlow<()> {
    let (mut items, mut len) = ([0; BATCH + LANES], 0);
    for level in levels.iter().filter(|level| level.bounds.overlaps(near.bounds)) {
        // An infinite area would reach the padding.
        let Aabb { min, max } = level.bounds.grown(1.0);
        let area =
            Boxes::splat(simd, Aabb { min: near.area.min.max(min), max: near.area.max.min(max) });
        let (low, high, mut banned) = (near.bounds.min.max(min), near.bounds.max.min(max), 0);
        for row in level.map.row_of(low.y)..level.map.row_of(high.y) + 1 {
            let row = level.row(row);
            let mut block = row.first_reaching(simd, low.x);
            while row.floor[block] <= high.x {
                if len >= BATCH {
                    visit(&items[..core::mem::take(&mut len)])?;
                }
                let is_near = area.gap_squared(row.boxes(simd, block)).simd_le(near.limit);
                let column = (row.ids(simd, block) & !GHOST, &mut items[len..len + LANES]);
                len += compress(is_near & row.allowed(simd, block, banned), [column]);
                block += 1;
            }
            banned = GHOST;
        }
    }
    if len > 0 { visit(&items[..len]) } else { ControlFlow::Continue(()) }
}
