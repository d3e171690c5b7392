//! Rounds positions to `f32` without putting them inside what they touch.
//!
//! This is why nothing here keeps a skin: a mover ends exactly in touch where the numbers allow
//! it, and otherwise on the nearest number outside.

use crate::math::{MAX_COORDINATE, Point, ROUNDING, Vec2};

/// The share of its length by which an `f32` vector may miss the direction meant, after a few
/// sums and turns.
pub(crate) const DIRECTION_ERROR: f64 = 4.0 * ROUNDING;

/// How finely something that reaches this far from its position can be placed.
#[inline]
pub(crate) fn ulp(position: Point, reach: f64) -> f64 {
    ROUNDING * (position.magnitude() + reach)
}

/// The nearest position that a collider may have.
#[inline]
pub(crate) fn round(point: Point) -> Vec2 {
    clamped(point.to_vec2())
}

/// A position next to `point` that is no more than `slack` behind it along `normal`.
#[inline]
pub(crate) fn round_outward(point: Point, normal: Point, slack: f64) -> Vec2 {
    let nearest = point.to_vec2();
    let error = Point::from(nearest) - point;
    if error.dot(normal) >= -slack {
        return clamped(nearest);
    }
    let mend = |value: f32, error: f64, outward: f64| match error * outward < 0.0 {
        true if outward > 0.0 => value.next_up(),
        true => value.next_down(),
        false => value,
    };
    clamped(Vec2::new(mend(nearest.x, error.x, normal.x), mend(nearest.y, error.y, normal.y)))
}

#[inline]
fn clamped(vector: Vec2) -> Vec2 {
    vector.max(Vec2::splat(-MAX_COORDINATE)).min(Vec2::splat(MAX_COORDINATE))
}

/// What is left of `motion` when the part that goes into a surface is taken away.
#[inline]
pub(crate) fn along(motion: Point, normal: Point) -> Point {
    let tangent = normal.perp();
    let speed = motion.dot(tangent);
    // Pressing straight into a turned wall must not creep along it.
    if speed.abs() <= DIRECTION_ERROR * motion.magnitude() { Point::ZERO } else { tangent * speed }
}

/// Whether `motion` goes into a surface by more than rounding.
#[inline]
pub(crate) fn enters(motion: Point, normal: Point) -> bool {
    motion.dot(normal) < -DIRECTION_ERROR * motion.magnitude()
}
