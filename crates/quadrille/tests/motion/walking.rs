//! Steps, openings and seams, for any foot at any speed.

use quadrille::{Collider, Mover, Pose, Rotation, Shape, Tile, TileGrid, Vec2, World};

use crate::stage::{Stage, anywhere, assert_close, ball, rect};

/// Walls between these corners: as separate boxes, or as one compound.
fn build(stage: &mut Stage, blocks: &[[f32; 4]]) {
    if stage.random.bool() {
        return blocks.iter().for_each(|&[x0, y0, x1, y1]| _ = stage.block([x0, y0], [x1, y1]));
    }
    let part = |&[x0, y0, x1, y1]: &[f32; 4]| {
        (rect(x1 - x0, y1 - y0), Pose::at([(x0 + x1) / 2.0, (y0 + y1) / 2.0]))
    };
    stage.add(Shape::compound(blocks.iter().map(part)).unwrap(), [0.0; 2], Collider::fixed);
}

#[test]
fn a_mover_steps_through_a_low_doorway() {
    anywhere(10, |stage| {
        build(stage, &[[-99.0, -9.0, 99.0, 0.0], [0.0, 0.0, 99.0, 1.0], [0.0, 28.0, 99.0, 99.0]]);
        stage.mover = stage.mover.step_height(8.0 * stage.scale);
        let hero = stage.actor(rect(12.0, 24.0), [-6.0, 12.0]);
        stage.go(hero, [2.0, 0.0]);
        stage.assert_at(hero, [-4.0, 13.0]);
    });
}

#[test]
fn a_ball_gets_up_two_short_stairs() {
    anywhere(10, |stage| {
        build(stage, &[[-99.0, -9.0, 199.0, 0.0], [0.0, 0.0, 199.0, 4.0], [6.0, 4.0, 199.0, 8.0]]);
        stage.mover = stage.mover.step_height(4.0 * stage.scale);
        let hero = stage.actor(ball(6.0), [-6.0, 6.0]);
        (0..20).for_each(|_| _ = stage.go(hero, [7.0, -0.25]));
        assert_close(stage.at(hero).y, 14.0, 8.0 * stage.grain());
    });
}

/// Walks from x = -1 to `end`, and fails unless that takes hardly longer than on the flat.
fn walk(stage: &mut Stage, (figure, half): (Shape, f32), end: f32, floor: f32) {
    let speed = 10_f32.powf(stage.between(-2.0, 1.0)).max(30.0 * stage.grain());
    let weight = [0.0, 0.011, 0.25][stage.random.usize(..3)];
    let hero = stage.actor(figure.clone(), [-1.0, half]);
    for _ in 0..(1.05 * (end + 1.0) / speed) as usize + 1 {
        let moved = stage.go(hero, [speed, -weight]);
        assert!(moved.grounded && !moved.squeezed, "{figure:?} at {speed}, {:?}", stage.at(hero));
    }
    assert!(stage.at(hero).x > end, "{figure:?} at {speed} is stuck at {:?}", stage.at(hero));
    assert_close(stage.at(hero).y, floor + half, 8.0 * stage.grain());
}

#[test]
fn any_foot_at_any_speed_gets_up_any_flight_of_steps() {
    anywhere(600, |stage| {
        let limit = stage.between(0.1, 1.0);
        stage.mover = stage.mover.step_height(limit * stage.scale);
        let (mut blocks, mut x, mut y) = (vec![[-9.0, -1.0, 40.0, 0.0]], 0.0, 0.0);
        for _ in 0..stage.random.usize(1..12) {
            let rise = limit * stage.between(0.1, 1.3).min(1.0);
            blocks.push([x, y, 40.0, y + rise]);
            (x, y) = (x + stage.between(0.1, 1.2), y + rise);
        }
        build(stage, &blocks);
        let figure = stage.any_odd_figure();
        walk(stage, figure, x + 1.0, y);
    });
}

#[test]
fn any_foot_at_any_speed_gets_through_any_opening_that_it_fits() {
    anywhere(600, |stage| {
        let (limit, (figure, half)) = (stage.between(0.1, 1.5), stage.any_odd_figure());
        stage.mover = stage.mover.step_height(limit * stage.scale);
        let sill = limit * stage.between(0.03, 1.2).min(1.0);
        let spare = stage.between(-0.2, 0.3).max(2.0 * stage.grain());
        let lintel = [stage.between(-1.0, 0.5).max(0.0), sill + 2.0 * half + spare, 40.0, 9.0];
        build(stage, &[[-9.0, -1.0, 40.0, 0.0], [0.0, 0.0, 40.0, sill], lintel]);
        walk(stage, (figure, half), 2.0, sill);
    });
}

#[test]
fn a_step_with_a_steep_riser_is_climbed_at_any_speed() {
    anywhere(200, |stage| {
        stage.block([-9.0, -1.0], [40.0, 0.0]);
        let (rise, figure) = (stage.between(0.2, 0.5), stage.any_figure());
        let top = rise / stage.between(55.0, 110.0).to_radians().tan();
        let step = Shape::polygon([[0.0, 0.0], [40.0, 0.0], [40.0, rise], [top, rise]]);
        stage.add(step.unwrap(), [0.0; 2], Collider::fixed);
        stage.mover = stage.mover.step_height(0.5 * stage.scale);
        walk(stage, figure, 2.0, rise);
    });
}

#[test]
fn a_mover_crosses_from_one_turned_grid_to_the_next() {
    let mut world = World::new();
    for (rows, at) in [(3, [1042.9165, 1013.4491]), (4, [1045.787, 1013.749])] {
        let mut grid = TileGrid::new([0.7; 2]).unwrap();
        grid.fill_rect([0, 0], [4, rows], Tile::SOLID).unwrap();
        world
            .insert(Collider::tiles(grid).at(at).rotated(Rotation::degrees(20.0)).fixed())
            .unwrap();
    }
    let hero = world.insert(Collider::rect(0.56, 0.98).at([1044.5485, 1016.86993])).unwrap();
    for _ in 0..10 {
        let delta = [0.103_888_68, -0.007_777_779];
        world.move_by(hero, delta, &Mover::new(Vec2::Y), &mut Vec::new()).unwrap();
    }
    assert!(world.position(hero).unwrap().x > 1045.5);
}

#[test]
fn no_mover_catches_between_colliders_on_any_slope() {
    anywhere(400, |stage| {
        let one_way = stage.random.u8(..4) == 0;
        stage.any_floor(one_way);
        let (tilt, (figure, _)) =
            (Rotation::degrees(stage.between(-40.0, 40.0)), stage.any_odd_figure());
        let hero = stage.actor(figure, [0.0, 3.0]);
        stage.world.set_rotation(hero, stage.frame.rotation * tilt).unwrap();
        stage.mover = Mover::new(stage.vector(tilt.apply(Vec2::Y)));
        stage.go(hero, tilt.apply([0.0, -5.0]));
        let speed = stage.between(-0.15, 0.15);
        for _ in 0..80 {
            let before = stage.at(hero);
            let moved = stage.go(hero, tilt.apply([speed, -0.011]));
            assert!(moved.grounded && moved.wall.is_none(), "{before:?} {moved:?}");
            let run = tilt.inverse().apply(stage.at(hero) - before).x;
            assert_close(run, speed, 12.0 * stage.grain());
        }
    });
}

#[test]
fn no_body_catches_between_colliders() {
    anywhere(400, |stage| {
        let one_way = stage.random.u8(..4) == 0;
        stage.any_floor(one_way);
        let ((figure, half), speed) = (stage.any_odd_figure(), stage.between(2.0, 8.0));
        let body = stage.body(figure.clone(), [-8.0, half + 0.01], [speed, 0.0], 1.0);
        stage.world.set_bounciness(body, 0.0).unwrap();
        for _ in 0..120 {
            let velocity = stage.velocity(body) - Vec2::Y * (30.0 / 60.0);
            stage.world.set_velocity(body, stage.vector(velocity)).unwrap();
            stage.step(1.0 / 60.0);
        }
        let within = 0.002 + 50.0 * stage.grain();
        assert!(
            (stage.velocity(body).x / speed - 1.0).abs() < within,
            "{figure:?} {:?}",
            stage.velocity(body)
        );
        assert_close(stage.at(body).y, half, within);
    });
}
