//! How far apart, or how deep in each other, two convex shapes are: separating axes, then clipping.
//!
//! The reference edge is the one that the other core is farthest beyond. If the cores overlap, its
//! normal is the shortest way out. If not, the closest points lie on it and on the incident edge,
//! which faces it: either straight across, or at an end of each. The radii are subtracted
//! afterwards. Nothing iterates, so nothing can fail to converge.

use super::hull::Hull;
use crate::math::{Each, Frame, Point, max, min, saturate};
use crate::shape::results::{Gap, ShapeContact};

/// An edge of one of two shapes, `a` and `b`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Edge {
    OfA(usize),
    OfB(usize),
}

/// Visits each edge that could part two shapes, with a normal that points from `b` to `a` and the
/// gap between the cores along it. Stops with `None` when `visit` does.
#[inline(always)]
pub(crate) fn try_edges(
    a: &Hull,
    b: &Hull,
    mut visit: impl FnMut(Edge, Point, f64) -> Option<()>,
) -> Option<()> {
    for edge in 0..b.len {
        let normal = b.normal(edge);
        visit(Edge::OfB(edge), normal, a.min_along(normal) - normal.dot(b.point(edge)))?;
    }
    for edge in 0..if a.is_round() { 0 } else { a.len } {
        let normal = a.normal(edge);
        visit(Edge::OfA(edge), -normal, b.min_along(normal) - normal.dot(a.point(edge)))?;
    }
    Some(())
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Separation {
    /// Between the surfaces: negative if they overlap, and exactly 0 if they touch.
    pub distance: f64,
    /// From `a` to `b`.
    pub normal: Point,
    /// The closest or deepest point of each core.
    pub cores: [Point; 2],
    /// Whether those are both corners, so that the normal is no edge's.
    pub at_corners: bool,
    /// Midway between the surfaces, deepest first.
    points: [Point; 2],
    count: u8,
}

impl Separation {
    pub fn between(a: &Hull, b: &Hull) -> Self {
        let (mut widest, mut edge) = (f64::NEG_INFINITY, Edge::OfB(0));
        try_edges(a, b, |candidate, _, gap| {
            if gap > widest {
                (widest, edge) = (gap, candidate);
            }
            Some(())
        });
        Self::from_reference(a, b, edge, widest)
    }

    /// The same as [`between`](Self::between) if the shapes overlap, and quicker if they don't.
    #[inline]
    pub fn of_overlap(a: &Hull, b: &Hull) -> Option<Self> {
        let limit = a.radius + b.radius + a.noise(b);
        let (mut widest, mut edge) = (f64::NEG_INFINITY, Edge::OfB(0));
        try_edges(a, b, |candidate, _, gap| {
            if gap > widest {
                (widest, edge) = (gap, candidate);
            }
            (gap <= limit).then_some(())
        })?;
        Some(Self::from_reference(a, b, edge, widest)).filter(|found| found.distance <= 0.0)
    }

    /// `edge` is the one that the other core is farthest beyond, by `gap`.
    #[inline(always)]
    pub fn from_reference(a: &Hull, b: &Hull, edge: Edge, gap: f64) -> Self {
        let edges = EdgePair::new(a, b, edge);
        let is_corner = if gap > edges.noise {
            !(edges.overlaps && edges.heights[0] <= gap + edges.noise)
        } else {
            !edges.overlaps && gap >= -edges.noise && are_apart_along(a, b, edges.normal.perp())
        };
        if is_corner {
            return edges.corner_contact();
        }
        edges.edge_contact(gap)
    }

    /// Measures along an edge's normal, counting only what lies between its ends. `None` if
    /// that part of the other shape doesn't reach it.
    #[inline]
    pub fn clipped_to(a: &Hull, b: &Hull, edge: Edge) -> Option<Self> {
        let edges = EdgePair::new(a, b, edge);
        let found = edges.edge_contact(edges.heights[0]);
        (edges.overlaps && found.distance <= 0.0).then_some(found)
    }

    /// Measures along an edge's normal, as if the edge had no ends.
    #[inline]
    pub fn along(a: &Hull, b: &Hull, edge: Edge) -> Self {
        let edges = EdgePair::new(a, b, edge);
        let [first, second] = edges.incident.each(|end| edges.normal.dot(end - edges.reference[0]));
        edges.edge_contact(min(first, second))
    }

    /// The same, with this as its only point.
    pub fn meeting_at(self, point: Point) -> Self {
        Self { points: [point; 2], count: 1, ..self }
    }

    /// The middle of where the shapes meet.
    #[inline]
    pub fn middle(&self) -> Point {
        (self.points[0] + self.points[1]) * 0.5
    }

    #[inline]
    pub fn to_contact(self, frame: Frame) -> ShapeContact {
        ShapeContact {
            normal: frame.turn(self.normal).to_vec2(),
            depth: max(-self.distance, 0.0) as f32,
            pieces: [0; 2],
            points: self.points.each(|point| frame.to_world(point).to_vec2()),
            count: self.count,
        }
    }

    pub fn to_gap(self, frame: Frame) -> Gap {
        let distance = max(self.distance, 0.0);
        let half = self.normal * (0.5 * distance);
        let points = [self.points[0] - half, self.points[0] + half];
        Gap { distance: distance as f32, points: points.each(|p| frame.to_world(p).to_vec2()) }
    }
}

/// The sides of a needle stay within rounding of each other far past its tip, so only the direction
/// along it can show a gap there.
#[cold]
fn are_apart_along(a: &Hull, b: &Hull, axis: Point) -> bool {
    [axis, -axis].into_iter().any(|way| a.min_along(way) + b.min_along(-way) > a.noise(b))
}

/// The reference edge of one shape, and the incident edge of the other.
struct EdgePair {
    normal: Point,
    reference: [Point; 2],
    incident: [Point; 2],
    /// The incident edge clipped to the sides of the reference edge, deeper end first, and the
    /// heights of its ends above that edge.
    clipped: [Point; 2],
    heights: [f64; 2],
    /// Whether clipping leaves anything.
    overlaps: bool,
    /// Of the reference edge's shape, and of the other.
    radii: [f64; 2],
    of_b: bool,
    noise: f64,
}

impl EdgePair {
    #[inline(always)]
    fn new(a: &Hull, b: &Hull, edge: Edge) -> Self {
        let (own, other, edge, of_b) = match edge {
            Edge::OfA(edge) => (a, b, edge, false),
            Edge::OfB(edge) => (b, a, edge, true),
        };
        let (normal, reference, noise) = (own.normal(edge), own.edge(edge), a.noise(b));
        let incident = other.edge(other.edge_facing(-normal));

        // The incident edge runs the other way.
        let along = |point: Point| normal.cross(point - reference[0]);
        let (length, start, end) = (along(reference[1]), along(incident[1]), along(incident[0]));
        let at = |place: f64| {
            incident[1] + (incident[0] - incident[1]) * saturate((place - start) / (end - start))
        };
        let mut clipped = [
            if start >= 0.0 { incident[1] } else { at(0.0) },
            if end <= length { incident[0] } else { at(length) },
        ];
        let mut heights = clipped.each(|point| normal.dot(point - reference[0]));
        if heights[1] < heights[0] {
            clipped.swap(0, 1);
            heights.swap(0, 1);
        }
        let overlaps = start <= length + noise && end >= -noise;
        let radii = [own.radius, other.radius];
        Self { normal, reference, incident, clipped, heights, overlaps, radii, of_b, noise }
    }

    #[inline(always)]
    fn edge_contact(&self, gap: f64) -> Separation {
        let mut found = self.separation(self.normal, self.clipped[0], self.heights[0], gap);
        let reach = max(self.radii[0] + self.radii[1], self.heights[0]) + self.noise;
        if self.heights[1] <= reach && (self.clipped[1] - self.clipped[0]).magnitude() > self.noise
        {
            found.points[1] = self.midway(self.normal, self.clipped[1], self.heights[1]);
            found.count = 2;
        }
        found
    }

    #[inline]
    fn corner_contact(&self) -> Separation {
        let (mut least, mut offset, mut corner) = (f64::INFINITY, Point::ZERO, Point::ZERO);
        for end in self.reference {
            for incident in self.incident {
                let squared = (incident - end).dot(incident - end);
                if squared < least {
                    (least, offset, corner) = (squared, incident - end, incident);
                }
            }
        }
        let (gap, normal) = (offset.length(), offset.unit().unwrap_or(self.normal));
        Separation { at_corners: true, ..self.separation(normal, corner, gap, gap) }
    }

    /// `point` is on the other core, `height` along `normal` from this one.
    #[inline(always)]
    fn separation(&self, normal: Point, point: Point, height: f64, gap: f64) -> Separation {
        let distance = gap - (self.radii[0] + self.radii[1]);
        let own = point - normal * height;
        Separation {
            distance: if distance.abs() <= self.noise { 0.0 } else { distance },
            normal: if self.of_b { -normal } else { normal },
            cores: if self.of_b { [point, own] } else { [own, point] },
            at_corners: false,
            points: [self.midway(normal, point, height); 2],
            count: 1,
        }
    }

    #[inline(always)]
    fn midway(&self, normal: Point, point: Point, height: f64) -> Point {
        point - normal * (0.5 * (height + self.radii[1] - self.radii[0]))
    }
}
