//! Times saving, loading and the checksum beside a step, in the caves. No peer takes part.

use std::hint::black_box;
use std::time::Instant;

use quadrille::{Collider, Filter, Pose, Shape, TileGrid, Vec2, World};
use quadrille_bench::{Caves, Options, Table, fail, grouped, millis};

const ABOUT: &str = "\
Times saving, loading and the checksum in the caves. The rows are bare, scattered and heaped. The
last two add rigid bodies, which have come to rest but may not sleep.";
const TICK: f32 = 1.0 / 60.0;
const SETTLING_STEPS: usize = 600;
const SAMPLES: usize = 31;

/// Drops bodies at free places that have rock under them, in `heaps` heaps.
fn add_bodies(world: &mut World, caves: &Caves, count: usize, heaps: usize, seed: u64) {
    let rng = &mut fastrand::Rng::with_seed(seed);
    let corners = [[0.0, 0.6], [-0.6, 0.2], [-0.4, -0.5], [0.4, -0.5], [0.6, 0.2]];
    let capsule = Shape::capsule([-0.3, 0.0], [0.3, 0.0], 0.3);
    let shapes = [Shape::circle(0.5), Shape::rect(1.0, 1.0), capsule, Shape::polygon(corners)];
    let (shapes, mut found) = (shapes.map(Result::unwrap), Vec::new());
    let (room, each) = (Shape::circle(0.75).unwrap(), count.div_ceil(heaps));
    while world.len() <= count {
        let centre = Vec2::new(rng.f32() * caves.width as f32, rng.f32() * caves.height as f32);
        let mut left = each.min(count + 1 - world.len());
        for _ in 0..4 * each {
            let at = centre + Vec2::new(rng.f32() * 20.0, rng.f32() * 20.0);
            let query = world.query(Filter::ALL);
            query.overlapping(&room, Pose::at(at), &mut found);
            let is_enclosed =
                [Vec2::X, -Vec2::X, -Vec2::Y].map(|way| query.cast_ray(at, way * 40.0));
            if left > 0 && found.is_empty() && is_enclosed.iter().all(Option::is_some) {
                world.insert(Collider::new(shapes[rng.usize(..4)].clone()).at(at).rigid()).unwrap();
                left -= 1;
            }
        }
    }
}

fn time<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let _kept = black_box(work());
    start.elapsed().as_secs_f64()
}

fn main() {
    let options = Options::from_env(ABOUT);
    let Some(caves) = Caves::load() else { return };
    let size = [caves.width as u32, caves.height as u32];
    let grid = TileGrid::from_fn([1.0, 1.0], size, |cell| caves.is_solid(cell).into()).unwrap();
    let mut table =
        Table::new("Saving", &["Caves", "Bytes", "Save, ms", "Load", "Checksum", "Step"]);
    let bodies = options.count(1000);
    for (name, count, heaps) in
        [("bare", 0, 1), ("scattered", bodies, bodies), ("heaped", bodies, 20)]
    {
        if !options.wants(name) {
            continue;
        }
        let (mut world, mut impacts, mut bytes) = (World::new(), Vec::new(), Vec::new());
        world.insert(Collider::tiles(grid.clone()).fixed()).unwrap();
        world.set_gravity([0.0, -10.0]).unwrap();
        world.set_sleeping(false);
        add_bodies(&mut world, &caves, count, heaps, options.seed);
        (0..SETTLING_STEPS).for_each(|_| world.step(TICK, &mut impacts).unwrap());

        let mut times = [const { Vec::new() }; 4];
        for _ in 0..SAMPLES {
            times[3].push(time(|| world.step(TICK, &mut impacts).unwrap()));
            times[2].push(time(|| world.checksum()));
        }
        for _ in 0..SAMPLES {
            times[0].push(time(|| world.save(&mut bytes)));
            times[1].push(time(|| World::load(&bytes).unwrap()));
        }
        let mut loaded = World::load(&bytes).unwrap();
        for world in [&mut world, &mut loaded] {
            (0..60).for_each(|_| world.step(TICK, &mut impacts).unwrap());
        }
        if loaded.checksum() != world.checksum() {
            fail("the loaded world went another way");
        }
        let medians = times
            .map(|mut times| millis(*times.select_nth_unstable_by(SAMPLES / 2, f64::total_cmp).1));
        table.row(&[&[name.into(), grouped(bytes.len())][..], &medians].concat());
    }
}
