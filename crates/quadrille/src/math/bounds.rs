//! Upright boxes in double precision, held as their lowest and highest corners.

use super::aabb::Aabb;
use super::each::Each;
use super::point::{Frame, Point, max, min};

pub(crate) type Bounds = [Point; 2];

/// Holds nothing, and leaves any box unchanged in a union.
pub(crate) const EMPTY: Bounds = [Point::splat(f64::INFINITY), Point::splat(f64::NEG_INFINITY)];

#[inline]
pub(crate) fn around(points: impl IntoIterator<Item = Point>) -> Bounds {
    points.into_iter().fold(EMPTY, |bounds, point| union(bounds, [point; 2]))
}

#[inline]
pub(crate) fn union(a: Bounds, b: Bounds) -> Bounds {
    [a[0].min(b[0]), a[1].max(b[1])]
}

#[inline]
pub(crate) fn grown([low, high]: Bounds, margin: f64) -> Bounds {
    [low - Point::splat(margin), high + Point::splat(margin)]
}

/// Anticlockwise from the lowest.
#[inline]
pub(crate) fn corners([low, high]: Bounds) -> [Point; 4] {
    [low, Point::new(high.x, low.y), high, Point::new(low.x, high.y)]
}

/// The box around a local box, in the world.
#[inline]
pub(crate) fn placed(local: Bounds, frame: Frame) -> Bounds {
    around(corners(local).each(|corner| frame.to_world(corner)))
}

#[inline]
pub(crate) fn overlap(a: Bounds, b: Bounds) -> bool {
    (a[0].x <= b[1].x) & (b[0].x <= a[1].x) & (a[0].y <= b[1].y) & (b[0].y <= a[1].y)
}

#[inline]
pub(crate) fn distance(a: Bounds, b: Bounds) -> f64 {
    (a[0] - b[1]).max(b[0] - a[1]).max(Point::ZERO).length()
}

/// The first and last fraction of `delta` at which `moving` touches `fixed`, by the slab test. The
/// first is the greater if it never does.
#[inline]
pub(crate) fn sweep(moving: Bounds, delta: Point, fixed: Bounds) -> [f64; 2] {
    let (low, high) = (fixed[0] - moving[1], fixed[1] - moving[0]);
    let (mut enter, mut leave) = (0.0, 1.0);
    for (low, high, speed) in [(low.x, high.x, delta.x), (low.y, high.y, delta.y)] {
        if speed != 0.0 {
            let (first, second) = (low / speed, high / speed);
            enter = max(enter, min(first, second));
            leave = min(leave, max(first, second));
        } else if low > 0.0 || high < 0.0 {
            return [f64::INFINITY, 0.0];
        }
    }
    [enter, leave]
}

/// The fraction of `delta` at which `moving` first touches `fixed`, or infinity.
#[inline]
pub(crate) fn entry(moving: Bounds, delta: Point, fixed: Bounds) -> f64 {
    let [enter, leave] = sweep(moving, delta, fixed);
    if enter <= leave { enter } else { f64::INFINITY }
}

/// The smallest `f32` box that holds this one.
#[inline]
pub(crate) fn to_aabb([low, high]: Bounds) -> Aabb {
    Aabb::new(
        [0.0 - round_up(-low.x), 0.0 - round_up(-low.y)],
        [round_up(high.x), round_up(high.y)],
    )
}

/// Has no branch, since which way a coordinate rounds can't be predicted.
#[inline(always)]
fn round_up(value: f64) -> f32 {
    let nearest = value as f32;
    let bits = nearest.to_bits() as i32;
    let step = i32::from(f64::from(nearest) < value) * ((bits >> 31) | 1);
    f32::from_bits(bits.wrapping_add(step) as u32)
}
