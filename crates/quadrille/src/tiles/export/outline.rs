//! Outlines: the exposed faces of every tile, linked end to end in exact integers.

use alloc::vec::Vec;

use super::selection::Export;
use crate::math::{Each, Vec2};
use crate::tiles::faces::for_each_face;
use crate::tiles::storage::{CellPolygon, SIZE, Side, UNIT, cell_in, ones};

/// A closed loop around some tiles, or around a hole in them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// Its corners, in cells. The last joins the first.
    ///
    /// The solid is on the [`perp`](Vec2::perp) side of every edge. So if y points up, a loop
    /// around tiles runs anticlockwise, and one around a hole runs clockwise.
    pub points: Vec<Vec2>,
    /// The material of its tiles if they were [kept apart](Export::by_material), and otherwise 0.
    pub material: u16,
    /// Whether the tiles are outside the loop.
    pub is_hole: bool,
}

/// A face, in units of a tile's polygon from the grid's origin.
#[derive(Clone, Copy)]
struct Edge {
    from: [i64; 2],
    step: [i32; 2],
    material: u16,
    traced: bool,
}

impl Edge {
    fn start(&self) -> (u16, i64, i64) {
        (self.material, self.from[1], self.from[0])
    }

    fn end(&self) -> (u16, i64, i64) {
        let (material, y, x) = self.start();
        (material, y + i64::from(self.step[1]), x + i64::from(self.step[0]))
    }

    /// The sine of the turn into `next`, times both lengths.
    fn turn(&self, next: &Self) -> i64 {
        let [a, b] = [self.step, next.step].each(|step| step.each(i64::from));
        a[0] * b[1] - a[1] * b[0]
    }
}

pub(super) fn trace(export: Export<'_>, out: &mut Vec<Outline>) {
    out.clear();
    let mut edges = exposed_edges(export);
    edges.sort_unstable_by_key(|edge| (edge.start(), edge.step));
    for first in 0..edges.len() {
        let (origin, material) = (edges[first].from, edges[first].material);
        let (mut points, mut twice_area, mut index) = (Vec::new(), 0, first);
        while !edges[index].traced {
            edges[index].traced = true;
            let edge = edges[index];
            let arm = |axis: usize| i128::from(edge.from[axis] - origin[axis]);
            twice_area += arm(0) * i128::from(edge.step[1]) - arm(1) * i128::from(edge.step[0]);
            index = successor(&edges, &edge).unwrap_or(first);
            if edge.turn(&edges[index]) != 0 {
                let corner =
                    edges[index].from.each(|units| (units as f64 / f64::from(UNIT)) as f32);
                points.push(Vec2::from(corner));
            }
        }
        if !points.is_empty() {
            // The loop began at its lowest corner, which was the last to be reached.
            points.rotate_right(1);
            out.push(Outline { points, material, is_hole: twice_area < 0 });
        }
    }
}

/// Where tiles meet at a point, the sharpest turn towards the solid stays with the same tile.
fn successor(edges: &[Edge], edge: &Edge) -> Option<usize> {
    let first = edges.partition_point(|other| other.start() < edge.end());
    let choices = (first..edges.len()).take_while(|&index| edges[index].start() == edge.end());
    choices.max_by(|&a, &b| {
        let side = |next: usize| edge.turn(&edges[next]).signum();
        side(a).cmp(&side(b)).then_with(|| 0.cmp(&edges[a].turn(&edges[b])))
    })
}

fn exposed_edges(export: Export<'_>) -> Vec<Edge> {
    let mut edges = Vec::new();
    export.for_each_chunk(|key, chunk| {
        let is_mixed = export.only_material(chunk).is_none();
        let full = |y: usize| if y < SIZE && !is_mixed { chunk.full_row(y) } else { 0 };
        for y in 0..SIZE {
            let buried =
                full(y) & full(y) << 1 & full(y) >> 1 & full(y.wrapping_sub(1)) & full(y + 1);
            for x in ones(chunk.rows()[y] & !buried) {
                let (cell, material) =
                    (cell_in(key, [x, y]), export.material(chunk.material([x, y])));
                let neighbour = |side: Side| {
                    let cell = side.beyond(cell);
                    let is_like = export.cells.contains(cell)
                        && (!export.by_material || export.grid.get(cell).material == material);
                    if is_like { export.grid.form(cell).solid() } else { &CellPolygon::NONE }
                };
                for_each_face(chunk.form([x, y]).solid(), neighbour, |[a, b]| {
                    let from =
                        [0, 1].each(|i| i64::from(cell[i]) * i64::from(UNIT) + i64::from(a[i]));
                    let step = [0, 1].each(|i| i32::from(b[i]) - i32::from(a[i]));
                    edges.push(Edge { from, step, material, traced: false });
                });
            }
        }
    });
    edges
}
