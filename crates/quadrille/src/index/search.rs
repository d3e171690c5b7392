//! What every method provides, and where it puts the pairs that it finds.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::Sweep;
use crate::math::{Aabb, Vec2, scalar};

/// 400 MB of pairs: far more than a frame can use, and little enough to refuse quickly.
pub(crate) const DEFAULT_PAIR_LIMIT: usize = 50_000_000;

/// Searches over numbered boxes. Each visits an item at most once, in no set order.
pub(crate) trait Search {
    /// Visits exactly the boxes that overlap `area`, which is ordered but may be infinite.
    fn visit_aabb(
        &self,
        area: Aabb,
        visit: impl FnMut(u32, Aabb) -> ControlFlow<()>,
    ) -> ControlFlow<()>;

    /// Visits the boxes that `sweep` enters by the fraction `limit`, roughly earliest first.
    /// Each visit returns the new limit, which never grows; a negative one ends the search.
    /// Returns the last limit.
    fn visit_sweep(&self, sweep: &Sweep, limit: f32, visit: impl FnMut(u32, Aabb) -> f32) -> f32;

    /// Visits the boxes whose [`Aabb::distance_squared`] from `point` is at most `limit`, which
    /// may be infinite, roughly nearest first. Limits work as in `visit_sweep`.
    fn visit_nearest(&self, point: Vec2, limit: f32, visit: impl FnMut(u32, Aabb) -> f32) -> f32;
}

/// The visitor of a search by area, and of one that has a limit, for code that is not generic.
pub(super) type Visitor<'a> = &'a mut dyn FnMut(u32, Aabb) -> ControlFlow<()>;
pub(super) type Limiter<'a> = &'a mut dyn FnMut(u32, Aabb) -> f32;

/// Takes a batch of items.
pub(crate) type Batches<'a> = &'a mut dyn FnMut(&[u32]) -> ControlFlow<()>;

/// What lies within some reach of an area, with a margin for rounding.
pub(crate) struct Near {
    pub(super) area: Aabb,
    /// The greatest squared gap.
    pub(super) limit: f32,
    pub(crate) bounds: Aabb,
}

impl Near {
    /// Either may be infinite, but an area with a reach may not.
    #[inline]
    pub(crate) fn new(area: Aabb, reach: f32) -> Self {
        if reach == 0.0 {
            return Self { area, limit: 0.0, bounds: area };
        }
        let reach = Self::padded(reach, area.min.abs().max(area.max.abs()));
        let limit = scalar::min(reach * reach + f32::MIN_POSITIVE, f32::MAX);
        Self { area, limit, bounds: area.grown(reach) }
    }

    /// How far from `point` the box of anything in reach may lie. Boxes are rounded to the
    /// precision of their coordinates, and exact distances are not.
    #[inline]
    pub(crate) fn padded(reach: f32, point: Vec2) -> f32 {
        reach + 4.0 * f32::EPSILON * (reach + point.abs().max_element())
    }
}

/// Takes a batch of pairs, and says whether to go on.
pub(crate) type Drain<'a> = &'a mut dyn FnMut(&[(u32, u32)]) -> ControlFlow<()>;

/// Collects pairs up to a limit, or hands them on in batches. It is not generic, so the
/// kernels that fill it are compiled once, in this crate.
pub(crate) struct PairSink<'a> {
    pub(super) pairs: &'a mut Vec<(u32, u32)>,
    /// With more pairs than this, the sink drains or stops the search.
    pub(super) room: usize,
    pub(super) drain: Option<Drain<'a>>,
    /// How many times two boxes were compared.
    pub(crate) tests: u64,
}

impl<'a> PairSink<'a> {
    /// Small enough to stay in the first-level cache.
    const BATCH: usize = 1024;

    /// Appends to `pairs`, and breaks once it holds more than `limit`.
    pub(crate) fn collecting(pairs: &'a mut Vec<(u32, u32)>, limit: usize) -> Self {
        Self { pairs, room: limit, drain: None, tests: 0 }
    }

    /// Hands batches to `drain`. The last one is handed over by [`finish`](Self::finish).
    pub(crate) fn draining(batch: &'a mut Vec<(u32, u32)>, drain: Drain<'a>) -> Self {
        batch.clear();
        // A kernel may overshoot before it looks, and a warm frame must not allocate.
        batch.reserve(2 * Self::BATCH);
        Self { pairs: batch, room: Self::BATCH, drain: Some(drain), tests: 0 }
    }

    #[inline]
    pub(crate) fn push(&mut self, a: u32, b: u32) -> ControlFlow<()> {
        self.pairs.push((a, b));
        self.make_room()
    }

    /// Pairs an item with each of `others` that it overlaps, lower item first.
    #[inline]
    pub(super) fn push_overlaps(
        &mut self,
        (a, aabb): (u32, Aabb),
        others: &[(u32, Aabb)],
    ) -> ControlFlow<()> {
        self.tests += others.len() as u64;
        let found = others.iter().filter(|other| other.1.overlaps(aabb));
        self.pairs.extend(found.map(|&(b, _)| (a.min(b), a.max(b))));
        self.make_room()
    }

    /// Takes pairs as two lists of one length.
    #[inline(always)]
    pub(super) fn append(&mut self, [firsts, seconds]: [&[u32]; 2]) -> ControlFlow<()> {
        self.pairs.extend(firsts.iter().copied().zip(seconds.iter().copied()));
        self.make_room()
    }

    /// To be called after appending to `pairs` directly.
    #[inline]
    pub(super) fn make_room(&mut self) -> ControlFlow<()> {
        if self.pairs.len() <= self.room { ControlFlow::Continue(()) } else { self.overflow() }
    }

    #[cold]
    fn overflow(&mut self) -> ControlFlow<()> {
        if self.drain.is_some() { self.finish() } else { ControlFlow::Break(()) }
    }

    /// Hands over what is left, if draining.
    pub(crate) fn finish(&mut self) -> ControlFlow<()> {
        let Some(drain) = &mut self.drain else { return ControlFlow::Continue(()) };
        let flow = drain(self.pairs);
        self.pairs.clear();
        flow
    }
}
