//! Bodies that bounce.

use quadrille::{Collider, Id, Shape, Tile, Vec2};

use crate::stage::{Stage, anywhere, as_written, assert_close, assert_near, ball, rect};

/// Walls around the square from -5 to 5.
fn room(stage: &mut Stage) {
    if stage.random.bool() {
        let sides = |n| [[n, -6], [n, 5], [-6, n], [5, n]].map(|cell| (cell, Tile::SOLID));
        stage.tiles((-6..6).flat_map(sides));
    } else {
        let walls = Shape::closed_chain([[-5.0, -5.0], [5.0, -5.0], [5.0, 5.0], [-5.0, 5.0]]);
        stage.add(walls.unwrap(), [0.0, 0.0], Collider::fixed);
    }
}

#[track_caller]
fn assert_free_in_room(stage: &mut Stage, id: Id) {
    let (at, depth) = (stage.at(id), stage.depth(id));
    let is_inside = at.x.abs().max(at.y.abs()) < 5.0;
    assert!(depth < 0.01 && is_inside, "{:?} is {depth} deep at {at:?}", stage.world.shape(id));
}

#[test]
fn a_head_on_impact_follows_the_textbook() {
    anywhere(100, |stage| {
        let (mass, bounciness) = (stage.between(0.1, 10.0), stage.between(0.0, 1.0));
        let shape = if stage.random.bool() { ball(1.0) } else { rect(2.0, 2.0) };
        let a = stage.body(shape.clone(), [0.0, 0.0], [6.0, 0.0], 1.0);
        let b = stage.body(shape, [6.0, 0.0], [-2.0, 0.0], mass);
        stage.world.set_bounciness(b, bounciness).unwrap();
        stage.world.set_tag(b, 9).unwrap();
        stage.step(1.0);

        let (shared, within) = ((6.0 - 2.0 * mass) / (1.0 + mass), 20.0 * stage.grain());
        assert_near(
            stage.velocity(a),
            [shared - 8.0 * bounciness * mass / (1.0 + mass), 0.0],
            within,
        );
        assert_near(stage.velocity(b), [shared + 8.0 * bounciness / (1.0 + mass), 0.0], within);
        let [impact] = stage.impacts[..] else { panic!("{:?}", stage.impacts) };
        assert_eq!((impact.a, impact.b, impact.tag_b), (a, b, 9));
        assert_close(impact.fraction, 0.5, within);
        assert_close(impact.speed / stage.scale, 8.0, within);
        assert_near(stage.in_cells(impact.point - stage.point([4.0, 0.0])), Vec2::ZERO, within);
    });
}

#[test]
fn two_bullets_that_cross_within_a_step_hit_only_if_they_are_there_together() {
    for (lag, hits) in [(0.0, 1), (1.0, 0)] {
        anywhere(40, |stage| {
            let shape = if stage.random.bool() { ball(0.1) } else { rect(0.2, 0.2) };
            stage.body(shape.clone(), [-50.0, 0.0], [200.0, 0.0], 1.0);
            stage.body(shape, [0.03, -50.0 - lag], [0.0, 200.0], 1.0);
            stage.step(1.0);
            assert_eq!(stage.impacts.len(), hits);
        });
    }
}

#[test]
fn an_impact_passes_down_a_row_within_one_step() {
    as_written(|stage| {
        let speed = |n| [if n == 0 { 100.0 } else { 0.0 }, 0.0];
        let row: Vec<_> =
            (0..20).map(|n| stage.body(ball(1.0), [3.0 * n as f32, 0.0], speed(n), 1.0)).collect();
        stage.step(1.0);
        assert!(
            stage.impacts.iter().map(|it| (it.a, it.b)).eq(row.windows(2).map(|w| (w[0], w[1])))
        );
        stage.assert_at(row[19], [138.0, 0.0]);
    });
}

#[test]
fn at_the_limit_a_body_stops_at_its_last_contact_and_keeps_its_speed() {
    as_written(|stage| {
        room(stage);
        let body = stage.body(ball(1.0), [0.0, 0.0], [1000.0, 0.0], 1.0);
        stage.world.set_impact_limit(3);
        stage.step(1.0);
        assert_eq!((stage.impacts.len(), stage.velocity(body).x), (3, -1000.0));
        stage.assert_at(body, [4.0, 0.0]);
    });
}

#[test]
fn an_impact_on_a_grid_names_the_cell() {
    as_written(|stage| {
        stage.body(ball(0.5), [3.5, 4.0], [0.0, -5.0], 1.0);
        stage.floor(0..9);
        stage.step(1.0);
        let impact = stage.impacts[0];
        assert_eq!((impact.cell_a, impact.cell_b, impact.normal.y), (None, Some([3, 0]), -1.0));
    });
}

#[test]
fn only_free_solid_bodies_are_deflected() {
    as_written(|stage| {
        let moving = |collider: Collider| collider.velocity([4.0, 0.0]);
        stage.block([2.0, -9.0], [3.0, 20.0]);
        let ghosts = [
            stage.add(ball(0.5), [0.0, 0.0], |it| moving(it).sensor()),
            stage.add(ball(0.5), [0.0, 2.0], |it| moving(it).mask(2)),
            stage.add(ball(0.5), [0.0, 4.0], |it| moving(it).mass(f32::INFINITY)),
        ];
        let still = [
            stage.add(ball(0.5), [0.0, 6.0], |it| moving(it).fixed()),
            stage.add(ball(0.5), [0.0, 8.0], |it| moving(it).disabled()),
        ];
        stage.step(1.0);
        assert!(stage.impacts.is_empty());
        assert_eq!(ghosts.map(|id| stage.at(id).x), [4.0; 3]);
        assert_eq!(still.map(|id| stage.at(id).x), [0.0; 2]);
    });
}

#[test]
fn a_one_way_wall_lets_a_body_in_but_not_out() {
    anywhere(20, |stage| {
        let body = stage.body(ball(0.5), [0.0, -3.0], [0.0, 10.0], 1.0);
        stage.add(rect(9.0, 1.0), [0.0, -0.5], |it| it.one_way(Vec2::Y));
        stage.block([-9.0, 2.5], [9.0, 3.0]);
        (0..7).for_each(|_| stage.step(0.1));
        assert_near(stage.at(body), [0.0, 1.0], 20.0 * stage.grain());
    });
}

#[test]
fn a_bat_of_infinite_mass_never_presses_a_ball_through_a_wall() {
    anywhere(40, |stage| {
        room(stage);
        stage.body(rect(4.0, 30.0), [-3.0, 0.0], [1.0, 0.0], f32::INFINITY);
        let body = stage.body(ball(0.5), [2.0, 0.0], [0.0, 0.0], 1.0);
        for _ in 0..58 {
            stage.step(0.1);
            assert!(stage.at(body).x < 4.51);
        }
    });
}

#[test]
fn a_heap_at_one_point_spreads_out_inside_its_walls() {
    anywhere(8, |stage| {
        room(stage);
        let shape = if stage.random.bool() { ball(0.4) } else { rect(0.7, 0.7) };
        let heap: Vec<_> =
            (0..30).map(|_| stage.body(shape.clone(), [4.0, 4.0], [0.0; 2], 1.0)).collect();
        (0..300).for_each(|_| stage.step(0.1));
        for id in heap {
            assert_free_in_room(stage, id);
            assert_eq!(stage.velocity(id), Vec2::ZERO);
        }
    });
}

#[test]
fn shapes_of_every_kind_stay_in_a_room_and_keep_their_energy() {
    anywhere(16, |stage| {
        room(stage);
        let speed = 10_f32.powf(stage.between(-1.0, 1.5));
        let mut add = |n: usize| {
            let (figure, _) = stage.any_figure();
            let velocity = [stage.between(-speed, speed), stage.between(-speed, speed)];
            let at = [(n % 4) as f32 * 2.0 - 3.0, (n / 4) as f32 * 3.0 - 3.0];
            (stage.body(figure, at, velocity, 1.0 + n as f32), 1.0 + n as f32)
        };
        let bodies: Vec<_> = (0..12).map(&mut add).collect();
        let energy = |stage: &Stage| -> f32 {
            bodies.iter().map(|&(id, mass)| mass * stage.velocity(id).length_squared()).sum()
        };
        let before = energy(stage);
        for _ in 0..60 {
            stage.step(1.0);
            for &(id, _) in &bodies {
                assert_free_in_room(stage, id);
            }
        }
        assert_close(energy(stage) / before, 1.0, 1e-4);
    });
}

#[test]
fn a_dead_ball_slides_along_the_floor_under_gravity() {
    anywhere(40, |stage| {
        stage.floor(-5..70);
        let body = stage.body(ball(0.5), [0.0, 2.0], [8.0, 0.0], 1.0);
        stage.world.set_bounciness(body, 0.0).unwrap();
        for _ in 0..300 {
            let velocity = stage.velocity(body) - Vec2::Y * (40.0 / 60.0);
            stage.world.set_velocity(body, stage.vector(velocity)).unwrap();
            stage.step(1.0 / 60.0);
        }
        assert_close(stage.at(body).x, 40.0, 0.01 + 300.0 * stage.grain());
        assert_close(stage.at(body).y, 1.5, 8.0 * stage.grain());
    });
}

#[test]
fn a_body_that_starts_in_terrain_gets_out() {
    anywhere(40, |stage| {
        stage.tiles((-9..9).flat_map(|x| (-9..0).map(move |y| ([x, y], Tile::SOLID))));
        let (depth, velocity) = (stage.between(-0.4, 3.0), [0.1, stage.between(-1.0, 1.0)]);
        let body = stage.body(ball(0.5), [0.0, -depth], velocity, 1.0);
        stage.step(0.1);
        assert!(stage.at(body).y > 0.49);
    });
}

#[test]
fn a_rebound_meets_what_is_behind_it_in_any_unit_of_time() {
    for dt in [0.001, 1.0, 1000.0] {
        anywhere(10, |stage| {
            stage.block([2.0, -1.0], [3.0, 1.0]);
            stage.block([-31.0, -1.0], [-30.0, 1.0]);
            let body = stage.body(ball(1.0), [0.0, 0.0], [40.0 / dt, 0.0], 1.0);
            stage.step(dt);
            assert_eq!(stage.impacts.len(), 2);
            assert_close(stage.impacts[1].fraction, 31.0 / 40.0, stage.grain());
            stage.assert_at(body, [-20.0, 0.0]);
        });
    }
}

#[test]
fn a_body_that_is_leaving_a_floor_still_meets_a_wall_of_the_same_collider() {
    anywhere(20, |stage| {
        room(stage);
        let body = stage.body(ball(0.5), [0.0, -4.6], [8.0, 2.0], 1.0);
        stage.step(1.0);
        assert_near(stage.velocity(body), [-8.0, 2.0], 1e-4);
        assert_near(stage.at(body), [1.0, -2.6], 0.11);
    });
}
