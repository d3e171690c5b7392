//! Builds a [`Node`] from JSON.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::Node;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::{Budget, LAYER_CELLS, MAP_CELLS, NESTING, NODES};
use crate::text::{cell_value, count_bytes};

/// Fields that only the editors need, and that make up most of many files.
const SKIPPED: [&str; 8] = [
    "__neighbours",
    "__tile",
    "animation",
    "autoRuleGroups",
    "fieldDefs",
    "realEditorValues",
    "src",
    "wangsets",
];
/// Within these, keys and numbers are the designer's own, so none is skipped or packed.
const VERBATIM: [&str; 3] = ["__value", "value", "properties"];
/// A file that passes this fraction of a limit is counted through before any more of it is kept.
const TRIAL_SHARE: u64 = 16;

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Trial,
    Count,
    Keep,
}

pub(super) fn parse(text: &str) -> Result<Node<'_>> {
    check_longest_list(text)?;
    match run(text, Pass::Trial) {
        Err(error) if error.kind() == ErrorKind::TooLarge => {
            run(text, Pass::Count).and_then(|_| run(text, Pass::Keep))
        }
        result => result,
    }
}

/// Counting the commas of a vast list of numbers is many times as fast as parsing it.
fn check_longest_list(text: &str) -> Result<()> {
    let may_pass = |text: &&str| text.len() as u64 > 2 * LAYER_CELLS.most;
    let lists = Some(text).filter(may_pass).into_iter().flat_map(|text| text.split('['));
    let mut lists = lists.filter(may_pass).filter_map(|rest| rest.split(']').next());
    lists.try_for_each(|list| match list.contains('"') {
        true => Ok(()),
        false => LAYER_CELLS.check(1 + count_bytes(list, |byte| byte == b',')),
    })
}

fn run(text: &str, pass: Pass) -> Result<Node<'_>> {
    let share = if pass == Pass::Trial { TRIAL_SHARE } else { 1 };
    let [nodes, cells] = [NODES, MAP_CELLS].map(|limit| Budget::new(limit.divided(share)));
    let mut state = State { keeps: pass != Pass::Count, nodes, cells, refusal: None };
    let mut parser = serde_json::Deserializer::from_str(text);
    let root = Builder { state: &mut state, depth: 0, is_verbatim: false }.deserialize(&mut parser);
    root.and_then(|root| parser.end().map(|()| root)).map_err(|error| {
        state.refusal.unwrap_or_else(|| Error::invalid(format!("broken JSON: {error}")))
    })
}

struct State {
    keeps: bool,
    nodes: Budget,
    cells: Budget,
    /// The limit that was passed, which serde's own error can't carry.
    refusal: Option<Error>,
}

struct Builder<'s> {
    state: &'s mut State,
    depth: u64,
    is_verbatim: bool,
}

type Built<'a, E> = std::result::Result<Node<'a>, E>;

impl Builder<'_> {
    fn child(&mut self) -> Builder<'_> {
        Builder { state: self.state, depth: self.depth + 1, is_verbatim: self.is_verbatim }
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
        Ok(Node::Bool(value))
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
        let (mut cells, mut len) = (Vec::new(), 0);
        let first_other = loop {
            let Some(item) = source.next_element_seed(self.child())? else {
                return Ok(Node::Cells(cells));
            };
            let cell = if let Node::Number(number) = item { cell_value(number) } else { None };
            let Some(cell) = cell.filter(|_| !self.is_verbatim) else { break item };
            len += 1;
            let check = self.state.cells.spend(1).and_then(|()| LAYER_CELLS.check(len as u64));
            self.allow(check)?;
            if self.state.keeps {
                cells.push(cell);
            }
        };
        self.count(len + 1)?;
        let mut items =
            Vec::from_iter(cells.into_iter().map(|it| Node::Number((it as i32).into())));
        items.push(first_other);
        while let Some(item) = source.next_element_seed(self.child())? {
            self.count(1)?;
            if self.state.keeps {
                items.push(item);
            }
        }
        Ok(Node::List(items))
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut source: A) -> Built<'a, A::Error> {
        let mut fields = Vec::new();
        while let Some(Node::Text(key)) = source.next_key_seed(self.child())? {
            if !self.is_verbatim && SKIPPED.contains(&&*key) {
                source.next_value::<IgnoredAny>()?;
                continue;
            }
            self.count(1)?;
            let is_verbatim = self.is_verbatim || VERBATIM.contains(&&*key);
            let value = source.next_value_seed(Builder { is_verbatim, ..self.child() })?;
            if self.state.keeps {
                fields.push((key, value));
            }
        }
        Ok(Node::Record(fields))
    }
}
