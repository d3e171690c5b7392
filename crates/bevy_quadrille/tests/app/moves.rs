//! The mover, and what it writes to transforms.

use bevy_app::Update;
use bevy_quadrille::*;

use super::*;

fn move_by(game: &mut Game, entity: Entity, x: f32, y: f32) -> Moved {
    let mover = Mover::new(Vec2::Y);
    game.with(move |mut collisions| collisions.move_by(entity, Vec2::new(x, y), &mover).unwrap())
}

fn global_position(game: &mut Game, entity: Entity) -> Vec2 {
    game.0.update();
    game.entity(entity).get::<GlobalTransform>().unwrap().translation().truncate()
}

/// A floor whose top is at y = 0.
fn floor() -> impl Bundle {
    (Collider::rect(100.0, 2.0), at(0.0, -1.0))
}

#[test]
fn a_move_lands_slides_and_reaches_the_transform_under_any_parent() {
    for [parent, _] in following::families() {
        let mut game = Game::new();
        let floor = game.spawn(floor());
        let start = parent.compute_affine().inverse().transform_point3([0.0, 10.0, 0.0].into());
        let parent = game.spawn(parent);
        let transform = Transform::from_translation(start.with_z(7.0));
        let hero = game.spawn((Collider::circle(0.0), transform, ChildOf(parent)));
        let moved = move_by(&mut game, hero, 3.0, -20.0);
        assert_eq!(moved.ground.map(|ground| ground.entity), Some(floor));
        assert_near(global_position(&mut game, hero), [3.0, 0.0]);
        assert_eq!(game.transform(hero).translation.z, 7.0);
        assert_eq!(game.colliders().position(hero), Some(moved.position));
    }
}

#[test]
fn a_teleport_in_the_same_frame_as_a_move_is_kept() {
    let mut game = Game::new();
    let hero = game.spawn(Collider::circle(1.0));
    game.transform(hero).translation.x = 100.0;
    move_by(&mut game, hero, 1.0, 0.0);
    assert_near(global_position(&mut game, hero), [101.0, 0.0]);
    assert_near(game.colliders().position(hero).unwrap(), [101.0, 0.0]);
}

#[test]
fn a_character_rides_a_platform_while_flipping_to_and_fro() {
    let mut game = Game::new();
    let platform = game.spawn(floor());
    let hero = game.spawn((Collider::rect(1.0, 2.0), at(0.0, 1.0)));
    move_by(&mut game, hero, 0.0, -0.1);
    let drive = move |mut transforms: Query<&mut Transform>| {
        transforms.get_mut(platform).unwrap().translation += Vec2::new(0.3, 0.1).extend(0.0);
    };
    let stand = move |mut collisions: Collisions, mut transforms: Query<&mut Transform>| {
        let moved = collisions.move_by(hero, Vec2::new(0.0, -0.1), &Mover::new(Vec2::Y));
        assert!(moved.unwrap().grounded);
        transforms.get_mut(hero).unwrap().scale.x *= -1.0;
    };
    game.0.add_systems(Update, (drive, sync_colliders, stand).chain());
    for _ in 0..19 {
        game.0.update();
    }
    assert_near(global_position(&mut game, hero), [6.0, 3.0]);
}

#[test]
fn a_turn_reaches_the_transform_even_in_a_mirror() {
    for flip in [1.0, -1.0] {
        let mut game = Game::new();
        let parent = game.spawn(scaled(at(0.0, 0.0), flip, 1.0));
        let ship = game.spawn((Collider::rect(1.0, 4.0), ChildOf(parent)));
        game.with(move |mut collisions| {
            let request = Move::by(Vec2::ZERO).turn(90_f32.to_radians()).about(Vec2::X);
            collisions.move_with(ship, request, &Mover::top_down()).unwrap()
        });
        assert_near(global_position(&mut game, ship), [flip, -flip]);
        let up = game.entity(ship).get::<GlobalTransform>().unwrap().up();
        assert_near(up.truncate(), [-1.0, 0.0]);
    }
}

#[test]
fn a_one_way_ledge_flips_with_its_entity() {
    for (flip, is_stopped) in [(1.0, true), (-1.0, false)] {
        let mut game = Game::new();
        game.spawn((Collider::rect(9.0, 0.2), OneWay(Vec2::Y), scaled(at(0.0, 0.0), 2.0, flip)));
        let hero = game.spawn((Collider::circle(0.5), at(0.0, 3.0)));
        assert_eq!(move_by(&mut game, hero, 0.0, -6.0).grounded, is_stopped);
    }
}

#[test]
fn a_function_can_let_a_mover_cross_an_entity() {
    let mut game = Game::new();
    let [ghost, wall] = [3.0, 6.0].map(|x| game.spawn((Collider::rect(1.0, 9.0), at(x, 0.0))));
    let hero = game.spawn(Collider::circle(0.5));
    let met = game.with(move |mut collisions| {
        let respond =
            |hit: &Hit| if hit.entity == ghost { Response::Cross } else { Response::Stop };
        let request = Move::by(Vec2::X * 20.0).respond_with(&respond);
        collisions.move_with(hero, request, &Mover::top_down()).unwrap();
        collisions.hits().iter().map(|hit| hit.entity).collect::<Vec<_>>()
    });
    assert_eq!(met, [ghost, wall]);
    assert_near(global_position(&mut game, hero), [5.0, 0.0]);
}

#[test]
fn moving_an_entity_without_a_collider_is_an_error() {
    let mut game = Game::new();
    let sprite = game.spawn(Transform::IDENTITY);
    let moved =
        game.with(move |mut collisions| collisions.move_by(sprite, Vec2::X, &Mover::top_down()));
    assert_eq!(moved, Err(CollisionError::NoCollider(sprite)));
}

#[test]
fn a_scaled_character_crouches_and_stands_up_only_where_there_is_room() {
    let mut game = Game::new();
    game.spawn(floor());
    game.spawn((Collider::rect(4.0, 2.0), at(10.0, 4.0)));
    let hero = game.spawn((Collider::rect(1.0, 2.0), scaled(at(0.0, 2.0), 2.0, 2.0)));
    let resize = |game: &mut Game, height| {
        let shape = move || Shape::rect(1.0, height).unwrap();
        game.with(move |mut it| it.change_shape(hero, shape(), &Mover::new(Vec2::Y)).unwrap())
    };
    assert!(resize(&mut game, 1.0));
    assert_near(global_position(&mut game, hero), [0.0, 1.0]);
    assert_near(move_by(&mut game, hero, 10.0, -0.1).position, [10.0, 1.0]);
    assert!(!resize(&mut game, 2.0) && game.get::<Collider>(hero) == Collider::rect(1.0, 1.0));
}
