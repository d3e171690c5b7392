//! Agents among rigid bodies, which are walls to them and pass over them.

use quadrille::{Collider, Id, Mover, Vec2};

use crate::stage::*;

fn step(stage: &mut Stage) {
    stage.world.step(1.0 / 60.0, &mut Vec::new()).unwrap();
}

fn crate_at(stage: &mut Stage, x: f32, speed: f32) -> Id {
    stage.wall(Collider::rect(2.0, 2.0).at([x, 0.0]).rigid().velocity([speed, 0.0]))
}

#[test]
fn a_crate_ploughs_through_a_crowd_and_loses_no_speed() {
    let mut stage = Stage::circles(lattice([10, 9], 0.9).map(|at| at - Vec2::Y * 3.6));
    let body = crate_at(&mut stage, -3.0, 6.0);
    for _ in 0..150 {
        stage.idle(1);
        assert!(stage.depth_in(&[body]) < 0.004);
        step(&mut stage);
    }
    assert_eq!(stage.world.velocity(body), Some(Vec2::X * 6.0));
    assert_near(stage.world.position(body).unwrap(), [12.0, 0.0], 1e-3);
}

#[test]
fn a_crowd_neither_pushes_a_crate_nor_wakes_it() {
    let mut stage = Stage::circles(lattice([6, 6], 0.9).map(|at| at - Vec2::new(7.0, 2.2)));
    let body = crate_at(&mut stage, 0.0, 0.0);
    for tick in 0..200 {
        stage.tick(|_, at| towards(Vec2::ZERO, at, STRIDE));
        step(&mut stage);
        assert!(stage.depth_in(&[body]) < 0.004);
        assert!(tick < 100 || stage.world.is_asleep(body) == Some(true));
    }
    assert_eq!(stage.world.position(body), Some(Vec2::ZERO));
    assert!(stage.positions.iter().any(|at| at.length() < 1.5));
}

#[test]
fn a_collider_holds_a_crate_up_only_while_it_is_no_agent() {
    let mut stage = Stage::default();
    stage.world.set_gravity([-10.0, 0.0]).unwrap();
    let (shelf, body) = (stage.agent(Collider::rect(1.0, 4.0)), crate_at(&mut stage, 1.5, 0.0));
    (0..200).for_each(|_| step(&mut stage));
    assert_eq!(stage.world.is_asleep(body), Some(true));

    stage.idle(1);
    let mut twin = stage.clone();
    twin.world.move_by(shelf, Vec2::ZERO, &Mover::top_down(), &mut Vec::new()).unwrap();
    for (stage, x) in [(&mut stage, 0.25), (&mut twin, 1.5)] {
        (0..30).for_each(|_| step(stage));
        assert_near(stage.world.position(body).unwrap(), [x, 0.0], 0.06);
    }
}
