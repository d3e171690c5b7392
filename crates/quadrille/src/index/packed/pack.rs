//! Packs a layer: plans it if need be, and runs the passes on as many threads as they are worth.

use alloc::vec::Vec;

use super::buffer::{make_room, scratch};
use super::columns::write_short_row;
use super::deal::{Hand, pass_on};
use super::engine::{Engine, with_simd};
use super::layer::{Layer, share};
use super::order::Sorter;
use super::plan::{Limits, Plan, Planner, Tally};
use super::row::{Row, SHORT_ROW, entry};
use super::row_map::RowMap;
use super::simd::LANES;
use super::survey::{Natives, Survey, check};
use crate::math::{Aabb, Vec2};
use crate::parallel;

/// Up to this many boxes, rows would cost more to fill than they save.
pub(super) const SINGLE_ROW_LIMIT: usize = 256;
/// Rows start on a cache line, so that no block straddles two.
const ALIGNMENT: usize = 64;

/// Working memory, shared by the layers.
#[derive(Debug, Default)]
pub(super) struct Workshop {
    planner: Planner,
    homes: Vec<[u32; LANES]>,
    /// One of each for each task. The first survey takes in the others.
    surveys: Vec<Survey>,
    workers: Vec<Worker>,
}

#[derive(Debug, Default)]
struct Worker {
    /// How many rows are its own.
    rows: usize,
    /// Entries are dealt this many words beyond their row's place, so that its columns can then be
    /// written from them, over those of the row before.
    lead: usize,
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

impl Layer {
    /// An unused layer that can take a few boxes without allocating.
    pub(super) fn with_room_for(boxes: usize) -> Self {
        let mut layer = Self::default();
        layer.map.set_single();
        layer.lay_out([boxes, 0].into_iter(), &mut [Worker::default()]);
        layer
    }

    /// Replaces the boxes. If one is bad, nothing that a search reads changes.
    pub(super) fn rebuild(&mut self, job: Job<'_>, workshop: &mut Workshop) -> Option<()> {
        if workshop.workers.len() < job.tasks {
            workshop.workers.resize_with(job.tasks, Worker::default);
            workshop.surveys.resize_with(job.tasks, Survey::default);
        }
        if job.boxes.len() <= SINGLE_ROW_LIMIT {
            self.bounds = job.check()?;
            self.pack_single_row(job, &mut workshop.workers[0]);
            return Some(());
        }
        let kept = if self.plan.renew(job.boxes.len()) {
            let tally = workshop.survey(job, &self.map, self.plan.limits)?;
            self.plan.still_fits(&tally).then_some(tally)
        } else {
            job.check()?;
            None
        };
        let tally = match kept {
            Some(tally) => tally,
            None => self.replan(job, workshop)?,
        };
        (self.bounds, self.len) = (tally.bounds, tally.boxes - tally.spilled);
        self.lay_out(workshop.surveys[0].row_lengths(), &mut workshop.workers[..job.tasks]);
        self.fill(job, workshop);
        Some(())
    }

    fn replan(&mut self, job: Job<'_>, workshop: &mut Workshop) -> Option<Tally> {
        let mut limits = workshop.planner.draw(job.boxes, job.may_spill, &mut self.map);
        loop {
            let tally = workshop.survey(job, &self.map, limits)?;
            if !tally.has_too_many_guests() {
                self.plan = Plan::new(limits, tally);
                return Some(tally);
            }
            workshop.planner.tighten(&mut limits, job.may_spill, &mut self.map);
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
        let (mut rest, mut leads) = (&mut self.rows[..], 0);
        for (workers_left, worker) in (1..workers.len() + 1).rev().zip(workers) {
            let count =
                if workers_left == 1 { rest.len() } else { share(rest, 0, workers_left).end };
            let rows;
            (rows, rest) = rest.split_at_mut(count);
            rows.iter_mut().for_each(|row| row.start += leads);
            (worker.rows, worker.lead) = (count, rows.iter().map(Row::size).max().unwrap_or(0));
            leads += worker.lead;
        }
        let words = scratch(&mut self.words, size + leads + ALIGNMENT / size_of::<f32>());
        let skipped = words.as_ptr().addr().wrapping_neg() % ALIGNMENT / size_of::<f32>();
        self.rows.iter_mut().for_each(|row| row.start += skipped);
    }

    fn pack_single_row(&mut self, job: Job<'_>, worker: &mut Worker) {
        self.map.set_single();
        self.len = job.boxes.len();
        self.plan.give_up();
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
        let entries = words[worker.lead..].as_chunks_mut().0;
        for (id, (slot, aabb)) in (0..).zip(entries.iter_mut().zip(job.boxes)) {
            *slot = entry(aabb, id);
        }
        worker.finish_rows(job.engine, core::slice::from_mut(row), &[], &[], words);
    }

    /// Each worker deals out and orders a run of rows, which is one piece of memory.
    fn fill(&mut self, job: Job<'_>, workshop: &mut Workshop) {
        let homes = &workshop.homes[..job.boxes.len().div_ceil(LANES)];
        let (spill_row, tops) = (self.map.rows(), self.map.tops());
        let natives = workshop.surveys[0].natives();
        let mut words = &mut self.words[self.rows[0].start..];
        let (mut rows, mut first_row) = (&mut self.rows[..], 0);
        let tasks = workshop.workers[..job.tasks].iter_mut().filter_map(|worker| {
            let rows = rows.split_off_mut(..worker.rows).filter(|rows| !rows.is_empty())?;
            let size = rows.iter().map(Row::size).sum::<usize>() + worker.lead;
            first_row += rows.len();
            Some((worker, first_row - rows.len(), rows, words.split_off_mut(..size)?))
        });
        parallel::for_each(job.tasks, tasks, |(worker, first_row, rows, words)| {
            let (natives, entries) = (&natives[first_row..], &mut words[worker.lead..]);
            let hand = Hand::new(first_row, rows, natives, &mut worker.cursors, entries);
            if rows.len() > spill_row {
                hand.deal_all(job.boxes, homes);
            } else {
                with_simd!(job.engine, simd => hand.deal_own(simd, job.boxes, homes));
            }
            let (rows, spill) = rows.split_at_mut(rows.len().min(spill_row - first_row));
            spill.iter_mut().for_each(|spill| spill.start += worker.lead);
            worker.finish_rows(job.engine, rows, natives, &tops[first_row..], words);
        });
    }
}

impl Worker {
    /// Gives guests to rows that have been dealt, and orders them. `words` starts with the first's.
    fn finish_rows(
        &mut self,
        engine: Engine,
        rows: &mut [Row],
        natives: &[Natives],
        tops: &[f32],
        words: &mut [f32],
    ) {
        let origin = rows.first().map_or(0, |row| row.start);
        with_simd!(engine, simd => for at in 0..rows.len() {
            let (columns, dealt) = words[rows[at].start - origin..].split_at_mut(self.lead);
            let (own, later) = dealt.split_at_mut(rows[at].size());
            let entries = own.as_chunks_mut().0;
            if let Some(above) = rows.get(at + 1) {
                let guests = above.len - natives[at + 1].iter().sum::<u32>() as usize;
                let guests = &mut later.as_chunks_mut().0[..guests];
                pass_on(&entries[..rows[at].len], natives[at], tops[at], guests);
            }
            self.sorter.order(simd, entries, &mut rows[at], columns);
        });
    }
}

impl Workshop {
    /// `None` if a box is bad.
    fn survey(&mut self, job: Job<'_>, map: &RowMap, limits: Limits) -> Option<Tally> {
        let homes = scratch(&mut self.homes, job.boxes.len().div_ceil(LANES));
        let blocks_each = homes.len().div_ceil(job.tasks);
        let mut runs = job.boxes.chunks(blocks_each * LANES).zip(homes.chunks_mut(blocks_each));
        let surveys = &mut self.surveys[..job.tasks];
        let tasks = surveys.iter_mut().map(|survey| (survey, runs.next().unwrap_or_default()));
        parallel::for_each(job.tasks, tasks, |(survey, (boxes, homes))| {
            with_simd!(job.engine, simd => survey.take(simd, boxes, map, limits, homes));
        });

        let (total, others) = surveys.split_first_mut()?;
        others.iter().for_each(|other| total.add(other));
        let bounds = job.accept(total.bounds)?;
        let (mut longest_row, mut entries, mut spilled) = (0, 0, 0);
        for len in total.row_lengths() {
            longest_row = longest_row.max(core::mem::replace(&mut spilled, len));
            entries += len as u64;
        }
        let boxes = job.boxes.len();
        Some(Tally { boxes, bounds, longest_row, guests: entries - boxes as u64, spilled })
    }
}
