//! Remembers where colliders were, and what shape they had, so that a mover or a body can tell which
//! way each has come since it last moved itself.
//!
//! Changes are numbered in order, and those numbers are the clock. The latest few for each moving
//! collider lie in a ring, and each links to the one before it of the same collider.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use crate::math::{Pose, Vec2};
use crate::shape::Shape;
use crate::snapshot::state;

/// The ring holds this many changes for each collider that has had one. Between two moves of a mover
/// in any order, two ticks' worth may pass.
pub(super) const KEPT_EACH: usize = 3;
/// In a small world, that leaves room for many edits in one tick.
pub(super) const FEWEST_KEPT: usize = 128;
/// A world in which nothing has asked by this many changes is one of pairs and queries alone, and
/// stops paying for a history until something does.
const MOST_UNWATCHED: u64 = 4096;

/// What a change replaced.
#[derive(Clone, Copy, Debug)]
pub(super) enum Before {
    Position(Vec2),
    Pose(Pose),
    /// It is in [`History::shapes`].
    Shape,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    pub(super) before: Before,
    /// How much earlier the collider's previous change was, or 0 if it had none.
    pub(super) back: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stamps {
    /// The time just after its latest change, or 0.
    pub(super) changed: u64,
    /// The time just after it was inserted, switched on or put where it is.
    pub(super) placed: u64,
}

state! {
    #[derive(Debug, Default)]
    pub(crate) struct History {
        /// Its length is a power of two.
        pub(super) ring: Vec<Change>,
        /// The number of the oldest change in the ring, and of the next.
        pub(super) oldest: u64,
        pub(super) now: u64,
        /// By slot.
        pub(super) stamps: Vec<Stamps>,
        /// How many colliders have had a change.
        pub(super) changed_count: usize,
        /// The shapes that were replaced, by the number of the change.
        pub(super) shapes: VecDeque<(u64, Shape)>,
        /// The time just after the latest change to anything that may have a one-way surface.
        pub(super) ledge_changed: u64,
        pub(super) is_watched: bool,
        pub(super) is_off: bool,
    }
}

impl History {
    #[inline]
    pub(crate) fn now(&self) -> u64 {
        self.now
    }

    #[inline]
    fn stamps(&self, slot: u32) -> Stamps {
        self.stamps.get(slot as usize).copied().unwrap_or_default()
    }

    /// When a collider was inserted, switched on or put where it is.
    #[inline]
    pub(crate) fn placed_at(&self, slot: u32) -> u64 {
        self.stamps(slot).placed
    }

    #[inline]
    pub(crate) fn has_changed(&self, slot: u32, since: u64) -> bool {
        self.stamps(slot).changed > since
    }

    #[inline]
    pub(crate) fn has_any_ledge_changed(&self, since: u64) -> bool {
        self.ledge_changed > since
    }

    /// A collider's changes since a time, latest first, as far back as they are kept.
    pub(super) fn changes(&self, slot: u32, since: u64) -> impl Iterator<Item = (u64, Before)> {
        let mut next = self.stamps(slot).changed.checked_sub(1);
        core::iter::from_fn(move || {
            let number = next.filter(|&number| number >= since.max(self.oldest))?;
            let Change { before, back } = self.ring[number as usize & (self.ring.len() - 1)];
            next = (back != 0).then(|| number - u64::from(back));
            Some((number, before))
        })
    }

    /// When a collider first changed, since a time.
    pub(crate) fn first_change(&self, slot: u32, since: u64) -> Option<u64> {
        self.changes(slot, since).last().map(|(number, _)| number)
    }

    /// Where a collider was at a time, given where it is now.
    pub(crate) fn pose_at(&self, slot: u32, time: u64, now: Pose) -> Pose {
        self.changes(slot, time).fold(now, |pose, (_, before)| match before {
            Before::Position(position) => Pose::new(position, pose.rotation),
            Before::Pose(pose) => pose,
            Before::Shape => pose,
        })
    }

    /// The shape that a collider had at a time, if that has been replaced.
    pub(crate) fn shape_at(&self, slot: u32, time: u64) -> Option<&Shape> {
        let changes = self.changes(slot, time);
        let (number, _) = changes.filter(|change| matches!(change.1, Before::Shape)).last()?;
        let at = self.shapes.binary_search_by_key(&number, |entry| entry.0).ok()?;
        Some(&self.shapes[at].1)
    }

    #[inline(always)]
    pub(super) fn is_off(&self) -> bool {
        self.is_off
    }

    /// Keeps the history from now on, for good.
    #[inline]
    pub(super) fn watch(&mut self) {
        (self.is_watched, self.is_off) = (true, false);
    }

    /// Returns the time, and moves the clock on.
    #[inline]
    pub(super) fn tick(&mut self) -> u64 {
        self.now += 1;
        self.oldest = self.oldest.max(self.now.saturating_sub(self.ring.len() as u64));
        self.now - 1
    }

    /// Notes a change that is about to be made. One that `is_placing` puts the collider elsewhere.
    #[inline]
    pub(super) fn note(&mut self, slot: u32, before: Before, is_placing: bool, has_ledges: bool) {
        if has_ledges {
            self.watch();
            self.ledge_changed = self.now + 1;
        } else if !self.is_watched && self.now >= MOST_UNWATCHED {
            return self.switch_off();
        }
        let mut stamps = self.stamps(slot);
        if stamps.changed == 0 {
            self.make_room(slot);
        }
        let (number, length) = (self.tick(), self.ring.len());
        let back = if stamps.changed == 0 { 0 } else { number + 1 - stamps.changed };
        self.ring[number as usize & (length - 1)] =
            Change { before, back: u32::try_from(back).unwrap_or(0) };
        stamps.changed = self.now;
        if is_placing {
            stamps.placed = self.now;
        }
        self.stamps[slot as usize] = stamps;
    }

    /// Notes that a collider's shape has been replaced.
    pub(super) fn note_shape(&mut self, slot: u32, old: Shape, has_ledges: bool) {
        self.note(slot, Before::Shape, false, has_ledges);
        while self.shapes.front().is_some_and(|entry| entry.0 < self.oldest) {
            self.shapes.pop_front();
        }
        if !self.is_off {
            // With room for a ring full of them, a warm frame never allocates.
            self.shapes.reserve(self.ring.len().saturating_sub(self.shapes.len()));
            self.shapes.push_back((self.now - 1, old));
        }
    }

    /// Forgets the past of a collider that has just appeared.
    pub(super) fn begin(&mut self, slot: u32) {
        self.restamp(slot, Stamps { changed: 0, placed: self.now });
    }

    /// Gives a piece of a grid the past of the whole.
    pub(super) fn inherit(&mut self, slot: u32, whole: u32) {
        self.restamp(slot, self.stamps(whole));
    }

    fn restamp(&mut self, slot: u32, stamps: Stamps) {
        let old = self.stamps(slot);
        if !self.is_off && (old.changed, old.placed) != (stamps.changed, stamps.placed) {
            self.cover(slot);
            self.changed_count += usize::from(stamps.changed != 0);
            self.changed_count -= usize::from(old.changed != 0);
            self.stamps[slot as usize] = stamps;
        }
    }

    fn cover(&mut self, slot: u32) {
        let length = self.stamps.len().max(slot as usize + 1);
        self.stamps.resize(length, Stamps::default());
    }

    /// Makes room for the changes of one more collider.
    #[cold]
    fn make_room(&mut self, slot: u32) {
        self.cover(slot);
        self.changed_count += 1;
        let old = self.ring.len();
        let length = (KEPT_EACH * self.changed_count).max(FEWEST_KEPT).next_power_of_two();
        if length > old {
            self.ring.resize(length, Change { before: Before::Shape, back: 0 });
            for number in self.oldest..self.now {
                self.ring[number as usize & (length - 1)] = self.ring[number as usize & (old - 1)];
            }
        }
    }

    #[cold]
    fn switch_off(&mut self) {
        self.stamps.clear();
        self.shapes.clear();
        (self.oldest, self.changed_count, self.is_off) = (self.now, 0, true);
    }
}
