//! Tests of `World` through its public interface.

#[path = "../support/allocator.rs"]
mod allocator;

mod bad_input;
mod behaviour;
mod bulk;
mod grids;
mod heaps;
mod hostile;
mod inspection;
mod interface;
mod layers;
mod memory;
mod model;
mod one_way;
mod pitfalls;
mod properties;
mod rare_masks;
mod rollback;
mod sequences;
mod support;
mod threads;
