//! What is shown between fixed ticks, and that nothing else depends on it.

use bevy_app::{FixedPostUpdate, FixedUpdate};
use bevy_quadrille::*;

use crate::*;

#[test]
fn body_is_shown_moving_evenly_while_its_collider_moves_by_ticks() {
    let mut game = Game::timed(QuadrillePlugin::default(), 4);
    let body = game.spawn((Collider::circle(1.0), Body::Rigid, Velocity(Vec2::X * 256.0)));
    let child = game.spawn((Collider::circle(1.0), Sensor, at(0.0, 9.0), ChildOf(body)));
    game.run(4);
    for frame in 1..12 {
        // Sorting sprites by depth is no teleport.
        game.transform(body).translation.z = frame as f32;
        game.run(1);
        assert_near(game.transform(body).translation.truncate(), [frame as f32, 0.0]);
        assert_near(game.position(child), [(frame / 4 * 4 + 4) as f32, 9.0]);
    }

    game.transform(body).translation.x = -100.0;
    game.run(2);
    assert_near(game.transform(body).translation.truncate(), [-99.0, 0.0]);
    game.entity(body).remove::<Interpolated>();
    assert_near(game.transform(body).translation.truncate(), [-96.0, 0.0]);
}

#[test]
fn frame_rate_and_schedule_change_no_bit_of_a_pile() {
    let play = |plugin, frames| {
        let mut game = Game::timed(plugin, frames);
        game.0.insert_resource(Gravity(Vec2::new(0.0, -10.0)));
        game.spawn((Collider::rect(100.0, 2.0), FixedCollider, at(0.0, -1.0)));
        let crates = [0.0, 1.0, 2.0, 3.0].map(|i| {
            let transform = turned(at(i * 0.3, 1.0 + i * 1.5), i * 25.0);
            game.spawn((Collider::rect(1.0, 1.0), Body::Rigid, transform))
        });
        game.run(100 * frames);
        let colliders = game.colliders();
        crates.map(|entity| colliders.inner().pose(colliders.id(entity).unwrap()))
    };
    let plain = play(QuadrillePlugin::default(), 1);
    assert_eq!(play(QuadrillePlugin::default(), 5), plain);
    assert_eq!(play(QuadrillePlugin::in_schedule(FixedPostUpdate), 2), plain);
}

#[test]
fn character_that_moves_in_the_fixed_schedule_can_be_smoothed() {
    let mut game = Game::timed(QuadrillePlugin::default(), 4);
    let hero = game.spawn((Collider::circle(1.0), Interpolated::default()));
    game.0.add_systems(FixedUpdate, move |mut collisions: Collisions| {
        collisions.move_by(hero, Vec2::X * 4.0, &Mover::top_down()).unwrap();
    });
    game.run(11);
    assert_near(game.transform(hero).translation.truncate(), [7.0, 0.0]);
    assert_near(game.position(hero), [8.0, 0.0]);
}
