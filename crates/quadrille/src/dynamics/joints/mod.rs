//! Joints between rigid bodies.
//!
//! A `joint` is described in the world. `state` is the same in its bodies' own frames, and makes the
//! solver's rows: every kind is a point, or some axes, or both. The `list` keeps them by id.

mod joint;
mod list;
#[cfg(feature = "serde")]
mod saving;
mod state;

pub use joint::Joint;
pub use list::{BrokenJoint, JointId};

pub(crate) use joint::Kind as JointKind;
pub(crate) use list::Joints;
pub(crate) use state::End;
