//! Pairs between a few boxes and many that are not packed, as between ships and their bullets.
//!
//! A box's four sides are rounded to a byte each, which makes one comparison of 32 bytes a rough
//! test of eight boxes. Those that pass it against any of the few are then tested exactly.

use alloc::vec::Vec;
use core::array;
use core::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i8x32, i32x8, u32x8};

use super::simd::{Boxes, Engine, LANES, RUN, bits, compress, corners, list, with_simd};
use crate::index::PairSink;
use crate::math::{Aabb, Vec2, scalar};

/// A set of the few is one word.
pub(in crate::index) const MOST_SIFTED: usize = u32::BITS as usize;
/// This many boxes stay in registers while the few go by.
const GROUP: usize = 4 * LANES;
/// No stored box reaches farther, and one of the few may be an infinite area.
const EXTENT: Aabb = Aabb { min: Vec2::splat(-1e10), max: Vec2::splat(1e10) };

/// Takes some of the many, and for each a bit for each of the few that it overlaps.
type Visit<'a> = &'a mut dyn FnMut(&[u32], &[u32]) -> ControlFlow<()>;

/// Appends the items of `many` that overlap `area`.
pub(in crate::index) fn sift_area(area: Aabb, many: &[Aabb], out: &mut Vec<u32>) {
    let _ = sift(Engine::default(), &[area], many, &mut |items, _| {
        out.extend_from_slice(items);
        ControlFlow::Continue(())
    });
}

/// Finds each overlap between two lists, in their order. One has at most [`MOST_SIFTED`] boxes.
pub(in crate::index) fn sift_pairs(
    a: &[Aabb],
    b: &[Aabb],
    sink: &mut PairSink<'_>,
) -> ControlFlow<()> {
    sink.tests += a.len() as u64 * b.len() as u64;
    let swapped = b.len() < a.len();
    let (few, many) = if swapped { (b, a) } else { (a, b) };
    let pair = |item: u32, set: u32| match swapped {
        true => (item, set.trailing_zeros()),
        false => (set.trailing_zeros(), item),
    };
    sift(Engine::default(), few, many, &mut |items, sets| {
        // Each has one pair, and few have more.
        sink.pairs.extend(items.iter().zip(sets).map(|(&item, &set)| pair(item, set)));
        for (&item, mut set) in items.iter().zip(sets.iter().copied()) {
            while set & (set - 1) != 0 {
                set &= set - 1;
                let (a, b) = pair(item, set);
                sink.push(a, b)?;
            }
        }
        sink.make_room()
    })
}

/// Visits each of `many` that overlaps any of `few`.
pub(super) fn sift(
    engine: Engine,
    few: &[Aabb],
    many: &[Aabb],
    visit: Visit<'_>,
) -> ControlFlow<()> {
    with_simd!(engine, simd => {
        let sieve = Sieve::new(simd, few);
        let (mut items, mut sets) = ([0; RUN + LANES], [0; RUN + LANES]);
        for (first, run) in (0..).step_by(RUN).zip(many.chunks(RUN)) {
            let (groups, rest) = run.as_chunks();
            let mut suspects = [[0; GROUP / LANES]; RUN / GROUP];
            for (suspects, group) in suspects.iter_mut().zip(groups) {
                *suspects = sieve.test_roughly(simd, group);
            }
            if !rest.is_empty() {
                suspects[groups.len()] = [u8::MAX; _];
            }
            let (mut places, mut count) = ([0; RUN + LANES], 0);
            for places in list(suspects.as_flattened(), run.len(), &mut places).chunks(LANES) {
                let places: [u32; LANES] = array::from_fn(|lane| places[lane.min(places.len() - 1)].into());
                let boxes = Boxes::transpose(simd, |lane| corners(&run[places[lane] as usize]));
                let (places, found) = (u32x8::load_array(simd, places), test_exactly(simd, boxes, few));
                // The last is repeated to fill the lanes.
                let is_new = places.simd_ne(places.shift_elements_right::<1>(u32::MAX));
                let room = count % RUN..count % RUN + LANES;
                count += compress(
                    found.simd_ne(0) & is_new,
                    [(places + first, &mut items[room.clone()]), (found, &mut sets[room])],
                );
            }
            visit(&items[..count], &sets[..count])?;
        }
        ControlFlow::Continue(())
    })
}

/// For each lane, a bit for each of the few that it overlaps.
#[inline(always)]
fn test_exactly<S: Simd>(simd: S, boxes: Boxes<S>, few: &[Aabb]) -> u32x8<S> {
    let mut found = i32x8::splat(simd, 0);
    for &seeker in few.iter().rev() {
        found = found + found - Boxes::splat(simd, seeker).overlap(boxes).to_vector();
    }
    found.cast_unsigned()
}

struct Sieve<S: Simd> {
    len: usize,
    /// For each of the few, the greatest bytes that a box which overlaps it can have.
    rough: [[u32; LANES]; MOST_SIFTED / LANES],
    /// These turn the sides of two boxes into bytes. The scale of a `max` is negative.
    middle: f32x8<S>,
    scale: f32x8<S>,
}

impl<S: Simd> Sieve<S> {
    #[inline(always)]
    fn new(simd: S, few: &[Aabb]) -> Self {
        let inside = |corner: Vec2| corner.max(EXTENT.min).min(EXTENT.max);
        let all = few.iter().copied().reduce(Aabb::union).unwrap_or_default();
        let all = Aabb { min: inside(all.min), max: inside(all.max) };
        let [x, y] = ((all.min + all.max) * 0.5).to_array();
        let steps = |side: f32| scalar::min(250.0 / side.abs(), 1e20);
        let (across, up) = (steps(all.size().x), steps(all.size().y));
        let mut sieve = Self {
            len: few.len(),
            rough: [[0; _]; _],
            middle: f32x8::load_array(simd, [x, y, x, y, x, y, x, y]),
            scale: f32x8::load_array(simd, [across, up, -across, -up, across, up, -across, -up]),
        };
        for (block, boxes) in few.chunks(LANES).enumerate() {
            let aabb = |lane: usize| boxes.get(lane).unwrap_or(&Aabb::EMPTY);
            let inside_out = |lane: usize| Aabb { min: aabb(lane).max, max: aabb(lane).min };
            let bytes: u32x8<S> = sieve.round(simd, &array::from_fn(inside_out)).bitcast();
            sieve.rough[block] = bytes.to_array();
        }
        sieve
    }

    /// Rounding keeps order, so no overlap is lost.
    #[inline(always)]
    fn round(&self, simd: S, boxes: &[Aabb; LANES]) -> i8x32<S> {
        let mut twos = [i32x8::splat(simd, 0); LANES / 2];
        for (two, [a, b]) in twos.iter_mut().zip(boxes.as_chunks().0) {
            let sides = f32x8::from_slice(simd, [corners(a), corners(b)].as_flattened());
            *two = ((sides - self.middle) * self.scale).max(-127.0).min(127.0).to_int();
        }
        let low = simd.saturating_narrow_i32x8(twos[0], twos[1]);
        simd.saturating_narrow_i16x16(low, simd.saturating_narrow_i32x8(twos[2], twos[3]))
    }

    /// A bit for each box that may overlap one of the few.
    #[inline(always)]
    fn test_roughly(&self, simd: S, group: &[Aabb; GROUP]) -> [u8; GROUP / LANES] {
        let mut rounded = [i8x32::splat(simd, 0); GROUP / LANES];
        for (rounded, block) in rounded.iter_mut().zip(group.as_chunks().0) {
            *rounded = self.round(simd, block);
        }
        // A box is clear of a seeker if any of its bytes is greater.
        let mut least_clear = [u32x8::splat(simd, u32::MAX); GROUP / LANES];
        for &seeker in &self.rough.as_flattened()[..self.len] {
            let seeker: i8x32<S> = u32x8::splat(simd, seeker).bitcast();
            for (least, &boxes) in least_clear.iter_mut().zip(&rounded) {
                let clear: u32x8<S> = boxes.simd_gt(seeker).to_vector().bitcast();
                *least = (*least).min(clear);
            }
        }
        let mut suspects = [0; GROUP / LANES];
        for (suspects, least) in suspects.iter_mut().zip(least_clear) {
            *suspects = bits(least.simd_eq(0));
        }
        suspects
    }
}
