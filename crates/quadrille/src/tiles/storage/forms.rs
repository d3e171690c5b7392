//! The one-way and shaped tiles of a chunk. They cost two bytes each, and other cells nothing:
//! a cell's entry is found by counting the marked cells before it.

use alloc::vec::Vec;

use super::cells::{Bitmap, SIZE};
use super::tile::Form;

#[derive(Clone)]
pub(crate) struct Forms {
    /// The cells that have an entry.
    pub(crate) rows: Bitmap,
    /// Those of them that are one-way.
    pub(crate) one_way: Bitmap,
    entries_before_row: [u16; SIZE],
    /// Indexes into the palette, row by row.
    entries: Vec<u16>,
    /// Each distinct form, and how many cells use it.
    palette: Vec<(Form, u16)>,
}

impl Forms {
    pub(crate) fn new() -> Self {
        Self {
            rows: [0; SIZE],
            one_way: [0; SIZE],
            entries_before_row: [0; SIZE],
            entries: Vec::new(),
            palette: Vec::new(),
        }
    }

    #[inline]
    fn has(&self, [x, y]: [usize; 2]) -> bool {
        self.rows[y] >> x & 1 == 1
    }

    #[inline]
    fn entry(&self, [x, y]: [usize; 2]) -> usize {
        let before = self.rows[y] & !(u64::MAX << x);
        usize::from(self.entries_before_row[y]) + before.count_ones() as usize
    }

    #[inline]
    pub(crate) fn get(&self, place: [usize; 2]) -> Option<&Form> {
        self.has(place).then(|| &self.palette[usize::from(self.entries[self.entry(place)])].0)
    }

    pub(crate) fn remove(&mut self, place @ [x, y]: [usize; 2]) {
        if self.has(place) {
            let index = self.entries.remove(self.entry(place));
            self.palette[usize::from(index)].1 -= 1;
            self.rows[y] &= !(1 << x);
            self.one_way[y] &= !(1 << x);
            self.entries_before_row[y + 1..].iter_mut().for_each(|count| *count -= 1);
        }
    }

    /// The cell must have no entry.
    pub(crate) fn insert(&mut self, place @ [x, y]: [usize; 2], form: Form) {
        let same = self.palette.iter().position(|known| known.0 == form);
        let reused = same.or_else(|| self.palette.iter().position(|known| known.1 == 0));
        let index = reused.unwrap_or_else(|| {
            self.palette.push((form, 0));
            self.palette.len() - 1
        });
        self.palette[index] = (form, self.palette[index].1 + 1);
        self.entries.insert(self.entry(place), index as u16);
        self.rows[y] |= 1 << x;
        self.one_way[y] |= u64::from(matches!(form, Form::OneWay(_))) << x;
        self.entries_before_row[y + 1..].iter_mut().for_each(|count| *count += 1);
    }
}
