//! Gravity, forces, friction and stacks.

use quadrille::{Id, Material, Rotation, Shape, Tile, Vec2};

use crate::stage::{DT, Stage, in_any_unit, near, near_point};

#[test]
fn bodies_fall_by_their_gravity_scale_and_sensors_and_infinite_masses_do_not() {
    in_any_unit(|s| {
        let ids = [
            s.add(|s| s.a_crate(0.0, 0.0)),
            s.add(|s| s.a_crate(3.0, 0.0).gravity_scale(-0.5)),
            s.add(|s| s.a_crate(6.0, 0.0).sensor()),
            s.add(|s| s.a_crate(9.0, 0.0).mass(f32::INFINITY)),
            s.add(|s| s.a_crate(12.0, 0.0).fixed()),
        ];
        s.run(60);
        for (id, fall) in ids.into_iter().zip([-5.0, 2.5, 0.0, 0.0, 0.0]) {
            near(s.at(id).y, fall, 0.005 * fall.abs());
        }
        assert_eq!(s.moved_bodies(), &ids[..2]);
    });
}

#[test]
fn a_force_or_a_torque_lasts_one_step() {
    let s = &mut Stage::new(1.0);
    s.weightless();
    let plank = s.add(|s| s.rect([6.0, 2.0], 0.0, 0.0).rigid());
    s.apply_force(plank, [0.0, 720.0], [1.0, 0.0]).unwrap();
    s.apply_torque(plank, 1680.0).unwrap();
    s.run(3);
    near_point(s.speed(plank), [0.0, 720.0 / 12.0 * DT], 1e-5);
    near(s.spin(plank), 2400.0 / 40.0 * DT, 1e-5);
}

#[test]
fn damping_is_exponential() {
    let s = &mut Stage::new(1.0);
    s.weightless();
    let id = s.add(|s| {
        let moving = s.a_crate(0.0, 0.0).velocity([4.0, 0.0]).angular_velocity(3.0);
        moving.linear_damping(1.0).angular_damping(2.0)
    });
    s.run(60);
    near(s.speed(id).x, 4.0 * (-1f32).exp(), 0.01);
    near(s.spin(id), 3.0 * (-2f32).exp(), 0.01);
}

#[test]
fn a_body_spins_about_its_centre_of_mass_and_not_its_origin() {
    in_any_unit(|s| {
        s.weightless();
        let id = s.add(|s| s.slab(1.0, [4, 2], 0.0, 0.0).rigid().angular_velocity(2.0));
        s.run(600);
        near_point(s.center(id), [2.0, 1.0], 1e-4);
        near_point(s.at(id), Vec2::new(2.0, 1.0) - Rotation::radians(20.0).apply([2.0, 1.0]), 1e-3);
    });
}

#[test]
fn a_sliding_crate_stops_where_friction_says() {
    in_any_unit(|s| {
        s.floor();
        let id = s.add(|s| s.a_crate(0.0, 0.5).velocity(s.v(6.0, 0.0)));
        s.run(120);
        near(s.at(id).x, 3.0, 0.06);
        near(s.angle(id), 0.0, 0.001);
    });
}

#[test]
fn friction_is_the_geometric_mean_with_each_material() {
    let s = &mut Stage::new(1.0);
    s.add(|s| {
        let tiles = s.grid(1.0, [60, 1], |[x, _]| Tile::SOLID.with_material(u16::from(x >= 30)));
        tiles.at([0.0, -1.0]).fixed().friction(0.9).material(1, Material::new().friction(0.1))
    });
    let ids = [1.0, 31.0].map(|x| s.add(|s| s.a_crate(x, 0.5).friction(0.4).velocity([6.0, 0.0])));
    s.run(240);
    near(s.at(ids[0]).x, 1.0 + 3.0, 0.06);
    near(s.at(ids[1]).x, 31.0 + 9.0, 0.18);
}

fn on_a_slope(s: &mut Stage, degrees: f32, shape: Shape) -> Id {
    let turn = Rotation::degrees(-degrees);
    let [slope, body] = [-1.0, 0.5].map(|height| turn.apply([0.0, height]));
    s.add(|s| s.rect([200.0, 2.0], slope.x, slope.y).rotated(turn).fixed());
    s.add(|s| s.shaped(shape, body.x, body.y).rotated(turn).rigid())
}

#[test]
fn a_crate_stays_on_a_slope_that_friction_can_hold() {
    in_any_unit(|s| {
        s.set_sleeping(false);
        let id = on_a_slope(s, 25.0, Shape::rect(1.0, 1.0).unwrap());
        let start = s.at(id);
        s.run(1200);
        near_point(s.at(id), start, 0.005);
    });
}

#[test]
fn a_crate_slides_and_a_disc_rolls_down_a_slope() {
    for (degrees, shape, gain) in
        [(35.0, Shape::rect(1.0, 1.0), 0.821), (20.0, Shape::circle(0.5), 2.280)]
    {
        let shape = shape.unwrap();
        in_any_unit(|s| {
            let id = on_a_slope(s, degrees, shape.clone());
            s.run(180);
            near(s.speed(id).length() / 3.0, gain, 0.02 * gain);
        });
    }
}

#[test]
fn a_body_with_locked_rotation_hangs_over_an_edge() {
    let s = &mut Stage::new(1.0);
    s.floor();
    let locked = s.add(|s| s.a_crate(200.3, 0.5).rotation_locked());
    let free = s.add(|s| s.a_crate(-200.3, 0.5));
    s.run(120);
    near_point(s.at(locked), [200.3, 0.5], 0.005);
    assert!(s.at(free).y < -1.0);
}

#[test]
fn conveyors_and_driven_platforms_carry_crates() {
    in_any_unit(|s| {
        s.add(|s| s.rect([40.0, 2.0], 0.0, -1.0).fixed().surface_speed(2.0 * s.unit));
        s.add(|s| s.rect([40.0, 2.0], 0.0, 9.0).mass(f32::INFINITY).velocity(s.v(2.0, 1.0)));
        let ids = [0.5, 10.5].map(|y| s.add(|s| s.a_crate(0.0, y)));
        s.run(180);
        near_point(s.speed(ids[0]), [2.0, 0.0], 0.01);
        near_point(s.speed(ids[1]), [2.0, 1.0], 0.01);
        near(s.at(ids[1]).y, 13.5, 0.02);
    });
}

#[test]
fn a_driven_paddle_turns_and_bats_a_ball_at_its_own_speed() {
    for rigid in [false, true] {
        let s = &mut Stage::new(1.0);
        s.weightless();
        let paddle = s.rect([8.0, 0.2], 0.0, 0.0).mass(f32::INFINITY).angular_velocity(1.0);
        let paddle = s.add(|_| if rigid { paddle.rigid() } else { paddle });
        let ball = s.add(|s| s.disc(0.2, 3.0, 0.5).rigid().friction(0.0).bounciness(0.0));
        s.run(8);
        near(s.angle(paddle), 8.0 * DT, 1e-4);
        near(s.speed(ball).length(), 3.03, 0.1);
    }
}

#[test]
fn a_collider_put_somewhere_by_hand_pushes_a_body_out_and_gives_it_no_speed() {
    in_any_unit(|s| {
        s.weightless();
        let wall = s.add(|s| s.rect([2.0, 4.0], -5.0, 0.0));
        let id = s.add(|s| s.a_crate(0.0, 0.0));
        s.run(60);
        s.world.set_position(wall, [-1.1 * s.unit, 0.0]).unwrap();
        s.run(120);
        near_point(s.at(id), [0.4, 0.0], 0.02);
        near(s.speed(id).length(), 0.0, 0.001);
    });
}

#[test]
fn stacks_do_not_creep() {
    in_any_unit(|s| {
        s.set_sleeping(false);
        s.floor();
        let column: Vec<_> = (0..10).map(|y| s.add(|s| s.a_crate(-9.0, y as f32 + 0.5))).collect();
        let pyramid = s.pyramid(20, 0.0);
        s.watch(if s.unit == 1.0 { 3600 } else { 300 }, |s| {
            near_point(s.at(column[9]), [-9.0, 9.5], 0.05);
            near_point(s.at(pyramid[209]), [9.5, 19.5], 0.05);
        });
    });
}

#[test]
fn a_heavy_crate_does_not_crush_a_light_one() {
    in_any_unit(|s| {
        s.floor();
        let light = s.add(|s| s.a_crate(0.0, 0.5));
        let heavy = s.add(|s| s.a_crate(0.0, 3.5).mass(100.0));
        s.watch(300, |s| assert!(s.at(light).y > 0.4, "{:?}", s.at(light)));
        near_point(s.at(heavy), [0.0, 1.5], 0.1);
    });
}

#[test]
fn any_step_length_keeps_a_stack_standing() {
    for rate in [20.0, 30.0, 144.0, 500.0, 0.0] {
        let (s, rng) = (&mut Stage::new(1.0), &mut fastrand::Rng::with_seed(1));
        s.set_sleeping(false);
        s.floor();
        let top = s.pyramid(8, 0.0)[35];
        for _ in 0..600 {
            let dt = if rate > 0.0 { 1.0 / rate } else { 0.002 + 0.03 * rng.f32() };
            s.step(dt, &mut Vec::new()).unwrap();
        }
        near_point(s.at(top), [3.5, 7.5], 0.05);
    }
}

#[test]
fn a_stack_stands_far_from_the_origin_and_in_small_crates() {
    for (x, side) in [(20_000.0, 1.0), (0.0, 0.1), (0.0, 20.0)] {
        let s = &mut Stage::new(1.0);
        s.add(|s| s.rect([90.0, 2.0], x, -1.0).fixed());
        let column =
            [0.5, 1.5, 2.5, 3.5].map(|y| s.add(|s| s.rect([side; 2], x, y * side).rigid()));
        s.run(300);
        near_point(s.at(column[3]), [x, 3.5 * side], 0.05 * side);
        assert!(s.sleeps(column[3]));
    }
}
