//! The ground of the chase: a walled field of broken halls and colonnades.

use quadrille::{Aabb, TileGrid, Vec2};

use crate::Result;
use crate::random::at_cell;

pub(super) const TILE: f32 = 2.0;
/// Each square of this many tiles holds one ruin, or none.
const PLOT: i32 = 14;
/// A ruin keeps this many tiles from the edge of its plot.
const MARGIN: i32 = 3;

/// Ruins that cover at least this area, with open ground in the middle.
pub(super) fn build(seed: u64, area: f32) -> Result<(TileGrid, Aabb)> {
    let plots = |share: f32| ((area * share).sqrt() / (TILE * PLOT as f32)).ceil() as i32 | 1;
    let [columns, rows] = [plots(1.6), plots(1.0 / 1.6)];
    let [width, height] = [columns * PLOT, rows * PLOT];
    let is_solid = |[x, y]: [i32; 2]| {
        let plot = [x / PLOT, y / PLOT];
        let is_border = x == 0 || y == 0 || x == width - 1 || y == height - 1;
        is_border || (plot != [columns / 2, rows / 2] && is_ruin(seed, plot, [x, y]))
    };
    let size = [width as u32, height as u32];
    let grid = TileGrid::from_fn([TILE; 2], size, |cell| is_solid(cell).into())?;
    Ok((grid, Aabb::new(Vec2::ZERO, Vec2::new(width as f32, height as f32) * TILE)))
}

fn is_ruin(seed: u64, plot: [i32; 2], cell: [i32; 2]) -> bool {
    let [x, y] = cell.map(|along| along % PLOT - MARGIN);
    let last = PLOT - 2 * MARGIN - 1;
    if x.min(y) < 0 || x.max(y) > last {
        return false;
    }
    let has_fallen = at_cell(!seed, cell) < 0.2;
    let is_door = |along| along == last / 2 || along == last / 2 + 1;
    match at_cell(seed, plot) {
        ..0.45 => (x.min(y) == 0 || x.max(y) == last) && !is_door(x) && !is_door(y) && !has_fallen,
        ..0.75 => x % 3 == 0 && y % 3 == 0 && !has_fallen,
        ..0.9 => (2..last - 1).contains(&x) && (2..last - 1).contains(&y),
        _ => false,
    }
}
