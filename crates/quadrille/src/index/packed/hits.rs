//! Overlaps on their way to a sink.
//!
//! Kernels note what they find as hits: a seeker, and a bit for each of 32 entries that it may
//! overlap. How many bits are set can't be predicted, so hits are not read out one by one. A pass
//! takes the lowest bit from each, eight hits at a time, and keeps those that have more.
//!
//! Two boxes may share several rows. They are a pair only in the lowest of those, which is the one
//! where they are not both guests.

use alloc::boxed::Box;
use core::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::row::GUEST;
use super::sets::{compress, members, split_lowest};
use super::simd::{LANES, lane_numbers};
use crate::index::PairSink;

/// This many hits may be noted after each call of [`Harvest::make_room`].
pub(super) const ROOM: usize = 256;
const CAPACITY: usize = 2 * ROOM;
/// Hits with many bits stay for many passes. Leaving a few spares the passes that are nearly empty.
const LEFT_OVER: usize = ROOM / 2;

type Column = [u32; CAPACITY + LANES];

/// Which of a pair's items comes first.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum First {
    Lower,
    Seeker,
    Found,
}

/// Working memory.
#[derive(Debug)]
pub(super) struct Hits {
    seekers: Column,
    /// Where, among the layer's words, the id is that the lowest bit stands for.
    starts: Column,
    sets: Column,
    /// The two sides of the pairs that one pass takes.
    taken: [Column; 2],
}

impl Hits {
    pub(super) fn new() -> Box<Self> {
        let zeros = [0; _];
        Box::new(Self { seekers: zeros, starts: zeros, sets: zeros, taken: [zeros; 2] })
    }
}

/// Where pairs go.
pub(super) struct Outlet<'a, 'sink> {
    /// Those of the layer in which things are found.
    pub(super) words: &'a [f32],
    pub(super) first: First,
    pub(super) sink: &'a mut PairSink<'sink>,
}

/// The hits of one search. It is never passed to a call, so that its count stays in a register.
pub(super) struct Harvest<'a, 'b, 'sink> {
    hits: &'a mut Hits,
    len: usize,
    pub(super) outlet: &'a mut Outlet<'b, 'sink>,
}

impl<'a, 'b, 'sink> Harvest<'a, 'b, 'sink> {
    #[inline(always)]
    pub(super) fn new(hits: &'a mut Hits, outlet: &'a mut Outlet<'b, 'sink>) -> Self {
        Self { hits, len: 0, outlet }
    }

    #[inline(always)]
    pub(super) fn make_room<S: Simd>(&mut self, simd: S) -> ControlFlow<()> {
        if self.len > CAPACITY - ROOM {
            self.len = self.hits.reduce(simd, self.len, LEFT_OVER, self.outlet)?;
        }
        ControlFlow::Continue(())
    }

    /// Notes the lanes that have a bit set.
    #[inline(always)]
    pub(super) fn note<S: Simd>(&mut self, seekers: u32x8<S>, starts: u32x8<S>, sets: u32x8<S>) {
        self.len += self.hits.put(self.len, seekers, starts, sets);
    }

    /// Notes one hit, which may have no bit set. It makes its own room.
    #[inline(always)]
    pub(super) fn note_one<S: Simd>(
        &mut self,
        simd: S,
        seeker: u32,
        start: usize,
        set: u32,
    ) -> ControlFlow<()> {
        let (hits, at) = (&mut *self.hits, self.len % CAPACITY);
        (hits.seekers[at], hits.starts[at], hits.sets[at]) = (seeker, start as u32, set);
        self.len += usize::from(set != 0);
        self.make_room(simd)
    }

    #[inline(always)]
    pub(super) fn finish<S: Simd>(mut self, simd: S) -> ControlFlow<()> {
        if self.len > LANES {
            self.len = self.hits.reduce(simd, self.len, LANES, self.outlet)?;
        }
        self.hits.read_out(self.len, self.outlet)
    }
}

impl Hits {
    /// Writes the lanes that have a bit set from `at` on, and counts them.
    #[inline(always)]
    fn put<S: Simd>(
        &mut self,
        at: usize,
        seekers: u32x8<S>,
        starts: u32x8<S>,
        sets: u32x8<S>,
    ) -> usize {
        let places = at % CAPACITY..at % CAPACITY + LANES;
        compress(
            sets.simd_ne(0),
            [
                (seekers, &mut self.seekers[places.clone()]),
                (starts, &mut self.starts[places.clone()]),
                (sets, &mut self.sets[places]),
            ],
        )
    }

    /// Turns bits into pairs until at most `most` hits are left, and counts those.
    #[inline(never)]
    fn reduce<S: Simd>(
        &mut self,
        simd: S,
        mut len: usize,
        most: usize,
        outlet: &mut Outlet<'_, '_>,
    ) -> ControlFlow<(), usize> {
        simd.vectorize(
            #[inline(always)]
            || {
                while len > most {
                    let left = self.take_lowest(simd, len);
                    let count = self.name_found(simd, len, outlet.words);
                    let [seekers, found] = &self.taken;
                    let pairs = seekers[..count].iter().zip(&found[..count]);
                    outlet.append(pairs.map(|(&a, &b)| (a, b)))?;
                    len = left;
                }
                ControlFlow::Continue(len)
            },
        )
    }

    /// Moves each hit's seeker, and the place of its lowest bit's id, to `taken`. Counts the hits
    /// that are left.
    #[inline(always)]
    fn take_lowest<S: Simd>(&mut self, simd: S, len: usize) -> usize {
        // These fill the last block with hits that name the first word, and are not kept.
        self.starts[len..len + LANES].fill(0);
        self.sets[len..len + LANES].fill(1);
        let mut left = 0;
        for at in (0..len).step_by(LANES) {
            let block = at..at + LANES;
            let seekers = u32x8::from_slice(simd, &self.seekers[block.clone()]);
            let starts = u32x8::from_slice(simd, &self.starts[block.clone()]);
            let sets = u32x8::from_slice(simd, &self.sets[block.clone()]);
            let (lowest, rest) = split_lowest(sets);
            seekers.store_slice(&mut self.taken[0][block.clone()]);
            (starts + lowest).store_slice(&mut self.taken[1][block]);
            left += self.put(left, seekers, starts, rest);
        }
        left
    }

    /// Turns the places in `taken` into ids, and drops the pairs of two guests. Counts the rest.
    #[inline(always)]
    fn name_found<S: Simd>(&mut self, simd: S, len: usize, words: &[f32]) -> usize {
        let [seekers, found] = &mut self.taken;
        for block in &mut found.as_chunks_mut::<LANES>().0[..len.div_ceil(LANES)] {
            block.iter_mut().for_each(|id| *id = words[*id as usize].to_bits());
        }
        let mut count = 0;
        for at in (0..len).step_by(LANES) {
            let a = u32x8::from_slice(simd, &seekers[at..at + LANES]);
            let b = u32x8::from_slice(simd, &found[at..at + LANES]);
            let is_real = lane_numbers(simd).cast_signed().simd_lt((len - at) as i32);
            let places = count % CAPACITY..count % CAPACITY + LANES;
            count += compress(
                is_real & (a & b).cast_signed().simd_ge(0),
                [(a, &mut seekers[places.clone()]), (b, &mut found[places])],
            );
        }
        count
    }

    /// The plain way, for the last few.
    fn read_out(&self, len: usize, outlet: &mut Outlet<'_, '_>) -> ControlFlow<()> {
        for at in 0..len {
            for bit in members(self.sets[at]) {
                let (a, b) = (self.seekers[at], outlet.words[self.starts[at] as usize + bit]);
                if a & b.to_bits() & GUEST == 0 {
                    outlet.sink.pairs.push(outlet.first.arrange(a & !GUEST, b.to_bits() & !GUEST));
                }
            }
        }
        outlet.sink.make_room()
    }
}

impl First {
    #[inline(always)]
    fn arrange(self, seeker: u32, found: u32) -> (u32, u32) {
        match self {
            Self::Lower => (seeker.min(found), seeker.max(found)),
            Self::Seeker => (seeker, found),
            Self::Found => (found, seeker),
        }
    }
}

impl Outlet<'_, '_> {
    /// Pairs a seeker with each of some ids. They are not both guests.
    #[inline(always)]
    pub(super) fn append_run(&mut self, seeker: u32, ids: &[f32]) -> ControlFlow<()> {
        self.append(ids.iter().map(|id| (seeker, id.to_bits())))
    }

    /// Takes the ids of seekers and of what they found.
    #[inline(always)]
    fn append(&mut self, ids: impl Iterator<Item = (u32, u32)>) -> ControlFlow<()> {
        let items = ids.map(|(seeker, found)| (seeker & !GUEST, found & !GUEST));
        // Choosing outside the loop lets each be vectorised.
        let out = &mut *self.sink.pairs;
        match self.first {
            First::Lower => out.extend(items.map(|(a, b)| First::Lower.arrange(a, b))),
            First::Seeker => out.extend(items),
            First::Found => out.extend(items.map(|(a, b)| (b, a))),
        }
        self.sink.make_room()
    }
}
