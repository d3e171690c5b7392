//! The components in `bsn!`, and through reflection.

use bevy_ecs::reflect::{AppTypeRegistry, ReflectComponent};
use bevy_quadrille::*;
use bevy_scene::prelude::*;

use crate::*;

#[test]
fn scene_describes_colliders_bodies_and_joints() {
    let mut game = Game::falling();
    let plugins = (bevy_app::TaskPoolPlugin::default(), bevy_asset::AssetPlugin::default());
    game.0.add_plugins((plugins, bevy_scene::ScenePlugin));
    let scene = bsn! {
        Transform
        Children [
            (Collider::rect(8.0, 1.0) OneWay FixedCollider Transform::from_xyz(0.0, -9.0, 0.0)),
            (#Sign Collider::circle(1.0) Body::Rigid Friction(0.2)),
            Joint { kind: JointKind::Weld, b: #Sign },
        ]
    };
    game.0.world_mut().spawn_scene(scene).unwrap();
    game.run(32);
    assert_eq!((game.at_point(0.0, 0.9).len(), game.at_point(3.0, -9.0).len()), (1, 1));
}

#[test]
fn entity_that_is_copied_through_reflection_behaves_the_same() {
    let mut game = Game::falling();
    let settings = (Body::Bouncing, GravityScale(2.0), CollisionLayers::new(2, 0), Mass(5.0));
    let (original, copy) = (game.spawn((Collider::circle(1.0), settings)), game.spawn(()));
    let registry = game.0.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    for (_, component) in registry.iter_with_data::<ReflectComponent>() {
        if let Some(value) = component.reflect(game.0.world().entity(original)) {
            let value = value.reflect_clone().unwrap();
            component.insert(&mut game.entity(copy), value.as_partial_reflect(), &registry);
        }
    }
    game.run(64);
    assert_near(game.get::<Velocity>(copy).0, [0.0, -20.0]);
    assert_eq!(game.colliders().mass(copy), Some(5.0));
}
