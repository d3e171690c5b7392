//! Finds where in a document the bytes that aren't UTF-8 have landed.

use super::Node;
use crate::error::{Error, Result};
use crate::text::{Text, is_garbled};

/// The fields that things are chosen or found by.
const NAMES: [&str; 14] = [
    "__identifier",
    "__tags",
    "class",
    "data",
    "enumValueId",
    "externalRelPath",
    "fileName",
    "identifier",
    "name",
    "propertytype",
    "regexp",
    "source",
    "template",
    "type",
];
/// The fields that matter only to those who ask for them.
const VALUES: [&str; 5] = ["__value", "default", "text", "value", "values"];

/// Fails on a garbled name. The error for the first garbled value goes in `for_value`. Other
/// text, such as a comment or an image's path, is never used.
pub(super) fn check(node: &Node, text: &Text, for_value: &mut Option<Error>) -> Result<()> {
    for (key, child) in node.fields() {
        let is_among = |keys: &[&str]| keys.iter().any(|it| it.eq_ignore_ascii_case(key));
        let is_title = (key == "name" && node.has("tilewidth")) || node.has_tile_data(key);
        // Old JSON has properties as the fields of an object.
        let is_old = is_among(&["properties", "tileproperties"]) && !child.fields().is_empty();
        if is_among(&VALUES) || is_title || is_old {
            if for_value.is_none() && key != "name" {
                *for_value = first_in(child).map(|piece| text.stray_bytes_in(piece));
            }
        } else if let Some(name) = is_among(&NAMES).then(|| first_in(child)).flatten() {
            return Err(text.stray_bytes_in(name));
        } else {
            check(child, text, for_value)?;
        }
    }
    node.items().iter().try_for_each(|item| check(item, text, for_value))
}

impl Node<'_> {
    /// Whether this field is the free text that LDtk keeps for a tile.
    fn has_tile_data(&self, key: &str) -> bool {
        key == "data" && self.has("tileId")
    }
}

fn first_in<'a>(node: &'a Node) -> Option<&'a str> {
    match node {
        Node::Text(text) => is_garbled(text).then_some(&**text),
        Node::Record(fields) => fields
            .iter()
            .find_map(|(key, it)| is_garbled(key).then_some(&**key).or_else(|| first_in(it))),
        _ => node.items().iter().find_map(first_in),
    }
}
