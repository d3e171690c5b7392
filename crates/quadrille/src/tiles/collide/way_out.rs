//! A way out for something that is buried too deep for the faces to say.
//!
//! Its box is marched along each of the grid's axes until it is clear, so the way always ends in
//! free space. A way out by the nearest face, its corner or the tile itself is taken instead if that
//! is shorter and also free. None need be the shortest way of all.

use super::overlap::first;
use super::scan::Tiles;
use super::surface::flat_face;
use super::{Bounds, PlacedGrid, TileContact, axes, corners_of, floor, greater, grown};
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
        let mut best = marched;
        let mut offer = |contact: ShapeContact, normal: Point| {
            let clear = normal * (f64::from(contact.depth) + probe.tolerance());
            let is_better = contact.depth <= best.depth && touched(clear).is_none();
            best = if is_better { contact } else { best };
            is_better
        };
        if let Some(nearest) = solid.nearest_face(probe.centre(), reach as f32) {
            let face = flat_face(nearest.ends);
            if !offer(probe.way_out(&face).flipped(), face.cone.normal)
                && nearest.ends.contains(&nearest.point)
            {
                // Behind an inside corner, every march may be long. The box may fit in the corner.
                for (own, padded) in corners_of(bounds).into_iter().zip(corners_of(probe.bounds()))
                {
                    let Some(way) = (nearest.point - padded).unit() else { continue };
                    let depth = greater(way.dot(nearest.point - own), 0.0) as f32;
                    let normal = self.frame.turn(way).to_vec2();
                    offer(ShapeContact { normal, depth, ..marched }, way);
                }
            }
        }
        // A long probe that lies across a corner leaves sideways.
        let tile = self.corners(cell, self.grid.form(cell));
        if let Some(contact) = tile.with_hull(|tile| probe.press_piece(tile, |_| true))
            && f64::from(contact.depth) + probe.tolerance() < best.depth.into()
        {
            let contact = contact.flipped();
            let clear = f64::from(contact.depth) + probe.tolerance();
            if touched(self.frame.unturn(contact.normal.into()) * clear).is_none() {
                best = contact;
            }
        }
        Some(TileContact { cell, other_cell: None, contact: best })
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
