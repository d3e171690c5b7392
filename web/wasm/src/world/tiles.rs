//! Tiles, and the grids of a world's colliders. Each call on a grid reads its collider's id first.

use quadrille::{CellRect, Id, Merge, Outline, Pose, Side, Tile, TileGrid, Vec2};
use wasm_bindgen::prelude::wasm_bindgen;

use super::{RawWorld, ids};
use crate::wire::{Arguments, Refusal, Result, Write, listed, records, serve, try_listed};

const SIDES: [Side; 4] = [Side::MinX, Side::MaxX, Side::MinY, Side::MaxY];
const MERGES: [Merge; 4] = [Merge::Minimum, Merge::Greedy, Merge::Quadtree, Merge::Cell];

records! {
    Side: |it| SIDES.iter().position(|side| side == it);
    CellRect: |it| it.x, it.y, it.width, it.height, it.material, it.one_way;
    Outline: |it| it.material, it.is_hole, it.points.len(), it.points;
}

impl Write for Tile {
    fn write(&self, out: &mut Vec<f64>) {
        (!self.is_empty()).write(out);
        if !self.is_empty() {
            let is_polygon = !self.is_full() && self.one_way_side().is_none();
            let count = if is_polygon { self.points().len() } else { 0 };
            ((self.material(), self.one_way_side()), count).write(out);
            self.points().take(count).for_each(|point| point.write(out));
        }
    }
}

fn read_tile(it: &mut Arguments<'_>) -> Result<Tile> {
    if !it.get::<bool>() {
        return Ok(Tile::EMPTY);
    }
    let form = match (it.get::<Option<usize>>(), it.get::<Option<Vec<Vec2>>>()) {
        (Some(side), _) => Tile::one_way(SIDES[side]),
        (None, Some(points)) => Tile::polygon(points)?,
        (None, None) => Tile::SOLID,
    };
    Ok(form.with_material(it.get()))
}

/// Reads a palette, and an area of cells that each give a place in it. With no palette, 0 is
/// empty, and any other number is the material of a full tile.
fn read_patch(
    it: &mut Arguments<'_>,
) -> Result<impl FnOnce(&mut TileGrid) -> quadrille::Result<()>> {
    let palette = (0..it.get::<usize>()).map(|_| read_tile(it)).collect::<Result<Vec<_>>>()?;
    let (min, size): ([i32; 2], [u32; 2]) = (it.get(), it.get());
    let cells = it.numbers(size[0] as usize * size[1] as usize);
    let tile_at = move |[x, y]: [i32; 2]| {
        let number = cells[(y.abs_diff(min[1]) * size[0] + x.abs_diff(min[0])) as usize] as usize;
        let plain = Tile::from(number != 0).with_material(number as u16);
        palette.get(number).copied().unwrap_or(plain)
    };
    Ok(move |grid: &mut TileGrid| grid.fill_with(min, size, tile_at))
}

pub fn read_grid(it: &mut Arguments<'_>) -> Result<TileGrid> {
    let mut grid = TileGrid::new(it.get::<Vec2>())?;
    if it.get() {
        read_patch(it)?(&mut grid)?;
    }
    Ok(grid)
}

impl RawWorld {
    fn grid(&self, id: Id) -> Result<(&TileGrid, Pose)> {
        let pose = Self::found(id, self.world.pose(id))?;
        let is_shape = || Refusal("this collider is a shape, and has no tiles".into());
        Ok((self.world.tiles(id).ok_or_else(is_shape)?, pose))
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn cell_size(&self) -> i32 {
        serve(|it| Ok(self.grid(it.get())?.0.cell_size()))
    }

    pub fn tile_count(&self) -> i32 {
        serve(|it| Ok(self.grid(it.get())?.0.len()))
    }

    pub fn cell_bounds(&self) -> i32 {
        serve(|it| Ok(self.grid(it.get())?.0.cell_bounds()))
    }

    pub fn cell_at(&self) -> i32 {
        serve(|it| {
            self.grid(it.get()).map(|(grid, pose)| grid.cell_at(pose.to_local(it.get::<Vec2>())))
        })
    }

    pub fn tile(&self) -> i32 {
        serve(|it| Ok(self.grid(it.get())?.0.get(it.get())))
    }

    pub fn set_tile(&mut self) -> i32 {
        serve(|it| Ok(self.world.set_tile(it.get(), it.get(), read_tile(it)?)?))
    }

    pub fn fill(&mut self) -> i32 {
        serve(|it| Ok(self.world.edit_tiles(it.get(), read_patch(it)?)??))
    }

    pub fn fill_rect(&mut self) -> i32 {
        serve(|it| {
            let (id, min, size, tile) = (it.get(), it.get(), it.get(), read_tile(it)?);
            Ok(self.world.edit_tiles(id, |grid| grid.fill_rect(min, size, tile))??)
        })
    }

    pub fn fill_circle(&mut self) -> i32 {
        serve(|it| {
            let id = it.get();
            let center = self.grid(id)?.1.to_local(it.get::<Vec2>());
            let (radius, tile) = (it.get(), read_tile(it)?);
            Ok(self.world.edit_tiles(id, |grid| grid.fill_circle(center, radius, tile))??)
        })
    }

    pub fn split_islands(&mut self) -> i32 {
        serve(|it| {
            let id = it.get();
            let pieces = try_listed(|out| {
                if it.get() {
                    self.world.split_islands_near(id, it.get(), it.get(), out)
                } else {
                    self.world.split_islands(id, out)
                }
            })?;
            pieces.iter().try_for_each(|piece| ids::check(piece.to_bits()))?;
            Ok(pieces)
        })
    }

    pub fn rects(&self) -> i32 {
        serve(|it| {
            let export = self.grid(it.get())?.0.export();
            let export = if it.get() { export.by_material() } else { export };
            listed(|out| export.rects(MERGES[it.get::<usize>()], out))
        })
    }

    pub fn outlines(&self) -> i32 {
        serve(|it| {
            let export = self.grid(it.get())?.0.export();
            let export = if it.get() { export.by_material() } else { export };
            listed(|out| export.outlines(out))
        })
    }
}
