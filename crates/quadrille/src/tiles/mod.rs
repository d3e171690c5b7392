//! Tile grids: storage, merging, outlines, islands, and tests against tiles.

mod cells;
mod chunk;
mod collide;
mod export;
mod faces;
mod fill;
mod forms;
mod grid;
mod islands;
mod mass;
mod polygon;
mod stream;
mod table;
mod tile;

pub(crate) use collide::{PlacedGrid, TileContact, TileGap, TileHit};
pub use export::{CellRect, Export, Merge, Outline};
pub use grid::TileGrid;
pub use mass::MassProperties;
pub use stream::TileChunk;
pub use tile::{Side, Tile};
