//! Finds the walls near a place: the solid colliders that are not in the crowd.
//!
//! The world's index of moving colliders holds the agents too, and asking it anything would sort them
//! all afresh. So the few others in it are copied to a small index of their own.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::agent::{extent, in_range};
use super::memory::Memory;
use crate::colliders::{Colliders, Group, Id, Layers};
use crate::error::{Error, Result};
use crate::index::{BoxIndex, Search};
use crate::math::{Aabb, PLACING_ERROR, Vec2};
use crate::mover::{Past, Push, Pushed, Sides};
use crate::query::{Filter, Query};

/// An index of more than this many times the crowd is asked as it is, rather than read through.
const MOST_READ: usize = 8;

/// For a move of up to this many times an agent's size, the walls are listed first.
const SHORT_MOVE: f32 = 4.0;

/// A wall may jut out of the range that an index takes.
fn clamped(aabb: Aabb) -> Aabb {
    Aabb::new(in_range(aabb.min), in_range(aabb.max))
}

/// Who is in the crowd, and who else moves.
#[derive(Debug, Default)]
pub(super) struct Roster {
    /// By slot, `stamp` for an agent. A new stamp for each call saves clearing them.
    stamps: Vec<u8>,
    stamp: u8,
    others: Vec<u32>,
    boxes: Vec<Aabb>,
    index: BoxIndex,
}

impl Roster {
    /// Says whether every id has a slot, and one of its own.
    pub(super) fn enrol(&mut self, colliders: &Colliders, ids: &[Id]) -> bool {
        self.stamp = self.stamp.wrapping_add(1);
        if self.stamp == 0 {
            self.stamps.fill(0);
            self.stamp = 1;
        }
        self.stamps.resize(colliders.hot.len(), 0);
        let (stamps, stamp) = (&mut self.stamps[..], self.stamp);
        ids.iter().all(|id| {
            stamps
                .get_mut(id.slot as usize)
                .is_some_and(|it| core::mem::replace(it, stamp) != stamp)
        })
    }

    /// Names the first id that comes twice, in a list with no stale one.
    #[cold]
    pub(super) fn repeat_in(&mut self, ids: &[Id]) -> Error {
        self.stamps.fill(0);
        let mut is_repeat =
            |id: &Id| core::mem::replace(&mut self.stamps[id.slot as usize], 1) == 1;
        let item = ids.iter().position(&mut is_repeat).unwrap_or(0);
        Error::RepeatedId { item, bits: ids[item].to_bits() }
    }

    #[inline]
    pub(super) fn has(&self, slot: u32) -> bool {
        self.stamps[slot as usize] == self.stamp
    }
}

/// One thread's buffers for checked moves.
#[derive(Debug, Default)]
pub(super) struct Slider {
    slots: Vec<u32>,
    /// The agents that have been left inside walls.
    pub(super) squeezed: Vec<(u32, Sides)>,
}

#[derive(Clone, Copy)]
pub(super) struct Walls<'a> {
    pub(super) colliders: &'a Colliders,
    memory: &'a Memory,
    roster: &'a Roster,
    agents: usize,
}

impl<'a> Walls<'a> {
    /// `agents` have been enrolled.
    pub(super) fn new(
        colliders: &'a Colliders,
        roster: &'a mut Roster,
        memory: &'a Memory,
        agents: usize,
    ) -> Result<Self> {
        let mut others = core::mem::take(&mut roster.others);
        others.clear();
        let walls = Walls { colliders, memory, roster, agents };
        for group in
            colliders.groups().all().iter().filter(|group| walls.exist() && walls.is_copied(group))
        {
            others.extend(group.slots.iter().filter(|&&slot| walls.is_wall(slot)));
        }
        roster.others = others;
        roster.boxes.clear();
        roster.boxes.extend(roster.others.iter().map(|&slot| clamped(colliders.aabb(slot))));
        roster.index.rebuild(&roster.boxes)?;
        Ok(Self { colliders, memory, roster, agents })
    }

    fn is_copied(&self, group: &Group) -> bool {
        !group.fixed && group.slots.len() / MOST_READ <= self.agents
    }

    #[inline]
    fn is_wall(&self, slot: u32) -> bool {
        !self.roster.has(slot) && !self.colliders.hot[slot as usize].is_sensor()
    }

    /// Whether there may be any at all.
    pub(super) fn exist(&self) -> bool {
        self.colliders.len() > self.agents
    }

    /// Lists, in order, the walls whose boxes overlap an area and which meet some layers.
    pub(super) fn list(&self, area: Aabb, layers: Layers, out: &mut Vec<u32>) {
        self.roster.index.in_aabb(clamped(area), out);
        out.iter_mut().for_each(|item| *item = self.roster.others[*item as usize]);
        for group in self.colliders.groups().all() {
            if !group.slots.is_empty() && !self.is_copied(group) {
                let _ = group.index.visit_aabb(area, |item, _| {
                    out.extend(Some(group.slots[item as usize]).filter(|&slot| self.is_wall(slot)));
                    ControlFlow::Continue(())
                });
            }
        }
        out.retain(|&slot| self.colliders.layers[slot as usize].meets(layers));
        out.sort_unstable();
    }

    /// Makes an agent's own move as a top-down mover would, after any wall has pushed it.
    #[inline(never)]
    pub(super) fn walk(&self, slider: &mut Slider, slot: u32, delta: Vec2) -> Vec2 {
        let from = self.colliders.hot[slot as usize].position;
        let past = || self.memory.past(self.colliders, slot);
        let end = self.checked(slider, slot, (from, delta), past, |push| push.run(delta, None));
        slider.squeezed.extend(end.as_ref().and_then(|end| Some((slot, end.sides?))));
        end.map_or(in_range(from + delta), |end| end.position)
    }

    /// Slides an agent that has made its own move, and no deeper into whatever it is still inside.
    #[inline(never)]
    pub(super) fn slide(&self, slider: &mut Slider, slot: u32, from: Vec2, delta: Vec2) -> Vec2 {
        let past = || Past::at(from, self.colliders.history().now(), None);
        let end = self.checked(slider, slot, (from, delta), past, |push| push.slide(delta));
        end.map_or(in_range(from + delta), |end| end.position)
    }

    /// Gives nothing if no wall is in the way.
    fn checked(
        &self,
        slider: &mut Slider,
        slot: u32,
        (from, delta): (Vec2, Vec2),
        past: impl FnOnce() -> Past<'a>,
        run: impl Fn(Push<'_>) -> Pushed,
    ) -> Option<Pushed> {
        let colliders = Some(self.colliders).filter(|_| self.exist())?;
        let (own, layers) = (extent(colliders, slot), colliders.layers[slot as usize]);
        let (start, to) = (Aabb::new(from + own.min, from + own.max), in_range(from + delta));
        let path = start.union(Aabb::new(to + own.min, to + own.max));
        let rounding = path.min.abs().max(path.max.abs()).max_element() * PLACING_ERROR as f32;
        let path = path.grown(rounding);
        // No slide goes farther than the move. That leaves the agent's size for a wall to push it by.
        let (travel, size) = (delta.length() + rounding, own.size().max_element());
        let is_short = travel <= SHORT_MOVE * size;
        self.list(
            if is_short { start.grown(3.0 * travel + size) } else { path },
            layers,
            &mut slider.slots,
        );
        slider.slots.iter().find(|&&wall| colliders.aabb(wall).overlaps(path))?;

        let is_wall = |id: Id, _| self.is_wall(id.slot);
        let query = Query { colliders, filter: Filter::SOLID.predicate(&is_wall) };
        let push = Push { query, walls: None, slot, position: from, past: past() };
        let among_listed = is_short.then(|| run(Push { walls: Some(&slider.slots), ..push }));
        let has_stayed = |end: &Pushed| (end.position - from).length() <= travel + size;
        Some(among_listed.filter(has_stayed).unwrap_or_else(|| run(push)))
    }
}
