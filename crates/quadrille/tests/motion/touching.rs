//! A mover or a body is a pair with what it stands on or is stopped by, whatever the rounding.

use quadrille::{EventKind, Id, Mover, Vec2};

use crate::stage::{Stage, anywhere, rect};

fn events(stage: &mut Stage) -> Vec<(EventKind, Id)> {
    let mut events = Vec::new();
    stage.world.events(&mut events).unwrap();
    events.iter().map(|event| (event.kind, event.a)).collect()
}

#[test]
fn a_mover_begins_to_touch_on_landing_and_ends_on_leaving() {
    anywhere(200, |stage| {
        let floor = if stage.random.bool() {
            stage.floor(-9..9)
        } else {
            stage.block([-9.0, 0.3], [9.0, 1.0])
        };
        let figure = if stage.random.bool() { rect(0.8, 1.6) } else { stage.any_odd_figure().0 };
        let height = stage.between(2.1, 9.0);
        let hero = stage.actor(figure, [0.0, height]);
        stage.go(hero, [0.0, -10.0]);
        assert_eq!(events(stage), [(EventKind::Began, floor)]);
        for _ in 0..20 {
            let delta = [stage.between(-0.3, 0.3), -0.01 * f32::from(stage.random.u8(..2))];
            stage.go(hero, delta);
            assert_eq!(events(stage), []);
        }
        let mut pairs = Vec::new();
        stage.world.pairs(&mut pairs).unwrap();
        assert_eq!(pairs, [(floor, hero)]);
        stage.world.pairs_between(2, 1, &mut pairs).unwrap();
        assert_eq!(pairs, []);
        stage.go(hero, [0.0, 0.05]);
        assert_eq!(events(stage), [(EventKind::Ended, floor)]);
    });
}

#[test]
fn a_wall_touches_what_it_stopped_until_one_of_them_leaves() {
    anywhere(300, |stage| {
        stage.mover = Mover::top_down();
        let wall = stage.actor(rect(0.7, 30.0), [5.3, 0.0]);
        let ((figure, _), is_body) = (stage.any_odd_figure(), stage.random.bool());
        let speed = stage.between(6.0, 9.0);
        let thing = stage.actor(figure, [0.0, 0.0]);
        if is_body {
            stage.world.set_bounciness(thing, 0.0).unwrap();
            stage.world.set_velocity(thing, stage.vector(Vec2::X * speed)).unwrap();
        }
        for tick in 0..4 {
            stage.step(1.0);
            if !is_body {
                stage.go(thing, [if tick == 0 { speed } else { 0.0 }, 0.0]);
            }
            assert_eq!(events(stage), [(EventKind::Began, wall)][..usize::from(tick == 0)]);
        }
        match stage.random.usize(..4) {
            0 => stage.put(wall, [5.4, 0.0]),
            1 => stage.world.set_enabled(wall, false).unwrap(),
            2 => stage.world.set_mask(thing, 2).unwrap(),
            _ => _ = stage.world.remove(thing),
        }
        assert_eq!(events(stage), [(EventKind::Ended, wall)]);
    });
}
