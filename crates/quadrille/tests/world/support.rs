//! Short ways to build worlds and to ask for lists.

use fastrand::Rng;
use quadrille::{
    Collider, Contact, Event, Id, Method, Pose, Rotation, Shape, Tile, TileGrid, Vec2, World,
};

/// Runs a test on an empty world under each method.
pub fn each_method(mut test: impl FnMut(World)) {
    for &method in Method::ALL {
        let mut world = World::new();
        world.set_method(method);
        println!("under {method:?}");
        test(world);
    }
}

/// The list that `fill` makes.
pub fn list<T>(fill: impl FnOnce(&mut Vec<T>)) -> Vec<T> {
    let mut out = Vec::new();
    fill(&mut out);
    out
}

pub trait Shorthand {
    fn add(&mut self, collider: Collider) -> Id;
    fn all_pairs(&mut self) -> Vec<(Id, Id)>;
    fn all_contacts(&mut self) -> Vec<Contact>;
    fn new_events(&mut self) -> Vec<Event>;
    /// Adds `count` copies of a collider at random places in a square from the origin.
    fn scatter(&mut self, collider: Collider, count: usize, side: f32) -> Vec<Id>;
}

impl Shorthand for World {
    fn add(&mut self, collider: Collider) -> Id {
        self.insert(collider).unwrap()
    }

    fn all_pairs(&mut self) -> Vec<(Id, Id)> {
        list(|out| self.pairs(out).unwrap())
    }

    fn all_contacts(&mut self) -> Vec<Contact> {
        list(|out| self.contacts(out).unwrap())
    }

    fn new_events(&mut self) -> Vec<Event> {
        list(|out| self.events(out).unwrap())
    }

    fn scatter(&mut self, collider: Collider, count: usize, side: f32) -> Vec<Id> {
        let rng = &mut Rng::with_seed(self.len() as u64);
        (0..count).map(|_| self.add(collider.clone().at(in_square(rng, side)))).collect()
    }
}

pub fn in_square(rng: &mut Rng, side: f32) -> Vec2 {
    Vec2::new(rng.f32(), rng.f32()) * side
}

/// A rectangle by its lowest and highest corners.
pub fn block([left, bottom]: [f32; 2], [right, top]: [f32; 2]) -> Collider {
    Collider::rect(right - left, top - bottom).at([(left + right) / 2.0, (bottom + top) / 2.0])
}

/// A grid of unit cells in which these are solid.
pub fn grid_of(cells: impl IntoIterator<Item = [i32; 2]>) -> TileGrid {
    let mut grid = TileGrid::new([1.0, 1.0]).unwrap();
    for cell in cells {
        grid.set(cell, Tile::SOLID).unwrap();
    }
    grid
}

/// Any kind of shape, a few units across. Sizes are often whole, so that shapes just touch.
pub fn any_shape(rng: &mut Rng) -> Shape {
    let scale = if rng.u8(..30) == 0 { 12.0 } else { 1.0 };
    let mut size =
        || scale * if rng.bool() { f32::from(rng.u8(1..4)) } else { 0.1 + 3.0 * rng.f32() };
    let (a, b) = (size(), size());
    let corner = [[0.0, 0.0], [a, 0.0], [a, b], [a / 2.0, b / 4.0]];
    let shape = match rng.u8(..12) {
        0..4 => Shape::circle(a / 2.0),
        4..7 => Shape::rect(a, b),
        7 => Shape::capsule([0.0, 0.0], [a, b], 0.5),
        8 => Shape::polygon([[0.0, 0.0], [a, 0.0], [0.0, b]]).and_then(|it| it.rounded(0.25)),
        9 => Shape::concave(corner),
        10 => Shape::chain(corner),
        _ => Shape::compound([
            (Shape::circle(0.5).unwrap(), Pose::at([a, 0.0])),
            (Shape::rect(1.0, b).unwrap(), Pose::new([-a, 1.0], Rotation::degrees(30.0))),
        ]),
    };
    shape.unwrap()
}

#[track_caller]
pub fn assert_near(found: impl Into<[f32; 2]>, expected: [f32; 2]) {
    let found = Vec2::from(found.into());
    assert!((found - expected.into()).length() < 1e-4, "{found:?} is not {expected:?}");
}
