#![doc = include_str!("../README.md")]

mod bodies;
mod collisions;
mod components;
#[cfg(feature = "debug")]
mod debug;
mod error;
mod follow;
mod forces;
mod interpolation;
mod joint;
mod joints;
#[cfg(feature = "maps")]
mod level;
#[cfg(feature = "maps")]
mod level_asset;
mod link;
mod messages;
mod moves;
mod plugin;
mod query;
mod results;
mod settings;
mod split;
mod step;
mod stretch;
mod tiles;
mod world;

pub use bodies::{
    AngularDamping, AngularVelocity, Body, Bounciness, CrowdAgent, Density, Friction, Gravity,
    GravityScale, LinearDamping, Mass, RotationLocked, SurfaceSpeed, TileMaterials, Velocity,
};
pub use collisions::Collisions;
pub use components::{Collider, ColliderDisabled, CollisionLayers, FixedCollider, OneWay, Sensor};
#[cfg(feature = "debug")]
pub use debug::{ColliderGizmos, QuadrilleDebugPlugin};
pub use error::CollisionError;
pub use follow::sync_colliders;
pub use interpolation::Interpolated;
pub use joint::{Joint, JointKind};
#[cfg(feature = "maps")]
pub use level::{LevelObject, LevelRefused, LevelRoot, LevelTerrain, QuadrilleLevelPlugin};
#[cfg(feature = "maps")]
pub use level_asset::{LevelAsset, LevelSettings};
pub use messages::{
    ColliderRefused, CollisionBegan, CollisionEnded, Impact, JointBroken, JointRefused,
};
pub use moves::Move;
pub use plugin::{QuadrillePlugin, QuadrilleSystems};
pub use quadrille;
#[doc(no_inline)]
pub use quadrille::{Method, Mover, Response, Shape, Side, Tile, TileGrid};
#[cfg(feature = "maps")]
pub use quadrille_maps;
pub use query::{CollisionFilter, CollisionQuery};
pub use results::{Contact, FoundTile, Hit, Moved, Nearest};
pub use split::SplitFrom;
pub use world::CollisionWorld;
