//! Gives each solid tile and object its material number.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::Materials;
use super::plan::Plan;
use super::subject::Subject;
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::model::Value;
use crate::text::folded;

pub(super) enum Numbering<'a> {
    None,
    Values,
    /// A folded property name, and the number of each of its values.
    Property(String, BTreeMap<Cow<'a, str>, u16>),
}

impl<'a> Numbering<'a> {
    /// Looks at all the layers at once, so that a material has the same number in each.
    pub fn new(materials: Option<&Materials>, plans: &[Plan<'a>]) -> Result<Self> {
        let name = match materials {
            None => return Ok(Self::None),
            Some(Materials::Values) => return Ok(Self::Values),
            Some(Materials::Property(name)) => name,
        };
        let key = folded(name);
        let mut texts = BTreeSet::new();
        for Plan { layer, .. } in plans {
            let within = |error: Error| error.within(layer.place());
            for subject in Subject::all_of(layer).map_err(within)? {
                subject.need_tileset().map_err(within)?;
                texts.extend(property(&subject, &key).map(Value::to_text));
            }
        }
        if texts.is_empty() {
            let cause = format!("nothing on the chosen layers has the property {}", quoted(name));
            return Err(Error::new(ErrorKind::NeedsChoice, cause));
        }
        as_material(texts.len())?;
        let parsed: Option<_> =
            texts.iter().map(|text| Some((text.clone(), text.parse().ok()?))).collect();
        Ok(Self::Property(
            key,
            parsed.unwrap_or_else(|| texts.into_iter().zip(1..=u16::MAX).collect()),
        ))
    }

    /// A material's number, and its name if it has one.
    pub fn of<'s>(&self, subject: &Subject<'s>) -> Result<(u16, Option<Cow<'s, str>>)> {
        Ok(match (self, subject.value) {
            (Self::Values, Some(value)) => {
                let class = subject.entry.info().map(|info| &*info.labels.class);
                (
                    as_material(value as usize)?,
                    class.filter(|class| !class.is_empty()).map(Cow::from),
                )
            }
            (Self::Property(key, numbers), _) => {
                let Some(value) = property(subject, key) else { return Ok((0, None)) };
                let name = if let Value::Enum { names, .. } = value {
                    names.join(",").into()
                } else {
                    value.to_text()
                };
                (numbers.get(&*value.to_text()).copied().unwrap_or(0), Some(name))
            }
            _ => (0, None),
        })
    }
}

fn property<'a>(subject: &Subject<'a>, key: &str) -> Option<&'a Value> {
    subject.inherited_property(key).filter(|value| **value != Value::Null)
}

fn as_material(number: usize) -> Result<u16> {
    let cause = || format!("material {number} is above the limit of {}", u16::MAX);
    number.try_into().map_err(|_| Error::new(ErrorKind::TooLarge, cause()))
}
