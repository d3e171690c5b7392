//! What can be said of one shape alone: its box, size, mass and outline.

use core::f64::consts::TAU;

use super::convex::Hull;
use super::faces::Face;
use super::fast::{circle_aabb, rect_aabb};
use super::repr::{Shape, ShapeKind};
use crate::math::{Aabb, Bounds, Frame, NOISE, Point, Pose, Rotation, Vec2, bounds, max, min};

/// The lines in a drawn circle. They stray from it by half a percent of the radius.
const LINES_PER_TURN: f64 = 32.0;

/// Above this many pieces, a shape's box is that of its turned local box, which is looser but
/// costs the same however large the shape.
const MOST_PIECES_BOXED: usize = 16;

impl Shape {
    /// An upright box that holds the shape. It is the smallest one, unless the shape is turned and
    /// has more than 16 pieces. For an invalid pose, it is inside out and overlaps nothing.
    #[inline]
    pub fn aabb(&self, at: Pose) -> Aabb {
        if !at.is_valid() {
            Aabb::EMPTY
        } else if let Some(radius) = self.as_circle() {
            circle_aabb(at.position, radius)
        } else if let Some(half) = self.as_upright_rect(at.rotation) {
            rect_aabb(at.position, half)
        } else {
            self.general_aabb(at.into())
        }
    }

    #[inline(never)]
    fn general_aabb(&self, frame: Frame) -> Aabb {
        bounds::to_aabb(self.bounds(frame))
    }

    /// [`aabb`](Self::aabb) at the origin, for one that is no circle or upright rectangle.
    #[inline(always)]
    pub(crate) fn turned_aabb(&self, rotation: Rotation) -> Aabb {
        bounds::to_aabb(self.bounds(Pose::new(Vec2::ZERO, rotation).into()))
    }

    /// Its box, before that is rounded.
    #[inline(always)]
    pub(super) fn bounds(&self, frame: Frame) -> Bounds {
        let tight = match self.composite() {
            Some(composite) if composite.pieces.len() > MOST_PIECES_BOXED => {
                bounds::placed(composite.bounds, frame)
            }
            None => self.convex_bounds(frame),
            Some(_) => {
                self.hulls(frame).fold(bounds::EMPTY, |all, hull| bounds::union(all, hull.bounds()))
            }
        };
        let is_upright = frame.axis.x == 0.0 || frame.axis.y == 0.0;
        let margin = if is_upright { 0.0 } else { 8.0 * NOISE * (tight[1] - tight[0]).magnitude() };
        bounds::grown(tight, margin)
    }

    /// How far its farthest point is from its origin, and so how far it reaches at any rotation.
    pub fn bounding_radius(&self) -> f32 {
        let radius = match self.composite() {
            Some(composite) => composite.bounding_radius,
            None => self.hull(Frame::IDENTITY).bounding_radius(),
        };
        bounds::to_aabb([Point::splat(radius); 2]).max.x
    }

    /// The width of the narrowest gap that it fits through. For a shape of several pieces, that of
    /// its thinnest piece.
    pub fn thickness(&self) -> f32 {
        let thinnest = |hull: Hull| {
            let across = |edge| {
                let normal = hull.normal(edge);
                normal.dot(hull.point(edge)) - hull.min_along(normal)
            };
            (0..hull.len).map(across).fold(f64::INFINITY, min).abs() + 2.0 * hull.radius
        };
        self.hulls(Frame::IDENTITY).map(thinnest).fold(f64::INFINITY, min) as f32
    }

    /// The area. Where parts, or the roundings of two edges, overlap, each counts in full, as it
    /// does for the centroid and inertia.
    pub fn area(&self) -> f32 {
        max(self.moments(Point::ZERO).area, 0.0) as f32
    }

    /// The centre of mass, in the shape's own frame. For a shape with no area, the mean of its
    /// pieces' centres.
    pub fn centroid(&self) -> Vec2 {
        self.centre_of_mass().to_vec2()
    }

    /// The moment of inertia about the centroid, at a density of 1.
    pub fn inertia(&self) -> f32 {
        min(max(self.moments(self.centre_of_mass()).second, 0.0), f32::MAX.into()) as f32
    }

    /// Calls `line` with the ends of each line of the outline. Curves become short lines, and
    /// what is hidden between pieces is left out. An invalid pose draws nothing.
    pub fn outline(&self, at: Pose, mut line: impl FnMut(Vec2, Vec2)) {
        if !at.is_valid() {
            return;
        }
        let frame = Frame::from(at);
        let mut line = |from: Point, to: Point| {
            if from != to {
                line(frame.to_world(from).to_vec2(), frame.to_world(to).to_vec2());
            }
        };
        match self.composite() {
            Some(composite) => composite.faces.iter().for_each(|(face, _)| draw(face, &mut line)),
            None => {
                let hull = self.hull(Frame::IDENTITY);
                (0..hull.len).for_each(|edge| draw(&Face::of_edge(&hull, edge), &mut line));
            }
        }
    }

    fn hulls(&self, frame: Frame) -> impl Iterator<Item = Hull<'_>> {
        self.pieces().map(move |(piece, pose)| piece.hull(frame.child(pose.into())))
    }

    fn centre_of_mass(&self) -> Point {
        let sum = self.hulls(Frame::IDENTITY).fold(Point::ZERO, |sum, hull| sum + hull.centre);
        let mean = sum.over(self.pieces().len() as f64);
        let moments = self.moments(mean);
        if moments.area <= 0.0 {
            return mean;
        }
        // An area that is no more than rounding could put it anywhere.
        let Aabb { min: low, max: high } = self.aabb(Pose::IDENTITY);
        (mean + moments.first.over(moments.area)).max(low.into()).min(high.into())
    }

    fn moments(&self, about: Point) -> Moments {
        let mut total = Moments::default();
        self.add_moments(Frame::at(-about), &mut total);
        total
    }

    fn add_moments(&self, frame: Frame, total: &mut Moments) {
        match self.kind() {
            ShapeKind::Compound { parts } => {
                for (part, pose) in parts {
                    part.add_moments(frame.child((*pose).into()), total);
                }
            }
            // The roundings of its pieces overlap along every cut.
            ShapeKind::Concave { points, radius } => {
                let centre = frame.to_world(points[0].into());
                for face in Face::of_outline(points, radius.into()) {
                    total.add_edge(&face.placed(frame), centre);
                }
            }
            _ => {
                for hull in self.hulls(frame) {
                    for edge in 0..hull.len {
                        total.add_edge(&Face::of_edge(&hull, edge), hull.centre);
                    }
                }
            }
        }
    }
}

/// Draws a face, and the arc after it.
fn draw(face: &Face, line: &mut impl FnMut(Point, Point)) {
    let (normal, radius) = (face.cone.normal, face.radius);
    line(face.from + normal * radius, face.to + normal * radius);
    if radius > 0.0 {
        let angle = corner_angle(face);
        let steps = libm::ceil(angle / TAU * LINES_PER_TURN);
        let at = |step: u32| {
            let (sin, cos) = libm::sincos(angle * f64::from(step) / steps);
            face.to + (normal * cos + normal.perp() * sin) * radius
        };
        (0..steps as u32).for_each(|step| line(at(step), at(step + 1)));
    }
}

fn corner_angle(face: &Face) -> f64 {
    let (normal, after) = (face.cone.normal, face.cone.after);
    libm::atan2(normal.cross(after), normal.dot(after))
}

/// The integrals of 1, of position, and of squared distance from the origin, over an area.
#[derive(Default)]
struct Moments {
    area: f64,
    first: Point,
    second: f64,
}

impl Moments {
    /// Adds the triangle from an edge to the centre, the strip outside it, and the sector after it.
    fn add_edge(&mut self, face: &Face, centre: Point) {
        let (a, b, radius) = (face.from - centre, face.to - centre, face.radius);
        let area = 0.5 * a.cross(b);
        let second = area * (a.dot(a) + a.dot(b) + b.dot(b)) / 6.0;
        self.add(centre, area, (a + b) * (area / 3.0), second);

        let (normal, length) = (face.cone.normal, (b - a).length());
        let (area, middle) = (length * radius, (face.from + face.to + normal * radius) * 0.5);
        self.add(middle, area, Point::ZERO, area * (length * length + radius * radius) / 12.0);

        let area = 0.5 * corner_angle(face) * radius * radius;
        let first = (normal - face.cone.after).perp() * (radius * radius * radius / 3.0);
        self.add(face.to, area, first, 0.5 * area * radius * radius);
    }

    /// Adds moments that were taken about `origin`.
    fn add(&mut self, origin: Point, area: f64, first: Point, second: f64) {
        self.area += area;
        self.first = self.first + first + origin * area;
        self.second += second + 2.0 * origin.dot(first) + area * origin.dot(origin);
    }
}
