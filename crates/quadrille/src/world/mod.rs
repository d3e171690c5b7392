//! The public face. A `World` owns the parts, checks each call, and hands it to one of them.
//!
//! `lifecycle` has the type, and each other file one section of its methods.

mod checksum;
mod contacts;
mod crowds;
mod debug;
mod edits;
mod joints;
mod lifecycle;
mod moves;
mod properties;
mod rigid;
#[cfg(feature = "serde")]
mod saving;
mod step;
mod surfaces;
mod tile_edits;

pub use debug::{DebugLine, LineKind, WorldStats};
pub use lifecycle::World;
