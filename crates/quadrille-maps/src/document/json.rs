//! Builds a [`Node`] from JSON.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::Node;
use crate::error::{Error, Result};
use crate::limits::{Budget, LAYER_CELLS, NESTING, NODES};
use crate::text::cell_value;

/// Fields that say nothing of collision, and make up most of many files.
const SKIPPED: [&str; 6] =
    ["autoRuleGroups", "entityInstances", "fieldInstances", "wangsets", "animation", "src"];

pub(super) fn parse(text: &str) -> Result<Node<'_>> {
    let mut state = State { nodes: Budget::new(NODES), refusal: None };
    let mut parser = serde_json::Deserializer::from_str(text);
    let root = Builder { state: &mut state, depth: 0 }.deserialize(&mut parser);
    root.and_then(|root| parser.end().map(|()| root)).map_err(|error| {
        state.refusal.unwrap_or_else(|| Error::invalid(format!("broken JSON: {error}")))
    })
}

struct State {
    nodes: Budget,
    /// The limit that was passed, which serde's own error can't carry.
    refusal: Option<Error>,
}

struct Builder<'s> {
    state: &'s mut State,
    depth: u64,
}

type Built<'a, E> = std::result::Result<Node<'a>, E>;

impl Builder<'_> {
    fn child(&mut self) -> Builder<'_> {
        Builder { state: self.state, depth: self.depth + 1 }
    }

    fn allow<E: de::Error>(&mut self, check: Result<()>) -> std::result::Result<(), E> {
        check.map_err(|error| E::custom(self.state.refusal.insert(error)))
    }

    fn count<E: de::Error>(&mut self, nodes: usize) -> std::result::Result<(), E> {
        let check = self.state.nodes.spend(nodes);
        self.allow(check)
    }
}

impl<'a> DeserializeSeed<'a> for Builder<'_> {
    type Value = Node<'a>;

    fn deserialize<D: de::Deserializer<'a>>(mut self, parser: D) -> Built<'a, D::Error> {
        self.allow(NESTING.check(self.depth))?;
        parser.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for Builder<'_> {
    type Value = Node<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any JSON value")
    }

    fn visit_unit<E>(self) -> Built<'a, E> {
        Ok(Node::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Built<'a, E> {
        Ok(Node::Text(Cow::Borrowed(if value { "true" } else { "false" })))
    }

    fn visit_i64<E>(self, value: i64) -> Built<'a, E> {
        Ok(Node::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Built<'a, E> {
        Ok(Node::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Built<'a, E> {
        Ok(Node::Number(value))
    }

    fn visit_borrowed_str<E>(self, value: &'a str) -> Built<'a, E> {
        Ok(Node::Text(Cow::Borrowed(value)))
    }

    fn visit_str<E>(self, value: &str) -> Built<'a, E> {
        Ok(Node::Text(Cow::Owned(value.into())))
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut source: A) -> Built<'a, A::Error> {
        let mut cells = Vec::new();
        let first_other = loop {
            let Some(item) = source.next_element_seed(self.child())? else {
                return Ok(Node::Cells(cells));
            };
            match if let Node::Number(number) = item { cell_value(number) } else { None } {
                Some(cell) => cells.push(cell),
                None => break item,
            }
            self.allow(LAYER_CELLS.check(cells.len() as u64))?;
        };
        self.count(cells.len() + 1)?;
        let mut items: Vec<_> = cells.into_iter().map(|cell| Node::Number(cell.into())).collect();
        items.push(first_other);
        while let Some(item) = source.next_element_seed(self.child())? {
            self.count(1)?;
            items.push(item);
        }
        Ok(Node::List(items))
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut source: A) -> Built<'a, A::Error> {
        let mut fields = Vec::new();
        while let Some(Node::Text(key)) = source.next_key_seed(self.child())? {
            if SKIPPED.contains(&&*key) {
                source.next_value::<IgnoredAny>()?;
            } else {
                self.count(1)?;
                fields.push((key, source.next_value_seed(self.child())?));
            }
        }
        Ok(Node::Record(fields))
    }
}
