//! Chunks and grids come back with the same tiles, from few bytes.

use fastrand::Rng;
use quadrille::{Collider, Filter, Tile, TileChunk, TileGrid, World};

use crate::game::any_tile;
use crate::saved;

fn size_of(chunk: &TileChunk) -> usize {
    let mut bytes = Vec::new();
    chunk.save(&mut bytes);
    assert_eq!(&TileChunk::load(&bytes).unwrap(), chunk);
    bytes.len() - 40
}

#[test]
fn a_chunk_costs_what_its_outline_does() {
    let rng = &mut Rng::with_seed(1);
    let disc = |[x, y]: [i32; 2]| (x - 32).pow(2) + (y - 32).pow(2) < 900;
    assert!(size_of(&TileChunk::from_fn(|_| Tile::EMPTY)) < 8);
    assert!(size_of(&TileChunk::from_fn(|_| Tile::SOLID.with_material(9))) < 8);
    assert!(size_of(&TileChunk::from_fn(|cell| disc(cell).into())) < 200);
    assert!(size_of(&TileChunk::from_fn(|_| rng.bool().into())) < 530);
    assert!(size_of(&TileChunk::from_fn(|[_, y]| Tile::SOLID.with_material(y as u16 / 20))) < 150);
    assert!(size_of(&TileChunk::from_fn(|_| Tile::SLOPE)) < 160);
}

#[test]
fn any_tiles_come_back_and_stop_the_same_rays() {
    for seed in 0..30 {
        let rng = &mut Rng::with_seed(seed);
        let mut grid = TileGrid::new([1.0, 0.5]).unwrap();
        for _ in 0..20 {
            let (min, size) =
                ([rng.i32(-90..60), rng.i32(-90..60)], [rng.u32(..70), rng.u32(..70)]);
            let corners = [[0.0, rng.f32() * 0.4], [1.0, rng.f32() * 0.4], [rng.f32(), 1.0]];
            let tile =
                [Tile::EMPTY, any_tile(rng), Tile::polygon(corners).unwrap()][rng.usize(..3)];
            match rng.u8(..8) {
                0 => grid
                    .fill_with(min, size, |_| if rng.bool() { any_tile(rng) } else { Tile::EMPTY }),
                1 => grid.fill_rect(min, [150, 150], Tile::SOLID),
                _ => grid.fill_rect(min, size, tile),
            }
            .unwrap();
        }
        let mut world = World::new();
        let id = world.insert(Collider::tiles(grid.clone())).unwrap();
        let loaded = World::load(&saved(&world)).unwrap();
        let copy = loaded.tiles(id).unwrap();
        assert!(copy.tiles().eq(grid.tiles()));
        assert_eq!((copy.len(), copy.cell_bounds()), (grid.len(), grid.cell_bounds()));
        // Rays that run along y read the chunks by columns.
        for x in -90..130 {
            let ray =
                |world: &World| world.query(Filter::ALL).cast_ray([x as f32, 120.0], [9.0, -200.0]);
            assert_eq!(ray(&loaded), ray(&world));
        }
    }
}

#[test]
fn the_same_tiles_give_the_same_bytes_whatever_was_dug_before() {
    let fresh = TileGrid::from_fn([1.0, 1.0], [100, 10], |_| Tile::SOLID).unwrap();
    let mut dug = TileGrid::new([1.0, 1.0]).unwrap();
    dug.fill_rect([-300, -300], [900, 900], Tile::SLOPE.with_material(4)).unwrap();
    dug.fill_rect([0, 0], [100, 10], Tile::SOLID).unwrap();
    dug.fill_with([-300, -300], [900, 900], |cell| fresh.get(cell)).unwrap();
    let [fresh, dug] = [fresh, dug].map(|mut grid| {
        let mut world = World::new();
        grid.take_changed_chunks(&mut Vec::new());
        world.insert(Collider::tiles(grid)).unwrap();
        (saved(&world), world.checksum())
    });
    assert_eq!(fresh, dug);
}
