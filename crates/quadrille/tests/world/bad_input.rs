//! Bad numbers are refused by name and change nothing, and floods of results are refused.

use quadrille::{Aabb, Collider, Error, Filter, Pose, Rotation, Shape, Tile, Vec2, World};

use crate::support::{Shorthand, each_method, grid_of, list};

const BAD: [f32; 4] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -2.1e9];

#[track_caller]
fn assert_names<T: std::fmt::Debug>(result: Result<T, Error>, name: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(name), "`{message}` doesn't name {name}");
}

#[test]
fn an_insert_with_a_bad_number_names_it() {
    let mut world = World::new();
    let ball = || Collider::circle(1.0);
    for bad in BAD {
        assert_names(world.insert(Collider::circle(bad)), "radius");
        assert_names(world.insert(Collider::rect(1.0, bad)), "height");
        assert_names(world.insert(ball().at([0.0, bad])), "position.y");
        assert_names(world.insert(ball().velocity([bad, 0.0])), "velocity.x");
        assert_names(world.insert(ball().bounciness(bad)), "bounciness");
        assert_names(world.insert(ball().one_way([bad, 1.0])), "facing.x");
    }
    assert_names(world.insert(Collider::circle(-1.0)), "radius is -1");
    assert_names(world.insert(ball().rotated(Rotation::radians(f32::NAN))), "rotation");
    assert_names(world.insert(ball().mass(0.0)), "mass is 0");
    assert_names(world.insert(ball().one_way([0.0, 0.0])), "facing");
    assert_names(world.insert(Collider::tiles(grid_of([])).one_way(Vec2::Y)), "Tile::one_way");
    assert!(world.is_empty());
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut world = World::new();
    let collider = Collider::rect(1.0, 2.0).at([3.0, 4.0]).one_way(Vec2::Y);
    let id = world.add(collider.clone());
    for bad in BAD {
        assert_names(world.set_position(id, [0.0, bad]), "position.y");
        assert_names(
            world.set_pose(id, Pose::new([bad, 0.0], Rotation::degrees(5.0))),
            "position.x",
        );
        assert_names(world.set_velocity(id, [0.0, bad]), "velocity.y");
        assert_names(world.set_bounciness(id, bad), "bounciness");
        assert_names(world.set_one_way(id, Some(Vec2::splat(bad))), "facing");
    }
    assert_names(world.set_rotation(id, Rotation::degrees(f32::INFINITY)), "rotation");
    assert_names(world.set_mass(id, f32::NAN), "mass");
    assert_names(world.set_tile(id, [0, 0], Tile::SOLID), "not a tile grid");
    assert_names(world.set_tiles(id, grid_of([])), "one-way");
    assert_eq!(world.collider(id), Some(collider));
}

#[test]
fn a_bulk_move_is_all_or_nothing() {
    each_method(|mut world| {
        let mut ids = world.scatter(Collider::circle(1.0), 100, 30.0);
        let gone = ids.pop().unwrap();
        world.remove(gone);
        // One id comes twice, so undoing must go backwards.
        ids[1] = ids[0];
        let state =
            |world: &mut World| (world.all_contacts(), world.pose(world.ids().next().unwrap()));
        let before = state(&mut world);
        let mut positions = vec![[500.0, 500.0]; 99];
        assert_names(world.set_positions(&ids, &positions[1..]), "98 items, but must have 99");
        positions[90][1] = f32::NAN;
        assert_names(world.set_positions(&ids, &positions), "item 90: position.y is NaN");
        ids[80] = gone;
        assert_names(world.set_positions(&ids, &positions), "names no collider");
        assert_eq!(state(&mut world), before);
    });
}

#[test]
fn a_query_with_a_bad_number_finds_nothing() {
    each_method(|mut world| {
        let id = world.add(Collider::rect(1e9, 1e9));
        world.add(Collider::tiles(grid_of([[0, 0]])));
        world.scatter(Collider::circle(1.0), 50, 5.0);
        let (query, ball) = (world.query(Filter::ALL), Shape::circle(1.0).unwrap());
        let (mut ids, mut cells, mut near, mut hits) = (vec![id], vec![], vec![], vec![]);
        for bad in BAD.map(|bad| Vec2::new(bad, 0.0)) {
            query.at_point(bad, &mut ids);
            assert_eq!(ids, []);
            assert_eq!(list(|out| query.within(bad, f32::INFINITY, out)), []);
            assert_eq!(list(|out| query.overlapping(&ball, Pose::at(bad), out)), []);
            query.cells_within(bad, f32::INFINITY, &mut cells).unwrap();
            query.k_nearest(bad, 5, f32::INFINITY, &mut near);
            assert_eq!((query.nearest(bad, f32::INFINITY), near.len(), cells.len()), (None, 0, 0));
            for (from, delta) in [(bad, Vec2::X), (Vec2::X, bad)] {
                query.cast_ray_all(from, delta, &mut hits);
                assert!(hits.is_empty() && !query.cast_ray_any(from, delta));
                assert_eq!(query.cast_ray(from, delta), None);
                assert_eq!(query.cast_shape(&ball, Pose::at(from), delta), None);
            }
            assert_eq!(query.cast_collider(id, bad), None);
        }
        for bad in [f32::NAN, -1.0] {
            assert_eq!(list(|out| query.within(Vec2::ZERO, bad, out)), []);
            assert_eq!(list(|out| query.in_aabb(Aabb::new([0.0, 0.0], [bad, 1.0]), out)), []);
            assert_eq!(query.nearest(Vec2::ZERO, bad), None);
        }
    });
}

#[test]
fn the_largest_things_at_the_farthest_places_are_found() {
    each_method(|mut world| {
        world.scatter(Collider::circle(0.0), 50, 5.0);
        world.add(Collider::circle(1e9).at([1e9, -1e9]));
        world.add(Collider::rect(1e9, 1e9).at([-1e9, 1e9]).rotated(Rotation::degrees(45.0)));
        world.add(Collider::tiles(grid_of([[0, 0], [100_000, -100_000]])).at([1e9, 1e9]));
        let everything: Vec<_> = world.ids().collect();
        assert_eq!(world.all_pairs(), []);
        let (query, plane) = (world.query(Filter::ALL), Aabb::default().grown(f32::INFINITY));
        assert_eq!(list(|out| query.in_aabb(plane, out)), everything);
        assert_eq!(list(|out| query.within([-1e9, -1e9], f32::INFINITY, out)), everything);
        assert_eq!(
            list(|out| query.k_nearest([-1e9, -1e9], usize::MAX, f32::INFINITY, out)).len(),
            53
        );
        assert_eq!(list(|out| query.cells_in_aabb(plane, out).unwrap()).len(), 2);
        assert_eq!(query.cast_ray([-5e8, -1e9], [1e9, 0.0]).unwrap().id, everything[50]);
    });
}

#[test]
fn a_flood_of_pairs_is_refused_and_loses_no_event() {
    each_method(|mut world| {
        let ids = world.scatter(Collider::circle(1.0), 100_000, 0.0);
        world.set_pair_limit(50_000);
        let mut pairs = vec![(ids[0], ids[1])];
        assert_names(world.pairs(&mut pairs), "more than 50000 pairs");
        assert_names(world.contacts(&mut Vec::new()), "set_pair_limit");
        assert_names(world.events(&mut Vec::new()), "50000");
        assert_eq!(pairs, []);
        ids[3..].iter().for_each(|&id| _ = world.remove(id));
        assert_eq!(world.new_events().len(), 3);
    });
}

#[test]
fn the_limit_counts_results_and_not_boxes() {
    each_method(|mut world| {
        for i in 0..200 {
            let x = i as f32 / 2.0;
            world.add(Collider::new(Shape::segment([x, 0.0], [x + 500.0, 500.0]).unwrap()));
        }
        world.add(Collider::circle(1.0).at([-1.0, 0.0]));
        world.set_pair_limit(1);
        assert_eq!(world.all_pairs().len(), 1);
        world.set_pair_limit(0);
        assert!(world.pairs(&mut Vec::new()).is_err());
    });
}

#[test]
fn many_contacts_of_one_pair_count_against_the_limit() {
    let mut world = World::new();
    world.add(Collider::new(Shape::chain([[0.0, 5.0], [0.0, 0.0], [5.0, 0.0]]).unwrap()));
    world.add(Collider::circle(1.0).at([0.75, 0.75]));
    world.set_pair_limit(1);
    assert_names(world.contacts(&mut Vec::new()), "more than 1 contacts");
}

#[test]
fn a_list_of_more_tiles_than_the_limit_is_refused() {
    each_method(|mut world| {
        let mut grid = grid_of([]);
        grid.fill_rect([0, 0], [4096, 4096], quadrille::Tile::SOLID).unwrap();
        world.add(Collider::tiles(grid));
        world.set_pair_limit(100);
        let (query, mut tiles) = (world.query(Filter::ALL), Vec::new());
        query.cells_in_aabb(Aabb::new([0.5, 0.5], [9.5, 9.5]), &mut tiles).unwrap();
        assert_eq!(tiles.len(), 100);
        let error = query.cells_within([0.0, 0.0], f32::INFINITY, &mut tiles).unwrap_err();
        assert!(error.to_string().starts_with("more than 100 tiles") && tiles.is_empty());
    });
}

#[test]
fn a_list_of_contacts_is_whole_or_refused_at_any_limit() {
    let mut world = World::new();
    let corner = Shape::chain([[0.0, 5.0], [0.0, 0.0], [5.0, 0.0]]).unwrap();
    // Each pair has two contacts, so a limit can admit the pairs and not the contacts.
    for x in (0..750).map(|n| 10.0 * n as f32) {
        world.add(Collider::new(corner.clone()).at([x, 0.0]));
        world.add(Collider::circle(1.0).at([x + 0.75, 0.75]));
    }
    let mut contacts = Vec::new();
    // Work is done in batches, so the count may stand exactly at a round limit.
    for limit in [0, 256, 512, 750, 1024, 1499, 1500, 2048] {
        world.set_pair_limit(limit);
        let count = world.contacts(&mut contacts).ok().map(|()| contacts.len());
        assert_eq!(count, (limit >= 1500).then_some(1500), "{limit}");
    }
}

#[test]
fn a_long_list_of_moves_that_fails_late_moves_nothing() {
    let mut world = World::new();
    let homes = Vec::from_iter((0..5000).map(|at| Vec2::new(at as f32, 0.0)));
    let mut ids = Vec::from_iter(homes.iter().map(|&at| world.add(Collider::circle(0.25).at(at))));
    // After this many moves that nothing has asked about, a list takes its quickest way.
    world.set_positions(&ids, &vec![Vec2::Y; ids.len()]).unwrap();
    world.set_positions(&ids, &homes).unwrap();
    let (last, mut away) = (ids[4999], vec![Vec2::Y; ids.len()]);
    ids[20] = ids[3];
    away[4990].x = f32::NAN;
    assert_names(world.set_positions(&ids, &away), "item 4990");
    away[4990].x = 0.0;
    world.remove(last);
    assert_names(world.set_positions(&ids, &away), "names no collider");
    for (id, &home) in world.ids().zip(&homes) {
        assert_eq!(world.query(Filter::ALL).nearest(home, 0.0).map(|it| it.id), Some(id));
    }
}
