//! Boxes run, turn at walls and jump in the caves, without meeting each other.
//!
//! Controllers differ by their skins, so their paths can't be compared. Each is checked for keeping
//! its boxes out of the rock instead.

use fastrand::Rng;
use quadrille::{Collider, Mover, Tile, TileGrid, Vec2, World};
use quadrille_bench::{Caves, Entry, Lap, Options, Outcome, fail, race};
use rapier2d::control::KinematicCharacterController;
use rapier2d::parry::math::IVector;
use rapier2d::parry::shape::Cuboid;
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, Pose, Vector};

const TICK: f32 = 1.0 / 60.0;
const HALF: Vec2 = Vec2::new(0.4, 0.9);
const RUN: f32 = 8.0;
const GRAVITY: f32 = 40.0;
const JUMP: f32 = 15.0;
/// Ticks that are not timed, after which as many are in the air as ever will be.
const SETTLING: usize = 90;

#[derive(Clone, Copy)]
struct Character {
    position: Vec2,
    velocity: Vec2,
    grounded: bool,
}

pub fn run(options: &Options, caves: &Caves) -> Outcome {
    let mut rng = Rng::with_seed(options.seed);
    let is_underground = |[x, y]: [i32; 2]| {
        let has_room = !caves.is_solid([x, y + 1]) && !caves.is_solid([x, y + 2]);
        has_room && (y + 3..caves.height).any(|y| caves.is_solid([x, y]))
    };
    let floors: Vec<_> = caves.solid_cells().filter(|&cell| is_underground(cell)).collect();
    let mut place = |_| {
        let [x, y] = floors[rng.usize(..floors.len())];
        let velocity = Vec2::X * if rng.bool() { RUN } else { -RUN };
        Character {
            position: Vec2::new(x as f32 + 0.5, y as f32 + 1.95),
            velocity,
            grounded: false,
        }
    };
    let crowd: Vec<_> = (0..options.count(1000)).map(&mut place).collect();
    let entries = vec![
        Entry::ours("ours", frames(caves, crowd.clone(), ours(caves, &crowd))),
        Entry::peer("rapier", frames(caves, crowd, peer(caves))),
    ];
    race(options, entries)
}

/// `control` takes a character's number, position and move, and gives its new position and whether
/// it is grounded.
fn frames<'a>(
    caves: &'a Caves,
    mut crowd: Vec<Character>,
    mut control: impl FnMut(usize, Vec2, Vec2) -> (Vec2, bool) + 'a,
) -> impl FnMut(&mut Lap) + 'a {
    let (mut rng, mut moves, mut settled) = (Rng::with_seed(1), Vec::new(), false);
    let mut tick = move |lap: &mut Lap| {
        for it in &mut crowd {
            let jumps = it.grounded && rng.u8(..30) == 0;
            it.velocity.y = if jumps { JUMP } else { it.velocity.y - GRAVITY * TICK };
        }
        moves.clear();
        let each = crowd.iter().enumerate();
        lap.time(|| moves.extend(each.map(|(n, it)| control(n, it.position, it.velocity * TICK))));
        for (it, &(position, grounded)) in crowd.iter_mut().zip(&moves) {
            let made = (position - it.position) / TICK;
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
        if !std::mem::replace(&mut settled, true) {
            (0..SETTLING).for_each(|_| tick(&mut Lap::default()));
        }
        tick(lap);
    }
}

fn ours(
    caves: &Caves,
    crowd: &[Character],
) -> impl FnMut(usize, Vec2, Vec2) -> (Vec2, bool) + use<> {
    let mut grid = TileGrid::new([1.0, 1.0]).unwrap();
    caves.solid_cells().for_each(|cell| _ = grid.set(cell, Tile::SOLID).unwrap());
    let mut world = World::new();
    world.insert(Collider::tiles(grid).fixed()).unwrap();
    let collider = Collider::rect(2.0 * HALF.x, 2.0 * HALF.y).layers(2).mask(1);
    let mut insert = |it: &Character| world.insert(collider.clone().at(it.position)).unwrap();
    let ids: Vec<_> = crowd.iter().map(&mut insert).collect();
    let (mover, mut hits) = (Mover::new(Vec2::Y), Vec::new());
    move |n, _, delta| {
        let moved = world.move_by(ids[n], delta, &mover, &mut hits).unwrap();
        (moved.position, moved.grounded)
    }
}

/// The characters are not in rapier's world at all, which is its fastest way.
fn peer(caves: &Caves) -> impl FnMut(usize, Vec2, Vec2) -> (Vec2, bool) + use<> {
    let cells: Vec<_> = caves.solid_cells().map(IVector::from).collect();
    let mut world = PhysicsWorld::new();
    world.insert_collider(ColliderBuilder::voxels(Vector::ONE, &cells), None);
    world.step();
    let controller = KinematicCharacterController::default();
    let shape = Cuboid::new(HALF.to_array().into());
    move |_, position, delta| {
        let (pose, delta) = (Pose::translation(position.x, position.y), delta.to_array().into());
        let moved =
            controller.move_shape(TICK, &world.query_pipeline(), &shape, &pose, delta, |_| {});
        (position + moved.translation.to_array().into(), moved.grounded)
    }
}
