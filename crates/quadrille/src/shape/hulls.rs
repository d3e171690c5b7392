//! A shape as its convex hulls, for the parts that work with lines between things.

use super::convex::{Hull, Separation};
use super::repr::Shape;
use crate::math::{Aabb, Each, Frame, Point, Pose, bounds};

impl Shape {
    /// Visits each convex piece that may be in an area, placed in the world.
    pub(crate) fn for_each_hull(&self, at: Pose, area: Aabb, mut visit: impl FnMut(&Hull)) {
        let frame = Frame::from(at);
        let Some(composite) = self.composite() else { return visit(&self.hull(frame)) };
        let area = [area.min, area.max].each(Point::from);
        let is_near = |node| bounds::overlap(bounds::placed(node, frame), area);
        composite.piece_tree.any(is_near, |piece| {
            let (shape, pose) = &composite.pieces[piece];
            visit(&shape.hull(frame.child((*pose).into())));
            false
        });
    }

    /// The normal towards another shape and their signed distance, if both are convex.
    pub(crate) fn separation(
        &self,
        at: Pose,
        other: &Self,
        other_at: Pose,
    ) -> Option<(Point, f64)> {
        if self.composite().is_some() || other.composite().is_some() {
            return None;
        }
        let frame = Frame::from(at);
        let other = other.hull(frame.relative(other_at.into()));
        let found = Separation::between(&self.hull(Frame::IDENTITY), &other);
        Some((frame.turn(found.normal), found.distance))
    }
}
