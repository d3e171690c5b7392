//! Platforms and decks that move and turn.

use quadrille::{Move, Mover, Pose, Rotation, Shape, Side, Tile, Vec2};

use crate::stage::{anywhere, as_written, assert_close, assert_near, ball, rect};

#[test]
fn a_rider_stays_on_a_rocking_deck() {
    anywhere(100, |stage| {
        let facing = stage.random.bool().then_some(Vec2::Y);
        let deck = stage.actor(rect(12.0, 1.0), [0.0, -0.5]);
        stage.world.set_one_way(deck, facing).unwrap();
        let (figure, half) = stage.any_figure();
        let hero = stage.actor(figure, [4.0, half]);
        stage.go(hero, [0.0, 0.0]);
        for tick in 1..=120 {
            let tilt = Rotation::radians(0.5 * Rotation::degrees(6.0 * tick as f32).sin());
            let pose =
                Pose::new(stage.point([0.1 * tick as f32, -0.5]), stage.frame.rotation * tilt);
            stage.world.set_pose(deck, pose).unwrap();
            assert!(stage.go(hero, [0.0, -0.011]).grounded, "at tick {tick}");
        }
        assert_near(stage.at(hero), [16.0, half], 0.1);
    });
}

#[test]
fn a_crew_that_turns_with_its_ship_keeps_its_place_through_a_loop() {
    anywhere(40, |stage| {
        let ship = stage.floor(-6..6);
        let (figure, half) = stage.any_figure();
        let hero = stage.actor(figure, [3.0, 1.0 + half]);
        for tick in 0..=72 {
            let rotation = stage.frame.rotation * Rotation::degrees(5.0 * tick as f32);
            let pose = Pose::new(stage.point([tick as f32, 0.0]), rotation);
            stage.world.set_pose(ship, pose).unwrap();
            stage.mover = Mover::new(rotation.apply(Vec2::Y)).turn_with_ground(true);
            let moved = stage.go_with(hero, Move::by(rotation.apply([0.0, -0.05 * stage.scale])));
            assert!(moved.grounded);
            assert_near(
                pose.to_local(moved.position) / stage.scale,
                [3.0, 1.0 + half],
                30.0 * stage.grain(),
            );
            assert_close((moved.rotation * rotation.inverse()).sin(), 0.0, 1e-5);
        }
    });
}

#[test]
fn a_top_down_mover_rides_the_deck_that_it_names() {
    anywhere(20, |stage| {
        let raft = stage.tiles([([9, 9], Tile::SOLID)]);
        let hero = stage.actor(ball(0.5), [2.0, 0.0]);
        stage.mover = Mover::top_down();
        stage.go_with(hero, Move::by([0.0, 0.0]).aboard(raft));
        let pose =
            Pose::new(stage.point([5.0, 0.0]), stage.frame.rotation * Rotation::degrees(90.0));
        stage.world.set_pose(raft, pose).unwrap();
        let moved = stage.go(hero, [1.0, 0.0]);
        assert_near(stage.in_cells(moved.carried), [3.0, 2.0], 8.0 * stage.grain());
        stage.assert_at(hero, [6.0, 2.0]);
        stage.put(raft, [0.0, 0.0]);
        assert_eq!(stage.go(hero, [0.0, 0.0]).carried, Vec2::ZERO);
    });
}

#[test]
fn a_wall_scrapes_a_rider_off() {
    anywhere(20, |stage| {
        stage.block([2.0, 0.5], [2.1, 9.0]);
        let cart = stage.actor(rect(4.0, 1.0), [0.0, -0.5]);
        let hero = stage.actor(rect(1.0, 2.0), [0.0, 1.0]);
        stage.go(hero, [0.0, 0.0]);
        stage.put(cart, [9.0, -0.5]);
        assert!(!stage.go(hero, [0.0, 0.0]).grounded);
        stage.assert_at(hero, [1.5, 1.0]);
    });
}

#[test]
fn a_rising_ledge_catches_a_falling_mover() {
    anywhere(200, |stage| {
        let (rise, fall) = (stage.between(0.02, 0.6), stage.between(0.0, 0.3));
        let velocity = stage.vector([0.0, rise]);
        let ledge = stage.add(rect(4.0, 0.1), [0.0, -0.05], |ledge| {
            ledge.one_way(Vec2::Y).velocity(velocity).mass(f32::INFINITY)
        });
        let (figure, half) = stage.any_figure();
        let hero = stage.actor(figure, [0.0, half + 0.7]);
        for _ in 0..40 {
            stage.step(1.0);
            stage.go(hero, [0.0, -fall]);
        }
        assert_close(stage.at(hero).y - stage.at(ledge).y, half + 0.05, 8.0 * stage.grain());
    });
}

#[test]
fn riding_ends_with_a_jump_a_teleport_or_the_platform() {
    for ending in 0..4 {
        as_written(|stage| {
            let cart = stage.actor(rect(9.0, 1.0), [0.0, -0.5]);
            let hero = stage.actor(rect(1.0, 2.0), [0.0, 1.0]);
            stage.go(hero, [0.0, 0.0]);
            stage.put(cart, [1.0, -0.5]);
            assert_eq!(stage.go(hero, [0.0, 0.0]).carried, Vec2::X);
            match ending {
                0 => _ = stage.go(hero, [0.0, 0.001]),
                1 => stage.put(hero, [0.0, 5.0]),
                2 => stage.world.set_enabled(cart, false).unwrap(),
                _ => _ = stage.world.remove(cart),
            }
            let cart = if ending == 3 { stage.actor(rect(9.0, 1.0), [0.0, -0.5]) } else { cart };
            stage.put(cart, [2.0, -0.5]);
            assert_eq!(stage.go(hero, [0.0, 0.0]).carried, Vec2::ZERO);
        });
    }
}

#[test]
fn a_ledge_that_is_put_above_a_movers_feet_picks_it_up() {
    anywhere(30, |stage| {
        let ledge = if stage.random.bool() {
            stage.tiles((-2..2).map(|x| ([x, -1], Tile::one_way(Side::MaxY))))
        } else {
            let plank = Shape::segment([-2.0, 0.0], [2.0, 0.0]).unwrap();
            stage.add(plank, [0.0, 0.0], |plank| plank.one_way(Vec2::Y))
        };
        let hero = stage.actor(rect(1.0, 2.0), [0.0, 1.2]);
        assert!(!stage.go(hero, [0.0, 0.0]).grounded);
        stage.put(ledge, [0.0, 0.5]);
        assert!(stage.go(hero, [0.0, 0.0]).grounded);
        stage.assert_at(hero, [0.0, 1.5]);
    });
}

#[test]
fn a_newcomer_does_not_inherit_the_footing_of_a_removed_mover() {
    for clears in [false, true] {
        as_written(|stage| {
            stage.mover = stage.mover.snap(1.0);
            // Only one that was standing is snapped down to the lower floor.
            for top in [0.0, -0.5] {
                let hero = stage.actor(rect(1.0, 2.0), [0.0, 1.0]);
                let floor = stage.block([-9.0, -1.0], [9.0, top]);
                assert_eq!(stage.go(hero, [0.0, 0.0]).grounded, top == 0.0);
                if clears {
                    stage.world.clear();
                } else {
                    stage.world.remove(floor);
                    stage.world.remove(hero);
                }
            }
        });
    }
}
