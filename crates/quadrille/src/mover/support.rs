//! Decides what a mover stands on, of several things: what bears most of its foot.
//!
//! The collider that bears most wins, within a grid the material that does, and within that the cell.

use super::obstacles::Obstacle;
use super::rounding::round;
use super::settings::Response;
use super::solver::MoveSolver;
use crate::colliders::ShapeType;
use crate::math::{Frame, Point, Pose, Rotation, Vec2, max, min};
use crate::narrow_phase::Solid;
use crate::shape::{RawHit, Shape};
use crate::tiles::TileGrid;

/// A foot on more materials than this weighs only the first that it finds.
const MOST_MATERIALS: usize = 4;
/// A foot that is more cells wide than this stands on the cell that it first met.
const MOST_CELLS: f64 = 1024.0;
/// Surfaces whose normals have a greater cosine than this lie the same way.
const PARALLEL: f32 = 0.9999;

/// The part of a foot that lies on the ground.
#[derive(Clone, Copy)]
struct Sole {
    ends: [Point; 2],
    normal: Point,
    /// How far below it a surface may be, and still be flush with the ground.
    flush: f64,
}

impl MoveSolver<'_> {
    /// What bears most of the foot of a mover that has been set down on `ground`.
    #[inline]
    pub(super) fn main_support(&mut self, ground: Obstacle) -> Obstacle {
        let is_alone = self.is_alone_with(ground.slot, self.position);
        if is_alone && ground.hit.tile.is_none() {
            return ground;
        }
        let Some(sole) = self.sole(&ground) else { return ground };
        if is_alone {
            return if self.is_under_middle(&ground, &sole) {
                ground
            } else {
                self.borne_by(ground, sole).1
            };
        }
        let (obstacles, mut best) = (&self.obstacles, (0.0, ground));
        let (down, mut outer) = ((sole.normal * (-2.0 * sole.flush)).to_vec2(), [ground.slot; 2]);
        obstacles.for_each_in(
            obstacles.aabb_at(self.position).grown(2.0 * sole.flush as f32),
            |slot, target| {
                let probe = || obstacles.probe_at(slot, &target, self.position, down);
                let Some(other) = (if slot == ground.slot { Some(ground) } else { probe() }) else {
                    return;
                };
                let is_flush =
                    !other.hit.started_inside && other.hit.normal.dot(ground.hit.normal) > PARALLEL;
                if is_flush && other.response != Response::Bounce {
                    let found = self.borne_by(other, sole);
                    if (found.0, best.1.slot) > (best.0, slot) {
                        best = found;
                    }
                    outer = [outer[0].min(slot), outer[1].max(slot)];
                }
            },
        );
        // It touches them all, and these two can be chosen in any order.
        outer.into_iter().for_each(|slot| self.touched.add(slot, ground.hit.normal));
        best.1
    }

    /// Whether the cell that was hit is full, and bears over half of a foot no wider than itself.
    #[inline]
    fn is_under_middle(
        &self,
        ground: &Obstacle,
        Sole { ends: [a, b], normal, flush }: &Sole,
    ) -> bool {
        let target = self.obstacles.placed(ground.slot);
        let (Solid::Grid(grid), Some((cell, _))) = (target.solid, ground.hit.tile) else {
            return false;
        };
        let size = Point::from(grid.cell_size());
        let middle = Frame::from(target.pose).to_local((*a + *b) * 0.5 - *normal * (2.0 * flush));
        let (x, y) =
            (middle.x - f64::from(cell[0]) * size.x, middle.y - f64::from(cell[1]) * size.y);
        let narrowest = min(size.x, size.y);
        (x > 0.0)
            & (x < size.x)
            & (y > 0.0)
            & (y < size.y)
            & ((*b - *a).dot(*b - *a) <= narrowest * narrowest)
            && grid.get(cell).is_full()
    }

    /// `None` for a foot that touches at one point.
    #[inline]
    fn sole(&self, ground: &Obstacle) -> Option<Sole> {
        let (normal, flush) = (ground.normal(), 2.0 * self.slack(Some(*ground)));
        let (hot, at) = (&self.colliders.hot[self.slot as usize], Point::from(self.position));
        let ends = match (hot.shape_type, self.obstacles.caster.solid) {
            (ShapeType::Circle, _) | (_, Solid::Grid(_)) => return None,
            (ShapeType::UprightRect, _)
                if normal.x * normal.y == 0.0 && self.obstacles.past.was.is_none() =>
            {
                let half = Point::from(hot.half);
                let (middle, side) = (at - normal * half.dot(normal.abs()), normal.perp());
                [-1.0, 1.0].map(|sign| middle + side * (sign * half.dot(side.abs())))
            }
            (_, Solid::Shape(shape)) => self.sole_of(shape, ground)?,
        };
        Some(Sole { ends, normal, flush })
    }

    /// The ends of a shape's contact with a wide floor through `ground`.
    #[inline(never)]
    fn sole_of(&self, shape: &Shape, ground: &Obstacle) -> Option<[Point; 2]> {
        let (normal, near, reach) = (ground.normal(), self.underfoot(), self.obstacles.reach());
        // Worked out about the mover's own position, where the numbers are finest.
        let level = -self.obstacles.caster.extent(-normal);
        let floor = Shape::rect_unchecked(2.0 * reach as f32, 8.0 * reach as f32);
        let pose = Pose::new(
            round(normal * (level + near - reach)),
            Rotation::from_unit(ground.hit.normal),
        );
        let contact =
            floor.contact(pose, shape, Pose::new(Vec2::ZERO, self.obstacles.rotation()))?;
        let &[a, b] = contact.points() else { return None };
        let on_ground =
            |end: Point| Point::from(self.position) + end + normal * (level - end.dot(normal));
        Some([a, b].map(|end| on_ground(end.into())))
    }

    /// How much of the foot a collider bears, and the hit on the part of it that bears most.
    #[inline]
    fn borne_by(&self, ground: Obstacle, sole: Sole) -> (f64, Obstacle) {
        let (target, caster) = (self.obstacles.placed(ground.slot), &self.obstacles.caster);
        match (target.solid, caster.solid) {
            (Solid::Grid(grid), _) => self.borne_by_tiles(ground, grid, target.pose.into(), sole),
            (Solid::Shape(floor), Solid::Shape(shape)) => {
                let sunk = round(Point::from(self.position) - sole.normal * (2.0 * sole.flush));
                let contact =
                    floor.contact(target.pose, shape, Pose::new(sunk, caster.pose.rotation));
                let length = contact.as_ref().and_then(|it| match *it.points() {
                    [a, b] => Some((b - a).cross(ground.hit.normal).abs()),
                    _ => None,
                });
                (length.unwrap_or(0.0).into(), ground)
            }
            _ => (0.0, ground),
        }
    }

    #[inline]
    fn borne_by_tiles(
        &self,
        ground: Obstacle,
        grid: &TileGrid,
        frame: Frame,
        sole: Sole,
    ) -> (f64, Obstacle) {
        let (size, normal) = (Point::from(grid.cell_size()), frame.unturn(sole.normal));
        let [a, b] = sole.ends.map(|end| frame.to_local(end));
        // The work is in cells, with the axes swapped if need be so that the sole runs along x.
        let is_swapped = normal.x.abs() > normal.y.abs();
        let swap = |it: Point| if is_swapped { Point::new(it.y, it.x) } else { it };
        let in_cells = |it: Point| swap(Point::new(it.x / size.x, it.y / size.y));
        let ([a, b], sunk) = ([a, b].map(in_cells), in_cells(normal * (2.0 * sole.flush)));
        let (left, right) = if a.x < b.x { (a, b) } else { (b, a) };
        let width = right.x - left.x;
        if !(width > 0.0 && width < MOST_CELLS) {
            return (0.0, ground);
        }
        let slope = (right.y - left.y) / width;
        let on_sole = |x: f64| Point::new(x, left.y + (x - left.x) * slope);
        let floor =
            |value: f64| (value as i32).saturating_sub(i32::from(f64::from(value as i32) > value));

        // For each material: its number, its whole share, and the share and place of its best cell.
        let (mut shares, mut count) = ([(0, 0.0, 0.0, [0; 2], 0.0, false); MOST_MATERIALS], 0);
        for column in floor(left.x)..=floor(right.x) {
            let (mut from, mut to) =
                (max(left.x, column.into()), min(right.x, f64::from(column) + 1.0));
            let row = floor(on_sole(0.5 * (from + to)).y - sunk.y);
            let cell = if is_swapped { [row, column] } else { [column, row] };
            let tile = grid.get(cell);
            let side = tile.one_way_side();
            if tile.is_empty()
                || side.is_some_and(|it| Point::from(it.normal()).dot(normal) < PARALLEL.into())
            {
                continue;
            }
            let corner = Point::new(column.into(), row.into());
            let is_flush = |it: &Point| (it.y - on_sole(it.x).y).abs() <= sunk.y.abs();
            if !(tile.is_full() && is_flush(&Point::new(from, corner.y + f64::from(sunk.y > 0.0))))
            {
                let corners = tile.points().map(|it| corner + swap(it.into())).filter(is_flush);
                let (low, high) = corners.fold((f64::MAX, f64::MIN), |(low, high), it| {
                    (min(low, it.x), max(high, it.x))
                });
                (from, to) = (max(from, low), min(to, high));
            }
            let at = shares[..count].iter().position(|it| it.0 == tile.material()).unwrap_or(count);
            if let Some(share) = shares.get_mut(at).filter(|_| to > from) {
                (share.0, share.1, count) =
                    (tile.material(), share.1 + (to - from), count.max(at + 1));
                if to - from > share.2 {
                    (share.2, share.3, share.4, share.5) =
                        (to - from, cell, 0.5 * (from + to), side.is_some());
                }
            }
        }
        let (mut total, mut most, mut best) = (0.0, 0.0, ground);
        for &(material, share, _, cell, middle, one_way) in &shares[..count] {
            let mut found = ground;
            if ground.hit.tile != Some((cell, material)) {
                let place = swap(on_sole(middle));
                let point =
                    frame.to_world(Point::new(place.x * size.x, place.y * size.y)).to_vec2();
                found = self.obstacles.obstacle(
                    ground.slot,
                    RawHit { point, one_way, tile: Some((cell, material)), ..ground.hit },
                );
            }
            if found.response.blocks() && found.response != Response::Bounce {
                total += share;
                if share > most {
                    (most, best) = (share, found);
                }
            }
        }
        (total / width * (sole.ends[1] - sole.ends[0]).length(), best)
    }
}
