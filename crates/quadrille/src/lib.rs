//! Fast, exact collision for 2D games, with nothing to tune.
//!
//! ```
//! use quadrille::{Collider, Mover, Tile, TileGrid, World};
//!
//! let mut ground = TileGrid::new([1.0, 1.0])?;
//! ground.fill_rect([0, 0], [100, 1], Tile::SOLID)?;
//!
//! let mut world = World::new();
//! world.insert(Collider::tiles(ground).fixed())?;
//! let player = world.insert(Collider::rect(0.8, 1.8).at([2.0, 5.0]))?;
//!
//! // It falls to the floor, and slides on over the seams between the tiles.
//! let mut hits = Vec::new();
//! let moved = world.move_by(player, [20.0, -10.0], &Mover::new([0.0, 1.0]), &mut hits)?;
//! assert!(moved.grounded && (moved.position.x - 22.0).abs() < 0.01);
//! # Ok::<(), quadrille::Error>(())
//! ```
//!
//! # Where to start
//!
//! | To | Use |
//! | --- | --- |
//! | Find overlaps or neighbours among boxes in an array of your own | [`BoxIndex`] |
//! | Keep shapes, and get their pairs, contacts and events | [`World`], [`Collider`] |
//! | Ask what is at a place, nearby or in the way | [`World::query`], [`Query`] |
//! | Move a character, or a ship | [`World::move_by`], [`Mover`] |
//! | Bounce balls, or fire bullets in bulk | [`World::step`], [`Query::cast_bullets`] |
//! | Dig terrain, or export it to another engine | [`TileGrid`] |
//! | Test two shapes, with no world | [`Shape`] |
//!
//! # What holds everywhere
//!
//! - No unit and no direction for up is assumed. A vector may be given as an array, a tuple, a
//!   [`Vec2`], or any version of glam's.
//! - Things that only touch overlap, with depth 0. A shape that is cast hits only what it would go
//!   into, so it slides freely along a surface.
//! - Lists go into a `Vec` of yours, which is cleared first. Keep it between frames, and on one
//!   thread a warm frame allocates nothing.
//! - An edit with a NaN, a negative size or a number beyond [`MAX_COORDINATE`] fails with an
//!   [`Error`] and changes nothing. A query with one finds nothing. Neither panics.
//! - The same calls give the same bits on every machine, under every [`Method`] and on any number
//!   of threads. Only the order of a [`BoxIndex`]'s pairs and overlaps may differ.
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! | --- | --- | --- |
//! | `std` | on | SIMD chosen at run time, and queries that repack the index when that is quicker. Without it the crate needs only `alloc`. |
//! | `parallel` | on | Large jobs shared among threads of its own, as many as rayon's current pool has. It implies `std`. |
//! | `serde` | off | `World::save` and `World::load`, and serde for vectors, poses, ids, shapes, tiles, grids, colliders, joints and movers. It needs only `alloc`. |
//!
//! Unoptimised, the library is many times slower. To keep it fast in your debug builds, add this to
//! your `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package.quadrille]
//! opt-level = 3
//! ```

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod broad_phase;
mod colliders;
mod crowd;
mod digest;
mod dynamics;
mod error;
mod index;
mod math;
mod mover;
mod narrow_phase;
mod parallel;
mod prefetch;
mod query;
#[cfg(feature = "serde")]
mod saving;
mod shape;
mod snapshot;
mod tiles;
mod world;

pub use colliders::{Collider, Id, Material};
pub use crowd::CrowdOptions;
pub use dynamics::{BrokenJoint, Impact, Joint, JointId};
pub use error::{Error, Result};
pub use index::{BoxHit, BoxIndex, IndexCell, IndexStats, Method, Neighbor, Neighbors, TracedNode};
pub use math::{Aabb, MAX_COORDINATE, Pose, Rotation, Vec2};
pub use mover::{Move, Moved, Mover, Response};
pub use narrow_phase::{Contact, Event, EventKind};
pub use query::{Bullet, Filter, FoundTile, Hit, Nearest, Query};
pub use shape::{Gap, Shape, ShapeContact, ShapeHit, ShapeKind};
pub use tiles::{
    CellRect, Export, MassProperties, Merge, Outline, Side, Tile, TileChunk, TileGrid,
};
pub use world::{DebugLine, LineKind, World, WorldStats};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
