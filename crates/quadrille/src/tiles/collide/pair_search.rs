//! The distance between two grids, and the cast of one at the other. Both surfaces are halved in
//! turn, down to one tile of each.

use core::cell::Cell;

use super::cast::{Earliest, keep_deeper};
use super::distance::Closest;
use super::pair::{Placed, seen_from};
use super::search::{Block, Region, best_first, times_touching};
use super::{PlacedGrid, TileGap, TileHit, greater, lesser};
use crate::math::{Each, Vec2};
use crate::shape::{Point, ShapeHit, distance_between};
use crate::tiles::tile::Form;

impl Region for [Block<'_>; 2] {
    fn halves(self) -> Option<[Option<Self>; 2]> {
        let span = |block: Block| {
            let [min, max] = block.bounds();
            if block.cells.count() > block.leaf { (max - min).magnitude() } else { 0.0 }
        };
        let [a, b] = self;
        Some(if span(a) >= span(b) {
            a.halves()?.each(|half| Some([half?, b]))
        } else {
            b.halves()?.each(|half| Some([a, half?]))
        })
    }
}

/// Visits the pairs of exposed tiles whose `bound` is within `limit`.
fn search_pairs(
    grids: [&PlacedGrid; 2],
    limit: &Cell<f64>,
    bound: impl Fn([Block; 2]) -> f64,
    mut visit: impl FnMut([Placed; 2]),
) {
    let root = grids.each(|grid| Block { grid, cells: grid.grid.bounds, leaf: 1 }.shrunk());
    if let [Some(a), Some(b)] = root {
        best_first([a, b], limit, &bound, &mut |pair: [Block; 2]| {
            visit(pair.each(|block| (block.cells.min, block.grid.grid.form(block.cells.min))));
        });
    }
}

impl PlacedGrid<'_> {
    pub(crate) fn grid_distance(&self, other: PlacedGrid, max_distance: f32) -> Option<TileGap> {
        let (to_mine, to_theirs) =
            (self.frame.relative(other.frame), other.frame.relative(self.frame));
        let corners = |[mine, theirs]: [Placed; 2]| {
            let theirs = other.corners(theirs.0, theirs.1).map(|at| to_mine.to_world(at));
            (self.corners(mine.0, mine.1), theirs)
        };
        let closest = Closest::new(max_distance);
        let offer = |[mine, theirs]: [Placed; 2], points: [Point; 2]| {
            let (distance, other_cell) = ((points[0] - points[1]).length() as f32, Some(theirs.0));
            let [point, other_point] = points.each(|point| self.to_world(point));
            let gap = TileGap { distance, point, other_point, cell: mine.0 };
            closest.offer(distance, mine.0, other_cell, gap);
        };
        if let Some((mine, theirs)) = self.touching_pair(&other) {
            let (a, b) = corners([mine, theirs]);
            offer([mine, theirs], [a.shared_point(&b); 2]);
            return closest.found();
        }
        let apart = |pair: [Block; 2]| {
            let [a, b] = pair.each(Block::bounds);
            greater(
                distance_between(a, seen_from(to_mine, b)),
                distance_between(seen_from(to_theirs, a), b),
            )
        };
        search_pairs([self, &other], &closest.limit, apart, |pair| {
            let (a, b) = corners(pair);
            offer(pair, a.closest_pair(&b));
        });
        closest.found()
    }

    /// Where `mover` first meets this grid.
    pub(crate) fn cast_grid(
        &self,
        mover: PlacedGrid,
        delta: Vec2,
        max_fraction: f32,
    ) -> Option<TileHit> {
        let (to_mine, to_theirs) =
            (self.frame.relative(mover.frame), mover.frame.relative(self.frame));
        let mut deepest = None;
        self.grid_contacts(mover, |contact| keep_deeper(&mut deepest, contact));
        if let Some(found) = deepest {
            let local = self.frame.to_local(found.contact.points[0].into());
            if f64::from(found.contact.depth) > self.tolerance_for(&mover, local) {
                return Some(self.hit_from_inside(found));
            }
        }

        let deltas = [self, &mover].each(|grid| grid.frame.unturn(delta.into()));
        let entry = |pair: [Block; 2]| {
            let [still, moving] = pair.each(Block::bounds);
            let here = times_touching(seen_from(to_mine, moving), deltas[0], still);
            let there = times_touching(moving, deltas[1], seen_from(to_theirs, still));
            let first = greater(here[0], there[0]);
            if first <= lesser(here[1], there[1]) { first } else { f64::INFINITY }
        };
        let earliest = Earliest::new(delta, max_fraction);
        let mut any_slender = false;
        search_pairs([self, &mover], &earliest.limit, entry, |[still, moving]| {
            let offer = |hit: ShapeHit| {
                let hit = self.hit_on(still.0, hit);
                let one_way = hit.one_way || matches!(moving.1, Form::OneWay(_));
                if !hit.started_inside {
                    earliest.offer(TileHit { one_way, other_cell: Some(moving.0), ..hit });
                }
            };
            match (still.1, moving.1) {
                (Form::OneWay(_), Form::OneWay(_)) => {}
                // A one-way tile blocks by the same rule whichever of the two moves.
                (_, Form::OneWay(_)) => self.with_probe(still, &mover, |probe| {
                    let sweep = probe.sweep(-delta);
                    mover.strike(&sweep, moving.0, moving.1, |hit| offer(hit.reversed(delta)));
                }),
                _ => mover.with_probe(moving, self, |probe| {
                    any_slender |= probe.is_slender();
                    self.strike(&probe.sweep(delta), still.0, still.1, offer);
                }),
            }
        });
        if !any_slender {
            return earliest.found();
        }
        // The backstop needs to know how far the faces let it go, whatever the limit.
        if earliest.found().is_none() && max_fraction < 1.0 && delta != Vec2::ZERO {
            return self.cast_grid(mover, delta, 1.0).filter(|hit| hit.fraction <= max_fraction);
        }
        let allowed = earliest.found().map_or(1.0, |hit| hit.fraction);
        let (solids, missed) =
            ([*self, mover].each(|it| it.one_way(false)), Earliest::new(delta, allowed));
        search_pairs(solids.each_ref(), &missed.limit, entry, |[still, moving]| {
            mover.with_probe(moving, self, |probe| {
                let (sweep, tile) = (probe.sweep(delta), self.corners(still.0, still.1));
                if probe.is_slender()
                    && let Some(hit) = tile.with_hull(|tile| sweep.backstop(tile, allowed.into()))
                    && !hit.started_inside
                {
                    missed
                        .offer(TileHit { other_cell: Some(moving.0), ..self.hit_on(still.0, hit) });
                }
            });
        });
        missed.found().or(earliest.found())
    }
}
