//! Runs the built command, as a user would.

mod bake;
mod pairs;
mod support;
