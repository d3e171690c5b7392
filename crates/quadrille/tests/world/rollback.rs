//! Snapshots: a replay gives the same bits, and costs little.

use std::fmt::Write;

use quadrille::{Collider, Filter, Id, Method, Mover, Rotation, Tile, TileGrid, World};

use crate::allocator::{allocations, bytes_held, on_one_thread};
use crate::support::{Shorthand, any_shape, each_method, in_square};

fn populate(world: &mut World) -> Id {
    let grid =
        TileGrid::from_fn([1.0, 1.0], [512, 512], |[x, y]| ((x / 5 + y / 3) % 9 == 0).into());
    let ground = world.add(Collider::tiles(grid.unwrap()).fixed());
    world.scatter(Collider::circle(0.5), 200, 60.0);
    world.scatter(Collider::rect(3.0, 1.0).fixed(), 50, 60.0);
    world.new_events();
    ground
}

/// Plays some ticks, and writes down every bit of every answer.
fn play(world: &mut World, ground: Id, seed: u64) -> String {
    let rng = &mut fastrand::Rng::with_seed(seed);
    let mut log = String::new();
    for _ in 0..6 {
        for id in world.ids().filter(|&id| id != ground).collect::<Vec<_>>() {
            match rng.u8(..20) {
                0 => _ = world.remove(id),
                1 => world.set_rotation(id, Rotation::radians(rng.f32())).unwrap(),
                _ => world
                    .set_position(id, world.position(id).unwrap() + in_square(rng, 1.0))
                    .unwrap(),
            }
        }
        let new =
            world.add(Collider::new(any_shape(rng)).at(in_square(rng, 60.0)).tag(rng.u64(..)));
        world.scatter(Collider::circle(0.1).layers(2).mask(1), 30, 0.1);
        world.set_tile(ground, [rng.i32(0..60), rng.i32(0..60)], Tile::SLOPE).unwrap();
        let hit = world.query(Filter::ALL).cast_collider(new, in_square(rng, 30.0));
        let (mover, mut hits, mut impacts) = (Mover::new([0.0, 1.0]), Vec::new(), Vec::new());
        let moved = world.move_by(new, [1.0, -5.0], &mover, &mut hits).unwrap();
        world.set_velocity(new, in_square(rng, 5.0)).unwrap();
        world.step(0.5, &mut impacts).unwrap();
        write!(log, "{moved:?} {impacts:?}").unwrap();
        write!(log, "{new:?} {hit:?} {:?} {:?}", world.new_events(), world.all_contacts()).unwrap();
    }
    log
}

#[test]
fn a_replay_gives_the_same_ids_events_and_bits_under_any_method() {
    let mut world = World::new();
    let ground = populate(&mut world);
    play(&mut world, ground, 0);
    let saved = world.clone();
    let first = play(&mut world, ground, 1);
    for &method in Method::ALL {
        world.clone_from(&saved);
        assert!(play(&mut world, ground, 2) != first);
        world.clone_from(&saved);
        world.set_method(method);
        assert!(play(&mut world, ground, 1) == first, "under {method:?}");
    }
}

#[test]
fn saving_and_restoring_allocate_nothing_once_warm() {
    on_one_thread(|| {
        each_method(|mut world| {
            let ground = populate(&mut world);
            let (start, mut end) = (world.clone(), World::new());
            for round in 0..3 {
                play(&mut world, ground, 1);
                let count = allocations(|| {
                    end.clone_from(&world);
                    world.clone_from(&start);
                    world.clone_from(&end);
                    world.clone_from(&start);
                });
                assert!(round == 0 || count == 0, "{count} allocations");
            }
        });
    });
}

#[test]
fn a_snapshot_shares_the_chunks_that_have_not_changed() {
    let (mut world, empty) = (World::new(), bytes_held());
    let grid = TileGrid::from_fn([1.0, 1.0], [1024, 1024], |[x, y]| {
        Tile::SOLID.with_material((x ^ y) as u16)
    });
    let ground = world.add(Collider::tiles(grid.unwrap()));
    let full = bytes_held();
    let saved = world.clone();
    let old = world.set_tile(ground, [5, 6], Tile::EMPTY).unwrap();
    assert!(bytes_held() - full < (full - empty) / 10);
    assert_eq!(
        (saved.tile(ground, [5, 6]), world.tile(ground, [5, 6])),
        (Some(old), Some(Tile::EMPTY))
    );
}
