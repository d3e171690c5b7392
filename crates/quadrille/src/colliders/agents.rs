//! Moves the agents of a crowd, all at once and on threads.
//!
//! Each thread owns a range of slots, and the same range of one index's boxes. Most agents have
//! both in one range. The boxes of the rest are set afterwards.

use alloc::vec::Vec;

use super::changes::Changes;
use super::edits::Colliders;
use super::id::Id;
use super::records::Hot;
use crate::math::{Aabb, Vec2};
use crate::parallel::for_each;
use crate::prefetch::prefetch;

/// Records are fetched this many agents early.
const LOOK_AHEAD: usize = 32;

impl Colliders {
    /// Puts each agent at its position, and marks it with the number of the call, which is not 0.
    /// There is a list in `spills` for each thread to use. Agents push no one, so they leave no history.
    pub(crate) fn place_agents(
        &mut self,
        (ids, positions): (&[Id], &[Vec2]),
        call: u8,
        spills: &mut [Vec<u32>],
    ) {
        let Some(first) = ids.first() else { return };
        if self.changes.is_on {
            self.note_agents(ids, positions);
        }
        let (group, threads) = (self.store.hot[first.slot as usize].group, spills.len());
        let boxes = self.groups.all_mut().get_mut(usize::from(group)).and_then(|group| {
            group.centers.discard();
            group.index.boxes_to_edit(ids.len())
        });
        let boxes = boxes.unwrap_or_default();
        let each = self.store.hot.len().div_ceil(threads);
        let boxes = boxes.chunks_mut(each).chain(core::iter::repeat_with(Default::default));
        let parts = self.store.hot.chunks_mut(each).zip(boxes).zip(&mut *spills).enumerate();
        for_each(threads, parts, |(number, ((records, boxes), spills))| {
            place_part(
                (ids, positions),
                (call, group),
                (number * each) as u32,
                records,
                boxes,
                spills,
            );
        });
        spills.iter_mut().flat_map(|it| it.drain(..)).for_each(|slot| self.end_path(slot));
    }

    /// Makes an agent a collider like any other.
    #[inline]
    pub(crate) fn leave_crowd(&mut self, slot: u32) {
        if core::mem::take(&mut self.store.hot[slot as usize].crowd_call) != 0 {
            self.changes.note(slot, Changes::ALTERED);
        }
    }

    /// Gives each slot the number of the call that it was saved with.
    #[cfg(feature = "serde")]
    pub(crate) fn restore_agents(&mut self, calls: &[u8]) {
        let records = self.store.hot.iter_mut().zip(calls);
        records.filter(|it| it.0.generation != 0).for_each(|(hot, &call)| hot.crowd_call = call);
    }

    fn note_agents(&mut self, ids: &[Id], positions: &[Vec2]) {
        for (id, &position) in ids.iter().zip(positions) {
            let hot = &self.store.hot[id.slot as usize];
            if hot.crowd_call == 0 {
                self.changes.note(id.slot, Changes::ALTERED);
            } else if hot.position != position {
                self.changes.note(id.slot, Changes::MOVED);
            }
        }
    }
}

/// `records` and `boxes` both begin at `first`. The boxes are those of `group`.
fn place_part(
    (ids, positions): (&[Id], &[Vec2]),
    (call, group): (u8, u8),
    first: u32,
    records: &mut [Hot],
    boxes: &mut [Aabb],
    spills: &mut Vec<u32>,
) {
    for (item, (id, &position)) in ids.iter().zip(positions).enumerate() {
        let start = records.as_ptr();
        let Some(hot) = records.get_mut(id.slot.wrapping_sub(first) as usize) else { continue };
        if let Some(later) = ids.get(item + LOOK_AHEAD) {
            prefetch::<true, _>(start.wrapping_add(later.slot.wrapping_sub(first) as usize));
        }
        (hot.position, hot.crowd_call) = (position, call);
        match boxes.get_mut(hot.item.wrapping_sub(first) as usize) {
            Some(aabb) if hot.group == group && hot.is_simple() => {
                *aabb = Aabb::new(position - hot.half, position + hot.half);
            }
            _ => spills.push(id.slot),
        }
    }
}
