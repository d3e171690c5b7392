//! A shape, as the bake format has it.

use quadrille::{Pose, Rotation, Shape, ShapeKind, Vec2};
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Geometry {
    Point {
        point: [f32; 2],
    },
    Rect {
        rect: [f32; 4],
    },
    Circle {
        center: [f32; 2],
        radius: f32,
    },
    Capsule {
        points: Vec<[f32; 2]>,
        radius: f32,
    },
    Polygon {
        points: Vec<[f32; 2]>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pieces: Vec<Vec<[f32; 2]>>,
    },
    Polyline {
        points: Vec<[f32; 2]>,
        closed: bool,
    },
}

impl Geometry {
    pub fn convex(points: impl Iterator<Item = Vec2>) -> Self {
        Self::Polygon { points: points.map(Vec2::to_array).collect(), pieces: Vec::new() }
    }

    /// The parts of a compound, or else the one shape.
    pub fn parts(shape: &Shape, pose: Pose) -> Vec<Self> {
        let ShapeKind::Compound { parts, .. } = shape.kind() else {
            return vec![Self::new(shape, pose)];
        };
        let place = |own: &Pose| Pose::new(pose.to_world(own.position), pose.rotation);
        parts.iter().map(|(part, own)| Self::new(part, place(own))).collect()
    }

    pub fn new(shape: &Shape, pose: Pose) -> Self {
        let at = pose.position;
        let within = |points: &[Vec2], piece: Pose| -> Vec<_> {
            points
                .iter()
                .map(|&point| (at + pose.rotation.apply(piece.to_world(point))).to_array())
                .collect()
        };
        let placed = |points: &[Vec2]| within(points, Pose::IDENTITY);
        match shape.kind() {
            ShapeKind::Circle { radius: 0.0 } => Self::Point { point: at.to_array() },
            ShapeKind::Circle { radius } => Self::Circle { center: at.to_array(), radius },
            ShapeKind::Rect { size, .. } if pose.rotation != Rotation::IDENTITY => {
                let signs = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
                Self::convex(
                    signs.into_iter().map(|[x, y]| pose.to_world([x * size.x, y * size.y])),
                )
            }
            ShapeKind::Rect { size, .. } => {
                let Vec2 { x, y } = at - size * 0.5;
                Self::Rect { rect: [x, y, size.x, size.y] }
            }
            ShapeKind::Capsule { a, b, radius } => {
                Self::Capsule { points: placed(&[a, b]), radius }
            }
            ShapeKind::Chain { points, closed, .. } => {
                Self::Polyline { points: placed(points), closed }
            }
            ShapeKind::Polygon { points, .. } => {
                Self::Polygon { points: placed(points), pieces: Vec::new() }
            }
            ShapeKind::Concave { points, .. } => {
                let pieces = shape.pieces().filter_map(|(piece, pose)| match piece.kind() {
                    ShapeKind::Polygon { points, .. } => Some(within(points, pose)),
                    _ => None,
                });
                Self::Polygon { points: placed(points), pieces: pieces.collect() }
            }
            _ => unreachable!("a compound is written as its parts"),
        }
    }
}
