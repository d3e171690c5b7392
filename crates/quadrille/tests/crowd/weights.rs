//! Heavy agents among light ones.

use fastrand::Rng;
use quadrille::{Collider, Rotation, Vec2};

use crate::stage::*;

#[test]
fn each_of_many_lone_pairs_parts_by_its_masses_and_ends_just_touching() {
    // So many that most are solved eight at a time, and some lie across two bands.
    let (rng, mut stage, mut ends) = (&mut Rng::with_seed(1), Stage::default(), Vec::new());
    for at in lattice([120, 120], 3.0) {
        let (at, way) =
            (at + within(rng, 0.3), Rotation::degrees(360.0 * rng.f32()).apply(Vec2::X));
        stage.agent(Collider::circle(RADIUS).at(at).density(3.0));
        stage.agent(Collider::circle(RADIUS).at(at + way * 0.6));
        ends.extend([at - way * 0.05, at + way * 0.75]);
    }
    stage.idle(1);
    stage.positions.iter().zip(ends).for_each(|(&at, end)| assert_near(at, end, 1e-3));
}

#[test]
fn a_rigid_agent_yields_by_its_mass() {
    let mut stage = Stage::circles([[0.4, 0.0]]);
    stage.agent(Collider::circle(RADIUS).rigid().density(3.0));
    stage.idle(1);
    assert_near(stage.positions[1], [-0.1, 0.0], 1e-4);
}

#[test]
fn a_light_agent_does_not_hold_back_a_heavy_one() {
    for way in [Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y] {
        let mut stage = Stage::circles([way * 0.6]);
        stage.agent(Collider::circle(RADIUS).density(1e4));
        stage.tick(|number, _| way * [0.0, STRIDE][number]);
        assert_near(stage.positions[1], way * STRIDE, 1e-3);
    }
}
