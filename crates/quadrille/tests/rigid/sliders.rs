//! Sliders whose axes turn, and the ends of their travel.

use quadrille::{Joint, Vec2};

use crate::stage::*;

#[test]
fn a_bead_on_a_spinning_rod_flies_out_as_the_hyperbolic_cosine() {
    in_any_unit(|s| {
        s.weightless();
        let rod = s.add(|s| s.rect([9.0, 0.1], 0.0, 0.0).mass(f32::INFINITY).angular_velocity(3.0));
        let bead = s.add(|s| s.disc(0.2, 1.0, 0.0).rigid().velocity(s.v(0.0, 3.0)));
        let joint = Joint::slider(rod, bead, s.v(1.0, 0.0), Vec2::X);
        s.insert_joint(joint).unwrap();
        s.run(40);
        let along = s.rotation(rod).unwrap().inverse().apply(s.at(bead));
        near(along.x, 2.0_f32.cosh(), 0.06);
        near(along.y, 0.0, 0.01);
    });
}

#[test]
fn two_free_bodies_on_a_slider_keep_their_angular_momentum() {
    in_any_unit(|s| {
        s.weightless();
        let rod = s.add(|s| s.rect([4.0, 0.5], 0.0, 0.0).rigid().angular_velocity(2.0));
        let bead = s.add(|s| s.a_crate(1.0, 0.0).velocity(s.v(1.0, 2.0)).angular_velocity(2.0));
        let joint = Joint::slider(rod, bead, s.v(1.0, 0.0), Vec2::X);
        let (joint, before) = (s.insert_joint(joint).unwrap(), s.momentum(&[rod, bead]));
        s.run(60);
        assert!(s.joint_distance(joint).unwrap() > s.unit);
        near(s.momentum(&[rod, bead]).1, before.1, 0.01 * before.1);
    });
}

#[test]
fn a_limit_slows_nothing_before_it_is_reached() {
    in_any_unit(|s| {
        let id = s.add(|s| s.a_crate(0.0, 0.0).velocity(s.v(6.0, 0.0)));
        let joint = Joint::slider(None, id, Vec2::ZERO, Vec2::X).limits(-s.unit, 0.95 * s.unit);
        s.insert_joint(joint).unwrap();
        s.run(9);
        near(s.speed(id).x, 6.0, 1e-4);
        s.run(9);
        near(s.at(id).x, 0.95, 1e-3);
    });
}

#[test]
fn a_piston_is_driven_through_its_own_housing_at_any_speed() {
    in_any_unit(|s| {
        let housing = s.add(|s| s.rect([0.2, 4.0], 1.0, 0.0).fixed());
        let piston = s.add(|s| s.a_crate(0.0, 0.0));
        let joint = Joint::slider(housing, piston, Vec2::ZERO, Vec2::X);
        let joint = joint.motor(180.0 * s.unit, f32::INFINITY);
        s.insert_joint(joint).unwrap();
        s.run(1);
        near(s.at(piston).x, 3.0, 0.01);
    });
}

#[test]
fn a_row_of_brakes_bears_the_same_weight_when_the_length_of_a_step_changes() {
    in_any_unit(|s| {
        s.set_sleeping(false);
        let mut above = None;
        for y in (1..=8_u8).map(|link| -f32::from(link)) {
            let link = s.add(|s| s.a_crate(0.0, y));
            let slider = Joint::slider(above.replace(link), link, s.v(0.0, y), Vec2::Y);
            s.insert_joint(slider.motor(0.0, f32::INFINITY)).unwrap();
        }
        s.run(120);
        let top = s.joint_ids().next().unwrap();
        for dt in [0.5 * DT, DT] {
            s.step(dt, &mut Vec::new()).unwrap();
            near(s.joint_force(top).unwrap().y / s.unit, 80.0, 1.0);
        }
    });
}
