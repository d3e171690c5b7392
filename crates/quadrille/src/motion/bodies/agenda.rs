//! Keeps the forecasts of a step in order of time, and makes them again as paths change.
//!
//! While two boxes overlap, each body that can be pushed has the other among its links.

use alloc::vec::Vec;
use core::cmp::Reverse;
use core::hint::black_box;

use super::forecast::Paths;
use super::{Impact, NO_LINK, STILL, Step, path_box};
use crate::world::{Filter, Flight, Forecast, Link, SlotPair, StepBuffers};

/// Lapsed forecasts are cleared out when there are this many more than the last clearing left.
const MOST_LAPSED: usize = 1 << 16;
/// The records of this many coming impacts are fetched together, so that their cache misses overlap.
const FETCHED_AHEAD: usize = 32;

#[inline]
fn is_current(flights: &[Flight], forecast: &Forecast) -> bool {
    let (a, b) = forecast.pair.slots();
    [a, b].map(|slot| flights[slot as usize].version) == forecast.versions
}

/// Adds `other` to the neighbours of `slot`.
#[inline]
fn link(first_links: &mut [u32], links: &mut Vec<Link>, slot: u32, other: u32) {
    let next = core::mem::replace(&mut first_links[slot as usize], links.len() as u32);
    links.push(Link { other, next });
}

impl Step<'_> {
    /// Links and forecasts all candidate pairs, and lists those that overlap already.
    pub(super) fn forecast_all(&mut self) {
        let StepBuffers { flights, first_links, links, first_forecasts, overlaps, .. } =
            &mut *self.buffers;
        let paths = Paths { store: &self.world.store, flights, dt: self.dt };
        links.clear();
        for block in self.world.candidates.pairs.chunks(4 * FETCHED_AHEAD) {
            black_box(
                block.iter().fold(0, |any, pair| any ^ flights[pair.slots().1 as usize].version),
            );
            for &pair in block {
                // The list of a collider that can't be pushed is never read.
                let (a, b) = pair.slots();
                link(first_links, links, a, b);
                link(first_links, links, b, a);
                let (forecast, is_overlapping) = paths.forecast(pair);
                if let Some(forecast) = forecast {
                    first_forecasts.push(forecast);
                }
                if is_overlapping {
                    overlaps.push(pair);
                }
            }
        }
        first_forecasts.sort_unstable_by(|a, b| b.cmp(a));
    }

    /// Takes the impacts in order of time.
    pub(super) fn fly(&mut self, impacts: &mut Vec<Impact>) {
        let mut clear_at = MOST_LAPSED;
        while let Some(forecast) = self.next_forecast() {
            if !is_current(&self.buffers.flights, &forecast) {
                continue;
            }
            let (a, b) = forecast.pair.slots();
            let [a_changed, b_changed] = self.collide(forecast.pair, impacts);
            if a_changed {
                // If both changed, the second forecasts their next meeting.
                self.forecast_again(a, if b_changed { b } else { a });
            }
            if b_changed {
                self.forecast_again(b, b);
            }
            let StepBuffers { forecasts, flights, .. } = &mut *self.buffers;
            if forecasts.len() > clear_at {
                forecasts.retain(|forecast| is_current(flights, &forecast.0));
                clear_at = 2 * forecasts.len() + MOST_LAPSED;
            }
        }
    }

    #[inline]
    fn next_forecast(&mut self) -> Option<Forecast> {
        let StepBuffers { first_forecasts, forecasts, .. } = &mut *self.buffers;
        let later = forecasts.peek();
        if first_forecasts.last().is_none_or(|first| later.is_some_and(|later| later.0 < *first)) {
            return forecasts.pop().map(|forecast| forecast.0);
        }
        if first_forecasts.len().is_multiple_of(FETCHED_AHEAD) {
            self.fetch_ahead();
        }
        self.buffers.first_forecasts.pop()
    }

    /// Reads what the next impacts will need. It changes only speed.
    fn fetch_ahead(&self) {
        let StepBuffers { flights, first_links, links, first_forecasts, .. } = &*self.buffers;
        let (store, groups) = (&self.world.store, &self.world.groups);
        let coming = &first_forecasts[first_forecasts.len() - FETCHED_AHEAD..];
        let mut slots = [0; 2 * FETCHED_AHEAD];
        for (two, forecast) in slots.chunks_exact_mut(2).zip(coming) {
            (two[0], two[1]) = forecast.pair.slots();
        }
        let mut chains = slots.map(|slot| first_links[slot as usize]);
        black_box(slots.map(|slot| flights[slot as usize].version ^ store.hot[slot as usize].item));
        black_box(slots.map(|slot| {
            let mass = store.body(slot).map_or(0.0, |body| body.mass);
            mass + groups.box_of(&store.hot[slot as usize]).min.x
        }));
        // Few bodies have more than three neighbours.
        for _ in 0..3 {
            let reached = chains.map(|at| links[(at as usize).min(links.len() - 1)]);
            black_box(reached.map(|link| flights[link.other as usize].version));
            chains = reached.map(|link| link.next);
        }
    }

    /// Forecasts the meetings of a body whose path has changed, with all but `skipped`.
    fn forecast_again(&mut self, slot: u32, skipped: u32) {
        self.cover_path(slot);
        let StepBuffers { flights, first_links, links, forecasts, .. } = &mut *self.buffers;
        let paths = Paths { store: &self.world.store, flights, dt: self.dt };
        let mut at = first_links[slot as usize];
        while let Some(&Link { other, next }) = links.get(at as usize) {
            if other != skipped {
                forecasts.extend(paths.forecast(SlotPair::new(slot, other)).0.map(Reverse));
            }
            at = next;
        }
    }

    /// If a body's path has left its box, gives it a new box and new neighbours.
    fn cover_path(&mut self, slot: u32) {
        let StepBuffers { flights, first_links, links, .. } = &mut *self.buffers;
        let (world, flight) = (&mut *self.world, &flights[slot as usize]);
        let hot = &world.store.hot[slot as usize];
        let new = path_box(world.store.aabb(slot), flight.velocity, self.dt - flight.since);
        let old = world.groups.box_of(hot);
        if old.contains(new) {
            return;
        }
        world.groups.set_box(hot, new);
        first_links[slot as usize] = NO_LINK;
        world.query(Filter::SOLID).asked_by(slot).for_each_in(new, |other, aabb| {
            if other != slot {
                link(first_links, links, slot, other);
                if !aabb.overlaps(old) && flights[other as usize].version != STILL {
                    link(first_links, links, other, slot);
                }
            }
        });
    }
}
