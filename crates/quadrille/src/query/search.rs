//! A world seen through a filter, and the searches of its groups that every query starts from.

use core::ops::ControlFlow;

use super::filter::Filter;
use crate::colliders::{Colliders, Group};
use crate::index::{Near, Search, Sweep};
use crate::math::Aabb;
use crate::narrow_phase::Placed;

/// Going through this many colliders is as quick as any search.
pub(super) const FEW: usize = 8;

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

    /// No fewer than the colliders that the mask matches.
    #[inline]
    pub(super) fn most_matches(&self) -> usize {
        let by_layers = &self.colliders.groups().by_layers;
        self.filter
            .narrow_mask()
            .map_or(usize::MAX, |mask| by_layers.on(mask).map(<[_]>::len).sum())
    }

    /// Visits the slot and box of each accepted collider whose box `is_wanted`, with no index.
    pub(super) fn scan(&self, is_wanted: &dyn Fn(Aabb) -> bool, visit: &mut dyn FnMut(u32, Aabb)) {
        let (store, groups) = (self.colliders, self.colliders.groups());
        for &slot in groups.by_layers.on(self.filter.narrow_mask().unwrap_or(u64::MAX)).flatten() {
            let aabb = groups.box_of(&store.hot[slot as usize]);
            if is_wanted(aabb) && self.filter.accepts(store, slot, true) {
                visit(slot, aabb);
            }
        }
    }

    /// Visits, in no set order, each accepted collider whose box is `near`, and perhaps a few more.
    #[inline(always)]
    pub(super) fn for_each_near(&self, near: &Near, mut visit: impl FnMut(u32)) {
        if self.most_matches() <= FEW {
            return self.scan(&|aabb| aabb.overlaps(near.bounds), &mut |slot, _| visit(slot));
        }
        for group in self.groups() {
            let _ = self.near_in(group, near, usize::MAX, &mut visit);
        }
    }

    /// The same in one group. It breaks once it has met more than `most` boxes, accepted or not.
    #[inline(always)]
    pub(super) fn near_in(
        &self,
        group: &Group,
        near: &Near,
        mut most: usize,
        visit: &mut impl FnMut(u32),
    ) -> ControlFlow<()> {
        let (store, check_layers) = (&**self.colliders, self.filter.must_check_layers(group));
        group.index.list_near(near, &mut |items| {
            let Some(left) = most.checked_sub(items.len()) else { return ControlFlow::Break(()) };
            most = left;
            let slots = items.iter().map(|&item| group.slots[item as usize]);
            // The tests are too long for their cache misses to overlap by themselves.
            slots.clone().for_each(|slot| store.prefetch(slot));
            for slot in slots {
                if self.filter.accepts(store, slot, check_layers) {
                    visit(slot);
                }
            }
            ControlFlow::Continue(())
        })
    }

    /// Visits, in no set order, the slot and box of each accepted collider whose box overlaps
    /// `area`.
    #[inline]
    pub(crate) fn for_each_in(&self, area: Aabb, mut visit: impl FnMut(u32, Aabb)) {
        let _ = self.try_each_in(area, |slot, aabb| {
            visit(slot, aabb);
            ControlFlow::Continue(())
        });
    }

    /// The same, until `visit` breaks.
    #[inline]
    pub(crate) fn try_each_in(
        &self,
        area: Aabb,
        mut visit: impl FnMut(u32, Aabb) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for group in self.groups() {
            let check_layers = self.filter.must_check_layers(group);
            group.index.visit_aabb(area, |item, aabb| {
                let slot = group.slots[item as usize];
                if self.filter.accepts(self.colliders, slot, check_layers) {
                    visit(slot, aabb)?;
                }
                ControlFlow::Continue(())
            })?;
        }
        ControlFlow::Continue(())
    }

    /// Visits the accepted colliders that `sweep` may reach. `visit` takes a slot and the
    /// fraction beyond which nothing matters, and returns the new one; a negative one stops.
    #[inline]
    pub(crate) fn for_each_along(&self, sweep: &Sweep, mut visit: impl FnMut(u32, f32) -> f32) {
        let mut limit = 1.0;
        if self.most_matches() <= FEW {
            return self.scan(&|aabb| sweep.enters(aabb, 1.0).is_some(), &mut |slot, aabb| {
                if sweep.enters(aabb, limit).is_some() {
                    limit = visit(slot, limit);
                }
            });
        }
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
