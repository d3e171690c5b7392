//! Tests between two convex shapes. Each is points plus a radius (`hull`), so one routine measures
//! every pair (`separation`, `closest`) and one casts it (`cast`). `polygon` checks a user's points.

mod cast;
mod closest;
mod hull;
pub(super) mod polygon;
mod separation;

pub(crate) use cast::{Path, Surface, SweptAxes, Toi, cast};
pub(crate) use closest::closest;
pub(crate) use hull::Hull;
pub(crate) use polygon::{Polygon, segments_meet};
pub(crate) use separation::{Edge, Separation, try_edges};
