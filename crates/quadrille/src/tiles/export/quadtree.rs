//! The squares of a chunk's region quadtree, found a row of bits at a time, without a tree.
//!
//! At each level a bit marks the corner of every aligned square that is full. Four such squares
//! make one of the next level, and those that make none are leaves.

use alloc::vec::Vec;

use super::selection::CellRect;
use crate::tiles::storage::{Bitmap, SIZE, cell_in, ones};

pub(super) fn squares(key: [i32; 2], material: u16, cells: &Bitmap, out: &mut Vec<CellRect>) {
    let mut full = *cells;
    let mut side = 1;
    while side < SIZE {
        // Every (2 × side)th bit.
        let aligned = u64::MAX / (u64::MAX >> (SIZE - 2 * side));
        for y in (0..SIZE).step_by(2 * side) {
            let both = full[y] & full[y + side];
            let parents = both & both >> side & aligned;
            for y in [y, y + side] {
                let leaves = full[y] & !(parents | parents << side);
                for x in ones(leaves) {
                    out.push(CellRect::solid(cell_in(key, [x, y]), [side as u32; 2], material));
                }
            }
            full[y] = parents;
        }
        side *= 2;
    }
    if full[0] != 0 {
        out.push(CellRect::solid(cell_in(key, [0, 0]), [SIZE as u32; 2], material));
    }
}
