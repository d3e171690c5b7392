//! Reads Tiled's maps and worlds. XML and JSON arrive here in the same form.
//!
//! A `Reader` holds what the maps of a world share: the project's types, tilesets and templates.

mod data;
mod layers;
mod object;
mod project;
mod properties;
mod tileset;
mod world;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::document::Node;
use crate::error::{Error, ErrorKind, Result};
use crate::files::{Files, resolve};
use crate::limits::{Budget, MAP_CELLS};
use crate::map::{Map, ReadOptions};
use crate::model::{Level, MaybeTileset, Object, Palette};
use properties::Types;
pub(crate) use world::read_world;

pub(crate) fn read_map(
    root: Node,
    path: &Path,
    options: &ReadOptions,
    files: &mut Files,
    map: &mut Map,
) -> Result<()> {
    data::count(&root, &mut Budget::new(MAP_CELLS))?;
    let types = project::read(&[path], options, files, &mut map.notes)?;
    let mut reader = Reader::new(files, types);
    reader.map(root, path, Level::default(), map)?;
    map.notes.extend(reader.types.note());
    Ok(())
}

struct Reader<'a, 'f> {
    files: &'a mut Files<'f>,
    types: Types,
    /// Each file is read once, however often it is named.
    tilesets: HashMap<PathBuf, MaybeTileset>,
    templates: HashMap<PathBuf, Result<Object>>,
    /// The tilesets and templates being read, to catch those that refer to each other.
    open_files: Vec<PathBuf>,
}

impl<'a, 'f> Reader<'a, 'f> {
    fn new(files: &'a mut Files<'f>, types: Types) -> Self {
        let (tilesets, templates) = (HashMap::new(), HashMap::new());
        Self { files, types, tilesets, templates, open_files: Vec::new() }
    }

    /// Fetches and reads a tileset or template.
    fn external<T>(
        &mut self,
        path: &Path,
        read: impl FnOnce(&mut Self, &Node) -> Result<T>,
    ) -> Result<T> {
        /// Tiled never chains files more than three deep.
        const MOST_OPEN_FILES: usize = 16;
        if self.open_files.iter().any(|open| open == path) {
            let cause = "it refers to itself, directly or through other files";
            return Err(Error::invalid(cause).within(path.display()));
        }
        if self.open_files.len() == MOST_OPEN_FILES {
            let cause =
                format!("more than the limit of {MOST_OPEN_FILES} files refer to each other");
            return Err(Error::new(ErrorKind::TooLarge, cause).within(path.display()));
        }
        self.open_files.push(path.into());
        let result = Files::read(self, |reader| reader.files, path, |it, root| read(it, &root));
        self.open_files.pop();
        result
    }

    fn palette(&mut self, tilesets: &[Node], from: &Path) -> Result<Palette> {
        let sources = tilesets.iter().map(|node| resolve(from, &node.text("source")));
        let mut unread: Vec<_> = sources.filter(|path| !self.tilesets.contains_key(path)).collect();
        unread.sort();
        unread.dedup();
        self.files.expect(&unread)?;
        let tilesets = tilesets.iter().map(|node| {
            let first = node.count("firstgid").map_err(|error| error.within("a tileset"))?;
            Ok((first.unwrap_or(1), self.tileset(node, from)))
        });
        Ok(Palette::new(tilesets.collect::<Result<_>>()?))
    }
}
