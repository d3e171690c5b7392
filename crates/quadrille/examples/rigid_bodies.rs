//! Drops a ship of tiles on a stack of crates. The tiles that are hit hard break off.

use quadrille::{Collider, Rotation, Tile, TileGrid, World};

fn main() -> quadrille::Result<()> {
    let mut world = World::new();
    world.set_gravity([0.0, -10.0])?;
    world.insert(Collider::rect(100.0, 2.0).at([0.0, -1.0]).fixed())?;
    for y in [0.5, 1.5, 2.5] {
        world.insert(Collider::rect(1.0, 1.0).at([0.0, y]).rigid())?;
    }
    let hull = TileGrid::from_fn([0.5, 0.5], [16, 3], |[x, y]| Tile::from(y == 0 || x % 5 == 0))?;
    world.insert(Collider::tiles(hull).at([-3.5, 12.0]).rotated(Rotation::degrees(5.0)).rigid())?;

    let (mut impacts, mut pieces) = (Vec::new(), Vec::new());
    for tick in 0.. {
        world.step(1.0 / 60.0, &mut impacts)?;
        for impact in impacts.iter().filter(|impact| impact.impulse > 30.0) {
            for (id, cell) in [(impact.a, impact.cell_a), (impact.b, impact.cell_b)] {
                let Some(cell) = cell else { continue };
                world.set_tile(id, cell, Tile::EMPTY)?;
                world.split_islands_near(id, cell, [1, 1], &mut pieces)?;
                println!("tick {tick}: cell {cell:?} breaks; pieces freed: {}", pieces.len());
            }
        }
        // A game would draw these again.
        if world.moved_bodies().is_empty() {
            println!("tick {tick}: all {} bodies are asleep", world.len() - 1);
            break;
        }
    }
    Ok(())
}
