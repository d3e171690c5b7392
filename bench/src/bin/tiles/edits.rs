//! Random cells toggled.

use quadrille::Tile;
use quadrille_bench::{Entry, Options, Table, race};

use crate::Terrain;

pub fn run(options: &Options, terrain: &Terrain, table: &mut Table) {
    if !options.wants("edits") {
        return;
    }
    let mut rng = fastrand::Rng::with_seed(options.seed);
    let cells: Vec<_> = (0..options.count(100_000))
        .map(|_| [rng.i32(0..terrain.caves.width), rng.i32(0..terrain.caves.height)])
        .collect();
    let ((mut world, id), mut voxels) = (terrain.world(), terrain.voxels.clone());
    let ours = Entry::ours("ours", |lap| {
        let mut toggle = |cell| {
            let was_empty = world.tile(id, cell).is_none_or(Tile::is_empty);
            world.set_tile(id, cell, was_empty.into()).is_ok_and(Tile::is_empty)
        };
        let filled = lap.time(|| cells.iter().filter(|&&cell| toggle(cell)).count());
        lap.answer(filled as u64);
    });
    let parry = Entry::peer("parry", |lap| {
        let mut toggle = |cell| {
            let was_empty = voxels.voxel_state(cell).is_none_or(|state| state.is_empty());
            voxels.set_voxel(cell, was_empty).is_empty()
        };
        let filled = lap.time(|| cells.iter().filter(|&&cell| toggle(cell.into())).count());
        lap.answer(filled as u64);
    });
    table.outcome("edits", &race(options, vec![ours, parry]));
}
