//! The wasm inside the npm package. Users see only the TypeScript in `../src`, which checks the
//! types of their arguments, and has a call for each one here.

mod box_index;
mod wire;
#[cfg(feature = "world")]
mod world;
