//! A tile or an object, with everything that the map says about it.

use std::collections::BTreeMap;

use crate::error::{Result, quoted};
use crate::model::{
    Entry, Form, Labels, Layer, LayerKind, Object, RuleTile, Run, Stack, VALUE_MASK, Value,
};
use crate::text::same_name;

#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub layer: &'a Layer,
    pub object: Option<&'a Object>,
    /// The tile without its flips. An object that is not a tile has none.
    pub value: Option<u32>,
    pub entry: Entry<'a>,
    /// The tags of the tile that an IntGrid's rules have put on this value.
    pub rule_tile: Option<&'a Labels>,
}

impl<'a> Subject<'a> {
    pub fn blank(layer: &'a Layer) -> Self {
        Self { layer, object: None, value: None, entry: Entry::Plain, rule_tile: None }
    }

    pub fn tile(layer: &'a Layer, flagged: u32) -> Result<Self> {
        let value = flagged & VALUE_MASK;
        Ok(Self { value: Some(value), entry: layer.palette.entry(value)?, ..Self::blank(layer) })
    }

    pub fn under(layer: &'a Layer, tile: &RuleTile) -> Result<Self> {
        let info = layer.rule_palette.entry(tile.flagged & VALUE_MASK)?.info();
        Ok(Self { rule_tile: info.map(|info| &info.labels), ..Self::tile(layer, tile.value)? })
    }

    pub fn object(layer: &'a Layer, object: &'a Object) -> Result<Self> {
        let mut subject = Self { object: Some(object), ..Self::blank(layer) };
        if let Form::Tile(flagged, palette) = &object.form {
            subject.value = Some(flagged & VALUE_MASK);
            subject.entry = palette.entry(flagged & VALUE_MASK)?;
        }
        Ok(subject)
    }

    /// Each different tile of a layer, and each of its objects.
    pub fn all_of(layer: &'a Layer) -> Result<Vec<Self>> {
        let values = layer.cells.census()?.into_keys().filter(|&value| Some(value) != layer.empty);
        let objects = layer.drawn_objects()?.map(|object| {
            Self::object(layer, object)
                .map_err(|error| error.within(format!("object {}", object.id)))
        });
        let tile = |value| {
            Self::tile(layer, value).map_err(|error| {
                let mut holders =
                    layer.cells.runs().filter(|run| run.flagged & VALUE_MASK == value);
                error.within(holders.next().map(Run::place).unwrap_or_default())
            })
        };
        let ruled = layer.rule_tiles.iter().map(|it| ((it.value, it.flagged & VALUE_MASK), it));
        let ruled = BTreeMap::from_iter(ruled).into_values().map(|it| Self::under(layer, it));
        values.map(tile).chain(ruled).chain(objects).collect()
    }

    /// Fails if the tile's tileset couldn't be read.
    pub fn need_tileset(&self) -> Result<()> {
        self.entry
            .missing()
            .map_or(Ok(()), |error| Err(error.clone().within("its tileset is needed")))
    }

    /// The shapes that are drawn on its tile.
    pub fn drawn(&self) -> &'a [Object] {
        self.entry.info().map_or(&[], |info| &info.drawn)
    }

    /// Whether it is a character that text maps draw empty space with, or an empty cell of an
    /// IntGrid that a rule has put a tile on.
    pub fn is_air(&self) -> bool {
        let is_air = |value| value == 0 || value == u32::from('.');
        (self.layer.kind == LayerKind::Text && self.value.is_some_and(is_air))
            || (self.rule_tile.is_some() && self.value == Some(0))
    }

    /// The labels of the object and its templates, then those of the tile.
    fn labels(&self) -> impl Iterator<Item = &'a Labels> + use<'a> {
        let own = self.object.into_iter().flat_map(|object| object.labels.lineage());
        own.chain(self.entry.info().map(|info| &info.labels)).chain(self.rule_tile)
    }

    pub fn stack(&self) -> Stack<'a> {
        let tileset =
            if let Entry::Found(tileset, _) = self.entry { Some(&tileset.labels) } else { None };
        Stack::new(self.labels(), tileset)
    }

    /// Only what Tiled itself shows as inherited.
    pub fn stack_without_tileset(&self) -> Stack<'a> {
        Stack::new(self.labels(), None)
    }

    /// Whether this is its name or class, a tag or group of it, or the value of an enum that it has.
    pub fn answers_to(&self, name: &str) -> bool {
        fn holds(value: &Value, name: &str) -> bool {
            match value {
                Value::Enum { names, .. } => names.iter().any(|own| same_name(own, name)),
                Value::Class(members) => members.iter().any(|(_, it)| holds(it, name)),
                _ => value.items().iter().any(|item| holds(item, name)),
            }
        }
        let stack = self.stack();
        stack.names().any(|own| same_name(own, name))
            || stack.properties().any(|(_, it)| holds(it, name))
    }

    /// The nearest property with this folded name, falling back on the layer and its groups.
    pub fn inherited_property(&self, key: &str) -> Option<&'a Value> {
        let of_layer =
            || Stack::of_layer(&self.layer.labels).property(key).filter(|_| !self.is_air());
        self.stack().property(key).or_else(of_layer)
    }

    /// What it is, for a message.
    pub fn describe(&self) -> String {
        let name = self
            .stack()
            .names()
            .next()
            .map(|name| format!(" {}", quoted(name)))
            .unwrap_or_default();
        match (self.object, self.value.unwrap_or(0)) {
            (Some(object), _) => format!("object {}{name}", object.id),
            (None, _) if self.layer.kind == LayerKind::Text => name.trim_start().into(),
            (None, value) if self.rule_tile.is_some() => format!("{value}{name} under some tiles"),
            (None, value) => format!("{value}{name}"),
        }
    }
}
