//! Tile grids as colliders of a world.

use quadrille::{
    Aabb, Collider, Filter, FoundTile, Id, Pose, Rotation, Shape, Tile, TileGrid, Vec2, World,
};

use crate::support::{
    Shorthand, any_shape, assert_near, block, each_method, grid_of, in_square, list,
};

fn slab(min: [i32; 2], size: [u32; 2]) -> Collider {
    let mut grid = grid_of([]);
    grid.fill_rect(min, size, Tile::SOLID).unwrap();
    Collider::tiles(grid)
}

#[test]
fn a_cell_covers_its_number_times_the_cell_size_even_below_zero() {
    each_method(|mut world| {
        let mut grid = TileGrid::new([2.0, 3.0]).unwrap();
        grid.set([-1, 1], Tile::SOLID).unwrap();
        let id = world.add(Collider::tiles(grid));
        let at = |point| list(|out| world.query(Filter::ALL).at_point(point, out));
        assert_eq!([at([-0.25, 4.0]), at([-2.0, 3.0]), at([0.0, 6.0])], [[id]; 3]);
        assert_eq!([at([0.25, 4.0]), at([-1.0, 2.9])], [[]; 2]);
    });
}

#[test]
fn a_hit_names_the_cell_and_its_material() {
    each_method(|mut world| {
        let id = world.add(Collider::tiles(grid_of([])).fixed().tag(4));
        world.set_tile(id, [2, 0], Tile::SOLID.with_material(9)).unwrap();
        let query = world.query(Filter::ALL);
        let hit = query.cast_ray([6.0, 0.5], [-6.0, 0.0]).unwrap();
        assert_eq!((hit.point, hit.fraction, hit.tag), (Vec2::new(3.0, 0.5), 0.5, 4));
        assert_eq!((hit.cell, hit.material), (Some([2, 0]), Some(9)));
        let near = query.nearest([6.0, 0.5], 3.0).unwrap();
        assert_eq!((near.distance, near.point, near.cell), (3.0, hit.point, hit.cell));
    });
}

#[test]
fn an_edit_far_outside_a_grid_is_seen_by_the_next_query() {
    each_method(|mut world| {
        let ground = world.add(slab([0, 0], [4, 4]).fixed());
        world.scatter(Collider::circle(1.0).fixed(), 100, 50.0);
        let ball = world.add(Collider::circle(1.0).at([-900.0, 700.0]));
        assert_eq!(world.all_pairs(), []);
        let fill = |grid: &mut TileGrid| grid.fill_circle([-900.0, 700.0], 5.0, Tile::SOLID);
        world.edit_tiles(ground, fill).unwrap().unwrap();
        assert_eq!(world.all_pairs(), [(ground, ball)]);
        world.set_tiles(ground, grid_of([])).unwrap();
        assert_eq!((world.all_pairs(), world.distance(ground, ball)), (vec![], None));
        assert_eq!(
            world.query(Filter::ALL).nearest([0.0, 0.0], 1e4).map(|near| near.cell),
            Some(None)
        );
    });
}

#[test]
fn a_shape_buried_in_tiles_overlaps_them() {
    each_method(|mut world| {
        let pair =
            (world.add(slab([0, 0], [20, 20])), world.add(Collider::circle(0.4).at([10.0, 17.0])));
        assert_eq!(world.all_pairs(), [pair]);
        assert_eq!(world.all_contacts()[0].normal.length(), 1.0);
        assert!(world.query(Filter::ALL).cast_collider(pair.1, [1.0, 0.0]).unwrap().started_inside);
    });
}

#[test]
fn a_box_in_a_corner_has_a_contact_with_each_wall_whichever_id_is_lower() {
    let corner = Collider::tiles(grid_of([[-1, -1], [0, -1], [-1, 0], [1, -1], [-1, 1]]));
    let colliders = [corner, block([-0.25, -0.125], [0.75, 0.875])];
    for (first, sign) in [(0, 1.0), (1, -1.0)] {
        let mut world = World::new();
        let pair = [first, 1 - first].map(|at| world.add(colliders[at].clone())).into();
        let found = world.all_contacts().into_iter().map(|contact| {
            let cells = [contact.cell_a, contact.cell_b];
            (cells[first], cells[1 - first], contact.normal * sign, contact.depth)
        });
        let expected =
            [(Some([-1, 0]), None, Vec2::X, 0.25), (Some([0, -1]), None, Vec2::Y, 0.125)];
        assert_eq!(found.collect::<Vec<_>>(), expected);
        assert_eq!((world.all_pairs(), world.new_events().len()), (vec![pair], 1));
    }
}

#[test]
fn a_ray_lists_each_wall_of_a_grid_in_order_with_the_shapes_between() {
    let mut world = World::new();
    world.add(Collider::tiles(grid_of([[1, 0], [2, 0], [7, 0]])));
    world.add(block([4.0, 0.0], [5.0, 1.0]));
    let hits = list(|out| world.query(Filter::ALL).cast_ray_all([0.0, 0.5], [8.0, 0.0], out));
    let found: Vec<_> = hits.iter().map(|hit| (hit.fraction, hit.cell)).collect();
    assert_eq!(found, [(0.125, Some([1, 0])), (0.5, None), (0.875, Some([7, 0]))]);
}

#[test]
fn a_turned_ship_lands_on_a_grid_and_both_cells_are_named() {
    each_method(|mut world| {
        let ground = world.add(slab([-10, -2], [20, 2]).fixed());
        // Stood on end, so that its cell (0, 0) covers [2.25, 3.25] × [4, 5].
        let ship = world.add(slab([0, 0], [3, 1]).at([3.25, 4.0]).rotated(Rotation::degrees(90.0)));
        let gap = world.distance(ship, ground).unwrap();
        assert_eq!((gap.distance, gap.points[0].y, gap.points[1].y), (4.0, 4.0, 0.0));
        let hit = world.query(Filter::ALL).cast_collider(ship, [0.0, -8.0]).unwrap();
        assert_eq!(
            (hit.id, hit.fraction, hit.normal, hit.caster_cell),
            (ground, 0.5, Vec2::Y, Some([0, 0]))
        );

        world.set_position(ship, [3.25, -0.25]).unwrap();
        let contacts = world.all_contacts();
        assert!(!contacts.is_empty() && contacts.is_sorted_by_key(|c| (c.cell_a, c.cell_b)));
        for contact in contacts {
            assert_eq!(
                (contact.normal, contact.depth, contact.cell_b),
                (Vec2::Y, 0.25, Some([0, 0]))
            );
            assert!(matches!(contact.cell_a, Some([2 | 3, -1])));
        }
        let under = list(|out| world.query(Filter::ALL).cells_touching(ship, out).unwrap());
        assert_eq!(under.iter().map(|found| found.cell).collect::<Vec<_>>(), [[2, -1], [3, -1]]);
    });
}

#[test]
fn a_moving_grid_hits_a_shape_where_the_shape_is() {
    let mut world = World::new();
    let (ship, rock) =
        (world.add(slab([0, 0], [3, 2])), world.add(Collider::circle(1.0).at([8.0, 1.5])));
    let hit = world.query(Filter::ALL).cast_collider(ship, [8.0, 0.0]).unwrap();
    assert_eq!((hit.id, hit.fraction, hit.normal), (rock, 0.5, -Vec2::X));
    assert_eq!((hit.cell, hit.material, hit.caster_cell), (None, None, Some([2, 1])));
    assert_near(hit.point, [7.0, 1.5]);
    assert_eq!(world.distance(rock, ship).unwrap().points, [[7.0, 1.5].into(), [3.0, 1.5].into()]);
}

#[test]
fn a_severed_grid_becomes_two_colliders_in_the_same_places() {
    for near in [false, true] {
        each_method(|mut world| {
            let pose = Pose::new([10.0, 20.0], Rotation::degrees(30.0));
            let id = world.add(
                slab([0, 0], [5, 1]).at(pose.position).rotated(pose.rotation).tag(3).layers(4),
            );
            world.set_tile(id, [2, 0], Tile::EMPTY).unwrap();
            let pieces = list(|out| match near {
                true => world.split_islands_near(id, [2, 0], [1, 1], out).unwrap(),
                false => world.split_islands(id, out).unwrap(),
            });
            let [piece] = pieces[..] else { panic!("{pieces:?}") };
            assert_eq!((world.tag(piece), world.layers(piece)), (Some(3), Some(4)));
            let owners =
                |x| list(|out| world.query(Filter::ALL).at_point(pose.to_world([x, 0.5]), out));
            let mut found = [0.5, 1.5, 2.5, 3.5, 4.5].map(owners);
            found.sort();
            assert_eq!(found, [&[][..], &[id], &[id], &[piece], &[piece]]);
            assert_eq!(world.remove(piece).unwrap().into_tiles().unwrap().len(), 2);
        });
    }
}

#[test]
fn a_grid_agrees_with_one_collider_per_cell() {
    let rng = &mut fastrand::Rng::with_seed(8);
    let mut tiles_found = 0;
    each_method(|mut world| {
        let pose = Pose::new(in_square(rng, 9.0), Rotation::radians(6.0 * rng.f32()));
        let cells: Vec<_> =
            (0..900).map(|i| [i / 30 - 15, i % 30 - 15]).filter(|_| rng.u8(..8) == 0).collect();
        let ground = world
            .add(Collider::tiles(grid_of(cells.clone())).at(pose.position).rotated(pose.rotation));
        let mut plain = World::new();
        for (tag, &[x, y]) in (0..).zip(&cells) {
            let centre = pose.to_world([x as f32 + 0.5, y as f32 + 0.5]);
            plain.add(Collider::rect(1.0, 1.0).at(centre).rotated(pose.rotation).tag(tag));
        }
        let (ours, theirs) = (world.query(Filter::ALL), plain.query(Filter::ALL));
        let mut same = |ids: Vec<Id>, tiles: Vec<FoundTile>, expected: Vec<Id>| {
            assert_eq!(ids, Vec::from_iter((!expected.is_empty()).then_some(ground)));
            let expected = expected.iter().map(|&id| cells[plain.tag(id).unwrap() as usize]);
            assert!(tiles.iter().map(|found| found.cell).eq(expected));
            tiles_found += tiles.len();
        };
        for _ in 0..150 {
            let point = in_square(rng, 40.0) - Vec2::splat(15.0);
            let (area, radius) = (Aabb::around(point, in_square(rng, 5.0)), 3.0 * rng.f32());
            let (shape, at) = (any_shape(rng), Pose::new(point, Rotation::radians(radius)));
            same(
                list(|out| ours.at_point(point, out)),
                list(|out| ours.cells_at_point(point, out).unwrap()),
                list(|out| theirs.at_point(point, out)),
            );
            same(
                list(|out| ours.in_aabb(area, out)),
                list(|out| ours.cells_in_aabb(area, out).unwrap()),
                list(|out| theirs.in_aabb(area, out)),
            );
            same(
                list(|out| ours.within(point, radius, out)),
                list(|out| ours.cells_within(point, radius, out).unwrap()),
                list(|out| theirs.within(point, radius, out)),
            );
            same(
                list(|out| ours.overlapping(&shape, at, out)),
                list(|out| ours.cells_overlapping(&shape, at, out).unwrap()),
                list(|out| theirs.overlapping(&shape, at, out)),
            );
            let (delta, ball) =
                (in_square(rng, 20.0) - Vec2::splat(10.0), Shape::circle(0.3).unwrap());
            let [found, expected] = [ours, theirs].map(|query| {
                let hits = [query.cast_ray(point, delta), query.cast_shape(&ball, at, delta)];
                (
                    hits.map(|hit| hit.map_or(2.0, |hit| hit.fraction)),
                    query.nearest(point, 1e3).unwrap().distance,
                )
            });
            assert_near(found.0, expected.0);
            assert!((found.1 - expected.1).abs() < 1e-4);
        }
    });
    assert!(tiles_found > 500);
}
