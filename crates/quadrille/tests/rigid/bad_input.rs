//! Numbers and bodies that must give an error, or at least no NaN and no hang.

use quadrille::{Collider, Error, Joint, Shape, Tile, TileGrid, Vec2};

use crate::heaps::pour;
use crate::stage::{DT, Stage};

fn assert_finite(s: &Stage) {
    assert!(s.bits().as_flattened().iter().all(|&bits| f32::from_bits(bits).is_finite()));
    assert!(s.ids().all(|id| s.at(id).abs().to_array().iter().all(|&it| it <= 1e9)));
}

#[test]
fn bad_numbers_are_refused_by_name_and_change_nothing() {
    let s = &mut Stage::new(1.0);
    let [a, b] = [0.0, 2.0].map(|x| s.add(|s| s.a_crate(x, 0.0)));
    let hinge = s.insert_joint(Joint::hinge(a, b, [1.0, 0.0])).unwrap();
    let mut twin = s.clone();
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let results = [
            ("gravity.y", s.set_gravity([0.0, bad])),
            ("dt", s.step(bad, &mut Vec::new())),
            ("impulse.x", s.apply_impulse(a, [bad, 0.0], [0.0; 2])),
            ("at.y", s.apply_force(a, [1.0, 0.0], [0.0, bad])),
            ("torque", s.apply_torque(a, bad)),
            ("density", s.set_density(a, bad)),
            ("friction", s.insert(Collider::circle(1.0).rigid().friction(bad)).map(drop)),
            ("angular_velocity", s.set_angular_velocity(a, bad)),
            ("point.x", s.insert_joint(Joint::weld(a, b, [bad, 0.0])).map(drop)),
            ("speed", s.set_joint_motor(hinge, bad, 1.0)),
            ("hertz", s.set_joint_spring(hinge, bad, 1.0)),
            ("low", s.set_joint_limits(hinge, Some([bad, 1.0]))),
        ];
        for (name, result) in results {
            let message = result.unwrap_err().to_string();
            assert!(message.contains(name), "{message}");
        }
    }
    s.run(9);
    twin.run(9);
    assert_eq!(s.bits(), twin.bits());
}

#[test]
fn a_joint_that_makes_no_sense_is_refused() {
    let s = &mut Stage::new(1.0);
    let (wall, body) = (s.floor(), s.add(|s| s.a_crate(0.0, 2.0)));
    let ball = s.add(|s| s.disc(1.0, 5.0, 5.0).mass(1.0));
    let at = Vec2::ZERO;
    for joint in [
        Joint::hinge(body, body, at),
        Joint::hinge(None, wall, at),
        Joint::hinge(body, ball, at),
        Joint::weld(wall, body, at).motor(1.0, 1.0),
        Joint::hinge(wall, body, at).length(1.0),
    ] {
        assert!(matches!(s.insert_joint(joint), Err(Error::WrongKind { .. })), "{joint:?}");
    }
    assert!(s.insert_joint(Joint::slider(wall, body, at, at)).is_err());
    assert!(s.insert_joint(Joint::hinge(wall, body, at).limits(1.0, -1.0)).is_err());
    assert_eq!(s.joint_ids().count(), 0);
}

#[test]
fn a_step_of_no_time_changes_nothing() {
    let s = &mut Stage::new(1.0);
    pour(s, &mut fastrand::Rng::with_seed(1), 21);
    let mut twin = s.clone();
    s.watch(90, |s| s.step(0.0, &mut Vec::new()).unwrap());
    twin.run(90);
    assert_eq!(s.bits(), twin.bits());
}

#[test]
fn bodies_of_no_area_rest_on_a_floor_and_an_emptied_grid_falls() {
    let s = &mut Stage::new(1.0);
    s.floor();
    let shapes = [
        Shape::circle(0.0),
        Shape::segment([0.0, 0.0], [1.0, 0.3]),
        Shape::chain([[0.0, 1.0], [0.0, 0.0], [1.0, 0.0]]),
    ];
    let ids: Vec<_> = (0..3)
        .map(|at| s.add(|s| s.shaped(shapes[at].clone().unwrap(), 4.0 * at as f32, 2.0).rigid()))
        .collect();
    let grid = s.add(|s| s.slab(1.0, [1, 1], -5.0, 0.0).rigid());
    s.add(|_| Collider::tiles(TileGrid::new([1.0; 2]).unwrap()).rigid());
    s.run(9);
    s.set_tile(grid, [0, 0], Tile::EMPTY).unwrap();
    s.run(300);
    assert_finite(s);
    assert!(ids.iter().all(|&id| (-0.01..0.5).contains(&s.center(id).y) && s.sleeps(id)));
}

#[test]
fn extreme_numbers_give_no_nan_and_no_hang() {
    let extremes = [0.0, 1e-38, 1e-9, 1e-3, 1.0, 1e4, 1e9, f32::MAX];
    for seed in 0..40 {
        let (s, rng) = (&mut Stage::new(1.0), &mut fastrand::Rng::with_seed(seed));
        let ids = pour(s, rng, 14);
        s.run(40);
        for _ in 0..40 {
            let [a, b] = [(); 2].map(|()| ids[rng.usize(..ids.len())]);
            let [x, y] = [(); 2]
                .map(|()| extremes[rng.usize(..8)] * if rng.u8(..4) > 0 { 1.0 } else { -1.0 });
            let mut join = |joint| s.insert_joint(joint).map(drop);
            // Many of these are refused, which is as good.
            _ = match rng.u8(..14) {
                0 => join(Joint::hinge(a, b, [x, y]).motor(x, y)),
                1 => join(Joint::spring(a, b, [x, 0.0], [0.0, y], x, y)),
                2 => join(Joint::wheel(a, b, [x, y], [y, x])),
                3 => join(Joint::grab(a, [x, y])),
                4 => s.apply_impulse(a, [x, y], [y, 0.0]),
                5 => s.apply_force(a, [x, y], [0.0, x]),
                6 => s.set_density(a, x),
                7 => s.set_mass(a, x),
                8 => s.set_gravity([x, y]),
                9 => s.set_position(a, [x, y]),
                10 => s.set_friction(a, x),
                11 => Shape::rect(x, y).and_then(|shape| s.set_shape(a, shape)),
                12 => s.set_angular_velocity(a, x),
                _ => s.step(x, &mut Vec::new()),
            };
            s.step(DT, &mut Vec::new()).unwrap();
            assert_finite(s);
        }
    }
}

#[test]
fn too_many_pairs_fail_the_step_before_anything_moves() {
    let s = &mut Stage::new(1.0);
    let ids: Vec<_> = (0..100).map(|_| s.add(|s| s.a_crate(0.0, 0.0))).collect();
    s.set_pair_limit(1000);
    let before = s.bits();
    assert!(matches!(s.step(DT, &mut Vec::new()), Err(Error::TooMany { .. })));
    assert_eq!(s.bits(), before);
    ids[2..].iter().for_each(|&id| _ = s.remove(id));
    s.run(60);
    assert!((s.at(ids[0]) - s.at(ids[1])).length() > 0.95);
}
