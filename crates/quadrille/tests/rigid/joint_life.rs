//! How joints come, go and break.

use quadrille::{Error, Joint, Tile};

use crate::stage::{Stage, in_any_unit, near, near_point};

#[test]
fn joined_bodies_collide_only_if_asked_or_once_the_joint_has_gone() {
    for collides in [false, true] {
        let s = &mut Stage::new(1.0);
        s.weightless();
        let [a, b] = [0.0, 0.6].map(|x| s.add(|s| s.a_crate(x, 0.0)));
        let rope = Joint::rope(a, b, [0.0; 2], [0.6, 0.0]).length(5.0);
        let rope = s.insert_joint(if collides { rope.collide() } else { rope }).unwrap();
        s.run(90);
        near(s.at(b).x - s.at(a).x, if collides { 1.0 } else { 0.6 }, 0.02);
        s.remove_joint(rope).unwrap();
        s.run(90);
        near(s.at(b).x - s.at(a).x, 1.0, 0.02);
    }
}

#[test]
fn a_joint_breaks_above_its_limit_and_says_so_once() {
    let s = &mut Stage::new(1.0);
    let [held, dropped] = [(0.0, 10.5), (3.0, 9.5)].map(|(x, strength)| {
        let id = s.add(|s| s.a_crate(x, -1.0));
        s.insert_joint(Joint::rod(None, id, [x, 0.0], [x, -1.0]).break_force(strength)).unwrap()
    });
    let beam = s.add(|s| s.rect([4.0, 0.5], 12.0, 0.0).rigid());
    let bent = s.insert_joint(Joint::weld(None, beam, [10.0, 0.0]).break_torque(30.0)).unwrap();
    let mut broken = Vec::new();
    s.watch(60, |s| broken.extend_from_slice(s.broken_joints()));
    assert_eq!(broken.iter().map(|it| it.id).collect::<Vec<_>>(), [dropped, bent]);
    near_point(broken[0].force, [0.0, 10.0], 0.2);
    assert_eq!(s.joint_ids().collect::<Vec<_>>(), [held]);
    assert!(s.at(beam).y < -3.0);
}

#[test]
fn a_joint_goes_with_its_body_and_its_id_never_comes_back() {
    let s = &mut Stage::new(1.0);
    let hook = s.add(|s| s.disc(0.1, 0.0, 0.0).fixed());
    let id = s.add(|s| s.a_crate(0.0, -2.0));
    let rod = s.insert_joint(Joint::rod(hook, id, [0.0; 2], [0.0, -2.0])).unwrap();
    s.run(60);
    assert!(s.sleeps(id));
    s.remove(hook);
    s.add(|s| s.disc(0.1, 0.0, 0.0).fixed());
    assert_eq!(s.joint(rod), None);
    s.run(30);
    near(s.at(id).y, -3.25, 0.06);
    assert_ne!(s.insert_joint(Joint::grab(id, [0.0; 2])).unwrap(), rod);
    assert!(matches!(s.set_joint_length(rod, 1.0), Err(Error::StaleJoint { .. })));
}

#[test]
fn a_joint_that_is_taken_out_can_be_put_back_as_it_was() {
    let s = &mut Stage::new(1.0);
    let door = s.add(|s| s.rect([2.0, 0.1], 1.0, 0.0).rigid());
    let hinge = s.insert_joint(Joint::hinge(None, door, [0.0; 2]).limits(-0.5, 0.5)).unwrap();
    s.run(15);
    let hinge = s.remove_joint(hinge).unwrap();
    s.insert_joint(hinge).unwrap();
    s.run(90);
    near(s.angle(door), -0.5, 0.005);
}

#[test]
fn a_joint_follows_its_cell_through_a_split_and_breaks_when_that_is_dug() {
    let s = &mut Stage::new(1.0);
    let bar = s.add(|s| s.slab(1.0, [10, 1], 0.0, 0.0).rigid());
    let [left, right] =
        [1.5, 7.0].map(|x| s.insert_joint(Joint::rope(None, bar, [x, 5.0], [x, 1.0])).unwrap());
    s.run(60);
    let mut pieces = Vec::new();
    s.set_tile(bar, [3, 0], Tile::EMPTY).unwrap();
    s.split_islands(bar, &mut pieces).unwrap();
    s.run(60);
    assert_eq!(s.joint(left).unwrap().bodies(), [None, Some(pieces[0])]);
    near_point(s.center(pieces[0]), [1.5, 0.5], 0.02);
    near_point(s.joint_force(right).unwrap(), [0.0, 60.0], 0.5);

    s.set_tile(pieces[0], [1, 0], Tile::EMPTY).unwrap();
    s.run(1);
    assert_eq!(s.broken_joints().iter().map(|it| it.id).collect::<Vec<_>>(), [left]);
    s.run(29);
    near(s.center(pieces[0]).y, 0.5 - 1.25, 0.06);
    assert!(s.joint(right).is_some());
}

#[test]
fn a_joint_on_terrain_breaks_when_its_cell_is_dug_under_a_sleeper() {
    let s = &mut Stage::new(1.0);
    let roof = s.add(|s| s.slab(1.0, [9, 1], 0.0, 9.0).fixed());
    let lamp = s.add(|s| s.disc(0.3, 4.5, 2.0).rigid());
    s.insert_joint(Joint::rope(roof, lamp, [4.5, 9.0], [4.5, 2.0])).unwrap();
    s.run(60);
    s.set_tile(roof, [0, 0], Tile::EMPTY).unwrap();
    s.run(1);
    assert!(s.sleeps(lamp));
    s.set_tile(roof, [4, 0], Tile::EMPTY).unwrap();
    s.run(30);
    near(s.at(lamp).y, 0.75, 0.06);
}

#[test]
fn a_hook_that_is_moved_by_hand_or_driven_takes_its_load_along() {
    let s = &mut Stage::new(1.0);
    let hook = s.add(|s| s.disc(0.1, 0.0, 0.0).mass(f32::INFINITY));
    let id = s.add(|s| s.a_crate(0.0, -2.0));
    s.insert_joint(Joint::rod(hook, id, [0.0; 2], [0.0, -2.0])).unwrap();
    s.run(60);
    s.set_position(hook, [0.0, 1.0]).unwrap();
    s.run(60);
    near_point(s.at(id), [0.0, -1.0], 0.01);
    s.set_velocity(hook, [0.0, 2.0]).unwrap();
    s.run(60);
    near_point(s.at(id), [0.0, 1.0], 0.01);
}

#[test]
fn a_body_falls_freely_while_what_it_hangs_from_is_disabled() {
    in_any_unit(|s| {
        let hook = s.add(|s| s.disc(0.1, 0.0, 2.0).fixed());
        let lamp = s.add(|s| s.a_crate(0.0, 0.0));
        let rod = Joint::rod(hook, lamp, s.v(0.0, 2.0), s.v(0.0, 0.0));
        s.insert_joint(rod).unwrap();
        s.run(10);
        s.set_enabled(hook, false).unwrap();
        s.run(30);
        near(s.speed(lamp).y, -5.0, 1e-2);
    });
}
