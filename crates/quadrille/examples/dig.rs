//! Digs where a ray lands, until the end of a ledge comes away as a collider of its own.

use quadrille::{Collider, Filter, Tile, TileGrid, World};

const ROCK: Tile = Tile::SOLID.with_material(1);

fn main() -> Result<(), quadrille::Error> {
    // A cliff, with a ledge three cells thick. Cells are 16 pixels, and y points down.
    let mut grid = TileGrid::new([16.0, 16.0])?;
    grid.fill_rect([0, 0], [10, 40], ROCK)?;
    grid.fill_rect([10, 5], [12, 3], ROCK)?;
    let mut world = World::new();
    let cliff = world.insert(Collider::tiles(grid).fixed())?;

    let mut pieces = Vec::new();
    while let Some(hit) = world.query(Filter::SOLID).cast_ray([232.0, 0.0], [0.0, 400.0]) {
        let Some(cell) = hit.cell else { break };
        let dug = world.set_tile(cliff, cell, Tile::EMPTY)?;
        println!("dug material {} from cell {cell:?}, at y = {}", dug.material(), hit.point.y);
        world.split_islands_near(cliff, cell, [1, 1], &mut pieces)?;
    }

    for grid in pieces.iter().filter_map(|&piece| world.tiles(piece)) {
        let centre = grid.mass_properties().center;
        println!("{} tiles came away, centred on ({}, {})", grid.len(), centre.x, centre.y);
    }
    Ok(())
}
