//! One tile's polygon as points in a frame, and the plain tests on it.

use super::placed::PlacedGrid;
use crate::math::{Frame, Point, bounds};
use crate::shape::Hull;
use crate::tiles::storage::{CellBox, CellPolygon, Form};

/// A convex polygon in positive winding.
#[derive(Clone, Copy)]
pub(crate) struct TilePolygon {
    points: [Point; CellPolygon::CAPACITY],
    len: usize,
}

impl PlacedGrid<'_> {
    #[inline]
    pub(super) fn corners(&self, cell: [i32; 2], form: &Form) -> TilePolygon {
        match form {
            Form::Shaped(polygon) => {
                TilePolygon::new(polygon.points().iter().map(|&units| self.point_in(cell, units)))
            }
            _ => TilePolygon::new(bounds::corners(self.bounds_of(CellBox::at(cell))).into_iter()),
        }
    }

    /// The solid tiles at and beside a cell, with its own first.
    pub(super) fn tiles_around(&self, cell: [i32; 2]) -> impl Iterator<Item = TilePolygon> {
        let beside = CellBox::at(cell).grown(1).iter().filter(move |&other| other != cell);
        [cell].into_iter().chain(beside).filter_map(|cell| {
            let form = self.form(cell);
            matches!(form, Form::Full | Form::Shaped(_)).then(|| self.corners(cell, form))
        })
    }
}

impl TilePolygon {
    #[inline]
    pub(super) fn new(corners: impl ExactSizeIterator<Item = Point>) -> Self {
        let len = corners.len();
        let mut points = [Point::ZERO; CellPolygon::CAPACITY];
        points.iter_mut().zip(corners).for_each(|(point, corner)| *point = corner);
        Self { points, len }
    }

    #[inline]
    pub(super) fn map(&self, change: impl Fn(Point) -> Point) -> Self {
        Self::new(self.points().iter().copied().map(change))
    }

    #[inline]
    pub(super) fn points(&self) -> &[Point] {
        &self.points[..self.len]
    }

    #[inline]
    pub(super) fn edges(&self) -> impl ExactSizeIterator<Item = [Point; 2]> {
        let points = self.points();
        (0..points.len()).map(|i| [points[i], *points.get(i + 1).unwrap_or(&points[0])])
    }

    /// The outward normal of each edge.
    #[inline]
    pub(super) fn normals(&self) -> Self {
        Self::new(self.edges().map(|[a, b]| a.normal_towards(b)))
    }

    pub(super) fn with_hull<T>(&self, test: impl FnOnce(&Hull) -> T) -> T {
        test(&Hull::of_points(self.points(), self.normals().points(), Frame::IDENTITY))
    }

    /// Whether all of `points` are outside one of its edges.
    #[inline]
    pub(super) fn excludes(&self, points: &[Point]) -> bool {
        self.edges().any(|[a, b]| points.iter().all(|&point| (b - a).cross(point - a) < 0.0))
    }

    /// Whether they overlap, or are parted by no more than about `gap`.
    #[inline]
    pub(super) fn touches(&self, other: &Self, gap: f64) -> bool {
        let parts = |own: &Self, other: &Self| {
            own.edges().any(|[a, b]| {
                let least = -gap * (b - a).magnitude();
                other.points().iter().all(|&point| (b - a).cross(point - a) < least)
            })
        };
        !parts(self, other) && !parts(other, self)
    }

    /// Whether no move as short as `depth` would part the two.
    pub(super) fn is_deeper_in(&self, other: &Self, depth: f64) -> bool {
        let is_behind_every_edge = |own: &Self, other: &Self| {
            own.edges().all(|[a, b]| {
                let least = depth * (b - a).length();
                other.points().iter().any(|&point| (b - a).cross(point - a) > least)
            })
        };
        is_behind_every_edge(self, other) && is_behind_every_edge(other, self)
    }

    /// Its point nearest to `point`, which is that point itself if it is inside.
    pub(super) fn closest_to(&self, point: Point) -> Point {
        if !self.excludes(&[point]) {
            return point;
        }
        let apart = |on: &Point| (*on - point).dot(*on - point);
        let on_edges = self.edges().map(|edge| point.closest_on(edge));
        on_edges.min_by(|a, b| apart(a).total_cmp(&apart(b))).unwrap_or(point)
    }

    /// The point of each that is nearest to the other, if they don't overlap.
    pub(super) fn closest_pair(&self, other: &Self) -> [Point; 2] {
        let from_mine = self.points().iter().map(|&mine| [mine, other.closest_to(mine)]);
        let from_other = other.points().iter().map(|&theirs| [self.closest_to(theirs), theirs]);
        let apart = |&[a, b]: &[Point; 2]| (a - b).dot(a - b);
        let pairs = from_mine.chain(from_other);
        pairs.min_by(|a, b| apart(a).total_cmp(&apart(b))).unwrap_or([self.points[0]; 2])
    }

    /// A point that is in both, if they overlap.
    pub(super) fn shared_point(&self, other: &Self) -> Point {
        let crossing = |[a, b]: [Point; 2], [c, d]: [Point; 2]| {
            let turn = (b - a).cross(d - c);
            let along = [(c - a).cross(d - c) / turn, (c - a).cross(b - a) / turn];
            along.iter().all(|t| (0.0..=1.0).contains(t)).then(|| a + (b - a) * along[0])
        };
        let crossed = self.edges().find_map(|mine| other.edges().find_map(|e| crossing(mine, e)));
        crossed.unwrap_or_else(|| self.closest_pair(other)[0])
    }
}
