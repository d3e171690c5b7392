//! The calls for pairs, contacts and events.

use alloc::vec::Vec;

use super::World;
use crate::broad_phase::SlotPair;
use crate::colliders::{Between, Id};
use crate::error::Result;
use crate::mover::add_resting_pairs;
use crate::narrow_phase::{Contact, Event, overlap};
use crate::query::Filter;
use crate::shape::Gap;

/// # Pairs and contacts
///
/// Two colliders make a pair if they overlap or touch, each one's mask has one of the other's
/// layers, and at least one is not fixed. Lists are cleared first, and sorted by id.
///
/// A mover or a body is a pair with what it stands on or is stopped by, even where rounding has left
/// a gap, and so is an agent with a wall within 1/128 of its width. Such a pair has events, but no contact.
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
        let slots = self.broad_phase.pairs.iter().map(|pair| pair.slots());
        out.extend(slots.map(|(a, b)| (self.colliders.id(a), self.colliders.id(b))));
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
        self.broad_phase.find(&mut self.colliders, Between(first, second), overlap)?;
        self.narrow_phase.pairs = self.make_contacts(out)?;
        Ok(())
    }

    /// Lists the contacts that one collider has, without finding anyone else's. It is `a` in some
    /// and `b` in others. Fails if the id is stale.
    pub fn contacts_of(&mut self, id: Id, out: &mut Vec<Contact>) -> Result<()> {
        self.contacts_of_with(id, Filter::ALL, out)
    }

    /// [`contacts_of`](Self::contacts_of), with only the colliders and tiles that a filter finds.
    pub fn contacts_of_with(
        &mut self,
        id: Id,
        filter: Filter<'_>,
        out: &mut Vec<Contact>,
    ) -> Result<()> {
        out.clear();
        let slot = self.colliders.slot(id)?;
        let hot = self.colliders.hot[slot as usize];
        let mut pairs = core::mem::take(&mut *self.broad_phase.pairs);
        pairs.clear();
        if hot.is_enabled() {
            let filter = filter.for_layers(self.colliders.layers[slot as usize]);
            self.query(filter).for_each_in(self.colliders.aabb(slot), |other, _| {
                if other != slot
                    && !(hot.is_fixed() && self.colliders.hot[other as usize].is_fixed())
                {
                    pairs.push(SlotPair::new(slot, other));
                }
            });
        }
        pairs.sort_unstable();
        let made = self.narrow_phase.contacts_ignoring(
            &self.colliders,
            &pairs,
            filter.ignored_materials,
            out,
        );
        *self.broad_phase.pairs = pairs;
        made
    }

    /// Lists the [pairs](Self::pairs) that began or ended since the last call, sorted by id.
    ///
    /// It compares two moments, so a touch that both begins and ends between calls is not seen.
    ///
    /// ```
    /// use quadrille::{Collider, EventKind, World};
    ///
    /// let mut world = World::new();
    /// world.insert(Collider::circle(1.0).tag(1))?;
    /// let coin = world.insert(Collider::circle(0.5).at([1.0, 0.0]).sensor().tag(2))?;
    ///
    /// let mut events = Vec::new();
    /// world.events(&mut events)?;
    /// assert_eq!(events[0].kind, EventKind::Began);
    ///
    /// world.remove(coin);
    /// world.events(&mut events)?;
    /// assert_eq!((events[0].kind, events[0].tag_b), (EventKind::Ended, 2));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there are more pairs than the [pair limit](Self::set_pair_limit). No event is lost: the
    /// next call that succeeds reports what changed since the last one that did.
    pub fn events(&mut self, out: &mut Vec<Event>) -> Result<()> {
        out.clear();
        self.find_pairs(Between::ALL)?;
        self.events.update(&self.colliders, &self.broad_phase.pairs, out);
        Ok(())
    }

    /// The distance between two colliders and their closest points, whatever their layers. It is
    /// `None` if an id is stale, or names an empty grid.
    pub fn distance(&self, a: Id, b: Id) -> Option<Gap> {
        self.distance_with(a, b, Filter::ALL)
    }

    /// [`distance`](Self::distance), between the tiles that a filter finds. It is `None` also if
    /// the filter leaves no tile in a grid. What it says of whole colliders doesn't apply.
    pub fn distance_with(&self, a: Id, b: Id, filter: Filter<'_>) -> Option<Gap> {
        let (query, a, b) = (self.query(filter), self.colliders.find(a)?, self.colliders.find(b)?);
        query.placed(a).distance(&query.placed(b), f32::INFINITY)
    }

    fn find_pairs(&mut self, between: Between) -> Result<()> {
        self.broad_phase.find(&mut self.colliders, between, overlap)?;
        self.narrow_phase.keep_pairs(&self.colliders, &mut self.broad_phase.pairs);
        let (colliders, pairs) = (&self.colliders, &mut *self.broad_phase.pairs);
        let resting = |visit: &mut dyn FnMut((Id, Id), f32)| {
            let exact = self.movers.resting(colliders).chain(self.dynamics.bouncing.resting());
            let soft = self.dynamics.rigid.resting(colliders, self.dynamics.gravity);
            exact.map(|ids| (ids, 0.0)).chain(soft).for_each(|(ids, gap)| visit(ids, gap));
            self.crowds.for_each_resting(colliders, visit);
        };
        add_resting_pairs(colliders, between, resting, &mut self.resting_pairs, pairs);
        self.narrow_phase.pairs = pairs.len();
        if pairs.len() > colliders.pair_limit { Err(colliders.too_many("pairs")) } else { Ok(()) }
    }

    fn make_contacts(&mut self, out: &mut Vec<Contact>) -> Result<usize> {
        self.narrow_phase.make_contacts(&self.colliders, &mut self.broad_phase.pairs, out)
    }
}
