//! What is set on a collider, a world or a filter can be read back.

use quadrille::{Collider, Filter, Method, Pose, Rotation, Shape, Vec2, World};

use crate::support::{Shorthand, grid_of};

#[test]
fn each_flag_is_read_apart_from_the_others() {
    let mut world = World::new();
    let id = world.add(Collider::circle(1.0));
    for bits in 0..8 {
        let [fixed, sensor, enabled] = [1, 2, 4].map(|bit| bits & bit != 0);
        world.set_fixed(id, fixed).unwrap();
        world.set_sensor(id, sensor).unwrap();
        world.set_enabled(id, enabled).unwrap();
        let flags = [world.is_fixed(id), world.is_sensor(id), world.is_enabled(id)];
        assert_eq!(flags, [fixed, sensor, enabled].map(Some));
    }
    world.remove(id);
    assert_eq!([world.is_fixed(id), world.is_sensor(id), world.is_enabled(id)], [None; 3]);
}

#[test]
fn each_property_is_what_the_collider_was_built_with() {
    let mut world = World::new();
    let (shape, pose) =
        (Shape::rect(2.0, 4.0).unwrap(), Pose::new([5.0, 6.0], Rotation::degrees(90.0)));
    let placed = Collider::new(shape.clone()).at(pose.position).rotated(pose.rotation);
    let body = placed.velocity([7.0, 8.0]).mass(3.0).bounciness(0.25);
    let id = world.add(body.tag(9).layers(6).mask(12).one_way(Vec2::Y));
    assert_eq!((world.shape(id), world.pose(id)), (Some(&shape), Some(pose)));
    assert_eq!([world.tag(id), world.layers(id), world.mask(id)], [9, 6, 12].map(Some));
    assert_eq!([world.mass(id), world.bounciness(id)], [3.0, 0.25].map(Some));
    assert_eq!([world.velocity(id), world.one_way(id)], [Vec2::new(7.0, 8.0), Vec2::Y].map(Some));

    let grid = world.add(Collider::tiles(grid_of([[0, 0]])));
    assert_eq!((world.shape(grid), world.one_way(grid)), (None, None));
    assert!(world.tiles(grid).is_some() && world.tiles(id).is_none());
}

#[test]
fn a_world_and_its_copy_name_the_method_that_was_set() {
    let mut world = World::new();
    assert_eq!(world.method(), Method::auto());
    for &method in Method::ALL {
        world.set_method(method);
        assert_eq!([world.method(), world.clone().method()], [method; 2]);
    }
}

#[test]
fn a_printed_filter_shows_each_of_its_settings() {
    let mut world = World::new();
    let id = world.scatter(Collider::circle(1.0), 3, 0.0)[2];
    assert_eq!(
        format!("{:?}", Filter::ALL.mask(0x12).ignore_one_way()),
        "Filter { mask: 0x12, excluded: [], sensors: true, one_way: false, has_predicate: false }"
    );
    let printed = format!("{:?}", Filter::SOLID.exclude(id).predicate(&|_, _| true));
    assert!(printed.contains("excluded: [Id(2v"), "{printed}");
    assert!(printed.ends_with("sensors: false, one_way: true, has_predicate: true }"), "{printed}");
}
