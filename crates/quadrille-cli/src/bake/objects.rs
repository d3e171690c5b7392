//! Objects, levels and their properties, as the bake format has them.

use quadrille_maps::{Properties, Value};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::geometry::Geometry;
use super::json::{List, side};

#[derive(serde::Serialize)]
pub(super) struct Object<'a> {
    id: Id<'a>,
    name: &'a str,
    class: &'a str,
    level: Option<&'a str>,
    layer: &'a str,
    position: [f32; 2],
    rotation: f32,
    size: [f32; 2],
    shapes: Vec<Geometry>,
    visible: bool,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    tags: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    tile: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    flips: Option<[bool; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    one_way: Option<&'static str>,
    properties: Members<'a>,
}

impl<'a> Object<'a> {
    pub fn new(object: &'a quadrille_maps::Object) -> Self {
        Self {
            id: Id(&object.id),
            name: &object.name,
            class: &object.class,
            level: object.level.as_deref(),
            layer: &object.layer,
            position: object.pose.position.to_array(),
            rotation: object.degrees,
            size: object.size.to_array(),
            shapes: Geometry::parts(&object.shape, object.shape_pose),
            visible: object.visible,
            tags: &object.tags,
            tile: object.tile,
            flips: object.tile.map(|_| object.flips),
            text: object.text.as_deref(),
            one_way: object.one_way.map(side),
            properties: Members(&object.properties),
        }
    }
}

#[derive(serde::Serialize)]
pub(super) struct Level<'a> {
    name: Option<&'a str>,
    class: &'a str,
    depth: Option<i32>,
    rect: [f32; 4],
    properties: Members<'a>,
}

impl<'a> Level<'a> {
    pub fn new(level: &'a quadrille_maps::Level) -> Self {
        let (corner, size) = (level.bounds.min, level.bounds.size());
        Self {
            name: level.name.as_deref(),
            class: &level.class,
            depth: level.depth,
            rect: [corner.x, corner.y, size.x, size.y],
            properties: Members(&level.properties),
        }
    }
}

/// Tiled's ids are numbers, as they are in a layer's shapes. LDtk's are strings.
struct Id<'a>(&'a str);

impl Serialize for Id<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.parse::<u32>() {
            Ok(number) => number.serialize(serializer),
            Err(_) => self.0.serialize(serializer),
        }
    }
}

struct Members<'a>(&'a Properties);

impl Serialize for Members<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, Typed(value))))
    }
}

/// A `type` and a `value`, and for some types one key more.
struct Typed<'a>(&'a Value);

impl Serialize for Typed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        fn typed<M: SerializeMap>(
            keys: &mut M,
            name: &str,
            value: impl Serialize,
        ) -> Result<(), M::Error> {
            keys.serialize_entry("type", name)?;
            keys.serialize_entry("value", &value)
        }
        let mut keys = serializer.serialize_map(None)?;
        match self.0 {
            Value::Bool(value) => typed(&mut keys, "bool", value),
            Value::Int(number) => typed(&mut keys, "int", number),
            Value::Float(number) => typed(&mut keys, "float", number),
            Value::Text(text) => typed(&mut keys, "string", text),
            Value::Color([r, g, b, a]) => {
                typed(&mut keys, "color", format!("#{a:02x}{r:02x}{g:02x}{b:02x}"))
            }
            Value::File(path) => {
                typed(&mut keys, "file", path.to_string_lossy().replace('\\', "/"))
            }
            Value::Enum { names, number } => {
                typed(&mut keys, "enum", names.join(","))?;
                number.map_or(Ok(()), |number| keys.serialize_entry("number", &number))
            }
            Value::Point { cell, position } => {
                typed(&mut keys, "point", position.to_array())?;
                keys.serialize_entry("cell", cell)
            }
            Value::Object { id, index } => {
                typed(&mut keys, "object", Id(id))?;
                keys.serialize_entry("index", index)
            }
            Value::Class(members) => typed(&mut keys, "class", Members(members)),
            Value::List(items) => typed(&mut keys, "list", List(items.iter().map(Typed))),
            _ => typed(&mut keys, "null", ()),
        }?;
        keys.end()
    }
}
