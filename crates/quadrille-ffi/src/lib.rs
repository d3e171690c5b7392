//! Quadrille's C interface. `include/quadrille.h` is made from this source, docs included.
//!
//! A pointer to one value is an `Option` of a reference or a `Box`, which C sees as a pointer that
//! may be null. Only arrays, and objects that may be passed twice, need raw pointers.

#![allow(unsafe_code, reason = "this is the C interface")]
#![allow(clippy::missing_safety_doc, reason = "one contract, atop the header, covers every call")]
#![allow(clippy::unit_arg, reason = "a call that cannot fail is still the body of one that can")]

mod boundary;
mod box_index;
mod dynamics;
mod motion;
mod query;
mod shape;
mod tiles;
mod world;

/// The version of this header, as major * 1000000 + minor * 1000 + patch.
pub const QDR_VERSION: u32 = 1000;

/// The version of the library, which must be no older than the header's `QDR_VERSION`.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_version() -> u32 {
    QDR_VERSION
}

#[test]
fn the_version_is_that_of_the_crate() {
    let parts = env!("CARGO_PKG_VERSION").split('.').map(|part| part.parse::<u32>().unwrap());
    assert_eq!(qdr_version(), parts.fold(0, |version, part| version * 1000 + part));
}
