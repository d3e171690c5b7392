//! Moves many colliders at once.
//!
//! If nothing listens for moves, and an index would be packed again anyway, moving a circle or an
//! upright rectangle is just two stores. Those are made a block at a time, and each id is checked
//! on the way, since a pass of its own would cost as much again. A stale one undoes them.

use super::edits::Colliders;
use super::id::Id;
use super::records::Hot;
use crate::index::Method;
use crate::index::simd::scratch;
use crate::math::{Aabb, Vec2};

/// Some machines hold each load until the addresses of earlier stores are known, so this many
/// addresses are read before any is written to.
const BLOCK: usize = 8;

impl Colliders {
    /// [`set_position`](Self::set_position) for each, unless an id is stale or a position out of
    /// range. Says whether it did.
    pub(crate) fn set_positions<V>(&mut self, ids: &[Id], positions: &[V]) -> bool
    where
        V: Into<[f32; 2]> + Copy,
    {
        let mut old = core::mem::take(&mut *self.old_positions);
        // The other methods take longer to rebuild than this would save, and have no memory to spare.
        let done = if self.groups.method() == Method::auto() {
            self.move_simply((ids, positions), scratch(&mut old, ids.len()))
        } else {
            0
        };
        let rest = || ids.iter().zip(positions).skip(done).map(|(&id, &at)| (id, Vec2::of(at)));
        let is_sound = rest().all(|(id, position)| self.find(id).is_some() && position.in_range());
        if is_sound {
            rest().for_each(|(id, position)| self.set_position(id.slot, position));
        } else {
            let moved = ids.iter().zip(&old[..done]);
            moved.rev().for_each(|(id, &position)| self.set_position(id.slot, position));
        }
        *self.old_positions = old;
        is_sound
    }

    /// Moves those at the start of the list that need only two stores. Returns how many.
    fn move_simply<V>(&mut self, list: (&[Id], &[V]), old: &mut [Vec2]) -> usize
    where
        V: Into<[f32; 2]> + Copy,
    {
        let is_heard = self.changes.is_on || !self.history.is_off();
        let first = list.0.first().and_then(|&id| self.find(id)).filter(|_| !is_heard);
        let Some(number) = first.map(|slot| self.store.hot[slot as usize].group) else { return 0 };
        let Some(group) = self.groups.all_mut().get_mut(usize::from(number)) else { return 0 };
        group.centers.discard();
        group
            .index
            .boxes_to_edit(list.0.len())
            .map_or(0, |boxes| move_blocks(&mut self.store.hot, (boxes, number), list, old))
    }
}

/// Moves whole blocks for as long as all are sound, simple and in one group. Returns how many moved.
#[inline(never)]
fn move_blocks<V: Into<[f32; 2]> + Copy>(
    records: &mut [Hot],
    (boxes, group): (&mut [Aabb], u8),
    (ids, positions): (&[Id], &[V]),
    old: &mut [Vec2],
) -> usize {
    let mut done = 0;
    let blocks = ids.as_chunks::<BLOCK>().0.iter().zip(positions.as_chunks::<BLOCK>().0);
    for ((ids, positions), old) in blocks.zip(old.as_chunks_mut::<BLOCK>().0) {
        let (mut places, mut are_simple) = ([(0, 0); BLOCK], true);
        for lane in 0..BLOCK {
            let Some(hot) = records.get(ids[lane].slot as usize) else { return done };
            (places[lane], old[lane]) =
                ((ids[lane].slot as usize, hot.item as usize), hot.position);
            are_simple &= hot.is_named(ids[lane]) & Vec2::of(positions[lane]).in_range();
            are_simple &= (hot.group == group) & hot.is_simple() & !hot.has(Hot::ONE_WAY);
        }
        if !are_simple {
            break;
        }
        for ((slot, item), &position) in places.into_iter().zip(positions) {
            let (position, hot) = (Vec2::of(position), &mut records[slot]);
            let aabb = Aabb::new(position - hot.half, position + hot.half);
            (hot.position, boxes[item]) = (position, aabb);
        }
        done += BLOCK;
    }
    done
}
