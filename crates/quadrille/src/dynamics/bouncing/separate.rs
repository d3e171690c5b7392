//! Chooses the pushes that part overlapping bodies, without changing their velocities. It moves
//! nothing: `settle` makes each push, as a checked move.

use super::step::{Step, StepBuffers};
use super::time_of_impact::OVERLAP_ULPS;
use crate::broad_phase::SlotPair;
use crate::colliders::{ShapeType, Store};
use crate::math::{Point, Vec2};
use crate::mover::any_way;
use crate::mover::rounding::{round, ulp};

/// A few rounds part small clumps at once. Larger ones take a few steps.
const ROUNDS: usize = 4;

impl Step<'_> {
    /// Fills `pushes` from `overlaps`, and lists their bodies in `pushed`.
    pub(super) fn choose_pushes(&mut self) {
        let (StepBuffers { overlaps, pushes, pushed, .. }, store) =
            (&mut *self.buffers, &*self.colliders);
        if overlaps.is_empty() {
            return;
        }
        // Each push is zero again by the end, so a step with few overlaps never visits them all.
        pushes.resize(store.bodies.len(), Vec2::ZERO);
        for _ in 0..ROUNDS {
            overlaps.iter().for_each(|&pair| push_apart(store, pair, pushes));
        }
        let slots = overlaps.iter().flat_map(|pair| <[u32; 2]>::from(pair.slots()));
        pushed
            .extend(slots.filter(|&slot| store.inverse_mass(slot) > 0.0).map(|slot| (slot, None)));
    }
}

/// Adds to two bodies' pushes what it takes to part them, the lighter going the farther.
fn push_apart(store: &Store, pair: SlotPair, pushes: &mut [Vec2]) {
    let (a, b) = pair.slots();
    let shares = [store.inverse_mass(a), store.inverse_mass(b)];
    if shares.contains(&0.0) {
        return;
    }
    let hot = [&store.hot[a as usize], &store.hot[b as usize]];
    let [from, to] = hot.map(|hot| Point::from(hot.position) + pushes[hot.body as usize].into());
    let any_way = || any_way(a + b);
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
