//! Reads Tiled, LDtk, PNG, CSV and text maps, and lists of boxes.

#![allow(dead_code)]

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
mod table;
mod text;
mod tiled;

pub use boxes::{BoxList, DecimalMark};
pub use error::{Error, ErrorKind, Result};
pub use layer::{Layer, LayerKind, ValueCount};
pub use map::Map;
