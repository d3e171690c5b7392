//! The digging of the quarry, worked out in advance.
//!
//! Ours digs and splits for itself, on the clock. The peers are handed the new rectangles of each
//! chunk or body that changed, and pay only for swapping them in.

use std::ops::Range;

use fastrand::Rng;
use quadrille::{Merge, Tile, TileGrid, Vec2};

use crate::scene::{Body, CELL, Form};

/// Rectangles, each a centre and a size, under the key of the part of a body that they make up.
pub type Part = ([i32; 2], Vec<[Vec2; 2]>);

pub struct Crater {
    pub body: usize,
    /// In the body's frame.
    pub center: Vec2,
    pub radius: f32,
    /// The body's parts that it changes.
    pub parts: Vec<Part>,
    /// The new bodies that it cuts loose.
    pub pieces: Vec<Part>,
}

/// Terrain has a part for each chunk, and any other grid is one part.
pub fn parts(grid: &TileGrid, is_terrain: bool) -> Vec<Part> {
    match is_terrain {
        true => grid.chunks().map(|key| part(grid, Some(key))).collect(),
        false => vec![part(grid, None)],
    }
}

fn part(grid: &TileGrid, chunk: Option<[i32; 2]>) -> Part {
    let mut rects = Vec::new();
    chunk.map_or(grid.export(), |key| grid.export().chunk(key)).rects(Merge::Minimum, &mut rects);
    let rects = rects.iter().map(|rect| {
        let size = Vec2::new(rect.width as f32, rect.height as f32) * CELL;
        [Vec2::new(rect.x as f32, rect.y as f32) * CELL + size * 0.5, size]
    });
    (chunk.unwrap_or_default(), rects.collect())
}

/// The first body is the terrain, whose surface is dug within `span`, and the rest are wrecks.
pub fn script(bodies: &[Body], span: Range<f32>, steps: usize, rng: &mut Rng) -> Vec<Vec<Crater>> {
    let grid_of =
        |body: &Body| if let Form::Tiles(grid) = &body.form { Some(grid.clone()) } else { None };
    let mut grids: Vec<TileGrid> = bodies.iter().filter_map(grid_of).collect();
    let mut step = || {
        let x = ((span.start + (span.end - span.start) * rng.f32()) / CELL) as i32;
        let surface = (0..512).rev().map(|y| [x, y]).find(|&cell| grids[0].get(cell).is_full());
        let wreck = rng.usize(1..bodies.len());
        let tiles: Vec<_> = grids[wreck].tiles().map(|(cell, _)| cell).collect();
        let targets = [(0, surface, 1.0), (wreck, rng.choice(tiles), 0.5)];
        let dig = |(body, cell, radius): (usize, Option<[i32; 2]>, f32)| {
            let (grid, mut pieces, mut keys) = (&mut grids[body], Vec::new(), Vec::new());
            let (before, center) = (grid.clone(), grid.cell_aabb(cell?).center());
            let (min, size) = grid.fill_circle(center, radius, Tile::EMPTY).unwrap();
            grid.split_islands_near(min, size, &mut pieces);
            grid.diff_chunks(&before, &mut keys);
            let parts = match body {
                0 => keys.into_iter().map(|key| part(grid, Some(key))).collect(),
                _ => parts(grid, false),
            };
            let pieces = pieces.iter().map(|piece| part(piece, None)).collect();
            Some(Crater { body, center, radius, parts, pieces })
        };
        targets.into_iter().filter_map(dig).collect()
    };
    (0..steps).map(|_| step()).collect()
}
