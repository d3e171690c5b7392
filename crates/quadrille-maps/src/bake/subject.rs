//! A tile or an object, with everything that the map says about it.

use crate::cells::{Run, VALUE_MASK};
use crate::error::{Result, quoted};
use crate::layer::{Layer, LayerKind};
use crate::model::{Entry, Form, Labels, Object};

#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub layer: &'a Layer,
    pub object: Option<&'a Object>,
    /// The tile without its flips. An object that is not a tile has none.
    pub value: Option<u32>,
    pub entry: Entry<'a>,
}

impl<'a> Subject<'a> {
    pub fn tile(layer: &'a Layer, flagged: u32) -> Result<Self> {
        let value = flagged & VALUE_MASK;
        Ok(Self { layer, object: None, value: Some(value), entry: layer.palette.entry(value)? })
    }

    pub fn object(layer: &'a Layer, object: &'a Object) -> Result<Self> {
        let mut subject = Self { layer, object: Some(object), value: None, entry: Entry::Plain };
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
        values.map(tile).chain(objects).collect()
    }

    /// Fails if the tile's tileset couldn't be read.
    pub fn need_tileset(&self) -> Result<()> {
        self.entry
            .missing()
            .map_or(Ok(()), |error| Err(error.clone().within("its tileset is needed")))
    }

    pub fn has_drawn_shapes(&self) -> bool {
        self.entry.info().is_some_and(|info| !info.drawn.is_empty())
    }

    /// Whether it is a character that text maps draw empty space with.
    pub fn is_air(&self) -> bool {
        let is_air = |value| value == 0 || value == u32::from('.');
        self.layer.kind == LayerKind::Text && self.value.is_some_and(is_air)
    }

    /// The labels of the object and its templates, then those of the tile.
    fn labels(&self) -> impl Iterator<Item = &'a Labels> + use<'a> {
        let own = self.object.into_iter().flat_map(|object| object.labels.lineage());
        own.chain(self.entry.info().map(|info| &info.labels))
    }

    /// Its classes and names, nearest first.
    pub fn names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let names = self.labels().flat_map(|labels| [&*labels.class, &*labels.name]);
        names.filter(|name| !name.is_empty())
    }

    /// The nearest value of any of these folded property names.
    pub fn property(&self, names: &[&str]) -> Option<&'a str> {
        self.labels().find_map(|labels| labels.property(names))
    }

    /// Like `property`, falling back on the layer and its groups.
    pub fn inherited_property(&self, names: &[&str]) -> Option<&'a str> {
        self.property(names).or_else(|| self.layer.labels.property(names))
    }

    /// What it is, for a message.
    pub fn describe(&self) -> String {
        let name = self.names().next().map(|name| format!(" {}", quoted(name))).unwrap_or_default();
        match (self.object, self.value.unwrap_or(0)) {
            (Some(object), _) => format!("object {}{name}", object.id),
            (None, _) if self.layer.kind == LayerKind::Text => name.trim_start().into(),
            (None, value) => format!("{value}{name}"),
        }
    }
}
