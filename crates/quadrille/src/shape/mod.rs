//! Shapes, and the exact tests between two of them.
//!
//! Every convex shape is a ring of points plus a radius (`hull`), so one routine measures every
//! pair (`separation`) and one casts it (`cast`). Any other solid, tile grids included, is seen
//! through the one-sided faces of its boundary (`face`), which leave its seams out. The tests run
//! in double precision, in the frame of one of the two shapes. Circles, rectangles and capsules
//! have short cuts (`blocks`, `fast`).

mod blocks;
mod boundary;
mod bounds;
mod cast;
mod clear_cast;
mod composite;
mod composite_query;
mod decompose;
mod face;
mod fast;
mod form;
mod gap;
mod hull;
mod measure;
mod pair;
mod point;
mod probe;
mod query;
mod remake;
mod results;
mod ring;
mod separation;
mod sweep;
mod tree;

pub use form::{Shape, ShapeKind};
pub use results::{Gap, ShapeContact, ShapeHit};

pub(crate) use bounds::{Bounds, around, distance as distance_between, grown};
pub(crate) use cast::{AIMING_ERROR, tolerance};
pub(crate) use face::{Cone, Face};
pub(crate) use fast::{circle_distance, circles_contact, circles_overlap, rects_overlap};
pub(crate) use hull::Hull;
pub(crate) use point::{Frame, Point, max, min};
pub(crate) use probe::{Miss, Probe};
pub(crate) use sweep::Sweep;
