//! The exposed faces in a box, joined into straight runs, so that a flat floor is one face.
//!
//! The box is read in windows of rows of bits. There the sides of full tiles, and their corners,
//! come from shifts. Tiles that are one-way, shaped or beside a shaped one give their faces one at a
//! time, and a last pass joins whatever is in line.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::placed::PlacedGrid;
use super::surface::square_cone;
use crate::math::{Bounds, Each, Point};
use crate::shape::Face;
use crate::tiles::storage::{CellBox, Form, SIZE, Side, bits_between, offset_of, ones, origin_of};

/// The side of a window, which with a cell of margin all round fits in a word.
const WINDOW: i32 = SIZE as i32 - 2;

/// The sine of the greatest angle between faces that are in line, but for `f64` rounding.
const IN_LINE: f64 = 1e-12;

/// A straight stretch of exposed surface in one material, in the grid's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FaceRun {
    /// Its ends, with the solid on the left, and the normals that it admits.
    pub face: Face,
    /// The cells that it starts and ends in.
    pub cells: [[i32; 2]; 2],
    pub material: u16,
    /// Whether it is the blocking side of one-way tiles.
    pub one_way: bool,
}

impl FaceRun {
    fn leads_to(&self, next: &Self) -> bool {
        let (normal, other) = (self.face.cone.normal, next.face.cone.normal);
        (self.material, self.one_way) == (next.material, next.one_way)
            && normal.cross(other).abs() <= IN_LINE
            && normal.dot(other) > 0.0
    }
}

/// Rows of bits, from one cell below and to the left of a window.
struct Window {
    origin: [i32; 2],
    full: [u64; SIZE],
    shaped: [u64; SIZE],
    /// Every tile that counts.
    tiles: [u64; SIZE],
    /// The material of them all, if they have just one.
    material: Option<u16>,
}

impl PlacedGrid<'_> {
    /// Fills `out` with the runs of the cells that a box of the grid's frame touches. Their order
    /// depends only on the tiles and the box.
    pub(crate) fn face_runs(&self, bounds: Bounds, out: &mut Vec<FaceRun>) {
        out.clear();
        let cells = self.cells_touching(bounds);
        if cells.is_empty() {
            return;
        }
        let is_small = |cells: CellBox| (0..2).all(|i| cells.max[i] - cells.min[i] < WINDOW);
        if is_small(cells) {
            if self.add_runs(cells, out) {
                join(out);
            }
            return;
        }
        let _ = self.grid.table.for_each_in(cells, |key, _| {
            let min = CellBox::of_chunk(key).min;
            for quarter in (CellBox { min: [0; 2], max: [1; 2] }).iter() {
                let min = [0, 1].each(|i| min[i] + quarter[i] * SIZE as i32 / 2);
                let part = CellBox::sized(min, [SIZE as u32 / 2; 2]).intersection(cells);
                if !part.is_empty() {
                    self.add_runs(part, out);
                }
            }
            ControlFlow::<()>::Continue(())
        });
        join(out);
    }

    #[inline]
    fn read_window(&self, cells: CellBox, window: &mut Window) {
        let (around, mut is_first) = (cells.grown(1), true);
        let _ = self.grid.table.for_each_in(around, |key, chunk| {
            let ((rows, wanted), corner) = (around.within(key), key.each(origin_of));
            let moved = |bits: u64| (bits & wanted).rotate_right(offset_of(around.min[0]) as u32);
            for y in rows {
                let at = offset_of(corner[1] + y as i32 - around.min[1]);
                window.tiles[at] |= moved(self.row(chunk, y));
                window.full[at] |= moved(self.full_row(chunk, y));
                window.shaped[at] |= moved(self.shaped_row(chunk, y));
            }
            window.material =
                chunk.only_material().filter(|&it| is_first || window.material == Some(it));
            is_first = false;
            ControlFlow::<()>::Continue(())
        });
    }

    /// Adds the runs of one window, and says whether some may still have to be joined.
    fn add_runs(&self, cells: CellBox, out: &mut Vec<FaceRun>) -> bool {
        let (origin, none) = (cells.grown(1).min, [0; SIZE]);
        let mut window = Window { origin, full: none, shaped: none, tiles: none, material: None };
        self.read_window(cells, &mut window);
        let [width, height] = [0, 1].each(|i| (cells.max[i] - origin[i]) as usize);
        let Window { full, shaped, tiles, .. } = &window;

        // For each side, the full tiles that are exposed there, and have no shaped neighbour.
        let (mut exposed, mut any_single) = ([[0; 4]; SIZE], false);
        for y in 1..=height {
            let near = shaped[y - 1] | shaped[y] | shaped[y + 1];
            let beside = [full[y] << 1, full[y] >> 1, full[y - 1], full[y + 1]];
            let buried = beside.iter().fold(full[y], |all, one| all & one);
            let own = tiles[y] & !buried & bits_between(1, width);
            let plain = own & full[y] & !(near | near << 1 | near >> 1);
            exposed[y] = beside.each(|it| plain & !it);
            for x in ones(own ^ plain) {
                self.add_faces_of(window.cell([x as i32, y as i32]), out);
                any_single = true;
            }
        }
        for y in 1..=height {
            for side in Side::ALL {
                while let Some(x) = ones(exposed[y][side as usize]).next() {
                    out.push(self.take_run(&window, &mut exposed, [x as i32, y as i32], side));
                }
            }
        }
        any_single
    }

    /// Where slopes meet at a point, the faces of a pocket can be reached from outside it. So each
    /// takes the corner of its own tile, or it would pull in whatever leans on that point.
    fn add_faces_of(&self, cell: [i32; 2], out: &mut Vec<FaceRun>) {
        let ((form, material), start) = (self.grid.lookup(cell), out.len());
        let (cells, one_way) = ([cell; 2], matches!(form, Form::OneWay(_)));
        self.for_each_face(cell, form, |&face| {
            out.push(FaceRun { face, cells, material, one_way })
        });
        let (own, has_slopes) = (&mut out[start..], !self.is_among_squares(cell));
        for at in (0..own.len()).filter(|_| has_slopes) {
            let face = own[at].face;
            if let Some(next) = own.iter_mut().map(|it| &mut it.face).find(|it| it.from == face.to)
            {
                let normal = next.cone.normal;
                if next.cone.before == normal {
                    next.cone.before = face.cone.normal;
                }
                if face.cone.after == face.cone.normal {
                    own[at].face.cone.after = normal;
                }
            }
        }
    }

    /// The run whose lowest cell is at `first` in a window. Its bits are cleared.
    #[inline]
    fn take_run(
        &self,
        window: &Window,
        exposed: &mut [[u64; 4]; SIZE],
        first: [i32; 2],
        side: Side,
    ) -> FaceRun {
        let material_at =
            |at| window.material.unwrap_or_else(|| self.grid.lookup(window.cell(at)).1);
        let (material, onward) = (material_at(first), Side::of(1 - side.axis(), true));
        let mut last = first;
        loop {
            exposed[offset_of(last[1])][side as usize] ^= 1 << last[0];
            let next @ [x, y] = onward.beyond(last);
            if exposed[offset_of(y)][side as usize] >> x & 1 == 0 || material_at(next) != material {
                break;
            }
            last = next;
        }
        let is_full = |[x, y]: [i32; 2]| window.full[offset_of(y)] >> x & 1 == 1;
        let cone = square_cone(side, |way| {
            let next = way.beyond(if way.is_max() { last } else { first });
            is_full(next) || is_full(side.beyond(next))
        });
        let [min, max] = [first, last].each(|at| window.cell(at));
        let [from, to] = self.side_of(CellBox { min, max }, side);
        let cells = if matches!(side, Side::MinY | Side::MaxX) { [min, max] } else { [max, min] };
        FaceRun { face: Face::new(from, to, cone), cells, material, one_way: false }
    }
}

impl Window {
    #[inline]
    fn cell(&self, [x, y]: [i32; 2]) -> [i32; 2] {
        [self.origin[0] + x, self.origin[1] + y]
    }
}

/// Joins each run to the one that carries on from it. Neighbours have the same bits for a point
/// that they share.
fn join(runs: &mut Vec<FaceRun>) {
    let key = |point: Point| [point.x, point.y].each(|at| (at + 0.0).to_bits());
    runs.sort_unstable_by_key(|run| (key(run.face.from), key(run.face.to), run.cells[0]));
    for index in 0..runs.len() {
        // A run that has been taken into another is left with no length.
        while runs[index].face.from != runs[index].face.to {
            let end = key(runs[index].face.to);
            let first = runs.partition_point(|run| key(run.face.from) < end);
            let mut starting = (first..runs.len()).take_while(|&i| key(runs[i].face.from) == end);
            let carries_on =
                |&i: &usize| key(runs[i].face.to) != end && runs[index].leads_to(&runs[i]);
            let Some(next) = starting.find(carries_on) else { break };
            let FaceRun { face, cells, .. } = runs[next];
            runs[next].face.to = face.from;
            let run = &mut runs[index];
            (run.face.to, run.cells[1]) = (face.to, cells[1]);
            if face.cone.after != face.cone.normal {
                run.face.cone.after = face.cone.after;
            }
        }
    }
    runs.retain(|run| run.face.from != run.face.to);
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::math::Pose;
    use crate::shape::Cone;
    use crate::tiles::collide::scan::Tiles;
    use crate::tiles::storage::tests::{random_edit, random_tile};
    use crate::{Tile, TileGrid};

    #[test]
    fn a_ramp_and_a_floor_are_one_run_each_until_the_material_changes() {
        let tile = |[x, y]: [i32; 2]| match x - y {
            ..0 => Tile::EMPTY,
            0 => Tile::SLOPE,
            _ => Tile::SOLID.with_material(u16::from(x >= 150)),
        };
        let (grid, mut runs) = (TileGrid::from_fn([1.0, 1.0], [200, 3], tile).unwrap(), Vec::new());
        grid.placed(Pose::IDENTITY).face_runs([Point::ZERO, Point::new(180.5, 9.0)], &mut runs);
        runs.retain(|run| run.face.cone.normal.y > 0.0);
        runs.sort_by_key(|run| run.cells[0]);
        let convex_ends = |Cone { before, normal, after }| {
            [before, after].each(|limit| normal.cross(limit).abs() > IN_LINE)
        };
        let found: Vec<_> =
            runs.iter().map(|run| (run.cells, run.material, convex_ends(run.face.cone))).collect();
        let ramp = ([[2, 2], [0, 0]], 0, [true, true]);
        let stone = ([[149, 2], [3, 2]], 0, [false, true]);
        assert_eq!(found, [ramp, stone, ([[180, 2], [150, 2]], 1, [false, false])]);
    }

    #[test]
    fn the_windows_give_the_faces_of_single_tiles_joined() {
        let (mut found, mut expected, mut total) = (Vec::new(), Vec::new(), 0);
        for seed in 0..200 {
            let (rng, mut grid) = (&mut Rng::with_seed(seed), TileGrid::new([0.7, 1.5]).unwrap());
            (0..6).for_each(|_| random_edit(rng, &mut grid, &mut Vec::new()));
            grid.fill_with([-6, -6], [12, 12], |_| random_tile(rng)).unwrap();
            let placed = grid.placed(Pose::IDENTITY).one_way(rng.bool());
            let placed = placed.ignoring(&[2][..rng.usize(..2)]);
            let reach = if rng.bool() { 20.0 } else { 90.0 };
            let bounds = [-reach, reach].each(|far| Point::new(rng.f64(), rng.f64()) * far);
            placed.face_runs(bounds, &mut found);

            expected.clear();
            placed.for_each(placed.cells_touching(bounds), Tiles::Exposed, |cell, _| {
                placed.add_faces_of(cell, &mut expected);
            });
            join(&mut expected);
            assert_eq!(found.len(), expected.len(), "seed {seed}");
            assert!(found.iter().all(|run| expected.contains(run)), "seed {seed}");
            total += found.len();
        }
        assert!(total > 10_000);
    }
}
