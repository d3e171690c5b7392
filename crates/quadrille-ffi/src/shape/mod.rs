//! Shapes, with no world.

pub(crate) mod constructors;
mod info;
pub(crate) mod pairs;
