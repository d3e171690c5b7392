//! Opens a map, choosing the reader by the file's name and content.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::document::Node;
use crate::error::{Error, ErrorKind, Result};
use crate::files::{self, Files};
use crate::limits::BYTES;
use crate::model::{Layer, Level};
use crate::text::Text;
use crate::{grids, ldtk, tiled};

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
    pub(crate) levels: Vec<Arc<Level>>,
    pub(crate) layers: Vec<Layer>,
    pub(crate) notes: Vec<String>,
    /// The error for a property that isn't UTF-8, which is given only if it is used.
    pub(crate) garbled: Option<Error>,
}

/// What a Tiled map or world needs but doesn't name, for [`Map::open_with`] and
/// [`Map::from_bytes_with`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct ReadOptions {
    pub(crate) project: Option<PathBuf>,
    pub(crate) neighbors: Option<Vec<String>>,
}

impl ReadOptions {
    /// No choices made.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes classes and enums from this `.tiled-project`. The path is not relative to the map.
    pub fn project(self, path: impl Into<PathBuf>) -> Self {
        Self { project: Some(path.into()), ..self }
    }

    /// Gives the names of the files beside a `.world`, for its patterns to match. A world that is
    /// opened by path doesn't need them.
    pub fn neighbors(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { neighbors: Some(names.into_iter().map(Into::into).collect()), ..self }
    }
}

impl Map {
    /// Reads a map, and the tilesets, templates and levels that it refers to. A Tiled map also
    /// gets the nearest `.tiled-project` in its folder or above.
    ///
    /// # Errors
    ///
    /// If a file is missing, damaged or too large, or the map is not orthogonal. A tileset or
    /// template that can't be read is an error only later, in a bake that needs it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, &ReadOptions::new())
    }

    /// Like [`open`](Self::open), with options.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open).
    pub fn open_with(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        let path = path.as_ref();
        Self::new(path, &files::read_named(path)?, options, Files::on_disk())
    }

    /// Reads a map from memory. `fetch` is asked for each file that the map refers to, by a path
    /// that is joined to the folder of `path`, with `..` resolved. No other file is looked at.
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
        fetch: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self> {
        Self::from_bytes_with(path, bytes, &ReadOptions::new(), fetch)
    }

    /// Like [`from_bytes`](Self::from_bytes), with options. `fetch` is asked for the project too.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open).
    pub fn from_bytes_with(
        path: impl AsRef<Path>,
        bytes: &[u8],
        options: &ReadOptions,
        mut fetch: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self> {
        Self::new(path.as_ref(), bytes, options, Files::fetched_by(&mut fetch))
    }

    /// Every layer of every level but the images, in the file's order. LDtk's layers of entities
    /// come after all the others.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// What was assumed in reading the file, for showing to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    fn new(path: &Path, bytes: &[u8], options: &ReadOptions, mut files: Files) -> Result<Self> {
        let file = path.display().to_string();
        let mut map =
            Self { file, levels: Vec::new(), layers: Vec::new(), notes: Vec::new(), garbled: None };
        map.read(path, bytes, options, &mut files).map_err(|error| error.within(&map.file))?;
        map.layers.iter_mut().enumerate().for_each(|(index, layer)| layer.index = index);
        Ok(Self { garbled: files.garbled, ..map })
    }

    fn read(
        &mut self,
        path: &Path,
        bytes: &[u8],
        options: &ReadOptions,
        files: &mut Files,
    ) -> Result<()> {
        BYTES.check(bytes.len() as u64)?;
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if extension == "png" || bytes.starts_with(b"\x89PNG") {
            self.layers.push(grids::read_png(bytes, &mut self.notes)?);
            return Ok(());
        }
        let text = Text::decode(bytes)?;
        let is_document = match &*extension {
            "tmx" | "tmj" | "json" | "xml" | "world" | "ldtk" | "ldtkl" => true,
            "csv" | "tsv" | "txt" => false,
            _ => text.trim_start().starts_with(['<', '{']),
        };
        if !is_document {
            self.layers
                .push(grids::read_text(&text, &mut self.notes).map_err(|e| text.explain(e))?);
            return Ok(());
        }
        let root = files.parse(&text, None)?;
        let result = match Kind::of(&root)? {
            Kind::Tiled => tiled::read_map(root, path, options, files, self),
            Kind::World => tiled::read_world(&root, path, options, files, self),
            Kind::Ldtk => ldtk::read(root, path, files, self),
        };
        result.map_err(|error| text.explain(error))
    }

    /// Adds a level, whose layers are yet to come.
    pub(crate) fn add_level(&mut self, level: Level) -> Arc<Level> {
        let level = Arc::new(Level { index: self.levels.len(), ..level });
        self.levels.push(level.clone());
        level
    }
}

#[derive(PartialEq)]
pub(crate) enum Kind {
    Tiled,
    World,
    Ldtk,
}

impl Kind {
    pub fn of(root: &Node) -> Result<Self> {
        let unsupported = |cause: &str| Err(Error::new(ErrorKind::Unsupported, cause));
        match &*root.keyword("type") {
            "tileset" | "template" => unsupported("this is not a map; open the map that uses it"),
            "world" => Ok(Self::World),
            "map" => Ok(Self::Tiled),
            _ if root.has("layers") && root.has("tilewidth") => Ok(Self::Tiled),
            _ if root.has("levels") || root.has("layerInstances") => Ok(Self::Ldtk),
            _ if root.has("maps") || root.has("patterns") => Ok(Self::World),
            _ if root.has("folders") => unsupported("this is a Tiled project; open a map or world"),
            _ => unsupported("this is neither a Tiled map nor an LDtk project"),
        }
    }
}
