//! Turns a world into bytes, and back.

use alloc::vec::Vec;
use core::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::World;
use crate::colliders::Colliders;
use crate::crowd::Crowds;
use crate::dynamics::Dynamics;
use crate::error::Result;
use crate::mover::Movers;
use crate::narrow_phase::Events;
use crate::saving::{Contents, Loader, Saver};

/// # Saving
///
/// These need the `serde` feature. With that, a world is also `Serialize` and `Deserialize`, as the
/// same bytes, so it can be a field of your own saved game.
impl World {
    /// Replaces `out` with all that a clone would hold, but for the [method](Self::set_method). The
    /// bytes are the same on every machine.
    ///
    /// ```
    /// use quadrille::{Collider, World};
    ///
    /// let mut world = World::new();
    /// let ball = world.insert(Collider::circle(1.0).rigid().velocity([3.0, 0.0]))?;
    ///
    /// let mut bytes = Vec::new();
    /// world.save(&mut bytes);
    /// let mut loaded = World::load(&bytes)?;
    ///
    /// world.step(0.5, &mut Vec::new())?;
    /// loaded.step(0.5, &mut Vec::new())?;
    /// assert_eq!(loaded.position(ball), world.position(ball));
    /// assert_eq!(loaded.checksum(), world.checksum());
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn save(&self, out: &mut Vec<u8>) {
        let Self {
            colliders,
            events,
            movers,
            crowds,
            dynamics,
            broad_phase: _,
            narrow_phase: _,
            resting_pairs: _,
        } = self;
        Saver::run(Contents::World, out, |out| {
            colliders.save(out);
            events.save(out);
            movers.save(out);
            crowds.save(colliders, out);
            dynamics.save(colliders, out);
        });
    }

    /// The world that [`save`](Self::save) wrote. It goes on as a clone would have, with the same
    /// ids, events and bits.
    ///
    /// Every later version opens it too, with nothing lost that you could have set. If that version
    /// has another solver, it starts that afresh, and sleeping bodies wake.
    ///
    /// # Errors
    ///
    /// [`ShortSave`](crate::Error::ShortSave), [`DamagedSave`](crate::Error::DamagedSave) or
    /// [`NewerSave`](crate::Error::NewerSave), or [`WrongKind`](crate::Error::WrongKind) if the bytes
    /// are something else altogether.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        Loader::run(Contents::World, bytes, |input| {
            let mut colliders = Colliders::load(input)?;
            let events = Events::load(input)?;
            let movers = Movers::load(&mut colliders, input)?;
            let crowds = Crowds::load(&mut colliders, input)?;
            let dynamics = Dynamics::load(&colliders, input)?;
            Ok(Self { colliders, events, movers, crowds, dynamics, ..Self::default() })
        })
    }
}

impl Serialize for World {
    fn serialize<S: Serializer>(&self, to: S) -> core::result::Result<S::Ok, S::Error> {
        let mut bytes = Vec::new();
        self.save(&mut bytes);
        to.serialize_bytes(&bytes)
    }
}

impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(from: D) -> core::result::Result<Self, D::Error> {
        from.deserialize_byte_buf(SavedBytes)
    }
}

struct SavedBytes;

impl<'de> Visitor<'de> for SavedBytes {
    type Value = World;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the bytes of a saved world")
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> core::result::Result<World, E> {
        World::load(bytes).map_err(E::custom)
    }

    /// JSON has bytes as a list of numbers.
    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> core::result::Result<World, A::Error> {
        self.visit_bytes(&Vec::deserialize(de::value::SeqAccessDeserializer::new(list))?)
    }
}
