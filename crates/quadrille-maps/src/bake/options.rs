//! The user's choices for a bake.

use std::str::FromStr;

use super::Rule;
use crate::error::{Error, Result, quoted};

/// What to [`bake`](crate::Map::bake). By default, every level at the depth nearest 0, by
/// the usual conventions, in the map's own pixels with y down.
///
/// ```
/// use quadrille_maps::{Materials, Options, Rule};
///
/// let options = Options::new()
///     .level("Cave")
///     .layer("Terrain")
///     .solid(Rule::names(["dirt", "ice"]))
///     .one_way(Rule::values([4]))
///     .materials(Materials::Values)
///     .y_up()
///     .scale(1.0 / 16.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Options {
    pub(super) levels: Vec<String>,
    pub(super) depths: Vec<i32>,
    pub(super) layers: Vec<String>,
    pub(super) solid: Option<Rule>,
    pub(super) one_way: Option<Rule>,
    pub(super) materials: Option<Materials>,
    pub(super) empty: Option<i32>,
    pub(super) y_up: bool,
    pub(super) scale: f32,
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl Options {
    /// No choices made.
    pub const fn new() -> Self {
        Self {
            levels: Vec::new(),
            depths: Vec::new(),
            layers: Vec::new(),
            solid: None,
            one_way: None,
            materials: None,
            empty: None,
            y_up: false,
            scale: 1.0,
        }
    }

    /// Takes this LDtk level, named as `Level` or `World/Level`, or every level of this world. In a
    /// Tiled world, it takes the map of this name. Call it again for more.
    pub fn level(mut self, name: impl Into<String>) -> Self {
        self.levels.push(name.into());
        self
    }

    /// Takes the LDtk levels at this depth, in place of those nearest 0. Call it again to lay
    /// several depths over each other.
    pub fn depth(mut self, depth: i32) -> Self {
        self.depths.push(depth);
        self
    }

    /// Takes the layers of this name, or those in this group. Call it again for more.
    pub fn layer(mut self, name: impl Into<String>) -> Self {
        self.layers.push(name.into());
        self
    }

    /// Says which tiles and objects are solid.
    pub fn solid(self, rule: Rule) -> Self {
        Self { solid: Some(rule), ..self }
    }

    /// Says which tiles and objects block only from above, whether or not they are also solid.
    pub fn one_way(self, rule: Rule) -> Self {
        Self { one_way: Some(rule), ..self }
    }

    /// Gives tiles and shapes a material. Otherwise all have material 0.
    pub fn materials(self, materials: Materials) -> Self {
        Self { materials: Some(materials), ..self }
    }

    /// Sets the value of an empty cell in a CSV, PNG or text map. -1 is always empty.
    pub fn empty(self, value: i32) -> Self {
        Self { empty: Some(value), ..self }
    }

    /// Negates y, for a game in which it points up. The map's row `j` becomes row `-1 - j`.
    pub fn y_up(self) -> Self {
        Self { y_up: true, ..self }
    }

    /// Sets the length of one of the map's pixels in the game's units.
    pub fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    pub(super) fn check(&self) -> Result<()> {
        let cause = || format!("scale is {}, but must be above 0", self.scale);
        (self.scale > 0.0 && self.scale.is_finite())
            .then_some(())
            .ok_or_else(|| Error::invalid(cause()))
    }

    /// The grid's cell for one of the map's.
    pub(super) fn cell(&self, [x, y]: [i32; 2]) -> [i32; 2] {
        [x, if self.y_up { -1 - y } else { y }]
    }

    /// What to multiply the map's pixels by.
    pub(super) fn factors(&self) -> [f64; 2] {
        [self.scale, if self.y_up { -self.scale } else { self.scale }].map(f64::from)
    }
}

/// Where materials come from. It parses from `values` or `property:NAME`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Materials {
    /// Each cell's value, which must be at most 65,535.
    Values,
    /// This property of the object, tile or layer. If its values are all whole numbers, they are
    /// the materials. Otherwise they are numbered from 1 in sorted order. Without it, 0.
    Property(String),
}

impl FromStr for Materials {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.strip_prefix("property:") {
            Some(name) if !name.is_empty() => Ok(Self::Property(name.into())),
            _ if text == "values" => Ok(Self::Values),
            _ => Err(Error::invalid(format!("{} is not values or property:NAME", quoted(text)))),
        }
    }
}
