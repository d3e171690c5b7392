//! Queries for the colliders nearest to a point.

use alloc::vec::Vec;
use core::cell::Cell;

use super::bulk::Questions;
use super::search::{FEW, Query};
use crate::colliders::{Group, Id, ShapeType};
use crate::error::Result;
use crate::index::{Near, Search, SpatialOrder, TracedNode};
use crate::math::{Aabb, Vec2};
use crate::narrow_phase::Solid;
use crate::shape::circle_distance;

/// A search takes as long to meet one collider as a scan takes to pass this many.
const SCANS_PER_VISIT: usize = 8;

/// A collider near a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Nearest {
    /// The collider.
    pub id: Id,
    /// Its tag.
    pub tag: u64,
    /// The distance to its surface; 0 from inside.
    pub distance: f32,
    /// Its closest point. From inside, that is the point asked about.
    pub point: Vec2,
    /// The closest cell, if it is a tile grid.
    pub cell: Option<[i32; 2]>,
}

impl Nearest {
    /// Sorts by distance, whose bits rise as it does, and then by id.
    #[inline]
    fn rank(&self) -> u64 {
        u64::from(self.distance.abs().to_bits()) << 32 | u64::from(self.id.slot)
    }
}

/// # Nearest
///
/// Distance is to the surface, and 0 inside. Ties go to the lower id.
impl Query<'_> {
    /// The nearest collider, if one is within `max_distance`.
    pub fn nearest(&self, point: impl Into<[f32; 2]>, max_distance: f32) -> Option<Nearest> {
        self.nearest_one(Vec2::of(point), max_distance)
    }

    /// The `k` nearest colliders within `max_distance`, nearest first. A grid counts as one.
    ///
    /// ```
    /// use quadrille::{Collider, Filter, World};
    ///
    /// let mut world = World::new();
    /// for (tag, x) in [(1, 9.0), (2, -4.0), (3, 30.0)] {
    ///     world.insert(Collider::circle(1.0).at([x, 0.0]).tag(tag))?;
    /// }
    /// let mut targets = Vec::new();
    /// world.query(Filter::ALL).k_nearest([0.0, 0.0], 5, 20.0, &mut targets);
    /// assert!(targets.iter().map(|it| (it.tag, it.distance)).eq([(2, 3.0), (1, 8.0)]));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn k_nearest(
        &self,
        point: impl Into<[f32; 2]>,
        k: usize,
        max_distance: f32,
        out: &mut Vec<Nearest>,
    ) {
        self.nearest_many(Vec2::of(point), k, max_distance, out);
    }

    /// [`nearest`](Self::nearest), also listing the nodes that the search visited and skipped.
    /// Only [`Method::quadtree`](crate::Method::quadtree) lists any.
    pub fn trace_nearest(
        &self,
        point: impl Into<[f32; 2]>,
        max_distance: f32,
        out: &mut Vec<TracedNode>,
    ) -> Option<Nearest> {
        out.clear();
        let (point, mut reach, mut best) = (Vec2::of(point), max_distance, None);
        for group in self.groups_near(point, reach) {
            let limit = box_limit(point, reach);
            let mut visit = |item: u32, _| {
                let slot = group.slots[item as usize];
                if self.filter.accepts(self.colliders, slot, true)
                    && let Some(found) = self.measure(slot, point, reach)
                {
                    reach = keep_nearer(&mut best, found);
                }
                box_limit(point, reach)
            };
            group.index.trace_nearest(point, limit, &mut visit, out);
        }
        best
    }

    /// The `k` nearest colliders within `max_distance` of each of `points`, with that one's place in
    /// the list. They are sorted by that place, and then nearest first. It works
    /// [in bulk](Self#in-bulk).
    ///
    /// ```
    /// use quadrille::{Collider, Filter, World};
    ///
    /// let mut world = World::new();
    /// let [west, east] = [-9.0, 9.0].map(|x| world.insert(Collider::circle(1.0).at([x, 0.0])).unwrap());
    ///
    /// let (turrets, mut targets) = ([[2.0, 0.0], [0.0, 90.0], [-4.0, 0.0]], Vec::new());
    /// world.query(Filter::ALL).k_nearest_each(&turrets, 1, 20.0, &mut targets)?;
    /// assert!(targets.iter().map(|(turret, it)| (*turret, it.id)).eq([(0, east), (2, west)]));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`within_each`](Self::within_each).
    pub fn k_nearest_each<V>(
        &self,
        points: &[V],
        k: usize,
        max_distance: f32,
        out: &mut Vec<(usize, Nearest)>,
    ) -> Result<()>
    where
        V: Into<[f32; 2]> + Copy,
    {
        let set_points =
            |order: &mut SpatialOrder| order.set(points.iter().map(|&at| Vec2::of(at)));
        let (count, limit) = (points.len(), self.colliders.pair_limit);
        let questions = Questions { count, set_points: &set_points, sorts: true, limit };
        self.nearest_in_bulk(questions, k, max_distance, out)
    }

    fn nearest_in_bulk(
        &self,
        questions: Questions<'_>,
        k: usize,
        max_distance: f32,
        out: &mut Vec<(usize, Nearest)>,
    ) -> Result<()> {
        self.catch_up();
        self.in_bulk(questions, out, |sites, list: &mut Vec<Nearest>, answers| {
            sites.iter().try_for_each(|&(point, place)| {
                answers.prefetch(place);
                if k == 1 {
                    answers.found.extend(self.nearest_one(point, max_distance));
                } else {
                    self.nearest_many(point, k, max_distance, list);
                    answers.found.extend_from_slice(list);
                }
                answers.end(place)
            })
        })
    }

    fn nearest_one(&self, point: Vec2, max_distance: f32) -> Option<Nearest> {
        let mut best = None;
        let mut take = |found| keep_nearer(&mut best, found);
        if !self.search_near(point, max_distance, &mut take) {
            self.scan_near(point, max_distance, &mut take);
        }
        best
    }

    fn nearest_many(&self, point: Vec2, k: usize, max_distance: f32, out: &mut Vec<Nearest>) {
        out.clear();
        if k == 0 {
            return;
        }
        // Trimming only once the list is a quarter too long keeps a large `k` linear.
        let take = |out: &mut Vec<Nearest>, (trim_at, reach): &mut (usize, f32), found| {
            out.push(found);
            if out.len() == *trim_at {
                *reach = out.select_nth_unstable_by_key(k - 1, Nearest::rank).1.distance;
                out.truncate(k);
                *trim_at = k + k.div_ceil(4);
            }
            *reach
        };
        let [mut searched, mut scanned] = [(k, max_distance); 2];
        if !self.search_near(point, max_distance, |found| take(out, &mut searched, found)) {
            out.clear();
            self.scan_near(point, max_distance, &mut |found| take(out, &mut scanned, found));
        }
        out.sort_unstable_by_key(Nearest::rank);
        out.truncate(k);
    }

    /// Offers `take` the colliders within reach, roughly nearest first. It returns the new reach.
    ///
    /// If the mask matches few, most of what the search meets is rejected. It gives up, and returns
    /// false, once that has cost as much as a scan of those few would.
    #[inline]
    fn search_near(
        &self,
        point: Vec2,
        mut reach: f32,
        mut take: impl FnMut(Nearest) -> f32,
    ) -> bool {
        let mut budget = self.most_matches().saturating_sub(FEW) / SCANS_PER_VISIT;
        for group in self.groups_near(point, reach) {
            if budget == 0 {
                break;
            }
            let check_layers = self.filter.must_check_layers(group);
            group.index.visit_nearest(point, box_limit(point, reach), |item, _| {
                let slot = group.slots[item as usize];
                if !self.filter.accepts(self.colliders, slot, check_layers) {
                    budget = budget.saturating_sub(1);
                } else if let Some(found) = self.measure(slot, point, reach) {
                    reach = take(found);
                }
                if budget == 0 { -1.0 } else { box_limit(point, reach) }
            });
        }
        budget > 0
    }

    /// [`search_near`](Self::search_near), by going through all that the mask matches.
    fn scan_near(&self, point: Vec2, reach: f32, take: &mut dyn FnMut(Nearest) -> f32) {
        if point.in_range() && reach >= 0.0 {
            let reach = Cell::new(reach);
            let is_near =
                |aabb: Aabb| aabb.distance_squared(point) <= box_limit(point, reach.get());
            self.scan(&is_near, &mut |slot, _| {
                if let Some(found) = self.measure(slot, point, reach.get()) {
                    reach.set(take(found));
                }
            });
        }
    }

    /// The groups to search; none, if a number is bad.
    #[inline]
    fn groups_near(&self, point: Vec2, reach: f32) -> impl Iterator<Item = &Group> {
        self.groups().filter(move |_| point.in_range() && reach >= 0.0)
    }

    /// A collider, if it is within reach.
    #[inline]
    fn measure(&self, slot: u32, from: Vec2, reach: f32) -> Option<Nearest> {
        let (store, hot) = (self.colliders, &self.colliders.hot[slot as usize]);
        if hot.shape_type == ShapeType::Circle
            && circle_distance(hot.position, hot.half.x, from) > reach
        {
            return None;
        }
        let target = self.placed(slot);
        let (distance, point, cell) = match target.solid {
            Solid::Shape(shape) => {
                let gap = shape.closest_point(target.pose, from)?;
                (gap.distance, gap.points[0], None)
            }
            Solid::Grid(grid) => {
                let (gap, cell) = target.place(grid).nearest(from, reach)?;
                (gap.distance, gap.points[0], Some(cell))
            }
        };
        let (id, tag) = (store.id(slot), store.cold[slot as usize].tag);
        (distance <= reach).then_some(Nearest { id, tag, distance, point, cell })
    }
}

/// Returns the distance of the one kept.
#[inline]
fn keep_nearer(best: &mut Option<Nearest>, found: Nearest) -> f32 {
    best.take_if(|held| found.rank() < held.rank());
    best.get_or_insert(found).distance
}

/// The squared distance within which the box of anything in reach must lie.
#[inline]
fn box_limit(point: Vec2, reach: f32) -> f32 {
    let padded = Near::padded(reach, point);
    padded * padded + f32::MIN_POSITIVE
}
