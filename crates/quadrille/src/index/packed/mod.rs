//! The index behind `Method::auto()`.

use alloc::borrow::ToOwned;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::{PairSink, Search, Sweep, brute};
use crate::math::{Aabb, Vec2};

#[derive(Clone, Debug, Default)]
pub(super) struct Packed {
    boxes: Vec<Aabb>,
}

impl Packed {
    /// Replaces the boxes. If one is not ordered or has a coordinate beyond `±range`, which may
    /// be up to 1e10, nothing changes and the answer is false.
    pub(super) fn rebuild(&mut self, boxes: &[Aabb], range: f32) -> bool {
        let allowed = Aabb::point(Vec2::ZERO).grown(range);
        if !boxes.iter().all(|&aabb| aabb.is_ordered() && allowed.contains(aabb)) {
            return false;
        }
        boxes.clone_into(&mut self.boxes);
        true
    }

    pub(super) fn len(&self) -> usize {
        self.boxes.len()
    }

    /// Replaces `out` with the boxes, in the order that they were given.
    pub(super) fn unpack(&self, out: &mut Vec<Aabb>) {
        out.clone_from(&self.boxes);
    }

    /// Finds each overlapping pair, lower item first.
    pub(super) fn pairs(&mut self, sink: &mut PairSink<'_>) -> ControlFlow<()> {
        brute::pairs(&self.boxes, sink)
    }

    /// Finds each overlap of one of these boxes with one of `other`'s, in that order.
    pub(super) fn pairs_with(&mut self, other: &Self, sink: &mut PairSink<'_>) -> ControlFlow<()> {
        (0..)
            .zip(&self.boxes)
            .try_for_each(|(a, &aabb)| other.visit_aabb(aabb, |b, _| sink.push(a, b)))
    }

    /// Visits the bounds and depth of each cell in use.
    pub(super) fn visit_cells(&self, visit: &mut dyn FnMut(Aabb, u32, &[u32])) {
        let items: Vec<u32> = (0..self.len() as u32).collect();
        if let Some(bounds) = self.boxes.iter().copied().reduce(Aabb::union) {
            visit(bounds, 0, &items);
        }
    }
}

impl Search for Packed {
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
