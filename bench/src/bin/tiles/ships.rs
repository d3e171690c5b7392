//! Full grids at random angles, lowered onto the caves and a little further: all contacts.

use parry2d::math::{Pose as ParryPose, Vector};
use parry2d::query::{ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher};
use quadrille::{Collider, Pose, Rotation, Tile, TileGrid, Vec2};
use quadrille_bench::{Entry, Options, Table, digest, fail, race, uniform};

use crate::{Terrain, voxels};

const SHIP_LAYER: u64 = 2;
const SINK: f32 = 0.4;

pub fn run(options: &Options, terrain: &Terrain, table: &mut Table) {
    if !options.wants("ships") {
        return;
    }
    let hull = TileGrid::from_fn([1.0, 1.0], [40, 25], |_| Tile::SOLID).unwrap_or_else(|e| fail(e));
    let (mut world, _) = terrain.world();
    let mut rng = fastrand::Rng::with_seed(options.seed);
    let (width, height) = (terrain.caves.width as f32, terrain.caves.height as f32);
    let mut lower_a_ship = || {
        let start = Vec2::new(uniform(&mut rng, 50.0, width - 50.0), height + 50.0);
        let rotation = Rotation::degrees(uniform(&mut rng, 0.0, 360.0));
        let ship = Collider::tiles(hull.clone()).at(start).rotated(rotation);
        let id = world.insert(ship.layers(SHIP_LAYER).mask(!SHIP_LAYER)).ok()?;
        let ground = world.query(quadrille::Filter::ALL.mask(!SHIP_LAYER));
        let fall = ground.cast_collider(id, [0.0, -start.y])?.fraction * start.y;
        Some((id, Pose::new(start - Vec2::Y * (fall + SINK), rotation)))
    };
    let ships: Option<Vec<_>> = (0..options.count(100)).map(|_| lower_a_ship()).collect();
    let ships = ships.unwrap_or_else(|| fail("a ship missed the ground"));

    // The two split a touch into contacts differently, so they must agree on which ships touch.
    let mut contacts = Vec::new();
    let ours = Entry::ours("ours", |lap| {
        let found = lap.time(|| {
            ships.iter().try_for_each(|&(id, pose)| world.set_pose(id, pose))?;
            world.contacts(&mut contacts)
        });
        found.unwrap_or_else(|error| fail(error));
        let touches = |i: &usize| contacts.iter().any(|c| c.b == ships[*i].0 && c.depth > 0.0);
        lap.answer(digest((0..ships.len()).filter(touches).map(|i| i as u64)));
    });
    let hull = voxels(&hull);
    let mut entries = vec![ours];
    for terrain_first in [true, false] {
        let (hull, ground) = (&hull, &terrain.voxels);
        let mut pairs: Vec<_> = (ships.iter())
            .map(|(_, pose)| {
                let position = Vector::from(pose.position.to_array());
                let pose = ParryPose::new(position, pose.rotation.to_radians());
                let pose = if terrain_first { pose } else { pose.inverse() };
                (pose, Vec::<ContactManifold<(), ()>>::new(), None)
            })
            .collect();
        let (a, b) = if terrain_first { (ground, hull) } else { (hull, ground) };
        entries.push(Entry::peer("parry", move |lap| {
            lap.time(|| {
                for (pose, manifolds, workspace) in &mut pairs {
                    (DefaultQueryDispatcher
                        .contact_manifolds(pose, a, b, 0.0, manifolds, workspace))
                    .unwrap_or_else(|error| fail(error));
                }
            });
            let points = |i: usize| pairs[i].1.iter().flat_map(|manifold| &manifold.points);
            let touching = (0..pairs.len()).filter(|&i| points(i).any(|point| point.dist < 0.0));
            lap.answer(digest(touching.map(|i| i as u64)));
        }));
    }
    table.outcome("ships", &race(options, entries));
}
