//! Rectangles under each merge.

use std::collections::{BTreeMap, HashMap};

use quadrille::{CellRect, Export, Merge, Side, Tile, TileGrid};

use crate::samples::{any_tile, blobs, drawn, for_seeds, full, noise};

pub const MERGES: [Merge; 4] = [Merge::Cell, Merge::Quadtree, Merge::Greedy, Merge::Minimum];

pub fn rects(export: Export<'_>, merge: Merge) -> Vec<CellRect> {
    let mut rects = Vec::new();
    export.rects(merge, &mut rects);
    rects
}

/// The tiles that an export describes. No cell may be named twice.
pub fn painted(export: Export<'_>, merge: Merge) -> BTreeMap<[i32; 2], Tile> {
    let mut tiles = Vec::new();
    export.polygons(&mut tiles);
    for rect in rects(export, merge) {
        let tile = rect.one_way.map_or(Tile::SOLID, Tile::one_way).with_material(rect.material);
        for y in rect.y..rect.y + rect.height as i32 {
            tiles.extend((rect.x..rect.x + rect.width as i32).map(|x| ([x, y], tile)));
        }
    }
    let painted: BTreeMap<_, _> = tiles.iter().copied().collect();
    assert_eq!(painted.len(), tiles.len(), "{merge:?} overlaps itself");
    painted
}

#[test]
fn every_merge_covers_exactly_the_tiles_with_no_overlap() {
    for_seeds(80, |rng| {
        let tile = if rng.bool() { full } else { any_tile };
        let grid = if rng.u8(..6) == 0 { blobs(rng, tile) } else { noise(rng, [1.0; 2], 20, tile) };
        let tiles: BTreeMap<_, _> = grid.tiles().collect();
        for merge in MERGES {
            assert!(painted(grid.export().by_material(), merge) == tiles, "{merge:?}");
            assert!(painted(grid.export(), merge).keys().eq(tiles.keys()), "{merge:?}");
            let in_chunk = tiles.keys().filter(|&&cell| TileGrid::chunk_of(cell) == [-1, 0]);
            assert!(painted(grid.export().chunk([-1, 0]), merge).keys().eq(in_chunk));
        }
    });
}

/// Tries every rectangle at the first cell that is left. Cell (x, y) is bit 8 y + x.
fn fewest_by_search(left: u64, known: &mut HashMap<u64, usize>) -> usize {
    if left == 0 {
        return 0;
    }
    if let Some(&fewest) = known.get(&left) {
        return fewest;
    }
    let (first, mut fewest) = (left.trailing_zeros(), usize::MAX);
    for width in 1..=(left >> first).trailing_ones() {
        let (mut row, mut rest) = (((1 << width) - 1) << first, left);
        while row != 0 && rest & row == row {
            (rest, row) = (rest ^ row, row << 8);
            fewest = fewest.min(1 + fewest_by_search(rest, known));
        }
    }
    known.insert(left, fewest);
    fewest
}

#[test]
fn the_minimum_equals_exhaustive_search() {
    for_seeds(600, |rng| {
        let grid = noise(rng, [1.0; 2], 7, full);
        let Some((min, _)) = grid.cell_bounds() else { return };
        let bits = grid.tiles().map(|([x, y], _)| 1 << ((y - min[1]) * 8 + x - min[0])).sum();
        let fewest = fewest_by_search(bits, &mut HashMap::new());
        assert_eq!(rects(grid.export(), Merge::Minimum).len(), fewest);
    });
}

#[test]
fn the_minimum_is_the_same_for_a_transposed_grid() {
    for_seeds(30, |rng| {
        let grid = noise(rng, [1.0; 2], 100, full);
        let mut transposed = TileGrid::new([1.0, 1.0]).unwrap();
        transposed.fill_with([-100; 2], [200; 2], |[x, y]| grid.get([y, x])).unwrap();
        let count = |grid: &TileGrid| rects(grid.export(), Merge::Minimum).len();
        assert_eq!(count(&grid), count(&transposed));
    });
}

#[test]
fn a_quadtree_has_the_largest_aligned_squares_in_each_chunk() {
    let mut grid = TileGrid::from_fn([1.0, 1.0], [128, 64], |_| Tile::SOLID).unwrap();
    grid.set([70, 9], Tile::EMPTY).unwrap();
    let mut sides: Vec<_> = rects(grid.export(), Merge::Quadtree).iter().map(|r| r.width).collect();
    sides.sort_unstable();
    assert_eq!(sides, [1, 1, 1, 2, 2, 2, 4, 4, 4, 8, 8, 8, 16, 16, 16, 32, 32, 32, 64]);
}

#[test]
fn one_way_tiles_merge_only_along_their_blocking_face() {
    let mut grid = drawn(&["---", "---"]);
    grid.fill_rect([5, 62], [2, 4], Tile::one_way(Side::MinX)).unwrap();
    for merge in [Merge::Quadtree, Merge::Greedy, Merge::Minimum] {
        let rects = rects(grid.export(), merge);
        let found: Vec<_> = rects.iter().map(|r| (r.x, r.y, r.width, r.height)).collect();
        assert_eq!(found, [(5, 62, 1, 4), (6, 62, 1, 4), (0, 0, 3, 1), (0, 1, 3, 1)]);
    }
}

#[test]
fn materials_merge_unless_they_are_kept_apart() {
    let striped = |[x, _]: [i32; 2]| Tile::SOLID.with_material(x as u16 / 40);
    let grid = TileGrid::from_fn([1.0, 1.0], [120, 3], striped).unwrap();
    assert_eq!(rects(grid.export(), Merge::Minimum).len(), 1);
    assert_eq!(rects(grid.export().by_material(), Merge::Minimum).len(), 3);
}

#[test]
fn tiles_at_the_ends_of_the_range_export_at_once() {
    let mut grid = TileGrid::new([1.0, 1.0]).unwrap();
    grid.set([-1_000_000_000; 2], Tile::SOLID).unwrap();
    grid.set([999_999_999; 2], Tile::SOLID).unwrap();
    for merge in MERGES {
        assert_eq!(rects(grid.export(), merge).len(), 2);
        assert_eq!(rects(grid.export().chunk([i32::MAX; 2]), merge), []);
    }
}
