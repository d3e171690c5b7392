//! A `BoxIndex`'s boxes and their layout, which is put off while nobody needs it.
//!
//! When `bipartite` passes were all that the last boxes were used for, the next are only copied.
//! A search that needs more packs them then.

use alloc::borrow::ToOwned;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::bipartite::{Bipartite, Demand, Side};
use super::deferred::{CAN_DEFER, Deferred};
use super::layout::Layout;
use super::packed::are_valid;
use super::simd::scratch;
use super::view::View;
use super::{Method, PairSink, Search};
use crate::math::{Aabb, MAX_COORDINATE};

/// Fewer boxes than this are packed in about the time that it takes to set up a scan.
const FEWEST_TO_PUT_OFF: usize = 64;

#[derive(Debug)]
pub(super) struct LazyLayout {
    layout: Deferred<Layout>,
    /// The packed index has its own copy, so once that is ready this may be only scratch space.
    boxes: Vec<Aabb>,
    len: usize,
    method: Method,
    demand: Demand,
}

impl Clone for LazyLayout {
    fn clone(&self) -> Self {
        let ready = self.layout.ready();
        let layout = ready.map_or_else(|| Layout::new(self.method), Layout::clone);
        let layout = Deferred::new(layout, ready.is_some());
        Self { layout, boxes: self.boxes.clone(), demand: Demand::default(), ..*self }
    }
}

impl LazyLayout {
    pub(super) fn new() -> Self {
        let (method, demand) = (Method::auto(), Demand::default());
        Self {
            layout: Deferred::new(Layout::new(method), true),
            boxes: Vec::new(),
            len: 0,
            method,
            demand,
        }
    }

    pub(super) fn method(&self) -> Method {
        self.method
    }

    pub(super) fn set_method(&mut self, method: Method) {
        if method != self.method {
            self.unpack();
            let mut layout = Layout::new(method);
            layout.assign(&self.boxes);
            (self.method, self.layout) = (method, Deferred::new(layout, true));
        }
    }

    /// Replaces the boxes. If one is bad, nothing changes and the answer is false.
    pub(super) fn assign(&mut self, boxes: &[Aabb]) -> bool {
        let is_auto = self.method == Method::auto();
        let puts_off =
            CAN_DEFER && is_auto && self.demand.is_low() && boxes.len() >= FEWEST_TO_PUT_OFF;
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
                    layout.assign(boxes);
                }
            }
        }
        (self.len, self.demand) = (boxes.len(), Demand::default());
        true
    }

    /// Finds each overlap of one of these boxes with one of `other`'s, in that order.
    pub(super) fn pairs_with(
        &mut self,
        other: &Self,
        bipartite: &mut Bipartite,
        sink: &mut PairSink<'_>,
    ) -> ControlFlow<()> {
        if let Some(flow) = bipartite.pairs(self, other, sink) {
            return flow;
        }
        let theirs = other.view_uncounted();
        match (self.ready().0, theirs.layout) {
            (Layout::Auto { packed, .. }, Layout::Auto { packed: theirs, .. }) => {
                packed.pairs_with(theirs, sink)
            }
            _ => self.view_uncounted().pairs_with(&theirs, sink),
        }
    }

    /// For a search that needs the boxes packed.
    #[inline]
    pub(super) fn view(&self) -> View<'_> {
        self.demand.saturate();
        self.view_uncounted()
    }

    /// For a search that is already counted in the demand.
    #[inline]
    fn view_uncounted(&self) -> View<'_> {
        let layout = self.layout.get(|layout| layout.assign(&self.boxes));
        View { layout, boxes: &self.boxes, len: self.len }
    }

    /// The layout, and the boxes that go with it.
    #[inline]
    pub(super) fn ready(&mut self) -> (&mut Layout, &[Aabb]) {
        let (layout, was_behind) = self.layout.make_ready();
        if was_behind {
            layout.assign(&self.boxes);
        }
        (layout, &self.boxes)
    }

    /// Finds each overlapping pair, lower item first.
    pub(super) fn pairs(&mut self, sink: &mut PairSink<'_>) -> ControlFlow<()> {
        self.demand.saturate();
        let (layout, boxes) = self.ready();
        layout.pairs(boxes, sink)
    }

    /// Makes the boxes of a view current under any method.
    pub(super) fn unpack(&mut self) {
        if let Some(Layout::Auto { packed, .. }) = self.layout.ready() {
            self.boxes.resize(self.len, Aabb::default());
            packed.unpack(&mut self.boxes);
        }
    }
}

impl Side for LazyLayout {
    #[inline]
    fn len(&self) -> usize {
        self.len
    }

    fn demand(&self) -> &Demand {
        &self.demand
    }

    fn unpacked(&self) -> Option<&[Aabb]> {
        self.layout.ready().is_none().then_some(&self.boxes)
    }

    fn boxes<'a>(&'a self, buffer: &'a mut Vec<Aabb>) -> &'a [Aabb] {
        let Some(Layout::Auto { packed, .. }) = self.layout.ready() else { return &self.boxes };
        packed.unpack(scratch(buffer, self.len.max(FEWEST_TO_PUT_OFF)));
        &buffer[..self.len]
    }

    #[inline]
    fn look_up(
        &self,
        area: Aabb,
        mut visit: impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.view_uncounted().visit_aabb(area, |item, _| visit(item))
    }
}
