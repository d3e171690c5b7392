//! Shapes of every kind drift, come and go, and are asked every question.

use quadrille::{Aabb, Collider, Filter, Id, Method, Result, World};

use crate::{Log, Random};

const REACH: f32 = 16.0;

pub(crate) fn play(random: &mut Random, method: Method, log: &mut Log) -> Result<()> {
    let mut world = World::new();
    world.set_method(method);
    let mut ids = (0..200).map(|_| spawn(&mut world, random)).collect::<Result<Vec<_>>>()?;
    for _ in 0..100 {
        for _ in 0..60 {
            let id = *random.pick(&mut ids);
            world.set_pose(id, world.pose(id).unwrap_or_default() * random.pose(0.6))?;
        }
        let replaced = random.pick(&mut ids);
        world.remove(*replaced);
        *replaced = spawn(&mut world, random)?;
        log.one("ids", replaced);
        log_touches(&mut world, log)?;
        for _ in 0..5 {
            log_queries(&world, REACH, random, log)?;
            log.all("gaps", world.distance(*random.pick(&mut ids), *random.pick(&mut ids)));
        }
    }
    Ok(())
}

fn spawn(world: &mut World, random: &mut Random) -> Result<Id> {
    let pose = random.pose(REACH);
    let collider = Collider::new(random.shape()?).at(pose.position).rotated(pose.rotation);
    world.insert(match random.below(8) {
        0 => collider.sensor(),
        1 => collider.fixed(),
        2 => collider.layers(2).mask(1),
        3 => collider.one_way([0.0, 1.0]),
        _ => collider.tag(random.below(1000).into()),
    })
}

/// Logs the contacts and the events.
pub(crate) fn log_touches(world: &mut World, log: &mut Log) -> Result<()> {
    let (mut contacts, mut events) = (Vec::new(), Vec::new());
    world.contacts(&mut contacts)?;
    world.events(&mut events)?;
    log.all("contacts", contacts);
    log.all("events", events);
    Ok(())
}

/// Logs one query of each kind, from somewhere within `reach` of the origin.
pub(crate) fn log_queries(
    world: &World,
    reach: f32,
    random: &mut Random,
    log: &mut Log,
) -> Result<()> {
    let query = world.query(if random.one_in(2) { Filter::ALL } else { Filter::SOLID.mask(1) });
    let (shape, pose, delta) = (random.shape()?, random.pose(reach), random.point(12.0));
    let (mut ids, mut hits, mut nearest) = (Vec::new(), Vec::new(), Vec::new());
    query.at_point(pose.position, &mut ids);
    log.all("overlaps", &ids);
    query.in_aabb(Aabb::around(pose.position, [3.0, 2.0]), &mut ids);
    log.all("overlaps", &ids);
    query.within(pose.position, 2.0, &mut ids);
    log.all("overlaps", &ids);
    query.overlapping(&shape, pose, &mut ids);
    log.all("overlaps", &ids);
    query.k_nearest(pose.position, 3, f32::INFINITY, &mut nearest);
    log.all("nearest", nearest);
    query.cast_ray_all(pose.position, delta, &mut hits);
    log.all("hits", hits);
    log.all("hits", query.cast_ray(pose.position, [delta.x, 0.0]));
    log.all("hits", query.cast_shape(&shape, pose, delta));
    Ok(())
}
