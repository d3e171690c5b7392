//! The tile grid itself: reading and writing single cells, and its bounds.

use alloc::boxed::Box;
use core::fmt;
use core::ops::ControlFlow;
use core::sync::atomic::{AtomicUsize, Ordering};

use triomphe::Arc;

use super::cells::{
    Bitmap, CellBox, SIZE, bits_between, cell_in, key_of, offset_of, places, swapped,
};
use super::chunk::Chunk;
use super::moments::Moments;
use super::side::Side;
use super::table::ChunkTable;
use super::tile::{Form, Tile};
use crate::error::{Error, Result, check};
use crate::math::{Aabb, Each, MAX_COORDINATE, Vec2, scalar};

/// Smaller cells than this would have areas near the least that an `f32` can hold.
const MIN_CELL_SIZE: f32 = 1e-6;

/// A sparse grid of tiles, with no bounds to declare.
///
/// Cell `[i, j]` covers `i..i + 1` by `j..j + 1`, times the cell size, in the grid's own frame.
/// As a collider, a grid can be at any position and rotation. Queries see only its exposed faces,
/// so nothing catches on the seam between two tiles.
///
/// Tiles are kept in chunks of 64 × 64 cells, and a clone shares each chunk until one side edits
/// it.
///
/// ```
/// use quadrille::{Merge, Tile, TileGrid};
///
/// let mut grid = TileGrid::new([16.0, 16.0])?;
/// grid.fill_rect([0, 0], [100, 10], Tile::SOLID)?;
/// let dug = grid.set([50, 9], Tile::EMPTY)?;
/// assert_eq!(dug, Tile::SOLID);
///
/// let mut rects = Vec::new();
/// grid.rects(Merge::Minimum, &mut rects);
/// assert_eq!(rects.len(), 3);
/// # Ok::<(), quadrille::Error>(())
/// ```
pub struct TileGrid {
    pub(crate) table: ChunkTable,
    /// The smallest box around the tiles. It is exact, so results don't depend on past edits.
    pub(crate) bounds: CellBox,
    /// The cells that may hold a tile.
    pub(crate) range: CellBox,
    pub(crate) len: u64,
    /// Kept only once they are [asked for](Self::track_mass).
    pub(crate) moments: Option<Box<Moments>>,
    /// During [`watch`](Self::watch): which call that is, and the cells that have changed.
    watched: Option<(usize, CellBox)>,
    cell_size: Vec2,
    /// How many cells make one unit, along each axis.
    pub(crate) per_unit: [f64; 2],
}

impl TileGrid {
    /// The side of a chunk, in cells. Chunk `[0, 0]` starts at cell `[0, 0]`.
    pub const CHUNK_SIZE: i32 = SIZE as i32;

    /// An empty grid, whose cells have this width and height.
    ///
    /// # Errors
    ///
    /// If either is not between 1e-6 and 1e9.
    pub fn new(cell_size: impl Into<[f32; 2]>) -> Result<Self> {
        let cell_size = cell_size.into();
        for (name, size) in ["cell_size.x", "cell_size.y"].into_iter().zip(cell_size) {
            let valid = (MIN_CELL_SIZE..=MAX_COORDINATE).contains(&size);
            check(valid, name, size, "between 1e-6 and 1e9")?;
        }
        let reach = |size| (f64::from(MAX_COORDINATE) / f64::from(scalar::max(size, 1.0))) as i32;
        let range = CellBox {
            min: cell_size.each(|size| -reach(size)),
            max: cell_size.each(|size| reach(size) - 1),
        };
        let (table, bounds) = (ChunkTable::default(), CellBox::EMPTY);
        let per_unit = cell_size.each(|size| 1.0 / f64::from(size));
        Ok(Self {
            table,
            bounds,
            range,
            len: 0,
            moments: None,
            watched: None,
            cell_size: cell_size.into(),
            per_unit,
        })
    }

    /// An empty grid with the same cells.
    pub(crate) fn blank(&self) -> Self {
        let moments = self.moments.as_ref().map(|_| Box::default());
        Self {
            table: ChunkTable::default(),
            bounds: CellBox::EMPTY,
            len: 0,
            moments,
            watched: None,
            ..*self
        }
    }

    /// The width and height of a cell.
    #[inline]
    pub fn cell_size(&self) -> Vec2 {
        self.cell_size
    }

    /// How many cells hold a tile.
    #[inline]
    pub fn len(&self) -> u64 {
        self.len
    }

    /// Whether no cell holds a tile.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The tile in a cell.
    #[inline]
    pub fn get(&self, cell: [i32; 2]) -> Tile {
        let (&form, material) = self.lookup(cell);
        Tile { form, material }
    }

    /// The form and the material of a cell, which unlike a whole tile fit in registers.
    #[inline]
    pub(crate) fn lookup(&self, [x, y]: [i32; 2]) -> (&Form, u16) {
        match self.table.get([key_of(x), key_of(y)]) {
            Some(chunk) => chunk.lookup([offset_of(x), offset_of(y)]),
            None => (&Form::Empty, 0),
        }
    }

    #[inline]
    pub(crate) fn form(&self, [x, y]: [i32; 2]) -> &Form {
        let chunk = self.table.get([key_of(x), key_of(y)]);
        chunk.map_or(&Form::Empty, |chunk| chunk.form([offset_of(x), offset_of(y)]))
    }

    /// Which of up to 64 cells hold tiles, from `first` to `last` in a line along an axis. Bit 0 is
    /// the first.
    #[inline(always)]
    pub(crate) fn strip(&self, axis: usize, line: i32, [first, last]: [i32; 2]) -> u64 {
        let word = |along: i32| {
            let chunk = self.table.get(swapped([key_of(along), key_of(line)], axis));
            chunk.map_or(0, |chunk| chunk.lines_along(axis)[offset_of(line)])
        };
        let mut bits = word(first) >> offset_of(first);
        if key_of(last) != key_of(first) {
            bits |= word(last) << offset_of(first.wrapping_neg());
        }
        bits & bits_between(0, offset_of(last - first))
    }

    /// Puts a tile in a cell, and returns the one that was there.
    ///
    /// # Errors
    ///
    /// If the cell's number or its coordinates are beyond ±1e9.
    #[inline]
    pub fn set(&mut self, cell: [i32; 2], tile: Tile) -> Result<Tile> {
        self.check_cell(cell)?;
        if (tile.is_empty() | tile.is_full()) & self.moments.is_none() & self.watched.is_none()
            && let Some((&form, material)) = self.set_plain(cell, tile.is_full(), tile.material)
        {
            return Ok(Tile { form, material });
        }
        Ok(self.set_any(cell, tile))
    }

    /// The usual edit: between empty and full, in a chunk that is listed as changed already. It
    /// gives the old tile, or `None` for any other edit.
    fn set_plain(&mut self, cell: [i32; 2], full: bool, material: u16) -> Option<(&Form, u16)> {
        let (chunk, place) = (self.table.changed_mut(cell.each(key_of))?, cell.each(offset_of));
        if chunk.special_row(place[1]) >> place[0] & 1 == 1 {
            return None;
        }
        let was_full = chunk.rows()[place[1]] >> place[0] & 1 == 1;
        let old_material = chunk.material(place) * u16::from(was_full);
        if (was_full != full) | (old_material != material) {
            Arc::make_mut(chunk).set_plain(place, full, material);
            self.len = self.len + u64::from(full) - u64::from(was_full);
            if !self.bounds.surrounds(cell) {
                self.fit_bounds_to(cell);
            }
        }
        Some((Form::plain(was_full), old_material))
    }

    fn set_any(&mut self, cell: [i32; 2], tile: Tile) -> Tile {
        let old = self.get(cell);
        // An edit that changes nothing must not copy a shared chunk.
        if old != tile {
            if let Some(moments) = &mut self.moments {
                moments.add_tile(cell, old.form.polygon(), old.material, -1);
                moments.add_tile(cell, tile.form.polygon(), tile.material, 1);
            }
            self.chunk_mut(cell.each(key_of)).set(cell.each(offset_of), &tile);
            self.table.sort_keys();
            self.len = self.len + u64::from(old.is_empty()) - u64::from(tile.is_empty());
            self.note_change(CellBox::at(cell));
            self.fit_bounds_to(cell);
        }
        old
    }

    #[inline]
    pub(crate) fn check_cell(&self, cell: [i32; 2]) -> Result<()> {
        let expected = "its number and its coordinates must be between -1e9 and 1e9";
        if self.range.contains(cell) { Ok(()) } else { Err(Error::BadCell { cell, expected }) }
    }

    /// A chunk of this grid's own to edit. The caller keeps the count and the bounds, and
    /// [finishes the edit](Self::finish_edit).
    #[inline]
    pub(crate) fn chunk_mut(&mut self, key: [i32; 2]) -> &mut Chunk {
        Arc::make_mut(self.table.entry(key).get_or_insert_with(|| Arc::new(Chunk::new())))
    }

    /// Runs an edit, and gives a box in the grid's frame around the cells that it changed, if any. The
    /// box is infinite if the edit put another grid in this one's place.
    pub(crate) fn watch<T>(&mut self, edit: impl FnOnce(&mut Self) -> T) -> (T, Option<Aabb>) {
        // A grid that is swapped in may still carry the mark of an earlier call.
        static CALLS: AtomicUsize = AtomicUsize::new(0);
        let call = CALLS.fetch_add(1, Ordering::Relaxed);
        self.watched = Some((call, CellBox::EMPTY));
        let result = edit(self);
        let changed = match self.watched.take() {
            Some((mark, cells)) if mark == call => (!cells.is_empty()).then(|| self.aabb_of(cells)),
            _ => Some(Aabb { min: Aabb::EMPTY.max, max: Aabb::EMPTY.min }),
        };
        (result, changed)
    }

    #[inline]
    fn note_change(&mut self, cells: CellBox) {
        if let Some((_, changed)) = &mut self.watched {
            *changed = changed.union(cells);
        }
    }

    /// Adds the tiles of a chunk that are in a mask to the moments, or with a `sign` of -1 takes
    /// them away.
    #[inline]
    pub(crate) fn add_moments(&mut self, key: [i32; 2], mask: &Bitmap, sign: i64) {
        if let Some(moments) = &mut self.moments
            && let Some(chunk) = self.table.get(key)
        {
            moments.add_chunk(key, chunk, mask, sign);
        }
    }

    /// Keeps the bounds exact after one cell has changed.
    #[inline(never)]
    fn fit_bounds_to(&mut self, cell: [i32; 2]) {
        self.bounds = self.bounds.union(CellBox::at(cell));
        if *self.form(cell) == Form::Empty {
            self.finish_edit(CellBox::at(cell));
        }
    }

    /// Sorts new keys, and shrinks the bounds after an edit that changed these cells. They
    /// must have been grown to hold any new tiles.
    pub(crate) fn finish_edit(&mut self, edited: CellBox) {
        self.table.sort_keys();
        self.note_change(edited);
        for (side, edge) in Side::ALL.each(|side| (side, self.bounds.edge(side))) {
            if edge.intersection(edited).is_empty() {
                continue;
            }
            // Only the chunks along that edge are read, and the first usually settles it.
            let mut found = CellBox::EMPTY;
            let _ = self.table.for_each_in(edge, |key, chunk| {
                found = found.union(chunk.bounds(key));
                let holds_edge = !found.intersection(edge).is_empty();
                if holds_edge { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            if found.is_empty() {
                let all = self.table.iter().map(|(key, chunk)| chunk.bounds(key));
                self.bounds = all.fold(CellBox::EMPTY, CellBox::union);
                return;
            }
            match side.is_max() {
                true => self.bounds.max[side.axis()] = found.max[side.axis()],
                false => self.bounds.min[side.axis()] = found.min[side.axis()],
            }
        }
    }

    /// The smallest area that holds every tile, as its lowest cell and its size, or `None` if the
    /// grid is empty.
    pub fn cell_bounds(&self) -> Option<([i32; 2], [u32; 2])> {
        (!self.is_empty()).then(|| self.bounds.min_and_size())
    }

    /// The box around the cells in use, in the grid's frame, or `None` if the grid is empty.
    #[inline]
    pub fn aabb(&self) -> Option<Aabb> {
        (!self.is_empty()).then(|| self.aabb_of(self.bounds))
    }

    /// Stays the same for as long as [`aabb`](Self::aabb) does, and is quicker to get.
    #[inline]
    pub(crate) fn extent(&self) -> ([[i32; 2]; 2], Vec2) {
        ([self.bounds.min, self.bounds.max], self.cell_size)
    }

    /// The box that a cell covers, in the grid's frame.
    #[inline]
    pub fn cell_aabb(&self, cell: [i32; 2]) -> Aabb {
        self.aabb_of(CellBox::at(cell))
    }

    #[inline]
    fn aabb_of(&self, cells: CellBox) -> Aabb {
        let size = self.cell_size.to_array().each(f64::from);
        let corner = |cell: [i32; 2], shift: f64| {
            [0, 1].each(|axis| ((f64::from(cell[axis]) + shift) * size[axis]) as f32)
        };
        Aabb::new(corner(cells.min, 0.0), corner(cells.max, 1.0))
    }

    /// The cell that holds a point of the grid's frame, or `None` if no tile could go there. A
    /// point between two cells belongs to the higher.
    pub fn cell_at(&self, point: impl Into<[f32; 2]>) -> Option<[i32; 2]> {
        let (point, size) = (Vec2::of(point), self.cell_size);
        let along = |at: f32, size: f32| libm::floor(f64::from(at) / f64::from(size)) as i32;
        let cell = [along(point.x, size.x), along(point.y, size.y)];
        (point.in_range() && self.range.contains(cell)).then_some(cell)
    }

    /// Every tile that is not empty, with its cell, chunk by chunk.
    pub fn tiles(&self) -> impl Iterator<Item = ([i32; 2], Tile)> {
        self.table.iter().flat_map(|(key, chunk)| {
            places(chunk.rows()).map(move |place| (cell_in(key, place), chunk.get(place)))
        })
    }
}

impl Clone for TileGrid {
    fn clone(&self) -> Self {
        Self { table: self.table.clone(), moments: self.moments.clone(), watched: None, ..*self }
    }

    /// Allocates nothing once this grid has been as large as `source`, and copies no tiles.
    fn clone_from(&mut self, source: &Self) {
        self.table.clone_from(&source.table);
        let moments = source.moments.as_ref().map(|source| {
            let mut moments = self.moments.take().unwrap_or_default();
            moments.copy_from(source);
            moments
        });
        *self = Self { table: core::mem::take(&mut self.table), moments, watched: None, ..*source };
    }
}

impl PartialEq for TileGrid {
    /// Whether the two have the same cell size and the same tiles.
    fn eq(&self, other: &Self) -> bool {
        self.cell_size == other.cell_size && self.table.iter().eq(other.table.iter())
    }
}

impl fmt::Debug for TileGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TileGrid")
            .field("cell_size", &self.cell_size)
            .field("len", &self.len)
            .field("cell_bounds", &self.cell_bounds())
            .finish_non_exhaustive()
    }
}
