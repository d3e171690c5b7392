//! A map's objects and entities, as a game sees them.

use std::ops::Deref;

use quadrille::{Aabb, Collider, Pose, Shape, Side, Vec2};

use crate::model::{Properties, Value};

/// The objects of the chosen levels, from [`Map::objects`](crate::Map::objects). It is a slice of
/// them, in the file's order.
#[derive(Clone, Debug)]
pub struct Objects {
    pub(super) objects: Vec<Object>,
    pub(super) levels: Vec<Level>,
    pub(super) notes: Vec<String>,
}

/// An object in Tiled, or an entity in LDtk. Its lengths are in the game's units.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Object {
    /// Its place in [`Objects`].
    pub index: usize,
    /// Its id in Tiled, which is unique within one map, or its `iid` in LDtk.
    pub id: String,
    /// Its name, which may be empty. An entity has its identifier as both name and class.
    pub name: String,
    /// Its class, or else that of its template or tile.
    pub class: String,
    /// An entity's tags.
    pub tags: Vec<String>,
    /// The name of its layer.
    pub layer: String,
    /// The [name](Level::name) of its level.
    pub level: Option<String>,
    /// The point that the editor places it by and turns it about: the top left of a shape, the
    /// alignment point of a tile, or the pivot of an entity.
    pub pose: Pose,
    /// The angle of `pose`, from x towards y.
    pub degrees: f32,
    /// Its width and height before it is turned. Points, polygons and lines have none.
    pub size: Vec2,
    /// What it covers. A point is a circle of radius 0. A tile has the shapes drawn on it, or else
    /// its rectangle.
    pub shape: Shape,
    /// Where `shape` is. That of a rectangle or circle is its middle.
    pub shape_pose: Pose,
    /// The side that blocks, if it is marked as one-way.
    pub one_way: Option<Side>,
    /// The global id of its tile in Tiled, without flips.
    pub tile: Option<u32>,
    /// Whether its tile is mirrored in x and in y.
    pub flips: [bool; 2],
    /// What a text object says.
    pub text: Option<String>,
    /// False if it is hidden in the editor.
    pub visible: bool,
    /// Its own properties, with those that it inherits.
    pub properties: Properties,
}

/// An LDtk level or a Tiled map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// As in [`Layer::level`](crate::Layer::level). A Tiled map that is opened alone has none.
    pub name: Option<String>,
    /// The class of a Tiled map.
    pub class: String,
    /// Its depth in LDtk.
    pub depth: Option<i32>,
    /// The area that it states, in the game's units.
    pub bounds: Aabb,
    /// Its properties or fields.
    pub properties: Properties,
}

impl Objects {
    /// The first with exactly this name.
    pub fn named(&self, name: &str) -> Option<&Object> {
        self.iter().find(|object| object.name == name)
    }

    /// Those of exactly this class.
    pub fn of_class(&self, class: &str) -> impl Iterator<Item = &Object> {
        self.iter().filter(move |object| object.class == class)
    }

    /// The object that a reference leads to, if it is among these.
    pub fn follow(&self, reference: &Value) -> Option<&Object> {
        if let Value::Object { index, .. } = *reference { self.get(index?) } else { None }
    }

    /// The levels that were chosen, with their own properties.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// What was assumed or left out, for showing to the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

impl Deref for Objects {
    type Target = [Object];

    fn deref(&self) -> &[Object] {
        &self.objects
    }
}

impl<'a> IntoIterator for &'a Objects {
    type Item = &'a Object;
    type IntoIter = std::slice::Iter<'a, Object>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl Object {
    /// The property with exactly this name.
    pub fn property(&self, name: &str) -> Option<&Value> {
        self.properties.get(name)
    }

    /// The box around its shape.
    pub fn aabb(&self) -> Aabb {
        self.shape.aabb(self.shape_pose)
    }

    /// A collider of its shape and in its place, with its [`index`](Self::index) as the tag.
    pub fn collider(&self) -> Collider {
        let facing = self.one_way.map(|side| self.pose.rotation.inverse().apply(side.normal()));
        facing.into_iter().fold(self.placed(), Collider::one_way)
    }

    /// A fixed sensor of its shape and in its place, with its [`index`](Self::index) as the tag.
    pub fn sensor(&self) -> Collider {
        self.placed().sensor().fixed()
    }

    fn placed(&self) -> Collider {
        let Pose { position, rotation, .. } = self.shape_pose;
        Collider::new(self.shape.clone()).at(position).rotated(rotation).tag(self.index as u64)
    }
}
