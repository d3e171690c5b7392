//! Where a mover's weight bears on a rigid body.
//!
//! A flat foot touches a tilted deck at its higher corner. Weight put there would tilt the deck the
//! other way, and so rock it for ever. It is put under the middle of the foot instead.

use super::rounding::round;
use crate::colliders::{Colliders, Id};
use crate::math::{Point, Vec2, max, min, scalar};

/// A body is underfoot if it is within this share of the mover's breadth.
const NEAR: f32 = 1.0 / 16.0;
/// A body under this share of the mover's mass would be flung by its whole weight at once.
const LIGHTEST_PLANK: f32 = 1.0 / 16.0;

/// A mover on a rigid body.
pub(super) struct Footing {
    pub(super) deck: Id,
    /// Where it weighs on that.
    pub(super) point: Vec2,
    /// Another body that it touches, such as the next plank of a bridge.
    neighbour: Option<Id>,
}

impl Footing {
    /// For the mover in `slot`, which touches its deck at `contact`, and has lately `touched` others.
    pub(super) fn new(
        colliders: &Colliders,
        slot: u32,
        (deck, contact): (Id, Vec2),
        touched: impl IntoIterator<Item = Id>,
        down: Point,
    ) -> Self {
        let size = colliders.aabb(slot).size();
        let near = NEAR * scalar::min(size.x, size.y);
        let is_near = |other: u32| {
            colliders.is_dynamic(other)
                && (colliders.placed(slot).distance(&colliders.placed(other), near))
                    .is_some_and(|gap| gap.distance <= near)
        };
        let neighbour =
            touched.into_iter().find(|&id| id != deck && colliders.find(id).is_some_and(is_near));

        let (side, contact) = (down.perp(), Point::from(contact));
        let span = |slot: u32| {
            let aabb = colliders.aabb(slot);
            let middle = (Point::from(aabb.center()) - contact).dot(side);
            let half = 0.5 * Point::from(aabb.size()).dot(side.abs());
            [middle - half, middle + half]
        };
        let (foot, own) = (span(slot), span(deck.slot));
        let other = neighbour.map_or(own, |id| span(id.slot));
        // What overhangs bears nothing, so a toe on a crate's edge doesn't tip it.
        let borne = [max(foot[0], min(own[0], other[0])), min(foot[1], max(own[1], other[1]))];
        let shift = min(max(0.5 * (borne[0] + borne[1]), own[0]), own[1]);
        Self { deck, point: round(contact + side * shift), neighbour }
    }

    /// Whether the load that was found for `old` holds here too. A foot across two planks stands on
    /// each in turn, and would set them bouncing if it took its weight off at every change.
    pub(super) fn follows(&self, colliders: &Colliders, old: Id, mass: f32) -> bool {
        let mass_of = |id: Id| colliders.rigids.get(id.slot).map_or(0.0, |it| it.mass);
        let are_planks = || {
            let (new, old) = (mass_of(self.deck), mass_of(old));
            new >= LIGHTEST_PLANK * mass && (0.5 * old..=2.0 * old).contains(&new)
        };
        old == self.deck || (self.neighbour == Some(old) && are_planks())
    }
}
