//! Keeps a step's times of impact in order, and works them out again as paths change.
//!
//! While two boxes overlap, each body that can be pushed has the other among its links.

use alloc::vec::Vec;
use core::cmp::Reverse;
use core::hint::black_box;

use super::step::{Link, NO_LINK, Step, StepBuffers};
use super::time_of_impact::{Paths, TimeOfImpact};
use super::trajectory::{STILL, Trajectory, path_box};
use crate::broad_phase::SlotPair;
use crate::dynamics::impact::Impact;
use crate::query::{Filter, Query};

/// Lapsed events are cleared out when there are this many more than the last clearing left.
const MOST_LAPSED: usize = 1 << 16;
/// The records of this many coming impacts are fetched together, so that their cache misses overlap.
const FETCHED_AHEAD: usize = 32;

#[inline]
fn is_current(trajectories: &[Trajectory], event: &TimeOfImpact) -> bool {
    let (a, b) = event.pair.slots();
    [a, b].map(|slot| trajectories[slot as usize].version) == event.versions
}

/// Adds `other` to the neighbours of `slot`.
#[inline]
fn link(first_links: &mut [u32], links: &mut Vec<Link>, slot: u32, other: u32) {
    let next = core::mem::replace(&mut first_links[slot as usize], links.len() as u32);
    links.push(Link { other, next });
}

impl Step<'_> {
    /// The colliders that a body's path comes near.
    #[inline]
    pub(super) fn neighbours(&self, slot: u32) -> impl Iterator<Item = u32> {
        let (links, first) = (&self.buffers.links, self.buffers.first_links[slot as usize]);
        core::iter::successors(links.get(first as usize), |link| links.get(link.next as usize))
            .map(|link| link.other)
    }

    /// Links and schedules all candidate pairs, and lists those that overlap already.
    pub(super) fn schedule_all(&mut self, candidates: &[SlotPair]) {
        let StepBuffers { trajectories, first_links, links, first_events, overlaps, .. } =
            &mut *self.buffers;
        let paths = Paths { store: self.colliders, trajectories, dt: self.dt };
        links.clear();
        for block in candidates.chunks(4 * FETCHED_AHEAD) {
            black_box(
                block
                    .iter()
                    .fold(0, |any, pair| any ^ trajectories[pair.slots().1 as usize].version),
            );
            for &pair in block {
                // The list of a collider that can't be pushed is never read.
                let (a, b) = pair.slots();
                link(first_links, links, a, b);
                link(first_links, links, b, a);
                let (event, is_overlapping) = paths.time_of_impact(pair);
                if let Some(event) = event {
                    first_events.push(event);
                }
                if is_overlapping {
                    overlaps.push(pair);
                }
            }
        }
        first_events.sort_unstable_by(|a, b| b.cmp(a));
    }

    /// Takes the impacts in order of time.
    pub(super) fn resolve(&mut self, impacts: &mut Vec<Impact>) {
        let mut clear_at = MOST_LAPSED;
        while let Some(event) = self.next_event() {
            if !is_current(&self.buffers.trajectories, &event) {
                continue;
            }
            let (a, b) = event.pair.slots();
            let [a_changed, b_changed] = self.collide(event.pair, impacts);
            if a_changed {
                // If both changed, the second schedules their next meeting.
                self.reschedule(a, if b_changed { b } else { a });
            }
            if b_changed {
                self.reschedule(b, b);
            }
            let StepBuffers { events, trajectories, .. } = &mut *self.buffers;
            if events.len() > clear_at {
                events.retain(|event| is_current(trajectories, &event.0));
                clear_at = 2 * events.len() + MOST_LAPSED;
            }
        }
    }

    #[inline]
    fn next_event(&mut self) -> Option<TimeOfImpact> {
        let StepBuffers { first_events, events, .. } = &mut *self.buffers;
        let later = events.peek();
        if first_events.last().is_none_or(|first| later.is_some_and(|later| later.0 < *first)) {
            return events.pop().map(|event| event.0);
        }
        if first_events.len().is_multiple_of(FETCHED_AHEAD) {
            self.fetch_ahead();
        }
        self.buffers.first_events.pop()
    }

    /// Reads what the next impacts will need. It changes only speed.
    fn fetch_ahead(&self) {
        let StepBuffers { trajectories, first_links, links, first_events, .. } = &*self.buffers;
        let (store, groups) = (&*self.colliders, self.colliders.groups());
        let coming = &first_events[first_events.len() - FETCHED_AHEAD..];
        let mut slots = [0; 2 * FETCHED_AHEAD];
        for (two, event) in slots.chunks_exact_mut(2).zip(coming) {
            (two[0], two[1]) = event.pair.slots();
        }
        let mut chains = slots.map(|slot| first_links[slot as usize]);
        black_box(
            slots.map(|slot| trajectories[slot as usize].version ^ store.hot[slot as usize].item),
        );
        black_box(slots.map(|slot| {
            let mass = store.body(slot).map_or(0.0, |body| body.mass);
            mass + groups.box_of(&store.hot[slot as usize]).min.x
        }));
        // Few bodies have more than three neighbours.
        for _ in 0..3 {
            let reached = chains.map(|at| links[(at as usize).min(links.len() - 1)]);
            black_box(reached.map(|link| trajectories[link.other as usize].version));
            chains = reached.map(|link| link.next);
        }
    }

    /// Schedules the impacts of a body whose path has changed, with all but `skipped`.
    fn reschedule(&mut self, slot: u32, skipped: u32) {
        self.cover_path(slot);
        let StepBuffers { trajectories, first_links, links, events, .. } = &mut *self.buffers;
        let paths = Paths { store: self.colliders, trajectories, dt: self.dt };
        let mut at = first_links[slot as usize];
        while let Some(&Link { other, next }) = links.get(at as usize) {
            if other != skipped {
                events.extend(paths.time_of_impact(SlotPair::new(slot, other)).0.map(Reverse));
            }
            at = next;
        }
    }

    /// If a body's path has left its box, gives it a new box and new neighbours.
    fn cover_path(&mut self, slot: u32) {
        let StepBuffers { trajectories, first_links, links, .. } = &mut *self.buffers;
        let (colliders, trajectory) = (&mut *self.colliders, &trajectories[slot as usize]);
        let new = path_box(colliders.aabb(slot), trajectory.velocity, self.dt - trajectory.since);
        let old = colliders.groups().box_of(&colliders.hot[slot as usize]);
        if old.contains(new) {
            return;
        }
        colliders.set_path(slot, new);
        first_links[slot as usize] = NO_LINK;
        let query = Query { colliders, filter: Filter::SOLID };
        query.asked_by(slot).for_each_in(new, |other, aabb| {
            if other != slot {
                link(first_links, links, slot, other);
                if !aabb.overlaps(old) && trajectories[other as usize].version != STILL {
                    link(first_links, links, other, slot);
                }
            }
        });
    }
}
