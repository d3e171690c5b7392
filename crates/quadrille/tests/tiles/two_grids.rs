//! One grid against another, both turned, checked against every pair of their tiles.

use quadrille::{Collider, Contact, Filter, Id, Pose, Rotation, Shape, Tile, TileGrid, Vec2};

use crate::allocator::{allocations, on_one_thread};
use crate::samples::{drawn, for_seeds};
use crate::scene::{CLOSE, Dice, Scene, assert_close, listed, posed, world_of};

/// Runs a check on the ground, a ship, and that ship's id in the ground's world.
fn for_ships(check: impl Fn(&mut Scene, &mut Scene, Id, &mut Dice)) {
    for_seeds(700, |rng| {
        let mut dice = Dice::new(rng);
        let mut ground = Scene::new(dice.grid(8), dice.pose(1.0));
        let mut ship = Scene::new(dice.grid(5), dice.pose(8.0));
        let id = ground.world.insert(posed(Collider::tiles(ship.grid.clone()), ship.pose)).unwrap();
        check(&mut ground, &mut ship, id, &mut dice);
    });
}

fn each_pair<T>(a: &Scene, b: &Scene, test: impl Fn(&Shape, &Shape) -> Option<T>) -> Vec<T> {
    let test = &test;
    a.parts.iter().flat_map(|a| b.parts.iter().filter_map(move |b| test(&a.1, &b.1))).collect()
}

fn contacts(scene: &mut Scene) -> Vec<Contact> {
    listed(|out| scene.world.contacts(out).unwrap())
}

#[test]
fn grids_overlap_and_have_contacts_where_their_tiles_do() {
    for_ships(|ground, ship, id, _| {
        let is_touched = |part: &Shape| {
            ship.parts.iter().any(|other| part.overlaps(ground.pose, &other.1, ship.pose))
        };
        let mut cells: Vec<_> =
            ground.parts.iter().filter(|part| is_touched(&part.1)).map(|part| part.0).collect();
        cells.sort_unstable();
        let found = listed(|out| ground.queries()[0].cells_touching(id, out).unwrap());
        assert_eq!(found.iter().map(|it| it.cell).collect::<Vec<_>>(), cells);
        assert_eq!(listed(|out| ground.world.pairs(out).unwrap()).len(), cells.len().min(1));
        let contacts = contacts(ground);
        assert_eq!(contacts.is_empty(), cells.is_empty());
        assert!(contacts.is_sorted_by_key(|contact| (contact.cell_a, contact.cell_b)));
        for contact in contacts {
            let (a, b) = (ground.part(contact.cell_a.unwrap()), ship.part(contact.cell_b.unwrap()));
            assert!(a.overlaps(ground.pose, b, ship.pose) && contact.depth >= 0.0);
            assert_close(Some(contact.normal.length()), Some(1.0));
        }
    });
}

#[test]
fn grids_are_as_far_apart_as_their_nearest_tiles() {
    for_ships(|ground, ship, id, _| {
        let gaps = each_pair(ground, ship, |a, b| a.distance(ground.pose, b, ship.pose));
        let least = gaps.iter().map(|gap| gap.distance).reduce(f32::min);
        let gap = ground.world.distance(ground.id, id);
        assert_close(gap.map(|gap| gap.distance), least);
        assert_close(gap.map(|gap| (gap.points[0] - gap.points[1]).length()), least);
        for (scene, point) in [ground, ship].into_iter().zip(gap.into_iter().flat_map(|g| g.points))
        {
            assert!(scene.queries()[1].nearest(point, CLOSE).is_some());
        }
    });
}

#[test]
fn a_grid_lands_when_its_first_tile_does_and_then_presses_on_exposed_faces() {
    const SINK: f32 = 1.0 / 32.0;
    for_ships(|ground, ship, id, dice| {
        let delta = if dice.rng.bool() { dice.vector(9.0) } else { ship.pose.position * -2.0 };
        let hits = each_pair(ship, ground, |a, b| a.cast(ship.pose, delta, b, ground.pose));
        let found = ground.queries()[0].cast_collider(id, delta);
        let is_inside = hits.iter().any(|hit| hit.started_inside);
        assert_eq!(found.is_some_and(|hit| hit.started_inside), is_inside);
        let first = hits.iter().map(|hit| hit.fraction).reduce(f32::min);
        assert_close(found.map(|hit| hit.fraction), first);
        let Some(hit) = found.filter(|_| !is_inside) else { return };

        ship.pose.position += delta * hit.fraction;
        assert!(ground.distance_to(hit.cell.unwrap(), hit.point) < CLOSE, "{hit:?}");
        assert!(ship.distance_to(hit.caster_cell.unwrap(), hit.point) < CLOSE, "{hit:?}");
        assert!(ground.has_normal_at(hit.normal, hit.point), "{hit:?}");
        assert!(ship.has_normal_at(-hit.normal, hit.point), "{hit:?}");

        ship.pose.position += delta.try_normalize().unwrap() * SINK;
        ground.world.set_pose(id, ship.pose).unwrap();
        for contact in contacts(ground) {
            let case = || ground.around(ship.part(contact.cell_b.unwrap()), ship.pose);
            assert!(contact.depth < SINK + CLOSE, "{}: {contact:?}", case());
            assert!(ground.has_normal_on(contact.normal, contact.cell_a.unwrap()), "{contact:?}");
            assert!(ship.has_normal_on(-contact.normal, contact.cell_b.unwrap()), "{contact:?}");
        }
    });
}

#[test]
fn a_raft_slides_along_a_floor_at_any_angle_with_no_normal_from_a_seam() {
    for degrees in (0..360).step_by(15) {
        let pose = Pose::new([3.0, -7.0], Rotation::degrees(degrees as f32));
        let floor = TileGrid::from_fn([1.0, 1.0], [100, 2], |_| Tile::SOLID).unwrap();
        let mut scene = Scene::new(floor, pose);
        let raft = posed(Collider::tiles(drawn(&["####"])), pose * Pose::at([58.0, 2.0]));
        let raft = scene.world.insert(raft).unwrap();
        let [along, up] = [Vec2::X, Vec2::Y].map(|axis| pose.rotation.apply(axis));
        assert_eq!(scene.queries()[0].cast_collider(raft, along * 20.0), None, "{degrees}");
        for x in [58.0, 60.01, 61.5, 63.99] {
            scene.world.set_pose(raft, pose * Pose::at([x, 1.9])).unwrap();
            let contacts = contacts(&mut scene);
            assert!(contacts.len() >= 4);
            for contact in contacts {
                assert!((contact.normal - up).length() < CLOSE, "{degrees} {x} {contact:?}");
                assert_close(Some(contact.depth), Some(0.1));
            }
        }
    }
}

#[test]
fn a_buried_grid_has_a_way_out_whichever_comes_first() {
    let rock = TileGrid::from_fn([1.0, 1.0], [100, 100], |_| Tile::SOLID).unwrap();
    let ship = Collider::tiles(drawn(&["##", "##"])).at([50.0, 90.0]);
    for (order, sign) in [([0, 1], 1.0), ([1, 0], -1.0)] {
        let (colliders, mut world) =
            ([Collider::tiles(rock.clone()), ship.clone()], quadrille::World::new());
        let ids = order.map(|i| world.insert(colliders[i].clone()).unwrap());
        let contacts = listed(|out| world.contacts(out).unwrap());
        let found: Vec<_> = contacts.iter().map(|it| (it.normal * sign, it.depth)).collect();
        assert_eq!(found, [(Vec2::Y, 10.0)]);
        let hit = world.query(Filter::ALL).cast_collider(ids[order[1]], [1.0, 0.0]).unwrap();
        assert_eq!((hit.started_inside, hit.normal), (true, Vec2::Y));
    }
}

#[test]
fn warm_tests_between_grids_allocate_nothing() {
    on_one_thread(|| {
        let (mut world, ground) = world_of(drawn(&["#/..`#", "######"]));
        let ship = Collider::tiles(drawn(&["`/", "##"])).at([2.0, 0.9]);
        let (ship, mut contacts) = (world.insert(ship).unwrap(), Vec::new());
        let mut frame = || {
            for y in [0.9, 5.0] {
                world.set_position(ship, [2.0, y]).unwrap();
                world.contacts(&mut contacts).unwrap();
                assert!(world.query(Filter::ALL).cast_collider(ship, [0.0, -9.0]).is_some());
                assert!(world.distance(ground, ship).is_some());
            }
        };
        (0..3).for_each(|_| frame());
        assert_eq!(allocations(frame), 0);
    });
}

#[test]
fn the_deepest_contact_lifts_a_ship_that_has_sunk_several_cells_into_a_cave_floor() {
    for_seeds(60, |rng| {
        let dice = &mut Dice { rng, on_lattice: false };
        // A low roof and a rough floor leave no room for the box around a turned ship.
        let floor: Vec<i32> = (0..80).map(|_| dice.rng.i32(40..43)).collect();
        let is_rock = |[x, y]: [i32; 2]| y < floor[x as usize] || y > 62;
        let (mut world, _) =
            world_of(TileGrid::from_fn([1.0; 2], [80, 120], |at| is_rock(at).into()).unwrap());
        let hull = TileGrid::from_fn([1.0; 2], [12, 8], |[x, y]| (x > 2 || y < 5).into()).unwrap();
        let rotation = Rotation::degrees(dice.number(0.0, 360.0));
        let start = Vec2::new(dice.number(30.0, 50.0), 52.0) - rotation.apply([6.0, 4.0]);
        let ship = world.insert(Collider::tiles(hull).at(start).rotated(rotation)).unwrap();
        let fall =
            world.query(Filter::ALL).cast_collider(ship, [0.0, -20.0]).unwrap().fraction * 20.0;
        let sink = dice.number(4.0, 7.0);
        let mut deepest_at = |position: Vec2| {
            world.set_position(ship, position).unwrap();
            let contacts = listed(|out| world.contacts(out).unwrap());
            contacts.into_iter().max_by(|a, b| a.depth.total_cmp(&b.depth))
        };
        let sunken = start - Vec2::Y * (fall + sink);
        let contact = deepest_at(sunken).unwrap();
        assert!(contact.normal == Vec2::Y && contact.depth < sink + 0.5, "{contact:?} for {sink}");
        let left = deepest_at(sunken + contact.normal * contact.depth);
        assert!(left.is_none_or(|left| left.depth < CLOSE), "{left:?}");
    });
}
