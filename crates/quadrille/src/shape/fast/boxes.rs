//! Circles, rectangles and capsules, each of which is a rounded box. When two are aligned, as a
//! circle is with anything, their Minkowski sum is a rounded box too, which a point is tested at.

use super::rays::{CLOSE_DEPTH, CLOSE_GAP, FastCast, cast_at_origin, misses_box};
use crate::math::{Each, Frame, Point, Pose, Vec2, max, min};
use crate::shape::convex::{Edge, Hull, Separation};
use crate::shape::repr::{Repr, Shape};
use crate::shape::results::{Gap, RawHit, ShapeContact};

/// A rounded box, along the world's axes from its shape's position.
#[derive(Clone, Copy)]
struct RoundedBox {
    frame: Frame,
    half: Point,
    radius: f64,
    /// About how far it reaches from that position.
    reach: f64,
}

impl RoundedBox {
    #[inline(always)]
    fn disc(radius: f32) -> Self {
        let radius = radius.into();
        Self { frame: Frame::IDENTITY, half: Point::ZERO, radius, reach: radius }
    }

    #[inline(always)]
    fn of(shape: &Shape, at: Pose) -> Option<Self> {
        let turned = || Frame::from(Pose::new(Vec2::ZERO, at.rotation));
        let (frame, half, radius) = match shape.0 {
            Repr::Circle { radius } => return Some(Self::disc(radius)),
            Repr::Rect { half, radius } => (turned(), half.into(), radius.into()),
            Repr::Capsule { ends, radius } => {
                let [from, to] = ends.each(Point::from);
                let length = (to - from).length();
                let axis = if length > 0.0 { (to - from).over(length) } else { Point::X };
                let frame = turned().child(Frame { origin: (from + to) * 0.5, axis });
                (frame, Point::new(0.5 * length, 0.0), radius.into())
            }
            Repr::Polygon { .. } | Repr::Composite(_) => return None,
        };
        let reach = frame.origin.magnitude() + half.x + half.y + radius;
        Some(Self { frame, half, radius, reach })
    }
}

/// Two rounded boxes, `a` and `b`, in a frame where `b` is upright about the origin.
pub(crate) struct BoxPair {
    frame: Frame,
    /// Where `a` is.
    place: Frame,
    halves: [Point; 2],
    radii: [f64; 2],
    /// Half of the size of the upright box around the core of `a`.
    upright_half: Point,
    are_aligned: bool,
    /// The sum of the coordinates and sizes, which rounding is in proportion to.
    scale: f64,
}

impl BoxPair {
    #[inline(always)]
    pub fn new(a: &Shape, at: Pose, b: &Shape, other_at: Pose) -> Option<Self> {
        let (mut first, mut second) = (RoundedBox::of(a, at)?, RoundedBox::of(b, other_at)?);
        if b.as_circle().is_some() {
            second.frame.axis = first.frame.axis;
        } else if a.as_circle().is_some() {
            first.frame.axis = second.frame.axis;
        }
        Some(Self::of(first, at.position, second, other_at.position))
    }

    /// A point, and a shape.
    #[inline(always)]
    pub fn of_point(point: Vec2, b: &Shape, at: Pose) -> Option<Self> {
        let pair = Self::of(RoundedBox::disc(0.0), point, RoundedBox::of(b, at)?, at.position);
        Some(Self { upright_half: Point::ZERO, are_aligned: true, ..pair })
    }

    #[inline(always)]
    fn of(a: RoundedBox, at: Vec2, b: RoundedBox, other_at: Vec2) -> Self {
        let (at, other_at) = (Point::from(at), Point::from(other_at));
        let place = b.frame.relative(Frame { origin: at - other_at + a.frame.origin, ..a.frame });
        Self {
            frame: Frame { origin: other_at + b.frame.origin, ..b.frame },
            place,
            halves: [a.half, b.half],
            radii: [a.radius, b.radius],
            upright_half: place.upright(a.half),
            are_aligned: place.axis.x * place.axis.y == 0.0,
            scale: at.magnitude() + other_at.magnitude() + a.reach + b.reach,
        }
    }

    /// The gaps between the cores along the axes of `b`.
    #[inline(always)]
    fn gaps(&self) -> Point {
        self.place.origin.abs() - self.upright_half - self.halves[1]
    }

    /// Where `b` is in the frame of `a`, and the gaps along those axes.
    #[inline(always)]
    fn seen_from_a(&self) -> (Frame, Point) {
        let place = self.place.relative(Frame::IDENTITY);
        (place, place.origin.abs() - place.upright(self.halves[1]) - self.halves[0])
    }

    /// Whether they overlap, or `None` for a close call.
    #[inline(always)]
    pub fn overlap(&self) -> Option<bool> {
        let (radius, margin) = (self.radii[0] + self.radii[1], CLOSE_GAP * self.scale);
        let gaps = self.gaps();
        let mut widest = max(gaps.x, gaps.y);
        let squared = if self.are_aligned {
            squared_excess(gaps)
        } else {
            let (seen_from_a, gaps) = self.seen_from_a();
            widest = max(widest, max(gaps.x, gaps.y));
            if radius == 0.0 || widest > radius + margin || widest <= margin {
                return (widest.abs() > margin).then_some(widest < 0.0);
            }
            let [a, b] = self.halves;
            min(nearest_corner(self.place, a, b), nearest_corner(seen_from_a, b, a))
        };
        let (inner, outer) = (max(radius - margin, 0.0), radius + margin);
        let overlaps = (widest < -margin) | (squared < inner * inner);
        (overlaps != (squared > outer * outer)).then_some(overlaps)
    }

    /// The contact of two that are known to overlap.
    #[inline(always)]
    pub fn contact(&self) -> ShapeContact {
        if !self.are_aligned {
            return self.separation().to_contact(self.frame);
        }
        let (gap, outward, feet) = self.nearest_of_b();
        let lift = outward * (0.5 * (gap + self.radii[1] - self.radii[0]));
        let points = feet.each(|foot| self.frame.to_world(foot + lift).to_vec2());
        ShapeContact {
            normal: self.frame.turn(-outward).to_vec2(),
            depth: (self.radii[0] + self.radii[1] - gap) as f32,
            pieces: [0; 2],
            points,
            count: 1 + u8::from(points[0] != points[1]),
        }
    }

    /// The gap between two that are known to be apart.
    #[inline(always)]
    pub fn gap(&self) -> Gap {
        if !self.are_aligned {
            return self.separation().to_gap(self.frame);
        }
        let (gap, outward, [foot, _]) = self.nearest_of_b();
        let at = |height: f64| self.frame.to_world(foot + outward * height).to_vec2();
        Gap {
            distance: (gap - (self.radii[0] + self.radii[1])) as f32,
            points: [at(gap - self.radii[0]), at(self.radii[1])],
        }
    }

    /// For two that line up: the gap between the cores, its direction from `b`, and the ends of
    /// the part of the core of `b` that it is measured from.
    #[inline(always)]
    fn nearest_of_b(&self) -> (f64, Point, [Point; 2]) {
        let (centre, gaps) = (self.place.origin, self.gaps());
        if min(gaps.x, gaps.y) > 0.0 {
            let gap = gaps.length();
            return (gap, signed(gaps.over(gap), centre), [signed(self.halves[1], centre); 2]);
        }
        let outward = signed(if gaps.x > gaps.y { Point::X } else { Point::Y }, centre);
        (max(gaps.x, gaps.y), outward, self.shared_span(centre, outward))
    }

    /// For two that don't line up. The gaps give the edge that the general routine searches for.
    #[inline(always)]
    fn separation(&self) -> Separation {
        let widest = |gaps: Point, centre: Point| {
            let [x, y] = [3 - 2 * usize::from(centre.x > 0.0), 2 * usize::from(centre.y > 0.0)];
            (max(gaps.x, gaps.y), if gaps.x > gaps.y { x } else { y })
        };
        let (seen_from_a, gaps) = self.seen_from_a();
        let (of_a, of_b) =
            (widest(gaps, seen_from_a.origin), widest(self.gaps(), self.place.origin));
        let edge = if of_a.0 > of_b.0 { Edge::OfA(of_a.1) } else { Edge::OfB(of_b.1) };
        let a = Hull::rect(self.place, self.halves[0], self.radii[0]);
        let b = Hull::rect(Frame::IDENTITY, self.halves[1], self.radii[1]);
        Separation::from_reference(&a, &b, edge, max(of_a.0, of_b.0))
    }

    /// The ends of the part of a face of the core of `b` that `a` lies across from, when at `centre`.
    #[inline(always)]
    fn shared_span(&self, centre: Point, outward: Point) -> [Point; 2] {
        let along = outward.perp();
        let [own, other] = [self.upright_half, self.halves[1]].each(|half| half.dot(along.abs()));
        let (face, middle) = (outward * outward.abs().dot(self.halves[1]), centre.dot(along));
        [max(middle - own, -other), min(middle + own, other)].each(|end| face + along * end)
    }

    /// Moves `a` by a vector of the world.
    #[inline(always)]
    pub fn cast(&self, delta: Vec2, is_ray: bool) -> FastCast {
        let (start, delta) = (self.place.origin, self.frame.unturn(delta.into()));
        let core = self.upright_half + self.halves[1];
        let half = core + Point::splat(self.radii[0] + self.radii[1]);
        if misses_box(start, delta, half + Point::splat(CLOSE_GAP * self.scale)) {
            return FastCast::Miss;
        }
        let (gaps, clearance) = (start.abs() - half, CLOSE_DEPTH * self.scale);
        if !self.are_aligned || max(gaps.x, gaps.y) <= clearance {
            return FastCast::Unsure;
        }
        // A gap that is open must be closing, or the box would have been missed.
        let speeds = delta.abs();
        let x_is_last =
            (gaps.x > 0.0) & ((gaps.y <= 0.0) | (gaps.x * speeds.y > gaps.y * speeds.x));
        let axis = if x_is_last { Point::X } else { Point::Y };
        let inverse = 1.0 / speeds.dot(axis);
        let (time, deep_time) = (gaps.dot(axis) * inverse, (gaps.dot(axis) + clearance) * inverse);
        let (arrival, along) = (start + delta * time, axis.perp().abs());
        let past_face = |point: Point| (point.abs() - core).dot(along);

        if past_face(arrival) > 0.0 {
            // A path that arrives beside a face meets the arc of that corner, or nothing.
            let (corner, own_corner) = (signed(core, arrival), signed(self.halves[1], arrival));
            let frame = Frame { origin: self.frame.to_world(own_corner), ..self.frame };
            return cast_at_origin(start - corner, delta, self.radii, self.scale, frame);
        }
        let goes_deep = (max(past_face(arrival), past_face(start + delta * deep_time))
            < -clearance)
            & (deep_time < 1.0)
            & (gaps.dot(axis) > clearance)
            & (is_ray | (half.dot(axis) > clearance));
        if !goes_deep {
            return FastCast::Unsure;
        }
        let normal = signed(axis, start);
        let [first, last] = self.shared_span(arrival, normal);
        let point = (first + last) * 0.5 + normal * self.radii[1];
        FastCast::Hit(RawHit::new(self.frame, time, point, normal))
    }
}

/// The squared distance to an upright box about the origin from the nearest corner of another.
#[inline(always)]
fn nearest_corner(place: Frame, half: Point, upright_half: Point) -> f64 {
    let (x, y) = (place.axis * half.x, place.axis.perp() * half.y);
    let squared = |corner: Point| squared_excess((place.origin + corner).abs() - upright_half);
    min(min(squared(x + y), squared(x - y)), min(squared(y - x), squared(-x - y)))
}

/// The squared distance that gaps along the two axes make.
#[inline(always)]
fn squared_excess(gaps: Point) -> f64 {
    let excess = gaps.max(Point::ZERO);
    excess.dot(excess)
}

/// A vector mirrored into the quadrant of `side`. Zero of either sign counts as negative.
#[inline(always)]
fn signed(vector: Point, side: Point) -> Point {
    let sign = |value: f64, side: f64| value.copysign(-(0.0 - side));
    Point::new(sign(vector.x, side.x), sign(vector.y, side.y))
}
