//! A shape is stored as what its constructor was given, and is built again from that.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::convex::{Polygon, polygon};
use super::repr::{Composite, Repr, Shape, ShapeKind};
use crate::error::{Error, Result, check_size};
use crate::math::{Pose, Vec2};
use crate::saving::stored_as;

/// A compound's parts are of another type, so that no input can make reading recurse.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Shape", rename_all = "snake_case", deny_unknown_fields)]
enum Stored<Part> {
    Circle {
        radius: f32,
    },
    Rect {
        size: Vec2,
        #[serde(default)]
        radius: f32,
    },
    Capsule {
        a: Vec2,
        b: Vec2,
        #[serde(default)]
        radius: f32,
    },
    Polygon {
        points: Vec<Vec2>,
        #[serde(default)]
        radius: f32,
    },
    Concave {
        points: Vec<Vec2>,
        #[serde(default)]
        radius: f32,
    },
    Chain {
        points: Vec<Vec2>,
        #[serde(default)]
        closed: bool,
        #[serde(default)]
        radius: f32,
    },
    Compound {
        parts: Vec<(Part, Pose)>,
    },
}

trait Nested: Sized {
    fn of(shape: &Shape) -> Self;
    fn build(self) -> Result<Shape>;
}

impl<Part: Nested> Nested for Stored<Part> {
    fn of(shape: &Shape) -> Self {
        match shape.kind() {
            ShapeKind::Circle { radius } => Self::Circle { radius },
            ShapeKind::Rect { size, radius } => Self::Rect { size, radius },
            ShapeKind::Capsule { a, b, radius } => Self::Capsule { a, b, radius },
            ShapeKind::Polygon { points, radius } => {
                Self::Polygon { points: points.into(), radius }
            }
            ShapeKind::Concave { points, radius } => {
                Self::Concave { points: points.into(), radius }
            }
            ShapeKind::Chain { points, closed, radius } => {
                Self::Chain { points: points.into(), closed, radius }
            }
            ShapeKind::Compound { parts } => {
                Self::Compound { parts: parts.iter().map(|(it, at)| (Part::of(it), *at)).collect() }
            }
        }
    }

    fn build(self) -> Result<Shape> {
        let checked = |radius| check_size("radius", radius);
        match self {
            Self::Circle { radius } => Shape::circle(radius),
            Self::Rect { size, radius } => {
                Shape::rect(size.x, size.y)?;
                Ok(Shape(Repr::Rect { half: size * 0.5, radius: checked(radius)? }))
            }
            Self::Capsule { a, b, radius } => Shape::capsule(a, b, radius),
            Self::Polygon { points, radius } => {
                let polygon = Polygon::new(&polygon::collect(points)?)?.into();
                Ok(Shape(Repr::Polygon { polygon, radius: checked(radius)? }))
            }
            Self::Concave { points, radius } => {
                Composite::concave(&polygon::collect(points)?, checked(radius)?)
                    .map(Shape::of_composite)
            }
            Self::Chain { points, closed, radius } => {
                Composite::chain(polygon::collect(points)?, closed, checked(radius)?)
                    .map(Shape::of_composite)
            }
            Self::Compound { parts } => {
                let parts = parts.into_iter().map(|(part, pose)| Ok((part.build()?, pose)));
                Shape::compound(parts.collect::<Result<Vec<_>>>()?)
            }
        }
    }
}

/// The part of a part, which no shape has.
impl Nested for () {
    fn of(_: &Shape) {}

    fn build(self) -> Result<Shape> {
        Err(Error::BadShape {
            problem: "a stored compound has a compound among its parts",
            point: None,
            advice: "list the parts of that one in its place",
        })
    }
}

stored_as!(Shape, Stored<Stored<()>>);

impl Shape {
    /// The same for all clones of a shape of many pieces, and for no other while they live.
    pub(crate) fn address(&self) -> Option<usize> {
        self.composite().map(|composite| core::ptr::from_ref(composite).addr())
    }
}
