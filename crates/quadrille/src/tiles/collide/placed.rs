//! A grid at a pose, and the arithmetic between its cells and its frame.

use crate::math::{Aabb, Bounds, Each, Frame, Point, Pose, Vec2, max, min, tolerance};
use crate::shape::{Probe, RawHit, Shape};
use crate::tiles::storage::{CellBox, Chunk, Form, TileGrid, UNIT};

const EVERYWHERE: Aabb = Aabb { min: Aabb::EMPTY.max, max: Aabb::EMPTY.min };

/// A grid at a pose. Whatever it is given must be valid already.
#[derive(Clone, Copy)]
pub(crate) struct PlacedGrid<'a> {
    pub(super) grid: &'a TileGrid,
    pub(super) pose: Pose,
    pub(super) frame: Frame,
    /// The size of a cell.
    pub(super) size: Point,
    pub(super) one_way: bool,
    /// Tiles of these materials count as empty.
    pub(super) ignored: &'a [u16],
}

impl TileGrid {
    #[inline]
    pub(crate) fn placed(&self, pose: Pose) -> PlacedGrid<'_> {
        let size = self.cell_size().into();
        PlacedGrid { grid: self, pose, frame: pose.into(), size, one_way: true, ignored: &[] }
    }
}

impl<'a> PlacedGrid<'a> {
    /// Takes tiles of these materials for empty, which exposes the faces behind them.
    #[inline]
    pub(crate) fn ignoring(self, ignored: &'a [u16]) -> Self {
        Self { ignored, ..self }
    }

    #[inline(always)]
    pub(super) fn ignores(&self, material: u16) -> bool {
        !self.ignored.is_empty() && self.ignored.contains(&material)
    }

    /// The form of a cell, which is empty if its material is ignored.
    #[inline(always)]
    pub(super) fn form(&self, cell: [i32; 2]) -> &'a Form {
        if self.ignored.is_empty() { self.grid.form(cell) } else { self.form_unless_ignored(cell) }
    }

    #[cold]
    fn form_unless_ignored(&self, cell: [i32; 2]) -> &'a Form {
        let (form, material) = self.grid.lookup(cell);
        if self.ignores(material) { &Form::Empty } else { form }
    }

    /// The cells of a chunk's row whose materials are not ignored.
    #[inline(always)]
    fn kept(&self, chunk: &Chunk, y: usize) -> u64 {
        if self.ignored.is_empty() { u64::MAX } else { !chunk.row_of(self.ignored, y) }
    }

    /// The tiles of a row that count.
    #[inline]
    pub(super) fn row(&self, chunk: &Chunk, y: usize) -> u64 {
        chunk.rows()[y] & self.kept(chunk, y) & !if self.one_way { 0 } else { chunk.one_way_row(y) }
    }

    /// The full tiles of a row that count.
    #[inline]
    pub(super) fn full_row(&self, chunk: &Chunk, y: usize) -> u64 {
        chunk.full_row(y) & self.kept(chunk, y)
    }

    /// The shaped tiles of a row that count.
    #[inline]
    pub(super) fn shaped_row(&self, chunk: &Chunk, y: usize) -> u64 {
        (chunk.special_row(y) ^ chunk.one_way_row(y)) & self.kept(chunk, y)
    }
    /// Says whether one-way tiles count.
    #[inline]
    pub(crate) fn one_way(self, one_way: bool) -> Self {
        Self { one_way, ..self }
    }

    #[inline]
    pub(super) fn counts(&self, form: &Form) -> bool {
        self.one_way || !matches!(form, Form::OneWay(_))
    }

    /// The longer side of a cell.
    #[inline]
    pub(super) fn cell_reach(&self) -> f32 {
        self.grid.cell_size().max_element()
    }

    /// How many cells make one unit, along each axis.
    #[inline]
    pub(super) fn per_unit(&self) -> Point {
        Point::new(self.grid.per_unit[0], self.grid.per_unit[1])
    }

    /// A length below any detail of a tile, and above the rounding of any cell's corner.
    #[inline]
    pub(super) fn epsilon(&self) -> f64 {
        min(self.size.x, self.size.y) / (32.0 * f64::from(UNIT))
    }

    /// How deep something of this reach may be, and still be on the surface, given where it is in
    /// the world and in this frame.
    #[inline]
    pub(super) fn tolerance(&self, position: Vec2, local: Point, reach: f64) -> f64 {
        let coordinate = position.abs().max(self.pose.position.abs()).max_element();
        tolerance(max(coordinate.into(), local.magnitude()), reach, self.cell_reach().into())
    }

    #[inline]
    pub(super) fn to_world(self, local: Point) -> Vec2 {
        self.frame.to_world(local).to_vec2()
    }

    /// The lowest corner of a cell.
    #[inline]
    pub(super) fn corner(&self, [x, y]: [i32; 2]) -> Point {
        Point::new(f64::from(x) * self.size.x, f64::from(y) * self.size.y)
    }

    /// A point of a tile's polygon. Neighbours get the same bits for a point that they share.
    #[inline]
    pub(super) fn point_in(&self, cell: [i32; 2], units: [u16; 2]) -> Point {
        let along = |i: usize| f64::from(cell[i]) + f64::from(units[i]) / f64::from(UNIT);
        Point::new(along(0) * self.size.x, along(1) * self.size.y)
    }

    #[inline]
    pub(super) fn bounds_of(&self, cells: CellBox) -> Bounds {
        [self.corner(cells.min), self.corner(cells.max.each(|last| last + 1))]
    }

    /// The cells that a box touches, among those that may hold tiles.
    #[inline]
    pub(super) fn cells_touching(&self, [low, high]: Bounds) -> CellBox {
        let first = [low.x / self.size.x, low.y / self.size.y].each(|at| !floor(-at));
        let last = [high.x / self.size.x, high.y / self.size.y].each(floor);
        CellBox { min: first, max: last }.intersection(self.grid.bounds)
    }

    /// Brings each convex piece of a shape into this frame.
    #[inline]
    pub(super) fn for_each_probe(&self, shape: &Shape, at: Pose, visit: impl FnMut(u32, &Probe)) {
        shape.for_each_probe(at, self.pose, self.cell_reach(), EVERYWHERE, visit);
    }

    #[inline]
    pub(super) fn hit_on(&self, cell: [i32; 2], hit: RawHit) -> RawHit {
        let (form, material) = self.grid.lookup(cell);
        RawHit { tile: Some((cell, material)), one_way: matches!(form, Form::OneWay(_)), ..hit }
    }
}

/// Rounds down, saturating. `f64::floor` is a library call on baseline x86-64.
#[inline(always)]
pub(crate) fn floor(value: f64) -> i32 {
    let truncated = value as i32;
    truncated.saturating_sub(i32::from(f64::from(truncated) > value))
}

/// Rounds down a number that fits an `i32`, except that a whole number may give one less. Adding
/// 1.5 × 2⁵² leaves the rounded value in the low bits, at a fifth of the cost of [`floor`].
#[inline(always)]
pub(crate) fn rough_floor(value: f64) -> i32 {
    const SHIFTER: f64 = (3_u64 << 51) as f64;
    (value - 0.5 + SHIFTER).to_bits() as i32
}

#[inline(always)]
pub(crate) fn axes(point: Point) -> [f64; 2] {
    [point.x, point.y]
}
