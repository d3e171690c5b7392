//! Reads a Tiled map's layers. XML and JSON arrive here in the same form.

mod data;
mod object;
mod tileset;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::cells::Cells;
use crate::document::Node;
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::files::Files;
use crate::layer::{Layer, LayerKind};
use crate::limits::{Budget, MAP_CELLS};
use crate::model::{Labels, MaybeTileset, Object, Palette};

pub(crate) fn read(mut map: Node, path: &Path, files: &mut Files) -> Result<Vec<Layer>> {
    let orientation = map.keyword("orientation");
    if !matches!(&*orientation, "orthogonal" | "") {
        let cause =
            format!("the map is {}, and only orthogonal maps are supported", quoted(&orientation));
        return Err(Error::new(ErrorKind::Unsupported, cause));
    }
    let mut reader = Reader {
        files,
        tilesets: HashMap::new(),
        templates: HashMap::new(),
        open_files: Vec::new(),
        cells: Budget::new(MAP_CELLS),
    };
    let root = Layer {
        cell_size: [map.cell_size("tilewidth")?, map.cell_size("tileheight")?],
        palette: reader.palette(map.list("tilesets"), path)?,
        ..Layer::new(LayerKind::Tiles, Cells::default())
    };
    let is_infinite = matches!(&*map.keyword("infinite"), "1" | "true");
    let context = Context { path, is_infinite, size: [map.count("width")?, map.count("height")?] };
    let mut layers = Vec::new();
    reader.group(map.take_list("layers"), &root, &context, &mut layers)?;
    Ok(layers)
}

struct Reader<'a, 'f> {
    files: &'a mut Files<'f>,
    /// Each file is read once, however often it is named.
    tilesets: HashMap<PathBuf, MaybeTileset>,
    templates: HashMap<PathBuf, Result<Object>>,
    /// The tilesets and templates being read, to catch those that refer to each other.
    open_files: Vec<PathBuf>,
    cells: Budget,
}

/// What every layer needs to know of its map.
struct Context<'a> {
    path: &'a Path,
    size: [Option<u32>; 2],
    is_infinite: bool,
}

impl Reader<'_, '_> {
    /// Reads the layers of a group, which has passed its offset and labels on in `group`.
    fn group(
        &mut self,
        nodes: Vec<Node>,
        group: &Layer,
        context: &Context,
        layers: &mut Vec<Layer>,
    ) -> Result<()> {
        for mut node in nodes {
            let labels =
                Labels { parent: Some(group.labels.clone()), ..read_labels(&node, "class") };
            let mut layer = Layer { labels: Arc::new(labels), ..group.clone() };
            let place = layer.place();
            let within = |error: Error| error.within(&place);
            let own = node.pixel_pair(["offsetx", "offsety"], [0.0; 2]).map_err(within)?;
            layer.offset = [0, 1].map(|axis| layer.offset[axis] + own[axis]);
            match &*node.keyword("type") {
                "group" => self.group(node.take_list("layers"), &layer, context, layers)?,
                "objectgroup" => {
                    layer.kind = LayerKind::Objects;
                    layer.objects = self.objects(&node, &layer.palette, context.path);
                    layers.push(layer);
                }
                kind if kind == "tilelayer" || node.has("data") || node.has("chunks") => {
                    // Old files can shift a layer by whole cells.
                    let shift = node.pixel_pair(["x", "y"], [0.0; 2]).map_err(within)?;
                    layer.offset = [0, 1].map(|i| layer.offset[i] + shift[i] * layer.cell_size[i]);
                    layer.cells = data::read(node, context, &mut self.cells).map_err(within)?;
                    layers.push(layer);
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Fetches and reads a tileset or template.
    fn external<T>(
        &mut self,
        path: &Path,
        read: impl FnOnce(&mut Self, &Node) -> Result<T>,
    ) -> Result<T> {
        /// Tiled never chains files more than three deep.
        const MOST_OPEN_FILES: usize = 16;
        let result = if self.open_files.iter().any(|open| open == path) {
            Err(Error::invalid("it refers to itself, directly or through other files"))
        } else if self.open_files.len() == MOST_OPEN_FILES {
            let cause =
                format!("more than the limit of {MOST_OPEN_FILES} files refer to each other");
            Err(Error::new(ErrorKind::TooLarge, cause))
        } else {
            self.open_files.push(path.into());
            let bytes = self.files.fetch(path);
            let result =
                bytes.and_then(|bytes| read(self, &Node::parse(&crate::text::decode(&bytes)?)?));
            self.open_files.pop();
            result
        };
        result.map_err(|error| error.within(path.display()))
    }

    fn palette(&mut self, tilesets: &[Node], from: &Path) -> Result<Palette> {
        let tilesets = tilesets.iter().map(|node| {
            let first = node.count("firstgid").map_err(|error| error.within("a tileset"))?;
            Ok((first.unwrap_or(1), self.tileset(node, from)))
        });
        Ok(Palette::new(tilesets.collect::<Result<_>>()?))
    }
}

/// Reads a name, a class and properties. `class_key` is `type` for tiles and objects,
/// where only Tiled 1.9 wrote `class`.
fn read_labels(node: &Node, class_key: &str) -> Labels {
    let class = if node.has("class") { node.text("class") } else { node.text(class_key) };
    let mut labels = Labels { class: class.into(), ..Labels::named(node.text("name")) };
    for property in node.list("properties") {
        labels.set(&property.text("name"), &property.text("value"));
    }
    // Before Tiled 1.2, JSON kept properties as an object.
    for (name, value) in node.get("properties").fields() {
        labels.set(name, &value.to_text());
    }
    labels
}
