//! Finds the walls that agents may be pressed against. They stop just short of those, and a game
//! still expects an event. Nothing is remembered, as that would cost every call.

use super::agent::is_solid;
use super::memory::Crowds;
use crate::colliders::{Colliders, Id};
use crate::math::{Aabb, scalar};
use crate::query::{Filter, Query};

/// An agent that slides round a wall strays from it by up to this share of its width.
const GAP: f32 = 1.0 / 128.0;
/// Covers what rounding adds to that, as a share of the coordinates.
const ROUNDING: f32 = 64.0 * f32::EPSILON;

impl Crowds {
    /// Visits each agent and wall whose boxes are near, with the widest gap that counts as touching.
    pub(crate) fn for_each_resting(
        &self,
        colliders: &Colliders,
        mut visit: impl FnMut((Id, Id), f32),
    ) {
        if self.memory.call == 0 {
            return;
        }
        let solids = || (0..).zip(&colliders.hot).filter(|it| is_solid(it.1));
        let gap = |aabb: Aabb| GAP * scalar::min(aabb.size().x, aabb.size().y);
        let (mut counts, mut widest) = ([0; 2], 0.0);
        for (slot, hot) in solids() {
            counts[usize::from(hot.is_agent())] += 1;
            widest =
                scalar::max(widest, if hot.is_agent() { gap(colliders.aabb(slot)) } else { 0.0 });
        }
        // The fewer look for the others.
        let (agents_look, query) =
            (counts[1] < counts[0], Query { colliders, filter: Filter::SOLID });
        for (slot, _) in solids().filter(|it| it.1.is_agent() == agents_look) {
            let aabb = colliders.aabb(slot);
            let reach = widest + ROUNDING * aabb.min.abs().max(aabb.max.abs()).max_element();
            query.asked_by(slot).for_each_in(aabb.grown(reach), |other, other_aabb| {
                if colliders.hot[other as usize].is_agent() != agents_look {
                    let ids = (colliders.id(slot), colliders.id(other));
                    visit(ids, gap(if agents_look { aabb } else { other_aabb }));
                }
            });
        }
    }
}
