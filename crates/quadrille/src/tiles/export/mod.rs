//! Tiles as rectangles, polygons and outlines, for engines that have no tile collider.
//!
//! `selection` says which tiles, and this file hands them to a method. `greedy` and `minimum` (with
//! `matching`) merge the rows that `runs` lists; `quadtree` and `outline` read the chunks.

mod greedy;
mod matching;
mod minimum;
mod outline;
mod quadtree;
mod runs;
mod selection;

use alloc::vec::Vec;

use crate::tiles::storage::{Form, Tile, TileGrid, cell_in, places};

pub use outline::Outline;
pub use selection::{CellRect, Export};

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

impl TileGrid {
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

impl Export<'_> {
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
