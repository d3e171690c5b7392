//! The exact tests between colliders.
//!
//! `placed` tests any two things, each a shape or a grid. `batch` runs those tests over the broad
//! phase's candidates, to leave true pairs or make each `contact`. `events` compares the pairs with
//! the last call's.

mod batch;
mod contact;
mod events;
mod placed;

pub use contact::Contact;
pub use events::{Event, EventKind};

pub(crate) use batch::{NarrowPhase, overlap};
pub(crate) use events::Events;
pub(crate) use placed::{Placed, Solid, any_cell};
