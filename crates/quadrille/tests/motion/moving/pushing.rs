//! Things that push and crush: each as a worked figure, and then its whole kind.

use quadrille::{Collider, Mover, Pose, Rotation, Shape, Tile, Vec2};

use crate::stage::{anywhere, as_written, assert_close, ball, rect};

#[test]
fn a_press_never_takes_any_shape_through_the_floor() {
    anywhere(200, |stage| {
        stage.any_floor(false);
        let (figure, half) = stage.any_odd_figure();
        let hero = stage.actor(figure, [0.3, half]);
        let thickness = stage.between(0.1, 3.0);
        let bottom = 2.0 * half + 0.25;
        let press = stage.actor(rect(30.0, thickness), [0.0, bottom + 0.5 * thickness]);
        let speed = 10_f32.powf(stage.between(-1.8, -0.3));
        for tick in 0..(bottom / speed) as usize {
            let sunk = speed * tick as f32;
            stage.put(press, [0.0, bottom + 0.5 * thickness - sunk]);
            let moved = stage.go(hero, [0.0, -0.01]);
            assert!(moved.squeezed == (sunk > 0.25) || (sunk - 0.25).abs() < 0.02, "{sunk}");
            assert!(moved.grounded);
            stage.assert_at(hero, [0.3, half]);
        }
    });
}

#[test]
fn a_rolling_boulder_pushes_a_ball_along_a_ledge() {
    anywhere(120, |stage| {
        stage.any_floor(true);
        let (radius, speed) = (stage.between(0.6, 1.4), stage.between(0.02, 0.2));
        let is_body = stage.random.bool();
        let small = stage.add(ball(0.5), [0.0, 0.5], |it| match is_body {
            true => it.mass(1.0).bounciness(0.0),
            false => it,
        });
        let boulder = stage.body(ball(radius), [-2.0, radius], [speed, 0.0], f32::INFINITY);
        for _ in 0..(6.0 / speed) as usize {
            stage.step(1.0);
            if !is_body {
                let moved = stage.go(small, [0.0, -0.01]);
                assert!(moved.grounded && !moved.squeezed);
            }
            assert_close(stage.at(small).y, 0.5, 0.001 + 8.0 * stage.grain());
        }
        assert!(stage.at(small).x > stage.at(boulder).x + 1.0);
    });
}

#[test]
fn a_fast_pusher_and_a_low_one_push_the_way_that_they_came() {
    for has_moved in [false, true] {
        for (size, from, to, height, start, end) in [
            ([8.0, 32.0], [0.0, 0.0], [9.0, 0.0], 11.0, [8.0, 0.0], [17.0, 0.0]),
            ([32.0, 2.0], [-20.0, 1.0], [-17.0, 1.0], 12.0, [0.0, 6.0], [3.0, 6.0]),
        ] {
            anywhere(10, |stage| {
                let pusher = stage.actor(rect(size[0], size[1]), from);
                let hero = stage.actor(rect(8.0, height), start);
                if has_moved {
                    stage.go(hero, [0.0, 0.0]);
                }
                stage.put(pusher, to);
                assert!(!stage.go(hero, [0.0, 0.0]).squeezed);
                stage.assert_at(hero, end);
            });
        }
    }
}

#[test]
fn a_push_goes_by_the_net_move_however_that_was_made() {
    anywhere(300, |stage| {
        stage.mover = Mover::top_down();
        let (width, height) = (stage.between(0.2, 3.0), stage.between(0.2, 3.0));
        let (y, gap) = (stage.between(-0.3, 0.3), stage.between(0.0, 0.1));
        let start = -0.5 - gap - 0.5 * width;
        let pusher = stage.actor(rect(width, height), [start, y]);
        let is_body = stage.random.bool();
        let hero =
            stage.add(rect(1.0, 1.0), [0.0; 2], |it| if is_body { it.mass(1.0) } else { it });
        let bystander = stage.actor(ball(0.5), [0.0, 50.0]);
        let react = |stage: &mut crate::stage::Stage| match is_body {
            true => stage.step(1.0),
            false => _ = stage.go(hero, [0.0, 0.0]),
        };
        react(stage);
        for _ in 0..stage.random.usize(..9) {
            let detour = [stage.between(-9.0, 9.0), stage.between(-9.0, 9.0)];
            stage.put(pusher, detour);
            stage.go(bystander, [0.1, 0.0]);
        }
        let travel = stage.between(0.15, 0.95 + width);
        let end = stage.point([start + travel, y]);
        stage.world.set_positions(&[pusher], &[end]).unwrap();
        react(stage);
        stage.assert_at(hero, [travel - gap, 0.0]);
    });
}

#[test]
fn a_teleport_pushes_by_the_shortest_way_and_a_jump_clean_past_not_at_all() {
    for (from, to, end) in [(-9.0, 0.75, -0.25), (-1.0, 0.75, 1.75), (-1.0, 1.5, 0.0)] {
        anywhere(10, |stage| {
            let pusher = stage.actor(rect(1.0, 9.0), [from, 0.0]);
            let hero = stage.actor(rect(1.0, 1.0), [0.0, 0.0]);
            stage.go(hero, [0.0, 0.0]);
            stage.put(pusher, [to, 0.0]);
            stage.go(hero, [0.0, 0.0]);
            stage.assert_at(hero, [end, 0.0]);
        });
    }
}

#[test]
fn a_collider_that_moved_before_the_mover_came_pushes_by_the_shortest_way() {
    as_written(|stage| {
        let pusher = stage.actor(rect(1.0, 9.0), [-1.0, 0.0]);
        stage.put(pusher, [0.75, 0.0]);
        let hero = stage.actor(rect(1.0, 1.0), [0.0, 0.0]);
        assert_eq!(stage.go(hero, [0.0, 0.0]).position.x, -0.25);
    });
}

#[test]
fn a_paddle_that_turns_sweeps_a_mover_before_it() {
    anywhere(60, |stage| {
        stage.mover = Mover::top_down();
        let paddle = stage.actor(rect(40.0, 0.1), [0.0, 0.0]);
        let (figure, half) = stage.any_figure();
        let hero = stage.actor(figure, [5.0, half + 0.05]);
        let pace = stage.between(0.02, 0.12);
        for tick in 0..8 {
            let turn = Rotation::radians(pace * tick as f32);
            stage.world.set_rotation(paddle, stage.frame.rotation * turn).unwrap();
            assert!(!stage.go(hero, [0.0, 0.0]).squeezed);
            assert!(turn.inverse().apply(stage.at(hero)).y > 0.4);
        }
    });
}

#[test]
fn a_mover_sunk_in_a_floor_of_boxes_leaves_by_the_nearer_side() {
    anywhere(300, |stage| {
        let (layers, size) = (stage.random.u8(1..=3), [1.0, 0.25][stage.random.usize(..2)]);
        for (x, y) in (-16..16).flat_map(|x| (0..layers).map(move |y| (x as f32, f32::from(y)))) {
            stage.block([x * size, (-1.0 - y) * size], [(x + 1.0) * size, -y * size]);
        }
        let (figure, half) = stage.any_figure();
        let depth = f32::from(layers) * size;
        let (x, y) = (stage.between(-1.0, 1.0), stage.between(0.05 - 0.5 * depth, half));
        let hero = stage.actor(figure, [x, y]);
        assert!(!stage.go(hero, [0.0, 0.0]).squeezed);
        // Many ways are the shortest but for rounding.
        assert_close(stage.at(hero).y, half, 8.0 * stage.grain());
        assert_close((stage.at(hero) - Vec2::new(x, y)).length(), half - y, 8.0 * stage.grain());
    });
    as_written(|stage| {
        (-5..5).for_each(|x| _ = stage.actor(rect(1.0, 1.0), [x as f32 + 0.5, -0.5]));
        let hero = stage.actor(rect(0.8, 1.6), [0.2, -0.1]);
        stage.go(hero, [0.0, 0.0]);
        stage.assert_at(hero, [0.2, 0.8]);
    });
}

#[test]
fn a_mover_that_grows_in_a_tight_place_stays_in_it() {
    anywhere(100, |stage| {
        if stage.random.bool() {
            stage.tiles((-30..30).flat_map(|x| [([x, -1], Tile::SOLID), ([x, 1], Tile::SOLID)]));
        } else {
            stage.any_floor(false);
            stage.block([-30.0, 1.0], [30.0, 1.1]);
        }
        let hero = stage.actor(rect(0.8, 0.8), [0.0, 0.4]);
        stage.go(hero, [0.0, 0.0]);
        let half = |y| (rect(0.8, 0.9), Pose::at([0.0, y]));
        let tall = [rect(0.8, 1.8), Shape::compound([half(-0.45), half(0.45)]).unwrap()];
        let tall = tall[stage.random.usize(..2)].scaled([stage.scale; 2]).unwrap();
        stage.world.set_shape(hero, tall).unwrap();
        for _ in 0..5 {
            assert!(stage.go(hero, [0.0, -0.1]).squeezed);
            stage.assert_at(hero, [0.0, 0.4]);
        }
    });
}

#[test]
fn movers_that_start_on_one_point_get_free_and_stay_within_their_walls() {
    anywhere(12, |stage| {
        stage.mover = Mover::top_down();
        stage.add(
            Shape::segment([-0.6, -999.0], [-0.6, 999.0]).unwrap(),
            [0.0; 2],
            Collider::fixed,
        );
        let (count, is_round) = ([2, 5, 20, 150][stage.random.usize(..4)], stage.random.bool());
        let shape = if is_round { ball(0.5) } else { rect(1.0, 1.0) };
        let movers: Vec<_> = (0..count).map(|_| stage.actor(shape.clone(), [0.0; 2])).collect();
        for _ in 0..200 {
            for (n, &id) in movers.iter().enumerate() {
                let way = Rotation::degrees(170.0 * (n as f32 + 0.5) / count as f32 - 85.0);
                stage.go(id, way.apply([0.4, 0.0]));
            }
        }
        for &id in &movers {
            let at: Vec2 = stage.at(id);
            assert!(at.x > -0.11 && at.length() > 60.0 && stage.depth(id) < 0.02, "{at:?}");
        }
    });
}
