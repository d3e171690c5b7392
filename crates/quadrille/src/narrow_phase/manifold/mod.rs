//! Manifolds: where two colliders touch or nearly do, as the rigid body solver needs it.
//!
//! Each has a normal and up to two points, with a signed separation each. `convex` picks a
//! reference edge between two convex shapes by separating axes, and `clip` cuts the incident edge
//! to it. Any other solid is seen as the `faces` of its `outline`, so that no seam gives a point. `generate`
//! chooses among those, and `buried` frees what is too deep for faces to tell.
//!
//! All work is in `f64`, in the frame of the first collider.

mod buried;
mod clip;
mod convex;
mod faces;
mod generate;
mod outline;
mod side;

pub(crate) use buried::way_out;
pub(crate) use clip::{Manifold, Reference, Tolerances};
pub(crate) use generate::Generator;
pub(crate) use outline::Outline;
pub(crate) use side::Side;
