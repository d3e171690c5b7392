//! The exact tests between colliders.
//!
//! `placed` tests any two things, each a shape or a grid. `batch` runs those tests over the broad
//! phase's candidates, to leave true pairs or make each `contact`, with a kernel for `circles`.
//! `events` compares the pairs with the last call's. Rigid bodies need more than a contact says,
//! and get a `manifold`.

mod batch;
mod circles;
mod contact;
mod events;
mod manifold;
mod placed;
#[cfg(feature = "serde")]
mod saving;

pub use contact::Contact;
pub use events::{Event, EventKind};

pub(crate) use batch::{NarrowPhase, overlap};
pub(crate) use events::Events;
pub(crate) use manifold::{Generator, Manifold, Outline, Reference, Side, Tolerances, way_out};
pub(crate) use placed::{Placed, Solid, any_cell};
