//! A second look at the cast of a point or a line, which can lie in a seam or enter at a corner, and
//! so be in the solid without crossing any one face.

use crate::math::{Pose, Vec2};
use crate::shape::{Hull, Probe, RawHit, Separation, Shape, Sweep};
use crate::tiles::collide::{Earliest, PlacedGrid, Tiles};

impl PlacedGrid<'_> {
    /// A hit that the faces missed, in the fraction of the move that they `allowed`.
    #[inline(never)]
    pub(crate) fn cast_at_interior(
        &self,
        shape: &Shape,
        at: Pose,
        delta: Vec2,
        allowed: f32,
    ) -> Option<RawHit> {
        let (solid, earliest) = (self.one_way(false), Earliest::new(delta, allowed));
        self.for_each_probe(shape, at, |_, probe| {
            if !probe.is_slender() {
                return;
            }
            solid.hit_in_seam(probe).into_iter().for_each(|hit| earliest.offer(hit));
            let sweep = Sweep::new(probe, delta, false);
            solid.search_along(&sweep, &earliest.limit, |cell, form| {
                let tile = self.corners(cell, form);
                if let Some(hit) =
                    tile.with_hull(|tile| sweep.cast_at_interior(tile, allowed.into()))
                {
                    earliest.offer(self.hit_on(cell, hit));
                }
            });
        });
        earliest.found()
    }

    /// A line that lies along a seam has no depth in the tile on either side.
    fn hit_in_seam(&self, probe: &Probe) -> Option<RawHit> {
        let mut found = None;
        self.for_each(self.cells_touching(probe.bounds()), Tiles::Exposed, |cell, form| {
            found = found.or_else(|| {
                let overlap = |tile: &Hull| Separation::of_overlap(&probe.hull, tile);
                let point = self.corners(cell, form).with_hull(overlap)?.middle();
                let normal = self.direction_to_surface(point, 2.0 * probe.tolerance)?;
                Some(self.hit_on(cell, RawHit::inside(self.frame, point, normal)))
            });
        });
        found
    }
}
