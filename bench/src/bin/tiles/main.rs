//! Tile grids on a real cave map: rays, edits and ships against parry's `Voxels`, and the merges
//! against a plain quadtree.

mod edits;
mod large;
mod merges;
mod queries;
mod rays;
mod ships;
mod stalls;

use parry2d::math::{IVector, Vector};
use parry2d::shape::Voxels;
use quadrille::{Collider, Id, Tile, TileGrid, World};
use quadrille_bench::{Caves, Options, Table};

/// The caves, in the form that each contender takes.
struct Terrain {
    caves: Caves,
    grid: TileGrid,
    voxels: Voxels,
}

impl Terrain {
    fn new(caves: Caves) -> Self {
        let size = [caves.width as u32, caves.height as u32];
        let grid = TileGrid::from_fn([1.0, 1.0], size, |cell| Tile::from(caves.is_solid(cell)));
        let grid = grid.expect("the caves are within a fill's limit");
        Self { voxels: voxels(&grid), caves, grid }
    }

    fn world(&self) -> (World, Id) {
        let mut world = World::new();
        let id = world.insert(Collider::tiles(self.grid.clone()).fixed());
        (world, id.expect("the caves are in range"))
    }

    /// A random point in a free cell. Underground, some solid cell is above it.
    fn free_point(&self, rng: &mut fastrand::Rng, underground: bool) -> [f32; 2] {
        let Self { caves, .. } = self;
        loop {
            let [x, y] = [rng.i32(0..caves.width), rng.i32(0..caves.height)];
            let has_roof = || (y..caves.height).any(|y| caves.is_solid([x, y]));
            if !caves.is_solid([x, y]) && (!underground || has_roof()) {
                return [x, y].map(|cell| cell as f32 + 0.01 + 0.98 * rng.f32());
            }
        }
    }
}

fn voxels(grid: &TileGrid) -> Voxels {
    let cells: Vec<_> = grid.tiles().map(|(cell, _)| IVector::from(cell)).collect();
    Voxels::new(Vector::ONE, &cells)
}

fn main() {
    let options = Options::from_env(
        "Tile grids on the caves. Rows: rays/anywhere, rays/underground, edits, ships, merge/NAME, \
         queries/NAME, stalls/NAME and large/MAP/SIZE.",
    );
    let mut table = Table::of_ratios("Tiles");
    if let Some(terrain) = Caves::load().map(Terrain::new) {
        rays::run(&options, &terrain, &mut table);
        edits::run(&options, &terrain, &mut table);
        ships::run(&options, &terrain, &mut table);
        merges::run(&options, &terrain, &mut table);
        queries::run(&options, &terrain, &mut table);
    }
    stalls::run(&options, &mut table);
    large::run(&options, &mut table);
}
