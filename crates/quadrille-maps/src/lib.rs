//! Turns Tiled, LDtk, PNG, CSV and text maps into [Quadrille](quadrille) colliders.
//!
//! [`load`] does it in one call, by the usual conventions for what is solid:
//!
//! ```no_run
//! let mut world = quadrille::World::new();
//! let loaded = quadrille_maps::load("level.tmx", &mut world)?;
//! println!("{}", loaded.notes.join("\n"));
//! # Ok::<(), quadrille_maps::Error>(())
//! ```
//!
//! To choose for yourself, read a [`Map`], [`bake`](Map::bake) it with [`Options`], and use or
//! insert the [`Baked`] result. [`Map::objects`] lists its spawn points, triggers and the like.
//! [`BoxList`] reads plain boxes from CSV.

mod bake;
mod boxes;
mod document;
mod error;
mod files;
mod grids;
mod ldtk;
mod limits;
mod map;
mod model;
mod number;
mod table;
mod text;
mod tiled;

pub use bake::{
    Baked, BakedLayer, BakedShape, Level, Loaded, Materials, Object, Objects, Options, Rule, load,
};
pub use boxes::BoxList;
pub use error::{Error, ErrorKind, Result};
pub use map::{Map, ReadOptions};
pub use model::{Layer, LayerKind, Properties, Value, ValueCount};
pub use number::DecimalMark;
