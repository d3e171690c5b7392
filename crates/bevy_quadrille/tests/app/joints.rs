//! Joints as components.

use bevy_quadrille::*;

use crate::*;

#[test]
fn rope_bears_a_lamp_until_it_is_too_heavy() {
    let mut game = Game::falling();
    let lamp = game.spawn((Collider::circle(0.25), Body::Rigid, Mass(3.0), at(7.0, -2.0)));
    let rope = Joint::rope(None, lamp, Vec2::ZERO, Vec2::new(0.0, -2.0)).break_force(100.0);
    let cord = game.spawn((rope, at(7.0, 0.0)));
    assert!(game.hear::<JointBroken>(30).is_empty());
    let id = game.colliders().joint_id(cord).unwrap();
    assert!((game.colliders().inner().joint_force(id).unwrap().y - 30.0).abs() < 0.5);
    assert_near(game.position(lamp), [7.0, -2.0]);

    game.entity(lamp).insert(Mass(20.0));
    let [broken] = game.hear::<JointBroken>(64)[..] else { panic!("one joint breaks") };
    assert_eq!((broken.entity, broken.a, broken.b), (cord, None, lamp));
    assert!(!game.entity(cord).contains::<Joint>() && game.position(lamp).y < -4.0);
}

#[test]
fn motor_is_changed_in_place_and_a_despawned_joint_lets_go() {
    let mut game = Game::falling();
    let wheel = game.spawn((Collider::circle(1.0), Body::Rigid));
    let axle = game.spawn(Joint::hinge(None, wheel, Vec2::ZERO).motor(2.0, 1000.0));
    game.run(8);
    let id = game.colliders().joint_id(axle);
    game.entity(axle).get_mut::<Joint>().unwrap().motor = Some([-3.0, 1000.0]);
    game.run(8);
    assert!((game.get::<AngularVelocity>(wheel).0 + 3.0).abs() < 0.01);
    assert!(id.is_some() && game.colliders().joint_id(axle) == id);

    game.entity(axle).despawn();
    game.run(32);
    assert_near(game.get::<Velocity>(wheel).0, [0.0, -5.0]);
}

#[test]
fn bad_joint_is_reported_once() {
    let mut game = Game::falling();
    let (body, nothing) = (game.spawn((Collider::circle(1.0), Body::Rigid)), game.spawn(()));
    let joint = game.spawn(Joint::weld(nothing, body, Vec2::ZERO));
    let [refused] = &game.hear::<JointRefused>(4)[..] else { panic!("one joint is refused") };
    assert_eq!((refused.entity, &refused.error), (joint, &CollisionError::NoCollider(nothing)));
}
