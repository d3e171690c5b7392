//! The straight line that a body follows between two impacts.

use crate::colliders::{Hot, ShapeType};
use crate::math::{Aabb, MAX_COORDINATE, Vec2};

/// The version of a path that won't change again in this step, as nothing can push the collider.
pub(super) const STILL: u32 = u32::MAX;
pub(super) const AT_REST: Trajectory = Trajectory {
    since: 0.0,
    position: Vec2::ZERO,
    velocity: Vec2::ZERO,
    radius: -1.0,
    version: STILL,
};
/// Covers the rounding of a path's ends, as a share of their coordinates.
const PATH_SLACK: f32 = 4.0 * f32::EPSILON;

/// A collider's path during a step: a straight line. It has all that a pair of balls needs, in half
/// of a cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct Trajectory {
    /// When it was at `position`, in seconds from the start of the step.
    pub(super) since: f64,
    pub(super) position: Vec2,
    /// Zero while it is held still, though the body keeps its own.
    pub(super) velocity: Vec2,
    /// Negative unless it is a plain ball. The store then has its shape and position.
    pub(super) radius: f32,
    /// How often the path has changed.
    pub(super) version: u32,
}

/// A collider's radius if it is a solid circle, and otherwise a negative number.
#[inline]
pub(super) fn ball_radius(hot: &Hot) -> f32 {
    let is_ball = hot.shape_type == ShapeType::Circle && !hot.has(Hot::ONE_WAY | Hot::SENSOR);
    if is_ball { hot.half.x } else { AT_REST.radius }
}

/// The box around all that a box passes over in this time.
#[inline]
pub(super) fn path_box(start: Aabb, velocity: Vec2, time: f64) -> Aabb {
    let farthest = Vec2::splat(MAX_COORDINATE);
    let travel = (velocity * time as f32).max(-farthest).min(farthest);
    let (min, max) = (start.min + travel.min(Vec2::ZERO), start.max + travel.max(Vec2::ZERO));
    let slack = min.abs().max(max.abs()) * PATH_SLACK;
    Aabb::new(min - slack, max + slack)
}
