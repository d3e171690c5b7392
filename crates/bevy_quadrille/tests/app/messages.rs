//! Began and ended arrive once each.

use bevy_app::FixedPostUpdate;
use bevy_quadrille::*;

use super::*;

/// Runs a frame, and returns what `entity` began and ended touching.
fn touches(game: &mut Game, entity: Entity) -> [Vec<Entity>; 2] {
    game.0.update();
    [
        game.take::<CollisionBegan>().iter().map(|began| began.other(entity).unwrap()).collect(),
        game.take::<CollisionEnded>().iter().map(|ended| ended.other(entity).unwrap()).collect(),
    ]
}

#[test]
fn passing_through_a_sensor_begins_once_and_ends_once() {
    let mut game = Game::new();
    let zone = game.spawn((Collider::rect(2.0, 2.0), Sensor, FixedCollider));
    let ball = game.spawn((Collider::circle(0.5), at(-5.0, 0.0)));
    let path =
        [(-3.0, None, None), (-1.0, Some(zone), None), (1.0, None, None), (3.0, None, Some(zone))];
    for (x, began, ended) in path {
        game.transform(ball).translation.x = x;
        assert_eq!(touches(&mut game, ball), [began, ended].map(Vec::from_iter));
    }
}

#[test]
fn a_despawn_ends_a_touch_and_names_the_entity_that_is_gone() {
    let mut game = Game::new();
    let [ball, doomed] = [(); 2].map(|()| game.spawn(Collider::circle(1.0)));
    touches(&mut game, ball);
    game.entity(doomed).despawn();
    let heir = game.spawn(Collider::circle(1.0));
    assert_eq!(touches(&mut game, ball), [[heir], [doomed]]);
}

#[test]
fn a_new_shape_keeps_a_touch_and_new_layers_end_it() {
    let mut game = Game::new();
    let [ball, other] = [(); 2].map(|()| game.spawn(Collider::circle(1.0)));
    touches(&mut game, ball);
    game.entity(ball).insert(Collider::rect(1.0, 1.0));
    assert_eq!(touches(&mut game, ball), [[], []]);
    game.entity(ball).insert(CollisionLayers::new(2, 2));
    assert_eq!(touches(&mut game, ball), [vec![], vec![other]]);
    game.entity(ball).remove::<CollisionLayers>();
    assert_eq!(touches(&mut game, ball), [vec![other], vec![]]);
}

#[test]
fn too_many_pairs_delay_the_messages_and_lose_none() {
    let mut game = Game::new();
    game.with(|mut collisions| collisions.set_pair_limit(2));
    for _ in 0..3 {
        game.spawn(Collider::circle(1.0));
    }
    game.0.update();
    assert_eq!(game.take::<CollisionBegan>(), []);
    game.with(|mut collisions| collisions.set_pair_limit(3));
    game.0.update();
    assert_eq!(game.take::<CollisionBegan>().len(), 3);
}

#[test]
fn the_plugin_runs_in_the_schedule_that_it_is_given() {
    let mut game = Game(App::new());
    game.0.add_plugins(QuadrillePlugin::in_schedule(FixedPostUpdate));
    let [ball, other] = [0.0, 9.0].map(|x| game.spawn((Collider::circle(1.0), at(x, 0.0))));
    game.0.update();
    game.transform(other).translation.x = 1.0;
    assert_eq!(touches(&mut game, ball), [[], []]);
    game.0.world_mut().run_schedule(FixedPostUpdate);
    assert_eq!(touches(&mut game, ball), [vec![other], vec![]]);
}
