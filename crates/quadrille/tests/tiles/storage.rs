//! Edits, chunks, snapshots and mass.

use std::collections::{BTreeMap, BTreeSet};

use quadrille::{Aabb, Error, Shape, Tile, TileChunk, TileGrid, Vec2};

use crate::allocator::{allocations, bytes_held};
use crate::samples::{any_tile, between, for_seeds, full_or_shaped, noise};

fn block(min: [i32; 2], size: [u32; 2]) -> impl Iterator<Item = [i32; 2]> {
    (0..size[1] as i32)
        .flat_map(move |y| (0..size[0] as i32).map(move |x| [min[0] + x, min[1] + y]))
}

#[test]
fn any_edits_agree_with_a_plain_map_and_leave_snapshots_alone() {
    for_seeds(12, |rng| {
        let mut grid = TileGrid::new([2.0, 0.5]).unwrap();
        let (mut model, mut changed) = (BTreeMap::new(), Vec::new());
        for _ in 0..25 {
            let (snapshot, before) = (grid.clone(), model.clone());
            let min = [rng.i32(-130..70), rng.i32(-70..10)];
            let size = [rng.u32(..130), rng.u32(..70)];
            let tile = if rng.bool() { any_tile(rng) } else { Tile::EMPTY };
            let key = TileGrid::chunk_of(min);
            let chunk_cells = block(key.map(|key| key * 64), [64, 64]);
            let patterned = |[x, y]: [i32; 2]| if (x + y) % 4 == 0 { Tile::EMPTY } else { tile };
            match rng.u8(..6) {
                0 => {
                    let old = model.insert(min, tile).unwrap_or_default();
                    assert_eq!(grid.set(min, tile), Ok(old));
                }
                1 => {
                    grid.fill_rect(min, size, tile).unwrap();
                    model.extend(block(min, size).map(|cell| (cell, tile)));
                }
                2 => {
                    grid.fill_with(min, size, patterned).unwrap();
                    model.extend(block(min, size).map(|cell| (cell, patterned(cell))));
                }
                3 => {
                    let (centre, radius) = (grid.cell_aabb(min).min, between(rng, 0.0, 20.0));
                    let (corner, sides) = grid.fill_circle(centre, radius, tile).unwrap();
                    let around: BTreeSet<_> = block(corner, sides).collect();
                    let across = 2.0 * radius / grid.cell_size().x + 1.0;
                    assert!(sides[0] as f32 <= across && sides[0] as f32 >= across - 2.0);
                    let inside = block([min[0] - 11, min[1] - 41], [22, 82]).filter(|&cell| {
                        (grid.cell_aabb(cell).center() - centre).length() <= radius
                    });
                    let inside = inside.inspect(|cell| assert!(around.contains(cell)));
                    model.extend(inside.map(|cell| (cell, tile)));
                }
                4 => {
                    grid.insert_chunk(key, TileChunk::from_fn(patterned)).unwrap();
                    model.extend(chunk_cells.map(|cell| (cell, patterned(cell))));
                }
                _ => {
                    assert_eq!(grid.remove_chunk(key), snapshot.chunk(key));
                    model.extend(chunk_cells.map(|cell| (cell, Tile::EMPTY)));
                }
            }
            model.retain(|_, tile| !tile.is_empty());
            assert!(grid.tiles().collect::<BTreeMap<_, _>>() == model);
            assert!(snapshot.tiles().all(|(cell, tile)| before[&cell] == tile));
            assert_eq!((grid.len(), snapshot.len()), (model.len() as u64, before.len() as u64));
            assert_eq!(grid == snapshot, model == before);
            let along = |axis: usize| model.keys().map(move |cell| cell[axis]);
            let side = |axis| Some((along(axis).max()? - along(axis).min()? + 1) as u32);
            let bounds = || Some(([along(0).min()?, along(1).min()?], [side(0)?, side(1)?]));
            assert_eq!(grid.cell_bounds(), bounds());
            let differs = |cell: &&[i32; 2]| model.get(*cell) != before.get(*cell);
            let unlike = model.keys().chain(before.keys()).filter(differs);
            let unlike: BTreeSet<_> = unlike.map(|&[x, y]| (y >> 6, x >> 6)).collect();
            grid.diff_chunks(&snapshot, &mut changed);
            assert_eq!(changed, Vec::from_iter(unlike.into_iter().map(|(y, x)| [x, y])));
            grid.take_changed_chunks(&mut changed);
            let keys: BTreeSet<_> = grid.chunks().chain(snapshot.chunks()).collect();
            for key in keys {
                assert!(grid.chunk(key) == snapshot.chunk(key) || changed.contains(&key));
            }
        }
    });
}

#[test]
fn a_chunk_holds_a_different_shape_in_every_cell() {
    let ramp = |[x, y]: [i32; 2]| {
        let heights = [x, y].map(|step| (step + 1) as f32 / 128.0);
        Tile::polygon([[0.0, 0.0], [1.0, 0.0], [1.0, heights[0]], [0.0, heights[1]]]).unwrap()
    };
    let grid = TileGrid::from_fn([1.0, 1.0], [64, 64], ramp).unwrap();
    assert!(block([0, 0], [64, 64]).all(|cell| grid.get(cell) == ramp(cell)));
}

#[test]
fn only_edits_that_change_a_chunk_list_it() {
    let mut grid = TileGrid::from_fn([1.0, 1.0], [128, 1], |_| Tile::SOLID).unwrap();
    let mut changed = Vec::new();
    grid.take_changed_chunks(&mut changed);
    assert_eq!(changed, [[0, 0], [1, 0]]);
    grid.set([3, 0], Tile::SOLID).unwrap();
    grid.fill_rect([0, 1], [500, 500], Tile::EMPTY).unwrap();
    grid.remove_chunk([1, 0]);
    grid.take_changed_chunks(&mut changed);
    assert_eq!(changed, [[1, 0]]);
}

#[test]
fn cells_are_found_by_rounding_down() {
    let grid = TileGrid::new([2.0, 0.5]).unwrap();
    assert_eq!(grid.cell_at([-0.25, 0.5]), Some([-1, 1]));
    assert_eq!(grid.cell_at([f32::NAN, 0.0]), None);
    assert_eq!(grid.cell_aabb([-1, 1]), Aabb::new([-2.0, 0.5], [0.0, 1.0]));
    assert_eq!(TileGrid::chunk_of([-1, 64]), [-1, 1]);
}

#[test]
fn bad_edits_are_refused_and_change_nothing() {
    for size in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(TileGrid::new([1.0, size]).unwrap_err().to_string().starts_with("cell_size.y"));
    }
    assert!(matches!(
        TileGrid::from_slice([1.0, 1.0], 2, &[true; 3]),
        Err(Error::BadLength { .. })
    ));
    assert!(matches!(TileGrid::from_slice([1.0, 1.0], 0, &[true]), Err(Error::BadLength { .. })));
    let mut grid = TileGrid::new([16.0, 16.0]).unwrap();
    let chunk = TileChunk::from_fn(|_| Tile::SOLID);
    for cell in [[100_000_000, 0], [0, i32::MIN], [i32::MAX; 2]] {
        assert!(matches!(grid.set(cell, Tile::SOLID), Err(Error::BadCell { .. })));
        assert!(grid.fill_rect(cell, [2, 2], Tile::SOLID).is_err());
        assert!(grid.insert_chunk(cell, chunk.clone()).is_err());
        assert_eq!((grid.get(cell), grid.remove_chunk(cell)), (Tile::EMPTY, None));
    }
    assert!(grid.fill_circle([0.0, f32::NAN], 1.0, Tile::SOLID).is_err());
    assert!(grid.fill_circle([0.0, 0.0], -1.0, Tile::SOLID).is_err());
    assert!(grid.is_empty());
}

#[test]
fn a_fill_of_a_billion_cells_is_refused_but_any_area_can_be_dug() {
    let mut grid = TileGrid::from_slice([1.0, 1.0], 2, &[true; 4]).unwrap();
    let is_refused = |result| matches!(result, Err(Error::TooMany { .. }));
    assert!(is_refused(grid.fill_rect([0, 0], [40_000, 25_000], Tile::SOLID)));
    assert!(is_refused(grid.fill_with([0, 0], [1_000_000_000, 1], |_| unreachable!())));
    assert!(is_refused(grid.fill_circle([0.0, 0.0], 1e9, Tile::SOLID).map(drop)));
    assert_eq!(grid.len(), 4);
    grid.clone().fill_circle([0.0, 0.0], 1e9, Tile::EMPTY).unwrap();
    grid.fill_rect([i32::MIN; 2], [u32::MAX; 2], Tile::EMPTY).unwrap();
    assert_eq!((grid.len(), grid.aabb()), (0, None));
}

#[test]
fn a_warm_snapshot_and_a_warm_edit_allocate_nothing() {
    let mut grid = TileGrid::from_fn([1.0, 1.0], [640, 640], |[x, y]| Tile::from(x > y)).unwrap();
    let before = bytes_held();
    let mut saved = grid.clone();
    assert!(bytes_held() - before < 10_000, "a snapshot shares its chunks");
    grid.set([5, 0], Tile::EMPTY).unwrap();
    assert_eq!(allocations(|| grid.clone_from(&saved)), 0);
    assert_eq!(grid.get([5, 0]), Tile::SOLID);
    assert_eq!(allocations(|| saved.clone_from(&grid)), 0);
    let mut blink = || [Tile::SLOPE, Tile::EMPTY].map(|tile| grid.set([-999, 0], tile).unwrap());
    blink();
    assert_eq!(allocations(|| assert_eq!(blink(), [Tile::EMPTY, Tile::SLOPE])), 0);
}

#[test]
fn memory_stays_flat_as_a_tile_travels() {
    let mut grid = TileGrid::new([1.0, 1.0]).unwrap();
    let mut changed = Vec::new();
    let before = bytes_held();
    for step in 0..5_000 {
        grid.set([step * 64, 0], Tile::EMPTY).unwrap();
        grid.set([step * 64 + 64, 0], Tile::SOLID).unwrap();
        grid.take_changed_chunks(&mut changed);
    }
    assert!(bytes_held() - before < 20_000);
}

#[test]
fn mass_is_that_of_a_compound_of_the_tiles() {
    for_seeds(50, |rng| {
        let grid = noise(rng, [2.0, 0.5], 8, full_or_shaped);
        let parts = grid.tiles().map(|(cell, tile)| {
            let shape = Shape::polygon(tile.points()).unwrap().scaled(grid.cell_size()).unwrap();
            (shape, quadrille::Pose::at(grid.cell_aabb(cell).min))
        });
        let Ok(compound) = Shape::compound(parts) else { return assert!(grid.is_empty()) };
        let mass = grid.mass_properties();
        assert!((mass.area - compound.area()).abs() < 1e-3);
        assert!((mass.center - compound.centroid()).length() < 1e-3);
        assert!((mass.inertia / compound.inertia() - 1.0).abs() < 1e-3);
    });
}

#[test]
fn mass_is_exact_far_from_the_origin() {
    let mut grid = TileGrid::new([3.0, 3.0]).unwrap();
    grid.set([1_000_000, 0], Tile::SLOPE).unwrap();
    let mass = grid.mass_properties();
    // A right triangle with legs a has inertia a⁴ / 18 about its centroid.
    assert_eq!((mass.area, mass.center, mass.inertia), (4.5, Vec2::new(3_000_002.0, 1.0), 4.5));
}

#[test]
fn equal_chunks_that_were_built_apart_do_not_differ() {
    let row = || TileGrid::from_fn([1.0, 1.0], [100, 1], |_| Tile::SOLID).unwrap();
    let (mut grid, mut changed) = (row(), Vec::new());
    grid.set([70, 0], Tile::EMPTY).unwrap();
    grid.diff_chunks(&row(), &mut changed);
    assert_eq!(changed, [[1, 0]]);
}
