//! A runner climbs a slope, takes a coin, and digs through a wall. It needs no window.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::prelude::*;
use bevy_quadrille::*;
use bevy_transform::prelude::*;

const TICK: f32 = 1.0 / 60.0;
const GRAVITY: f32 = 900.0;
const RUN_SPEED: f32 = 120.0;

#[derive(Component, Default)]
struct Runner {
    velocity: Vec2,
}

#[derive(Component)]
struct Coin;

fn main() {
    let mut app = App::new();
    app.add_plugins(QuadrillePlugin::default())
        .add_systems(Startup, spawn_level)
        .add_systems(Update, (run, take_coins));
    for _ in 0..180 {
        app.update();
    }
    let mut runners = app.world_mut().query_filtered::<&Transform, With<Runner>>();
    for transform in runners.iter(app.world()) {
        println!("the runner ends at {:.0}", transform.translation.truncate());
    }
}

fn spawn_level(mut commands: Commands) -> Result {
    let mut grid = TileGrid::new([16.0, 16.0])?;
    grid.fill_rect([0, 0], [40, 1], Tile::SOLID)?;
    grid.set([5, 1], Tile::SLOPE)?;
    grid.fill_rect([6, 1], [34, 1], Tile::SOLID)?;
    grid.fill_rect([15, 2], [1, 4], Tile::SOLID)?;
    commands.spawn((Collider::tiles(grid), FixedCollider));
    commands.spawn((Coin, Collider::circle(4.0), Sensor, Transform::from_xyz(160.0, 44.0, 0.0)));
    commands.spawn((
        Runner::default(),
        Collider::rect(12.0, 24.0),
        Transform::from_xyz(20.0, 40.0, 0.0),
    ));
    Ok(())
}

fn run(mut runners: Query<(Entity, &mut Runner)>, mut collisions: Collisions) -> Result {
    for (entity, mut runner) in &mut runners {
        let velocity = Vec2::new(RUN_SPEED, runner.velocity.y - GRAVITY * TICK);
        let moved = collisions.move_by(entity, velocity * TICK, &Mover::new(Vec2::Y))?;
        runner.velocity = moved.deflected / TICK;

        let wall = collisions.hits().iter().find(|hit| Some(hit.normal) == moved.wall);
        if let Some(&Hit { entity: level, cell: Some(cell), .. }) = wall {
            collisions.set_tile(level, cell, Tile::EMPTY)?;
            println!("dug out cell {cell}");
        }
    }
    Ok(())
}

fn take_coins(
    mut began: MessageReader<CollisionBegan>,
    runner: Single<Entity, With<Runner>>,
    coins: Query<(), With<Coin>>,
    mut commands: Commands,
) {
    for other in began.read().filter_map(|began| began.other(*runner)) {
        if coins.contains(other) {
            commands.entity(other).despawn();
            println!("took a coin");
        }
    }
}
