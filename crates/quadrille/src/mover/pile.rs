//! Tells a mover's peers from the level, and lets a pile of them on one spot pass through each other.

use core::ops::ControlFlow;

use super::depenetrate::SMALL_SHARE;
use super::obstacles::Obstacles;
use super::rounding::along;
use super::solver::MoveSolver;
use crate::math::{Aabb, Point, Rotation, Vec2};
use crate::narrow_phase::Placed;

/// With more of its like than this over its middle, a mover is in a pile, which no push would part.
pub(super) const MOST_PEERS: usize = 3;
/// In radians. Its multiples never line up, so things at one point spread out evenly.
const GOLDEN_ANGLE: f32 = 2.399_963;

/// A direction of its own for each number, for things that have nothing else to part them.
pub(crate) fn any_way(number: u32) -> Vec2 {
    Rotation::radians(GOLDEN_ANGLE * (number % 4096) as f32).apply(Vec2::X)
}

impl MoveSolver<'_> {
    /// Lets a mover in a pile of its like pass through them. If it has nowhere to go, it drifts.
    #[inline(never)]
    pub(super) fn leave_pile(&mut self) {
        let (obstacles, mut peers) = (&self.obstacles, 0);
        let middle = Aabb::point(obstacles.aabb_at(self.position).center());
        let flow = obstacles.query.try_each_in(middle, |slot, _| {
            let (other, caster) =
                (self.colliders.placed(slot), obstacles.caster.moved_to(self.position));
            let is_over = |cast| obstacles.blocking(slot, &other, cast, &mut |_| {}).is_some();
            let inside =
                |it: &Placed<'_>| caster.cast(Vec2::ZERO, it, 0.0).filter(|it| it.started_inside);
            peers += usize::from(slot != self.slot && obstacles.is_alike(slot) && is_over(inside));
            if peers > MOST_PEERS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if flow.is_break() {
            (self.obstacles.is_piled, self.squeezed) = (true, true);
            self.obstacles.gather_near(self.position, self.request.delta);
            let level = |motion: Point| {
                if self.up == Point::ZERO { motion } else { along(motion, self.up) }
            };
            if level(self.intent) == Point::ZERO {
                let drift = level(any_way(self.slot).into()) * (SMALL_SHARE * self.breadth());
                self.be_moved(drift, Point::ZERO);
            }
        }
    }
}

impl Obstacles<'_> {
    /// Whether a collider is free, solid from every side, and about the size of the mover.
    #[inline]
    fn is_alike(&self, slot: u32) -> bool {
        let hot = &self.colliders().hot[slot as usize];
        let (own, size) = (self.extent.size(), self.colliders().aabb(slot).size());
        let is_within = |a: Vec2, b: Vec2| (a.x <= 3.0 * b.x) & (a.y <= 3.0 * b.y);
        !(hot.is_fixed() | hot.may_have_ledges()) & is_within(own, size) & is_within(size, own)
    }

    fn is_mover(&self, slot: u32) -> bool {
        self.cargo.is_some_and(|cargo| cargo.movers.last_moves.get(slot).is_some())
    }

    /// Whether a collider seems to be another actor, and not a part of the level.
    pub(super) fn is_peer(&self, slot: u32) -> bool {
        self.is_alike(slot)
            && (self.is_mover(slot) || self.colliders().body(slot).is_some() || self.is_twin(slot))
    }

    pub(super) fn is_twin(&self, slot: u32) -> bool {
        let shape = |slot: u32| self.colliders().cold[slot as usize].geometry.shape();
        shape(slot).is_some() && shape(slot) == shape(self.slot)
    }

    /// Those of a pile that have yet to make their first move are known by where they are.
    #[inline]
    pub(super) fn is_passed_in_pile(&self, slot: u32) -> bool {
        let middle = || self.aabb_at(self.past.origin).center();
        self.is_piled
            && self.is_alike(slot)
            && (self.is_mover(slot) || self.colliders().aabb(slot).contains_point(middle()))
    }
}
