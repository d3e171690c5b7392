//! Remembers where one-way surfaces came from. They never push anything out, so that is the only
//! way for one that rises past a mover's feet to catch it.

use super::side_table::SideTable;
use crate::math::Pose;
use crate::snapshot::state;

/// Where a collider was before its latest run of changes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shift {
    pub(crate) from: Pose,
    /// The clock at the time.
    pub(crate) at: u64,
}

state! {
    #[derive(Debug, Default)]
    pub(crate) struct Shifts {
        pub(crate) by_slot: SideTable<Shift>,
        /// Counts movers' moves, so that each can tell what has shifted since its last.
        pub(crate) clock: u64,
        /// The clock at the latest shift of all.
        pub(crate) latest: Option<u64>,
    }
}

impl Shifts {
    #[cold]
    pub(super) fn note(&mut self, slot: u32, from: Pose) {
        let at = self.clock;
        self.latest = Some(at);
        if self.by_slot.get(slot).is_none_or(|shift| shift.at != at) {
            self.by_slot.set(slot, Shift { from, at });
        }
    }
}
