//! Fuzzes the reader of text maps.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    quadrille_fuzz::exercise::map("map.txt", input);
});
