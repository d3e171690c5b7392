//! Depenetration, for something that is buried too deep to touch an exposed face.
//!
//! Its box is marched along each of the grid's axes until it is clear, so the way always ends in
//! free space. A way out by the nearest face, its corner or the tile itself is taken instead if that
//! is shorter and also free. None need be the shortest way of all.

use core::ops::ControlFlow;

use crate::math::{Bounds, Each, Point, bounds, max, min};
use crate::shape::{Hull, Probe, RawContact, ShapeContact};
use crate::tiles::collide::{PlacedGrid, Tiles, axes, flat_face, floor};
use crate::tiles::storage::{CellBox, SIZE, Side, key_of, offset_of, swapped};

/// The nearest face is sought no farther than this many cells from what is buried. The cost of that
/// search grows with the square of the depth, and a march's only in step with it.
const FACE_REACH: f64 = 32.0;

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
        let way = self.surface_near(point) - point;
        way.unit().filter(|_| way.length() > depth)
    }

    /// The nearest point of the surface to a buried one; or from deep down, the nearest along an axis.
    pub(crate) fn surface_near(&self, point: Point) -> Point {
        let reach = FACE_REACH as f32 * self.cell_reach();
        self.nearest_face(point, reach).map(|nearest| nearest.point).unwrap_or_else(|| {
            let (side, depth) = self.march([point; 2], 0.0);
            point + Point::from(side.normal()) * depth
        })
    }

    /// `None` if the probe touches no tile.
    pub(crate) fn depenetrate(&self, probe: &Probe) -> Option<RawContact> {
        let solid = self.one_way(false);
        let touched =
            |shift| solid.cells_touching_probe(probe, shift, ControlFlow::Break).break_value();
        let cell = solid.tile_at(probe.hull.centre).or_else(|| touched(Point::ZERO))?;
        let bounds = bounds::grown(probe.bounds(), -probe.tolerance);
        let marched = solid.march_out(bounds, probe.tolerance, probe.hull.centre);

        let depth = min(marched.depth.into(), FACE_REACH * f64::from(self.cell_reach()));
        let reach = depth + (bounds[1] - bounds[0]).length() + probe.tolerance;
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
        let (side, depth) = self.march(bounds, tolerance);
        let normal = self.frame.turn(side.normal().into()).to_vec2();
        let (depth, points) = (max(depth, 0.0) as f32, [self.to_world(point); 2]);
        ShapeContact { normal, depth, pieces: [0; 2], points, count: 1 }
    }

    fn march(&self, bounds: Bounds, tolerance: f64) -> (Side, f64) {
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
                return (*side, *depth);
            };
            let axis = side.axis();
            // The box can't stop within a run of tiles in any of its lines. Looking only as far again as it
            // has come keeps a long run cheap for a march that will lose.
            let past = if side.is_max() { blocking.max[axis] + 1 } else { blocking.min[axis] - 1 };
            let line = blocking.min[1 - axis].midpoint(blocking.max[1 - axis]);
            let next = self.skip_run(
                *side,
                line,
                past,
                past.abs_diff(start.min[axis]).div_ceil(SIZE as u32),
            );
            if side.is_max() {
                *depth = f64::from(next) * size[axis] - low[axis];
                (cells.min[axis], cells.max[axis]) = (next, span(axis, *depth)[1].max(next));
            } else {
                *depth = high[axis] - f64::from(next + 1) * size[axis];
                (cells.min[axis], cells.max[axis]) = (span(axis, -*depth)[0].min(next), next);
            }
        }
    }

    /// Goes along a line of cells towards a side, from `along` to the first with no tile, or through
    /// at most so many chunks.
    fn skip_run(&self, side: Side, line: i32, mut along: i32, chunks: u32) -> i32 {
        let (axis, line_in_chunk) = (side.axis(), offset_of(line));
        for _ in 0..chunks {
            let Some(chunk) = self.grid.table.get(swapped([along, line].each(key_of), axis)) else {
                break;
            };
            let tiles = if axis == 0 {
                self.row(chunk, line_in_chunk)
            } else if self.ignored.is_empty() && !chunk.has_forms() {
                chunk.lines_along(1)[line_in_chunk]
            } else {
                (0..SIZE)
                    .fold(0, |column, y| column | (self.row(chunk, y) >> line_in_chunk & 1) << y)
            };
            let (place, key) = (offset_of(along), key_of(along));
            match side.is_max() {
                true => along += (tiles >> place).trailing_ones() as i32,
                false => along -= (tiles << (SIZE - 1 - place)).leading_ones() as i32,
            }
            if key_of(along) == key {
                break;
            }
        }
        along
    }
}
