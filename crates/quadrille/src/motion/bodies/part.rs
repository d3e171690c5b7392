//! Moves overlapping bodies apart, without changing their velocities.
//!
//! The pushes between bodies are first added up. Each body is then slid by its total among the
//! things that nothing can push, so that a crowd never presses one through a wall.

use super::Step;
use super::forecast::OVERLAP_GRAINS;
use crate::math::{Rotation, Vec2};
use crate::motion::rounding::{grain, round};
use crate::motion::trip::Trip;
use crate::motion::{Move, Mover};
use crate::shape::Point;
use crate::world::{Filter, Form, Id, SlotPair, StepBuffers, Store};

/// A few rounds part small clumps at once. Larger ones take a few steps.
const ROUNDS: usize = 4;
/// In radians. Its multiples never line up, so bodies at one point spread out evenly.
const GOLDEN_ANGLE: f32 = 2.399_963;

/// One over a collider's mass, or 0 if nothing can push it.
#[inline]
fn lightness(store: &Store, slot: u32) -> f64 {
    let body = store.body(slot).filter(|_| !store.hot[slot as usize].is_fixed());
    body.map_or(0.0, |body| 1.0 / f64::from(body.mass))
}

impl Step<'_> {
    pub(super) fn part(&mut self) {
        let StepBuffers { overlaps, pushes, pushed, hits, .. } = &mut *self.buffers;
        if overlaps.is_empty() {
            return;
        }
        let store = &self.world.store;
        // Each push is zero again by the end, so a step with few overlaps never visits them all.
        pushes.resize(store.bodies.len(), Vec2::ZERO);
        for _ in 0..ROUNDS {
            overlaps.iter().for_each(|&pair| push_apart(store, pair, pushes));
        }
        pushed.clear();
        let slots = overlaps.iter().flat_map(|pair| <[u32; 2]>::from(pair.slots()));
        pushed.extend(slots.filter(|&slot| lightness(store, slot) > 0.0));
        pushed.sort_unstable();
        pushed.dedup();

        for &slot in &*pushed {
            let world = &*self.world;
            let push = core::mem::take(&mut pushes[world.store.hot[slot as usize].body as usize]);
            let is_immovable = |id: Id, _| lightness(&world.store, id.slot) == 0.0;
            let query = world.query(Filter::SOLID.predicate(&is_immovable));
            hits.clear();
            let position =
                Trip::new(query, slot, &Move::by(push), &Mover::top_down(), hits).shove();
            self.world.store.hot[slot as usize].position = position;
        }
    }
}

/// Adds to two bodies' pushes what it takes to part them, the lighter going the farther.
fn push_apart(store: &Store, pair: SlotPair, pushes: &mut [Vec2]) {
    let (a, b) = pair.slots();
    let shares = [lightness(store, a), lightness(store, b)];
    if shares.contains(&0.0) {
        return;
    }
    let hot = [&store.hot[a as usize], &store.hot[b as usize]];
    let [from, to] = hot.map(|hot| Point::from(hot.position) + pushes[hot.body as usize].into());
    let any_way = || Rotation::radians(GOLDEN_ANGLE * ((a + b) % 4096) as f32).apply(Vec2::X);
    let (normal, depth) = if hot.iter().all(|hot| hot.form == Form::Circle) {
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
    let distance = depth + OVERLAP_GRAINS * grain(from, (to - from).magnitude() + depth);
    for (hot, share) in hot.into_iter().zip([-shares[0], shares[1]]) {
        let push = &mut pushes[hot.body as usize];
        *push = round(Point::from(*push) + normal * (distance * share / (shares[0] + shares[1])));
    }
}
