//! How a step reports what met.

use crate::colliders::Id;
use crate::math::Vec2;

/// A body meeting something during [`World::step`](crate::World::step).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The lower id.
    pub a: Id,
    /// The higher id.
    pub b: Id,
    /// The tag of `a`.
    pub tag_a: u64,
    /// The tag of `b`.
    pub tag_b: u64,
    /// How much of the step had passed, from 0 to 1.
    pub fraction: f32,
    /// Where they met.
    pub point: Vec2,
    /// A unit vector from `a` to `b`.
    pub normal: Vec2,
    /// How fast they were closing along the normal, which suits a sound's volume or damage.
    pub speed: f32,
    /// The cell of `a`, if that is a tile grid.
    pub cell_a: Option<[i32; 2]>,
    /// The cell of `b`, if that is a tile grid.
    pub cell_b: Option<[i32; 2]>,
}

impl Impact {
    /// The collider that is not `id`, or `None` if neither is.
    pub fn other(&self, id: Id) -> Option<Id> {
        id.partner_in(self.a, self.b)
    }
}
