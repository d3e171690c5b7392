//! Tests of movers, bodies and bullets through the public interface.

#[path = "../support/allocator.rs"]
mod allocator;

mod among_rigid;
mod bad_input;
mod bodies;
mod bullets;
mod clutter;
mod gravity;
mod ground;
mod materials;
mod moving;
mod pitfalls;
mod platforming;
mod repeatable;
mod responses;
mod settings;
mod short_soaks;
mod skimming;
mod soak;
mod stage;
mod touching;
mod turning;
mod walking;
