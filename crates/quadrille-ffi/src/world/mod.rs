//! A world and its colliders, and what touches what in it.

mod collider;
pub(crate) mod contacts;
pub(crate) mod debug;
pub(crate) mod lifecycle;
mod material;
mod method;
mod saving;
