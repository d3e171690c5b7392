//! Where two grids meet: their overlapping tiles, and their contacts.
//!
//! Each chunk of the first grid is cut down to the rows and columns that the second's tiles could
//! reach, so the cost follows the area where they meet.

use core::ops::ControlFlow;

use super::corners::Corners;
use super::scan::Tiles;
use super::{
    Bounds, NOISE, PlacedGrid, TileContact, around, corners_of, floor, greater, grown, lesser,
};
use crate::math::Each;
use crate::shape::{Cone, Frame, Point, Probe, ShapeContact};
use crate::tiles::cells::{CellBox, LAST, bits_between, cell_in, origin_of, runs};
use crate::tiles::polygon::CellPolygon;
use crate::tiles::tile::Form;

/// A tile has a face for each edge, and a neighbour can cut each of the four sides in two.
const MOST_FACES: usize = CellPolygon::CAPACITY + 4;

/// Tiles that touch exactly in one grid's frame can be this share of their coordinates apart in the
/// other's, and it must not matter which grid asks.
const TURNING_ERROR: f64 = 8.0 * f64::EPSILON;

/// A tile, and its cell.
pub(super) type Placed<'a> = ([i32; 2], &'a Form);

/// The box around a box, in another frame.
#[inline]
pub(super) fn seen_from(place: Frame, [min, max]: Bounds) -> Bounds {
    let (centre, half) = (place.to_world((min + max) * 0.5), (max - min) * 0.5);
    let (cos, sin) = (place.axis.x.abs(), place.axis.y.abs());
    let reach = Point::new(cos * half.x + sin * half.y, sin * half.x + cos * half.y);
    let noise = NOISE * (centre.magnitude() + reach.magnitude() + place.origin.magnitude());
    grown([centre - reach, centre + reach], noise)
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
        let bounds = seen_from(place, local);
        let margin = NOISE / Self::FLATTEST * greater(bounds[0].magnitude(), bounds[1].magnitude());
        let corners = corners_of(local).each(|corner| place.to_world(corner));
        let sides = [place.axis, place.axis.perp()].each(|along| {
            let slope = if along.y.abs() < Self::FLATTEST { 0.0 } else { along.x / along.y };
            let [left, right] = around(corners.each(|at| Point::splat(at.x - slope * at.y)));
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
                [
                    greater(left, lesser(a, b) + offsets[0]),
                    lesser(right, greater(a, b) + offsets[1]),
                ]
            },
        )
    }
}

impl<'a> PlacedGrid<'a> {
    /// Visits each tile of this grid and each of the other's that touch.
    fn for_each_pair<'b, B>(
        &self,
        other: &PlacedGrid<'b>,
        mut visit: impl FnMut(Placed<'a>, Placed<'b>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if other.grid.is_empty() {
            return ControlFlow::Continue(());
        }
        let (to_mine, to_theirs) =
            (self.frame.relative(other.frame), other.frame.relative(self.frame));
        let under = |cells| other.cells_touching(seen_from(to_theirs, self.bounds_of(cells)));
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
    pub(super) fn touching_pair<'b>(
        &self,
        other: &PlacedGrid<'b>,
    ) -> Option<(Placed<'a>, Placed<'b>)> {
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

    /// Grids that overlap, other than by one-way tiles, get at least one contact.
    pub(crate) fn grid_contacts(&self, other: PlacedGrid, mut visit: impl FnMut(TileContact)) {
        let (solid, other) = (self.one_way(false), other.one_way(false));
        let to_mine = self.frame.relative(other.frame);
        // The cells of an overlap that no contact accounts for.
        let (mut unmet, mut any, mut any_deep) = (None, false, false);
        let mut is_sunk = false;
        let _ = solid.for_each_pair::<()>(&other, |(cell, form), theirs| {
            let tolerance = solid.tolerance_for(&other, solid.corner(cell));
            other.with_probe(theirs, &solid, |probe| {
                if let Some(contact) = solid.press(probe, cell, form, |_| true) {
                    any = true;
                    any_deep |= f64::from(contact.depth) > tolerance;
                    visit(TileContact { cell, other_cell: Some(theirs.0), contact });
                }
            });
            if !any_deep && !is_sunk {
                let corners = other.corners(theirs.0, theirs.1).map(|at| to_mine.to_world(at));
                is_sunk = solid.corners(cell, form).is_deeper_in(&corners, 2.0 * tolerance);
                unmet = unmet.filter(|_| !is_sunk).or(Some((cell, theirs.0)));
            }
            ControlFlow::Continue(())
        });
        if let Some((cell, theirs)) = unmet.filter(|_| !any || (is_sunk && !any_deep)) {
            let area = |it: &PlacedGrid| it.grid.len() as f64 * it.size.x * it.size.y;
            let contact = if area(&other) <= area(&solid) {
                solid.way_out_for(&other, theirs)
            } else {
                other.way_out_for(&solid, cell).flipped()
            };
            visit(TileContact { cell, other_cell: Some(theirs), contact });
        }
    }

    /// How deep another grid may be at a point of this frame, and still be on the surface.
    pub(super) fn tolerance_for(&self, other: &PlacedGrid, point: Point) -> f64 {
        self.tolerance(other.pose.position, point, f64::from(other.cell_reach()) * 0.5)
    }

    /// The way out of this grid for all of another, as a contact at one of that grid's cells.
    fn way_out_for(&self, buried: &PlacedGrid, cell: [i32; 2]) -> ShapeContact {
        let place = self.frame.relative(buried.frame);
        let [min, max] = seen_from(place, buried.bounds_of(CellBox::at(cell)));
        let bounds = seen_from(place, buried.bounds_of(buried.grid.exact_bounds()));
        let middle = (min + max) * 0.5;
        self.march_out(bounds, self.tolerance(buried.pose.position, middle, 0.0), middle)
    }

    /// Brings one tile into another grid's frame, unless it has no exposed face.
    pub(super) fn with_probe(
        &self,
        (cell, form): Placed,
        target: &PlacedGrid,
        test: impl FnOnce(&Probe),
    ) {
        let mut cones = [Cone::new(Point::X, Point::X, Point::X); MOST_FACES];
        let mut count = 0;
        self.for_each_face(cell, form, |face| {
            cones[count] = face.cone;
            count += 1;
        });
        if count == 0 {
            return;
        }
        let corners = self.corners(cell, form);
        let normals = match form {
            Form::Shaped(_) => corners.normals(),
            _ => Corners::new([-Point::Y, Point::X, Point::Y, -Point::X].into_iter()),
        };
        let (points, normals) = (corners.points(), normals.points());
        let probe = Probe::polygon(points, normals, self.frame, target.frame, target.cell_reach());
        test(&probe.with_cones(&cones[..count]));
    }
}
