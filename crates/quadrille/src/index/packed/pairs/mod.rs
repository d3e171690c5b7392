//! Pairs in the packed index: `sweep` within a level, and `join` between two.
//!
//! Both leave a box that reaches far to `scan`, and all three turn bits into pairs through `hits`.
//! This file runs them over whole levels, on as many threads as they are worth.

mod hits;
mod join;
mod scan;
mod sweep;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::{ControlFlow, Range};

use self::hits::{First, HitBuffer, HitColumns, Output};
use self::join::{Lookups, choose_direction, join};
use self::sweep::sweep;
pub(super) use self::sweep::sweep_few;
use super::level::{Level, share, task_count};
use crate::index::PairSink;
use crate::index::simd::{Engine, with_simd};
use crate::parallel;

/// A lookup takes about as long as sweeping this many boxes.
const BOXES_PER_LOOKUP: u64 = 8;

/// Scratch memory for each task. The first writes straight to the caller's list.
#[derive(Debug, Default)]
pub(super) struct PairFinder {
    tasks: Vec<Task>,
}

#[derive(Debug, Default)]
struct Task {
    pairs: Vec<(u32, u32)>,
    /// How many tests it made, unless it ran out of room.
    tests: Option<u64>,
    scratch: Box<(HitColumns, Lookups)>,
}

#[derive(Clone, Copy)]
struct Work<'a> {
    engine: Engine,
    queries: &'a Level,
    /// `None` for the pairs among the queries.
    target: Option<&'a Level>,
    first: First,
}

impl Work<'_> {
    fn run(&self, rows: Range<usize>, task: &mut Task, sink: &mut PairSink<'_>) -> ControlFlow<()> {
        let (words, (hits, lookups)) =
            (&self.target.unwrap_or(self.queries).words, &mut *task.scratch);
        let output = &mut Output { words, first: self.first, sink };
        match self.target {
            None => with_simd!(self.engine, simd => {
                let mut buffer = HitBuffer::new(hits, output);
                sweep(simd, self.queries, rows, &mut buffer)?;
                buffer.finish(simd)
            }),
            Some(target) => with_simd!(self.engine, simd => {
                let mut buffer = HitBuffer::new(hits, output);
                join(simd, [self.queries, target], rows, lookups, &mut buffer)?;
                buffer.finish(simd)
            }),
        }
    }
}

impl PairFinder {
    /// Finds the pairs within a level, lower item first.
    pub(super) fn within(
        &mut self,
        engine: Engine,
        level: &Level,
        sink: &mut PairSink<'_>,
    ) -> ControlFlow<()> {
        let work = Work { engine, queries: level, target: None, first: First::Lower };
        self.run(work, level.len, sink)
    }

    /// Finds the pairs across two levels: lower item first if they are of one index, and
    /// otherwise the item of the first level.
    pub(super) fn across(
        &mut self,
        engine: Engine,
        [a, b]: [&Level; 2],
        of_one_index: bool,
        sink: &mut PairSink<'_>,
    ) -> ControlFlow<()> {
        if !a.bounds.overlaps(b.bounds) {
            return ControlFlow::Continue(());
        }
        let (forwards, lookups) = choose_direction(a, b);
        let (queries, target, first) =
            if forwards { (a, b, First::Query) } else { (b, a, First::Found) };
        let first = if of_one_index { First::Lower } else { first };
        let size = usize::try_from(lookups * BOXES_PER_LOOKUP).unwrap_or(usize::MAX);
        self.run(Work { engine, queries, target: Some(target), first }, size, sink)
    }

    fn run(&mut self, work: Work<'_>, size: usize, sink: &mut PairSink<'_>) -> ControlFlow<()> {
        let rows = work.queries.map.rows();
        let count = if sink.drain.is_some() { 1 } else { task_count(size).min(rows) };
        if self.tasks.len() < count {
            self.tasks.resize_with(count, Task::default);
        }
        if count > 1 && run_shared(work, &mut self.tasks[..count], sink) {
            return ControlFlow::Continue(());
        }
        work.run(0..rows, &mut self.tasks[0], sink)
    }
}

/// Each task gets an equal part of the room. If one runs out, the sink is left as it was and the
/// answer is false.
fn run_shared(work: Work<'_>, tasks: &mut [Task], sink: &mut PairSink<'_>) -> bool {
    tasks.iter_mut().for_each(|task| task.pairs.clear());
    let (before, count) = (sink.pairs.len(), tasks.len());
    let (room, rows) = (sink.room.saturating_sub(before) / count, work.queries.map.rows());
    core::mem::swap(sink.pairs, &mut tasks[0].pairs);
    parallel::for_each(count, tasks.iter_mut().enumerate(), |(index, task)| {
        // The list is moved out, as neighbouring tasks lie on one cache line.
        let mut pairs = core::mem::take(&mut task.pairs);
        let limit = pairs.len() + room;
        let mut sink = PairSink::collecting(&mut pairs, limit);
        let flow = work.run(share(&work.queries.rows[..rows], index, count), task, &mut sink);
        (task.tests, task.pairs) = (flow.is_continue().then_some(sink.tests), pairs);
    });
    core::mem::swap(sink.pairs, &mut tasks[0].pairs);
    let Some(tests) = tasks.iter().map(|task| task.tests).sum::<Option<u64>>() else {
        sink.pairs.truncate(before);
        tasks.iter_mut().for_each(|task| task.pairs = Vec::new());
        return false;
    };
    tasks.iter().for_each(|task| sink.pairs.extend_from_slice(&task.pairs));
    sink.tests += tests;
    true
}
