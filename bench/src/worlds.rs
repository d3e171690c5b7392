//! Turns scenes into worlds, and their contacts into something to compare.

use quadrille::{Collider, Id, Vec2, World};

use crate::Scene;

/// A scene on a lattice of 32nds, where sums are exact, so that contenders which round differently
/// still agree on what touches.
pub fn exact_scene(name: &str, count: usize, seed: u64) -> Scene {
    let mut scene = Scene::new(name, count, seed);
    for vector in scene.centres.iter_mut().chain(&mut scene.velocities).chain(&mut scene.sizes) {
        *vector = Vec2::new((vector.x * 32.0).round(), (vector.y * 32.0).round()) / 32.0;
    }
    scene
}

/// A world with a collider for each of a scene's boxes, tagged with its number.
pub fn world_of(scene: &Scene, collider: fn(Vec2) -> Collider) -> (World, Vec<Id>) {
    let mut world = World::new();
    let places = (0..).zip(scene.centres.iter().zip(&scene.sizes));
    let insert =
        |(tag, (&centre, &size))| world.insert(collider(size).at(centre).tag(tag)).unwrap();
    let ids = places.map(insert).collect();
    (world, ids)
}

/// A rectangle of this size.
pub fn rect(size: Vec2) -> Collider {
    Collider::rect(size.x, size.y)
}

/// A circle of this width.
pub fn circle(size: Vec2) -> Collider {
    Collider::circle(size.x / 2.0)
}

/// Two circles of an [`exact_scene`], and their contact in steps that are coarser than any rounding.
pub fn contact_fingerprint(a: u64, b: u64, normal: Vec2, distance: f32) -> u64 {
    // The offset between the centres is a whole number of 32nds.
    let offset = normal * distance * if a < b { 32.0 } else { -32.0 };
    let steps = |value: f32| (value.round() + 512.0) as u64;
    a.min(b) << 42 | a.max(b) << 20 | steps(offset.x) << 10 | steps(offset.y)
}
