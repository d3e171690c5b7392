//! Fuzzes the reader of Tiled's JSON.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    quadrille_fuzz::exercise::map("map.tmj", input);
});
