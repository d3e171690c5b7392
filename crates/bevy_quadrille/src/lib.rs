#![doc = include_str!("../README.md")]

mod collisions;
mod components;
#[cfg(feature = "debug")]
mod debug;
mod error;
mod follow;
mod link;
mod messages;
mod moves;
mod plugin;
mod query;
mod results;
mod stretch;
mod tiles;
mod world;

pub use collisions::Collisions;
pub use components::{Collider, ColliderDisabled, CollisionLayers, FixedCollider, OneWay, Sensor};
#[cfg(feature = "debug")]
pub use debug::{ColliderGizmos, QuadrilleDebugPlugin};
pub use error::CollisionError;
pub use follow::sync_colliders;
pub use messages::{ColliderRefused, CollisionBegan, CollisionEnded};
pub use moves::Move;
pub use plugin::{QuadrillePlugin, QuadrilleSystems};
pub use quadrille;
#[doc(no_inline)]
pub use quadrille::{Method, Mover, Response, Shape, Side, Tile, TileGrid};
pub use query::{CollisionFilter, CollisionQuery};
pub use results::{Contact, FoundTile, Hit, Moved, Nearest};
pub use world::CollisionWorld;
