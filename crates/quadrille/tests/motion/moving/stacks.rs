//! Riders of riders, riders side by side, and which of several things a mover stands on.

use quadrille::{Collider, Id, Move, Mover, Tile, Vec2};

use crate::stage::{Stage, anywhere, as_written, assert_near, ball, rect};

#[test]
fn a_stack_rises_with_its_lift_in_either_order() {
    for (is_settled, order) in [(true, [0, 1]), (true, [1, 0]), (false, [0, 1]), (false, [1, 0])] {
        as_written(|stage| {
            let lift = stage.actor(rect(64.0, 8.0), [0.0, 0.0]);
            let stack = [8.0, 16.0].map(|y| stage.actor(rect(8.0, 8.0), [0.0, y]));
            for tick in u8::from(!is_settled)..=30 {
                stage.put(lift, [0.0, 2.0 * f32::from(tick)]);
                order.iter().for_each(|&at| _ = stage.go(stack[at], [0.0, -0.5]));
            }
            assert_eq!(stack.map(|id| stage.at(id).y), [68.0, 76.0]);
        });
    }
}

/// Unit crates that touch, on a lift whose top is at its origin. Each has made one move.
fn cargo(stage: &mut Stage, [columns, rows]: [u8; 2]) -> (Id, Vec<(Id, Vec2)>) {
    let lift = stage.tiles((-9..9).map(|x| ([x, -1], Tile::SOLID)));
    let places =
        (0..rows).flat_map(|y| (0..columns).map(move |x| [x, y].map(|n| f32::from(n) + 0.5)));
    let crates: Vec<_> = places.map(|at| (stage.actor(rect(1.0, 1.0), at), at.into())).collect();
    crates.iter().for_each(|&(id, _)| assert!(stage.go(id, [0.0, -0.1]).grounded));
    (lift, crates)
}

#[test]
fn cargo_keeps_its_place_in_whatever_order_it_is_moved() {
    anywhere(150, |stage| {
        let size = [[1, 2], [1, 9], [4, 1], [2, 3]][stage.random.usize(..4)];
        let ((lift, mut crates), speed) = (cargo(stage, size), stage.between(0.05, 2.0));
        for _ in 0..12 {
            let to = stage.at(lift)
                + Vec2::new(stage.between(-1.0, 1.0), stage.between(-1.0, 1.0)) * speed;
            stage.put(lift, to.into());
            stage.random.shuffle(&mut crates);
            for &(id, place) in &crates {
                let moved = stage.go(id, [0.0, -0.1]);
                assert!(moved.grounded && !moved.squeezed, "{size:?} {place:?} {moved:?}");
                assert_near(stage.at(id) - to, place, 100.0 * stage.grain());
            }
        }
    });
}

#[test]
fn a_stack_that_is_lifted_against_a_ceiling_is_squeezed_whole() {
    anywhere(40, |stage| {
        let (lift, mut crates) = cargo(stage, [1, 3]);
        stage.block([-9.0, 3.5], [9.0, 3.6]);
        for tick in 1..=4 {
            stage.put(lift, [0.0, 0.3 * tick as f32]);
            stage.random.shuffle(&mut crates);
            crates.iter().for_each(|&(id, _)| _ = stage.go(id, [0.0, -0.1]));
        }
        for &(id, place) in &crates {
            assert_near(stage.at(id), place + Vec2::Y * 0.5, 20.0 * stage.grain());
            assert!(place.y > 1.0 || stage.go(id, [0.0, 0.0]).squeezed);
        }
    });
}

#[test]
fn a_rider_does_not_leave_with_a_crate_that_is_no_longer_moved() {
    as_written(|stage| {
        let (lift, crates) = cargo(stage, [1, 2]);
        for tick in 1..9 {
            stage.put(lift, [0.1 * tick as f32, 0.0]);
            stage.go(crates[1].0, [0.0, -0.1]);
        }
        stage.assert_at(crates[1].0, crates[1].1);
    });
}

#[test]
fn a_rider_goes_with_the_piece_that_holds_its_cell() {
    anywhere(200, |stage| {
        let ship = stage.floor(0..10);
        let (dug, x) = (stage.random.i32(2..8), [1.5, 8.5][stage.random.usize(..2)]);
        let is_named = stage.random.bool();
        let hero = stage.actor(if is_named { ball(0.5) } else { rect(0.8, 1.0) }, [x, 1.5]);
        let stand = Move::by([0.0, 0.0]);
        stage.go_with(hero, if is_named { stand.aboard(ship) } else { stand });
        stage.world.set_tile(ship, [dug, 0], Tile::EMPTY).unwrap();
        let mut pieces = Vec::new();
        stage.world.split_islands(ship, &mut pieces).unwrap();
        pieces.push(ship);
        pieces.sort_by_key(|&id| stage.world.tile(id, [x as i32, 0]).unwrap().is_empty());
        let (moves, away) = (stage.random.bool(), if x < 5.0 { 3.0 } else { -3.0 });
        stage.put(pieces[1], [away, 0.0]);
        stage.put(pieces[0], [-away * f32::from(moves), 0.0]);
        assert_eq!(stage.go(hero, [0.0, -0.1]).ground.unwrap().id, pieces[0]);
        stage.assert_at(hero, [x - away * f32::from(moves), 1.5]);
    });
}

#[test]
fn a_rider_whose_cell_is_dug_is_carried_only_if_another_bears_it() {
    for (x, carried) in [(1.5, 0.0), (1.8, 0.25)] {
        anywhere(10, |stage| {
            let ship = stage.floor(0..10);
            let hero = stage.actor(rect(0.8, 1.0), [x, 1.5]);
            stage.go(hero, [0.0, 0.0]);
            stage.world.set_tile(ship, [1, 0], Tile::EMPTY).unwrap();
            stage.put(ship, [0.25, 0.0]);
            stage.go(hero, [0.0, 0.0]);
            stage.assert_at(hero, [x + carried, 1.5]);
        });
    }
}

#[test]
fn a_mover_stands_on_what_bears_most_of_its_foot() {
    anywhere(300, |stage| {
        // Ice from 8 to 16, between stone.
        let is_ice = |x: i32| (8..16).contains(&x);
        let ice = if stage.random.bool() {
            stage.tiles((0..24).map(|x| ([x, -1], Tile::SOLID.with_material(is_ice(x).into()))));
            None
        } else {
            let one_way = stage.random.bool().then_some(Vec2::Y);
            let slabs =
                [4.0, 12.0, 20.0].map(|x| stage.add(rect(8.0, 1.0), [x, -0.5], Collider::fixed));
            stage.world.set_one_way(slabs[1], one_way).unwrap();
            Some(slabs[1])
        };
        let width = [8.0, stage.between(0.5, 7.0)][stage.random.usize(..2)];
        for x in [11.0, 19.0, stage.between(4.0, 7.9), stage.between(8.1, 15.9), 7.9, 15.9] {
            let hero = stage.actor(rect(width, 2.0), [x - 0.5, 3.0]);
            let ground = stage.go(hero, [0.5, -5.0]).ground.unwrap();
            let on_ice = ice.map_or(ground.material == Some(1), |ice| ground.id == ice);
            assert_eq!(on_ice, is_ice(x as i32), "{width} wide at {x}");
            stage.world.remove(hero);
        }
    });
}

#[test]
fn a_platform_that_is_flush_with_the_floor_carries_a_mover_that_is_mostly_on_it() {
    anywhere(60, |stage| {
        stage.mover = Mover::new(stage.vector(Vec2::Y));
        stage.block([-30.0, -1.0], [0.0, 0.0]);
        let platform = stage.actor(rect(30.0, 1.0), [15.0, -0.5]);
        let x = [3.0, -3.0, 0.2, -0.2][stage.random.usize(..4)];
        let hero = stage.actor(rect(8.0, 8.0), [x, 4.0]);
        stage.go(hero, [0.0, -0.5]);
        stage.put(platform, [16.0, -0.5]);
        stage.go(hero, [0.0, -0.5]);
        stage.assert_at(hero, [x + f32::from(x > 0.0), 4.0]);
    });
}

#[test]
fn a_lift_raises_bodies_and_movers_that_lie_on_each_other() {
    anywhere(60, |stage| {
        let lift = stage.body(rect(9.0, 1.0), [0.0, -0.5], [0.0, 1.0], f32::INFINITY);
        let mut add = |level: u8| {
            let (id, is_body) =
                (stage.actor(rect(1.0, 1.0), [0.0, f32::from(level) + 0.5]), stage.random.bool());
            stage.world.set_bounciness(id, 0.0).unwrap();
            match is_body {
                true => stage.world.set_mass(id, 1.0).unwrap(),
                false => _ = stage.go(id, [0.0, -0.01]),
            }
            (id, is_body)
        };
        let stack = [0, 1, 2].map(&mut add);
        for _ in 0..120 {
            for (id, _) in stack.into_iter().filter(|it| it.1) {
                let velocity =
                    stage.world.velocity(id).unwrap() + stage.vector([0.0, -10.0 / 60.0]);
                stage.world.set_velocity(id, velocity).unwrap();
            }
            stage.step(1.0 / 60.0);
            for (id, _) in stack.into_iter().filter(|it| !it.1) {
                assert!(!stage.go(id, [0.0, -0.01]).squeezed, "{stack:?}");
            }
        }
        for (level, (id, _)) in stack.into_iter().enumerate() {
            assert_near(stage.at(id) - stage.at(lift), [0.0, level as f32 + 1.0], 0.06);
        }
    });
}
