//! Shapes and poses, which in JavaScript are plain data.

use quadrille::{Pose, Rotation, Shape, ShapeKind, Vec2};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::wire::{Arguments, Read, Result, Write, records};

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum ShapeType {
    Circle,
    Rect,
    Capsule,
    Polygon,
    Concave,
    Chain,
    Compound,
}

use ShapeType::{Capsule, Chain, Circle, Compound, Concave, Polygon, Rect};

impl Read for Rotation {
    fn read(from: &mut Arguments<'_>) -> Self {
        Self::radians(from.get())
    }
}

impl Read for Pose {
    fn read(from: &mut Arguments<'_>) -> Self {
        Self { position: from.get(), rotation: from.get() }
    }
}

records! {
    ShapeType: |it| *it as u32;
    Rotation: |it| it.to_radians();
    Pose: |it| it.position, it.rotation;
}

/// Each shape is its type, its radius, and then what else it has.
pub fn read(it: &mut Arguments<'_>) -> Result<Shape> {
    let kind = [Circle, Rect, Capsule, Polygon, Concave, Chain, Compound][it.get::<usize>()];
    let radius = it.get();
    let core = match kind {
        Circle => return Ok(Shape::circle(radius)?),
        Capsule => return Ok(Shape::capsule(it.get::<Vec2>(), it.get::<Vec2>(), radius)?),
        Rect => Shape::rect(it.get(), it.get()),
        Polygon => Shape::polygon(it.get::<Vec<Vec2>>()),
        Concave => Shape::concave(it.get::<Vec<Vec2>>()),
        Chain if it.get() => Shape::closed_chain(it.get::<Vec<Vec2>>()),
        Chain => Shape::chain(it.get::<Vec<Vec2>>()),
        Compound => {
            let parts = (0..it.get::<usize>()).map(|_| Ok((read(it)?, it.get())));
            Shape::compound(parts.collect::<Result<Vec<_>>>()?)
        }
    }?;
    Ok(if radius == 0.0 { core } else { core.rounded(radius)? })
}

impl Write for Shape {
    fn write(&self, out: &mut Vec<f64>) {
        let mut put = |kind: ShapeType, radius: f32, rest: &dyn Write| {
            (kind, (radius, rest)).write(out);
        };
        match self.kind() {
            ShapeKind::Circle { radius, .. } => put(Circle, radius, &()),
            ShapeKind::Rect { size, radius, .. } => put(Rect, radius, &size),
            ShapeKind::Capsule { a, b, radius, .. } => put(Capsule, radius, &[a, b]),
            ShapeKind::Polygon { points, radius, .. } => {
                put(Polygon, radius, &(points.len(), points))
            }
            ShapeKind::Concave { points, radius, .. } => {
                put(Concave, radius, &(points.len(), points))
            }
            ShapeKind::Chain { points, closed, radius, .. } => {
                put(Chain, radius, &(closed, (points.len(), points)));
            }
            ShapeKind::Compound { parts, .. } => put(Compound, 0.0, &(parts.len(), parts)),
            _ => unreachable!("a kind of shape that the package lacks"),
        }
    }
}
