//! Reports which pairs began and ended, by merging this call's sorted pairs with the last call's.

use alloc::vec::Vec;

use super::layers::Between;
use super::store::Store;
use super::{Id, World};
use crate::error::Result;

/// Whether two colliders met or parted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// They are a pair now, and weren't before.
    Began,
    /// They were a pair, and one has moved away, or was changed, disabled or removed.
    Ended,
}

/// A change in what touches what. The tags still name a collider that has been removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The lower id.
    pub a: Id,
    /// The higher id.
    pub b: Id,
    /// The tag of `a`. If that is gone, it is the tag that it had at the previous call.
    pub tag_a: u64,
    /// The tag of `b`, likewise.
    pub tag_b: u64,
}

impl Event {
    /// The collider that is not `id`, or `None` if neither is.
    pub fn other(&self, id: Id) -> Option<Id> {
        id.partner_in(self.a, self.b)
    }
}

/// A pair, with all that its ended event will need.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touching {
    ids: (Id, Id),
    tags: (u64, u64),
}

impl Touching {
    fn event(&self, kind: EventKind, store: &Store) -> Event {
        let tag = |id, old| store.find(id).map_or(old, |slot| store.cold[slot as usize].tag);
        let (a, b) = self.ids;
        Event { kind, a, b, tag_a: tag(a, self.tags.0), tag_b: tag(b, self.tags.1) }
    }
}

impl World {
    /// Lists the [pairs](Self::pairs) that began or ended since the last call, sorted by id.
    ///
    /// It compares two moments, so a touch that both begins and ends between calls is not seen.
    ///
    /// A mover or a body may stop a rounding error short of what it runs into, and then they are
    /// no pair. For those, read the hits of the move or the impacts of the step.
    ///
    /// ```
    /// use quadrille::{Collider, EventKind, World};
    ///
    /// let mut world = World::new();
    /// world.insert(Collider::circle(1.0).tag(1))?;
    /// let coin = world.insert(Collider::circle(0.5).at([1.0, 0.0]).sensor().tag(2))?;
    ///
    /// let mut events = Vec::new();
    /// world.events(&mut events)?;
    /// assert_eq!(events[0].kind, EventKind::Began);
    ///
    /// world.remove(coin);
    /// world.events(&mut events)?;
    /// assert_eq!((events[0].kind, events[0].tag_b), (EventKind::Ended, 2));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there are more pairs than the [pair limit](Self::set_pair_limit). No event is lost: the
    /// next call that succeeds reports what changed since the last one that did.
    pub fn events(&mut self, out: &mut Vec<Event>) -> Result<()> {
        out.clear();
        self.find_pairs(Between::ALL)?;
        let store = &self.store;
        let tag = |slot: u32| store.cold[slot as usize].tag;
        self.next_touching.clear();
        self.next_touching.extend(self.candidates.pairs.iter().map(|pair| {
            let (a, b) = pair.slots();
            Touching { ids: (store.id(a), store.id(b)), tags: (tag(a), tag(b)) }
        }));

        let mut before = self.touching.iter().peekable();
        for now in &self.next_touching {
            while let Some(old) = before.next_if(|old| old.ids < now.ids) {
                out.push(old.event(EventKind::Ended, store));
            }
            if before.next_if(|old| old.ids == now.ids).is_none() {
                out.push(now.event(EventKind::Began, store));
            }
        }
        out.extend(before.map(|old| old.event(EventKind::Ended, store)));

        // Both lists take turns, so both must be warm.
        self.touching.clear();
        self.touching.reserve(self.next_touching.len());
        core::mem::swap(&mut self.touching, &mut self.next_touching);
        Ok(())
    }
}
