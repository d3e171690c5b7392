//! Reads and edits the grids that are colliders in a world.

use std::mem::MaybeUninit;

use quadrille::{Id, Tile, TileGrid};

use super::grid::{QdrTileGrid, set_area};
use super::tile::QdrTile;
use crate::boundary::geometry::{QdrCell, QdrCellArea, QdrMassProperties, QdrVec2};
use crate::boundary::pointers::*;
use crate::boundary::status::*;
use crate::world::lifecycle::{QdrId, QdrWorld, edit, live_id};

pub(crate) fn grid_of(world: Option<&QdrWorld>, id: QdrId) -> Result<&TileGrid> {
    let world = &need(world, "world")?.world;
    world.tiles(live_id(world, id)?).ok_or_else(|| {
        failure(QDR_ERROR_WRONG_KIND, format_args!("collider {id:#x} is a shape, not a tile grid"))
    })
}

/// Gives the tile in one cell of a collider's grid.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_tile(
    world: Option<&QdrWorld>,
    id: QdrId,
    cell: QdrCell,
    out: Option<&mut MaybeUninit<QdrTile>>,
) -> QdrStatus {
    give(out, || Ok(grid_of(world, id)?.get(cell.into()).into()))
}

/// Sets one cell of a collider's grid. The next query sees the change.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_tile(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    cell: QdrCell,
    tile: QdrTile,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.set_tile(id, cell.into(), tile.read()?).map(drop)?))
}

/// `qdr_tile_grid_set_area`, for a collider's grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_set_tile_area(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    area: QdrCellArea,
    tiles: *const QdrTile,
    length: usize,
) -> QdrStatus {
    edit(world, id, |world, id| {
        // SAFETY: the header's contract for pointers.
        let tiles = unsafe { array(tiles, length, "tiles") }?;
        world.edit_tiles(id, |grid| set_area(grid, area, tiles))?
    })
}

/// `qdr_tile_grid_fill_rect`, for a collider's grid.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_fill_rect(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    area: QdrCellArea,
    tile: QdrTile,
) -> QdrStatus {
    edit(world, id, |world, id| {
        let tile = tile.read()?;
        Ok(world.edit_tiles(id, |grid| grid.fill_rect(area.min(), area.size(), tile))??)
    })
}

/// `qdr_tile_grid_fill_circle`, for a collider's grid. The circle is in the grid's own frame.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_fill_circle(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    center: QdrVec2,
    radius: f32,
    tile: QdrTile,
) -> QdrStatus {
    edit(world, id, |world, id| {
        let tile = tile.read()?;
        Ok(world.edit_tiles(id, |grid| grid.fill_circle(center, radius, tile).map(drop))??)
    })
}

/// `qdr_tile_grid_fill_circle_area`, for a collider's grid.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_fill_circle_area(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    center: QdrVec2,
    radius: f32,
    tile: QdrTile,
    out: Option<&mut MaybeUninit<QdrCellArea>>,
) -> QdrStatus {
    give(out, || {
        let (world, tile) = (&mut need(world, "world")?.world, tile.read()?);
        let id = live_id(world, id)?;
        Ok(world.edit_tiles(id, |grid| grid.fill_circle(center, radius, tile))??.into())
    })
}

/// `qdr_tile_grid_set_polygon`, for a collider's grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_set_tile_polygon(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    cell: QdrCell,
    material: u16,
    points: *const QdrVec2,
    length: usize,
) -> QdrStatus {
    edit(world, id, |world, id| {
        // SAFETY: the header's contract for pointers.
        let tile = Tile::polygon(unsafe { array(points, length, "points") }?.iter().copied())?;
        Ok(world.set_tile(id, cell.into(), tile.with_material(material)).map(drop)?)
    })
}

/// `qdr_tile_grid_mass_properties`, for a collider's grid.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_tile_mass_properties(
    world: Option<&QdrWorld>,
    id: QdrId,
    out: Option<&mut MaybeUninit<QdrMassProperties>>,
) -> QdrStatus {
    give(out, || Ok(grid_of(world, id)?.mass_properties().into()))
}

/// Makes a grid that you already have a copy of a collider's, as for exporting the chunks that were
/// dug.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_copy_tiles_into(
    world: Option<&QdrWorld>,
    id: QdrId,
    target: Option<&mut QdrTileGrid>,
) -> QdrStatus {
    guard(|| {
        let (source, target) = (grid_of(world, id)?, need(target, "target")?);
        target.grid.clone_from(source);
        Ok(target.changed.clear())
    })
}

/// Makes a copy of a collider's grid, to export or to edit. They share chunks until one changes.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_copy_tiles(
    world: Option<&QdrWorld>,
    id: QdrId,
    out: Option<&mut MaybeUninit<Option<Box<QdrTileGrid>>>>,
) -> QdrStatus {
    create(out, || Ok(grid_of(world, id)?.clone().into()))
}

/// Replaces a collider's shape or grid with a copy of this grid.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_tiles(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    grid: Option<&QdrTileGrid>,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.set_tiles(id, need(grid, "grid")?.grid.clone())?))
}

/// Makes a collider of each piece of a grid that no edge joins to its largest piece. With an area,
/// it looks only at what digging there has cut loose; with null, at the whole grid.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_split_islands(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    area: Option<&QdrCellArea>,
) -> QdrStatus {
    guard(|| {
        let QdrWorld { world, islands, .. } = need(world, "world")?;
        let id = live_id(world, id)?;
        Ok(match area {
            Some(area) => world.split_islands_near(id, area.min(), area.size(), islands),
            None => world.split_islands(id, islands),
        }?)
    })
}

/// Lists the colliders that the latest `qdr_world_split_islands` made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_last_islands(
    world: Option<&QdrWorld>,
    out: *mut QdrId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| list.fill(&need(world, "world")?.islands, Id::to_bits);
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}
