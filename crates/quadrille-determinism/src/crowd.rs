//! A crowd large enough to be shared among threads, as plain boxes and as a world.

use quadrille::{Aabb, BoxIndex, Bullet, Collider, Filter, Method, Neighbors, Result, Vec2, World};

use crate::shapes::{log_queries, log_touches};
use crate::{Log, Random};

/// Threads start at 32,768 boxes.
const COUNT: u32 = 40_000;
/// Queries in bulk start them at 2,048 points.
const BULK_COUNT: usize = 2500;
const REACH: f32 = 250.0;

pub(crate) fn play(random: &mut Random, method: Method, log: &mut Log) -> Result<()> {
    let (mut index, mut world) = (BoxIndex::new(), World::new());
    index.set_method(method);
    world.set_method(method);
    let (mut ids, mut positions) = (Vec::new(), Vec::new());
    for item in 0..COUNT {
        let scale = if item % 500 == 0 { 12.0 } else { 1.0 };
        let shape = random.convex()?.scaled([scale, scale])?;
        ids.push(world.insert(Collider::new(shape))?);
        positions.push(random.point(REACH));
    }
    let (mut pairs, mut items, mut hits) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..3 {
        positions.iter_mut().for_each(|position: &mut Vec2| *position += random.point(0.3));
        world.set_positions(&ids, &positions)?;
        log_touches(&mut world, log)?;

        index.rebuild(&ids.iter().filter_map(|&id| world.aabb(id)).collect::<Vec<_>>())?;
        index.pairs(&mut pairs)?;
        // An index promises the set of its pairs and overlaps, but not their order.
        pairs.sort_unstable();
        log.all("pairs", &pairs);
        for _ in 0..100 {
            log_queries(&world, REACH, random, log)?;
            index.in_aabb(Aabb::around(random.point(REACH), [9.0, 6.0]), &mut items);
            items.sort_unstable();
            log.all("overlaps", &items);
            index.cast_ray_all(random.point(REACH), random.point(30.0), &mut hits);
            log.all("hits", &hits);
        }
    }
    let mut neighbors = Neighbors::default();
    index.k_nearest_each(2, 3.0, &mut neighbors)?;
    log.all("nearest", (0..COUNT).flat_map(|item| neighbors.of(item)));
    log_bulk_queries(&world, &positions[..BULK_COUNT], log)
}

fn log_bulk_queries(world: &World, points: &[Vec2], log: &mut Log) -> Result<()> {
    let (mut within, mut nearest, mut hits) = (Vec::new(), Vec::new(), Vec::new());
    let query = world.query(Filter::ALL);
    query.within_each(points, 3.0, &mut within)?;
    log.all("found", within.iter().map(|&(at, id)| (at as u32, id)));
    query.k_nearest_each(points, 2, 9.0, &mut nearest)?;
    log.all("nearest", nearest.iter().map(|(at, found)| (*at as u32, found)));
    let bullets = points.iter().map(|&point| Bullet::point(point.perp(), [4.0, 3.0]));
    query.cast_bullets(&bullets.collect::<Vec<_>>(), &mut hits);
    log.all("hits", hits.iter().map(|(at, hit)| (*at as u32, hit)));
    Ok(())
}
