//! Runs the steps of a call, and shares each among threads.
//!
//! Strips are grouped into bands, the same whatever the threads, and each thread takes a run of
//! bands. Contacts within a band touch no other's agents. The few between bands are solved by one
//! thread, at the end of each round.

use alloc::vec::Vec;
use core::ops::Range;

use super::agent::{Agents, Deltas, Position};
use super::brakes::Brakes;
use super::contacts::{Contacts, Push};
use super::fence::{Fences, Strip};
use super::finish::Finish;
use super::intake::{Call, Chunk, Grouped, Intake, Spot, Variety};
use super::layout::Layout;
use super::memory::Memory;
use super::options::CrowdOptions;
use super::page::Sink;
use super::search::Searcher;
use super::sort::{Columns, Sorter, Unsorted, at_least, prefetch_all, take};
use super::walls::{Roster, Slider, Walls};
use crate::colliders::{Colliders, Id};
use crate::error::{Error, Result, check_point};
use crate::index::simd::{Engine, LANES};
use crate::math::Vec2;
use crate::mover::Sides;
use crate::parallel::{for_each, thread_count};

/// A call wakes the threads about ten times, which fewer agents than this don't repay.
const AGENTS_PER_THREAD: usize = if cfg!(test) { 100 } else { 8192 };
/// A crowd has about this many bands, unless they would be smaller than `SMALLEST_BAND`.
const BANDS: usize = 32;
const SMALLEST_BAND: usize = if cfg!(test) { 100 } else { 4096 };
/// The least and greatest length of a chunk. Between them, there are as many as bands.
const CHUNKS: (usize, usize) = (1024, 8192);

/// What is being parted.
#[derive(Clone, Copy)]
pub(super) enum Kind<'a> {
    Agents(&'a Memory),
    /// They see to walls themselves, and must end with a gap.
    Bodies {
        gap_ulps: f32,
    },
}

/// One thread's share of the crowd, and its buffers.
#[derive(Debug, Default)]
struct Worker {
    bands: Range<usize>,
    places: Range<usize>,
    intake: Intake,
    sorter: Sorter,
    fences: Fences,
    searcher: Searcher,
    brakes: Brakes,
    contacts: Contacts,
    /// The places of each band, from this thread's first, and the marks around its contacts.
    marks: Vec<(Range<usize>, [[usize; 2]; 2])>,
    slider: Slider,
}

/// The buffers of a call. None of it is state.
#[derive(Debug, Default)]
pub(crate) struct Parting {
    pub(super) engine: Engine,
    roster: Roster,
    positions: Vec<Position>,
    items: Vec<u16>,
    solver: Solver,
}

#[derive(Debug, Default)]
struct Solver {
    workers: Vec<Worker>,
    /// How many of the workers this call uses.
    threads: usize,
    chunks: Vec<Chunk>,
    /// By chunk and then by strip, until they are sorted. After that, the pushes.
    spots: Vec<Spot>,
    columns: Columns,
    /// The first strip of each band, and then the number of strips.
    bands: Vec<usize>,
}

impl Parting {
    /// Works out where some bodies would have to be for a gap of some ulps to lie between them,
    /// whatever else is in the way. The ids must be valid and differ.
    pub(crate) fn part(
        &mut self,
        colliders: &Colliders,
        ids: &[Id],
        gap_ulps: f32,
        out: &mut Vec<Vec2>,
    ) -> Result<()> {
        let still = |_, deltas: &mut [Vec2]| deltas.fill(Vec2::ZERO);
        self.solve(colliders, (ids, &still), &CrowdOptions::new(), Kind::Bodies { gap_ulps }, out)
    }

    /// Whether a collider was in the latest call.
    pub(super) fn had(&self, slot: u32) -> bool {
        self.roster.has(slot)
    }

    /// The agents that the latest call left inside walls, in no order.
    pub(super) fn squeezed(&self) -> impl Iterator<Item = (u32, Sides)> {
        self.solver.workers.iter().flat_map(|worker| worker.slider.squeezed.iter().copied())
    }

    /// Works out where each agent ends, without moving any.
    pub(super) fn solve(
        &mut self,
        colliders: &Colliders,
        (ids, deltas): (&[Id], &Deltas),
        options: &CrowdOptions,
        kind: Kind<'_>,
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
        let (memory, gap_ulps) = match kind {
            Kind::Agents(memory) => (Some(memory), None),
            Kind::Bodies { gap_ulps } => (None, Some(gap_ulps)),
        };
        solver.workers.iter_mut().for_each(|worker| worker.slider.squeezed.clear());
        let chunk_len = ids.len().div_ceil(BANDS).next_power_of_two().clamp(CHUNKS.0, CHUNKS.1);
        let mut call = Call {
            engine: *engine,
            agents: Agents { ids, deltas, chunk_len, items: &[], positions: &[] },
            walls: Walls::new(colliders, roster, memory, ids.len())?,
            layout: Layout::new(colliders, ids),
            gap_ulps,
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
        for_each(
            solver.threads,
            out.chunks_mut(chunk_len).zip(chunks),
            |(out, (positions, items))| {
                prefetch_all(out);
                positions
                    .iter()
                    .zip(items)
                    .for_each(|(at, &item)| out[usize::from(item)] = at.get());
            },
        );
        Ok(())
    }
}

pub(super) fn threads_for(agents: usize) -> usize {
    thread_count(agents, AGENTS_PER_THREAD).min(BANDS)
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

impl Solver {
    /// Gives nothing if an item is refused.
    fn take_in(
        &mut self,
        call: &Call,
        positions: &mut [Position],
        items: &mut [u16],
    ) -> Option<Variety> {
        let (len, chunk_len) = (call.agents.ids.len(), call.agents.chunk_len);
        self.threads = threads_for(len);
        let chunks = at_least(&mut self.chunks, len.div_ceil(chunk_len));
        let each = chunks.len().div_ceil(self.threads);
        let spots = &mut at_least(&mut self.spots, len + LANES)[..len];
        let (mut rest, runs) =
            (Grouped { spots, positions, items }, chunks.chunks_mut(each).enumerate());
        let runs = runs.map(|(run, chunks)| (run * each, chunks, rest.take(each * chunk_len)));
        let tasks = at_least(&mut self.workers, self.threads).iter_mut().zip(runs);
        for_each(self.threads, tasks, |(worker, (first, chunks, mut rest))| {
            for (number, chunk) in (first..).zip(chunks) {
                let out = rest.take(chunk_len);
                worker.intake.read((call, &mut worker.slider), number * chunk_len, out, chunk);
            }
        });
        chunks.iter().try_fold(Variety::default(), |all, chunk| Some(all.union(chunk.variety?)))
    }

    /// Groups the strips into bands, and deals those to the workers.
    fn divide(&mut self, call: &Call, variety: Variety) {
        let len = call.agents.ids.len();
        self.columns.reset(
            &call.layout,
            &self.chunks[..len.div_ceil(call.agents.chunk_len)],
            variety,
        );
        let starts = &self.columns.starts;
        let count = (len / SMALLEST_BAND).clamp(1, BANDS);
        let first_strip =
            |band| starts.partition_point(|&start| (start as usize) < len / count * band);
        self.bands.clear();
        self.bands.reserve(BANDS + 1);
        self.bands.extend((0..count).map(first_strip).chain([call.layout.strips]));

        let longest = starts.windows(2).map(|ends| (ends[1] - ends[0]) as usize).max().unwrap_or(0);
        for (number, worker) in self.workers[..self.threads].iter_mut().enumerate() {
            worker.bands = count * number / self.threads..count * (number + 1) / self.threads;
            worker.places =
                self.columns.places(self.bands[worker.bands.start]..self.bands[worker.bands.end]);
            // Room for a packed crowd, so that nothing grows while a loose one bunches up.
            let share = len.div_ceil(count) * worker.bands.len();
            let (few, strip) =
                (share.min(1024) + share / 16, longest.max(len.min(10 * len.isqrt())));
            worker.contacts.reset(
                3 * share,
                (3 * share).min(4096) + share / 32,
                variety.is_weighed(),
            );
            worker.fences.reset(few);
            worker.brakes.reserve(len.min(len.div_ceil(count) + strip));
            worker.sorter.reserve(strip);
            worker.searcher.reserve(strip);
        }
    }

    fn sort_and_fence(&mut self, call: &Call, variety: Variety) {
        let (len, bands) = (call.agents.ids.len(), &self.bands);
        let chunks = &self.chunks[..len.div_ceil(call.agents.chunk_len)];
        let unsorted = Unsorted { spots: &self.spots, chunks };
        let (mut columns, starts, mut widest) = self.columns.split();
        let tasks = self.workers[..self.threads].iter_mut().map(|worker| {
            let strips = bands[worker.bands.start]..bands[worker.bands.end];
            let widest = take(&mut widest, strips.len());
            (strips.zip(widest), columns.take(worker.places.len()), worker)
        });
        for_each(self.threads, tasks, |(strips, mut columns, worker)| {
            for (strip, widest) in strips.filter(|&(strip, _)| starts[strip] < starts[strip + 1]) {
                let columns = &mut columns.take((starts[strip + 1] - starts[strip]) as usize);
                *widest = worker.sorter.sort(call, unsorted, strip, columns);
                let (slider, first) =
                    (&mut worker.slider, starts[strip] as usize - worker.places.start);
                worker.fences.fence_strip(&mut Strip {
                    call,
                    slider,
                    variety: &variety,
                    columns,
                    first,
                });
            }
        });
    }

    /// Starts the pushes. If contacts are wanted, finds each band's, and solves them once while they
    /// are in the cache.
    fn search(&mut self, call: &Call, variety: Variety, is_wanted: bool) {
        let (columns, bands, is_weighed) = (&self.columns, &self.bands, variety.is_weighed());
        with_pushes(
            &mut self.workers[..self.threads],
            self.spots.as_flattened_mut(),
            |worker, pushes| {
                let first = worker.places.start;
                worker.marks.clear();
                for strips in worker.bands.clone().map(|band| bands[band]..bands[band + 1]) {
                    let Worker { brakes, contacts, fences, searcher, marks, .. } = worker;
                    let (all, mark) = (columns.places(strips.clone()), contacts.mark());
                    let places = all.start - first..all.end - first;
                    let moves = &mut pushes[places.clone()];
                    brakes.begin(&call.agents, columns, all, moves);
                    if is_wanted {
                        let is_seam = false;
                        searcher.search(
                            strips,
                            &mut Sink {
                                call,
                                columns,
                                first,
                                moves,
                                brakes,
                                contacts,
                                is_weighed,
                                is_seam,
                            },
                        );
                    }
                    brakes.end(moves);
                    fences.start(places.clone(), brakes, pushes);
                    fences.solve(places.clone(), pushes);
                    marks.push((places, [mark, contacts.mark()]));
                    worker.solve_band(call.engine, worker.marks.len() - 1, pushes, 1.0);
                }
            },
        );
    }

    fn solve_bands(&mut self, engine: Engine, relaxation: f32) {
        with_pushes(
            &mut self.workers[..self.threads],
            self.spots.as_flattened_mut(),
            |worker, pushes| {
                (0..worker.marks.len())
                    .for_each(|band| worker.solve_band(engine, band, pushes, relaxation));
            },
        );
    }

    fn solve_seams(&mut self, relaxation: f32) {
        for contact in self.workers[..self.threads].iter().flat_map(|worker| &worker.contacts.seams)
        {
            contact.solve(self.spots.as_flattened_mut(), relaxation);
        }
    }

    fn finish(&mut self, call: &Call) {
        let finish = Finish { call, columns: &self.columns, pushes: self.spots.as_flattened() };
        for_each(self.threads, self.workers[..self.threads].iter_mut(), |worker| {
            finish.run(worker.places.clone(), &worker.fences, &mut worker.slider);
        });
    }
}

impl Worker {
    fn solve_band(&self, engine: Engine, band: usize, pushes: &mut [Push], relaxation: f32) {
        let (places, marks) = self.marks[band].clone();
        self.contacts.solve(engine, marks, pushes, relaxation);
        self.fences.solve(places, pushes);
    }
}

/// Gives each worker the pushes of its own agents.
fn with_pushes(
    workers: &mut [Worker],
    mut pushes: &mut [Push],
    work: impl Fn(&mut Worker, &mut [Push]) + Sync,
) {
    let threads = workers.len();
    let tasks = workers.iter_mut().map(|worker| (take(&mut pushes, worker.places.len()), worker));
    for_each(threads, tasks, |(pushes, worker)| work(worker, pushes));
}
