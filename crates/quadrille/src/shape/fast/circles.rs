//! Circles and upright rectangles, without the general machinery. [`Shape`](crate::Shape) sends
//! such pairs here too, so a caller that takes the short cut gets the same bits.

use crate::math::{Aabb, Each, Frame, NOISE, Point, Vec2, bounds, max, min, tolerance};
use crate::shape::convex::Path;
use crate::shape::results::{Gap, RawHit, ShapeContact};

/// The normal from one circle to another with the same centre.
const ANY_DIRECTION: Point = Point::Y;

#[inline]
pub(crate) fn circle_aabb(centre: Vec2, radius: f32) -> Aabb {
    rect_aabb(centre, Vec2::splat(radius))
}

#[inline]
pub(crate) fn rect_aabb(centre: Vec2, half: Vec2) -> Aabb {
    let (centre, half) = (Point::from(centre), Point::from(half));
    bounds::to_aabb([centre - half, centre + half])
}

#[inline]
pub(crate) fn rects_overlap(a: Vec2, half_a: Vec2, b: Vec2, half_b: Vec2) -> bool {
    let (offset, reach) = (Point::from(b) - a.into(), Point::from(half_a) + half_b.into());
    (offset.x.abs() <= reach.x) & (offset.y.abs() <= reach.y)
}

#[inline]
pub(crate) fn circles_overlap(a: Vec2, radius_a: f32, b: Vec2, radius_b: f32) -> bool {
    let (offset, reach) = (Point::from(b) - a.into(), f64::from(radius_a) + f64::from(radius_b));
    offset.dot(offset) <= reach * reach
}

#[inline]
pub(crate) fn circles_contact(
    a: Vec2,
    radius_a: f32,
    b: Vec2,
    radius_b: f32,
) -> Option<ShapeContact> {
    if !circles_overlap(a, radius_a, b, radius_b) {
        return None;
    }
    let (a, radius_a, radius_b) = (Point::from(a), f64::from(radius_a), f64::from(radius_b));
    let offset = Point::from(b) - a;
    let length = offset.length();
    let normal = if length > 0.0 { offset.over(length) } else { ANY_DIRECTION };
    let depth = max(radius_a + radius_b - length, 0.0);
    Some(ShapeContact {
        normal: normal.to_vec2(),
        depth: depth as f32,
        pieces: [0; 2],
        points: [(a + normal * (radius_a - 0.5 * depth)).to_vec2(); 2],
        count: 1,
    })
}

#[inline]
pub(crate) fn circles_gap(a: Vec2, radius_a: f32, b: Vec2, radius_b: f32) -> Gap {
    let (a, radius_a, radius_b) = (Point::from(a), f64::from(radius_a), f64::from(radius_b));
    let offset = Point::from(b) - a;
    let (length, direction) = (offset.length(), offset.unit().unwrap_or(ANY_DIRECTION));
    let distance = max(length - (radius_a + radius_b), 0.0);
    // Both are on the line between the centres, and are one point if the circles overlap.
    let first = 0.5 * (max(length - radius_b - distance, 0.0) + min(radius_a, length));
    let points = [first, first + distance].each(|along| (a + direction * along).to_vec2());
    Gap { distance: distance as f32, points }
}

/// The distance from a circle to a point, 0 inside.
#[inline]
pub(crate) fn circle_distance(centre: Vec2, radius: f32, point: Vec2) -> f32 {
    max((Point::from(point) - centre.into()).length() - f64::from(radius), 0.0) as f32
}

/// Casts a circle or a ray at a circle, with every rule applied.
pub(crate) fn cast_at_circle(
    a: Vec2,
    radius_a: f32,
    delta: Vec2,
    b: Vec2,
    radius_b: f32,
    is_ray: bool,
) -> Option<RawHit> {
    let (a, b, radius_a, radius_b) =
        (Point::from(a), Point::from(b), radius_a.into(), radius_b.into());
    let (offset, reach): (Point, f64) = (a - b, radius_a + radius_b);
    let coordinate = max(max(a.magnitude(), b.magnitude()), offset.magnitude());
    let path = Path::new(delta.into(), tolerance(coordinate, radius_a, radius_b), is_ray);
    let noise = NOISE * (offset.magnitude() + reach);
    if let Some(closest) = path.closest_direction(offset)
        && path.clears(closest.dot(offset) - reach, closest.dot(path.delta), noise)
    {
        return None;
    }
    if reach == 0.0 && !is_ray {
        return None;
    }
    let depth = max(reach - offset.length(), 0.0);
    let (time, normal) = path.enter_circle(offset, reach);
    let normal = normal.or((-path.delta).unit().filter(|_| reach == 0.0)).unwrap_or(-ANY_DIRECTION);
    let point = normal * (radius_b - 0.5 * depth);
    let started_inside = depth > path.tolerance;
    Some(RawHit { started_inside, ..RawHit::new(Frame::at(b), time, point, normal) })
}
