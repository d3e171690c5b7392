//! Tiles and their grids, alone or as colliders.

pub(crate) mod chunks;
pub(crate) mod export;
pub(crate) mod grid;
mod in_world;
pub(crate) mod tile;
