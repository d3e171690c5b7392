//! Tile grids: storage, merging, outlines, islands, and tests against tiles.
