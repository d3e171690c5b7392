//! A collider follows its entity.

use bevy_ecs::entity_disabling::Disabled;
use bevy_math::Quat;
use bevy_quadrille::quadrille::{Pose, Rotation, ShapeKind};
use bevy_quadrille::*;

use super::*;

/// Parents and children that turn, scale, flip and, between them, shear.
pub(crate) fn families() -> Vec<[Transform; 2]> {
    let mirrored_by_turning =
        at(1.0, 1.0).with_rotation(Quat::from_rotation_y(std::f32::consts::PI));
    vec![
        [at(3.0, -2.0), at(1.0, 0.5)],
        [turned(at(3.0, -2.0), 90.0), turned(at(1.0, 0.5), 20.0)],
        [scaled(turned(at(0.0, 1.0), 33.0), 2.0, 2.0), at(1.0, 0.0)],
        [scaled(at(0.0, 0.0), -1.0, 1.0), turned(at(2.0, 0.0), 30.0)],
        [turned(at(0.0, 0.0), 10.0), scaled(at(2.0, 0.0), 1.0, -1.0)],
        [turned(at(5.0, 5.0), -50.0), scaled(at(0.0, 0.0), -3.0, 0.5)],
        [mirrored_by_turning, at(1.0, 0.0)],
        [scaled(at(0.0, 0.0), 3.0, -1.0), turned(at(1.0, 1.0), 40.0)],
    ]
}

#[test]
fn every_kind_of_shape_covers_the_points_that_bevy_maps_it_to() {
    let triangle = Shape::polygon([[0.0, 0.0], [1.5, 0.0], [0.0, 1.0]]).unwrap();
    let capsule = Shape::capsule([0.0, 0.0], [1.0, 0.5], 0.4).unwrap();
    let aside = Pose::new([-1.0, -1.0], Rotation::degrees(25.0));
    let shapes = [
        Shape::circle(1.0),
        Shape::rect(2.0, 1.0),
        Shape::rect(2.0, 1.0).unwrap().rounded(0.3),
        triangle.rounded(0.2),
        Shape::concave([[-1.0, -1.0], [1.0, -1.0], [1.5, 1.0], [0.0, -0.2], [-1.0, 1.0]]),
        Shape::chain([[-1.0, 0.0], [0.0, 1.0], [1.5, 0.0]]).unwrap().rounded(0.3),
        Shape::compound([(triangle.clone(), Pose::IDENTITY), (capsule.clone(), aside)]),
        Ok(triangle),
        Ok(capsule),
    ];
    let mut game = Game::new();
    let parent = game.spawn(Transform::IDENTITY);
    let child = game.spawn(ChildOf(parent));
    // Points this near the surface are left out, as an ellipse is only approximated.
    let probe = Shape::circle(0.02).unwrap();
    for shape in shapes.map(Result::unwrap) {
        game.entity(child).insert(Collider::new(shape.clone()));
        for family in families() {
            [*game.transform(parent), *game.transform(child)] = family;
            game.0.update();
            assert_eq!(game.take::<ColliderRefused>(), []);
            let global = *game.entity(child).get::<GlobalTransform>().unwrap();
            let mut inside = 0;
            for step in 0..400 {
                let local = Vec2::new((step % 20) as f32, (step / 20) as f32) * 0.21 - 2.03;
                let contact = shape.contact(Pose::IDENTITY, &probe, Pose::at(local));
                if contact.is_some_and(|contact| contact.depth < 0.04) {
                    continue;
                }
                let point = global.transform_point(local.extend(0.0));
                let found = game.at_point(point.x, point.y) == [child];
                assert_eq!(found, contact.is_some(), "{shape:?} at {local} under {family:?}");
                inside += u32::from(found);
            }
            assert!(inside > 5);
        }
    }
}

#[test]
fn a_turning_circle_stays_the_same_circle() {
    let mut game = Game::new();
    let ball = game.spawn((Collider::circle(1.0), scaled(at(0.0, 0.0), 3.0, 3.0)));
    for _ in 0..100 {
        game.transform(ball).rotate_z(0.37);
        game.0.update();
        let shape = game.colliders().inner().shape(game.colliders().id(ball).unwrap());
        assert_eq!(shape.unwrap().kind(), ShapeKind::Circle { radius: 3.0 });
    }
}

#[test]
fn a_collider_follows_its_grandparent_and_a_change_of_parent() {
    let mut game = Game::new();
    let (top, other) = (game.spawn(at(10.0, 0.0)), game.spawn(at(0.0, 50.0)));
    let middle = game.spawn((at(0.0, 10.0), ChildOf(top)));
    let leaf = game.spawn((Collider::circle(1.0), at(5.0, 0.0), ChildOf(middle)));
    assert_eq!(game.at_point(15.0, 10.0), [leaf]);
    game.0.update();
    game.transform(top).translation.x = 20.0;
    game.0.update();
    assert_eq!(game.at_point(25.0, 10.0), [leaf]);
    game.entity(middle).insert(ChildOf(other));
    game.0.update();
    assert_eq!(game.at_point(5.0, 60.0), [leaf]);
    game.entity(middle).remove::<ChildOf>();
    game.0.update();
    assert_eq!(game.at_point(5.0, 10.0), [leaf]);
}

#[test]
fn a_collider_leaves_with_its_component_its_entity_or_its_parent() {
    let mut game = Game::new();
    let parent = game.spawn(Transform::IDENTITY);
    game.spawn((Collider::circle(1.0), Sensor, ChildOf(parent)));
    let [stripped, despawned] = [(); 2].map(|()| game.spawn(Collider::circle(1.0)));
    assert_eq!(game.colliders().inner().len(), 3);
    game.entity(stripped).remove::<Collider>();
    game.entity(despawned).despawn();
    game.entity(parent).despawn();
    assert!(game.colliders().inner().is_empty());
}

#[test]
fn a_collider_spawned_before_the_plugin_is_found() {
    let mut game = Game(App::new());
    let early = game.spawn(Collider::circle(1.0));
    game.0.add_plugins(QuadrillePlugin::default());
    assert_eq!(game.at_point(0.0, 0.0), [early]);
}

#[test]
fn disabling_or_a_scale_of_zero_switches_a_collider_off_for_the_time_being() {
    let mut game = Game::new();
    let ball = game.spawn((Collider::circle(1.0), ColliderDisabled));
    assert_eq!(game.at_point(0.0, 0.0), []);
    game.entity(ball).remove::<ColliderDisabled>();
    assert_eq!(game.at_point(0.0, 0.0), [ball]);
    game.entity(ball).insert(Disabled);
    assert_eq!(game.at_point(0.0, 0.0), []);
    game.entity(ball).remove::<Disabled>();
    for (scale, expected) in [(0.0, &[][..]), (1.0, &[ball])] {
        game.transform(ball).scale.x = scale;
        game.0.update();
        assert_eq!(game.at_point(0.0, 0.0), expected);
    }
    assert_eq!(game.take::<ColliderRefused>(), []);
}

#[test]
fn a_bad_number_is_reported_once_and_can_be_mended() {
    let mut game = Game::new();
    let ball = game.spawn(Collider::circle(-1.0));
    game.0.update();
    let refused = game.take::<ColliderRefused>();
    assert_eq!((refused.len(), refused[0].entity), (1, ball));
    assert!(refused[0].error.to_string().contains("radius is -1"));
    game.entity(ball).insert(Collider::circle(1.0));
    for bad in [at(f32::NAN, 0.0), scaled(at(0.0, 0.0), f32::INFINITY, 1.0)] {
        assert_eq!(game.at_point(0.0, 0.0), [ball]);
        for expected in [1, 0] {
            *game.transform(ball) = bad;
            game.0.update();
            assert_eq!(game.take::<ColliderRefused>().len(), expected);
            assert_eq!(game.at_point(0.0, 0.0), []);
        }
        *game.transform(ball) = Transform::IDENTITY;
        game.0.update();
    }
}

#[test]
fn a_frame_in_which_no_collider_changed_leaves_the_world_untouched() {
    let mut game = Game::new();
    let [ball, _] = [(); 2].map(|()| game.spawn(Collider::circle(1.0)));
    let sprite = game.spawn(Transform::IDENTITY);
    game.0.update();
    let last_change = |game: &Game| game.0.world().resource_ref::<CollisionWorld>().last_changed();
    let before = last_change(&game);
    game.transform(sprite).translation.x = 1.0;
    game.0.update();
    assert_eq!(last_change(&game), before);

    // A change hidden from Bevy shows that an unchanged entity is not even read.
    game.transform(ball).bypass_change_detection().translation.x = 9.0;
    game.spawn(Collider::circle(1.0));
    game.0.update();
    assert_ne!(last_change(&game), before);
    assert_eq!(game.colliders().position(ball), Some(Vec2::ZERO));
}

#[test]
fn loss_of_a_parent_is_noticed_however_far_off_the_next_fixed_tick_is() {
    let mut game = Game::timed(QuadrillePlugin::in_schedule(bevy_app::FixedPostUpdate), 8);
    let parent = game.spawn(at(100.0, 0.0));
    let child = game.spawn((Collider::circle(1.0), at(5.0, 0.0), ChildOf(parent)));
    game.run(17);
    assert_eq!(game.at_point(105.0, 0.0), [child]);
    game.entity(child).remove::<ChildOf>();
    game.run(8);
    assert_eq!(game.at_point(5.0, 0.0), [child]);
}
