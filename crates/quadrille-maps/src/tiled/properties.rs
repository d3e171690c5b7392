//! Reads Tiled's properties, and completes them from the project's classes and enums.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::document::{Field, Node};
use crate::error::{Result, listed, quoted};
use crate::files::seen_from;
use crate::limits::{Budget, COPIES};
use crate::model::{Labels, Properties, Value};

pub(super) struct Types {
    /// The file that was opened, from whose folder the paths in properties start.
    opened: PathBuf,
    pub classes: HashMap<String, Class>,
    pub enums: HashMap<String, Enum>,
    /// Types that were used, and can't be read in full without their project.
    unknown: BTreeSet<String>,
    copies: Budget,
}

#[derive(Clone)]
pub(super) struct Class {
    pub defaults: Arc<Labels>,
    /// JSON saves a member's value without its type.
    pub member_types: Arc<HashMap<String, Type>>,
}

#[derive(Clone, Default)]
pub(super) struct Type {
    basic: String,
    /// The name of a class or enum.
    pub custom: String,
}

pub(super) struct Enum {
    pub names: Vec<String>,
    pub holds_flags: bool,
}

impl Type {
    pub fn of(property: &Node) -> Self {
        Self { basic: property.keyword("type"), custom: property.text("propertytype").into() }
    }
}

impl Types {
    pub fn new(opened: &Path) -> Self {
        Self {
            opened: opened.into(),
            classes: HashMap::new(),
            enums: HashMap::new(),
            unknown: BTreeSet::new(),
            copies: Budget::new(COPIES),
        }
    }

    pub fn note(&self) -> Option<String> {
        let names = listed(self.unknown.iter().map(|name| quoted(name)));
        (!self.unknown.is_empty()).then(|| {
            format!("no Tiled project defines these types, so their defaults and names are unknown: {names}")
        })
    }

    /// Reads a name, a class and properties. `class_key` is `type` for tiles and objects,
    /// where only Tiled 1.9 wrote `class`.
    pub fn labels(&mut self, node: &Node, class_key: &str, from: &Path) -> Result<Labels> {
        let class = if node.has("class") { node.text("class") } else { node.text(class_key) };
        let mut entries = self.listed(node.list("properties"), None, from)?;
        // Before Tiled 1.2, JSON kept properties in one object, and their types in another.
        entries.extend(self.old(node.get("properties"), node.get("propertytypes"), from)?);
        Ok(Labels {
            defaults: self.classes.get(&*class).map(|class| class.defaults.clone()),
            class: class.into(),
            properties: Properties::new(entries),
            ..Labels::named(node.text("name"))
        })
    }

    /// Properties that are kept as an object of values.
    pub fn old(
        &mut self,
        values: &Node,
        types: &Node,
        from: &Path,
    ) -> Result<Vec<(String, Value)>> {
        let types: HashMap<_, _> = types.fields().iter().map(|(name, it)| (&**name, it)).collect();
        let read = |(name, node): &Field| {
            let basic = types.get(&**name).map(|basic| basic.to_text().into()).unwrap_or_default();
            let value = self.value(node, &Type { basic, ..Type::default() }, None, from)?;
            Ok((name.to_string(), value))
        };
        values.fields().iter().map(read).collect()
    }

    /// Properties that each have a name, a type and a value.
    pub fn listed(
        &mut self,
        nodes: &[Node],
        defaults: Option<&Properties>,
        from: &Path,
    ) -> Result<Vec<(String, Value)>> {
        let read = |node: &Node| {
            let name = node.text("name");
            let value = self.typed(node, defaults.and_then(|all| all.get(&name)), from)?;
            Ok((name.into(), value))
        };
        nodes.iter().map(read).collect()
    }

    /// A property or an item of a list. XML has members and items as children, and the file of
    /// object types calls a value `default`.
    fn typed(&mut self, node: &Node, default: Option<&Value>, from: &Path) -> Result<Value> {
        let keys = ["properties", "items", "value", "default"];
        let value = keys.into_iter().find(|key| node.has(key)).unwrap_or("value");
        self.value(node.get(value), &Type::of(node), default, from)
    }

    fn value(
        &mut self,
        node: &Node,
        of: &Type,
        default: Option<&Value>,
        from: &Path,
    ) -> Result<Value> {
        let text = node.to_text();
        let number = || if text.is_empty() { Some(0.0) } else { node.to_number() };
        let whole =
            || text.trim().parse().ok().or(number().filter(|n| n.fract() == 0.0).map(|n| n as i64));
        let value = match (&*of.basic, node) {
            ("class", _) | (_, Node::Record(_)) => {
                Some(self.class(node, &of.custom, default, from)?)
            }
            ("list", _) | (_, Node::List(_)) => {
                let item = |item: &Node| match item.has("value") || item.has("type") {
                    true => self.typed(item, None, from),
                    false => self.value(item, &Type::default(), None, from),
                };
                Some(Value::List(node.items().iter().map(item).collect::<Result<_>>()?))
            }
            ("int", _) | ("", Node::Number(_)) if !of.custom.is_empty() => {
                whole().map(|number| self.numbered(&of.custom, number)).transpose()?
            }
            _ if !of.custom.is_empty() => {
                let is_one = self.enums.get(&of.custom).is_some_and(|known| !known.holds_flags);
                let names = text.split(|c| c == ',' && !is_one).filter(|name| !name.is_empty());
                self.copies.spend(names.clone().skip(1).count() * Value::Null.weight())?;
                Some(Value::Enum { names: names.map(String::from).collect(), number: None })
            }
            ("bool", _) | ("", Node::Bool(_)) => match &*text.trim().to_ascii_lowercase() {
                "true" | "1" => Some(Value::Bool(true)),
                "false" | "0" | "" => Some(Value::Bool(false)),
                _ => None,
            },
            ("int", _) | ("", Node::Number(_)) => {
                whole().map(Value::Int).or(number().map(Value::Float))
            }
            ("float", _) => number().map(Value::Float),
            ("color" | "file" | "object", _) if text.is_empty() => Some(Value::Null),
            ("color", _) => Value::color(&text),
            ("file", _) => Some(Value::File(seen_from(&self.opened, from, &text))),
            ("object", _) => whole().map(|id| match id {
                0 => Value::Null,
                _ => Value::Object { id: id.to_string(), index: None },
            }),
            _ => None,
        };
        // What doesn't fit its type is kept as it was written.
        let value = value.filter(|value| !matches!(value, Value::Float(n) if !n.is_finite()));
        Ok(value.unwrap_or_else(|| Value::Text(text.into())))
    }

    /// A file has only the members that were set. The rest come from `default`, if this is itself
    /// a member, or else from the class.
    fn class(
        &mut self,
        node: &Node,
        name: &str,
        default: Option<&Value>,
        from: &Path,
    ) -> Result<Value> {
        let class = self.classes.get(name).cloned();
        let defaults = match default {
            Some(Value::Class(members)) => Some(members),
            _ => class.as_ref().map(|class| &class.defaults.properties),
        };
        if class.is_none() && !name.is_empty() {
            self.unknown.insert(name.into());
        }
        let mut members = self.listed(node.items(), defaults, from)?;
        let untyped = Type::default();
        for (name, node) in node.fields() {
            let of = class.as_ref().and_then(|class| class.member_types.get(&**name));
            let default = defaults.and_then(|all| all.get(name));
            members
                .push((name.to_string(), self.value(node, of.unwrap_or(&untyped), default, from)?));
        }
        if let Some(defaults) = defaults {
            self.copies.spend(defaults.weight())?;
            members.extend_from_slice(&defaults.0);
        }
        Ok(Value::Class(Properties::new(members)))
    }

    /// An enum saved as the place of its name, or as a bit for each.
    fn numbered(&mut self, name: &str, number: i64) -> Result<Value> {
        let Some(Enum { names, holds_flags }) = self.enums.get(name) else {
            self.unknown.insert(name.into());
            return Ok(Value::Int(number));
        };
        let names = match holds_flags {
            true => {
                let set = names.iter().zip(0..i64::BITS).filter(|(_, bit)| number >> bit & 1 == 1);
                set.map(|(name, _)| name.clone()).collect()
            }
            false => match usize::try_from(number).ok().and_then(|place| names.get(place)) {
                Some(name) => vec![name.clone()],
                None => return Ok(Value::Int(number)),
            },
        };
        let value = Value::Enum { names, number: Some(number) };
        self.copies.spend(value.weight())?;
        Ok(value)
    }
}
