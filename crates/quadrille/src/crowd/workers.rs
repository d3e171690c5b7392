//! Shares each step of a call among threads.
//!
//! Strips are grouped into bands, the same whatever the threads, and bands into the parts that threads
//! take. Contacts within a band touch no other's agents. The few between bands are solved by one
//! thread, at the end of each round.

use alloc::vec::Vec;
use core::ops::Range;

use super::agent::Position;
use super::brakes::Brakes;
use super::contacts::{Contacts, Push};
use super::fence::{Fences, Strip};
use super::finish::Finish;
use super::intake::{Call, Chunk, Grouped, Intake, Spot, Variety};
use super::page::Sink;
use super::search::Searcher;
use super::sort::{Columns, Sorter, Unsorted, at_least, take};
use super::walls::Slider;
use crate::index::simd::{Engine, LANES};
use crate::mover::Sides;
use crate::parallel::{for_each, for_each_with, thread_count};

/// A call wakes the threads about ten times, which fewer agents than this don't repay.
const AGENTS_PER_THREAD: usize = if cfg!(test) { 100 } else { 8192 };
/// A crowd has about this many bands, unless they would be smaller than `SMALLEST_BAND`.
const BANDS: usize = 32;
const SMALLEST_BAND: usize = if cfg!(test) { 100 } else { 4096 };
/// The least and greatest length of a chunk. Between them, there are as many as bands.
const CHUNKS: (usize, usize) = (1024, 8192);
/// A thread has a part for each this many of its agents, so that a slow thread can take fewer.
const AGENTS_PER_PART: usize = if cfg!(test) { 200 } else { 32_768 };

/// One thread's buffers.
#[derive(Debug, Default)]
struct Worker {
    intake: Intake,
    sorter: Sorter,
    searcher: Searcher,
    brakes: Brakes,
    slider: Slider,
}

/// A run of bands, and what holds their agents apart.
#[derive(Debug, Default)]
struct Part {
    bands: Range<usize>,
    places: Range<usize>,
    fences: Fences,
    contacts: Contacts,
    /// The places of each band, from the part's first, and the marks around its contacts.
    marks: Vec<(Range<usize>, [[usize; 2]; 2])>,
}

#[derive(Debug, Default)]
pub(super) struct Solver {
    workers: Vec<Worker>,
    parts: Vec<Part>,
    /// How many of the workers and of the parts this call uses.
    threads: usize,
    part_count: usize,
    chunks: Vec<Chunk>,
    /// By chunk and then by strip, until they are sorted. After that, the pushes.
    spots: Vec<Spot>,
    columns: Columns,
    /// The first strip of each band, and then the number of strips.
    bands: Vec<usize>,
}

pub(super) fn threads_for(agents: usize) -> usize {
    thread_count(agents, AGENTS_PER_THREAD).min(BANDS)
}

pub(super) fn chunk_len(agents: usize) -> usize {
    agents.div_ceil(BANDS).next_power_of_two().clamp(CHUNKS.0, CHUNKS.1)
}

impl Solver {
    /// Gives nothing if an item is refused.
    pub(super) fn take_in(
        &mut self,
        call: &Call,
        positions: &mut [Position],
        items: &mut [u16],
    ) -> Option<Variety> {
        let (len, chunk_len) = (call.agents.ids.len(), call.agents.chunk_len);
        self.threads = threads_for(len);
        self.workers.iter_mut().for_each(|worker| worker.slider.squeezed.clear());
        let chunks = at_least(&mut self.chunks, len.div_ceil(chunk_len));
        let spots = &mut at_least(&mut self.spots, len + LANES)[..len];
        let mut rest = Grouped { spots, positions, items };
        let tasks = chunks.iter_mut().enumerate().map(|chunk| (chunk, rest.take(chunk_len)));
        let workers = at_least(&mut self.workers, self.threads);
        for_each_with(workers, tasks, |Worker { intake, slider, .. }, ((number, chunk), out)| {
            intake.read((call, slider), number * chunk_len, out, chunk);
        });
        chunks.iter().try_fold(Variety::default(), |all, chunk| Some(all.union(chunk.variety?)))
    }

    /// Groups the strips into bands, and those into parts.
    pub(super) fn divide(&mut self, call: &Call, variety: Variety) {
        let len = call.agents.ids.len();
        let chunks = &self.chunks[..len.div_ceil(call.agents.chunk_len)];
        self.columns.reset(&call.layout, chunks, variety);
        let starts = &self.columns.starts;
        let count = (len / SMALLEST_BAND).clamp(1, BANDS);
        let first_strip =
            |band| starts.partition_point(|&start| (start as usize) < len / count * band);
        self.bands.clear();
        self.bands.reserve(BANDS + 1);
        self.bands.extend((0..count).map(first_strip).chain([call.layout.strips]));

        let wanted = self.threads * (len / (self.threads * AGENTS_PER_PART)).max(1);
        let parts = if self.threads == 1 { 1 } else { count.div_ceil(count.div_ceil(wanted)) };
        self.part_count = parts;
        // Room for a packed crowd, so that nothing grows while a loose one bunches up.
        for (number, part) in at_least(&mut self.parts, parts).iter_mut().enumerate() {
            part.bands = count * number / parts..count * (number + 1) / parts;
            let strips = self.bands[part.bands.start]..self.bands[part.bands.end];
            part.places = self.columns.places(strips);
            let share = len.div_ceil(count) * part.bands.len();
            let singles = (3 * share).min(2048) + share / 32;
            part.contacts.reset(3 * share, singles, variety.is_weighed());
            part.fences.reset(share.min(1024) + share / 16);
        }
        let longest = starts.windows(2).map(|ends| (ends[1] - ends[0]) as usize).max().unwrap_or(0);
        let strip = longest.max(len.min(10 * len.isqrt()));
        for worker in &mut self.workers[..self.threads] {
            worker.brakes.reserve(len.min(len.div_ceil(count) + strip));
            worker.sorter.reserve(strip);
            worker.searcher.reserve(strip);
        }
    }

    pub(super) fn sort_and_fence(&mut self, call: &Call, variety: Variety) {
        let (len, bands, variety) = (call.agents.ids.len(), &self.bands, &variety);
        let chunks = &self.chunks[..len.div_ceil(call.agents.chunk_len)];
        let unsorted = Unsorted { spots: &self.spots, chunks };
        let (mut columns, starts, mut widest) = self.columns.split();
        let tasks = self.parts[..self.part_count].iter_mut().map(|part| {
            let strips = bands[part.bands.start]..bands[part.bands.end];
            let widest = take(&mut widest, strips.len());
            (strips.zip(widest), columns.take(part.places.len()), part)
        });
        let workers = &mut self.workers[..self.threads];
        for_each_with(workers, tasks, |Worker { sorter, slider, .. }, (strips, mut rest, part)| {
            for (strip, widest) in strips.filter(|&(strip, _)| starts[strip] < starts[strip + 1]) {
                let columns = &mut rest.take((starts[strip + 1] - starts[strip]) as usize);
                *widest = sorter.sort(call, unsorted, strip, columns);
                let first = starts[strip] as usize - part.places.start;
                part.fences.fence_strip(&mut Strip { call, slider, variety, columns, first });
            }
        });
    }

    /// Starts the pushes. If contacts are wanted, finds each band's, and solves them once while they
    /// are in the cache.
    pub(super) fn search(&mut self, call: &Call, variety: Variety, is_wanted: bool) {
        let (columns, bands, is_weighed) = (&self.columns, &self.bands, variety.is_weighed());
        let tasks = with_pushes(&mut self.parts[..self.part_count], &mut self.spots);
        let workers = &mut self.workers[..self.threads];
        for_each_with(workers, tasks, |Worker { brakes, searcher, .. }, (pushes, part)| {
            let (first, is_seam) = (part.places.start, false);
            part.marks.clear();
            for strips in part.bands.clone().map(|band| bands[band]..bands[band + 1]) {
                let Part { contacts, fences, marks, .. } = part;
                let (all, mark) = (columns.places(strips.clone()), contacts.mark());
                let places = all.start - first..all.end - first;
                let moves = &mut pushes[places.clone()];
                brakes.begin(&call.agents, columns, all, moves);
                if is_wanted {
                    let mut sink =
                        Sink { call, columns, first, moves, brakes, contacts, is_weighed, is_seam };
                    searcher.search(strips, &mut sink);
                }
                brakes.end(moves);
                fences.start(places.clone(), brakes, pushes);
                fences.solve(places.clone(), pushes);
                marks.push((places, [mark, contacts.mark()]));
                part.solve_band(call.engine, part.marks.len() - 1, pushes, 1.0);
            }
        });
    }

    pub(super) fn solve_bands(&mut self, engine: Engine, relaxation: f32) {
        let tasks = with_pushes(&mut self.parts[..self.part_count], &mut self.spots);
        for_each(self.threads, tasks, |(pushes, part)| {
            (0..part.marks.len())
                .for_each(|band| part.solve_band(engine, band, pushes, relaxation));
        });
    }

    pub(super) fn solve_seams(&mut self, relaxation: f32) {
        for part in &self.parts[..self.part_count] {
            part.contacts.solve_seams(self.spots.as_flattened_mut(), relaxation);
        }
    }

    pub(super) fn finish(&mut self, call: &Call) {
        let finish = Finish { call, columns: &self.columns, pushes: self.spots.as_flattened() };
        let (workers, parts) = (&mut self.workers[..self.threads], &self.parts[..self.part_count]);
        for_each_with(workers, parts.iter(), |worker, part| {
            finish.run(part.places.clone(), &part.fences, &mut worker.slider);
        });
    }

    pub(super) fn squeezed(&self) -> impl Iterator<Item = (u32, Sides)> {
        self.workers.iter().flat_map(|worker| worker.slider.squeezed.iter().copied())
    }
}

impl Part {
    fn solve_band(&self, engine: Engine, band: usize, pushes: &mut [Push], relaxation: f32) {
        let (places, marks) = self.marks[band].clone();
        self.contacts.solve(engine, marks, pushes, relaxation);
        self.fences.solve(places, pushes);
    }
}

/// Each part, with the pushes of its own agents.
fn with_pushes<'a>(
    parts: &'a mut [Part],
    spots: &'a mut [Spot],
) -> impl Iterator<Item = (&'a mut [Push], &'a mut Part)> {
    let mut pushes = spots.as_flattened_mut();
    parts.iter_mut().map(move |part| (take(&mut pushes, part.places.len()), part))
}
