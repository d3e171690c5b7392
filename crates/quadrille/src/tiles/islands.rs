//! Finds the pieces of a grid that are no longer joined, and splits them off.
//!
//! A part is what is joined within one chunk, which a flood fill finds a row of bits at a time. A
//! search starts from every part around the dig, and all advance in turn, a part at a time. Searches
//! that meet become one (union-find), and one that runs out has found an island. It ends when a
//! single search is left and has outgrown every island, so it never has to measure the mainland.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::{ControlFlow, Range};

use super::storage::{ALL_CELLS, Bitmap, CellBox, Chunk, Form, SIZE, Side, Tile, TileGrid};
use super::storage::{cell_in, ones, places, reading_order, swapped};
use crate::math::Each;

const END: usize = SIZE - 1;

impl TileGrid {
    /// Moves every piece but the largest out into a grid of its own.
    ///
    /// Tiles are joined where they share a stretch of edge; a corner is not enough. The new grids
    /// keep their cell numbers, so at this grid's pose their tiles are where they were. They are
    /// sorted by their first cell. This looks at the whole grid: after a dig, use
    /// [`split_islands_near`](Self::split_islands_near).
    pub fn split_islands(&mut self, out: &mut Vec<Self>) {
        self.split_from(self.bounds, out);
    }

    /// Like [`split_islands`](Self::split_islands), but only among the pieces in or beside the
    /// `size` cells from `min`, where you have just dug. Pieces elsewhere stay in this grid.
    ///
    /// The cost follows the size of what is cut off, or of the shortest way round the dig.
    ///
    /// ```
    /// use quadrille::{Tile, TileGrid};
    ///
    /// let mut bridge = TileGrid::from_fn([1.0, 1.0], [10, 1], |_| Tile::SOLID)?;
    /// bridge.set([7, 0], Tile::EMPTY)?;
    /// let mut pieces = Vec::new();
    /// bridge.split_islands_near([7, 0], [1, 1], &mut pieces);
    /// assert_eq!(bridge.len(), 7);
    /// assert_eq!(pieces[0].cell_bounds(), Some(([8, 0], [2, 1])));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn split_islands_near(&mut self, min: [i32; 2], size: [u32; 2], out: &mut Vec<Self>) {
        self.split_from(CellBox::sized(min, size).grown(1), out);
    }

    fn split_from(&mut self, seeds: CellBox, out: &mut Vec<Self>) {
        out.clear();
        let mut search = Search::default();
        search.run(self, seeds);
        let mut cleared = CellBox::EMPTY;
        for island in search.islands().chunk_by(|a, b| a.0 == b.0) {
            let mut piece = self.blank();
            for &(_, part) in island {
                self.move_tiles(search.parts[part].key, &search.bitmap(part), &mut piece);
            }
            piece.table.sort_keys();
            cleared = cleared.union(piece.bounds);
            out.push(piece);
        }
        self.finish_edit(cleared);
    }

    fn move_tiles(&mut self, key: [i32; 2], tiles: &Bitmap, piece: &mut Self) {
        if self.table.get(key).is_some_and(|chunk| chunk.rows() == tiles)
            && piece.table.get(key).is_none()
        {
            piece.replace_chunk(key, self.replace_chunk(key, None));
            return;
        }
        self.add_moments(key, tiles, -1);
        let (from, to) = (self.chunk_mut(key), piece.chunk_mut(key));
        let count = places(tiles).fold(0, |count, place| {
            to.set(place, &from.get(place));
            from.set(place, &Tile::EMPTY);
            count + 1
        });
        let bounds = to.bounds(key);
        (self.len, piece.len) = (self.len - count, piece.len + count);
        piece.bounds = piece.bounds.union(bounds);
        piece.add_moments(key, tiles, 1);
    }
}

/// Tiles that are joined within one chunk, and a node of the union-find forest.
struct Part {
    key: [i32; 2],
    /// Its lowest row, and where its rows are kept. One that fills its chunk keeps none.
    rows: (usize, Range<usize>),
    /// Its tiles along each side of the chunk that have yet to be followed.
    borders: [u64; 4],
    /// The part of the same chunk that was found before it, of those that reach a side.
    previous: Option<usize>,
    parent: usize,
    /// These three are totals for the whole tree, in a root.
    cells: u64,
    waiting: usize,
    first_cell: (i32, i32),
}

#[derive(Default)]
struct Search {
    /// In the order found, which is the order in which they are followed.
    parts: Vec<Part>,
    rows: Vec<u64>,
    /// Each chunk's latest part that reaches a side.
    latest: BTreeMap<[i32; 2], usize>,
    /// How many trees have a part waiting to be followed.
    spreading: usize,
}

impl Search {
    fn run(&mut self, grid: &TileGrid, seeds: CellBox) {
        let _ = grid.table.for_each_in(seeds, |key, chunk| {
            let ((rows, bits), mut left) = (seeds.within(key), *chunk.rows());
            for y in rows {
                while let Some(x) = ones(left[y] & bits).next() {
                    let part = self.add_part(key, chunk, [x, y]);
                    let (first, rows) = self.rows_of(part);
                    left[first..].iter_mut().zip(rows).for_each(|(left, row)| *left &= !row);
                }
            }
            ControlFlow::<()>::Continue(())
        });
        let (mut next, mut largest_island) = (0, 0);
        while next < self.parts.len() {
            let root = self.root(next);
            if self.spreading == 1 && self.parts[root].cells > largest_island {
                break;
            }
            Side::ALL.into_iter().for_each(|side| self.follow(grid, next, side, root));
            self.parts[root].waiting -= 1;
            if self.parts[root].waiting == 0 {
                self.spreading -= 1;
                largest_island = largest_island.max(self.parts[root].cells);
            }
            next += 1;
        }
    }

    /// Adds the part that holds a tile, as a tree of its own.
    fn add_part(&mut self, key: [i32; 2], chunk: &Chunk, place: [usize; 2]) -> usize {
        let (index, start) = (self.parts.len(), self.rows.len());
        let (mut first, mut borders, mut cells) = ([0; 2], [u64::MAX; 4], chunk.len());
        if !chunk.is_full() {
            let mut tiles = [0; SIZE];
            let used = flood_fill(chunk, place, &mut tiles);
            (borders, cells) = ([0, 0, tiles[0], tiles[END]], 0);
            for y in ones(used) {
                borders[0] |= (tiles[y] & 1) << y;
                borders[1] |= tiles[y] >> END << y;
                cells += u64::from(tiles[y].count_ones());
                self.rows.push(tiles[y]);
            }
            first = [self.rows[start], used].each(|bits| bits.trailing_zeros() as usize);
        }
        let previous = if borders == [0; 4] { None } else { self.latest.insert(key, index) };
        let (rows, first_cell) =
            ((first[1], start..self.rows.len()), reading_order(&cell_in(key, first)));
        self.parts.push(Part {
            key,
            rows,
            borders,
            previous,
            parent: index,
            cells,
            waiting: 1,
            first_cell,
        });
        self.spreading += 1;
        index
    }

    /// Joins the parts across one side of a part's chunk to its tree.
    fn follow(&mut self, grid: &TileGrid, part: usize, side: Side, root: usize) {
        let Part { key, borders, .. } = self.parts[part];
        let (beyond, facing) = (side.beyond(key), side.opposite() as usize);
        let get = |key| grid.table.get(key).filter(|_| borders[side as usize] != 0);
        let (Some(own), Some(other)) = (get(key), get(beyond)) else { return };
        let (near, far) = if side.is_max() { (END, 0) } else { (0, END) };
        let place = |line, along| swapped([line, along], side.axis());
        let both = borders[side as usize] & other.lines_along(1 - side.axis())[far];
        let doubtful = if own.has_forms() || other.has_forms() { u64::MAX } else { 0 };
        let mut left =
            joined(both, doubtful, side, |i| [own.form(place(near, i)), other.form(place(far, i))]);
        let mut known = self.latest.get(&beyond).copied();
        while let Some(along) = ones(left).next() {
            let next = known.unwrap_or_else(|| self.add_part(beyond, other, place(far, along)));
            known = known.and(self.parts[next].previous);
            let shared = left & self.parts[next].borders[facing];
            if shared != 0 {
                left ^= shared;
                self.parts[next].borders[facing] ^= shared;
                self.unite(root, next);
            }
        }
    }

    fn root(&mut self, mut part: usize) -> usize {
        while self.parts[part].parent != part {
            self.parts[part].parent = self.parts[self.parts[part].parent].parent;
            part = self.parts[part].parent;
        }
        part
    }

    /// Adds a part's tree to that of `root`, which stays a root.
    fn unite(&mut self, root: usize, part: usize) {
        let other = self.root(part);
        if let Ok([root_part, other]) = self.parts.get_disjoint_mut([root, other]) {
            other.parent = root;
            root_part.cells += other.cells;
            root_part.waiting += other.waiting;
            root_part.first_cell = root_part.first_cell.min(other.first_cell);
            self.spreading -= 1;
        }
    }

    /// A part's lowest row, and its rows from there.
    fn rows_of(&self, part: usize) -> (usize, &[u64]) {
        let (first, rows) = self.parts[part].rows.clone();
        (first, if rows.is_empty() { ALL_CELLS } else { &self.rows[rows] })
    }

    fn bitmap(&self, part: usize) -> Bitmap {
        let (mut bitmap, (first, rows)) = ([0; SIZE], self.rows_of(part));
        bitmap[first..first + rows.len()].copy_from_slice(rows);
        bitmap
    }

    /// The parts of every piece but the largest, each after its piece's first cell, and sorted.
    fn islands(&mut self) -> Vec<((i32, i32), usize)> {
        let roots = self.parts.iter().enumerate().filter(|(index, part)| part.parent == *index);
        let mainland = roots.max_by_key(|(_, root)| (root.cells, Reverse(root.first_cell)));
        let mainland = mainland.map(|(index, _)| index);
        let mut parts = Vec::new();
        for part in 0..self.parts.len() {
            let root = self.root(part);
            parts.extend((Some(root) != mainland).then_some((self.parts[root].first_cell, part)));
        }
        parts.sort_unstable();
        parts
    }
}

/// Of some pairs of tiles that face each other across `side`, those that share a stretch of it.
/// Only the `doubtful` pairs, which are not both full, are looked at.
#[inline]
fn joined<'a>(
    pairs: u64,
    doubtful: u64,
    side: Side,
    forms: impl Fn(usize) -> [&'a Form; 2],
) -> u64 {
    ones(pairs & doubtful).fold(pairs, |joined, i| match forms(i) {
        [Form::Full, Form::Full] => joined,
        [own, other] => joined ^ u64::from(!own.polygon().joins(side, other.polygon())) << i,
    })
}

/// Marks the tiles of a chunk that are joined to one of them, and returns the rows that have any.
fn flood_fill(chunk: &Chunk, [x, y]: [usize; 2], found: &mut Bitmap) -> u64 {
    found[y] = 1 << x;
    let (mut used, mut waiting) = (0, 1 << y);
    while let Some(y) = ones(waiting).next() {
        (used, waiting) = (used | 1 << y, waiting ^ 1 << y);
        let (row, special) = (chunk.rows()[y], chunk.special_row(y));
        let pair = |x| [chunk.form([x, y]), chunk.form([x + 1, y])];
        let mut links = joined(row & row >> 1, special | special >> 1, Side::MaxX, pair);
        // Each round carries the marks twice as far along the links.
        for step in [1, 2, 4, 8, 16, 32] {
            found[y] |= (found[y] & links) << step | found[y] >> step & links;
            links &= links >> step;
        }
        for (side, next) in [(Side::MinY, y.wrapping_sub(1)), (Side::MaxY, y + 1)] {
            if next < SIZE {
                let new = found[y] & chunk.rows()[next] & !found[next];
                let pair = |x| [chunk.form([x, y]), chunk.form([x, next])];
                let new = joined(new, special | chunk.special_row(next), side, pair);
                found[next] |= new;
                waiting |= u64::from(new != 0) << next;
            }
        }
    }
    used
}
