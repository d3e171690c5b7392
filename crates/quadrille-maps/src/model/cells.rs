//! A layer's cells, as the file gave them: blocks of values in reading order.

use std::collections::BTreeMap;

use crate::error::Result;
use crate::limits::VALUES;

pub(crate) const FLIP_X: u32 = 1 << 31;
pub(crate) const FLIP_Y: u32 = 1 << 30;
pub(crate) const FLIP_DIAGONAL: u32 = 1 << 29;
/// Clears the three flips, and a fourth flag that only hexagonal maps use but any may hold.
pub(crate) const VALUE_MASK: u32 = 0x0FFF_FFFF;
/// A cell with no value at all, which is -1 in a file.
pub(crate) const NOTHING: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(crate) struct Cells {
    blocks: Vec<Block>,
    /// Every block's values with their flips, end to end.
    flagged: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Block {
    origin: [i32; 2],
    width: usize,
    len: usize,
}

/// Equal cells side by side in a row.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub first: [i32; 2],
    pub len: u32,
    /// The value with its flips.
    pub flagged: u32,
}

impl Run {
    /// Where it starts, for a message.
    pub fn place(self) -> String {
        format!("cell ({}, {})", self.first[0], self.first[1])
    }

    /// The cell just past its last.
    pub fn end(self) -> [i32; 2] {
        [self.first[0] + self.len as i32, self.first[1]]
    }
}

impl Cells {
    /// One block, whose first cell is (0, 0).
    pub fn dense(width: usize, flagged: Vec<u32>) -> Self {
        let mut cells = Self::default();
        cells.push([0, 0], width, flagged);
        cells
    }

    /// Adds a block. Its origin is within ±1e9 and its size within the limit, so cells fit `i32`.
    pub fn push(&mut self, origin: [i32; 2], width: usize, flagged: Vec<u32>) {
        if flagged.is_empty() {
            return;
        }
        self.blocks.push(Block { origin, width, len: flagged.len() });
        if self.flagged.is_empty() {
            self.flagged = flagged;
        } else {
            self.flagged.extend(flagged);
        }
    }

    pub fn len(&self) -> usize {
        self.flagged.len()
    }

    /// Every run that has a value.
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        let mut rest = &self.flagged[..];
        let rows = self.blocks.iter().flat_map(move |block| {
            let values;
            (values, rest) = rest.split_at(block.len);
            let [x, y] = block.origin;
            values.chunks(block.width).zip(y..).map(move |(row, y)| (row, x, y))
        });
        let runs = rows.flat_map(|(row, mut x, y)| {
            row.chunk_by(|a, b| a == b).map(move |run| {
                let first = [x, y];
                x += run.len() as i32;
                Run { first, len: run.len() as u32, flagged: run[0] }
            })
        });
        runs.filter(|run| run.flagged != NOTHING)
    }

    /// Quick upper bounds on the number of runs, and on the 64 × 64 chunks that they lie in.
    pub fn most_runs_and_chunks(&self) -> [u64; 2] {
        let pairs = self.flagged.iter().zip(self.flagged.get(1..).unwrap_or_default());
        let changes = pairs.filter(|(a, b)| a != b).count();
        let rows: usize = self.blocks.iter().map(|block| block.len / block.width).sum();
        let [across, down] = self.size().map(|side| u64::from(side) / 64 + 2);
        [(changes + rows) as u64, (across * down).min(self.len() as u64)]
    }

    /// How many cells hold each value, flips aside.
    pub fn census(&self) -> Result<BTreeMap<u32, u64>> {
        let mut counts = BTreeMap::new();
        for run in self.runs() {
            *counts.entry(run.flagged & VALUE_MASK).or_default() += u64::from(run.len);
            VALUES.check(counts.len() as u64)?;
        }
        Ok(counts)
    }

    /// The width and height of the smallest area that holds every block.
    pub fn size(&self) -> [u32; 2] {
        [0, 1].map(|axis| {
            let extent = |block: &Block| [block.width, block.len / block.width][axis] as i32;
            let low = self.blocks.iter().map(|block| block.origin[axis]).min();
            let high = self.blocks.iter().map(|block| block.origin[axis] + extent(block)).max();
            low.zip(high).map_or(0, |(low, high)| high.abs_diff(low))
        })
    }
}
