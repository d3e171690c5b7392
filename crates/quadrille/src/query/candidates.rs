//! What a run of neighbouring points may reach, in order of id and ready for SIMD.
//!
//! If all are circles of about one size from a grid of centres, their centres are enough. Otherwise
//! each is read from its record, as an upright rectangle with a band of its own around it.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};

use super::bulk::Answers;
use super::search::{FEW, Query};
use super::sort::{MOST_RANKED, STEP, rank, sort_ids};
use super::within::{Band, Centers, MARGIN};
use crate::colliders::{CenterGrid, Group, Id, ShapeType, Store};
use crate::index::simd::{Boxes, LANES, compress, ones, scratch, with_simd};
use crate::index::{Near, Site};
use crate::math::{Aabb, Vec2, scalar};

/// With a band narrower than this share of the reach, few points need an exact test.
const NARROW_BAND: f32 = 1.0 / 256.0;
/// Room for the most that are ranked, and for whole blocks beyond them.
const ROOM: usize = MOST_RANKED + STEP;
const WORD: usize = u64::BITS as usize;
/// With more candidates than this for each point, the points' own lists are likely to be shorter.
const MOST_SHARED_EACH: usize = 8;

#[derive(Default)]
pub(super) struct Candidates {
    ids: Vec<Id>,
    x: Vec<f32>,
    y: Vec<f32>,
    /// The band that all have, or else their `extents`.
    shared: Option<Band>,
    extents: Vec<Extents>,
    /// The bits of x, y, slot and generation, as they come from grids.
    unsorted: [Vec<u32>; 4],
}

/// Eight half sizes, and the squares of the bands around them.
#[derive(Clone, Copy, Default)]
struct Extents {
    half_x: [f32; LANES],
    half_y: [f32; LANES],
    sure: [f32; LANES],
    maybe: [f32; LANES],
}

impl Candidates {
    pub(super) fn len(&self) -> usize {
        self.ids.len()
    }

    /// Returns false if a number is bad, or the points are too far apart to share a search.
    pub(super) fn gather(&mut self, query: &Query<'_>, run: &[Site], radius: f32) -> bool {
        let area = run.iter().fold(Aabb::EMPTY, |area, site| area.union(Aabb::point(site.0)));
        if !(area.max.in_range() && radius >= 0.0) {
            return false;
        }
        // Points this close reach much the same things, however many those are.
        let most = if area.size().max_element() <= 2.0 * radius { usize::MAX } else { MOST_RANKED };
        let (store, near) = (&**query.colliders, Near::new(area, radius));
        self.ids.clear();
        // Any later frame may be the first to need these.
        self.ids.reserve(ROOM);
        scratch(&mut self.extents, ROOM / LANES);
        let (mut from_grids, mut band) = (0, Band { sure: f32::INFINITY, maybe: 0.0 });
        let is_rare = query.most_matches() <= FEW;
        if is_rare {
            query.scan(&|aabb| aabb.overlaps(near.bounds), &mut |slot, _| {
                self.ids.push(store.id(slot))
            });
        }
        for group in query.groups().filter(|_| !is_rare) {
            let Some(grid) = group.centers.get(store, &group.slots, radius, 1) else {
                match query.near_in(group, &near, most, &mut |slot| self.ids.push(store.id(slot))) {
                    ControlFlow::Continue(()) => continue,
                    ControlFlow::Break(()) => return false,
                }
            };
            let own = Band::of(grid, radius);
            band = Band {
                sure: scalar::min(band.sure, own.sure),
                maybe: scalar::max(band.maybe, own.maybe),
            };
            let found =
                with_simd!(simd => self.read_grid(simd, grid, area, own.maybe, from_grids, most));
            let Some(end) = found else { return false };
            from_grids = self.filter(query, group, grid, from_grids, end);
            let outliers = grid.outliers.iter().filter(|it| it.0.overlaps(near.bounds));
            let accepted = outliers.filter(|it| query.filter.accepts(store, it.1, true));
            self.ids.extend(accepted.map(|it| store.id(it.1)));
        }
        let is_narrow = band.maybe - band.sure <= NARROW_BAND * band.maybe;
        let shares = is_narrow && self.ids.is_empty() && (1..=MOST_RANKED).contains(&from_grids);
        self.shared = shares.then_some(band);
        if shares {
            with_simd!(simd => self.sort_centers(simd, from_grids));
        } else {
            let [.., slots, generations] = &self.unsorted;
            self.ids.extend((0..from_grids).map(|at| Id::new(slots[at], generations[at])));
            self.read_records(store, radius);
        }
        true
    }

    /// Adds the centres within `reach` of `area` to the `len` that are there. Returns the new count.
    #[inline(always)]
    fn read_grid<S: Simd>(
        &mut self,
        simd: S,
        grid: &CenterGrid,
        area: Aabb,
        reach: f32,
        mut len: usize,
        most: usize,
    ) -> Option<usize> {
        let boxes = Boxes::splat(simd, area);
        for mut run in grid.runs(area.grown(reach))? {
            if run.len() / 2 > most {
                return None;
            }
            let room = (len + run.len() + STEP).max(2 * ROOM);
            let [x, y, slots, generations] = &mut self.unsorted;
            for column in [&mut *x, y, slots, generations] {
                column.resize(column.len().max(room), 0);
            }
            while run.start < run.end {
                let eight = Centers::take(simd, &grid.centers, &mut run);
                let points =
                    Boxes { min_x: eight.x, min_y: eight.y, max_x: eight.x, max_y: eight.y };
                let is_near = eight.are_real & boxes.gap_squared(points).simd_le(reach * reach);
                len += compress(
                    is_near,
                    [
                        (eight.x.to_bits(), &mut x[len..len + LANES]),
                        (eight.y.to_bits(), &mut y[len..len + LANES]),
                        (eight.slots, &mut slots[len..len + LANES]),
                        (eight.generations, &mut generations[len..len + LANES]),
                    ],
                );
            }
        }
        (len <= most).then_some(len)
    }

    /// Drops the centres from `start` to `end` that the filter rejects. Returns the new end.
    fn filter(
        &mut self,
        query: &Query<'_>,
        group: &Group,
        grid: &CenterGrid,
        start: usize,
        end: usize,
    ) -> usize {
        let needs_only_ids = query.filter.needs_only_ids(group, grid.has_flags);
        if needs_only_ids && !query.filter.has_exclusions() {
            return end;
        }
        (start..end).fold(start, |kept, at| {
            let id = Id::new(self.unsorted[2][at], self.unsorted[3][at]);
            self.unsorted.iter_mut().for_each(|column| column[kept] = column[at]);
            kept + usize::from(query.accepts_id(id, needs_only_ids))
        })
    }

    #[inline(always)]
    fn sort_centers<S: Simd>(&mut self, simd: S, len: usize) {
        let [x, y, slots, generations] = &self.unsorted;
        let (x, y, generations) = (&x[..len], &y[..len], &generations[..len]);
        self.ids.resize(len, Id::new(0, 1));
        let (ids, sorted_x) = (&mut self.ids[..len], &mut scratch(&mut self.x, ROOM)[..len]);
        let sorted_y = &mut scratch(&mut self.y, ROOM)[..len];
        rank(
            simd,
            slots,
            len,
            #[inline(always)]
            |at, rank| {
                ids[rank] = Id::new(slots[at], generations[at]);
                (sorted_x[rank], sorted_y[rank]) = (f32::from_bits(x[at]), f32::from_bits(y[at]));
            },
        );
        self.x[len..len + LANES].fill(f32::INFINITY);
    }

    fn read_records(&mut self, store: &Store, radius: f32) {
        self.ids.iter().for_each(|id| store.prefetch(id.slot));
        sort_ids(&mut self.ids);
        let room = ROOM.max(self.ids.len() + LANES);
        let (x, y) = (scratch(&mut self.x, room), scratch(&mut self.y, room));
        let extents = scratch(&mut self.extents, room / LANES);
        extents[self.ids.len() / LANES].maybe = [-1.0; LANES];
        for (at, id) in self.ids.iter().enumerate() {
            let hot = &store.hot[id.slot as usize];
            let (center, half, sure, maybe) = match hot.shape_type {
                ShapeType::Circle => {
                    (hot.position, Vec2::ZERO, radius + hot.half.x, radius + hot.half.x)
                }
                ShapeType::UprightRect => (hot.position, hot.half, radius, radius),
                _ => {
                    let aabb = store.aabb(id.slot);
                    let rounding = MARGIN * aabb.center().abs().max_element();
                    (aabb.center(), aabb.size() * 0.5, 0.0, radius + rounding)
                }
            };
            let Band { sure, maybe } = Band::new(sure, maybe, half.x + half.y);
            let (eight, lane) = (&mut extents[at / LANES], at % LANES);
            (x[at], y[at], eight.half_x[lane], eight.half_y[lane]) =
                (center.x, center.y, half.x, half.y);
            (eight.sure[lane], eight.maybe[lane]) = (sure * sure, maybe * maybe);
        }
    }

    /// Answers for each point of the run that they were gathered for.
    #[inline(always)]
    pub(super) fn test<S: Simd>(
        &self,
        simd: S,
        query: &Query<'_>,
        run: &[Site],
        radius: f32,
        answers: &mut Answers<'_, Id>,
    ) -> ControlFlow<()> {
        // Listing them once, with a set for each point, spares a second copy of every answer.
        if self.ids.len() <= WORD.min(MOST_SHARED_EACH * run.len()) {
            let (start, word) = (answers.share(&self.ids), self.word(0));
            for &(center, point) in run {
                answers.choose(point, start, word.reached(simd, query, center, radius))?;
            }
            return ControlFlow::Continue(());
        }
        for &(center, point) in run {
            for first in (0..self.ids.len()).step_by(WORD) {
                let word = self.word(first);
                let mut set = word.reached(simd, query, center, radius);
                // A known length spares a check for room each time.
                answers.found.extend((0..set.count_ones()).map(move |_| {
                    let at = set.trailing_zeros() as usize;
                    set &= set.wrapping_sub(1);
                    word.ids[at]
                }));
            }
            answers.end(point)?;
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn word(&self, first: usize) -> Word<'_> {
        let end = self.ids.len().min(first + WORD);
        let blocks = first / LANES..end.div_ceil(LANES);
        Word {
            ids: &self.ids[first..end],
            x: &self.x.as_chunks().0[blocks.clone()],
            y: &self.y.as_chunks().0[blocks.clone()],
            shared: self.shared,
            extents: &self.extents[blocks],
        }
    }
}

/// As many candidates as a set has bits, or fewer.
struct Word<'a> {
    ids: &'a [Id],
    x: &'a [[f32; LANES]],
    y: &'a [[f32; LANES]],
    shared: Option<Band>,
    extents: &'a [Extents],
}

impl Word<'_> {
    /// The set of those within `radius` of a point.
    #[inline(always)]
    fn reached<S: Simd>(&self, simd: S, query: &Query<'_>, center: Vec2, radius: f32) -> u64 {
        let (mut set, mut is_unsure) = (0, mask32x8::splat(simd, false));
        let mut take = core::convert::identity(
            #[inline(always)]
            |x: f32x8<S>, y: f32x8<S>, sure: f32x8<S>, maybe: f32x8<S>| {
                let squared = x * x + y * y;
                let is_near = squared.simd_le(maybe);
                is_unsure |= is_near & squared.simd_ge(sure);
                set = set << LANES | is_near.to_bitmask();
            },
        );
        let load = core::convert::identity(
            #[inline(always)]
            |eight| f32x8::load_array_ref(simd, eight),
        );
        if let Some(Band { sure, maybe }) = self.shared {
            let (sure, maybe) =
                (f32x8::splat(simd, sure * sure), f32x8::splat(simd, maybe * maybe));
            for (x, y) in self.x.iter().zip(self.y).rev() {
                take(load(x) - center.x, load(y) - center.y, sure, maybe);
            }
        } else {
            for ((x, y), eight) in self.x.iter().zip(self.y).zip(self.extents).rev() {
                let x = ((load(x) - center.x).abs() - load(&eight.half_x)).max(0.0);
                let y = ((load(y) - center.y).abs() - load(&eight.half_y)).max(0.0);
                take(x, y, load(&eight.sure), load(&eight.maybe));
            }
        }
        if is_unsure.any_true() {
            for at in ones(set) {
                set ^= u64::from(!query.is_within(self.ids[at].slot, center, radius)) << at;
            }
        }
        set
    }
}
