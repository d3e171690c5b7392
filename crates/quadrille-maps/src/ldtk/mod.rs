//! Reads an LDtk project of any version, or one of its external levels.
//!
//! This file places the levels. `layers` reads their cells and `entities` their objects, both with
//! the project's `definitions`.

mod definitions;
mod entities;
mod layers;

use std::path::Path;

use crate::document::{Node, required};
use crate::error::{Error, Result, quoted};
use crate::files::{Files, resolve};
use crate::limits::{Budget, MAP_CELLS};
use crate::map::Map;
use crate::model::{Labels, Layer, LayerKind, Level};
use definitions::Definitions;
use entities::Grid;

pub(crate) fn read(mut project: Node, path: &Path, files: &mut Files, map: &mut Map) -> Result<()> {
    let definitions = Definitions::read(project.get("defs")).map_err(|e| e.within("defs"))?;
    let mut reader = Reader { definitions, cells: Budget::new(MAP_CELLS), path, map };
    if project.has("layerInstances") {
        let note =
            "this is one level without its project, so values have no names and tiles no tags";
        reader.map.notes.push(note.into());
        reader.world(vec![project], None, "", files)?;
    } else {
        let worlds = project.list("worlds").iter().chain([&project]);
        let levels = worlds.flat_map(|world| world.list("levels"));
        files
            .expect(&Vec::from_iter(levels.map(|it| resolve(path, &it.text("externalRelPath")))))?;
        reader.world(project.take_list("levels"), None, &project.keyword("worldLayout"), files)?;
        for mut world in project.take_list("worlds") {
            let (levels, layout) = (world.take_list("levels"), world.keyword("worldLayout"));
            reader.world(levels, Some(&world.text("identifier")), &layout, files)?;
        }
    }
    // Colliders are tagged with their layer's place, which entities must not shift.
    map.layers.sort_by_key(|layer| layer.kind == LayerKind::Objects);
    Ok(())
}

struct Reader<'a> {
    definitions: Definitions,
    cells: Budget,
    path: &'a Path,
    map: &'a mut Map,
}

impl Reader<'_> {
    fn world(
        &mut self,
        levels: Vec<Node>,
        world: Option<&str>,
        layout: &str,
        files: &mut Files,
    ) -> Result<()> {
        /// Every level has a copy of its world's name.
        const LONGEST_NAME: usize = 1000;
        if let Some(name) = world.filter(|name| name.len() > LONGEST_NAME) {
            return Err(Error::invalid(format!("the world's name {} is too long", quoted(name))));
        }
        let mut next = [0.0; 2];
        for node in levels {
            let own = node.text("identifier").into_owned();
            let full = world.map_or_else(|| own.clone(), |world| format!("{world}/{own}"));
            let place = format!("level {}", quoted(&full));
            let level = Level {
                names: vec![full, own],
                world: world.map(String::from),
                ..Level::default()
            };
            let level = placed(level, &node, layout, &mut next);
            level
                .and_then(|it| self.fetch(node, it, files))
                .map_err(|error| error.within(place))?;
        }
        Ok(())
    }

    fn fetch(&mut self, node: Node, level: Level, files: &mut Files) -> Result<()> {
        if node.has("layerInstances") {
            return self.level(node, level);
        }
        required("layerInstances", node.has("externalRelPath").then_some(()))?;
        let path = resolve(self.path, &node.text("externalRelPath"));
        Files::read(
            files,
            |files| files,
            &path,
            |_, external| {
                required("layerInstances", external.has("layerInstances").then_some(()))?;
                self.level(external, level)
            },
        )
    }

    fn level(&mut self, mut node: Node, level: Level) -> Result<()> {
        let nodes = node.take_list("layerInstances");
        let cell = nodes.first().and_then(|layer| layer.cell_size("__gridSize").ok());
        let grid = Grid { origin: level.origin, cell: cell.unwrap_or(1.0) };
        let labels = Labels { properties: entities::fields(&node, grid), ..Labels::default() };
        let level = self.map.add_level(Level { labels, ..level });
        for node in nodes {
            let place = format!("layer {}", quoted(&node.text("__identifier")));
            let within = |error: Error| error.within(&place);
            let layer = layers::read(node, level.origin, &self.definitions).map_err(within)?;
            self.cells.spend(layer.cells.len()).map_err(within)?;
            self.map.layers.push(Layer { level: Some(level.clone()), ..layer });
        }
        Ok(())
    }
}

/// Gives a level its place. In a linear layout the file has (-1, -1), and levels go end to end.
fn placed(level: Level, node: &Node, layout: &str, next: &mut [f64; 2]) -> Result<Level> {
    let size = node.pixel_pair(["pxWid", "pxHei"], [0.0; 2])?;
    let stated = node.pixel_pair(["worldX", "worldY"], [-1.0; 2])?;
    let axis = match layout {
        "linearvertical" => Some(1),
        "linearhorizontal" => Some(0),
        _ => (!node.has("worldX") || (layout.is_empty() && stated == [-1.0; 2])).then_some(0),
    };
    let origin = if axis.is_some() { *next } else { stated };
    axis.into_iter().for_each(|axis| next[axis] += size[axis]);
    Ok(Level { origin, size, depth: Some(node.whole("worldDepth")?.unwrap_or(0)), ..level })
}
