//! The short queries that a character makes, from places on the floors of the caves. These have
//! no peer: the table shows what they cost.

use quadrille::{Filter, Pose, Shape, Vec2};
use quadrille_bench::{Entry, Options, Table, fail, race};

use crate::Terrain;

/// A frame of running and falling.
const STEP: [f32; 2] = [0.13, -0.05];
const HEIGHT: f32 = 1.8;
const SKIN: f32 = 0.005;

pub fn run(options: &Options, terrain: &Terrain, table: &mut Table) {
    let is_free = |x, y| !terrain.caves.is_solid([x, y]);
    let floors =
        terrain.caves.solid_cells().filter(|&[x, y]| is_free(x, y + 1) && is_free(x, y + 2));
    let mut places: Vec<_> = floors
        .map(|[x, y]| Vec2::new(x as f32 + 0.5, y as f32 + 1.0 + SKIN + HEIGHT / 2.0))
        .collect();
    fastrand::Rng::with_seed(options.seed).shuffle(&mut places);
    let places: Vec<_> = places.into_iter().cycle().take(options.count(10_000)).collect();

    let (world, _) = terrain.world();
    let query = world.query(Filter::ALL);
    let mut time = |name: &str, job: &mut dyn FnMut(Vec2) -> bool| {
        let row = format!("queries/{name}");
        let count = |lap: &mut quadrille_bench::Lap| {
            lap.time(|| places.iter().filter(|&&place| job(place)).count());
        };
        if options.wants(&row) {
            table.outcome(&row, &race(options, vec![Entry::ours("ours", count)]));
        }
    };
    let shapes = [
        ("box", Shape::rect(0.8, HEIGHT)),
        ("capsule", Shape::capsule([0.0, -0.5], [0.0, 0.5], 0.4)),
    ];
    let mut found = Vec::new();
    for (name, shape) in shapes {
        let shape = shape.unwrap_or_else(|error| fail(error));
        let mut cast = |at| query.cast_shape(&shape, Pose::at(at), STEP).is_some();
        time(&format!("cast/{name}"), &mut cast);
        time(&format!("overlap/{name}"), &mut |at| {
            query.overlapping(&shape, Pose::at(at + STEP.into()), &mut found);
            found.is_empty()
        });
    }
    time("nearest", &mut |at| query.nearest(at, f32::INFINITY).is_some());
}
