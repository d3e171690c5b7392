//! One collider of the plain list, and its answer to each question.
//!
//! A shape answers through [`Shape`] alone. A grid is built afresh from a map of its cells, and
//! answers in a world of its own, which `cells.rs` holds to one polygon for each cell.

use std::collections::BTreeMap;
use std::rc::Rc;

use quadrille::{
    Aabb, Collider, Contact, Filter, Hit, Id, Method, Pose, Query, Shape, ShapeHit, Tile, TileGrid,
    Vec2, World,
};

use super::settings::Settings;
use crate::support::{Shorthand, list};

pub type Cells = BTreeMap<[i32; 2], Tile>;

#[derive(Clone, Debug)]
pub enum Solid {
    Shape(Shape),
    Tiles(Rc<(Cells, TileGrid)>),
}

impl Solid {
    pub fn tiles(cell_size: Vec2, cells: Cells) -> Self {
        let mut grid = TileGrid::new(cell_size).unwrap();
        cells.iter().for_each(|(&cell, &tile)| _ = grid.set(cell, tile).unwrap());
        Self::Tiles(Rc::new((cells, grid)))
    }
}

#[derive(Clone, Debug)]
pub struct Item {
    pub solid: Solid,
    pub pose: Pose,
    pub layers: u64,
    pub mask: u64,
    pub tag: u64,
    pub fixed: bool,
    pub sensor: bool,
    pub enabled: bool,
    pub one_way: Option<Vec2>,
    pub settings: Settings,
}

/// A hit without its id. Its fields are in the order that hits are sorted by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blow {
    pub from_outside: bool,
    pub fraction: f32,
    pub cell: Option<[i32; 2]>,
    pub point: Vec2,
    pub normal: Vec2,
}

impl From<Hit> for Blow {
    fn from(Hit { started_inside, fraction, cell, point, normal, .. }: Hit) -> Self {
        assert!((0.0..=1.0).contains(&fraction) && (fraction == 0.0 || !started_inside));
        assert_sound(normal, &[point]);
        Self { from_outside: !started_inside, fraction, cell, point, normal }
    }
}

impl From<ShapeHit> for Blow {
    fn from(ShapeHit { started_inside, fraction, point, normal, .. }: ShapeHit) -> Self {
        Self { from_outside: !started_inside, fraction, cell: None, point, normal }
    }
}

/// A contact's normal, depth, points and cells.
pub type Touch = (Vec2, f32, Vec<Vec2>, [Option<[i32; 2]>; 2]);

pub fn touch(contact: &Contact) -> Touch {
    assert!(contact.depth >= 0.0 && contact.depth.is_finite(), "{contact:?}");
    assert_sound(contact.normal, contact.points());
    (contact.normal, contact.depth, contact.points().to_vec(), [contact.cell_a, contact.cell_b])
}

#[track_caller]
fn assert_sound(normal: Vec2, points: &[Vec2]) {
    assert!((normal.length() - 1.0).abs() < 1e-5, "the normal is {normal:?}");
    assert!(points.iter().all(|point| (point.x + point.y).is_finite()), "{points:?}");
}

impl Item {
    /// With the default settings.
    pub fn new(solid: Solid, pose: Pose) -> Self {
        let (fixed, sensor, enabled, one_way) = (false, false, true, None);
        let (layers, mask, settings) = (1, u64::MAX, Settings::default());
        Self { solid, pose, layers, mask, tag: 0, fixed, sensor, enabled, one_way, settings }
    }

    pub fn shape(&self) -> Option<&Shape> {
        if let Solid::Shape(shape) = &self.solid { Some(shape) } else { None }
    }

    pub fn is_solid(&self) -> bool {
        self.enabled && !self.sensor
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.layers & other.mask != 0 && other.layers & self.mask != 0
    }

    /// Its geometry, with none of the settings that filters look at.
    fn bare(&self) -> Collider {
        let collider = match &self.solid {
            Solid::Shape(shape) => Collider::new(shape.clone()),
            Solid::Tiles(tiles) => Collider::tiles(tiles.1.clone()),
        };
        collider.at(self.pose.position).rotated(self.pose.rotation)
    }

    fn facing(&self) -> Collider {
        self.one_way.into_iter().fold(self.bare(), Collider::one_way)
    }

    pub fn collider(&self) -> Collider {
        let mut collider = self.facing().layers(self.layers).mask(self.mask).tag(self.tag);
        collider = self.settings.build(collider);
        collider = if self.fixed { collider.fixed() } else { collider };
        collider = if self.sensor { collider.sensor() } else { collider };
        if self.enabled { collider } else { collider.disabled() }
    }

    /// Asks a world that holds nothing else.
    pub fn alone<T>(&self, filter: Filter<'_>, ask: impl FnOnce(Query<'_>) -> T) -> T {
        ask(world_of([self.facing()]).0.query(filter))
    }

    /// A world of these two, and their ids.
    pub fn beside(&self, other: &Self) -> (World, [Id; 2]) {
        world_of([self.facing(), other.facing()])
    }

    /// A box that is larger than it by far more than any rounding.
    pub fn rough_aabb(&self) -> Aabb {
        let everywhere = Aabb::new([f32::NEG_INFINITY; 2], [f32::INFINITY; 2]);
        self.shape().map_or(everywhere, |shape| {
            let size = shape.bounding_radius() + self.pose.position.length();
            shape.aabb(self.pose).grown(1.0 + 1e-5 * size)
        })
    }

    pub fn overlaps(&self, other: &Self, filter: Filter<'_>) -> bool {
        if let (Some(a), Some(b)) = (self.shape(), other.shape()) {
            return a.overlaps(self.pose, b, other.pose);
        }
        let (world, [id, _]) = self.beside(other);
        !list(|out| world.query(filter).touching(id, out)).is_empty()
    }

    pub fn contacts(&self, other: &Self) -> Vec<Touch> {
        if self.sensor || other.sensor || self.one_way.or(other.one_way).is_some() {
            return Vec::new();
        }
        let (Some(a), Some(b)) = (self.shape(), other.shape()) else {
            return self.beside(other).0.all_contacts().iter().map(touch).collect();
        };
        let contacts = list(|out| a.contacts(self.pose, b, other.pose, out));
        contacts.iter().map(|c| (c.normal, c.depth, c.points().to_vec(), [None; 2])).collect()
    }

    /// The distance to a point, and the closest point.
    pub fn gap(&self, from: Vec2, filter: Filter<'_>) -> Option<(f32, Vec2)> {
        match self.shape() {
            Some(shape) => shape.closest_point(self.pose, from).map(|g| (g.distance, g.points[0])),
            None => self
                .alone(filter, |query| query.nearest(from, f32::INFINITY))
                .map(|nearest| (nearest.distance, nearest.point)),
        }
    }

    pub fn ray_blows(&self, from: Vec2, delta: Vec2, filter: Filter<'_>) -> Vec<Blow> {
        if let (Some(shape), None) = (self.shape(), self.one_way) {
            return Vec::from_iter(shape.cast_ray(self.pose, from, delta).map(Blow::from));
        }
        let hits = self.alone(filter, |query| list(|out| query.cast_ray_all(from, delta, out)));
        hits.into_iter().map(Blow::from).collect()
    }

    pub fn cast(&self, delta: Vec2, target: &Self, filter: Filter<'_>) -> Option<Blow> {
        if let (Some(a), Some(b), None) = (self.shape(), target.shape(), target.one_way) {
            return a.cast(self.pose, delta, b, target.pose).map(Blow::from);
        }
        let (world, [id, _]) = self.beside(target);
        world.query(filter).cast_collider(id, delta).map(Blow::from)
    }
}

fn world_of<const N: usize>(colliders: [Collider; N]) -> (World, [Id; N]) {
    let mut world = World::new();
    world.set_method(Method::brute_force());
    let ids = colliders.map(|collider| world.add(collider));
    (world, ids)
}
