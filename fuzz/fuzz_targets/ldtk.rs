//! Fuzzes the reader of LDtk projects.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    quadrille_fuzz::exercise::map("map.ldtk", input);
});
