//! Tiles as rectangles, polygons and outlines, for engines that have no tile collider.

mod greedy;
mod matching;
mod minimum;
mod outline;
mod quadtree;
mod runs;

use alloc::vec::Vec;
use core::ops::ControlFlow;

pub use outline::Outline;

use super::cells::{Bitmap, CellBox, SIZE, cell_in, ones, places};
use super::chunk::Chunk;
use super::grid::TileGrid;
use super::tile::{Form, Side, Tile};

/// How full tiles are gathered into rectangles. None overlap, whichever is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Merge {
    /// One rectangle for each cell, one-way tiles included.
    Cell,
    /// The squares of a region quadtree in each chunk. It allocates nothing.
    Quadtree,
    /// From the lowest free cell, as far as possible along x, and then along y.
    Greedy,
    /// The fewest rectangles possible.
    #[default]
    Minimum,
}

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
    fn solid([x, y]: [i32; 2], [width, height]: [u32; 2], material: u16) -> Self {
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
    grid: &'a TileGrid,
    cells: CellBox,
    by_material: bool,
}

impl TileGrid {
    /// Starts an export of the whole grid, with all materials merged together.
    pub fn export(&self) -> Export<'_> {
        Export { grid: self, cells: self.range, by_material: false }
    }

    /// Short for [`export().rects(merge, out)`](Export::rects).
    ///
    /// ```
    /// use quadrille::{Merge, Tile, TileGrid};
    ///
    /// let wall = TileGrid::from_fn([16.0, 16.0], [10, 3], |_| Tile::SOLID)?;
    /// let mut rects = Vec::new();
    /// wall.rects(Merge::Minimum, &mut rects);
    /// assert_eq!((rects.len(), rects[0].width, rects[0].height), (1, 10, 3));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn rects(&self, merge: Merge, out: &mut Vec<CellRect>) {
        self.export().rects(merge, out);
    }

    /// Short for [`export().outlines(out)`](Export::outlines).
    pub fn outlines(&self, out: &mut Vec<Outline>) {
        self.export().outlines(out);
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

    /// Rectangles that cover the full tiles, followed by those of the one-way tiles, which merge
    /// only along their blocking face. Shaped tiles are left to [`polygons`](Self::polygons).
    pub fn rects(self, merge: Merge, out: &mut Vec<CellRect>) {
        out.clear();
        match merge {
            Merge::Cell => self.for_each_bitmap(|key, material, full| {
                let rect = |place| CellRect::solid(cell_in(key, place), [1, 1], material);
                out.extend(places(full).map(rect));
            }),
            Merge::Quadtree => self.for_each_bitmap(|key, material, full| {
                quadtree::squares(key, material, full, out);
            }),
            Merge::Greedy => runs::for_each_material(self, |runs| greedy::rects(runs, out)),
            Merge::Minimum => runs::for_each_material(self, |runs| minimum::rects(runs, out)),
        }
        let solid = out.len();
        self.for_each_special(|cell, tile| {
            if let Form::OneWay(side) = tile.form {
                let rect = CellRect::solid(cell, [1, 1], self.material(tile.material));
                out.push(CellRect { one_way: Some(side), ..rect });
            }
        });
        if merge != Merge::Cell {
            join_one_way(out, solid);
        }
    }

    /// The tiles that are polygons, with their cells. [`Tile::points`] gives their corners.
    pub fn polygons(self, out: &mut Vec<([i32; 2], Tile)>) {
        out.clear();
        self.for_each_special(|cell, tile| {
            if matches!(tile.form, Form::Shaped(_)) {
                out.push((cell, tile));
            }
        });
    }

    /// The closed loops around the full and shaped tiles, and around the holes in them. Edges in
    /// one line are joined, and tiles that meet only at a corner are not.
    ///
    /// ```
    /// use quadrille::{Tile, TileGrid};
    ///
    /// let ramp = TileGrid::from_slice([1.0, 1.0], 3, &[Tile::SLOPE, Tile::SOLID, Tile::SOLID])?;
    /// let mut outlines = Vec::new();
    /// ramp.export().outlines(&mut outlines);
    /// let points: Vec<_> = outlines[0].points.iter().map(|point| point.to_array()).collect();
    /// assert_eq!(points, [[0.0, 0.0], [3.0, 0.0], [3.0, 1.0], [1.0, 1.0]]);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn outlines(self, out: &mut Vec<Outline>) {
        outline::trace(self, out);
    }

    /// The material that a tile is exported as.
    fn material(self, material: u16) -> u16 {
        if self.by_material { material } else { 0 }
    }

    /// The material that all of a chunk is exported as, unless its tiles may differ.
    fn only_material(self, chunk: &Chunk) -> Option<u16> {
        if self.by_material { chunk.only_material() } else { Some(0) }
    }

    fn for_each_chunk(self, mut visit: impl FnMut([i32; 2], &'a Chunk)) {
        let _ = self.grid.table.for_each_in(self.cells, |key, chunk| {
            visit(key, chunk);
            ControlFlow::<()>::Continue(())
        });
    }

    fn for_each_special(self, mut visit: impl FnMut([i32; 2], Tile)) {
        self.for_each_chunk(|key, chunk| {
            for y in 0..SIZE {
                ones(chunk.special_row(y))
                    .for_each(|x| visit(cell_in(key, [x, y]), chunk.get([x, y])));
            }
        });
    }

    /// Visits the full tiles of each material in each chunk.
    fn for_each_bitmap(self, mut visit: impl FnMut([i32; 2], u16, &Bitmap)) {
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

/// Joins the single one-way cells from `first` onwards along their blocking faces.
fn join_one_way(rects: &mut Vec<CellRect>, first: usize) {
    let is_wall = |rect: &CellRect| rect.one_way.is_some_and(|side| side.axis() == 0);
    let line = |rect: &CellRect| {
        (rect.material, rect.one_way, if is_wall(rect) { rect.x } else { rect.y })
    };
    rects[first..].sort_unstable_by_key(|rect| (line(rect), rect.x, rect.y));
    let mut kept = first;
    for index in first..rects.len() {
        let cell = rects[index];
        match rects[first..kept].last_mut().filter(|last| line(last) == line(&cell)) {
            Some(last) if last.x + last.width as i32 == cell.x => last.width += 1,
            Some(last) if last.y + last.height as i32 == cell.y => last.height += 1,
            _ => {
                rects[kept] = cell;
                kept += 1;
            }
        }
    }
    rects.truncate(kept);
}
