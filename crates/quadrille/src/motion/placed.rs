//! What moving needs to know of a placed shape or grid, beyond the world's own tests.

use alloc::vec::Vec;

use crate::math::{Rotation, Vec2};
use crate::shape::{Point, ShapeContact};
use crate::world::{Placed, Solid};

impl Placed<'_> {
    /// The same thing, somewhere else.
    #[inline]
    pub(super) fn moved_to(mut self, position: Vec2) -> Self {
        self.pose.position = position;
        self
    }

    /// How far it reaches from its position in a unit direction.
    pub(super) fn extent(self, direction: Point) -> f64 {
        let mut turned = self.moved_to(Vec2::ZERO);
        turned.pose.rotation =
            Rotation::from_unit(direction.to_vec2()).inverse() * self.pose.rotation;
        turned.aabb().max.x.into()
    }

    /// The deepest contact, with its normal from this to `other`.
    pub(super) fn deepest_contact(&self, other: &Self) -> Option<ShapeContact> {
        if let (Solid::Shape(a), Solid::Shape(b)) = (self.solid, other.solid) {
            return a.contact(self.pose, b, other.pose);
        }
        let mut deepest: Option<ShapeContact> = None;
        // Only two shapes use the buffer, so it never allocates.
        self.contacts(other, &mut Vec::new(), |touch| {
            if deepest.is_none_or(|deepest| touch.contact.depth > deepest.depth) {
                deepest = Some(touch.contact);
            }
        });
        deepest
    }
}
