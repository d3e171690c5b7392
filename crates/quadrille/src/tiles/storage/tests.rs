//! Every kind of edit at random, for the tests of what edits must keep true.

use alloc::vec::Vec;

use fastrand::Rng;

use crate::math::Each;
use crate::{Side, Tile, TileChunk, TileGrid};

/// In materials 0 to 2.
pub(crate) fn random_tile(rng: &mut Rng) -> Tile {
    let tile = match rng.u8(..12) {
        0 => Tile::one_way(Side::ALL[rng.usize(..4)]),
        1 => Tile::SLOPE,
        2 => Tile::HALF,
        3..7 => Tile::EMPTY,
        _ => Tile::SOLID,
    };
    let tile = [tile, tile.flipped_x(), tile.flipped_y(), tile.transposed()][rng.usize(..4)];
    tile.with_material(rng.u16(..3))
}

pub(crate) fn random_edit(rng: &mut Rng, grid: &mut TileGrid, pieces: &mut Vec<TileGrid>) {
    let (min, tile) = ([(); 2].each(|()| rng.i32(-100..60)), random_tile(rng));
    let (key, most) = (TileGrid::chunk_of(min), if rng.bool() { 5 } else { 140 });
    let size = [(); 2].each(|()| rng.u32(..most));
    match rng.u8(..10) {
        0 => _ = grid.set(min, tile).unwrap(),
        1 | 2 => grid.fill_rect(min, size, tile).unwrap(),
        3 => _ = grid.fill_circle(min.each(|at| at as f32), size[0] as f32 / 2.0, tile).unwrap(),
        4 => grid.fill_with(min, size.each(|side| side % 9), |_| random_tile(rng)).unwrap(),
        5 => {
            let chunk = TileChunk::from_fn(
                |[x, y]| if x + y < size[0] as i32 { tile } else { Tile::EMPTY },
            );
            grid.insert_chunk(key, chunk).unwrap();
        }
        6 => _ = grid.remove_chunk(key),
        7 => grid.split_islands_near(min, size, pieces),
        _ => {
            // The tile that is farthest out in some direction.
            let [a, b] = [(); 2].each(|()| rng.i32(-1..=1));
            if let Some((cell, _)) = grid.tiles().max_by_key(|([x, y], _)| a * x + b * y) {
                grid.set(cell, Tile::EMPTY).unwrap();
            }
        }
    }
}

#[test]
fn the_bounds_are_the_smallest_after_any_edits() {
    use super::CellBox;

    for seed in 0..40 {
        let (rng, mut pieces) = (&mut Rng::with_seed(seed), Vec::new());
        let mut grid = TileGrid::new([1.0, 1.0]).unwrap();
        for _ in 0..30 {
            random_edit(rng, &mut grid, &mut pieces);
            for grid in pieces.iter().chain([&grid]) {
                let cells = grid.tiles().map(|(cell, _)| CellBox::at(cell));
                assert_eq!(grid.bounds, cells.fold(CellBox::EMPTY, CellBox::union));
            }
        }
    }
}

#[test]
fn a_watched_edit_reports_a_box_around_what_it_changed() {
    let (rng, mut grid) = (&mut Rng::with_seed(1), TileGrid::new([1.0, 2.0]).unwrap());
    for _ in 0..200 {
        let before = grid.clone();
        let ((), area) = grid.watch(|grid| random_edit(rng, grid, &mut Vec::new()));
        for (cell, _) in before.tiles().chain(grid.tiles()) {
            assert!(
                before.get(cell) == grid.get(cell) || area.unwrap().contains(grid.cell_aabb(cell))
            );
        }
    }
    grid.fill_rect([0, 0], [9, 9], Tile::SOLID).unwrap();
    let dig = |grid: &mut TileGrid| grid.fill_rect([4, 4], [1, 1], Tile::EMPTY).unwrap();
    assert_eq!(grid.watch(dig).1, Some(grid.cell_aabb([4, 4])));
    assert_eq!(grid.watch(dig).1, None);
    let mut other = grid.clone();
    for _ in 0..2 {
        let ((), area) = grid.watch(|grid| core::mem::swap(grid, &mut other));
        assert_eq!(area.unwrap().max.x, f32::INFINITY);
    }
}
