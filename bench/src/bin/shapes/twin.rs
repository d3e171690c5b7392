//! Our shapes and poses, as parry's.

use parry2d::math::{Pose, Rotation, Vector};
use parry2d::shape::SharedShape;
use quadrille::{Shape, ShapeKind, Vec2};

pub fn vector(vector: Vec2) -> Vector {
    vector.to_array().into()
}

pub fn pose(quadrille::Pose { position, rotation }: quadrille::Pose) -> Pose {
    Pose::from_parts(
        vector(position),
        Rotation::from_cos_sin_unchecked(rotation.cos(), rotation.sin()),
    )
}

pub fn shape(ours: &Shape) -> SharedShape {
    match ours.kind() {
        ShapeKind::Circle { radius } => SharedShape::ball(radius),
        ShapeKind::Rect { size, radius: 0.0 } => SharedShape::cuboid(size.x / 2.0, size.y / 2.0),
        ShapeKind::Rect { size, radius } => {
            SharedShape::round_cuboid(size.x / 2.0, size.y / 2.0, radius)
        }
        ShapeKind::Capsule { a, b, radius: 0.0 } => SharedShape::segment(vector(a), vector(b)),
        ShapeKind::Capsule { a, b, radius } => SharedShape::capsule(vector(a), vector(b), radius),
        ShapeKind::Polygon { points, radius } => {
            let points = points.iter().copied().map(vector).collect();
            let polygon = if radius == 0.0 {
                SharedShape::convex_polyline_unmodified(points)
            } else {
                SharedShape::round_convex_polyline(points, radius)
            };
            polygon.expect("parry accepts a convex polygon")
        }
        _ => {
            SharedShape::compound(ours.pieces().map(|(part, at)| (pose(at), shape(part))).collect())
        }
    }
}
