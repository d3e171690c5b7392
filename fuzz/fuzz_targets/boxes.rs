//! Fuzzes the reader of lists of boxes.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    quadrille_fuzz::exercise::boxes("boxes.csv", input);
});
