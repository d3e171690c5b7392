//! Merges a grid's tiles into rectangles and outlines, for other engines.

use std::mem::MaybeUninit;

use quadrille::{CellRect, Export, Merge, Tile};

use super::grid::QdrTileGrid;
use super::tile::QdrTile;
use crate::boundary::geometry::{QdrCell, QdrVec2};
use crate::boundary::pointers::*;
use crate::boundary::status::*;

/// How full tiles are gathered into rectangles. None overlap, whichever is used.
pub type QdrMerge = u32;
/// The fewest rectangles possible.
pub const QDR_MERGE_MINIMUM: QdrMerge = 0;
/// From the lowest free cell, as far as possible along x, and then along y.
pub const QDR_MERGE_GREEDY: QdrMerge = 1;
/// The squares of a region quadtree in each chunk.
pub const QDR_MERGE_QUADTREE: QdrMerge = 2;
/// One rectangle for each cell.
pub const QDR_MERGE_CELL: QdrMerge = 3;

/// The bits of `QdrExport.flags`.
pub type QdrExportFlags = u32;
/// Keeps unlike materials apart.
pub const QDR_EXPORT_BY_MATERIAL: QdrExportFlags = 1;
/// Exports only the chunk named, as though the others were empty.
pub const QDR_EXPORT_ONE_CHUNK: QdrExportFlags = 2;

/// What to export from a grid. All zeros, or a null pointer, is the whole grid in the fewest
/// rectangles.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrExport {
    pub merge: QdrMerge,
    pub flags: QdrExportFlags,
    /// The chunk, counted in chunks, if the flags ask for one.
    pub chunk: QdrCell,
    pub reserved: [u32; 8],
}

/// A rectangle of like tiles, in cells. Multiply by the cell size for the grid's frame.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrTileRect {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    /// Solid or one-way. Its material is 0 unless materials were kept apart.
    pub tile: QdrTile,
    pub reserved: [u32; 1],
}

/// One corner of a closed loop around tiles. If y points up, a loop around tiles runs
/// anticlockwise, and one around a hole runs clockwise.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrOutlinePoint {
    /// Where it is, in cells.
    pub point: QdrVec2,
    /// The material of the loop's tiles if materials were kept apart, and otherwise 0.
    pub material: u16,
    pub is_hole: bool,
    /// Whether it ends its loop, and so joins that loop's first point.
    pub is_last: bool,
    pub reserved: [u32; 1],
}

fn read<'a>(
    grid: Option<&'a QdrTileGrid>,
    options: Option<&QdrExport>,
) -> Result<(Export<'a>, Merge)> {
    let QdrExport { merge, flags, chunk, reserved } = options.copied().unwrap_or_default();
    check_unused("options", flags, QDR_EXPORT_BY_MATERIAL | QDR_EXPORT_ONE_CHUNK, &reserved)?;
    let mut export = need(grid, "grid")?.grid.export();
    if flags & QDR_EXPORT_BY_MATERIAL != 0 {
        export = export.by_material();
    }
    if flags & QDR_EXPORT_ONE_CHUNK != 0 {
        export = export.chunk(chunk.into());
    }
    let merge = match merge {
        QDR_MERGE_MINIMUM => Merge::Minimum,
        QDR_MERGE_GREEDY => Merge::Greedy,
        QDR_MERGE_QUADTREE => Merge::Quadtree,
        QDR_MERGE_CELL => Merge::Cell,
        _ => return Err(unknown("options.merge", merge)),
    };
    Ok((export, merge))
}

impl From<CellRect> for QdrTileRect {
    fn from(CellRect { x, y, width, height, material, one_way, .. }: CellRect) -> Self {
        let tile = one_way.map_or(Tile::SOLID, Tile::one_way).with_material(material).into();
        Self { x, y, width, height, tile, ..Self::default() }
    }
}

/// Lists rectangles that cover the full tiles, and then those of the one-way tiles. Slopes and
/// other polygons are left to `qdr_tile_grid_polygons`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_tile_grid_rects(
    grid: Option<&QdrTileGrid>,
    options: Option<&QdrExport>,
    out: *mut QdrTileRect,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        let (export, merge) = read(grid, options)?;
        list.fill_found(|found| Ok(export.rects(merge, found)))
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Lists the cells that hold slopes, halves and other polygons. `qdr_tile_grid_points` gives
/// their corners.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_tile_grid_polygons(
    grid: Option<&QdrTileGrid>,
    options: Option<&QdrExport>,
    out: *mut QdrCell,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        let (export, _) = read(grid, options)?;
        list.fill_found(|found| Ok(export.polygons(found)))
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Lists the corners of the loops around the full and shaped tiles, one loop after another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_tile_grid_outlines(
    grid: Option<&QdrTileGrid>,
    options: Option<&QdrExport>,
    out: *mut QdrOutlinePoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        let (mut outlines, mut points) = (Vec::new(), Vec::new());
        read(grid, options)?.0.outlines(&mut outlines);
        for outline in &outlines {
            points.extend(outline.points.iter().enumerate().map(|(place, &point)| {
                QdrOutlinePoint {
                    point: point.into(),
                    material: outline.material,
                    is_hole: outline.is_hole,
                    is_last: place + 1 == outline.points.len(),
                    ..QdrOutlinePoint::default()
                }
            }));
        }
        list.fill(&points, std::convert::identity)
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}
