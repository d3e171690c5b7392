//! Opens a map, choosing the reader by the file's name and content.

use std::io;
use std::path::Path;

use crate::document::Node;
use crate::error::{Error, ErrorKind, Result};
use crate::files::{self, Files};
use crate::layer::Layer;
use crate::limits::BYTES;
use crate::{grids, ldtk, text, tiled};

/// A Tiled, LDtk, PNG, CSV or text map, read but not yet baked into colliders.
///
/// ```
/// use quadrille_maps::Map;
///
/// let no_other_files = |_: &_| Err(std::io::ErrorKind::NotFound.into());
/// let map = Map::from_bytes("room.csv", b"1,1,1\n1,0,2\n", no_other_files)?;
/// assert_eq!(map.layers()[0].size(), [3, 2]);
/// assert_eq!(map.layers()[0].values()?[0].cells, 4);
/// # Ok::<(), quadrille_maps::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Map {
    pub(crate) file: String,
    pub(crate) layers: Vec<Layer>,
    pub(crate) notes: Vec<String>,
}

impl Map {
    /// Reads a map, and the tilesets, templates and levels that it refers to.
    ///
    /// # Errors
    ///
    /// If a file is missing, damaged or too large, or the map is not orthogonal. A tileset or
    /// template that can't be read is an error only later, in a bake that needs it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::from_bytes(path, &files::read_named(path)?, files::read_referred)
    }

    /// Reads a map from memory. `fetch` is asked for each file that the map refers to, by a path
    /// that is joined to the folder of `path`, with `..` resolved.
    ///
    /// A map can name any path, so for maps from strangers let `fetch` refuse those outside
    /// their folder.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open).
    pub fn from_bytes(
        path: impl AsRef<Path>,
        bytes: &[u8],
        mut fetch: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self> {
        let path = path.as_ref();
        let mut notes = Vec::new();
        let layers = read(path, bytes, &mut Files::new(&mut fetch), &mut notes);
        let file = path.display().to_string();
        let mut layers = layers.map_err(|error| error.within(&file))?;
        layers.iter_mut().enumerate().for_each(|(index, layer)| layer.index = index);
        Ok(Self { file, layers, notes })
    }

    /// Every layer of every level, in the file's order, except images and LDtk's entities.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// What was assumed in reading the file, for showing to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

fn read(
    path: &Path,
    bytes: &[u8],
    files: &mut Files,
    notes: &mut Vec<String>,
) -> Result<Vec<Layer>> {
    BYTES.check(bytes.len() as u64)?;
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if extension == "png" || bytes.starts_with(b"\x89PNG") {
        return Ok(vec![grids::read_png(bytes, notes)?]);
    }
    let text = text::decode(bytes)?;
    let is_document = match &*extension {
        "tmx" | "tmj" | "json" | "xml" | "ldtk" | "ldtkl" => true,
        "csv" | "tsv" | "txt" => false,
        _ => text.trim_start().starts_with(['<', '{']),
    };
    if !is_document {
        return Ok(vec![grids::read_text(&text, notes)?]);
    }
    let root = Node::parse(&text)?;
    let unsupported = |cause: &str| Err(Error::new(ErrorKind::Unsupported, cause));
    match &*root.keyword("type") {
        "tileset" | "template" => unsupported("this is not a map; open the map that uses it"),
        "world" => unsupported("this is a Tiled world; open each of its maps"),
        "map" => tiled::read(root, path, files),
        _ if root.has("layers") && root.has("tilewidth") => tiled::read(root, path, files),
        _ if root.has("levels") || root.has("layerInstances") => ldtk::read(root, path, files),
        _ => unsupported("this is neither a Tiled map nor an LDtk project"),
    }
}
