//! A user's test of which tiles and objects count.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::conventions::is_true;
use super::subject::Subject;
use crate::error::{Error, Result, quoted};
use crate::text::{folded, same_name};

/// Picks tiles and objects, for [`Options::solid`](crate::Options::solid) and
/// [`Options::one_way`](crate::Options::one_way).
///
/// It parses from `any`, `shapes`, `property:NAME`, `property:NAME=VALUE`, or a list of values,
/// ranges and names.
///
/// ```
/// use quadrille_maps::Rule;
///
/// assert_eq!("property:collides".parse(), Ok(Rule::property("collides")));
/// assert_eq!("1,3".parse(), Ok(Rule::values([1, 3])));
/// assert!("1-40,ice".parse::<Rule>().is_ok());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule(pub(super) Kind);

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
    /// Every tile, as one full cell.
    pub const fn any() -> Self {
        Self(Kind::Any)
    }

    /// The shapes drawn on tiles. Tiles with none are left out.
    pub const fn shapes() -> Self {
        Self(Kind::Shapes)
    }

    /// What has this property, or lies on a layer that has, unless it is false. A tile with drawn
    /// shapes keeps them. In LDtk, a tile's enum tags are its properties.
    pub fn property(name: &str) -> Self {
        Self(Kind::Property { name: folded(name), value: None })
    }

    /// Like [`property`](Self::property), where the property has this value.
    pub fn property_equals(name: &str, value: &str) -> Self {
        Self(Kind::Property { name: folded(name), value: Some(value.trim().into()) })
    }

    /// The cells with these [values](crate::Layer::values), as full cells.
    pub fn values(values: impl IntoIterator<Item = u32>) -> Self {
        let values = values.into_iter().map(|value| value..=value).collect();
        Self(Kind::Listed { values, names: Vec::new() })
    }

    /// Like [`values`](Self::values), by an LDtk value's name, a Tiled tile's or object's class, or
    /// a text map's character.
    pub fn names(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self(Kind::Listed {
            values: Vec::new(),
            names: names.into_iter().map(Into::into).collect(),
        })
    }

    /// Whether the tiles that it picks have their drawn shapes, and are not just full cells.
    pub(super) fn keeps_shapes(&self) -> bool {
        matches!(self.0, Kind::Shapes | Kind::Property { .. })
    }

    pub(super) fn listed_names(&self) -> &[String] {
        if let Kind::Listed { names, .. } = &self.0 { names } else { &[] }
    }

    pub(super) fn picks(&self, subject: &Subject) -> Result<bool> {
        if self.keeps_shapes() || !self.listed_names().is_empty() {
            subject.need_tileset()?;
        }
        Ok(match &self.0 {
            Kind::Any => !subject.is_air(),
            Kind::Shapes => subject.value.is_none() || subject.has_drawn_shapes(),
            Kind::Property { name, value } => {
                subject.inherited_property(&[name]).is_some_and(|found| match value {
                    Some(value) => found.eq_ignore_ascii_case(value),
                    None => is_true(found),
                })
            }
            Kind::Listed { values, names } => {
                subject.value.is_some_and(|value| values.iter().any(|range| range.contains(&value)))
                    || subject.names().any(|own| names.iter().any(|name| same_name(name, own)))
            }
        })
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        match text.split_once(':') {
            _ if text.eq_ignore_ascii_case("any") => Ok(Self::any()),
            _ if text.eq_ignore_ascii_case("shapes") => Ok(Self::shapes()),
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
    Ok(Rule(Kind::Listed { values, names }))
}

impl fmt::Display for Rule {
    /// The form that it parses from.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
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
