//! Every box against every other: the plain version that the fast methods are held equal to.

use core::ops::ControlFlow;

use super::{PairSink, Search, Sweep};
use crate::math::{Aabb, Vec2};

/// Finds each overlapping pair, lower item first.
pub(super) fn pairs(boxes: &[Aabb], sink: &mut PairSink<'_>) -> ControlFlow<()> {
    for (a, &aabb) in boxes.iter().enumerate() {
        let later = &boxes[a + 1..];
        sink.tests += later.len() as u64;
        later.visit_aabb(aabb, |offset, _| sink.push(a as u32, a as u32 + 1 + offset))?;
    }
    ControlFlow::Continue(())
}

impl Search for [Aabb] {
    fn visit_aabb(
        &self,
        area: Aabb,
        mut visit: impl FnMut(u32, Aabb) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        (0..)
            .zip(self)
            .filter(|(_, aabb)| aabb.overlaps(area))
            .try_for_each(|(item, &aabb)| visit(item, aabb))
    }

    fn visit_sweep(
        &self,
        sweep: &Sweep,
        mut limit: f32,
        mut visit: impl FnMut(u32, Aabb) -> f32,
    ) -> f32 {
        for (item, &aabb) in (0..).zip(self) {
            if sweep.enters(aabb, limit).is_some() {
                limit = visit(item, aabb);
            }
        }
        limit
    }

    fn visit_nearest(
        &self,
        point: Vec2,
        mut limit: f32,
        mut visit: impl FnMut(u32, Aabb) -> f32,
    ) -> f32 {
        for (item, &aabb) in (0..).zip(self) {
            if aabb.distance_squared(point) <= limit {
                limit = visit(item, aabb);
            }
        }
        limit
    }
}
