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
//! insert the [`Baked`] result. [`BoxList`] reads plain boxes from CSV.

mod bake;
mod boxes;
mod cells;
mod document;
mod error;
mod files;
mod grids;
mod layer;
mod ldtk;
mod limits;
mod map;
mod model;
mod number;
mod table;
mod text;
mod tiled;

pub use bake::{Baked, BakedLayer, BakedShape, Loaded, Materials, Options, Rule, load};
pub use boxes::BoxList;
pub use error::{Error, ErrorKind, Result};
pub use layer::{Layer, LayerKind, ValueCount};
pub use map::Map;
pub use number::DecimalMark;
