//! Each joint, limit, motor and spring against mechanics on paper.

use std::f32::consts::TAU;

use quadrille::{Id, Joint, JointId, Vec2};

use crate::stage::{DT, Stage, in_any_unit, near, near_point};

fn join(s: &mut Stage, make: impl FnOnce(&Stage) -> Joint) -> JointId {
    let joint = make(s);
    s.insert_joint(joint).unwrap()
}

/// The mean time between the moments at which `read` falls through zero.
fn period(s: &mut Stage, ticks: usize, read: impl Fn(&Stage) -> f32) -> f32 {
    let (mut last, mut time, mut crossings) = (read(s), 0.0, Vec::new());
    s.watch(ticks, |s| {
        let now = read(s);
        if last > 0.0 && now <= 0.0 {
            crossings.push(time + DT * last / (last - now));
        }
        (last, time) = (now, time + DT);
    });
    (crossings[crossings.len() - 1] - crossings[0]) / (crossings.len() - 1) as f32
}

#[test]
fn a_pendulum_keeps_time_on_a_rod_a_rope_or_a_hinge() {
    for kind in 0..3 {
        in_any_unit(|s| {
            let (x, y) = (2.0 * 0.1f32.sin(), -2.0 * 0.1f32.cos());
            let ball = s.add(|s| s.disc(0.05, x, y).rigid());
            let (top, at) = (Vec2::ZERO, s.v(x, y));
            let joints = [
                Joint::rod(None, ball, top, at),
                Joint::rope(None, ball, top, at),
                Joint::hinge(None, ball, top),
            ];
            join(s, |_| joints[kind]);
            near(period(s, 900, |s| s.at(ball).x), 2.81, 0.028);
        });
    }
}

#[test]
fn a_chain_with_a_heavy_end_hardly_stretches_and_gains_no_energy() {
    in_any_unit(|s| {
        let mut ids: Vec<Id> = Vec::new();
        let mut joints = Vec::new();
        for x in (0..=20).map(|link| 0.5 * link as f32) {
            let body = if x < 10.0 {
                s.rect([0.5, 0.1], x + 0.25, 0.0).mass(0.1)
            } else {
                s.disc(0.5, x + 0.5, 0.0).mass(5.0)
            };
            let id = s.add(|_| body.rigid());
            joints.push(join(s, |s| Joint::hinge(ids.last().copied(), id, s.v(x, 0.0))));
            ids.push(id);
        }
        let (mut stretch, mut energy) = (0f32, 0f32);
        s.watch(900, |s| {
            let gaps: f32 = joints.iter().map(|&joint| s.joint_distance(joint).unwrap()).sum();
            (stretch, energy) = (stretch.max(gaps / s.unit), energy.max(s.energy(&ids)));
        });
        assert!(stretch < 0.5 && energy < 0.5, "{stretch} {energy}");
    });
}

#[test]
fn a_net_that_hangs_by_two_knots_settles() {
    let s = &mut Stage::new(1.0);
    s.set_sleeping(false);
    let (mut ids, mut joints) = (Vec::new(), Vec::new());
    for at in 0..900 {
        let place = |at: usize| Vec2::new((at % 30) as f32, -((at / 30) as f32));
        let ball = s.disc(0.2, place(at).x, place(at).y).rigid();
        ids.push(s.add(|_| if at == 12 || at == 17 { ball.fixed() } else { ball }));
        for step in [(at % 30 > 0).then_some(1), (at >= 30).then_some(30)].into_iter().flatten() {
            let middle = (place(at) + place(at - step)) * 0.5;
            joints.push(join(s, |_| Joint::hinge(ids[at - step], ids[at], middle)));
        }
    }
    let energy = s.energy(&ids);
    s.watch(600, |s| assert!(s.energy(&ids) < energy));
    let stretch = joints.iter().map(|&joint| s.joint_distance(joint).unwrap()).sum::<f32>()
        / joints.len() as f32;
    let speed = ids.iter().map(|&id| s.speed(id).length()).sum::<f32>() / 900.0;
    assert!(stretch < 0.02 && speed < 0.5, "{stretch} {speed}");
}

#[test]
fn a_light_flipper_takes_the_same_path_as_a_heavy_one_and_rests_at_its_limit() {
    let paths = [1.0, 0.0001].map(|mass| {
        let s = &mut Stage::new(1.0);
        s.set_sleeping(false);
        let flipper = s.add(|s| s.rect([0.08, 0.02], 0.04, 0.0).rigid().mass(mass));
        join(s, |_| Joint::hinge(None, flipper, [0.0; 2]).limits(-0.5, 0.5));
        let mut path = Vec::new();
        s.watch(120, |s| path.push(s.angle(flipper)));
        near(s.spin(flipper), 0.0, 0.001);
        path
    });
    paths[0].iter().zip(&paths[1]).for_each(|(&heavy, &light)| near(heavy, light, 1e-4));
    paths[0][30..].iter().for_each(|&angle| near(angle, -0.5, 0.005));
}

#[test]
fn a_rod_that_is_too_long_shortens_without_swapping_sides() {
    in_any_unit(|s| {
        s.weightless();
        let [a, b] = [-1.0, 1.0].map(|side| s.add(|s| s.disc(0.25, 4.0 * side, -side).rigid()));
        join(s, |s| Joint::rod(a, b, s.v(-4.0, 1.0), s.v(4.0, -1.0)).length(2.0 * s.unit));
        s.watch(300, |s| assert!(s.at(a).x < s.at(b).x));
        near_point(s.at(a), [-0.970, 0.243], 0.005);
        near_point(s.at(b), [0.970, -0.243], 0.005);
    });
}

#[test]
fn a_rope_lets_a_weight_fall_and_then_bears_it() {
    in_any_unit(|s| {
        let id = s.add(|s| s.a_crate(0.0, -1.0).mass(3.0));
        let rope =
            join(s, |s| Joint::rope(None, id, [0.0; 2], s.v(0.0, -1.0)).length(6.0 * s.unit));
        s.run(30);
        near(s.at(id).y, -2.25, 0.02);
        assert_eq!(s.joint_force(rope), Some(Vec2::ZERO));
        s.run(90);
        near(s.at(id).y, -6.0, 0.005);
        near_point(s.joint_force(rope).unwrap() / s.unit, [0.0, 30.0], 0.1);
    });
}

#[test]
fn a_winch_lifts_at_its_speed_up_to_its_limit() {
    let s = &mut Stage::new(1.0);
    let id = s.add(|s| s.a_crate(0.0, -6.0));
    join(s, |_| Joint::rope(None, id, [0.0; 2], [0.0, -6.0]).limits(2.0, 6.0).motor(-1.0, 500.0));
    s.run(120);
    near(s.at(id).y, -4.0, 0.02);
    s.run(240);
    near(s.at(id).y, -2.0, 0.02);
}

#[test]
fn springs_swing_at_their_frequency_whatever_the_mass() {
    for mass in [0.01, 1.0, 500.0] {
        for kind in 0..4 {
            let s = &mut Stage::new(1.0);
            s.weightless();
            let body = s.a_crate(5.0, 0.0).mass(mass);
            let id = s.add(|_| {
                if kind < 2 { body.velocity([1.0, 0.0]) } else { body.angular_velocity(1.0) }
            });
            let at = Vec2::new(5.0, 0.0);
            let joints = [
                Joint::spring(None, id, [0.0; 2], at, 1.5, 0.0),
                Joint::slider(None, id, at, [1.0, 0.0]).springy(1.5, 0.0),
                Joint::hinge(None, id, at).springy(1.5, 0.0),
                Joint::weld(None, id, at).springy(1.5, 0.0),
            ];
            join(s, |_| joints[kind]);
            let energy = s.energy(&[id]);
            near(period(s, 200, |s| s.at(id).x - 5.0 + s.angle(id)), 1.0 / 1.5, 0.007);
            near(period(s, 120, |s| s.speed(id).x + s.spin(id)), 1.0 / 1.5, 0.007);
            assert!(s.energy(&[id]) <= 1.01 * energy);
        }
    }
}

#[test]
fn a_spring_at_the_end_of_a_door_swings_at_its_frequency_too() {
    let s = &mut Stage::new(1.0);
    s.weightless();
    let door =
        s.add(|s| s.rect([2.0, 0.1], 1.0, 0.0).rigid().angular_velocity(0.3).velocity([0.0, 0.3]));
    join(s, |_| Joint::hinge(None, door, [0.0; 2]).springy(1.0, 0.0));
    near(period(s, 400, |s| s.angle(door)), 1.0, 0.02);
}

#[test]
fn a_spring_sags_and_dies_away_as_its_numbers_say() {
    in_any_unit(|s| {
        s.set_sleeping(false);
        let [lively, dead] = [(0.0, 0.1), (3.0, 1.0)].map(|(x, damping_ratio)| {
            let id = s.add(|s| s.a_crate(x, -2.0));
            join(s, |s| Joint::spring(None, id, s.v(x, 0.0), s.v(x, -2.0), 1.0, damping_ratio));
            id
        });
        let (sag, mut lowest) = (10.0 / (TAU * TAU), [0f32; 2]);
        s.watch(900, |s| {
            lowest = [0, 1].map(|at| lowest[at].max(-2.0 - s.at([lively, dead][at]).y))
        });
        let overshoot = (-0.5 * TAU * 0.1 / 0.99f32.sqrt()).exp();
        near(lowest[0], sag * (1.0 + overshoot), 0.01);
        near(lowest[1], sag, 0.003);
        near(s.at(lively).y, -2.0 - sag, 0.003);
    });
}

#[test]
fn a_motor_gives_no_more_than_its_torque_until_it_has_its_speed() {
    let s = &mut Stage::new(1.0);
    let wheel = s.add(|s| s.disc(1.0, 0.0, 0.0).rigid().mass(4.0));
    let axle = join(s, |_| Joint::hinge(None, wheel, [0.0; 2]).motor(3.0, 4.0));
    s.run(60);
    near(s.spin(wheel), 2.0, 0.01);
    near(s.joint_torque(axle).unwrap(), 4.0, 0.01);
    near(s.joint_angle(axle).unwrap(), 1.0, 0.01);
    s.run(60);
    near(s.spin(wheel), 3.0, 1e-4);
    s.set_joint_motor(axle, 0.0, 12.0).unwrap();
    s.run(15);
    near(s.spin(wheel), 1.5, 0.01);
}

#[test]
fn a_motor_between_two_bodies_turns_both_and_stops_at_its_limit() {
    let s = &mut Stage::new(1.0);
    s.weightless();
    let ids = [1.0, 3.0].map(|mass| s.add(|s| s.disc(1.0, 0.0, 0.0).rigid().mass(mass)));
    let axle =
        join(s, |_| Joint::hinge(ids[0], ids[1], [0.0; 2]).motor(1.0, 50.0).limits(-0.1, 2.0));
    s.run(60);
    near(s.spin(ids[0]), -0.75, 1e-3);
    near(s.spin(ids[1]), 0.25, 1e-3);
    s.run(120);
    near(s.joint_angle(axle).unwrap(), 2.0, 0.005);
}

#[test]
fn a_slider_runs_down_its_axis_to_its_limit_and_its_motor_lifts_it() {
    in_any_unit(|s| {
        let id = s.add(|s| s.a_crate(0.0, 0.0));
        let rail = join(s, |s| {
            Joint::slider(None, id, s.v(0.5, 0.5), [4.0, 3.0]).limits(-5.0 * s.unit, 0.0)
        });
        s.run(60);
        near_point(s.at(id), Vec2::new(0.8, 0.6) * -3.0, 0.02);
        s.run(60);
        near_point(s.at(id), [-4.0, -3.0], 0.01);
        near(s.angle(id), 0.0, 0.002);
        s.world.set_joint_motor(rail, 100.0 * s.unit, 8.0 * s.unit).unwrap();
        s.run(60);
        near(s.joint_distance(rail).unwrap() / s.unit, -4.0, 0.02);
    });
}

#[test]
fn a_weld_holds_a_beam_level_and_reports_its_load() {
    in_any_unit(|s| {
        let wall = s.add(|s| s.rect([2.0, 9.0], -0.9, 0.0).fixed());
        let beam = s.add(|s| s.rect([4.0, 0.5], 2.0, 0.0).rigid());
        let weld = join(s, |_| Joint::weld(wall, beam, [0.0; 2]));
        s.run(120);
        near_point(s.at(beam), [2.0, 0.0], 0.01);
        near_point(s.joint_force(weld).unwrap() / s.unit, [0.0, 20.0], 0.1);
        near(s.joint_torque(weld).unwrap() / (s.unit * s.unit), 40.0, 0.2);
    });
}

#[test]
fn a_cart_sags_on_its_springs_and_drives_at_its_wheels_speed() {
    in_any_unit(|s| {
        s.floor();
        let cart = s.add(|s| s.rect([3.0, 0.5], 0.0, 1.0).rigid().mass(20.0));
        let axles = [-1.0, 1.0].map(|x| {
            let wheel = s.add(|s| s.disc(0.4, x, 0.4).rigid().mass(1.0));
            join(s, |s| Joint::wheel(cart, wheel, s.v(x, 0.4), [0.0, 1.0]).springy(2.0, 0.7))
        });
        s.run(180);
        near(s.at(cart).y, 1.0 - 10.0 / (2.0 * TAU).powi(2), 0.008);
        for axle in axles {
            s.world.set_joint_motor(axle, -10.0, 10.0 * s.unit * s.unit).unwrap();
        }
        s.run(60);
        // Both torques drive the whole mass, and spin the wheels up.
        near(s.speed(cart).x, 20.0 / 0.4 / 23.0, 0.1);
        s.run(180);
        near(s.speed(cart).x, 4.0, 0.02);
    });
}

#[test]
fn a_grab_brings_a_body_to_the_pointer_and_never_through_a_wall() {
    for mass in [0.01, 1000.0] {
        in_any_unit(|s| {
            s.add(|s| s.rect([0.1, 200.0], 6.0, 0.0).fixed());
            let id = s.add(|s| s.a_crate(0.0, 0.0).mass(mass));
            let grab = join(s, |_| Joint::grab(id, [0.0; 2]));
            s.world.set_joint_target(grab, Vec2::new(3.0, 2.0) * s.unit).unwrap();
            s.run(60);
            near_point(s.at(id), [3.0, 2.0], 0.02);
            s.world.set_joint_target(grab, Vec2::new(90.0, 2.0) * s.unit).unwrap();
            s.run(120);
            near(s.at(id).x, 5.45, 0.1);
        });
    }
}
