//! How one layer is baked, and what that makes of each of its tiles and objects.

use quadrille::Side;

use super::conventions::{is_solid, layer_one_way, one_way};
use super::subject::Subject;
use super::{Options, Rule};
use crate::error::Result;
use crate::model::{Layer, LayerKind};

/// What is solid on a layer.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Test<'a> {
    Chosen(&'a Rule),
    /// Everything that doesn't say otherwise.
    Whole,
    /// Only what says so, by a property, a class or drawn shapes.
    Marked,
}

#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub layer: &'a Layer,
    pub test: Test<'a>,
    one_way_rule: Option<&'a Rule>,
    /// Set if the whole layer is one-way by convention.
    one_way: Option<Side>,
}

/// What a solid tile or object is like.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    /// The side that blocks, with y down and before any flips.
    pub one_way: Option<Side>,
    pub keeps_shapes: bool,
}

impl<'a> Plan<'a> {
    pub fn new(layer: &'a Layer, test: Test<'a>, options: &'a Options) -> Self {
        let one_way = layer_one_way(layer);
        Self { layer, test, one_way_rule: options.one_way.as_ref(), one_way }
    }

    /// Returns nothing for what isn't solid.
    pub fn judge(&self, subject: &Subject) -> Result<Option<Verdict>> {
        let keeps_shapes =
            if let Test::Chosen(rule) = self.test { rule.keeps_shapes } else { true };
        let one_way = match self.one_way_rule {
            Some(rule) if rule.picks(subject)? => {
                return Ok(Some(Verdict { one_way: Some(Side::MinY), keeps_shapes }));
            }
            None if keeps_shapes => one_way(subject).or(self.one_way.filter(|_| !subject.is_air())),
            _ => None,
        };
        let solid = match self.test {
            Test::Chosen(rule) => rule.picks(subject)?,
            _ if self.layer.kind == LayerKind::Text => subject.value == Some('#'.into()),
            Test::Whole => one_way.is_some() || is_solid(subject).unwrap_or(!subject.is_air()),
            Test::Marked => one_way.is_some() || is_marked_solid(subject)?,
        };
        Ok(solid.then_some(Verdict { one_way, keeps_shapes }))
    }

    /// Whether anything on the layer is solid.
    pub fn finds_any(&self) -> Result<bool> {
        any_on(self.layer, |subject| Ok(self.judge(subject)?.is_some()))
    }
}

pub(super) fn is_marked_solid(subject: &Subject) -> Result<bool> {
    subject.need_tileset()?;
    Ok(is_solid(subject).unwrap_or(!subject.drawn().is_empty()))
}

/// Whether any tile or object of a layer passes a test. An error names the layer.
pub(super) fn any_on(layer: &Layer, test: impl Fn(&Subject) -> Result<bool>) -> Result<bool> {
    let found = Subject::all_of(layer).and_then(|subjects| {
        subjects.iter().map(test).find(|passed| *passed != Ok(false)).unwrap_or(Ok(false))
    });
    found.map_err(|error| error.within(layer.place()))
}
