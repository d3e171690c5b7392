//! A world in which a scene, written in cells with y up, is scaled, turned and moved.

use fastrand::Rng;
use quadrille::{
    Collider, Hit, Id, Impact, Method, Move, Moved, Mover, Pose, Rotation, Shape, Side, Tile,
    TileGrid, Vec2, World,
};

pub struct Stage {
    pub world: World,
    pub scale: f32,
    pub frame: Pose,
    pub mover: Mover,
    pub hits: Vec<Hit>,
    pub impacts: Vec<Impact>,
    pub random: Rng,
}

/// Runs a test as it is written, under each method.
pub fn as_written(mut test: impl FnMut(&mut Stage)) {
    for &method in Method::ALL {
        test(&mut Stage::new(method, 1.0, Pose::IDENTITY, 0));
    }
}

/// Runs a test as it is written, and then at this many scales, turns and distances from the origin.
pub fn anywhere(count: u64, mut test: impl FnMut(&mut Stage)) {
    as_written(&mut test);
    for seed in 1..=count {
        let mut random = Rng::with_seed(seed);
        let scale = [1.0, 16.0, 0.013, 100.0, 0.7][random.usize(..5)];
        let degrees = [0.0, 180.0, 360.0 * random.f32(), 360.0 * random.f32()][random.usize(..4)];
        let distance = [0.0, 0.0, 100.0, 10_000.0][random.usize(..4)] * scale;
        let origin = Rotation::degrees(360.0 * random.f32()).apply([distance, 0.0]);
        let method = Method::ALL[seed as usize % Method::ALL.len()];
        test(&mut Stage::new(method, scale, Pose::new(origin, Rotation::degrees(degrees)), seed));
    }
}

/// Says which stage a failure was on.
impl Drop for Stage {
    fn drop(&mut self) {
        if std::thread::panicking() {
            println!("scale {}, {:?}, {:?}\n{:?}", self.scale, self.frame, self.world, self.hits);
        }
    }
}

impl Stage {
    fn new(method: Method, scale: f32, frame: Pose, seed: u64) -> Self {
        let mut world = World::new();
        world.set_method(method);
        let (mover, random) = (Mover::new(frame.rotation.apply(Vec2::Y)), Rng::with_seed(!seed));
        Self { world, scale, frame, mover, hits: Vec::new(), impacts: Vec::new(), random }
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.random.f32()
    }

    pub fn point(&self, point: impl Into<[f32; 2]>) -> Vec2 {
        self.frame.position + self.vector(point)
    }

    pub fn vector(&self, vector: impl Into<[f32; 2]>) -> Vec2 {
        self.frame.rotation.apply(vector) * self.scale
    }

    /// A vector of the world, in cells.
    pub fn in_cells(&self, vector: Vec2) -> Vec2 {
        self.frame.rotation.inverse().apply(vector) / self.scale
    }

    pub fn at(&self, id: Id) -> Vec2 {
        self.in_cells(self.world.position(id).unwrap() - self.frame.position)
    }

    pub fn velocity(&self, id: Id) -> Vec2 {
        self.in_cells(self.world.velocity(id).unwrap())
    }

    /// The spacing of positions here, in cells.
    pub fn grain(&self) -> f32 {
        f32::EPSILON * (self.frame.position.length() / self.scale + 100.0)
    }

    #[track_caller]
    pub fn assert_at(&self, id: Id, expected: impl Into<[f32; 2]>) {
        assert_near(self.at(id), expected, 8.0 * self.grain());
    }

    #[track_caller]
    pub fn assert_normal(&self, normal: Vec2, expected: impl Into<[f32; 2]>) {
        assert_near(self.in_cells(normal) * self.scale, expected, 1e-5);
    }

    pub fn add(
        &mut self,
        shape: Shape,
        at: [f32; 2],
        edit: impl FnOnce(Collider) -> Collider,
    ) -> Id {
        let collider = Collider::new(shape.scaled([self.scale; 2]).unwrap());
        self.world.insert(edit(collider.at(self.point(at)).rotated(self.frame.rotation))).unwrap()
    }

    /// A collider that is not fixed.
    pub fn actor(&mut self, shape: Shape, at: [f32; 2]) -> Id {
        self.add(shape, at, |collider| collider)
    }

    pub fn body(&mut self, shape: Shape, at: [f32; 2], velocity: [f32; 2], mass: f32) -> Id {
        let velocity = self.vector(velocity);
        self.add(shape, at, |collider| collider.velocity(velocity).mass(mass))
    }

    /// A fixed box between two corners.
    pub fn block(&mut self, [x0, y0]: [f32; 2], [x1, y1]: [f32; 2]) -> Id {
        self.add(rect(x1 - x0, y1 - y0), [(x0 + x1) / 2.0, (y0 + y1) / 2.0], Collider::fixed)
    }

    /// A fixed slope that rises to the right from the origin at this angle.
    pub fn ramp(&mut self, degrees: f32) -> Id {
        let top = Rotation::degrees(degrees).apply([30.0, 0.0]);
        let shape = Shape::polygon([Vec2::ZERO, Vec2::new(top.x, 0.0), top]).unwrap();
        self.add(shape, [0.0, 0.0], Collider::fixed)
    }

    pub fn tiles(&mut self, tiles: impl IntoIterator<Item = ([i32; 2], Tile)>) -> Id {
        let mut grid = TileGrid::new([self.scale; 2]).unwrap();
        for (cell, tile) in tiles {
            grid.set(cell, tile).unwrap();
        }
        let collider = Collider::tiles(grid).at(self.frame.position).rotated(self.frame.rotation);
        self.world.insert(collider.fixed()).unwrap()
    }

    /// Solid cells along row 0, so that the floor is at y = 1.
    pub fn floor(&mut self, columns: std::ops::Range<i32>) -> Id {
        self.tiles(columns.map(|x| ([x, 0], Tile::SOLID)))
    }

    pub fn put(&mut self, id: Id, at: [f32; 2]) {
        self.world.set_position(id, self.point(at)).unwrap();
    }

    pub fn go(&mut self, id: Id, delta: impl Into<[f32; 2]>) -> Moved {
        self.world.move_by(id, self.vector(delta), &self.mover, &mut self.hits).unwrap()
    }

    pub fn go_with(&mut self, id: Id, request: Move<'_>) -> Moved {
        self.world.move_with(id, request, &self.mover, &mut self.hits).unwrap()
    }

    pub fn step(&mut self, dt: f32) {
        self.world.step(dt, &mut self.impacts).unwrap();
    }

    /// One of four shapes, each 0.8 wide and 1.8 high but for the ball, and its half height.
    pub fn any_figure(&mut self) -> (Shape, f32) {
        match self.random.usize(..4) {
            0 => (rect(0.8, 1.8), 0.9),
            1 => (capsule(), 0.9),
            2 => (ball(0.4), 0.4),
            _ => (rect(0.6, 1.6).rounded(0.1).unwrap(), 0.9),
        }
    }

    /// One of those, or a figure with a pointed foot or of several pieces.
    pub fn any_odd_figure(&mut self) -> (Shape, f32) {
        let halves =
            |half: Shape| Shape::compound([-0.4, 0.4].map(|y| (half.clone(), Pose::at([0.0, y]))));
        let gem = [[0.0, -0.8], [0.4, -0.5], [0.4, 0.5], [0.0, 0.8], [-0.4, 0.5], [-0.4, -0.5]];
        match self.random.usize(..7) {
            0 => (halves(rect(0.8, 0.8)).unwrap(), 0.8),
            1 => (halves(ball(0.4)).unwrap(), 0.8),
            2 => (Shape::polygon(gem).unwrap(), 0.8),
            _ => self.any_figure(),
        }
    }

    /// A floor at y = 0 from x = -21 to 21, of one grid or of separate grids, boxes or lines.
    pub fn any_floor(&mut self, one_way: bool) {
        let tile = if one_way { Tile::one_way(Side::MaxY) } else { Tile::SOLID };
        let edit = |it: Collider| if one_way { it.fixed().one_way(Vec2::Y) } else { it.fixed() };
        let kind = self.random.usize(..5);
        if kind == 0 {
            self.tiles((-21..21).map(|x| ([x, -1], tile)));
            return;
        }
        for x in (-21..21).step_by(3).map(|x| x as f32) {
            match if kind == 4 { self.random.usize(1..4) } else { kind } {
                1 => _ = self.add(rect(3.0, 0.7), [x + 1.5, -0.35], edit),
                2 => _ = self.add(Shape::segment([0.0; 2], [3.0, 0.0]).unwrap(), [x, 0.0], edit),
                _ => {
                    let row = self.random.i32(-3..3);
                    let grid = self.tiles((0..3).map(|x| ([x, row], tile)));
                    self.put(grid, [x, -1.0 - row as f32]);
                }
            }
        }
    }

    /// How deep a collider is in anything, in cells.
    pub fn depth(&mut self, id: Id) -> f32 {
        let mut contacts = Vec::new();
        self.world.contacts_of(id, &mut contacts).unwrap();
        contacts.iter().map(|contact| contact.depth / self.scale).fold(0.0, f32::max)
    }
}

pub fn rect(width: f32, height: f32) -> Shape {
    Shape::rect(width, height).unwrap()
}

pub fn ball(radius: f32) -> Shape {
    Shape::circle(radius).unwrap()
}

pub fn capsule() -> Shape {
    Shape::capsule([0.0, -0.5], [0.0, 0.5], 0.4).unwrap()
}

#[track_caller]
pub fn assert_near(found: Vec2, expected: impl Into<[f32; 2]>, within: f32) {
    let expected = Vec2::from(expected.into());
    assert!((found - expected).length() <= within, "{found:?} is not {expected:?} ± {within}");
}

#[track_caller]
pub fn assert_close(found: f32, expected: f32, within: f32) {
    assert!((found - expected).abs() <= within, "{found} is not {expected} ± {within}");
}
