//! Finds the pieces of a grid that are no longer joined, and splits them off.
//!
//! A flood starts from every tile around the dig, and all advance in turn, a run of cells at a
//! time. Floods that meet become one, and a flood that runs dry has found an island. The search
//! ends when a single flood is left and has outgrown every island, so it never has to measure the
//! mainland.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::ControlFlow;

use super::storage::{
    CellBox, Chunk, SIZE, Side, Tile, TileGrid, bits_between, cell_in, key_of, offset_of, ones,
    reading_order,
};
use crate::math::Each;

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
        let mut cleared = CellBox::EMPTY;
        for island in Floods::new(self, seeds).islands().chunk_by(|a, b| a.0 == b.0) {
            let mut piece = self.blank();
            for &(_, run) in island {
                let key = run.start.each(key_of);
                let (from, to) = (self.chunk_mut(key), piece.chunk_mut(key));
                for place in run.places() {
                    to.set(place, &from.get(place));
                    from.set(place, &Tile::EMPTY);
                }
                piece.len += u64::from(run.len);
                piece.bounds = piece.bounds.union(CellBox { min: run.start, max: run.end() });
            }
            piece.table.sort_keys();
            self.len -= piece.len;
            cleared = cleared.union(piece.bounds);
            out.push(piece);
        }
        if !out.is_empty() {
            self.finish_edit(cleared);
        }
    }
}

/// Joined cells side by side in one row of one chunk.
#[derive(Clone, Copy)]
struct Run {
    start: [i32; 2],
    len: u8,
}

impl Run {
    fn end(self) -> [i32; 2] {
        [self.start[0] + i32::from(self.len) - 1, self.start[1]]
    }

    fn places(self) -> impl Iterator<Item = [usize; 2]> {
        let [x, y] = self.start.each(offset_of);
        (x..x + usize::from(self.len)).map(move |x| [x, y])
    }

    /// The run that holds a tile.
    fn through(chunk: &Chunk, cell: [i32; 2]) -> Self {
        let [x, y] = cell.each(offset_of);
        let (row, special) = (chunk.rows()[y], chunk.special_row(y));
        let mut joins_next = row & row >> 1;
        for x in ones(joins_next & (special | special >> 1)) {
            let [left, right] = [x, x + 1].each(|x| chunk.form([x, y]).polygon());
            joins_next ^= u64::from(!left.joins(Side::MaxX, right)) << x;
        }
        let before = (joins_next << (SIZE - 1 - x) << 1).leading_ones();
        let after = (joins_next >> x).trailing_ones();
        Self { start: [cell[0] - before as i32, cell[1]], len: (before + 1 + after) as u8 }
    }
}

/// A set of runs that are known to be joined, in a union-find forest.
struct Flood {
    parent: usize,
    cells: u64,
    /// How many of its runs are in the queue.
    waiting: usize,
    first_cell: (i32, i32),
}

struct Floods<'a> {
    grid: &'a TileGrid,
    floods: Vec<Flood>,
    /// Each run reached so far, by its start.
    reached: BTreeMap<(i32, i32), (usize, Run)>,
    queue: VecDeque<(usize, Run)>,
    /// How many floods are still spreading.
    spreading: usize,
    /// The cells in the largest flood that has run dry.
    largest_island: u64,
}

impl<'a> Floods<'a> {
    fn new(grid: &'a TileGrid, seeds: CellBox) -> Self {
        let (floods, reached, queue) = Default::default();
        let mut this = Self { grid, floods, reached, queue, spreading: 0, largest_island: 0 };
        let _ = grid.table.for_each_in(seeds, |key, chunk| {
            let (rows, bits) = seeds.within(key);
            for y in rows {
                for run in runs_among(chunk, key, y, chunk.rows()[y] & bits) {
                    let (parent, first_cell) = (this.floods.len(), reading_order(&run.start));
                    this.floods.push(Flood { parent, cells: 0, waiting: 0, first_cell });
                    this.spreading += 1;
                    this.reach(parent, run);
                }
            }
            ControlFlow::<()>::Continue(())
        });
        this
    }

    fn root(&mut self, mut flood: usize) -> usize {
        while self.floods[flood].parent != flood {
            self.floods[flood].parent = self.floods[self.floods[flood].parent].parent;
            flood = self.floods[flood].parent;
        }
        flood
    }

    /// Adds a run to the flood `root`, which stays a root.
    fn reach(&mut self, root: usize, run: Run) {
        let start = reading_order(&run.start);
        let (cells, waiting, first_cell) = if let Some(&(other, _)) = self.reached.get(&start) {
            let other = self.root(other);
            if other == root {
                return;
            }
            self.spreading -= 1;
            let other = &mut self.floods[other];
            other.parent = root;
            (other.cells, other.waiting, other.first_cell)
        } else {
            self.reached.insert(start, (root, run));
            self.queue.push_back((root, run));
            (run.len.into(), 1, start)
        };
        let flood = &mut self.floods[root];
        flood.cells += cells;
        flood.waiting += waiting;
        flood.first_cell = flood.first_cell.min(first_cell);
    }

    fn spread(&mut self, root: usize, run: Run) {
        let grid = self.grid;
        let (first, last) = (offset_of(run.start[0]), offset_of(run.end()[0]));
        for side in Side::ALL {
            let from = if side == Side::MaxX { run.end() } else { run.start };
            let next = side.beyond(from);
            let (key, [x, y]) = (next.each(key_of), next.each(offset_of));
            let Some(chunk) = grid.table.get(key) else { continue };
            let facing = if side.axis() == 0 { 1 << x } else { bits_between(first, last) };
            let mut joined = chunk.rows()[y] & facing;
            let own = grid.table.get(from.each(key_of));
            let any_special = own.is_some_and(|own| own.special_row(offset_of(from[1])) != 0);
            for x in ones(if any_special { joined } else { joined & chunk.special_row(y) }) {
                let mine = grid.form(side.opposite().beyond(cell_in(key, [x, y]))).polygon();
                joined ^= u64::from(!mine.joins(side, chunk.form([x, y]).polygon())) << x;
            }
            runs_among(chunk, key, y, joined).for_each(|run| self.reach(root, run));
        }
    }

    /// The runs of every piece but the largest, each with its piece's first cell, and sorted by it.
    fn islands(mut self) -> Vec<((i32, i32), Run)> {
        while let Some((flood, run)) = self.queue.pop_front() {
            let root = self.root(flood);
            if self.spreading == 1 && self.floods[root].cells > self.largest_island {
                break;
            }
            self.spread(root, run);
            self.floods[root].waiting -= 1;
            if self.floods[root].waiting == 0 {
                self.spreading -= 1;
                self.largest_island = self.largest_island.max(self.floods[root].cells);
            }
        }
        let roots = self.floods.iter().enumerate().filter(|(index, flood)| flood.parent == *index);
        let mainland = roots.max_by_key(|(_, flood)| (flood.cells, Reverse(flood.first_cell)));
        let mainland = mainland.map(|(index, _)| index);
        let mut runs = Vec::new();
        for (flood, run) in core::mem::take(&mut self.reached).into_values() {
            let root = self.root(flood);
            if Some(root) != mainland {
                runs.push((self.floods[root].first_cell, run));
            }
        }
        runs.sort_by_key(|&(piece, _)| piece);
        runs
    }
}

/// Each run that has one of the `tiles` in row `y` of a chunk.
fn runs_among(chunk: &Chunk, key: [i32; 2], y: usize, mut tiles: u64) -> impl Iterator<Item = Run> {
    core::iter::from_fn(move || {
        let run = Run::through(chunk, cell_in(key, [ones(tiles).next()?, y]));
        tiles &= !bits_between(0, offset_of(run.end()[0]));
        Some(run)
    })
}
