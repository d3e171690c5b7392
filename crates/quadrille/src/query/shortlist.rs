//! The first few boxes on a path, found without reading any collider.
//!
//! In a large world, a cast mostly waits for the records of what it meets. Casts in bulk therefore
//! list their boxes first, and fetch all those records together. A hit on a collider lies in its
//! box, so a list ends where the path first leaves one. If nothing is hit by then, it can't tell.

use super::casts::{Hit, keep_first};
use super::search::Query;
use crate::colliders::Store;
use crate::index::{Search, Sweep};
use crate::math::scalar;
use crate::prefetch::prefetch;
use crate::shape::RawHit;

const MOST_LISTED: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Shortlist<'a> {
    /// Where each one's slot is kept, and the fraction at which the path enters its box.
    entries: [(&'a u32, f32); MOST_LISTED],
    len: usize,
    /// No other box is entered by this fraction. It is negative if there were too many to list.
    limit: f32,
    checks_layers: bool,
}

impl<'a> Shortlist<'a> {
    /// One that can't tell.
    pub(super) const UNSURE: Self =
        Self { entries: [(&0, 0.0); _], len: 0, limit: -1.0, checks_layers: true };

    #[inline]
    pub(super) fn fill(&mut self, query: &'a Query<'_>, sweep: &Sweep) {
        (self.len, self.limit, self.checks_layers) = (0, 1.0, false);
        for group in query.groups() {
            self.checks_layers |= query.filter.must_check_layers(group);
            group.index.visit_sweep(sweep, self.limit, |item, aabb| {
                let ([enter, leave], slot) = (sweep.span(aabb), &group.slots[item as usize]);
                prefetch::<true, _>(slot);
                self.limit = scalar::min(self.limit, leave);
                match self.entries.get_mut(self.len) {
                    Some(entry) => (*entry, self.len) = ((slot, enter), self.len + 1),
                    None => self.limit = -1.0,
                }
                self.limit
            });
        }
    }

    #[inline]
    pub(super) fn prefetch(&self, store: &Store) {
        for &(&slot, _) in self.entries[..self.len].iter().filter(|it| it.1 <= self.limit) {
            store.prefetch(slot);
            store.prefetch_cold(slot);
            if self.checks_layers {
                prefetch::<true, _>(&store.layers[slot as usize]);
            }
        }
    }

    /// The first hit or none, if it can tell. `cast` takes a slot and the fraction to beat.
    #[inline]
    pub(super) fn first(
        &self,
        query: &Query<'_>,
        cast: impl Fn(u32, f32) -> Option<RawHit>,
    ) -> Option<Option<Hit>> {
        let (mut best, mut limit) = (None, self.limit);
        for &(&slot, enter) in &self.entries[..self.len] {
            if enter <= limit && query.filter.accepts(query.colliders, slot, self.checks_layers) {
                let hit = cast(slot, limit).filter(|hit| hit.fraction <= limit);
                limit = keep_first(&mut best, slot, hit, limit);
            }
        }
        (best.is_some() || self.limit == 1.0)
            .then(|| best.map(|(slot, hit)| query.colliders.hit(slot, hit)))
    }
}
