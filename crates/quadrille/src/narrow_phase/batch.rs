//! Turns candidates into pairs and contacts.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use fearless_simd::Simd;

use super::circles::{BLOCK, CircleContacts};
use super::contact::Contact;
use super::placed::simple_overlap;
use crate::broad_phase::SlotPair;
use crate::colliders::{Colliders, Id, Store};
use crate::error::Result;
use crate::index::simd::{LANES, ones, with_simd};
use crate::parallel;
use crate::prefetch::prefetch;
use crate::shape::{Shape, ShapeContact};
use crate::snapshot::{Scratch, state};

state! {
    #[derive(Debug, Default)]
    pub(crate) struct NarrowPhase {
        /// How many pairs the last search found.
        pub(crate) pairs: usize,
        /// One for each thread.
        buffers: Scratch<Vec<ContactBuffer>>,
    }
}

/// Aligned so that no two threads write to one cache line.
#[derive(Debug, Default)]
#[repr(align(128))]
struct ContactBuffer {
    contacts: Vec<Contact>,
    /// How many pairs the contacts came from.
    pairs: usize,
    of_shapes: Vec<ShapeContact>,
    circles: CircleContacts,
}

impl NarrowPhase {
    /// Leaves only true pairs among the candidates.
    pub(crate) fn keep_pairs(&mut self, store: &Store, pairs: &mut Vec<SlotPair>) {
        let parts = parallel::parts_for(pairs.len());
        parallel::share(pairs, &mut alloc::vec![(); parts], |run, ()| {
            for at in 0..run.len() {
                fetch_ahead(store, run, at);
                run[at] = select_unpredictable(overlap(store, run[at]), run[at], SlotPair::NONE);
            }
        });
        self.pairs = compact(pairs, |pair| pair != SlotPair::NONE);
        pairs.truncate(self.pairs);
    }

    /// Fills an empty list from a few candidates, with tiles of some materials taken for empty.
    pub(crate) fn contacts_ignoring(
        &mut self,
        colliders: &Colliders,
        candidates: &[SlotPair],
        ignored: &[u16],
        out: &mut Vec<Contact>,
    ) -> Result<()> {
        if self.buffers.is_empty() {
            self.buffers.push(ContactBuffer::default());
        }
        let buffer = &mut self.buffers[0];
        core::mem::swap(out, &mut buffer.contacts);
        buffer.contacts.clear();
        for (a, b) in candidates.iter().map(|pair| pair.slots()) {
            let is_solid = |slot: u32| !colliders.hot[slot as usize].is_sensor();
            if is_solid(a) && is_solid(b) && buffer.contacts.len() <= colliders.pair_limit {
                buffer.add_general(colliders, (colliders.id(a), colliders.id(b)), ignored);
            }
        }
        core::mem::swap(out, &mut buffer.contacts);
        if out.len() > colliders.pair_limit {
            out.clear();
            return Err(colliders.too_many("contacts"));
        }
        Ok(())
    }

    /// Fills an empty list from the candidates. Returns how many pairs had contacts.
    pub(crate) fn make_contacts(
        &mut self,
        colliders: &Colliders,
        candidates: &mut [SlotPair],
        out: &mut Vec<Contact>,
    ) -> Result<usize> {
        let (store, limit) = (&**colliders, colliders.pair_limit);
        let parts = parallel::parts_for(candidates.len());
        if self.buffers.len() < parts {
            self.buffers.resize_with(parts, ContactBuffer::default);
        }
        let buffers = &mut self.buffers[..parts];
        for buffer in &mut *buffers {
            buffer.contacts.clear();
            buffer.pairs = 0;
        }
        // The first thread writes straight into the caller's list.
        core::mem::swap(out, &mut buffers[0].contacts);
        parallel::share(candidates, buffers, |run, buffer| {
            buffer.add_all(store, run, limit);
        });
        let total: usize = buffers.iter().map(|buffer| buffer.contacts.len()).sum();
        core::mem::swap(out, &mut buffers[0].contacts);
        if total > limit {
            out.clear();
            return Err(colliders.too_many("contacts"));
        }
        buffers[1..].iter().for_each(|buffer| out.extend_from_slice(&buffer.contacts));
        Ok(buffers.iter().map(|buffer| buffer.pairs).sum())
    }
}

#[inline]
pub(crate) fn overlap(store: &Store, pair: SlotPair) -> bool {
    let (a, b) = pair.slots();
    store.overlap(a, b)
}

/// Asks for the records of a pair that comes a block after this one.
#[inline]
fn fetch_ahead(store: &Store, pairs: &[SlotPair], at: usize) {
    if let Some(pair) = pairs.get(at + BLOCK) {
        store.prefetch(pair.slots().0);
        store.prefetch(pair.slots().1);
    }
}

/// Asks for the shapes of some pairs of a block. A test is too long for its cache misses to overlap
/// with the next one's.
#[inline]
fn fetch_shapes(store: &Store, block: &[SlotPair], set: u64) {
    let slots = || ones(set).flat_map(|at| <[u32; 2]>::from(block[at].slots()));
    slots().for_each(|slot| store.prefetch_cold(slot));
    slots().filter_map(|slot| store.cold[slot as usize].geometry.shape()).for_each(Shape::prefetch);
}

/// Moves the pairs to keep to the front, without a branch to mispredict, and counts them.
#[inline]
fn compact(pairs: &mut [SlotPair], keep: impl Fn(SlotPair) -> bool) -> usize {
    let mut kept = 0;
    for start in (0..pairs.len()).step_by(u64::BITS as usize) {
        // Judging them all first keeps each test from waiting for the last one's store.
        let block = start..pairs.len().min(start + u64::BITS as usize);
        let judged = pairs[block.clone()].iter();
        let mut verdicts = judged.rfold(0, |verdicts, &pair| verdicts << 1 | u64::from(keep(pair)));
        for at in block {
            pairs[kept] = pairs[at];
            kept += (verdicts & 1) as usize;
            verdicts >>= 1;
        }
    }
    kept
}

impl ContactBuffer {
    /// Adds the contacts of sorted candidates, stopping soon after there are more than `limit`.
    fn add_all(&mut self, store: &Store, candidates: &[SlotPair], limit: usize) {
        for start in (0..candidates.len()).step_by(BLOCK) {
            let (block, ahead) = candidates[start..].split_at(BLOCK.min(candidates.len() - start));
            let [plain, overlapping] =
                with_simd!(simd => self.test_circles(simd, store, block, ahead));
            let mut others = !plain & u64::MAX >> (BLOCK - block.len());
            for at in ones(others) {
                let (a, b) = block[at].slots();
                let (a, b) = (&store.hot[a as usize], &store.hot[b as usize]);
                let misses =
                    (a.is_sensor() | b.is_sensor()) | (simple_overlap(a, b) == Some(false));
                others ^= u64::from(misses) << at;
            }
            fetch_shapes(store, block, others);
            let mut circles = overlapping & u64::MAX >> (BLOCK - block.len());
            self.pairs += circles.count_ones() as usize;
            for at in ones(others) {
                let earlier = circles & ((1 << at) - 1);
                self.add_circles(block, earlier);
                circles ^= earlier;
                let (a, b) = block[at].slots();
                self.add_general(store, (store.id(a), store.id(b)), &[]);
            }
            self.add_circles(block, circles);
            if self.contacts.len() > limit {
                return;
            }
        }
    }

    /// [`CircleContacts::find`] for a block. Meanwhile it fetches the records of the pairs `ahead`,
    /// and room for the contacts.
    #[inline(always)]
    fn test_circles<S: Simd>(
        &mut self,
        simd: S,
        store: &Store,
        block: &[SlotPair],
        ahead: &[SlotPair],
    ) -> [u64; 2] {
        let (whole, rest) = block.as_chunks();
        let mut last = [block[0]; LANES];
        last[..rest.len()].copy_from_slice(rest);
        let end = self.contacts.as_ptr_range().end;
        let [mut plain, mut overlapping] = [[0; BLOCK / LANES]; 2];
        for at in 0..block.len().div_ceil(LANES) {
            if let Some(later) = ahead.as_chunks::<LANES>().0.get(at) {
                for (lane, pair) in later.iter().enumerate() {
                    store.prefetch(pair.slots().0);
                    store.prefetch(pair.slots().1);
                    prefetch::<true, _>(end.wrapping_add(at * LANES + lane));
                }
            }
            [plain[at], overlapping[at]] =
                self.circles.find(simd, &store.hot, at * LANES, whole.get(at).unwrap_or(&last));
        }
        [u64::from_le_bytes(plain), u64::from_le_bytes(overlapping)]
    }

    #[inline]
    fn add_circles(&mut self, block: &[SlotPair], mut set: u64) {
        // A known length spares a check for room each time.
        let circles = &self.circles;
        self.contacts.extend((0..set.count_ones()).map(move |_| {
            let at = set.trailing_zeros() as usize;
            set &= set.wrapping_sub(1);
            circles.get(at, block[at])
        }));
    }

    #[inline(never)]
    fn add_general(&mut self, store: &Store, (a, b): (Id, Id), ignored: &[u16]) {
        let start = self.contacts.len();
        let placed = |id: Id| store.placed(id.slot).ignoring(ignored);
        placed(a).contacts(&placed(b), &mut self.of_shapes, |found| {
            self.contacts.push(Contact::new(a, b, found));
        });
        let added = &mut self.contacts[start..];
        self.pairs += usize::from(!added.is_empty());
        if added.first().is_some_and(|first| first.cell_a.or(first.cell_b).is_some()) {
            // The numbers break ties, which an unstable sort may order differently elsewhere.
            added.sort_unstable_by_key(|contact| {
                let (Contact { normal, depth, .. }, point) = (*contact, contact.points()[0]);
                let bits = [normal.x, normal.y, depth, point.x, point.y].map(f32::to_bits);
                (contact.cell_a, contact.cell_b, contact.piece_a, contact.piece_b, bits)
            });
        }
    }
}
