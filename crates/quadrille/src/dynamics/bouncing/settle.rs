//! The checked moves of a step, which put bodies right where impacts can't.
//!
//! Before the impacts, bodies are pushed out of whatever the game has moved into them. After, those
//! that jammed slide for the rest of the step, and each that may be in a wall or have slipped into a
//! ledge is pushed out of it, and by whatever parts it from other bodies. A push is checked against
//! all that can't be pushed itself, so a crowd never presses a body through a wall.

use alloc::vec::Vec;

use super::step::Step;
use super::trajectory::{STILL, Trajectory};
use crate::broad_phase::SlotPair;
use crate::colliders::{Colliders, Hot, Id};
use crate::dynamics::impact::Impact;
use crate::math::{Point, Vec2, min};
use crate::mover::rounding::{enters, round};
use crate::mover::{Past, Push, Pushed, are_touching};
use crate::query::{Filter, Query};

/// Whether a collider is one that a body's pushes must respect.
fn is_wall(colliders: &Colliders, slot: u32) -> bool {
    colliders.inverse_mass(slot) == 0.0 || colliders.hot[slot as usize].has(Hot::ONE_WAY)
}

/// Whether a collider is a body that walls push. A one-way body meets only what comes at its face.
fn is_pushed(colliders: &Colliders, slot: u32) -> bool {
    !(is_wall(colliders, slot) || colliders.hot[slot as usize].is_sensor())
}

impl Step<'_> {
    /// Lists each body of these pairs that walls push, if it and a wall are `wanted`.
    fn suspect(&mut self, pairs: &[SlotPair], wanted: impl Fn(&Colliders, u32) -> bool) {
        let colliders = &*self.colliders;
        for (a, b) in pairs.iter().map(|pair| pair.slots()) {
            if wanted(colliders, a) || wanted(colliders, b) {
                let is_suspect = |&(body, wall): &(u32, u32)| {
                    is_pushed(colliders, body) && is_wall(colliders, wall)
                };
                self.buffers.pushed.extend(
                    [(a, b), (b, a)].iter().filter(|it| is_suspect(it)).map(|it| (it.0, None)),
                );
            }
        }
    }

    /// Sorts the list of bodies to push, and takes it. A body is in it once for each
    /// surface that it rests on, or else just once.
    fn take_pushed(&mut self) -> Vec<(u32, Option<Vec2>)> {
        let mut pushed = core::mem::take(&mut self.buffers.pushed);
        let bits = |normal: Option<Vec2>| normal.map(|it| it.to_array().map(f32::to_bits));
        pushed.sort_unstable_by_key(|&(slot, normal)| (slot, normal.is_none(), bits(normal)));
        pushed.dedup_by(|next, kept| next.0 == kept.0 && (next.1.is_none() || next.1 == kept.1));
        pushed
    }

    /// Pushes bodies out of what has been edited since the last step. Says whether any moved.
    pub(super) fn follow_edits(&mut self, pairs: &[SlotPair]) -> bool {
        let since = self.memory.stepped_at;
        self.buffers.pushed.clear();
        self.buffers.pushed.extend(self.memory.sides.iter().map(|(slot, _)| (slot, None)));
        if since.is_none_or(|since| self.colliders.history().now() > since + 1) {
            self.suspect(pairs, |it, slot| it.history().has_changed(slot, since.unwrap_or(0)));
        }
        let mut pushed = self.take_pushed();
        for (slot, _) in pushed.drain(..) {
            let hot = self.colliders.hot[slot as usize];
            if !(hot.is_enabled() && is_pushed(self.colliders, slot)) {
                self.memory.sides.remove(slot);
                continue;
            }
            let past = Past::of(self.colliders, slot, since, self.memory.sides.get(slot));
            let end = self.push(slot, past, true, |push| push.run(Vec2::ZERO, None));
            self.buffers.shoved.extend((end.position != hot.position).then_some(slot));
            self.colliders.advance(slot, end.position);
            self.memory.sides.set_or_remove(slot, end.sides);
        }
        self.buffers.pushed = pushed;
        !self.buffers.shoved.is_empty()
    }

    /// Keeps squeezed bodies out of the impacts, since they are inside what they must not pass.
    pub(super) fn hold_squeezed(&mut self) {
        for (slot, _) in self.memory.sides.iter() {
            let trajectory = &mut self.buffers.trajectories[slot as usize];
            *trajectory = Trajectory { velocity: Vec2::ZERO, version: STILL, ..*trajectory };
            self.buffers.jammed.push((slot, self.dt));
        }
    }

    /// Makes a checked move of a body, among walls or else among everything. Its riders never count.
    fn push(
        &self,
        slot: u32,
        past: Past<'_>,
        only_walls: bool,
        run: impl FnOnce(Push<'_>) -> Pushed,
    ) -> Pushed {
        let (colliders, movers) = (&*self.colliders, self.movers);
        let counts = |id: Id, _| {
            (!only_walls || is_wall(colliders, id.slot))
                && !movers.decks(colliders, id.slot).any(|deck| deck == slot)
        };
        let query = Query { colliders, filter: Filter::SOLID.predicate(&counts) };
        run(Push {
            query,
            walls: None,
            slot,
            position: colliders.hot[slot as usize].position,
            past,
        })
    }

    /// A body's past, as of the start of the step.
    fn past(&self, slot: u32) -> Past<'_> {
        let start = self.buffers.starts[self.colliders.hot[slot as usize].body as usize];
        Past::at(start, self.began_at, self.memory.sides.get(slot))
    }

    /// Slides each jammed body for the time that it lost, and leaves it only the speed that it could
    /// use. Otherwise gravity would build up in a heap that never moves. Those in front go first.
    /// One that is stopped by another that has yet to go may be of a clump that is bound the other
    /// way, so it waits for a second round, in the other order.
    pub(super) fn slide_jammed(&mut self) {
        let mut jammed = core::mem::take(&mut self.buffers.jammed);
        self.buffers.is_waiting.resize(self.colliders.hot.len(), false);
        jammed.iter().for_each(|it| self.buffers.is_waiting[it.0 as usize] = true);
        jammed.sort_unstable_by_key(|entry| entry.0);
        let heading =
            jammed.iter().fold(Point::ZERO, |sum, it| sum + self.colliders.velocity(it.0).0.into());
        let lead = |slot: u32| heading.dot(self.colliders.hot[slot as usize].position.into());
        jammed.sort_unstable_by(|a, b| lead(b.0).total_cmp(&lead(a.0)).then(a.0.cmp(&b.0)));
        jammed.retain(|&(slot, time)| !self.slide(slot, time, true));
        for (slot, time) in jammed.drain(..).rev() {
            self.slide(slot, time, false);
        }
        self.buffers.jammed = jammed;
    }

    /// Says whether the body has had its turn.
    fn slide(&mut self, slot: u32, time: f64, may_wait: bool) -> bool {
        let (colliders, is_waiting) = (&*self.colliders, &self.buffers.is_waiting);
        let mut own = Point::from(colliders.velocity(slot).0);
        let end = self.push(slot, self.past(slot), false, |push| push.slide(round(own * time)));
        if may_wait && end.touched.all().iter().any(|it| is_waiting[it.0 as usize]) {
            return false;
        }
        let blocks = end.touched.all().iter().rev().map(|&(other, normal)| {
            let is_still = is_waiting[other as usize] || colliders.hot[other as usize].is_fixed();
            (
                if is_still { Point::ZERO } else { colliders.velocity(other).0.into() },
                Point::from(normal),
            )
        });
        for (other, normal) in blocks.clone() {
            own = own - normal * min((own - other).dot(normal), 0.0);
        }
        // In a corner, it can only go with what holds it.
        let held = blocks.clone().find(|&(other, normal)| enters(own - other, normal));
        self.colliders.make_body(slot).velocity = round(held.map_or(own, |it| it.0));
        self.colliders.advance(slot, end.position);
        self.colliders.end_path(slot);
        self.buffers.is_waiting[slot as usize] = false;
        self.buffers.pushed.push((slot, None));
        true
    }

    /// Pushes out of the walls each body that may be in one, and then by its share of `pushes`.
    pub(super) fn make_pushes(&mut self, pairs: &[SlotPair], impacts: &mut Vec<Impact>) {
        let began_at = self.began_at;
        if self.colliders.history().now() != began_at {
            // Impacts see neither a turn, nor a ledge that has risen into a body.
            let has_moved = |it: &Colliders, slot: u32| {
                let hot = &it.hot[slot as usize];
                (hot.may_have_ledges() || hot.has(Hot::PHYSICS))
                    && it.history().has_changed(slot, began_at)
            };
            self.suspect(pairs, has_moved);
        }
        let colliders = &*self.colliders;
        self.buffers.pushed.extend(self.memory.on_ledges.drain(..).filter_map(|(id, normal)| {
            let slot = colliders.find(id).filter(|&it| colliders.hot[it as usize].is_enabled())?;
            Some((slot, Some(normal)))
        }));
        let mut pushed = self.take_pushed();
        for (slot, resting_on) in pushed.drain(..) {
            let delta = self.buffers.pushes.take(self.colliders.hot[slot as usize].body);
            let is_settled = self.memory.on_ledges.last().is_some_and(|it| it.0.slot == slot);
            if is_pushed(self.colliders, slot) && !is_settled {
                let end =
                    self.push(slot, self.past(slot), true, |push| push.run(delta, resting_on));
                let ledge = resting_on.filter(|_| end.is_on_ledge);
                self.memory.on_ledges.extend(ledge.map(|it| (self.colliders.id(slot), it)));
                self.colliders.advance(slot, end.position);
                self.memory.sides.set_or_remove(slot, end.sides);
                for &(other, normal) in end.touched.all() {
                    if self.turns(other) {
                        impacts.extend(self.strike(slot, other, normal.into()));
                    }
                }
            }
        }
        self.buffers.pushed = pushed;
    }

    /// Keeps the pairs that have come to rest against each other, for as long as they stay so.
    pub(super) fn keep_resting(&mut self) {
        let (colliders, resting) = (&*self.colliders, &mut self.memory.resting);
        resting.append(&mut self.buffers.resting);
        resting.sort_unstable();
        resting.dedup();
        resting.retain(|&(a, b)| {
            colliders
                .find(a)
                .zip(colliders.find(b))
                .is_some_and(|(a, b)| are_touching(colliders, a, b))
        });
    }
}
