//! Colliders by id, with layers, pairs, contacts, events, queries and debug lines.

mod candidates;
mod casts;
mod collider;
mod contacts;
mod debug;
mod edits;
mod events;
mod filter;
mod groups;
mod id;
mod layers;
mod lifecycle;
mod motion_state;
mod narrow;
mod nearest;
mod overlaps;
mod pair_sort;
#[rustfmt::skip]
mod placed;
mod properties;
mod query;
mod records;
mod store;
mod threads;
mod tile_edits;

pub use casts::Hit;
pub use collider::Collider;
pub use contacts::Contact;
pub use debug::{DebugLine, LineKind, WorldStats};
pub use events::{Event, EventKind};
pub use filter::Filter;
pub use id::Id;
pub use lifecycle::World;
pub use nearest::Nearest;
pub use overlaps::FoundTile;
pub use query::Query;

pub(crate) use layers::Between;
pub(crate) use motion_state::{Flight, Footing, Forecast, LastMove, Link, StepBuffers};
pub(crate) use pair_sort::SlotPair;
pub(crate) use placed::{Placed, Solid, Strike};
pub(crate) use records::{Form, Hot};
pub(crate) use store::Store;
