//! The nearest tile to a point or a shape.

use core::cell::Cell;

use super::placed::PlacedGrid;
use super::search::up_to;
use super::surface::flat_face;
use crate::math::{Bounds, Point, Pose, Vec2, bounds, max, min};
use crate::shape::{Gap, Shape};
use crate::tiles::storage::{Form, reading_order};

/// A search looks this many cells out before it tries four times as far, so that a near answer
/// never pays for a large grid.
const FIRST_REACH: f64 = 2.0;

/// The least distance found so far, and what was found there.
pub(crate) struct Closest<T> {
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
pub(crate) struct NearestFace {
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
            max(FIRST_REACH * f64::from(self.cell_reach()), bounds::distance(all, bounds));
        loop {
            let cells = self.cells_touching(bounds::grown(bounds, min(reach, limit.get())));
            self.search(cells, limit, |tiles| bounds::distance(tiles, bounds), &mut visit);
            if limit.get() <= reach || cells == self.grid.bounds {
                return;
            }
            reach *= 4.0;
        }
    }

    /// The gap from the nearest tile to a point, and that tile's cell.
    pub(crate) fn nearest(&self, point: Vec2, max_distance: f32) -> Option<(Gap, [i32; 2])> {
        let local = self.frame.to_local(point.into());
        let gap = |distance, on, cell| (Gap { distance, points: [on, point] }, cell);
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
                let on = point.closest_on(ends);
                let distance = (on - point).length() as f32;
                closest.offer(distance, cell, None, NearestFace { ends, point: on });
            });
        });
        closest.found()
    }

    pub(crate) fn distance(&self, shape: &Shape, at: Pose, max_distance: f32) -> Option<Gap> {
        let closest = Closest::new(max_distance);
        let offer = |distance, [other_point, point]: [Vec2; 2], cell| {
            closest.offer(distance, cell, None, Gap { distance, points: [point, other_point] });
        };
        self.for_each_probe(shape, at, |_, probe| {
            if let Some(cell) = self.tile_at(probe.hull.centre) {
                return offer(0.0, [self.to_world(probe.hull.centre); 2], cell);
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
