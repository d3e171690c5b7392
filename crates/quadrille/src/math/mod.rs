//! Vectors, rotations, poses and boxes, with the same bits on every machine.
//!
//! Users' numbers are `f32`: `Vec2`, `Pose` and `Aabb`. The exact tests widen them to `Point`,
//! `Frame` and `Bounds`, and allow for rounding by the constants in `tolerance`.

mod aabb;
pub(crate) mod bounds;
mod circle_sweep;
mod each;
mod point;
mod pose;
pub(crate) mod scalar;
mod tolerance;
mod vec2;

pub use aabb::Aabb;
pub(crate) use bounds::Bounds;
pub(crate) use circle_sweep::CircleSweep;
pub(crate) use each::Each;
pub(crate) use point::{Frame, Point, max, min, saturate};
pub use pose::{Pose, Rotation};
pub use scalar::MAX_COORDINATE;
pub(crate) use tolerance::*;
pub use vec2::Vec2;
