//! Moves many colliders at once.
//!
//! Once an index has given up keeping track of single moves, and if nothing else listens for them,
//! moving a circle or an upright rectangle is just two stores. Those are made a block at a time.

use super::edits::Colliders;
use super::id::Id;
use super::records::Hot;
use crate::math::{Aabb, Vec2};

/// Some machines hold each load until the addresses of earlier stores are known, so this many
/// addresses are read before any is written to.
const BLOCK: usize = 8;

impl Colliders {
    /// [`set_position`](Self::set_position) for each.
    pub(crate) fn set_positions<V>(&mut self, mut ids: &[Id], mut positions: &[V])
    where
        V: Into<[f32; 2]> + Copy,
    {
        while let Some(first) = ids.first() {
            let mut done = if self.changes.is_on || !self.history.is_off() {
                ids.len()
            } else {
                BLOCK.min(ids.len())
            };
            for (id, &position) in ids[..done].iter().zip(positions) {
                self.set_position(id.slot, Vec2::of(position));
            }
            // The first move has told its group that it is being edited.
            let number = self.store.hot[first.slot as usize].group;
            let group = self.groups.all_mut().get_mut(usize::from(number));
            if let Some(boxes) = group.and_then(|group| group.index.loose_boxes()) {
                let (records, rest) = (&mut self.store.hot, (&ids[done..], &positions[done..]));
                done += move_blocks(records, boxes, number, rest);
            }
            (ids, positions) = (&ids[done..], &positions[done..]);
        }
    }
}

/// Moves whole blocks for as long as all are simple and in one group. Returns how many moved.
#[inline(never)]
fn move_blocks<V: Into<[f32; 2]> + Copy>(
    records: &mut [Hot],
    boxes: &mut [Aabb],
    group: u8,
    (ids, positions): (&[Id], &[V]),
) -> usize {
    let mut done = 0;
    for (ids, positions) in ids.as_chunks::<BLOCK>().0.iter().zip(positions.as_chunks::<BLOCK>().0)
    {
        let (mut places, mut are_simple) = ([(0, 0); BLOCK], true);
        for (place, id) in places.iter_mut().zip(ids) {
            let hot = &records[id.slot as usize];
            *place = (id.slot as usize, hot.item as usize);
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
