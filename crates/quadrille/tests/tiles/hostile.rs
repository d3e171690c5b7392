//! Edits and exports of grids, with cell numbers at the ends of their range.

use std::collections::BTreeMap;

use fastrand::Rng;
use quadrille::{Error, Merge, Tile, TileChunk, TileGrid};

use crate::samples::{any_tile, for_seeds};
use crate::scene::listed;

const LAST: i32 = 999_999_999;

fn cell(rng: &mut Rng) -> [i32; 2] {
    let ends = [0, -1, 64, LAST / 64, LAST, -LAST - 1, LAST + 1, 1 << 25, i32::MAX, i32::MIN];
    [(); 2].map(|()| rng.choice(ends).unwrap())
}

fn counts(rng: &mut Rng) -> [u32; 2] {
    [(); 2].map(|()| rng.choice([0, 1, 3, 1 << 30, u32::MAX]).unwrap())
}

fn number(rng: &mut Rng) -> f32 {
    let all = [0.0, 1e-45, 1e-6, 0.25, 0.5, 1.0, -1.0, 1e9, -1e9, f32::INFINITY, f32::NAN];
    rng.choice(all).unwrap()
}

/// Makes any edit. Says whether it was accepted.
fn edit(grid: &mut TileGrid, rng: &mut Rng) -> bool {
    let (at, size, tile) = (cell(rng), counts(rng), any_tile(rng));
    let (centre, radius) = ([number(rng), number(rng)], number(rng));
    let corner = TileChunk::from_fn(|at| Tile::from(at == [63, 63]));
    match rng.u8(..12) {
        0 => grid.fill_rect(at, size, tile).is_ok(),
        1 => grid.fill_rect(at, size, Tile::EMPTY).is_ok(),
        2 => grid.fill_with(at, size, |_| tile).is_ok(),
        // A smaller circle of tiny cells would be allowed, and slow.
        3 => grid.fill_circle(centre, if radius > 1e-6 { 1e9 } else { radius }, tile).is_ok(),
        4 => grid.fill_circle(centre, radius, Tile::EMPTY).is_ok(),
        5 => grid.insert_chunk(at, corner).is_ok(),
        6 => grid.remove_chunk(at).is_some(),
        _ => grid.set(at, tile).is_ok(),
    }
}

#[test]
fn a_grid_stays_whole_through_any_edits() {
    for_seeds(300, |rng| {
        let size = [(); 2].map(|()| rng.choice([1e-6, 1.0, 1.0, 1e9]).unwrap());
        let mut grid = TileGrid::new(size).unwrap();
        for _ in 0..16 {
            let before = grid.clone();
            assert!(edit(&mut grid, rng) || grid == before);
        }
        let tiles = BTreeMap::from_iter(grid.tiles());
        let (at, point) = (cell(rng), [number(rng), number(rng)]);
        assert_eq!(grid.len(), tiles.len() as u64);
        assert_eq!(grid.get(at), tiles.get(&at).copied().unwrap_or_default());
        assert_eq!(grid.chunk(at).is_some(), grid.chunks().any(|key| key == at));
        assert!(grid.cell_at(point).is_none_or(|at| grid.cell_aabb(at).contains_point(point)));
        let changed = listed(|out| grid.take_changed_chunks(out));
        assert!(tiles.keys().all(|&at| changed.contains(&TileGrid::chunk_of(at))));

        for merge in [Merge::Cell, Merge::Quadtree, Merge::Greedy, Merge::Minimum] {
            for (export, key) in [(grid.export(), None), (grid.export().chunk(at), Some(at))] {
                let rects = listed(|out| export.by_material().rects(merge, out));
                let covered: u32 = rects.iter().map(|rect| rect.width * rect.height).sum();
                let is_in = |at: &&[i32; 2]| key.is_none_or(|key| TileGrid::chunk_of(**at) == key);
                let found = covered as usize + listed(|out| export.polygons(out)).len();
                assert_eq!(found, tiles.keys().filter(is_in).count(), "{merge:?}");
            }
        }
        let (outlines, mass) = (listed(|out| grid.outlines(out)), grid.mass_properties());
        assert_eq!(outlines.is_empty(), tiles.values().all(|tile| tile.one_way_side().is_some()));
        assert!(mass.area >= 0.0 && mass.inertia >= 0.0, "{mass:?}");
        let text = format!("{outlines:?} {mass:?} {:?} {:?}", grid.aabb(), grid.cell_aabb(at));
        assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");

        let mut pieces = listed(|out| grid.split_islands_near(at, counts(rng), out));
        pieces.extend(listed(|out| grid.split_islands(out)));
        assert_eq!(
            BTreeMap::from_iter(pieces.iter().chain([&grid]).flat_map(TileGrid::tiles)),
            tiles
        );
    });
}

#[test]
fn a_billion_cells_are_refused_but_can_be_dug() {
    let mut grid = TileGrid::new([1.0, 1.0]).unwrap();
    let never = |_| unreachable!("no cell is visited");
    for size in [[32_000, 32_000], [1_000_000_000, 1], [u32::MAX; 2]] {
        assert!(matches!(grid.fill_rect([0, 0], size, Tile::SOLID), Err(Error::TooMany { .. })));
        assert!(matches!(TileGrid::from_fn([1.0, 1.0], size, never), Err(Error::TooMany { .. })));
    }
    assert!(matches!(grid.fill_circle([0.0, 0.0], 2e4, Tile::SOLID), Err(Error::TooMany { .. })));
    for at in [[0, 0], [LAST, LAST], [-LAST, 0]] {
        grid.set(at, Tile::SOLID).unwrap();
    }
    grid.fill_circle([0.0, 0.0], 1e9, Tile::EMPTY).unwrap();
    assert_eq!(grid.cell_bounds(), Some(([LAST; 2], [1, 1])));
    grid.fill_rect([i32::MIN; 2], [u32::MAX; 2], Tile::EMPTY).unwrap();
    assert!(grid.is_empty());
}

#[test]
fn any_slice_or_outline_gives_tiles_or_an_error() {
    for width in [0, 1, 2, usize::MAX] {
        let made = |tiles: &[bool]| TileGrid::from_slice([1.0, 1.0], width, tiles).ok();
        assert_eq!(made(&[]).map(|grid| grid.len()), Some(0));
        assert_eq!(made(&[true; 3]).map(|grid| grid.len()), (width == 1).then_some(3));
    }
    let never = std::iter::from_fn(|| unreachable!("an endless list must be refused"));
    assert!(Tile::polygon(std::iter::repeat_n([0.5; 2], 5000).chain(never)).is_err());
    for_seeds(2000, |rng| {
        let points = Vec::from_iter((0..rng.usize(..5)).map(|_| [number(rng), number(rng)]));
        let in_cell = |point: [f32; 2]| point.iter().all(|at| (0.0..=1.0).contains(at));
        if let Ok(tile) = Tile::polygon(points.iter().copied()) {
            assert!(points.iter().copied().all(in_cell), "{points:?}");
            assert!(tile.points().len() >= 3 && tile.points().all(|at| in_cell(at.into())));
        }
    });
}
