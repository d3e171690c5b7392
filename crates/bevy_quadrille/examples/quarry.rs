//! A miner pushes two crates off a ledge, turns back, and digs through a pillar until its top falls.
//! It needs no window.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::prelude::*;
use bevy_quadrille::*;
use bevy_time::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;

const GRAVITY: Vec2 = Vec2::new(0.0, -900.0);
const WALK_SPEED: f32 = 60.0;
const LEDGE: f32 = 128.0;

#[derive(Component)]
struct Miner {
    velocity: Vec2,
}

fn main() {
    let mut app = App::new();
    app.add_plugins((TimePlugin, QuadrillePlugin::default()))
        .insert_resource(Gravity(GRAVITY))
        // With a window, time passes by itself.
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .add_systems(Startup, spawn_level)
        .add_systems(FixedUpdate, walk_and_dig)
        .add_systems(Update, hear_impacts);
    for _ in 0..600 {
        app.update();
    }
    let mut named = app.world_mut().query::<(&Name, &Transform)>();
    for (name, transform) in named.iter(app.world()) {
        println!("the {name} ends at {:.0}", transform.translation.truncate());
    }
}

fn spawn_level(mut commands: Commands) -> Result {
    let mut grid = TileGrid::new([16.0, 16.0])?;
    grid.fill_rect([-30, -5], [60, 5], Tile::SOLID)?;
    grid.fill_rect([8, -4], [12, 4], Tile::EMPTY)?;
    grid.fill_rect([-2, 0], [1, 6], Tile::SOLID)?;
    commands.spawn((Collider::tiles(grid), FixedCollider));
    for x in [60.0, 90.0] {
        let body = (Collider::rect(15.0, 15.0), Body::Rigid, Mass(10.0));
        commands.spawn((Name::new("crate"), body, Transform::from_xyz(x, 7.5, 0.0)));
    }
    commands.spawn((
        Name::new("miner"),
        Miner { velocity: Vec2::X * WALK_SPEED },
        Collider::rect(12.0, 24.0),
        Interpolated::default(),
        Transform::from_xyz(20.0, 12.0, 0.0),
    ));
    Ok(())
}

fn walk_and_dig(
    mut miners: Query<(Entity, &mut Miner)>,
    time: Res<Time>,
    mut collisions: Collisions,
) -> Result {
    let dt = time.delta_secs();
    let mover = Mover::new(Vec2::Y).step_height(4.0).mass(70.0).time_step(dt);
    for (entity, mut miner) in &mut miners {
        let moved = collisions.move_by(entity, (miner.velocity + GRAVITY * dt) * dt, &mover)?;
        miner.velocity.y = moved.deflected.y / dt;
        if moved.position.x > LEDGE {
            miner.velocity.x = -WALK_SPEED;
        }

        let wall = collisions.hits().iter().find(|hit| Some(hit.normal) == moved.wall);
        if let Some(&Hit { entity: grid, cell: Some(cell), .. }) = wall {
            collisions.set_tile(grid, cell, Tile::EMPTY)?;
            println!("dug out cell {cell}");
            collisions.split_islands_near(grid, cell, UVec2::ONE, |mut piece| {
                piece.remove::<FixedCollider>().insert((Name::new("piece"), Body::Rigid));
            })?;
        }
    }
    Ok(())
}

fn hear_impacts(mut impacts: MessageReader<Impact>, names: Query<&Name>) {
    for impact in impacts.read().filter(|impact| impact.speed > 200.0) {
        for name in names.iter_many([impact.a, impact.b]) {
            println!("a {name} landed at a speed of {:.0}", impact.speed);
        }
    }
}
