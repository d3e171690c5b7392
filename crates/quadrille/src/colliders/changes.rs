//! Lists what the user has changed since the last step, so that rigid bodies can sleep through the
//! rest. A world that has never had one lists nothing.

use alloc::vec::Vec;

use crate::math::Aabb;
use crate::snapshot::state;

/// With more digs than this between two steps, a grid counts as changed all over.
const MOST_DIGS: usize = 1024;

state! {
    #[derive(Debug, Default)]
    pub(crate) struct Changes {
        pub(super) is_on: bool,
        /// By slot, the kinds of change.
        pub(super) kinds: Vec<u8>,
        /// The slots that have any.
        pub(super) slots: Vec<u32>,
        /// Grids that were edited, each with a box in its own frame around the cells.
        pub(super) digs: Vec<(u32, Aabb)>,
    }
}

impl Changes {
    /// Its velocity, or the force on it.
    pub(crate) const PUSHED: u8 = 1;
    pub(crate) const MOVED: u8 = 2;
    pub(crate) const DUG: u8 = 4;
    /// Anything else, such as coming or going, a new shape or a new mask.
    pub(crate) const ALTERED: u8 = 8;
    /// A force much as in the last step, which doesn't keep it awake.
    pub(crate) const LOADED: u8 = 16;

    #[inline(always)]
    pub(super) fn note(&mut self, slot: u32, kind: u8) {
        if self.is_on {
            self.add(slot, kind);
        }
    }

    #[inline(never)]
    fn add(&mut self, slot: u32, kind: u8) {
        let at = slot as usize;
        if self.kinds.len() <= at {
            self.kinds.resize(at + 1, 0);
        }
        if self.kinds[at] == 0 {
            self.slots.push(slot);
        }
        self.kinds[at] |= kind;
    }

    pub(super) fn note_dig(&mut self, slot: u32, area: Aabb) {
        if self.digs.len() < MOST_DIGS && area.size().max_element().is_finite() {
            self.digs.push((slot, area));
            self.note(slot, Self::DUG);
        } else {
            self.note(slot, Self::ALTERED);
        }
    }

    /// Whether the world has ever had a rigid body.
    pub(crate) fn is_on(&self) -> bool {
        self.is_on
    }

    pub(crate) fn has(&self, slot: u32) -> bool {
        self.kinds.get(slot as usize).is_some_and(|&kinds| kinds != 0)
    }

    /// Whether a slot's shape, tiles or kind may have changed.
    #[cfg(feature = "serde")]
    pub(crate) fn is_reshaped(&self, slot: u32) -> bool {
        self.kinds.get(slot as usize).is_some_and(|kinds| kinds & (Self::DUG | Self::ALTERED) != 0)
    }

    /// Each slot that changed, and how.
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (u32, u8)> {
        self.slots.iter().map(|&slot| (slot, self.kinds[slot as usize]))
    }

    pub(crate) fn digs(&self) -> &[(u32, Aabb)] {
        &self.digs
    }

    pub(super) fn clear(&mut self) {
        self.slots.drain(..).for_each(|slot| self.kinds[slot as usize] = 0);
        self.digs.clear();
    }
}
