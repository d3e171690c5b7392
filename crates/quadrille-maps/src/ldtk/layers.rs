//! Reads one layer of an LDtk level.

use std::sync::Arc;

use super::definitions::{Definitions, TilesetDefinition};
use super::entities::{self, Grid};
use crate::document::{Node, required};
use crate::error::{Error, Result, quoted};
use crate::limits::layer_cells;
use crate::model::{Cells, FLIP_X, FLIP_Y, Labels, Layer, LayerKind, RuleTile, Source, VALUE_MASK};

pub(super) fn read(mut node: Node, origin: [f64; 2], definitions: &Definitions) -> Result<Layer> {
    let kind = node.keyword("__type");
    let is_optional = kind == "entities" && !node.has("__gridSize");
    let cell = if is_optional { 1.0 } else { node.cell_size("__gridSize")? };
    let own = node.pixel_pair(["pxOffsetX", "pxOffsetY"], [0.0; 2])?;
    let total = node.pixel_pair(["__pxTotalOffsetX", "__pxTotalOffsetY"], own)?;
    let (definition, tileset) = (definitions.layer(&node)?, definitions.tileset(&node)?);
    let mut layer = Layer {
        labels: Arc::new(Labels::named(node.text("__identifier"))),
        offset: [origin[0] + total[0], origin[1] + total[1]],
        cell_size: [cell; 2],
        has_parallax: definition.has_parallax,
        ..Layer::new(LayerKind::Tiles, Cells::default())
    };
    match &*kind {
        "entities" => {
            layer.kind = LayerKind::Objects;
            layer.objects = entities::read(&node, Grid { origin: layer.offset, cell }, definitions);
        }
        "intgrid" => {
            (layer.kind, layer.source) = (LayerKind::IntGrid, Source::IntGrid);
            (layer.cells, layer.palette) = (int_grid(&mut node)?, definition.values);
            layer.rule_tiles = tagged_tiles(&node, &layer, &tileset)?;
            layer.rule_palette = tileset.tiles;
        }
        "tiles" | "autolayer" => {
            for tile in tiles(&node, cell, &tileset) {
                let (cell, flagged) = tile?;
                layer.cells.push(cell, 1, vec![flagged]);
            }
            layer.source = if kind == "tiles" { Source::Hand } else { Source::Rules };
            (layer.palette, layer.empty) = (tileset.tiles, None);
        }
        _ => return Err(Error::invalid(format!("unknown __type {}", quoted(&kind)))),
    }
    Ok(layer)
}

/// The tiles that an IntGrid's rules have placed, if something is said of them, sorted by cell.
fn tagged_tiles(node: &Node, layer: &Layer, tileset: &TilesetDefinition) -> Result<Vec<RuleTile>> {
    let mut tagged = Vec::new();
    if tileset.tiles.tiles().next().is_none() {
        return Ok(tagged);
    }
    for tile in tiles(node, layer.cell_size[0], tileset) {
        let (cell, flagged) = tile?;
        if tileset.tiles.entry(flagged & VALUE_MASK)?.info().is_some() {
            tagged.push(RuleTile { cell, flagged, value: 0 });
        }
    }
    let reading_order = |[x, y]: [i32; 2]| (y, x);
    tagged.sort_by_key(|tile| reading_order(tile.cell));
    for run in layer.cells.runs() {
        let place =
            |cell| tagged.partition_point(|it| reading_order(it.cell) < reading_order(cell));
        let covered = place(run.first)..place(run.end());
        tagged[covered].iter_mut().for_each(|tile| tile.value = run.flagged & VALUE_MASK);
    }
    Ok(tagged)
}

/// Each tile's id with its flips, and the cell that holds most of it. A tile that is larger than
/// a cell counts as its top left part.
fn tiles<'a>(
    node: &'a Node,
    cell: f64,
    tileset: &TilesetDefinition,
) -> impl Iterator<Item = Result<([i32; 2], u32)>> + use<'a> {
    /// Keeps cell numbers within `i32` however small the cells are.
    const FARTHEST_CELL: f64 = 1e9;
    let size = tileset.tile_size.filter(|&size| size > 0.0 && size < cell).unwrap_or(cell);
    node.list("gridTiles").iter().chain(node.list("autoLayerTiles")).map(move |tile| {
        // Before LDtk 0.6 the id was `tileId`, and then the last of the numbers in `d`.
        let old_id = tile.get("d").numbers().last().map(|&id| id as u32);
        let id = tile.id("t")?.or(tile.id("tileId")?).or(old_id).unwrap_or(0) & VALUE_MASK;
        let flips = tile.id("f")?.or(tile.id("flips")?).unwrap_or(0);
        let corner = match tile.get("px").numbers()[..] {
            [x, y] => [x, y],
            _ if tile.has("__x") => tile.pixel_pair(["__x", "__y"], [0.0; 2])?,
            _ => return Err(Error::invalid("a tile has no position px")),
        };
        let holder = |at: f64| ((at + size / 2.0) / cell).ceil() - 1.0;
        let holder = corner.map(|at| holder(at).clamp(-FARTHEST_CELL, FARTHEST_CELL) as i32);
        Ok((holder, id | [0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y][flips as usize % 4]))
    })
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
