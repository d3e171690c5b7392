//! Overlaps on their way to a sink.
//!
//! A hit is the id of a query box, and a bit for each of 32 entries that it may overlap. How many
//! bits are set can't be predicted, so hits are not read out one by one. A pass takes the lowest bit
//! from each, eight hits at a time, and keeps those that have more.
//!
//! Two boxes may share several rows. They are a pair only in the lowest of those, which is the one
//! where they are not both ghosts.

use core::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use crate::index::PairSink;
use crate::index::packed::row::GHOST;
use crate::index::simd::{LANES, compress, lane_numbers, members, split_lowest};

/// This many hits may be pushed after each call of [`HitBuffer::make_room`].
pub(super) const ROOM: usize = 256;
const CAPACITY: usize = 2 * ROOM;
/// Hits with many bits stay for many passes. Leaving a few spares the passes that are nearly empty.
const LEFT_OVER: usize = ROOM / 2;

type Column = [u32; CAPACITY + LANES];

/// Which of a pair's items comes first.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum First {
    Lower,
    Query,
    Found,
}

/// Scratch memory.
#[derive(Debug)]
pub(super) struct HitColumns {
    queries: Column,
    /// Where, among the level's words, the id is that the lowest bit stands for.
    starts: Column,
    sets: Column,
    /// The two sides of the pairs that one pass takes.
    taken: [Column; 2],
}

impl Default for HitColumns {
    fn default() -> Self {
        Self { queries: [0; _], starts: [0; _], sets: [0; _], taken: [[0; _]; 2] }
    }
}

/// Where pairs go.
pub(super) struct Output<'a, 'sink> {
    /// Those of the level in which things are found.
    pub(super) words: &'a [f32],
    pub(super) first: First,
    pub(super) sink: &'a mut PairSink<'sink>,
}

/// The hits of one search. It is never passed to a call, so that its count stays in a register.
pub(super) struct HitBuffer<'a, 'b, 'sink> {
    hits: &'a mut HitColumns,
    len: usize,
    pub(super) output: &'a mut Output<'b, 'sink>,
}

impl<'a, 'b, 'sink> HitBuffer<'a, 'b, 'sink> {
    #[inline(always)]
    pub(super) fn new(hits: &'a mut HitColumns, output: &'a mut Output<'b, 'sink>) -> Self {
        Self { hits, len: 0, output }
    }

    #[inline(always)]
    pub(super) fn make_room<S: Simd>(&mut self, simd: S) -> ControlFlow<()> {
        if self.len > CAPACITY - ROOM {
            self.len = self.hits.reduce(simd, self.len, LEFT_OVER, self.output)?;
        }
        ControlFlow::Continue(())
    }

    /// Pushes the lanes that have a bit set.
    #[inline(always)]
    pub(super) fn push<S: Simd>(&mut self, queries: u32x8<S>, starts: u32x8<S>, sets: u32x8<S>) {
        self.len += self.hits.put(self.len, queries, starts, sets);
    }

    /// Pushes one hit, which may have no bit set. It makes its own room.
    #[inline(always)]
    pub(super) fn push_one<S: Simd>(
        &mut self,
        simd: S,
        query: u32,
        start: usize,
        set: u32,
    ) -> ControlFlow<()> {
        let (hits, at) = (&mut *self.hits, self.len % CAPACITY);
        (hits.queries[at], hits.starts[at], hits.sets[at]) = (query, start as u32, set);
        self.len += usize::from(set != 0);
        self.make_room(simd)
    }

    #[inline(always)]
    pub(super) fn finish<S: Simd>(mut self, simd: S) -> ControlFlow<()> {
        if self.len > LANES {
            self.len = self.hits.reduce(simd, self.len, LANES, self.output)?;
        }
        self.hits.read_out(self.len, self.output)
    }
}

impl HitColumns {
    /// Writes the lanes that have a bit set from `at` on, and counts them.
    #[inline(always)]
    fn put<S: Simd>(
        &mut self,
        at: usize,
        queries: u32x8<S>,
        starts: u32x8<S>,
        sets: u32x8<S>,
    ) -> usize {
        let places = at % CAPACITY..at % CAPACITY + LANES;
        compress(
            sets.simd_ne(0),
            [
                (queries, &mut self.queries[places.clone()]),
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
        output: &mut Output<'_, '_>,
    ) -> ControlFlow<(), usize> {
        simd.vectorize(
            #[inline(always)]
            || {
                while len > most {
                    let left = self.take_lowest(simd, len);
                    let count = self.resolve_ids(simd, len, output.words);
                    let [queries, found] = &self.taken;
                    let pairs = queries[..count].iter().zip(&found[..count]);
                    output.append(pairs.map(|(&a, &b)| (a, b)))?;
                    len = left;
                }
                ControlFlow::Continue(len)
            },
        )
    }

    /// Moves each hit's query, and the place of its lowest bit's id, to `taken`. Counts the hits
    /// that are left.
    #[inline(always)]
    fn take_lowest<S: Simd>(&mut self, simd: S, len: usize) -> usize {
        // These fill the last block with hits that name the first word, and are not kept.
        self.starts[len..len + LANES].fill(0);
        self.sets[len..len + LANES].fill(1);
        let mut left = 0;
        for at in (0..len).step_by(LANES) {
            let block = at..at + LANES;
            let queries = u32x8::from_slice(simd, &self.queries[block.clone()]);
            let starts = u32x8::from_slice(simd, &self.starts[block.clone()]);
            let sets = u32x8::from_slice(simd, &self.sets[block.clone()]);
            let (lowest, rest) = split_lowest(sets);
            queries.store_slice(&mut self.taken[0][block.clone()]);
            (starts + lowest).store_slice(&mut self.taken[1][block]);
            left += self.put(left, queries, starts, rest);
        }
        left
    }

    /// Turns the places in `taken` into ids, and drops the pairs of two ghosts. Counts the rest.
    #[inline(always)]
    fn resolve_ids<S: Simd>(&mut self, simd: S, len: usize, words: &[f32]) -> usize {
        let [queries, found] = &mut self.taken;
        for block in &mut found.as_chunks_mut::<LANES>().0[..len.div_ceil(LANES)] {
            block.iter_mut().for_each(|id| *id = words[*id as usize].to_bits());
        }
        let mut count = 0;
        for at in (0..len).step_by(LANES) {
            let a = u32x8::from_slice(simd, &queries[at..at + LANES]);
            let b = u32x8::from_slice(simd, &found[at..at + LANES]);
            let is_real = lane_numbers(simd).cast_signed().simd_lt((len - at) as i32);
            let places = count % CAPACITY..count % CAPACITY + LANES;
            count += compress(
                is_real & (a & b).cast_signed().simd_ge(0),
                [(a, &mut queries[places.clone()]), (b, &mut found[places])],
            );
        }
        count
    }

    /// The plain way, for the last few.
    fn read_out(&self, len: usize, output: &mut Output<'_, '_>) -> ControlFlow<()> {
        for at in 0..len {
            for bit in members(self.sets[at]) {
                let (a, b) = (self.queries[at], output.words[self.starts[at] as usize + bit]);
                if a & b.to_bits() & GHOST == 0 {
                    output.sink.pairs.push(output.first.arrange(a & !GHOST, b.to_bits() & !GHOST));
                }
            }
        }
        output.sink.make_room()
    }
}

impl First {
    #[inline(always)]
    fn arrange(self, query: u32, found: u32) -> (u32, u32) {
        match self {
            Self::Lower => (query.min(found), query.max(found)),
            Self::Query => (query, found),
            Self::Found => (found, query),
        }
    }
}

impl Output<'_, '_> {
    /// Pairs a query with each of some ids. They are not both ghosts.
    #[inline(always)]
    pub(super) fn append_run(&mut self, query: u32, ids: &[f32]) -> ControlFlow<()> {
        self.append(ids.iter().map(|id| (query, id.to_bits())))
    }

    /// Takes the ids of queries and of what they found.
    #[inline(always)]
    fn append(&mut self, ids: impl Iterator<Item = (u32, u32)>) -> ControlFlow<()> {
        let items = ids.map(|(query, found)| (query & !GHOST, found & !GHOST));
        // Choosing outside the loop lets each be vectorised.
        let out = &mut *self.sink.pairs;
        match self.first {
            First::Lower => out.extend(items.map(|(a, b)| First::Lower.arrange(a, b))),
            First::Query => out.extend(items),
            First::Found => out.extend(items.map(|(a, b)| (b, a))),
        }
        self.sink.make_room()
    }
}
