//! Asks one question at many points.
//!
//! The points are taken in spatial order, so each finds in the cache what the last one read, and
//! runs of them are shared among threads. Their answers are then copied out in the caller's order.

use alloc::vec::Vec;
use core::ops::ControlFlow;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicU32, AtomicUsize};

use super::search::{FEW, Query};
use crate::error::{Error, Result};
use crate::index::simd::{make_room, with_simd};
use crate::index::{Site, SpatialOrder};
use crate::parallel;
use crate::prefetch::{prefetch, prefetch_lines};

/// Waking a thread takes as long as some hundreds of queries.
pub(super) const POINTS_PER_THREAD: usize = 1024;
/// With several each, threads end together though some parts of a scene are dearer.
const TASKS_PER_THREAD: usize = 4;
/// A task adds to the count that they share after this many answers.
const REPORT_EVERY: usize = 1 << 16;
/// Answers are fetched this many points before they are copied.
const LOOK_AHEAD: usize = 16;

/// Where one point's answers are: the task, the start in its list, and how many, in two halves. With
/// [`SHARED`] on the task, those halves have a bit for each answer from there on that is this point's.
type Span = [AtomicU32; 4];
const SHARED: u32 = 1 << 31;

/// What to ask, and where.
pub(super) struct Questions<'a> {
    pub(super) count: usize,
    /// Gives the points. It is `dyn`, so that the rest is compiled in this crate.
    pub(super) set_points: &'a dyn Fn(&mut SpatialOrder),
    /// Whether spatial order is worth its cost.
    pub(super) sorts: bool,
    /// The most answers in all.
    pub(super) limit: usize,
}

/// One task's answers.
pub(super) struct Answers<'a, T> {
    pub(super) found: Vec<T>,
    task: u32,
    /// How many of those belong to earlier points.
    ended: usize,
    /// How many answers are not yet counted in `total`.
    unreported: usize,
    spans: &'a [Span],
    total: &'a AtomicUsize,
    limit: usize,
}

impl<T: Copy> Answers<'_, T> {
    /// Gives a point all that was found since the last. Breaks if there are too many in all.
    #[inline(always)]
    pub(super) fn end(&mut self, point: u32) -> ControlFlow<()> {
        let (start, count) = (self.ended, self.found.len() - self.ended);
        self.ended += count;
        self.give(point, [self.task, start as u32, count as u32, 0], count)
    }

    /// Lists what several points will [choose](Self::choose) from, and returns where it starts.
    #[inline(always)]
    pub(super) fn share(&mut self, answers: &[T]) -> u32 {
        self.found.extend_from_slice(answers);
        core::mem::replace(&mut self.ended, self.found.len()) as u32
    }

    /// [`end`](Self::end), with a set of shared answers.
    #[inline(always)]
    pub(super) fn choose(&mut self, point: u32, start: u32, set: u64) -> ControlFlow<()> {
        let span = [self.task | SHARED, start, set as u32, (set >> 32) as u32];
        self.give(point, span, set.count_ones() as usize)
    }

    #[inline(always)]
    fn give(&mut self, point: u32, span: [u32; 4], count: usize) -> ControlFlow<()> {
        self.spans[point as usize].iter().zip(span).for_each(|(part, it)| part.store(it, Relaxed));
        self.unreported += count;
        if self.unreported >= REPORT_EVERY && self.report() > self.limit {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    /// Returns the count of all the tasks.
    fn report(&mut self) -> usize {
        let new = core::mem::take(&mut self.unreported);
        self.total.fetch_add(new, Relaxed) + new
    }

    /// Fetches what [`end`](Self::end) will write.
    #[inline(always)]
    pub(super) fn prefetch(&self, point: u32) {
        prefetch::<true, _>(self.spans.as_ptr().wrapping_add(point as usize));
    }
}

struct Scratch<T, W> {
    order: SpatialOrder,
    spans: Vec<Span>,
    lists: Vec<Vec<T>>,
    workers: Vec<W>,
}

impl<T, W> Default for Scratch<T, W> {
    fn default() -> Self {
        let (order, spans, lists, workers) = Default::default();
        Self { order, spans, lists, workers }
    }
}

impl Query<'_> {
    /// Brings the indexes up to date now. Inside a task, the other threads could only wait for that.
    pub(super) fn catch_up(&self) {
        if self.most_matches() > FEW {
            self.groups().for_each(|group| group.index.catch_up_shared());
        }
    }

    /// Fills `out` with each point's answers. `ask` takes some points and scratch memory, and ends
    /// the answers of each.
    pub(super) fn in_bulk<T: Copy + Send + Sync + 'static, W: Default + Send + 'static>(
        &self,
        Questions { count, set_points, sorts, limit }: Questions<'_>,
        out: &mut Vec<(usize, T)>,
        ask: impl Fn(&[Site], &mut W, &mut Answers<'_, T>) -> ControlFlow<()> + Sync,
    ) -> Result<()> {
        if count > SpatialOrder::MAX_POINTS {
            out.clear();
            let limit = SpatialOrder::MAX_POINTS as u64;
            return Err(Error::TooMany { what: "points", limit, advice: "ask in several calls" });
        }
        let (limit, threads) =
            (limit.min(i32::MAX as usize), parallel::thread_count(count, POINTS_PER_THREAD));
        let tasks = if threads == 1 { 1 } else { threads * TASKS_PER_THREAD };
        self.colliders.pool.with(|Scratch { order, spans, lists, workers }: &mut Scratch<T, W>| {
            set_points(order);
            spans.resize_with(count, Span::default);
            lists.resize_with(lists.len().max(tasks), Vec::new);
            workers.resize_with(lists.len(), W::default);
            lists.iter_mut().for_each(Vec::clear);
            let (total, spans) = (&AtomicUsize::new(0), &spans[..]);
            let runs = order.sites(sorts).chunks(count.div_ceil(tasks).max(1));
            let work = (0..).zip(runs).zip(lists.iter_mut().zip(workers));
            parallel::for_each(threads, work, |((task, sites), (list, worker))| {
                // These are moved out, as those of neighbouring tasks share cache lines.
                let (found, mut own) = (core::mem::take(list), core::mem::take(worker));
                let mut answers =
                    Answers { found, task, ended: 0, unreported: 0, spans, total, limit };
                let _ = ask(sites, &mut own, &mut answers);
                answers.report();
                (*list, *worker) = (answers.found, own);
            });
            let total = total.load(Relaxed);
            if total > limit {
                lists.clear();
                out.clear();
                return Err(Error::TooMany {
                    what: "results",
                    limit: limit as u64,
                    advice: "ask for less in one call, or raise the limit with `set_pair_limit`",
                });
            }
            copy_out(spans, lists, total, threads, out);
            Ok(())
        })
    }
}

/// Its task, its start, and its count or else its set.
#[inline(always)]
fn read(span: &Span) -> (usize, usize, usize, Option<u64>) {
    let [task, start, low, high] = span.each_ref().map(|part| part.load(Relaxed));
    let set = (task & SHARED != 0).then_some(u64::from(high) << 32 | u64::from(low));
    ((task & !SHARED) as usize, start as usize, set.map_or(low, u64::count_ones) as usize, set)
}

fn copy_out<T: Copy + Send + Sync>(
    spans: &[Span],
    lists: &[Vec<T>],
    total: usize,
    threads: usize,
    out: &mut Vec<(usize, T)>,
) {
    make_room(out, total);
    let Some(&filler) = lists.iter().flatten().next() else { return out.clear() };
    // What the last call left in the list is overwritten, so little needs filling first.
    out.resize(total, (0, filler));
    let (each, mut rest) = (spans.len().div_ceil(threads), &mut out[..]);
    let parts = (0..).step_by(each).zip(spans.chunks(each)).filter_map(|(first, own)| {
        let is_last = first + each >= spans.len();
        let len = if is_last { rest.len() } else { own.iter().map(|span| read(span).2).sum() };
        Some((first, own, rest.split_off_mut(..len)?))
    });
    parallel::for_each(threads, parts, |(first, spans, part)| {
        with_simd!(_simd => copy_part(first, spans, lists, part));
    });
}

/// It gains from the instructions for bits that come with wide SIMD.
#[inline(always)]
fn copy_part<T: Copy>(first: usize, spans: &[Span], lists: &[Vec<T>], mut out: &mut [(usize, T)]) {
    for (at, span) in spans.iter().enumerate() {
        if let Some((task, start, count, set)) = spans.get(at + LOOK_AHEAD).map(read) {
            let list = lists[task].as_ptr().wrapping_add(start);
            match set {
                Some(_) => prefetch_lines(list, 0..size_of::<[T; 64]>() / 64),
                None => [0, count / 2, count]
                    .into_iter()
                    .for_each(|at| prefetch::<true, _>(list.wrapping_add(at))),
            }
        }
        let (point, (task, start, count, set)) = (first + at, read(span));
        let (list, own) = (&lists[task][start..], out.split_off_mut(..count).unwrap_or_default());
        prefetch_lines(out.as_ptr().cast::<u8>().wrapping_add(2048), 0..3);
        match set {
            Some(mut set) => {
                for to in own {
                    *to = (point, list[set.trailing_zeros() as usize]);
                    set &= set.wrapping_sub(1);
                }
            }
            None => own.iter_mut().zip(list).for_each(|(to, &answer)| *to = (point, answer)),
        }
    }
}
