//! What a map says, whichever editor it came from.
//!
//! A `Level` has `Layer`s, which hold `Cells` or `Object`s. A `Palette` says what the values in
//! cells stand for. Each of these may have `Labels`, whose properties may be `marks` for collision.

mod cells;
mod labels;
mod layer;
mod level;
pub(crate) mod marks;
mod value;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::error::{Error, Result};
pub(crate) use cells::{Cells, FLIP_DIAGONAL, FLIP_X, FLIP_Y, NOTHING, Run, VALUE_MASK};
pub(crate) use labels::{Labels, Stack};
pub use layer::{Layer, LayerKind, ValueCount};
pub(crate) use layer::{RuleTile, Source, to_vec2};
pub(crate) use level::Level;
pub use value::{Properties, Value};

/// Something drawn on a tile or an object layer. It turns clockwise about its position.
#[derive(Clone, Debug, Default)]
pub(crate) struct Object {
    /// Its id in Tiled, or else its place on the layer, from 1.
    pub id: u32,
    pub labels: Arc<Labels>,
    pub position: [f64; 2],
    pub size: [f64; 2],
    pub degrees: f64,
    pub is_hidden: bool,
    pub form: Form,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Form {
    #[default]
    Rect,
    Ellipse,
    Capsule,
    Polygon(Arc<[[f64; 2]]>),
    Polyline(Arc<[[f64; 2]]>),
    /// A tile with its flips. A template numbers tiles by a palette of its own.
    Tile(u32, Palette),
    /// A rectangle in LDtk, whose position is at `pivot`, in fractions of its size.
    Entity {
        iid: Box<str>,
        pivot: [f64; 2],
    },
    Point,
    Text(Arc<str>),
}

impl Object {
    /// Whether it is a point or a piece of text, which is never solid.
    pub fn is_marker(&self) -> bool {
        matches!(self.form, Form::Point | Form::Text(_))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tileset {
    pub name: String,
    /// Its class and properties, which its tiles fall back on.
    pub labels: Labels,
    pub tile_size: [f64; 2],
    /// No tile had this id or a higher one when it was saved. Its image may have grown since.
    pub id_limit: Option<u32>,
    pub offset: [f64; 2],
    /// Tiles are drawn at the size of the map's cells, not their own.
    pub fits_grid: bool,
    /// A resized tile keeps its proportions, and is centred.
    pub keeps_aspect: bool,
    /// The point of a tile object that its position names, as fractions of its size.
    pub anchor: [f64; 2],
    /// Only the tiles of which something is said.
    pub tiles: BTreeMap<u32, TileInfo>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct TileInfo {
    pub labels: Labels,
    /// Set if the tile has an image of its own.
    pub size: Option<[f64; 2]>,
    pub drawn: Vec<Object>,
}

/// A tileset, or why it can't be had. That is an error only for a rule that needs it.
pub(crate) type MaybeTileset = Result<Arc<Tileset>>;

/// What a layer's values stand for: tilesets, sorted by their first value.
#[derive(Clone, Debug, Default)]
pub(crate) struct Palette(Arc<[(u32, MaybeTileset)]>);

/// What is known of one value.
#[derive(Clone, Copy)]
pub(crate) enum Entry<'a> {
    /// The map has no tilesets.
    Plain,
    Missing(&'a Error),
    Found(&'a Tileset, Option<&'a TileInfo>),
}

impl Palette {
    pub fn new(mut tilesets: Vec<(u32, MaybeTileset)>) -> Self {
        tilesets.sort_by_key(|(first, _)| *first);
        Self(tilesets.into())
    }

    /// A palette in which values stand for themselves, and these have labels.
    pub fn labelled(labels: impl IntoIterator<Item = (u32, Labels)>) -> Self {
        let info = |(value, labels)| (value, TileInfo { labels, ..TileInfo::default() });
        let tiles = labels.into_iter().map(info).collect();
        Self::new(vec![(0, Ok(Arc::new(Tileset { tiles, ..Tileset::default() })))])
    }

    /// Every tile of which something is said.
    pub fn tiles(&self) -> impl Iterator<Item = &TileInfo> {
        self.0.iter().flat_map(|(_, tileset)| tileset).flat_map(|tileset| tileset.tiles.values())
    }

    /// The tileset of a value that is beyond the tiles that it states.
    pub fn outgrown_by(&self, value: u32) -> Option<&Tileset> {
        let (first, tileset) = self.owner(value)?;
        tileset.as_deref().ok().filter(|it| it.id_limit.is_some_and(|limit| value - first >= limit))
    }

    fn owner(&self, value: u32) -> Option<&(u32, MaybeTileset)> {
        self.0[..self.0.partition_point(|(first, _)| *first <= value)].last()
    }

    /// Looks up a value that has no flips.
    pub fn entry(&self, value: u32) -> Result<Entry<'_>> {
        match self.owner(value) {
            None if self.0.is_empty() => Ok(Entry::Plain),
            None => Err(Error::invalid(format!(
                "unknown tile {value}: the first tileset starts at {}",
                self.0[0].0
            ))),
            Some((_, Err(error))) => Ok(Entry::Missing(error)),
            Some((first, Ok(tileset))) => {
                Ok(Entry::Found(tileset, tileset.tiles.get(&(value - first))))
            }
        }
    }
}

impl<'a> Entry<'a> {
    pub fn info(self) -> Option<&'a TileInfo> {
        if let Self::Found(_, info) = self { info } else { None }
    }

    /// Why the tileset couldn't be read, if it couldn't.
    pub fn missing(self) -> Option<&'a Error> {
        if let Self::Missing(error) = self { Some(error) } else { None }
    }
}
