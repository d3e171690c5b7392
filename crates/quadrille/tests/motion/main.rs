//! Tests of movers, bodies and bullets through the public interface.

#[path = "../support/allocator.rs"]
mod allocator;

mod bad_input;
mod bodies;
mod bullets;
mod clutter;
mod ground;
mod pitfalls;
mod repeatable;
mod responses;
mod riding;
mod short_soaks;
mod soak;
mod stage;
mod stuck;
mod turning;
