//! Faults that users of collision libraries often meet, each under every method.

use quadrille::{Aabb, Collider, EventKind, Filter, Method, Pose, Shape, Vec2, World};

use crate::allocator::{bytes_held, on_one_thread};
use crate::support::{Shorthand, block, each_method, list};

#[test]
fn circles_at_one_point_do_not_subdivide_for_ever() {
    each_method(|mut world| {
        (0..40).for_each(|_| _ = world.add(Collider::circle(1.0).at([3.0, 7.0])));
        assert_eq!(world.all_pairs().len(), 780);
    });
}

#[test]
fn large_boxes_do_not_swamp_the_index() {
    on_one_thread(|| {
        each_method(|mut world| {
            let before = bytes_held();
            (0..50).for_each(|_| _ = world.add(block([1.0, 1.0], [63.0, 63.0])));
            for i in 0..2000 {
                world.add(Collider::circle(0.1).at([70.0 + (i % 50) as f32, (i / 50) as f32]));
            }
            assert_eq!(world.all_pairs().len(), 1225);
            assert!(bytes_held() - before < 2050 * 600);
        });
    });
}

#[test]
fn a_pair_that_shares_four_cells_is_reported_once() {
    for method in Method::ALL.iter().copied().chain([Method::grid().cell_size(32.0)]) {
        let mut world = World::new();
        world.set_method(method);
        let pair = (world.add(block([30.0; 2], [34.0; 2])), world.add(block([31.0; 2], [35.0; 2])));
        assert_eq!(world.all_pairs(), [pair]);
        // Enough others that the index is no longer just scanned.
        (0..100).for_each(|i| _ = world.add(Collider::circle(1.0).at([3.0 * i as f32, 0.0])));
        assert_eq!(world.all_pairs(), [pair]);
    }
}

#[test]
fn a_pair_across_the_middle_of_a_full_world_is_found_once() {
    each_method(|mut world| {
        world.scatter(Collider::circle(1.0), 1000, 64.0);
        let pair = [31.5, 32.5].map(|x| world.add(Collider::circle(1.0).at([x, 5.0]))).into();
        assert_eq!(world.all_pairs().iter().filter(|&&found| found == pair).count(), 1);
    });
}

#[test]
fn flat_things_on_a_border_are_found() {
    each_method(|mut world| {
        let segment = Collider::new(Shape::segment([8.0, 64.0], [20.0, 64.0]).unwrap());
        let ids: Vec<_> = (0..30).map(|_| world.add(segment.clone())).collect();
        let area = Aabb::new([0.0, 60.0], [32.0, 70.0]);
        assert_eq!(list(|out| world.query(Filter::ALL).in_aabb(area, out)), ids);
    });
}

#[test]
fn things_outside_the_crowd_still_collide() {
    each_method(|mut world| {
        world.scatter(Collider::circle(1.0), 500, 100.0);
        world.all_pairs();
        let [a, b] = [500.0, 503.0].map(|x| world.add(Collider::circle(2.0).at([x, -40.0])));
        let last = world.all_contacts().pop().unwrap();
        assert_eq!((last.a, last.b, last.depth, last.normal), (a, b, 1.0, Vec2::X));
    });
}

#[test]
fn a_distant_object_costs_the_crowd_nothing() {
    each_method(|mut world| {
        world.scatter(Collider::circle(1.0), 1000, 150.0);
        let (pairs, tests) = (world.all_pairs(), world.stats().tests);
        world.add(Collider::circle(1.0).at([9e8, -9e8]));
        assert_eq!(world.all_pairs(), pairs);
        assert!(tests >= pairs.len() as u64 && world.stats().tests < 2 * tests);
    });
}

#[test]
fn a_move_to_nan_fails_at_once_and_changes_nothing() {
    each_method(|mut world| {
        let id = world.add(Collider::circle(0.5).at([1.0, 1.0]));
        let error = world.set_position(id, [f32::NAN, 0.0]).unwrap_err();
        assert_eq!(error.to_string(), "position.x is NaN, but must be between -1e9 and 1e9");
        assert_eq!(world.pose(id), Some(Pose::at([1.0, 1.0])));
        assert_eq!(list(|out| world.query(Filter::ALL).at_point([1.0, 1.0], out)), [id]);
    });
}

#[test]
fn equal_centres_give_a_repeatable_unit_normal() {
    let mut normals = Vec::new();
    each_method(|mut world| {
        world.add(Collider::circle(2.0).at([6.0, 6.0]));
        world.add(Collider::circle(3.0).at([6.0, 6.0]));
        let contact = world.all_contacts()[0];
        assert_eq!((contact.depth, contact.normal.length()), (5.0, 1.0));
        normals.push(contact.normal);
    });
    assert!(normals.iter().all(|&normal| normal == normals[0]));
}

#[test]
fn touching_shapes_do_not_stick() {
    each_method(|mut world| {
        let floor = world.add(block([-10.0, -2.0], [10.0, 0.0]).fixed());
        let shape = Shape::rect(2.0, 2.0).unwrap();
        let cast = |delta| world.query(Filter::ALL).cast_shape(&shape, Pose::at([1.0, 1.0]), delta);
        assert_eq!((cast([3.0, 0.0]), cast([0.0, 1.0])), (None, None));
        let hit = cast([0.0, -1.0]).unwrap();
        assert_eq!(
            (hit.id, hit.fraction, hit.normal, hit.started_inside),
            (floor, 0.0, Vec2::Y, false)
        );
    });
}

#[test]
fn a_ray_may_share_a_coordinate_with_a_box() {
    each_method(|mut world| {
        world.add(block([20.0, 3.0], [22.0, 5.0]));
        (0..100).for_each(|i| _ = world.add(Collider::circle(0.2).at([i as f32, -5.0])));
        let query = world.query(Filter::ALL);
        assert_eq!(query.cast_ray([2.0, 5.0], [0.0, 30.0]), None);
        let hit = query.cast_ray([2.0, 5.0], [36.0, 0.0]).unwrap();
        assert_eq!((hit.fraction, hit.normal), (0.5, -Vec2::X));
    });
}

#[test]
fn removal_gives_one_ended_event_with_both_tags() {
    each_method(|mut world| {
        let a = world.add(Collider::circle(1.0).tag(7));
        let b = world.add(Collider::circle(1.0).at([1.0, 0.0]).tag(9));
        let events = |world: &mut World| -> Vec<_> {
            world.new_events().iter().map(|e| (e.kind, e.a, e.b, e.tag_a, e.tag_b)).collect()
        };
        assert_eq!(events(&mut world), [(EventKind::Began, a, b, 7, 9)]);
        world.remove(a);
        assert_eq!(events(&mut world), [(EventKind::Ended, a, b, 7, 9)]);
        assert_eq!(events(&mut world), []);
    });
}
