//! Makes, edits and reads tile grids.

use std::collections::VecDeque;
use std::mem::MaybeUninit;

use quadrille::{Tile, TileGrid, Vec2};

use super::tile::QdrTile;
use crate::boundary::geometry::{
    QdrAabb, QdrCell, QdrCellArea, QdrMassProperties, QdrVec2, or_zero,
};
use crate::boundary::pointers::*;
use crate::boundary::status::*;

/// The most corners that a tile can have.
pub const QDR_MAX_TILE_POINTS: u32 = 8;

const _: () = assert!(QDR_MAX_TILE_POINTS as usize == Tile::MAX_POINTS);

/// A sparse grid of tiles, with no bounds to declare.
pub struct QdrTileGrid {
    pub(crate) grid: TileGrid,
    /// Changed chunks that a short buffer left undelivered.
    pub(crate) changed: Vec<[i32; 2]>,
    /// Those that splits made, and that have not been taken.
    islands: VecDeque<TileGrid>,
}

/// A cell that holds a tile.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrCellTile {
    pub cell: QdrCell,
    pub tile: QdrTile,
}

impl From<TileGrid> for QdrTileGrid {
    fn from(grid: TileGrid) -> Self {
        Self { grid, changed: Vec::new(), islands: VecDeque::new() }
    }
}

/// Checks rows of tiles, and gives the function that reads them by cell.
pub(crate) fn read_rows(area: QdrCellArea, tiles: &[QdrTile]) -> Result<impl Fn([i32; 2]) -> Tile> {
    let (length, expected) = (tiles.len(), u64::from(area.width) * u64::from(area.height));
    if length as u64 != expected {
        let message = format_args!("tiles has {length} items, but the area has {expected} cells");
        return Err(failure(QDR_ERROR_BAD_ARGUMENT, message));
    }
    if let Some(item) = tiles.iter().position(|tile| tile.read().is_err()) {
        let form = tiles[item].form;
        let message = format_args!("item {item}: form is {form}, which no array of tiles can hold");
        return Err(failure(QDR_ERROR_BAD_ARGUMENT, message));
    }
    Ok(move |[x, y]: [i32; 2]| {
        let place = y.abs_diff(area.y) as usize * area.width as usize + x.abs_diff(area.x) as usize;
        tiles[place].read().unwrap_or_default()
    })
}

/// Sets an area's cells from rows of tiles, or none of them if one is bad.
pub(crate) fn set_area(grid: &mut TileGrid, area: QdrCellArea, tiles: &[QdrTile]) -> Result {
    Ok(grid.fill_with(area.min(), area.size(), read_rows(area, tiles)?)?)
}

/// Makes an empty grid, whose cells have this width and height.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_tile_grid_new(
    cell_size: QdrVec2,
    out: Option<&mut MaybeUninit<Option<Box<QdrTileGrid>>>>,
) -> QdrStatus {
    create(out, || Ok(TileGrid::new(cell_size)?.into()))
}

/// Frees a grid. Colliders that were made from it are not affected.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_tile_grid_free(grid: Option<Box<QdrTileGrid>>) {
    drop(grid);
}

/// Makes `target` a copy of `source`. They share chunks until one changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_tile_grid_copy(
    target: *mut QdrTileGrid,
    source: *const QdrTileGrid,
) -> QdrStatus {
    let copy_grid = |target: &mut QdrTileGrid, source: &QdrTileGrid| {
        target.grid.clone_from(&source.grid);
        target.changed.clone_from(&source.changed);
    };
    // SAFETY: the header's contract for pointers.
    unsafe { copy(target, source, copy_grid) }
}

/// Gives the width and height of a cell.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_tile_grid_cell_size(
    grid: Option<&QdrTileGrid>,
    out: Option<&mut MaybeUninit<QdrVec2>>,
) -> QdrStatus {
    give(out, || Ok(need(grid, "grid")?.grid.cell_size().into()))
}

/// Gives the tile in a cell.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_tile_grid_get(
    grid: Option<&QdrTileGrid>,
    cell: QdrCell,
    out: Option<&mut MaybeUninit<QdrTile>>,
) -> QdrStatus {
    give(out, || Ok(need(grid, "grid")?.grid.get(cell.into()).into()))
}

/// Lists the corners of a cell's tile, where the cell runs from (0, 0) to (1, 1).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_tile_grid_points(
    grid: Option<&QdrTileGrid>,
    cell: QdrCell,
    out: *mut QdrVec2,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        let tile = need(grid, "grid")?.grid.get(cell.into());
        list.fill_with(tile.points().len(), |place| {
            tile.points().nth(place).unwrap_or(Vec2::ZERO).into()
        })
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Puts a tile in a cell.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_tile_grid_set(
    grid: Option<&mut QdrTileGrid>,
    cell: QdrCell,
    tile: QdrTile,
) -> QdrStatus {
    guard(|| Ok(need(grid, "grid")?.grid.set(cell.into(), tile.read()?).map(drop)?))
}

/// Puts a convex polygon in a cell, where the cell runs from (0, 0) to (1, 1).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_tile_grid_set_polygon(
    grid: Option<&mut QdrTileGrid>,
    cell: QdrCell,
    material: u16,
    points: *const QdrVec2,
    length: usize,
) -> QdrStatus {
    guard(|| {
        // SAFETY: the header's contract for pointers.
        let tile = Tile::polygon(unsafe { array(points, length, "points") }?.iter().copied())?;
        Ok(need(grid, "grid")?.grid.set(cell.into(), tile.with_material(material)).map(drop)?)
    })
}

/// Sets every cell of an area from an array, row by row from the lowest y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_tile_grid_set_area(
    grid: Option<&mut QdrTileGrid>,
    area: QdrCellArea,
    tiles: *const QdrTile,
    length: usize,
) -> QdrStatus {
    guard(|| {
        // SAFETY: the header's contract for pointers.
        let tiles = unsafe { array(tiles, length, "tiles") }?;
        set_area(&mut need(grid, "grid")?.grid, area, tiles)
    })
}

/// Puts one tile in every cell of an area. An empty tile digs them out.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_tile_grid_fill_rect(
    grid: Option<&mut QdrTileGrid>,
    area: QdrCellArea,
    tile: QdrTile,
) -> QdrStatus {
    guard(|| Ok(need(grid, "grid")?.grid.fill_rect(area.min(), area.size(), tile.read()?)?))
}

/// Puts one tile in each cell whose centre is in a circle, given in the grid's frame and units.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_tile_grid_fill_circle(
    grid: Option<&mut QdrTileGrid>,
    center: QdrVec2,
    radius: f32,
    tile: QdrTile,
) -> QdrStatus {
    guard(|| Ok(need(grid, "grid")?.grid.fill_circle(center, radius, tile.read()?).map(drop)?))
}

/// `qdr_tile_grid_fill_circle`, which also gives the cells that the circle lies within, as a split
/// needs.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_tile_grid_fill_circle_area(
    grid: Option<&mut QdrTileGrid>,
    center: QdrVec2,
    radius: f32,
    tile: QdrTile,
    out: Option<&mut MaybeUninit<QdrCellArea>>,
) -> QdrStatus {
    give(out, || Ok(need(grid, "grid")?.grid.fill_circle(center, radius, tile.read()?)?.into()))
}

/// Gives the number of cells that hold tiles.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_tile_grid_count(
    grid: Option<&QdrTileGrid>,
    out: Option<&mut MaybeUninit<u64>>,
) -> QdrStatus {
    give(out, || Ok(need(grid, "grid")?.grid.len()))
}

/// Lists the cells that hold tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_tile_grid_tiles(
    grid: Option<&QdrTileGrid>,
    out: *mut QdrCellTile,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        let tiles = need(grid, "grid")?.grid.tiles();
        list.fill_from(
            tiles.map(|(cell, tile)| QdrCellTile { cell: cell.into(), tile: tile.into() }),
        )
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Gives the least area that holds every tile, which is all zeros if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_tile_grid_cell_bounds(
    grid: Option<&QdrTileGrid>,
    out: Option<&mut MaybeUninit<QdrCellArea>>,
) -> QdrStatus {
    give(out, || Ok(or_zero(need(grid, "grid")?.grid.cell_bounds())))
}

/// Gives the box around every tile, which is all zeros if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_tile_grid_aabb(
    grid: Option<&QdrTileGrid>,
    out: Option<&mut MaybeUninit<QdrAabb>>,
) -> QdrStatus {
    give(out, || Ok(or_zero(need(grid, "grid")?.grid.aabb())))
}

/// Gives the box of a cell, in the grid's frame.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_tile_grid_cell_aabb(
    grid: Option<&QdrTileGrid>,
    cell: QdrCell,
    out: Option<&mut MaybeUninit<QdrAabb>>,
) -> QdrStatus {
    give(out, || Ok(need(grid, "grid")?.grid.cell_aabb(cell.into()).into()))
}

/// Gives the cell that holds a point of the grid's frame.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_tile_grid_cell_at(
    grid: Option<&QdrTileGrid>,
    point: QdrVec2,
    out: Option<&mut MaybeUninit<QdrCell>>,
) -> QdrStatus {
    give(out, || {
        need(grid, "grid")?.grid.cell_at(point).map(Into::into).ok_or_else(|| out_of_range("point"))
    })
}

/// Gives the area, centre of mass and inertia of the tiles.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_tile_grid_mass_properties(
    grid: Option<&QdrTileGrid>,
    out: Option<&mut MaybeUninit<QdrMassProperties>>,
) -> QdrStatus {
    give(out, || Ok(need(grid, "grid")?.grid.mass_properties().into()))
}

/// Takes out each piece that no edge joins to the largest piece, and gives how many now wait for
/// `qdr_tile_grid_take_island`. With an area, it looks only at what digging there has cut loose;
/// with null, at the whole grid.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_tile_grid_split_islands(
    grid: Option<&mut QdrTileGrid>,
    area: Option<&QdrCellArea>,
    out: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    give(out, || {
        let (QdrTileGrid { grid, islands, .. }, mut pieces) = (need(grid, "grid")?, Vec::new());
        match area {
            Some(area) => grid.split_islands_near(area.min(), area.size(), &mut pieces),
            None => grid.split_islands(&mut pieces),
        }
        islands.extend(pieces);
        Ok(islands.len())
    })
}

/// Makes a grid of the next piece that a split took out. Its cells keep their numbers.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_tile_grid_take_island(
    grid: Option<&mut QdrTileGrid>,
    out: Option<&mut MaybeUninit<Option<Box<QdrTileGrid>>>>,
) -> QdrStatus {
    create(out, || {
        let island = need(grid, "grid")?.islands.pop_front();
        island
            .map(Into::into)
            .ok_or_else(|| failure(QDR_ERROR_BAD_ARGUMENT, "no island is waiting"))
    })
}
