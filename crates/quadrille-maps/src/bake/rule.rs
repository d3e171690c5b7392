//! A user's test of which tiles and objects count.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::subject::Subject;
use crate::error::{Error, Result, quoted};
use crate::model::Value;
use crate::model::marks::{Mark, is_true};
use crate::text::{folded, same_name};

/// Picks tiles and objects, for [`Options::solid`](crate::Options::solid) and
/// [`Options::one_way`](crate::Options::one_way).
///
/// It parses from `any`, `shapes`, `property:NAME`, `property:NAME=VALUE`, or a list of values,
/// ranges and names. `shapes:` before `any` or a list [keeps drawn shapes](Self::with_shapes).
///
/// ```
/// use quadrille_maps::Rule;
///
/// assert_eq!("property:collides".parse(), Ok(Rule::property("collides")));
/// assert_eq!("1,3".parse(), Ok(Rule::values([1, 3])));
/// assert!("1-40,ice".parse::<Rule>().is_ok());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    pub(super) kind: Kind,
    /// Whether the tiles that it picks have their drawn shapes, and are not just full cells.
    pub(super) keeps_shapes: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Any,
    Shapes,
    /// The name is folded.
    Property {
        name: String,
        value: Option<String>,
    },
    Listed {
        values: Vec<RangeInclusive<u32>>,
        names: Vec<String>,
    },
}

impl Rule {
    const fn new(kind: Kind) -> Self {
        Self { keeps_shapes: matches!(kind, Kind::Shapes | Kind::Property { .. }), kind }
    }

    /// Every tile, as one full cell.
    pub const fn any() -> Self {
        Self::new(Kind::Any)
    }

    /// The shapes drawn on tiles. Tiles with none are left out.
    pub const fn shapes() -> Self {
        Self::new(Kind::Shapes)
    }

    /// What has this property, or lies on a layer that has, unless it is false. A tile with drawn
    /// shapes keeps them. A class's members count, by name or as in `physics.solid`, and so do
    /// its defaults and LDtk's tags.
    pub fn property(name: &str) -> Self {
        Self::new(Kind::Property { name: folded(name), value: None })
    }

    /// Like [`property`](Self::property), where the property has this value.
    pub fn property_equals(name: &str, value: &str) -> Self {
        Self::new(Kind::Property { name: folded(name), value: Some(value.trim().into()) })
    }

    /// The cells with these [values](crate::Layer::values), as full cells.
    pub fn values(values: impl IntoIterator<Item = u32>) -> Self {
        let values = values.into_iter().map(|value| value..=value).collect();
        Self::new(Kind::Listed { values, names: Vec::new() })
    }

    /// Like [`values`](Self::values), by a class, an enum's value, a tag, the name or group of an
    /// LDtk value, or a text map's character.
    pub fn names(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let names = names.into_iter().map(Into::into).collect();
        Self::new(Kind::Listed { values: Vec::new(), names })
    }

    /// Lets the tiles that it picks keep their drawn shapes and one-way marks, where they would be
    /// full cells.
    #[must_use]
    pub fn with_shapes(self) -> Self {
        Self { keeps_shapes: true, ..self }
    }

    pub(super) fn listed_names(&self) -> &[String] {
        if let Kind::Listed { names, .. } = &self.kind { names } else { &[] }
    }

    /// Whether it goes by a cell's value, and not by what is said of that.
    pub(super) fn is_by_value(&self) -> bool {
        match &self.kind {
            Kind::Listed { values, .. } => !values.is_empty(),
            kind => *kind == Kind::Any,
        }
    }

    /// The folded name of the property whose text it reads.
    pub(super) fn compared_property(&self) -> Option<&str> {
        if let Kind::Property { name, value: Some(_) } = &self.kind { Some(name) } else { None }
    }

    pub(super) fn picks(&self, subject: &Subject) -> Result<bool> {
        if self.keeps_shapes || !self.listed_names().is_empty() {
            subject.need_tileset()?;
        }
        Ok(match &self.kind {
            Kind::Any => !subject.is_air(),
            Kind::Shapes => subject.value.is_none() || !subject.drawn().is_empty(),
            Kind::Property { name, value } => {
                subject.inherited_property(name).is_some_and(|found| match value {
                    Some(value) => equals(found, value),
                    // `collision = Ladder` is as good as false.
                    None => is_true(found) && Mark::of(name, found).solid != Some(false),
                })
            }
            Kind::Listed { values, names } => {
                subject.value.is_some_and(|value| values.iter().any(|range| range.contains(&value)))
                    || names.iter().any(|name| subject.answers_to(name))
            }
        })
    }
}

/// A list, or an enum of flags, equals each thing that it holds.
fn equals(value: &Value, wanted: &str) -> bool {
    value.to_text().eq_ignore_ascii_case(wanted)
        || value.as_float().is_some_and(|number| wanted.parse() == Ok(number))
        || value.items().iter().any(|item| equals(item, wanted))
        || matches!(value, Value::Enum { names, .. } if names.iter().any(|it| same_name(it, wanted)))
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        match text.split_once(':') {
            _ if text.eq_ignore_ascii_case("any") => Ok(Self::any()),
            _ if text.eq_ignore_ascii_case("shapes") => Ok(Self::shapes()),
            Some(("shapes", rule)) if rule.trim().eq_ignore_ascii_case("any") => {
                Ok(Self::any().with_shapes())
            }
            Some(("shapes", list)) => parse_list(list).map(Self::with_shapes),
            Some(("property", "")) => Err(Error::invalid("property: needs a name after it")),
            Some(("property", property)) => Ok(match property.split_once('=') {
                Some((name, value)) => Self::property_equals(name, value),
                None => Self::property(property),
            }),
            _ => parse_list(text),
        }
    }
}

fn parse_list(text: &str) -> Result<Rule> {
    let (mut values, mut names) = (Vec::new(), Vec::new());
    for item in text.split(',').map(str::trim) {
        let (first, last) = item.split_once('-').unwrap_or((item, item));
        match (first.trim().parse::<u32>(), last.trim().parse()) {
            (Ok(first), Ok(last)) if first <= last => values.push(first..=last),
            (Ok(_), Ok(_)) => {
                return Err(Error::invalid(format!("the range {item} runs backwards")));
            }
            _ if item.is_empty() => {
                return Err(Error::invalid(format!("the list {} has an empty item", quoted(text))));
            }
            _ => names.push(item.into()),
        }
    }
    Ok(Rule::new(Kind::Listed { values, names }))
}

impl fmt::Display for Rule {
    /// The form that it parses from.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.keeps_shapes && matches!(self.kind, Kind::Any | Kind::Listed { .. }) {
            f.write_str("shapes:")?;
        }
        match &self.kind {
            Kind::Any => f.write_str("any"),
            Kind::Shapes => f.write_str("shapes"),
            Kind::Property { name, value: None } => write!(f, "property:{name}"),
            Kind::Property { name, value: Some(value) } => write!(f, "property:{name}={value}"),
            Kind::Listed { values, names } => {
                let values = values.iter().map(|range| match (range.start(), range.end()) {
                    (first, last) if first == last => first.to_string(),
                    (first, last) => format!("{first}-{last}"),
                });
                f.write_str(&values.chain(names.iter().cloned()).collect::<Vec<_>>().join(","))
            }
        }
    }
}
