//! Calls whose cost must not follow the size of the rock around them. These have no peer.

use quadrille::{Collider, Filter, Mover, Tile, TileGrid, World};
use quadrille_bench::{Entry, Lap, Options, Table, fail, race};

const DEPTH: i32 = 5000;
const SHAFT: i32 = 2000;

pub fn run(options: &Options, table: &mut Table) {
    let mut time = |name: &str, job: &mut dyn FnMut(&mut Lap)| {
        let row = format!("stalls/{name}");
        if options.wants(&row) {
            table.outcome(&row, &race(options, vec![Entry::ours("ours", job)]));
        }
    };
    let mut rock = TileGrid::new([1.0, 1.0]).unwrap_or_else(|error| fail(error));
    rock.fill_rect([-DEPTH; 2], [2 * DEPTH as u32; 2], Tile::SOLID).unwrap();

    let (mut mine, mut pieces) = (rock.clone(), Vec::new());
    mine.fill_rect([0, DEPTH - SHAFT], [3, SHAFT as u32], Tile::EMPTY).unwrap();
    time("shaft", &mut |lap| {
        lap.time(|| mine.split_islands_near([0, DEPTH - 1], [3, 1], &mut pieces));
        assert!(pieces.is_empty());
    });

    let mut world = World::new();
    world.insert(Collider::tiles(rock).fixed()).unwrap();
    time("ray", &mut |lap| {
        let hit = lap.time(|| world.query(Filter::ALL).cast_ray([0.5, 0.5], [1.0, 0.0]));
        assert!(hit.is_some_and(|hit| hit.started_inside));
    });
    let hero = world.insert(Collider::rect(0.8, 1.8)).unwrap();
    let (mover, mut hits) = (Mover::new([0.0, 1.0]), Vec::new());
    time("mover", &mut |lap| {
        world.set_position(hero, [0.5, 0.5]).unwrap();
        let moved = lap.time(|| world.move_by(hero, [0.1, -0.1], &mover, &mut hits)).unwrap();
        assert!(moved.position.length() > DEPTH as f32);
    });
}
