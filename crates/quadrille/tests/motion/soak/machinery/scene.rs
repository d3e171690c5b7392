//! A random room full of machines, and of things for them to push, carry and crush.

use fastrand::Rng;
use quadrille::{Collider, Id, Mover, Pose, Rotation, Shape, Side, Tile, TileGrid, Vec2, World};

use super::GRAVITY;
use super::geometry::{Piece, gap, pieces_of};

/// The room runs from the origin to here, in metres.
pub const ROOM: Vec2 = Vec2::new(20.0, 12.0);
const LEDGE: Tile = Tile::one_way(Side::MaxY);

/// What moves a collider.
#[derive(Clone, Debug)]
pub enum Role {
    Scenery,
    /// Swings about its home, put in place by hand, or else as a body of infinite mass.
    Machine {
        home: Pose,
        swing: Vec2,
        tilt: f32,
        pace: f32,
        is_body: bool,
    },
    /// Moves by `move_with`.
    Walker {
        mover: Mover,
        velocity: Vec2,
        run: f32,
        grounded: bool,
    },
    /// A bouncing body.
    Ball,
    /// A rigid body.
    Crate,
}

pub struct Part {
    pub id: Id,
    pub role: Role,
    pub pieces: Vec<Piece>,
}

impl Part {
    /// Whether others push it about, so that its path is checked.
    pub fn is_thing(&self) -> bool {
        matches!(self.role, Role::Walker { .. } | Role::Ball | Role::Crate)
    }
}

pub struct Scene {
    pub world: World,
    pub random: Rng,
    /// The world's units in a metre.
    pub scale: f32,
    /// Where the room is in the world.
    pub frame: Pose,
    pub parts: Vec<Part>,
}

impl Scene {
    pub fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let scale = [1.0, 16.0, 0.7][random.usize(..3)];
        let degrees = [0.0, 0.0, 180.0, 360.0 * random.f32()][random.usize(..4)];
        let origin = Vec2::splat([0.0, 0.0, 300.0][random.usize(..3)] * scale);
        let frame = Pose::new(origin, Rotation::degrees(degrees));
        let mut scene = Self { world: World::new(), random, scale, frame, parts: Vec::new() };
        scene.world.set_gravity(scene.vector([0.0, -GRAVITY])).unwrap();
        scene.add_room();
        (0..8).for_each(|_| scene.add_machine());
        for _ in 0..12 {
            scene.add_stack();
        }
        scene
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.random.f32()
    }

    /// A vector of the room, in the world.
    pub fn vector(&self, vector: impl Into<[f32; 2]>) -> Vec2 {
        self.frame.rotation.apply(vector) * self.scale
    }

    /// A vector of the world, in the room.
    pub fn in_metres(&self, vector: Vec2) -> Vec2 {
        self.frame.rotation.inverse().apply(vector) / self.scale
    }

    pub fn add(&mut self, id: Id, role: Role) {
        self.parts.push(Part { id, role, pieces: pieces_of(&self.world, id) });
    }

    fn insert(&mut self, collider: Collider, at: impl Into<[f32; 2]>) -> Id {
        let placed =
            collider.at(self.frame.position + self.vector(at)).rotated(self.frame.rotation);
        self.world.insert(placed).unwrap()
    }

    fn shape(&self, shape: quadrille::Result<Shape>) -> Collider {
        Collider::new(shape.unwrap().scaled([self.scale; 2]).unwrap())
    }

    fn grid(&self, cell: f32, tiles: impl IntoIterator<Item = ([i32; 2], Tile)>) -> Collider {
        let mut grid = TileGrid::new([cell * self.scale; 2]).unwrap();
        tiles.into_iter().for_each(|(cell, tile)| _ = grid.set(cell, tile).unwrap());
        Collider::tiles(grid)
    }

    fn add_scenery(&mut self, collider: Collider, at: [f32; 2]) {
        let id = self.insert(collider.fixed(), at);
        self.add(id, Role::Scenery);
    }

    /// Thin walls, a floor with seams, and some ledges and blocks.
    fn add_room(&mut self) {
        let Vec2 { x: width, y: height } = ROOM;
        let walls = [[0.0, 0.0], [0.0, height], [width, height], [width, 0.0]];
        self.add_scenery(self.shape(Shape::chain(walls)), [0.0; 2]);
        let kind = self.random.usize(..3);
        for x in (0..width as i32).step_by(4).map(|x| x as f32) {
            let (slab, at) = match kind {
                0 => (self.grid(1.0, (0..4).map(|x| ([x, -1], Tile::SOLID))), [x, 0.0]),
                1 => (self.shape(Shape::rect(4.0, 0.25)), [x + 2.0, -0.125]),
                _ => (self.shape(Shape::segment([0.0, 0.0], [4.0, 0.0])), [x, 0.0]),
            };
            self.add_scenery(slab, at);
        }
        let mut tiles = Vec::new();
        for tile in [LEDGE, LEDGE, LEDGE, Tile::SOLID, Tile::SLOPE, Tile::HALF] {
            let (x, y) = (self.random.i32(0..15), self.random.i32(0..7));
            tiles.extend((0..if tile == LEDGE { 5 } else { 1 }).map(|n| ([x + n, y], tile)));
        }
        self.add_scenery(self.grid(1.0, tiles), [0.0; 2]);
        let at = [self.between(3.0, 17.0), self.between(1.0, 6.0)];
        self.add_scenery(self.shape(Shape::rect(6.0, 0.2)).one_way(Vec2::Y), at);
    }

    /// A lift, ledge, crusher, pusher, turning deck or ship.
    fn add_machine(&mut self) {
        let (long, short) = (self.between(2.0, 6.0), self.between(0.1, 2.0));
        let plank = Shape::segment([-0.5 * long, 0.0], [0.5 * long, 0.0]);
        let row = |tile| (-3..3).map(move |x| ([x, 0], tile));
        let collider = match self.random.usize(..10) {
            0 | 1 => self.shape(Shape::rect(long, short)),
            2 => self.shape(Shape::rect(short, long)),
            3 => self.shape(Shape::circle(0.3 + 0.5 * short)),
            4 => self.shape(plank),
            5 => self.shape(plank).one_way(Vec2::Y),
            6 => self.shape(Shape::rect(long, 0.2 * short)).one_way(Vec2::Y),
            7 => self.grid(1.0, row(LEDGE)),
            8 => self
                .grid(1.0, row(Tile::SOLID).chain([[-3, 1], [2, 1]].map(|it| (it, Tile::SOLID)))),
            _ => self.shape(Shape::concave([
                [-2.0, 0.0],
                [2.0, 0.0],
                [2.0, 2.0],
                [1.5, 0.5],
                [-2.0, 0.5],
            ])),
        };
        let at = [self.between(1.0, ROOM.x - 1.0), self.between(0.0, 7.0)];
        let is_body = self.random.u8(..3) == 0;
        let id = self.insert(if is_body { collider.mass(f32::INFINITY) } else { collider }, at);
        let (across, up) = (self.between(-5.0, 5.0), self.between(-5.0, 5.0));
        let swing =
            self.vector([[across, 0.0], [0.0, up], [across, up]][self.random.clone().usize(..3)]);
        let tilt = if self.random.u8(..4) == 0 { self.between(0.0, 0.4) } else { 0.0 };
        let (home, pace) = (self.world.pose(id).unwrap(), self.between(0.004, 0.018));
        self.add(id, Role::Machine { home, swing, tilt, pace, is_body });
    }

    /// A figure that is at least 0.3 thick around the middle of each piece.
    pub fn any_figure(&mut self) -> Collider {
        let (width, height) = (self.between(0.7, 1.2), self.between(0.7, 1.6));
        let block = |y| (Shape::rect(width, 0.7).unwrap(), Pose::at([0.0, y]));
        let hexagon = (0..6).map(|n| Rotation::degrees(60.0 * n as f32).apply([0.0, 0.5]));
        match self.random.usize(..9) {
            0..3 => self.shape(Shape::rect(width, height)),
            3 => self.shape(Shape::circle(0.5 * width)),
            4 => self.shape(Shape::capsule([0.0, -0.3], [0.0, 0.3], 0.4 * width + 0.05)),
            5 => self.shape(Shape::rect(0.6, 0.8).and_then(|it| it.rounded(0.15))),
            6 => self.shape(Shape::polygon(hexagon)),
            7 => self.shape(Shape::compound([block(-0.35), block(0.35)])),
            _ => self.grid(0.7, [[0, -1], [0, 0], [-1, -1]].map(|cell| (cell, Tile::SOLID))),
        }
    }

    /// Up to three walkers, balls or crates, one above the other, wherever there is room for them.
    fn add_stack(&mut self) {
        let (x, y) = (self.between(1.0, ROOM.x - 1.0), self.between(1.0, 7.0));
        let kind = self.random.u8(..5);
        for level in 0..self.random.u8(1..=3) {
            let mut figure = self.any_figure();
            let mut role = Role::Ball;
            if kind == 0 && (level == 0 || self.random.bool()) {
                (figure, role) =
                    (figure.rigid().mass(10_f32.powf(self.between(0.0, 2.0))), Role::Crate);
            } else if kind == 1 {
                let bounciness = [0.0, 0.0, 0.5, 1.0][self.random.usize(..4)];
                figure = figure.mass(self.between(0.5, 5.0)).bounciness(bounciness);
            } else {
                let step = [0.0, 0.3][self.random.usize(..2)] * self.scale;
                let mover = Mover::new(self.vector(Vec2::Y)).step_height(step);
                let mover = mover.mass([f32::INFINITY, 2.0, 30.0][self.random.usize(..3)]);
                role = Role::Walker { mover, velocity: Vec2::ZERO, run: 0.0, grounded: false };
            }
            let id = self.insert(figure, [x, y + 1.7 * f32::from(level)]);
            let others = self.parts.iter().flat_map(|part| &part.pieces);
            if gap(&pieces_of(&self.world, id), others, 1.0) > 0.0 {
                self.add(id, role);
            } else {
                self.world.remove(id);
            }
        }
    }
}
