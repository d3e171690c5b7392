//! Edits of many cells at once: rectangles, circles, slices and functions.

use alloc::vec::Vec;

use triomphe::Arc;

use super::cells::{
    ALL_CELLS, Bitmap, CellBox, SIZE, bits_between, cell_in, offset_of, ones, places,
};
use super::chunk::Chunk;
use super::grid::TileGrid;
use super::tile::Tile;
use crate::error::{Error, Result, check_point, check_size};
use crate::math::{Each, Vec2, scalar};

/// The most chunks that one fill may reach: 16,384 cells square wherever it lies, which is ten
/// times the largest usual world, and takes about a second.
const MAX_FILL_CHUNKS: u64 = 70_000;

impl TileGrid {
    /// A grid of `size` cells from cell `[0, 0]`, with the tile that `tile_at` gives for each.
    ///
    /// ```
    /// use quadrille::{Tile, TileGrid};
    ///
    /// let stairs = TileGrid::from_fn([1.0, 1.0], [4, 4], |[x, y]| Tile::from(y <= x))?;
    /// assert_eq!(stairs.len(), 10);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new) and [`fill_with`](Self::fill_with).
    pub fn from_fn(
        cell_size: impl Into<[f32; 2]>,
        size: [u32; 2],
        tile_at: impl FnMut([i32; 2]) -> Tile,
    ) -> Result<Self> {
        let mut grid = Self::new(cell_size)?;
        grid.fill_with([0, 0], size, tile_at)?;
        Ok(grid)
    }

    /// A grid from rows of `width` tiles or `bool`s. The first is cell `[0, 0]`.
    ///
    /// # Errors
    ///
    /// If the last row is short, and as for [`from_fn`](Self::from_fn).
    pub fn from_slice<T: Copy + Into<Tile>>(
        cell_size: impl Into<[f32; 2]>,
        width: usize,
        tiles: &[T],
    ) -> Result<Self> {
        let expected = tiles.len().checked_next_multiple_of(width).unwrap_or(0);
        if tiles.len() != expected {
            return Err(Error::BadLength { name: "tiles", found: tiles.len(), expected });
        }
        let size = [width, tiles.len().checked_div(width).unwrap_or(0)];
        let size = size.each(|side| u32::try_from(side).unwrap_or(u32::MAX));
        Self::from_fn(cell_size, size, |[x, y]| tiles[y as usize * width + x as usize].into())
    }

    /// Sets each of `size` cells from `min` to the tile that `tile_at` gives for it. The cells
    /// come chunk by chunk, not in whole rows.
    ///
    /// # Errors
    ///
    /// If a cell is out of range, or they reach more than 70,000 chunks.
    pub fn fill_with(
        &mut self,
        min: [i32; 2],
        size: [u32; 2],
        mut tile_at: impl FnMut([i32; 2]) -> Tile,
    ) -> Result<()> {
        let cells = self.checked_fill(CellBox::sized(min, size))?;
        // The grid is untouched until `tile_at` has had its last chance to panic.
        let (mut edited, mut changed) = (Vec::new(), CellBox::EMPTY);
        for key in cells.keys().iter() {
            let mut chunk = self.table.get(key).cloned().unwrap_or(Chunk::new());
            let mut differs = false;
            let (rows, bits) = cells.within(key);
            for y in rows {
                for x in ones(bits) {
                    let tile = tile_at(cell_in(key, [x, y]));
                    differs = differs || tile != chunk.get([x, y]);
                    chunk.set([x, y], &tile);
                }
            }
            if differs {
                changed = changed.union(cells.intersection(CellBox::of_chunk(key)));
                edited.push((key, (!chunk.is_empty()).then(|| Arc::new(chunk))));
            }
        }
        for (key, chunk) in edited {
            self.replace_chunk(key, chunk);
        }
        self.finish_edit(changed);
        Ok(())
    }

    /// Puts one tile in `size` cells from `min`. [`Tile::EMPTY`] digs them out.
    ///
    /// # Errors
    ///
    /// If a cell is out of range, or they reach more than 70,000 chunks. Digging has no limits.
    pub fn fill_rect(&mut self, min: [i32; 2], size: [u32; 2], tile: Tile) -> Result<()> {
        let cells = CellBox::sized(min, size);
        self.fill_rows(cells, tile, |_| [cells.min[0], cells.max[0]])
    }

    /// Puts one tile in each cell whose centre is in a circle. The circle is in the grid's frame
    /// and units, so it is round even if the cells are not square. [`Tile::EMPTY`] digs a crater.
    ///
    /// Returns the lowest cell and the size of the area around those cells, which is what
    /// [`split_islands_near`](Self::split_islands_near) takes.
    ///
    /// # Errors
    ///
    /// If a number is not finite or the radius is negative, and as for
    /// [`fill_rect`](Self::fill_rect) on the square around the circle.
    pub fn fill_circle(
        &mut self,
        center: impl Into<[f32; 2]>,
        radius: f32,
        tile: Tile,
    ) -> Result<([i32; 2], [u32; 2])> {
        let center = check_point(["center.x", "center.y"], Vec2::of(center))?;
        let radius = f64::from(check_size("radius", radius)?);
        let [center, size] = [center, self.cell_size()].each(|v| v.to_array().each(f64::from));
        let centres_within = |axis: usize, reach: f64| {
            let cell = |at: f64| at / size[axis] - 0.5;
            [libm::ceil(cell(center[axis] - reach)), libm::floor(cell(center[axis] + reach))]
                .each(|end| end as i32)
        };
        let [xs, ys] = [0, 1].each(|axis| centres_within(axis, radius));
        let cells = CellBox { min: [xs[0], ys[0]], max: [xs[1], ys[1]] };
        self.fill_rows(cells, tile, |y| {
            let rise = (f64::from(y) + 0.5) * size[1] - center[1];
            centres_within(0, scalar::sqrt64((radius * radius - rise * rise).abs()))
        })?;
        Ok(cells.min_and_size())
    }

    fn checked_fill(&self, cells: CellBox) -> Result<CellBox> {
        if cells.keys().count() > MAX_FILL_CHUNKS {
            return Err(Error::TooMany {
                what: "chunks of 64 × 64 cells in one fill",
                limit: MAX_FILL_CHUNKS,
                advice: "fill a smaller area, or load chunks as they are needed",
            });
        }
        if !cells.is_empty() {
            self.check_cell(cells.min)?;
            self.check_cell(cells.max)?;
        }
        Ok(cells)
    }

    /// Fills from the first to the last cell that `span` gives for each row of `cells`.
    fn fill_rows(
        &mut self,
        cells: CellBox,
        tile: Tile,
        span: impl Fn(i32) -> [i32; 2],
    ) -> Result<()> {
        let (mut whole, mut changed) = (None, CellBox::EMPTY);
        let mut fill = |grid: &mut Self, key| {
            let part = cells.intersection(CellBox::of_chunk(key));
            let mut mask = [0; SIZE];
            for y in part.min[1]..=part.max[1] {
                let [first, last] = span(y);
                let (first, last) = (first.max(part.min[0]), last.min(part.max[0]));
                if first <= last {
                    mask[offset_of(y)] = bits_between(offset_of(first), offset_of(last));
                }
            }
            if grid.fill_chunk(key, mask, tile, &mut whole) {
                changed = changed.union(part);
            }
        };
        if !tile.is_empty() {
            self.checked_fill(cells)?.keys().iter().for_each(|key| fill(self, key));
        } else if cells.keys().count() <= self.table.len() as u64 {
            cells.keys().iter().for_each(|key| fill(self, key));
        } else {
            // Digging changes no key, so the list can be walked while chunks are edited.
            for index in 0..self.table.len() {
                let key = self.table.key(index);
                if cells.keys().contains(key) {
                    fill(self, key);
                }
            }
        }
        self.finish_edit(changed);
        Ok(())
    }

    /// Puts a tile in the cells of a mask, and says whether any changed. Chunks that it fills all
    /// share `whole`.
    fn fill_chunk(
        &mut self,
        key: [i32; 2],
        mut mask: Bitmap,
        tile: Tile,
        whole: &mut Option<Arc<Chunk>>,
    ) -> bool {
        let is_whole = mask == *ALL_CELLS;
        match self.table.get(key) {
            Some(old) if tile.is_empty() => (0..SIZE).for_each(|y| mask[y] &= old.rows()[y]),
            None if tile.is_empty() => return false,
            _ => {}
        }
        if places(&mask).all(|place| self.get(cell_in(key, place)) == tile) {
            return false;
        }
        if is_whole {
            let filled = || Arc::new(Chunk::from_fn(|_| tile));
            let chunk = (!tile.is_empty()).then(|| whole.get_or_insert_with(filled).clone());
            self.replace_chunk(key, chunk);
            return true;
        }
        self.add_moments(key, &mask, -1);
        let chunk = self.chunk_mut(key);
        let before = chunk.len();
        places(&mask).for_each(|place| chunk.set(place, &tile));
        let (after, bounds) = (chunk.len(), chunk.bounds(key));
        self.add_moments(key, &mask, 1);
        self.len = self.len + after - before;
        self.bounds = self.bounds.union(bounds);
        true
    }
}
