//! Fuzzes the reader of PNG maps.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    quadrille_fuzz::exercise::map("map.png", input);
});
