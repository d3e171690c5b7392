//! What the fuzz targets share with the mutation tests.

#[path = "../../crates/quadrille-maps/tests/maps/exercise.rs"]
pub mod exercise;
