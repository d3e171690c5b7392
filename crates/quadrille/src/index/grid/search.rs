//! Searches of a grid, and the listing of its cells.
//!
//! A sweep or a nearest search is a series of searches by area. Each leaves out the boxes that
//! overlap the area before it, so none is visited twice.

use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::ops::ControlFlow;

use super::cells::{Edges, Span, key};
use super::{Grid, NONE};
use crate::index::simd::ones;
use crate::index::{Limiter, Sweep, Visitor};
use crate::math::{Aabb, Vec2, scalar};

/// A sweep's first stretch, in cells.
const FIRST_STRETCH: f32 = 2.0;
/// Each stretch is this much longer than the last, so that empty space is crossed quickly.
const STRETCH_GROWTH: f32 = 1.0625;
/// More links than four usual cells hold, and few enough that room for them is quick to clear.
const MOST_JOINED: usize = 32;

/// The first link, key and edges of each of up to four lists that are walked end to end.
type Heads = [(u32, u32, Edges); 4];

/// These follow the rules of [`Search`](crate::index::Search).
impl Grid {
    /// `Search::visit_aabb`, adding to `tests` for each box compared.
    #[inline]
    pub(in crate::index) fn probe(
        &self,
        boxes: &[Aabb],
        area: Aabb,
        tests: &mut u64,
        visit: Visitor<'_>,
    ) -> ControlFlow<()> {
        self.probe_cells(boxes, area, tests, visit)?;
        self.spill
            .probe(area, tests, &mut |number, aabb| visit(self.spilled[number as usize], aabb))
    }

    /// The cells to search for `area`, or `None` if going through every link is quicker.
    #[inline]
    fn cells_in(&self, area: Aabb) -> Option<Span> {
        let inside = |corner: Vec2| corner.max(self.bounds.min).min(self.bounds.max);
        let span = self.lattice.span(Aabb::new(inside(area.min), inside(area.max)));
        (span.count() <= self.links.len() as u64).then_some(span)
    }

    pub(super) fn probe_cells(
        &self,
        boxes: &[Aabb],
        area: Aabb,
        tests: &mut u64,
        visit: Visitor<'_>,
    ) -> ControlFlow<()> {
        if self.links.is_empty() || !self.bounds.overlaps(area) {
            return ControlFlow::Continue(());
        }
        let Some(span) = self.cells_in(area) else {
            *tests += (self.len - self.spilled.len()) as u64;
            let mut found = self.linked_items().filter(|&item| boxes[item as usize].overlaps(area));
            return found.try_for_each(|item| visit(item, boxes[item as usize]));
        };
        if span.is_small() {
            let mut heads = Heads::default();
            let len = self.join_lists(span, &mut heads);
            if len <= MOST_JOINED {
                *tests += len as u64;
                return self.probe_lists(boxes, area, &heads, len, visit);
            }
        }
        span.try_for_each(|cell, edges| {
            let bucket = self.bucket(key(cell));
            *tests += u64::from(bucket.count);
            let mut found = self.chain(bucket).filter(|link| {
                link.is_reported_in(key(cell), edges) & boxes[link.item() as usize].overlaps(area)
            });
            found.try_for_each(|link| visit(link.item(), boxes[link.item() as usize]))
        })
    }

    /// Finds the lists of a small span's cells that aren't empty, and counts their links.
    #[inline]
    fn join_lists(&self, span: Span, heads: &mut Heads) -> usize {
        let (mut total, mut count) = (0, 0);
        for (key, edges, is_covered) in span.corners() {
            let bucket = self.bucket(key);
            let len = select_unpredictable(is_covered, bucket.count, 0);
            heads[count % 4] = (bucket.first, key, edges);
            total += len as usize;
            count += usize::from(len > 0);
        }
        total
    }

    /// One loop over the links, and one over the hits, leave two branches to mispredict where a
    /// loop for each cell and a branch for each hit would leave about five.
    #[inline]
    fn probe_lists(
        &self,
        boxes: &[Aabb],
        area: Aabb,
        heads: &Heads,
        len: usize,
        visit: Visitor<'_>,
    ) -> ControlFlow<()> {
        let (mut items, mut hits) = ([0; MOST_JOINED], 0);
        let (mut list, mut next) = (0, heads[0].0);
        for (place, item) in items[..len].iter_mut().enumerate() {
            let (link, (_, key, edges)) = (&self.links[next as usize], heads[list % 4]);
            let overlap = boxes[link.item() as usize].overlaps(area);
            hits |= u64::from(link.is_reported_in(key, edges) & overlap) << place;
            *item = link.item();
            next = select_unpredictable(link.next == NONE, heads[(list + 1) % 4].0, link.next);
            list += usize::from(link.next == NONE);
        }
        ones(hits).try_for_each(|place| visit(items[place], boxes[items[place] as usize]))
    }

    /// Visits the boxes in `area` but not in `searched` that `passes` lets through at the limit
    /// of the moment. Returns the new limit.
    #[inline]
    fn visit_new(
        &self,
        boxes: &[Aabb],
        [area, searched]: [Aabb; 2],
        mut limit: f32,
        passes: impl Fn(Aabb, f32) -> bool,
        visit: Limiter<'_>,
    ) -> f32 {
        let _ = self.probe_cells(boxes, area, &mut 0, &mut |item, aabb| {
            if !aabb.overlaps(searched) && passes(aabb, limit) {
                limit = visit(item, aabb);
            }
            if limit < 0.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        limit
    }

    pub(in crate::index) fn visit_sweep(
        &self,
        boxes: &[Aabb],
        sweep: &Sweep,
        mut limit: f32,
        visit: Limiter<'_>,
    ) -> f32 {
        if !self.links.is_empty()
            && let Some(mut start) = sweep.enters(self.bounds, limit)
        {
            let at = |fraction: f32| {
                let step = sweep.delta * scalar::min(fraction, f32::MAX);
                Aabb::new(sweep.start.min + step, sweep.start.max + step)
            };
            let width =
                scalar::max(FIRST_STRETCH * self.lattice.size, sweep.start.size().max_element());
            let mut stretch = scalar::max(width / sweep.delta.abs().max_element(), f32::EPSILON);
            let mut searched = Aabb::EMPTY;
            loop {
                let mut end = scalar::min(start + stretch, limit);
                if self.cells_in(at(start).union(at(end))).is_none() {
                    end = limit;
                }
                let area = at(start).union(at(end));
                let passes = |aabb, limit| sweep.enters(aabb, limit).is_some();
                limit = self.visit_new(boxes, [area, searched], limit, passes, visit);
                if end >= limit || !at(end).union(at(limit)).overlaps(self.bounds) {
                    break;
                }
                (start, searched) = (end, area);
                stretch *= STRETCH_GROWTH;
            }
        }
        let rename = &mut |number: u32, aabb| visit(self.spilled[number as usize], aabb);
        self.spill.visit_sweep(sweep, limit, rename)
    }

    pub(in crate::index) fn visit_nearest(
        &self,
        boxes: &[Aabb],
        point: Vec2,
        mut limit: f32,
        visit: Limiter<'_>,
    ) -> f32 {
        let gap_squared = self.bounds.distance_squared(point);
        if !self.links.is_empty() && gap_squared <= limit {
            let mut radius = scalar::sqrt(gap_squared) + 0.5 * self.lattice.size;
            let mut searched = Aabb::EMPTY;
            loop {
                let mut area = Aabb::point(point).grown(radius);
                if self.cells_in(area).is_none() {
                    area = self.bounds;
                }
                let passes = |aabb: Aabb, limit| aabb.distance_squared(point) <= limit;
                limit = self.visit_new(boxes, [area, searched], limit, passes, visit);
                // Rounded as a box's distance is, so that no box outside the area is nearer.
                let margins = (point - area.min).min(area.max - point);
                let margin = scalar::min(margins.x, margins.y);
                if margin * margin > limit || area.contains(self.bounds) {
                    break;
                }
                searched = area;
                // Just beyond the limit is far enough, but each round must make headway.
                radius = scalar::clamp(1.001 * scalar::sqrt(limit), 1.125 * radius, 2.0 * radius);
            }
        }
        let rename = &mut |number: u32, aabb| visit(self.spilled[number as usize], aabb);
        self.spill.visit_nearest(point, limit, rename, None)
    }

    /// Visits the cells in use row by row, and then the quadtree's nodes that hold anything.
    pub(in crate::index) fn visit_cells(
        &self,
        boxes: &[Aabb],
        visit: &mut dyn FnMut(Aabb, u32, &[u32]),
    ) {
        let mut places = Vec::with_capacity(self.links.len());
        for item in self.linked_items() {
            self.lattice
                .span(boxes[item as usize])
                .for_each(|[x, y], _| places.push(([y, x], item)));
        }
        places.sort_unstable();
        let mut items = Vec::new();
        for cell in places.chunk_by(|a, b| a.0 == b.0) {
            let [y, x] = cell[0].0;
            items.clear();
            items.extend(cell.iter().map(|place| place.1));
            visit(self.lattice.bounds([x, y]), 0, &items);
        }
        self.spill.visit_cells(&mut |bounds, depth, numbers| {
            items.clear();
            items.extend(numbers.iter().map(|&number| self.spilled[number as usize]));
            items.sort_unstable();
            if !items.is_empty() {
                visit(bounds, depth + 1, &items);
            }
        });
    }
}
