//! Characters run, jump and ride through terrain for ten seconds, with a rollback on the way.

use quadrille::{Collider, Method, Move, Mover, Pose, Result, Rotation, Vec2, World};

use crate::{Log, Random};

const TICK: f32 = 1.0 / 60.0;
const REACH: f32 = 14.0;

pub(crate) fn play(random: &mut Random, method: Method, log: &mut Log) -> Result<()> {
    let mut world = World::new();
    world.set_method(method);
    world.insert(Collider::tiles(random.terrain(REACH as i32)?).fixed())?;
    let seesaw = world.insert(Collider::rect(9.0, 0.5))?;
    let mut characters = Vec::new();
    for _ in 0..12 {
        let id = world.insert(Collider::new(random.convex()?).at(random.point(REACH - 2.0)))?;
        characters.push((id, Vec2::ZERO, 6.0));
    }
    let mover = Mover::new(Vec2::Y).step_height(0.5).max_slope_degrees(47.0);
    let (mut hits, mut events, mut snapshot) = (Vec::new(), Vec::new(), World::new());
    for tick in 0..600 {
        match tick {
            300 => snapshot.clone_from(&world),
            310 => world.clone_from(&snapshot),
            _ => {}
        }
        let swing = Rotation::radians(tick as f32 * TICK).sin();
        world.set_pose(seesaw, Pose::new([3.0 * swing, -6.0], Rotation::radians(0.3 * swing)))?;
        log.maybe_reload(&mut world)?;
        for (id, velocity, run) in &mut characters {
            *velocity = Vec2::new(*run, velocity.y - 40.0 * TICK);
            let request = Move::by(*velocity * TICK).drop_through(random.one_in(50));
            let moved = world.move_with(*id, request, &mover, &mut hits)?;
            *velocity = moved.deflected / TICK;
            if moved.grounded && random.one_in(25) {
                velocity.y = 18.0;
            }
            if moved.wall.is_some() && random.one_in(8) {
                *run = random.between(-9.0, 9.0);
            }
            log.one(if moved.grounded { "grounded" } else { "airborne" }, moved);
            log.all("hits", &hits);
        }
        world.events(&mut events)?;
        log.all("events", &events);
    }
    Ok(())
}
