//! A level of an LDtk project, or one Tiled map.

use super::Labels;

#[derive(Debug, Default)]
pub(crate) struct Level {
    /// Its place in the map.
    pub index: usize,
    /// The names that choose it, its full name first. A Tiled map that is opened alone has none.
    pub names: Vec<String>,
    /// The LDtk world that holds it, if the project has several.
    pub world: Option<String>,
    /// Only LDtk's levels have one.
    pub depth: Option<i32>,
    pub origin: [f64; 2],
    pub size: [f64; 2],
    pub labels: Labels,
}

impl Level {
    pub fn name(&self) -> Option<&str> {
        self.names.first().map(String::as_str)
    }

    /// Whether it is a Tiled map, whose layers and object ids are its own affair.
    pub fn stands_alone(&self) -> bool {
        self.depth.is_none()
    }
}
