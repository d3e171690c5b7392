//! The broad phase of a small world: every box against every later one, many at a time.
//!
//! Going through the slots in order gives the pairs already sorted, and leaves the indexes alone,
//! so that moves stay at their cheapest.

use alloc::vec::Vec;

use super::layers::Between;
use super::pair_sort::SlotPair;
use super::store::Store;
use crate::math::Aabb;

/// One bit for each slot fits a `u128`. Not far above this, packing and sorting are quicker.
const MOST_SLOTS: usize = 128;
/// Four vectors of the narrowest SIMD, which share the cost of gathering their bits.
const LANES: usize = 16;

/// The boxes of consecutive slots, laid out for the compiler to vectorise.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Block {
    left: [f32; LANES],
    bottom: [f32; LANES],
    right: [f32; LANES],
    top: [f32; LANES],
}

impl Block {
    /// No comparison with NaN is true.
    const EMPTY: Self = {
        let nowhere = [f32::NAN; LANES];
        Self { left: nowhere, bottom: nowhere, right: nowhere, top: nowhere }
    };

    #[inline]
    fn set(&mut self, lane: usize, Aabb { min, max }: Aabb) {
        (self.left[lane], self.bottom[lane]) = (min.x, min.y);
        (self.right[lane], self.top[lane]) = (max.x, max.y);
    }

    #[inline]
    fn get(&self, lane: usize) -> Aabb {
        Aabb::new([self.left[lane], self.bottom[lane]], [self.right[lane], self.top[lane]])
    }

    /// A bit for each lane whose box overlaps this one.
    #[inline]
    fn overlaps(&self, Aabb { min, max }: Aabb) -> u32 {
        (0..LANES).fold(0, |bits, lane| {
            let along_x = (self.left[lane] <= max.x) & (min.x <= self.right[lane]);
            let along_y = (self.bottom[lane] <= max.y) & (min.y <= self.top[lane]);
            bits | (u32::from(along_x & along_y).wrapping_neg() & LANE_BITS[lane])
        })
    }
}

/// As a table, these become a vector constant; as shifts, they stop the loop being vectorised.
const LANE_BITS: [u32; LANES] = {
    let (mut bits, mut lane) = ([0; LANES], 0);
    while lane < LANES {
        bits[lane] = 1 << lane;
        lane += 1;
    }
    bits
};

/// The buffer that the search needs.
#[derive(Debug, Default)]
pub(super) struct FewBoxes(Vec<Block>);

impl FewBoxes {
    /// Whether the world is small enough, and so can't pass the limit on pairs.
    #[inline]
    pub(super) fn suits(store: &Store, pair_limit: usize) -> bool {
        store.hot.len() <= MOST_SLOTS && pair_limit >= MOST_SLOTS * MOST_SLOTS / 2
    }

    /// Replaces `out` with the sorted candidates. Returns the tests made.
    pub(super) fn pairs(
        &mut self,
        store: &Store,
        between: Between,
        out: &mut Vec<SlotPair>,
    ) -> u64 {
        out.clear();
        let slots = store.hot.len();
        self.0.clear();
        self.0.resize(slots.div_ceil(LANES), Block::EMPTY);
        for (slot, _) in store.hot.iter().enumerate().filter(|(_, hot)| hot.is_enabled()) {
            self.0[slot / LANES].set(slot % LANES, store.aabb(slot as u32));
        }
        for a in 0..slots {
            let (first, later) = (a - a % LANES, &self.0[a / LANES..]);
            let aabb = later[0].get(a % LANES);
            let gather = |bits, block: &Block| bits << LANES | u128::from(block.overlaps(aabb));
            let mut bits =
                later.iter().rev().fold(0, gather) & !u128::from((2_u32 << (a % LANES)) - 1);
            while bits != 0 {
                let b = first + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                let moves = !(store.hot[a].is_fixed() & store.hot[b].is_fixed());
                if moves & between.wants(store.layers[a], store.layers[b]) {
                    out.push(SlotPair::new(a as u32, b as u32));
                }
            }
        }
        (slots * slots.saturating_sub(1) / 2) as u64
    }
}
