//! The calls for pairs and contacts, and what a contact says.

use alloc::vec::Vec;

use super::layers::Between;
use super::narrow::overlap;
use super::pair_sort::SlotPair;
use super::placed::Touch;
use super::{Filter, Id, World};
use crate::error::Result;
use crate::math::Vec2;
use crate::shape::{Gap, ShapeContact};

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
    pub(super) fn new(a: Id, b: Id, Touch { contact, cells: [cell_a, cell_b] }: Touch) -> Self {
        let ShapeContact { normal, depth, pieces: [piece_a, piece_b], points, count, .. } = contact;
        Self { a, b, normal, depth, cell_a, cell_b, piece_a, piece_b, points, count }
    }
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
}
