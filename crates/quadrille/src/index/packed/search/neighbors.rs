//! Every box's nearest neighbours, for a block of eight boxes at a time.
//!
//! Each lane keeps its best so far in sorted slots, and a candidate sinks through them by `min` and
//! `max`, with no branch. A key is a squared distance whose lowest bits are replaced by the
//! candidate's number. That is too coarse to decide a near tie for the last place, so such a box
//! is left for the plain search.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8};

use super::nearest::Query;
use crate::index::nearest::limit_for;
use crate::index::packed::level::Level;
use crate::index::packed::row::{Columns, GHOST};
use crate::index::simd::{Boxes, LANES, bits, lanes};
use crate::index::{Neighbor, Neighbors};
use crate::math::{Aabb, scalar};

/// More slots than this would not stay in registers.
pub(super) const MAX_NEIGHBORS: usize = 16;
/// One slot is for the box itself, and one for the runner-up.
pub(super) const SPARE_SLOTS: usize = 2;
/// About three times what a block meets when it wants the most neighbours.
const CANDIDATES: usize = 512;
const NUMBER_MASK: i32 = CANDIDATES as i32 - 1;
/// The key of an empty slot, which is farther than any two boxes are apart.
const EMPTY: i32 = 1e30f32.to_bits() as i32;

/// What one block has met.
struct Candidates {
    /// From each lane.
    gaps: [[f32; LANES]; CANDIDATES],
    ids: [[u32; LANES]; CANDIDATES / LANES],
}

struct Best<'a, S: Simd, const SLOTS: usize> {
    simd: S,
    own: Boxes<S>,
    /// Slots that are not needed come first, and hold 0.
    slots: [i32x8<S>; SLOTS],
    /// The squared distance beyond which a lane wants nothing.
    limits: f32x8<S>,
    blocks_met: usize,
    candidates: &'a mut Candidates,
}

/// Lists the neighbours of most boxes, and leaves the rest as they were.
#[inline(always)]
pub(super) fn find<S: Simd, const SLOTS: usize>(
    simd: S,
    levels: &[Level],
    k: usize,
    max_distance: f32,
    out: &mut Neighbors,
) {
    let mut candidates = Candidates { gaps: [[0.0; _]; _], ids: [[0; _]; _] };
    let first_slot = SLOTS - SPARE_SLOTS - k;
    let mut slots = [i32x8::splat(simd, EMPTY); SLOTS];
    slots[..first_slot].fill(i32x8::splat(simd, 0));
    let limit = f32x8::splat(simd, limit_for(max_distance));
    let (mut found, reach) = ([Place::default(); SLOTS], scalar::min(max_distance, f32::MAX));
    for level in levels {
        for index in 0..level.map.rows() {
            let (row, (bottom, top)) = (level.row(index), level.map.band(index));
            for block in 0..row.blocks() {
                let (own, originals) = (row.boxes(simd, block), row.allowed(simd, block, GHOST));
                let limits = originals.select(limit, f32x8::splat(simd, -1.0));
                let mut best =
                    Best { simd, own, slots, limits, blocks_met: 0, candidates: &mut candidates };
                let mut middle = own.bounds().center();
                middle.y = scalar::clamp(middle.y, bottom, top.next_down());
                for level in levels {
                    level.search_outwards(simd, middle, &mut best);
                }

                let (decided, slots) = (originals & best.is_decided(), best.slots);
                let rising = candidates.read(simd, &slots[first_slot..SLOTS - 1], &mut found);
                let is_plain =
                    bits(rising & f32x8::load_array(simd, found[k].distances).simd_le(reach));
                for lane in lanes(bits(decided)) {
                    let (item, start) = (row.item(block, lane), out.found.len());
                    if is_plain >> lane & 1 == 1 {
                        out.found
                            .extend(found[1..=k].iter().map(move |place| place.neighbor(lane)));
                    } else {
                        list_with_ties(item, lane, &found[..=k], reach, out);
                    }
                    out.spans[item as usize] = [start as u32, (out.found.len() - start) as u32];
                }
            }
        }
    }
}

impl<S: Simd, const SLOTS: usize> Best<'_, S, SLOTS> {
    /// A squared distance that is clearly beyond the last place. Squares that are a little apart
    /// may have one root, so it is a whole step of the key further.
    #[inline(always)]
    fn beyond_last_place(&self) -> f32x8<S> {
        f32x8::from_bits(
            ((self.slots[SLOTS - 2] | NUMBER_MASK) + CANDIDATES as i32).cast_unsigned(),
        )
    }

    /// The lanes whose runner-up is clearly behind, or too far to be wanted.
    #[inline(always)]
    fn is_decided(&self) -> mask32x8<S> {
        let runner_up = self.slots[SLOTS - 1];
        let at_least = f32x8::from_bits((runner_up & !NUMBER_MASK).cast_unsigned());
        (at_least.simd_gt(self.limits) | runner_up.simd_ge(EMPTY))
            & mask32x8::splat(self.simd, self.blocks_met <= CANDIDATES / LANES)
    }
}

impl<S: Simd, const SLOTS: usize> Query<S> for Best<'_, S, SLOTS> {
    #[inline(always)]
    fn wants(&self, region: Aabb) -> bool {
        self.own.gap_squared(Boxes::splat(self.simd, region)).simd_le(self.limits).any_true()
    }

    #[inline(always)]
    fn offer(&mut self, row: &Columns<'_>, block: usize, offered: mask32x8<S>) {
        let (simd, number) = (self.simd, self.blocks_met);
        self.blocks_met += 1;
        let Some(gaps) = self.candidates.gaps.as_chunks_mut::<LANES>().0.get_mut(number) else {
            self.limits = f32x8::splat(simd, -1.0);
            return;
        };
        row.ids(simd, block).store_array(&mut self.candidates.ids[number]);
        // Moving the other lanes infinitely far away costs less than skipping them.
        let far = f32x8::splat(simd, f32::INFINITY);
        let min_x = offered.select(f32x8::load_array_ref(simd, &row.min_x[block]), far).to_array();
        let mut slots = self.slots;
        for (lane, gaps) in gaps.iter_mut().enumerate() {
            let mut other = row.aabb(block, lane);
            other.min.x = min_x[lane];
            let gap = self.own.gap_squared(Boxes::splat(simd, other));
            gap.store_array(gaps);
            let mut key =
                gap.to_bits().cast_signed() & !NUMBER_MASK | (number * LANES + lane) as i32;
            for slot in &mut slots {
                (*slot, key) = (slot.min(key), slot.max(key));
            }
        }
        self.slots = slots;
        self.limits = self.limits.min(self.beyond_last_place());
    }
}

/// What one slot holds, in each lane. An empty one is infinitely far.
#[derive(Clone, Copy, Default)]
struct Place {
    items: [u32; LANES],
    distances: [f32; LANES],
}

impl Place {
    #[inline(always)]
    fn neighbor(&self, lane: usize) -> Neighbor {
        Neighbor { item: self.items[lane % LANES], distance: self.distances[lane % LANES] }
    }
}

impl Candidates {
    /// Turns keys into items and exact distances. Returns the lanes where each is farther than the
    /// last, so that the box itself is first and the rest are in order.
    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, slots: &[i32x8<S>], places: &mut [Place]) -> mask32x8<S> {
        let (mut rising, mut previous) = (mask32x8::splat(simd, true), f32x8::splat(simd, -1.0));
        for (&keys, place) in slots.iter().zip(places) {
            let mut gaps = [0.0; LANES];
            for (lane, key) in keys.to_array().into_iter().enumerate() {
                let number = (key & NUMBER_MASK) as usize;
                place.items[lane] = self.ids.as_flattened()[number] & !GHOST;
                gaps[lane] = self.gaps[number][lane];
            }
            let far = f32x8::splat(simd, f32::INFINITY);
            let distances = keys.simd_lt(EMPTY).select(f32x8::load_array(simd, gaps).sqrt(), far);
            distances.store_array(&mut place.distances);
            rising &= distances.simd_gt(core::mem::replace(&mut previous, distances));
        }
        rising
    }
}

/// Lists a lane that has ties, or fewer neighbours within reach than it wants.
fn list_with_ties(item: u32, lane: usize, places: &[Place], reach: f32, out: &mut Neighbors) {
    let start = out.found.len();
    let all = places.iter().map(|place| place.neighbor(lane));
    out.found.extend(all.filter(|other| other.item != item && other.distance <= reach));
    out.found[start..].sort_unstable_by(Neighbor::order);
}
