//! The components that describe a collider.
//!
//! Those in this file are immutable, so that every change is an insert or a removal, which an observer hears of.
//! No system has to look through them each frame.

pub(crate) mod bodies;
pub(crate) mod joint;

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use quadrille::{Shape, TileGrid};

/// A shape or a tile grid that follows the entity's [`Transform`] in the xy plane.
///
/// Insert another to replace it. A bad number, here or in the transform, switches the collider off
/// and writes a [`ColliderRefused`](crate::ColliderRefused). A scale of zero switches it off in
/// silence. A round shape that is scaled unevenly becomes a polygon, as no shape is an ellipse.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[component(immutable)]
#[reflect(opaque, Component, Clone, Debug, Default, PartialEq, no_auto_register)]
#[require(Transform)]
pub struct Collider(pub(crate) quadrille::Result<Geometry>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Geometry {
    Shape(Shape),
    Tiles(TileGrid),
}

impl Collider {
    /// A collider of any shape.
    pub fn new(shape: Shape) -> Self {
        Self(Ok(Geometry::Shape(shape)))
    }

    /// A circle, centred on the entity.
    pub fn circle(radius: f32) -> Self {
        Self(Shape::circle(radius).map(Geometry::Shape))
    }

    /// A rectangle of this full size, centred on the entity.
    pub fn rect(width: f32, height: f32) -> Self {
        Self(Shape::rect(width, height).map(Geometry::Shape))
    }

    /// Everything within `radius` of the line from `a` to `b`.
    pub fn capsule(a: Vec2, b: Vec2, radius: f32) -> Self {
        Self(Shape::capsule(a, b, radius).map(Geometry::Shape))
    }

    /// A whole tile grid, with the lowest corner of cell (0, 0) at the entity.
    ///
    /// This is the grid as it starts. Edit it with [`Collisions`](crate::Collisions), and read it
    /// with [`CollisionWorld::tiles`](crate::CollisionWorld::tiles).
    pub fn tiles(grid: TileGrid) -> Self {
        Self(Ok(Geometry::Tiles(grid)))
    }
}

impl Default for Collider {
    /// A square of side 1.
    fn default() -> Self {
        Self::rect(1.0, 1.0)
    }
}

impl From<Shape> for Collider {
    fn from(shape: Shape) -> Self {
        Self::new(shape)
    }
}

impl From<TileGrid> for Collider {
    fn from(grid: TileGrid) -> Self {
        Self::tiles(grid)
    }
}

/// Two colliders meet only if each one's mask has one of the other's layers.
///
/// Without this component, a collider is on layer 1 and meets everything.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[component(immutable)]
#[reflect(Component, Default, no_auto_register)]
pub struct CollisionLayers {
    /// The layers that it is on, one bit each.
    pub layers: u64,
    /// The layers that it meets.
    pub mask: u64,
}

impl CollisionLayers {
    /// On `layers`, and meeting those in `mask`.
    pub const fn new(layers: u64, mask: u64) -> Self {
        Self { layers, mask }
    }
}

impl Default for CollisionLayers {
    fn default() -> Self {
        Self::new(1, u64::MAX)
    }
}

/// Marks a collider that is in messages, but makes no contacts and blocks nothing.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[component(immutable)]
#[reflect(Component, Default, no_auto_register)]
pub struct Sensor;

/// Marks scenery, which never meets other scenery. It may still move, at a higher cost.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[component(immutable)]
#[reflect(Component, Default, no_auto_register)]
pub struct FixedCollider;

/// Switches a collider off, as disabling its whole entity also does.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[component(immutable)]
#[reflect(Component, Default, no_auto_register)]
pub struct ColliderDisabled;

/// Makes a shape block from one side only. The vector points out of that side, and turns and
/// flips with the entity.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[component(immutable)]
#[reflect(Component, Default, no_auto_register)]
pub struct OneWay(pub Vec2);

impl Default for OneWay {
    /// A ledge, which blocks from above.
    fn default() -> Self {
        Self(Vec2::Y)
    }
}
