//! Full tiles as runs along rows, across chunks. The merges that ignore chunks work on these, so
//! their cost follows the length of the coast and not the area.

use alloc::vec::Vec;

use super::selection::{CellRect, Export};
use crate::tiles::storage::{SIZE, cell_in, runs};

/// The cells of row `y` from `start` up to but not including `end`.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) y: i32,
    pub(super) start: i32,
    pub(super) end: i32,
    pub(super) material: u16,
}

impl Run {
    pub(super) fn rect(self) -> CellRect {
        CellRect::solid([self.start, self.y], [self.end.abs_diff(self.start), 1], self.material)
    }
}

/// Visits the runs of each material, sorted by row and then along it.
pub(super) fn for_each_material(export: Export<'_>, visit: impl FnMut(&[Run])) {
    let mut chunks = Vec::new();
    export.for_each_chunk(|key, chunk| chunks.push((key, chunk)));
    let mut all: Vec<Run> = Vec::new();
    let mut add = |[start, y]: [i32; 2], len: usize, material| match all.last_mut() {
        Some(last) if (last.y, last.end, last.material) == (y, start, material) => {
            last.end += len as i32;
        }
        _ => all.push(Run { y, start, end: start + len as i32, material }),
    };
    for row_of_chunks in chunks.chunk_by(|a, b| a.0[1] == b.0[1]) {
        for y in 0..SIZE {
            for &(key, chunk) in row_of_chunks {
                for (first, last) in runs(chunk.full_row(y)) {
                    match export.only_material(chunk) {
                        Some(material) => add(cell_in(key, [first, y]), last + 1 - first, material),
                        None => (first..=last)
                            .for_each(|x| add(cell_in(key, [x, y]), 1, chunk.material([x, y]))),
                    }
                }
            }
        }
    }
    if export.by_material {
        all.sort_by_key(|run| run.material);
    }
    all.chunk_by(|a, b| a.material == b.material).for_each(visit);
}

/// Visits each line between two rows that has tiles beside it: its y, and the runs of the rows
/// before and after it.
pub(super) fn for_each_line(runs: &[Run], mut visit: impl FnMut(i32, &[Run], &[Run])) {
    let mut before: &[Run] = &[];
    for row in runs.chunk_by(|a, b| a.y == b.y) {
        if let Some(last) = before.first().filter(|last| last.y + 1 != row[0].y) {
            visit(last.y + 1, core::mem::take(&mut before), &[]);
        }
        visit(row[0].y, before, row);
        before = row;
    }
    if let Some(last) = before.first() {
        visit(last.y + 1, before, &[]);
    }
}

/// Drops the items at the front of a sorted slice that have been `passed`, and gives the next.
#[inline]
pub(super) fn skip<'a, T>(items: &mut &'a [T], passed: impl Fn(&T) -> bool) -> Option<&'a T> {
    while let [first, rest @ ..] = *items
        && passed(first)
    {
        *items = rest;
    }
    items.first()
}
