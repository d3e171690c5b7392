//! Splitting a grid into its pieces.

use std::collections::BTreeSet;

use quadrille::{Tile, TileGrid, Vec2};

use crate::allocator::allocations;
use crate::samples::{
    SIDES, blobs, cells, drawn, for_seeds, full, full_or_shaped, is_solid_at, noise,
};

type Piece = BTreeSet<[i32; 2]>;

/// A plain flood fill, which finds shared edges by looking at points on both sides of them.
fn pieces(grid: &TileGrid) -> Vec<Piece> {
    let (mut left, mut pieces) = (cells(grid), Vec::new());
    while let Some(first) = left.pop_first() {
        let (mut piece, mut stack) = (Piece::new(), vec![first]);
        while let Some(cell @ [x, y]) = stack.pop() {
            piece.insert(cell);
            for normal in SIDES.map(|side| side.normal()) {
                let next = [x + normal.x as i32, y + normal.y as i32];
                let middle = Vec2::new(x as f32 + 0.5, y as f32 + 0.5) + normal * 0.5;
                let is_shared = |along: &f32| {
                    let point = middle + normal.perp() * *along;
                    [1e-3, -1e-3].iter().all(|&step| is_solid_at(grid, point + normal * step))
                };
                if left.contains(&next) && [-0.375, -0.125, 0.125, 0.375].iter().any(is_shared) {
                    left.remove(&next);
                    stack.push(next);
                }
            }
        }
        pieces.push(piece);
    }
    pieces
}

#[test]
fn splitting_agrees_with_a_plain_flood_fill() {
    for_seeds(300, |rng| {
        let is_large = rng.u8(..30) == 0;
        let whole =
            if is_large { blobs(rng, full) } else { noise(rng, [1.0; 2], 16, full_or_shaped) };
        let (mut grid, mut islands, mut expected) = (whole.clone(), Vec::new(), pieces(&whole));
        if rng.bool() {
            grid.split_islands(&mut islands);
        } else {
            let min = [rng.i32(-5..5), rng.i32(-5..5)];
            grid.split_islands_near(min, [3, 3], &mut islands);
            let is_near = |cell: &[i32; 2]| (0..2).all(|i| (-1..=3).contains(&(cell[i] - min[i])));
            expected.retain(|piece| piece.iter().any(is_near));
        }
        let first_cell = |piece: &Piece| piece.iter().map(|&[x, y]| (y, x)).min();
        expected.sort_by_key(first_cell);
        if let Some(largest) = (0..expected.len()).rev().max_by_key(|&i| expected[i].len()) {
            expected.remove(largest);
        }
        assert_eq!(islands.iter().map(cells).collect::<Vec<_>>(), expected);
        islands.push(grid);
        assert!(islands.iter().flat_map(TileGrid::tiles).all(|(at, tile)| whole.get(at) == tile));
        assert!(islands.iter().all(|piece| piece.len() == piece.tiles().count() as u64));
        assert_eq!(islands.iter().map(TileGrid::len).sum::<u64>(), whole.len());
    });
}

#[test]
fn a_one_way_tile_holds_pieces_together() {
    let mut islands = Vec::new();
    drawn(&["#-#"]).split_islands(&mut islands);
    assert_eq!(islands, []);
}

#[test]
fn a_small_dig_takes_the_same_work_in_a_grid_of_any_size() {
    // The search allocates as it records what it has reached.
    let work = |side| {
        let (mut grid, mut islands) = (TileGrid::new([1.0, 1.0]).unwrap(), Vec::new());
        grid.fill_rect([0, 0], [side, side], Tile::SOLID).unwrap();
        grid.fill_rect([100, 100], [5, 5], Tile::EMPTY).unwrap();
        grid.set([102, 102], Tile::SOLID).unwrap();
        let work = allocations(|| grid.split_islands_near([100, 100], [5, 5], &mut islands));
        assert_eq!(islands.iter().map(TileGrid::len).collect::<Vec<_>>(), [1]);
        work
    };
    assert_eq!(work(256), work(4096));
}

#[test]
fn a_deep_shaft_cuts_nothing_loose_until_it_goes_through() {
    let (mut rock, mut islands) = (TileGrid::new([1.0, 1.0]).unwrap(), Vec::new());
    rock.fill_rect([0, -2001], [700, 2001], Tile::SOLID.with_material(3)).unwrap();
    rock.fill_rect([300, -2000], [3, 2000], Tile::EMPTY).unwrap();
    rock.split_islands_near([300, -1], [3, 1], &mut islands);
    assert_eq!((islands.len(), rock.len()), (0, 697 * 2001 + 3));

    rock.set([301, -2001], Tile::EMPTY).unwrap();
    rock.split_islands_near([300, -1], [3, 1], &mut islands);
    assert_eq!(islands.iter().map(TileGrid::len).collect::<Vec<_>>(), [300 * 2001 + 1]);
    assert_eq!(islands[0].cell_bounds(), Some(([0, -2001], [301, 2001])));
    assert_eq!(rock.cell_bounds(), Some(([302, -2001], [398, 2001])));
    assert_eq!(islands[0].get([100, -1000]).material(), 3);
}
