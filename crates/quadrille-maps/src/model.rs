//! What a map says about its tiles and objects, whichever editor it came from.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::error::{Error, Result, quoted};
use crate::text::folded;

/// The words that a designer has attached to a layer, tile or object.
#[derive(Clone, Debug, Default)]
pub(crate) struct Labels {
    pub name: String,
    pub class: String,
    /// Values by folded name.
    pub properties: BTreeMap<String, String>,
    /// A layer's group, or an object's template.
    pub parent: Option<Arc<Labels>>,
}

impl Labels {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn set(&mut self, property: &str, value: &str) {
        self.properties.insert(folded(property), value.trim().into());
    }

    /// These labels, then those that they inherit.
    pub fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |labels| labels.parent.as_deref())
    }

    /// The nearest value of any of these folded property names.
    pub fn property(&self, names: &[&str]) -> Option<&str> {
        let own = |labels| names.iter().find_map(|name| Self::own_property(labels, name));
        self.lineage().find_map(own)
    }

    fn own_property(&self, name: &str) -> Option<&str> {
        self.properties.get(name).map(String::as_str)
    }

    /// The nearest name that isn't empty.
    pub fn inherited_name(&self) -> &str {
        self.lineage().map(|labels| &*labels.name).find(|name| !name.is_empty()).unwrap_or("")
    }
}

/// Something drawn on a tile or an object layer. It turns clockwise about its position.
#[derive(Clone, Debug, Default)]
pub(crate) struct Object {
    pub id: u32,
    pub labels: Arc<Labels>,
    pub position: [f64; 2],
    pub size: [f64; 2],
    pub degrees: f64,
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
    /// A point or a piece of text, which is never solid.
    Marker,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tileset {
    pub name: String,
    pub tile_size: [f64; 2],
    /// No tile has this id or a higher one. Old files don't say.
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

    /// Looks up a value that has no flips.
    pub fn entry(&self, value: u32) -> Result<Entry<'_>> {
        let unknown = |why: String| Err(Error::invalid(format!("unknown tile {value}: {why}")));
        match self.0[..self.0.partition_point(|(first, _)| *first <= value)].last() {
            None if self.0.is_empty() => Ok(Entry::Plain),
            None => unknown(format!("the first tileset starts at {}", self.0[0].0)),
            Some((_, Err(error))) => Ok(Entry::Missing(error)),
            Some((first, Ok(tileset))) => match tileset.id_limit {
                Some(limit) if value - first >= limit => unknown(format!(
                    "tileset {} starts at {first} and has {limit} tiles",
                    quoted(&tileset.name)
                )),
                _ => Ok(Entry::Found(tileset, tileset.tiles.get(&(value - first)))),
            },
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
