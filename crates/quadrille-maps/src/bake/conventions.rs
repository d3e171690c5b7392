//! What a layer, tile or object is, by the usual names and marks.

use quadrille::Side;

use super::subject::Subject;
use crate::model::marks::{
    COLLISION, Mark, PASSABLE, denies_collision, has_any, is_just, says_one_way, solid_by_name,
};
use crate::model::{Layer, LayerKind, Stack};
use crate::text::words;

/// These are usually solid, but only as a whole name: `Wall_shadows` is not.
const SCENERY: &[&str] =
    &["block", "blocks", "obstacle", "obstacles", "platform", "platforms", "wall", "walls"];
/// Tiles of ground are walked on in a view from above, but nobody draws objects for that.
const GROUND: &[&str] = &["floor", "ground", "terrain"];

/// What a layer's name and properties say of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It has a property such as `solid = true`.
    SolidByProperty,
    /// It has a name such as `Collisions`.
    SolidByName,
    /// It has a name such as `Walls`.
    Scenery,
    OneWay,
    /// It has a property such as `solid = false`, or a name such as `Background`.
    Passable,
    Unknown,
}

impl Role {
    pub fn of(layer: &Layer) -> Self {
        let (is_objects, stack) =
            (layer.kind == LayerKind::Objects, Stack::of_layer(&layer.labels));
        let by_name = |name: &str| match words(name) {
            words if denies_collision(&words) => Some(Self::Passable),
            words if has_any(&words, COLLISION) => Some(Self::SolidByName),
            _ if is_just(name, SCENERY) || (is_objects && is_just(name, GROUND)) => {
                Some(Self::Scenery)
            }
            _ if is_just(name, PASSABLE) => Some(Self::Passable),
            _ => None,
        };
        let by_property = |solid| if solid { Self::SolidByProperty } else { Self::Passable };
        if layer_one_way(layer).is_some() {
            return Self::OneWay;
        }
        let role = stack.marks().find_map(|mark| mark.solid).map(by_property);
        let role = role.or_else(|| stack.names().find_map(by_name));
        let role = role.or_else(|| stack.marks().find_map(|mark| mark.solid_kind).map(by_property));
        role.unwrap_or(Self::Unknown)
    }

    pub fn is_for_collision(self) -> bool {
        matches!(self, Self::SolidByProperty | Self::SolidByName)
    }

    /// Whether a layer with this role is taken for it.
    pub fn is_taken(self) -> bool {
        !matches!(self, Self::Passable | Self::Unknown)
    }
}

/// Whether a tile or object is solid, if its own properties, class or tags say.
pub(super) fn is_solid(subject: &Subject) -> Option<bool> {
    let stack = subject.stack();
    let solid = marks(subject, &stack).find_map(|mark| mark.solid);
    let solid = solid.or_else(|| stack.names().find_map(solid_by_name));
    solid.or_else(|| marks(subject, &stack).find_map(|mark| mark.solid_kind))
}

/// The side that blocks, with y down, if a tile or object is itself marked as one-way.
pub(super) fn one_way(subject: &Subject) -> Option<Side> {
    let stack = subject.stack();
    blocking_side(marks(subject, &stack), &stack)
}

/// Like [`one_way`], for a whole layer.
pub(super) fn layer_one_way(layer: &Layer) -> Option<Side> {
    let stack = Stack::of_layer(&layer.labels);
    blocking_side(stack.marks(), &stack)
}

fn marks(subject: &Subject, stack: &Stack) -> impl Iterator<Item = Mark> {
    let is_tile = subject.value.is_some();
    stack.marks().filter(move |mark| is_tile || !mark.is_doubtful)
}

fn blocking_side(mut marks: impl Iterator<Item = Mark>, stack: &Stack) -> Option<Side> {
    let marked = marks.find_map(|mark| mark.one_way);
    marked.unwrap_or_else(|| stack.names().any(says_one_way).then_some(Side::MinY))
}
