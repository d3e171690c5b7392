//! A second look at the cast of a point or a line, which can lie in a seam or enter at a corner, and
//! so be in the solid without crossing any one face.

use super::cast::Earliest;
use super::scan::Tiles;
use super::{PlacedGrid, TileHit};
use crate::math::{Pose, Vec2};
use crate::shape::{Hull, Point, Probe, Shape, ShapeHit};

impl PlacedGrid<'_> {
    /// Whether a probe's centre is in a tile. A slender one may only be touching, even so.
    #[inline]
    pub(super) fn buries(&self, probe: &Probe) -> bool {
        self.tile_at(probe.centre()).is_some_and(|cell| !self.only_touches(probe, cell))
    }

    #[inline(never)]
    fn only_touches(&self, probe: &Probe, cell: [i32; 2]) -> bool {
        let is_shallow = |tile: &Hull| {
            let contact = probe.press_piece(tile, |_| true);
            contact.is_none_or(|contact| f64::from(contact.depth) <= probe.tolerance())
        };
        probe.is_slender()
            && self.corners(cell, self.grid.form(cell)).with_hull(is_shallow)
            && self.way_up(probe.centre(), probe.tolerance()).is_none()
    }

    /// A hit that the faces missed, in the fraction of the move that they `allowed`.
    #[inline(never)]
    pub(super) fn backstop(
        &self,
        shape: &Shape,
        at: Pose,
        delta: Vec2,
        allowed: f32,
    ) -> Option<TileHit> {
        let (solid, earliest) = (self.one_way(false), Earliest::new(delta, allowed));
        self.for_each_probe(shape, at, |_, probe| {
            if !probe.is_slender() {
                return;
            }
            solid.hit_in_seam(probe).into_iter().for_each(|hit| earliest.offer(hit));
            let sweep = probe.sweep(delta);
            solid.search_along(&sweep, &earliest.limit, |cell, form| {
                let tile = self.corners(cell, form);
                if let Some(hit) = tile.with_hull(|tile| sweep.backstop(tile, allowed.into())) {
                    earliest.offer(self.hit_on(cell, hit));
                }
            });
        });
        earliest.found()
    }

    /// A line that lies along a seam has no depth in the tile on either side.
    fn hit_in_seam(&self, probe: &Probe) -> Option<TileHit> {
        let mut found = None;
        self.for_each(self.cells_touching(probe.bounds()), Tiles::Exposed, |cell, form| {
            found = found.or_else(|| {
                let point = self.corners(cell, form).with_hull(|tile| probe.meeting(tile))?;
                let normal = self.way_up(point, 2.0 * probe.tolerance())?;
                let (point, normal) = (self.to_world(point), self.frame.turn(normal).to_vec2());
                let hit = ShapeHit { fraction: 0.0, point, normal, started_inside: true, piece: 0 };
                Some(self.hit_on(cell, hit))
            });
        });
        found
    }

    /// The direction to the surface from a point, if that is buried deeper than `depth`.
    fn way_up(&self, point: Point, depth: f64) -> Option<Point> {
        self.tile_at(point)?;
        let way = self.nearest_face(point, f32::INFINITY)?.point - point;
        way.unit().filter(|_| way.length() > depth)
    }
}
