//! Queries answer with entities.

use bevy_math::Rect;
use bevy_quadrille::*;

use super::*;

/// Balls of radius 1 at x = 3, 6 and 9: a sensor, one on layer 2, and a plain one.
fn row() -> (Game, [Entity; 3]) {
    let mut game = Game::new();
    let balls = [3.0, 6.0, 9.0].map(|x| game.spawn((Collider::circle(1.0), at(x, 0.0))));
    game.entity(balls[0]).insert(Sensor);
    game.entity(balls[1]).insert(CollisionLayers::new(2, u64::MAX));
    (game, balls)
}

#[test]
fn each_part_of_a_filter_narrows_a_ray() {
    let (game, [sensor, second, third]) = row();
    let first = |filter| game.colliders().query(filter).cast_ray(Vec2::ZERO, Vec2::X * 10.0);
    let is_third = |entity| entity == third;
    assert_eq!(
        first(CollisionFilter::ALL).map(|hit| (hit.entity, hit.fraction)),
        Some((sensor, 0.2))
    );
    assert_eq!(first(CollisionFilter::SOLID).unwrap().entity, second);
    assert_eq!(first(CollisionFilter::SOLID.mask(1)).unwrap().entity, third);
    assert_eq!(first(CollisionFilter::ALL.exclude(sensor)).unwrap().entity, second);
    assert_eq!(first(CollisionFilter::ALL.exclude(sensor).exclude(second)).unwrap().entity, third);
    let five = [sensor, second, second, second, second].into_iter();
    assert_eq!(
        first(five.fold(CollisionFilter::ALL, CollisionFilter::exclude)).unwrap().entity,
        third
    );
    assert_eq!(first(CollisionFilter::ALL.predicate(&is_third)).unwrap().entity, third);
}

#[test]
fn areas_casts_and_nearest_find_the_right_entities() {
    let (game, balls) = row();
    let (query, probe) =
        (game.colliders().query(CollisionFilter::ALL), Shape::circle(1.0).unwrap());
    let (mut found, mut hits, mut nearest) = (Vec::new(), Vec::new(), Vec::new());
    query.in_rect(Rect::new(0.0, 0.0, 5.5, 1.0), &mut found);
    assert_eq!(found, balls[..2]);
    query.within(Vec2::X * 12.0, 2.5, &mut found);
    assert_eq!(found, balls[2..]);
    query.overlapping(&probe, Vec2::X * 7.5, &mut found);
    assert_eq!(found, balls[1..]);
    query.cast_ray_all(Vec2::ZERO, Vec2::X * 20.0, &mut hits);
    assert!(hits.iter().map(|hit| hit.entity).eq(balls));
    query.k_nearest(Vec2::X * 12.0, 2, f32::INFINITY, &mut nearest);
    assert!(
        nearest
            .iter()
            .map(|near| (near.entity, near.distance))
            .eq([(balls[2], 2.0), (balls[1], 5.0)])
    );
    assert_near(
        query.cast_shape(&probe, Vec2::new(6.0, 9.0), Vec2::Y * -9.0).unwrap().point,
        [6.0, 1.0],
    );
    assert_eq!(query.cast_collider(balls[1], Vec2::X * 5.0).unwrap().entity, balls[2]);
}

#[test]
fn pairs_include_sensors_and_contacts_do_not() {
    let (mut game, [sensor, second, _]) = row();
    let between = game.spawn((Collider::circle(1.0), at(4.5, 0.0)));
    let (pairs, contacts) = game.with(|mut collisions| {
        let (mut pairs, mut contacts) = (Vec::new(), Vec::new());
        collisions.pairs(&mut pairs).and(collisions.contacts(&mut contacts)).unwrap();
        (pairs, contacts)
    });
    assert_eq!(pairs, [(sensor, between), (second, between)]);
    let [contact] = contacts[..] else { panic!("{contacts:?}") };
    assert_eq!(
        (contact.a, contact.b, contact.normal, contact.depth),
        (second, between, -Vec2::X, 0.5)
    );
    assert_eq!(contact.points(), [Vec2::new(5.25, 0.0)]);
}

#[test]
fn many_points_are_asked_about_at_once() {
    let mut game = Game::new();
    let [west, east] = [-9.0, 9.0].map(|x| game.spawn((Collider::circle(1.0), at(x, 0.0))));
    let (centers, mut found) = ([7.0, 50.0, -7.0].map(|x| Vec2::X * x), Vec::new());
    game.colliders().query(CollisionFilter::ALL).within_each(&centers, 2.0, &mut found).unwrap();
    assert_eq!(found, [(0, east), (2, west)]);
}
