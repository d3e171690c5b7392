//! What a mover with a mass does to rigid bodies: it shoves those that it meets, and weighs on one.
//!
//! A move notes them, and the next step makes forces of them. No force is more than would bring the
//! body to the mover's own pace, so a heavy mover doesn't fling a light body.

use super::footing::Footing;
use super::memory::Movers;
use super::request::Moved;
use super::rounding::{enters, round};
use super::solver::MoveSolver;
use crate::colliders::{Actor, Colliders, Id};
use crate::math::{Point, Pose, Vec2, max, min};
use crate::narrow_phase::{Placed, Solid};
use crate::query::Hit;
use crate::shape::Shape;

/// A mover pushes with up to this many times its weight.
const STRENGTH: f64 = 4.0;
/// A body's side counts as flat against the mover where it is within this share of its breadth.
const FLAT: f64 = 1.0 / 16.0;
/// A load that changes by less than this share, or moves by that of the mover's size, is steady.
const STEADY: f64 = 1.0 / 1024.0;

/// One push, into the body along `way`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shove {
    pub(super) id: Id,
    pub(super) point: Vec2,
    pub(super) way: Vec2,
    /// The mover's speed that way.
    pub(super) speed: f32,
    /// Whether it comes of the mover's own strength, and not of a fall.
    pub(super) is_effort: bool,
    /// Whether it is much as in the move before, so that the body may sleep under it.
    pub(super) is_steady: bool,
}

/// Enough for a crate underfoot and two in front.
pub(super) type Shoves = [Option<Shove>; 3];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Weight {
    pub(super) mass: f32,
    pub(super) shoves: Shoves,
    /// Whether a step has made those.
    pub(super) has_shoved: bool,
    pub(super) load: Option<Load>,
}

/// How a mover weighed on its deck in the last step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Load {
    pub(super) deck: Id,
    pub(super) point: Vec2,
    pub(super) force: f64,
    /// The deck's speed at that point, along gravity, as the step began.
    pub(super) speed: f64,
    /// The mass that the deck is taken to have there, with all that holds it up.
    pub(super) gain: f64,
}

impl Shove {
    /// The impulse that would leave the two at one speed.
    fn impulse(&self, colliders: &Colliders, mass: f32) -> f64 {
        let (slot, point, way) = (self.id.slot, Point::from(self.point), Point::from(self.way));
        let closing = f64::from(self.speed) - colliders.velocity_at(slot, point).dot(way);
        max(closing, 0.0)
            / (1.0 / f64::from(mass) + colliders.give(slot, point - colliders.center(slot), way))
    }
}

impl MoveSolver<'_> {
    /// Lists the bodies that a finished move has run into. It keeps the speed that they will share.
    #[inline(never)]
    pub(super) fn shove(&self, moved: &mut Moved) -> Shoves {
        let (store, time, mut shoves) =
            (self.colliders, f64::from(self.mover.time_step), Shoves::default());
        let decks = store.actors.get(self.slot).map_or([None; 2], |actor| actor.decks);
        let (own, carried) = (Point::from(self.request.delta), Point::from(moved.carried));
        for hit in self.listed_hits().iter().filter(|_| time > 0.0) {
            let (slot, normal) = (hit.id.slot, Point::from(hit.normal));
            let is_new = !decks.contains(&Some(hit.id))
                && self.deck.is_none_or(|deck| deck.id != hit.id)
                && shoves.iter().flatten().all(|it| it.id != hit.id);
            let has_blocked = self.touched.all().iter().any(|it| it.0 == slot);
            if !(is_new && has_blocked && store.is_dynamic(slot) && enters(own, normal)) {
                continue;
            }
            // A walker pushes level, and so doesn't lift a crate that has begun to tilt.
            let is_effort = !self.is_walkable(normal);
            let is_level =
                self.up != Point::ZERO && normal.dot(self.up).abs() < self.least_walkable();
            let way =
                if is_level { self.sideways(-normal).unit().unwrap_or(-normal) } else { -normal };
            let speed = (own + carried).dot(way) / time;
            let point = if is_effort { self.handhold(hit) } else { hit.point };
            let shove = Shove {
                id: hit.id,
                point,
                way: way.to_vec2(),
                speed: speed as f32,
                is_effort,
                is_steady: false,
            };
            if is_effort {
                let shared =
                    speed - shove.impulse(store, self.mover.mass) / f64::from(self.mover.mass);
                let deflected = Point::from(moved.deflected);
                let lack = shared * time - (carried + deflected).dot(way);
                moved.deflected = (deflected + way * max(lack, 0.0)).to_vec2();
            }
            if let Some(place) = shoves.iter_mut().find(|it| it.is_none()) {
                *place = Some(shove);
            }
        }
        shoves
    }

    /// Where to push a body: as near to the line through its centre as the two touch. A push at one
    /// corner of a flat side would set it rocking.
    fn handhold(&self, hit: &Hit) -> Vec2 {
        let (slot, normal, point) = (hit.id.slot, Point::from(hit.normal), Point::from(hit.point));
        let (caster, side, near) = (&self.obstacles.caster, normal.perp(), FLAT * self.breadth());
        let wanted = point + side * (self.colliders.center(slot) - point).dot(side);
        let touches = |place: Point| {
            let dot = Shape::circle_unchecked(near as f32);
            let dot = Placed::shape(&dot, Pose::at(round(place)));
            caster.moved_to(self.position).overlaps(&dot)
                && self.colliders.placed(slot).overlaps(&dot)
        };
        // A round side pushes along its normal, wherever that leads.
        if matches!(caster.solid, Solid::Shape(shape) if shape.as_circle().is_some()) {
            return hit.point;
        }
        let places = [1.0, 0.75, 0.5, 0.25].map(|share| point + (wanted - point) * share);
        places.into_iter().find(|&place| touches(place)).map_or(hit.point, round)
    }
}

impl Movers {
    pub(super) fn note_weight(&mut self, slot: u32, mass: f32, mut shoves: Shoves) {
        let old = self.weights.get(slot).copied().unwrap_or_default();
        for new in shoves.iter_mut().flatten() {
            let is_same = |it: &Shove| {
                it.id == new.id && (it.speed - new.speed).abs() <= STEADY as f32 * it.speed
            };
            new.is_steady = old.has_shoved && old.shoves.iter().flatten().any(is_same);
        }
        self.weights.set(slot, Weight { mass, shoves, has_shoved: false, load: old.load });
    }

    /// Tells the rigid bodies about the movers, before a step.
    pub(crate) fn lean(
        &mut self,
        colliders: &mut Colliders,
        gravity: Vec2,
        dt: f32,
        is_asleep: impl Fn(&Colliders, u32) -> bool,
    ) {
        let (pull, dt) = (Point::from(gravity).length(), f64::from(dt));
        let press = |colliders: &mut Colliders, body, force: Point, at: Vec2, is_steady: bool| {
            let torque = (Point::from(at) - colliders.center(body)).cross(force);
            if !is_steady {
                colliders.apply_force(body, force, torque);
            } else if !is_asleep(colliders, body) {
                colliders.apply_load(body, force, torque);
            }
        };
        self.scratch.clear();
        for at in 0..self.last_moves.len() {
            let slot = self.last_moves.slot_at(at);
            let deck = self.rigid_deck(colliders, slot);
            colliders.set_actor(slot, self.actor(colliders, slot, deck));
            let Some(weight) = self.weights.get_mut(slot) else { continue };
            let is_new = !core::mem::replace(&mut weight.has_shoved, true);
            for shove in weight.shoves.into_iter().flatten().filter(|_| is_new) {
                let Some(body) = colliders.find(shove.id) else { continue };
                let mut force = shove.impulse(colliders, weight.mass) / dt;
                if shove.is_effort && pull > 0.0 {
                    force = min(force, STRENGTH * f64::from(weight.mass) * pull);
                }
                press(
                    colliders,
                    body,
                    Point::from(shove.way) * force,
                    shove.point,
                    shove.is_steady,
                );
            }
            let is_on = colliders.hot[slot as usize].is_enabled();
            let deck = deck.filter(|it| is_on && pull > 0.0 && colliders.is_dynamic(it.0.slot));
            let (Some(deck), old) = (deck, weight.load.take()) else { continue };
            let (down, mass) = (Point::from(gravity).over(pull), f64::from(weight.mass));
            let touched = self.last_moves.get(slot).into_iter().flat_map(|it| it.touched).flatten();
            let footing = Footing::new(colliders, slot, deck, touched, down);
            let old = old.filter(|old| footing.follows(colliders, old.deck, weight.mass));
            let Footing { deck, point, .. } = footing;
            let load = Load::after(old, colliders, (deck, point), mass, down * pull, dt);
            let size = f64::from(colliders.aabb(slot).size().max_element());
            let is_steady = old.is_some_and(|old| {
                (load.force - old.force).abs() <= STEADY * mass * pull
                    && Point::from(load.point - old.point).magnitude() <= STEADY * size
            });
            press(colliders, deck.slot, down * load.force, point, is_steady);
            weight.load = Some(load);
            self.scratch.push(deck);
        }
        // A body that has lost a rider may have been asleep under it.
        self.scratch.sort_unstable();
        let mut now = self.scratch.iter().peekable();
        for old in &self.loaded {
            while now.next_if(|&id| id < old).is_some() {}
            if now.next_if_eq(&old).is_none()
                && let Some(slot) = colliders.find(*old)
            {
                colliders.wake(slot);
            }
        }
        self.loaded.clone_from(&self.scratch);
    }

    /// The rigid body that carries a mover, or the movers under it, and the point that bears them.
    fn rigid_deck(&self, colliders: &Colliders, slot: u32) -> Option<(Id, Vec2)> {
        self.free_deck(colliders, slot, |deck| colliders.rigids.get(deck).is_some())
    }

    /// The same, for any kind of deck that isn't fixed.
    fn free_deck(
        &self,
        colliders: &Colliders,
        slot: u32,
        is_of_kind: impl Fn(u32) -> bool,
    ) -> Option<(Id, Vec2)> {
        let mut chain = core::iter::once(slot).chain(self.decks(colliders, slot));
        chain.find_map(|slot| {
            let anchor = self.deck(colliders, slot).filter(|it| is_of_kind(it.id.slot))?;
            let point = colliders.pose(anchor.id.slot).to_world(anchor.pose.to_local(anchor.point));
            colliders.hot[anchor.id.slot as usize].is_free().then_some((anchor.id, point))
        })
    }

    fn actor(&self, colliders: &Colliders, slot: u32, deck: Option<(Id, Vec2)>) -> Actor {
        let mass = self.weights.get(slot).map_or(f32::INFINITY, |it| it.mass);
        let old = colliders.actors.get(slot).map_or([None; 2], |it| it.decks);
        let velocity_of =
            |(deck, point): (Id, Vec2)| round(colliders.velocity_at(deck.slot, point.into()));
        let Some((deck, point)) = deck else {
            // A crew stays one through a jump.
            let is_aloft = self.last_move(colliders, slot).is_some_and(|it| it.deck().is_none());
            // A lift need not be rigid. To its cargo, a rider that kept still would be a brake.
            let lift = self.free_deck(colliders, slot, |deck| colliders.body(deck).is_some());
            let velocity = lift.map_or(Vec2::ZERO, velocity_of);
            return Actor { mass, decks: if is_aloft { old } else { [None; 2] }, velocity };
        };
        let weight = |id: Id| {
            colliders.find(id).and_then(|it| colliders.rigids.get(it)).map_or(0.0, |it| it.mass)
        };
        let heaviest = old[1].filter(|&old| weight(old) > weight(deck)).unwrap_or(deck);
        Actor { mass, decks: [Some(deck), Some(heaviest)], velocity: velocity_of((deck, point)) }
    }
}

impl Load {
    /// A mover presses with its mass times what its deck lacks of falling freely. That is sought from
    /// step to step: gently at first, and ever more boldly while the deck doesn't give.
    fn after(
        old: Option<Self>,
        colliders: &Colliders,
        (deck, point): (Id, Vec2),
        mass: f64,
        gravity: Point,
        dt: f64,
    ) -> Self {
        let (pull, at) = (gravity.length(), Point::from(point));
        let down = gravity.over(pull);
        let speed = colliders.velocity_at(deck.slot, at).dot(down);
        let least =
            1.0 / (1.0 / mass + colliders.give(deck.slot, at - colliders.center(deck.slot), down));
        let Some(old) = old else { return Self { deck, point, force: 0.0, speed, gain: least } };
        let (unborne, fall) = (pull - old.force / mass, (speed - old.speed) / dt);
        let gain = if fall < 0.25 * unborne { min(2.0 * old.gain, mass) } else { least };
        let force = min(max(old.force + gain * (unborne - fall), 0.0), mass * pull);
        Self { deck, point, force, speed, gain }
    }
}
