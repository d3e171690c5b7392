//! The contacts between agents, and the rounds that push them apart: Gauss-Seidel, over-relaxed.
//!
//! A contact's normal is fixed for the whole call. Following the agents instead would let a pressed
//! row buckle, and a crowd boil. Eight contacts that share no agent are solved at once, with the same
//! bits as one after another.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8, u64x4};

use super::sort::make_room;
use crate::index::simd::{Engine, LANES, with_simd, zip_halves};
use crate::math::Vec2;
use crate::math::scalar::max;
use crate::prefetch::prefetch;

/// A normal is two 16-bit numbers, in which this is 1.
pub(super) const UNIT: f32 = 16_384.0;
/// Batches and seams are fetched this many early.
const LOOK_AHEAD: usize = 32;

/// How far an agent has been pushed from its aim: a `Vec2` that moves as one word.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Push(u64);

impl From<Vec2> for Push {
    #[inline(always)]
    fn from(push: Vec2) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (push.x.to_ne_bytes(), push.y.to_ne_bytes());
        Self(u64::from_ne_bytes([a, b, c, d, e, f, g, h]))
    }
}

impl From<Push> for Vec2 {
    #[inline(always)]
    fn from(push: Push) -> Self {
        let [a, b, c, d, e, f, g, h] = push.0.to_ne_bytes();
        Self::new(f32::from_ne_bytes([a, b, c, d]), f32::from_ne_bytes([e, f, g, h]))
    }
}

/// Eight pushes, as pairs of lanes in the order that is quickest to turn into columns.
#[derive(Clone, Copy)]
pub(super) struct Pushes<S: Simd>([f32x8<S>; 2]);

impl<S: Simd> Pushes<S> {
    #[inline(always)]
    pub(super) fn load(simd: S, push: impl Fn(usize) -> Push) -> Self {
        let low = u64x4::load_array(simd, [push(0).0, push(1).0, push(4).0, push(5).0]);
        let high = u64x4::load_array(simd, [push(2).0, push(3).0, push(6).0, push(7).0]);
        Self([low.bitcast(), high.bitcast()])
    }

    #[inline(always)]
    fn to_array(self) -> [u64; LANES] {
        let (a, b) = (self.0[0].bitcast::<u64x4<S>>(), self.0[1].bitcast::<u64x4<S>>());
        [a[0], a[1], b[0], b[1], a[2], a[3], b[2], b[3]]
    }

    #[inline(always)]
    pub(super) fn to_columns(self, simd: S) -> (f32x8<S>, f32x8<S>) {
        let (a, b) = (self.0[0].to_array(), self.0[1].to_array());
        (
            f32x8::load_array(simd, [a[0], a[2], b[0], b[2], a[4], a[6], b[4], b[6]]),
            f32x8::load_array(simd, [a[1], a[3], b[1], b[3], a[5], a[7], b[5], b[7]]),
        )
    }

    #[inline(always)]
    fn from_columns(simd: S, x: f32x8<S>, y: f32x8<S>) -> Self {
        let (low, high) = zip_halves(simd, x, y);
        Self([low, high])
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1]])
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self([self.0[0] - other.0[0], self.0[1] - other.0[1]])
    }
}

#[inline(always)]
pub(super) fn pack_normals<S: Simd>(x: f32x8<S>, y: f32x8<S>) -> u32x8<S> {
    let (x, y): (i32x8<S>, i32x8<S>) = ((x * UNIT).to_int(), (y * UNIT).to_int());
    ((x & 0xFFFF) | (y << 16)).cast_unsigned()
}

/// `a` and `b` must be pushed `depth` farther apart along the normal, which points to `b`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub(super) a: u32,
    pub(super) b: u32,
    pub(super) normal: u32,
    /// In units of [`UNIT`], and negative for a gap.
    pub(super) depth: f32,
    /// The part of each push that `a` takes.
    pub(super) share: f32,
}

impl Contact {
    pub(super) fn new([a, b]: [u32; 2], normal: Vec2, depth: f32, share: f32) -> Self {
        let [x, y] = (normal * UNIT).to_array().map(|part| u32::from(part as i16 as u16));
        Self { a, b, normal: x | y << 16, depth: depth * UNIT, share }
    }

    /// In units of [`UNIT`].
    #[inline(always)]
    fn long_normal(&self) -> Vec2 {
        Vec2::new((self.normal as i16).into(), ((self.normal >> 16) as i16).into())
    }

    #[inline(always)]
    pub(super) fn solve(&self, pushes: &mut [Push], relaxation: f32) {
        let (a, b) = (Vec2::from(pushes[self.a as usize]), Vec2::from(pushes[self.b as usize]));
        let normal = self.long_normal();
        let overlap = max(self.depth - (b - a).dot(normal), 0.0);
        let scale = relaxation / (UNIT * UNIT);
        pushes[self.a as usize] = (a - normal * (self.share * scale) * overlap).into();
        pushes[self.b as usize] = (b + normal * ((1.0 - self.share) * scale) * overlap).into();
    }
}

/// Eight contacts among sixteen agents.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct Batch {
    /// `a` in the low half and `b` in the high, counting from the first agent of the batch's page.
    pub(super) agents: [u32; LANES],
    pub(super) normal: [u32; LANES],
    pub(super) depth: [f32; LANES],
}

impl Batch {
    #[inline(always)]
    pub(super) fn contact(&self, lane: usize, first: u32, share: f32) -> Contact {
        let (a, b) = (first + self.a(lane) as u32, first + self.b(lane) as u32);
        Contact { a, b, normal: self.normal[lane], depth: self.depth[lane], share }
    }

    #[inline(always)]
    fn a(&self, lane: usize) -> usize {
        usize::from(self.agents[lane] as u16)
    }

    #[inline(always)]
    fn b(&self, lane: usize) -> usize {
        (self.agents[lane] >> 16) as usize
    }

    #[inline(always)]
    fn solve<S: Simd>(&self, simd: S, share: f32x8<S>, pushes: &mut [Push], relaxation: f32) {
        let a = Pushes::load(simd, |lane| pushes[self.a(lane)]);
        let b = Pushes::load(simd, |lane| pushes[self.b(lane)]);
        let normal = u32x8::load_array(simd, self.normal).cast_signed();
        let (normal_x, normal_y): (f32x8<S>, f32x8<S>) =
            (((normal << 16) >> 16).to_float(), (normal >> 16).to_float());
        let (x, y) = b.minus(a).to_columns(simd);
        let overlap =
            (f32x8::load_array(simd, self.depth) - (x * normal_x + y * normal_y)).max(0.0);
        let scale = relaxation / (UNIT * UNIT);
        let (of_a, of_b) = (share * scale, (f32x8::splat(simd, 1.0) - share) * scale);
        let by_a = Pushes::from_columns(simd, normal_x * of_a * overlap, normal_y * of_a * overlap);
        let by_b = Pushes::from_columns(simd, normal_x * of_b * overlap, normal_y * of_b * overlap);
        let (a, b) = (a.minus(by_a).to_array(), b.plus(by_b).to_array());
        for lane in 0..LANES {
            pushes[self.a(lane)].0 = a[lane];
            pushes[self.b(lane)].0 = b[lane];
        }
    }
}

/// The batches that were made of one page.
#[derive(Clone, Debug)]
pub(super) struct Stretch {
    pub(super) batches: Range<u32>,
    /// The agent that the batches count from, and the first that they push.
    pub(super) origin: u32,
    pub(super) first: u32,
}

/// The contacts of one part of the crowd.
#[derive(Debug, Default)]
pub(super) struct Contacts {
    pub(super) batches: Vec<Batch>,
    /// The shares of each batch, in units of [`UNIT`], or none if all agents weigh the same.
    pub(super) shares: Vec<[u16; LANES]>,
    /// These two count agents from the part's first.
    pub(super) pages: Vec<Stretch>,
    pub(super) singles: Vec<Contact>,
    /// Those that join two bands. They number agents from the crowd's first, and one thread solves them all.
    pub(super) seams: Vec<Contact>,
}

impl Contacts {
    /// Empties the lists, and makes room for this many contacts in batches and this many out of them.
    pub(super) fn reset(&mut self, batched: usize, single: usize, is_weighed: bool) {
        fn empty<T>(list: &mut Vec<T>, room: usize) {
            list.clear();
            if list.capacity() < room {
                list.reserve_exact(room + room / 32);
            }
        }
        empty(&mut self.batches, batched / LANES);
        empty(&mut self.shares, if is_weighed { batched / LANES } else { 0 });
        empty(&mut self.pages, batched / 512 + 8);
        empty(&mut self.singles, single);
        empty(&mut self.seams, single);
    }

    pub(super) fn reserve(&mut self, batches: usize, is_weighed: bool) {
        make_room(&mut self.batches, batches);
        make_room(&mut self.shares, if is_weighed { batches } else { 0 });
    }

    /// How many pages and singles there are.
    pub(super) fn mark(&self) -> [usize; 2] {
        [self.pages.len(), self.singles.len()]
    }

    /// One round over the contacts between two [marks](Self::mark).
    pub(super) fn solve(
        &self,
        engine: Engine,
        [from, to]: [[usize; 2]; 2],
        pushes: &mut [Push],
        relaxation: f32,
    ) {
        with_simd!(engine, simd => {
            for number in from[0]..to[0] {
                let Stretch { batches, origin, first } = &self.pages[number];
                // Sixteen runs at once are too many for the processor to see coming.
                let next = self.pages.get(number + 1).map_or(*first, |next| next.first);
                let mut ahead = pushes.as_ptr().wrapping_add(next as usize);
                let mut look_ahead = |batch: &Batch| {
                    prefetch::<false, _>(ahead);
                    ahead = ahead.wrapping_add(LANES);
                    let later = core::ptr::from_ref(batch).wrapping_add(LOOK_AHEAD).cast::<u8>();
                    [0, 48].into_iter().for_each(|at| prefetch::<true, _>(later.wrapping_add(at)));
                };
                // As locals, these are known not to change when a push is written.
                let (pushes, relaxation) = (&mut pushes[*origin as usize..], relaxation);
                let numbers = batches.start as usize..batches.end as usize;
                let batches = &self.batches[numbers.clone()];
                let Some(shares) = self.shares.get(numbers) else {
                    for batch in batches {
                        look_ahead(batch);
                        batch.solve(simd, f32x8::splat(simd, 0.5), pushes, relaxation);
                    }
                    continue;
                };
                for (batch, shares) in batches.iter().zip(shares) {
                    look_ahead(batch);
                    let shares: f32x8<_> = i32x8::from_fn(simd, |lane| shares[lane].into()).to_float();
                    batch.solve(simd, shares * (1.0 / UNIT), pushes, relaxation);
                }
            }
        });
        self.singles[from[1]..to[1]].iter().for_each(|contact| contact.solve(pushes, relaxation));
    }

    /// One round over the seams, given the pushes of the whole crowd.
    pub(super) fn solve_seams(&self, pushes: &mut [Push], relaxation: f32) {
        for (number, contact) in self.seams.iter().enumerate() {
            for place in self.seams.get(number + LOOK_AHEAD).into_iter().flat_map(|it| [it.a, it.b])
            {
                prefetch::<true, _>(pushes.as_ptr().wrapping_add(place as usize));
            }
            contact.solve(pushes, relaxation);
        }
    }
}
