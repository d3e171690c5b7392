//! Tests of `World` through its public interface.

#[path = "../support/allocator.rs"]
mod allocator;

mod bad_input;
mod behaviour;
mod grids;
mod hostile;
mod inspection;
mod interface;
mod layers;
mod memory;
mod model;
mod one_way;
mod pitfalls;
mod properties;
mod rollback;
mod sequences;
mod support;
