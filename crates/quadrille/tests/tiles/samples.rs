//! Seeded grids, and the way that properties are run.

use std::collections::BTreeSet;

use fastrand::Rng;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use quadrille::{Side, Tile, TileGrid, Vec2};

pub const SIDES: [Side; 4] = [Side::MinX, Side::MaxX, Side::MinY, Side::MaxY];

/// Runs a property on the same seeds every time. A failure names its seed.
pub fn for_seeds(cases: u32, property: impl Fn(&mut Rng)) {
    let (rng_seed, max_shrink_iters) = (RngSeed::Fixed(4), 0);
    let config = Config {
        cases,
        rng_seed,
        max_shrink_iters,
        failure_persistence: None,
        ..Config::default()
    };
    let run = |seed| {
        property(&mut Rng::with_seed(seed));
        Ok(())
    };
    TestRunner::new(config).run(&proptest::num::u64::ANY, run).unwrap();
}

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

pub fn full(_: &mut Rng) -> Tile {
    Tile::SOLID
}

/// A full tile half the time, and otherwise a polygon, turned any way.
pub fn full_or_shaped(rng: &mut Rng) -> Tile {
    let polygon = |points: &[[f32; 2]]| Tile::polygon(points.iter().copied()).unwrap();
    let mut tile = match rng.u8(..10) {
        0 | 1 => Tile::SLOPE,
        2 => Tile::HALF,
        3 => polygon(&[[0.0, 0.0], [1.0, 0.0], [1.0, 0.75], [0.0, 0.25]]),
        4 => polygon(&[[0.25, 0.0], [0.75, 0.0], [1.0, 0.5], [0.5, 1.0]]),
        _ => return Tile::SOLID,
    };
    for mirror in [Tile::flipped_x, Tile::flipped_y, Tile::transposed] {
        tile = if rng.bool() { mirror(tile) } else { tile };
    }
    tile
}

/// A tile of any form, in one of three materials.
pub fn any_tile(rng: &mut Rng) -> Tile {
    let one_way = Tile::one_way(SIDES[rng.usize(..4)]);
    if rng.u8(..5) == 0 { one_way } else { full_or_shaped(rng) }.with_material(rng.u16(..3))
}

/// Up to `side` cells square around the origin, where four chunks meet.
pub fn noise(
    rng: &mut Rng,
    cell_size: [f32; 2],
    side: u32,
    tile: fn(&mut Rng) -> Tile,
) -> TileGrid {
    let size = [rng.u32(1..=side), rng.u32(1..=side)];
    let min = size.map(|side| -rng.i32(0..=side as i32));
    let density = between(rng, 0.2, 1.0);
    let mut grid = TileGrid::new(cell_size).unwrap();
    grid.fill_with(min, size, |_| if rng.f32() < density { tile(rng) } else { Tile::EMPTY })
        .unwrap();
    grid
}

/// Overlapping blocks and craters over several chunks.
pub fn blobs(rng: &mut Rng, tile: fn(&mut Rng) -> Tile) -> TileGrid {
    let mut grid = TileGrid::new([1.0, 1.0]).unwrap();
    for _ in 0..8 {
        let min = [rng.i32(-80..20), rng.i32(-80..20)];
        grid.fill_rect(min, [rng.u32(..90), rng.u32(..90)], tile(rng)).unwrap();
        let centre = [between(rng, -60.0, 60.0), between(rng, -60.0, 60.0)];
        grid.fill_circle(centre, between(rng, 0.0, 25.0), Tile::EMPTY).unwrap();
    }
    grid
}

/// A grid drawn with y up, whose bottom left is cell (0, 0).
pub fn drawn(rows: &[&str]) -> TileGrid {
    let size = [rows[0].len() as u32, rows.len() as u32];
    let tile = |[x, y]: [i32; 2]| match rows[rows.len() - 1 - y as usize].as_bytes()[x as usize] {
        b'#' => Tile::SOLID,
        b'/' => Tile::SLOPE,
        b'`' => Tile::SLOPE.flipped_x(),
        b'_' => Tile::HALF,
        b'-' => Tile::one_way(Side::MaxY),
        _ => Tile::EMPTY,
    };
    TileGrid::from_fn([1.0, 1.0], size, tile).unwrap()
}

pub fn cells(grid: &TileGrid) -> BTreeSet<[i32; 2]> {
    grid.tiles().map(|(cell, _)| cell).collect()
}

pub fn edges(points: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> + Clone {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

/// Whether a point, in cells, is in a tile that blocks from every side.
pub fn is_solid_at(grid: &TileGrid, point: Vec2) -> bool {
    let corner = Vec2::new(point.x.floor(), point.y.floor());
    let tile = grid.get([corner.x as i32, corner.y as i32]);
    let points: Vec<_> = tile.points().collect();
    let is_inside = edges(&points).all(|(a, b)| (b - a).cross(point - corner - a) >= 0.0);
    is_inside && !tile.is_empty() && tile.one_way_side().is_none()
}
