//! Elastic balls in a walled field, with no gravity or friction.
//!
//! Two engines' balls soon go different ways, so each is checked for keeping them in the field.

use quadrille::{Collider, Vec2, World};
use quadrille_bench::{Entry, Options, Outcome, Scene, fail, race};
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};

const TICK: f32 = 1.0 / 60.0;
const RADIUS: f32 = 2.0;
const WALL: f32 = 20.0;

pub fn run(options: &Options) -> Outcome {
    let scene = Scene::new("uniform", options.count(100_000), options.seed);
    race(options, vec![ours(&scene), peer(&scene)])
}

/// The centre and size of each wall, which leave room for a ball on the field's edge.
fn walls(scene: &Scene) -> [(Vec2, Vec2); 4] {
    let (centre, side) = (scene.field.center(), scene.field.size().x + 2.0 * RADIUS);
    [Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y].map(|way| {
        let size = way.abs() * WALL + way.perp().abs() * (side + 2.0 * WALL);
        (centre + way * (0.5 * (side + WALL)), size)
    })
}

fn check(scene: &Scene, mut centres: impl Iterator<Item = Vec2>) {
    let field = scene.field.grown(RADIUS + WALL);
    if let Some(centre) = centres.find(|&centre| !field.contains(quadrille::Aabb::point(centre))) {
        fail(format!("a ball has escaped to {centre:?}"));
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
    Entry::ours("ours", move |lap| {
        lap.time(|| world.step(TICK, &mut impacts).unwrap());
        check(scene, ids.iter().filter_map(|&id| world.position(id)));
    })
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
    Entry::peer("rapier", move |lap| {
        lap.time(|| world.step());
        check(scene, world.bodies.iter().map(|(_, body)| body.translation().to_array().into()));
    })
}
