//! A layer: rows of boxes of about one scale, and how they are packed.

use alloc::vec::Vec;
use core::ops::Range;

use super::buffer::{make_room, refill, scratch};
use super::deal::Hand;
use super::order::{Sorter, write_short_row};
use super::plan::{Limits, Plan, Planner, Tally};
use super::row::{Columns, ENTRY_WORDS, Entry, GUEST, Row, SHORT_ROW, entry};
use super::row_map::RowMap;
use super::simd::{Engine, LANES, with_simd};
use super::survey::{Survey, check};
use super::threads::run_all;
use crate::math::{Aabb, Vec2};

/// Up to this many boxes, rows would cost more to fill than they save.
pub(super) const SINGLE_ROW_LIMIT: usize = 256;
/// Rows start on a cache line, so that no block straddles two.
const ALIGNMENT: usize = 64;

#[derive(Debug, Default)]
pub(super) struct Layer {
    pub(super) map: RowMap,
    /// Those of the map, and then the entries that spill, which are never put in columns.
    pub(super) rows: Vec<Row>,
    pub(super) words: Vec<f32>,
    /// Around every box that was offered.
    pub(super) bounds: Aabb,
    /// The boxes that are here, counted once each.
    pub(super) len: usize,
    pub(super) plan: Plan,
}

/// Working memory, shared by the layers.
#[derive(Debug, Default)]
pub(super) struct Workshop {
    planner: Planner,
    homes: Vec<[u32; LANES]>,
    workers: Vec<Worker>,
}

#[derive(Debug, Default)]
struct Worker {
    survey: Survey,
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

    fn check(&self) -> Option<Aabb> {
        self.accept(with_simd!(self.engine, simd => check(simd, self.boxes)))
    }
}

impl Layer {
    /// An unused layer that can take a few boxes without allocating.
    pub(super) fn with_room_for(boxes: usize) -> Self {
        let mut layer = Self::default();
        layer.map.set_single();
        layer.lay_out([boxes, 0].into_iter());
        layer
    }

    pub(super) fn copy_from(&mut self, source: &Self) {
        self.map.copy_from(&source.map);
        self.rows.clone_from(&source.rows);
        make_room(&mut self.words, source.words.len());
        self.words.clone_from(&source.words);
        (self.bounds, self.len, self.plan) = (source.bounds, source.len, source.plan);
    }

    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> Columns<'_> {
        self.rows[row].columns(&self.words)
    }

    /// The boxes that were too large for this layer.
    pub(super) fn spilled(&self) -> &[Entry] {
        let spill = &self.rows[self.map.rows()];
        &self.words[spill.start..].as_chunks().0[..spill.len]
    }

    /// One of `count` runs of rows, with about as many boxes as each other.
    pub(super) fn share(&self, index: usize, count: usize) -> Range<usize> {
        share(&self.rows[..self.map.rows()], index, count)
    }

    /// Replaces the boxes. If one is bad, nothing that a search reads changes.
    pub(super) fn rebuild(&mut self, job: Job<'_>, workshop: &mut Workshop) -> Option<()> {
        if workshop.workers.len() < job.tasks {
            workshop.workers.resize_with(job.tasks, Worker::default);
        }
        if job.boxes.len() <= SINGLE_ROW_LIMIT {
            self.bounds = job.check()?;
            self.pack_single_row(job, &mut workshop.workers[0].sorter);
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
        self.lay_out(workshop.row_lengths());
        self.fill(job, workshop);
        Some(())
    }

    /// Turns each id, a place among the boxes that `parent` spilled, into that box's item.
    pub(super) fn adopt_ids(&mut self, parent: &Self) {
        let items = parent.spilled();
        let rename = |id: &mut f32| {
            let (guest, place) = (id.to_bits() & GUEST, id.to_bits() & !GUEST);
            *id = f32::from_bits(items[place as usize][4].to_bits() | guest);
        };
        let Some((spill, rows)) = self.rows.split_last() else { return };
        for row in rows {
            self.words[row.start + 4 * row.stride()..][..row.len].iter_mut().for_each(rename);
        }
        let spilled: &mut [Entry] = self.words[spill.start..].as_chunks_mut().0;
        spilled[..spill.len].iter_mut().for_each(|entry| rename(&mut entry[4]));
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

    /// Gives each row, and lastly the spill, its place in memory.
    fn lay_out(&mut self, lengths: impl Iterator<Item = usize>) {
        make_room(&mut self.rows, self.map.rows() + 1);
        self.rows.clear();
        let mut size = 0;
        self.rows.extend(lengths.map(|len| {
            let row = Row { start: size, len, ..Row::default() };
            size += row.size();
            row
        }));
        let words = scratch(&mut self.words, size + ALIGNMENT / size_of::<f32>());
        let skipped = words.as_ptr().addr().wrapping_neg() % ALIGNMENT / size_of::<f32>();
        self.rows.iter_mut().for_each(|row| row.start += skipped);
    }

    fn pack_single_row(&mut self, job: Job<'_>, sorter: &mut Sorter) {
        self.map.set_single();
        self.len = job.boxes.len();
        self.plan.give_up();
        if !matches!(self.rows[..], [row, spill] if row.len == self.len && spill.len == 0) {
            self.lay_out([self.len, 0].into_iter());
        }
        let row = &mut self.rows[0];
        let words = &mut self.words[row.start..];
        if self.len <= SHORT_ROW {
            return write_short_row(job.engine, job.boxes, row, words);
        }
        let entries = words.as_chunks_mut::<ENTRY_WORDS>().0;
        for (id, (slot, aabb)) in (0..).zip(entries.iter_mut().zip(job.boxes)) {
            *slot = entry(aabb, id);
        }
        sorter.order_rows(job.engine, core::slice::from_mut(row), words);
    }

    /// Each task deals out and orders a run of rows, which is one piece of memory.
    fn fill(&mut self, job: Job<'_>, workshop: &mut Workshop) {
        let homes = &workshop.homes[..job.boxes.len().div_ceil(LANES)];
        let spill_row = self.map.rows();
        let mut words = &mut self.words[self.rows[0].start..];
        let (mut rows, mut first_row) = (&mut self.rows[..], 0);
        let tasks =
            workshop.workers[..job.tasks].iter_mut().enumerate().filter_map(|(task, worker)| {
                let tasks_left = job.tasks - task;
                let count =
                    if tasks_left == 1 { rows.len() } else { share(rows, 0, tasks_left).end };
                let rows = rows.split_off_mut(..count).filter(|rows| !rows.is_empty())?;
                let words = words.split_off_mut(..rows.iter().map(Row::size).sum::<usize>())?;
                first_row += count;
                Some((worker, first_row - count, rows, words))
            });
        run_all(tasks, |(worker, first_row, rows, words)| {
            refill(&mut worker.cursors, rows.len(), 0);
            for (cursor, row) in worker.cursors.iter_mut().zip(rows.iter()) {
                *cursor = ((row.start - rows[0].start) / ENTRY_WORDS) as u32;
            }
            let has_every_row = rows.len() > spill_row;
            let hand = Hand {
                first_row: first_row as u32,
                cursors: &mut worker.cursors,
                entries: words.as_chunks_mut().0,
                has_every_row,
            };
            with_simd!(job.engine, simd => hand.deal(simd, job.boxes, homes));
            let count = rows.len().min(spill_row - first_row);
            worker.sorter.order_rows(job.engine, &mut rows[..count], words);
        });
    }
}

fn share(rows: &[Row], index: usize, count: usize) -> Range<usize> {
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return 0..0 };
    let size = (last.start + last.size() - first.start).div_ceil(count);
    let border =
        |index| rows.partition_point(|row| row.start + row.size() / 2 < first.start + size * index);
    border(index)..border(index + 1)
}

impl Workshop {
    /// `None` if a box is bad.
    fn survey(&mut self, job: Job<'_>, map: &RowMap, limits: Limits) -> Option<Tally> {
        let homes = scratch(&mut self.homes, job.boxes.len().div_ceil(LANES));
        let blocks_each = homes.len().div_ceil(job.tasks);
        let mut runs = job.boxes.chunks(blocks_each * LANES).zip(homes.chunks_mut(blocks_each));
        let workers = &mut self.workers[..job.tasks];
        let tasks = workers.iter_mut().map(|worker| (worker, runs.next().unwrap_or_default()));
        run_all(tasks, |(worker, (boxes, homes))| {
            with_simd!(job.engine, simd => worker.survey.take(simd, boxes, map, limits, homes));
        });

        let (total, others) = workers.split_first_mut()?;
        others.iter().for_each(|other| total.survey.add(&other.survey));
        let bounds = job.accept(total.survey.bounds)?;
        let (mut longest_row, mut entries, mut spilled) = (0, 0, 0);
        for len in total.survey.row_lengths() {
            longest_row = longest_row.max(core::mem::replace(&mut spilled, len));
            entries += len as u64;
        }
        let boxes = job.boxes.len();
        Some(Tally { boxes, bounds, longest_row, guests: entries - boxes as u64, spilled })
    }

    /// As the last survey found them.
    fn row_lengths(&self) -> impl Iterator<Item = usize> {
        self.workers[0].survey.row_lengths()
    }
}
