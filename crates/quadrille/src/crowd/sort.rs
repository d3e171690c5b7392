//! Puts the agents of each strip in order from left to right, as columns that kernels read eight at
//! a time. It is a stable radix sort, so the order depends only on the user's list.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};

use super::agent::{Tag, is_solid, mass_of};
use super::intake::{Call, Chunk, Spot, Variety};
use super::layout::{Layout, NEAR};
use crate::colliders::Layers;
use crate::index::simd::{Boxes, LANES, refill, scratch, with_simd};
use crate::math::Vec2;
use crate::math::scalar::clamp;
use crate::prefetch::prefetch;

/// Fewer than this are quicker to sort by comparing.
const FEW: usize = 24;
/// The counters of a digit this wide still fit a near cache.
const WIDEST_DIGIT: u32 = 14;
/// Masses are kept within these, so that a point and an infinite mass have a ratio.
pub(super) const MASSES: (f32, f32) = (1e-30, 1e30);

/// The agents in the order of the strips. Each column has sixteen places to spare at its end.
#[derive(Debug, Default)]
pub(super) struct Columns {
    /// The centre, at its aim.
    pub(super) x: Vec<f32>,
    pub(super) y: Vec<f32>,
    pub(super) radius: Vec<f32>,
    pub(super) tags: Vec<u32>,
    /// Empty unless the crowd varies in them.
    pub(super) masses: Vec<f32>,
    pub(super) layers: Vec<Layers>,
    /// Where each strip starts, and then the number of agents.
    pub(super) starts: Vec<u32>,
    /// The largest radius in each strip.
    pub(super) widest: Vec<f32>,
}

/// The part of the columns that one thread fills.
pub(super) struct ColumnsMut<'a> {
    pub(super) x: &'a mut [f32],
    pub(super) y: &'a mut [f32],
    pub(super) radius: &'a mut [f32],
    pub(super) tags: &'a mut [u32],
    masses: &'a mut [f32],
    layers: &'a mut [Layers],
}

impl Columns {
    /// Sizes the columns for these chunks.
    pub(super) fn reset(&mut self, layout: &Layout, chunks: &[Chunk], variety: Variety) {
        refill(&mut self.starts, layout.strips + 1, 0);
        refill(&mut self.widest, layout.strips, 0.0);
        for chunk in chunks {
            self.starts.iter_mut().zip(&chunk.starts).for_each(|(total, start)| *total += start);
        }
        let len = self.starts[layout.strips] as usize + 2 * LANES;
        fn resize<T: Copy + Default>(column: &mut Vec<T>, len: usize) {
            at_least(column, len);
            column.truncate(len);
        }
        [&mut self.x, &mut self.y, &mut self.radius].into_iter().for_each(|it| resize(it, len));
        resize(&mut self.tags, len);
        resize(&mut self.masses, if variety.masses { len } else { 0 });
        resize(&mut self.layers, if variety.kinds { len } else { 0 });
    }

    #[inline]
    pub(super) fn centre(&self, place: usize) -> Vec2 {
        Vec2::new(self.x[place], self.y[place])
    }

    /// The places of the agents in some strips.
    #[inline]
    pub(super) fn places(&self, strips: Range<usize>) -> Range<usize> {
        self.starts[strips.start] as usize..self.starts[strips.end] as usize
    }

    /// The columns, each strip's start, and each strip's largest radius.
    pub(super) fn split(&mut self) -> (ColumnsMut<'_>, &[u32], &mut [f32]) {
        let Self { x, y, radius, tags, masses, layers, starts, widest } = self;
        (ColumnsMut { x, y, radius, tags, masses, layers }, starts, widest)
    }
}

/// The first `len` items, holding anything. These lists are long, so they grow with little to spare.
pub(super) fn at_least<T: Default>(list: &mut Vec<T>, len: usize) -> &mut [T] {
    if list.capacity() < len {
        list.reserve_exact(len + len / 32 - list.len());
    }
    list.resize_with(len.max(list.len()), T::default);
    &mut list[..len]
}

/// Makes room for more items. Doubling a list this long would waste too much.
#[inline]
pub(super) fn make_room<T>(list: &mut Vec<T>, more: usize) {
    if list.capacity() - list.len() < more {
        list.reserve_exact(more + list.len() / 4);
    }
}

/// Asks for all of a list that is about to be written in no order.
#[inline]
pub(super) fn prefetch_all<T>(list: &[T]) {
    let start = list.as_ptr().cast::<u8>();
    (0..size_of_val(list)).step_by(64).for_each(|at| prefetch::<false, _>(start.wrapping_add(at)));
}

/// Takes the first `len` items off a slice, or all that it has.
pub(super) fn take<'a, T>(rest: &mut &'a mut [T], len: usize) -> &'a mut [T] {
    rest.split_off_mut(..len.min(rest.len())).unwrap_or_default()
}

impl ColumnsMut<'_> {
    pub(super) fn take(&mut self, len: usize) -> Self {
        Self {
            x: take(&mut self.x, len),
            y: take(&mut self.y, len),
            radius: take(&mut self.radius, len),
            tags: take(&mut self.tags, len),
            masses: take(&mut self.masses, len),
            layers: take(&mut self.layers, len),
        }
    }
}

/// What intake has left.
#[derive(Clone, Copy)]
pub(super) struct Unsorted<'a> {
    pub(super) spots: &'a [Spot],
    pub(super) chunks: &'a [Chunk],
}

/// One thread's buffers.
#[derive(Debug, Default)]
pub(super) struct Sorter {
    spots: Vec<Spot>,
    keys: Vec<u32>,
    orders: [Vec<u32>; 2],
    counts: Vec<u32>,
}

#[inline(always)]
fn fields([centre, rest]: Spot) -> [f32; 4] {
    let (centre, rest) = (Vec2::from(centre), Vec2::from(rest));
    [centre.x, centre.y, rest.x, rest.y]
}

impl Sorter {
    /// Makes room for a strip of `len`.
    pub(super) fn reserve(&mut self, len: usize) {
        let len = scratch(&mut self.spots, len + LANES).len();
        let [first, second] = &mut self.orders;
        [&mut self.keys, first, second].into_iter().for_each(|list| _ = scratch(list, len));
        scratch(&mut self.counts, 1 << digit_bits(len));
    }

    /// Fills the columns of one strip, and returns its largest radius.
    pub(super) fn sort(
        &mut self,
        call: &Call,
        from: Unsorted,
        strip: usize,
        out: &mut ColumnsMut,
    ) -> f32 {
        let (len, mut rest) = (out.x.len(), &mut self.spots[..]);
        for (chunk, first) in from.chunks.iter().zip((0..).step_by(call.agents.chunk_len)) {
            let [start, end] = [strip, strip + 1].map(|at| first + chunk.starts[at] as usize);
            let run = &from.spots[start..end];
            (start..end).step_by(8).for_each(|number| call.agents.prefetch(number));
            take(&mut rest, run.len()).copy_from_slice(run);
            // There are more runs than the processor follows by itself, so fetch the next strip's.
            let next = run.as_ptr_range().end;
            (0..run.len()).step_by(4).for_each(|at| prefetch::<false, _>(next.wrapping_add(at)));
        }
        let (least, span, widest) =
            with_simd!(call.engine, simd => self.find_keys(simd, &call.layout, len));

        let (x, y, radius) = (&mut out.x[..len], &mut out.y[..len], &mut out.radius[..len]);
        let tags = &mut out.tags[..len];
        self.place_each(len, least, span, |place, spot| {
            let tag;
            [x[place], y[place], radius[place], tag] = fields(spot);
            tags[place] = tag.to_bits();
        });
        let colliders = call.walls.colliders;
        for (mass, &tag) in out.masses.iter_mut().zip(&*tags) {
            *mass = clamp(mass_of(colliders, call.agents.slot(Tag(tag))), MASSES.0, MASSES.1);
        }
        for (layers, &tag) in out.layers.iter_mut().zip(&*tags) {
            let slot = call.agents.slot(Tag(tag)) as usize;
            *layers = if is_solid(&colliders.hot[slot]) {
                colliders.layers[slot]
            } else {
                Layers::default()
            };
        }
        widest
    }

    /// Gives the least key, how much greater the greatest is, and the largest radius.
    #[inline(always)]
    fn find_keys<S: Simd>(&mut self, simd: S, layout: &Layout, len: usize) -> (u32, u32, f32) {
        let first = self.spots[0];
        self.spots[len..len + LANES].fill(first);
        let (mut least, mut most) = (i32x8::splat(simd, i32::MAX), i32x8::splat(simd, i32::MIN));
        let mut widest = f32x8::splat(simd, 0.0);
        let blocks = self.spots.as_chunks::<LANES>().0.iter().zip(self.keys.as_chunks_mut().0);
        for (spots, out) in blocks.take(len.div_ceil(LANES)) {
            let Boxes { min_x: x, max_x: radius, .. } =
                Boxes::transpose(simd, |lane| fields(spots[lane]));
            let keys = layout.keys(x - radius * NEAR);
            (least, most, widest) = (least.min(keys), most.max(keys), widest.max(radius));
            *out = keys.cast_unsigned().to_array();
        }
        let least = least.reduce_min();
        (least.cast_unsigned(), most.reduce_max().abs_diff(least), widest.reduce_max())
    }

    /// Visits each spot with its place in the order of keys.
    #[inline(always)]
    fn place_each(&mut self, len: usize, least: u32, span: u32, mut put: impl FnMut(usize, Spot)) {
        let (spots, keys) = (&self.spots[..len], &mut self.keys[..len]);
        keys.iter_mut().for_each(|key| *key = key.wrapping_sub(least));
        let bits = u32::BITS - span.leading_zeros();
        if bits <= digit_bits(len) {
            let counts =
                starts_of(keys.iter().map(|&key| key as usize), &mut self.counts[..=span as usize]);
            return keys
                .iter()
                .zip(spots)
                .for_each(|(&key, &spot)| put(next(counts, key as usize), spot));
        }
        let [from, to] = &mut self.orders;
        let (mut from, mut to) = (&mut from[..len], &mut to[..len]);
        from.iter_mut().zip(0..).for_each(|(item, number)| *item = number);
        if len < FEW {
            from.sort_unstable_by_key(|&item| (keys[item as usize], item));
        }
        let width = bits.div_ceil(bits.div_ceil(digit_bits(len)));
        for shift in (0..bits).step_by(width as usize).filter(|_| len >= FEW) {
            let digit = |key: u32| (key >> shift) as usize % (1 << width);
            let counts =
                starts_of(keys.iter().map(|&key| digit(key)), &mut self.counts[..1 << width]);
            from.iter().for_each(|&item| to[next(counts, digit(keys[item as usize]))] = item);
            core::mem::swap(&mut from, &mut to);
        }
        from.iter().enumerate().for_each(|(place, &item)| put(place, spots[item as usize]));
    }
}

/// Where the items with each digit start, once they are sorted by it.
#[inline(always)]
fn starts_of(digits: impl Iterator<Item = usize>, counts: &mut [u32]) -> &mut [u32] {
    counts.fill(0);
    digits.for_each(|digit| counts[digit] += 1);
    let mut total = 0;
    counts.iter_mut().for_each(|count| total += core::mem::replace(count, total));
    counts
}

#[inline(always)]
fn next(starts: &mut [u32], digit: usize) -> usize {
    starts[digit] += 1;
    starts[digit] as usize - 1
}

/// The widest digit whose counters cost no more than sorting `len` keys by it.
fn digit_bits(len: usize) -> u32 {
    (len.max(1).ilog2() + 3).min(WIDEST_DIGIT)
}
