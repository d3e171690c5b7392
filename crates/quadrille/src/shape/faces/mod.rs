//! Tests against a solid of many pieces, or a tile grid, that never catch on its seams.
//!
//! Only the exposed boundary (`boundary`) has faces (`face`). Each admits its own normal, and at a
//! convex corner those up to its neighbour's, as ghost vertices do in a chain. A convex shape is
//! tested against them one at a time: `probe` for contacts, and `sweep` for casts.

pub(super) mod boundary;
mod face;
mod probe;
mod sweep;

pub(crate) use boundary::{Neighbourhood, chord};
pub(crate) use face::{Cone, Face};
pub(crate) use probe::{Miss, Probe};
pub(crate) use sweep::Sweep;
