//! What is within a radius of one point.
//!
//! Where a group has a grid of centres, the distance to a centre settles nearly every case. It is
//! taken in `f32` with a margin each way, and the exact test settles what falls between.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8, u32x8};

use super::search::{FEW, Query};
use super::sort::{STEP, rank, sort_ids};
use crate::colliders::{Center, CenterGrid, Group, Id};
use crate::index::Near;
use crate::index::simd::{Boxes, LANES, compress, lane_numbers, with_simd};
use crate::math::{Aabb, Vec2, scalar};

/// Covers a few roundings in `f32`, relative to the lengths in a test.
pub(super) const MARGIN: f32 = 8.0 * f32::EPSILON;
/// The square of a shorter length would round poorly.
const SHORTEST: f32 = 1e-18;
/// Most queries find fewer than this, and clearing room for them costs little.
const BATCH: usize = 2 * STEP;
/// Marks the slot of a collider that needs the exact test.
const UNSURE: u32 = 1 << 31;

/// Something is in reach if it is nearer than `sure`, and out of reach if farther than `maybe`.
#[derive(Clone, Copy)]
pub(super) struct Band {
    pub(super) sure: f32,
    pub(super) maybe: f32,
}

impl Band {
    /// Widens two distances to cover their own rounding, and that of a further `length`.
    #[inline(always)]
    pub(super) fn new(sure: f32, maybe: f32, length: f32) -> Self {
        let margin = MARGIN * length + SHORTEST;
        Self {
            sure: scalar::max(sure * (1.0 - MARGIN) - margin, 0.0),
            maybe: maybe * (1.0 + MARGIN) + margin,
        }
    }

    /// For the distances to a grid's centres.
    #[inline(always)]
    pub(super) fn of(grid: &CenterGrid, radius: f32) -> Self {
        Self::new(radius + grid.inner, radius + grid.outer, 0.0)
    }
}

/// Eight of a grid's centres, and which of them are in the run.
pub(super) struct Centers<S: Simd> {
    pub(super) x: f32x8<S>,
    pub(super) y: f32x8<S>,
    pub(super) slots: u32x8<S>,
    pub(super) generations: u32x8<S>,
    pub(super) are_real: mask32x8<S>,
}

impl<S: Simd> Centers<S> {
    /// Takes them from the start of `run`.
    #[inline(always)]
    pub(super) fn take(simd: S, centers: &[Center], run: &mut Range<usize>) -> Self {
        let eight = &centers[run.start..run.start + LANES];
        let Boxes { min_x: x, min_y: y, max_x, max_y } = Boxes::transpose(
            simd,
            #[inline(always)]
            |lane| eight[lane],
        );
        let are_real = lane_numbers(simd).cast_signed().simd_lt((run.end - run.start) as i32);
        run.start += LANES;
        Self { x, y, slots: max_x.to_bits(), generations: max_y.to_bits(), are_real }
    }
}

impl Query<'_> {
    /// Appends what [`within`](Self::within) lists.
    pub(super) fn append_within(&self, center: Vec2, radius: f32, out: &mut Vec<Id>) {
        if !(center.in_range() && radius >= 0.0) {
            return;
        }
        let (start, mut in_order) = (out.len(), 0);
        if self.most_matches() <= FEW {
            let bounds = Near::new(Aabb::point(center), radius).bounds;
            self.scan(&|aabb| aabb.overlaps(bounds), &mut |slot, _| {
                self.offer(slot, center, radius, out)
            });
            return sort_ids(&mut out[start..]);
        }
        for group in self.groups() {
            let grid = group.centers.get(self.colliders, &group.slots, radius, 1);
            match grid.and_then(
                |grid| with_simd!(simd => self.within_grid(simd, group, grid, center, radius, out)),
            ) {
                Some(sorted) => in_order = in_order.max(sorted),
                None => self.within_index(group, center, radius, out),
            }
        }
        if out.len() - start > in_order {
            sort_ids(&mut out[start..]);
        }
    }

    #[inline(always)]
    fn offer(&self, slot: u32, center: Vec2, radius: f32, out: &mut Vec<Id>) {
        if self.is_within(slot, center, radius) {
            out.push(self.colliders.id(slot));
        }
    }

    #[inline(never)]
    fn within_index(&self, group: &Group, center: Vec2, radius: f32, out: &mut Vec<Id>) {
        let near = Near::new(Aabb::point(center), radius);
        let mut offer = core::convert::identity(
            #[inline(always)]
            |slot| self.offer(slot, center, radius, out),
        );
        let _ = self.near_in(group, &near, usize::MAX, &mut offer);
    }

    /// Returns the length of a stretch that it appended in order, or `None` if the grid can't serve.
    #[inline(always)]
    fn within_grid<S: Simd>(
        &self,
        simd: S,
        group: &Group,
        grid: &CenterGrid,
        center: Vec2,
        radius: f32,
        out: &mut Vec<Id>,
    ) -> Option<usize> {
        let Band { sure, maybe } = Band::of(grid, radius);
        let area = Aabb::point(center).grown(maybe);
        let needs_only_ids = self.filter.needs_only_ids(group, grid.has_flags);
        let mut batch = Batch { slots: [0; _], generations: [0; _], len: 0 };
        let mut any_unsure = mask32x8::splat(simd, false);
        for mut run in grid.runs(area)? {
            while run.start < run.end {
                if batch.len > BATCH {
                    self.settle(&mut batch, needs_only_ids, center, radius);
                    let len = core::mem::take(&mut batch.len);
                    out.extend((0..len).map(|at| Id::new(batch.slots[at], batch.generations[at])));
                }
                let eight = Centers::take(simd, &grid.centers, &mut run);
                let (x, y) = (eight.x - center.x, eight.y - center.y);
                let squared = x * x + y * y;
                let is_near = eight.are_real & squared.simd_le(maybe * maybe);
                let is_unsure = is_near & squared.simd_ge(sure * sure);
                any_unsure |= is_unsure;
                let slots = eight.slots | is_unsure.to_vector().cast_unsigned() & UNSURE;
                let room = batch.len..batch.len + LANES;
                let columns = [
                    (slots, &mut batch.slots[room.clone()]),
                    (eight.generations, &mut batch.generations[room]),
                ];
                batch.len += compress(is_near, columns);
            }
        }
        if any_unsure.any_true() || !needs_only_ids || self.filter.has_exclusions() {
            self.settle(&mut batch, needs_only_ids, center, radius);
        }
        let (start, len) = (out.len(), batch.len);
        out.resize(start + len, Id::new(0, 1));
        let sorted = &mut out[start..];
        rank(
            simd,
            &batch.slots,
            len,
            #[inline(always)]
            |at, rank| sorted[rank] = Id::new(batch.slots[at], batch.generations[at]),
        );
        for &(aabb, slot) in &grid.outliers {
            if aabb.overlaps(area) && self.filter.accepts(self.colliders, slot, true) {
                self.offer(slot, center, radius, out);
            }
        }
        Some(len)
    }

    /// Drops what the filter or the exact test rejects.
    #[inline(never)]
    fn settle(&self, batch: &mut Batch, needs_only_ids: bool, center: Vec2, radius: f32) {
        for at in 0..core::mem::take(&mut batch.len) {
            let (marked, generation) = (batch.slots[at], batch.generations[at]);
            let id = Id::new(marked & !UNSURE, generation);
            (batch.slots[batch.len], batch.generations[batch.len]) = (id.slot, generation);
            let is_kept = self.accepts_id(id, needs_only_ids)
                && (marked == id.slot || self.is_within(id.slot, center, radius));
            batch.len += usize::from(is_kept);
        }
    }

    #[inline(always)]
    pub(super) fn accepts_id(&self, id: Id, needs_only_ids: bool) -> bool {
        match needs_only_ids {
            true => !(self.filter.has_exclusions() && self.filter.excludes(id)),
            false => self.filter.accepts(self.colliders, id.slot, true),
        }
    }
}

struct Batch {
    slots: [u32; BATCH + STEP],
    generations: [u32; BATCH + STEP],
    len: usize,
}
