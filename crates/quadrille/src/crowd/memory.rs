//! Makes a call on a crowd, and keeps the little that the next call must know.

use alloc::vec::Vec;

use super::agent::Deltas;
use super::options::CrowdOptions;
use super::parting::Parting;
use super::sort::at_least;
use super::workers::threads_for;
use crate::colliders::{Colliders, Id, SideTable};
use crate::error::Result;
use crate::math::Vec2;
use crate::mover::{Past, Sides};
use crate::snapshot::{Scratch, state};

pub(super) const CALLS: usize = 1 << u8::BITS;

state! {
    /// What tells which way a wall has come into an agent.
    #[derive(Debug, Default)]
    pub(super) struct Memory {
        /// The number of the latest call. They run from 1 to 255, round and round, so an agent that
        /// sits out more calls than that may forget a wall's earlier moves.
        pub(super) call: u8,
        /// By number, the history's clock at the end of each call.
        pub(super) times: Vec<u64>,
        /// Only agents that are squeezed have any.
        pub(super) sides: SideTable<Sides>,
    }
}

impl Memory {
    pub(super) fn past<'a>(&'a self, colliders: &'a Colliders, slot: u32) -> Past<'a> {
        let call = colliders.hot[slot as usize].crowd_call;
        let moved = (call != 0).then(|| self.times[usize::from(call)]);
        Past::of(colliders, slot, moved, self.sides.get(slot))
    }
}

state! {
    #[derive(Debug, Default)]
    pub(crate) struct Crowds {
        pub(super) memory: Memory,
        pub(super) buffers: Scratch<Buffers>,
    }
}

#[derive(Debug, Default)]
pub(super) struct Buffers {
    parting: Parting,
    spills: Vec<Vec<u32>>,
    sides: Vec<(u32, Sides)>,
}

impl Crowds {
    /// There must be a delta for each id.
    pub(crate) fn make_moves(
        &mut self,
        colliders: &mut Colliders,
        (ids, deltas): (&[Id], &Deltas),
        options: &CrowdOptions,
        positions: &mut Vec<Vec2>,
    ) -> Result<()> {
        options.check()?;
        let (memory, Buffers { parting, spills, sides }) = (&mut self.memory, &mut *self.buffers);
        parting.solve(colliders, (ids, deltas), options, memory, positions)?;
        if ids.is_empty() {
            return Ok(());
        }
        memory.call = memory.call % u8::MAX + 1;
        let spills = at_least(spills, threads_for(ids.len()));
        colliders.place_agents((ids, positions), memory.call, spills);
        colliders.watch();
        memory.times.resize(CALLS, 0);
        memory.times[usize::from(memory.call)] = colliders.tick();

        sides.extend(memory.sides.iter().filter(|it| parting.had(it.0)).map(|it| (it.0, *it.1)));
        sides.drain(..).for_each(|(slot, _)| _ = memory.sides.remove(slot));
        sides.extend(parting.squeezed());
        // The order that they were found in depends on the threads.
        sides.sort_unstable_by_key(|entry| entry.0);
        sides.drain(..).for_each(|(slot, sides)| memory.sides.set(slot, sides));
        Ok(())
    }

    pub(crate) fn remove(&mut self, slot: u32) {
        self.memory.sides.remove(slot);
    }

    /// Hands whatever is remembered of a grid to the piece of it that now holds that place.
    pub(crate) fn after_split(&mut self, colliders: &Colliders, whole: Id, pieces: &[Id]) {
        for (slot, sides) in self.memory.sides.iter_mut() {
            sides.after_split(colliders, slot, whole, pieces);
        }
    }
}
