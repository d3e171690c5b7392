//! A box moving in a straight line, as an index sees a ray or a cast.

use crate::math::{Aabb, Vec2, scalar};

/// Covers the rounding of an exact test, relative to the largest coordinate on the path.
const SLACK: f32 = 8.0 * f32::EPSILON;

/// A box that moves by `delta`, widened a little, so that an index which prunes by it never
/// hides what an exact test would hit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    pub(super) start: Aabb,
    pub(super) delta: Vec2,
    /// `1 / delta`, kept finite so that multiplying by zero never makes a NaN.
    pub(super) inverse: Vec2,
}

impl Sweep {
    /// Both arguments must be finite.
    #[inline]
    pub(crate) fn new(start: Aabb, delta: Vec2) -> Self {
        let reach = (start.min.abs().max(start.max.abs()) + delta.abs()).max_element();
        let invert = |value: f32| scalar::clamp(1.0 / value, -1e37, 1e37);
        Self {
            start: start.grown(reach * SLACK + 1e-30),
            delta,
            inverse: Vec2::new(invert(delta.x), invert(delta.y)),
        }
    }

    /// A fraction no later than the first touch of `target`, if that may come by `limit`.
    #[inline]
    pub(crate) fn enters(&self, target: Aabb, limit: f32) -> Option<f32> {
        let [enter, leave] = self.span(target);
        (enter <= scalar::min(leave, limit)).then_some(enter)
    }

    /// The fractions at which it enters and leaves `target`. If it misses, the first is the greater.
    #[inline]
    pub(crate) fn span(&self, target: Aabb) -> [f32; 2] {
        let (low, high) = (target.min - self.start.max, target.max - self.start.min);
        let low = Vec2::new(low.x * self.inverse.x, low.y * self.inverse.y);
        let high = Vec2::new(high.x * self.inverse.x, high.y * self.inverse.y);
        let leave = low.max(high);
        [scalar::max(low.min(high).max_element(), 0.0), scalar::min(leave.x, leave.y)]
    }
}
