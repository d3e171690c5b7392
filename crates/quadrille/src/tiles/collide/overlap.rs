//! The tiles that a point, an area or a shape touches.

use core::ops::ControlFlow;

use super::corners::TilePolygon;
use super::placed::PlacedGrid;
use super::scan::Tiles;
use super::search::up_to;
use super::surface::flat_face;
use crate::math::{Aabb, Bounds, Each, FRAME_ERROR, Point, Pose, Rotation, Vec2, bounds};
use crate::shape::{Probe, Shape};
use crate::tiles::storage::{CellBox, Form};

/// Beyond this no tile can be, in the world: a pose and a cell each reach 1e9.
const FARTHEST_TILE: f64 = 4e9;

/// Above this many cells, one test of their box is worth it: a long slanted shape misses most.
const FEW_CELLS: u64 = 64;

impl PlacedGrid<'_> {
    /// Visits the tiles in `cells` that pass a test.
    #[inline]
    fn cells_where<B>(
        &self,
        cells: CellBox,
        test: impl Fn([i32; 2], &Form) -> bool,
        mut visit: impl FnMut([i32; 2]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.scan(cells, Tiles::All, |cell, form| {
            if test(cell, form) { visit(cell) } else { ControlFlow::Continue(()) }
        })
    }

    pub(crate) fn cells_at_point<B>(
        &self,
        point: Vec2,
        visit: impl FnMut([i32; 2]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.cells_in_bounds([self.frame.to_local(point.into()); 2], visit)
    }

    /// The first tile that holds a point of this frame.
    #[inline]
    pub(super) fn tile_at(&self, point: Point) -> Option<[i32; 2]> {
        self.cells_in_bounds([point; 2], ControlFlow::Break).break_value()
    }

    #[inline]
    fn cells_in_bounds<B>(
        &self,
        bounds: Bounds,
        visit: impl FnMut([i32; 2]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let touches = |cell, form: &Form| {
            !matches!(form, Form::Shaped(_)) || meets_box(&self.corners(cell, form), bounds)
        };
        self.cells_where(self.cells_touching(bounds), touches, visit)
    }

    pub(crate) fn cells_in_aabb<B>(
        &self,
        area: Aabb,
        visit: impl FnMut([i32; 2]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.cells_where(
            self.cells_under(area),
            |cell, form| self.tile_meets(cell, form, area),
            visit,
        )
    }

    /// The cells that an area of the world may reach.
    pub(super) fn cells_under(&self, area: Aabb) -> CellBox {
        let far = Point::new(FARTHEST_TILE, FARTHEST_TILE);
        let area = [area.min, area.max].each(|corner| Point::from(corner).max(-far).min(far));
        let [min, max] =
            bounds::around(bounds::corners(area).each(|corner| self.frame.to_local(corner)));
        self.cells_touching(bounds::grown(
            [min, max],
            FRAME_ERROR * (min.magnitude() + max.magnitude()),
        ))
    }

    pub(super) fn tile_meets(&self, cell: [i32; 2], form: &Form, area: Aabb) -> bool {
        let corners = self.corners(cell, form).map(|corner| self.frame.to_world(corner));
        meets_box(&corners, [area.min.into(), area.max.into()])
    }

    pub(crate) fn cells_within<B>(
        &self,
        centre: Vec2,
        radius: f32,
        visit: impl FnMut([i32; 2]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        // Distances count as they are reported, which is rounded.
        self.cells_near(centre, up_to(radius), |distance| distance as f32 <= radius, visit)
    }

    /// Visits the tiles whose distance from a point passes a test, which none beyond `reach` does.
    #[inline]
    fn cells_near<B>(
        &self,
        centre: Vec2,
        reach: f64,
        is_near: impl Fn(f64) -> bool,
        visit: impl FnMut([i32; 2]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let centre = self.frame.to_local(centre.into());
        let touches = |cell, form: &Form| {
            is_near(match form {
                Form::Shaped(_) => (self.corners(cell, form).closest_to(centre) - centre).length(),
                _ => bounds::distance(self.bounds_of(CellBox::at(cell)), [centre; 2]),
            })
        };
        self.cells_where(self.cells_touching(bounds::grown([centre; 2], reach)), touches, visit)
    }

    pub(crate) fn cells_overlapping<B>(
        &self,
        shape: &Shape,
        at: Pose,
        visit: impl FnMut([i32; 2]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if let Some(radius) = shape.as_circle().map(f64::from) {
            return self.cells_near(at.position, radius, |distance| distance <= radius, visit);
        }
        if let Some((centre, half)) = self.upright_box(shape, at) {
            return self.cells_in_bounds([centre - half, centre + half], visit);
        }
        if shape.is_convex() {
            let probe = Probe::new(
                |place| shape.hull(place),
                at.into(),
                self.frame,
                self.cell_reach().into(),
            );
            return self.cells_touching_probe(&probe, Point::ZERO, visit);
        }
        let test = |cell, form: &Form| {
            let tile = self.corners(cell, form);
            let [min, max] =
                bounds::around(tile.points().iter().map(|&corner| self.frame.to_world(corner)));
            let [min, max] = [min, max].each(|corner| corner.to_vec2().to_array());
            let near = Aabb::new(min.each(f32::next_down), max.each(f32::next_up));
            let mut any = false;
            shape.for_each_probe(at, self.pose, self.cell_reach(), near, |_, probe| {
                any = any || touches(probe, &tile);
            });
            any
        };
        self.cells_where(self.cells_under(shape.aabb(at)), test, visit)
    }

    /// The centre and the half size of a shape, if it is a sharp rectangle that is square to the grid.
    #[inline]
    pub(super) fn upright_box(&self, shape: &Shape, at: Pose) -> Option<(Point, Point)> {
        let turn = self.pose.rotation.unapply(Vec2::new(at.rotation.cos(), at.rotation.sin()));
        let half = Point::from(shape.as_upright_rect(Rotation::from_unit(turn))?);
        Some((self.frame.to_local(at.position.into()), half))
    }

    /// Visits the tiles that a probe would touch if it were moved by `shift`.
    pub(super) fn cells_touching_probe<B>(
        &self,
        probe: &Probe,
        shift: Point,
        mut visit: impl FnMut([i32; 2]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let cells = self.cells_touching(probe.bounds().each(|corner| corner + shift));
        let meets = |cells| probe.touches_box(self.bounds_of(cells).each(|at| at - shift));
        let test = |cell, form: &Form| match form {
            Form::Shaped(_) => touches(probe, &self.corners(cell, form).map(|at| at - shift)),
            _ => meets(CellBox::at(cell)),
        };
        self.grid.table.for_each_in(cells, |key, _| {
            let part = cells.intersection(CellBox::of_chunk(key));
            if part.count() > FEW_CELLS && !meets(part) {
                return ControlFlow::Continue(());
            }
            self.cells_where(part, test, &mut visit)
        })
    }
}

fn touches(probe: &Probe, tile: &TilePolygon) -> bool {
    !tile.excludes(&[probe.hull.centre]) || tile.edges().any(|ends| probe.touches(&flat_face(ends)))
}

/// Whether a polygon touches a box, which may be infinite.
fn meets_box(corners: &TilePolygon, [min, max]: Bounds) -> bool {
    let own = bounds::around(corners.points().iter().copied());
    let [min, max] = [min.max(own[0]), max.min(own[1])];
    min.x <= max.x && min.y <= max.y && !corners.excludes(&bounds::corners([min, max]))
}
