//! Queries for the colliders nearest to a point.

use alloc::vec::Vec;

use super::search::Query;
use crate::colliders::{Group, Id, ShapeType};
use crate::index::{Search, TracedNode};
use crate::math::Vec2;
use crate::narrow_phase::Solid;
use crate::shape::circle_distance;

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
            let mut visit = |item, _| {
                if let Some(found) = self.measure(group, item, point, reach) {
                    reach = keep_nearer(&mut best, found);
                }
                box_limit(point, reach)
            };
            group.index.trace_nearest(point, limit, &mut visit, out);
        }
        best
    }

    fn nearest_one(&self, point: Vec2, max_distance: f32) -> Option<Nearest> {
        let mut best = None;
        self.search_near(point, max_distance, |found| keep_nearer(&mut best, found));
        best
    }

    fn nearest_many(&self, point: Vec2, k: usize, max_distance: f32, out: &mut Vec<Nearest>) {
        out.clear();
        if k == 0 {
            return;
        }
        // Trimming only once the list is a quarter too long keeps a large `k` linear.
        let (mut trim_at, mut reach) = (k, max_distance);
        self.search_near(point, max_distance, |found| {
            out.push(found);
            if out.len() == trim_at {
                reach = out.select_nth_unstable_by_key(k - 1, Nearest::rank).1.distance;
                out.truncate(k);
                trim_at = k + k.div_ceil(4);
            }
            reach
        });
        out.sort_unstable_by_key(Nearest::rank);
        out.truncate(k);
    }

    /// Offers `take` the colliders within reach, roughly nearest first. It returns the new reach.
    #[inline]
    fn search_near(&self, point: Vec2, mut reach: f32, mut take: impl FnMut(Nearest) -> f32) {
        for group in self.groups_near(point, reach) {
            group.index.visit_nearest(point, box_limit(point, reach), |item, _| {
                if let Some(found) = self.measure(group, item, point, reach) {
                    reach = take(found);
                }
                box_limit(point, reach)
            });
        }
    }

    /// The groups to search; none, if a number is bad.
    #[inline]
    fn groups_near(&self, point: Vec2, reach: f32) -> impl Iterator<Item = &Group> {
        self.groups().filter(move |_| point.in_range() && reach >= 0.0)
    }

    /// One of a group's items, if it is accepted and within reach.
    #[inline]
    fn measure(&self, group: &Group, item: u32, from: Vec2, reach: f32) -> Option<Nearest> {
        let (store, slot) = (self.colliders, group.slots[item as usize]);
        let hot = &store.hot[slot as usize];
        let far = hot.shape_type == ShapeType::Circle
            && circle_distance(hot.position, hot.half.x, from) > reach;
        if far || !self.filter.accepts(store, slot, self.filter.must_check_layers(group)) {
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

/// The squared distance within which the box of anything in reach must lie. Boxes are rounded to
/// the precision of their coordinates, and exact distances are not.
#[inline]
fn box_limit(point: Vec2, reach: f32) -> f32 {
    let padded = reach + 4.0 * f32::EPSILON * (reach + point.abs().max_element());
    padded * padded + f32::MIN_POSITIVE
}
