//! The exact tests against a grid at a pose (`placed`).
//!
//! Arguments and results are in the world. The work is done in the grid's frame, in `f64`, where
//! the corner of every cell is exact. `scan` lists the tiles in a box, and `search` finds the best.
//! `overlap` and `distance` look at whole tiles (`corners`). Everything that gives a normal looks
//! only at exposed faces (`surface`), so no seam can give one: `contact`, `cast`, `grid_grid` and
//! `face_runs`.

mod blocks;
mod cast;
mod contact;
mod corners;
mod distance;
mod face_runs;
mod grid_grid;
mod overlap;
mod placed;
mod scan;
mod search;
mod surface;

pub(crate) use corners::TilePolygon;
pub(crate) use distance::Closest;
pub(crate) use face_runs::FaceRun;
pub(crate) use placed::{PlacedGrid, axes, floor, rough_floor};
pub(crate) use scan::Tiles;
pub(crate) use search::{Block, Earliest, Region, best_first, up_to};
pub(crate) use surface::flat_face;
