//! Which side of a one-way surface a thing is on, while either of them moves or changes.

use quadrille::{Collider, Id, Move, Rotation, Shape, Side, Tile, Vec2};

use crate::stage::{Stage, anywhere, assert_close, ball, rect};

/// A ledge of any kind with its top at y = 0, and its origin there too.
fn any_ledge(stage: &mut Stage) -> Id {
    let top = [[-20.0, 0.0], [20.0, 0.0]];
    let shape = match stage.random.usize(..4) {
        0 => return stage.tiles((-20..20).map(|x| ([x, -1], Tile::one_way(Side::MaxY)))),
        1 => Shape::segment(top[0], top[1]),
        2 => Shape::chain([top[0], [0.1, 0.0], top[1]]),
        _ => Shape::polygon([top[0], top[1], [20.0, -0.5], [-20.0, -0.5]]),
    };
    stage.add(shape.unwrap(), [0.0; 2], |it| it.one_way(Vec2::Y))
}

#[test]
fn a_drop_goes_through_a_ledge_that_is_sinking() {
    anywhere(20, |stage| {
        let ledge = any_ledge(stage);
        let hero = stage.actor(rect(12.0, 24.0), [0.0, 12.0]);
        stage.go(hero, [0.0, 0.0]);
        stage.put(ledge, [0.0, -1.0]);
        stage.go_with(hero, Move::by(stage.vector([0.0, -0.25])).drop_through(true));
        stage.put(ledge, [0.0, -2.0]);
        assert!(!stage.go(hero, [0.0, -1.0]).grounded);
        stage.assert_at(hero, [0.0, 9.75]);
    });
    anywhere(100, |stage| {
        let (ledge, (figure, half)) = (any_ledge(stage), stage.any_figure());
        let (hero, speed) = (stage.actor(figure, [0.0, half]), stage.between(0.0, 0.1));
        stage.go(hero, [0.0, 0.0]);
        for tick in 1..40 {
            stage.put(ledge, [0.0, -speed * tick as f32]);
            let fall = Move::by(stage.vector([0.0, -0.011 * tick as f32]));
            assert!(!stage.go_with(hero, fall.drop_through(tick == 1)).grounded);
        }
        stage.go(hero, [0.0, 20.0]);
        assert!(stage.go(hero, [0.0, -30.0]).grounded);
    });
}

#[test]
fn a_rising_ledge_picks_up_a_mover_that_was_put_on_it() {
    anywhere(100, |stage| {
        let ledge = any_ledge(stage);
        let hero = stage.actor(rect(12.0, 24.0), [0.0, 12.0]);
        if stage.random.bool() {
            stage.go(hero, [0.0, 0.0]);
        }
        let mut edits = [(hero, [1.0, 12.0]), (ledge, [0.0, 1.0])];
        if stage.random.bool() && stage.go(hero, [0.0, 0.0]).grounded {
            edits.reverse();
        }
        edits.into_iter().for_each(|(id, at)| stage.put(id, at));
        assert!(stage.go(hero, [0.0, -0.25]).grounded);
        stage.assert_at(hero, [1.0, 13.0]);
    });
}

#[test]
fn a_mover_that_is_put_part_way_through_a_ledge_falls() {
    anywhere(40, |stage| {
        any_ledge(stage);
        let hero = stage.actor(rect(1.0, 2.0), [0.0, 1.0]);
        stage.go(hero, [0.0, 0.0]);
        stage.put(hero, [0.0, 0.9]);
        assert!(!stage.go(hero, [0.0, -0.1]).grounded);
    });
}

/// A mover or a body, and a function that lets it fall a little.
fn any_thing(stage: &mut Stage, shape: Shape, at: [f32; 2]) -> (Id, impl Fn(&mut Stage) + use<>) {
    let (id, is_body) = (stage.actor(shape, at), stage.random.bool());
    stage.world.set_bounciness(id, 0.0).unwrap();
    let fall = move |stage: &mut Stage| {
        if is_body {
            let velocity = stage.world.velocity(id).unwrap() + stage.vector([0.0, -10.0 / 60.0]);
            stage.world.set_velocity(id, velocity).unwrap();
        }
        stage.step(1.0 / 60.0);
        if !is_body {
            stage.go(id, [0.0, -0.003]);
        }
    };
    (id, fall)
}

#[test]
fn a_thing_that_grows_or_turns_into_a_ledge_stays_on_top() {
    anywhere(300, |stage| {
        any_ledge(stage);
        let height = stage.between(0.0, 0.2) * f32::from(stage.random.u8(..2));
        let (id, fall) = any_thing(stage, rect(1.8, 0.3), [0.0, 0.15 + height]);
        fall(stage);
        let (figure, mut half) = stage.any_figure();
        if stage.random.bool() {
            stage.world.set_shape(id, figure.scaled([stage.scale; 2]).unwrap()).unwrap();
        } else {
            half = 0.9;
            stage.world.set_rotation(id, stage.frame.rotation * Rotation::degrees(90.0)).unwrap();
        }
        fall(stage);
        assert_close(stage.at(id).y, half, 8.0 * stage.grain());
    });
}

#[test]
fn a_bridge_that_changes_shape_keeps_what_is_on_it() {
    anywhere(100, |stage| {
        let sagging = |y| Shape::chain([[-9.0, 1.0], [-2.0, y], [2.0, y], [8.0, -1.0]]).unwrap();
        let bridge = stage.add(sagging(-0.5), [0.0; 2], |it| it.one_way(Vec2::Y));
        let (figure, half) = stage.any_figure();
        let (id, fall) = any_thing(stage, figure, [0.0, half - 0.5]);
        let rise = stage.between(0.02, 0.3);
        for tick in 0..5 {
            let y = rise * tick as f32 - 0.5;
            stage.world.set_shape(bridge, sagging(y).scaled([stage.scale; 2]).unwrap()).unwrap();
            fall(stage);
            stage.assert_at(id, [0.0, y + half]);
        }
    });
}

#[test]
fn a_mover_that_rolls_along_a_ledge_stays_on_it() {
    anywhere(40, |stage| {
        any_ledge(stage);
        let hero = stage.actor(rect(1.0, 1.0), [0.0, 0.5]);
        for _ in 0..60 {
            stage.go_with(hero, Move::by(stage.vector([0.1, -0.1])).turn(-0.1));
            assert!(stage.at(hero).y > 0.49);
        }
    });
}

#[test]
fn a_rising_ledge_carries_a_body_for_good() {
    anywhere(30, |stage| {
        let ledge = any_ledge(stage);
        let velocity = Vec2::new(0.0, stage.between(0.3, 3.0));
        stage.world.set_fixed(ledge, false).unwrap();
        stage.world.set_mass(ledge, f32::INFINITY).unwrap();
        stage.world.set_velocity(ledge, stage.vector(velocity)).unwrap();
        let (figure, half) = stage.any_figure();
        let (id, fall) = any_thing(stage, figure, [0.0, half]);
        (0..1500).for_each(|_| fall(stage));
        assert_close(stage.at(id).y - stage.at(ledge).y, half, 0.003 + 8.0 * stage.grain());
    });
}

#[test]
fn a_ledge_that_squeezes_a_thing_still_holds_it_when_it_comes_down() {
    anywhere(60, |stage| {
        let ledge = any_ledge(stage);
        stage.block([-9.0, 2.2], [9.0, 3.0]);
        let (id, fall) = any_thing(stage, rect(1.0, 2.0), [0.0, 1.0]);
        for tick in -12..=12_i8 {
            stage.put(ledge, [0.0, 1.2 - 0.1 * f32::from(tick.abs())]);
            fall(stage);
            assert!(stage.at(id).y > 0.99);
        }
    });
}

/// 200 balls or boxes that have settled in a bin.
fn heap(stage: &mut Stage, on_a_ledge: bool, bounciness: f32) -> Vec<Id> {
    stage.any_floor(on_a_ledge);
    stage.block([-6.0, -1.0], [-5.0, 99.0]);
    stage.block([5.0, -1.0], [6.0, 99.0]);
    let shape = if stage.random.u8(..4) == 0 { rect(0.7, 0.7) } else { ball(0.4) };
    let mut add = |n: u8| {
        let at =
            [f32::from(n % 10) * 0.95 - 4.3 + stage.between(-0.05, 0.05), f32::from(n / 10) + 0.5];
        stage.add(shape.clone(), at, |it: Collider| it.mass(1.0).bounciness(bounciness))
    };
    let heap: Vec<_> = (0..200).map(&mut add).collect();
    for _ in 0..600 {
        for &id in &heap {
            let velocity = stage.velocity(id) - Vec2::Y * (10.0 / 60.0);
            stage.world.set_velocity(id, stage.vector(velocity)).unwrap();
        }
        stage.step(1.0 / 60.0);
    }
    heap
}

#[test]
fn a_heap_lies_still_and_leaks_through_no_ledge() {
    let mut on_a_ledge = false;
    anywhere(2, |stage| {
        on_a_ledge = !on_a_ledge;
        for id in heap(stage, on_a_ledge, 0.0) {
            assert!(stage.at(id).y > 0.33, "{:?}", stage.at(id));
            // A move of one grain in a tick is the least speed that a body can show.
            assert!(
                stage.velocity(id).length() < 0.2 + 60.0 * stage.grain(),
                "{:?}",
                stage.velocity(id)
            );
        }
    });
}

#[test]
fn the_end_of_a_ledge_is_no_wall() {
    anywhere(200, |stage| {
        let top = stage.between(0.02, 0.8);
        match stage.random.usize(..3) {
            0 => stage.add(Shape::segment([0.0; 2], [9.0, 0.0]).unwrap(), [0.0, top], |it| {
                it.one_way(Vec2::Y)
            }),
            1 => stage.add(rect(9.0, 0.2), [4.5, top - 0.1], |it| it.one_way(Vec2::Y)),
            _ => {
                let tiles = stage.tiles((0..9).map(|x| ([x, -1], Tile::one_way(Side::MaxY))));
                stage.put(tiles, [0.0, top]);
                tiles
            }
        };
        if stage.random.bool() {
            stage.block([-9.0, -1.0], [9.0, 0.0]);
        }
        stage.mover = stage.mover.step_height(0.4 * stage.scale * f32::from(stage.random.u8(..2)));
        let (figure, half) = stage.any_figure();
        let hero = stage.actor(figure, [-1.0, half]);
        let (ticks, fall) = (stage.random.u8(1..20), 0.002 * f32::from(stage.random.u8(..2)));
        (0..ticks).for_each(|_| _ = stage.go(hero, [2.0 / f32::from(ticks), -fall]));
        assert_close(stage.at(hero).x, 1.0, 30.0 * stage.grain());
    });
    anywhere(10, |stage| {
        stage.add(Shape::segment([0.0, 4.0], [50.0, 4.0]).unwrap(), [0.0; 2], |it| {
            it.one_way(Vec2::Y)
        });
        let hero = stage.actor(ball(6.0), [-10.0, 6.0]);
        stage.go(hero, [20.0, 0.0]);
        assert_close(stage.at(hero).x, 10.0, 8.0 * stage.grain());
    });
}

#[test]
fn a_mover_that_presses_under_an_overhang_never_sinks_through_a_ledge() {
    anywhere(60, |stage| {
        let (ledge, (figure, half)) = (any_ledge(stage), stage.any_figure());
        let hero = stage.actor(figure, [0.0, half]);
        let lean = stage.between(0.0, 3.0);
        let wall = Shape::polygon([[2.0, 0.1], [3.0, 0.1], [3.0, 3.0], [2.0 - lean, 3.0]]);
        stage.add(wall.unwrap(), [0.0; 2], Collider::fixed);
        for tick in 0..400 {
            stage.put(ledge, [-0.013 * tick as f32, 0.0]);
            stage.go(hero, [0.06, -0.1]);
            assert_close(stage.at(hero).y, half, 8.0 * stage.grain());
        }
    });
}

#[test]
fn a_mover_that_turns_against_a_solid_tile_stays_on_the_ledge_below() {
    anywhere(60, |stage| {
        let ledge = (-30..30).map(|x| ([x, -1], Tile::one_way(Side::MaxY)));
        stage.tiles(ledge.chain([([2, 0], Tile::HALF), ([-3, 0], Tile::HALF)]));
        let (hero, turn) = (stage.actor(rect(0.8, 1.4), [0.0, 0.7]), stage.between(-0.1, 0.1));
        for tick in 0..300 {
            let run = if tick < 150 { -0.06 } else { 0.06 };
            stage.go_with(hero, Move::by(stage.vector([run, -0.01])).turn(turn));
            assert!(stage.at(hero).y > 0.4 - 8.0 * stage.grain(), "{:?}", stage.at(hero));
        }
    });
}
