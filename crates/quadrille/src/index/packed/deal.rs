//! The second pass over the boxes: copies each into every row that it is in.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::row::{ENTRY_WORDS, GUEST, entry};
use super::simd::{LANES, compress, lane_numbers};
use super::survey::{FIRST_ROW_MASK, LAST_ROW_SHIFT};
use crate::math::Aabb;

/// Boxes are dealt in runs short enough to be read twice from the first-level cache.
const RUN: usize = 256;

/// Some neighbouring rows, which one thread fills.
pub(super) struct Hand<'a> {
    pub(super) first_row: u32,
    /// For each row, where in `words` its next entry goes.
    pub(super) cursors: &'a mut [usize],
    pub(super) words: &'a mut [f32],
    pub(super) has_every_row: bool,
}

impl Hand<'_> {
    #[inline(always)]
    fn put(&mut self, row: u32, aabb: &Aabb, id: u32) {
        let cursor = &mut self.cursors[(row - self.first_row) as usize];
        let start = core::mem::replace(cursor, *cursor + ENTRY_WORDS);
        self.words[start..start + ENTRY_WORDS].copy_from_slice(&entry(aabb, id));
    }

    /// Which boxes a row gets can't be predicted, so they are listed first, without branches.
    #[inline(always)]
    pub(super) fn deal<S: Simd>(mut self, simd: S, boxes: &[Aabb], homes: &[[u32; LANES]]) {
        let (low, high) = (self.first_row, self.first_row + self.cursors.len() as u32 - 1);
        let (mut natives, mut guests) = ([0; RUN + LANES], [0; RUN + LANES]);
        for (run, (boxes, homes)) in boxes.chunks(RUN).zip(homes.chunks(RUN / LANES)).enumerate() {
            let (mut native_count, mut guest_count) = (0, 0);
            let mut places = lane_numbers(simd);
            for homes in homes {
                let homes = u32x8::load_array_ref(simd, homes);
                let (first, last) = (homes & FIRST_ROW_MASK, homes >> LAST_ROW_SHIFT);
                let real = places.simd_lt(boxes.len() as u32);
                if !self.has_every_row {
                    let here = first.simd_ge(low) & first.simd_le(high) & real;
                    native_count += compress(places, here, &mut natives[native_count..]);
                }
                let visits = (first + 1).max(low).simd_le(last.min(high)) & real;
                guest_count += compress(places, visits, &mut guests[guest_count..]);
                places += LANES as u32;
            }

            let (first_id, homes) = ((run * RUN) as u32, &homes.as_flattened()[..boxes.len()]);
            if self.has_every_row {
                for (id, (aabb, home)) in (first_id..).zip(boxes.iter().zip(homes)) {
                    self.put(home & FIRST_ROW_MASK, aabb, id);
                }
            }
            for &place in &natives[..native_count] {
                let row = homes[place as usize] & FIRST_ROW_MASK;
                self.put(row, &boxes[place as usize], first_id + place);
            }
            for &place in &guests[..guest_count] {
                let home = homes[place as usize];
                let end = (home >> LAST_ROW_SHIFT).min(high) + 1;
                for row in ((home & FIRST_ROW_MASK) + 1).max(low)..end {
                    self.put(row, &boxes[place as usize], (first_id + place) | GUEST);
                }
            }
        }
    }
}
