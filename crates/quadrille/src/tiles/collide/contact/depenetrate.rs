//! Depenetration, for something that is buried too deep to touch an exposed face.
//!
//! Its box is marched along each of the grid's axes until it is clear, so the way always ends in
//! free space. A way out by the nearest face, its corner or the tile itself is taken instead if that
//! is shorter and also free. None need be the shortest way of all.

use core::ops::ControlFlow;

use crate::math::{Bounds, Each, Point, bounds, max};
use crate::shape::{Hull, Probe, RawContact, ShapeContact};
use crate::tiles::collide::{PlacedGrid, Tiles, axes, flat_face, floor};
use crate::tiles::storage::{CellBox, Side};

impl PlacedGrid<'_> {
    /// Whether a probe's centre is in a tile. A slender one may only be touching, even so.
    #[inline]
    pub(crate) fn holds_centre(&self, probe: &Probe) -> bool {
        self.tile_at(probe.hull.centre).is_some_and(|cell| !self.only_touches(probe, cell))
    }

    #[inline(never)]
    fn only_touches(&self, probe: &Probe, cell: [i32; 2]) -> bool {
        let is_shallow = |tile: &Hull| {
            let contact = probe.piece_contact(tile, |_| true);
            contact.is_none_or(|contact| f64::from(contact.depth) <= probe.tolerance)
        };
        probe.is_slender()
            && self.corners(cell, self.form(cell)).with_hull(is_shallow)
            && self.direction_to_surface(probe.hull.centre, probe.tolerance).is_none()
    }

    /// The direction to the surface from a point, if that is buried deeper than `depth`.
    pub(crate) fn direction_to_surface(&self, point: Point, depth: f64) -> Option<Point> {
        self.tile_at(point)?;
        let way = self.nearest_face(point, f32::INFINITY)?.point - point;
        way.unit().filter(|_| way.length() > depth)
    }
    /// `None` if the probe touches no tile.
    pub(crate) fn depenetrate(&self, probe: &Probe) -> Option<RawContact> {
        let solid = self.one_way(false);
        let touched =
            |shift| solid.cells_touching_probe(probe, shift, ControlFlow::Break).break_value();
        let cell = solid.tile_at(probe.hull.centre).or_else(|| touched(Point::ZERO))?;
        let bounds = bounds::grown(probe.bounds(), -probe.tolerance);
        let marched = solid.march_out(bounds, probe.tolerance, probe.hull.centre);

        let reach = f64::from(marched.depth) + (bounds[1] - bounds[0]).length() + probe.tolerance;
        let mut best = marched;
        let mut offer = |contact: ShapeContact, normal: Point| {
            let clear = normal * (f64::from(contact.depth) + probe.tolerance);
            let is_better = contact.depth <= best.depth && touched(clear).is_none();
            best = if is_better { contact } else { best };
            is_better
        };
        if let Some(nearest) = solid.nearest_face(probe.hull.centre, reach as f32) {
            let face = flat_face(nearest.ends);
            if !offer(probe.depenetrate(&face).flipped(), face.cone.normal)
                && nearest.ends.contains(&nearest.point)
            {
                // Behind an inside corner, every march may be long. The box may fit in the corner.
                for (own, padded) in
                    bounds::corners(bounds).into_iter().zip(bounds::corners(probe.bounds()))
                {
                    let Some(way) = (nearest.point - padded).unit() else { continue };
                    let depth = max(way.dot(nearest.point - own), 0.0) as f32;
                    let normal = self.frame.turn(way).to_vec2();
                    offer(ShapeContact { normal, depth, ..marched }, way);
                }
            }
        }
        // A long probe that lies across a corner leaves sideways.
        let tile = self.corners(cell, self.form(cell));
        if let Some(contact) = tile.with_hull(|tile| probe.piece_contact(tile, |_| true))
            && f64::from(contact.depth) + probe.tolerance < best.depth.into()
        {
            let contact = contact.flipped();
            let clear = f64::from(contact.depth) + probe.tolerance;
            if touched(self.frame.unturn(contact.normal.into()) * clear).is_none() {
                best = contact;
            }
        }
        Some(RawContact { cells: [Some(cell), None], contact: best })
    }

    /// The shortest move along an axis that takes a box clear of every cell with a tile, as a
    /// contact at `point`.
    pub(crate) fn march_out(&self, bounds: Bounds, tolerance: f64, point: Point) -> ShapeContact {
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
                let (depth, points) = (max(*depth, 0.0) as f32, [self.to_world(point); 2]);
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
