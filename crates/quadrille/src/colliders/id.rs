//! The name by which a world knows a collider.

use core::fmt;
use core::num::NonZeroU32;

/// Names one collider of one [`World`](crate::World), and of that world's clones. In another
/// world it may name some other collider.
///
/// An id is never given out twice, so one whose collider was removed gets an error or `None`.
/// The same inserts and removals give the same ids on every machine. Until something is removed,
/// ids rise in order of insertion.
///
/// ```
/// use quadrille::{Collider, Id, World};
///
/// let mut world = World::new();
/// let id = world.insert(Collider::circle(1.0))?;
/// assert_eq!(Id::from_bits(id.to_bits()), Some(id));
///
/// world.remove(id);
/// world.insert(Collider::circle(1.0))?;
/// assert_eq!(world.position(id), None);
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id {
    // The slot comes first, so that sorting slots sorts ids.
    pub(crate) slot: u32,
    pub(crate) generation: NonZeroU32,
}

impl Id {
    /// The id as a number, to save or to pass to another language. It is never 0, and sorts as
    /// ids do.
    #[inline]
    pub const fn to_bits(self) -> u64 {
        (self.slot as u64) << 32 | self.generation.get() as u64
    }

    /// Undoes [`to_bits`](Self::to_bits). Gives `None` for bits that no id can have, such as 0.
    #[inline]
    pub const fn from_bits(bits: u64) -> Option<Self> {
        match NonZeroU32::new(bits as u32) {
            Some(generation) => Some(Self { slot: (bits >> 32) as u32, generation }),
            None => None,
        }
    }

    /// From the generation of an occupied slot, which is never 0.
    #[inline]
    pub(crate) fn new(slot: u32, generation: u32) -> Self {
        Self { slot, generation: NonZeroU32::new(generation).unwrap_or(NonZeroU32::MAX) }
    }

    /// The other of two ids, if this is one of them.
    #[inline]
    pub(crate) fn partner_in(self, a: Self, b: Self) -> Option<Self> {
        if self == a { Some(b) } else { (self == b).then_some(a) }
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Id({}v{})", self.slot, self.generation)
    }
}
