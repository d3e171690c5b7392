//! The contacts of two grids: each tile of one is a probe against the other's exposed faces.

use core::ops::ControlFlow;

use super::overlap::{GridTile, transformed};
use crate::math::Point;
use crate::shape::{Cone, Hull, Probe, RawContact, ShapeContact};
use crate::tiles::collide::{PlacedGrid, TilePolygon};
use crate::tiles::storage::{CellBox, CellPolygon, Form};

/// A tile has a face for each edge, and a neighbour can cut each of the four sides in two.
const MOST_FACES: usize = CellPolygon::CAPACITY + 4;

impl PlacedGrid<'_> {
    /// Grids that overlap, other than by one-way tiles, get at least one contact.
    pub(crate) fn grid_contacts(&self, other: PlacedGrid, mut visit: impl FnMut(RawContact)) {
        let (solid, other) = (self.one_way(false), other.one_way(false));
        let to_mine = self.frame.relative(other.frame);
        // The cells of an overlap that no contact accounts for.
        let (mut unreported, mut any, mut any_deep) = (None, false, false);
        let mut is_deep = false;
        let _ = solid.for_each_pair::<()>(&other, |(cell, form), theirs| {
            let tolerance = solid.tolerance_for(&other, solid.corner(cell));
            other.with_probe(theirs, &solid, |probe| {
                if let Some(contact) = solid.tile_contact(probe, cell, form, |_| true) {
                    any = true;
                    any_deep |= f64::from(contact.depth) > tolerance;
                    visit(RawContact { cells: [Some(cell), Some(theirs.0)], contact });
                }
            });
            if !any_deep && !is_deep {
                let corners = other.corners(theirs.0, theirs.1).map(|at| to_mine.to_world(at));
                is_deep = solid.corners(cell, form).is_deeper_in(&corners, 2.0 * tolerance);
                unreported = unreported.filter(|_| !is_deep).or(Some((cell, theirs.0)));
            }
            ControlFlow::Continue(())
        });
        if let Some((cell, theirs)) = unreported.filter(|_| !any || (is_deep && !any_deep)) {
            let area = |it: &PlacedGrid| it.grid.len() as f64 * it.size.x * it.size.y;
            let contact = if area(&other) <= area(&solid) {
                solid.depenetrate_grid(&other, theirs)
            } else {
                other.depenetrate_grid(&solid, cell).flipped()
            };
            visit(RawContact { cells: [Some(cell), Some(theirs)], contact });
        }
    }

    /// How deep another grid may be at a point of this frame, and still be on the surface.
    pub(crate) fn tolerance_for(&self, other: &PlacedGrid, point: Point) -> f64 {
        self.tolerance(other.pose.position, point, f64::from(other.cell_reach()) * 0.5)
    }

    /// The way out of this grid for all of another, as a contact at one of that grid's cells.
    fn depenetrate_grid(&self, buried: &PlacedGrid, cell: [i32; 2]) -> ShapeContact {
        let place = self.frame.relative(buried.frame);
        let [min, max] = transformed(place, buried.bounds_of(CellBox::at(cell)));
        let bounds = transformed(place, buried.bounds_of(buried.grid.bounds));
        let middle = (min + max) * 0.5;
        self.march_out(bounds, self.tolerance(buried.pose.position, middle, 0.0), middle)
    }

    /// Brings one tile into another grid's frame, unless it has no exposed face.
    pub(crate) fn with_probe(
        &self,
        (cell, form): GridTile,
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
            _ => TilePolygon::new([-Point::Y, Point::X, Point::Y, -Point::X].into_iter()),
        };
        let (points, normals) = (corners.points(), normals.points());
        let hull = |place| Hull::of_points(points, normals, place);
        let probe = Probe::new(hull, self.frame, target.frame, target.cell_reach().into());
        test(&Probe { cones: Some(&cones[..count]), ..probe });
    }
}
