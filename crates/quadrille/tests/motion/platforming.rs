//! Crouching, and being nudged round corners.

use quadrille::{Collider, Mover, Shape, Tile, Vec2};

use crate::stage::{Stage, anywhere, assert_close, ball, rect};

fn scaled(stage: &Stage, shape: &Shape) -> Shape {
    shape.scaled([stage.scale; 2]).unwrap()
}

#[test]
fn a_mover_crouches_under_a_ceiling_and_stands_only_where_there_is_room() {
    anywhere(200, |stage| {
        let one_way = stage.random.bool();
        stage.any_floor(one_way);
        let (tall, half) = stage.any_odd_figure();
        let ceiling = Shape::segment([2.0, 0.7], [6.0, 0.7]).unwrap();
        stage.add(ceiling, [0.0; 2], Collider::fixed);
        let hero = stage.actor(tall.clone(), [0.0, half]);
        let short = [rect(0.8, 0.6), ball(0.3)][stage.random.usize(..2)].clone();
        let (tall, short) = (scaled(stage, &tall), scaled(stage, &short));
        assert!(stage.world.change_shape(hero, short.clone(), &stage.mover).unwrap());
        stage.assert_at(hero, [0.0, 0.3]);
        for (x, has_room) in [(2.0, false), (4.0, false), (6.0, false), (8.0, true)] {
            assert!(stage.go(hero, [2.0, -0.1]).grounded);
            assert_eq!(stage.world.has_room(hero, &tall, &stage.mover).unwrap(), has_room, "{x}");
            assert_eq!(
                stage.world.change_shape(hero, tall.clone(), &stage.mover).unwrap(),
                has_room
            );
            assert_eq!(stage.world.shape(hero), Some(if has_room { &tall } else { &short }));
            assert!(stage.go(hero, [0.0, -0.1]).grounded);
            stage.assert_at(hero, [x, if has_room { half } else { 0.3 }]);
        }
    });
}

#[test]
fn a_change_of_shape_keeps_the_ride_whether_the_lift_moves_before_or_after() {
    anywhere(100, |stage| {
        let facing = stage.random.bool().then_some(Vec2::Y);
        let lift = stage.actor(rect(4.0, 1.0), [0.0, -0.5]);
        stage.world.set_one_way(lift, facing).unwrap();
        let hero = stage.actor(rect(0.8, 1.0), [0.0, 0.5]);
        stage.go(hero, [0.0, 0.0]);
        for _ in 0..10 {
            let to = stage.at(lift) + Vec2::new(stage.between(-2.0, 2.0), stage.between(-2.0, 2.0));
            let ((figure, half), is_before) = (stage.any_figure(), stage.random.bool());
            if is_before {
                stage.put(lift, to.into());
            }
            assert!(stage.world.change_shape(hero, scaled(stage, &figure), &stage.mover).unwrap());
            stage.put(lift, to.into());
            assert!(stage.go(hero, [0.0, -0.1]).grounded);
            assert_close(
                (stage.at(hero) - to - Vec2::Y * (half + 0.5)).length(),
                0.0,
                30.0 * stage.grain(),
            );
        }
    });
}

#[test]
fn a_mover_that_lies_down_gives_way_to_a_wall_and_a_slope() {
    anywhere(40, |stage| {
        stage.block([-9.0, -1.0], [0.0, 0.0]);
        stage.block([-9.0, 0.0], [-5.0, 9.0]);
        stage.ramp(30.0);
        let prone = scaled(stage, &rect(1.8, 0.6));
        for (x, end) in [(-4.6, [-4.1, 0.3]), (-2.0, [-2.0, 0.3])] {
            let hero = stage.actor(rect(0.8, 1.8), [x, 0.9]);
            assert!(stage.world.change_shape(hero, prone.clone(), &stage.mover).unwrap());
            stage.assert_at(hero, end);
        }
        let hero = stage.actor(ball(0.4), [9.0, 9.0]);
        stage.go(hero, [0.0, -9.0]);
        assert!(stage.world.change_shape(hero, prone, &stage.mover).unwrap());
        assert!(stage.go(hero, [0.0, 0.0]).grounded && stage.depth(hero) < 8.0 * stage.grain());
    });
}

#[test]
fn a_jump_is_nudged_round_a_corner_by_no_more_than_it_must_or_may() {
    anywhere(300, |stage| {
        let side = if stage.random.bool() { 1.0 } else { -1.0 };
        match stage.random.usize(..3) {
            0 => stage.add(rect(4.0, 1.0), [2.0 * side, 3.5], Collider::fixed),
            1 => stage.add(
                Shape::segment([0.0; 2], [4.0 * side, 0.0]).unwrap(),
                [0.0, 3.0],
                Collider::fixed,
            ),
            _ => stage.tiles([([if side > 0.0 { 0 } else { -1 }, 3], Tile::SOLID)]),
        };
        stage.mover = stage.mover.corner_correction(0.25 * stage.scale);
        let (is_box, clip) =
            (stage.random.bool(), [stage.between(0.02, 0.23), 0.3][stage.random.usize(..2)]);
        let figure = if is_box { rect(0.8, 1.8) } else { crate::stage::capsule() };
        let hero = stage.actor(figure, [(clip - 0.4) * side, 1.0]);
        let moved = stage.go(hero, [0.0, 3.0]);
        if clip < 0.25 {
            assert_eq!((moved.ceiling, moved.wall), (None, None));
            stage.assert_at(hero, [-0.4 * side, 4.0]);
        } else {
            assert!(moved.ceiling.is_some() && stage.at(hero).y < 3.5);
        }
    });
}

#[test]
fn a_top_down_mover_is_nudged_into_a_doorway_of_its_own_width_but_not_along_a_wall() {
    anywhere(200, |stage| {
        let has_door = stage.random.u8(..4) > 0;
        stage.tiles((-9..9).filter(|&y| y != 0 || !has_door).map(|y| ([2, y], Tile::SOLID)));
        stage.mover = Mover::top_down().corner_correction(0.3 * stage.scale);
        let figure = if stage.random.bool() { rect(1.0, 1.0) } else { ball(0.5) };
        let y = 0.5 + stage.between(0.03, 0.28) * if stage.random.bool() { 1.0 } else { -1.0 };
        let hero = stage.actor(figure, [0.0, y]);
        (0..10).for_each(|_| _ = stage.go(hero, [0.4, 0.0]));
        stage.assert_at(hero, if has_door { [4.0, 0.5] } else { [1.5, y] });
    });
}
