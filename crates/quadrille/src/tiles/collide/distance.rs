//! The nearest tile to a point or a shape.

use core::cell::Cell;

use super::corners::closest_on;
use super::search::up_to;
use super::surface::flat_face;
use super::{Bounds, PlacedGrid, TileGap, greater, grown, lesser};
use crate::math::{Pose, Vec2};
use crate::shape::{Point, Shape, distance_between};
use crate::tiles::table::reading_order;
use crate::tiles::tile::Form;

/// A search looks this many cells out before it tries four times as far, so that a near answer
/// never pays for a large grid.
const FIRST_REACH: f64 = 2.0;

/// The least distance found so far, and what was found there.
pub(super) struct Closest<T> {
    pub(super) limit: Cell<f64>,
    best: Cell<Option<(Rank, T)>>,
    max_distance: f32,
}

type Rank = (f32, (i32, i32), Option<[i32; 2]>);

impl<T: Copy> Closest<T> {
    pub(super) fn new(max_distance: f32) -> Self {
        Self { limit: Cell::new(up_to(max_distance)), best: Cell::new(None), max_distance }
    }

    /// Ties go to the first cell.
    pub(super) fn offer(&self, distance: f32, cell: [i32; 2], other: Option<[i32; 2]>, found: T) {
        let rank = (distance, reading_order(&cell), other);
        if distance <= self.max_distance && self.best.get().is_none_or(|best| rank < best.0) {
            self.best.set(Some((rank, found)));
            self.limit.set(up_to(distance));
        }
    }

    pub(super) fn found(&self) -> Option<T> {
        self.best.get().map(|best| best.1)
    }
}

/// An exposed face, and its point that is nearest to some other.
#[derive(Clone, Copy)]
pub(super) struct NearestFace {
    pub(super) ends: [Point; 2],
    pub(super) point: Point,
}

impl PlacedGrid<'_> {
    /// Visits the exposed tiles that could be within `limit` of a box.
    fn search_around(
        &self,
        bounds: Bounds,
        limit: &Cell<f64>,
        mut visit: impl FnMut([i32; 2], &Form),
    ) {
        let all = self.bounds_of(self.grid.bounds);
        let mut reach =
            greater(FIRST_REACH * f64::from(self.cell_reach()), distance_between(all, bounds));
        loop {
            let cells = self.cells_touching(grown(bounds, lesser(reach, limit.get())));
            self.search(cells, limit, |tiles| distance_between(tiles, bounds), &mut visit);
            if limit.get() <= reach || cells == self.grid.bounds {
                return;
            }
            reach *= 4.0;
        }
    }

    pub(crate) fn nearest(&self, point: Vec2, max_distance: f32) -> Option<TileGap> {
        let local = self.frame.to_local(point.into());
        let gap = |distance, on, cell| TileGap { distance, point: on, other_point: point, cell };
        if let Some(cell) = self.tile_at(local) {
            return (max_distance >= 0.0).then(|| gap(0.0, point, cell));
        }
        let closest = Closest::new(max_distance);
        self.search_around([local; 2], &closest.limit, |cell, form| {
            let on = self.corners(cell, form).closest_to(local);
            let distance = (on - local).length() as f32;
            closest.offer(distance, cell, None, gap(distance, self.to_world(on), cell));
        });
        closest.found()
    }

    /// The nearest exposed face to a point of this frame, from either side.
    pub(super) fn nearest_face(&self, point: Point, max_distance: f32) -> Option<NearestFace> {
        let closest = Closest::new(max_distance);
        self.search_around([point; 2], &closest.limit, |cell, form| {
            self.for_each_edge(cell, form, |ends| {
                let on = closest_on(ends, point);
                closest.offer(
                    (on - point).length() as f32,
                    cell,
                    None,
                    NearestFace { ends, point: on },
                );
            });
        });
        closest.found()
    }

    pub(crate) fn distance(&self, shape: &Shape, at: Pose, max_distance: f32) -> Option<TileGap> {
        let closest = Closest::new(max_distance);
        let offer = |distance, [other_point, point]: [Vec2; 2], cell| {
            let gap = TileGap { distance, point, other_point, cell };
            closest.offer(distance, cell, None, gap);
        };
        self.for_each_probe(shape, at, |_, probe| {
            if let Some(cell) = self.tile_at(probe.centre()) {
                return offer(0.0, [self.to_world(probe.centre()); 2], cell);
            }
            self.search_around(probe.bounds(), &closest.limit, |cell, form| {
                for ends in self.corners(cell, form).edges() {
                    let gap = probe.gap(&flat_face(ends));
                    offer(gap.distance, gap.points, cell);
                }
            });
        });
        closest.found()
    }
}
