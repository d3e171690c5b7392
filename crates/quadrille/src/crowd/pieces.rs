//! The walls around a few agents, taken apart into convex pieces.

use alloc::vec::Vec;
use core::ops::Range;

use crate::colliders::{Colliders, Hot, ShapeType};
use crate::math::{Aabb, Bounds, Point, bounds, max};
use crate::narrow_phase::Solid;

/// A convex core, and everything within a radius of it.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub(super) slot: u32,
    pub(super) is_one_way: bool,
    /// The layers that it stops, if it is a tile whose material lets others through.
    pub(super) blocks: Option<u64>,
    /// The core's box. With no corners, it is the core.
    core: Bounds,
    corners: Range<usize>,
    radius: f64,
    /// A bit for each of the agents that is near it.
    pub(super) near: u64,
}

impl Piece {
    pub(super) fn aabb(&self) -> Aabb {
        bounds::to_aabb(bounds::grown(self.core, self.radius))
    }
}

#[derive(Debug, Default)]
pub(super) struct Pieces {
    pub(super) list: Vec<Piece>,
    /// Anticlockwise.
    corners: Vec<Point>,
    /// The materials of a grid that let some layers through.
    porous: Vec<u16>,
}

impl Pieces {
    pub(super) fn clear(&mut self) {
        self.list.clear();
        self.corners.clear();
    }

    pub(super) fn reserve(&mut self, pieces: usize) {
        self.clear();
        self.list.reserve(pieces);
        self.corners.reserve(4 * pieces);
    }

    /// Adds all of a collider that is in an area, and perhaps more.
    pub(super) fn add(&mut self, colliders: &Colliders, slot: u32, area: Aabb) {
        let hot = &colliders.hot[slot as usize];
        let (at, half) = (Point::from(hot.position), Point::from(hot.half));
        let whole = Piece {
            slot,
            is_one_way: hot.has(Hot::ONE_WAY),
            blocks: None,
            core: [at, at],
            corners: 0..0,
            radius: 0.0,
            near: 0,
        };
        match hot.shape_type {
            ShapeType::Circle => return self.list.push(Piece { radius: half.x, ..whole }),
            ShapeType::UprightRect => {
                return self.list.push(Piece { core: [at - half, at + half], ..whole });
            }
            ShapeType::Other | ShapeType::Grid => {}
        }
        let placed = colliders.placed(slot);
        match placed.solid {
            Solid::Shape(shape) => shape.for_each_hull(placed.pose, area, |hull| {
                let corners = (0..hull.len).map(|corner| hull.point(corner));
                self.add_polygon(corners, Piece { radius: hull.radius, ..whole.clone() });
            }),
            Solid::Grid(grid) => {
                let (materials, mut porous) =
                    (&colliders.cold[slot as usize].materials, core::mem::take(&mut self.porous));
                porous.clear();
                porous.extend(
                    materials.all().iter().filter(|it| it.1.blocks.is_some()).map(|it| it.0),
                );
                placed.place(grid).for_each_block(area, &porous, |corners, tile| {
                    let is_one_way = tile.is_some_and(|tile| tile.0);
                    let blocks = tile.and_then(|tile| materials.get(tile.1).blocks);
                    self.add_polygon(
                        corners.iter().copied(),
                        Piece { is_one_way, blocks, ..whole.clone() },
                    );
                });
                self.porous = porous;
            }
        }
    }

    #[inline]
    fn add_polygon(&mut self, corners: impl Iterator<Item = Point>, piece: Piece) {
        let first = self.corners.len();
        self.corners.extend(corners);
        let core = bounds::around(self.corners[first..].iter().copied());
        let is_upright = |[a, b]: [Point; 2]| a.x == b.x || a.y == b.y;
        if self.corners.len() == first + 4 && edges(&self.corners[first..]).all(is_upright) {
            self.corners.truncate(first);
        }
        self.list.push(Piece { core, corners: first..self.corners.len(), ..piece });
    }

    /// The unit vector from the nearest point of a piece's core to a point outside it.
    #[inline]
    pub(super) fn normal_at(&self, piece: &Piece, point: Point) -> Option<Point> {
        if piece.corners.is_empty() {
            return (point - point.max(piece.core[0]).min(piece.core[1])).unit();
        }
        let (mut nearest, mut least) = (Point::ZERO, f64::INFINITY);
        let (mut is_outside, mut is_within_any) = (false, false);
        for [from, to] in edges(&self.corners[piece.corners.clone()]) {
            let side = (to - from).cross(point - from);
            (is_outside, is_within_any) = (is_outside | (side < 0.0), is_within_any | (side > 0.0));
            let offset = point - point.closest_on([from, to]);
            if offset.dot(offset) < least {
                (nearest, least) = (offset, offset.dot(offset));
            }
        }
        // A point in line with a segment is on neither side of it.
        nearest.unit().filter(|_| is_outside || !is_within_any)
    }

    /// How far `point` is beyond all of a piece, in a unit direction.
    #[inline]
    pub(super) fn clearance(&self, piece: &Piece, point: Point, direction: Point) -> f64 {
        let [low, high] = piece.core.map(|corner| corner - point);
        let upright = max(low.x * direction.x, high.x * direction.x)
            + max(low.y * direction.y, high.y * direction.y);
        let along =
            self.corners[piece.corners.clone()].iter().map(|&it| (it - point).dot(direction));
        -along.reduce(max).unwrap_or(upright) - piece.radius
    }
}

#[inline]
fn edges(corners: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    let before = corners.last().into_iter().chain(corners);
    before.zip(corners).map(|(&from, &to)| [from, to])
}
