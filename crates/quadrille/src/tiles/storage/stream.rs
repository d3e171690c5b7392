//! Whole chunks going into and out of a grid, for worlds that are streamed.

use alloc::vec::Vec;
use core::fmt;

use triomphe::Arc;

use super::cells::{ALL_CELLS, CellBox, SIZE, key_of, offset_of};
use super::chunk::Chunk;
use super::grid::TileGrid;
use super::tile::Tile;
use crate::error::Result;
use crate::math::Each;

/// The tiles of one 64 × 64 chunk, apart from any grid.
///
/// Build it on any thread, and put it in a grid in constant time. A clone shares its tiles.
///
/// ```
/// use quadrille::{Tile, TileChunk, TileGrid};
///
/// let ground = TileChunk::from_fn(|[_, y]| Tile::from(y < 10));
/// let mut grid = TileGrid::new([1.0, 1.0])?;
/// grid.insert_chunk([-1, 0], ground.clone())?;
/// assert_eq!(grid.get([-64, 9]), Tile::SOLID);
/// assert_eq!(grid.remove_chunk([-1, 0]), Some(ground));
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct TileChunk(pub(super) Arc<Chunk>);

impl TileChunk {
    /// A chunk with the tile that `tile_at` gives for each cell from `[0, 0]` to `[63, 63]`.
    pub fn from_fn(mut tile_at: impl FnMut([i32; 2]) -> Tile) -> Self {
        Self(Arc::new(Chunk::from_fn(|[x, y]| tile_at([x as i32, y as i32]))))
    }

    /// The tile in a cell. Cell numbers wrap at 64, so a grid's own numbers work too.
    pub fn get(&self, cell: [i32; 2]) -> Tile {
        self.0.get(cell.each(offset_of))
    }

    fn unless_empty(chunk: Option<Arc<Chunk>>) -> Option<Self> {
        chunk.filter(|chunk| !chunk.is_empty()).map(Self)
    }
}

impl fmt::Debug for TileChunk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TileChunk").field("len", &self.0.len()).finish_non_exhaustive()
    }
}

impl TileGrid {
    /// The key of the chunk that holds a cell: each number divided by 64, rounding down.
    #[inline]
    pub fn chunk_of(cell: [i32; 2]) -> [i32; 2] {
        cell.each(key_of)
    }

    /// The keys of the chunks that hold tiles, sorted by y and then x.
    pub fn chunks(&self) -> impl Iterator<Item = [i32; 2]> {
        self.table.iter().map(|(key, _)| key)
    }

    /// A snapshot of one chunk, or `None` if it holds no tiles. Nothing is copied.
    pub fn chunk(&self, key: [i32; 2]) -> Option<TileChunk> {
        TileChunk::unless_empty(self.table.shared(key).cloned())
    }

    /// Replaces a whole chunk, and returns the old one if it held tiles.
    ///
    /// # Errors
    ///
    /// If one of its tiles would be out of range.
    pub fn insert_chunk(&mut self, key: [i32; 2], chunk: TileChunk) -> Result<Option<TileChunk>> {
        if chunk.0.is_empty() {
            return Ok(self.remove_chunk(key));
        }
        self.check_chunk(key, &chunk.0)?;
        let old = self.replace_chunk(key, Some(chunk.0));
        self.finish_edit(CellBox::of_chunk(key));
        Ok(TileChunk::unless_empty(old))
    }

    /// The chunk must have tiles.
    pub(super) fn check_chunk(&self, key: [i32; 2], chunk: &Chunk) -> Result<()> {
        let tiles = chunk.bounds([0, 0]);
        for corner in [tiles.min, tiles.max] {
            let along = |i: usize| key[i].saturating_mul(SIZE as i32).saturating_add(corner[i]);
            self.check_cell([along(0), along(1)])?;
        }
        Ok(())
    }

    /// Takes a whole chunk out, and returns it if it held tiles.
    pub fn remove_chunk(&mut self, key: [i32; 2]) -> Option<TileChunk> {
        let old = self.chunk(key)?;
        self.replace_chunk(key, None);
        self.finish_edit(CellBox::of_chunk(key));
        Some(old)
    }

    /// Lists the chunks that were edited, inserted or removed since the last call, sorted by y and
    /// then x. At first that is all of them. [`Export::chunk`](crate::Export::chunk) has an example.
    ///
    /// Restoring a snapshot restores this list too, so under rollback use
    /// [`diff_chunks`](Self::diff_chunks).
    pub fn take_changed_chunks(&mut self, out: &mut Vec<[i32; 2]>) {
        self.table.take_changed(out);
    }

    /// Lists the chunks whose tiles differ between two grids, sorted by y and then x. It is quick
    /// where one is a clone of the other.
    ///
    /// ```
    /// use quadrille::{Tile, TileGrid};
    ///
    /// let mut grid = TileGrid::from_fn([1.0, 1.0], [200, 1], |_| Tile::SOLID)?;
    /// let mut drawn = grid.clone();
    /// grid.set([70, 0], Tile::EMPTY)?;
    ///
    /// let mut to_redraw = Vec::new();
    /// grid.diff_chunks(&drawn, &mut to_redraw);
    /// assert_eq!(to_redraw, [[1, 0]]);
    /// drawn.clone_from(&grid);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn diff_chunks(&self, other: &Self, out: &mut Vec<[i32; 2]>) {
        let differs = |&key: &[i32; 2]| match (self.chunk(key), other.chunk(key)) {
            (Some(mine), Some(theirs)) => !Arc::ptr_eq(&mine.0, &theirs.0) && mine != theirs,
            _ => true,
        };
        out.clear();
        out.extend(self.chunks().filter(differs));
        out.extend(other.chunks().filter(|&key| self.chunk(key).is_none()));
        out.sort_unstable_by_key(|&[x, y]| (y, x));
    }

    /// The caller [finishes the edit](Self::finish_edit).
    pub(crate) fn replace_chunk(
        &mut self,
        key: [i32; 2],
        chunk: Option<Arc<Chunk>>,
    ) -> Option<Arc<Chunk>> {
        let (len, bounds) =
            chunk.as_ref().map_or((0, CellBox::EMPTY), |c| (c.len(), c.bounds(key)));
        self.add_moments(key, ALL_CELLS, -1);
        let old = core::mem::replace(self.table.entry(key), chunk);
        self.add_moments(key, ALL_CELLS, 1);
        self.len = self.len + len - old.as_ref().map_or(0, |old| old.len());
        self.bounds = self.bounds.union(bounds);
        old
    }
}
