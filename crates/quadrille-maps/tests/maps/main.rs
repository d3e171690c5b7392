//! Tests of the readers and of baking, through the public interface.

mod bad_input;
mod boxes;
mod choices;
mod encodings;
mod exercise;
mod grids;
mod layers;
mod ldtk;
mod marks;
mod misread;
mod mutation;
mod objects;
mod public_maps;
mod public_objects;
mod support;
mod tiled;
mod world;
