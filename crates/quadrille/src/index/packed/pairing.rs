//! Runs sweeps and joins over whole layers, on as many threads as they are worth.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::engine::{Engine, with_simd};
use super::hits::{First, Harvest, Hits, Outlet};
use super::join::{Lookups, choose_seekers, join};
use super::layer::Layer;
use super::pairs::sweep;
use super::task_count;
use crate::index::PairSink;
use crate::parallel;

/// A lookup takes about as long as sweeping this many boxes.
const BOXES_PER_LOOKUP: u64 = 8;

/// What each task found. The first writes straight to the caller's list.
#[derive(Debug, Default)]
pub(super) struct Pairing {
    shares: Vec<Share>,
}

#[derive(Debug, Default)]
struct Share {
    pairs: Vec<(u32, u32)>,
    tests: u64,
    overflowed: bool,
    tools: Tools,
}

/// One task's working memory.
#[derive(Debug)]
struct Tools {
    hits: Box<Hits>,
    lookups: Box<Lookups>,
}

impl Default for Tools {
    fn default() -> Self {
        Self { hits: Hits::new(), lookups: Lookups::new() }
    }
}

#[derive(Clone, Copy)]
struct Work<'a> {
    engine: Engine,
    seekers: &'a Layer,
    /// `None` for the pairs among the seekers.
    target: Option<&'a Layer>,
    first: First,
}

impl Work<'_> {
    fn run(
        &self,
        [task, tasks]: [usize; 2],
        tools: &mut Tools,
        sink: &mut PairSink<'_>,
    ) -> ControlFlow<()> {
        let rows =
            if tasks == 1 { 0..self.seekers.map.rows() } else { self.seekers.share(task, tasks) };
        let words = &self.target.unwrap_or(self.seekers).words;
        let outlet = &mut Outlet { words, first: self.first, sink };
        match self.target {
            None => with_simd!(self.engine, simd => {
                let mut harvest = Harvest::new(&mut tools.hits, outlet);
                sweep(simd, self.seekers, rows, &mut harvest)?;
                harvest.finish(simd)
            }),
            Some(target) => with_simd!(self.engine, simd => {
                let mut harvest = Harvest::new(&mut tools.hits, outlet);
                join(simd, [self.seekers, target], rows, &mut tools.lookups, &mut harvest)?;
                harvest.finish(simd)
            }),
        }
    }
}

impl Pairing {
    /// Finds the pairs within a layer, lower item first.
    pub(super) fn within(
        &mut self,
        engine: Engine,
        layer: &Layer,
        sink: &mut PairSink<'_>,
    ) -> ControlFlow<()> {
        self.run(
            Work { engine, seekers: layer, target: None, first: First::Lower },
            layer.len,
            sink,
        )
    }

    /// Finds the pairs across two layers: lower item first if they are of one index, and
    /// otherwise the item of the first layer.
    pub(super) fn across(
        &mut self,
        engine: Engine,
        [a, b]: [&Layer; 2],
        of_one_index: bool,
        sink: &mut PairSink<'_>,
    ) -> ControlFlow<()> {
        if !a.bounds.overlaps(b.bounds) {
            return ControlFlow::Continue(());
        }
        let (forwards, lookups) = choose_seekers(a, b);
        let (seekers, target, first) =
            if forwards { (a, b, First::Seeker) } else { (b, a, First::Found) };
        let first = if of_one_index { First::Lower } else { first };
        let size = usize::try_from(lookups * BOXES_PER_LOOKUP).unwrap_or(usize::MAX);
        self.run(Work { engine, seekers, target: Some(target), first }, size, sink)
    }

    fn run(&mut self, work: Work<'_>, size: usize, sink: &mut PairSink<'_>) -> ControlFlow<()> {
        let tasks =
            if sink.drain.is_some() { 1 } else { task_count(size).min(work.seekers.map.rows()) };
        if self.shares.len() < tasks {
            self.shares.resize_with(tasks, Share::default);
        }
        if tasks > 1 && self.run_shared(work, tasks, sink).is_continue() {
            return ControlFlow::Continue(());
        }
        work.run([0, 1], &mut self.shares[0].tools, sink)
    }

    /// Each task gets an equal part of the room. If one runs out, the sink is left as it was.
    fn run_shared(
        &mut self,
        work: Work<'_>,
        tasks: usize,
        sink: &mut PairSink<'_>,
    ) -> ControlFlow<()> {
        let shares = &mut self.shares[..tasks];
        shares.iter_mut().for_each(|share| share.pairs.clear());
        let before = sink.pairs.len();
        let room = sink.room.saturating_sub(before) / tasks;
        core::mem::swap(sink.pairs, &mut shares[0].pairs);
        parallel::for_each(tasks, shares.iter_mut().enumerate(), |(task, share)| {
            // The list is moved out, as neighbouring shares lie on one cache line.
            let mut pairs = core::mem::take(&mut share.pairs);
            let limit = pairs.len() + room;
            let mut sink = PairSink::collecting(&mut pairs, limit);
            share.overflowed = work.run([task, tasks], &mut share.tools, &mut sink).is_break();
            (share.tests, share.pairs) = (sink.tests, pairs);
        });
        core::mem::swap(sink.pairs, &mut shares[0].pairs);
        if shares.iter().any(|share| share.overflowed) {
            sink.pairs.truncate(before);
            shares.iter_mut().for_each(|share| share.pairs = Vec::new());
            return ControlFlow::Break(());
        }
        for share in shares {
            sink.pairs.extend_from_slice(&share.pairs);
            sink.tests += share.tests;
        }
        ControlFlow::Continue(())
    }
}
