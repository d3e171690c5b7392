//! Packs a level, by a counting sort into rows and then one within each row.
//!
//! `planner` chooses the rows by the model in `cost`, when the last plan no longer fits. `histogram`
//! counts each row's boxes, `scatter` copies them there, `sort` orders a row, and `columns` writes
//! it. This file lays out the memory, and runs those passes on as many threads as they are worth.

mod columns;
mod cost;
mod counting;
mod histogram;
mod planner;
mod scatter;
mod sort;

use alloc::vec::Vec;

use self::columns::write_short_row;
use self::histogram::{Counts, Histogram, check};
use self::planner::Planner;
use self::scatter::{Scatter, copy_ghosts};
use self::sort::Sorter;
use super::level::{Level, share};
use super::plan::{Limits, Occupancy, Plan};
use super::row::{Row, SHORT_ROW, entry};
use super::row_map::RowMap;
use crate::index::simd::{self, Engine, LANES, make_room, with_simd};
use crate::math::{Aabb, Vec2};
use crate::parallel;

/// Up to this many boxes, rows would cost more to fill than they save.
pub(super) const SINGLE_ROW_LIMIT: usize = 256;
/// Rows start on a cache line, so that no block straddles two.
const ALIGNMENT: usize = 64;

/// Scratch memory, shared by the levels.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    planner: Planner,
    row_keys: Vec<[u32; LANES]>,
    /// One of each for each task. The first histogram takes in the others.
    histograms: Vec<Histogram>,
    workers: Vec<Worker>,
}

#[derive(Debug, Default)]
struct Worker {
    /// How many rows are its own.
    rows: usize,
    /// Entries are scattered this many words beyond their row's place. Sorting then writes the row's
    /// columns over the entries of the row before, so no second buffer is needed.
    gap: usize,
    cursors: Vec<u32>,
    sorter: Sorter,
}

/// What to pack, and how.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub(super) boxes: &'a [Aabb],
    /// No coordinate may be farther from zero.
    pub(super) range: f32,
    pub(super) may_spill: bool,
    pub(super) engine: Engine,
    pub(super) tasks: usize,
}

impl Job<'_> {
    fn accept(&self, bounds: Option<Aabb>) -> Option<Aabb> {
        bounds.filter(|&bounds| Aabb::point(Vec2::ZERO).grown(self.range).contains(bounds))
    }

    /// The box around them all, or `None` if one is bad.
    pub(super) fn check(&self) -> Option<Aabb> {
        self.accept(with_simd!(self.engine, simd => check(simd, self.boxes)))
    }
}

impl Level {
    /// An unused level that can take a few boxes without allocating.
    pub(super) fn with_room_for(boxes: usize) -> Self {
        let mut level = Self::default();
        level.map.set_single();
        level.lay_out([boxes, 0].into_iter(), &mut [Worker::default()]);
        level
    }

    /// Replaces the boxes. If one is bad, nothing that a search reads changes.
    pub(super) fn rebuild(&mut self, job: Job<'_>, scratch: &mut Scratch) -> Option<()> {
        if scratch.workers.len() < job.tasks {
            scratch.workers.resize_with(job.tasks, Worker::default);
            scratch.histograms.resize_with(job.tasks, Histogram::default);
        }
        if job.boxes.len() <= SINGLE_ROW_LIMIT {
            self.bounds = job.check()?;
            self.pack_single_row(job, &mut scratch.workers[0]);
            return Some(());
        }
        let kept = if self.plan.renew(job.boxes.len()) {
            let occupancy = scratch.count(job, &self.map, self.plan.limits)?;
            self.plan.still_fits(&occupancy).then_some(occupancy)
        } else {
            job.check()?;
            None
        };
        let occupancy = match kept {
            Some(occupancy) => occupancy,
            None => self.replan(job, scratch)?,
        };
        (self.bounds, self.len) = (occupancy.bounds, occupancy.boxes - occupancy.spilled);
        self.lay_out(scratch.histograms[0].row_lengths(), &mut scratch.workers[..job.tasks]);
        self.fill(job, scratch);
        Some(())
    }

    fn replan(&mut self, job: Job<'_>, scratch: &mut Scratch) -> Option<Occupancy> {
        let mut limits = scratch.planner.plan(job.boxes, job.may_spill, &mut self.map);
        loop {
            let occupancy = scratch.count(job, &self.map, limits)?;
            if !occupancy.has_too_many_ghosts() {
                self.plan = Plan::new(limits, occupancy);
                return Some(occupancy);
            }
            scratch.planner.tighten(&mut limits, job.may_spill, &mut self.map);
        }
    }

    /// Gives each row, and lastly the spill, its place in memory and its worker.
    fn lay_out(&mut self, lengths: impl Iterator<Item = usize>, workers: &mut [Worker]) {
        make_room(&mut self.rows, self.map.rows() + 1);
        self.rows.clear();
        let mut size = 0;
        self.rows.extend(lengths.map(|len| {
            let row = Row::new(size, len);
            size += row.size();
            row
        }));
        let (mut rest, mut gaps) = (&mut self.rows[..], 0);
        for (workers_left, worker) in (1..workers.len() + 1).rev().zip(workers) {
            let count =
                if workers_left == 1 { rest.len() } else { share(rest, 0, workers_left).end };
            let rows;
            (rows, rest) = rest.split_at_mut(count);
            rows.iter_mut().for_each(|row| row.start += gaps);
            (worker.rows, worker.gap) = (count, rows.iter().map(Row::size).max().unwrap_or(0));
            gaps += worker.gap;
        }
        let words = simd::scratch(&mut self.words, size + gaps + ALIGNMENT / size_of::<f32>());
        let skipped = words.as_ptr().addr().wrapping_neg() % ALIGNMENT / size_of::<f32>();
        self.rows.iter_mut().for_each(|row| row.start += skipped);
    }

    fn pack_single_row(&mut self, job: Job<'_>, worker: &mut Worker) {
        self.map.set_single();
        self.len = job.boxes.len();
        self.plan.expire();
        let is_laid_out =
            matches!(self.rows[..], [row, spill] if row.len == self.len && spill.len == 0);
        if !is_laid_out || self.len > SHORT_ROW {
            self.lay_out([self.len, 0].into_iter(), core::slice::from_mut(worker));
        }
        let row = &mut self.rows[0];
        let words = &mut self.words[row.start..];
        if self.len <= SHORT_ROW {
            return with_simd!(job.engine, simd => write_short_row(simd, job.boxes, row, words));
        }
        let entries = words[worker.gap..].as_chunks_mut().0;
        for (id, (slot, aabb)) in (0..).zip(entries.iter_mut().zip(job.boxes)) {
            *slot = entry(aabb, id);
        }
        worker.finish_rows(job.engine, core::slice::from_mut(row), &[], &[], words);
    }

    /// Each worker scatters and sorts a run of rows, which is one piece of memory.
    fn fill(&mut self, job: Job<'_>, scratch: &mut Scratch) {
        let row_keys = &scratch.row_keys[..job.boxes.len().div_ceil(LANES)];
        let (spill_row, tops) = (self.map.rows(), self.map.tops());
        let counts = scratch.histograms[0].counts();
        let mut words = &mut self.words[self.rows[0].start..];
        let (mut rows, mut first_row) = (&mut self.rows[..], 0);
        let tasks = scratch.workers[..job.tasks].iter_mut().filter_map(|worker| {
            let rows = rows.split_off_mut(..worker.rows).filter(|rows| !rows.is_empty())?;
            let size = rows.iter().map(Row::size).sum::<usize>() + worker.gap;
            first_row += rows.len();
            Some((worker, first_row - rows.len(), rows, words.split_off_mut(..size)?))
        });
        parallel::for_each(job.tasks, tasks, |(worker, first_row, rows, words)| {
            let (counts, entries) = (&counts[first_row..], &mut words[worker.gap..]);
            let scatter = Scatter::new(first_row, rows, counts, &mut worker.cursors, entries);
            if rows.len() > spill_row {
                scatter.run_all(job.boxes, row_keys);
            } else {
                with_simd!(job.engine, simd => scatter.run_own(simd, job.boxes, row_keys));
            }
            let (rows, spill) = rows.split_at_mut(rows.len().min(spill_row - first_row));
            spill.iter_mut().for_each(|spill| spill.start += worker.gap);
            worker.finish_rows(job.engine, rows, counts, &tops[first_row..], words);
        });
    }
}

impl Worker {
    /// Gives ghosts to rows that have been scattered, and sorts them. `words` starts with the first's.
    fn finish_rows(
        &mut self,
        engine: Engine,
        rows: &mut [Row],
        counts: &[Counts],
        tops: &[f32],
        words: &mut [f32],
    ) {
        let origin = rows.first().map_or(0, |row| row.start);
        with_simd!(engine, simd => for at in 0..rows.len() {
            let (columns, scattered) = words[rows[at].start - origin..].split_at_mut(self.gap);
            let (own, later) = scattered.split_at_mut(rows[at].size());
            let entries = own.as_chunks_mut().0;
            if let Some(above) = rows.get(at + 1) {
                let ghosts = above.len - counts[at + 1].iter().sum::<u32>() as usize;
                let ghosts = &mut later.as_chunks_mut().0[..ghosts];
                copy_ghosts(&entries[..rows[at].len], counts[at], tops[at], ghosts);
            }
            self.sorter.sort_row(simd, entries, &mut rows[at], columns);
        });
    }
}

impl Scratch {
    /// `None` if a box is bad.
    fn count(&mut self, job: Job<'_>, map: &RowMap, limits: Limits) -> Option<Occupancy> {
        let row_keys = simd::scratch(&mut self.row_keys, job.boxes.len().div_ceil(LANES));
        let blocks_each = row_keys.len().div_ceil(job.tasks);
        let mut runs = job.boxes.chunks(blocks_each * LANES).zip(row_keys.chunks_mut(blocks_each));
        let histograms = &mut self.histograms[..job.tasks];
        let tasks =
            histograms.iter_mut().map(|histogram| (histogram, runs.next().unwrap_or_default()));
        parallel::for_each(job.tasks, tasks, |(histogram, (boxes, row_keys))| {
            with_simd!(job.engine, simd => histogram.count(simd, boxes, map, limits, row_keys));
        });

        let (total, others) = histograms.split_first_mut()?;
        others.iter().for_each(|other| total.add(other));
        let bounds = job.accept(total.bounds)?;
        let (mut longest_row, mut entries, mut spilled) = (0, 0, 0);
        for len in total.row_lengths() {
            longest_row = longest_row.max(core::mem::replace(&mut spilled, len));
            entries += len as u64;
        }
        let boxes = job.boxes.len();
        Some(Occupancy { boxes, bounds, longest_row, ghosts: entries - boxes as u64, spilled })
    }
}
