#![doc = include_str!("../README.md")]

mod collisions;
mod components;
#[cfg(feature = "debug")]
mod debug;
mod error;
#[cfg(feature = "maps")]
mod level;
mod messages;
mod plugin;
mod simulation;
mod sync;
mod world;

pub use collisions::Collisions;
pub use collisions::moves::Move;
pub use collisions::query::{CollisionFilter, CollisionQuery};
pub use collisions::results::{Contact, FoundTile, Hit, Moved, Nearest};
pub use collisions::split::SplitFrom;
pub use components::bodies::{
    AngularDamping, AngularVelocity, Body, Bounciness, CrowdAgent, Density, Friction, Gravity,
    GravityScale, LinearDamping, Mass, RotationLocked, SurfaceSpeed, TileMaterials, Velocity,
};
pub use components::joint::{Joint, JointKind};
pub use components::{Collider, ColliderDisabled, CollisionLayers, FixedCollider, OneWay, Sensor};
#[cfg(feature = "debug")]
pub use debug::{ColliderGizmos, QuadrilleDebugPlugin};
pub use error::CollisionError;
#[cfg(feature = "maps")]
pub use level::asset::{LevelAsset, LevelSettings};
#[cfg(feature = "maps")]
pub use level::{LevelObject, LevelRefused, LevelRoot, LevelTerrain, QuadrilleLevelPlugin};
pub use messages::{
    ColliderRefused, CollisionBegan, CollisionEnded, Impact, JointBroken, JointRefused,
};
pub use plugin::{QuadrillePlugin, QuadrilleSystems};
pub use quadrille;
#[doc(no_inline)]
pub use quadrille::{Method, Mover, Response, Shape, Side, Tile, TileGrid};
#[cfg(feature = "maps")]
pub use quadrille_maps;
pub use simulation::interpolation::Interpolated;
pub use sync::follow::sync_colliders;
pub use world::CollisionWorld;
