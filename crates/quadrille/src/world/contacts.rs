//! The narrow phase: turns candidates into pairs and contacts.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use super::layers::Between;
use super::pair_sort::SlotPair;
use super::placed::{Touch, simple_overlap};
use super::store::{Form, Hot, Store};
use super::{Filter, Id, World, threads};
use crate::error::Result;
use crate::math::Vec2;
use crate::prefetch::prefetch;
use crate::shape::{Gap, ShapeContact, circles_contact};

/// Pairs are taken this many at a time, while the records of as many more are fetched.
const BLOCK: usize = 32;

/// Where two solid colliders overlap, and how to part them.
///
/// A pair that includes a grid, a chain or another shape of several pieces may have several, as a
/// box in a corner needs two normals.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The lower id.
    pub a: Id,
    /// The higher id.
    pub b: Id,
    /// A unit vector from `a` to `b`. Moving `b` along it by `depth` parts them.
    pub normal: Vec2,
    /// How far they overlap; 0 if they only touch.
    pub depth: f32,
    /// The cell of `a`, if that is a tile grid.
    pub cell_a: Option<[i32; 2]>,
    /// The cell of `b`, if that is a tile grid.
    pub cell_b: Option<[i32; 2]>,
    /// The piece of `a`, as [`Shape::pieces`](crate::Shape::pieces) lists them.
    pub piece_a: u32,
    /// The piece of `b`.
    pub piece_b: u32,
    points: [Vec2; 2],
    count: u8,
}

impl Contact {
    /// The collider that is not `id`, or `None` if neither is.
    pub fn other(&self, id: Id) -> Option<Id> {
        id.partner_in(self.a, self.b)
    }

    /// One point midway between the surfaces, or two where edges lie along each other.
    pub fn points(&self) -> &[Vec2] {
        &self.points[..usize::from(self.count)]
    }

    #[inline]
    fn new(a: Id, b: Id, Touch { contact, cells: [cell_a, cell_b] }: Touch) -> Self {
        let ShapeContact { normal, depth, pieces: [piece_a, piece_b], points, count, .. } = contact;
        Self { a, b, normal, depth, cell_a, cell_b, piece_a, piece_b, points, count }
    }
}

/// One buffer for each thread.
#[derive(Debug, Default)]
pub(super) struct ContactBuffers(Vec<ContactBuffer>);

impl ContactBuffers {
    /// The first `count` buffers, emptied.
    fn first(&mut self, count: usize) -> &mut [ContactBuffer] {
        if self.0.len() < count {
            self.0.resize_with(count, ContactBuffer::default);
        }
        for buffer in &mut self.0[..count] {
            buffer.contacts.clear();
            buffer.pairs = 0;
        }
        &mut self.0[..count]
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

/// # Pairs and contacts
///
/// Two colliders make a pair if they overlap or touch, each one's mask has one of the other's
/// layers, and at least one is not fixed. Lists are cleared first, and sorted by id.
///
/// A mover or a body may stop a rounding error short of what it runs into, and then they are
/// no pair. For those, read the hits of the move or the impacts of the step.
///
/// A call that finds more than the [pair limit](Self::set_pair_limit) fails, with its list empty.
impl World {
    /// Lists every pair once, lower id first. The shapes overlap, not just their boxes.
    pub fn pairs(&mut self, out: &mut Vec<(Id, Id)>) -> Result<()> {
        self.pairs_between(u64::MAX, u64::MAX, out)
    }

    /// Lists the pairs that have one collider on a layer of `first` and the other on a layer of
    /// `second`, without paying for the rest. The lower id still comes first.
    ///
    /// ```
    /// use quadrille::{Collider, World};
    ///
    /// const SHIPS: u64 = 1 << 0;
    /// const BULLETS: u64 = 1 << 1;
    ///
    /// let mut world = World::new();
    /// let ship = world.insert(Collider::rect(4.0, 2.0).layers(SHIPS))?;
    /// let bullet = world.insert(Collider::circle(0.1).at([1.5, 0.0]).layers(BULLETS))?;
    /// world.insert(Collider::rect(4.0, 2.0).at([-3.0, 0.0]).layers(SHIPS))?;
    ///
    /// let mut pairs = Vec::new();
    /// world.pairs_between(SHIPS, BULLETS, &mut pairs)?;
    /// assert_eq!(pairs, [(ship, bullet)]);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn pairs_between(
        &mut self,
        first: u64,
        second: u64,
        out: &mut Vec<(Id, Id)>,
    ) -> Result<()> {
        out.clear();
        self.find_pairs(Between(first, second))?;
        let slots = self.candidates.pairs.iter().map(|pair| pair.slots());
        out.extend(slots.map(|(a, b)| (self.store.id(a), self.store.id(b))));
        Ok(())
    }

    /// Lists the contacts of every pair, sorted by ids and then by cell or piece. Sensors and
    /// one-way things make none.
    ///
    /// ```
    /// use quadrille::{Collider, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let left = world.insert(Collider::circle(1.0))?;
    /// let right = world.insert(Collider::circle(1.0).at([1.5, 0.0]))?;
    ///
    /// let mut contacts = Vec::new();
    /// world.contacts(&mut contacts)?;
    /// for contact in &contacts {
    ///     let push = contact.normal * contact.depth;
    ///     world.set_position(contact.b, world.position(contact.b).unwrap() + push)?;
    /// }
    /// assert_eq!(contacts[0].other(left), Some(right));
    /// assert_eq!(world.position(right), Some(Vec2::new(2.0, 0.0)));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn contacts(&mut self, out: &mut Vec<Contact>) -> Result<()> {
        self.contacts_between(u64::MAX, u64::MAX, out)
    }

    /// Lists the contacts of the pairs that [`pairs_between`](Self::pairs_between) would.
    pub fn contacts_between(
        &mut self,
        first: u64,
        second: u64,
        out: &mut Vec<Contact>,
    ) -> Result<()> {
        out.clear();
        self.find_candidates(Between(first, second), overlap)?;
        self.last_search.pairs = self.make_contacts(out)?;
        Ok(())
    }

    /// Lists the contacts that one collider has, without finding anyone else's. It is `a` in some
    /// and `b` in others. Fails if the id is stale.
    pub fn contacts_of(&mut self, id: Id, out: &mut Vec<Contact>) -> Result<()> {
        out.clear();
        let slot = self.store.slot(id)?;
        let hot = self.store.hot[slot as usize];
        let mut pairs = core::mem::take(&mut self.candidates.pairs);
        pairs.clear();
        if hot.is_enabled() {
            let filter = Filter::ALL.exclude(id).for_layers(self.store.layers[slot as usize]);
            self.query(filter).for_each_in(self.store.aabb(slot), |other, _| {
                if !(hot.is_fixed() && self.store.hot[other as usize].is_fixed()) {
                    pairs.push(SlotPair::new(slot, other));
                }
            });
        }
        pairs.sort_unstable();
        self.candidates.pairs = pairs;
        self.make_contacts(out).map(drop)
    }

    /// The distance between two colliders and their closest points, whatever their layers. It is
    /// `None` if an id is stale, or names an empty grid.
    pub fn distance(&self, a: Id, b: Id) -> Option<Gap> {
        let (a, b) = (self.store.find(a)?, self.store.find(b)?);
        self.store.placed(a).distance(&self.store.placed(b), f32::INFINITY)
    }

    /// Leaves only true pairs in `self.candidates.pairs`.
    pub(super) fn find_pairs(&mut self, between: Between) -> Result<()> {
        self.find_candidates(between, overlap)?;
        let (store, pairs) = (&self.store, &mut self.candidates.pairs);
        let parts = threads::parts_for(pairs.len());
        threads::share(pairs, &mut alloc::vec![(); parts], |run, ()| {
            for at in 0..run.len() {
                fetch_ahead(store, run, at);
                run[at] = select_unpredictable(overlap(store, run[at]), run[at], SlotPair::NONE);
            }
        });
        self.last_search.pairs = sift(pairs, |pair| pair != SlotPair::NONE);
        pairs.truncate(self.last_search.pairs);
        Ok(())
    }

    /// Fills an empty list from the candidates. Returns how many pairs had contacts.
    fn make_contacts(&mut self, out: &mut Vec<Contact>) -> Result<usize> {
        let (store, limit) = (&self.store, self.pair_limit);
        let buffers = self.contact_buffers.first(threads::parts_for(self.candidates.pairs.len()));
        // The first thread writes straight into the caller's list.
        core::mem::swap(out, &mut buffers[0].contacts);
        threads::share(&mut self.candidates.pairs, buffers, |run, buffer| {
            buffer.add_all(store, run, limit);
        });
        let total: usize = buffers.iter().map(|buffer| buffer.contacts.len()).sum();
        core::mem::swap(out, &mut buffers[0].contacts);
        if total > limit {
            out.clear();
            return Err(self.too_many("contacts"));
        }
        buffers[1..].iter().for_each(|buffer| out.extend_from_slice(&buffer.contacts));
        Ok(buffers.iter().map(|buffer| buffer.pairs).sum())
    }
}

#[inline]
fn overlap(store: &Store, pair: SlotPair) -> bool {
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
fn sift(pairs: &mut [SlotPair], keep: impl Fn(SlotPair) -> bool) -> usize {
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
            let kept = sift(block, |pair| {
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
                let plain = |hot: &Hot| hot.form == Form::Circle && !hot.has(Hot::ONE_WAY);
                if !(plain(a) && plain(b)) {
                    self.add_general(store, ids);
                } else if let Some(contact) =
                    circles_contact(a.position, a.half.x, b.position, b.half.x)
                {
                    self.contacts.push(Contact::new(
                        ids.0,
                        ids.1,
                        Touch { contact, cells: [None; 2] },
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
    fn add_general(&mut self, store: &Store, (a, b): (Id, Id)) {
        let start = self.contacts.len();
        store.placed(a.slot).contacts(&store.placed(b.slot), &mut self.of_shapes, |touch| {
            self.contacts.push(Contact::new(a, b, touch));
        });
        let added = &mut self.contacts[start..];
        self.pairs += usize::from(!added.is_empty());
        if added.first().is_some_and(|first| first.cell_a.or(first.cell_b).is_some()) {
            // The numbers break ties, which an unstable sort may order differently elsewhere.
            added.sort_unstable_by_key(|contact| {
                let Contact { normal, depth, points: [point, _], .. } = *contact;
                let bits = [normal.x, normal.y, depth, point.x, point.y].map(f32::to_bits);
                (contact.cell_a, contact.cell_b, contact.piece_a, contact.piece_b, bits)
            });
        }
    }
}
