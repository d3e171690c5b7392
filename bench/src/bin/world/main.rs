//! Races `World` against its peers: contacts, rays, walkers and rollback.

mod contacts;
mod parry;
mod rays;
mod rollback;
mod walkers;

use quadrille::{Collider, Id, Vec2, World};
use quadrille_bench::{Options, Scene, Table};

const ABOUT: &str = "\
Races World against its peers. The rows are contacts, contacts/million, rays/still,
rays/after-moves, walkers and rollback.";

fn main() {
    let options = Options::from_env(ABOUT);
    let mut table = Table::of_ratios("World");
    if options.wants("contacts/usual") {
        table.outcome("contacts", &contacts::run(&options, options.count(100_000)));
    }
    if options.wants("contacts/million") {
        table.outcome("contacts, a million", &contacts::run(&options, 1_000_000));
    }
    if options.wants("rays/still") {
        table.outcome("rays", &rays::run(&options, 100_000, false));
    }
    if options.wants("rays/after-moves") {
        table.outcome("rays after moves", &rays::run(&options, 1000, true));
    }
    if options.wants("walkers") {
        table.outcome("walkers", &walkers::run(&options));
    }
    if options.wants("rollback") {
        rollback::run(&options);
    }
}

/// The uniform scene on a lattice of 64ths, where sums are exact, so that contenders which round
/// differently still agree on what touches.
fn exact_scene(count: usize, seed: u64) -> Scene {
    let mut scene = Scene::new("uniform", count, seed);
    for vector in scene.centres.iter_mut().chain(&mut scene.velocities) {
        *vector = Vec2::new((vector.x * 64.0).round(), (vector.y * 64.0).round()) / 64.0;
    }
    scene
}

/// A world with a collider for each of a scene's boxes, tagged with its number.
fn world_of(scene: &Scene, collider: fn(Vec2) -> Collider) -> (World, Vec<Id>) {
    let mut world = World::new();
    let places = (0..).zip(scene.centres.iter().zip(&scene.sizes));
    let insert =
        |(tag, (&centre, &size))| world.insert(collider(size).at(centre).tag(tag)).unwrap();
    let ids = places.map(insert).collect();
    (world, ids)
}

fn rect(size: Vec2) -> Collider {
    Collider::rect(size.x, size.y)
}

fn circle(size: Vec2) -> Collider {
    Collider::circle(size.x / 2.0)
}
