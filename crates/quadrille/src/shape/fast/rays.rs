//! Casts of a point at a circle, a rectangle or a polygon, where it clearly hits or misses.

use crate::math::{CircleSweep, Each, Frame, PLACING_ERROR, Point, Pose, Vec2, max, min};
use crate::shape::convex::Polygon;
use crate::shape::results::RawHit;

/// A gap under this much of the coordinates and sizes is a close call. It is far above `f64`
/// rounding, and far below anything that `f32` can place on purpose.
pub(crate) const CLOSE_GAP: f64 = 1e-11;
/// A depth under this much of them may be within the tolerance of a cast.
pub(crate) const CLOSE_DEPTH: f64 = 2.0 * PLACING_ERROR;

/// What a short cut says of a cast.
pub(crate) enum FastCast {
    Miss,
    Hit(RawHit),
    Unsure,
}

impl FastCast {
    /// The answer, which for a close call comes from `general`.
    #[inline(always)]
    pub fn or_else(self, general: impl FnOnce() -> Option<RawHit>) -> Option<RawHit> {
        match self {
            Self::Miss => None,
            Self::Hit(hit) => Some(hit),
            Self::Unsure => general(),
        }
    }
}

/// Casts one circle at another.
#[inline(always)]
pub(crate) fn cast_circles(a: Vec2, delta: Vec2, b: Vec2, radii: [f32; 2]) -> FastCast {
    let (a, b, radii) = (Point::from(a), Point::from(b), radii.each(f64::from));
    let scale = a.magnitude() + b.magnitude() + radii[0] + radii[1];
    cast_at_origin(a - b, delta.into(), radii, scale, Frame::at(b))
}

/// Casts a circle from `start` at one about the origin of `frame`.
#[inline(always)]
pub(crate) fn cast_at_origin(
    start: Point,
    delta: Point,
    radii: [f64; 2],
    scale: f64,
    frame: Frame,
) -> FastCast {
    let (radius, sweep) = (radii[0] + radii[1], CircleSweep::new(start, delta));
    let (closest, speed_squared) = (sweep.closest(1.0), sweep.speed_squared);
    let clearance = CLOSE_DEPTH * scale;
    let [outer, clear, inner] =
        [radius + CLOSE_GAP * scale, radius + clearance, max(radius - clearance, 0.0)];
    if closest > outer * outer * speed_squared {
        return FastCast::Miss;
    }
    if (start.dot(start) <= clear * clear) | (closest >= inner * inner * speed_squared) {
        return FastCast::Unsure;
    }
    let (time, point) = sweep.entry(radius);
    let normal = point * (1.0 / (speed_squared * radius));
    FastCast::Hit(RawHit::new(frame, time, normal * radii[1], normal))
}

/// Whether a path stays out of an upright box about the origin.
#[inline(always)]
pub(crate) fn misses_box(start: Point, delta: Point, half: Point) -> bool {
    let end = start + delta;
    let gaps = (start.min(end) - half).max(-start.max(end) - half);
    (max(gaps.x, gaps.y) > 0.0) | (delta.cross(start).abs() > half.dot(delta.perp().abs()))
}

/// Casts a ray at a rectangle with sharp corners.
#[inline]
pub(crate) fn cast_ray_at_rect(from: Vec2, delta: Vec2, half: Vec2, at: Pose) -> FastCast {
    let (from, delta, half) = (Point::from(from), Point::from(delta), Point::from(half));
    // The clearance covers the rotation's own rounding, so a miss needn't wait for that to be undone.
    let rough = Frame::rough(at);
    let clearance = CLOSE_DEPTH * (from.magnitude() + rough.origin.magnitude() + half.x + half.y);
    let (start, step) = (rough.to_local(from), rough.unturn(delta));
    if misses_box(start, step, half + Point::splat(clearance)) {
        return FastCast::Miss;
    }
    let (frame, unit) = (Frame::from(at), rough.rescaling());
    let (start, delta) = (start * unit, step * unit);
    let depths = half - start.abs();
    if min(min(depths.x, depths.y), (depths.x - depths.y).abs()) > clearance {
        let nearest = if depths.x < depths.y { Point::X * start.x } else { Point::Y * start.y };
        return nearest.unit().map_or(FastCast::Unsure, |normal| {
            FastCast::Hit(RawHit { point: from.to_vec2(), ..RawHit::inside(frame, start, normal) })
        });
    }
    let back = Point::new(1.0_f64.copysign(-delta.x), 1.0_f64.copysign(-delta.y));
    let gaps = Point::new(back.x * start.x, back.y * start.y) - half;
    let times = Point::new(gaps.x / delta.x.abs(), gaps.y / delta.y.abs());
    let (time, x_is_last) = (max(times.x, times.y), f64::from(u8::from(times.x > times.y)));
    let axis = Point::new(x_is_last, 1.0 - x_is_last);
    let point = start + delta * time;
    let is_on_face = (point.abs() - half).dot(axis.perp().abs()) < -clearance;
    if !(is_on_face & (gaps.dot(axis) > clearance) & (time < 1.0)) {
        return FastCast::Unsure;
    }
    let normal = Point::new(axis.x * back.x, axis.y * back.y);
    FastCast::Hit(RawHit::new(frame, time, point, normal))
}

/// Casts a ray at a polygon with sharp corners, by clipping it to each edge's line.
pub(crate) fn cast_ray_at_polygon(
    from: Vec2,
    delta: Vec2,
    polygon: &Polygon,
    at: Pose,
) -> FastCast {
    let (from, frame) = (Point::from(from), Frame::from(at));
    let (start, delta) = (frame.to_local(from), frame.unturn(delta.into()));
    let scale =
        from.magnitude() + frame.origin.magnitude() + polygon.centre.magnitude() + polygon.reach;
    let (margin, clearance) = (CLOSE_GAP * scale, CLOSE_DEPTH * scale);
    if misses_box(start - polygon.centre, delta, Point::splat(polygon.reach + margin)) {
        return FastCast::Miss;
    }
    // When the ray is in the polygon grown by the margin, and in it shrunk by the clearance.
    let (mut outer, mut inner) = ([0.0, 1.0], [0.0, 1.0]);
    let (mut time, mut entry) = (0.0, (0.0, Point::ZERO));
    let ring = polygon.ring();
    for (&corner, &normal) in ring.points.iter().zip(ring.normals) {
        let (gap, speed) = (normal.dot(start - corner), normal.dot(delta));
        // Running parallel counts as leaving, infinitely late or early.
        let inverse = if speed == 0.0 { -f64::MAX } else { -1.0 / speed };
        for (span, gap) in [(&mut outer, gap - margin), (&mut inner, gap + clearance)] {
            let (enter, leave) =
                if speed < 0.0 { (gap * inverse, 1.0) } else { (0.0, gap * inverse) };
            *span = [max(span[0], enter), min(span[1], leave)];
        }
        if (speed < 0.0) & (gap * inverse > time) {
            (time, entry) = (gap * inverse, (gap, normal));
        }
    }
    let (gap, normal) = entry;
    if outer[0] > outer[1] {
        FastCast::Miss
    } else if gap > clearance && inner[0] < inner[1] {
        let point = start + delta * time;
        FastCast::Hit(RawHit::new(frame, time, point, normal))
    } else {
        FastCast::Unsure
    }
}
