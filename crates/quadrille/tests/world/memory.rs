//! What a world allocates, and how much it holds.

use quadrille::{
    Aabb, Collider, Filter, Method, Pose, Rotation, Shape, Tile, TileGrid, Vec2, World,
};

use crate::allocator::{allocations, bytes_held, on_one_thread};
use crate::support::{Shorthand, any_shape, each_method, in_square};

#[test]
fn a_warm_frame_allocates_nothing() {
    on_one_thread(|| {
        each_method(|mut world| {
            let rng = &mut fastrand::Rng::with_seed(1);
            let grid = TileGrid::from_fn([1.0, 1.0], [80, 20], |[x, y]| (x % 7 > y % 9).into());
            let ground = world.add(Collider::tiles(grid.unwrap()).fixed());
            world.scatter(Collider::rect(2.0, 1.0).fixed(), 100, 80.0);
            let mut ids = world.scatter(Collider::circle(0.5).layers(2).mask(1), 300, 80.0);
            ids.extend((0..200).map(|_| world.add(Collider::new(any_shape(rng)))));
            let places: Vec<Vec<_>> =
                (0..3).map(|_| ids.iter().map(|_| in_square(rng, 80.0)).collect()).collect();
            let ball = Shape::circle(3.0).unwrap();
            let mut lists = (vec![], vec![], vec![], vec![], vec![], vec![], vec![], vec![]);
            let mut frame = |number: usize| {
                let (pairs, contacts, events, found, cells, near, hits, lines) = &mut lists;
                let places = &places[number % 3];
                let collider = world.remove(ids[7]).unwrap();
                ids[7] = world.add(collider);
                world.set_positions(&ids, places).unwrap();
                world.set_rotation(ids[400], Rotation::degrees((number % 3) as f32)).unwrap();
                world.set_tile(ground, [3, 3], Tile::from(number.is_multiple_of(3))).unwrap();
                world.pairs_between(1, 2, pairs).unwrap();
                world.contacts(contacts).unwrap();
                world.events(events).unwrap();
                assert!(!(pairs.is_empty() || contacts.is_empty() || events.is_empty()));
                for (&id, &place) in ids.iter().zip(places).step_by(25) {
                    world.set_position(id, place + Vec2::X).unwrap();
                    world.contacts_of(id, contacts).unwrap();
                    let query = world.query(Filter::ALL);
                    query.touching(id, found);
                    query.overlapping(&ball, Pose::at(place), found);
                    query.cells_within(place, 4.0, cells).unwrap();
                    query.k_nearest(place, 8, f32::INFINITY, near);
                    query.cast_ray_all(place, [30.0, -40.0], hits);
                    query.cast_shape_all(&ball, Pose::at(place), [3.0, -4.0], hits);
                }
                world.shape_lines(Aabb::new([0.0, 0.0], [30.0, 30.0]), lines);
            };
            (0..9).for_each(&mut frame);
            assert_eq!(allocations(|| (9..15).for_each(frame)), 0);
        });
    });
}

#[test]
fn a_warm_frame_of_a_small_world_allocates_nothing() {
    each_method(|mut world| {
        let ids = world.scatter(Collider::circle(1.0), 40, 12.0);
        let (mut contacts, mut events) = (Vec::new(), Vec::new());
        let mut frame = |number: u8| {
            world.set_position(ids[0], [f32::from(number % 2) * 6.0, 6.0]).unwrap();
            world.contacts(&mut contacts).unwrap();
            world.events(&mut events).unwrap();
            assert!(!(contacts.is_empty() || events.is_empty()));
        };
        (0..4).for_each(&mut frame);
        assert_eq!(allocations(|| (4..8).for_each(frame)), 0);
    });
}

#[test]
fn a_million_circles_take_at_most_250_bytes_each() {
    // Brute force keeps no index, and would never finish.
    [Method::auto(), Method::grid(), Method::quadtree()].into_iter().for_each(weigh_a_million);
}

fn weigh_a_million(method: Method) {
    const COUNT: usize = 1_000_000;
    on_one_thread(|| {
        let before = bytes_held();
        let mut world = World::new();
        world.set_method(method);
        let ids = world.scatter(Collider::circle(2.0), COUNT, (80.0 * COUNT as f32).sqrt());
        let moved: Vec<_> = ids.iter().map(|&id| world.position(id).unwrap() + Vec2::X).collect();
        world.all_pairs();
        world.set_positions(&ids, &moved).unwrap();
        assert!(world.all_contacts().len() > COUNT / 4);
        assert!(world.query(Filter::ALL).cast_ray_any([0.0, 0.0], [900.0, 900.0]));
        drop((ids, moved));
        let each = (bytes_held() - before) as usize / COUNT;
        println!("{each} bytes each under {method:?}");
        assert!(each <= 250, "{each} bytes each under {method:?}");
    });
}

#[test]
fn a_million_inserts_and_removals_leave_memory_flat() {
    on_one_thread(|| {
        each_method(|mut world| {
            let rng = &mut fastrand::Rng::with_seed(2);
            let mut ids = world.scatter(Collider::circle(1.0), 200, 60.0);
            let (mut events, mut drift) = (Vec::with_capacity(10_000), Vec2::ZERO);
            let mut churn = |times: usize| {
                for time in 0..times {
                    // The crowd wanders, so that an index which kept its old cells would grow.
                    drift.x += 0.01;
                    let collider = Collider::circle(1.0).at(drift + in_square(rng, 60.0));
                    world.remove(ids[time % 200]);
                    ids[time % 200] = world.add(collider.layers(rng.u64(..)).velocity(Vec2::X));
                    if time % 2000 == 0 {
                        world.events(&mut events).unwrap();
                    }
                }
                bytes_held()
            };
            let (warm, after) = (churn(100_000), churn(1_000_000));
            assert!(after - warm < 16_384, "it grew by {} bytes", after - warm);
        });
    });
}
