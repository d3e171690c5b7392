//! The words by which designers usually say what is solid. All are folded.

use quadrille::Side;

use super::subject::Subject;
use crate::layer::{Layer, LayerKind};
use crate::model::Labels;
use crate::text::{folded, words};

/// A layer with one of these anywhere in its name exists for collision.
const COLLISION: &[&str] = &[
    "blocked",
    "blocker",
    "blockers",
    "blocking",
    "collidable",
    "collidables",
    "collide",
    "collider",
    "colliders",
    "collides",
    "collision",
    "collisions",
    "impassable",
    "solid",
    "solids",
];
/// These are usually solid, but only as a whole name: `Wall_shadows` is not.
const SCENERY: &[&str] =
    &["block", "blocks", "obstacle", "obstacles", "platform", "platforms", "wall", "walls"];
/// Tiles of ground are walked on in a view from above, but nobody draws objects for that.
const GROUND: &[&str] = &["floor", "ground", "terrain"];
/// Words that add nothing to a name.
const FILLER: &[&str] = &["layer", "object", "objects", "tile", "tiles"];
const NEGATIONS: &[&str] = &["no", "non", "not", "without"];
/// What is painted on collision layers without being a wall.
const PASSABLE: &[&str] = &[
    "air",
    "background",
    "empty",
    "hazard",
    "hazards",
    "ladder",
    "ladders",
    "lava",
    "sensor",
    "spike",
    "spikes",
    "trigger",
    "water",
];
const OTHER_SOLID_PROPERTIES: &[&str] = &["issolid", "iswall", "obstacle", "wall"];
const OPEN_PROPERTIES: &[&str] = &["passable", "walkable"];
const ONE_WAY: &[&str] = &["jumpthrough", "jumpthru", "oneway", "semisolid"];

/// A property with no value is true, as old maps mark tiles by its mere presence.
pub(super) fn is_true(value: &str) -> bool {
    !["false", "0", "no", "none", "off"].iter().any(|word| value.eq_ignore_ascii_case(word))
}

fn has_any(words: &[String], among: &[&str]) -> bool {
    words.iter().any(|word| among.contains(&&**word))
}

/// Whether a name says one of these things and nothing else.
fn is_just(name: &str, among: &[&str]) -> bool {
    let mut words = words(name);
    words.retain(|word| !FILLER.contains(&&**word));
    !words.is_empty() && words.iter().all(|word| among.contains(&&**word))
}

fn names(labels: &Labels) -> impl Iterator<Item = &str> {
    labels.lineage().flat_map(|labels| [&*labels.name, &*labels.class])
}

fn solid_by_property<'a>(property: impl Fn(&[&str]) -> Option<&'a str>) -> Option<bool> {
    let solid = property(COLLISION).or_else(|| property(OTHER_SOLID_PROPERTIES)).map(is_true);
    // A floor may be both solid and walkable, so only `walkable = false` says anything.
    solid.or_else(|| property(OPEN_PROPERTIES).filter(|open| !is_true(open)).map(|_| true))
}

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
        let (is_objects, layer) = (layer.kind == LayerKind::Objects, &*layer.labels);
        let by_name = |name: &str| match words(name) {
            words if has_any(&words, NEGATIONS) && has_any(&words, COLLISION) => {
                Some(Self::Passable)
            }
            words if has_any(&words, COLLISION) => Some(Self::SolidByName),
            _ if is_just(name, SCENERY) || (is_objects && is_just(name, GROUND)) => {
                Some(Self::Scenery)
            }
            _ if is_just(name, PASSABLE) => Some(Self::Passable),
            _ => None,
        };
        match solid_by_property(|names| layer.property(names)) {
            _ if layer_one_way(layer).is_some() => Self::OneWay,
            Some(true) => Self::SolidByProperty,
            Some(false) => Self::Passable,
            None => names(layer).find_map(by_name).unwrap_or(Self::Unknown),
        }
    }

    pub fn is_for_collision(self) -> bool {
        matches!(self, Self::SolidByProperty | Self::SolidByName)
    }
}

/// Whether a tile or object is solid, if its own properties or class say.
pub(super) fn is_solid(subject: &Subject) -> Option<bool> {
    let by_name = |name: &str| match words(name) {
        _ if is_just(name, COLLISION) || is_just(name, &["obstacle", "wall", "walls"]) => {
            Some(true)
        }
        // `deep_water` is water, and `lava_rock` is rock.
        words => words.last().is_some_and(|last| PASSABLE.contains(&&**last)).then_some(false),
    };
    solid_by_property(|names| subject.property(names)).or_else(|| subject.names().find_map(by_name))
}

/// The side that blocks, with y down, if a tile or object is itself marked as one-way.
pub(super) fn one_way(subject: &Subject) -> Option<Side> {
    blocking_side(subject.property(ONE_WAY), subject.names())
}

/// Like [`one_way`], for a whole layer.
pub(super) fn layer_one_way(layer: &Labels) -> Option<Side> {
    blocking_side(layer.property(ONE_WAY), names(layer))
}

fn blocking_side<'a>(property: Option<&str>, names: impl Iterator<Item = &'a str>) -> Option<Side> {
    let Some(value) = property else {
        let says_one_way = |words: Vec<String>| {
            let joined: Vec<_> = words.windows(2).map(<[_]>::concat).collect();
            has_any(&words, ONE_WAY) || has_any(&joined, ONE_WAY)
        };
        return names.map(words).any(says_one_way).then_some(Side::MinY);
    };
    is_true(value).then(|| match &*folded(value) {
        "left" => Side::MinX,
        "right" => Side::MaxX,
        "bottom" => Side::MaxY,
        _ => Side::MinY,
    })
}
