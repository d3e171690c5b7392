//! Moves overlapping bodies apart, without changing their velocities.
//!
//! The pushes between bodies are first added up. Each body is then slid by its total among the
//! things that nothing can push, so that a crowd never presses one through a wall.

use super::step::{Step, StepBuffers};
use super::time_of_impact::OVERLAP_ULPS;
use crate::broad_phase::SlotPair;
use crate::colliders::{Id, ShapeType, Store};
use crate::math::{Point, Rotation, Vec2};
use crate::mover::rounding::{round, ulp};
use crate::mover::{Move, MoveSolver, Mover};
use crate::query::{Filter, Query};

/// A few rounds part small clumps at once. Larger ones take a few steps.
const ROUNDS: usize = 4;
/// In radians. Its multiples never line up, so bodies at one point spread out evenly.
const GOLDEN_ANGLE: f32 = 2.399_963;

/// One over a collider's mass, or 0 if nothing can push it.
#[inline]
fn inverse_mass(store: &Store, slot: u32) -> f64 {
    let body = store.body(slot).filter(|_| !store.hot[slot as usize].is_fixed());
    body.map_or(0.0, |body| 1.0 / f64::from(body.mass))
}

impl Step<'_> {
    pub(super) fn separate(&mut self) {
        let StepBuffers { overlaps, pushes, pushed, hits, .. } = &mut *self.buffers;
        if overlaps.is_empty() {
            return;
        }
        let store = &*self.colliders;
        // Each push is zero again by the end, so a step with few overlaps never visits them all.
        pushes.resize(store.bodies.len(), Vec2::ZERO);
        for _ in 0..ROUNDS {
            overlaps.iter().for_each(|&pair| push_apart(store, pair, pushes));
        }
        pushed.clear();
        let slots = overlaps.iter().flat_map(|pair| <[u32; 2]>::from(pair.slots()));
        pushed.extend(slots.filter(|&slot| inverse_mass(store, slot) > 0.0));
        pushed.sort_unstable();
        pushed.dedup();

        for &slot in &*pushed {
            let colliders = &*self.colliders;
            let push = core::mem::take(&mut pushes[colliders.hot[slot as usize].body as usize]);
            let is_immovable = |id: Id, _| inverse_mass(colliders, id.slot) == 0.0;
            let query = Query { colliders, filter: Filter::SOLID.predicate(&is_immovable) };
            hits.clear();
            let position =
                MoveSolver::new(query, slot, None, &Move::by(push), &Mover::top_down(), hits)
                    .push();
            self.colliders.advance(slot, position);
        }
    }
}

/// Adds to two bodies' pushes what it takes to part them, the lighter going the farther.
fn push_apart(store: &Store, pair: SlotPair, pushes: &mut [Vec2]) {
    let (a, b) = pair.slots();
    let shares = [inverse_mass(store, a), inverse_mass(store, b)];
    if shares.contains(&0.0) {
        return;
    }
    let hot = [&store.hot[a as usize], &store.hot[b as usize]];
    let [from, to] = hot.map(|hot| Point::from(hot.position) + pushes[hot.body as usize].into());
    let any_way = || Rotation::radians(GOLDEN_ANGLE * ((a + b) % 4096) as f32).apply(Vec2::X);
    let (normal, depth) = if hot.iter().all(|hot| hot.shape_type == ShapeType::Circle) {
        let reach = f64::from(hot[0].half.x) + f64::from(hot[1].half.x);
        ((to - from).unit().unwrap_or_else(|| any_way().into()), reach - (to - from).length())
    } else {
        let second = store.placed(b).moved_to(round(to));
        let Some(contact) = store.placed(a).moved_to(round(from)).deepest_contact(&second) else {
            return;
        };
        (if from == to { any_way() } else { contact.normal }.into(), contact.depth.into())
    };
    if depth < 0.0 {
        return;
    }
    // A little more, so that they no longer touch once rounded.
    let distance = depth + OVERLAP_ULPS * ulp(from, (to - from).magnitude() + depth);
    for (hot, share) in hot.into_iter().zip([-shares[0], shares[1]]) {
        let push = &mut pushes[hot.body as usize];
        *push = round(Point::from(*push) + normal * (distance * share / (shares[0] + shares[1])));
    }
}
