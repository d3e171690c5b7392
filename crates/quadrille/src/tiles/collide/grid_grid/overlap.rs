//! The tiles of two grids that overlap.
//!
//! Each chunk of the first grid is cut down to the rows and columns that the second's tiles could
//! reach, so the cost follows the area where they meet.

use core::ops::ControlFlow;

use crate::math::{Bounds, Each, FRAME_ERROR, Frame, Point, bounds, max, min};
use crate::tiles::collide::{PlacedGrid, Tiles, floor};
use crate::tiles::storage::{CellBox, Form, LAST, bits_between, cell_in, origin_of, runs};

/// Tiles that touch exactly in one grid's frame can be this share of their coordinates apart in the
/// other's, and it must not matter which grid asks.
const TURNING_ERROR: f64 = 8.0 * f64::EPSILON;

/// A tile, and its cell.
pub(crate) type GridTile<'a> = ([i32; 2], &'a Form);

/// The box around a box, in another frame.
#[inline]
pub(crate) fn transformed(place: Frame, [min, max]: Bounds) -> Bounds {
    let (centre, half) = (place.to_world((min + max) * 0.5), (max - min) * 0.5);
    let reach = place.upright(half);
    let noise = FRAME_ERROR * (centre.magnitude() + reach.magnitude() + place.origin.magnitude());
    bounds::grown([centre - reach, centre + reach], noise)
}

/// A turned box, as the stretch of x that it covers in each row of cells.
struct Slices {
    bounds: Bounds,
    /// For each of its two pairs of sides, x = slope × y + offset on the left and on the right.
    sides: [(f64, [f64; 2]); 2],
}

impl Slices {
    /// A side that is flatter than this bounds no row better than the box does.
    const FLATTEST: f64 = 1e-3;

    fn new(place: Frame, local: Bounds) -> Self {
        let bounds = transformed(place, local);
        let margin =
            FRAME_ERROR / Self::FLATTEST * max(bounds[0].magnitude(), bounds[1].magnitude());
        let corners = bounds::corners(local).each(|corner| place.to_world(corner));
        let sides = [place.axis, place.axis.perp()].each(|along| {
            let slope = if along.y.abs() < Self::FLATTEST { 0.0 } else { along.x / along.y };
            let [left, right] =
                bounds::around(corners.each(|at| Point::splat(at.x - slope * at.y)));
            (slope, [left.x - margin, right.x + margin])
        });
        Self { bounds, sides }
    }

    #[inline]
    fn between(&self, bottom: f64, top: f64) -> [f64; 2] {
        self.sides.iter().fold(
            self.bounds.each(|corner| corner.x),
            |[left, right], &(slope, offsets)| {
                let (a, b) = (slope * bottom, slope * top);
                [max(left, min(a, b) + offsets[0]), min(right, max(a, b) + offsets[1])]
            },
        )
    }
}

impl<'a> PlacedGrid<'a> {
    /// Visits each tile of this grid and each of the other's that touch.
    pub(super) fn for_each_pair<'b, B>(
        &self,
        other: &PlacedGrid<'b>,
        mut visit: impl FnMut(GridTile<'a>, GridTile<'b>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if other.grid.is_empty() {
            return ControlFlow::Continue(());
        }
        let (to_mine, to_theirs) =
            (self.frame.relative(other.frame), other.frame.relative(self.frame));
        let under = |cells| other.cells_touching(transformed(to_theirs, self.bounds_of(cells)));
        let reach = Slices::new(to_mine, other.bounds_of(other.grid.bounds));
        let cells = self.cells_touching(reach.bounds);
        let per_unit = self.per_unit().x;
        let spread = to_theirs.origin.magnitude() + self.size.magnitude();
        self.grid.table.for_each_in(cells, |key, chunk| {
            if !other.has_tiles_in(under(cells.intersection(CellBox::of_chunk(key)))) {
                return ControlFlow::Continue(());
            }
            let (rows, wanted) = cells.within(key);
            for y in rows {
                let bits = self.row(chunk, y) & wanted;
                if bits == 0 {
                    continue;
                }
                let bottom = self.corner(cell_in(key, [0, y])).y;
                let [first, last] = (reach.between(bottom, bottom + self.size.y))
                    .each(|x| floor(x * per_unit - f64::from(origin_of(key[0]))));
                if first > LAST || last < 0 {
                    continue;
                }
                let bits = bits & bits_between(first.max(0) as usize, last.min(LAST) as usize);
                for (first, last) in runs(bits) {
                    let run =
                        CellBox { min: cell_in(key, [first, y]), max: cell_in(key, [last, y]) };
                    if last > first && !other.has_tiles_in(under(run)) {
                        continue;
                    }
                    for x in first..=last {
                        let mine @ (cell, form) = (cell_in(key, [x, y]), chunk.form([x, y]));
                        let corners = self.corners(cell, form).map(|at| to_theirs.to_world(at));
                        let gap = TURNING_ERROR * (corners.points()[0].magnitude() + spread);
                        other.scan(under(CellBox::at(cell)), Tiles::All, |cell, form| {
                            let touch = corners.touches(&other.corners(cell, form), gap);
                            if touch {
                                visit(mine, (cell, form))
                            } else {
                                ControlFlow::Continue(())
                            }
                        })?;
                    }
                }
            }
            ControlFlow::Continue(())
        })
    }

    /// Two tiles that touch, if any do.
    pub(crate) fn touching_pair<'b>(
        &self,
        other: &PlacedGrid<'b>,
    ) -> Option<(GridTile<'a>, GridTile<'b>)> {
        self.for_each_pair(other, |mine, theirs| ControlFlow::Break((mine, theirs))).break_value()
    }

    pub(crate) fn overlaps_grid(&self, other: PlacedGrid) -> bool {
        self.touching_pair(&other).is_some()
    }

    pub(crate) fn cells_overlapping_grid(
        &self,
        other: PlacedGrid,
        mut visit: impl FnMut([i32; 2], [i32; 2]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.for_each_pair(&other, |mine, theirs| visit(mine.0, theirs.0))
    }
}
