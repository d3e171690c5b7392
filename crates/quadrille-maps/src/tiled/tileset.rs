//! Reads what a Tiled tileset says about collision. Its images are never needed.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::Reader;
use crate::document::{Node, required};
use crate::error::{Error, Result, quoted};
use crate::files::resolve;
use crate::model::{Form, Labels, MaybeTileset, Palette, Properties, TileInfo, Tileset};

impl Reader<'_, '_> {
    /// Reads a tileset that is embedded in the file `from`, or named by it.
    pub(super) fn tileset(&mut self, node: &Node, from: &Path) -> MaybeTileset {
        if !node.has("source") {
            let place = format!("tileset {}", quoted(&node.text("name")));
            return self.read_tileset(node, from).map_err(|error| error.within(place));
        }
        let path = resolve(from, &node.text("source"));
        if let Some(known) = self.tilesets.get(&path) {
            return known.clone();
        }
        let tileset = self.external(&path, |reader, root| reader.read_tileset(root, &path));
        self.tilesets.insert(path, tileset.clone());
        tileset
    }

    fn read_tileset(&mut self, node: &Node, path: &Path) -> MaybeTileset {
        let tile_width = required("tilewidth", node.pixels("tilewidth")?)?;
        let mut tileset = Tileset {
            name: node.text("name").into(),
            labels: Labels { name: String::new(), ..self.types.labels(node, "class", path)? },
            tile_size: [tile_width, required("tileheight", node.pixels("tileheight")?)?],
            offset: node.get("tileoffset").pixel_pair(["x", "y"], [0.0; 2])?,
            fits_grid: node.keyword("tilerendersize") == "grid",
            keeps_aspect: node.keyword("fillmode") == "preserve-aspect-fit",
            anchor: anchor(&node.keyword("objectalignment")),
            ..Tileset::default()
        };
        for tile in node.list("tiles") {
            let id = required("a tile's id", tile.count("id")?)?;
            tileset.tiles.insert(id, self.tile(id, tile, path)?);
        }
        // Before Tiled 1.2, JSON kept tiles and their properties in objects, by id.
        for (id, tile) in node.get("tiles").fields() {
            let id = parse_id(id)?;
            tileset.tiles.insert(id, self.tile(id, tile, path)?);
        }
        let types: HashMap<_, _> =
            node.get("tilepropertytypes").fields().iter().map(|(id, it)| (id, it)).collect();
        for (id, values) in node.get("tileproperties").fields() {
            let entries = self.types.old(values, types.get(id).unwrap_or(&&Node::Null), path)?;
            tileset.tiles.entry(parse_id(id)?).or_default().labels.properties =
                Properties::new(entries);
        }
        tileset.id_limit = id_limit(node, &tileset)?;
        Ok(Arc::new(tileset))
    }

    fn tile(&mut self, id: u32, node: &Node, path: &Path) -> Result<TileInfo> {
        let mut read = || {
            let image = node.pixel_pair(["imagewidth", "imageheight"], [0.0; 2])?;
            // A tile may show only a part of its image.
            let size = node.pixel_pair(["width", "height"], image)?;
            let mut drawn = self.objects(node.get("objectgroup"), &Palette::default(), path)?;
            drawn.retain(|object| !object.is_marker() && !matches!(object.form, Form::Tile(..)));
            let size = Some(size).filter(|size| size[0] > 0.0 && size[1] > 0.0);
            Ok(TileInfo { labels: self.types.labels(node, "type", path)?, size, drawn })
        };
        read().map_err(|error: Error| error.within(format!("tile {id}")))
    }
}

fn parse_id(text: &str) -> Result<u32> {
    text.trim().parse().map_err(|_| Error::invalid(format!("{} is not a tile id", quoted(text))))
}

/// Ids pass `tilecount` when tiles were removed from a collection, or the image has grown.
fn id_limit(node: &Node, tileset: &Tileset) -> Result<Option<u32>> {
    let Some(stated) = node.id("tilecount")?.filter(|&count| count > 0) else { return Ok(None) };
    let image = node.pixel_pair(["imagewidth", "imageheight"], [0.0; 2])?;
    let [margin, spacing] = node.pixel_pair(["margin", "spacing"], [0.0; 2])?;
    let across = |axis: usize| {
        ((image[axis] - margin + spacing) / (tileset.tile_size[axis] + spacing)).floor().max(0.0)
    };
    let described = tileset.tiles.last_key_value().map_or(0, |(id, _)| id.saturating_add(1));
    Ok(Some(stated.max(described).max((across(0) * across(1)) as u32)))
}

fn anchor(alignment: &str) -> [f64; 2] {
    match alignment {
        "topleft" => [0.0, 0.0],
        "top" => [0.5, 0.0],
        "topright" => [1.0, 0.0],
        "left" => [0.0, 0.5],
        "center" => [0.5, 0.5],
        "right" => [1.0, 0.5],
        "bottom" => [0.5, 1.0],
        "bottomright" => [1.0, 1.0],
        _ => [0.0, 1.0],
    }
}
