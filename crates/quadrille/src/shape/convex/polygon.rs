//! Turns a user's list of points into a clean anticlockwise polygon, or says what is wrong with it.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::hull::{Hull, Ring, centre_and_reach};
use crate::error::{Error, Result, check_point};
use crate::math::{Each, Frame, Point, ROUNDING, Vec2, bounds, max, min};
use crate::shape::tree::Tree;

/// The most points or pieces in one shape. It refuses an endless iterator before memory runs out.
pub(crate) const MOST_PIECES: usize = 1 << 20;

/// How far, relative to its coordinates, rounding may have moved a point off a straight edge.
const DENT: f64 = 2.0 * ROUNDING;

/// Most polygons have no more points than this, and reading them then costs one cache miss less.
const MOST_INLINE: usize = 8;

/// A point, and its place in the user's list.
type Numbered = (Vec2, usize);

/// A strictly convex ring.
#[derive(Debug, PartialEq)]
pub(crate) struct Polygon {
    pub points: Vec<Vec2>,
    /// The same points, widened, and then the normals: here if they fit, or else in `spilled`.
    inline: [Point; 2 * MOST_INLINE],
    spilled: Vec<Point>,
    pub centre: Point,
    pub reach: f64,
    /// Of the largest circle about the centre that it holds.
    pub inner_radius: f64,
}

impl Polygon {
    pub fn new(points: &[Vec2]) -> Result<Self> {
        let ring = anticlockwise(points)?;
        let dented = |[a, b, c]: [Point; 3]| {
            let depth = DENT * max(b.magnitude(), max(a.magnitude(), c.magnitude()));
            (-depth * (c - a).length()..=0.0).contains(&a.turn(b, c))
        };
        let ring = without(ring, dented)?;
        let Some(reflex) = (0..ring.len()).find(|&i| turn_at(&ring, i) < 0.0) else {
            return Self::winding_once(&ring);
        };
        check_simple(&ring)?;
        Err(Error::BadShape {
            problem: "the polygon is concave",
            point: Some(ring[reflex].1),
            advice: "use Shape::concave, or Shape::compound of convex parts",
        })
    }

    /// A star turns left at every point too, but goes round more than once.
    fn winding_once(ring: &[Numbered]) -> Result<Self> {
        let polygon = Self::of_convex(ring.iter().map(|point| point.0).collect());
        let upward = |i: usize| polygon.ring().normals[i % ring.len()].y > 0.0;
        if (0..ring.len()).filter(|&i| upward(i) && !upward(i + 1)).count() > 1 {
            check_simple(ring)?;
        }
        Ok(polygon)
    }

    /// The points must already turn left throughout.
    pub fn of_convex(points: Vec<Vec2>) -> Self {
        let corners: Vec<Point> = points.iter().map(|&point| point.into()).collect();
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        let normals: Vec<Point> = edges.map(|(from, &to)| from.normal_towards(to)).collect();
        let (centre, reach) = centre_and_reach(&corners);
        let heights = corners.iter().zip(&normals).map(|(&on, normal)| normal.dot(on - centre));
        let inner_radius = heights.fold(f64::INFINITY, min);
        let (mut inline, mut spilled) =
            ([Point::ZERO; 2 * MOST_INLINE], [corners, normals].concat());
        if let Some(room) = inline.get_mut(..spilled.len()) {
            room.copy_from_slice(&core::mem::take(&mut spilled));
        }
        Self { points, inline, spilled, centre, reach, inner_radius }
    }

    #[inline(always)]
    pub fn hull(&self, place: Frame, radius: f64) -> Hull<'_> {
        Hull::polygon(self.ring(), (self.centre, self.reach), place, radius)
    }

    #[inline]
    pub fn ring(&self) -> Ring<'_> {
        let len = self.points.len();
        let (points, normals) = self.inline.get(..2 * len).unwrap_or(&self.spilled).split_at(len);
        Ring { points, normals }
    }
}

/// Collects points, and checks their numbers.
pub(crate) fn collect(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<Vec<Vec2>> {
    let checked = points.into_iter().enumerate().map(|(i, point)| {
        check_count(i + 1, "points in one shape")?;
        check_point(["x", "y"], Vec2::of(point)).map_err(|error| error.in_item(i))
    });
    checked.collect()
}

pub(crate) fn check_count(count: usize, what: &'static str) -> Result<()> {
    if count <= MOST_PIECES {
        return Ok(());
    }
    Err(Error::TooMany { what, limit: MOST_PIECES as u64, advice: "split it into several shapes" })
}

/// An outline that may be concave, but doesn't meet itself.
pub(crate) fn simple(points: &[Vec2]) -> Result<Vec<Vec2>> {
    let ring = anticlockwise(points)?;
    check_simple(&ring)?;
    Ok(ring.iter().map(|point| point.0).collect())
}

/// Leaves out repeated and collinear points.
pub(crate) fn corners_only(points: &[Vec2]) -> Result<Vec<Vec2>> {
    Ok(anticlockwise(points)?.iter().map(|point| point.0).collect())
}

fn anticlockwise(points: &[Vec2]) -> Result<Vec<Numbered>> {
    let numbered = points.iter().copied().zip(0..).collect();
    let mut ring = without(numbered, |[a, b, c]| a.turn(b, c) == 0.0)?;
    let at = |i: usize| Point::from(ring[i].0);
    let area: f64 = (2..ring.len()).map(|i| at(0).turn(at(i - 1), at(i))).sum();
    if area < 0.0 {
        ring[1..].reverse();
    }
    Ok(ring)
}

/// Removes the middle one of any three points in a row that pass a test, until none do.
fn without(ring: Vec<Numbered>, spare: impl Fn([Point; 3]) -> bool) -> Result<Vec<Numbered>> {
    let spare = |three: [Numbered; 3]| spare(three.each(|point| point.0.into()));
    let mut kept = VecDeque::with_capacity(ring.len());
    for point in ring {
        while kept.len() >= 2 && spare([kept[kept.len() - 2], kept[kept.len() - 1], point]) {
            kept.pop_back();
        }
        kept.push_back(point);
    }
    while kept.len() >= 3 {
        let last = kept.len() - 1;
        if spare([kept[last - 1], kept[last], kept[0]]) {
            kept.pop_back();
        } else if spare([kept[last], kept[0], kept[1]]) {
            kept.pop_front();
        } else {
            return Ok(kept.into());
        }
    }
    Err(Error::BadShape {
        problem: "the polygon is degenerate: it has no three points that enclose an area",
        point: None,
        advice: "use Shape::segment or Shape::chain for lines, or Shape::circle for a point",
    })
}

fn turn_at(ring: &[Numbered], i: usize) -> f64 {
    let at = |i: usize| Point::from(ring[i % ring.len()].0);
    at(i + ring.len() - 1).turn(at(i), at(i + 1))
}

fn check_simple(ring: &[Numbered]) -> Result<()> {
    let len = ring.len();
    let edge = |i: usize| [ring[i].0, ring[(i + 1) % len].0].each(Point::from);
    let tree = Tree::new((0..len).map(|i| bounds::around(edge(i))));
    let meets_another = |&i: &usize| {
        let [from, to] = edge(i);
        let apart = |other: usize| other != i && other != (i + 1) % len && (other + 1) % len != i;
        let margin = ROUNDING * max(from.magnitude(), to.magnitude());
        let near = |area| bounds::entry([from; 2], to - from, bounds::grown(area, margin)) <= 1.0;
        tree.any(near, |other| apart(other) && segments_meet([from, to], edge(other)))
    };
    // Whichever way the ring was turned, name the end that comes first in the user's list.
    let start = |i: usize| {
        let [previous, here, next] = [len - 1, 0, 1].each(|step| ring[(i + step) % len].1);
        let rising = u8::from(previous < here) + u8::from(here < next) + u8::from(next < previous);
        if rising == 2 { here } else { next }
    };
    (0..len).find(meets_another).map_or(Ok(()), |i| {
        Err(Error::BadShape {
            problem: "the outline crosses or touches itself, on the edge that starts",
            point: Some(start(i)),
            advice: "split it into a Shape::compound, or use Shape::closed_chain",
        })
    })
}

/// Whether two segments share a point.
pub(crate) fn segments_meet(first: [Point; 2], second: [Point; 2]) -> bool {
    let straddles = |[a, b]: [Point; 2], [c, d]: [Point; 2]| {
        let (one, other) = (a.turn(b, c), a.turn(b, d));
        (one <= 0.0 && other >= 0.0) || (one >= 0.0 && other <= 0.0)
    };
    bounds::overlap(bounds::around(first), bounds::around(second))
        && straddles(first, second)
        && straddles(second, first)
}
