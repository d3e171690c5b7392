//! Bouncing bodies under the world's gravity, and among rigid and turning bodies.

use quadrille::{Collider, Material, Tile, TileGrid, Vec2, World};

use crate::among_rigid::{TICK, add_crate, step, yard};
use crate::stage::{assert_close, assert_near};

/// The height of each peak of a ball that is dropped 5, and how many impacts were listed.
fn peaks(mut world: World, bounciness: f32, ticks: u32) -> (Vec<f32>, usize) {
    let ball = world
        .insert(Collider::circle(0.5).at([0.5, 5.5]).mass(1.0).bounciness(bounciness))
        .unwrap();
    let (mut peaks, mut impacts, mut count) = (Vec::new(), Vec::new(), 0);
    for _ in 0..ticks {
        let (rise, height) =
            (world.velocity(ball).unwrap().y, world.position(ball).unwrap().y - 0.5);
        world.step(TICK, &mut impacts).unwrap();
        peaks.extend((rise > 0.0 && world.velocity(ball).unwrap().y <= 0.0).then_some(height));
        count += impacts.len();
    }
    (peaks, count)
}

#[test]
fn an_elastic_ball_keeps_its_height_and_a_dull_one_comes_to_rest() {
    let (heights, _) = peaks(yard(), 1.0, 12_000);
    assert!(heights.len() > 95);
    heights.iter().for_each(|&height| assert_close(height, 5.0, 0.01));

    let (heights, impacts) = peaks(yard(), 0.5, 600);
    assert_close(heights[0], 1.25, 0.01);
    assert_close(heights[1], 0.3125, 0.01);
    assert!(heights.len() < 7 && impacts < 9, "{heights:?} {impacts}");
}

#[test]
fn with_no_gravity_the_slowest_ball_bounces() {
    let mut world = yard();
    world.set_gravity(Vec2::ZERO).unwrap();
    let ball = world.insert(Collider::circle(0.5).at([0.0, 0.5]).velocity([0.0, -1e-4])).unwrap();
    (0..300).for_each(|_| step(&mut world));
    assert_eq!(world.velocity(ball), Some(Vec2::new(0.0, 1e-4)));
}

#[test]
fn a_material_has_its_own_bounciness() {
    let mut world = World::new();
    world.set_gravity([0.0, -10.0]).unwrap();
    let mut grid = TileGrid::new([1.0; 2]).unwrap();
    grid.set([0, -1], Tile::SOLID.with_material(3)).unwrap();
    let mud = Collider::tiles(grid).bounciness(0.1).material(3, Material::new().bounciness(0.5));
    world.insert(mud.fixed()).unwrap();
    assert_close(peaks(world, 1.0, 200).0[0], 1.25, 0.01);
}

#[test]
fn only_free_solid_bodies_of_finite_mass_fall_and_all_that_move_are_listed() {
    let mut world = yard();
    let ball = |x: f32| Collider::circle(0.5).at([x, 9.0]).mass(1.0);
    let spinner = ball(0.0).mass(f32::INFINITY).angular_velocity(1.0);
    let still = [
        ball(2.0).sensor(),
        ball(4.0).fixed(),
        ball(6.0).mass(f32::INFINITY),
        ball(8.0).disabled(),
    ];
    let driven = [spinner, ball(10.0).mass(f32::INFINITY).velocity([0.0, 1.0])];
    let mut moving = driven.map(|it| world.insert(it).unwrap()).to_vec();
    step(&mut world);
    assert_eq!(world.moved_bodies(), moving);

    still.into_iter().for_each(|it| _ = world.insert(it).unwrap());
    moving.extend([ball(12.0), ball(14.0).gravity_scale(0.5)].map(|it| world.insert(it).unwrap()));
    world.insert(ball(16.0).at([16.0, 0.5])).unwrap();
    (0..30).for_each(|_| step(&mut world));
    assert_eq!(world.moved_bodies(), moving);
    assert_near(world.velocity(moving[2]).unwrap(), [0.0, -5.0], 1e-4);
    assert_near(world.velocity(moving[3]).unwrap(), [0.0, -2.5], 1e-4);
}

#[test]
fn a_rigid_body_takes_the_opposite_impulse_at_any_speed() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let (mut world, mut impacts) = (World::new(), Vec::new());
        let (mass, speed) =
            (10_f32.powf(4.0 * random.f32() - 2.0), 10_f32.powf(3.0 * random.f32()));
        let (own, other, lever) =
            (random.f32(), random.bool().then(|| random.f32()), 0.8 * random.f32() - 0.4);
        let block = Collider::rect(1.0, 1.0).rigid().velocity([-0.5, 0.0]);
        let block = world.insert(other.map_or(block.clone(), |it| block.bounciness(it))).unwrap();
        let ball = Collider::circle(0.05).at([-1.0, lever]).velocity([speed, 0.0]).mass(mass);
        let ball = world.insert(ball.bounciness(own)).unwrap();
        while impacts.is_empty() {
            world.step(TICK, &mut impacts).unwrap();
        }
        let impulse = (1.0 + own.min(other.unwrap_or(1.0))) * (speed + 0.5)
            / (1.0 / mass + 1.0 + 6.0 * lever * lever);
        let within = 1e-3 * impulse;
        assert_close(impacts[0].impulse, impulse, within);
        assert_close(world.velocity(block).unwrap().x + 0.5, impulse, within);
        assert_close((speed - world.velocity(ball).unwrap().x) * mass, impulse, within);
        assert_close(world.angular_velocity(block).unwrap(), -6.0 * lever * impulse, 6.0 * within);
        assert!(world.position(ball).unwrap().x <= world.position(block).unwrap().x - 0.549);
    }
}

#[test]
fn a_ball_of_any_mass_comes_to_rest_on_a_crate() {
    for mass in [0.01, 1.0, 50.0] {
        let mut world = yard();
        let block = add_crate(&mut world, [0.0, 0.5], 1.0);
        let ball = world
            .insert(Collider::rect(0.5, 0.5).at([0.0, 3.0]).mass(mass).bounciness(0.3))
            .unwrap();
        (0..240).for_each(|_| step(&mut world));
        assert_near(world.position(block).unwrap(), [0.0, 0.5], 0.02);
        assert_near(world.position(ball).unwrap(), [0.0, 1.25], 0.02);
        assert_near(world.velocity(ball).unwrap(), [0.0; 2], 0.2);
    }
}

#[test]
fn a_flipper_sends_a_ball_off_at_twice_its_own_speed() {
    for is_rigid in [false, true] {
        let mut world = World::new();
        let flipper = Collider::rect(8.0, 0.2).mass(f32::INFINITY).angular_velocity(2.0);
        world.insert(if is_rigid { flipper.rigid() } else { flipper }).unwrap();
        let ball = world.insert(Collider::circle(0.2).at([3.0, 0.5]).mass(1.0)).unwrap();
        (0..6).for_each(|_| step(&mut world));
        assert_close(world.velocity(ball).unwrap().length(), 12.0, 0.3);
    }
}

#[test]
fn bodies_of_both_kinds_sink_through_water_at_any_speed_unless_it_blocks_their_layer() {
    for (speed, is_rigid) in [(0.0, true), (300.0, true), (0.0, false), (300.0, false)] {
        let mut world = World::new();
        world.set_gravity([0.0, -10.0]).unwrap();
        let mut grid = TileGrid::new([1.0; 2]).unwrap();
        grid.fill_rect([-5, -1], [10, 4], Tile::SOLID.with_material(1)).unwrap();
        grid.fill_rect([-5, -1], [10, 1], Tile::SOLID).unwrap();
        world.insert(Collider::tiles(grid).material(1, Material::new().blocks(2)).fixed()).unwrap();
        let [stone, skater] = [(-2.0, 1), (2.0, 2)].map(|(x, layers)| {
            let body = Collider::rect(1.0, 1.0).at([x, 5.0]).velocity([0.0, -speed]).layers(layers);
            world.insert(if is_rigid { body.rigid() } else { body.bounciness(0.0) }).unwrap()
        });
        (0..120).for_each(|_| step(&mut world));
        assert_near(world.position(stone).unwrap(), [-2.0, 0.5], 0.02);
        assert_near(world.position(skater).unwrap(), [2.0, 3.5], 0.02);
    }
}
