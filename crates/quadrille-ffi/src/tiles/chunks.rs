//! Streams whole chunks into and out of grids, and lists those that have changed.

use std::mem::MaybeUninit;

use quadrille::{Tile, TileChunk, TileGrid};

use super::grid::{QdrTileGrid, read_rows};
use super::in_world::grid_of;
use super::tile::QdrTile;
use crate::boundary::found::with_buffer;
use crate::boundary::geometry::{QdrCell, QdrCellArea};
use crate::boundary::pointers::*;
use crate::boundary::status::*;
use crate::world::lifecycle::{QdrId, QdrWorld, edit, live_id};

/// The side of a chunk, in cells. Chunk (0, 0) starts at cell (0, 0).
pub const QDR_CHUNK_SIZE: i32 = 64;

const _: () = assert!(QDR_CHUNK_SIZE == TileGrid::CHUNK_SIZE);

/// The tiles of one chunk, apart from any grid. Make it on any thread, and put it in a grid in
/// constant time. It never changes.
pub struct QdrTileChunk(pub(crate) TileChunk);

fn copy_chunk(grid: &TileGrid, key: QdrCell) -> QdrTileChunk {
    QdrTileChunk(grid.chunk(key.into()).unwrap_or_else(|| TileChunk::from_fn(|_| Tile::EMPTY)))
}

/// Delivers a grid's changed chunks together with those that wait from a short buffer.
fn take_changed(
    grid: &mut TileGrid,
    waiting: &mut Vec<[i32; 2]>,
    list: List<'_, QdrCell>,
) -> Result {
    with_buffer(|changed| {
        grid.take_changed_chunks(changed);
        changed.append(waiting);
        changed.sort_unstable_by_key(|&[x, y]| (y, x));
        changed.dedup();
        list.fill(changed, Into::into).inspect_err(|_| waiting.append(changed))
    })
}

/// The chunk that holds a cell.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_tile_chunk_of(cell: QdrCell) -> QdrCell {
    TileGrid::chunk_of(cell.into()).into()
}

/// Makes a chunk of 64 by 64 tiles, given row by row from the lowest y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_tile_chunk_new(
    tiles: *const QdrTile,
    length: usize,
    out: Option<&mut MaybeUninit<Option<Box<QdrTileChunk>>>>,
) -> QdrStatus {
    create(out, || {
        // SAFETY: the header's contract for pointers.
        let tiles = unsafe { array(tiles, length, "tiles") }?;
        let area = QdrCellArea::from(([0; 2], [QDR_CHUNK_SIZE as u32; 2]));
        Ok(QdrTileChunk(TileChunk::from_fn(read_rows(area, tiles)?)))
    })
}

/// Frees a chunk. Grids that it was put in are not affected.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_tile_chunk_free(chunk: Option<Box<QdrTileChunk>>) {
    drop(chunk);
}

/// Gives the tile in a cell. Cell numbers wrap at 64, so a grid's own numbers work too.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_tile_chunk_get(
    chunk: Option<&QdrTileChunk>,
    cell: QdrCell,
    out: Option<&mut MaybeUninit<QdrTile>>,
) -> QdrStatus {
    give(out, || Ok(need(chunk, "chunk")?.0.get(cell.into()).into()))
}

/// Lists the chunks that hold tiles, by y and then x.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_tile_grid_chunks(
    grid: Option<&QdrTileGrid>,
    out: *mut QdrCell,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body =
        |list: List<'_, _>| list.fill_from(need(grid, "grid")?.grid.chunks().map(Into::into));
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Makes a copy of one chunk, which shares its tiles.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_tile_grid_copy_chunk(
    grid: Option<&QdrTileGrid>,
    key: QdrCell,
    out: Option<&mut MaybeUninit<Option<Box<QdrTileChunk>>>>,
) -> QdrStatus {
    create(out, || Ok(copy_chunk(&need(grid, "grid")?.grid, key)))
}

/// Replaces a whole chunk.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_tile_grid_insert_chunk(
    grid: Option<&mut QdrTileGrid>,
    key: QdrCell,
    chunk: Option<&QdrTileChunk>,
) -> QdrStatus {
    guard(|| {
        let chunk = need(chunk, "chunk")?.0.clone();
        Ok(need(grid, "grid")?.grid.insert_chunk(key.into(), chunk).map(drop)?)
    })
}

/// Empties a whole chunk.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_tile_grid_remove_chunk(
    grid: Option<&mut QdrTileGrid>,
    key: QdrCell,
) -> QdrStatus {
    guard(|| Ok(drop(need(grid, "grid")?.grid.remove_chunk(key.into()))))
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
        let QdrTileGrid { grid, changed, .. } = need(grid, "grid")?;
        take_changed(grid, changed, list)
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Lists the chunks whose tiles differ between two grids, by y and then x. It is quick where one is
/// a copy of the other, and unlike the list of changed chunks, it is right after a rollback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_tile_grid_diff_chunks(
    grid: Option<&QdrTileGrid>,
    other: Option<&QdrTileGrid>,
    out: *mut QdrCell,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        let (grid, other) = (&need(grid, "grid")?.grid, &need(other, "other")?.grid);
        list.fill_found(|found| Ok(grid.diff_chunks(other, found)))
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// `qdr_tile_grid_copy_chunk`, for a collider's grid.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_copy_chunk(
    world: Option<&QdrWorld>,
    id: QdrId,
    key: QdrCell,
    out: Option<&mut MaybeUninit<Option<Box<QdrTileChunk>>>>,
) -> QdrStatus {
    create(out, || Ok(copy_chunk(grid_of(world, id)?, key)))
}

/// `qdr_tile_grid_insert_chunk`, for a collider's grid.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_insert_chunk(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    key: QdrCell,
    chunk: Option<&QdrTileChunk>,
) -> QdrStatus {
    edit(world, id, |world, id| {
        let chunk = need(chunk, "chunk")?.0.clone();
        Ok(world.edit_tiles(id, |grid| grid.insert_chunk(key.into(), chunk).map(drop))??)
    })
}

/// `qdr_tile_grid_remove_chunk`, for a collider's grid.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_remove_chunk(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    key: QdrCell,
) -> QdrStatus {
    edit(world, id, |world, id| {
        Ok(world.edit_tiles(id, |grid| drop(grid.remove_chunk(key.into())))?)
    })
}

/// `qdr_tile_grid_take_changed_chunks`, for a collider's grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_take_changed_chunks(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    out: *mut QdrCell,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        let QdrWorld { world, changed_chunks, .. } = need(world, "world")?;
        let id = live_id(world, id)?;
        let mut waiting = changed_chunks.remove(&id).unwrap_or_default();
        let outcome = world.edit_tiles(id, |grid| take_changed(grid, &mut waiting, list))?;
        if !waiting.is_empty() {
            changed_chunks.retain(|&id, _| world.contains(id));
            changed_chunks.insert(id, waiting);
        }
        outcome
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}
