//! What sleeps, and what wakes it.

use quadrille::{Aabb, Id, Joint, LineKind, Shape, Tile};

use crate::stage::{Stage, in_any_unit, near, near_point};

#[test]
fn stacks_sleep_within_three_seconds_and_then_nothing_moves() {
    in_any_unit(|s| {
        s.floor();
        let mut ids = s.pyramid(20, 0.0);
        ids.extend((0..10).map(|y| s.add(|s| s.a_crate(-9.0, y as f32 + 0.5))));
        s.run(180);
        assert!(ids.iter().all(|&id| s.sleeps(id)));
        let before = s.bits();
        s.run(5);
        assert!(s.moved_bodies().is_empty() && s.bits() == before);
    });
}

/// Three crates on a cell, and one 50 away on another of the same grid or on a box.
fn sleepers(s: &mut Stage, shares_grid: bool) -> (Id, [Id; 3], Id) {
    let grid =
        s.add(|s| s.grid(1.0, [51, 1], |[x, _]| (x == 0 || x == 50 && shares_grid).into()).fixed());
    if !shares_grid {
        s.add(|s| s.rect([1.0; 2], 50.5, 0.5).fixed());
    }
    let stack = [1.5, 2.5, 3.5].map(|y| s.add(|s| s.a_crate(0.5, y)));
    let far = s.add(|s| s.a_crate(50.5, 1.5));
    s.run(90);
    assert!(stack.iter().chain([&far]).all(|&id| s.sleeps(id)));
    (grid, stack, far)
}

#[test]
fn sleepers_fall_at_once_when_their_support_goes() {
    let changes: [fn(&mut Stage, Id); 8] = [
        |s, grid| _ = s.set_tile(grid, [0, 0], Tile::EMPTY).unwrap(),
        |s, grid| {
            s.edit_tiles(grid, |it| it.fill_rect([-2, -2], [4, 4], Tile::EMPTY)).unwrap().unwrap()
        },
        |s, grid| _ = s.remove(grid),
        |s, grid| s.world.set_position(grid, [9.0 * s.unit, 0.0]).unwrap(),
        |s, grid| s.set_mask(grid, 0).unwrap(),
        |s, grid| s.set_sensor(grid, true).unwrap(),
        |s, grid| s.set_enabled(grid, false).unwrap(),
        |s, grid| {
            let far_off = Shape::segment(s.v(9.0, 0.0), s.v(10.0, 0.0)).unwrap();
            s.set_shape(grid, far_off).unwrap();
        },
    ];
    for (number, change) in changes.into_iter().enumerate() {
        in_any_unit(|s| {
            let (grid, stack, far) = sleepers(s, number < 2);
            change(s, grid);
            s.watch(30, |s| assert!(s.sleeps(far), "change {number}"));
            for (id, y) in stack.into_iter().zip([1.5, 2.5, 3.5]) {
                near(y - s.at(id).y, 1.25, 0.06);
            }
        });
    }
}

#[test]
fn a_change_to_one_sleeper_wakes_its_island_and_no_other() {
    let changes: [fn(&mut Stage, Id); 7] = [
        |s, id| s.apply_impulse(id, [0.0, 0.1], [0.5, 1.5]).unwrap(),
        |s, id| s.apply_torque(id, 0.1).unwrap(),
        |s, id| s.set_position(id, [0.51, 1.5]).unwrap(),
        |s, id| s.set_shape(id, Shape::rect(1.0, 0.5).unwrap()).unwrap(),
        |s, id| s.set_density(id, 2.0).unwrap(),
        |s, id| _ = s.remove(id),
        |s, _| _ = s.add(|s| s.disc(0.2, 1.1, 1.5).fixed()),
    ];
    for (number, change) in changes.into_iter().enumerate() {
        let s = &mut Stage::new(1.0);
        let (_, stack, far) = sleepers(s, true);
        change(s, stack[0]);
        s.run(1);
        assert!(!s.sleeps(stack[2]) && s.sleeps(far), "change {number}");
    }
}

#[test]
fn debug_lines_show_sleepers_their_contacts_and_their_joints() {
    let (s, mut lines) = (&mut Stage::new(1.0), Vec::new());
    s.floor();
    let id = s.add(|s| s.a_crate(3.0, 0.6));
    s.insert_joint(Joint::rope(None, id, [3.0, 5.0], [3.0, 1.1]).length(9.0)).unwrap();
    s.run(90);
    let view = Aabb::new([2.0, -1.0], [4.0, 2.0]);
    s.shape_lines(view, &mut lines);
    assert_eq!(lines.iter().filter(|line| line.kind == LineKind::Asleep).count(), 4);
    s.constraint_lines(view, 0.2, &mut lines);
    let expected = [
        (LineKind::Contact, [3.5, 0.0], [3.5, 0.2]),
        (LineKind::Contact, [2.5, 0.0], [2.5, 0.2]),
        (LineKind::Joint, [3.0, 5.0], [3.0, 1.0]),
        (LineKind::Joint, [3.0, 1.0], [3.0, 0.5]),
    ];
    assert_eq!(lines.len(), 6);
    for (at, (kind, from, to)) in [0, 2, 4, 5].into_iter().zip(expected) {
        assert_eq!(lines[at].kind, kind);
        near_point(lines[at].from, from, 0.001);
        near_point(lines[at].to, to, 0.001);
    }
}

#[test]
fn new_gravity_wakes_everything() {
    let s = &mut Stage::new(1.0);
    let (_, _, far) = sleepers(s, true);
    s.set_gravity([0.0, 10.0]).unwrap();
    s.run(30);
    near(s.at(far).y, 2.75, 0.06);
}

#[test]
fn a_tile_built_into_a_sleeper_pushes_it_out() {
    let s = &mut Stage::new(1.0);
    let (grid, _, far) = sleepers(s, true);
    s.edit_tiles(grid, |it| it.fill_rect([47, 1], [7, 1], Tile::SOLID)).unwrap().unwrap();
    s.run(120);
    near(s.at(far).y, 2.5, 0.02);
}

#[test]
fn a_sleeper_that_is_struck_answers_as_if_it_had_been_awake() {
    let ends = [true, false].map(|may_sleep| {
        let s = &mut Stage::new(1.0);
        s.set_sleeping(may_sleep);
        s.floor();
        let row = [0.0, 1.0, 2.0].map(|x| s.add(|s| s.a_crate(x, 0.5).friction(0.0)));
        s.run(60);
        assert_eq!(s.sleeps(row[2]), may_sleep);
        s.add(|s| s.a_crate(-3.0, 0.5).friction(0.0).velocity([8.0, 0.0]));
        s.run(60);
        s.speed(row[2]).x
    });
    ends.into_iter().for_each(|speed| near(speed, 2.0, 0.25));
}

#[test]
fn with_no_gravity_only_a_body_at_rest_sleeps() {
    let s = &mut Stage::new(1.0);
    s.weightless();
    let slow = s.add(|s| s.a_crate(0.0, 0.0).velocity([1e-4, 0.0]));
    let turning = s.add(|s| s.a_crate(3.0, 0.0).angular_velocity(1e-4));
    let still = s.add(|s| s.a_crate(6.0, 0.0));
    s.run(600);
    assert_eq!([slow, turning, still].map(|id| s.sleeps(id)), [false, false, true]);
    near(s.at(slow).x, 1e-3, 1e-6);
}

#[test]
fn a_crate_stays_awake_on_the_slowest_lift() {
    let s = &mut Stage::new(1.0);
    let lift = s.add(|s| s.rect([4.0, 1.0], 0.0, -0.5).mass(f32::INFINITY));
    let id = s.add(|s| s.a_crate(0.0, 0.5));
    s.run(60);
    assert!(s.sleeps(id));
    s.set_velocity(lift, [0.0, -0.01]).unwrap();
    s.run(1200);
    near(s.at(id).y, 0.3, 0.005);
}

#[test]
fn a_body_stays_awake_while_one_that_it_is_joined_to_moves() {
    in_any_unit(|s| {
        s.floor();
        let anchor = s.add(|s| s.a_crate(0.0, 0.5));
        let kite = s.add(|s| s.a_crate(0.0, 5.0).gravity_scale(0.0).velocity(s.v(1.0, 0.0)));
        let rope = Joint::rope(anchor, kite, s.v(0.0, 0.5), s.v(0.0, 5.0)).length(20.0 * s.unit);
        s.insert_joint(rope).unwrap();
        s.watch(90, |s| assert!(!s.sleeps(anchor)));
    });
}

#[test]
fn a_slow_motor_or_belt_is_not_put_to_sleep() {
    in_any_unit(|s| {
        s.add(|s| s.rect([9.0, 1.0], 0.0, -0.5).fixed().surface_speed(0.01 * s.unit));
        let (load, hand) = (s.add(|s| s.a_crate(0.0, 0.5)), s.add(|s| s.a_crate(0.0, 5.0)));
        let clock = Joint::hinge(None, hand, s.v(0.0, 5.0)).motor(0.01, f32::INFINITY);
        s.insert_joint(clock).unwrap();
        s.run(180);
        near(s.angle(hand), 0.03, 1e-3);
        near(s.at(load).x, 0.03, 1e-3);
    });
}
