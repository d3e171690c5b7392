//! Shapes, and the exact tests between two of them, in `f64` and in the frame of one of the two.
//!
//! From the bottom up: `convex` tests two convex shapes, and `faces` tests one against a boundary
//! with no seams. `repr` is what a [`Shape`] stores. `composite` serves those of many pieces, and
//! `fast` has short cuts for simple ones. `pair` tests any two, and `query` picks among them all.

mod checksum;
mod composite;
mod constructors;
mod convex;
mod faces;
mod fast;
mod hulls;
mod measure;
mod pair;
mod query;
mod repr;
mod results;
#[cfg(feature = "serde")]
mod saving;
mod transform;
mod tree;

pub(crate) use convex::{Hull, Separation};
pub(crate) use faces::{Cone, Face, Miss, Probe, Sweep};
pub(crate) use fast::{circle_distance, circles_overlap, rects_overlap};
pub use repr::{Shape, ShapeKind};
pub use results::{Gap, ShapeContact, ShapeHit};
pub(crate) use results::{RawContact, RawHit};
