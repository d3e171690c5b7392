//! One layer of a map that has been read but not yet baked.

use std::sync::Arc;

use quadrille::Vec2;

use super::{Cells, Labels, Level, Object, Palette};
use crate::error::{Result, quoted};

/// One layer of one level of a [`Map`](crate::Map).
#[derive(Clone, Debug)]
pub struct Layer {
    /// Its place in the map.
    pub(crate) index: usize,
    pub(crate) level: Option<Arc<Level>>,
    pub(crate) labels: Arc<Labels>,
    pub(crate) kind: LayerKind,
    pub(crate) source: Source,
    pub(crate) has_parallax: bool,
    pub(crate) cell_size: [f64; 2],
    pub(crate) offset: [f64; 2],
    pub(crate) cells: Cells,
    /// The value that stands for no tile, if one does.
    pub(crate) empty: Option<u32>,
    pub(crate) palette: Palette,
    /// The tagged tiles that an IntGrid's rules have placed, sorted by cell, and their tileset.
    pub(crate) rule_tiles: Vec<RuleTile>,
    pub(crate) rule_palette: Palette,
    /// A missing template is an error only if this layer is baked.
    pub(crate) objects: Result<Vec<Object>>,
}

/// What a [`Layer`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LayerKind {
    /// Tiles from tilesets, in Tiled or LDtk.
    Tiles,
    /// Shapes and tiles placed freely in Tiled, or entities in LDtk.
    Objects,
    /// An LDtk IntGrid.
    IntGrid,
    /// The numbers of a CSV file.
    Numbers,
    /// An image: 1 where it is dark or opaque, and 0 elsewhere.
    Pixels,
    /// Characters. A digit's value is itself, and any other's is its code point.
    Text,
}

/// How often a layer uses one value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ValueCount {
    /// The value, without flips. In Tiled it is the global tile id.
    pub value: u32,
    /// The value's name in LDtk, the tile's class in Tiled, or the character.
    pub name: Option<String>,
    /// The number of cells that hold it.
    pub cells: u64,
}

/// How a layer's cells came about. LDtk's export to Tiled has all three as tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Hand,
    IntGrid,
    /// Art that LDtk has made from an IntGrid.
    Rules,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RuleTile {
    pub cell: [i32; 2],
    /// The tile with its flips.
    pub flagged: u32,
    /// The IntGrid's value under it.
    pub value: u32,
}

impl Layer {
    /// A layer with no name, whose cells are one unit square and empty where they hold 0.
    pub(crate) fn new(kind: LayerKind, cells: Cells) -> Self {
        Self {
            index: 0,
            level: None,
            labels: Arc::default(),
            kind,
            source: Source::Hand,
            has_parallax: false,
            cell_size: [1.0; 2],
            offset: [0.0; 2],
            cells,
            empty: Some(0),
            palette: Palette::default(),
            rule_tiles: Vec::new(),
            rule_palette: Palette::default(),
            objects: Ok(Vec::new()),
        }
    }

    /// The LDtk level that holds it, as `World/Level` if the project has worlds, or its map in a
    /// Tiled world.
    pub fn level(&self) -> Option<&str> {
        self.level.as_ref()?.name()
    }

    /// The depth of its LDtk level. Greater is above.
    pub fn depth(&self) -> Option<i32> {
        self.level.as_ref()?.depth
    }

    /// Whether it scrolls at a speed of its own, so that its place depends on the camera.
    pub fn has_parallax(&self) -> bool {
        self.has_parallax
    }

    /// Its name. An image, CSV or text file has one layer, with none.
    pub fn name(&self) -> Option<&str> {
        (!self.is_whole_file()).then_some(&self.labels.name)
    }

    /// What it holds.
    pub fn kind(&self) -> LayerKind {
        self.kind
    }

    /// Its width and height in cells.
    pub fn size(&self) -> [u32; 2] {
        self.cells.size()
    }

    /// The size of a cell in pixels, or 1 × 1 if the file doesn't say.
    pub fn cell_size(&self) -> Vec2 {
        to_vec2(self.cell_size)
    }

    /// Where cell (0, 0) starts, in pixels, after the offsets of its groups or level.
    pub fn offset(&self) -> Vec2 {
        to_vec2(self.offset)
    }

    /// The values in its cells, in order, except the empty one.
    ///
    /// # Errors
    ///
    /// If there are more than about a million different values.
    pub fn values(&self) -> Result<Vec<ValueCount>> {
        let census = self.cells.census().map_err(|error| error.within(self.place()))?;
        let count = |(value, cells)| {
            let info = self.palette.entry(value).ok().and_then(|entry| entry.info());
            let name = info.map(|info| &info.labels.class).filter(|name| !name.is_empty());
            ValueCount { value, name: name.cloned(), cells }
        };
        Ok(census.into_iter().filter(|(value, _)| Some(*value) != self.empty).map(count).collect())
    }

    /// The number of objects on it.
    ///
    /// # Errors
    ///
    /// If an object or its template could not be read.
    pub fn object_count(&self) -> Result<usize> {
        self.objects.as_ref().map(Vec::len).map_err(Clone::clone)
    }

    /// Its objects, except points and text.
    pub(crate) fn drawn_objects(&self) -> Result<impl Iterator<Item = &Object>> {
        let objects = self.objects.as_ref().map_err(Clone::clone)?;
        Ok(objects.iter().filter(|object| !object.is_marker()))
    }

    pub(crate) fn is_whole_file(&self) -> bool {
        matches!(self.kind, LayerKind::Numbers | LayerKind::Pixels | LayerKind::Text)
    }

    /// Where it is, for a message.
    pub(crate) fn place(&self) -> String {
        match (self.level(), self.name()) {
            (Some(level), Some(name)) => format!("level {}: layer {}", quoted(level), quoted(name)),
            (_, Some(name)) => format!("layer {}", quoted(name)),
            (_, None) => "the grid".into(),
        }
    }
}

pub(crate) fn to_vec2([x, y]: [f64; 2]) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}
