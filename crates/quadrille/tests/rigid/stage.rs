//! A world whose lengths are in any unit, and which is built and read as if that were 1.

use std::ops::{Deref, DerefMut};

use quadrille::{Collider, Id, Impact, Shape, Tile, TileGrid, Vec2, World};

pub const DT: f32 = 1.0 / 60.0;

#[derive(Clone)]
pub struct Stage {
    pub world: World,
    pub unit: f32,
    /// All that there have been.
    pub impacts: Vec<Impact>,
}

/// Plays a test in metres, and with lengths and gravity times 16 and 1/16. Gravity is 10.
pub fn in_any_unit(test: impl Fn(&mut Stage)) {
    for unit in [1.0, 16.0, 1.0 / 16.0] {
        println!("in units of {unit}");
        test(&mut Stage::new(unit));
    }
}

#[track_caller]
pub fn near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}

#[track_caller]
pub fn near_point(found: Vec2, expected: impl Into<Vec2>, tolerance: f32) {
    let expected = expected.into();
    assert!(
        (found - expected).length() <= tolerance,
        "{found:?} is not {expected:?} ± {tolerance}"
    );
}

impl Stage {
    pub fn new(unit: f32) -> Self {
        let mut world = World::new();
        world.set_gravity([0.0, -10.0 * unit]).unwrap();
        Self { world, unit, impacts: Vec::new() }
    }

    pub fn weightless(&mut self) {
        self.set_gravity([0.0, 0.0]).unwrap();
    }

    pub fn v(&self, x: f32, y: f32) -> Vec2 {
        Vec2::new(x, y) * self.unit
    }

    /// A unit of its area has a mass of 1.
    pub fn shaped(&self, shape: Shape, x: f32, y: f32) -> Collider {
        self.placed(Collider::new(shape.scaled([self.unit; 2]).unwrap()), x, y)
    }

    pub fn rect(&self, [width, height]: [f32; 2], x: f32, y: f32) -> Collider {
        self.shaped(Shape::rect(width, height).unwrap(), x, y)
    }

    pub fn disc(&self, radius: f32, x: f32, y: f32) -> Collider {
        self.shaped(Shape::circle(radius).unwrap(), x, y)
    }

    pub fn a_crate(&self, x: f32, y: f32) -> Collider {
        self.rect([1.0, 1.0], x, y).rigid()
    }

    pub fn grid(&self, cell: f32, size: [u32; 2], tile: impl FnMut([i32; 2]) -> Tile) -> Collider {
        let grid = TileGrid::from_fn([cell * self.unit; 2], size, tile).unwrap();
        self.placed(Collider::tiles(grid), 0.0, 0.0)
    }

    /// Full tiles, with the corner of the first at (x, y).
    pub fn slab(&self, cell: f32, size: [u32; 2], x: f32, y: f32) -> Collider {
        self.grid(cell, size, |_| Tile::SOLID).at(self.v(x, y))
    }

    /// Its top is at y = 0.
    pub fn floor(&mut self) -> Id {
        self.add(|s| s.rect([400.0, 2.0], 0.0, -1.0).fixed())
    }

    pub fn pyramid(&mut self, base: u16, x: f32) -> Vec<Id> {
        let places = (0..base).flat_map(|row| (row..base).map(move |at| [row, at].map(f32::from)));
        places.map(|[row, at]| self.add(|s| s.a_crate(x + at - 0.5 * row, row + 0.5))).collect()
    }

    fn placed(&self, collider: Collider, x: f32, y: f32) -> Collider {
        collider.at(self.v(x, y)).density(1.0 / (self.unit * self.unit))
    }

    pub fn add(&mut self, make: impl FnOnce(&Self) -> Collider) -> Id {
        let collider = make(self);
        self.insert(collider).unwrap()
    }

    pub fn run(&mut self, ticks: usize) {
        self.watch(ticks, |_| {});
    }

    pub fn watch(&mut self, ticks: usize, mut after_each: impl FnMut(&mut Self)) {
        let mut impacts = Vec::new();
        for _ in 0..ticks {
            self.world.step(DT, &mut impacts).unwrap();
            self.impacts.extend(&impacts);
            after_each(self);
        }
    }

    pub fn at(&self, id: Id) -> Vec2 {
        self.position(id).unwrap() / self.unit
    }

    pub fn center(&self, id: Id) -> Vec2 {
        self.center_of_mass(id).unwrap() / self.unit
    }

    pub fn speed(&self, id: Id) -> Vec2 {
        self.velocity(id).unwrap() / self.unit
    }

    pub fn angle(&self, id: Id) -> f32 {
        self.rotation(id).unwrap().to_radians()
    }

    pub fn spin(&self, id: Id) -> f32 {
        self.angular_velocity(id).unwrap()
    }

    pub fn sleeps(&self, id: Id) -> bool {
        self.is_asleep(id).unwrap()
    }

    /// Linear, and angular about the origin.
    pub fn momentum(&self, ids: &[Id]) -> (Vec2, f32) {
        ids.iter().fold((Vec2::ZERO, 0.0), |(linear, angular), &id| {
            let own = self.speed(id) * self.mass(id).unwrap();
            (linear + own, angular + self.center(id).cross(own) + self.moment(id) * self.spin(id))
        })
    }

    /// Kinetic and potential.
    pub fn energy(&self, ids: &[Id]) -> f32 {
        let of = |&id: &Id| {
            let fall = self.center(id).dot(self.gravity() / self.unit);
            self.mass(id).unwrap() * (0.5 * self.speed(id).length_squared() - fall)
                + 0.5 * self.moment(id) * self.spin(id).powi(2)
        };
        ids.iter().map(of).sum()
    }

    fn moment(&self, id: Id) -> f32 {
        self.inertia(id).unwrap() / (self.unit * self.unit)
    }

    /// The bits of every pose and velocity.
    pub fn bits(&self) -> Vec<[u32; 7]> {
        let of = |id| {
            let (pose, velocity) = (self.pose(id).unwrap(), self.velocity(id).unwrap());
            let (Vec2 { x, y }, turn) = (pose.position, pose.rotation);
            [x, y, turn.cos(), turn.sin(), velocity.x, velocity.y, self.spin(id)].map(f32::to_bits)
        };
        self.ids().map(of).collect()
    }
}

impl Deref for Stage {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl DerefMut for Stage {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.world
    }
}
