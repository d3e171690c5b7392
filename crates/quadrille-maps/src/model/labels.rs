//! What a designer has attached to a layer, tile or object, and the order in which it is inherited.

use std::sync::{Arc, OnceLock};

use super::marks::Mark;
use super::{Properties, Value};
use crate::text::strip_folded;

#[derive(Clone, Debug, Default)]
pub(crate) struct Labels {
    pub name: String,
    pub class: String,
    /// LDtk's tags, and the group of an IntGrid value.
    pub tags: Vec<String>,
    pub properties: Properties,
    /// A layer's group, or an object's template.
    pub parent: Option<Arc<Labels>>,
    /// The members of its class, from Tiled's project.
    pub defaults: Option<Arc<Labels>>,
    /// The few properties that bear on collision, by place. They are found on first use.
    pub marks: OnceLock<Box<[(usize, Mark)]>>,
}

impl Labels {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// These labels, then those of their groups or templates.
    pub fn lineage(&self) -> impl Iterator<Item = &Self> + Clone {
        std::iter::successors(Some(self), |labels| labels.parent.as_deref())
    }

    /// The nearest name that isn't empty.
    pub fn inherited_name(&self) -> &str {
        self.lineage().map(|labels| &*labels.name).find(|name| !name.is_empty()).unwrap_or("")
    }

    fn marks(&self) -> &[(usize, Mark)] {
        self.marks.get_or_init(|| {
            let marks = self.properties.iter().map(|(name, value)| Mark::of(name, value));
            let mut marks: Vec<_> = marks.enumerate().filter(|(_, mark)| mark.tells()).collect();
            marks.sort_by_key(|(_, mark)| mark.rank);
            marks.into()
        })
    }
}

/// All the labels that apply to one thing, nearest first. A property hides any of its name that
/// are farther.
pub(crate) struct Stack<'a>(Vec<&'a Labels>);

impl<'a> Stack<'a> {
    /// A layer or level, then each of its groups, each followed by its class.
    pub fn of_layer(labels: &'a Labels) -> Self {
        let with_class = |own: &'a Labels| [Some(own), own.defaults.as_deref()];
        Self(labels.lineage().flat_map(with_class).flatten().collect())
    }

    /// An object, its templates and its tile, then the class of the first that has one, then
    /// `tileset`.
    pub fn new(own: impl Iterator<Item = &'a Labels>, tileset: Option<&'a Labels>) -> Self {
        let mut stack: Vec<_> = own.collect();
        let classed = stack.iter().copied().find(|labels| !labels.class.is_empty());
        stack.extend(classed.and_then(|labels| labels.defaults.as_deref()));
        stack.extend(tileset.into_iter().flat_map(|labels| Self::of_layer(labels).0));
        Self(stack)
    }

    pub fn class(&self) -> &'a str {
        self.0.iter().map(|labels| &*labels.class).find(|class| !class.is_empty()).unwrap_or("")
    }

    /// Its classes, names and tags.
    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        let of =
            |labels: &&'a Labels| [&labels.class, &labels.name].into_iter().chain(&labels.tags);
        self.0.iter().flat_map(of).map(String::as_str).filter(|name| !name.is_empty())
    }

    pub fn properties(&self) -> impl Iterator<Item = (&'a str, &'a Value)> {
        (0..self.0.len()).flat_map(|depth| self.properties_at(depth))
    }

    /// What its properties say of collision.
    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        self.0.iter().enumerate().flat_map(move |(depth, labels)| {
            let is_seen = move |place: usize| !self.hides(depth, &labels.properties.0[place].0);
            labels.marks().iter().filter(move |(place, _)| is_seen(*place)).map(|(_, mark)| *mark)
        })
    }

    /// The nearest property or class member with this folded name. A tag is a property that is true.
    pub fn property(&self, key: &str) -> Option<&'a Value> {
        (0..self.0.len()).find_map(|depth| {
            let is_tagged =
                || self.0[depth].tags.iter().any(|tag| strip_folded(key, tag) == Some(""));
            find(self.properties_at(depth), key)
                .or_else(|| is_tagged().then_some(&Value::Bool(true)))
        })
    }

    fn properties_at(&self, depth: usize) -> impl Iterator<Item = (&'a str, &'a Value)> + Clone {
        self.0[depth].properties.iter().filter(move |(name, _)| !self.hides(depth, name))
    }

    fn hides(&self, depth: usize, name: &str) -> bool {
        self.0[..depth].iter().any(|nearer| nearer.properties.get(name).is_some())
    }
}

/// A member is found by its own name, or by its path, as in `physics.solid`.
fn find<'a>(
    mut properties: impl Iterator<Item = (&'a str, &'a Value)> + Clone,
    key: &str,
) -> Option<&'a Value> {
    let own = properties.clone().find(|(name, _)| strip_folded(key, name) == Some(""));
    own.map(|(_, value)| value).or_else(|| {
        properties.find_map(|(name, value)| match value {
            Value::Class(members) => find(members.iter(), strip_folded(key, name).unwrap_or(key)),
            _ => None,
        })
    })
}
