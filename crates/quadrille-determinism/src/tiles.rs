//! Terrain is dug, split and exported, while ships made of tiles fly and turn in it.

use quadrille::{Collider, Filter, Merge, Method, Move, Mover, Result, Tile, TileGrid, World};

use crate::shapes::{log_queries, log_touches};
use crate::{Log, Random};

const REACH: f32 = 36.0;

pub(crate) fn play(random: &mut Random, method: Method, log: &mut Log) -> Result<()> {
    let mut world = World::new();
    world.set_method(method);
    let terrain = world.insert(Collider::tiles(random.terrain(REACH as i32)?).fixed())?;
    let mut ships = Vec::new();
    for _ in 0..6 {
        let hull = TileGrid::from_fn([0.5, 0.4], [5, 4], |_| (!random.one_in(5)).into())?;
        log.one("masses", hull.mass_properties());
        ships.push((world.insert(Collider::tiles(hull).at(random.point(8.0)))?, random.point(0.4)));
    }
    for _ in 0..30 {
        world.insert(Collider::new(random.shape()?).at(random.point(REACH)))?;
    }
    let (mut hits, mut islands) = (Vec::new(), Vec::new());
    for tick in 1..=120 {
        let tile = if random.one_in(4) { Tile::SOLID } else { Tile::EMPTY };
        let (centre, radius) = (random.point(REACH - 3.0), random.between(0.5, 2.5));
        world.edit_tiles(terrain, |grid| grid.fill_circle(centre, radius, tile))??;
        for (ship, velocity) in &mut ships {
            let request = Move::by(*velocity).turn(random.between(-0.05, 0.1)).about([1.25, 0.8]);
            log.one("moves", world.move_with(*ship, request, &Mover::top_down(), &mut hits)?);
            log.all("hits", &hits);
            if !hits.is_empty() {
                *velocity = random.point(0.4);
            }
        }
        if tick % 30 == 0 {
            let (ship, _) = *random.pick(&mut ships);
            world.edit_tiles(ship, |grid| grid.fill_rect([2, 0], [1, 4], Tile::EMPTY))??;
            world.split_islands(ship, &mut islands)?;
            log.all("islands", &islands);
            world.tiles(terrain).into_iter().for_each(|grid| log_exports(grid, log));
        }
        log.maybe_reload(&mut world)?;
        let (from, delta) = (random.point(REACH), random.point(12.0));
        let query = world.query(Filter::ALL.ignore_materials(&[7]));
        log.all("hits", query.cast_ray(from, delta));
        log.all("hits", query.cast_collider(ships[0].0, delta));
        log_touches(&mut world, log)?;
        for _ in 0..5 {
            log_queries(&world, REACH, random, log)?;
        }
    }
    Ok(())
}

fn log_exports(grid: &TileGrid, log: &mut Log) {
    let (mut rects, mut outlines) = (Vec::new(), Vec::new());
    for merge in [Merge::Quadtree, Merge::Greedy, Merge::Minimum] {
        grid.rects(merge, &mut rects);
        log.all("rects", &rects);
    }
    grid.outlines(&mut outlines);
    log.all("outlines", outlines);
}
