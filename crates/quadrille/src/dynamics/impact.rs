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
    /// The impulse that `b` took along the normal, and `a` against it. It suits breaking things.
    pub impulse: f32,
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

    pub(super) fn flipped(self) -> Self {
        let Self { a, b, tag_a, tag_b, cell_a, cell_b, normal, .. } = self;
        let normal = Vec2::ZERO - normal;
        Self {
            a: b,
            b: a,
            tag_a: tag_b,
            tag_b: tag_a,
            cell_a: cell_b,
            cell_b: cell_a,
            normal,
            ..self
        }
    }

    /// By time and then by id. The rest breaks ties, which an unstable sort may order differently
    /// elsewhere.
    pub(super) fn order(&self) -> impl Ord + use<> {
        let rest =
            [self.point.x, self.point.y, self.normal.x, self.normal.y, self.speed, self.impulse];
        ((self.fraction + 0.0).to_bits(), self.a, self.b, rest.map(f32::to_bits))
    }
}
