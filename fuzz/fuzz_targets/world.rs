//! Sequences of calls on a world and its tile grids, with hostile numbers, against a plain list.

#![no_main]

#[path = "../../crates/quadrille/tests/world/model/mod.rs"]
mod model;
#[allow(dead_code, reason = "the rest serves the other tests of the world")]
#[path = "../../crates/quadrille/tests/world/support.rs"]
mod support;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| model::play_any(bytes));
