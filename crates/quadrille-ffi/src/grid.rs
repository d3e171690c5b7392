//! Makes, edits and reads tile grids.

use std::mem::MaybeUninit;

use quadrille::{Tile, TileGrid, Vec2};

use crate::geometry::{QdrCell, QdrCellArea, QdrVec2};
use crate::pointers::*;
use crate::status::*;
use crate::tile::QdrTile;

/// The side of a chunk, in cells. Chunk (0, 0) starts at cell (0, 0).
pub const QDR_CHUNK_SIZE: i32 = 64;
/// The most corners that a tile can have.
pub const QDR_MAX_TILE_POINTS: u32 = 8;

const _: () = assert!(QDR_CHUNK_SIZE == TileGrid::CHUNK_SIZE);
const _: () = assert!(QDR_MAX_TILE_POINTS as usize == Tile::MAX_POINTS);

/// A sparse grid of tiles, with no bounds to declare.
pub struct QdrTileGrid {
    pub(crate) grid: TileGrid,
    /// Changed chunks that a short buffer left undelivered.
    changed: Vec<[i32; 2]>,
    newly_changed: Vec<[i32; 2]>,
}

impl From<TileGrid> for QdrTileGrid {
    fn from(grid: TileGrid) -> Self {
        Self { grid, changed: Vec::new(), newly_changed: Vec::new() }
    }
}

/// Sets an area's cells from rows of tiles, or none of them if one is bad.
pub(crate) fn set_area(grid: &mut TileGrid, area: QdrCellArea, tiles: &[QdrTile]) -> Result {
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
    Ok(grid.fill_with(area.min(), area.size(), |[x, y]| {
        let place = y.abs_diff(area.y) as usize * area.width as usize + x.abs_diff(area.x) as usize;
        tiles[place].read().unwrap_or_default()
    })?)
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

/// Lists the chunks that have changed since the last call that succeeded, by y and then x.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_tile_grid_take_changed_chunks(
    grid: Option<&mut QdrTileGrid>,
    out: *mut QdrCell,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        let QdrTileGrid { grid, changed, newly_changed } = need(grid, "grid")?;
        grid.take_changed_chunks(newly_changed);
        changed.append(newly_changed);
        changed.sort_unstable_by_key(|&[x, y]| (y, x));
        changed.dedup();
        list.fill(changed, Into::into).map(|()| changed.clear())
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}
