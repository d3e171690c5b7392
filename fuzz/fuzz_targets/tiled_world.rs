//! Fuzzes the readers of Tiled's worlds and projects.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    quadrille_fuzz::exercise::map("map.world", input);
});
