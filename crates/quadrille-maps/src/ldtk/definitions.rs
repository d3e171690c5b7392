//! Reads what an LDtk project says once for all its levels: names of values, tags and sizes.

use std::collections::{BTreeMap, HashMap};

use super::entities::untyped;
use crate::document::{Node, required};
use crate::error::Result;
use crate::limits::VALUES;
use crate::model::{Labels, Palette, Properties, Value};

/// Every tile or value gets a copy of its tag or group, so a huge one is cut short.
const LONGEST_TAG: usize = 100;

/// Each is kept by its `uid`.
pub(super) struct Definitions {
    layers: HashMap<u32, LayerDefinition>,
    tilesets: HashMap<u32, TilesetDefinition>,
    entities: HashMap<u32, EntityDefinition>,
}

#[derive(Clone, Default)]
pub(super) struct LayerDefinition {
    pub values: Palette,
    pub has_parallax: bool,
}

#[derive(Clone, Default)]
pub(super) struct TilesetDefinition {
    pub tiles: Palette,
    pub tile_size: Option<f64>,
}

/// Old files have these only here, and not on each entity.
#[derive(Clone, Copy, Default)]
pub(super) struct EntityDefinition {
    pub size: [f64; 2],
    pub pivot: [f64; 2],
}

impl Definitions {
    pub fn read(node: &Node) -> Result<Self> {
        let tags = node.list("tilesets").iter().flat_map(|tileset| tileset.list("enumTags"));
        VALUES.check(tags.map(|tag| tag.get("tileIds").len() as u64).sum())?;
        Ok(Self {
            layers: by_uid(node.list("layers"), layer)?,
            tilesets: by_uid(node.list("tilesets"), tileset)?,
            entities: by_uid(node.list("entities"), |node| {
                let size = node.pixel_pair(["width", "height"], [0.0; 2])?;
                Ok(EntityDefinition {
                    size,
                    pivot: node.pixel_pair(["pivotX", "pivotY"], [0.0; 2])?,
                })
            })?,
        })
    }

    pub fn layer(&self, layer: &Node) -> Result<LayerDefinition> {
        find(&self.layers, layer, "layerDefUid")
    }

    pub fn tileset(&self, layer: &Node) -> Result<TilesetDefinition> {
        find(&self.tilesets, layer, "__tilesetDefUid")
    }

    pub fn entity(&self, entity: &Node) -> Result<EntityDefinition> {
        find(&self.entities, entity, "defUid")
    }
}

fn by_uid<T>(nodes: &[Node], read: impl Fn(&Node) -> Result<T>) -> Result<HashMap<u32, T>> {
    nodes.iter().map(|node| Ok((required("uid", node.count("uid")?)?, read(node)?))).collect()
}

fn find<T: Clone + Default>(all: &HashMap<u32, T>, node: &Node, key: &str) -> Result<T> {
    Ok(node.id(key)?.and_then(|uid| all.get(&uid)).cloned().unwrap_or_default())
}

fn tag(node: &Node, key: &str) -> String {
    node.text(key).chars().take(LONGEST_TAG).collect()
}

fn layer(node: &Node) -> Result<LayerDefinition> {
    let groups = by_uid(node.list("intGridValuesGroups"), |group| Ok(tag(group, "identifier")))?;
    // Old files number an IntGrid's values by their place in the list.
    let value = |(node, place): (&Node, u32)| {
        let tags =
            Vec::from_iter(Some(find(&groups, node, "groupUid")?).filter(|it| !it.is_empty()));
        let labels = Labels { class: node.text("identifier").into(), tags, ..Labels::default() };
        Ok((node.count("value")?.unwrap_or(place), labels))
    };
    let values = node.list("intGridValues").iter().zip(1..).map(value);
    Ok(LayerDefinition {
        values: Palette::labelled(values.collect::<Result<Vec<_>>>()?),
        has_parallax: node.pixel_pair(["parallaxFactorX", "parallaxFactorY"], [0.0; 2])?
            != [0.0; 2],
    })
}

/// Each enum value that tags a tile is also a property of it, which is true.
fn tileset(node: &Node) -> Result<TilesetDefinition> {
    let mut tiles = BTreeMap::<u32, Labels>::new();
    for node in node.list("enumTags") {
        let name = tag(node, "enumValueId");
        for id in node.get("tileIds").numbers() {
            add_tag(tiles.entry(id as u32).or_default(), &name);
        }
    }
    for node in node.list("customData") {
        if let Some(id) = node.id("tileId")? {
            add_custom_data(tiles.entry(id).or_default(), &node.text("data"));
        }
    }
    for labels in tiles.values_mut() {
        labels.properties = Properties::new(std::mem::take(&mut labels.properties.0));
    }
    Ok(TilesetDefinition {
        tiles: Palette::labelled(tiles),
        tile_size: node.pixels("tileGridSize")?,
    })
}

fn add_tag(labels: &mut Labels, tag: &str) {
    labels.tags.push(tag.into());
    labels.properties.0.push((tag.into(), Value::Bool(true)));
}

/// Custom data is free text. People write a JSON object, lines of `name = value`, or single words.
fn add_custom_data(labels: &mut Labels, data: &str) {
    /// More than this is prose, and no list of marks.
    const MOST_ENTRIES: usize = 32;
    if let Ok(Value::Class(members)) = Node::parse(data).map(|root| untyped(&root)) {
        return labels.properties.0.extend(members.0);
    }
    let bare = |text: &str| {
        text.trim_matches(|c: char| c.is_whitespace() || "{}\"'".contains(c)).to_string()
    };
    for entry in data.split(['\n', ',', ';']).map(bare).take(MOST_ENTRIES) {
        match entry.split_once(['=', ':']) {
            Some((name, value)) => {
                labels.properties.0.push((bare(name), Value::Text(bare(value))));
            }
            None if entry.is_empty() || entry.contains(' ') => {}
            None => add_tag(labels, &entry),
        }
    }
}
