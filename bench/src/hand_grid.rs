//! The grid that a practised developer writes for one size of object: our users' real alternative.
//!
//! Cells are as wide as the reach. Each frame, a counting sort puts positions and numbers into one
//! flat array, row by row, so the cells that neighbour each other in a row are one contiguous run.

use std::ops::Range;

use quadrille::{Aabb, Vec2};

/// One object, in the order of the cells.
#[derive(Clone, Copy, Default)]
pub struct Item {
    /// Where it is.
    pub at: Vec2,
    /// Its place in the list that was given.
    pub number: u32,
}

/// A uniform grid over a known field. Whatever strays outside counts as in the nearest cell.
pub struct HandGrid {
    origin: Vec2,
    per_cell: f32,
    /// These count a border of empty cells, which spares the loops any test for an edge.
    columns: usize,
    rows: usize,
    /// Where each cell's items start, and then the number of items.
    starts: Vec<u32>,
    cells: Vec<u32>,
    /// The objects, sorted by cell.
    pub items: Vec<Item>,
}

impl HandGrid {
    /// A grid for objects that matter to each other within `reach` along each axis.
    pub fn new(field: Aabb, reach: f32) -> Self {
        let [columns, rows] = field.size().to_array().map(|side| (side / reach) as usize + 3);
        Self {
            origin: field.min - Vec2::splat(reach),
            per_cell: 1.0 / reach,
            columns,
            rows,
            starts: vec![0; columns * rows + 1],
            cells: Vec::new(),
            items: Vec::new(),
        }
    }

    #[inline]
    fn cell(&self, at: Vec2) -> usize {
        let scaled = (at - self.origin) * self.per_cell;
        let column = (scaled.x as i32).max(1).min(self.columns as i32 - 2);
        let row = (scaled.y as i32).max(1).min(self.rows as i32 - 2);
        row as usize * self.columns + column as usize
    }

    #[inline]
    fn run(&self, cells: Range<usize>) -> Range<usize> {
        self.starts[cells.start] as usize..self.starts[cells.end] as usize
    }

    /// Sorts this frame's positions into the cells.
    pub fn rebuild(&mut self, positions: &[Vec2]) {
        let mut cells = std::mem::take(&mut self.cells);
        cells.clear();
        cells.extend(positions.iter().map(|&at| self.cell(at) as u32));
        self.starts.fill(0);
        for &cell in &cells {
            self.starts[cell as usize] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        // Each cell fills from its end, which leaves its counter at its start.
        self.items.resize(positions.len(), Item::default());
        for (number, (&at, &cell)) in (0..).zip(positions.iter().zip(&cells)) {
            let start = &mut self.starts[cell as usize];
            *start -= 1;
            self.items[*start as usize] = Item { at, number };
        }
        cells.clear();
        cells.extend(self.items.iter().map(|item| self.cell(item.at) as u32));
        self.cells = cells;
    }

    /// Visits each pair in the same or neighbouring cells once: for each item, the rest of its cell
    /// with the next, and then the three cells above. The visit may move them.
    #[inline]
    pub fn for_each_candidate(&mut self, mut visit: impl FnMut(&mut Item, &mut Item)) {
        for (place, &cell) in self.cells.iter().enumerate() {
            let (cell, above) = (cell as usize, cell as usize + self.columns);
            let mut item = self.items[place];
            for run in [place + 1..self.starts[cell + 2] as usize, self.run(above - 1..above + 2)] {
                self.items[run].iter_mut().for_each(|other| visit(&mut item, other));
            }
            self.items[place] = item;
        }
    }

    /// Replaces `out` with the numbers of the objects within `radius`, which is at most the reach.
    #[inline]
    pub fn within(&self, centre: Vec2, radius: f32, out: &mut Vec<u32>) {
        out.clear();
        let cell = self.cell(centre);
        for middle in [cell - self.columns, cell, cell + self.columns] {
            for item in &self.items[self.run(middle - 1..middle + 2)] {
                if (item.at - centre).length_squared() <= radius * radius {
                    out.push(item.number);
                }
            }
        }
    }
}
