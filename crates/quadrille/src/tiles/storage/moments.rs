//! The area of a grid's tiles and its first and second moments, for each material.
//!
//! The sums are integers, so taking a tile away undoes adding it exactly, and the same tiles give
//! the same sums whatever the order of the edits. They wrap, which does no harm: only the sums about
//! the middle of the grid are read, and those fit.

use alloc::vec::Vec;
use core::num::Wrapping;

use super::cells::{Bitmap, SIZE, cell_in, ones, runs};
use super::chunk::Chunk;
use super::polygon::{CellPolygon, UNIT};
use crate::math::Each;

type Sum = Wrapping<i128>;

fn sum(value: impl Into<i128>) -> Sum {
    Wrapping(value.into())
}

/// Over a polygon, in the units of its cell: twice the area, and for each axis 6 times the integral
/// of the coordinate and 12 times that of its square.
struct Integrals {
    area: i64,
    first: [i64; 2],
    second: [i128; 2],
}

impl Integrals {
    const SQUARE: Self = {
        let unit = UNIT as i64;
        Self {
            area: 2 * unit.pow(2),
            first: [3 * unit.pow(3); 2],
            second: [4 * (unit as i128).pow(4); 2],
        }
    };

    /// Sums the triangles between the cell's corner and each edge.
    fn of(polygon: &CellPolygon) -> Self {
        let mut all = Self { area: 0, first: [0; 2], second: [0; 2] };
        for edge in polygon.edges() {
            let [a, b] = edge.each(|point| point.each(i64::from));
            let area = a[0] * b[1] - a[1] * b[0];
            all.area += area;
            for (axis, (a, b)) in a.into_iter().zip(b).enumerate() {
                all.first[axis] += area * (a + b);
                all.second[axis] += i128::from(area) * i128::from(a * a + a * b + b * b);
            }
        }
        all
    }
}

/// Along one axis, the sums over tiles of each [integral](Integrals) times 1, the cell's number and
/// its square, as far as they are needed.
#[derive(Clone, Copy, Default)]
struct AxisSums {
    area: [Sum; 3],
    first: [Sum; 2],
    second: Sum,
}

impl AxisSums {
    /// The area, and its first and second moments about the start of a cell, all in cells.
    fn about(&self, cell: i32) -> [f64; 3] {
        let (Self { area, first, second }, by) = (self, sum(cell));
        let area_times_cell = area[1] - by * area[0];
        let area_times_square = area[2] - by * (area[1] + area_times_cell);
        let unit = f64::from(UNIT);
        let square = unit * unit;
        let of_area = |sum: Sum| sum.0 as f64 / (2.0 * square);
        let of_first = |sum: Sum| sum.0 as f64 / (6.0 * square * unit);
        let within_cells = second.0 as f64 / (12.0 * square * square);
        [
            of_area(area[0]),
            of_area(area_times_cell) + of_first(first[0]),
            of_area(area_times_square) + 2.0 * of_first(first[1] - by * first[0]) + within_cells,
        ]
    }
}

/// Sorted by material.
#[derive(Clone, Default)]
pub(crate) struct Moments(Vec<(u16, [AxisSums; 2])>);

impl Moments {
    /// For each material in use, and each axis, the area and its two moments about a cell.
    pub(crate) fn about(&self, cell: [i32; 2]) -> impl Iterator<Item = (u16, [[f64; 3]; 2])> {
        let in_use = self.0.iter().filter(|(_, sums)| sums[0].area[0].0 != 0);
        in_use.map(move |(material, sums)| (*material, [0, 1].each(|i| sums[i].about(cell[i]))))
    }

    /// Allocates nothing once it has had as many materials.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }

    /// Adds a tile if `sign` is 1, and takes it away if it is -1.
    pub(crate) fn add_tile(
        &mut self,
        cell: [i32; 2],
        polygon: &CellPolygon,
        material: u16,
        sign: i64,
    ) {
        if !polygon.points().is_empty() {
            self.add_run(cell, 1, &Integrals::of(polygon), material, sign);
        }
    }

    /// The same, for the tiles of a chunk that are in a mask.
    pub(crate) fn add_chunk(&mut self, key: [i32; 2], chunk: &Chunk, mask: &Bitmap, sign: i64) {
        for y in (0..SIZE).filter(|&y| mask[y] != 0) {
            let mut full = chunk.full_row(y) & mask[y];
            while let Some(x) = ones(full).next() {
                let material = chunk.material([x, y]);
                let same = full & chunk.row_of(&[material], y);
                for (first, last) in runs(same) {
                    let len = (last + 1 - first) as i64;
                    self.add_run(cell_in(key, [first, y]), len, &Integrals::SQUARE, material, sign);
                }
                full ^= same;
            }
            for x in ones(chunk.special_row(y) & mask[y]) {
                let (form, material) = chunk.lookup([x, y]);
                self.add_tile(cell_in(key, [x, y]), form.polygon(), material, sign);
            }
        }
    }

    /// `len` like tiles in a row.
    fn add_run(&mut self, start: [i32; 2], len: i64, tile: &Integrals, material: u16, sign: i64) {
        let place =
            self.0.binary_search_by_key(&material, |entry| entry.0).unwrap_or_else(|place| {
                self.0.insert(place, (material, Default::default()));
                place
            });
        // The sums of 0..len, and of their squares.
        let along = [len * (len - 1) / 2, len * (len - 1) * (2 * len - 1) / 6];
        for (axis, [steps, squares]) in [along, [0; 2]].into_iter().enumerate() {
            let (sums, at) = (&mut self.0[place].1[axis], i64::from(start[axis]));
            let cells = len * at + steps;
            let powers = [sum(len), sum(cells), sum(at) * sum(cells + steps) + sum(squares)];
            (0..3).for_each(|i| sums.area[i] += sum(sign * tile.area) * powers[i]);
            (0..2).for_each(|i| sums.first[i] += sum(sign * tile.first[axis]) * powers[i]);
            sums.second += Wrapping(tile.second[axis]) * sum(sign * len);
        }
    }
}
