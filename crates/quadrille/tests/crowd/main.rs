//! Tests of `World::move_crowd` through its public interface.

#[path = "../support/allocator.rs"]
mod allocator;

mod bad_input;
mod bodies;
mod parting;
mod pushed;
mod repeatable;
mod stage;
mod walls;
mod weights;
