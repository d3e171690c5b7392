//! A convex shape placed in a working frame: a ring of points, called its core, plus a radius.
//!
//! Edge `i` runs anticlockwise from point `i` to the next. Circles and capsules are rectangles
//! with edges of no length, which keep their normals, so no routine treats them apart.

use crate::math::{Bounds, Each, Frame, NOISE, Point, bounds, max, min};

/// Above this many points, bisecting the normals beats trying every point.
const MOST_SCANNED: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hull<'a> {
    /// A triangle repeats its first point and normal.
    points: [Point; 4],
    normals: [Point; 4],
    /// A polygon of more than four points stays where it is, and is read through this frame.
    large: Option<(Ring<'a>, Frame)>,
    pub len: usize,
    pub radius: f64,
    /// A point well inside.
    pub centre: Point,
    /// No part of the shape is farther than this from the centre along the shape's own axes.
    pub reach: f64,
}

impl<'a> Hull<'a> {
    #[inline]
    pub fn circle(centre: Point, radius: f64) -> Self {
        Self::four_sided([centre; 4], -Point::Y, radius, centre, 0.0)
    }

    #[inline]
    pub fn rect(place: Frame, half: Point, radius: f64) -> Self {
        let (centre, x, y) = (place.origin, place.axis * half.x, place.axis.perp() * half.y);
        let points = [centre - x - y, centre + x - y, centre + x + y, centre - x + y];
        Self::four_sided(points, -place.axis.perp(), radius, centre, half.magnitude())
    }

    /// Edge 0 runs from `from` to `to`, and has the normal given.
    #[inline]
    pub fn capsule(from: Point, to: Point, normal: Point, radius: f64) -> Self {
        let half = normal.cross(to - from) * 0.5;
        Self::four_sided([from, to, to, from], normal, radius, (from + to) * 0.5, half)
    }

    #[inline]
    fn four_sided(points: [Point; 4], first: Point, radius: f64, centre: Point, half: f64) -> Self {
        let normals = [first, first.perp(), -first, -first.perp()];
        Self { points, normals, large: None, len: 4, radius, centre, reach: half + radius }
    }

    /// Three or more points, anticlockwise, and the normal of the edge that each starts.
    #[inline]
    pub fn of_points(points: &'a [Point], normals: &'a [Point], place: Frame) -> Self {
        Self::polygon(Ring { points, normals }, centre_and_reach(points), place, 0.0)
    }

    #[inline(always)]
    pub(crate) fn polygon(
        polygon: Ring<'a>,
        (centre, reach): (Point, f64),
        place: Frame,
        radius: f64,
    ) -> Self {
        let len = polygon.points.len();
        let (mut points, mut normals) = ([Point::ZERO; 4], [Point::ZERO; 4]);
        if len <= 4 {
            let all = [0, 1, 2, if len > 3 { 3 } else { 0 }];
            points = all.each(|i| place.to_world(polygon.points[i]));
            normals = all.each(|i| place.turn(polygon.normals[i]));
        }
        Self {
            points,
            normals,
            large: (len > 4).then_some((polygon, place)),
            len,
            radius,
            centre: place.to_world(centre),
            reach: reach + radius,
        }
    }

    /// Whether the core is a single point, whose normals are of no use to a test.
    #[inline]
    pub fn is_round(&self) -> bool {
        self.reach == self.radius
    }

    /// Whether it has no area.
    pub fn is_thin(&self) -> bool {
        self.radius == 0.0 && (0..2).any(|edge| self.point(edge) == self.point(edge + 1))
    }

    /// Whether it has length but no area.
    pub fn is_line(&self) -> bool {
        !self.is_round() && self.is_thin()
    }

    /// No coordinate of the shape is much larger than this.
    #[inline]
    pub fn magnitude(&self) -> f64 {
        self.centre.magnitude() + self.reach
    }

    /// The largest gap between the two that may be no more than rounding.
    #[inline]
    pub fn noise(&self, other: &Self) -> f64 {
        NOISE * (self.magnitude() + other.magnitude())
    }

    #[inline]
    pub fn point(&self, i: usize) -> Point {
        match &self.large {
            None => self.points[i % 4],
            Some((polygon, place)) => place.to_world(polygon.points[i]),
        }
    }

    #[inline]
    pub fn normal(&self, edge: usize) -> Point {
        match &self.large {
            None => self.normals[edge % 4],
            Some((polygon, place)) => place.turn(polygon.normals[edge]),
        }
    }

    #[inline]
    pub fn next(&self, i: usize) -> usize {
        if i + 1 == self.len { 0 } else { i + 1 }
    }

    #[inline]
    pub fn edge(&self, edge: usize) -> [Point; 2] {
        [self.point(edge), self.point(self.next(edge))]
    }

    /// How far back the core reaches along a direction: the least dot product with it.
    #[inline(always)]
    pub fn min_along(&self, direction: Point) -> f64 {
        match &self.large {
            None => {
                let [a, b, c, d] = &self.points;
                min(
                    min(a.dot(direction), b.dot(direction)),
                    min(c.dot(direction), d.dot(direction)),
                )
            }
            Some((polygon, place)) => {
                place.origin.dot(direction) + polygon.min_along(place.unturn(direction))
            }
        }
    }

    /// Whether a point is strictly inside the core.
    pub fn core_holds(&self, point: Point) -> bool {
        (0..self.len).all(|edge| self.normal(edge).dot(point - self.point(edge)) < 0.0)
    }

    /// How far the surface reaches along a unit direction.
    #[inline]
    pub fn extent(&self, direction: Point) -> f64 {
        self.radius - self.min_along(-direction)
    }

    /// The edge whose normal is nearest to a direction.
    #[inline]
    pub fn edge_facing(&self, direction: Point) -> usize {
        if let Some((polygon, place)) = &self.large {
            return polygon.edge_facing(place.unturn(direction));
        }
        let nearer = |best: usize, edge: usize| {
            let gain = (self.normals[edge % 4] - self.normals[best % 4]).dot(direction);
            core::hint::select_unpredictable(gain > 0.0, edge, best)
        };
        let edge = nearer(nearer(0, 1), nearer(2, 3));
        if edge == self.len { 0 } else { edge }
    }

    /// The ends of [`edge_facing`](Self::edge_facing). It is quicker, but may take the wrong one of
    /// two edges that are almost in line.
    #[inline(always)]
    pub fn rough_edge_facing(&self, direction: Point) -> [Point; 2] {
        let nearest = |normals: &[Point], direction: Point| {
            let (mut most, mut best) = (f64::NEG_INFINITY, 0);
            for (edge, normal) in normals.iter().enumerate() {
                let facing = normal.dot(direction);
                best = core::hint::select_unpredictable(facing > most, edge, best);
                most = max(facing, most);
            }
            best
        };
        match &self.large {
            None if self.is_round() => [self.centre; 2],
            None => self.edge(nearest(&self.normals, direction)),
            Some(_) if self.len > MOST_SCANNED => self.edge(self.edge_facing(direction)),
            Some((polygon, place)) => self.edge(nearest(polygon.normals, place.unturn(direction))),
        }
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        let core = match &self.large {
            None => bounds::around(self.points),
            Some(_) => [
                Point::new(self.min_along(Point::X), self.min_along(Point::Y)),
                -Point::new(self.min_along(-Point::X), self.min_along(-Point::Y)),
            ],
        };
        bounds::grown(core, self.radius)
    }

    /// How far its farthest point is from the frame's origin.
    pub fn bounding_radius(&self) -> f64 {
        (0..self.len).map(|i| self.point(i).length()).fold(0.0, max) + self.radius
    }

    /// The same points, without the radius.
    pub fn core(&self) -> Self {
        Self { radius: 0.0, reach: self.reach - self.radius, ..*self }
    }

    /// The same shape, moved.
    #[inline]
    pub fn moved(&self, by: Point) -> Self {
        let mut moved = *self;
        moved.points = self.points.each(|point| point + by);
        moved.centre = self.centre + by;
        if let Some((_, place)) = &mut moved.large {
            place.origin = place.origin + by;
        }
        moved
    }
}

/// The points of a convex polygon, anticlockwise, and the normal of the edge that each starts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ring<'a> {
    pub points: &'a [Point],
    pub normals: &'a [Point],
}

impl Ring<'_> {
    #[inline(always)]
    fn min_along(&self, direction: Point) -> f64 {
        if self.points.len() > MOST_SCANNED {
            return self.points[self.corner_facing(-direction)].dot(direction);
        }
        let mut least = f64::INFINITY;
        for point in self.points {
            least = min(least, point.dot(direction));
        }
        least
    }

    /// The edge whose normal is nearest to a direction.
    #[inline]
    fn edge_facing(&self, direction: Point) -> usize {
        let nearer = |best: usize, edge: usize| {
            let gain = (self.normals[edge] - self.normals[best]).dot(direction);
            core::hint::select_unpredictable(gain > 0.0, edge, best)
        };
        if self.points.len() <= MOST_SCANNED {
            return (1..self.normals.len()).fold(0, nearer);
        }
        let corner = self.corner_facing(direction);
        nearer(corner.checked_sub(1).unwrap_or(self.points.len() - 1), corner)
    }

    /// The point that is farthest in a direction.
    fn corner_facing(&self, direction: Point) -> usize {
        // The normals are in order of angle from the first, so they can be bisected.
        let first = self.normals[0];
        let past_half = |v: Point| (first.cross(v), first.dot(v)) < (0.0, 0.0);
        let half = past_half(direction);
        let after = self.normals[1..].partition_point(|&normal| {
            if past_half(normal) == half { normal.cross(direction) >= 0.0 } else { half }
        });
        (after + 1) % self.points.len()
    }
}

/// The mean of some points, and the farthest that any is from it along an axis.
#[inline]
pub(crate) fn centre_and_reach(points: &[Point]) -> (Point, f64) {
    let centre =
        points.iter().fold(Point::ZERO, |sum, &point| sum + point).over(points.len() as f64);
    (centre, points.iter().map(|&point| (point - centre).magnitude()).fold(0.0, max))
}
