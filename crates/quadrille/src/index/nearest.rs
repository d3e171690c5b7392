//! The k nearest boxes to a point, and to each box, over any method.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::ControlFlow;

use super::Search;
use crate::math::{Aabb, Vec2, scalar};

/// Up to this many, the best are kept sorted as they come. More are sorted in batches.
const INSERTION_LIMIT: usize = 32;
/// Covers the rounding of a few sums and a square root, relative to the result.
const ROUNDING: f32 = 1.0 + 16.0 * f32::EPSILON;
/// A search that meets this many boxes looks for a short cut through a crowd.
const CROWD: usize = 64;

/// The span of an item whose neighbours have yet to be found.
const PENDING: [u32; 2] = [0, u32::MAX];

/// A squared distance that is beyond everything whose distance rounds to `reach` or less.
#[inline]
pub(super) fn limit_for(reach: f32) -> f32 {
    // The least normal number covers distances whose squares are too small to round well.
    reach * reach * ROUNDING + f32::MIN_POSITIVE
}

/// One of the nearest boxes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Neighbor {
    /// The box.
    pub item: u32,
    /// The distance to its nearest point, which is 0 on touching or overlapping it.
    pub distance: f32,
}

impl Neighbor {
    /// By distance, and then by item. A distance is never negative, so its bits sort as it does.
    #[inline]
    pub(super) fn order(&self, other: &Self) -> Ordering {
        let key = |of: &Self| u64::from(of.distance.to_bits()) << 32 | u64::from(of.item);
        key(self).cmp(&key(other))
    }
}

/// Each box's nearest neighbours, from [`BoxIndex::k_nearest_each`](crate::BoxIndex::k_nearest_each).
/// Keep it between frames, and it reuses its memory.
#[derive(Clone, Debug, Default)]
pub struct Neighbors {
    /// By item: where its neighbours start in `found`, and how many there are.
    pub(super) spans: Vec<[u32; 2]>,
    pub(super) found: Vec<Neighbor>,
    best: Vec<Neighbor>,
    duplicates: Vec<u32>,
}

impl Neighbors {
    /// An item's neighbours, nearest first. An item that was not in the index has none.
    #[inline]
    pub fn of(&self, item: u32) -> &[Neighbor] {
        let [start, len] = self.spans.get(item as usize).copied().unwrap_or_default();
        &self.found[start as usize..][..len as usize]
    }

    /// How many items were in the index.
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// Whether there were none.
    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// Starts again, with no neighbours for any of `items`.
    pub(super) fn begin(&mut self, items: usize) {
        self.found.clear();
        self.spans.clear();
        self.spans.resize(items, [0; 2]);
    }

    /// Marks every item as yet to be searched for.
    pub(super) fn mark_pending(&mut self) {
        self.spans.fill(PENDING);
    }
}

/// Equal when every item has the same neighbours.
impl PartialEq for Neighbors {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len()
            && (0..self.len() as u32).all(|item| self.of(item) == other.of(item))
    }
}

/// Keeps the best `k` of what it is offered. `k` is at least 1.
pub(super) struct Best<'a> {
    list: &'a mut Vec<Neighbor>,
    k: usize,
    /// Nothing farther can be among the best.
    reach: f32,
}

impl<'a> Best<'a> {
    fn new(list: &'a mut Vec<Neighbor>, k: usize, max_distance: f32) -> Self {
        list.clear();
        Self { list, k, reach: max_distance }
    }

    /// Offers a box by its distance from `point`, and returns the search's new limit.
    #[inline]
    pub(super) fn offer_box(&mut self, item: u32, aabb: Aabb, point: Vec2) -> f32 {
        self.offer(item, aabb.distance_squared(point));
        self.limit(0.0)
    }

    #[inline]
    fn offer(&mut self, item: u32, distance_squared: f32) {
        let new = Neighbor { item, distance: scalar::sqrt(distance_squared) };
        if new.distance > self.reach {
            return;
        }
        self.list.push(new);
        if self.k <= INSERTION_LIMIT {
            let mut place = self.list.len() - 1;
            while place > 0 && new.order(&self.list[place - 1]).is_lt() {
                self.list[place] = self.list[place - 1];
                place -= 1;
            }
            self.list[place] = new;
        } else if self.list.len().is_multiple_of(self.k) {
            self.list.select_nth_unstable_by(self.k - 1, Neighbor::order);
        } else {
            return;
        }
        self.list.truncate(self.k);
        if let Some(worst) = self.list.get(self.k - 1) {
            self.reach = worst.distance;
        }
    }

    /// The limit for a search from a point within `slack` of whatever is being measured from.
    #[inline]
    fn limit(&self, slack: f32) -> f32 {
        limit_for(self.reach + slack)
    }

    fn finish(self) {
        if self.k > INSERTION_LIMIT {
            self.list.sort_unstable_by(Neighbor::order);
            self.list.truncate(self.k);
        }
    }
}

/// Fills `out` with the `k` nearest to `point`. `search` is given a first limit, and runs a
/// nearest search that calls [`Best::offer_box`].
#[inline]
pub(super) fn to_point(
    point: Vec2,
    k: usize,
    max_distance: f32,
    out: &mut Vec<Neighbor>,
    search: impl FnOnce(f32, &mut Best<'_>) -> f32,
) {
    let mut best = Best::new(out, k, max_distance);
    if k > 0 && point.in_range() && max_distance >= 0.0 {
        search(best.limit(0.0), &mut best);
        best.finish();
    }
}

/// Fills `out` with each box's `k` nearest others, or breaks once there are more than `limit`.
/// `k` is at least 1 and less than the number of boxes, and `out` awaits the items to search for.
pub(super) fn to_each(
    index: &impl Search,
    boxes: &[Aabb],
    k: usize,
    max_distance: f32,
    limit: usize,
    out: &mut Neighbors,
) -> ControlFlow<()> {
    let Neighbors { spans, found, best, duplicates } = out;
    // The first box that needs these may come in any frame.
    best.clear();
    best.reserve(k + 2);
    duplicates.clear();
    duplicates.reserve(CROWD);
    for (item, &aabb) in (0..).zip(boxes) {
        if spans[item as usize] != PENDING {
            continue;
        }
        // One more than k, with the box itself among them, serves for all that are just like it.
        to_box(index, boxes, aabb, Best::new(best, k + 1, max_distance), duplicates);
        duplicates.push(item);
        for &duplicate in duplicates.iter() {
            if spans[duplicate as usize] != PENDING {
                continue;
            }
            let start = found.len();
            found.extend(best.iter().filter(|neighbor| neighbor.item != duplicate).take(k));
            if found.len() > limit {
                return ControlFlow::Break(());
            }
            spans[duplicate as usize] = [start as u32, (found.len() - start) as u32];
        }
    }
    ControlFlow::Continue(())
}

/// Finds the nearest to `from`, and lists in `duplicates` any boxes equal to it that it meets.
fn to_box(
    index: &impl Search,
    boxes: &[Aabb],
    from: Aabb,
    mut best: Best<'_>,
    duplicates: &mut Vec<u32>,
) {
    let centre = from.center();
    let slack = scalar::sqrt((from.max - centre).max(centre - from.min).length_squared());
    let gap_squared =
        |to: Aabb| (to.min - from.max).max(from.min - to.max).max(Vec2::ZERO).length_squared();
    let (mut met, mut next_look) = (0, CROWD);
    duplicates.clear();
    index.visit_nearest(centre, best.limit(slack), |item, aabb| {
        if aabb == from {
            duplicates.push(item);
        }
        best.offer(item, gap_squared(aabb));
        met += 1;
        // Where many overlap, the lowest items win, and the start of the list may have enough.
        // Among duplicates it is quicker to go on, as this one search then serves for them all.
        if met >= next_look && best.reach == 0.0 && 2 * duplicates.len() < met {
            next_look = 2 * met;
            let touching = (0..).zip(&boxes[..met]).filter(|(_, to)| gap_squared(**to) == 0.0);
            if touching.clone().count() >= best.k {
                best.list.clear();
                best.list.extend(
                    touching.take(best.k).map(|(item, _)| Neighbor { item, distance: 0.0 }),
                );
                return -1.0;
            }
        }
        best.limit(slack)
    });
    best.finish();
}
