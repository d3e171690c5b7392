//! Reads LDtk's entities, and the fields that they and levels have.

use std::sync::Arc;

use super::definitions::Definitions;
use crate::document::Node;
use crate::error::{Error, Result};
use crate::model::{Form, Labels, Object, Properties, Value, to_vec2};

/// The cells that a point counts in, in the world's pixels.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub origin: [f64; 2],
    pub cell: f64,
}

pub(super) fn read(layer: &Node, grid: Grid, definitions: &Definitions) -> Result<Vec<Object>> {
    let read = |(node, id): (&Node, u32)| {
        entity(node, id, grid, definitions).map_err(|error| error.within(format!("entity {id}")))
    };
    layer.list("entityInstances").iter().zip(1..).map(read).collect()
}

fn entity(node: &Node, id: u32, grid: Grid, definitions: &Definitions) -> Result<Object> {
    let definition = definitions.entity(node)?;
    let pair = |key| <[f64; 2]>::try_from(node.get(key).numbers()).ok();
    // `__worldX` is of no use: it leaves out the layer's offset, and linear layouts lack it.
    let position = match pair("px") {
        Some(position) => position,
        None if node.has("x") => node.pixel_pair(["x", "y"], [0.0; 2])?,
        None => return Err(Error::invalid("px must be two numbers between -1e9 and 1e9")),
    };
    let labels = Labels {
        class: node.text("__identifier").into(),
        tags: node.list("__tags").iter().map(|tag| tag.to_text().into()).collect(),
        properties: fields(node, grid),
        ..Labels::named(node.text("__identifier"))
    };
    Ok(Object {
        id,
        labels: Arc::new(labels),
        position,
        size: node.pixel_pair(["width", "height"], definition.size)?,
        form: Form::Entity {
            iid: node.text("iid").into(),
            pivot: pair("__pivot").unwrap_or(definition.pivot),
        },
        ..Object::default()
    })
}

pub(super) fn fields(node: &Node, grid: Grid) -> Properties {
    let read = |field: &Node| {
        let kind = field.text("__type");
        let kind = kind.strip_prefix("Array<").unwrap_or(&kind).trim_end_matches('>');
        (field.text("__identifier").into(), value(field.get("__value"), kind, grid))
    };
    Properties::new(node.list("fieldInstances").iter().map(read).collect())
}

fn value(node: &Node, kind: &str, grid: Grid) -> Value {
    let typed = match (kind, node) {
        (_, Node::List(items)) => {
            Some(Value::List(items.iter().map(|it| value(it, kind, grid)).collect()))
        }
        ("Float", _) => node.to_number().filter(|it| it.is_finite()).map(Value::Float),
        ("Int", Node::Text(text)) => text.trim().parse().ok().map(Value::Int),
        ("Color", Node::Text(text)) => Value::color(text),
        ("FilePath", Node::Text(text)) => Some(Value::File(text.to_string().into())),
        ("EntityRef", Node::Record(_)) => {
            Some(Value::Object { id: node.text("entityIid").into(), index: None })
        }
        ("EntityRef", Node::Text(id)) => Some(Value::Object { id: id.to_string(), index: None }),
        ("Point", Node::Record(_)) => point(node, grid),
        (_, Node::Text(name)) if kind.contains("Enum") => {
            Some(Value::Enum { names: vec![name.to_string()], number: None })
        }
        _ => None,
    };
    typed.unwrap_or_else(|| untyped(node))
}

fn point(node: &Node, grid: Grid) -> Option<Value> {
    let cell = [node.whole("cx").ok()??, node.whole("cy").ok()??];
    let middle = [0, 1].map(|axis| grid.origin[axis] + (f64::from(cell[axis]) + 0.5) * grid.cell);
    Some(Value::Point { cell, position: to_vec2(middle) })
}

/// A value with the type that JSON gives it.
pub(super) fn untyped(node: &Node) -> Value {
    match node {
        Node::Null => Value::Null,
        Node::Bool(value) => Value::Bool(*value),
        Node::Number(number) if *number == (*number as i64) as f64 => Value::Int(*number as i64),
        Node::Number(number) => Value::Float(*number),
        Node::Text(text) => Value::Text(text.to_string()),
        Node::Cells(cells) => {
            Value::List(cells.iter().map(|&it| Value::Int((it as i32).into())).collect())
        }
        Node::List(items) => Value::List(items.iter().map(untyped).collect()),
        Node::Record(fields) => {
            let members = fields.iter().map(|(name, node)| (name.to_string(), untyped(node)));
            Value::Class(Properties::new(members.collect()))
        }
    }
}
