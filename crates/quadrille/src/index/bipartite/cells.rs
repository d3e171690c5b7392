//! The geometry of the bipartite grid.
//!
//! A coordinate is first rounded to a step, of which a cell has several. Rounding keeps order, and
//! all that follows is in whole steps, so no overlap is lost however coarse the numbers are.

use core::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

use crate::index::simd::Boxes;
use crate::math::{Aabb, Vec2, scalar};

/// A cell has two to the power of this many steps along each side.
const STEP_BITS: u32 = 4;
const STEPS: f32 = (1 << STEP_BITS) as f32;
/// Finer cells would cost more to fill than they save in tests.
const MANY_PER_CELL: usize = 4;
const MOST_CELLS_PER_BOX: usize = 32;
const MOST_CELLS_ACROSS_A_BOX: f32 = 2.0;
const MOST_CELLS_ACROSS: f32 = 4096.0;
/// A box is usual up to this many times the size of the largest in a sample.
const ALLOWANCE: f32 = 1.25;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cells {
    x: Axis,
    y: Axis,
}

#[derive(Clone, Copy, Debug, Default)]
struct Axis {
    origin: f32,
    steps_per_unit: f32,
    last_step: f32,
    cells: u32,
    /// A usual box of the many ends at most this many steps after it begins.
    reach: i32,
}

impl Axis {
    /// The outermost cells take all that is beyond, so they lie clear of the few.
    fn new([low, high]: [f32; 2], usual_size: f32, cell_size: f32) -> Self {
        let length = high - low + usual_size;
        let cell_size = scalar::max(cell_size, scalar::max(length / MOST_CELLS_ACROSS, 1e-20));
        let (cells, steps_per_unit) = ((length / cell_size) as u32 + 4, STEPS / cell_size);
        Self {
            origin: low - usual_size - 1.5 * cell_size,
            steps_per_unit,
            last_step: ((cells << STEP_BITS) - 1) as f32,
            cells,
            reach: (usual_size * steps_per_unit) as i32 + 1,
        }
    }

    #[inline(always)]
    fn step(self, at: f32) -> i32 {
        scalar::clamp((at - self.origin) * self.steps_per_unit, 0.0, self.last_step) as i32
    }

    #[inline(always)]
    fn steps<S: Simd>(self, at: f32x8<S>) -> i32x8<S> {
        ((at - self.origin) * self.steps_per_unit).max(0.0).min(self.last_step).to_int()
    }

    /// The first and last cells where a usual box can begin, and overlap this stretch.
    #[inline(always)]
    fn cells_near(self, low: f32, high: f32) -> [usize; 2] {
        let (first, last) = ((self.step(low) - self.reach).max(0), self.step(high));
        [(first >> STEP_BITS) as usize, (last >> STEP_BITS) as usize]
    }
}

impl Cells {
    /// Covers the few, which are not none, for `many` boxes that are like `sample`.
    pub(super) fn new(few: &[Aabb], sample: impl Iterator<Item = Aabb>, many: usize) -> Self {
        let usual = sample.fold(Vec2::ZERO, |most, aabb| most.max(aabb.size())) * ALLOWANCE;
        let (bounds, sizes) =
            few.iter().fold((Aabb::EMPTY, Vec2::ZERO), |(bounds, sizes), &aabb| {
                (bounds.union(aabb), sizes + aabb.size())
            });
        let whole = bounds.size() + usual;
        let cells = (many / MANY_PER_CELL).min(few.len() * MOST_CELLS_PER_BOX) as f32;
        let finest = (sizes / few.len() as f32 + usual) / MOST_CELLS_ACROSS_A_BOX;
        let side = scalar::max(
            scalar::sqrt(whole.x * whole.y / cells),
            scalar::max(whole.x, whole.y) / cells,
        );
        let cell = finest.max(Vec2::splat(side));
        Self {
            x: Axis::new([bounds.min.x, bounds.max.x], usual.x, cell.x),
            y: Axis::new([bounds.min.y, bounds.max.y], usual.y, cell.y),
        }
    }

    #[inline(always)]
    pub(super) fn count(&self) -> usize {
        self.x.cells as usize * self.y.cells as usize
    }

    /// The cells where a usual box can begin and overlap this one, a row at a time.
    #[inline(always)]
    pub(super) fn near(self, aabb: Aabb) -> impl Iterator<Item = RangeInclusive<usize>> {
        let [left, right] = self.x.cells_near(aabb.min.x, aabb.max.x);
        let [bottom, top] = self.y.cells_near(aabb.min.y, aabb.max.y);
        let width = self.x.cells as usize;
        (bottom..top + 1).map(move |row| row * width + left..=row * width + right)
    }

    /// The cell where each box begins, or if it is larger than usual, the one past the last.
    #[inline(always)]
    pub(super) fn of_eight<S: Simd>(&self, boxes: Boxes<S>) -> u32x8<S> {
        let (left, bottom) = (self.x.steps(boxes.min_x), self.y.steps(boxes.min_y));
        let is_large = (self.x.steps(boxes.max_x) - left).simd_gt(self.x.reach)
            | (self.y.steps(boxes.max_y) - bottom).simd_gt(self.y.reach);
        let cells = (bottom >> STEP_BITS) * self.x.cells as i32 + (left >> STEP_BITS);
        is_large.select(i32x8::splat(cells.simd, self.count() as i32), cells).cast_unsigned()
    }
}
