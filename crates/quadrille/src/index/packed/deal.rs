//! The second pass over the boxes: copies each into every row that it is in.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::counting::scatter;
use super::row::{Entry, GUEST, entry};
use super::simd::{LANES, LANES_OF, bits};
use super::survey::{FIRST_ROW_MASK, LAST_ROW_SHIFT};
use crate::math::Aabb;

/// Boxes are dealt in runs short enough to stay in the first-level cache, and be numbered in a byte.
const RUN: usize = 256;

/// Some neighbouring rows, which one thread fills.
pub(super) struct Hand<'a> {
    pub(super) first_row: u32,
    /// For each row, where its next entry goes.
    pub(super) cursors: &'a mut [u32],
    pub(super) entries: &'a mut [Entry],
    pub(super) has_every_row: bool,
}

impl Hand<'_> {
    /// Which boxes a row gets can't be predicted, so they are listed first, without branches.
    #[inline(always)]
    pub(super) fn deal<S: Simd>(mut self, simd: S, boxes: &[Aabb], homes: &[[u32; LANES]]) {
        let (low, high) = (self.first_row, self.first_row + self.cursors.len() as u32 - 1);
        let mut places = [0; RUN + LANES];
        for (run, (boxes, homes)) in boxes.chunks(RUN).zip(homes.chunks(RUN / LANES)).enumerate() {
            let (mut is_native, mut is_guest) = ([0; RUN / LANES], [0; RUN / LANES]);
            for (homes, (is_native, is_guest)) in
                homes.iter().zip(is_native.iter_mut().zip(&mut is_guest))
            {
                let homes = u32x8::load_array_ref(simd, homes);
                let (first, last) = (homes & FIRST_ROW_MASK, homes >> LAST_ROW_SHIFT);
                *is_native = bits(first.simd_ge(low) & first.simd_le(high));
                *is_guest = bits((first + 1).max(low).simd_le(last.min(high)));
            }
            let run = Run {
                boxes,
                homes: &homes.as_flattened()[..boxes.len()],
                first_id: (run * RUN) as u32,
            };
            if self.has_every_row {
                self.put_all(run);
            } else {
                self.put_listed(run, list(&is_native, boxes.len(), &mut places), 0);
            }
            let guests = list(&is_guest, boxes.len(), &mut places);
            self.put_listed(run, guests, GUEST);
            for &place in guests {
                let (home, id) =
                    (run.homes[place as usize], (run.first_id + u32::from(place)) | GUEST);
                let end = (home >> LAST_ROW_SHIFT).min(high) + 1;
                for row in ((home & FIRST_ROW_MASK) + 1).max(low) + 1..end {
                    scatter::<_, true>(
                        [row - low],
                        |_| entry(&boxes[place as usize], id),
                        self.cursors,
                        self.entries,
                    );
                }
            }
        }
    }

    /// Puts each box in its first row.
    #[inline(always)]
    fn put_all(&mut self, run: Run<'_>) {
        let ((blocks, rest), homes) =
            (run.boxes.as_chunks::<LANES>(), run.homes.as_chunks::<LANES>());
        let mut id = run.first_id;
        for (block, homes) in blocks.iter().zip(homes.0) {
            let rows = homes.map(|home| home & FIRST_ROW_MASK);
            scatter::<_, true>(
                rows,
                #[inline(always)]
                |lane| entry(&block[lane], id + lane as u32),
                self.cursors,
                self.entries,
            );
            id += LANES as u32;
        }
        for (id, (aabb, home)) in (id..).zip(rest.iter().zip(homes.1)) {
            scatter::<_, true>(
                [home & FIRST_ROW_MASK],
                |_| entry(aabb, id),
                self.cursors,
                self.entries,
            );
        }
    }

    /// Puts some boxes in their first rows, or with `mark` as [`GUEST`], in the next ones here.
    #[inline(always)]
    fn put_listed(&mut self, run: Run<'_>, places: &[u8], mark: u32) {
        let (groups, rest) = places.as_chunks::<4>();
        for &group in groups {
            self.put_group(run, group, mark);
        }
        for &place in rest {
            self.put_group(run, [place], mark);
        }
    }

    #[inline(always)]
    fn put_group<const N: usize>(&mut self, run: Run<'_>, places: [u8; N], mark: u32) {
        let mut rows = [0; N];
        for (row, place) in rows.iter_mut().zip(places) {
            let first = run.homes[place as usize] & FIRST_ROW_MASK;
            *row = (first + u32::from(mark == GUEST)).saturating_sub(self.first_row);
        }
        scatter::<_, true>(
            rows,
            #[inline(always)]
            |index| {
                entry(
                    &run.boxes[places[index] as usize],
                    (run.first_id + u32::from(places[index])) | mark,
                )
            },
            self.cursors,
            self.entries,
        );
    }
}

#[derive(Clone, Copy)]
struct Run<'a> {
    boxes: &'a [Aabb],
    homes: &'a [u32],
    first_id: u32,
}

/// The places below `len` whose bits are set.
#[inline(always)]
fn list<'a>(sets: &[u8; RUN / LANES], len: usize, out: &'a mut [u8; RUN + LANES]) -> &'a [u8] {
    let (mut count, mut first_place) = (0, 0u64);
    for &sets in sets.as_chunks::<LANES>().0 {
        for set in sets {
            let places = u64::from_le_bytes(LANES_OF[usize::from(set)]) + first_place;
            out[count % RUN..][..LANES].copy_from_slice(&places.to_le_bytes());
            count += set.count_ones() as usize;
            first_place = first_place.wrapping_add(u64::from_le_bytes([LANES as u8; LANES]));
        }
    }
    while count > 0 && usize::from(out[count - 1]) >= len {
        count -= 1;
    }
    &out[..count]
}
