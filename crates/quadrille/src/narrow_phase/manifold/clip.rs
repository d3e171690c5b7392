//! The manifold, and the clipping of an incident edge to a reference edge that makes one.

use crate::math::scalar::sqrt64;
use crate::math::{Each, Frame, Point, max, min, saturate};

/// Whose edge gave the normal, which then turns with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Reference {
    #[default]
    A,
    B,
    /// Neither's: it runs between two corners, or the centres of two arcs.
    Corners,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Manifold {
    /// From `a` to `b`.
    pub normal: Point,
    pub reference: Reference,
    /// Each point, on the core of `a` and on that of `b`. They are in order along `normal.perp()`,
    /// so a point's place and the manifold's `features` are its id from step to step.
    pub points: [[Point; 2]; 2],
    pub count: usize,
    /// How far each surface is outside its core.
    pub radii: [f64; 2],
    /// Names the face of each, or is 0 for a convex shape.
    pub features: [u32; 2],
    pub materials: [Option<u16>; 2],
    /// On a one-way tile, the cosine between the normal and the way that it faces.
    pub facing: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tolerances {
    /// Surfaces farther apart than this get no manifold.
    pub margin: f64,
    /// How far the second collider is about to move, if that is part of the margin. Faces that it
    /// brings no nearer may then be passed over.
    pub motion: Point,
    /// How far it is worth looking, to learn that two surfaces are farther apart than that.
    pub horizon: f64,
    /// Two corners that overlap sideways by less than this only graze each other. A box that rests
    /// on a floor is a little inside it, and must not meet the side of the next box of that floor.
    pub slop: f64,
}

impl Tolerances {
    /// How much better the second shape's edge must be to become the reference. Without it, two
    /// parallel edges would take turns.
    #[inline]
    pub(super) fn bias(&self) -> f64 {
        self.slop / 16.0
    }
}

/// An edge of a core, with the solid on its left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub ends: [Point; 2],
    pub radius: f64,
}

impl Manifold {
    /// The part of `incident` that lies over `reference`, if any does.
    #[inline]
    pub(super) fn clipped(normal: Point, reference: Edge, incident: Edge) -> Option<Self> {
        let origin = reference.ends[0];
        let along = |point: Point| normal.cross(point - origin);
        // The incident edge runs the other way.
        let [last, first] = incident.ends;
        let (length, start, end) = (along(reference.ends[1]), along(first), along(last));
        if start > length || end < 0.0 {
            return None;
        }
        let at = |place: f64| first + (last - first) * saturate((place - start) / (end - start));
        let cut = [
            if start < 0.0 { at(0.0) } else { first },
            if end > length { at(length) } else { last },
        ];
        Some(Self {
            normal,
            points: cut.each(|point| [point - normal * normal.dot(point - origin), point]),
            count: if cut[0] == cut[1] { 1 } else { 2 },
            radii: [reference.radius, incident.radius],
            ..Self::default()
        })
    }

    /// Between the nearest ends of two edges. `normal` serves if those are at one place.
    #[inline]
    pub(super) fn between_corners(normal: Point, a: Edge, b: Edge) -> Self {
        let squared = |[from, to]: [Point; 2]| (to - from).dot(to - from);
        let mut nearest = [a.ends[0], b.ends[0]];
        for pair in [[a.ends[0], b.ends[1]], [a.ends[1], b.ends[0]], [a.ends[1], b.ends[1]]] {
            if squared(pair) < squared(nearest) {
                nearest = pair;
            }
        }
        Self {
            normal: (nearest[1] - nearest[0]).unit().unwrap_or(normal),
            reference: Reference::Corners,
            points: [nearest; 2],
            count: 1,
            radii: [a.radius, b.radius],
            ..Self::default()
        }
    }

    /// Clips, unless rounded cores that are `gap` apart along the normal are nearest at corners.
    #[inline]
    pub(super) fn of_edges(
        normal: Point,
        [reference, incident]: [Edge; 2],
        gap: f64,
        tolerances: &Tolerances,
    ) -> Option<Self> {
        let clipped = Self::clipped(normal, reference, incident);
        let radii = reference.radius + incident.radius;
        let is_over_face = |it: &Self| it.separation() + radii <= gap + 2.0 * tolerances.bias();
        if radii > 0.0 && gap > 0.0 && !clipped.as_ref().is_some_and(is_over_face) {
            let corners = Self::between_corners(normal, reference, incident);
            if clipped.is_none_or(|it| corners.separation() < it.separation()) {
                return Some(corners);
            }
        }
        clipped
    }

    #[inline]
    pub(super) fn placed(self, frame: Frame) -> Self {
        let points = self.points.each(|ends| ends.each(|point| frame.to_world(point)));
        Self { normal: frame.turn(self.normal), points, ..self }
    }

    /// The same, with `a` and `b` changing places.
    #[inline]
    pub(super) fn flipped(self) -> Self {
        fn swapped<T: Copy>([a, b]: [T; 2]) -> [T; 2] {
            [b, a]
        }
        Self {
            normal: -self.normal,
            reference: match self.reference {
                Reference::A => Reference::B,
                Reference::B => Reference::A,
                Reference::Corners => Reference::Corners,
            },
            points: swapped(self.points.each(swapped)),
            count: self.count,
            radii: swapped(self.radii),
            features: swapped(self.features),
            materials: swapped(self.materials),
            facing: self.facing,
        }
    }

    /// The gap between the surfaces at a point, which is negative if they overlap.
    #[inline]
    pub(crate) fn separation_at(&self, point: usize) -> f64 {
        let [a, b] = self.points[point];
        self.normal.dot(b - a) - (self.radii[0] + self.radii[1])
    }

    #[inline]
    pub(crate) fn separation(&self) -> f64 {
        min(self.separation_at(0), self.separation_at(1))
    }

    /// Turns a normal between corners to where it will be when they meet, or pass closest, as `b`
    /// moves by `delta`. Otherwise a fast ball would bounce off a corner that it is going to miss.
    pub(crate) fn anticipate(&mut self, delta: Point) {
        let (offset, reach) =
            (self.points[0][1] - self.points[0][0], self.radii[0] + self.radii[1]);
        let (closing, speed_squared) = (-offset.dot(delta), delta.dot(delta));
        if closing > 0.0 && self.separation() > 0.0 {
            let side = offset.cross(delta);
            let chord = sqrt64(max(reach * reach * speed_squared - side * side, 0.0));
            let then = offset + delta * saturate((closing - chord) / speed_squared);
            self.normal = then.unit().unwrap_or(self.normal);
        }
    }
}
