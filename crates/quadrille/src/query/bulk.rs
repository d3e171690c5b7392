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
use crate::index::simd::make_room;
use crate::index::{Site, SpatialOrder};
use crate::parallel;
use crate::prefetch::prefetch;

/// Waking a thread takes as long as some hundreds of queries.
pub(super) const POINTS_PER_THREAD: usize = 1024;
/// With several each, threads end together though some parts of a scene are dearer.
const TASKS_PER_THREAD: usize = 4;
/// A task adds to the count that they share after this many answers.
const REPORT_EVERY: usize = 1 << 16;
/// Answers are fetched this many points before they are copied.
const LOOK_AHEAD: usize = 16;

/// Where one point's answers are: the task, the start in its list, and how many.
type Span = [AtomicU32; 3];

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
    /// How many belong to earlier points, and how many are counted in `total`.
    ended: usize,
    reported: usize,
    spans: &'a [Span],
    total: &'a AtomicUsize,
    limit: usize,
}

impl<T> Answers<'_, T> {
    /// Gives a point all that was found since the last. Breaks if there are too many in all.
    #[inline(always)]
    pub(super) fn end(&mut self, point: u32) -> ControlFlow<()> {
        let (len, [task, start, count]) = (self.found.len(), &self.spans[point as usize]);
        task.store(self.task, Relaxed);
        start.store(self.ended as u32, Relaxed);
        count.store((len - self.ended) as u32, Relaxed);
        self.ended = len;
        if len - self.reported >= REPORT_EVERY {
            let new = len - core::mem::replace(&mut self.reported, len);
            if self.total.fetch_add(new, Relaxed) + new > self.limit {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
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
                    Answers { found, task, ended: 0, reported: 0, spans, total, limit };
                let _ = ask(sites, &mut own, &mut answers);
                (*list, *worker) = (answers.found, own);
            });
            if lists.iter().map(Vec::len).sum::<usize>() > limit {
                lists.clear();
                out.clear();
                return Err(Error::TooMany {
                    what: "results",
                    limit: limit as u64,
                    advice: "ask for less in one call, or raise the limit with `set_pair_limit`",
                });
            }
            copy_out(spans, lists, threads, out);
            Ok(())
        })
    }
}

fn copy_out<T: Copy + Send + Sync>(
    spans: &[Span],
    lists: &[Vec<T>],
    threads: usize,
    out: &mut Vec<(usize, T)>,
) {
    let read = |span: &Span| [0, 1, 2].map(|part| span[part].load(Relaxed) as usize);
    let answers = |point: usize| {
        if let Some([task, start, count]) = spans.get(point + LOOK_AHEAD).map(read) {
            for at in [start, start + count / 2, start + count] {
                prefetch::<true, _>(lists[task].as_ptr().wrapping_add(at));
            }
        }
        let [task, start, count] = read(&spans[point]);
        lists[task][start..start + count].iter().map(move |&answer| (point, answer))
    };
    let total = lists.iter().map(Vec::len).sum();
    make_room(out, total);
    let Some(&filler) = lists.iter().flatten().next().filter(|_| threads > 1) else {
        out.clear();
        return (0..spans.len()).for_each(|point| out.extend(answers(point)));
    };
    // What the last call left in the list is overwritten, so little needs filling first.
    out.resize(total, (0, filler));
    let (each, mut rest) = (spans.len().div_ceil(threads), &mut out[..]);
    let parts = (0..).step_by(each).zip(spans.chunks(each)).filter_map(|(first, spans)| {
        let len = spans.iter().map(|span| read(span)[2]).sum::<usize>();
        Some((first..first + spans.len(), rest.split_off_mut(..len)?))
    });
    parallel::for_each(threads, parts, |(points, part)| {
        let mut at = 0;
        for answers in points.map(&answers) {
            let len = answers.len();
            part[at..at + len].iter_mut().zip(answers).for_each(|(to, answer)| *to = answer);
            at += len;
        }
    });
}
