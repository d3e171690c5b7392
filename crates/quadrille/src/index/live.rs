//! Boxes that come, go and move one at a time, with searches that always see the latest.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::{Method, PairSink, Search, Sweep, brute};
use crate::math::{Aabb, Vec2};

/// Items are numbered from 0 with no gaps. Boxes must be ordered, and within ±1e10.
#[derive(Clone, Debug, Default)]
pub(crate) struct LiveIndex {
    boxes: Vec<Aabb>,
    method: Method,
}

impl LiveIndex {
    pub(crate) fn set_method(&mut self, method: Method) {
        self.method = method;
    }

    pub(crate) fn boxes(&self) -> &[Aabb] {
        &self.boxes
    }

    /// Adds a box as the last item.
    pub(crate) fn push(&mut self, aabb: Aabb) {
        self.boxes.push(aabb);
    }

    /// Removes an item. The last item takes its number.
    pub(crate) fn swap_remove(&mut self, item: u32) {
        self.boxes.swap_remove(item as usize);
    }

    #[inline]
    pub(crate) fn set(&mut self, item: u32, aabb: Aabb) {
        self.boxes[item as usize] = aabb;
    }

    /// For moving most of the boxes at once. The next search repacks them all.
    pub(crate) fn boxes_mut(&mut self) -> &mut [Aabb] {
        &mut self.boxes
    }

    /// Does now the work that the next search would. It changes only speed.
    pub(crate) fn prepare(&mut self) {}

    /// Finds each overlapping pair, lower item first.
    pub(crate) fn pairs(&mut self, sink: &mut PairSink<'_>) -> ControlFlow<()> {
        brute::pairs(&self.boxes, sink)
    }

    /// Finds each overlap of one of these boxes with one of `other`'s, in that order.
    pub(crate) fn pairs_with(
        &mut self,
        other: &mut Self,
        sink: &mut PairSink<'_>,
    ) -> ControlFlow<()> {
        (0..)
            .zip(&self.boxes)
            .try_for_each(|(a, &aabb)| other.visit_aabb(aabb, |b, _| sink.push(a, b)))
    }
}

impl Search for LiveIndex {
    fn visit_aabb(
        &self,
        area: Aabb,
        visit: impl FnMut(u32, Aabb) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.boxes.visit_aabb(area, visit)
    }

    fn visit_sweep(&self, sweep: &Sweep, limit: f32, visit: impl FnMut(u32, Aabb) -> f32) -> f32 {
        self.boxes.visit_sweep(sweep, limit, visit)
    }

    fn visit_nearest(&self, point: Vec2, limit: f32, visit: impl FnMut(u32, Aabb) -> f32) -> f32 {
        self.boxes.visit_nearest(point, limit, visit)
    }
}
