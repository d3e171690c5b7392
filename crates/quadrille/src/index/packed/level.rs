//! A level: rows of boxes of about one scale.

use alloc::vec::Vec;
use core::ops::Range;

use super::plan::Plan;
use super::row::{Columns, Entry, GHOST, Row};
use super::row_map::RowMap;
use crate::math::Aabb;

#[derive(Clone, Debug, Default)]
pub(super) struct Level {
    pub(super) map: RowMap,
    /// Those of the map, and then the entries that spill, which are never put in columns.
    pub(super) rows: Vec<Row>,
    pub(super) words: Vec<f32>,
    /// Around every box that was offered.
    pub(super) bounds: Aabb,
    /// The boxes that are here, counted once each.
    pub(super) len: usize,
    pub(super) plan: Plan,
}

impl Level {
    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> Columns<'_> {
        self.rows[row].columns(&self.words)
    }

    /// The boxes that were too large for this level.
    pub(super) fn spilled(&self) -> &[Entry] {
        let spill = &self.rows[self.map.rows()];
        &self.words[spill.start..].as_chunks().0[..spill.len]
    }

    /// Turns each id, a place among the boxes that `parent` spilled, into that box's item.
    pub(super) fn remap_ids(&mut self, parent: &Self) {
        let items = parent.spilled();
        let rename = |id: &mut f32| {
            let (ghost, place) = (id.to_bits() & GHOST, id.to_bits() & !GHOST);
            *id = f32::from_bits(items[place as usize][4].to_bits() | ghost);
        };
        let Some((spill, rows)) = self.rows.split_last() else { return };
        for row in rows {
            self.words[row.first_id()..][..row.len].iter_mut().for_each(rename);
        }
        let spilled: &mut [Entry] = self.words[spill.start..].as_chunks_mut().0;
        spilled[..spill.len].iter_mut().for_each(|entry| rename(&mut entry[4]));
    }
}

/// One of `count` runs of some rows, which take about as much memory as each other.
pub(super) fn share(rows: &[Row], index: usize, count: usize) -> Range<usize> {
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return 0..0 };
    let size = (last.start + last.size() - first.start).div_ceil(count);
    let border =
        |index| rows.partition_point(|row| row.start + row.size() / 2 < first.start + size * index);
    border(index)..border(index + 1)
}

/// How many threads the work on this many boxes is worth.
#[inline]
pub(crate) fn task_count(boxes: usize) -> usize {
    // Waking a thread takes about as long as packing a few thousand boxes.
    crate::parallel::thread_count(boxes, if cfg!(test) { 200 } else { 16_384 })
}
