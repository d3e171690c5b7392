//! Makes a pair of a mover or a body and what it rests against, though rounding has left a gap.

use alloc::vec::Vec;

use super::memory::MOST_TOUCHED;
use super::seam::slack;
use crate::broad_phase::SlotPair;
use crate::colliders::{Between, Id, Store};
use crate::math::{Vec2, min};

/// Sliding over a seam leaves a gap of one slack, and finding the ground allows for two more.
const MOST_SLACKS: f64 = 4.0;

/// The latest colliders that a move has touched, each with its normal. The latest comes first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Touched {
    all: [(u32, Vec2); MOST_TOUCHED],
    count: usize,
}

impl Touched {
    pub(crate) fn all(&self) -> &[(u32, Vec2)] {
        &self.all[..self.count]
    }

    #[inline]
    pub(super) fn add(&mut self, slot: u32, normal: Vec2) {
        if self.count == 0 || self.all[0] != (slot, normal) {
            let [a, b, c, _] = self.all;
            (self.all, self.count) = ([(slot, normal), a, b, c], MOST_TOUCHED.min(self.count + 1));
        }
    }
}

/// Whether two colliders are no farther apart than rounding explains.
pub(crate) fn are_touching(store: &Store, a: u32, b: u32) -> bool {
    are_within(store, a, b, 0.0)
}

/// The same, with a gap allowed as well.
fn are_within(store: &Store, a: u32, b: u32, allowed: f32) -> bool {
    let (boxes, places) =
        ([a, b].map(|it| store.aabb(it)), [a, b].map(|it| store.hot[it as usize].position));
    let reach = |at: usize| {
        f64::from((boxes[at].max - places[at]).max(places[at] - boxes[at].min).max_element())
    };
    let [small, large] = if reach(0) <= reach(1) { [0, 1] } else { [1, 0] };
    let gap = (MOST_SLACKS * slack(places[small], min(reach(0), reach(1)), places[large])) as f32;
    let gap = gap + allowed;
    boxes[0].grown(gap).overlaps(boxes[1])
        && store
            .placed(a)
            .distance(&store.placed(b), gap)
            .is_some_and(|found| found.distance <= gap)
}

/// Adds to sorted pairs those resting ones that are wanted, and within their gap. `extra` is only a
/// buffer.
pub(crate) fn add_resting_pairs(
    store: &Store,
    between: Between,
    for_each_resting: impl FnOnce(&mut dyn FnMut((Id, Id), f32)),
    extra: &mut Vec<SlotPair>,
    pairs: &mut Vec<SlotPair>,
) {
    extra.clear();
    let checked = |(a, b), gap| {
        let (a, b) = (store.find(a)?, store.find(b)?);
        let ([first, second], pair) =
            ([a, b].map(|it| &store.hot[it as usize]), SlotPair::new(a, b));
        let is_wanted = first.is_enabled()
            && second.is_enabled()
            && !(first.is_fixed() && second.is_fixed())
            && between.wants(store.layers[a as usize], store.layers[b as usize]);
        (is_wanted && pairs.binary_search(&pair).is_err() && are_within(store, a, b, gap))
            .then_some(pair)
    };
    for_each_resting(&mut |ids, gap| extra.extend(checked(ids, gap)));
    extra.sort_unstable();
    extra.dedup();
    // Merged from the back, so that each pair is moved once.
    let mut end = pairs.len();
    pairs.resize(end + extra.len(), SlotPair::NONE);
    for (before, &pair) in extra.iter().enumerate().rev() {
        let at = pairs[..end].partition_point(|&other| other < pair);
        pairs.copy_within(at..end, at + before + 1);
        (pairs[at + before], end) = (pair, at);
    }
}
