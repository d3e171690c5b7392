//! The words by which designers say what is solid, and what one property says with them.

use quadrille::Side;

use super::Value;
use crate::text::{folded, words};

/// A layer with one of these anywhere in its name exists for collision.
pub(crate) const COLLISION: &[&str] = &[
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
/// What is painted on collision layers without being a wall.
pub(crate) const PASSABLE: &[&str] = &[
    "air",
    "background",
    "empty",
    "hazard",
    "hazards",
    "ladder",
    "ladders",
    "lava",
    "passable",
    "sensor",
    "sensors",
    "spike",
    "spikes",
    "trigger",
    "triggers",
    "water",
];
const WALL: &[&str] = &["obstacle", "obstacles", "wall", "walls"];
const OPEN: &[&str] = &["passable", "walkable"];
const ONE_WAY: &[&str] = &["jumpthrough", "jumpthru", "oneway", "semisolid"];
const NEGATIONS: &[&str] = &["no", "non", "not", "without"];
/// Words that add nothing to a name.
const FILLER: &[&str] = &["has", "is", "layer", "object", "objects", "tile", "tiles", "values"];
/// A property with such a name says what sort of thing has it.
const KIND: &[&str] = &["category", "class", "flags", "kind", "physics", "tag", "tags", "type"];

pub(crate) fn has_any(words: &[String], among: &[&str]) -> bool {
    words.iter().any(|word| among.contains(&&**word))
}

/// Whether a name says one of these things and nothing else.
pub(crate) fn is_just(name: &str, among: &[&str]) -> bool {
    let mut words = words(name);
    words.retain(|word| !FILLER.contains(&&**word));
    !words.is_empty() && words.iter().all(|word| among.contains(&&**word))
}

/// Whether a name is like `No collision`.
pub(crate) fn denies_collision(words: &[String]) -> bool {
    let is_joined = |word: &String| {
        NEGATIONS
            .iter()
            .filter_map(|no| word.strip_prefix(no))
            .any(|rest| COLLISION.contains(&rest))
    };
    (has_any(words, NEGATIONS) && has_any(words, COLLISION)) || words.iter().any(is_joined)
}

/// Whether a class, tag or enum value of this name is solid, if it says.
pub(crate) fn solid_by_name(name: &str) -> Option<bool> {
    if is_just(name, COLLISION) || is_just(name, WALL) {
        return Some(true);
    }
    // `deep_water` is water, and `lava_rock` is rock.
    let words = words(name);
    let is_passable = words.last().is_some_and(|last| PASSABLE.contains(&&**last));
    (is_passable || denies_collision(&words)).then_some(false)
}

pub(crate) fn says_one_way(name: &str) -> bool {
    let words = words(name);
    let joined: Vec<_> = words.windows(2).map(<[_]>::concat).collect();
    has_any(&words, ONE_WAY) || has_any(&joined, ONE_WAY)
}

/// Text that is blank is true, as old maps mark tiles by a property's mere presence.
pub(crate) fn is_true(value: &Value) -> bool {
    let is_yes = |text: &str| {
        !["false", "0", "no", "none", "off"].iter().any(|word| text.eq_ignore_ascii_case(word))
    };
    match value {
        Value::Null => false,
        Value::Enum { names, .. } => names.iter().any(|name| is_yes(name)),
        Value::List(items) => items.iter().any(is_true),
        Value::Class(members) => {
            let switch = members.iter().find(|(name, _)| is_just(name, &["active", "enabled"]));
            switch.is_none_or(|(_, value)| is_true(value))
        }
        _ => is_yes(&value.to_text()),
    }
}

/// What one property says of collision.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mark {
    /// Set by a property that exists to say it, such as `solid` or `collision`.
    pub solid: Option<bool>,
    /// Set by a kind, as in `type = wall` or `ladder = true`, which counts as a class does.
    pub solid_kind: Option<bool>,
    /// The side that blocks with y down, or none if the property denies that it is one-way.
    pub one_way: Option<Option<Side>>,
    /// It comes from an enum under some other name. A tile's `terrain` says what the tile is, but
    /// a torch's `mount` may be `Wall` too.
    pub is_doubtful: bool,
    /// Among the properties of one thing, the lowest is heard first.
    pub rank: u8,
}

impl Mark {
    pub fn of(name: &str, value: &Value) -> Self {
        let (key, name_words) = (folded(name), words(name));
        // `collision_type` may say as much as `collision`, but not with a number or free text.
        let is_typed = matches!(value, Value::Bool(_) | Value::Enum { .. } | Value::Class(_));
        let topic = name_words.iter().map(String::as_str).filter(|word| !KIND.contains(word));
        let topic = Vec::from_iter(topic).join(" ");
        let is_about = |among: &[&str]| {
            among.contains(&key.strip_prefix("is").unwrap_or(&key))
                || (is_typed && is_just(&topic, among))
        };
        let (is_collision, is_true) = (is_about(COLLISION), is_true(value));
        let mut mark = match value {
            Value::Class(members) if is_true => {
                let mut marks = Vec::from_iter(members.iter().map(|(name, it)| Self::of(name, it)));
                marks.sort_by_key(|mark| (mark.is_doubtful, mark.rank));
                let mark = marks.into_iter().filter(Self::tells).reduce(Self::or);
                Self { rank: 3, ..mark.unwrap_or_default() }
            }
            _ => {
                let is_kind = is_collision
                    || is_just(name, KIND)
                    || is_just(&topic, COLLISION)
                    || is_just(&topic, &["terrain"]);
                Self { is_doubtful: !is_kind, rank: 4, ..Self::of_kinds(value, is_kind) }
            }
        };
        if is_collision {
            let is_open = value.as_str().is_some_and(|name| is_just(name, OPEN));
            let solid = is_true && !is_open && mark.solid.or(mark.solid_kind).unwrap_or(true);
            mark = Self { solid: Some(solid), is_doubtful: false, rank: 0, ..mark };
        } else if is_about(WALL) {
            mark = Self { solid: Some(is_true), rank: 1, ..Self::default() };
        } else if is_about(OPEN) && !is_true {
            // A floor may be both solid and walkable, so only `walkable = false` says anything.
            mark = Self { solid: Some(true), rank: 2, ..Self::default() };
        } else if is_about(ONE_WAY) || (says_one_way(name) && value.as_bool() == Some(true)) {
            mark = Self { one_way: Some(is_true.then(|| side(value))), rank: 1, ..Self::default() };
        } else if is_true && is_switch(value) && is_about(PASSABLE) {
            mark = Self { solid_kind: Some(false), rank: 4, ..Self::default() };
        }
        mark
    }

    /// Reads the names that a value holds. Plain text is a name only where a kind is expected.
    fn of_kinds(value: &Value, is_kind: bool) -> Self {
        let mut names = Vec::new();
        for value in value.items().iter().chain([value]) {
            match value {
                Value::Enum { names: chosen, .. } => {
                    names.extend(chosen.iter().map(String::as_str))
                }
                Value::Text(text) if is_kind => names.extend(text.split(',')),
                _ => {}
            }
        }
        let is_one_way = names.iter().any(|name| says_one_way(name));
        Self {
            solid_kind: names.into_iter().filter_map(solid_by_name).max(),
            one_way: is_one_way.then_some(Some(Side::MinY)),
            ..Self::default()
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            solid: self.solid.or(other.solid),
            solid_kind: self.solid_kind.or(other.solid_kind),
            one_way: self.one_way.flatten().map(Some).or(other.one_way).or(self.one_way),
            ..self
        }
    }

    pub fn tells(&self) -> bool {
        self.solid.is_some() || self.solid_kind.is_some() || self.one_way.is_some()
    }
}

/// Whether a value is a yes or no, in any of the ways that files have. `water = 30` is not.
fn is_switch(value: &Value) -> bool {
    matches!(value, Value::Bool(_) | Value::Int(_) | Value::Text(_))
        && ["", "1", "true", "yes"].iter().any(|yes| value.to_text().eq_ignore_ascii_case(yes))
}

fn side(value: &Value) -> Side {
    match &*folded(value.as_str().unwrap_or("")) {
        "left" => Side::MinX,
        "right" => Side::MaxX,
        "bottom" => Side::MaxY,
        _ => Side::MinY,
    }
}
