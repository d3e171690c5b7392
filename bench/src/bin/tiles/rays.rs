//! Rays from free cells, first hit.

use parry2d::query::{Ray, RayCast};
use quadrille::{Filter, Rotation, Vec2};
use quadrille_bench::{Entry, Options, Table, fail, race, uniform};

use crate::Terrain;

const LENGTH: f32 = 200.0;
/// parry works in `f32`, so a ray that all but grazes a corner can go either way.
const MOST_DISPUTED: f64 = 1e-3;

pub fn run(options: &Options, terrain: &Terrain, table: &mut Table) {
    for (row, underground) in [("rays/anywhere", false), ("rays/underground", true)] {
        if !options.wants(row) {
            continue;
        }
        let mut rng = fastrand::Rng::with_seed(options.seed);
        let rays: Vec<_> = (0..options.count(100_000))
            .map(|_| {
                let direction = Rotation::degrees(uniform(&mut rng, 0.0, 360.0));
                (terrain.free_point(&mut rng, underground), direction.apply(Vec2::X * LENGTH))
            })
            .collect();
        let (world, _) = terrain.world();
        let query = world.query(Filter::ALL);
        let ours = |&(from, delta): &([f32; 2], Vec2)| Some(query.cast_ray(from, delta)?.fraction);
        let parry = |&(from, delta): &([f32; 2], Vec2)| {
            let ray = Ray::new(from.into(), delta.to_array().into());
            terrain.voxels.cast_local_ray(&ray, 1.0, true)
        };
        let differs =
            |ray: &&_| (ours(ray).unwrap_or(1.0) - parry(ray).unwrap_or(1.0)).abs() > 1e-3;
        let disputed = rays.iter().filter(differs).count();
        if disputed as f64 > MOST_DISPUTED * rays.len() as f64 {
            fail(format!("{row}: parry differs on {disputed} rays"));
        }
        let entries = vec![
            Entry::ours("ours", |lap| _ = lap.time(|| rays.iter().filter_map(ours).sum::<f32>())),
            Entry::peer("parry", |lap| _ = lap.time(|| rays.iter().filter_map(parry).sum::<f32>())),
        ];
        table.outcome(row, &race(options, entries));
    }
}
