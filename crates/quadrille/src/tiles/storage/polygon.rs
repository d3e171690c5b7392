//! A convex polygon within one cell. Its corners are integers, so whether two neighbours meet is
//! never a matter of rounding.

use alloc::vec::Vec;

use super::side::Side;
use crate::error::{Error, Result, check};
use crate::math::Each;

/// The length of a cell's side. It is 2⁷ · 3² · 5 · 7, which the usual tile sizes all divide.
pub(crate) const UNIT: u16 = 40_320;

/// How far from a straight edge, in units, snapping can move a point that lay on it: half a
/// diagonal for the point, and as much again for the edge.
const SNAP_ERROR: i64 = 2;

/// Counts those on straight edges too. It refuses an endless iterator before memory runs out.
const MOST_POINTS: usize = 4096;

fn too_many(what: &'static str, limit: usize) -> Error {
    let advice = "simplify it, or make it a collider of its own with Shape::polygon";
    Error::TooMany { what, limit: limit as u64, advice }
}

/// Corners in positive winding, starting from the least, so that equal polygons compare equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CellPolygon {
    len: u8,
    points: [[u16; 2]; Self::CAPACITY],
}

impl CellPolygon {
    pub(crate) const CAPACITY: usize = 8;
    pub(crate) const NONE: Self = Self::from_ordered(&[]);
    pub(crate) const SQUARE: Self =
        Self::from_ordered(&[[0, 0], [UNIT, 0], [UNIT, UNIT], [0, UNIT]]);
    pub(crate) const SLOPE: Self = Self::from_ordered(&[[0, 0], [UNIT, 0], [UNIT, UNIT]]);
    pub(crate) const HALF: Self =
        Self::from_ordered(&[[0, 0], [UNIT, 0], [UNIT, UNIT / 2], [0, UNIT / 2]]);

    const fn from_ordered(corners: &[[u16; 2]]) -> Self {
        let mut points = [[0; 2]; Self::CAPACITY];
        points.split_at_mut(corners.len()).0.copy_from_slice(corners);
        Self { len: corners.len() as u8, points }
    }

    pub(crate) fn new(points: impl Iterator<Item = [f32; 2]>) -> Result<Self> {
        let mut corners = Vec::new();
        for (index, [x, y]) in points.enumerate() {
            if index == MOST_POINTS {
                return Err(too_many("points in a tile's polygon", MOST_POINTS));
            }
            let snapped = |name, value| snap(name, value).map_err(|error| error.in_item(index));
            corners.push((index, [snapped("x", x)?, snapped("y", y)?]));
        }
        let mut corners = without_flat_corners(&corners);
        let problem = |problem, point, advice| Err(Error::BadShape { problem, point, advice });
        if corners.len() < 3 {
            return problem("the tile's polygon has no area", None, "give three corners or more");
        }
        let fan = corners.windows(2).map(|edge| turn(corners[0].1, edge[0].1, edge[1].1));
        if fan.sum::<i64>() < 0 {
            corners.reverse();
        }
        if corners.len() > Self::CAPACITY {
            return Err(too_many("corners in a tile's polygon", Self::CAPACITY));
        }
        // Every corner, and not just the next, so that a star is refused too.
        for (i, &(_, from)) in corners.iter().enumerate() {
            let (index, to) = corners[(i + 1) % corners.len()];
            let after = corners[(i + 2) % corners.len()].1;
            if turn(from, to, after) <= 0 {
                return problem("the tile's polygon is concave", Some(index), USE_A_SHAPE);
            }
        }
        let polygon = Self::starting_from_least(corners.iter().map(|corner| corner.1));
        if polygon.edges().any(|[a, b]| polygon.points().iter().any(|&c| turn(a, b, c) < 0)) {
            return problem("the tile's polygon crosses itself", None, USE_A_SHAPE);
        }
        Ok(polygon)
    }

    fn starting_from_least(corners: impl ExactSizeIterator<Item = [u16; 2]>) -> Self {
        let len = corners.len();
        let mut points = [[0; 2]; Self::CAPACITY];
        points.iter_mut().zip(corners).for_each(|(point, corner)| *point = corner);
        let least = (0..len).min_by_key(|&i| points[i]).unwrap_or(0);
        points[..len].rotate_left(least);
        Self { len: len as u8, points }
    }

    /// Applies a map that reverses the winding.
    pub(crate) fn mirrored(&self, mirror: impl Fn([u16; 2]) -> [u16; 2]) -> Self {
        Self::starting_from_least(self.points().iter().rev().copied().map(mirror))
    }

    #[inline]
    pub(crate) fn points(&self) -> &[[u16; 2]] {
        &self.points[..usize::from(self.len)]
    }

    #[inline]
    pub(crate) fn edges(&self) -> impl Iterator<Item = [[u16; 2]; 2]> {
        let points = self.points();
        (0..points.len()).map(|i| [points[i], *points.get(i + 1).unwrap_or(&points[0])])
    }

    /// The stretch of one of the cell's sides that the polygon lies along, lower end first.
    #[inline]
    pub(crate) fn cover(&self, side: Side) -> Option<[u16; 2]> {
        let (axis, level) = (side.axis(), if side.is_max() { UNIT } else { 0 });
        let on_side = self.points().iter().filter(|point| point[axis] == level);
        let [low, high] = on_side.fold([UNIT, 0], |[low, high], point| {
            [low.min(point[1 - axis]), high.max(point[1 - axis])]
        });
        (low < high).then_some([low, high])
    }

    /// The vector of the edge that leaves a point of the outline, or `backwards` that arrives there.
    #[inline(always)]
    pub(crate) fn edge_from(&self, point: [u16; 2], backwards: bool) -> Option<[i64; 2]> {
        let points = self.points();
        let vector = |[a, b]: [[u16; 2]; 2]| [0, 1].each(|i| i64::from(b[i]) - i64::from(a[i]));
        if let Some(corner) = points.iter().position(|&corner| corner == point) {
            return Some(vector(match backwards {
                true => [points[corner.checked_sub(1).unwrap_or(points.len() - 1)], point],
                false => [point, *points.get(corner + 1).unwrap_or(&points[0])],
            }));
        }
        // A corner of the cell is in the middle of no edge.
        if point.iter().all(|&units| units == 0 || units == UNIT) {
            return None;
        }
        let is_between = |a: u16, b: u16, at| (a.min(b)..=a.max(b)).contains(&at);
        let holds = |&[a, b]: &[[u16; 2]; 2]| {
            turn(a, b, point) == 0 && (0..2).all(|i| is_between(a[i], b[i], point[i]))
        };
        self.edges().find(holds).map(vector)
    }

    /// Whether it shares more than a point with `neighbour`, which lies across `side`.
    pub(crate) fn joins(&self, side: Side, neighbour: &Self) -> bool {
        let covers = self.cover(side).zip(neighbour.cover(side.opposite()));
        covers.is_some_and(|(mine, theirs)| mine[0].max(theirs[0]) < mine[1].min(theirs[1]))
    }
}

const USE_A_SHAPE: &str = "a tile must be convex, so make it a collider with Shape::concave";

/// The side of the cell that an edge lies along, if any.
#[inline]
pub(crate) fn side_of([a, b]: [[u16; 2]; 2]) -> Option<Side> {
    let axis = (0..2).find(|&axis| a[axis] == b[axis] && (a[axis] == 0 || a[axis] == UNIT))?;
    Some(Side::of(axis, a[axis] == UNIT))
}

fn snap(name: &'static str, value: f32) -> Result<u16> {
    let units = libm::roundf(value * f32::from(UNIT));
    check((0.0..=f32::from(UNIT)).contains(&units), name, value, "between 0 and 1")?;
    Ok(units as u16)
}

/// Twice the signed area of a triangle.
fn turn(a: [u16; 2], b: [u16; 2], c: [u16; 2]) -> i64 {
    let [a, b, c] = [a, b, c].each(|point| point.each(i64::from));
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// A point, with its place in the user's list.
type Corner = (usize, [u16; 2]);

fn without_flat_corners(points: &[Corner]) -> Vec<Corner> {
    let is_flat = |a: Corner, b: Corner, c: Corner| {
        let span = a.1[0].abs_diff(c.1[0]).max(a.1[1].abs_diff(c.1[1]));
        turn(a.1, b.1, c.1).abs() <= SNAP_ERROR * i64::from(span)
    };
    let mut kept: Vec<Corner> = Vec::new();
    for &point in points {
        while matches!(kept[..], [.., a, b] if is_flat(a, b, point)) {
            kept.pop();
        }
        kept.push(point);
    }
    let mut ring = &kept[..];
    loop {
        match *ring {
            [first, .., before, last] if is_flat(before, last, first) => {
                ring = &ring[..ring.len() - 1];
            }
            [first, after, .., last] if is_flat(last, first, after) => ring = &ring[1..],
            _ => return ring.to_vec(),
        }
    }
}
