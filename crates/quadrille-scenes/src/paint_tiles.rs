//! Paints tile grids.

use quadrille::{Aabb, Pose, Side, Tile, TileGrid, Vec2};

use crate::Canvas;
use crate::canvas::{Colour, blend};
use crate::material::{Material, colour_of};
use crate::paint::NIGHT;
use crate::random::at_cell;

/// Tiles smaller than this, in pixels, are drawn plain.
pub(crate) const DETAILED: f32 = 2.5;

/// Paints the part of an upright grid that is in view.
pub(crate) fn draw_land(canvas: &mut Canvas, grid: &TileGrid, pose: Pose) {
    let (view, size) = (canvas.view(), grid.cell_size());
    let Some(bounds) = grid.aabb() else { return };
    let corner = |at| grid.cell_at(pose.to_local(at).max(bounds.min).min(bounds.max));
    let (Some(first), Some(last)) = (corner(view.min), corner(view.max)) else { return };
    let pixels = size.y * canvas.scale();
    // From afar, one tile stands for a square of them.
    let stride = (1.0 / pixels).ceil().max(1.0);
    for y in (first[1]..=last[1]).step_by(stride as usize) {
        for x in (first[0]..=last[0]).step_by(stride as usize) {
            let tile = grid.get([x, y]);
            if tile.is_empty() {
                continue;
            }
            if !tile.is_full() {
                draw_tile(canvas, grid, pose, [x, y], tile);
                continue;
            }
            let colour =
                if pixels >= DETAILED { weathered(grid, [x, y], tile) } else { colour_of(tile) };
            let corner = pose.to_world(grid.cell_aabb([x, y]).min);
            let far = pose.to_world(grid.cell_aabb([x, y].map(|at| at + stride as i32)).min);
            canvas.block(Aabb::new(corner, far), colour);
        }
    }
}

/// Rock is darker inside than at its surface, and speckled.
fn weathered(grid: &TileGrid, [x, y]: [i32; 2], tile: Tile) -> Colour {
    let beside = [[x, y - 1], [x - 1, y], [x + 1, y], [x, y + 1]];
    let is_exposed = beside.iter().any(|&cell| grid.get(cell).is_empty());
    let shade = if is_exposed { 0.0 } else { 0.28 };
    blend(colour_of(tile), NIGHT, shade + 0.05 * (3.0 * at_cell(0, [x, y])).floor())
}

/// Paints a grid at any angle.
pub(crate) fn draw_tiles(canvas: &mut Canvas, grid: &TileGrid, pose: Pose) {
    grid.tiles().for_each(|(cell, tile)| draw_tile(canvas, grid, pose, cell, tile));
}

fn draw_tile(canvas: &mut Canvas, grid: &TileGrid, pose: Pose, cell: [i32; 2], tile: Tile) {
    let (corner, size) = (grid.cell_aabb(cell).min, grid.cell_size());
    // A ledge is a plank along the side that blocks.
    let thin = |point: Vec2| match tile.one_way_side().map(Side::normal) {
        Some(out) => point + out * (0.75 * (0.5 - (point - Vec2::splat(0.5)).dot(out))),
        None => point,
    };
    let place = |point: Vec2| pose.to_world(corner + Vec2::new(point.x * size.x, point.y * size.y));
    let is_rock = tile.is_full() && tile.material() <= Material::Brick as u16;
    let colour = if is_rock { weathered(grid, cell, tile) } else { colour_of(tile) };
    canvas.polygon(tile.points().map(thin).map(place), colour);
}
