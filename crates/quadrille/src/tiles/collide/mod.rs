//! The exact tests against a grid at a pose.
//!
//! Arguments and results are in the world. The work is done in the grid's frame, in `f64`, where
//! the corner of every cell is exact. Overlaps look at tiles. Everything that gives a normal looks
//! only at exposed faces, so no seam can give one.

mod box_cast;
mod cast;
mod contact;
mod corners;
mod distance;
mod overlap;
mod pair;
mod pair_search;
mod ray;
mod ray_walk;
mod scan;
mod search;
mod slender;
mod surface;
mod way_out;

use super::cells::CellBox;
use super::grid::TileGrid;
use super::polygon::UNIT;
use super::table::reading_order;
use super::tile::Form;
use crate::math::{Aabb, Each, Pose, Vec2};
use crate::shape::{AIMING_ERROR, Bounds, around, grown, max as greater, min as lesser};
use crate::shape::{Frame, Point, Probe, Shape, ShapeContact, ShapeHit, tolerance};

/// Room for `f64` rounding in a change of frame, as a share of the coordinates.
const NOISE: f64 = 1e-13;

const EVERYWHERE: Aabb = Aabb { min: Aabb::EMPTY.max, max: Aabb::EMPTY.min };

/// A grid at a pose. Whatever it is given must be valid already.
#[derive(Clone, Copy)]
pub(crate) struct PlacedGrid<'a> {
    grid: &'a TileGrid,
    pose: Pose,
    frame: Frame,
    /// The size of a cell.
    size: Point,
    one_way: bool,
}

/// Where a ray or a cast first meets a grid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileHit {
    pub(crate) fraction: f32,
    pub(crate) point: Vec2,
    /// Faces the caster.
    pub(crate) normal: Vec2,
    pub(crate) started_inside: bool,
    pub(crate) cell: [i32; 2],
    pub(crate) material: u16,
    pub(crate) one_way: bool,
    /// The caster's cell, if it is a grid.
    pub(crate) other_cell: Option<[i32; 2]>,
}

impl TileHit {
    /// The order to choose among hits by: the earliest, the most head-on, and the first cell.
    fn precedes(&self, other: &Self, delta: Vec2) -> bool {
        let rank = |hit: &Self| {
            let cells = (reading_order(&hit.cell), hit.other_cell);
            (!hit.started_inside, hit.fraction, hit.normal.dot(delta), hit.one_way, cells)
        };
        rank(self) < rank(other)
    }
}

/// A contact, whose normal goes from the grid to the other thing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileContact {
    pub(crate) cell: [i32; 2],
    pub(crate) other_cell: Option<[i32; 2]>,
    pub(crate) contact: ShapeContact,
}

/// The closest points of a grid and another thing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileGap {
    pub(crate) distance: f32,
    pub(crate) point: Vec2,
    pub(crate) other_point: Vec2,
    pub(crate) cell: [i32; 2],
}

impl TileGrid {
    #[inline]
    pub(crate) fn placed(&self, pose: Pose) -> PlacedGrid<'_> {
        let size = self.cell_size().into();
        PlacedGrid { grid: self, pose, frame: pose.into(), size, one_way: true }
    }
}

impl PlacedGrid<'_> {
    /// Says whether one-way tiles count.
    #[inline]
    pub(crate) fn one_way(self, one_way: bool) -> Self {
        Self { one_way, ..self }
    }

    #[inline]
    fn counts(&self, form: &Form) -> bool {
        self.one_way || !matches!(form, Form::OneWay(_))
    }

    /// The longer side of a cell.
    #[inline]
    fn cell_reach(&self) -> f32 {
        self.grid.cell_size().max_element()
    }

    /// How many cells make one unit, along each axis.
    #[inline]
    fn per_unit(&self) -> Point {
        Point::new(self.grid.per_unit[0], self.grid.per_unit[1])
    }

    /// A length below any detail of a tile, and above the rounding of any cell's corner.
    #[inline]
    fn hair(&self) -> f64 {
        lesser(self.size.x, self.size.y) / (32.0 * f64::from(UNIT))
    }

    /// How deep something of this reach may be, and still be on the surface, given where it is in
    /// the world and in this frame.
    #[inline]
    fn tolerance(&self, position: Vec2, local: Point, reach: f64) -> f64 {
        let coordinate = position.abs().max(self.pose.position.abs()).max_element();
        tolerance(greater(coordinate.into(), local.magnitude()), reach, self.cell_reach().into())
    }

    #[inline]
    fn to_world(self, local: Point) -> Vec2 {
        self.frame.to_world(local).to_vec2()
    }

    /// The lowest corner of a cell.
    #[inline]
    fn corner(&self, [x, y]: [i32; 2]) -> Point {
        Point::new(f64::from(x) * self.size.x, f64::from(y) * self.size.y)
    }

    /// A point of a tile's polygon. Neighbours get the same bits for a point that they share.
    #[inline]
    fn point_in(&self, cell: [i32; 2], units: [u16; 2]) -> Point {
        let along = |i: usize| f64::from(cell[i]) + f64::from(units[i]) / f64::from(UNIT);
        Point::new(along(0) * self.size.x, along(1) * self.size.y)
    }

    #[inline]
    fn bounds_of(&self, cells: CellBox) -> Bounds {
        [self.corner(cells.min), self.corner(cells.max.each(|last| last + 1))]
    }

    /// The cells that a box touches, among those that may hold tiles.
    #[inline]
    fn cells_touching(&self, [min, max]: Bounds) -> CellBox {
        let first = [min.x / self.size.x, min.y / self.size.y].each(|at| !floor(-at));
        let last = [max.x / self.size.x, max.y / self.size.y].each(floor);
        CellBox { min: first, max: last }.intersection(self.grid.bounds)
    }

    /// Brings each convex piece of a shape into this frame.
    #[inline]
    fn for_each_probe(&self, shape: &Shape, at: Pose, visit: impl FnMut(u32, &Probe)) {
        shape.for_each_probe(at, self.pose, self.cell_reach(), EVERYWHERE, visit);
    }

    #[inline]
    fn hit_on(&self, cell: [i32; 2], hit: ShapeHit) -> TileHit {
        let ShapeHit { fraction, point, normal, started_inside, .. } = hit;
        let (form, material) = self.grid.look(cell);
        let one_way = matches!(form, Form::OneWay(_));
        TileHit {
            fraction,
            point,
            normal,
            started_inside,
            cell,
            material,
            one_way,
            other_cell: None,
        }
    }
}

/// Rounds down, saturating. `f64::floor` is a library call on baseline x86-64.
#[inline(always)]
fn floor(value: f64) -> i32 {
    let truncated = value as i32;
    truncated.saturating_sub(i32::from(f64::from(truncated) > value))
}

/// Rounds down a number that fits an `i32`, except that a whole number may give one less. Adding
/// 1.5 × 2⁵² leaves the rounded value in the low bits, at a fifth of the cost of [`floor`].
#[inline(always)]
fn rough_floor(value: f64) -> i32 {
    const SHIFTER: f64 = (3_u64 << 51) as f64;
    (value - 0.5 + SHIFTER).to_bits() as i32
}

#[inline(always)]
fn axes(point: Point) -> [f64; 2] {
    [point.x, point.y]
}

#[inline]
fn corners_of([min, max]: Bounds) -> [Point; 4] {
    [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)]
}
