//! Saved worlds, with their checksums put right so that the rest is read, and then played on.

#![no_main]

#[allow(dead_code, reason = "the rest serves the other tests of saving")]
#[path = "../../crates/quadrille/tests/saving/game.rs"]
mod game;
#[path = "../../crates/quadrille/tests/saving/hostile.rs"]
mod hostile;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hostile::load_and_play(bytes);
});
