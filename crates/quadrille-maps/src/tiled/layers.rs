//! Reads the layers of one Tiled map, and passes each group's settings down to them.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::{Reader, data};
use crate::document::Node;
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::map::Map;
use crate::model::{Cells, Labels, Layer, LayerKind, Level, Source};

/// Parallax factors that multiply to within this of 1 cancel, as 3 and 0.333 are meant to.
const STILL: f64 = 2e-3;

/// What every layer needs to know of its map.
pub(super) struct Context<'a> {
    pub path: &'a Path,
    pub size: [Option<u32>; 2],
    pub is_infinite: bool,
}

impl Reader<'_, '_> {
    pub(super) fn map(
        &mut self,
        mut root: Node,
        path: &Path,
        level: Level,
        map: &mut Map,
    ) -> Result<()> {
        let orientation = root.keyword("orientation");
        if !matches!(&*orientation, "orthogonal" | "") {
            let orientation = quoted(&orientation);
            let cause = format!("the map is {orientation}, and only orthogonal maps are supported");
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
        let cell_size = [root.cell_size("tilewidth")?, root.cell_size("tileheight")?];
        let size = [root.count("width")?, root.count("height")?];
        let level = map.add_level(Level {
            size: [0, 1].map(|axis| f64::from(size[axis].unwrap_or(0)) * cell_size[axis]),
            labels: self.types.labels(&root, "class", path)?,
            ..level
        });
        let whole = Layer {
            cell_size,
            offset: level.origin,
            level: Some(level),
            palette: self.palette(root.list("tilesets"), path)?,
            ..Layer::new(LayerKind::Tiles, Cells::default())
        };
        let is_infinite = matches!(&*root.keyword("infinite"), "1" | "true");
        let (context, first) = (Context { path, size, is_infinite }, map.layers.len());
        self.group(root.take_list("layers"), &whole, [1.0; 2], &context, &mut map.layers)?;
        find_exported_int_grids(root.list("tilesets"), &mut map.layers[first..]);
        Ok(())
    }

    /// Reads the layers of a group, which has passed its offset and labels on in `group`.
    fn group(
        &mut self,
        nodes: Vec<Node>,
        group: &Layer,
        parallax: [f64; 2],
        context: &Context,
        layers: &mut Vec<Layer>,
    ) -> Result<()> {
        for mut node in nodes {
            let place = format!("layer {}", quoted(&node.text("name")));
            let within = |error: Error| error.within(&place);
            let labels = self.types.labels(&node, "class", context.path).map_err(within)?;
            let own = node.pixel_pair(["parallaxx", "parallaxy"], [1.0; 2]).map_err(within)?;
            let parallax = [0, 1].map(|axis| parallax[axis] * own[axis]);
            let own = node.pixel_pair(["offsetx", "offsety"], [0.0; 2]).map_err(within)?;
            let mut layer = Layer {
                labels: Arc::new(Labels { parent: Some(group.labels.clone()), ..labels }),
                offset: [0, 1].map(|axis| group.offset[axis] + own[axis]),
                has_parallax: parallax.iter().any(|factor| (factor - 1.0).abs() > STILL),
                ..group.clone()
            };
            match &*node.keyword("type") {
                "group" => {
                    self.group(node.take_list("layers"), &layer, parallax, context, layers)?
                }
                "objectgroup" => {
                    layer.kind = LayerKind::Objects;
                    layer.objects = self.objects(&node, &layer.palette, context.path);
                    layers.push(layer);
                }
                kind if kind == "tilelayer" || node.has("data") || node.has("chunks") => {
                    // Old files can shift a layer by whole cells.
                    let shift = node.pixel_pair(["x", "y"], [0.0; 2]).map_err(within)?;
                    layer.offset = [0, 1].map(|i| layer.offset[i] + shift[i] * layer.cell_size[i]);
                    layer.cells = data::read(node, context).map_err(within)?;
                    layers.push(layer);
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// LDtk exports an IntGrid with a tileset of its name, whose image is `NAME.intgrid.png`. If it has
/// rules, its values go in `NAME_values`, and its art in `NAME`, or in `NAME_1`, `NAME_2` and so on.
fn find_exported_int_grids(tilesets: &[Node], layers: &mut [Layer]) {
    fn stem(name: &str) -> &str {
        let numbered = name.rsplit_once('_').filter(|(_, number)| number.parse::<u8>().is_ok());
        numbered.map_or(name, |(stem, _)| stem)
    }
    let is_of_values = |tileset: &&Node| tileset.text("image").ends_with(".intgrid.png");
    let grids: HashSet<_> =
        tilesets.iter().filter(is_of_values).map(|it| it.text("name")).collect();
    let names: HashSet<_> = layers.iter().map(|layer| layer.labels.name.clone()).collect();
    let has_values = |name: &str| names.contains(&format!("{name}_values"));
    let has_art = |name: &str| names.contains(name) || names.contains(&format!("{name}_1"));
    for layer in layers.iter_mut().filter(|layer| layer.kind == LayerKind::Tiles) {
        let name = &*layer.labels.name;
        layer.source = match name.strip_suffix("_values") {
            Some(grid) if grids.contains(grid) || has_art(grid) => Source::IntGrid,
            _ if has_values(name) => Source::Rules,
            _ if grids.contains(name) => Source::IntGrid,
            _ if has_values(stem(name)) => Source::Rules,
            _ => Source::Hand,
        };
    }
}
