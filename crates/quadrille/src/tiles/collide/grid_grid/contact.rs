//! The contacts of two grids: each tile of one is a probe against the other's exposed faces.

use core::ops::ControlFlow;

use super::overlap::{GridTile, transformed};
use crate::math::{Point, bounds};
use crate::shape::{Cone, Hull, Probe, RawContact, ShapeContact};
use crate::tiles::collide::contact::is_borne_out;
use crate::tiles::collide::{PlacedGrid, TilePolygon};
use crate::tiles::storage::{CellBox, CellPolygon, Form, Side};

/// A tile has a face for each edge, and a neighbour can cut each of the four sides in two.
const MOST_FACES: usize = CellPolygon::CAPACITY + 4;

/// A sunken grid is tried at up to this many distances along each axis, half a cell apart.
const MOST_STEPS: u8 = 64;
/// Halving the last step this often finds the depth to 1/8,192 of a cell.
const BISECTIONS: usize = 12;

impl PlacedGrid<'_> {
    /// Grids that overlap, other than by one-way tiles, get at least one contact. Those from pairs of
    /// tiles are at most a cell deep, so grids that are sunk deeper get one more, which parts them.
    pub(crate) fn grid_contacts(&self, other: PlacedGrid, mut visit: impl FnMut(RawContact)) {
        let (solid, other) = (self.one_way(false), other.one_way(false));
        let (to_mine, to_theirs) =
            (self.frame.relative(other.frame), other.frame.relative(self.frame));
        // The cells of an overlap that no contact accounts for.
        let (mut unreported, mut any, mut any_deep) = (None, false, false);
        let (mut is_deep, mut sunken) = (false, None);
        let _ = solid.for_each_pair::<()>(&other, |(cell, form), theirs| {
            let tolerance = solid.tolerance_for(&other, solid.corner(cell));
            other.with_probe(theirs, &solid, |probe| {
                let is_deep = |depth| {
                    other.tiles_around(theirs.0).any(|tile| {
                        let tile = tile.map(|at| to_mine.to_world(at));
                        solid.tiles_around(cell).any(|own| own.is_deeper_in(&tile, depth))
                    })
                };
                if let Some(contact) = solid.tile_contact(probe, cell, form, |_| true)
                    && is_borne_out(&contact, tolerance, is_deep)
                {
                    any = true;
                    any_deep |= f64::from(contact.depth) > tolerance;
                    visit(RawContact { cells: [Some(cell), Some(theirs.0)], contact });
                }
            });
            if sunken.is_none()
                && (solid.engulfs(cell, to_mine.to_world(other.middle(theirs)))
                    || other.engulfs(theirs.0, to_theirs.to_world(solid.middle((cell, form)))))
            {
                sunken = Some((cell, theirs.0));
            }
            if !any_deep && !is_deep {
                let corners = other.corners(theirs.0, theirs.1).map(|at| to_mine.to_world(at));
                is_deep = solid.corners(cell, form).is_deeper_in(&corners, 2.0 * tolerance);
                unreported = unreported.filter(|_| !is_deep).or(Some((cell, theirs.0)));
            }
            ControlFlow::Continue(())
        });
        if let Some((cell, theirs)) =
            sunken.or(unreported.filter(|_| !any || (is_deep && !any_deep)))
        {
            let area = |it: &PlacedGrid| it.grid.len() as f64 * it.size.x * it.size.y;
            let contact = if area(&other) <= area(&solid) {
                solid.depenetrate_grid(&other, theirs)
            } else {
                other.depenetrate_grid(&solid, cell).flipped()
            };
            visit(RawContact { cells: [Some(cell), Some(theirs)], contact });
        }
    }

    /// A point well inside a tile.
    #[inline]
    fn middle(&self, (cell, form): GridTile) -> Point {
        let Form::Shaped(_) = form else { return self.corner(cell) + self.size * 0.5 };
        self.corners(cell, form).with_hull(|tile| tile.centre)
    }

    /// Whether a point is in a cell that, like the four beside it, is full.
    #[inline]
    fn engulfs(&self, cell: [i32; 2], point: Point) -> bool {
        let is_full = |cell| *self.form(cell) == Form::Full;
        bounds::overlap(self.bounds_of(CellBox::at(cell)), [point; 2])
            && Side::ALL.iter().all(|side| is_full(side.beyond(cell)))
            && is_full(cell)
    }

    /// Whether another grid, moved by a vector of this frame, would do no more than touch.
    fn is_clear_of(&self, other: &PlacedGrid, shift: Point, tolerance: f64) -> bool {
        let mut moved = *other;
        moved.frame.origin = other.frame.origin + self.frame.turn(shift);
        let place = self.frame.relative(moved.frame);
        let search = self.for_each_pair(&moved, |(cell, form), theirs| {
            let corners = moved.corners(theirs.0, theirs.1).map(|at| place.to_world(at));
            let is_deep = self.corners(cell, form).is_deeper_in(&corners, tolerance);
            if is_deep { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        search.is_continue()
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
        let tolerance = self.tolerance(buried.pose.position, middle, 0.0);
        let marched = self.march_out(bounds, tolerance, middle);

        // That clears its whole box, which in a cave can be far. Its tiles may come clear sooner.
        let step = 0.5 * f64::from(self.cell_reach().max(buried.cell_reach()));
        let depths = (1..=MOST_STEPS).map(|steps| step * f64::from(steps));
        let found = depths.take_while(|&depth| depth < marched.depth.into()).find_map(|depth| {
            let least = |side: Side| {
                let is_clear =
                    |by| self.is_clear_of(buried, Point::from(side.normal()) * by, tolerance);
                let bisected = |clear: f64, halvings| {
                    let nearer = clear - step / f64::from(2 << halvings);
                    if is_clear(nearer) { nearer } else { clear }
                };
                is_clear(depth).then(|| ((0..BISECTIONS).fold(depth, bisected), side))
            };
            Side::ALL.into_iter().filter_map(least).min_by(|a, b| a.0.total_cmp(&b.0))
        });
        found.map_or(marched, |(depth, side)| {
            let normal = self.frame.turn(side.normal().into()).to_vec2();
            ShapeContact { normal, depth: depth as f32, ..marched }
        })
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
