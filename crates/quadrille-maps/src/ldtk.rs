//! Reads an LDtk project of any version, or one of its external levels.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use crate::cells::{Cells, VALUE_MASK};
use crate::document::{Node, required};
use crate::error::{Error, Result, quoted};
use crate::files::{Files, resolve};
use crate::layer::{Layer, LayerKind, LevelName};
use crate::limits::{Budget, MAP_CELLS, layer_cells};
use crate::model::{Labels, Palette};
use crate::text;

pub(crate) fn read(mut project: Node, path: &Path, files: &mut Files) -> Result<Vec<Layer>> {
    let mut reader = Reader {
        value_names: palettes(project.get("defs").list("layers"), value_names)?,
        tile_tags: palettes(project.get("defs").list("tilesets"), tile_tags)?,
        cells: Budget::new(MAP_CELLS),
        layers: Vec::new(),
    };
    if project.has("layerInstances") {
        reader.world(vec![project], None, "", path, files)?;
        return Ok(reader.layers);
    }
    reader.world(
        project.take_list("levels"),
        None,
        &project.keyword("worldLayout"),
        path,
        files,
    )?;
    for mut world in project.take_list("worlds") {
        let levels = world.take_list("levels");
        reader.world(
            levels,
            Some(&world.text("identifier")),
            &world.keyword("worldLayout"),
            path,
            files,
        )?;
    }
    Ok(reader.layers)
}

struct Reader {
    /// By the `uid` of a layer's definition.
    value_names: HashMap<u32, Palette>,
    /// By the `uid` of a tileset.
    tile_tags: HashMap<u32, Palette>,
    cells: Budget,
    layers: Vec<Layer>,
}

impl Reader {
    fn world(
        &mut self,
        levels: Vec<Node>,
        world: Option<&str>,
        layout: &str,
        path: &Path,
        files: &mut Files,
    ) -> Result<()> {
        let mut next = [0.0; 2];
        for level in levels {
            let own = level.text("identifier").into_owned();
            let full = world.map_or_else(|| own.clone(), |world| format!("{world}/{own}"));
            let name = Arc::new(LevelName { world: world.map(String::from), own, full });
            let within = |error: Error| error.within(format!("level {}", quoted(&name.full)));
            let origin = place(&level, layout, &mut next).map_err(within)?;
            if level.has("layerInstances") {
                self.level(level, &name, origin).map_err(within)?;
                continue;
            }
            let reference = level.has("externalRelPath").then(|| level.text("externalRelPath"));
            let reference = required("layerInstances", reference).map_err(within)?;
            let read = |bytes: &[u8]| {
                let text = text::decode(bytes)?;
                let level = Node::parse(&text)?;
                required("layerInstances", level.has("layerInstances").then_some(()))?;
                self.level(level, &name, origin)
            };
            files.parse(&resolve(path, &reference), read).map_err(within)?;
        }
        Ok(())
    }

    fn level(&mut self, mut level: Node, name: &Arc<LevelName>, origin: [f64; 2]) -> Result<()> {
        for node in level.take_list("layerInstances") {
            let labels = Arc::new(Labels::named(node.text("__identifier")));
            let within = |error: Error| error.within(format!("layer {}", quoted(&labels.name)));
            if let Some(layer) = self.layer(node, origin).map_err(within)? {
                self.layers.push(Layer { level: Some(name.clone()), labels, ..layer });
            }
        }
        Ok(())
    }

    fn layer(&mut self, mut node: Node, origin: [f64; 2]) -> Result<Option<Layer>> {
        let kind = node.keyword("__type");
        if kind == "entities" {
            return Ok(None);
        }
        let cell_size = node.cell_size("__gridSize")?;
        let mut layer = match &*kind {
            "intgrid" => Layer {
                palette: find(&self.value_names, node.count("layerDefUid")?),
                ..Layer::new(LayerKind::IntGrid, int_grid(&mut node)?)
            },
            "tiles" | "autolayer" => Layer {
                palette: find(&self.tile_tags, node.count("__tilesetDefUid")?),
                empty: None,
                ..Layer::new(LayerKind::Tiles, placed_tiles(&node, cell_size)?)
            },
            _ => return Err(Error::invalid(format!("unknown __type {}", quoted(&kind)))),
        };
        self.cells.spend(layer.cells.len())?;
        let own = node.pixel_pair(["pxOffsetX", "pxOffsetY"], [0.0; 2])?;
        let total = node.pixel_pair(["__pxTotalOffsetX", "__pxTotalOffsetY"], own)?;
        layer.offset = [origin[0] + total[0], origin[1] + total[1]];
        layer.cell_size = [cell_size; 2];
        Ok(Some(layer))
    }
}

/// Where a level starts. In a linear layout the file doesn't say, and levels go end to end.
fn place(level: &Node, layout: &str, next: &mut [f64; 2]) -> Result<[f64; 2]> {
    let axis = match layout {
        "linearvertical" => 1,
        "linearhorizontal" => 0,
        _ if !level.has("worldX") => 0,
        _ => return level.pixel_pair(["worldX", "worldY"], [0.0; 2]),
    };
    let origin = *next;
    next[axis] += level.pixel_pair(["pxWid", "pxHei"], [0.0; 2])?[axis];
    Ok(origin)
}

fn int_grid(node: &mut Node) -> Result<Cells> {
    let [width, height] = node.size_in_cells(["__cWid", "__cHei"])?;
    let expected = layer_cells([width, height])?;
    if node.has("intGridCsv") {
        let values = node.take("intGridCsv").into_cells()?;
        if values.len() != expected {
            let found = values.len();
            let cause =
                format!("{width} x {height} needs {expected} cells, but intGridCsv has {found}");
            return Err(Error::invalid(cause));
        }
        return Ok(Cells::dense(width as usize, values));
    }
    // Before LDtk 0.8 only filled cells were listed, with values that counted from 0.
    required("intGridCsv", node.has("intGrid").then_some(()))?;
    let mut cells = Cells::default();
    for entry in node.list("intGrid") {
        let index = required("coordId", entry.count("coordId")?)?;
        if index as usize >= expected {
            return Err(Error::invalid(format!(
                "coordId {index} is outside {width} x {height} cells"
            )));
        }
        let shifted =
            |v: f64| (-1.0..f64::from(VALUE_MASK)).contains(&v).then_some((v + 1.0) as u32);
        let value = required("v", entry.checked("v", "an IntGrid value", shifted)?)?;
        cells.push([(index % width) as i32, (index / width) as i32], 1, vec![value]);
    }
    Ok(cells)
}

/// The cells under a layer's tiles, each holding its tile's id.
fn placed_tiles(node: &Node, cell_size: f64) -> Result<Cells> {
    /// Keeps cell numbers within `i32` however small the cells are.
    const FARTHEST_CELL: f64 = 1e9;
    let mut cells = Cells::default();
    for tile in node.list("gridTiles").iter().chain(node.list("autoLayerTiles")) {
        // Before LDtk 0.6 the id was `tileId`, and then the last of the numbers in `d`.
        let old_id = tile.get("d").numbers().last().map(|&id| id as u32);
        let id = tile.count("t")?.or(tile.count("tileId")?).or(old_id).unwrap_or(0) & VALUE_MASK;
        let (x, y) = match tile.get("px").numbers()[..] {
            [x, y] => (x, y),
            _ if tile.has("__x") => tile.pixel_pair(["__x", "__y"], [0.0; 2])?.into(),
            _ => return Err(Error::invalid("a tile has no position px")),
        };
        let cell = [x, y].map(|at| (at / cell_size).floor().clamp(-FARTHEST_CELL, FARTHEST_CELL));
        cells.push(cell.map(|number| number as i32), 1, vec![id]);
    }
    Ok(cells)
}

fn palettes(
    definitions: &[Node],
    labels: fn(&Node) -> Result<BTreeMap<u32, Labels>>,
) -> Result<HashMap<u32, Palette>> {
    let read =
        |node: &Node| Ok((node.count("uid")?.unwrap_or(0), Palette::labelled(labels(node)?)));
    definitions.iter().map(read).collect::<Result<_>>().map_err(|error| error.within("defs"))
}

fn find(palettes: &HashMap<u32, Palette>, uid: Option<u32>) -> Palette {
    uid.and_then(|uid| palettes.get(&uid)).cloned().unwrap_or_default()
}

/// Old files number an IntGrid's values by their place in the list.
fn value_names(layer: &Node) -> Result<BTreeMap<u32, Labels>> {
    let read = |(node, place): (&Node, u32)| {
        let labels = Labels { class: node.text("identifier").into(), ..Labels::default() };
        Ok((node.count("value")?.unwrap_or(place), labels))
    };
    layer.list("intGridValues").iter().zip(1..).map(read).collect()
}

/// Each enum value that tags a tile becomes a property of it.
fn tile_tags(tileset: &Node) -> Result<BTreeMap<u32, Labels>> {
    /// Every tile gets a copy of its tag, so a huge one is cut short.
    const LONGEST_TAG: usize = 100;
    let mut tiles = BTreeMap::<u32, Labels>::new();
    let mut tags = Budget::new(crate::limits::VALUES);
    for tag in tileset.list("enumTags") {
        let name: String = tag.text("enumValueId").chars().take(LONGEST_TAG).collect();
        for id in tag.get("tileIds").numbers() {
            tags.spend(1)?;
            tiles.entry(id as u32).or_default().set(&name, "true");
        }
    }
    Ok(tiles)
}
