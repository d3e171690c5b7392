//! Calls the function that a user gave to a query or a move.

use wasm_bindgen::prelude::wasm_bindgen;

use crate::wire::{Write, reply};

#[wasm_bindgen(raw_module = "../../src/callback.js")]
extern "C" {
    /// It never throws.
    fn answer(count: i32) -> usize;
}

pub fn ask(question: &dyn Write) -> usize {
    answer(reply(question))
}
