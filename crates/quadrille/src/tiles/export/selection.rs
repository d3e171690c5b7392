//! What is to be exported, and the walks over it that every kind of export shares.

use core::ops::ControlFlow;

use crate::tiles::storage::{
    Bitmap, CellBox, Chunk, SIZE, Side, Tile, TileGrid, cell_in, ones, places,
};

/// A rectangle of whole cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct CellRect {
    /// Its lowest column.
    pub x: i32,
    /// Its lowest row.
    pub y: i32,
    /// How many columns it covers.
    pub width: u32,
    /// How many rows it covers.
    pub height: u32,
    /// The material of its tiles if they were [kept apart](Export::by_material), and otherwise 0.
    pub material: u16,
    /// The side that blocks, if its tiles are one-way. It is then one cell deep.
    pub one_way: Option<Side>,
}

impl CellRect {
    #[inline]
    pub(super) fn solid([x, y]: [i32; 2], [width, height]: [u32; 2], material: u16) -> Self {
        Self { x, y, width, height, material, one_way: None }
    }
}

/// The choice of what to export from a grid, made by [`TileGrid::export`].
///
/// Everything is in cells: multiply by the cell size for the grid's frame. For the whole of a
/// grid, take its [`rects`](Self::rects) and its [`polygons`](Self::polygons); or take its
/// [`outlines`](Self::outlines), and only the one-way rectangles.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Export<'a> {
    pub(super) grid: &'a TileGrid,
    pub(super) cells: CellBox,
    pub(super) by_material: bool,
}

impl TileGrid {
    /// Starts an export of the whole grid, with all materials merged together.
    pub fn export(&self) -> Export<'_> {
        Export { grid: self, cells: self.range, by_material: false }
    }
}

impl<'a> Export<'a> {
    /// Keeps unlike materials apart.
    pub fn by_material(self) -> Self {
        Self { by_material: true, ..self }
    }

    /// Exports one chunk, as though the others were empty. An edit then means redoing one chunk,
    /// at the price of seams along its borders.
    ///
    /// ```
    /// use quadrille::{Merge, Tile, TileGrid};
    ///
    /// let mut grid = TileGrid::from_fn([1.0, 1.0], [640, 64], |_| Tile::SOLID)?;
    /// let (mut changed, mut rects) = (Vec::new(), Vec::new());
    /// grid.take_changed_chunks(&mut changed);
    ///
    /// grid.set([130, 63], Tile::EMPTY)?;
    /// grid.take_changed_chunks(&mut changed);
    /// assert_eq!(changed, [[2, 0]]);
    /// grid.export().chunk(changed[0]).rects(Merge::Minimum, &mut rects);
    /// assert_eq!(rects.len(), 3);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn chunk(self, key: [i32; 2]) -> Self {
        let in_range = self.grid.range.keys().contains(key);
        Self { cells: if in_range { CellBox::of_chunk(key) } else { CellBox::EMPTY }, ..self }
    }

    /// The material that a tile is exported as.
    pub(super) fn material(self, material: u16) -> u16 {
        if self.by_material { material } else { 0 }
    }

    /// The material that all of a chunk is exported as, unless its tiles may differ.
    pub(super) fn only_material(self, chunk: &Chunk) -> Option<u16> {
        if self.by_material { chunk.only_material() } else { Some(0) }
    }

    pub(super) fn for_each_chunk(self, mut visit: impl FnMut([i32; 2], &'a Chunk)) {
        let _ = self.grid.table.for_each_in(self.cells, |key, chunk| {
            visit(key, chunk);
            ControlFlow::<()>::Continue(())
        });
    }

    pub(super) fn for_each_special(self, mut visit: impl FnMut([i32; 2], Tile)) {
        self.for_each_chunk(|key, chunk| {
            for y in 0..SIZE {
                ones(chunk.special_row(y))
                    .for_each(|x| visit(cell_in(key, [x, y]), chunk.get([x, y])));
            }
        });
    }

    /// Visits the full tiles of each material in each chunk.
    pub(super) fn for_each_bitmap(self, mut visit: impl FnMut([i32; 2], u16, &Bitmap)) {
        self.for_each_chunk(|key, chunk| {
            let mut left: Bitmap = core::array::from_fn(|y| chunk.full_row(y));
            if let Some(material) = self.only_material(chunk) {
                return visit(key, material, &left);
            }
            while let Some(material) = { places(&left).next() }.map(|at| chunk.material(at)) {
                let same: Bitmap = core::array::from_fn(|y| {
                    let same = ones(left[y]).filter(|&x| chunk.material([x, y]) == material);
                    same.fold(0, |row, x| row | 1 << x)
                });
                (0..SIZE).for_each(|y| left[y] ^= same[y]);
                visit(key, material, &same);
            }
        });
    }
}
