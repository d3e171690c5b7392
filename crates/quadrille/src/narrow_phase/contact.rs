//! What a contact says.

use crate::colliders::Id;
use crate::math::Vec2;
use crate::shape::{RawContact, ShapeContact};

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
    pub(super) fn new(
        a: Id,
        b: Id,
        RawContact { contact, cells: [cell_a, cell_b] }: RawContact,
    ) -> Self {
        let ShapeContact { normal, depth, pieces: [piece_a, piece_b], points, count, .. } = contact;
        Self { a, b, normal, depth, cell_a, cell_b, piece_a, piece_b, points, count }
    }
}
