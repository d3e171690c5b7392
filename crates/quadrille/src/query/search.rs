//! A world seen through a filter, and the searches of its groups that every query starts from.

use core::ops::ControlFlow;

use super::filter::Filter;
use crate::colliders::{Colliders, Group};
use crate::index::{Search, Sweep};
use crate::math::Aabb;
use crate::narrow_phase::Placed;

/// Asks a [`World`](crate::World) about a place, a path or a shape. [`World::query`](crate::World::query)
/// makes one, at no cost.
///
/// Lists are cleared first, and come sorted. A query with a NaN, a negative size or a point beyond
/// ±1e9 finds nothing; an area, a radius or a `max_distance` may be infinite.
///
/// ```
/// use quadrille::{Collider, Filter, World};
///
/// let mut world = World::new();
/// let barrel = world.insert(Collider::rect(2.0, 2.0).at([5.0, 0.0]))?;
/// let query = world.query(Filter::ALL);
///
/// let mut in_blast = Vec::new();
/// query.within([0.0, 0.0], 4.5, &mut in_blast);
/// assert_eq!(in_blast, [barrel]);
/// assert_eq!(query.nearest([0.0, 0.0], f32::INFINITY).unwrap().distance, 4.0);
/// assert_eq!(query.cast_ray([0.0, 0.0], [8.0, 0.0]).unwrap().fraction, 0.5);
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Query<'a> {
    pub(crate) colliders: &'a Colliders,
    pub(crate) filter: Filter<'a>,
}

impl<'a> Query<'a> {
    /// A collider as this query sees it.
    #[inline]
    pub(crate) fn placed(&self, slot: u32) -> Placed<'a> {
        self.colliders
            .placed(slot)
            .with_one_way_tiles(self.filter.sees_one_way())
            .ignoring(self.filter.ignored_materials)
    }

    /// This query as one of the colliders asks it: without itself, and by the rule for pairs.
    /// The collider's own slot is for the caller to skip.
    #[inline]
    pub(crate) fn asked_by(&self, slot: u32) -> Self {
        Self { filter: self.filter.for_layers(self.colliders.layers[slot as usize]), ..*self }
    }

    /// The groups that may hold something to find.
    #[inline]
    pub(super) fn groups(&self) -> impl Iterator<Item = &Group> {
        self.colliders.groups().all().iter().filter(|group| self.filter.may_find_in(group))
    }

    /// Visits, in no set order, the slot and box of each accepted collider whose box overlaps
    /// `area`.
    #[inline]
    pub(crate) fn for_each_in(&self, area: Aabb, mut visit: impl FnMut(u32, Aabb)) {
        for group in self.groups() {
            let check_layers = self.filter.must_check_layers(group);
            let _ = group.index.visit_aabb(area, |item, aabb| {
                let slot = group.slots[item as usize];
                if self.filter.accepts(self.colliders, slot, check_layers) {
                    visit(slot, aabb);
                }
                ControlFlow::Continue(())
            });
        }
    }

    /// Visits the accepted colliders that `sweep` may reach. `visit` takes a slot and the
    /// fraction beyond which nothing matters, and returns the new one; a negative one stops.
    #[inline]
    pub(crate) fn for_each_along(&self, sweep: &Sweep, mut visit: impl FnMut(u32, f32) -> f32) {
        let mut limit = 1.0;
        for group in self.groups() {
            let check_layers = self.filter.must_check_layers(group);
            group.index.visit_sweep(sweep, limit, |item, _| {
                let slot = group.slots[item as usize];
                // Most visits need the cold record too, so wait for both at once.
                self.colliders.prefetch_cold(slot);
                if self.filter.accepts(self.colliders, slot, check_layers) {
                    limit = visit(slot, limit);
                }
                limit
            });
            if limit < 0.0 {
                return;
            }
        }
    }
}
