//! Tile grids. `storage` holds and edits the tiles, and the rest only read it: `collide` for the
//! exact tests, `export` for other engines, `islands` and `mass`. `faces` says what is exposed.

mod collide;
mod export;
mod faces;
mod islands;
mod mass;
mod storage;

pub(crate) use collide::{FaceRun, PlacedGrid, floor};
pub use export::{CellRect, Export, Merge, Outline};
pub use mass::MassProperties;
pub use storage::{Side, Tile, TileChunk, TileGrid};
