//! A hashed grid of a group's centres, for frames that ask "who is near me?" many times.
//!
//! An index finds boxes, and each must then be looked up to be tested and named. Here the centre
//! and id lie side by side, in cells that suit the radius, and among colliders of one size they
//! are all that a query reads. The grid is built once queries of about one radius have shown that
//! it pays, and any edit to the group discards it.

use alloc::vec::Vec;
use core::ops::Range;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicU32, AtomicUsize};

use super::records::{Hot, ShapeType};
use super::store::Store;
use crate::index::simd::{LANES, refill, scratch};
use crate::index::{CAN_DEFER, Deferred};
use crate::math::{Aabb, Vec2, scalar};

/// One query through the index costs as much more as adding this many colliders to the grid.
const COLLIDERS_PER_QUERY: usize = 32;
/// A smaller group is as quick to search through its index.
const FEWEST_COLLIDERS: usize = 64;
/// Colliders far larger than the rest are tested by every query. With more, there is no grid.
const MOST_OUTLIERS: usize = 16;
/// A cell's width and height, in reaches. A query then reads two runs, and little beyond its ends.
const CELL: [f64; 2] = [0.5, 2.0];
/// Rows start a golden section of the table apart, so any 8 are over a twelfth of it apart. A
/// search this small therefore never reads a cell twice.
const MOST_CELLS: [u32; 2] = [64, 8];
const SMALLEST_TABLE: usize = 1024;
/// Adding this rounds to a whole number and leaves it in the low bits.
const TO_WHOLE: f64 = (3u64 << 51) as f64;
/// With these, the number of any cell is small enough for that.
const REACHES: Range<f32> = 1e-5..1e9;
/// The votes of a radius that has shown a grid to pay.
const ELECTED: usize = usize::MAX;

/// The centre, and the bits of the slot and the generation.
pub(crate) type Center = [f32; 4];

/// Decides when a grid pays, and keeps it.
#[derive(Debug)]
pub(crate) struct CenterCache {
    grid: Deferred<CenterGrid>,
    /// The radius that most queries since the last edit had, by a running majority vote. Both are
    /// only hints, so threads may miscount. With no query there are no votes.
    radius: AtomicU32,
    votes: AtomicUsize,
    /// The radius that paid before the last edits, and is likely to again.
    last_elected: Option<f32>,
}

#[derive(Debug, Default)]
pub(crate) struct CenterGrid {
    /// The query's radius plus `outer`, as it was built for; or 0 if there is no grid.
    reach: f32,
    per_unit: [f64; 2],
    /// The table has a power of two of cells, and this is one less.
    mask: u32,
    stride: u32,
    /// Where each cell starts in `centers`, and then where the last ends.
    starts: Vec<u32>,
    cells: Vec<u32>,
    /// It ends with a spare block, so that any run can be read in whole blocks.
    pub(crate) centers: Vec<Center>,
    /// Each collider covers a disc of radius `inner` about its centre, and lies in one of `outer`.
    pub(crate) inner: f32,
    pub(crate) outer: f32,
    /// Whether any is a sensor or one-way.
    pub(crate) has_flags: bool,
    /// The boxes and slots of those that are not in a cell.
    pub(crate) outliers: Vec<(Aabb, u32)>,
}

impl Default for CenterCache {
    fn default() -> Self {
        let (radius, votes, last_elected) = Default::default();
        Self { grid: Deferred::new(CenterGrid::default(), false), radius, votes, last_elected }
    }
}

/// A copy is of other colliders, so it has no grid.
impl Clone for CenterCache {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {
        self.discard();
    }
}

impl CenterCache {
    #[inline]
    pub(super) fn discard(&mut self) {
        if *self.votes.get_mut() != 0 {
            self.start_again();
        }
    }

    fn start_again(&mut self) {
        let was_elected = core::mem::take(self.votes.get_mut()) == ELECTED;
        self.last_elected = was_elected.then_some(f32::from_bits(*self.radius.get_mut()));
        self.grid.fall_behind();
    }

    /// Counts some queries, and returns a grid of `slots` if one pays and suits their radius.
    #[inline]
    pub(crate) fn get(
        &self,
        store: &Store,
        slots: &[u32],
        radius: f32,
        queries: usize,
    ) -> Option<&CenterGrid> {
        if !CAN_DEFER || slots.len() < FEWEST_COLLIDERS {
            return None;
        }
        let is_due = self.votes.load(Relaxed) != ELECTED && self.vote(radius, queries, slots.len());
        let grid = match is_due {
            true => self.grid.get(|grid| grid.build(store, slots, radius)),
            false => self.grid.ready()?,
        };
        let reach = radius + grid.outer;
        (reach < 2.0 * grid.reach && grid.reach < 3.0 * reach).then_some(grid)
    }

    /// Says whether to build a grid for this radius.
    fn vote(&self, radius: f32, queries: usize, colliders: usize) -> bool {
        let is_like = |other: f32| radius <= 1.5 * other && other <= 1.5 * radius;
        let (leader, votes) = (f32::from_bits(self.radius.load(Relaxed)), self.votes.load(Relaxed));
        let is_leading = is_like(leader) || queries >= votes;
        let votes =
            if is_like(leader) { votes.saturating_add(queries) } else { votes.abs_diff(queries) };
        if is_leading {
            self.radius.store(radius.to_bits(), Relaxed);
        }
        let is_elected = is_leading && votes > colliders / COLLIDERS_PER_QUERY + LANES;
        self.votes.store(if is_elected { ELECTED } else { votes.max(1) }, Relaxed);
        is_elected || self.last_elected.is_some_and(is_like)
    }
}

impl CenterGrid {
    fn build(&mut self, store: &Store, slots: &[u32], radius: f32) {
        let mut sample: [f32; 9] =
            core::array::from_fn(|at| radii(store, slots[at * (slots.len() / 9)]).1);
        sample.sort_unstable_by(f32::total_cmp);
        let (reach, largest) = (radius + sample[6], 0.5 * radius + 2.0 * sample[6]);
        self.reach = 0.0;
        if !REACHES.contains(&reach) {
            return;
        }
        let size = (slots.len() / 2).next_power_of_two().max(SMALLEST_TABLE);
        self.per_unit = CELL.map(|side| 1.0 / (side * f64::from(reach)));
        (self.mask, self.stride) = (size as u32 - 1, (size as f64 * 0.381_966) as u32 | 1);
        self.outliers.clear();
        self.outliers.reserve(MOST_OUTLIERS);

        let (mut starts, mut cells) =
            (core::mem::take(&mut self.starts), core::mem::take(&mut self.cells));
        refill(&mut starts, size + 1, 0);
        let (mut inner, mut outer, mut has_flags) = (f32::INFINITY, 0.0, false);
        let fits = scratch(&mut cells, slots.len()).iter_mut().zip(slots).all(|(cell, &slot)| {
            let (hot, radii) = (&store.hot[slot as usize], radii(store, slot));
            if radii.1 <= largest {
                *cell = self.place(self.cell_of(hot.position));
                (inner, outer) = (scalar::min(inner, radii.0), scalar::max(outer, radii.1));
                has_flags |= hot.has(Hot::SENSOR | Hot::ONE_WAY);
            } else if self.outliers.len() < MOST_OUTLIERS {
                // They are sorted past the last cell, where no search looks.
                *cell = size as u32;
                self.outliers.push((store.aabb(slot), slot));
            } else {
                return false;
            }
            true
        });
        if fits {
            let cells = &cells[..slots.len()];
            let (blocks, rest) = cells.as_chunks::<LANES>();
            for &block in blocks {
                block.into_iter().for_each(|cell| starts[cell as usize] += 1);
            }
            rest.iter().for_each(|&cell| starts[cell as usize] += 1);
            let mut total = 0;
            for start in &mut starts {
                total += *start;
                *start = total;
            }
            // Each cell fills from its end, which leaves its cursor at its start.
            let centers = scratch(&mut self.centers, slots.len() + LANES);
            let mut take_place = |cell: u32| {
                starts[cell as usize] -= 1;
                starts[cell as usize] as usize
            };
            let center = |slot: u32| {
                let Hot { position: Vec2 { x, y }, generation, .. } = store.hot[slot as usize];
                [x, y, f32::from_bits(slot), f32::from_bits(generation)]
            };
            // Finding a block's places first keeps each load from waiting for the last store's address.
            let (slot_blocks, last_slots) = slots.as_chunks::<LANES>();
            for (&block, slots) in blocks.iter().zip(slot_blocks) {
                let mut places = [0; LANES];
                places.iter_mut().zip(block).for_each(|(place, cell)| *place = take_place(cell));
                places
                    .into_iter()
                    .zip(slots)
                    .for_each(|(place, &slot)| centers[place] = center(slot));
            }
            rest.iter()
                .zip(last_slots)
                .for_each(|(&cell, &slot)| centers[take_place(cell)] = center(slot));
            (self.reach, self.inner, self.outer, self.has_flags) = (reach, inner, outer, has_flags);
        }
        (self.starts, self.cells) = (starts, cells);
    }

    /// Rounding keeps order, which is all that a search relies on.
    #[inline(always)]
    fn cell_of(&self, point: Vec2) -> [u32; 2] {
        let whole = |value: f32, axis: usize| {
            (f64::from(value) * self.per_unit[axis] + TO_WHOLE).to_bits() as u32
        };
        [whole(point.x, 0), whole(point.y, 1)]
    }

    #[inline(always)]
    fn place(&self, [column, row]: [u32; 2]) -> u32 {
        row.wrapping_mul(self.stride).wrapping_add(column) & self.mask
    }

    /// Runs of `centers` that have, once, all those in `area`. `None` if it is too large.
    #[inline(always)]
    pub(crate) fn runs(&self, area: Aabb) -> Option<impl Iterator<Item = Range<usize>>> {
        let ([left, mut row], [right, top]) = (self.cell_of(area.min), self.cell_of(area.max));
        let (columns, mut rows) =
            (right.wrapping_sub(left).wrapping_add(1), top.wrapping_sub(row).wrapping_add(1));
        // The size is checked too, as the numbers of cells wrap.
        let is_small = area.size().max_element() < 1e3 * self.reach;
        let mut done = 0;
        let runs = core::iter::from_fn(
            #[inline(always)]
            move || {
                (rows > 0).then(
                    #[inline(always)]
                    || {
                        // A row that passes the end of the table takes a second run.
                        let first = self.place([left.wrapping_add(done), row]);
                        let end = (first + columns - done).min(self.mask + 1);
                        done += end - first;
                        if done == columns {
                            (done, row, rows) = (0, row.wrapping_add(1), rows - 1);
                        }
                        self.starts[first as usize] as usize..self.starts[end as usize] as usize
                    },
                )
            },
        );
        (is_small && columns <= MOST_CELLS[0] && rows <= MOST_CELLS[1]).then_some(runs)
    }
}

/// The radii of a disc about a collider's position that it covers, and of one that it lies in.
#[inline(always)]
fn radii(store: &Store, slot: u32) -> (f32, f32) {
    let Hot { half, shape_type, .. } = store.hot[slot as usize];
    match shape_type {
        ShapeType::Circle => (half.x, half.x),
        ShapeType::UprightRect => (scalar::min(half.x, half.y), half.length()),
        _ => {
            let Aabb { min, max } = store.cold[slot as usize].bounds;
            (f32::NEG_INFINITY, min.abs().max(max.abs()).length())
        }
    }
}
