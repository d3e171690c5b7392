//! A `BoxIndex`'s boxes and their layout, which is put off while nobody needs it.
//!
//! If only a few boxes ever look among the rest, sifting those costs far less than packing them.
//! So when that was all that the last boxes were used for, the next are only copied. A search that
//! needs more packs them then.

use alloc::borrow::ToOwned;
use alloc::vec::Vec;
use core::mem::take;
use core::ops::ControlFlow;
use core::sync::atomic::{AtomicUsize, Ordering};

use super::deferred::{CAN_DEFER, Deferred};
use super::layout::{Layout, Threads};
use super::packed::{MOST_SIFTED, Net, Seekers, are_valid, scratch, sift_area, sift_pairs};
use super::view::View;
use super::{Method, PairSink, Search};
use crate::math::{Aabb, MAX_COORDINATE};

/// Costs are counted in seekers. A pass of the sieve costs this many before it has any.
const PASS_COST: usize = 10;
const NET_COST: usize = 48;
const PACKING_COST: usize = 128;
/// Fewer boxes than this are packed in about the time that it takes to set up a sieve.
const FEWEST_TO_PUT_OFF: usize = 64;

#[derive(Debug)]
pub(super) struct LazyLayout {
    layout: Deferred<Layout>,
    /// The packed index has its own copy, so once that is ready this may be only scratch space.
    boxes: Vec<Aabb>,
    len: usize,
    method: Method,
    /// What sifting would have cost since the boxes came. It is only a hint, so threads may
    /// miscount it.
    demand: AtomicUsize,
    net: Net,
    /// Scratch space, for the boxes in the net.
    netted: Vec<Aabb>,
}

impl Clone for LazyLayout {
    fn clone(&self) -> Self {
        let layout = match self.layout.ready() {
            Some(layout) => Deferred::new_ready(layout.clone()),
            None => Deferred::new(Layout::new(self.method)),
        };
        Self { boxes: self.boxes.clone(), len: self.len, ..Self::with(self.method, layout) }
    }
}

impl LazyLayout {
    pub(super) fn new() -> Self {
        Self::with(Method::auto(), Deferred::new_ready(Layout::new(Method::auto())))
    }

    fn with(method: Method, layout: Deferred<Layout>) -> Self {
        let (demand, net) = (AtomicUsize::new(0), Net::default());
        Self { layout, boxes: Vec::new(), len: 0, method, demand, net, netted: Vec::new() }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn method(&self) -> Method {
        self.method
    }

    pub(super) fn set_method(&mut self, method: Method) {
        if method != self.method {
            self.unpack();
            let mut layout = Layout::new(method);
            layout.assign(&self.boxes, Threads::Any);
            (self.method, self.layout) = (method, Deferred::new_ready(layout));
        }
    }

    /// Replaces the boxes. If one is bad, nothing changes and the answer is false.
    pub(super) fn assign(&mut self, boxes: &[Aabb]) -> bool {
        let is_auto = self.method == Method::auto();
        let was_sifted = (1..PACKING_COST).contains(self.demand.get_mut());
        let puts_off = CAN_DEFER && is_auto && was_sifted && boxes.len() >= FEWEST_TO_PUT_OFF;
        let must_check = !is_auto || puts_off || self.layout.ready().is_none();
        if must_check && !are_valid(boxes, MAX_COORDINATE) {
            return false;
        }
        if puts_off {
            boxes.clone_into(&mut self.boxes);
            self.layout.fall_behind();
        } else {
            match self.layout.make_ready().0 {
                Layout::Auto { packed, .. } => {
                    if !packed.rebuild(boxes, MAX_COORDINATE) {
                        return false;
                    }
                }
                layout => {
                    boxes.clone_into(&mut self.boxes);
                    layout.assign(boxes, Threads::Any);
                }
            }
        }
        (self.len, *self.demand.get_mut()) = (boxes.len(), 0);
        true
    }

    /// Finds each overlap of one of these boxes with one of `other`'s, in that order.
    pub(super) fn pairs_with(&mut self, other: &Self, sink: &mut PairSink<'_>) -> ControlFlow<()> {
        if self.net.suits(self.len.min(other.len), self.len.max(other.len)) {
            let (mut net, mut netted) = (take(&mut self.net), take(&mut self.netted));
            let are_first = self.len < other.len;
            let (few, crowd) = if are_first { (&*self, other) } else { (other, &*self) };
            let index = &few.view();
            let flow = crowd.to_stream(NET_COST).and_then(|many| {
                let boxes = few.copy_to(scratch(&mut netted, few.len));
                net.spread(boxes, many)
                    .then(|| net.haul(Seekers { boxes, index, are_first }, many, sink))
            });
            (self.net, self.netted) = (net, netted);
            if let Some(flow) = flow {
                return flow;
            }
        } else if let Some(many) = other.to_sift(self.len) {
            return sift_pairs(self.copy_to(&mut [Aabb::EMPTY; MOST_SIFTED]), many, sink);
        } else if let Some(many) = self.to_sift(other.len) {
            return sift_pairs(many, other.copy_to(&mut [Aabb::EMPTY; MOST_SIFTED]), sink);
        }
        let theirs = other.view_unnoted();
        match (self.ready().0, theirs.layout) {
            (Layout::Auto { packed, .. }, Layout::Auto { packed: theirs, .. }) => {
                packed.pairs_with(theirs, sink)
            }
            _ => self.view_unnoted().pairs_with(&theirs, sink),
        }
    }

    /// Appends the items that overlap `area`, which is ordered.
    pub(super) fn list_overlapping(&self, area: Aabb, out: &mut Vec<u32>) {
        if let Some(many) = self.to_sift(1) {
            return sift_area(area, many, out);
        }
        let _ = self.view_unnoted().visit_aabb(area, |item, _| {
            out.push(item);
            ControlFlow::Continue(())
        });
    }

    /// Counts a search by this many seekers, and returns the boxes if they are best sifted for it.
    #[inline]
    fn to_sift(&self, seekers: usize) -> Option<&[Aabb]> {
        self.to_stream(if seekers <= MOST_SIFTED { PASS_COST + seekers } else { PACKING_COST })
    }

    /// Counts a pass over the boxes, and returns them unless they are best packed.
    #[inline]
    fn to_stream(&self, cost: usize) -> Option<&[Aabb]> {
        (self.add_demand(cost) && self.layout.ready().is_none()).then_some(&self.boxes)
    }

    /// Says whether sifting is still cheaper than packing.
    #[inline]
    fn add_demand(&self, cost: usize) -> bool {
        let before = self.demand.load(Ordering::Relaxed);
        // Not writing for ever keeps threads from fighting over the cache line.
        if before < PACKING_COST {
            self.demand.store(before + cost, Ordering::Relaxed);
        }
        before + cost < PACKING_COST
    }

    /// For a search that can't sift.
    #[inline]
    pub(super) fn view(&self) -> View<'_> {
        self.add_demand(PACKING_COST);
        self.view_unnoted()
    }

    /// For a search that has been counted by [`to_stream`](Self::to_stream).
    #[inline]
    fn view_unnoted(&self) -> View<'_> {
        match self.layout.get(|layout| layout.assign(&self.boxes, Threads::ThisOne)) {
            Some(layout) => View { layout, boxes: &self.boxes, len: self.len },
            None => View::scanning(&self.boxes),
        }
    }

    /// The layout, and the boxes that go with it.
    #[inline]
    pub(super) fn ready(&mut self) -> (&mut Layout, &[Aabb]) {
        let (layout, was_behind) = self.layout.make_ready();
        if was_behind {
            layout.assign(&self.boxes, Threads::Any);
        }
        (layout, &self.boxes)
    }

    /// Notes a search that can't sift.
    #[inline]
    pub(super) fn insist(&mut self) -> &mut Self {
        *self.demand.get_mut() = PACKING_COST;
        self
    }

    /// Makes the boxes of a view current under any method.
    pub(super) fn unpack(&mut self) {
        if let Some(Layout::Auto { packed, .. }) = self.layout.ready() {
            self.boxes.resize(self.len, Aabb::default());
            packed.unpack(&mut self.boxes);
        }
    }

    /// Copies the boxes to the start of `out`, and returns them.
    fn copy_to<'a>(&self, out: &'a mut [Aabb]) -> &'a [Aabb] {
        let out = &mut out[..self.len];
        match self.layout.ready() {
            Some(Layout::Auto { packed, .. }) => packed.unpack(out),
            _ => out.copy_from_slice(&self.boxes),
        }
        out
    }
}
