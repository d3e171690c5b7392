//! A way out for something that is buried too deep for the faces to say.
//!
//! Its box is marched along each of the grid's axes until it is clear, so the way always ends in
//! free space. Going straight out through the nearest face is taken instead if that is shorter and
//! also free. Neither need be the shortest way of all.

use super::overlap::first;
use super::scan::Tiles;
use super::surface::flat_face;
use super::{Bounds, PlacedGrid, TileContact, axes, floor, greater, grown};
use crate::math::Each;
use crate::shape::{Point, Probe, ShapeContact};
use crate::tiles::cells::CellBox;
use crate::tiles::tile::Side;

impl PlacedGrid<'_> {
    /// `None` if the probe touches no tile.
    pub(super) fn way_out(&self, probe: &Probe) -> Option<TileContact> {
        let solid = self.one_way(false);
        let touched = |shift| first(|visit| solid.cells_touching_probe(probe, shift, visit));
        let cell = solid.tile_at(probe.centre()).or_else(|| touched(Point::ZERO))?;
        let bounds = grown(probe.bounds(), -probe.tolerance());
        let marched = solid.march_out(bounds, probe.tolerance(), probe.centre());

        let reach = f64::from(marched.depth) + (bounds[1] - bounds[0]).length() + probe.tolerance();
        let straight = solid.nearest_face(probe.centre(), reach as f32).and_then(|nearest| {
            let face = flat_face(nearest.ends);
            let contact = probe.way_out(&face).flipped();
            let clear = face.cone.normal * (f64::from(contact.depth) + probe.tolerance());
            (contact.depth <= marched.depth && touched(clear).is_none()).then_some(contact)
        });
        Some(TileContact { cell, other_cell: None, contact: straight.unwrap_or(marched) })
    }

    /// The shortest move along an axis that takes a box clear of every cell with a tile, as a
    /// contact at `point`.
    pub(super) fn march_out(&self, bounds: Bounds, tolerance: f64, point: Point) -> ShapeContact {
        let (size, [low, high]) = (axes(self.size), bounds.each(axes));
        // The cells that the box is in by more than the tolerance; if it lies on a line, both.
        let span = |axis: usize, shift: f64| {
            let [a, b] = [low[axis] + tolerance, high[axis] - tolerance];
            let [a, b] = [a, b].each(|at| floor((at + shift) / size[axis]));
            [a.min(b), a.max(b)]
        };
        let [xs, ys] = [span(0, 0.0), span(1, 0.0)];
        let start = CellBox { min: [xs[0], ys[0]], max: [xs[1], ys[1]] };
        // Always advancing the shortest march means that the first to come free has won.
        let mut marches = Side::ALL.each(|side| (0.0, side, start));
        loop {
            let shortest =
                (1..4).fold(0, |best, i| if marches[i].0 <= marches[best].0 { i } else { best });
            let (depth, side, cells) = &mut marches[shortest];
            let Some(blocking) = self.shrink(cells.intersection(self.grid.bounds), Tiles::All)
            else {
                let normal = self.frame.turn(side.normal().into()).to_vec2();
                let (depth, points) = (greater(*depth, 0.0) as f32, [self.to_world(point); 2]);
                return ShapeContact { normal, depth, pieces: [0; 2], points, count: 1 };
            };
            let axis = side.axis();
            if side.is_max() {
                let next = blocking.max[axis] + 1;
                *depth = f64::from(next) * size[axis] - low[axis];
                (cells.min[axis], cells.max[axis]) = (next, span(axis, *depth)[1].max(next));
            } else {
                let next = blocking.min[axis] - 1;
                *depth = high[axis] - f64::from(next + 1) * size[axis];
                (cells.min[axis], cells.max[axis]) = (span(axis, -*depth)[0].min(next), next);
            }
        }
    }
}
