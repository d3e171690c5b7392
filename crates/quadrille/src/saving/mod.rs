//! What each part needs to store itself. `docs/saving.md` describes the bytes.
//!
//! A `container` holds two `stream`s of postcard: the state, whose format is kept for good, and the
//! caches, which another version may drop. `values` has the serde forms of the plain types.
//!
//! Each part of the library has a `saving` file, which names every field of what it saves, so that a
//! new field doesn't compile until it is saved too. What can be worked out again is left out. What
//! is read is checked until no later call can panic on it.

mod container;
mod stream;
mod values;

pub(crate) use container::{Contents, Loader, Saver};
pub(crate) use stream::{Reader, Repeats, Writer};
pub(crate) use values::{Unbounded, is_bounded, is_direction, stored_as};
