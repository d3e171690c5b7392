//! Slopes, steps, snapping, ledges, walls and ceilings.

use quadrille::{Collider, Move, Shape, Side, Tile, Vec2};

use crate::stage::{anywhere, as_written, assert_close, assert_near, ball, capsule, rect};

#[test]
fn an_idle_mover_does_not_creep_down_a_slope() {
    anywhere(200, |stage| {
        let (degrees, (figure, _)) = (stage.between(0.0, 49.0), stage.any_figure());
        stage.ramp(degrees);
        let hero = stage.actor(figure, [5.0, 10.0]);
        stage.go(hero, [0.0, -20.0]);
        assert_close(stage.at(hero).x, 5.0, 8.0 * stage.grain());
        let rest = stage.go(hero, [0.0, -0.011]).position;
        for _ in 0..50 {
            let moved = stage.go(hero, [0.0, -0.011]);
            assert_eq!((moved.position, moved.grounded, moved.deflected), (rest, true, Vec2::ZERO));
        }
    });
}

#[test]
fn a_walker_keeps_its_speed_and_its_footing_over_hills() {
    anywhere(100, |stage| {
        let (up, down) = (Tile::SLOPE, Tile::SLOPE.flipped_x());
        let hills = [([2, 1], up), ([3, 1], Tile::SOLID), ([3, 2], up), ([4, 1], Tile::SOLID)];
        let more = [([4, 2], down), ([5, 1], down), ([6, 1], up), ([7, 1], down)];
        stage.tiles((-2..40).map(|x| ([x, 0], Tile::SOLID)).chain(hills).chain(more));
        let ((figure, half), speed) = (stage.any_figure(), stage.between(0.05, 0.25));
        let hero = stage.actor(figure, [0.0, 1.0 + half]);
        stage.go(hero, [0.0, -0.011]);
        while stage.at(hero).x < 10.0 {
            let before = stage.at(hero);
            let moved = stage.go(hero, [speed, -0.011]);
            assert!(moved.grounded && moved.wall.is_none(), "{before:?} {moved:?}");
            assert_close(stage.at(hero).x - before.x, speed, 8.0 * stage.grain());
        }
        assert_close(stage.at(hero).y, 1.0 + half, 8.0 * stage.grain());
    });
}

#[test]
fn a_steep_slope_is_a_wall_until_the_limit_is_raised() {
    anywhere(100, |stage| {
        let (degrees, (figure, half)) = (stage.between(52.0, 80.0), stage.any_figure());
        stage.block([-9.0, -1.0], [9.0, 0.0]);
        stage.ramp(degrees);
        stage.mover = stage.mover.step_height(0.3 * stage.scale * f32::from(stage.random.u8(..2)));
        let hero = stage.actor(figure, [-1.0, half]);
        let moved = (0..30).map(|_| stage.go(hero, [0.13, -0.011])).last().unwrap();
        assert!(moved.grounded && moved.wall.is_some(), "{moved:?}");
        assert_close(stage.at(hero).y, half, 8.0 * stage.grain());

        stage.mover = stage.mover.max_slope_degrees(degrees);
        (0..20).for_each(|_| assert!(stage.go(hero, [0.13, -0.011]).grounded));
        assert!(stage.at(hero).y > 3.0);
    });
}

#[test]
fn a_mover_slides_down_a_steep_slope_even_when_pushing_at_it() {
    anywhere(50, |stage| {
        stage.ramp(60.0);
        let (figure, _) = stage.any_figure();
        let hero = stage.actor(figure, [8.0, 17.0]);
        for _ in 0..30 {
            let before = stage.at(hero);
            assert!(!stage.go(hero, [0.5, -0.2]).grounded);
            assert!(stage.at(hero).y < before.y - 0.14);
        }
    });
}

#[test]
fn a_crevice_between_steep_slopes_is_ground_to_jump_from() {
    anywhere(100, |stage| {
        let [left, right] = [(); 2].map(|()| stage.between(0.5, 6.0));
        let crevice = Shape::chain([[-left, 10.0], [0.0, 0.0], [right, 10.0]]).unwrap();
        stage.add(crevice, [0.0, 0.0], Collider::fixed);
        let (figure, _) = stage.any_figure();
        let hero = stage.actor(figure, [0.0, 12.0]);
        let moved = (0..10).map(|_| stage.go(hero, [0.0, -3.0])).last().unwrap();
        assert!(moved.grounded && !moved.squeezed, "{moved:?}");
        let rest = stage.at(hero);
        assert!(!stage.go(hero, [0.0, 0.25]).grounded);
        stage.assert_at(hero, rest + Vec2::Y * 0.25);
    });
}

#[test]
fn stairs_are_walked_up_and_down_only_within_the_step_height() {
    anywhere(200, |stage| {
        let (rise, speed) = (stage.between(0.2, 0.38), stage.between(0.05, 0.9));
        stage.block([-9.0, -1.0], [30.0, 0.0]);
        (1..=4).for_each(|n| _ = stage.block([n as f32, 0.0], [30.0, rise * n as f32]));
        let (figure, half) = stage.any_figure();
        let hero = stage.actor(figure, [-1.0, half]);
        let ticks = (7.0 / speed) as usize;
        for (allowed, top) in [(0.9 * rise, 0.0), (rise, 4.0 * rise)] {
            stage.mover = stage.mover.step_height(allowed * stage.scale);
            (0..ticks).for_each(|_| assert!(stage.go(hero, [speed, -0.011]).grounded));
            assert_close(stage.at(hero).y, top + half, 8.0 * stage.grain());
        }
        (0..ticks + ticks / 3).for_each(|_| assert!(stage.go(hero, [-speed, -0.011]).grounded));
        assert_close(stage.at(hero).y, half, 8.0 * stage.grain());
    });
}

#[test]
fn a_step_needs_headroom_and_feet_on_the_ground() {
    anywhere(20, |stage| {
        stage.block([-9.0, -1.0], [9.0, 0.0]);
        stage.block([1.0, 0.0], [9.0, 0.5]);
        let roof = stage.block([-9.0, 2.2], [9.0, 3.0]);
        stage.mover = stage.mover.step_height(0.5 * stage.scale);
        let hero = stage.actor(rect(0.8, 1.8), [0.0, 0.9]);
        stage.go(hero, [2.0, -0.1]);
        stage.assert_at(hero, [0.6, 0.9]);
        stage.world.remove(roof);
        stage.put(hero, [0.0, 1.2]);
        stage.go(hero, [2.0, 0.0]);
        stage.assert_at(hero, [0.6, 1.2]);
    });
}

#[test]
fn snapping_pulls_down_no_farther_than_it_is_set_to() {
    for (snap, delta, end) in
        [(0.6, -0.01, 0.9), (0.4, -0.01, 1.4), (0.0, -0.01, 1.4), (9.0, 0.1, 1.5)]
    {
        anywhere(10, |stage| {
            stage.block([-9.0, -1.0], [9.0, 0.0]);
            stage.block([-9.0, 0.0], [0.0, 0.5]);
            stage.mover = stage.mover.snap(snap * stage.scale);
            let hero = stage.actor(rect(0.8, 1.8), [-1.0, 1.4]);
            stage.go(hero, [0.0, -0.1]);
            assert_eq!(stage.go(hero, [2.0, delta]).grounded, end < 1.0);
            assert_near(stage.at(hero), [1.0, end], 0.02);
        });
    }
}

#[test]
fn walls_ceilings_and_the_ground_are_told_apart() {
    anywhere(20, |stage| {
        let icy = Tile::SOLID.with_material(7);
        let room = stage.tiles((0..5).flat_map(|n| [([n, 0], icy), ([n, 5], icy), ([5, n], icy)]));
        let hero = stage.actor(capsule(), [2.5, 3.0]);
        let moved = stage.go(hero, [0.0, 4.0]);
        stage.assert_normal(moved.ceiling.unwrap(), [0.0, -1.0]);
        assert_eq!((moved.wall, moved.grounded, moved.deflected), (None, false, Vec2::ZERO));

        let moved = stage.go(hero, [4.0, -1.0]);
        stage.assert_normal(moved.wall.unwrap(), [-1.0, 0.0]);
        assert_near(stage.in_cells(moved.deflected), [0.0, -1.0], 1e-5);

        let ground = stage.go(hero, [1.0, -9.0]).ground.unwrap();
        assert_eq!((ground.id, ground.cell, ground.material), (room, Some([4, 0]), Some(7)));
        assert_eq!(stage.hits.len(), 2);
        stage.assert_at(hero, [4.6, 1.9]);
    });
}

#[test]
fn one_drop_goes_through_one_ledge_and_never_through_the_floor() {
    anywhere(100, |stage| {
        let ledge = Tile::one_way(Side::MaxY);
        stage
            .tiles((-9..9).flat_map(|x| [([x, 0], Tile::SOLID), ([x, 2], ledge), ([x, 4], ledge)]));
        let (figure, half) = stage.any_figure();
        let hero = stage.actor(figure, [0.0, 5.0 + half]);
        stage.go(hero, [0.0, 0.0]);
        assert!(!stage.go_with(hero, Move::by([0.0, 0.0]).drop_through(true)).grounded);
        (0..20).for_each(|_| _ = stage.go(hero, [0.2, -0.15]));
        assert_close(stage.at(hero).y, 3.0 + half, 8.0 * stage.grain());
        assert!(
            stage.go_with(hero, Move::by(stage.vector([0.0, -9.0])).drop_through(true)).grounded
        );
        assert_close(stage.at(hero).y, 1.0 + half, 8.0 * stage.grain());
    });
}

#[test]
fn a_mover_part_way_through_a_row_of_one_way_colliders_catches_on_no_joint() {
    anywhere(100, |stage| {
        let plank = |collider: Collider| collider.fixed().one_way([0.0, 1.0]);
        (0..12).for_each(|x| _ = stage.add(rect(1.0, 0.2), [x as f32, -0.1], plank));
        let (figure, half) = stage.any_figure();
        let height = half * stage.between(0.3, 0.9);
        let hero = stage.actor(figure, [0.0, height]);
        stage.go(hero, [10.0, 0.0]);
        stage.assert_at(hero, [10.0, height]);
    });
}

#[test]
fn a_one_way_floor_holds_where_a_one_way_ramp_crosses_it() {
    anywhere(100, |stage| {
        let plank = |collider: Collider| collider.fixed().one_way([0.0, 1.0]);
        stage.add(rect(20.0, 0.2), [0.0, -0.1], plank);
        stage.add(Shape::capsule([-3.0, -3.0], [3.0, 3.0], 0.1).unwrap(), [0.0, 0.0], plank);
        let (figure, half) = stage.any_figure();
        let hero = stage.actor(figure, [4.0, half + 0.1]);
        for _ in 0..80 {
            assert!(stage.go(hero, [-0.1, -0.2]).grounded);
        }
        assert_close(stage.at(hero).y, half, 8.0 * stage.grain());
    });
}

#[test]
fn a_jump_against_a_steep_slope_rises_no_more_than_it_would_have() {
    anywhere(50, |stage| {
        let (degrees, (figure, _)) = (stage.between(55.0, 80.0), stage.any_figure());
        stage.ramp(degrees);
        let hero = stage.actor(figure, [-2.0, 9.0]);
        stage.go(hero, [20.0, 0.0]);
        let before = stage.at(hero);
        assert!(stage.go(hero, [3.0, 0.5]).wall.is_some());
        stage.assert_at(hero, before + Vec2::new(0.5 / degrees.to_radians().tan(), 0.5));
    });
}

#[test]
fn a_mover_that_asks_for_no_move_stays_grounded_in_a_crevice() {
    anywhere(20, |stage| {
        let crevice = Shape::chain([[-6.0, 10.0], [0.0, 0.0], [6.0, 10.0]]).unwrap();
        stage.add(crevice, [0.0, 0.0], Collider::fixed);
        let hero = stage.actor(ball(0.5), [0.0, 3.0]);
        stage.go(hero, [0.0, -9.0]);
        assert!(stage.go(hero, [0.0, 0.0]).grounded);
    });
}

#[test]
fn the_default_snap_is_a_slopes_drop_up_to_two_fifths_of_the_height_plus_a_step() {
    // The tangent of 50° is 1.19, and the mover is 2 high.
    for (speed, step, reach) in [(0.25, 0.0, 0.298), (3.0, 0.0, 0.8), (3.0, 0.5, 1.3)] {
        for drop in [reach - 0.05, reach + 0.05] {
            anywhere(10, |stage| {
                stage.block([-9.0, -9.0], [9.0, -drop]);
                stage.block([-9.0, -9.0], [0.0, 0.0]);
                stage.mover = stage.mover.step_height(step * stage.scale);
                let hero = stage.actor(rect(1.0, 2.0), [0.4, 1.0]);
                assert!(stage.go(hero, [0.0, 0.0]).grounded);
                assert_eq!(stage.go(hero, [speed, 0.0]).grounded, drop < reach, "{drop}");
            });
        }
    }
}

#[test]
fn a_mover_that_lands_and_runs_off_an_edge_in_one_move_is_snapped_down() {
    anywhere(10, |stage| {
        stage.block([-9.0, -1.0], [9.0, 0.0]);
        stage.block([-9.0, 0.0], [0.0, 0.5]);
        stage.mover = stage.mover.snap(0.6 * stage.scale);
        let hero = stage.actor(rect(1.0, 2.0), [-2.0, 1.6]);
        assert!(stage.go(hero, [4.0, -0.4]).grounded);
        stage.assert_at(hero, [2.0, 1.0]);
    });
}

#[test]
fn a_step_is_measured_from_the_feet_wherever_the_origin_is() {
    for (feet, rise) in [0.0, -1.8, 3.0].into_iter().flat_map(|feet| [(feet, 0.25), (feet, 0.35)]) {
        anywhere(10, |stage| {
            stage.block([-9.0, -1.0], [9.0, 0.0]);
            stage.block([1.0, 0.0], [9.0, rise]);
            stage.mover = stage.mover.step_height(0.3 * stage.scale);
            let figure = Shape::capsule([0.0, feet + 0.4], [0.0, feet + 1.4], 0.4).unwrap();
            let hero = stage.actor(figure, [0.0, -feet]);
            (0..20).for_each(|_| _ = stage.go(hero, [0.1, -0.011]));
            let height = if rise < 0.3 { rise } else { 0.0 };
            assert_close(stage.at(hero).y + feet, height, 8.0 * stage.grain());
        });
    }
}

#[test]
fn either_end_of_a_one_way_plank_holds_a_ball_that_is_inside_another() {
    for side in [-1.0, 1.0] {
        as_written(|stage| {
            let plank = |collider: Collider| collider.fixed().one_way([0.0, 1.0]);
            stage.add(rect(2.0, 0.2), [0.0, -0.1], plank);
            stage.add(rect(9.0, 9.0), [0.0, 0.0], plank);
            let hero = stage.actor(ball(0.5), [0.995 * side, 1.0]);
            assert!(stage.go(hero, [0.0, -1.0]).grounded);
            stage.assert_at(hero, [0.995 * side, 0.5]);
        });
    }
}

#[test]
fn a_mover_that_is_snapped_down_keeps_none_of_its_fall() {
    anywhere(10, |stage| {
        stage.ramp(30.0);
        let hero = stage.actor(ball(0.5), [5.0, 6.0]);
        assert!(stage.go(hero, [0.0, -9.0]).grounded);
        let moved = stage.go(hero, [-0.5, -0.05]);
        assert!(moved.grounded);
        assert_near(stage.in_cells(moved.deflected), [-0.5, 0.0], 1e-4);
    });
}

#[test]
fn a_jump_against_a_step_does_not_climb_it() {
    anywhere(10, |stage| {
        stage.block([-9.0, -1.0], [9.0, 0.0]);
        stage.block([1.0, 0.0], [9.0, 0.4]);
        stage.mover = stage.mover.step_height(0.5 * stage.scale);
        let hero = stage.actor(rect(1.0, 2.0), [0.25, 1.0]);
        assert!(stage.go(hero, [0.0, 0.0]).grounded);
        stage.go(hero, [1.0, 0.1]);
        stage.assert_at(hero, [0.5, 1.1]);
    });
}

#[test]
fn a_mover_that_steers_away_from_a_steep_slope_slides_down_it_the_faster() {
    anywhere(10, |stage| {
        stage.ramp(60.0);
        let hero = stage.actor(ball(0.5), [-2.0, 9.0]);
        stage.go(hero, [20.0, 0.0]);
        let (before, downhill) = (stage.at(hero), Vec2::new(-0.5, -(0.75_f32.sqrt())));
        let delta = Vec2::new(-0.3, -1.0);
        stage.go(hero, delta);
        stage.assert_at(hero, before + downhill * delta.dot(downhill));
    });
}
