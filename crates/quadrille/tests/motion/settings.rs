//! What each of a mover's settings does, and where that ends, against figures on paper.

use quadrille::{Collider, Move, Mover, Response, Rotation, Shape, Vec2, World};

use crate::among_rigid::{TICK, step};
use crate::stage::*;

#[test]
fn a_short_snap_still_keeps_a_runner_down_over_a_crest() {
    as_written(|stage| {
        stage.mover = stage.mover.snap(0.01);
        let hill = Shape::polygon([[0.0, 0.0], [20.0, 0.0], [20.0, 2.0], [4.0, 2.0]]).unwrap();
        stage.add(hill, [0.0; 2], Collider::fixed);
        let id = stage.actor(rect(1.0, 1.0), [1.5, 1.5]);
        assert!(stage.go(id, [0.0, -0.1]).grounded && stage.go(id, [6.0, -0.1]).grounded);
        stage.assert_at(id, [7.5, 2.5]);
    });
}

#[test]
fn a_jump_is_not_nudged_against_the_way_that_it_is_steered() {
    for (steer, top) in [(0.01, 1.0), (-0.01, 3.0)] {
        as_written(|stage| {
            stage.mover = stage.mover.corner_correction(0.2);
            stage.block([0.4, 1.5], [5.0, 2.5]);
            let id = stage.actor(rect(1.0, 1.0), [0.0; 2]);
            assert_close(stage.go(id, [steer, 3.0]).position.y, top, 1e-5);
        });
    }
}

#[test]
fn a_mover_bounces_by_its_own_bounciness_if_that_is_the_lesser() {
    as_written(|stage| {
        stage.mover = Mover::top_down().respond(u64::MAX, Response::Bounce);
        stage.block([2.5, -5.0], [3.5, 5.0]);
        let id = stage.add(ball(0.5), [0.0; 2], |it| it.bounciness(0.25));
        stage.go(id, [4.0, 0.0]);
        stage.assert_at(id, [1.5, 0.0]);
    });
}

#[test]
fn a_stop_ends_the_turn_too() {
    as_written(|stage| {
        stage.mover = Mover::top_down().respond(u64::MAX, Response::Stop);
        stage.block([2.5, -5.0], [3.5, 5.0]);
        let id = stage.actor(ball(0.5), [0.0; 2]);
        let moved = stage.go_with(id, Move::by([4.0, 0.0]).turn(2.0));
        stage.assert_at(id, [2.0, 0.0]);
        // A turn is made in steps of a tenth of a radian.
        assert_close(moved.turned, 1.0, 0.11);
    });
}

#[test]
fn a_squeezed_mover_has_room_to_shrink_but_not_to_grow() {
    as_written(|stage| {
        stage.block([-50.0, -9.0], [50.0, 0.0]);
        stage.block([-50.0, 0.9], [50.0, 9.0]);
        let id = stage.actor(rect(1.0, 1.0), [0.0, 0.5]);
        assert!(stage.go(id, [0.0; 2]).squeezed);
        let has_room = |height| stage.world.has_room(id, &rect(1.0, height), &stage.mover).unwrap();
        assert_eq!([0.5, 2.0].map(has_room), [true, false]);
    });
}

#[test]
fn a_ledge_that_was_dropped_through_holds_again_once_it_has_been_left_behind() {
    as_written(|stage| {
        let ledge = stage.add(rect(9.0, 0.2), [0.0, -0.1], |it| it.one_way(Vec2::Y));
        let id = stage.actor(rect(1.0, 1.0), [0.0, 0.5]);
        stage.go(id, [0.0, -0.1]);
        stage.go_with(id, Move::by([0.0, -0.5]).drop_through(true));
        (0..4).for_each(|_| _ = stage.go(id, [0.0, -1.0]));
        stage.put(ledge, [0.0, -10.1]);
        assert!(stage.go(id, [0.0, -20.0]).grounded);
        stage.assert_at(id, [0.0, -9.5]);
    });
}

/// The velocity of a floating block of mass 100, one tick after a ball of 20 has run into it.
fn shoved(degrees: f32) -> Vec2 {
    let mut world = World::new();
    world.set_gravity([0.0, -10.0]).unwrap();
    let block = Collider::rect(4.0, 4.0).at([2.0, 0.0]).rotated(Rotation::degrees(degrees));
    let block = block.rigid().mass(100.0).rotation_locked().gravity_scale(0.0);
    let block = world.insert(block).unwrap();
    let hero = world.insert(Collider::circle(0.5).at([-0.8, 0.0])).unwrap();
    world.move_by(hero, [0.4, 0.0], &Mover::new(Vec2::Y).mass(20.0), &mut Vec::new()).unwrap();
    step(&mut world);
    world.velocity(block).unwrap()
}

#[test]
fn a_walker_pushes_level_and_with_four_times_its_weight() {
    for degrees in [0.0, -20.0] {
        assert_near(shoved(degrees), [4.0 * 20.0 * 10.0 / 100.0 * TICK, 0.0], 1e-4);
    }
}
