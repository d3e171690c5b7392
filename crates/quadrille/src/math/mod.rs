//! Vectors, rotations, poses and boxes, with the same bits on every machine.

mod aabb;
mod each;
mod pose;
pub(crate) mod scalar;
mod vec2;

pub use aabb::Aabb;
pub(crate) use each::Each;
pub use pose::{Pose, Rotation};
pub use vec2::Vec2;

/// The largest size, and the largest distance from zero of any coordinate, that an edit accepts.
pub const MAX_COORDINATE: f32 = 1e9;
