//! What rigid bodies must know of a mover: whether it stops them, and how it is being carried.

use super::changes::Changes;
use super::edits::Colliders;
use super::id::Id;
use super::records::Hot;
use super::store::Store;
use crate::math::Vec2;

/// A body of more than this many times a mover's mass pushes it aside.
const MUCH_HEAVIER: f32 = 8.0;

/// A mover that has a mass, or that rides a rigid body. Any other is a plain wall to them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Actor {
    /// Infinite if it has none.
    pub(crate) mass: f32,
    /// The last rigid body that it rode, and the heaviest, since it stood on anything else.
    pub(crate) decks: [Option<Id>; 2],
    /// That of its deck, which it has yet to follow.
    pub(crate) velocity: Vec2,
}

impl Actor {
    pub(crate) const WALL: Self =
        Self { mass: f32::INFINITY, decks: [None; 2], velocity: Vec2::ZERO };
}

impl Store {
    /// Whether a rigid body goes on through a mover, and leaves it to get out of the way.
    #[inline]
    pub(crate) fn overruns(&self, body: u32, mover: u32) -> bool {
        self.actors.get(mover).is_some_and(|actor| {
            let is_heavier =
                self.rigids.get(body).is_some_and(|it| it.mass > MUCH_HEAVIER * actor.mass);
            is_heavier || actor.decks.contains(&self.occupant(body))
        })
    }

    /// Whether a collider is a rigid body that contacts move.
    #[inline]
    pub(crate) fn is_dynamic(&self, slot: u32) -> bool {
        let hot = &self.hot[slot as usize];
        hot.has(Hot::RIGID)
            && hot.is_free()
            && self.rigids.get(slot).is_some_and(|it| it.mass.is_finite())
    }

    /// The velocity and spin that rigid bodies see a collider move with.
    #[inline]
    pub(crate) fn motion(&self, slot: u32) -> (Vec2, f32) {
        match self.actors.get(slot) {
            _ if !self.hot[slot as usize].is_free() => (Vec2::ZERO, 0.0),
            Some(actor) if actor.velocity != Vec2::ZERO => (actor.velocity, 0.0),
            _ => self.velocity(slot),
        }
    }
}

impl Colliders {
    pub(crate) fn set_actor(&mut self, slot: u32, actor: Actor) {
        let old = self.store.actors.get(slot).copied().unwrap_or(Actor::WALL);
        if actor != old {
            self.store.actors.set_or_remove(slot, Some(actor).filter(|&it| it != Actor::WALL));
            let is_same = (actor.mass, actor.decks) == (old.mass, old.decks);
            self.changes.note(slot, if is_same { Changes::PUSHED } else { Changes::ALTERED });
        }
    }
}
