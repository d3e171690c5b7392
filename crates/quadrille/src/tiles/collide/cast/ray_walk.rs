//! Finds the tiles that a ray may touch, roughly in order.
//!
//! The walk reads a chunk in the lines, rows or columns, that lie most nearly along the ray. The
//! stretch of each that the ray crosses is one mask, so a step passes many cells, and a missing
//! chunk is one step. It errs towards offering too much: the exact test is the caller's.

use core::cell::Cell;

use crate::math::{Each, Point, bounds, max, min};
use crate::tiles::collide::{Block, PlacedGrid, best_first, rough_floor};
use crate::tiles::storage::{
    CellBox, Chunk, LAST, SIZE, bits_between, key_of, offset_of, origin_of, swapped,
};

/// The least by which the ray is widened, in cells: far above the walk's rounding at 1e9 cells.
const LEAST_MARGIN: f64 = 1e-5;
/// A ray that crosses more cells than this is searched for by halving, which skips any distance.
const LONGEST_WALK: i32 = 8192;
/// A ray that goes further than this along a line for each that it crosses is taken to lie along
/// them, which keeps the fixed-point numbers small.
const MOST_SLANT: f64 = 4096.0;

/// A ray in cells, whose first coordinate is the one that changes more.
struct Walk<'a> {
    /// The grid's axis that is the first coordinate.
    axis: usize,
    from: [f64; 2],
    delta: [f64; 2],
    /// The fraction that it takes to cross a cell, along each axis. It is finite.
    inverse: [f64; 2],
    margin: f64,
    start: f64,
    limit: &'a Cell<f64>,
}

impl PlacedGrid<'_> {
    /// Offers every tile within `margin` of a ray, from the fraction `start` to `limit`. The
    /// visitor lowers the limit when it finds a hit.
    #[inline]
    pub(crate) fn walk(
        &self,
        [from, delta]: [Point; 2],
        margin: f64,
        start: f64,
        limit: &Cell<f64>,
        mut visit: impl FnMut([i32; 2], &Chunk),
    ) {
        let per_unit = self.grid.per_unit;
        let in_cells = |point: Point| [point.x * per_unit[0], point.y * per_unit[1]];
        let step = in_cells(delta);
        let axis = usize::from(step[1].abs() > step[0].abs());
        let step = swapped(step, axis);
        let walk = Walk {
            axis,
            from: swapped(in_cells(from), axis),
            delta: step,
            inverse: step.each(|speed| min(1.0 / speed.abs(), 1e200).copysign(speed)),
            margin: min(LEAST_MARGIN + margin * max(per_unit[0], per_unit[1]), 0.5),
            start,
            limit,
        };
        let cells = self.grid.bounds;
        if step[0].abs() < f64::from(LONGEST_WALK) {
            return walk.through(self, cells, &mut visit);
        }
        let [a, b] = [start, limit.get()].each(|t| from + delta * t);
        let cells = self.cells_touching(bounds::grown([a.min(b), a.max(b)], margin));
        let root = Block { grid: self, cells, leaf: (LONGEST_WALK / 2) as u64 };
        let entry =
            |block: Block| bounds::entry(bounds::grown([from; 2], margin), delta, block.bounds());
        best_first(root, limit, &entry, &mut |block: Block| {
            walk.through(self, block.cells, &mut visit)
        });
    }
}

/// A number of cells under 2¹⁹, with 32 bits for its fraction. Adding 1.5 × 2²⁰ leaves just that in
/// the low bits.
#[inline(always)]
fn fixed_point(cells: f64) -> i64 {
    const SHIFTER: f64 = (3 << 19) as f64;
    (cells + SHIFTER).to_bits().wrapping_sub(SHIFTER.to_bits()) as i64
}

impl Walk<'_> {
    /// Narrows a range of fractions to when the ray is in some lines, from `first` to `last`.
    #[inline(always)]
    fn clip(&self, [start, end]: [f64; 2], axis: usize, first: i32, last: i32) -> [f64; 2] {
        let low = (f64::from(first) - self.margin - self.from[axis]) * self.inverse[axis];
        let high = (f64::from(last) + 1.0 + self.margin - self.from[axis]) * self.inverse[axis];
        [max(start, min(low, high)), min(end, max(low, high))]
    }

    /// The lines where the ray starts and ends along one axis, in a range of fractions.
    #[inline(always)]
    fn lines(&self, [start, end]: [f64; 2], axis: usize) -> [i32; 2] {
        let margin = self.margin.copysign(self.inverse[axis]);
        let at = |t: f64| self.from[axis] + self.delta[axis] * t;
        [rough_floor(at(start) - margin), rough_floor(at(end) + margin)]
    }

    /// Visits each chunk's key along one axis, with the fractions for which the ray is there.
    #[inline(always)]
    fn keys(&self, times: [f64; 2], axis: usize, mut visit: impl FnMut(i32, [f64; 2])) {
        let [mut key, last] = self.lines(times, axis).each(key_of);
        loop {
            let [start, end] = self.clip(times, axis, origin_of(key), origin_of(key) + LAST);
            if start > self.limit.get() {
                return;
            }
            if start <= end {
                visit(key, [start, min(end, self.limit.get())]);
            }
            if key == last {
                return;
            }
            key += (last - key).signum();
        }
    }

    #[inline]
    fn through(&self, grid: &PlacedGrid, cells: CellBox, visit: &mut impl FnMut([i32; 2], &Chunk)) {
        let [min, max] = [cells.min, cells.max].each(|corner| swapped(corner, self.axis));
        let times = self.clip([self.start, self.limit.get()], 0, min[0], max[0]);
        let times = self.clip(times, 1, min[1], max[1]);
        if cells.is_empty() || times[0] > times[1] {
            return;
        }
        self.keys(times, 1, |across, times| {
            self.keys(times, 0, |along, times| {
                if let Some(chunk) = grid.grid.table.get(swapped([along, across], self.axis)) {
                    self.through_chunk(chunk, [along, across].each(origin_of), times, visit);
                }
            });
        });
    }

    #[inline(always)]
    fn through_chunk(
        &self,
        chunk: &Chunk,
        origin: [i32; 2],
        times: [f64; 2],
        visit: &mut impl FnMut([i32; 2], &Chunk),
    ) {
        let crossed = |axis: usize| {
            let [a, b] = self.lines(times, axis);
            let [a, b] = [(a - origin[axis]).clamp(0, LAST), (b - origin[axis]).clamp(0, LAST)];
            bits_between(a.min(b) as usize, a.max(b) as usize)
        };
        let reach = crossed(0) & chunk.used_along(1 - self.axis);
        let used = crossed(1) & chunk.used_along(self.axis);
        if (reach == 0) | (used == 0) {
            return;
        }
        let is_falling = self.inverse[1] < 0.0;
        let ends = [used.trailing_zeros() as i32, used.ilog2() as i32];
        let [mut line, last] = swapped(ends, usize::from(is_falling));

        // The stretch of the first line that the ray crosses, and how that moves with each line.
        let slant = self.delta[0] * self.inverse[1].abs();
        let (mut low, mut high, mut step) = (0, (SIZE as i64) << 32, 0);
        if slant.abs() < MOST_SLANT {
            let middle = (f64::from(origin[1] + line) + 0.5 - self.from[1]) * self.inverse[1];
            let middle = self.from[0] + self.delta[0] * middle - f64::from(origin[0]);
            let half = slant.abs() * (0.5 + self.margin) + self.margin;
            [low, high, step] = [middle - half, middle + half, slant].each(fixed_point);
        }
        let (lines, onward) = (chunk.lines_along(self.axis), if is_falling { -1 } else { 1 });
        loop {
            let [first, end] = [low, high].each(|at| (at >> 32).clamp(0, LAST.into()) as usize);
            let mut bits = lines[offset_of(line)] & reach & bits_between(first, end);
            if bits != 0 {
                let across = origin[1] + line;
                let start = self.clip(times, 1, across, across)[0];
                while bits != 0 {
                    let place =
                        if self.delta[0] < 0.0 { bits.ilog2() } else { bits.trailing_zeros() };
                    let along = origin[0] + place as i32;
                    if self.clip([start, 0.0], 0, along, along)[0] > self.limit.get() {
                        break;
                    }
                    visit(swapped([along, across], self.axis), chunk);
                    bits ^= 1 << place;
                }
                let next = across + onward;
                if self.clip(times, 1, next, next)[0] > self.limit.get() {
                    return;
                }
            }
            if line == last {
                return;
            }
            (line, low, high) = (line + onward, low + step, high + step);
        }
    }
}
