//! Works a transform's scale, flip and shear into a shape or a grid, since a pose can only turn.

use std::f32::consts::TAU;

use bevy_math::{Mat2, Vec2};
use quadrille::{Pose, Rotation, Shape, ShapeKind, Tile, TileChunk, TileGrid};

use crate::collisions::results::vec2;
use crate::error::{CollisionError, Result};

/// The relative error that a few nested quaternions leave in a matrix. Any less is not a scale,
/// or a turning entity would have its shape remade every frame.
const NOISE: f32 = 1e-5;
/// How far from a quarter turn a quaternion can land when it was meant to be one.
const TURN_NOISE: f32 = 1e-6;
/// Keeps an ellipse's polygon within 0.5% of it.
const SIDES_OF_AN_ELLIPSE: f32 = 32.0;

/// The map `(x, y)` to `(scale.x * x, scale.y * y + shear * x)`. Only `scale.x` can be negative:
/// a flip in y is a flip in x and half a turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stretch {
    scale: Vec2,
    shear: f32,
}

fn is_near(a: f32, b: f32) -> bool {
    (a - b).abs() <= NOISE * b.abs()
}

impl Stretch {
    pub(crate) const NONE: Self = Self { scale: Vec2::ONE, shear: 0.0 };

    /// Splits axes into a stretch and the turn that follows it, unless they flatten everything.
    pub(crate) fn split(axes: Mat2) -> Option<(Rotation, Self)> {
        let up = axes.y_axis.try_normalize()?;
        let right = Vec2::select(up.abs().cmplt(Vec2::splat(TURN_NOISE)), Vec2::ZERO, up).perp();
        let rotation = Rotation::facing(Vec2::ZERO - right)?;
        let Vec2 { x: width, y: shear } = vec2(rotation.inverse().apply(axes.x_axis));
        let height = axes.y_axis.length();
        if width.abs() <= TURN_NOISE * height {
            return None;
        }
        let snap = |value: f32, to: f32| if is_near(value, to) { to } else { value };
        let height = snap(height, 1.0);
        let scale = Vec2::new(snap(snap(width.abs(), 1.0), height).copysign(width), height);
        let shear = if shear.abs() <= NOISE * width.abs() { 0.0 } else { shear };
        Some((rotation, Self { scale, shear }))
    }

    pub(crate) fn is_like(self, other: Self) -> bool {
        is_near(self.scale.x, other.scale.x)
            && is_near(self.scale.y, other.scale.y)
            && is_near(self.shear, other.shear)
    }

    pub(crate) fn point(self, point: Vec2) -> Vec2 {
        point * self.scale + Vec2::new(0.0, self.shear * point.x)
    }

    /// The normal, after stretching, of a surface that had this one. It may have any length.
    pub(crate) fn normal(self, normal: Vec2) -> Vec2 {
        self.point(-normal.perp()).perp() * self.scale.x.signum()
    }

    pub(crate) fn shape(self, shape: &Shape) -> quadrille::Result<Shape> {
        if self == Self::NONE {
            return Ok(shape.clone());
        }
        if self.shear == 0.0
            && let Ok(scaled) = shape.scaled(self.scale)
        {
            return Ok(scaled);
        }
        if shape.is_convex() {
            return self.piece(shape, Pose::IDENTITY);
        }
        let pieces =
            shape.pieces().map(|(piece, pose)| Ok((self.piece(piece, pose)?, Pose::IDENTITY)));
        Shape::compound(pieces.collect::<quadrille::Result<Vec<_>>>()?)
    }

    fn piece(self, piece: &Shape, pose: Pose) -> quadrille::Result<Shape> {
        let place = |point| self.point(vec2(pose.to_world(point)));
        match outline(piece).into_iter().map(place).collect::<Vec<_>>()[..] {
            [point] => Shape::segment(point, point),
            [a, b] => Shape::segment(a, b),
            ref points => Shape::polygon(points.iter().copied()),
        }
    }

    pub(crate) fn grid(self, source: &TileGrid) -> Result<TileGrid> {
        if self.shear != 0.0 {
            return Err(CollisionError::ShearedTiles);
        }
        let mut grid = TileGrid::new(vec2(source.cell_size()) * self.scale.abs())?;
        source.chunks().try_for_each(|key| self.copy_chunk(source, key, &mut grid))?;
        Ok(grid)
    }

    pub(crate) fn copy_chunk(
        self,
        source: &TileGrid,
        key: [i32; 2],
        grid: &mut TileGrid,
    ) -> quadrille::Result<()> {
        let Some(mut chunk) = source.chunk(key) else {
            grid.remove_chunk(self.cell(key));
            return Ok(());
        };
        if self.scale.x < 0.0 {
            chunk = TileChunk::from_fn(|cell| self.tile(chunk.get(self.cell(cell))));
        }
        grid.insert_chunk(self.cell(key), chunk).map(drop)
    }

    /// Where a cell or a chunk goes, which is also where it came from.
    pub(crate) fn cell(self, [x, y]: [i32; 2]) -> [i32; 2] {
        [if self.scale.x < 0.0 { -1 - x } else { x }, y]
    }

    pub(crate) fn tile(self, tile: Tile) -> Tile {
        if self.scale.x < 0.0 { tile.flipped_x() } else { tile }
    }
}

/// Points around a convex shape, anticlockwise, with each round corner as an arc.
fn outline(piece: &Shape) -> Vec<Vec2> {
    let (mut corners, radius) = match piece.kind() {
        ShapeKind::Circle { radius } => (vec![Vec2::ZERO], radius),
        ShapeKind::Capsule { a, b, radius } => (vec![vec2(a), vec2(b)], radius),
        ShapeKind::Rect { size, radius } => {
            let signs = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
            (signs.map(|sign| vec2(size) * Vec2::from(sign)).to_vec(), radius)
        }
        ShapeKind::Polygon { points, radius } => {
            (points.iter().copied().map(vec2).collect(), radius)
        }
        _ => (Vec::new(), 0.0),
    };
    corners.dedup();
    if corners.len() > 1 && corners.first() == corners.last() {
        corners.pop();
    }
    if radius == 0.0 {
        return corners;
    }
    let count = corners.len();
    // The angle of the normal of the edge that leaves a corner.
    let outward = |from: usize| {
        let edge = corners[(from + 1) % count] - corners[from % count];
        Rotation::facing(-edge.perp()).unwrap_or_default().to_radians()
    };
    let mut points = Vec::new();
    for (index, &corner) in corners.iter().enumerate() {
        let start = outward(index + count - 1);
        let sweep = if count == 1 { TAU } else { (outward(index) - start).rem_euclid(TAU) };
        let steps = (sweep / TAU * SIDES_OF_AN_ELLIPSE).round().max(1.0);
        // A whole circle would end where it began.
        for step in 0..steps as u32 + u32::from(count > 1) {
            let turn = Rotation::radians(start + sweep * step as f32 / steps);
            points.push(corner + vec2(turn.apply([radius, 0.0])));
        }
    }
    points
}
