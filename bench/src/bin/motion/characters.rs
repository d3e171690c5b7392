//! Characters run, turn at walls and jump in the caves, without meeting each other.
//!
//! Controllers differ by their skins, so their paths can't be compared. Each is checked for keeping
//! its characters out of the rock, running, and landing.

use fastrand::Rng;
use quadrille::{Collider, Mover, Shape, Tile, TileGrid, Vec2, World};
use quadrille_bench::{Caves, Entry, Lap, Options, Table, fail, race};
use rapier2d::control::KinematicCharacterController;
use rapier2d::parry::math::IVector;
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, Pose, SharedShape, Vector};

const TICK: f32 = 1.0 / 60.0;
const HALF: Vec2 = Vec2::new(0.4, 0.9);
const RUN: f32 = 8.0;
const GRAVITY: f32 = 40.0;
const JUMP: f32 = 15.0;
/// Ticks that are not timed, after which as many are in the air as ever will be.
const SETTLING: usize = 90;
/// Over all ticks, characters must keep this share of their speed, and be on the ground, and in the
/// air, for this share of the time.
const LEAST_PACE: f32 = 0.6;
const LEAST_SHARE: f32 = 0.1;

#[derive(Clone, Copy)]
struct Character {
    position: Vec2,
    velocity: Vec2,
    grounded: bool,
}

/// Takes a character's number, position and move, and gives its new position and whether it is grounded.
trait Controller: FnMut(usize, Vec2, Vec2) -> (Vec2, bool) {}
impl<F: FnMut(usize, Vec2, Vec2) -> (Vec2, bool)> Controller for F {}

pub fn run(options: &Options, table: &mut Table) {
    let mut rows = vec![
        ("boxes", "steps"),
        ("capsules", "steps"),
        ("boxes", "slopes"),
        ("capsules", "slopes"),
    ];
    rows.retain(|(shape, ground)| options.wants(&format!("characters/{shape}/{ground}")));
    let Some(caves) = rows.first().and_then(|_| Caves::load()) else { return };
    for (shape, ground) in rows {
        let grid = terrain(&caves, ground == "slopes");
        let crowd = place(options, &caves, &grid);
        let (our_shape, peer_shape) = shapes(shape == "capsules");
        let ours = ours(&grid, our_shape, &crowd);
        let mut entries = vec![Entry::ours("ours", frames(&caves, crowd.clone(), ours))];
        for colliders in [voxels(&grid), outlines(&grid)] {
            let peer = peer(colliders, peer_shape.clone());
            entries.push(Entry::peer("rapier", frames(&caves, crowd.clone(), peer)));
        }
        table.outcome(&format!("characters, {shape}, {ground}"), &race(options, entries));
    }
}

/// The caves, with or without a slope in front of every step of the floor.
fn terrain(caves: &Caves, has_slopes: bool) -> TileGrid {
    let tile = |[x, y]: [i32; 2]| {
        let around = [[x, y], [x, y - 1], [x, y + 1], [x - 1, y], [x + 1, y]];
        match around.map(|cell| caves.is_solid(cell)) {
            [false, true, false, false, true] if has_slopes => Tile::SLOPE,
            [false, true, false, true, false] if has_slopes => Tile::SLOPE.flipped_x(),
            [is_solid, ..] => is_solid.into(),
        }
    };
    TileGrid::from_fn([1.0, 1.0], [caves.width as u32, caves.height as u32], tile).unwrap()
}

fn place(options: &Options, caves: &Caves, grid: &TileGrid) -> Vec<Character> {
    let mut rng = Rng::with_seed(options.seed);
    let is_underground = |[x, y]: [i32; 2]| {
        let has_room = grid.get([x, y + 1]).is_empty() && grid.get([x, y + 2]).is_empty();
        has_room && (y + 3..caves.height).any(|y| caves.is_solid([x, y]))
    };
    let floors: Vec<_> = caves.solid_cells().filter(|&cell| is_underground(cell)).collect();
    let character = |_| {
        let [x, y] = floors[rng.usize(..floors.len())];
        let velocity = Vec2::X * if rng.bool() { RUN } else { -RUN };
        let position = Vec2::new(x as f32 + 0.5, y as f32 + 1.95);
        Character { position, velocity, grounded: false }
    };
    (0..options.count(1000)).map(character).collect()
}

fn shapes(is_capsule: bool) -> (Shape, SharedShape) {
    if is_capsule {
        let reach = HALF.y - HALF.x;
        let ours = Shape::capsule([0.0, -reach], [0.0, reach], HALF.x);
        (ours.unwrap(), SharedShape::capsule_y(reach, HALF.x))
    } else {
        (Shape::rect(2.0 * HALF.x, 2.0 * HALF.y).unwrap(), SharedShape::cuboid(HALF.x, HALF.y))
    }
}

/// What the characters have done, summed over them and over ticks.
#[derive(Default)]
struct Tally {
    moves: usize,
    grounded: usize,
    pace: f64,
}

impl Tally {
    fn check(&self) {
        let mean = |sum: f64| (sum / self.moves as f64) as f32;
        let (pace, grounded) = (mean(self.pace), mean(self.grounded as f64));
        if pace < LEAST_PACE || !(LEAST_SHARE..=1.0 - LEAST_SHARE).contains(&grounded) {
            fail(format!("characters kept {pace:.2} of their speed, and {grounded:.2} had ground"));
        }
    }
}

fn frames<'a>(
    caves: &'a Caves,
    mut crowd: Vec<Character>,
    mut control: impl Controller + 'a,
) -> impl FnMut(&mut Lap) + 'a {
    let (mut rng, mut moves, mut tally) = (Rng::with_seed(1), Vec::new(), Tally::default());
    let mut tick = move |lap: &mut Lap, tally: &mut Tally| {
        for it in &mut crowd {
            let jumps = it.grounded && rng.u8(..30) == 0;
            it.velocity.y = if jumps { JUMP } else { it.velocity.y - GRAVITY * TICK };
        }
        moves.clear();
        let each = crowd.iter().enumerate();
        lap.time(|| moves.extend(each.map(|(n, it)| control(n, it.position, it.velocity * TICK))));
        for (it, &(position, grounded)) in crowd.iter_mut().zip(&moves) {
            let made = (position - it.position) / TICK;
            tally.moves += 1;
            tally.grounded += usize::from(grounded);
            tally.pace += f64::from(made.x / it.velocity.x);
            if made.x.abs() < 0.5 * RUN {
                it.velocity.x = -it.velocity.x;
            }
            let is_stopped =
                if it.velocity.y > 0.0 { made.y < 0.5 * it.velocity.y } else { grounded };
            if is_stopped {
                it.velocity.y = 0.0;
            }
            (it.position, it.grounded) = (position, grounded);
            if caves.is_solid(position.to_array().map(|along| along.floor() as i32)) {
                fail(format!("a character is in the rock at {position:?}"));
            }
        }
    };
    move |lap| {
        if tally.moves == 0 {
            (0..SETTLING).for_each(|_| tick(&mut Lap::default(), &mut tally));
        }
        tick(lap, &mut tally);
        tally.check();
    }
}

fn ours(grid: &TileGrid, shape: Shape, crowd: &[Character]) -> impl Controller + use<> {
    let mut world = World::new();
    world.insert(Collider::tiles(grid.clone()).fixed()).unwrap();
    let collider = Collider::new(shape).layers(2).mask(1);
    let mut insert = |it: &Character| world.insert(collider.clone().at(it.position)).unwrap();
    let ids: Vec<_> = crowd.iter().map(&mut insert).collect();
    let (mover, mut hits) = (Mover::new(Vec2::Y), Vec::new());
    move |n: usize, _, delta: Vec2| {
        let moved = world.move_by(ids[n], delta, &mover, &mut hits).unwrap();
        (moved.position, moved.grounded)
    }
}

fn vector(vector: Vec2) -> Vector {
    vector.to_array().into()
}

/// The full cells as voxels, and a triangle for each slope.
fn voxels(grid: &TileGrid) -> Vec<ColliderBuilder> {
    let (full, slopes): (Vec<_>, Vec<_>) = grid.tiles().partition(|(_, tile)| tile.is_full());
    let cells: Vec<_> = full.into_iter().map(|(cell, _)| IVector::from(cell)).collect();
    let triangle = |(cell, tile): ([i32; 2], Tile)| {
        let corners: Vec<_> = tile.points().map(vector).collect();
        ColliderBuilder::triangle(corners[0], corners[1], corners[2])
            .translation(cell.map(|along| along as f32).into())
    };
    slopes.into_iter().map(triangle).chain([ColliderBuilder::voxels(Vector::ONE, &cells)]).collect()
}

/// The surface alone, as one polyline.
fn outlines(grid: &TileGrid) -> Vec<ColliderBuilder> {
    let (mut outlines, mut points, mut edges) = (Vec::new(), Vec::new(), Vec::new());
    grid.outlines(&mut outlines);
    for outline in outlines {
        let (first, len) = (points.len() as u32, outline.points.len() as u32);
        points.extend(outline.points.into_iter().map(vector));
        edges.extend((0..len).map(|corner| [first + corner, first + (corner + 1) % len]));
    }
    vec![ColliderBuilder::polyline(points, Some(edges))]
}

/// The characters are not in rapier's world at all, which is its fastest way.
fn peer(terrain: Vec<ColliderBuilder>, shape: SharedShape) -> impl Controller {
    let mut world = PhysicsWorld::new();
    for collider in terrain {
        world.insert_collider(collider, None);
    }
    world.step();
    let controller = KinematicCharacterController {
        // Its default is the very angle of these slopes.
        max_slope_climb_angle: 50_f32.to_radians(),
        min_slope_slide_angle: 50_f32.to_radians(),
        ..Default::default()
    };
    move |_, position: Vec2, delta| {
        let (pose, queries) = (Pose::translation(position.x, position.y), world.query_pipeline());
        let moved = controller.move_shape(TICK, &queries, &*shape, &pose, vector(delta), |_| {});
        (position + moved.translation.to_array().into(), moved.grounded)
    }
}
