//! Works out where agents end: checks the list, and takes the steps in turn.

use alloc::vec::Vec;

use super::agent::{Agents, Deltas, Position};
use super::intake::Call;
use super::layout::Layout;
use super::memory::Memory;
use super::options::CrowdOptions;
use super::sort::{at_least, prefetch_all};
use super::walls::{Roster, Walls};
use super::workers::{Solver, chunk_len, threads_for};
use crate::colliders::{Colliders, Id};
use crate::error::{Error, Result, check_point};
use crate::index::simd::Engine;
use crate::math::Vec2;
use crate::mover::Sides;
use crate::parallel::for_each;

/// The buffers of a call. None of it is state.
#[derive(Debug, Default)]
pub(super) struct Parting {
    pub(super) engine: Engine,
    roster: Roster,
    positions: Vec<Position>,
    items: Vec<u16>,
    solver: Solver,
}

impl Parting {
    /// Whether a collider was in the latest call.
    pub(super) fn had(&self, slot: u32) -> bool {
        self.roster.has(slot)
    }

    /// The agents that the latest call left inside walls, in no order.
    pub(super) fn squeezed(&self) -> impl Iterator<Item = (u32, Sides)> {
        self.solver.squeezed()
    }

    /// Works out where each agent ends, without moving any.
    pub(super) fn solve(
        &mut self,
        colliders: &Colliders,
        (ids, deltas): (&[Id], &Deltas),
        options: &CrowdOptions,
        memory: &Memory,
        out: &mut Vec<Vec2>,
    ) -> Result<()> {
        if ids.is_empty() {
            out.clear();
            return Ok(());
        }
        let Self { engine, roster, positions, items, solver } = self;
        if !roster.enrol(colliders, ids) {
            refuse(colliders, ids, deltas)?;
            return Err(roster.repeat_in(ids));
        }
        let chunk_len = chunk_len(ids.len());
        let mut call = Call {
            engine: *engine,
            agents: Agents { ids, deltas, chunk_len, items: &[], positions: &[] },
            walls: Walls::new(colliders, roster, memory, ids.len())?,
            layout: Layout::new(colliders, ids),
        };
        let (positions, items) = (at_least(positions, ids.len()), at_least(items, ids.len()));
        let Some(variety) = solver.take_in(&call, positions, items) else {
            return refuse(colliders, ids, deltas);
        };
        (call.agents.positions, call.agents.items) = (&*positions, &*items);
        solver.divide(&call, variety);
        solver.sort_and_fence(&call, variety);
        solver.search(&call, variety, options.rounds > 0);
        for round in 0..options.rounds {
            if round > 0 {
                solver.solve_bands(call.engine, options.relaxation(round));
            }
            solver.solve_seams(options.relaxation(round));
        }
        solver.finish(&call);

        out.resize(ids.len(), Vec2::ZERO);
        let chunks = positions.chunks(chunk_len).zip(items.chunks(chunk_len));
        let tasks = out.chunks_mut(chunk_len).zip(chunks);
        for_each(threads_for(ids.len()), tasks, |(out, (positions, items))| {
            prefetch_all(out);
            positions.iter().zip(items).for_each(|(at, &item)| out[usize::from(item)] = at.get());
        });
        Ok(())
    }
}

/// Names the first stale id or bad delta, if there is one.
#[cold]
fn refuse(colliders: &Colliders, ids: &[Id], deltas: &Deltas) -> Result<()> {
    ids.iter().enumerate().try_for_each(|(item, &id)| {
        let mut delta = [Vec2::ZERO];
        deltas(item, &mut delta);
        colliders.slot(id)?;
        check_point(["delta.x", "delta.y"], delta[0])
            .map(drop)
            .map_err(|it: Error| it.in_item(item))
    })
}
