//! The distance between two grids, and the cast of one at the other. Both surfaces are halved in
//! turn, down to one tile of each.

use core::cell::Cell;

use super::overlap::{GridTile, transformed};
use crate::math::{AIMING_ERROR, Each, Point, Vec2, bounds, max, min};
use crate::shape::{Gap, RawHit, Sweep};
use crate::tiles::collide::cast::keep_deeper;
use crate::tiles::collide::{Block, Closest, Earliest, PlacedGrid, Region, best_first};
use crate::tiles::storage::Form;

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
    mut visit: impl FnMut([GridTile; 2]),
) {
    let root = grids.each(|grid| Block { grid, cells: grid.grid.bounds, leaf: 1 }.shrunk());
    if let [Some(a), Some(b)] = root {
        best_first([a, b], limit, &bound, &mut |pair: [Block; 2]| {
            visit(pair.each(|block| (block.cells.min, block.grid.grid.form(block.cells.min))));
        });
    }
}

impl PlacedGrid<'_> {
    pub(crate) fn grid_distance(&self, other: PlacedGrid, max_distance: f32) -> Option<Gap> {
        let (to_mine, to_theirs) =
            (self.frame.relative(other.frame), other.frame.relative(self.frame));
        let corners = |[mine, theirs]: [GridTile; 2]| {
            let theirs = other.corners(theirs.0, theirs.1).map(|at| to_mine.to_world(at));
            (self.corners(mine.0, mine.1), theirs)
        };
        let closest = Closest::new(max_distance);
        let offer = |[mine, theirs]: [GridTile; 2], points: [Point; 2]| {
            let (distance, other_cell) = ((points[0] - points[1]).length() as f32, Some(theirs.0));
            let gap = Gap { distance, points: points.each(|point| self.to_world(point)) };
            closest.offer(distance, mine.0, other_cell, gap);
        };
        if let Some((mine, theirs)) = self.touching_pair(&other) {
            let (a, b) = corners([mine, theirs]);
            offer([mine, theirs], [a.shared_point(&b); 2]);
            return closest.found();
        }
        let apart = |pair: [Block; 2]| {
            let [a, b] = pair.each(Block::bounds);
            max(
                bounds::distance(a, transformed(to_mine, b)),
                bounds::distance(transformed(to_theirs, a), b),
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
    ) -> Option<RawHit> {
        let mut deepest = None;
        self.grid_contacts(mover, |contact| keep_deeper(&mut deepest, contact));
        if let Some(found) = deepest {
            let local = self.frame.to_local(found.contact.points[0].into());
            if f64::from(found.contact.depth) > self.tolerance_for(&mover, local) {
                return Some(self.hit_from_inside(found));
            }
        }
        self.sweep_grid(mover, delta, max_fraction, false)
    }

    /// The same for a `mover` that is not inside, or that is to meet only one-way tiles.
    pub(crate) fn sweep_grid(
        &self,
        mover: PlacedGrid,
        delta: Vec2,
        max_fraction: f32,
        only_ledges: bool,
    ) -> Option<RawHit> {
        let (to_mine, to_theirs) =
            (self.frame.relative(mover.frame), mover.frame.relative(self.frame));
        let deltas = [self, &mover].each(|grid| grid.frame.unturn(delta.into()));
        let entry = |pair: [Block; 2]| {
            let [still, moving] = pair.each(Block::bounds);
            let here = bounds::sweep(transformed(to_mine, moving), deltas[0], still);
            let there = bounds::sweep(moving, deltas[1], transformed(to_theirs, still));
            let first = max(here[0], there[0]);
            if first <= min(here[1], there[1]) { first } else { f64::INFINITY }
        };
        let earliest = Earliest::new(delta, max_fraction);
        let mut any_slender = false;
        search_pairs([self, &mover], &earliest.limit, entry, |[still, moving]| {
            let offer = |hit: RawHit| {
                let hit = self.hit_on(still.0, hit);
                let one_way = hit.one_way || matches!(moving.1, Form::OneWay(_));
                // One tile may be a rounding deeper than the whole, which was found to be outside.
                let closing = Point::from(hit.normal).dot(delta.into());
                if !hit.started_inside || closing < -AIMING_ERROR * Point::from(delta).magnitude() {
                    let caster_cell = Some(moving.0);
                    earliest.offer(RawHit { one_way, caster_cell, started_inside: false, ..hit });
                }
            };
            match (still.1, moving.1) {
                (Form::OneWay(_), Form::OneWay(_)) => {}
                (form, _) if only_ledges && !matches!(form, Form::OneWay(_)) => {}
                // A one-way tile blocks by the same rule whichever of the two moves.
                (_, Form::OneWay(_)) => self.with_probe(still, &mover, |probe| {
                    let sweep = Sweep::new(probe, -delta, false);
                    mover
                        .cast_at_tile(&sweep, moving.0, moving.1, |hit| offer(hit.reversed(delta)));
                }),
                _ => mover.with_probe(moving, self, |probe| {
                    any_slender |= probe.is_slender();
                    self.cast_at_tile(&Sweep::new(probe, delta, false), still.0, still.1, offer);
                }),
            }
        });
        if only_ledges || !any_slender {
            return earliest.found();
        }
        // The cast at interiors needs to know how far the faces let it go, whatever the limit.
        if earliest.found().is_none() && max_fraction < 1.0 && delta != Vec2::ZERO {
            return self.cast_grid(mover, delta, 1.0).filter(|hit| hit.fraction <= max_fraction);
        }
        let allowed = earliest.found().map_or(1.0, |hit| hit.fraction);
        let (solids, missed) =
            ([*self, mover].each(|it| it.one_way(false)), Earliest::new(delta, allowed));
        search_pairs(solids.each_ref(), &missed.limit, entry, |[still, moving]| {
            mover.with_probe(moving, self, |probe| {
                let (sweep, tile) =
                    (Sweep::new(probe, delta, false), self.corners(still.0, still.1));
                if probe.is_slender()
                    && let Some(hit) =
                        tile.with_hull(|tile| sweep.cast_at_interior(tile, allowed.into()))
                    && !hit.started_inside
                {
                    missed
                        .offer(RawHit { caster_cell: Some(moving.0), ..self.hit_on(still.0, hit) });
                }
            });
        });
        missed.found().or(earliest.found())
    }
}
