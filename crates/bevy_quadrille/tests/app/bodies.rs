//! Bodies and agents, against mechanics on paper.

use bevy_quadrille::*;

use crate::*;

fn floor(game: &mut Game) -> Entity {
    game.spawn((Collider::rect(100.0, 2.0), FixedCollider, at(0.0, -1.0)))
}

#[test]
fn crate_falls_lands_and_sleeps() {
    let mut game = Game::falling();
    let floor = floor(&mut game);
    let body = game.spawn((Collider::rect(1.0, 1.0), Body::Rigid, Density(3.0), at(0.0, 5.5)));
    game.run(32);
    assert_near(game.get::<Velocity>(body).0, [0.0, -5.0]);

    let impacts = game.hear::<Impact>(200);
    assert_eq!(impacts[0].other(body), Some(floor));
    assert!((impacts[0].speed - 10.0).abs() < 0.3, "{impacts:?}");
    assert_near(game.transform(body).translation.truncate(), [0.0, 0.5]);
    assert_eq!(game.colliders().is_asleep(body), Some(true));
    assert_eq!((game.get(body), game.colliders().mass(body)), (Velocity(Vec2::ZERO), Some(3.0)));

    game.entity(body).get_mut::<Velocity>().unwrap().0.y = 5.0;
    game.run(16);
    assert_near(game.get::<Velocity>(body).0, [0.0, 2.5]);
}

#[test]
fn impulse_adds_to_a_velocity_that_was_just_written() {
    let mut game = Game::timed(QuadrillePlugin::default(), 1);
    let plank = game.spawn((Collider::rect(6.0, 2.0), Body::Rigid, Velocity(Vec2::X)));
    game.with(move |mut it| it.apply_impulse(plank, Vec2::Y * 24.0, Vec2::X * 2.5)).unwrap();
    game.run(64);
    assert_near(game.position(plank), [1.0, 2.0]);
    assert_near(game.get::<Velocity>(plank).0, [1.0, 2.0]);
    assert!((game.get::<AngularVelocity>(plank).0 - 1.5).abs() < 1e-3);
    // What is shown is a tick late.
    let angle = 1.5_f32 * 63.0 / 64.0;
    assert_near(game.transform(plank).right().truncate(), [angle.cos(), angle.sin()]);
}

#[test]
fn bouncing_body_keeps_its_speed_and_a_kinematic_one_its_course() {
    let mut game = Game::timed(QuadrillePlugin::default(), 1);
    let ball = game.spawn((Collider::circle(1.0), Body::Bouncing, Velocity(Vec2::X * 4.0)));
    let bat = (Collider::rect(2.0, 9.0), Body::Kinematic, Velocity(-Vec2::X), at(4.5, 0.0));
    let bat = game.spawn(bat);
    game.run(64);
    assert_near(game.get::<Velocity>(ball).0, [-6.0, 0.0]);
    assert_near(game.position(bat), [3.5, 0.0]);
}

#[test]
fn settings_can_be_inserted_and_removed() {
    let mut game = Game::falling();
    let body = game.spawn((Collider::rect(2.0, 2.0), Body::Rigid, Mass(7.0), GravityScale(0.5)));
    game.run(64);
    assert_eq!(game.colliders().mass(body), Some(7.0));
    game.entity(body).remove::<(Mass, GravityScale)>();
    game.run(64);
    assert_eq!(game.colliders().mass(body), Some(4.0));
    assert_near(game.get::<Velocity>(body).0, [0.0, -15.0]);

    game.entity(body).remove::<Body>();
    let (stopped, other) = (game.position(body), game.spawn((Collider::circle(1.0), Body::Rigid)));
    game.run(8);
    assert!(game.position(body) == stopped && game.position(other).y < 0.0);
}

#[test]
fn bad_number_switches_a_body_off_until_it_is_mended() {
    let mut game = Game::falling();
    let body = game.spawn((Collider::circle(1.0), Body::Rigid, Friction(-1.0)));
    game.transform(body).translation.x = 1.0;
    assert_eq!(game.hear::<ColliderRefused>(4).len(), 1);
    assert!(game.colliders().position(body).is_none());
    game.entity(body).insert((Friction(0.1), Velocity(Vec2::NAN)));
    assert_eq!(game.hear::<ColliderRefused>(4).len(), 1);
    game.entity(body).insert(Velocity(Vec2::new(2.0, 5.0)));
    game.run(32);
    assert_near(game.get::<Velocity>(body).0, [2.0, 0.0]);
}

#[test]
fn body_inside_a_mirrored_body_moves_in_the_world() {
    let mut game = Game::timed(QuadrillePlugin::default(), 1);
    let spinning = |speed| (Collider::circle(0.1), Body::Rigid, AngularVelocity(speed));
    let parent = game.spawn((spinning(1.0), Velocity(Vec2::Y), scaled(at(0.0, 0.0), -2.0, 2.0)));
    let child = game.spawn((spinning(0.5), Velocity(Vec2::X), at(5.0, 0.0), ChildOf(parent)));
    let sensor = game.spawn((Collider::circle(0.1), Sensor, at(0.0, 1.0), ChildOf(child)));
    for entity in [parent, child] {
        game.entity(entity).remove::<Interpolated>();
    }
    game.run(64);
    assert_near(game.position(child), [-9.0, 0.0]);
    assert_near(game.get::<GlobalTransform>(child).translation().truncate(), [-9.0, 0.0]);
    assert_near(game.position(sensor), [-9.0 - 2.0 * 0.5_f32.sin(), 2.0 * 0.5_f32.cos()]);
}

#[test]
fn agents_gather_at_a_wall() {
    let mut game = Game::falling();
    game.spawn((Collider::rect(2.0, 50.0), FixedCollider, at(11.0, 0.0)));
    let agent = |x, velocity| (Collider::circle(0.5), CrowdAgent, Velocity(velocity), at(x, 0.0));
    let [front, back] = [5.0, 0.0].map(|x| game.spawn(agent(x, Vec2::X * 2.0)));
    let lost = game.spawn(agent(-9.0, Vec2::NAN));
    game.run(64);
    assert_near(game.position(back), [2.0, 0.0]);
    game.run(400);
    assert!((game.transform(front).translation.x - 9.5).abs() < 0.01);
    let gap = game.position(back).distance(game.position(front));
    assert!(game.position(back).x > 8.4 && (0.9..1.1).contains(&gap), "{gap}");
    assert_near(game.position(lost), [-9.0, 0.0]);
}
