//! The promises that the manual makes about touching, casts, order, ids and events.

use quadrille::{Aabb, Collider, Error, EventKind, Filter, Id, Pose, Rotation, Shape, Vec2, World};

use crate::allocator::on_one_thread;
use crate::support::{Shorthand, any_shape, assert_near, block, each_method, in_square, list};

#[test]
fn shapes_that_only_touch_overlap_with_depth_zero() {
    each_method(|mut world| {
        let ball = world.add(Collider::circle(1.0));
        let other_ball = world.add(Collider::circle(1.0).at([-2.0, 0.0]));
        let left = world.add(block([1.0, -1.0], [3.0, 1.0]));
        let right = world.add(block([3.0, -1.0], [5.0, 1.0]));
        assert_eq!(world.all_pairs(), [(ball, other_ball), (ball, left), (left, right)]);
        let contacts = world.all_contacts();
        assert_eq!(contacts.iter().map(|contact| contact.depth).collect::<Vec<_>>(), [0.0; 3]);
        assert_eq!(contacts[2].points().len(), 2);
    });
}

#[test]
fn overlapping_boxes_alone_make_no_pair() {
    each_method(|mut world| {
        world.add(Collider::circle(1.0));
        world.add(Collider::circle(1.0).at([1.5, 1.5]));
        assert_eq!(world.all_pairs(), []);
    });
}

#[test]
fn a_shape_grazes_a_corner_that_a_ray_hits() {
    each_method(|mut world| {
        let id = world.add(block([0.0, 0.0], [2.0, 2.0]));
        let (query, shape) = (world.query(Filter::ALL), Shape::rect(1.0, 1.0).unwrap());
        assert_eq!(query.cast_shape(&shape, Pose::at([-1.5, 1.5]), [2.0, 2.0]), None);
        let hit = query.cast_ray([-1.0, 1.0], [2.0, 2.0]).unwrap();
        assert_eq!((hit.id, hit.fraction, hit.point), (id, 0.5, Vec2::new(0.0, 2.0)));
    });
}

#[test]
fn a_ray_ignores_a_surface_that_it_starts_on_and_leaves() {
    each_method(|mut world| {
        world.add(block([0.0, 0.0], [2.0, 2.0]));
        let query = world.query(Filter::ALL);
        assert_eq!(query.cast_ray([1.0, 2.0], [0.5, 1.0]), None);
        let hit = query.cast_ray([1.0, 2.0], [0.5, -1.0]).unwrap();
        assert_eq!((hit.fraction, hit.started_inside), (0.0, false));
    });
}

#[test]
fn a_cast_that_starts_inside_is_shown_the_way_out() {
    each_method(|mut world| {
        // Touched at once, but listed after what the casts start in.
        world.add(block([2.0, -5.0], [4.0, 5.0]));
        let id = world.add(block([-5.0, -1.0], [5.0, 1.0]));
        let (query, ball) = (world.query(Filter::ALL), Shape::circle(0.5).unwrap());
        let ray = query.cast_ray([2.0, 0.75], [1.0, 0.0]);
        for hit in [ray, query.cast_shape(&ball, Pose::at([1.5, 0.75]), [1.0, 0.0])] {
            let hit = hit.unwrap();
            assert_eq!(
                (hit.id, hit.fraction, hit.started_inside, hit.normal),
                (id, 0.0, true, Vec2::Y)
            );
        }
    });
}

#[test]
fn a_shape_resting_on_a_rotated_floor_is_not_inside_it() {
    for degrees in (0..360).step_by(7) {
        let mut world = World::new();
        let frame = Pose::new([9000.0, -3000.0], Rotation::degrees(degrees as f32));
        world.add(Collider::rect(20.0, 2.0).at(frame.position).rotated(frame.rotation));
        let (shape, at) = (Shape::rect(1.0, 1.0).unwrap(), frame * Pose::at([3.0, 1.5]));
        let cast =
            |delta| world.query(Filter::ALL).cast_shape(&shape, at, frame.rotation.apply(delta));
        assert!(!cast([0.0, -1.0]).unwrap().started_inside);
        assert_eq!(cast([0.0, 1.0]), None);
    }
}

#[test]
fn a_box_in_the_corner_of_a_chain_has_two_contacts_and_one_pair() {
    each_method(|mut world| {
        let corner = Shape::chain([[0.0, 5.0], [0.0, 0.0], [5.0, 0.0]]).unwrap();
        let pair = (world.add(Collider::new(corner)), world.add(block([-0.25, -0.25], [2.0, 2.0])));
        let found: Vec<_> = world.all_contacts().iter().map(|c| (c.piece_a, c.normal)).collect();
        assert_eq!(found, [(0, Vec2::X), (1, Vec2::Y)]);
        assert_eq!(world.all_pairs(), [pair]);
        assert_eq!(world.new_events().len(), 1);
    });
}

#[test]
fn sensors_are_in_pairs_and_events_but_make_no_contacts() {
    each_method(|mut world| {
        let sensor = world.add(Collider::circle(1.0).sensor());
        let solid = world.add(Collider::circle(1.0).at([1.0, 0.0]));
        assert_eq!(world.all_pairs(), [(sensor, solid)]);
        assert_eq!((world.new_events().len(), world.all_contacts().len()), (1, 0));
        let first = |filter| world.query(filter).cast_ray([-5.0, 0.0], [10.0, 0.0]).unwrap().id;
        assert_eq!((first(Filter::ALL), first(Filter::SOLID)), (sensor, solid));
    });
}

#[test]
fn a_fixed_collider_moves_when_told_and_never_pairs_with_another() {
    each_method(|mut world| {
        let walls = world.scatter(Collider::rect(3.0, 3.0).fixed(), 200, 20.0);
        let ball = world.add(Collider::circle(1.0).at([50.0, 50.0]));
        assert_eq!(world.all_pairs(), []);
        world.set_position(walls[7], [51.0, 50.0]).unwrap();
        assert_eq!(world.all_pairs(), [(walls[7], ball)]);
    });
}

#[test]
fn a_contact_normal_goes_from_the_lower_id_to_the_higher() {
    for side in [-1.0, 1.0] {
        let mut world = World::new();
        let a = world.add(Collider::circle(1.0));
        let b = world.add(Collider::rect(2.0, 2.0).at([1.5 * side, 0.0]).fixed());
        let contact = world.all_contacts()[0];
        assert!(a < b);
        assert_eq!(
            (contact.a, contact.b, contact.normal, contact.depth),
            (a, b, Vec2::X * side, 0.5)
        );
    }
}

#[test]
fn nearest_is_by_surface_and_ties_go_to_the_lower_id() {
    each_method(|mut world| {
        let small =
            [[3.0, 0.0], [0.0, 3.0], [-3.0, 0.0]].map(|at| world.add(Collider::circle(1.0).at(at)));
        world.set_fixed(small[2], true).unwrap();
        let large = world.add(Collider::circle(10.0).at([0.0, -11.0]));
        let query = world.query(Filter::ALL);
        let found = list(|out| query.k_nearest([0.0, 0.0], 3, f32::INFINITY, out));
        let found: Vec<_> = found.iter().map(|near| (near.id, near.distance)).collect();
        assert_eq!(found, [(large, 1.0), (small[0], 2.0), (small[1], 2.0)]);
        assert_eq!(query.nearest([0.0, -8.0], 0.0).unwrap().distance, 0.0);
        assert_eq!(query.nearest([0.0, 0.0], 0.99), None);
        assert_near(query.nearest([0.0, 0.0], 1.0).unwrap().point, [0.0, -1.0]);
    });
}

#[test]
fn a_pair_needs_each_mask_to_have_one_of_the_others_layers() {
    each_method(|mut world| {
        let plain = world.add(Collider::circle(1.0));
        assert_eq!((world.layers(plain), world.mask(plain)), (Some(1), Some(u64::MAX)));
        let picky = world.add(Collider::circle(1.0).layers(2).mask(4));
        let both = world.add(Collider::circle(1.0).layers(4 | 8));
        assert_eq!(world.all_pairs(), [(plain, both), (picky, both)]);
    });
}

#[test]
fn contacts_are_the_same_on_any_number_of_threads() {
    let mut world = World::new();
    let rng = &mut fastrand::Rng::with_seed(3);
    for _ in 0..6000 {
        world.add(Collider::new(any_shape(rng)).at(in_square(rng, 120.0)));
    }
    let alone = on_one_thread(|| (world.all_pairs(), world.all_contacts()));
    assert!(alone.0.len() > 25_000 && alone.0.is_sorted(), "too few to be shared");
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    assert!(pool.install(|| (world.all_pairs(), world.all_contacts())) == alone);
}

#[test]
fn no_unit_or_direction_is_assumed() {
    for scale in [1.0 / 4096.0, -1.0, 4096.0_f32] {
        let mut world = World::new();
        world.add(Collider::rect(8.0 * scale.abs(), 2.0 * scale.abs()).at([0.0, -scale]));
        let ball = world.add(Collider::circle(scale.abs()).at([0.0, 3.0 * scale]));
        let hit = world.query(Filter::ALL).cast_collider(ball, [0.0, -4.0 * scale]).unwrap();
        assert_eq!((hit.fraction, hit.normal), (0.5, Vec2::Y * scale.signum()));
    }
}

#[test]
fn a_stale_id_never_names_another_collider() {
    let mut world = World::new();
    let old = world.add(Collider::circle(1.0).tag(1));
    world.remove(old).unwrap();
    // Not even the id that the slot will have next names anything yet.
    assert!(!world.contains(Id::from_bits(old.to_bits() + 1).unwrap()));
    let new = world.add(Collider::circle(1.0).tag(2));
    assert_ne!(old, new);
    assert_eq!((world.tag(old), world.pose(old), world.remove(old)), (None, None, None));
    assert!(matches!(world.set_position(old, [5.0, 5.0]), Err(Error::StaleId { .. })));
    assert!(
        world.set_enabled(old, false).is_err() && world.contacts_of(old, &mut Vec::new()).is_err()
    );
    assert_eq!(list(|out| world.query(Filter::ALL).touching(old, out)), []);
    assert_eq!(list(|out| world.query(Filter::ALL.exclude(old)).at_point([0.0, 0.0], out)), [new]);
    world.clear();
    assert!(world.is_empty() && ![old, new].contains(&world.add(Collider::circle(1.0))));
}

#[test]
fn ids_survive_a_trip_through_bits() {
    let ids = World::new().scatter(Collider::circle(1.0), 3, 1.0);
    assert!(ids.iter().all(|&id| Id::from_bits(id.to_bits()) == Some(id)));
    assert!(ids.is_sorted() && ids.iter().map(|id| id.to_bits()).is_sorted());
    assert_eq!((Id::from_bits(0), size_of::<Option<Id>>()), (None, 8));
}

#[test]
fn every_way_of_parting_gives_one_ended_event() {
    let partings: [fn(&mut World, Id); 6] = [
        |world, id| world.set_layers(id, 0).unwrap(),
        |world, id| world.set_mask(id, 2).unwrap(),
        |world, id| world.set_enabled(id, false).unwrap(),
        |world, id| world.set_fixed(id, true).unwrap(),
        |world, id| world.set_shape(id, Shape::circle(0.1).unwrap()).unwrap(),
        |world, _| world.clear(),
    ];
    for part in partings {
        each_method(|mut world| {
            world.add(Collider::circle(1.0).fixed().tag(1));
            let id = world.add(Collider::circle(1.0).at([1.5, 0.0]).tag(2));
            world.new_events();
            part(&mut world, id);
            let found: Vec<_> =
                world.new_events().iter().map(|e| (e.kind, e.tag_a, e.tag_b)).collect();
            assert_eq!(found, [(EventKind::Ended, 1, 2)]);
        });
    }
}

#[test]
fn a_newcomer_in_a_removed_colliders_place_gets_events_of_its_own() {
    let mut world = World::new();
    let [_, old] = [1, 2].map(|tag| world.add(Collider::circle(1.0).tag(tag)));
    world.new_events();
    world.remove(old);
    world.add(Collider::circle(1.0).tag(3));
    let found: Vec<_> = world.new_events().iter().map(|event| (event.kind, event.tag_b)).collect();
    assert_eq!(found, [(EventKind::Ended, 2), (EventKind::Began, 3)]);
}

#[test]
fn a_removed_collider_keeps_every_setting() {
    let mut world = World::new();
    let placed = Collider::rect(1.0, 2.0).at([3.0, 4.0]).rotated(Rotation::degrees(10.0));
    let flagged = placed.layers(6).mask(9).tag(5).fixed().sensor().disabled().one_way([0.0, 2.0]);
    let collider = flagged.velocity([1.0, 2.0]).mass(3.0).bounciness(0.5);
    let first = world.add(Collider::circle(1.0).mass(8.0));
    let id = world.add(collider.clone());
    world.remove(first);
    let body = (world.velocity(id), world.mass(id), world.bounciness(id));
    assert_eq!(body, (Some(Vec2::new(1.0, 2.0)), Some(3.0), Some(0.5)));
    let flags = [world.is_fixed(id), world.is_sensor(id), world.is_enabled(id)];
    assert_eq!((flags, world.one_way(id)), ([true, true, false].map(Some), Some(Vec2::Y * 2.0)));
    assert_eq!(world.remove(id), Some(collider));
}

#[test]
fn setters_change_what_builders_set() {
    let mut world = World::new();
    let id = world.add(Collider::circle(1.0));
    assert_eq!((world.velocity(id), world.mass(id)), (Some(Vec2::ZERO), Some(f32::INFINITY)));
    world.set_velocity(id, [1.0, 2.0]).unwrap();
    assert_eq!(world.mass(id), Some(1.0));
    world.set_mass(id, 3.0).unwrap();
    world.set_bounciness(id, 0.5).unwrap();
    world.set_tag(id, 4).unwrap();
    world.set_one_way(id, Some(Vec2::X)).unwrap();
    let built = Collider::circle(1.0).velocity([1.0, 2.0]).mass(3.0).bounciness(0.5);
    assert_eq!(world.collider(id), Some(built.tag(4).one_way(Vec2::X)));
    assert_eq!(world.aabb(id), Some(Aabb::new([-1.0, -1.0], [1.0, 1.0])));
}

#[test]
fn threads_may_query_together_and_a_predicate_may_query_too() {
    each_method(|mut world| {
        let ids = world.scatter(Collider::circle(0.5), 500, 1000.0);
        let row: Vec<_> = (0..500).map(|i| [2.0 * i as f32, 0.0]).collect();
        world.set_positions(&ids, &row).unwrap();
        let is_last = |id, _| world.query(Filter::ALL).cast_collider(id, [2.0, 0.0]).is_none();
        let last =
            || world.query(Filter::ALL.predicate(&is_last)).nearest([0.0, 0.0], 1e4).unwrap().id;
        std::thread::scope(|scope| {
            let other = scope.spawn(last);
            assert_eq!((last(), other.join().unwrap()), (ids[499], ids[499]));
        });
    });
}

#[test]
fn a_heap_of_any_size_gives_every_pair_in_order() {
    each_method(|mut world| {
        let mut ids = Vec::new();
        for _ in 0..140 {
            ids.push(world.add(Collider::circle(1.0)));
            let later = |at: usize| ids[at + 1..].iter().map(|&b| (ids[at], b)).collect::<Vec<_>>();
            assert_eq!(world.all_pairs(), Vec::from_iter((0..ids.len()).flat_map(later)));
        }
    });
}

#[test]
fn a_fast_body_in_a_small_world_meets_what_is_in_its_path() {
    each_method(|mut world| {
        world.add(Collider::rect(1.0, 9.0).at([10.0, 0.0]).fixed());
        world.add(Collider::circle(0.5).velocity([18.0, 0.0]));
        assert_eq!(list(|out| world.step(1.0, out).unwrap()).len(), 1);
    });
}
