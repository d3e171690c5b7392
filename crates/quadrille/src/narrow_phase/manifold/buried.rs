//! Ways out for two solids that are too deep in each other for their faces to tell.

use super::clip::Manifold;
use super::generate::Generator;
use super::side::Side;
use crate::math::{Frame, Point, Pose, bounds, max, min};
use crate::narrow_phase::placed::Placed;
use crate::shape::Shape;

/// A long face is probed in no more than this many places.
const MOST_PROBES: f64 = 16.0;
/// Enough to go from the least cell to the greatest coordinate.
const MOST_DOUBLINGS: usize = 52;
const HALVINGS: usize = 6;

impl Generator {
    /// Adds a manifold for the corner of `b` that has gone farthest through a surface of `a`, if by
    /// more than `least`, as seen from `core`, a point of its own frame that is well inside it. Its faces alone
    /// would push a body that straddles a thin wall both ways, or not at all.
    pub(crate) fn add_piercing(&mut self, [a, b]: &[Side; 2], core: Point, mut least: f64) {
        let (frame_a, frame_b) = (Frame::from(a.placed.pose), Frame::from(b.placed.pose));
        let (wall, point) = (a.placed.with_one_way_tiles(false), Shape::circle_unchecked(0.0));
        let area = bounds::placed(a.own_bounds(), frame_b.relative(frame_a));
        let (start, area) =
            (frame_b.to_world(core), bounds::grown(area, (b.bounds.size().length()).into()));
        let mut deepest = None;
        for feature in &b.faces(area, &mut self.readers[0]).features {
            let (corner, radius) = (frame_b.to_world(feature.face.from), feature.face.radius);
            let hit = wall.cast_ray(start.to_vec2(), (corner - start).to_vec2(), 1.0);
            let Some(hit) = hit.filter(|hit| !hit.started_inside) else { continue };
            let (surface, normal) = (Point::from(hit.point), Point::from(hit.normal));
            let depth = normal.dot(surface - corner);
            // Otherwise the body is only hooked round the wall.
            let behind = Pose::at((surface - normal * (0.25 * b.thickness)).to_vec2());
            if depth > least && b.placed.overlaps(&Placed::shape(&point, behind)) {
                least = depth;
                deepest = Some(Manifold {
                    normal: frame_a.unturn(normal),
                    points: [[corner + normal * depth, corner].map(|it| frame_a.to_local(it)); 2],
                    count: 1,
                    radii: [0.0, radius],
                    features: [u32::MAX, feature.id],
                    materials: [hit.tile.map(|tile| tile.1), feature.material],
                    ..Manifold::default()
                });
            }
        }
        self.manifolds.extend(deepest);
    }

    /// Whether the middle of a convex shape, or a point well behind a face, is inside the other.
    pub(crate) fn is_buried(&mut self, sides: &[Side; 2]) -> bool {
        let point = Shape::circle_unchecked(0.0);
        [[0, 1], [1, 0]].into_iter().any(|[own, other]| {
            let (own, other) = (&sides[own], &sides[other]);
            let (frame, solid) =
                (Frame::from(own.placed.pose), other.placed.with_one_way_tiles(false));
            let is_inside = |local: Point| {
                solid.overlaps(&Placed::shape(&point, Pose::at(frame.to_world(local).to_vec2())))
            };
            if let Some(shape) = own.convex() {
                return is_inside(shape.hull(Frame::IDENTITY).centre);
            }
            let area = bounds::placed(other.own_bounds(), frame.relative(other.placed.pose.into()));
            let faces = own.faces(area, &mut self.readers[0]).features.iter();
            let mut solid_faces = faces.filter(|it| {
                !it.one_way && own.thickness > 0.0 && bounds::overlap(it.face.bounds(), area)
            });
            solid_faces.any(|feature| {
                let (face, along) = (&feature.face, feature.face.to - feature.face.from);
                let start = face.from + face.cone.normal * (face.radius - 0.5 * own.thickness);
                let count = min(along.length() / own.thickness + 1.0, MOST_PROBES) as u32;
                (0..count)
                    .any(|at| is_inside(start + along * ((f64::from(at) + 0.5) / f64::from(count))))
            })
        })
    }
}

/// The direction in the world, and the distance, in which `b` comes free soonest, of the axes of
/// `a` and `away`. The distance starts at `step` and doubles, so the cost hardly grows with depth.
pub(crate) fn way_out([a, b]: &[Side; 2], away: Point, step: f64) -> Option<(Point, f64)> {
    let [a, b] = [a, b].map(|side| side.placed.with_one_way_tiles(false));
    let is_free = |shift: Point| {
        let position = (Point::from(b.pose.position) + shift).to_vec2();
        !position.in_range() || !a.overlaps(&b.moved_to(position))
    };
    let axis = Frame::from(a.pose).axis;
    let directions = [axis.perp(), -axis.perp(), axis, -axis, away.unit().unwrap_or(axis)];
    let (mut blocked, mut distance) = (0.0, max(step, f64::from(f32::MIN_POSITIVE)));
    for _ in 0..MOST_DOUBLINGS {
        let narrowed = directions.into_iter().filter(|&way| is_free(way * distance)).map(|way| {
            let (mut low, mut high) = (blocked, distance);
            for _ in 0..HALVINGS {
                let middle = 0.5 * (low + high);
                *(if is_free(way * middle) { &mut high } else { &mut low }) = middle;
            }
            (way, high)
        });
        if let Some(shortest) = narrowed.min_by(|a, b| a.1.total_cmp(&b.1)) {
            return Some(shortest);
        }
        (blocked, distance) = (distance, 2.0 * distance);
    }
    None
}
