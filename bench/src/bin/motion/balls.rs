//! Elastic balls in a walled field, with no gravity or friction.
//!
//! Two engines' balls soon go different ways, so each is checked for keeping them in the field,
//! in motion and apart.

use fastrand::Rng;
use quadrille::{Aabb, BoxIndex, Collider, Vec2, World};
use quadrille_bench::{Entry, Lap, Options, Outcome, Scene, fail, race, uniform};
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};

const TICK: f32 = 1.0 / 60.0;
const RADIUS: f32 = 2.0;
const WALL: f32 = 20.0;
/// Steps that are not timed, after which balls meet as often as they ever will.
const SETTLING: usize = 20;

pub fn run(options: &Options) -> Outcome {
    let mut scene = Scene::new("uniform", options.count(100_000), options.seed);
    spread_out(&mut scene, &mut Rng::with_seed(options.seed));
    race(options, vec![ours(&scene), peer(&scene)])
}

/// Puts each ball somewhere in a square of its own, so that none starts in another.
fn spread_out(scene: &mut Scene, rng: &mut Rng) {
    let columns = (scene.centres.len() - 1).isqrt() + 1;
    let pitch = scene.field.size().x / columns as f32;
    let mut squares: Vec<_> = (0..columns * columns).collect();
    rng.shuffle(&mut squares);
    for (centre, square) in scene.centres.iter_mut().zip(squares) {
        let inside = |square| square as f32 * pitch + uniform(rng, RADIUS, pitch - RADIUS);
        *centre = [square % columns, square / columns].map(inside).into();
    }
}

/// The centre and size of each wall, which leave room for a ball on the field's edge.
fn walls(scene: &Scene) -> [(Vec2, Vec2); 4] {
    let (centre, side) = (scene.field.center(), scene.field.size().x + 2.0 * RADIUS);
    [Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y].map(|way| {
        let size = way.abs() * WALL + way.perp().abs() * (side + 2.0 * WALL);
        (centre + way * (0.5 * (side + WALL)), size)
    })
}

/// `step` makes a step, and lists where the balls are after it.
fn frames<'a>(
    scene: &'a Scene,
    mut step: impl FnMut(&mut Lap) -> Vec<Vec2> + 'a,
) -> impl FnMut(&mut Lap) + 'a {
    let mut before = None;
    move |lap| {
        let settle = || (0..SETTLING).fold(Vec::new(), |_, _| step(&mut Lap::default()));
        let start = before.take().unwrap_or_else(settle);
        check(scene, &start, before.insert(step(lap)));
    }
}

fn check(scene: &Scene, before: &[Vec2], after: &[Vec2]) {
    let field = scene.field.grown(RADIUS + WALL);
    if let Some(centre) = after.iter().find(|&&centre| !field.contains(Aabb::point(centre))) {
        fail(format!("a ball has escaped to {centre:?}"));
    }
    let travel: f32 = before.iter().zip(after).map(|(&from, &to)| (to - from).length()).sum();
    if travel < 0.5 * scene.velocities.iter().map(|velocity| velocity.length()).sum::<f32>() {
        fail("the balls have lost half their speed");
    }
    // Balls that passed through each other would have one such pair for every ten of them.
    let cores: Vec<_> = after.iter().map(|&centre| Aabb::around(centre, [RADIUS; 2])).collect();
    let (mut index, mut deep) = (BoxIndex::new(), Vec::new());
    index.rebuild(&cores).and_then(|()| index.pairs(&mut deep)).unwrap();
    if deep.len() > 2 + after.len() / 50 {
        fail(format!("{} pairs of balls are deep in each other", deep.len()));
    }
}

fn ours(scene: &Scene) -> Entry<'_> {
    let mut world = World::new();
    for (centre, size) in walls(scene) {
        world.insert(Collider::rect(size.x, size.y).at(centre).fixed()).unwrap();
    }
    let insert = |(&centre, &velocity): (&Vec2, &Vec2)| {
        world.insert(Collider::circle(RADIUS).at(centre).velocity(velocity / TICK)).unwrap()
    };
    let ids: Vec<_> = scene.centres.iter().zip(&scene.velocities).map(insert).collect();
    let mut impacts = Vec::new();
    let step = move |lap: &mut Lap| {
        lap.time(|| world.step(TICK, &mut impacts).unwrap());
        ids.iter().filter_map(|&id| world.position(id)).collect()
    };
    Entry::ours("ours", frames(scene, step))
}

fn peer(scene: &Scene) -> Entry<'_> {
    let vector = |vector: Vec2| Vector::from(vector.to_array());
    let elastic = |collider: ColliderBuilder| collider.restitution(1.0).friction(0.0);
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::ZERO;
    for (centre, size) in walls(scene) {
        let wall = ColliderBuilder::cuboid(0.5 * size.x, 0.5 * size.y).translation(vector(centre));
        world.insert_collider(elastic(wall), None);
    }
    for (&centre, &velocity) in scene.centres.iter().zip(&scene.velocities) {
        let body = RigidBodyBuilder::dynamic().translation(vector(centre)).lock_rotations();
        world.insert(body.linvel(vector(velocity / TICK)), elastic(ColliderBuilder::ball(RADIUS)));
    }
    let step = move |lap: &mut Lap| {
        lap.time(|| world.step());
        world.bodies.iter().map(|(_, body)| body.translation().to_array().into()).collect()
    };
    Entry::peer("rapier", frames(scene, step))
}
