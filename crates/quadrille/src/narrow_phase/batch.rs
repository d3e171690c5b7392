//! Turns candidates into pairs and contacts.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use super::contact::Contact;
use super::placed::simple_overlap;
use crate::broad_phase::SlotPair;
use crate::colliders::{Colliders, Hot, Id, ShapeType, Store};
use crate::error::Result;
use crate::parallel as threads;
use crate::prefetch::prefetch;
use crate::shape::{RawContact, ShapeContact, circles_contact};
use crate::snapshot::{Scratch, state};

/// Pairs are taken this many at a time, while the records of as many more are fetched.
const BLOCK: usize = 32;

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
}

impl NarrowPhase {
    /// Leaves only true pairs among the candidates.
    pub(crate) fn keep_pairs(&mut self, store: &Store, pairs: &mut Vec<SlotPair>) {
        let parts = threads::parts_for(pairs.len());
        threads::share(pairs, &mut alloc::vec![(); parts], |run, ()| {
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
        let parts = threads::parts_for(candidates.len());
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
        threads::share(candidates, buffers, |run, buffer| {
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
        let hot = |pair: SlotPair| {
            let (a, b) = pair.slots();
            (&store.hot[a as usize], &store.hot[b as usize])
        };
        let mut block = [SlotPair::NONE; BLOCK];
        for (start, pairs) in (0..).step_by(BLOCK).zip(candidates.chunks(BLOCK)) {
            let block = &mut block[..pairs.len()];
            block.copy_from_slice(pairs);
            let kept = compact(block, |pair| {
                let (a, b) = hot(pair);
                !(a.is_sensor() | b.is_sensor()) & simple_overlap(a, b).unwrap_or(true)
            });
            // Spread among the tests, the fetches don't wait for each other.
            (kept..BLOCK).for_each(|at| fetch_ahead(store, candidates, start + at));
            for (at, &pair) in block[..kept].iter().enumerate() {
                fetch_ahead(store, candidates, start + at);
                prefetch::<true, _>(self.contacts.as_ptr_range().end.wrapping_add(8));
                let (a, b) = hot(pair);
                let ids = (store.id(pair.slots().0), store.id(pair.slots().1));
                let plain =
                    |hot: &Hot| hot.shape_type == ShapeType::Circle && !hot.has(Hot::ONE_WAY);
                if !(plain(a) && plain(b)) {
                    self.add_general(store, ids, &[]);
                } else if let Some(contact) =
                    circles_contact(a.position, a.half.x, b.position, b.half.x)
                {
                    self.contacts.push(Contact::new(
                        ids.0,
                        ids.1,
                        RawContact { contact, cells: [None; 2] },
                    ));
                    self.pairs += 1;
                }
            }
            if self.contacts.len() > limit {
                return;
            }
        }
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
