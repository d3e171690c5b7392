//! Boxes that come, go and move one at a time, with searches that always see the latest.
//!
//! An edit can't know whether a search or a thousand more edits will follow, so it guesses from
//! what came before. Edits that come between searches update the layout at once. A longer run of
//! them is only listed, and a run that changes a good part of the boxes is not even that. Whatever
//! needs the layout next catches up, from the list or by packing everything again.
//!
//! Without `std` a search can't catch up, as that takes a lock, so every edit is made at once.

mod pairs;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;
use core::ops::ControlFlow;
use core::sync::atomic::{AtomicUsize, Ordering};

use super::bipartite::{Bipartite, Demand};
use super::deferred::{CAN_DEFER, Deferred};
use super::layout::Layout;
use super::simd::push_sparingly;
use super::view::View;
use super::{Batches, Limiter, Method, Near, Search, Sweep, TracedNode};
use crate::math::{Aabb, Vec2};

/// Going through this many boxes is as quick as any search.
const SCAN_LIMIT: usize = 16;
/// Up to this many boxes, catching up pays only if more than `SCANS_PER_EDIT` searches follow.
const SHORT_SCAN_LIMIT: usize = 64;
const SCANS_PER_EDIT: usize = 16;
/// Updating one box costs about as much as packing this many.
const PACKS_PER_UPDATE: usize = 8;
/// After a search that followed few edits, this many are made at once. That spreads the cost of
/// the lock thin, and wastes little if a whole crowd moves next.
const EAGER_EDITS: usize = 64;

/// Items are numbered from 0 with no gaps. Boxes must be ordered, and within ±1e10.
#[derive(Debug, Default)]
pub(crate) struct LiveIndex {
    boxes: Vec<Aabb>,
    method: Method,
    layout: Deferred<Layout>,
    /// What the layout lacks while it is behind. A search that catches up can't clear this, so it
    /// means nothing while the layout is ready.
    backlog: Backlog,
    /// How many more edits go straight to a layout that is ready.
    eager_edits: usize,
    /// Searches since the last edit that went through the boxes rather than catch up. It is only
    /// a hint, so threads may miscount it.
    scans: AtomicUsize,
    /// Whether a box has changed since `demand` was reset.
    is_edited: bool,
    /// For how many resets in a row the demand has been low. It wraps to 0, so that boxes which
    /// have nearly all come to rest are packed in the end.
    low_streak: u8,
    demand: Demand,
    /// Searches for pairs that have looked up changed boxes one by one, and how many lookups.
    slow_searches: usize,
    lookups: usize,
    bipartite: Bipartite,
    batch: Vec<(u32, u32)>,
}

#[derive(Debug)]
struct Backlog {
    items: Vec<u32>,
    /// Too much has changed to list.
    everything: bool,
}

impl Default for Backlog {
    fn default() -> Self {
        Self { items: Vec::new(), everything: true }
    }
}

impl Backlog {
    fn apply(&self, layout: &mut Layout, boxes: &[Aabb]) {
        if self.everything {
            layout.assign(boxes);
        } else {
            self.items.iter().for_each(|&item| layout.update(item, boxes));
        }
    }

    fn clear(&mut self) {
        self.items.clear();
        self.everything = false;
    }
}

/// Only the boxes are copied. A snapshot that is never searched never builds a layout, and
/// rolling back is no more than moving the boxes that differ.
impl Clone for LiveIndex {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.set_method(source.method);
        for (item, &aabb) in (0..).zip(&source.boxes) {
            if self.awaits_packing() {
                return self.boxes.clone_from(&source.boxes);
            } else if (item as usize) < self.boxes.len() {
                self.set(item, aabb);
            } else {
                self.push(aabb);
            }
        }
        while self.boxes.len() > source.boxes.len() {
            self.swap_remove(self.boxes.len() as u32 - 1);
        }
    }
}

impl LiveIndex {
    pub(crate) fn set_method(&mut self, method: Method) {
        if method != self.method {
            self.method = method;
            self.layout = Deferred::new(Layout::new(method), false);
            self.backlog.everything = true;
            if let Some(layout) = self.layout.ready_mut() {
                layout.assign(&self.boxes);
            }
        }
    }

    #[inline]
    pub(crate) fn get(&self, item: u32) -> Aabb {
        self.boxes[item as usize]
    }

    /// Adds a box as the last item.
    pub(crate) fn push(&mut self, aabb: Aabb) {
        push_sparingly(&mut self.boxes, aabb);
        self.is_edited = true;
        self.note(self.boxes.len() as u32 - 1);
    }

    /// Removes an item. The last item takes its number.
    pub(crate) fn swap_remove(&mut self, item: u32) {
        self.boxes.swap_remove(item as usize);
        self.note(self.boxes.len() as u32);
        if (item as usize) < self.boxes.len() {
            self.note(item);
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, item: u32, aabb: Aabb) {
        (*self.scans.get_mut(), self.is_edited) = (0, true);
        if self.awaits_packing() {
            self.boxes[item as usize] = aabb;
        } else {
            self.set_and_record(item, aabb);
        }
    }

    /// Lends all the boxes, if `count` edits are so many that they would be packed again anyway.
    pub(crate) fn boxes_to_edit(&mut self, count: usize) -> Option<&mut [Aabb]> {
        if !CAN_DEFER || count <= self.boxes.len() / PACKS_PER_UPDATE + 4 {
            return None;
        }
        (*self.scans.get_mut(), self.is_edited) = (0, true);
        self.layout.fall_behind();
        self.backlog.everything = true;
        Some(&mut self.boxes)
    }

    /// Gets ready for many searches, by catching up, and by packing if a good part of the boxes
    /// have changed one at a time. It changes only speed.
    pub(crate) fn prepare(&mut self) {
        self.catch_up();
        let (layout, _) = self.layout.make_ready();
        if matches!(layout, Layout::Auto { moved, .. } if moved.len() > self.boxes.len() / PACKS_PER_UPDATE)
        {
            layout.assign(&self.boxes);
        }
    }

    /// Does now the work that the next search would.
    fn catch_up(&mut self) {
        let (layout, was_behind) = self.layout.make_ready();
        if was_behind {
            self.backlog.apply(layout, &self.boxes);
        }
        self.backlog.clear();
        self.eager_edits = 0;
    }

    /// Catches up through a shared reference, so that threads need not wait for each other to.
    pub(crate) fn catch_up_shared(&self) {
        self.view();
    }

    /// Visits, in batches, the items that are `near`, and perhaps others that overlap its bounds.
    #[inline]
    pub(crate) fn list_near(&self, near: &Near, visit: Batches<'_>) -> ControlFlow<()> {
        let view = self.view();
        match view.layout {
            Layout::Auto { packed, moved } if moved.len() == 0 && packed.len() == view.len => {
                packed.list_near(near, visit)
            }
            _ => view.visit_aabb(near.bounds, |item, _| visit(&[item])),
        }
    }

    /// Visits the bounds, depth and items of each cell or node.
    pub(crate) fn visit_cells(&self, visit: &mut dyn FnMut(Aabb, u32, &[u32])) {
        self.full_view().visit_cells(visit);
    }

    /// How many cells there are, and their greatest depth.
    pub(crate) fn cell_counts(&self) -> (usize, u32) {
        self.full_view().cell_counts()
    }

    /// `visit_nearest`, which under the quadtree appends to `out` the nodes that it meets.
    pub(crate) fn trace_nearest(
        &self,
        point: Vec2,
        limit: f32,
        visit: Limiter<'_>,
        out: &mut Vec<TracedNode>,
    ) -> f32 {
        self.full_view().trace_nearest(point, limit, visit, out)
    }

    /// Whether a further edit needs no note.
    #[inline]
    fn awaits_packing(&mut self) -> bool {
        self.backlog.everything && self.layout.ready_mut().is_none()
    }

    fn set_and_record(&mut self, item: u32, aabb: Aabb) {
        if core::mem::replace(&mut self.boxes[item as usize], aabb) != aabb {
            self.note(item);
        }
    }

    /// Deals with an item having been added, moved or removed.
    #[inline]
    fn note(&mut self, item: u32) {
        if let Some(layout) = self.layout.ready_mut() {
            if self.backlog.everything || !self.backlog.items.is_empty() {
                // A search has caught up since the last edit.
                let few = !self.backlog.everything && self.backlog.items.len() < EAGER_EDITS;
                self.eager_edits = if few { EAGER_EDITS } else { 0 };
                self.backlog.clear();
            }
            if self.eager_edits > 0 || !CAN_DEFER {
                self.eager_edits = self.eager_edits.saturating_sub(1);
                return layout.update(item, &self.boxes);
            }
            self.layout.fall_behind();
        }
        if !self.backlog.everything {
            let limit = self.boxes.len() / PACKS_PER_UPDATE + 4;
            let items = &mut self.backlog.items;
            items.reserve(limit.saturating_sub(items.len()));
            items.push(item);
            self.backlog.everything = items.len() >= limit;
        }
    }

    #[inline]
    fn view(&self) -> View<'_> {
        let len = self.boxes.len();
        let scans = len <= SCAN_LIMIT || (len <= SHORT_SCAN_LIMIT && self.puts_off_catching_up());
        if scans { View::scanning(&self.boxes) } else { self.full_view() }
    }

    fn puts_off_catching_up(&self) -> bool {
        let scans = self.scans.load(Ordering::Relaxed);
        let puts_off = scans < SCANS_PER_EDIT && self.layout.ready().is_none();
        if puts_off {
            self.scans.store(scans + 1, Ordering::Relaxed);
        }
        puts_off
    }

    #[inline]
    fn full_view(&self) -> View<'_> {
        let layout = self.layout.get(|layout| {
            self.demand.saturate();
            self.backlog.apply(layout, &self.boxes);
        });
        View { layout, boxes: &self.boxes, len: self.boxes.len() }
    }
}

impl Search for LiveIndex {
    #[inline]
    fn visit_aabb(
        &self,
        area: Aabb,
        visit: impl FnMut(u32, Aabb) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.view().visit_aabb(area, visit)
    }

    #[inline]
    fn visit_sweep(&self, sweep: &Sweep, limit: f32, visit: impl FnMut(u32, Aabb) -> f32) -> f32 {
        self.view().visit_sweep(sweep, limit, visit)
    }

    #[inline]
    fn visit_nearest(&self, point: Vec2, limit: f32, visit: impl FnMut(u32, Aabb) -> f32) -> f32 {
        self.view().visit_nearest(point, limit, visit)
    }
}
