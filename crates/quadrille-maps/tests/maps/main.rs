//! Tests of the readers and of baking, through the public interface.

mod bad_input;
mod boxes;
mod choices;
mod exercise;
mod grids;
mod layers;
mod ldtk;
mod mutation;
mod public_maps;
mod support;
mod tiled;
mod world;
