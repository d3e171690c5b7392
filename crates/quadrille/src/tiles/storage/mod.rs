//! How tiles are kept. A `grid` is a `table` of 64 × 64 `chunk`s, which are bitmaps with a palette
//! of `forms` for the few tiles that are not full. `fill` and `stream` edit many cells at once.
//! Every edit keeps the count and the bounds exact, and the `moments` too if they are tracked.

mod cells;
mod checksum;
mod chunk;
mod fill;
mod forms;
mod grid;
mod moments;
mod polygon;
#[cfg(feature = "serde")]
mod saving;
mod side;
mod stream;
mod table;
mod tile;

pub(crate) use cells::{
    ALL_CELLS, Bitmap, CellBox, LAST, SIZE, bits_between, cell_in, key_of, offset_of, ones,
    origin_of, places, runs, swapped,
};
pub(crate) use chunk::Chunk;
pub use grid::TileGrid;
pub(crate) use moments::Moments;
pub(crate) use polygon::{CellPolygon, UNIT, side_of};
pub use side::Side;
pub use stream::TileChunk;
pub(crate) use table::reading_order;
pub(crate) use tile::Form;
pub use tile::Tile;

#[cfg(test)]
pub(crate) mod tests;
