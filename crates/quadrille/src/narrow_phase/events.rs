//! Reports which pairs began and ended, by merging this call's sorted pairs with the last call's.

use alloc::vec::Vec;

use crate::broad_phase::SlotPair;
use crate::colliders::{Id, Store};
use crate::snapshot::{Scratch, state};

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
    pub(super) ids: (Id, Id),
    pub(super) tags: (u64, u64),
}

impl Touching {
    fn event(&self, kind: EventKind, store: &Store) -> Event {
        let tag = |id, old| store.find(id).map_or(old, |slot| store.cold[slot as usize].tag);
        let (a, b) = self.ids;
        Event { kind, a, b, tag_a: tag(a, self.tags.0), tag_b: tag(b, self.tags.1) }
    }
}

state! {
    #[derive(Debug, Default)]
    pub(crate) struct Events {
        /// The pairs of the last call.
        pub(super) touching: Vec<Touching>,
        pub(super) next: Scratch<Vec<Touching>>,
    }
}

impl Events {
    pub(crate) fn update(&mut self, store: &Store, pairs: &[SlotPair], out: &mut Vec<Event>) {
        let tag = |slot: u32| store.cold[slot as usize].tag;
        self.next.clear();
        self.next.extend(pairs.iter().map(|pair| {
            let (a, b) = pair.slots();
            Touching { ids: (store.id(a), store.id(b)), tags: (tag(a), tag(b)) }
        }));

        let mut before = self.touching.iter().peekable();
        for now in &*self.next {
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
        self.touching.reserve(self.next.len());
        core::mem::swap(&mut self.touching, &mut self.next);
    }
}
