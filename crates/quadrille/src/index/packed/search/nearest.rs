//! The boxes of a level that are near a point, or near any of eight boxes.
//!
//! A search goes outwards from the middle: over the rows above and below, and in each over the blocks to
//! either side. It ends in a direction when the nearest that anything there could be is too far.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};

use crate::index::Limiter;
use crate::index::packed::level::Level;
use crate::index::packed::row::{Columns, GHOST};
use crate::index::simd::{Boxes, visit_least_first};
use crate::math::{Aabb, Vec2, scalar};

/// What a search is for.
pub(super) trait Query<S: Simd> {
    /// Whether something within `region`, which may be infinite, could still be wanted.
    fn wants(&self, region: Aabb) -> bool;

    /// Offers some lanes of a block. No box is offered twice.
    fn offer(&mut self, row: &Columns<'_>, block: usize, lanes: mask32x8<S>);
}

impl Level {
    /// Offers every box that is wanted. It is quickest if those are around `middle`.
    #[inline(always)]
    pub(super) fn search_outwards<S: Simd>(
        &self,
        simd: S,
        middle: Vec2,
        query: &mut impl Query<S>,
    ) {
        let home = self.map.row_of(middle.y);
        // The next row to visit each way, or one out of range when that way has ended.
        let (mut up, mut down) = (home + 1, home.wrapping_sub(1));
        let (mut row, mut region) = (home, self.bounds);
        loop {
            let (banned, ceiling) = match row.cmp(&home) {
                core::cmp::Ordering::Less => (0, self.map.band(row).1),
                core::cmp::Ordering::Equal => (0, f32::INFINITY),
                core::cmp::Ordering::Greater => (GHOST, f32::INFINITY),
            };
            let is_wanted = query.wants(region);
            if is_wanted {
                search_row(simd, &self.row(row), middle.x, region, banned, ceiling, query);
            } else if row == home {
                return;
            } else if row > home {
                up = usize::MAX;
            } else {
                down = usize::MAX;
            }

            let rows = self.map.rows();
            let above = if up < rows { self.map.band(up).0 } else { f32::INFINITY };
            let below = if down < rows { self.map.band(down).1 } else { f32::NEG_INFINITY };
            region = self.bounds;
            if up < rows && (down >= rows || above - middle.y <= middle.y - below) {
                region.min.y = scalar::max(region.min.y, above);
                (row, up) = (up, up + 1);
            } else if down < rows {
                region.max.y = scalar::min(region.max.y, below);
                (row, down) = (down, down.wrapping_sub(1));
            } else {
                return;
            }
        }
    }
}

/// A box is offered in the row where it is nearest to the middle: above the middle if it is no
/// ghost, and below if it ends under `ceiling`. Each then touches `region`.
#[inline(always)]
fn search_row<S: Simd>(
    simd: S,
    row: &Columns<'_>,
    x: f32,
    region: Aabb,
    banned: u32,
    ceiling: f32,
    query: &mut impl Query<S>,
) {
    let mut right = row.beginning_before(simd, x).saturating_sub(1);
    let mut left = right.wrapping_sub(1);
    let mut goes_right = true;
    while right < row.blocks() || left < row.blocks() {
        goes_right = if goes_right { right < row.blocks() } else { left >= row.blocks() };
        let (block, mut beyond) = (if goes_right { right } else { left }, region);
        if goes_right {
            beyond.min.x = row.floor[block];
        } else {
            beyond.max.x = row.reach[block];
        }
        let is_wanted = query.wants(beyond);
        if is_wanted {
            let ends_here = f32x8::load_array_ref(simd, &row.max_y[block]).simd_lt(ceiling);
            let is_real = f32x8::load_array_ref(simd, &row.min_x[block]).simd_lt(f32::INFINITY);
            query.offer(row, block, row.allowed(simd, block, banned) & ends_here & is_real);
        }
        match (goes_right, is_wanted) {
            (true, true) => right += 1,
            (false, true) => left = left.wrapping_sub(1),
            (true, false) => right = usize::MAX,
            (false, false) => left = usize::MAX,
        }
        goes_right = !goes_right;
    }
}

/// Visits what is within a limit of a point.
pub(super) struct NearPoint<'a, S: Simd> {
    pub(super) simd: S,
    pub(super) point: Vec2,
    /// The squared distance.
    pub(super) limit: f32,
    pub(super) visit: Limiter<'a>,
}

impl<S: Simd> Query<S> for NearPoint<'_, S> {
    #[inline(always)]
    fn wants(&self, region: Aabb) -> bool {
        region.distance_squared(self.point) <= self.limit
    }

    #[inline(always)]
    fn offer(&mut self, row: &Columns<'_>, block: usize, lanes: mask32x8<S>) {
        let simd = self.simd;
        let gaps = Boxes::splat(simd, Aabb::point(self.point)).gap_squared(row.boxes(simd, block));
        visit_least_first(simd, lanes, gaps, &mut self.limit, |lane| {
            (self.visit)(row.item(block, lane), row.aabb(block, lane))
        });
    }
}
