//! Grids and shapes that move and turn.

use std::f32::consts::{FRAC_PI_2, PI};

use quadrille::{Collider, Id, Move, Mover, Pose, Response, Rotation, Shape, Tile};

use crate::stage::{Stage, anywhere, assert_close, assert_near, ball, rect};

/// An arm from the origin to (30, 1), as a grid or as a shape.
fn arm(stage: &mut Stage) -> Id {
    stage.mover = Mover::top_down();
    if stage.random.bool() {
        return stage.floor(0..30);
    }
    stage.actor(
        Shape::polygon([[0.0, 0.0], [30.0, 0.0], [30.0, 1.0], [0.0, 1.0]]).unwrap(),
        [0.0; 2],
    )
}

#[test]
fn a_spinning_arm_stops_at_a_thin_post() {
    anywhere(60, |stage| {
        let (distance, bearing) = (stage.between(5.0, 29.0), stage.between(0.5, 5.5));
        let at = [distance * bearing.cos(), distance * bearing.sin()];
        let post = stage.add(ball(0.05), at, Collider::fixed);
        let ship = arm(stage);
        let moved = stage.go_with(ship, Move::by([0.0, 0.0]).turn(2.0 * PI));
        let expected = bearing - (1.05 / distance).asin();
        assert_close(moved.turned, expected, (0.003 + 8.0 * stage.grain()) / distance);
        assert_eq!((stage.hits.len(), stage.hits[0].id), (1, post));
        assert_close(stage.hits[0].fraction, expected / (2.0 * PI), 1e-3);
        stage.assert_at(ship, [0.0, 0.0]);
    });
}

#[test]
fn a_spinning_arm_stops_at_a_wall_of_tiles_and_can_turn_back() {
    anywhere(30, |stage| {
        stage.tiles((-40..40).map(|x| ([x, 20], Tile::SOLID)));
        let ship = arm(stage);
        let expected = (20.0 / 30_f32.hypot(1.0)).asin() - (1.0_f32 / 30.0).atan();
        assert_close(stage.go_with(ship, Move::by([0.0, 0.0]).turn(PI)).turned, expected, 1e-3);
        assert_eq!(stage.hits[0].cell.map(|[_, y]| y), Some(20));
        assert_close(stage.go_with(ship, Move::by([0.0, 0.0]).turn(0.3)).turned, 0.0, 1e-3);
        assert_eq!(stage.go_with(ship, Move::by([0.0, 0.0]).turn(-0.5)).turned, -0.5);
    });
}

#[test]
fn a_ship_lands_and_slides_along_tiles() {
    anywhere(30, |stage| {
        stage.tiles((-9..90).map(|x| ([x, -4], Tile::SOLID)));
        let ship = arm(stage);
        stage.go(ship, [10.0, -6.0]);
        assert!(stage.hits[0].cell.is_some());
        stage.assert_normal(stage.hits[0].normal, [0.0, 1.0]);
        for _ in 0..10 {
            stage.go(ship, [3.3, -0.1]);
        }
        assert_near(stage.at(ship), [43.0, -3.0], 20.0 * stage.grain());
    });
}

#[test]
fn a_free_turn_is_about_the_pivot() {
    anywhere(20, |stage| {
        let ship = arm(stage);
        let request =
            Move::by(stage.vector([1.0, 2.0])).turn(FRAC_PI_2).about([10.0 * stage.scale, 0.0]);
        let moved = stage.go_with(ship, request);
        assert_eq!(moved.turned, FRAC_PI_2);
        assert_close((moved.rotation * stage.frame.rotation.inverse()).sin(), 1.0, 1e-6);
        stage.assert_at(ship, [11.0, -8.0]);
    });
}

#[test]
fn a_tank_pushes_off_a_wall_unless_it_is_boxed_in_or_told_to_stop() {
    anywhere(30, |stage| {
        stage.block([-9.0, -2.0], [9.0, -0.5]);
        let tank = stage.actor(rect(2.0, 1.0), [0.0, 0.0]);
        let quarter = Move::by([0.0, 0.0]).turn(FRAC_PI_2);
        let pushing = Mover::top_down().push_off(true);
        let roof = stage.block([-9.0, 0.5], [9.0, 2.0]);
        stage.mover = pushing;
        let moved = stage.go_with(tank, quarter);
        assert!(moved.turned < 0.02 && !moved.squeezed);

        stage.world.remove(roof);
        stage.mover = pushing.respond(1, Response::Stop);
        assert!(stage.go_with(tank, quarter).turned < 0.02);
        stage.mover = pushing;
        assert_eq!(stage.go_with(tank, quarter).turned, FRAC_PI_2);
        assert_near(stage.at(tank), [0.0, 1.25_f32.sqrt() - 0.5], 0.02);
    });
}

#[test]
fn an_arm_that_travels_as_it_turns_stops_at_a_thin_post() {
    anywhere(30, |stage| {
        // Half way or sooner, the arm's upper side reaches the post, 25 along.
        let (share, travel) = (stage.between(0.2, 0.5), stage.between(5.0, 30.0));
        let post =
            Pose::new([travel * share, 0.0], Rotation::radians(share)).to_world([25.0, 1.05]);
        stage.add(ball(0.05), post.to_array(), Collider::fixed);
        let ship = arm(stage);
        let moved = stage.go_with(ship, Move::by(stage.vector([travel, 0.0])).turn(1.0));
        assert_close(moved.turned, share, 0.02);
    });
}
