//! Agents of many sizes and shapes press through terrain, in a crowd large enough for threads.

use quadrille::{Collider, CrowdOptions, Method, Result, Vec2, World};

use crate::{Log, Random};

pub(crate) fn play(random: &mut Random, method: Method, log: &mut Log) -> Result<()> {
    // Threads start at 16,384 agents.
    for (count, reach, ticks, is_mixed) in [(20_000, 70.0, 6, false), (400, 12.0, 60, true)] {
        let mut world = World::new();
        world.set_method(method);
        world.insert(Collider::tiles(random.terrain(14)?).fixed())?;
        let plough = world.insert(Collider::rect(1.0, 6.0))?;
        let mut ids = Vec::new();
        for agent in 0..count {
            let collider = match agent % 8 {
                0 if is_mixed => Collider::new(random.convex()?),
                1 if is_mixed => Collider::circle(0.3).layers(2).mask(1),
                _ if is_mixed => Collider::circle(random.between(0.1, 0.6)),
                _ => Collider::circle(0.4),
            };
            ids.push(world.insert(collider.at(random.point(reach)))?);
        }
        let mut positions: Vec<_> = ids.iter().filter_map(|&id| world.position(id)).collect();
        for tick in 0..ticks {
            world.set_position(plough, [0.2 * tick as f32 - 6.0, 0.0])?;
            let walk = |&at: &Vec2| random.point(0.1) - at * (0.2 / reach);
            let deltas: Vec<_> = positions.iter().map(walk).collect();
            world.move_crowd_with(
                &ids,
                &deltas,
                &CrowdOptions::new().rounds(2 + tick % 5),
                &mut positions,
            )?;
            log.all("agents", &positions);
        }
    }
    Ok(())
}
