//! Tests each of the many against all of a handful, behind a quantised prefilter.
//!
//! A box's four sides are rounded to a byte each, which makes one comparison of 32 bytes a rough
//! test of eight boxes. Those that pass it against any of the few are then tested exactly.

use core::array;
use core::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i8x32, i32x8, mask32x8, u32x8};

use crate::index::simd::{
    Boxes, Engine, LANES, RUN, bits, compress, corners, lane_numbers, list, split_lowest, with_simd,
};
use crate::math::{Aabb, Vec2, scalar};

/// A set of the few is one word.
pub(super) const MOST_SCANNED: usize = u32::BITS as usize;
/// This many boxes stay in registers while the few go by.
const GROUP: usize = 4 * LANES;
/// No stored box reaches farther, and one of the few may be an infinite area.
const EXTENT: Aabb = Aabb { min: Vec2::splat(-1e10), max: Vec2::splat(1e10) };

/// Takes some of the many, and for each one of the few that it overlaps.
pub(super) type Visit<'a> = &'a mut dyn FnMut(&[u32], &[u32]) -> ControlFlow<()>;

/// Visits each overlap of one of `many` with one of `few`.
pub(super) fn scan(
    engine: Engine,
    few: &[Aabb],
    many: &[Aabb],
    visit: Visit<'_>,
) -> ControlFlow<()> {
    with_simd!(engine, simd => {
        let filter = Prefilter::new(simd, few);
        let mut found = Found { items: [0; _], sets: [0; _], queries: [0; _], len: 0 };
        for (first, run) in (0..).step_by(RUN).zip(many.chunks(RUN)) {
            let (groups, rest) = run.as_chunks();
            let mut candidates = [[0; GROUP / LANES]; RUN / GROUP];
            for (candidates, group) in candidates.iter_mut().zip(groups) {
                *candidates = filter.test_quantised(simd, group);
            }
            if !rest.is_empty() {
                candidates[groups.len()] = [u8::MAX; _];
            }
            let mut places = [0; RUN + LANES];
            let places = list(candidates.as_flattened(), run.len(), &mut places);
            while found.len + places.len() > RUN {
                found.flush(simd, visit)?;
            }
            for places in places.chunks(LANES) {
                // The last is repeated to fill the lanes.
                let is_real = lane_numbers(simd).simd_lt(places.len() as u32);
                let places = array::from_fn(|lane| places[lane.min(places.len() - 1)].into());
                let boxes = Boxes::transpose(simd, |lane| corners(&run[places[lane] as usize]));
                let items = u32x8::load_array(simd, places) + first;
                found.put(is_real, items, test_exactly(simd, boxes, few));
            }
        }
        while found.len > 0 {
            found.flush(simd, visit)?;
        }
        ControlFlow::Continue(())
    })
}

/// Some of the many, each with a bit for each of the few that it overlaps.
struct Found {
    items: [u32; RUN + LANES],
    sets: [u32; RUN + LANES],
    queries: [u32; RUN],
    len: usize,
}

impl Found {
    #[inline(always)]
    fn put<S: Simd>(&mut self, is_real: mask32x8<S>, items: u32x8<S>, sets: u32x8<S>) {
        let room = self.len % RUN..self.len % RUN + LANES;
        self.len += compress(
            is_real & sets.simd_ne(0),
            [(items, &mut self.items[room.clone()]), (sets, &mut self.sets[room])],
        );
    }

    /// Visits the lowest bit of each, and keeps those that have more.
    #[inline(always)]
    fn flush<S: Simd>(&mut self, simd: S, visit: Visit<'_>) -> ControlFlow<()> {
        let len = core::mem::take(&mut self.len);
        let blocks = self.sets.as_chunks_mut().0.iter_mut().zip(self.queries.as_chunks_mut().0);
        for (sets, queries) in blocks.take(len.div_ceil(LANES)) {
            let (lowest, rest) = split_lowest(u32x8::load_array_ref(simd, sets));
            lowest.store_array(queries);
            rest.store_array(sets);
        }
        visit(&self.items[..len], &self.queries[..len])?;
        for at in (0..len).step_by(LANES) {
            let items = u32x8::from_slice(simd, &self.items[at..at + LANES]);
            let sets = u32x8::from_slice(simd, &self.sets[at..at + LANES]);
            self.put(lane_numbers(simd).simd_lt((len - at) as u32), items, sets);
        }
        ControlFlow::Continue(())
    }
}

/// For each lane, a bit for each of the few that it overlaps.
#[inline(always)]
fn test_exactly<S: Simd>(simd: S, boxes: Boxes<S>, few: &[Aabb]) -> u32x8<S> {
    let mut found = i32x8::splat(simd, 0);
    for &query in few.iter().rev() {
        found = found + found - Boxes::splat(simd, query).overlap(boxes).to_vector();
    }
    found.cast_unsigned()
}

struct Prefilter<S: Simd> {
    len: usize,
    /// For each of the few, the greatest bytes that a box which overlaps it can have.
    rough: [[u32; LANES]; MOST_SCANNED / LANES],
    /// These turn the sides of two boxes into bytes. The scale of a `max` is negative.
    scale: f32x8<S>,
    shift: f32x8<S>,
}

impl<S: Simd> Prefilter<S> {
    #[inline(always)]
    fn new(simd: S, few: &[Aabb]) -> Self {
        let inside = |corner: Vec2| corner.max(EXTENT.min).min(EXTENT.max);
        let all = few.iter().copied().reduce(Aabb::union).unwrap_or_default();
        let all = Aabb { min: inside(all.min), max: inside(all.max) };
        let [x, y] = ((all.min + all.max) * 0.5).to_array();
        let steps = |side: f32| scalar::min(250.0 / side.abs(), 1e20);
        let (across, up) = (steps(all.size().x), steps(all.size().y));
        let scale = f32x8::load_array(simd, [across, up, -across, -up, across, up, -across, -up]);
        let mut filter = Self {
            len: few.len(),
            rough: [[0; _]; _],
            scale,
            shift: -scale * f32x8::load_array(simd, [x, y, x, y, x, y, x, y]),
        };
        for (block, boxes) in few.chunks(LANES).enumerate() {
            let aabb = |lane: usize| boxes.get(lane).unwrap_or(&Aabb::EMPTY);
            let inside_out = |lane: usize| Aabb { min: aabb(lane).max, max: aabb(lane).min };
            let bytes: u32x8<S> = filter.quantise(simd, &array::from_fn(inside_out)).bitcast();
            filter.rough[block] = bytes.to_array();
        }
        filter
    }

    /// Rounding keeps order, fused or not, so no overlap is lost.
    #[inline(always)]
    fn quantise(&self, simd: S, boxes: &[Aabb; LANES]) -> i8x32<S> {
        let mut twos = [i32x8::splat(simd, 0); LANES / 2];
        for (two, [a, b]) in twos.iter_mut().zip(boxes.as_chunks().0) {
            let sides = f32x8::from_slice(simd, [corners(a), corners(b)].as_flattened());
            *two = sides.mul_add(self.scale, self.shift).max(-127.0).min(127.0).to_int();
        }
        let low = simd.saturating_narrow_i32x8(twos[0], twos[1]);
        simd.saturating_narrow_i16x16(low, simd.saturating_narrow_i32x8(twos[2], twos[3]))
    }

    /// A bit for each box that may overlap one of the few.
    #[inline(always)]
    fn test_quantised(&self, simd: S, group: &[Aabb; GROUP]) -> [u8; GROUP / LANES] {
        let mut rounded = [i8x32::splat(simd, 0); GROUP / LANES];
        for (rounded, block) in rounded.iter_mut().zip(group.as_chunks().0) {
            *rounded = self.quantise(simd, block);
        }
        // A box is clear of a query if any of its bytes is greater.
        let mut least_clear = [u32x8::splat(simd, u32::MAX); GROUP / LANES];
        for &query in &self.rough.as_flattened()[..self.len] {
            let query: i8x32<S> = u32x8::splat(simd, query).bitcast();
            for (least, &boxes) in least_clear.iter_mut().zip(&rounded) {
                let clear: u32x8<S> = boxes.simd_gt(query).to_vector().bitcast();
                *least = (*least).min(clear);
            }
        }
        let mut candidates = [0; GROUP / LANES];
        for (candidates, least) in candidates.iter_mut().zip(least_clear) {
            *candidates = bits(least.simd_eq(0));
        }
        candidates
    }
}
