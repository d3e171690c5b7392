//! Joins the groups, and splits one that makes many pairs which layers then rule out.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::pair_sort::{PairSorter, SlotPair};
use crate::colliders::{Between, Colliders, Group, Layers, Store};
use crate::error::Result;
use crate::index::{FewBoxes, Method, PairSink, task_count};
use crate::math::Aabb;
use crate::snapshot::{Scratch, state};

/// Discarding this many pairs costs about as much as searching one more small index.
const WASTE_ALWAYS_BORNE: usize = 256;
/// Discarding a pair costs about as much as packing this many boxes again would save.
const BOXES_PER_WASTED_PAIR: usize = 8;
/// A rarer kind wastes at most a few pairs per collider, and isn't worth a group.
const FEWEST_OF_A_KIND: usize = 16;

state! {
    #[derive(Debug, Default)]
    pub(crate) struct BroadPhase {
        /// How many times the last search compared two boxes.
        pub(crate) tests: u64,
        /// What it found, sorted.
        pub(crate) pairs: Scratch<Vec<SlotPair>>,
        batch: Scratch<Vec<(u32, u32)>>,
        sorter: Scratch<PairSorter>,
        few: Scratch<FewBoxes>,
    }
}

/// Why a search stopped early.
enum Stop {
    OverLimit,
    /// One kind of collider caused so many unwanted pairs that it should have its own group.
    Split {
        fixed: bool,
        kind: Layers,
    },
}

impl BroadPhase {
    /// Fills `self.pairs`. If they pass the pair limit, only those that `is_real`
    /// accepts are kept and counted against it.
    pub(crate) fn find(
        &mut self,
        colliders: &mut Colliders,
        between: Between,
        is_real: fn(&Store, SlotPair) -> bool,
    ) -> Result<()> {
        let slots = colliders.hot.len();
        let is_small = slots <= FewBoxes::MOST && slots * slots / 2 <= colliders.pair_limit;
        if is_small && colliders.groups().method() == Method::auto() {
            self.find_few(colliders, between);
            return Ok(());
        }
        colliders.separate_groups(between);
        loop {
            match self.join_groups(colliders, between, is_real) {
                ControlFlow::Continue(()) => break,
                ControlFlow::Break(Stop::Split { fixed, kind }) => {
                    colliders.split_group(fixed, kind);
                }
                ControlFlow::Break(Stop::OverLimit) => {
                    *self = Self::default();
                    return Err(colliders.too_many("pairs"));
                }
            }
        }
        self.sorter.sort(&mut self.pairs, colliders.hot.len());
        Ok(())
    }

    /// Going through the slots in order needs no sort, and leaves the indexes alone, so that moves
    /// stay at their cheapest.
    fn find_few(&mut self, colliders: &Colliders, between: Between) {
        let (store, Self { pairs, few, .. }) = (&**colliders, &mut *self);
        // The indexes' boxes count, because a step stretches them along the bodies' paths.
        let groups = colliders.groups().all();
        let boxes = store.hot.iter().map(|hot| {
            groups.get(usize::from(hot.group)).map_or(Aabb::EMPTY, |it| it.index.get(hot.item))
        });
        pairs.clear();
        few.pairs(boxes, |a, b| {
            let moves = !(store.hot[a].is_fixed() & store.hot[b].is_fixed());
            if moves & between.wants(store.layers[a], store.layers[b]) {
                pairs.push(SlotPair::new(a as u32, b as u32));
            }
        });
        let slots = store.hot.len() as u64;
        self.tests = slots * slots.saturating_sub(1) / 2;
    }

    fn join_groups(
        &mut self,
        colliders: &mut Colliders,
        between: Between,
        is_real: fn(&Store, SlotPair) -> bool,
    ) -> ControlFlow<Stop> {
        self.pairs.clear();
        self.tests = 0;
        let (limit, kinds) = (colliders.pair_limit, colliders.groups().kinds_if_room());
        let (store, mut groups) = colliders.store_and_groups();
        let mut search =
            Search { store, between, is_real, limit, kinds, pairs: &mut self.pairs, known_real: 0 };
        let (batch, tests) = (&mut *self.batch, &mut self.tests);
        // These come first, as what they pack is then quick to search.
        for group in groups.iter_mut() {
            if !group.fixed && between.may_want(&group.summary, &group.summary) {
                *tests += search.join(group, None, batch)?;
            }
        }
        while let Some((first, later)) = groups.split_first_mut() {
            for second in later.iter_mut() {
                let moves = !(first.fixed && second.fixed);
                if moves && between.may_want(&first.summary, &second.summary) {
                    *tests += search.join(second, Some(first), batch)?;
                }
            }
            groups = later;
        }
        ControlFlow::Continue(())
    }
}

/// One pass over the pairs of groups.
struct Search<'a> {
    store: &'a Store,
    between: Between,
    is_real: fn(&Store, SlotPair) -> bool,
    limit: usize,
    /// How many kinds have their own group, if there is room for another.
    kinds: Option<usize>,
    pairs: &'a mut Vec<SlotPair>,
    /// How many of the first pairs `is_real` has accepted.
    known_real: usize,
}

impl Search<'_> {
    /// Adds the pairs within `first`, or between it and `second`. Returns the tests made.
    fn join(
        &mut self,
        first: &mut Group,
        second: Option<&mut Group>,
        batch: &mut Vec<(u32, u32)>,
    ) -> ControlFlow<Stop, u64> {
        let other = second.as_deref().unwrap_or(first);
        let wants_all = self.between.wants_all(&first.summary, &other.summary);
        let shared = [&*first, other].map(|group| group.kind.is_none().then_some(group.fixed));
        let (mut other_index, other_slots) = match second {
            Some(second) => (Some(&mut second.index), &second.slots),
            None => (None, &first.slots),
        };
        let sides = [&first.slots[..], &other_slots[..]];
        let mut waste = (!wants_all).then(|| Waste::new(sides, shared, self.kinds));

        let mut find = |sink: &mut PairSink<'_>| match &mut other_index {
            Some(other) => first.index.pairs_with(other, sink),
            None => first.index.pairs(sink),
        };
        // An index shares its work among threads only if it may keep all the pairs.
        if wants_all && task_count(sides[0].len().max(sides[1].len())) > 1 {
            batch.clear();
            let mut sink = PairSink::collecting(batch, self.limit - self.pairs.len());
            if find(&mut sink).is_continue() {
                let tests = sink.tests;
                return self.take(batch, sides, None).map_continue(|()| tests);
            }
            *batch = Vec::new();
        }

        let mut stop = ControlFlow::Continue(());
        let mut drain = |batch: &[(u32, u32)]| {
            stop = self.take(batch, sides, waste.as_mut());
            if stop.is_break() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let mut sink = PairSink::draining(batch, &mut drain);
        if find(&mut sink).is_continue() {
            let _ = sink.finish();
        }
        let tests = sink.tests;
        stop.map_continue(|()| tests)
    }

    /// Turns a batch of items into slots, keeping the wanted pairs.
    fn take(
        &mut self,
        batch: &[(u32, u32)],
        sides: [&[u32]; 2],
        waste: Option<&mut Waste<'_>>,
    ) -> ControlFlow<Stop> {
        let slots = batch.iter().map(|&(a, b)| [sides[0][a as usize], sides[1][b as usize]]);
        if let Some(waste) = waste {
            for slots in slots {
                let layers = slots.map(|slot| self.store.layers[slot as usize]);
                if self.between.wants(layers[0], layers[1]) {
                    self.pairs.push(SlotPair::new(slots[0], slots[1]));
                } else {
                    waste.blame(layers, self.store)?;
                }
            }
        } else {
            self.pairs.extend(slots.map(|[a, b]| SlotPair::new(a, b)));
        }
        if self.pairs.len() > self.limit {
            self.drop_near_misses()
        } else {
            ControlFlow::Continue(())
        }
    }

    /// The limit is on results, so boxes that overlap where their shapes don't mustn't count.
    #[cold]
    fn drop_near_misses(&mut self) -> ControlFlow<Stop> {
        for at in self.known_real..self.pairs.len() {
            if (self.is_real)(self.store, self.pairs[at]) {
                self.pairs[self.known_real] = self.pairs[at];
                self.known_real += 1;
            }
        }
        self.pairs.truncate(self.known_real);
        if self.known_real > self.limit {
            return ControlFlow::Break(Stop::OverLimit);
        }
        ControlFlow::Continue(())
    }
}

/// Counts the pairs of one join that layers rule out, by the kinds of collider in them.
struct Waste<'a> {
    sides: [&'a [u32]; 2],
    /// For each side that is a shared group, whether it is the fixed one.
    shared: [Option<bool>; 2],
    /// By a hash of the kind. Kinds that share a count are only blamed a little early.
    counts: [usize; 64],
    bearable: usize,
}

impl<'a> Waste<'a> {
    fn new(sides: [&'a [u32]; 2], shared: [Option<bool>; 2], kinds: Option<usize>) -> Self {
        // A new group is joined with each of the others, so each must save more than the last.
        let cost = WASTE_ALWAYS_BORNE + (sides[0].len() + sides[1].len()) / BOXES_PER_WASTED_PAIR;
        let bearable = kinds.map_or(usize::MAX, |kinds| cost.saturating_mul(kinds + 1));
        Self { sides, shared, counts: [0; 64], bearable }
    }

    #[inline]
    fn blame(&mut self, pair: [Layers; 2], store: &Store) -> ControlFlow<Stop> {
        for (side, kind) in pair.into_iter().enumerate() {
            let Some(fixed) = self.shared[side] else { continue };
            let hash = (kind.own ^ kind.mask.rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let count = &mut self.counts[(hash >> 58) as usize];
            *count += 1;
            if *count > self.bearable {
                let alike = |&&slot: &&u32| store.layers[slot as usize] == kind;
                if self.sides[side].iter().filter(alike).nth(FEWEST_OF_A_KIND - 1).is_some() {
                    return ControlFlow::Break(Stop::Split { fixed, kind });
                }
                // Starting again keeps the cost of these scans in step with the waste.
                *count = 0;
            }
        }
        ControlFlow::Continue(())
    }
}
