//! Tile grids, through the public interface.

#[path = "../support/allocator.rs"]
mod allocator;

mod cases;
mod caves;
mod degenerate;
mod extremes;
mod hostile;
mod islands;
mod materials;
mod merges;
mod one_way;
mod outlines;
mod per_cell;
mod samples;
mod scene;
mod storage;
mod tile;
mod two_grids;
mod ways_out;
