//! A one-sided face, and the cone of normals that it admits.

use crate::math::{Bounds, Each, Frame, Point, Vec2, bounds};
use crate::shape::convex::Hull;

/// Two unit vectors that differ by less than this angle differ only by `f64` rounding.
const SAME_DIRECTION: f64 = 1e-12;

/// The normals that a face admits: all from `before`, anticlockwise through `normal`, to `after`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cone {
    pub before: Point,
    pub normal: Point,
    pub after: Point,
}

impl Cone {
    /// From the outward normals of three faces in a row. A flat or concave join adds nothing.
    #[inline]
    pub const fn new(before: Point, normal: Point, after: Point) -> Self {
        Self {
            before: if before.x * normal.y > before.y * normal.x { before } else { normal },
            normal,
            after: if normal.x * after.y > normal.y * after.x { after } else { normal },
        }
    }

    /// The limit on the side that a direction leans to.
    #[inline]
    pub(crate) fn limit_towards(&self, direction: Point) -> Point {
        if self.normal.cross(direction) > 0.0 { self.after } else { self.before }
    }

    /// Whether a unit direction is in the cone, or within the angle `slack` of it.
    #[inline]
    pub(crate) fn holds_within(&self, direction: Point, slack: f64) -> bool {
        let limit = self.limit_towards(direction);
        let side = if self.normal.cross(direction) > 0.0 { 1.0 } else { -1.0 };
        direction.cross(limit) * side >= -slack && direction.dot(self.normal + limit) > 0.0
    }

    #[inline]
    pub fn holds(&self, direction: Point) -> bool {
        self.holds_within(direction, SAME_DIRECTION)
    }
}

/// A straight stretch of boundary, with the solid on its left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Face {
    pub from: Point,
    pub to: Point,
    pub cone: Cone,
    /// How far out from this line the surface is.
    pub(crate) radius: f64,
    /// Whether there is open space right behind it, as there is behind a side of a chain.
    pub(crate) is_thin: bool,
}

impl Face {
    #[inline]
    pub const fn new(from: Point, to: Point, cone: Cone) -> Self {
        Self { from, to, cone, radius: 0.0, is_thin: false }
    }

    /// An edge of a convex shape, with the corner after it.
    pub(crate) fn of_edge(hull: &Hull, edge: usize) -> Self {
        let ([from, to], normal) = (hull.edge(edge), hull.normal(edge));
        let cone = Cone::new(normal, normal, hull.normal(hull.next(edge)));
        Self { radius: hull.radius, ..Self::new(from, to, cone) }
    }

    /// Each edge of an anticlockwise outline.
    pub(crate) fn of_outline(points: &[Vec2], radius: f64) -> impl Iterator<Item = Self> {
        let at = |i: usize| Point::from(points[i % points.len()]);
        let normal = move |i: usize| at(i).normal_towards(at(i + 1));
        (0..points.len()).map(move |i| {
            let cone = Cone::new(normal(i + points.len() - 1), normal(i), normal(i + 1));
            Self { radius, ..Self::new(at(i), at(i + 1), cone) }
        })
    }

    /// Where a local face is in the world.
    pub(crate) fn placed(&self, frame: Frame) -> Self {
        let [before, normal, after] =
            [self.cone.before, self.cone.normal, self.cone.after].each(|local| frame.turn(local));
        let (from, to) = (frame.to_world(self.from), frame.to_world(self.to));
        Self { from, to, cone: Cone { before, normal, after }, ..*self }
    }

    #[inline]
    pub(crate) fn hull(&self) -> Hull<'static> {
        Hull::capsule(self.from, self.to, self.cone.normal, self.radius)
    }

    pub(crate) fn bounds(&self) -> Bounds {
        bounds::grown(bounds::around([self.from, self.to]), self.radius)
    }

    /// The point of the surface that is farthest in a unit direction.
    #[inline]
    pub fn tip(&self, direction: Point) -> Point {
        let end = if self.cone.normal.cross(direction) > 0.0 { self.to } else { self.from };
        end + direction * self.radius
    }

    /// How far a point is in front of the line.
    #[inline]
    pub(crate) fn height_of(&self, point: Point) -> f64 {
        self.cone.normal.dot(point - self.from)
    }

    /// How far a point in the solid is from this part of the surface, and the normal there.
    pub(crate) fn exit_from(&self, point: Point) -> (f64, Point) {
        let offset = point - point.closest_on([self.from, self.to]);
        match offset.unit().filter(|&outward| self.radius > 0.0 && self.cone.holds(outward)) {
            Some(outward) => ((self.radius - offset.length()).abs(), outward),
            None => ((offset - self.cone.normal * self.radius).length(), self.cone.normal),
        }
    }
}
