//! The boxes of a level that a moving box enters.
//!
//! Rows are walked in the order that it passes them, and in each only the stretch that it covers
//! while there. Those stretches move one way, so the rows in which a box is met are consecutive,
//! and it is visited in the first of them.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use crate::index::packed::level::Level;
use crate::index::packed::row::Columns;
use crate::index::simd::{Boxes, visit_least_first};
use crate::index::{Limiter, Sweep};
use crate::math::{Aabb, scalar};

/// Part of a row.
#[derive(Clone, Copy)]
struct Stretch {
    left: f32,
    right: f32,
}

struct Walk<'a> {
    sweep: &'a Sweep,
    limit: f32,
    visit: Limiter<'a>,
}

impl Level {
    #[inline(always)]
    pub(super) fn visit_sweep<S: Simd>(
        &self,
        simd: S,
        sweep: &Sweep,
        limit: f32,
        visit: Limiter<'_>,
    ) -> f32 {
        if sweep.enters(self.bounds, limit).is_none() {
            return limit;
        }
        let (start, rises) = (sweep.start, sweep.inverse.y > 0.0);
        let mut walk = Walk { sweep, limit, visit };
        let mut row = self.map.row_of(if rises { start.min.y } else { start.max.y });
        let mut previous = Aabb::EMPTY;
        loop {
            let (bottom, top) = self.map.band(row);
            let at_bottom = (bottom - start.max.y) * sweep.inverse.y;
            let at_top = (top - start.min.y) * sweep.inverse.y;
            let enter = scalar::max(scalar::min(at_bottom, at_top), 0.0);
            if enter > walk.limit {
                break;
            }
            let leave = scalar::clamp(scalar::max(at_bottom, at_top), 0.0, limit);
            let (from, to) = (sweep.delta.x * enter, sweep.delta.x * leave);
            let stretch = Stretch {
                left: start.min.x + scalar::min(from, to),
                right: start.max.x + scalar::max(from, to),
            };
            walk.along(simd, &self.row(row), stretch, previous);
            previous = Aabb::new([stretch.left, bottom], [stretch.right, top.next_down()]);
            row = if rises { row + 1 } else { row.wrapping_sub(1) };
            if row >= self.map.rows() {
                break;
            }
        }
        walk.limit
    }
}

impl Walk<'_> {
    /// Boxes that overlap `previous` were visited in the row before.
    #[inline(always)]
    fn along<S: Simd>(&mut self, simd: S, row: &Columns<'_>, stretch: Stretch, previous: Aabb) {
        let (start, delta) = (self.sweep.start, self.sweep.delta);
        let goes_right = delta.x >= 0.0;
        let mut block = if goes_right {
            row.first_reaching(simd, stretch.left)
        } else {
            row.beginning_before(simd, stretch.right.next_up()).wrapping_sub(1)
        };
        row.prefetch_blocks(if goes_right { block } else { block.wrapping_sub(2) });
        let previous = Boxes::splat(simd, previous);
        while block < row.blocks() {
            let step = delta.x * self.limit;
            let is_beyond = if goes_right {
                row.floor[block] > scalar::min(stretch.right, start.max.x + step)
            } else {
                row.reach[block] < scalar::max(stretch.left, start.min.x + step)
            };
            if is_beyond || self.limit < 0.0 {
                break;
            }
            let boxes = row.boxes(simd, block);
            let (enter, leave) = self.fractions(boxes);
            let is_here = boxes.min_x.simd_le(stretch.right) & boxes.max_x.simd_ge(stretch.left);
            let hits = enter.simd_le(leave.min(self.limit)) & is_here & !boxes.overlap(previous);
            visit_least_first(simd, hits, enter, &mut self.limit, |lane| {
                (self.visit)(row.item(block, lane), row.aabb(block, lane))
            });
            block = if goes_right { block + 1 } else { block.wrapping_sub(1) };
        }
    }

    /// When each box is entered and left, rounded as [`Sweep::enters`] rounds them.
    #[inline(always)]
    fn fractions<S: Simd>(&self, boxes: Boxes<S>) -> (f32x8<S>, f32x8<S>) {
        let Sweep { start, inverse, .. } = *self.sweep;
        let (low_x, high_x) =
            ((boxes.min_x - start.max.x) * inverse.x, (boxes.max_x - start.min.x) * inverse.x);
        let (low_y, high_y) =
            ((boxes.min_y - start.max.y) * inverse.y, (boxes.max_y - start.min.y) * inverse.y);
        let enter = low_x.min(high_x).max(low_y.min(high_y)).max(0.0);
        (enter, low_x.max(high_x).min(low_y.max(high_y)))
    }
}
