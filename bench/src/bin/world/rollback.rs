//! Saves and restores a world of moving circles and cave terrain. No peer takes part.

use quadrille::{Collider, Tile, TileGrid, World};
use quadrille_bench::{
    Caves, Entry, Options, Table, circle, exact_scene, fail, millis, race, world_of,
};

pub fn run(options: &Options) {
    let Some(caves) = Caves::load() else { return };
    let size = [caves.width as u32, caves.height as u32];
    let grid = TileGrid::from_fn([1.0, 1.0], size, |cell| caves.is_solid(cell).into()).unwrap();
    let mut scene = exact_scene("uniform", options.count(1000), options.seed);
    let (mut world, ids) = world_of(&scene, circle);
    let terrain = world.insert(Collider::tiles(grid).fixed()).unwrap();
    let (mut saved, mut events, mut replayed) = (World::new(), Vec::new(), Vec::new());
    let mut rng = fastrand::Rng::with_seed(options.seed);

    let entry = Entry::ours("ours", move |lap| {
        scene.step();
        let cell = size.map(|cells| rng.u32(..cells) as i32);
        let play = |world: &mut World, events: &mut Vec<_>| {
            world.set_positions(&ids, &scene.centres).unwrap();
            world.set_tile(terrain, cell, Tile::EMPTY).unwrap();
            world.events(events).unwrap();
        };
        lap.time_build(|| saved.clone_from(&world));
        play(&mut world, &mut events);
        lap.time(|| world.clone_from(&saved));
        play(&mut world, &mut replayed);
        if events != replayed {
            fail("a replay gave other events");
        }
    });
    let mut table = Table::new("Rollback, with the caves", &["save, ms", "save and restore, ms"]);
    for timing in race(options, vec![entry]).ours {
        table.row(&[millis(timing.building), millis(timing.median)]);
    }
}
