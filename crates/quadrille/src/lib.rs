//! Fast, exact collision for 2D games.

#![no_std]
#![allow(dead_code, unused_imports)]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod error;
mod index;
mod math;
mod motion;
mod shape;
mod tiles;
mod world;

pub use error::{Error, Result};
pub use index::*;
pub use math::{Aabb, MAX_COORDINATE, Pose, Rotation, Vec2};
pub use motion::*;
pub use shape::*;
pub use tiles::*;
pub use world::*;
